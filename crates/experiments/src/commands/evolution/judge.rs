//! `gameplan judge`.

use std::path::PathBuf;

use anyhow::Result;
use mask_tree_ga::{Board, Cell, Judge, LostGame, Reading, SeatVerdict, Tree, Verdict};
use search_core::Status;
use search_core::input::Source;
use serde::Serialize;

use super::rates::{self, RatesReport};
use crate::files;
use crate::terminal::output;

const SEATS: [&str; 2] = ["first", "second"];

#[derive(clap::Args)]
pub struct Options {
    /// A tree in the paper's syntax, such as (MASK '1#0######' (action 3) (action 2))
    tree: PathBuf,
    /// The board, if the file has no `; board: M,N,K` line and is not for 3,3,3
    #[arg(long, value_name = "M,N,K", value_parser = super::board_for_trees)]
    board: Option<Board>,
    /// Draw the tree
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Changes nothing, because the judge is exact
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Serialize)]
struct Report {
    nodes: usize,
    never_loses: bool,
    /// The rates in play, but `optimal_rate` over all live positions.
    #[serde(flatten)]
    rates: RatesReport,
    board: Board,
    reading: Reading,
    first: SeatReport,
    second: SeatReport,
    in_play: RatesReport,
    everywhere: RatesReport,
    lost_game: Option<LostGameReport>,
}

#[derive(Serialize)]
struct SeatReport {
    worst: &'static str,
    best_play: &'static str,
    loss_chance: f64,
}

#[derive(Serialize)]
struct LostGameReport {
    seat: &'static str,
    moves: Vec<usize>,
    foul: Option<usize>,
    needs_later_symmetry: bool,
}

pub fn execute(options: &Options) -> Result<()> {
    let source = Source::read(&options.tree)?;
    let tree = match options.board {
        Some(board) => Tree::parse_for(&source, board),
        None => Tree::parse(&source),
    }?;
    if let Some(path) = &options.svg {
        super::check_distinct(&[&options.tree, path])?;
        files::write_file(path, tree.to_svg())?;
    }
    let verdict = Judge::new(tree.board())?.verdict(&tree)?;
    if options.json {
        return output::print_json(&report(&tree, &verdict));
    }
    output::print(&in_words(&tree, &verdict))
}

fn result(status: Status) -> &'static str {
    match status {
        Status::Won => "win",
        Status::Lost => "loss",
        Status::Drawn | Status::Playing => "draw",
    }
}

fn report(tree: &Tree, verdict: &Verdict) -> Report {
    let [first, second] = verdict.seats.map(|seat| SeatReport {
        worst: result(seat.worst),
        best_play: result(seat.best_play),
        loss_chance: seat.loss_chance,
    });
    let everywhere = RatesReport::from(&verdict.everywhere);
    let mut rates = RatesReport::from(&verdict.in_play);
    rates.optimal_rate = everywhere.optimal_rate;
    Report {
        nodes: tree.nodes(),
        never_loses: verdict.never_loses(),
        rates,
        board: tree.board(),
        reading: tree.reading(),
        first,
        second,
        in_play: RatesReport::from(&verdict.in_play),
        everywhere,
        lost_game: verdict.lost_game.as_ref().map(|game| LostGameReport {
            seat: SEATS[game.seat],
            moves: game.moves.iter().map(|cell| cell.number()).collect(),
            foul: game.foul.map(Cell::number),
            needs_later_symmetry: game.needs_later_symmetry,
        }),
    }
}

fn in_words(tree: &Tree, verdict: &Verdict) -> String {
    let columns = [
        ("positions that it meets", &verdict.in_play),
        ("all live positions", &verdict.everywhere),
    ];
    let lost_game = verdict.lost_game.as_ref().map(lost_game_in_words);
    format!(
        "{}\n{}{}",
        summary(tree, verdict),
        rates::table(&columns),
        lost_game.unwrap_or_default()
    )
}

/// What the tree is, and how it fares in each seat.
pub fn summary(tree: &Tree, verdict: &Verdict) -> String {
    let (nodes, board, reading) = (tree.nodes(), tree.board(), tree.reading());
    let plural = if nodes == 1 { "" } else { "s" };
    let [first, second] = verdict.seats.map(seat_in_words);
    format!(
        "{nodes} node{plural}, board {board}, {reading} reading\n\
         Moving first, it {first}.\nMoving second, it {second}.\n"
    )
}

fn seat_in_words(seat: SeatVerdict) -> String {
    let chance = rates::percent(seat.loss_chance);
    match (seat.worst, seat.best_play) {
        (Status::Won, _) => "always wins".into(),
        (Status::Lost, Status::Lost) => {
            format!("can lose, as any strategy can: {chance} of games against a random opponent")
        }
        (Status::Lost, _) => format!("can lose: {chance} of games against a random opponent"),
        (_, Status::Won) => "never loses or fouls, but can miss the forced win".into(),
        _ => "never loses or fouls".into(),
    }
}

fn lost_game_in_words(game: &LostGame) -> String {
    let marks = ["X", "O"];
    let moves = game.moves.iter().zip(marks.iter().cycle());
    let moves: Vec<_> = moves.map(|(cell, mark)| format!("{mark} {cell}")).collect();
    let mut text = format!(
        "\nA lost game, with the tree as {}: {}",
        marks[game.seat],
        moves.join(", ")
    );
    if let Some(cell) = game.foul {
        text += &format!(", and then it fouls on {cell}");
    }
    text += &format!("\n{}", game.end);
    if game.needs_later_symmetry {
        text += "Here it reads an action under a later symmetry. Under the first one left, it never loses.\n";
    }
    text
}
