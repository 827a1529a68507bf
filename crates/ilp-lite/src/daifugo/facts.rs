//! Reads a log that is written as the paper's `take_one/2` facts.

use search_core::input::{Error, Source};

use super::background::TABLE_ONE;
use super::cards::{Card, Move, Play, Suit, can_meet};
use super::notation::{ParseMoveError, read_rank};
use crate::hash::Map;
use crate::prolog::{Dialect, Engine, Term, Terms};

pub fn is_prolog(source: &Source) -> bool {
    let mut code = source
        .text()
        .lines()
        .filter_map(|line| line.split('#').next());
    code.any(|line| line.contains("take_one") || line.contains("take_group"))
}

/// Each fact as a trick of two moves, with its line. The file may also hold the rest of Progol's
/// input, and may name its cards as it likes if `mark_is/2` and `number_is/2` say what they are.
pub fn read(source: &Source) -> Result<Vec<(Vec<Move>, usize)>, Error> {
    let (mut engine, mut moves, mut described) =
        (Engine::new(), Vec::new(), [Map::default(), Map::default()]);
    engine.consult_with(source, Dialect::Progol, &mut |engine, term, origin| {
        let fact = match engine.terms.view(term) {
            ("pos", &[fact]) => fact,
            _ => term,
        };
        match engine.terms.view(fact) {
            ("take_one" | "take_group", &[top, play]) => moves.push((top, play, origin)),
            ("mark_is", &[card, mark]) => drop(described[0].insert(card, mark)),
            ("number_is", &[card, number]) => drop(described[1].insert(card, number)),
            (name, args)
                if TABLE_ONE.contains(&name)
                    || args.len() == 1 && name != "neg" && !name.starts_with("take") => {}
            _ => {
                return Err(engine.place(origin).syntax(format!(
                    "expected `take_one(Card, Card)`, but found {}",
                    engine.quote(term)
                )));
            }
        }
        Ok(true)
    })?;
    let trick = |(top, play, origin)| {
        let both = play_of(&engine.terms, top, &described)
            .and_then(|top| Ok((top, play_of(&engine.terms, play, &described)?)));
        let (top, play) = both.map_err(|cause| engine.place(origin).syntax(cause.to_string()))?;
        if !can_meet(top, play) {
            return Err(engine.place(origin).syntax(format!(
                "{play} cannot be played on {top}: a card is played twice"
            )));
        }
        Ok((
            vec![Move::Play(top), Move::Play(play)],
            engine.place(origin).line,
        ))
    };
    moves.into_iter().map(trick).collect()
}

fn play_of(
    terms: &Terms,
    term: Term,
    described: &[Map<Term, Term>; 2],
) -> Result<Play, ParseMoveError> {
    let cards = match terms.items(term) {
        (cards, Term::NIL) => cards,
        _ => vec![term],
    };
    Play::of(
        cards
            .into_iter()
            .map(|card| card_of(terms, card, described)),
    )
}

/// Reads `s3`, `'S3'`, `spade_3`, `card(spade, 3)`, or a name that the file describes.
pub fn card_of(
    terms: &Terms,
    term: Term,
    [marks, numbers]: &[Map<Term, Term>; 2],
) -> Result<Card, ParseMoveError> {
    let text = |term| {
        if terms.is_atom(term) {
            terms.name(term).into()
        } else {
            terms.show(term)
        }
    };
    let of_parts = |mark, number| {
        Some(Card::new(
            Suit::read(&text(mark))?,
            read_rank(&text(number))?,
        ))
    };
    let card = match (marks.get(&term).zip(numbers.get(&term)), terms.args(term)) {
        (Some((&mark, &number)), _) | (_, &[mark, number]) => of_parts(mark, number),
        _ => Card::read(&text(term).replace('_', "")),
    };
    card.ok_or_else(|| {
        ParseMoveError::NoSuchCard(if terms.is_var(term) {
            "_ (a capital starts a variable)".into()
        } else {
            text(term)
        })
    })
}
