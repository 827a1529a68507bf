//! House rules in the game and in rules files, and the planner.

use ilp_lite::Source;
use ilp_lite::daifugo::HouseRule::{EightCut, ElevenBack, Joker, Revolution, Sequences, SuitLock};
use ilp_lite::daifugo::{
    Card, Computer, Daifugo, Extraction, Habit, Hand, HouseRule, Log, Move, Planner, Play,
    Rulebook, Rules, Variant,
};
use proptest::prelude::*;
use search_core::rand::SeedableRng;
use search_core::{Agent, Budget, Decision, Dice, Game, SimState, conformance};

use crate::logs::parse;
use crate::support::{in_workspace, seeded, swipl};

pub const STRONGER: &str = "take_one(A,B) :- number_is(A,C), number_is(B,D), strong_than(D,C).";

pub fn with(rules: Rules, house_rules: &[HouseRule]) -> Rules {
    house_rules.iter().copied().fold(rules, Rules::with)
}

pub fn every_house_rule() -> Rules {
    with(Rules::with_groups(Variant::Stronger), HouseRule::ALL)
}

pub fn games(rules: &Rules, players: usize, habit: Habit, games: usize, seed: u64) -> Log {
    let game = Daifugo::new(rules.clone(), players).unwrap();
    game.simulate(habit, games, seed).into_iter().collect()
}

fn play(text: &str) -> Play {
    text.parse().unwrap()
}

#[test]
fn each_house_rule_changes_what_may_follow() {
    for (house_rules, log, allowed, forbidden) in [
        (&[EightCut][..], "S3 H8", "", "S9"),
        (&[EightCut], "H8\nS3", "S9", ""),
        (&[SuitLock], "S3 H5 H7", "H9", "S9 H6"),
        (&[SuitLock], "S3 H5 S7", "H9 S9", ""),
        (&[ElevenBack], "S3 HJ D9", "S4", "S10 SQ"),
        (&[ElevenBack], "HJ pass\nD9", "S10", "S4"),
        (&[Revolution], "S5+H5+D5+C5", "", "S4 S6"),
        (&[Revolution], "S5+H5+D5+C5\nD9", "S4", "S10"),
        (&[Revolution], "S5+H5+D5+C5\nS6+H6+D6+C6\nD9", "S10", "S4"),
        (&[Revolution], "S5+H5+D5+C5\n# Game 2\nD9", "S10", "S4"),
        (
            &[Revolution],
            "S5+H5+D5+C5\n# games are fun\nD9",
            "S4",
            "S10",
        ),
        (&[Revolution, ElevenBack], "S5+H5+D5+C5\nDJ", "SQ", "S4"),
        (
            &[Revolution, Joker],
            "S5+H5+D5+Joker\nD9",
            "S4 Joker",
            "S10",
        ),
        (&[Joker, SuitLock], "S3 S2", "Joker", "SA"),
        (&[Joker, ElevenBack], "SJ Joker", "", "S3 S2 Joker"),
        (&[Joker, EightCut], "S8", "", "Joker"),
    ] {
        let rules = with(Rules::of(Variant::Stronger), house_rules);
        let may_follow = rules
            .sequels(&parse(log).unwrap())
            .last()
            .unwrap()
            .may_follow;
        let follows = |card: &str| may_follow.contains(&card.parse().unwrap());
        assert!(
            allowed.split_whitespace().all(follows) && !forbidden.split_whitespace().any(follows),
            "{log}"
        );
    }
}

#[test]
fn sequences_and_jokers_follow_their_like() {
    let rules = with(Rules::with_groups(Variant::Stronger), &[Joker, Sequences]);
    for (top, next, is_allowed) in [
        ("S3+S4+S5", "H4+H5+H6", true),
        ("S3+S4+S5", "H3+H4+H5", false),
        ("S3+S4+S5", "H7+H8+H9+H10", false),
        ("S3+S4+S5", "H7+D7+C7", false),
        ("S3+S4+S5", "H7+Joker+H9", true),
        ("SK+SA+S2", "HA+H2+Joker", false),
        ("S3+H3", "S4+Joker", true),
        ("S4+Joker", "S5+H5", true),
        ("S4+H4", "Joker", false),
    ] {
        assert_eq!(
            rules.allows(Some(play(top)), play(next)),
            is_allowed,
            "{next} on {top}"
        );
    }
    assert!(!Rules::with_groups(Variant::Stronger).allows(None, play("S3+S4+S5")));
}

