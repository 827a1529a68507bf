//! Where a log and the rules learned from it disagree.

use search_core::input::Warning;

use super::cards::Hand;
use super::exceptions::Situation;
use super::log::{Entry, Log};
use super::relation::Row;
use super::rules::Rules;
use super::seats::{cards_out, has_unmarked_games, players};

const MOST_SLIPS_NAMED: usize = 20;
/// More misfits than one in this many moves are no longer slips.
const MOVES_FOR_A_SLIP: usize = 25;
/// A turn at which a pass has less than this chance is one at which it should be rare.
const RARE: f64 = 0.1;

pub fn warnings(log: &Log, entries: &[Entry], rules: &Rules) -> Vec<Warning> {
    let (mut situation, mut misfits, mut passes) =
        (Situation::on(None), Vec::new(), Passes::default());
    let players = players(entries);
    for (entry, out) in entries.iter().zip(cards_out(entries, rules.jokers())) {
        rules.follow(&mut situation, entry);
        let misfit = entry
            .next
            .filter(|&next| !rules.allows_in(&situation, next));
        misfits.extend(misfit.map(|next| (entry, next)));
        passes.count(entry, rules.allowed(&situation), out, players);
    }
    let named = misfits.iter().take(MOST_SLIPS_NAMED).map(|(entry, next)| {
        let message = format!(
            "{next} on {} does not fit the rule, and is taken for a mistake",
            entry.play
        );
        log.place(entry.line).warning(message)
    });
    let mut warnings = Vec::from_iter(named);
    let moves = entries.iter().filter(|entry| entry.next.is_some()).count();
    if misfits.len() > (moves / MOVES_FOR_A_SLIP).max(2) {
        let cause = format!(
            "it forbids {} of the {moves} moves, which is too many for slips",
            misfits.len()
        );
        warnings.push(
            log.place(misfits[0].0.line)
                .warning(format!("the rule fits badly: {cause}")),
        );
    } else if let Some((first, _)) = misfits.get(MOST_SLIPS_NAMED) {
        let message = format!(
            "{} more moves from here on do not fit the rule",
            misfits.len() - MOST_SLIPS_NAMED
        );
        warnings.push(log.place(first.line).warning(message));
    }
    warnings.extend(passes.warning(log));
    // A joker always has one exception.
    let is_simple =
        rules.exceptions().len() <= rules.jokers().min(1) && warnings.len() == misfits.len();
    if !is_simple && has_unmarked_games(entries) {
        warnings.push(log.place(1).warning(
            "the log has several games with no mark between them, so a house rule that lasts for a \
             game cannot be learned. Start each game with `# game`",
        ));
    }
    warnings
}

/// The turns straight after a single card at which the rules make a pass rare.
#[derive(Default)]
struct Passes {
    turns: usize,
    expected: f64,
    /// The line of each pass.
    lines: Vec<usize>,
}

impl Passes {
    fn count(&mut self, entry: &Entry, allowed: Row, out: Hand, players: Option<usize>) {
        let has_turn = entry.play.count() == 1 && (entry.passes > 0 || entry.next.is_some());
        let Some(players) = players.filter(|_| has_turn) else {
            return;
        };
        let playable = (allowed & Row::held_like(entry.play, out)).count() as f64;
        let out = out.count().max(1) as f64;
        // The chance that a hand of the mean size has no card to play.
        let chance = libm::pow(1.0 - playable / out, out / players as f64);
        if chance < RARE {
            self.turns += 1;
            self.expected += chance;
            self.lines.extend((entry.passes > 0).then_some(entry.line));
        }
    }

    fn warning(&self, log: &Log) -> Option<Warning> {
        let (turns, passes) = (self.turns, self.lines.len());
        // Hands are uneven and run short of the same cards, so the chance is only a rough one.
        (passes as f64 > 2.0 * self.expected + 0.1 * turns as f64 + 4.0).then(|| {
            log.place(self.lines[0]).warning(format!(
                "the rule fits badly: players pass far more often than it predicts. They passed at {passes} of \
                 {turns} turns at which it expects {:.0} passes, first on this line. Either it allows too much, \
                 or they hold cards back",
                self.expected
            ))
        })
    }
}
