//! Learning house rules, and telling slips and bad fits from them.

use ilp_lite::Source;
use ilp_lite::daifugo::HouseRule::{EightCut, ElevenBack, Revolution, SuitLock};
use ilp_lite::daifugo::{Card, Daifugo, Extraction, Habit, Log, Move, Rulebook, Rules, Variant};
use search_core::rand::seq::IteratorRandom;
use search_core::rand::{RngExt, SeedableRng};
use search_core::{Dice, Game};

use crate::daifugo::VARIANTS;
use crate::house_rules::{STRONGER, every_house_rule, games};
use crate::logs::parse;
use crate::support::in_workspace;

/// Whether `found` allows the same cards as `truth` after every play of 100 other games.
fn agrees(found: &Extraction, truth: &Rules) -> bool {
    let unseen = games(truth, 3, Habit::Random, 100, 999);
    found
        .rulebook
        .rules()
        .sequels(&unseen)
        .eq(truth.sequels(&unseen))
}

#[test]
fn the_usual_house_rules_are_learned_and_said_in_words() {
    for (house_rule, folder, start) in CASES {
        let truth = Rules::of(Variant::Stronger).with(house_rule);
        let found = Extraction::best(&games(&truth, 3, Habit::Random, 20, 0)).unwrap();
        assert!(
            agrees(&found, &truth) && found.warnings.is_empty(),
            "{folder}: {:?}",
            found.words
        );
        assert!(
            found.words.last().unwrap().starts_with(start),
            "{:?}",
            found.words
        );
    }
}

const CASES: [(ilp_lite::daifugo::HouseRule, &str, &str); 4] = [
    (
        EightCut,
        "eight-cut",
        "When the last play has an 8, the trick ends",
    ),
    (
        SuitLock,
        "suit-lock",
        "When the last play has the same suit as the play before it, a play is",
    ),
    (
        ElevenBack,
        "eleven-back",
        "Once a play in the trick has a J, the order is reversed",
    ),
    (
        Revolution,
        "revolution",
        "From a play that is four of a kind until the next",
    ),
];

#[test]
#[ignore = "needs ../shared/cases"]
fn the_usual_house_rules_are_learned_from_another_simulators_logs() {
    for (house_rule, folder, _) in CASES {
        let log = Log::open(in_workspace(&format!(
            "../shared/cases/daifugo/{folder}/games.log"
        )))
        .unwrap();
        let found = Extraction::best(&log).unwrap();
        assert!(
            agrees(&found, &Rules::of(Variant::Stronger).with(house_rule))
                && found.warnings.is_empty(),
            "{folder}"
        );
    }
}

#[test]
fn all_six_are_learned_at_once() {
    let found = Extraction::best(&games(&every_house_rule(), 3, Habit::Random, 30, 0)).unwrap();
    assert!(agrees(&found, &every_house_rule()), "{:?}", found.words);
    assert!(found.rulebook.rules().has_sequences() && found.rulebook.rules().jokers() == 1);
}

#[test]
fn house_rules_that_are_not_built_in_are_learned() {
    for clause in [
        "house_rule(require(same_colors), last(1, same_colors)).",
        "house_rule(require(ranks_apart(1,1)), last(1, ranks_apart(1,1))).",
        "house_rule(require(ranks_apart(0,3)), always).",
        "house_rule(reverse, odd_in_game(has_rank(k))).",
        "house_rule(reverse, last(1, has_rank(7))).",
        "house_rule(end_trick, last(4, any)).",
        "house_rule(permit(has_rank(3)), last(1, has_rank(2))).",
    ] {
        let truth =
            Rulebook::parse(&Source::new("t.pl", &format!("{STRONGER}\n{clause}"))).unwrap();
        let found = Extraction::best(&games(truth.rules(), 4, Habit::Random, 15, 0)).unwrap();
        assert!(agrees(&found, truth.rules()), "{clause} {:?}", found.words);
    }
}

