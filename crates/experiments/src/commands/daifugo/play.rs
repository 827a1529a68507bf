//! `gameplan daifugo play`.

use std::path::PathBuf;

use anyhow::Result;
use ilp_lite::daifugo::{Computer, Daifugo, Move, Planner, Table};
use search_core::rand::SeedableRng;
use search_core::{Agent, Budget, Decision, Dice, Game, Player, Sim, Simulator};

use crate::games::daifugo::{self as setup, TrueRules};
use crate::terminal::input::ask;
use crate::terminal::output;

const PERSON: Player = 0;
/// Enough for the planner's every deal, in a few hundredths of a second.
const STEPS_FOR_A_MOVE: u64 = 100_000;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Way {
    /// Prove the moves from the rules, and look ahead to choose one
    Direct,
    /// From the weakest card up: learn again with it added, and play it if the rule comes out the same
    Paper,
}

#[derive(clap::Args)]
pub struct Options {
    /// A rules file, as `daifugo learn --out` writes it
    rules: PathBuf,
    /// How the computer tests a card
    #[arg(long, value_enum, default_value_t = Way::Direct)]
    way: Way,
    /// Let the computer always play its weakest card, as the paper's does
    #[arg(long)]
    weakest: bool,
    /// Judge the moves by these rules (I, II, III or a file, with any house rules), and not by the computer's own
    #[arg(long, value_name = "RULES", value_parser = TrueRules::parse)]
    referee: Option<TrueRules>,
    /// How many play, you included
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = setup::players())]
    players: u8,
    /// The seed of the deal
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn execute(options: &Options) -> Result<()> {
    let rulebook = setup::read_rulebook(&options.rules)?;
    let budget = Budget::steps(STEPS_FOR_A_MOVE);
    let mut computer: Box<dyn Agent<Daifugo>> = match options.way {
        Way::Direct if options.weakest => Box::new(Computer::proving(&rulebook)),
        Way::Direct => Box::new(Planner::new(rulebook.rules(), budget)),
        Way::Paper => Box::new(Computer::relearning(&rulebook)?),
    };
    let rules = match &options.referee {
        Some(referee) => referee.load(rulebook.rules().has_groups())?,
        None => rulebook.rules().clone(),
    };
    let (game, dice) = (
        Daifugo::new(rules, options.players.into())?,
        &mut Dice::seed_from_u64(options.seed),
    );
    let example = if game.rules().has_groups() {
        "S3 or S3+H3"
    } else {
        "S3"
    };
    output::print(&format!(
        "Type a play such as {example}, or pass, hint or quit. The first with no cards wins.\n"
    ))?;
    let (mut table, mut simulator) = (
        game.start(dice),
        Simulator::new(&game, budget, options.seed),
    );
    while !output::is_closed() {
        let mover = table.turn();
        let chosen = match mover {
            PERSON => ask_for_move(&game, &table)?,
            _ => Some(computer_move(
                &game,
                &table,
                &mut computer,
                &mut simulator.next_tick(),
            )?),
        };
        let Some(chosen) = chosen else {
            return output::print("You left the game.\n");
        };
        game.apply(&mut table, chosen, dice);
        if game.status(&table, mover).is_over() {
            return output::print(&if mover == PERSON {
                "You win.\n".into()
            } else {
                format!("Computer {mover} wins.\n")
            });
        }
        if table.top().is_none() {
            output::print(match chosen {
                Move::Pass => "All others have passed: a new trick.\n",
                Move::Play(_) => "That ends the trick.\n",
            })?;
        }
    }
    Ok(())
}

fn computer_move(
    game: &Daifugo,
    table: &Table,
    computer: &mut dyn Agent<Daifugo>,
    sim: &mut Sim<'_, Daifugo>,
) -> Result<Move> {
    let (seat, mut seen) = (table.turn(), *table);
    sim.resample(&mut seen, seat);
    let chosen = match computer.act(&seen, sim) {
        Decision::Play(chosen) => chosen,
        _ => Move::Pass,
    };
    let (played, news) = match chosen {
        Move::Pass => (chosen, "passes".into()),
        _ if game.allows(table, chosen) => (chosen, format!("plays {chosen}")),
        _ => (
            Move::Pass,
            format!("tries {chosen}, which is not allowed, and passes"),
        ),
    };
    output::print(&format!("Computer {seat} {news}.\n"))?;
    Ok(played)
}

/// `None` if the person quits.
fn ask_for_move(game: &Daifugo, table: &Table) -> Result<Option<Move>> {
    let (hand, mut legal) = (table.hand(PERSON), Vec::new());
    game.actions(table, &mut legal);
    let others =
        Vec::from_iter((1..game.players()).map(|seat| table.hand(seat).count().to_string()))
            .join(", ");
    let task = table
        .top()
        .map_or("You lead.".into(), |top| format!("On top: {top}."));
    output::print(&format!(
        "\nYour hand: {hand}\nThe others hold {others} cards. {task}{}\n",
        setup::order_note(game, table)
    ))?;
    while let Some(line) = ask("> ")? {
        let reply = match (line.to_lowercase().as_str(), line.parse(), table.top()) {
            ("" | "hint" | "help" | "?", ..) => format!(
                "You may play: {}",
                Vec::from_iter(legal.iter().map(Move::to_string)).join(" ")
            ),
            (_, Ok(chosen), _) if legal.contains(&chosen) => return Ok(Some(chosen)),
            (_, Ok(Move::Pass), _) => "The leader may not pass.".into(),
            (_, Ok(Move::Play(play)), _) if !hand.holds(play) => format!("You do not hold {play}."),
            (_, Ok(play), Some(top)) => format!("The rules do not allow {play} on {top}."),
            (_, Ok(_), None) if !game.rules().has_groups() && !game.rules().has_sequences() => {
                "These rules are for single cards.".into()
            }
            (_, Ok(play), None) => format!("The rules do not allow {play} as a lead."),
            (_, Err(cause), _) => format!("Try again: {cause}."),
        };
        output::print(&(reply + "\n"))?;
    }
    Ok(None)
}
