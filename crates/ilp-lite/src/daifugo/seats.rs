//! What a log shows of where the cards were, although it names no player.

use super::cards::Hand;
use super::log::Entry;

/// A game with more cards played twice than this is several games without a mark between them.
const MOST_REPEATS: usize = 8;

fn games(entries: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    entries.chunk_by(|_, next| !next.starts_game)
}

/// For each entry, the cards that are still out after it.
pub fn cards_out(entries: &[Entry], jokers: usize) -> Vec<Hand> {
    let (pack, mut out) = (Hand::pack(jokers), Vec::new());
    for game in games(entries) {
        let (is_several, mut left) = (is_several(game), pack);
        for trick in game.chunk_by(|_, next| next.top.is_some()) {
            if is_several && left.count() < 26 && trick.iter().any(|entry| !left.holds(entry.play))
            {
                left = pack;
            }
            for entry in trick {
                left = left.without(entry.play.into());
                out.push(left);
            }
        }
    }
    out
}

fn is_several(game: &[Entry]) -> bool {
    let played = game.iter().map(|entry| Hand::from(entry.play));
    let distinct = played.clone().fold(Hand::default(), Hand::with).count();
    played.map(Hand::count).sum::<usize>() > distinct + MOST_REPEATS
}

pub fn has_unmarked_games(entries: &[Entry]) -> bool {
    games(entries).any(is_several)
}

/// One more than the passes that most often end a trick. `None` if no trick ends in one.
pub fn players(entries: &[Entry]) -> Option<usize> {
    let endings = |passes| {
        entries
            .iter()
            .filter(|entry| entry.next.is_none() && entry.passes == passes)
            .count()
    };
    let passes = (1..6).max_by_key(|&passes| endings(passes))?;
    (endings(passes) > 0).then_some(passes + 1)
}

/// For each entry, the cards of the players who did not follow it, as far as they played them later
/// in the game. `None` if the log leaves out the passes.
pub fn cards_withheld(entries: &[Entry]) -> Option<Vec<Hand>> {
    let (players, mut withheld) = (players(entries)?, Vec::new());
    for game in games(entries) {
        // Backwards, so that each hand grows by what its seat goes on to play.
        let (mut hands, mut seat, first) = (vec![Hand::default(); players], 0, withheld.len());
        for entry in game.iter().rev() {
            let skipped = entry.next.map_or(players - 1, |_| entry.passes % players);
            seat = (seat + players - 1 - skipped) % players;
            let theirs = (1..=skipped).map(|later| hands[(seat + later) % players]);
            withheld.push(theirs.fold(Hand::default(), Hand::with));
            hands[seat] = hands[seat].with(entry.play.into());
        }
        withheld[first..].reverse();
    }
    Some(withheld)
}