#[test]
fn a_step_of_one_rank_and_a_negation_are_learned_from_three_games() {
    type Allows = fn(Card, Card) -> bool;
    let rules: [(Allows, &str); 2] = [
        (
            |top, card| card.strength() == top.strength() + 1,
            "is exactly one rank higher",
        ),
        (
            |top, card| card.strength() > top.strength() && card.suit() != top.suit(),
            "is stronger and differs in suit",
        ),
    ];
    for (allows, words) in rules {
        let truth = Rules::for_singles(allows);
        let found = Extraction::best(&games(&truth, 4, Habit::Random, 3, 0)).unwrap();
        assert_eq!(found.rulebook.rules(), &truth);
        assert_eq!(
            found.words,
            [format!("A card may be played if it {words}.")]
        );
    }
}

/// Two players who play their weakest leave strong patterns in a log, none of which is a rule.
#[test]
fn the_run_of_the_cards_is_not_taken_for_a_house_rule() {
    let truth = Rules::of(Variant::SameSuit);
    let found = Extraction::best(&games(&truth, 2, Habit::Weakest, 40, 0)).unwrap();
    assert_eq!(
        (found.rulebook.rules(), found.warnings),
        (&truth, Vec::new())
    );
}

/// Replaces one card by one that the rules forbid there, and gives its line.
fn with_a_slip(log: &Log, rules: &Rules, dice: &mut Dice) -> (Log, usize) {
    let mut lines = Vec::from_iter(log.to_string().lines().map(String::from));
    loop {
        let (line, slip) = (
            dice.random_range(0..lines.len()),
            Card::all().choose(dice).unwrap().into(),
        );
        let mut moves = Log::parse_trick(&lines[line]).unwrap();
        let place = dice.random_range(1..9);
        if let Some(&[Move::Play(top), Move::Play(_)]) = moves.get(place - 1..=place)
            && !rules.allows(Some(top), slip)
            && !moves.contains(&Move::Play(slip))
        {
            moves[place] = Move::Play(slip);
            lines[line] = Log::from_tricks([moves]).to_string().trim().into();
            return (parse(&lines.join("\n")).unwrap(), line + 1);
        }
    }
}

#[test]
fn a_slip_is_named_and_not_made_a_law() {
    for (variant, count) in VARIANTS
        .map(|variant| (variant, 3))
        .into_iter()
        .chain([(Variant::Stronger, 1)])
    {
        let truth = Rules::of(variant);
        let is_right = |&seed: &u64| {
            let log = games(&truth, 4, Habit::Random, count, seed);
            let (log, line) = with_a_slip(&log, &truth, &mut Dice::seed_from_u64(seed));
            let found = Extraction::best(&log).unwrap();
            let is_named = !found.warnings.is_empty()
                && found.warnings.iter().all(|warning| warning.line == line);
            found.rulebook.rules() == &truth && is_named
        };
        let right = (0..20).filter(is_right).count();
        assert!(
            right >= 19,
            "{right} of 20 under {variant:?} from {count} games"
        );
    }
}

fn complaints(log: &Log) -> String {
    let warnings = Extraction::best(log).unwrap().warnings.into_iter();
    warnings
        .map(|warning| warning.message)
        .filter(|message| !message.contains("taken for a mistake"))
        .collect()
}

#[test]
fn too_many_passes_are_warned_of() {
    let (game, dice) = (
        Daifugo::new(Rules::of(Variant::Stronger), 4).unwrap(),
        &mut Dice::seed_from_u64(0),
    );
    let mut text = String::new();
    for _ in 0..5 {
        let mut table = game.start(dice);
        while !game.status(&table, 0).is_over() {
            let chosen = match table.top().is_some() && dice.random_bool(0.4) {
                true => Move::Pass,
                false => Habit::Random.choose(game.rules(), &table, dice),
            };
            game.apply(&mut table, chosen, dice);
            text += &format!("{chosen}{}", if table.top().is_some() { ' ' } else { '\n' });
        }
        text += "\n# game\n";
    }
    let log = parse(&text).unwrap();
    assert!(complaints(&log).contains("players pass far more often"));
    assert_eq!(
        Extraction::best(&log).unwrap().rulebook.rules(),
        game.rules()
    );
}

#[test]
fn a_rule_that_lasts_for_a_game_needs_the_games_marked() {
    let log = games(
        &Rules::of(Variant::Stronger).with(Revolution),
        2,
        Habit::Random,
        10,
        0,
    );
    let unmarked = parse(&log.to_string().replace("# game", "")).unwrap();
    assert!(complaints(&unmarked).contains("Start each game with `# game`"));
    assert_eq!(complaints(&log), "");
}