#[test]
fn a_game_with_house_rules_keeps_the_promises_of_a_game() {
    let stored = Rulebook::parse(&Source::new(
        "t.pl",
        &format!("{STRONGER} jokers(2). sequences."),
    ))
    .unwrap();
    for rules in [every_house_rule(), stored.rules().clone()] {
        for players in [2, 5] {
            conformance::check_game(&Daifugo::new(rules.clone(), players).unwrap(), 0..5).unwrap();
        }
    }
    let log = games(
        &with(Rules::of(Variant::Stronger), &[EightCut]),
        3,
        Habit::Random,
        3,
        0,
    );
    let is_eight = |made: &Move| matches!(made, Move::Play(play) if play.strength() == 5);
    let cuts = Vec::from_iter(
        log.tricks()
            .filter_map(|trick| Some(trick.len() - trick.iter().position(is_eight)?)),
    );
    assert!(cuts.len() > 6 && cuts.iter().all(|&from_the_end| from_the_end == 1));
}

#[test]
fn faults_in_a_house_rule_are_named() {
    for (text, cause) in [
        ("house_rule(flip, always).", "expected reverse, end_trick"),
        (
            "house_rule(reverse, ever(any)).",
            "expected always, last(N,Test)",
        ),
        (
            "house_rule(reverse, lead(has_rnk(8))).",
            "unknown predicate `has_rnk/3`",
        ),
        (
            "house_rule(reverse, lead(has_rank(_))).",
            "only facts without variables",
        ),
        ("jokers(3).", "0, 1 or 2 jokers"),
        ("group_sizes([2]).", "a clause for `take_group/2`"),
        (&"house_rule(reverse, always). ".repeat(17), "house rules"),
    ] {
        let error =
            Rulebook::parse(&Source::new("t.pl", &format!("{STRONGER}\n{text}"))).unwrap_err();
        assert!(
            error.line == Some(2) && error.message.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn the_stored_house_rules_open() {
    let log = Log::open(in_workspace("fixtures/formats/daifugo-house.log")).unwrap();
    let source = Source::read(in_workspace("fixtures/formats/daifugo-house-rules.pl")).unwrap();
    let stored = Rulebook::parse(&source).unwrap();
    assert!(
        log.tricks().count() > 20
            && stored
                .rules()
                .sequels(&log)
                .eq(every_house_rule().sequels(&log))
    );
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn swi_prolog_allows_the_same_cards_by_learned_house_rules() {
    let truth = with(
        Rules::of(Variant::Stronger),
        &[Revolution, EightCut, SuitLock, ElevenBack],
    );
    let rulebook = Extraction::best(&games(&truth, 2, Habit::Random, 20, 0))
        .unwrap()
        .rulebook;
    assert_eq!(rulebook.text().matches("\nhouse_rule(").count(), 4);
    let (mut program, mut expected) = (rulebook.text().to_owned(), String::new());
    for log in Daifugo::new(truth.clone(), 2)
        .unwrap()
        .simulate(Habit::Random, 3, 1)
    {
        let (mut tricks, mut line) = (Vec::<Vec<String>>::new(), 0);
        for sequel in truth.sequels(&log) {
            tricks.extend((std::mem::replace(&mut line, sequel.line) != line).then(Vec::new));
            tricks
                .last_mut()
                .unwrap()
                .push(format!("[{}]", sequel.play).replace('+', ","));
            program += &format!("game({tricks:?}).\n")
                .replace('"', "")
                .to_lowercase();
            expected += &format!("{:?}\n", sequel.may_follow)
                .replace(' ', "")
                .to_lowercase();
        }
    }
    let goal = "forall(game(G), (findall(C, (mark_is(C,_), may_follow(G,[C])), Cs), writeln(Cs)))";
    assert_eq!(swipl(&[], &program, goal), (expected, String::new()));
}

/// The planner's wins against players of the weakest card, and a weakest player's in its place.
fn wins(rules: &Rules, players: usize, deals: u64) -> [usize; 2] {
    let game = Daifugo::new(rules.clone(), players).unwrap();
    let won = |is_planning: bool, seed: u64| {
        let (seat, dice) = (seed as usize % players, &mut Dice::seed_from_u64(seed));
        let (mut table, mut sim) = (
            game.start(dice),
            SimState::new(Budget::default(), seed, seat),
        );
        let mut planner = Planner::new(rules, Budget::steps_with_first(1000, 1000));
        while !game.status(&table, 0).is_over() {
            let mut chosen = Habit::Weakest.choose(rules, &table, dice);
            if is_planning
                && table.turn() == seat
                && let Decision::Play(planned) = planner.act(&table, &mut sim.next_tick(&game))
            {
                chosen = planned;
            }
            assert!(game.allows(&table, chosen));
            game.apply(&mut table, chosen, dice);
        }
        table.hand(seat).count() == 0
    };
    [true, false].map(|is_planning| (0..deals).filter(|&seed| won(is_planning, seed)).count())
}

#[test]
fn planning_beats_playing_the_weakest_card() {
    for (rules, players, deals) in [
        (Rules::of(Variant::SameColour), 2, 150),
        (Rules::of(Variant::Stronger), 4, 300),
        (every_house_rule(), 2, 40),
    ] {
        let [planning, weakest] = wins(&rules, players, deals);
        assert!(
            100 * planning > 115 * weakest,
            "{planning} against {weakest} under {rules:?}"
        );
    }
}

#[test]
fn the_papers_player_follows_house_rules() {
    let text = format!(
        "{STRONGER} house_rule(reverse, odd_in_game(has_rank(5))). house_rule(require(same_marks), last(1, same_marks))."
    );
    let rulebook = Rulebook::parse(&Source::new("t.pl", &text)).unwrap();
    let (game, dice) = (
        Daifugo::new(rulebook.rules().clone(), 3).unwrap(),
        &mut Dice::seed_from_u64(0),
    );
    let (mut table, mut reversed_turns) = (game.start(dice), 0);
    while !game.status(&table, 0).is_over() {
        let chosen = Computer::proving(&rulebook).choose(&table);
        assert!(game.allows(&table, chosen));
        assert_eq!(chosen == Move::Pass, table.plays(game.rules()).count() == 0);
        reversed_turns += usize::from(table.is_reversed(game.rules()));
        game.apply(&mut table, chosen, dice);
    }
    assert!(reversed_turns > 0);
}

proptest! {
    #![proptest_config(seeded(40))]

    /// A brute-force check of the moves that the game lists.
    #[test]
    fn the_leads_are_the_subsets_of_a_hand_that_read_as_a_play(
        cards in prop::sample::subsequence(Vec::from_iter(Card::all().skip(32).chain([Card::JOKER; 2])), 9),
    ) {
        let rules = Rules::with_groups(Variant::Stronger).with(Sequences);
        let mut listed = Vec::from_iter(rules.plays(None, cards.iter().copied().collect::<Hand>()));
        let subsets = (1..1 << cards.len()).filter_map(|subset| {
            let chosen = (0..cards.len()).filter(|card| subset >> card & 1 == 1);
            Vec::from_iter(chosen.map(|card| cards[card].to_string())).join("+").parse::<Play>().ok()
        });
        let mut read = Vec::from_iter(subsets.filter(|play| play.is_sequence() || play.count() <= 4));
        read.sort();
        read.dedup();
        listed.sort();
        prop_assert_eq!(listed, read);
    }
}
