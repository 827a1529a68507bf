use ilp_lite::Source;
use ilp_lite::daifugo::{
    Card, Computer, Daifugo, Extraction, Habit, Log, Move, Rulebook, Rules, SuitOrder, Variant,
};
use search_core::rand::SeedableRng;
use search_core::{Dice, Game};

use crate::daifugo::VARIANTS;
use crate::logs::parse;

const HABITS: [Habit; 2] = [Habit::Random, Habit::Weakest];
const STRONGER: &str = "take_one(A,B) :- number_is(A,C), number_is(B,D), strong_than(D,C).";
const SAME_SUIT: &str = "take_one(A,B) :- mark_is(A,C), mark_is(B,C), number_is(A,D), number_is(B,E), strong_than(E,D).";

fn three_games(rules: &Rules, habit: Habit, seed: u64) -> Log {
    Daifugo::new(rules.clone(), 4)
        .unwrap()
        .simulate(habit, 3, seed)
        .into_iter()
        .collect()
}

fn exact_finds(rules: &Rules, habit: Habit, seeds: u64) -> usize {
    (0..seeds)
        .filter(|&seed| {
            Extraction::best(&three_games(rules, habit, seed))
                .unwrap()
                .rulebook
                .rules()
                == rules
        })
        .count()
}

fn after(first: &str, log: &Log) -> Log {
    [parse(first).unwrap(), log.clone()].into_iter().collect()
}

#[test]
fn best_finds_each_variant_from_three_games_whatever_the_habit() {
    for (variant, habit) in VARIANTS
        .into_iter()
        .flat_map(|variant| HABITS.map(|habit| (variant, habit)))
    {
        assert!(
            exact_finds(&Rules::of(variant), habit, 20) >= 19,
            "{variant:?} {habit:?}"
        );
    }
}

#[test]
fn best_finds_other_rules() {
    type Allows = fn(Card, Card) -> bool;
    let rules: [(&str, Allows); 9] = [
        ("weaker", |top, card| card.strength() < top.strength()),
        ("same suit", |top, card| card.suit() == top.suit()),
        ("same colour", |top, card| {
            card.suit().is_red() == top.suit().is_red()
        }),
        ("weaker in suit", |top, card| {
            card.suit() == top.suit() && card.strength() < top.strength()
        }),
        ("not weaker", |top, card| card.strength() >= top.strength()),
        ("two stronger", |top, card| {
            card.strength() > top.strength() + 1
        }),
        ("suit or number", |top, card| {
            card.suit() == top.suit() || card.strength() == top.strength()
        }),
        ("suit or stronger", |top, card| {
            card.suit() == top.suit() || card.strength() > top.strength()
        }),
        ("stronger in the other colour", |top, card| {
            card.suit().is_red() != top.suit().is_red() && card.strength() > top.strength()
        }),
    ];
    for ((name, allows), habit) in rules
        .into_iter()
        .flat_map(|rule| HABITS.map(|habit| (rule, habit)))
    {
        assert!(
            exact_finds(&Rules::for_singles(allows), habit, 4) >= 3,
            "{name} {habit:?}"
        );
    }
}

#[test]
fn best_finds_the_rule_for_cards_played_together() {
    for (variant, habit) in VARIANTS
        .into_iter()
        .flat_map(|variant| HABITS.map(|habit| (variant, habit)))
    {
        assert_eq!(
            exact_finds(&Rules::with_groups(variant), habit, 2),
            2,
            "{variant:?} {habit:?}"
        );
    }
}

#[test]
fn best_does_not_depend_on_order() {
    for text in [
        "S3 S9 CK\nH4 H5\nD7 HJ H2".into(),
        three_games(&Rules::of(Variant::SameColour), Habit::Weakest, 0).to_string(),
    ] {
        let backwards = Vec::from_iter(text.lines().rev()).join("\n");
        let [a, b] =
            [text, backwards].map(|text| Extraction::best(&parse(&text).unwrap()).unwrap());
        assert_eq!(
            (a.rulebook.clauses(), a.doubts),
            (b.rulebook.clauses(), b.doubts)
        );
    }
}

#[test]
fn a_short_log_leaves_a_doubt_with_a_move_that_tells_the_rules_apart() {
    let log = parse("S3 S5 S9 SK\nH4 H8").unwrap();
    let found = Extraction::best(&log).unwrap();
    let [doubt] = &found.doubts[..] else {
        panic!("{:?}", found.doubts)
    };
    let rival = Rulebook::parse(&Source::new("rival", &doubt.clauses.join("\n"))).unwrap();
    assert!(
        log.moves()
            .all(|(top, play)| rival.rules().allows(Some(top), play))
    );
    let verdicts =
        [found.rulebook, rival].map(|book| book.rules().allows(Some(doubt.top), doubt.play));
    assert_eq!(verdicts, [doubt.is_allowed, !doubt.is_allowed]);

    let long: Log = Daifugo::new(Rules::of(Variant::SameSuit), 4)
        .unwrap()
        .simulate(Habit::Random, 30, 0)
        .into_iter()
        .collect();
    assert_eq!(Extraction::best(&long).unwrap().doubts, []);
}

