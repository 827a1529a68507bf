use std::fs::read_to_string;

use crate::support::{Desk, in_workspace, rows};

#[test]
fn files_as_people_save_them_read_the_same_or_get_a_message() {
    let folder = in_workspace("fixtures/as-saved");
    let expected = read_to_string(folder.join("expected.trace")).unwrap();
    let cases = rows(&read_to_string(folder.join("cases.csv")).unwrap());
    assert_eq!(cases.len(), 26);
    for case in cases {
        let (name, mentions) = (&case["case"], &case["message_mentions"]);
        let [game, level] = ["game.txt", "level.txt"].map(|file| folder.join(name).join(file));
        let ran = Desk::new().run_with(
            "trace",
            &[
                ("--game", game),
                ("--level", level),
                ("--actions", folder.join("actions.txt")),
            ],
        );
        // The folder's name must not stand in for the message.
        let message = ran.stderr.replace(name, "");
        assert!(
            message.contains(mentions) && message.is_empty() == mentions.is_empty(),
            "{name}: {message}"
        );
        match case["expect"].as_str() {
            "same" | "warning" => assert_eq!(ran.success(), expected, "{name}"),
            _ => ran.assert_fails(1, ".txt:"),
        }
    }
}
