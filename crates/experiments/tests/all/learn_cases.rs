//! `learn` on the small tasks of `fixtures/ilp/cases`, each of which stands for a kind of fault.

use regex_lite::Regex;
use serde_json::json;

use crate::support::{Desk, in_workspace, rows};

fn desk_with(case: &str) -> Desk {
    let desk = Desk::new();
    for file in in_workspace("fixtures/ilp/cases")
        .join(case)
        .read_dir()
        .unwrap()
    {
        let file = file.unwrap();
        std::fs::copy(file.path(), desk.path(file.file_name().to_str().unwrap())).unwrap();
    }
    desk
}

#[test]
fn each_case_has_its_right_result() {
    let cases =
        rows(&std::fs::read_to_string(in_workspace("fixtures/ilp/cases/cases.csv")).unwrap());
    assert_eq!(cases.len(), 22);
    for case in cases {
        let ran = desk_with(&case["case"]).run(&case["arguments"]);
        let (code, output) = (ran.code.unwrap().to_string(), ran.stderr + &ran.stdout);
        let shows = |pattern: &str| {
            Regex::new(&format!("(?s){pattern}"))
                .unwrap()
                .is_match(&output)
        };
        assert!(
            case["exit"].split('|').any(|exit| exit == code)
                && shows(&case["shows"])
                && (case["never_shows"].is_empty() || !shows(&case["never_shows"])),
            "{}: {}\n{output}",
            case["case"],
            case["right_result"]
        );
    }
}

#[test]
fn held_out_scores_are_printed() {
    let desk = desk_with("held-out-test-set");
    desk.write("more.pl", "pos(ok(h)). neg(ok(n)).");
    let line = "% test: tp 1, fn 0, tn 1, fp 0; accuracy 1.000, precision 1.000, recall 1.000\n";
    assert!(
        desk.run("learn t.b --test more.pl")
            .success()
            .contains(line)
    );

    let ran = desk.run("learn t.b --folds 3 --json");
    assert!(ran.stderr.contains("--folds takes the place"));
    let report = ran.json().remove(0);
    let all = json!({"tp": 3, "fn": 0, "tn": 2, "fp": 0, "accuracy": 1.0, "precision": 1.0, "recall": 1.0});
    assert_eq!(
        (&report["test"], report["folds"].as_array().unwrap().len()),
        (&all, 3)
    );

    desk.run("learn t.b --folds 6")
        .assert_fails(1, "too few for 6 folds");
    desk.run("learn t.b --folds 1").assert_fails(2, "--folds");
    desk.run("learn t.b --folds 2 --test more.pl")
        .assert_fails(2, "cannot be used with");
    desk.run("learn t.b --test nowhere")
        .assert_fails(1, "nowhere: cannot read");
}

#[test]
fn a_result_without_a_proof_says_why() {
    let output = desk_with("false-proof-arithmetic-error")
        .run("learn .")
        .success();
    assert!(
        output.contains("% No proof, because `big/1`")
            && output.ends_with("% Not proven smallest.\n"),
        "{output}"
    );
}
