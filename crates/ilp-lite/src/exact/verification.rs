//! Checks with the prover what the tables cannot tell.

use super::best::{Best, Tally};
use super::language::Language;
use super::world::World;
use crate::clock::Stop;
use crate::prolog::{Tabling, Term};
use crate::task::{Bias, CoverageLimits};

/// Whether `prune` or a constraint rules out `clause`, which covers so many examples of each kind.
pub fn is_rejected(
    world: &mut World<'_>,
    bias: &Bias,
    clause: Term,
    covered: (usize, usize),
) -> Result<bool, Stop> {
    let clause = world.engine.renumbered(clause);
    let is_rejected = bias
        .restrictions
        .reject(world.engine, bias, clause, covered);
    if is_rejected {
        world.doubt("`prune` or a constraint ruled out a clause, which was tried in one form only");
    }
    world.clock.spend(200 + 4 * world.engine.steps_taken)?;
    Ok(is_rejected)
}

/// Whether Prolog, running `clauses` on every example, always comes to an end and makes the
/// mistakes that `tally` says, and whether each clause keeps the settings.
pub fn runs_as_told(
    world: &mut World<'_>,
    best: &Best<'_>,
    language: &Language,
    clauses: &[Term],
    tally: Tally,
    is_tabled: bool,
) -> Result<bool, Stop> {
    let (bias, target) = (&language.bias, language.bias.head.functor);
    let declared = world.engine.database.declare(target).tabling;
    world.engine.database.declare(target).tabling = declared.or(is_tabled.then_some(Tabling::All));
    world.engine.define(target, clauses);
    let mut check = || {
        let open = world.engine.terms.open(target);
        let told = (best.positives.len() - tally.missed, tally.wrong);
        if coverage(world, best, open)? != Some(told) {
            return Ok(false);
        }
        if bias.restrictions.is_empty() && bias.coverage == CoverageLimits::NONE {
            return Ok(true);
        }
        for &clause in clauses {
            let body = world.engine.terms.head_and_body(clause).1;
            let covered = coverage(world, best, body)?;
            match covered.filter(|covered| bias.coverage.allow(covered.0, covered.1)) {
                Some(covered) if !is_rejected(world, bias, clause, covered)? => {}
                _ => {
                    world.doubt("a smaller recursive program broke a setting, and no other base clauses were tried with it");
                    return Ok(false);
                }
            }
        }
        Ok(true)
    };
    let is_as_told = check();
    world.engine.database.declare(target).tabling = declared;
    world.engine.define(target, &[]);
    is_as_told
}

/// For how many positive and negative examples `goal` holds, with their arguments as its first
/// variables. `None` if a proof does not end well.
fn coverage(
    world: &mut World<'_>,
    best: &Best<'_>,
    goal: Term,
) -> Result<Option<(usize, usize)>, Stop> {
    let mut counts = [0, 0];
    for (count, examples) in counts.iter_mut().zip([&best.positives, &best.negatives]) {
        for &example in examples {
            let args = world.engine.terms.args(example).to_vec();
            let slots = world.engine.terms.slots(goal);
            let proved = world.engine.holds(goal, &args[..args.len().min(slots)]);
            world.clock.spend(4 * world.engine.steps_taken)?;
            let Ok(is_proved) = proved else {
                return Ok(None);
            };
            *count += usize::from(is_proved);
        }
    }
    Ok(Some(counts.into()))
}
