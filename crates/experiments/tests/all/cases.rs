//! Small inputs that once failed, each with its right result.

use std::path::Path;

use crate::support::{Desk, in_workspace, rows};

fn copy(from: &Path, desk: &Desk, to: &str) {
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let name = format!("{to}{}", entry.file_name().display());
        match entry.path() {
            folder if folder.is_dir() => copy(&folder, desk, &(name + "/")),
            file => desk.write(&name, std::fs::read(file).unwrap()),
        }
    }
}

#[test]
#[ignore = "needs the cases in ../shared"]
fn each_case_of_a_file_gives_its_right_result() {
    let folder = in_workspace("../shared/cases");
    let mut cases = rows(&std::fs::read_to_string(folder.join("cases.csv")).unwrap());
    cases.retain(|case| {
        ["files/", "daifugo/"]
            .iter()
            .any(|kind| case["case"].starts_with(kind))
    });
    assert!(cases.len() >= 17);
    let finds = |pattern: &str, text: &str| {
        regex_lite::Regex::new(&format!("(?s){pattern}"))
            .unwrap()
            .is_match(text)
    };
    let failures = cases.iter().filter_map(|case| {
        let desk = Desk::new();
        copy(&folder.join(&case["case"]), &desk, "");
        let ran = desk.run(&case["arguments"]);
        let (code, shown) = (ran.code.unwrap_or(-1).to_string(), ran.stderr + &ran.stdout);
        let is_right = case["exit"].split('|').any(|it| it == code)
            && finds(&case["shows"], &shown)
            && (case["never_shows"].is_empty() || !finds(&case["never_shows"], &shown));
        (!is_right).then(|| {
            format!(
                "{}: {}, but it exits with {code}:\n{shown}",
                case["case"], case["right_result"]
            )
        })
    });
    let failures = Vec::from_iter(failures);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
