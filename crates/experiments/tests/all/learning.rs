use serde_json::{Value, json};

use crate::support::{Desk, in_workspace};

const ANY_STRONGER: &str = "take_one(A,B) :- number_is(A,C), number_is(B,D), strong_than(D,C).";

fn desk_with_task() -> Desk {
    let desk = Desk::new();
    for name in ["bk.pl", "exs.pl", "bias.pl"] {
        desk.write(
            &format!("task/{name}"),
            std::fs::read(in_workspace("fixtures/ilp/last").join(name)).unwrap(),
        );
    }
    desk
}

fn desk_with_rules(variant: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "games.log",
        desk.run(&format!("daifugo simulate --rules {variant} --games 3"))
            .success(),
    );
    desk.run("daifugo learn games.log --out rules.pl").success();
    desk
}

fn fields(report: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| report[name].clone()).collect()
}

#[test]
fn learn_reports_the_program_and_its_counts() {
    let (desk, names) = (
        desk_with_task(),
        ["size", "tp", "fn", "tn", "fp", "optimal"],
    );
    let report = desk.run("learn task --json").json().remove(0);
    assert_eq!(fields(&report, &names), json!([7, 4, 0, 3, 0, true]));
    assert!(
        desk.run("learn task")
            .success()
            .starts_with(report["program"].as_str().unwrap())
    );

    let nothing = desk.run("learn task --seconds 0 --json").json().remove(0);
    assert_eq!(
        (fields(&nothing, &names), &nothing["program"]),
        (json!([0, 0, 4, 3, 0, false]), &json!(""))
    );
}

#[test]
fn learn_tells_bad_input_from_bad_usage() {
    let desk = desk_with_task();
    desk.run("learn task --seconds soon")
        .assert_fails(2, "a number of seconds");
    desk.run("learn nowhere")
        .assert_fails(1, "nowhere: cannot read");
    desk.write("task/exs.pl", "pos(last_of([a],a)).\nneg(last_of([a],a)).");
    desk.run("learn task")
        .assert_fails(1, "exs.pl:2: the examples contradict");
    desk.run("learn task --noisy").success();
}

#[test]
fn learn_warns_of_a_loop() {
    let desk = desk_with_task();
    desk.write(
        "task/bk.pl",
        "head([H|_],H). tail([_|T],T).\nempty(L) :- empty(L).",
    );
    let ran = desk.run("learn task --steps 1000 --seconds 0.2");
    assert!(
        ran.code == Some(0)
            && ran
                .stderr
                .contains("bk.pl:2: a call of `empty/1` hit the step limit"),
        "{}",
        ran.stderr
    );
}

#[test]
fn simulated_games_teach_their_rule() {
    let desk = desk_with_rules("II");
    assert!(desk.read("games.log").starts_with("# Simulated games"));
    for method in ["best", "paper"] {
        let report = desk
            .run(&format!("daifugo learn games.log --method {method} --json"))
            .json()
            .remove(0);
        let legal = report["legal"].as_array().unwrap();
        assert!(
            legal.len() == 312
                && legal.contains(&json!(["H3", "H10"]))
                && !legal.contains(&json!(["S3", "H10"]))
        );
        assert_eq!(
            report["words"],
            json!(["A card may be played if it has the same suit and is stronger."])
        );
    }
}

#[test]
fn a_short_log_is_said_to_leave_a_doubt() {
    let desk = Desk::new();
    desk.write("short.log", "S3 S5 S9\n");
    assert!(
        desk.run("daifugo learn short.log")
            .success()
            .contains("would tell them apart")
    );
    desk.run("daifugo learn short.log --out short.log")
        .assert_fails(2, "two different files");
    desk.write("bad.log", "S3 S5\nH4 H14\n");
    desk.run("daifugo learn bad.log")
        .assert_fails(1, "bad.log:2: there is no card `H14`");
}

#[test]
fn record_saves_what_is_typed_and_undoes() {
    let desk = Desk::new();
    desk.write("night.log", "# Friday\r\nC3 C4");
    let ran = desk.typing(
        "daifugo record night.log",
        "s3\n5h\nH55\nd7\nundo\npass\nS3\nd10\n\nH4+S4 SK+DK\nD3 D4\nundo\nC9",
    );
    assert_eq!(
        desk.read("night.log"),
        "# Friday\r\nC3 C4\r\nS3 H5 pass D10\r\nS4+H4 SK+DK\r\nC9\r\n"
    );
    assert!(
        ran.stderr
            .contains(":3: not recorded: there is no card `H55`")
            && ran.stderr.contains(":7: not recorded: S3 is played twice")
    );
    assert!(ran.success().ends_with("night.log has 4 trick(s).\n"));

    desk.write("facts.pl", "take_one(s3,s4).\n");
    desk.typing("daifugo record facts.pl", "S3\n")
        .assert_fails(1, "facts.pl:1: tricks cannot be added");
}

#[test]
fn a_person_plays_a_whole_game_either_way() {
    let desk = desk_with_rules("I");
    let every_move = [
        "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2",
    ]
    .map(|rank| format!("S{rank}\nH{rank}\nD{rank}\nC{rank}\n"))
    .concat()
        + "pass\n";
    for way in ["direct", "paper"] {
        let shown = desk
            .typing(
                &format!("daifugo play rules.pl --way {way} --referee I"),
                every_move.repeat(60),
            )
            .success();
        assert!(shown.ends_with(" wins.\n") || shown.ends_with("You win.\n"));
        assert!(
            shown.contains("Computer 1 plays")
                && shown.contains("The rules do not allow")
                && !shown.contains("tries")
        );
    }
    let shown = desk
        .typing("daifugo play rules.pl", "pass\nZ9\nhint\n")
        .success();
    assert!(
        ["may not pass", "no card `Z9`", "You may play", "You left"]
            .iter()
            .all(|reply| shown.contains(reply)),
        "{shown}"
    );
}

#[test]
fn learned_rules_serve_as_a_forward_model() {
    let desk = desk_with_rules("III");
    let tally = desk
        .run("duel --game daifugo --rules III --agents rules:rules.pl,random --games 20 --json")
        .json()
        .remove(0);
    assert!(
        tally["wins"].as_u64() >= Some(15) && tally["fouls"] == 0,
        "{tally}"
    );

    desk.write("wrong.pl", ANY_STRONGER);
    for agent in ["rules", "scan"] {
        let tally = desk
            .run(&format!(
                "duel --game daifugo --rules II --agents {agent}:wrong.pl,random --games 4 --json"
            ))
            .json()
            .remove(0);
        assert_eq!(tally["fouls"], 4);
    }
}

#[test]
fn the_table_has_the_papers_rows_beside_ours() {
    let rows = Desk::new().run("daifugo table --runs 1 --json").json();
    let turns = |rules: &str, source: &str| {
        let row = rows
            .iter()
            .find(|row| row["rules"] == rules && row["source"] == source)
            .unwrap();
        [
            "legal_moves",
            "valid_passes",
            "needless_passes",
            "illegal_moves",
        ]
        .map(|name| row[name].as_f64().unwrap())
    };
    assert_eq!(turns("III-3", "published"), [9.0, 2.0, 14.0, 0.0]);
    for rules in ["I", "II", "III-1", "III-3"] {
        let [legal, valid, faults @ ..] = turns(rules, "best, proving");
        assert_eq!((legal + valid, faults), (25.0, [0.0, 0.0]));
    }
    let passes_needlessly = |rules| turns(rules, "paper, relearning")[2] > 0.0;
    assert_eq!(
        ["I", "II", "III-3"].map(passes_needlessly),
        [false, false, true]
    );
}
