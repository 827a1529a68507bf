use ilp_lite::Source;
use ilp_lite::daifugo::{Card, Daifugo, Habit, Move, Play, Rulebook, Rules, Variant};
use search_core::rand::SeedableRng;
use search_core::{Dice, Game, conformance};

use crate::support::{in_workspace, swipl};

pub const VARIANTS: [Variant; 3] = [Variant::Stronger, Variant::SameSuit, Variant::SameColour];

fn play(text: &str) -> Play {
    text.parse().unwrap()
}

#[test]
fn every_game_keeps_the_promises_of_a_game() {
    for (variant, players) in VARIANTS
        .into_iter()
        .flat_map(|variant| (2..=6).map(move |players| (variant, players)))
    {
        for rules in [Rules::of(variant), Rules::with_groups(variant)] {
            conformance::check_game(&Daifugo::new(rules, players).unwrap(), 0..5).unwrap();
        }
    }
    assert!(
        [0, 1, 7]
            .into_iter()
            .all(|players| Daifugo::new(Rules::of(Variant::Stronger), players).is_err())
    );
}

#[test]
fn the_variants_allow_what_the_paper_says() {
    assert_eq!(
        VARIANTS.map(|variant| Rules::of(variant).legal_singles().count()),
        [78 * 16, 78 * 4, 78 * 8]
    );
    for (top, next, allowed) in [
        ("SA", "S2", [true, true, true]),
        ("S2", "S3", [false; 3]),
        ("S5", "H5", [false; 3]),
        ("H10", "DJ", [true, false, true]),
        ("H10", "CJ", [true, false, false]),
        ("S3+H3", "S4+H4", [true; 3]),
        ("S3+H3", "C4+D4", [true, false, true]),
        ("S3+H3", "S4", [false; 3]),
    ] {
        assert_eq!(
            VARIANTS.map(|variant| Rules::with_groups(variant).allows(Some(play(top)), play(next))),
            allowed,
            "{next} on {top}"
        );
    }
    assert!(!Rules::of(Variant::Stronger).allows(None, play("S3+H3")));
}

#[test]
fn the_last_to_play_leads_when_all_others_have_passed() {
    let (game, dice) = (
        Daifugo::new(Rules::of(Variant::Stronger), 3).unwrap(),
        &mut Dice::seed_from_u64(1),
    );
    let mut table = game.start(dice);
    assert_eq!(
        [0, 1, 2, 3].map(|seat| table.hand(seat).count()),
        [18, 17, 17, 0]
    );
    assert!(!game.allows(&table, Move::Pass));
    for passes in [false, false, true, true] {
        let chosen = if passes {
            Move::Pass
        } else {
            Habit::Weakest.choose(game.rules(), &table, dice)
        };
        game.apply(&mut table, chosen, dice);
    }
    assert_eq!(
        (table.turn(), table.top(), table.hand(1).count()),
        (1, None, 16)
    );
}

#[test]
fn resampling_shows_nothing_of_the_true_deal() {
    let (game, dice) = (
        Daifugo::new(Rules::of(Variant::Stronger), 4).unwrap(),
        &mut Dice::seed_from_u64(0),
    );
    let truth = game.start(dice);
    let mut other = truth;
    game.resample(&mut other, 0, dice);
    assert!(other.hand(0) == truth.hand(0) && other.hand(1) != truth.hand(1));
    let [a, b] = [truth, other].map(|mut table| {
        game.resample(&mut table, 0, &mut Dice::seed_from_u64(9));
        table
    });
    assert_eq!(a, b);
}

#[test]
fn a_rule_written_by_hand_gets_the_background_knowledge() {
    let rulebook = Rulebook::parse(&Source::new(
        "mine.pl",
        "take_one(A,B) :- mark_is(A,M), mark_is(B,M).",
    ))
    .unwrap();
    assert_eq!(
        rulebook.rules(),
        &Rules::for_singles(|top: Card, card| top.suit() == card.suit())
    );
    for (text, cause) in [
        (
            "\ntake_one(A,B) :- take_one(B,A).",
            "mine.pl:2: cannot tell whether H3 may follow S3: the proof hit the step limit",
        ),
        (
            "\ntake_one(A,B) :- mark(A,B).",
            "mine.pl:2: unknown predicate `mark/2`",
        ),
        (
            "take_one(_,_).\nplayed(s3,s15).",
            "mine.pl:2: there is no card `s15`",
        ),
        ("", "mine.pl:1: there is no clause for `take_one/2`"),
    ] {
        let message = Rulebook::parse(&Source::new("mine.pl", text))
            .unwrap_err()
            .to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn the_stored_rules_file_opens() {
    let rulebook =
        Rulebook::parse(&Source::read(in_workspace("fixtures/formats/daifugo-rules.pl")).unwrap())
            .unwrap();
    assert_eq!(rulebook.rules(), &Rules::with_groups(Variant::SameSuit));
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn swi_prolog_loads_a_rules_file() {
    let goal = "aggregate_all(count, take_one(_,_), N), write(N), take_group([s3,h3],[s4,h4]), \\+ take_group([s3,h3],[s4,d4])";
    assert_eq!(
        swipl(
            &[in_workspace("fixtures/formats/daifugo-rules.pl")],
            "",
            goal
        ),
        ("312".into(), String::new())
    );
}
