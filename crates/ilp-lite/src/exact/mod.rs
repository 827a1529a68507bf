//! The search for the smallest program.
//!
//! Up to four searches take turns by the work that they have done, and share one best
//! program that bounds them all:
//!
//! - [`beam`] finds good clauses early;
//! - [`levels`] lists the clauses without recursion by size, and proves that none is missing;
//! - [`recursion`] and [`invention`] do the same for their kinds of program.
//!
//! Between turns, [`alternatives`] makes programs with many helpers from the clauses found so far.

mod alternatives;
mod beam;
mod best;
mod clause;
mod constants;
mod directions;
mod expander;
mod flat;
mod invention;
mod language;
mod levels;
mod pool;
mod ranking;
mod recursion;
mod relation;
mod selection;
mod templates;
mod tree;
mod trial;
mod unfolding;
mod values;
mod verification;
mod world;

pub(crate) use best::{Best, Tally};
pub(crate) use clause::{Body, Literal};
pub(crate) use language::Language;
pub(crate) use tree::Tree;
pub(crate) use world::{World, row_of};

use crate::clock::{Clock, Stop};
use crate::prolog::Engine;
use crate::task::Bias;
use alternatives::Alternatives;
use beam::Beam;
use flat::Flat;
use invention::Invention;
use levels::Levels;
use recursion::Recursion;

/// The work that a search does in one turn.
const SLICE: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Going,
    /// No program of its kind is cheaper than the best.
    Done,
    /// It can do no more.
    GaveUp,
}

enum Search {
    Beam(Beam),
    Levels(Levels),
    Recursion(Box<Recursion>),
    Invention(Box<Invention>),
}

/// Improves `best` until the clock stops. If the search ends first, `best` is the cheapest program,
/// unless it has a doubt.
pub(crate) fn search(
    engine: &mut Engine,
    clock: &mut Clock,
    bias: &Bias,
    best: &mut Best<'_>,
) -> Result<(), Stop> {
    let world = &mut World::new(engine, clock);
    world.doubt.clone_from(&bias.left_out);
    let examples = [&best.positives[..], &best.negatives];
    let ended = Language::for_examples(bias, world, examples).and_then(|mut language| {
        if take_turns(world, language.clone(), best)? && world.took_shortcut {
            language.takes_shortcuts = false;
            take_turns(world, language, best)?;
        }
        Ok(())
    });
    best.doubt = best.doubt.take().or(world.doubt.take());
    ended
}

/// Runs the searches to their ends. False if one ran out of memory.
fn take_turns(
    world: &mut World<'_>,
    language: Language,
    best: &mut Best<'_>,
) -> Result<bool, Stop> {
    let (bias, mut searches) = (&language.bias, vec![(0, Search::Levels(Levels::default()))]);
    if language.takes_shortcuts {
        searches.push((0, Search::Beam(Beam::new())));
    }
    if bias.has_recursion {
        searches.push((0, Search::Recursion(Box::new(Recursion::new(&language)))));
    }
    if bias.has_invention {
        searches.push((
            0,
            Search::Invention(Box::new(Invention::new(&language, world))),
        ));
    }
    let mut alternatives =
        (bias.has_invention && language.takes_shortcuts).then(Alternatives::default);
    let (mut flat, mut is_finished) = (Flat::new(language, best), true);
    while let Some(index) = (0..searches.len()).min_by_key(|&index| searches[index].0) {
        let (began, (work, search)) = (world.clock.work(), &mut searches[index]);
        let progress = match search {
            Search::Beam(beam) => beam.step(&mut flat, world, best),
            Search::Levels(levels) => levels.step(&mut flat, world, best),
            Search::Recursion(recursion) => recursion.step(world, best),
            Search::Invention(invention) => invention.step(world, best),
        };
        let progress = progress.and_then(|progress| {
            if let Some(alternatives) = &mut alternatives {
                alternatives.update(&flat, progress != Progress::Going, world, best)?;
            }
            Ok(progress)
        });
        let Ok(progress) = progress else {
            return Err(flat.last_selection(world, best));
        };
        // Recursion gets as much as the two searches without it.
        let share = if matches!(search, Search::Recursion(_)) {
            2
        } else {
            1
        };
        *work += (world.clock.work() - began) / share + 1;
        world.evict_answers();
        match (progress, search) {
            (Progress::Going, _) => {}
            (Progress::Done, Search::Levels(_)) => {
                searches.retain(|search| !matches!(search.1, Search::Levels(_) | Search::Beam(_)))
            }
            (_, search) => {
                is_finished &= progress == Progress::Done || matches!(search, Search::Beam(_));
                searches.remove(index);
            }
        }
    }
    Ok(is_finished)
}
