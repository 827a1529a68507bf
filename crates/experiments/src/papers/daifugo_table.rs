//! `gameplan daifugo table`: the paper's experiment, on simulated games.

use anyhow::Result;
use ilp_lite::daifugo::{
    Computer, Daifugo, Extraction, Habit, Log, Move, Play, Rules, SuitOrder, Variant,
};
use search_core::rand::SeedableRng;
use search_core::{Dice, Game};
use serde::Serialize;

use crate::terminal::output;

const GAMES_TO_LEARN_FROM: usize = 3;
const PLAYERS: usize = 4;
/// Each row of the paper's Table 2 has this many.
const TURNS: usize = 25;
const OTHER_ORDER: &str = "CDHS";

/// Legal moves, valid passes, needless passes and illegal moves.
type Turns = [f64; 4];

struct Case {
    name: &'static str,
    variant: Variant,
    /// Whether the log is to start with a move within one suit.
    starts_in_suit: Option<bool>,
    published_rule: &'static [&'static str],
    published: Turns,
}

const STRONGER: &str = "take_one(A,B) :- number_is(A,C), number_is(B,D), strong_than(D,C).";
const SAME_SUIT: &str = "take_one(A,B) :- mark_is(A,C), mark_is(B,C), number_is(A,D), number_is(B,E), strong_than(E,D).";
const SAME_COLOUR: &str = "take_one(A,B) :- mark_is(A,C), mark_is(B,D), number_is(A,E), number_is(B,F), color_is(D,G), color_is(C,G), strong_than(F,E).";

/// Shiho Mochizuki's results.
const CASES: [Case; 4] = [
    Case {
        name: "I",
        variant: Variant::Stronger,
        starts_in_suit: None,
        published_rule: &[STRONGER],
        published: [12.0, 13.0, 0.0, 0.0],
    },
    Case {
        name: "II",
        variant: Variant::SameSuit,
        starts_in_suit: None,
        published_rule: &[SAME_SUIT],
        published: [15.0, 10.0, 0.0, 0.0],
    },
    Case {
        name: "III-1",
        variant: Variant::SameColour,
        starts_in_suit: Some(true),
        published_rule: &[SAME_SUIT, SAME_COLOUR],
        published: [14.0, 6.0, 5.0, 0.0],
    },
    Case {
        name: "III-3",
        variant: Variant::SameColour,
        starts_in_suit: Some(false),
        published_rule: &[SAME_COLOUR],
        published: [9.0, 2.0, 14.0, 0.0],
    },
];

#[derive(clap::Args)]
pub struct Options {
    /// How many times the experiment is run. Table 2 has the means
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The seed of the first run. The others count up from it
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each row of Table 2
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    rules: &'static str,
    source: &'static str,
    /// The rule of the first run.
    program: Vec<String>,
    /// The share of runs whose rule allows exactly the true moves.
    exact: Option<f64>,
    legal_moves: f64,
    valid_passes: f64,
    needless_passes: f64,
    illegal_moves: f64,
}

impl Row {
    fn new(
        case: &Case,
        source: &'static str,
        program: Vec<String>,
        exact: Option<f64>,
        turns: Turns,
    ) -> Self {
        let [legal_moves, valid_passes, needless_passes, illegal_moves] = turns;
        Self {
            rules: case.name,
            source,
            program,
            exact,
            legal_moves,
            valid_passes,
            needless_passes,
            illegal_moves,
        }
    }
}

pub fn execute(options: &Options) -> Result<()> {
    let progress = output::progress_bar(CASES.len() as u64 * u64::from(options.runs), "runs")?;
    let mut rows = Vec::new();
    for case in &CASES {
        rows.extend(case.rows(options, || progress.inc(1))?);
    }
    progress.finish_and_clear();
    if options.json {
        return rows.iter().try_for_each(output::print_json);
    }
    output::print(&(rules_section(&rows, options)? + &table_section(&rows, options.runs)))
}

impl Case {
    fn game(&self) -> Result<Daifugo> {
        Ok(Daifugo::new(Rules::of(self.variant), PLAYERS)?)
    }

    /// The moves of three simulated games. For III, the first of the wanted kind is put first.
    fn log(&self, seed: u64) -> Result<Log> {
        let log: Log = self
            .game()?
            .simulate(Habit::Random, GAMES_TO_LEARN_FROM, seed)
            .into_iter()
            .collect();
        let mut moves = Vec::from_iter(log.moves());
        let suit = |play: Play| play.single().map(|card| card.suit());
        if let Some(first) = moves
            .iter()
            .position(|&(top, play)| Some(suit(top) == suit(play)) == self.starts_in_suit)
        {
            moves[..=first].rotate_right(1);
        }
        Ok(Log::from_tricks(moves.into_iter().map(|(top, play)| {
            vec![Move::Play(top), Move::Play(play)]
        })))
    }

