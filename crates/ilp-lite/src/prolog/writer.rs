//! Writes terms as text that SWI-Prolog reads back, without recursion.

use super::lexer::{is_symbol, is_word};
use super::operators::{is_standard, standard_infix};
use super::terms::{Functor, Node, Term, Terms};
use crate::hash::Map;

/// A term with shared parts can be far longer as text than in memory.
pub const LONGEST_TEXT: usize = 1 << 24;
pub const ITEM: u16 = 999;

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    /// A term, and the highest priority that needs no brackets there.
    Term(Term, u16),
    Text(&'a str),
}

impl Terms {
    pub fn show(&self, term: Term) -> String {
        self.write(vec![Piece::Term(term, 1200)], |slot| format!("_{slot}"))
    }

    /// `name/arity`.
    pub fn show_functor(&self, (name, arity): Functor) -> String {
        format!("{}/{arity}", atom_text(self.name(name)))
    }

    /// A clause with its full stop. Variables are lettered as they appear, and `_` if only once.
    pub fn show_clause(&self, clause: Term) -> String {
        let (head, body) = self.head_and_body(clause);
        let pieces = || {
            let mut pieces = vec![Piece::Term(head, ITEM)];
            for (index, goal) in self.conjuncts(body).into_iter().enumerate() {
                if body != Term::TRUE {
                    pieces.push(Piece::Text(if index == 0 { " :- " } else { ", " }));
                    match self.view(goal) {
                        ("\\+", &[negated]) => {
                            pieces.extend([Piece::Text("\\+ "), Piece::Term(negated, 900)])
                        }
                        _ => pieces.push(Piece::Term(goal, ITEM)),
                    }
                }
            }
            pieces
        };
        let mut uses = vec![0; self.slots(clause)];
        self.write(pieces(), |slot| {
            uses[slot] += 1;
            String::new()
        });
        let mut letters = Map::default();
        let text = self.write(pieces(), |slot| {
            if uses[slot] == 1 {
                return "_".into();
            }
            let next = letters.len();
            let number = *letters.entry(slot).or_insert(next);
            let letter = char::from(b'A' + (number % 26) as u8);
            if number < 26 {
                letter.into()
            } else {
                format!("{letter}{}", number / 26)
            }
        });
        let gap = if text.ends_with(is_symbol) { " " } else { "" };
        text + gap + "."
    }

    fn write<'a>(
        &'a self,
        mut pieces: Vec<Piece<'a>>,
        mut variable: impl FnMut(usize) -> String,
    ) -> String {
        let mut text = String::new();
        pieces.reverse();
        while let Some(piece) = pieces.pop() {
            if text.len() > LONGEST_TEXT {
                return text + "...";
            }
            let (term, room) = match piece {
                Piece::Term(term, room) => (term, room),
                Piece::Text(plain) => {
                    text += plain;
                    continue;
                }
            };
            text += &match self.node(term) {
                Node::Var(slot) => variable(slot as usize),
                Node::Int(number) => number.to_string(),
                Node::Float(bits) => float_text(f64::from_bits(bits)),
                Node::Text(atom) => in_quotes(self.name(atom), '"'),
                Node::Atom { .. } if room < ITEM && is_standard(self.name(term)) => {
                    format!("({})", atom_text(self.name(term)))
                }
                Node::Atom { .. } => atom_text(self.name(term)),
                Node::Compound { .. } => {
                    let first = pieces.len();
                    let opening = self.take_apart(term, room, &mut pieces);
                    pieces[first..].reverse();
                    opening
                }
            };
        }
        text
    }

    /// Returns how a compound opens, and appends its other pieces.
    fn take_apart<'a>(&'a self, term: Term, room: u16, pieces: &mut Vec<Piece<'a>>) -> String {
        let (name, args) = self.view(term);
        let mut separated = |items: &[Term]| {
            pieces.extend(
                items
                    .iter()
                    .flat_map(|&item| [Piece::Term(item, ITEM), Piece::Text(",")]),
            );
            pieces.pop();
        };
        if self.functor(term) == Some((Term::CONS, 2)) {
            let (items, tail) = self.items(term);
            separated(&items);
            if tail != Term::NIL {
                pieces.extend([Piece::Text("|"), Piece::Term(tail, ITEM)]);
            }
            pieces.push(Piece::Text("]"));
            "[".into()
        } else if let (&[left, right], Some(priority)) = (args, standard_infix(name)) {
            let gap = if name == "," { "" } else { " " };
            let [left, right] =
                [left, right].map(|side| Piece::Term(side, (priority - 1).min(ITEM - 1)));
            pieces.extend([
                left,
                Piece::Text(gap),
                Piece::Text(name),
                Piece::Text(" "),
                right,
            ]);
            if priority <= room {
                return String::new();
            }
            pieces.push(Piece::Text(")"));
            "(".into()
        } else {
            separated(args);
            pieces.push(Piece::Text(")"));
            match name {
                "[]" | "{}" => in_quotes(name, '\'') + "(",
                _ => atom_text(name) + "(",
            }
        }
    }
}

/// An atom, in quotes if it needs them.
pub fn atom_text(name: &str) -> String {
    let is_plain_word = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name
            .chars()
            .all(|character| character.is_ascii() && is_word(character));
    let is_plain_symbol =
        !name.is_empty() && name.chars().all(is_symbol) && name != "." && !name.starts_with("/*");
    if is_plain_word || is_plain_symbol || matches!(name, "[]" | "{}" | "!" | ";") {
        name.into()
    } else {
        in_quotes(name, '\'')
    }
}

pub fn in_quotes(name: &str, quote: char) -> String {
    let mut text = String::from(quote);
    for character in name.chars() {
        if character.is_control() {
            text += &format!("\\x{:x}\\", u32::from(character));
        } else {
            text.extend((character == quote || character == '\\').then_some('\\'));
            text.push(character);
        }
    }
    text.push(quote);
    text
}

/// Prolog wants a fraction before any exponent.
pub fn float_text(number: f64) -> String {
    let text = format!("{number:?}").replace("inf", "1.0Inf");
    if text.contains('.') {
        text
    } else {
        text.replace('e', ".0e")
    }
}
