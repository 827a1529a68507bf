use ilp_lite::daifugo::{Extraction, Habit, Log, Rules, Variant};
use ilp_lite::{Error, Source};
use proptest::prelude::*;

use crate::house_rules::{every_house_rule, games};
use crate::support::{in_workspace, seeded};

pub fn parse(text: &str) -> Result<Log, Error> {
    Log::parse(&Source::new("game.log", text))
}

#[test]
fn a_log_reads_the_same_however_it_is_typed() {
    for text in [
        "S3 H5 pass D10\nS4+C4 HK+DK",
        "\u{feff}# Friday (take_one)\r\n\r\n3s,5h, PASS ,10d,,\r\n\tc4 + s4\tdk+hk # nice\r\n",
        "♠3 5♥\u{fe0f} Pass ♦T\n4♧+♤4 K♡+K♢",
        "Ｓ３　Ｈ５、パス、Ｄ１０\nＳ４＋Ｃ４ ＨＫ＋ＤＫ",
        "スペード3 はーとの5 ﾊﾟｽ ダイヤ10\nスペ4＋クラブ4・H13+ﾀﾞｲﾔキング",
        "s3→♡5→ぱす→10ダイヤ。\nS4+C4 H13+13d",
        "\"S3\";\"H5\";\"pass\";\"D10\"\n\"S4+C4\";\"HK+DK\";;",
    ] {
        assert_eq!(
            parse(text).unwrap().to_string(),
            "S3 H5 pass D10\nS4+C4 HK+DK\n",
            "{text}"
        );
    }
}

#[test]
fn jokers_sequences_and_games_are_read() {
    let text = "# game 1\nS1 jo 🃏\n＃ゲーム２\nS5+S3+S4 H9+JOKER+H7 # Game over\nS3+Joker\n# gameplan\nS4";
    assert_eq!(
        parse(text).unwrap().to_string(),
        "SA Joker Joker\n# game\nS3+S4+S5 H7+H9+Joker\n# game\nS3+Joker\nS4\n"
    );
}

#[test]
fn the_papers_facts_are_a_log() {
    for text in [
        "% moves\ntake_one(s3, h5).\ntake_one('H5', 'DK').",
        ":- modeh(1, take_one(+card, +card))?\ncard(spade_3).\ntake_one(spade_3, heart5). take_one(card(heart, 5), d13).",
        "mark_is(x, spade). number_is(x, 3). take_one(x, h5).\npos(take_one(h5, dk)).",
    ] {
        assert_eq!(parse(text).unwrap().to_string(), "S3 H5\nH5 DK\n", "{text}");
    }
}

#[test]
fn faults_are_named_with_their_line() {
    for (text, start) in [
        ("S3 S4\nS5 S14", "game.log:2: there is no card `S14`"),
        ("\nS0 S4", "game.log:2: there is no card `S0`"),
        ("Joker JK ジョーカー", "game.log:1: a third joker is played"),
        ("S3+S4+H5", "game.log:1: S3 and H5 are played together"),
        ("S3+S6+Joker", "game.log:1: S3 and S6 are played together"),
        (
            "S3 Joker",
            "game.log:1: no card is played on another, jokers aside",
        ),
        ("X3", "game.log:1: there is no card `X3`"),
        ("S3+ ", "game.log:1: there is no card ``"),
        ("S3 H4 S3", "game.log:1: S3 is played twice"),
        ("S3+S3", "game.log:1: S3 is played twice"),
        ("S3+S4", "game.log:1: S3 and S4 are played together"),
        (
            "take_one(s3,s4).\ntake_one(s3,s14).",
            "game.log:2: there is no card `s14`",
        ),
        (
            "take_one(s3,s4).\ntake_one(s3).",
            "game.log:2: expected `take_one(Card, Card)`",
        ),
        (
            "# nothing\nS3 pass pass",
            "game.log:1: no card is played on another",
        ),
    ] {
        let message = parse(text)
            .and_then(|log| Extraction::best(&log))
            .unwrap_err()
            .to_string();
        assert!(message.starts_with(start), "{message}");
    }
    assert!(
        parse("Friday night\nS3 S4")
            .unwrap_err()
            .message
            .ends_with("start a title with `#`")
    );
}

#[test]
fn the_stored_log_opens() {
    let (log, rules) = (
        Log::open(in_workspace("fixtures/formats/daifugo.log")).unwrap(),
        Rules::with_groups(Variant::SameSuit),
    );
    assert!(
        log.moves().count() > 20 && log.moves().all(|(top, play)| rules.allows(Some(top), play))
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_simulated_log_reads_back(seed: u64, players in 2..=6usize) {
        let log = games(&every_house_rule(), players, Habit::Random, 2, seed);
        let again = parse(&log.to_string()).unwrap();
        prop_assert!(again.tricks().eq(log.tricks()) && again.to_string() == log.to_string());
    }

    #[test]
    fn any_text_is_read_or_refused_with_a_line(text in "[SHsd0-9JK♠é+,# \n]{0,30}") {
        prop_assert!(parse(&text).err().is_none_or(|error| error.line.is_some()));
    }
}
