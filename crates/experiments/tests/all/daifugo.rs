//! House rules on the command line.

use serde_json::json;

use crate::support::Desk;

const RULES: &str = "I+joker+eight-cut+eleven-back";

fn desk() -> Desk {
    let desk = Desk::new();
    let log = desk
        .run(&format!("daifugo simulate --rules {RULES} --games 10"))
        .success();
    desk.write("games.log", log);
    let ran = desk.run("daifugo learn games.log --out rules.pl");
    assert_eq!(ran.stderr, "");
    assert!(
        ran.success()
            .contains("% When the last play has an 8, the trick ends")
    );
    desk
}

#[test]
fn moves_follows_what_was_learned() {
    let desk = desk();
    desk.write("night.log", "# game\nS7 ﾊﾟｽ H8\n\nS11 スペード4 pass\n");
    assert_eq!(
        desk.run("daifugo moves rules.pl night.log --json").json()[1..]
            .iter()
            .step_by(2)
            .collect::<Vec<_>>(),
        [
            &json!({"line": 2, "play": "H8", "may_follow": []}),
            &json!({"line": 4, "play": "S4", "may_follow": ["S3", "H3", "D3", "C3", "Joker"]}),
        ]
    );
    let [learned, truth] = ["rules.pl", RULES].map(|rules| {
        desk.run(&format!("daifugo moves {rules} games.log"))
            .success()
    });
    assert!(learned == truth && truth.contains("8 may be followed by no single card\n"));
    desk.run("daifugo moves nowhere night.log")
        .assert_fails(1, "nowhere: cannot read");
}

#[test]
fn duels_and_play_follow_what_was_learned() {
    let desk = desk();
    let fouls = |rules: &str, agent: &str| {
        let line = format!(
            "duel --game daifugo --rules {rules} --agents {agent}:rules.pl,random --games 4 --json"
        );
        desk.run(&line).json()[0]["fouls"].as_u64().unwrap()
    };
    for agent in ["rules", "scan"] {
        assert!(fouls(RULES, agent) == 0 && fouls("I", agent) > 0);
    }
    let ranks = (1..=13).map(|rank| format!("S{rank}\nH{rank}\nD{rank}\nC{rank}\n"));
    let every_move = String::from_iter(ranks) + "joker\npass\n";
    let shown = desk
        .typing(
            &format!("daifugo play rules.pl --referee {RULES} --seed 1"),
            every_move.repeat(60),
        )
        .success();
    for news in ["That ends the trick.", "The order is reversed.", " win"] {
        assert!(shown.contains(news) && !shown.contains("tries"), "{news}");
    }
}

#[test]
fn house_rules_are_named_in_any_order_and_a_typo_is_named() {
    let desk = Desk::new();
    let [a, b] = ["8-cut,Revolution", "1+revolution+eight-cut"].map(|rules| {
        desk.run(&format!("daifugo simulate --rules {rules}"))
            .success()
    });
    assert!(a == b && a.starts_with("# Simulated games under rules I+revolution+eight-cut:"));
    desk.run("daifugo simulate --rules II+revolutoin")
        .assert_fails(2, "did you mean `revolution`");
    desk.write("mine.pl", "take_one(_,_).");
    desk.run("daifugo simulate --rules mine.pl+joker --groups")
        .assert_fails(2, "--groups needs a clause");
}