    fn rows(&self, options: &Options, tick: impl Fn()) -> Result<Vec<Row>> {
        let (game, runs) = (self.game()?, f64::from(options.runs));
        let mut sums = ["paper, relearning", "paper, proving", "best, proving"]
            .map(|source| (source, None, 0.0, Turns::default()));
        for seed in (0..options.runs).map(|run| options.seed.wrapping_add(run.into())) {
            let log = self.log(seed)?;
            let (paper, best) = (
                Extraction::paper(&log, SuitOrder::default())?.rulebook,
                Extraction::best(&log)?.rulebook,
            );
            let players = [
                (Computer::relearning(&paper)?, &paper),
                (Computer::proving(&paper), &paper),
                (Computer::proving(&best), &best),
            ];
            for ((_, program, exact, turns), (computer, rulebook)) in sums.iter_mut().zip(players) {
                program.get_or_insert_with(|| rulebook.clauses().to_vec());
                *exact += f64::from(rulebook.rules() == game.rules());
                judge(&game, computer, seed, turns);
            }
            tick();
        }
        let published = Row::new(
            self,
            "published",
            self.published_rule
                .iter()
                .map(|&clause| clause.into())
                .collect(),
            None,
            self.published,
        );
        let ours = sums.map(|(source, program, exact, turns)| {
            Row::new(
                self,
                source,
                program.unwrap_or_default(),
                Some(exact / runs),
                turns.map(|sum| sum / runs),
            )
        });
        Ok([published].into_iter().chain(ours).collect())
    }
}

/// Adds the computer's first turns against simulated players to `turns`. An illegal move is
/// counted, and then taken for a pass.
fn judge(game: &Daifugo, mut computer: Computer, seed: u64, turns: &mut Turns) {
    let dice = &mut Dice::seed_from_u64(seed);
    // Other deals than those that it learned from.
    dice.set_stream(1);
    let mut table = game.start(dice);
    for _ in 0..TURNS {
        while table.turn() != PLAYERS - 1 || game.status(&table, 0).is_over() {
            if game.status(&table, 0).is_over() {
                table = game.start(dice);
            }
            let chosen = Habit::Random.choose(game.rules(), &table, dice);
            game.apply(&mut table, chosen, dice);
        }
        let could_play = game
            .rules()
            .plays(table.top(), table.hand(table.turn()))
            .next()
            .is_some();
        let (column, played) = match computer.choose(&table) {
            Move::Pass => (if could_play { 2 } else { 1 }, Move::Pass),
            chosen if game.allows(&table, chosen) => (0, chosen),
            _ => (3, Move::Pass),
        };
        turns[column] += 1.0;
        game.apply(&mut table, played, dice);
    }
}

fn rules_section(rows: &[Row], Options { seed, .. }: &Options) -> Result<String> {
    let mut text = format!(
        "# The rules found\n\nOurs are from {GAMES_TO_LEARN_FROM} simulated games of {PLAYERS} players who choose at random (seed {seed}).\n\
         III-1 and III-3 have the same moves, with one within a suit first, or one across suits.\n"
    );
    let indented = |label: &str, clauses: &[String]| {
        format!("    {label:<11}{}\n", clauses.join(&format!("\n{:15}", "")))
    };
    for (case, rows) in CASES.iter().zip(rows.chunks(rows.len() / CASES.len())) {
        text += &format!("\n{}\n\n", case.name);
        for row in rows
            .iter()
            .filter(|row| !row.source.ends_with("relearning"))
        {
            text += &indented(row.source.trim_end_matches(", proving"), &row.program);
        }
    }
    text += "\nIII-3 again, by the paper's method, with the suits of the background knowledge in two orders\n\n";
    for order in [SuitOrder::default(), OTHER_ORDER.parse()?] {
        text += &indented(
            &order.to_string(),
            Extraction::paper(&CASES[3].log(*seed)?, order)?
                .rulebook
                .clauses(),
        );
    }
    Ok(text)
}

fn table_section(rows: &[Row], runs: u32) -> String {
    let mut text = format!(
        "\n# Table 2: the computer's moves in {TURNS} turns\n\n\
         Published: Mochizuki's one game against a person. Ours: means of {runs} run(s) of simulated games,\n\
         by the method that learned the rule and the way that a card is tested.\n\n\
         | rules | source            | legal moves | valid passes | needless passes | illegal moves | exact rule |\n\
         | ----- | ----------------- | ----------: | -----------: | --------------: | ------------: | ---------: |\n"
    );
    for Row {
        rules,
        source,
        exact,
        legal_moves,
        valid_passes,
        needless_passes,
        illegal_moves,
        ..
    } in rows
    {
        let exact = exact.map_or(String::new(), |share| {
            format!("{:.0} of {runs}", share * f64::from(runs))
        });
        text += &format!(
            "| {rules:<5} | {source:<17} | {legal_moves:>11.2} | {valid_passes:>12.2} | {needless_passes:>15.2} | {illegal_moves:>13.2} | {exact:>10} |\n"
        );
    }
    text
}
