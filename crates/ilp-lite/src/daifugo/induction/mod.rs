//! Learns a rule and its exceptions together. The rule is learned from the moves that no exception
//! touches, and the exceptions from all that the rule then leaves unexplained, in turns.

mod conditions;
mod evidence;
mod search;
mod vocabulary;

use self::search::{Candidate, Search, Theory};
use self::vocabulary::{FOR_ALL_PLAYS, FOR_SINGLES, Test};
use super::cards::Play;
use super::exceptions::{Effect, Exception, Scope};
use super::log::Entry;
use super::relation::form;
use super::rules::{Combinations, Rules};
use super::vocabulary::{SINGLES, Vocabulary, WITH_GROUPS};
use crate::choices::Verdict;

/// Exceptions are sought in this many first plays of a log: about 200 games.
const MOST_ENTRIES: usize = 10_000;
const MOST_TURNS: usize = 3;

pub struct Induced {
    /// The rule for single cards, and the one for sets, where a log has such.
    pub verdicts: Vec<(&'static Vocabulary, Verdict)>,
    /// Each as a clause and as a sentence.
    pub exceptions: Vec<(String, String)>,
}

struct Attempt {
    verdicts: Vec<(&'static Vocabulary, Verdict)>,
    theory: Theory,
    cost: f64,
}

/// `None` if no play follows another, jokers aside.
pub fn induce(entries: &[Entry], combinations: Combinations) -> Option<Induced> {
    let tests = match combinations.has_groups() || combinations.has_sequences {
        true => &FOR_ALL_PLAYS[..],
        false => &FOR_SINGLES[..],
    };
    // A list of separate moves, such as the paper's facts, says nothing of how tricks go on or end.
    let has_tricks = entries
        .iter()
        .any(|entry| entry.passes > 0 || entry.top.is_some() == entry.next.is_some());
    let searched = if has_tricks {
        entries.len().min(MOST_ENTRIES)
    } else {
        0
    };
    let search = Search::new(tests, &entries[..searched], combinations);
    let (mut candidates, mut moves, mut best) = (search.start(), Vec::new(), None::<Attempt>);
    for _ in 0..MOST_TURNS {
        let ordinary = ordinary_moves(entries, &candidates, tests);
        if ordinary.is_empty() || ordinary == moves {
            break;
        }
        moves = ordinary;
        // Constants can mimic an exception or a few slips, so the rule without any is tried too.
        for has_constants in [true, false] {
            let attempt = attempt(&search, combinations, &moves, has_constants, &candidates);
            let is_plain = attempt
                .verdicts
                .iter()
                .all(|(_, verdict)| verdict.best.is_plain);
            if best.as_ref().is_none_or(|best| attempt.cost < best.cost) {
                best = Some(attempt);
            }
            if is_plain || !has_tricks {
                break;
            }
        }
        candidates.clone_from(&best.as_ref()?.theory.candidates);
    }
    let describe = |it: &Candidate| (it.exception.clause(tests), it.exception.sentence(tests));
    Some(Induced {
        verdicts: best?.verdicts,
        exceptions: candidates.iter().map(describe).collect(),
    })
}

fn attempt(
    search: &Search,
    combinations: Combinations,
    moves: &[(Play, Play)],
    has_constants: bool,
    start: &[Candidate],
) -> Attempt {
    let has_singles = moves
        .iter()
        .any(|(top, play)| top.count() + play.count() == 2);
    let vocabularies = [
        has_singles.then(|| &*SINGLES),
        combinations.has_groups().then(|| &*WITH_GROUPS),
    ];
    // Single cards are groups too, and usually most of what there is to know about groups.
    let learn =
        |vocabulary: &'static Vocabulary| (vocabulary, vocabulary.learn(moves, has_constants));
    let verdicts = Vec::from_iter(vocabularies.into_iter().flatten().map(learn));
    let rule = Rules::tabulate(combinations, |top, play| {
        let mut deciding = verdicts
            .iter()
            .filter(|(vocabulary, _)| vocabulary.decides(top, play));
        deciding.any(|(vocabulary, verdict)| vocabulary.has(&verdict.best.grid, top, play))
    });
    let theory = search.improve(&rule, start.to_vec());
    let length: f64 = verdicts
        .iter()
        .map(|(_, verdict)| verdict.best.length)
        .sum();
    Attempt {
        cost: length + theory.cost,
        verdicts,
        theory,
    }
}

/// The moves between sets without jokers that the rule alone has to explain. A sequence counts as
/// its weakest card.
fn ordinary_moves(
    entries: &[Entry],
    candidates: &[Candidate],
    tests: &[Test],
) -> Vec<(Play, Play)> {
    let mut moves = Vec::from_iter(entries.iter().map(|entry| Some((entry.play, entry.next?))));
    for &Exception {
        effect,
        scope,
        event,
        is_negated,
    } in candidates.iter().map(|it| &it.exception)
    {
        let events = conditions::events(&tests[event], entries);
        for (made, is_found) in moves
            .iter_mut()
            .zip(conditions::findings(scope, &events, entries))
        {
            made.take_if(|&mut (top, play)| {
                is_found != is_negated
                    && match effect {
                        Effect::Permit(test) => tests[test].relation.holds(Some(top), play),
                        _ => scope != Scope::Last(0),
                    }
            });
        }
    }
    let is_suited = |play: Play| play.is_natural() && !play.is_joker();
    let moves = moves.into_iter().flatten();
    moves
        .filter(|&(top, play)| is_suited(top) && is_suited(play) && form(top) == form(play))
        .map(|(top, play)| (top.with_above(0), play.with_above(0)))
        .filter(|(top, play)| top != play)
        .collect()
}