#[test]
fn a_slip_in_a_long_log_is_pointed_out() {
    let truth = Rules::of(Variant::SameSuit);
    let found = Extraction::best(&after("S9 H4", &three_games(&truth, Habit::Random, 0))).unwrap();
    assert_eq!(found.rulebook.rules(), &truth);
    assert_eq!(
        found.warnings[0].to_string(),
        "log:1: H4 on S9 does not fit the rule, and is taken for a mistake"
    );
}

fn paper(log: &Log, order: &str) -> Extraction {
    Extraction::paper(log, order.parse::<SuitOrder>().unwrap()).unwrap()
}

#[test]
fn the_papers_method_finds_rules_one_and_two() {
    for (variant, rule) in [
        (Variant::Stronger, STRONGER),
        (Variant::SameSuit, SAME_SUIT),
    ] {
        for (habit, seed) in HABITS
            .into_iter()
            .flat_map(|habit| (0..3).map(move |seed| (habit, seed)))
        {
            assert_eq!(
                paper(&three_games(&Rules::of(variant), habit, seed), "SHDC")
                    .rulebook
                    .clauses(),
                [rule]
            );
        }
    }
}

#[test]
fn the_papers_method_depends_on_the_order_of_examples_and_of_background_knowledge() {
    let truth = Rules::of(Variant::SameColour);
    let log = three_games(&truth, Habit::Random, 0);
    let (in_suit, across) = (
        paper(&after("H4 H9", &log), "SHDC"),
        paper(&after("D4 H9", &log), "SHDC"),
    );
    let reordered = paper(&after("D4 H9", &log), "CDHS");
    let with_colours = |colours| {
        format!(
            "take_one(A,B) :- mark_is(A,C), mark_is(B,D), number_is(A,E), number_is(B,F), {colours}, strong_than(F,E)."
        )
    };
    assert_eq!(
        (
            in_suit.rulebook.clauses().len(),
            &in_suit.rulebook.clauses()[0][..]
        ),
        (2, SAME_SUIT)
    );
    assert_eq!(
        across.rulebook.clauses(),
        [with_colours("color_is(D,G), color_is(C,G)")]
    );
    assert_eq!(
        reordered.rulebook.clauses(),
        [with_colours("color_is(C,G), color_is(D,G)")]
    );
    assert!(
        [in_suit, across, reordered]
            .iter()
            .all(|found| found.rulebook.rules() == &truth)
    );
}

/// The needless passes and the illegal moves of `computer` in all seats of one game.
fn faults(rules: &Rules, mut computer: Computer) -> (usize, usize) {
    let (game, dice) = (
        Daifugo::new(rules.clone(), 4).unwrap(),
        &mut Dice::seed_from_u64(77),
    );
    let (mut table, mut faults) = (game.start(dice), (0, 0));
    while !game.status(&table, 0).is_over() {
        let (chosen, right) = (
            computer.choose(&table),
            Habit::Weakest.choose(rules, &table, dice),
        );
        faults.0 += usize::from(chosen == Move::Pass && right != Move::Pass);
        faults.1 += usize::from(!game.allows(&table, chosen));
        game.apply(&mut table, right, dice);
    }
    faults
}

#[test]
fn only_relearning_passes_needlessly_and_only_in_variant_three() {
    for variant in VARIANTS {
        let truth = Rules::of(variant);
        let log = three_games(&truth, Habit::Random, 1);
        assert_eq!(
            faults(
                &truth,
                Computer::proving(&Extraction::best(&log).unwrap().rulebook)
            ),
            (0, 0)
        );
        let (needless, illegal) = faults(
            &truth,
            Computer::relearning(&paper(&log, "SHDC").rulebook).unwrap(),
        );
        assert_eq!(
            (needless > 0, illegal),
            (variant == Variant::SameColour, 0),
            "{variant:?}"
        );
    }
}

#[test]
fn a_rank_that_was_never_played_is_not_taken_for_forbidden() {
    let truth = Rules::of(Variant::Stronger);
    let log = three_games(&truth, Habit::Random, 0);
    let moves = log.moves().filter(|(_, play)| play.strength() != 1);
    let found = Extraction::best(&Log::from_tricks(
        moves.map(|(top, play)| vec![Move::Play(top), Move::Play(play)]),
    ))
    .unwrap();
    assert_eq!((found.rulebook.rules(), found.doubts), (&truth, Vec::new()));
}
