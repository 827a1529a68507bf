//! Predicates on atoms and strings.

use search_core::input::Source;

use super::format::{number_text, written};
use super::{Call, Test};
use crate::prolog::bindings::{BYTES_OF_A_PART, Value};
use crate::prolog::halt::Fault;
use crate::prolog::lexer::{Dialect, Lexer, Token};
use crate::prolog::operators::TextKind::{self, Atom, Chars, Codes, String as Text};
use crate::prolog::reader::Reader;
use crate::prolog::terms::{Node, Term};

pub const TESTS: &[(&str, usize, Test)] = &[
    ("atom_chars", 2, |call| convert(call, Atom, Chars)),
    ("atom_string", 2, |call| convert(call, Atom, Text)),
    ("string_chars", 2, |call| convert(call, Text, Chars)),
    ("string_codes", 2, |call| convert(call, Text, Codes)),
    ("string_to_atom", 2, |call| convert(call, Text, Atom)),
    ("text_to_string", 2, |call| map(call, Text, str::to_owned)),
    ("upcase_atom", 2, |call| map(call, Atom, str::to_uppercase)),
    ("downcase_atom", 2, |call| {
        map(call, Atom, str::to_lowercase)
    }),
    ("string_upper", 2, |call| map(call, Text, str::to_uppercase)),
    ("string_lower", 2, |call| map(call, Text, str::to_lowercase)),
    ("atom_length", 2, |call| {
        let text = call.atomic_text(call.arg(0))?;
        call.unify_count(1, text.chars().count())
    }),
    ("$number", 2, |call| {
        let text = call.text(0)?;
        match read_number(call, &text)? {
            Some(number) => call.unify_term(1, number),
            None => Ok(false),
        }
    }),
    ("term_to_atom", 2, |call| term_text(call, Atom)),
    ("term_string", 2, |call| term_text(call, Text)),
    ("atomic_list_concat", 3, atomic_list_concat),
    ("split_string", 4, split_string),
    ("$substring", 4, |call| {
        let (text, before, length) = (call.text(0)?, call.integer(1)?, call.integer(2)?);
        let part: String = text
            .chars()
            .skip(before as usize)
            .take(length as usize)
            .collect();
        call.unify_text(3, Atom, &part)
    }),
    ("$occurrences", 3, occurrences),
    ("$is_letter", 1, |call| {
        Ok(call.character(call.arg(0))?.is_alphabetic())
    }),
    ("$is_space", 1, |call| {
        Ok(call.character(call.arg(0))?.is_whitespace())
    }),
];

impl Call<'_> {
    /// The text of an atom, a string or a number.
    pub(super) fn atomic_text(&mut self, value: Value) -> Result<String, Fault> {
        let text: String = match self.terms.node(value.term) {
            Node::Atom { .. } => self.terms.name(value.term).into(),
            Node::Text(atom) => self.terms.name(atom).into(),
            Node::Int(number) => number.to_string(),
            Node::Float(bits) => number_text(f64::from_bits(bits)),
            _ => return Err(value.wrong_type(self.terms, "atomic")),
        };
        self.bindings.steps(text.len() / 16)?;
        Ok(text)
    }

    /// The same, or that of a list of characters or codes.
    pub(super) fn text_of(&mut self, value: Value) -> Result<String, Fault> {
        if !matches!(
            self.terms.functor(value.term),
            Some((Term::NIL, 0) | (Term::CONS, 2))
        ) {
            return self.atomic_text(value);
        }
        let items = self.bindings.items(self.terms, value)?;
        items.into_iter().map(|item| self.character(item)).collect()
    }

    pub(super) fn text(&mut self, position: usize) -> Result<String, Fault> {
        self.text_of(self.arg(position))
    }

    pub(super) fn character(&self, value: Value) -> Result<char, Fault> {
        let character = match self.terms.node(value.term) {
            Node::Int(code) => code.try_into().ok().and_then(char::from_u32),
            Node::Atom { .. } => self.terms.name(value.term).parse().ok(),
            _ => None,
        };
        character.ok_or_else(|| value.wrong_type(self.terms, "character"))
    }

    /// Pays for making a text of this many bytes.
    pub(super) fn pay_for_text(&mut self, bytes: usize) -> Result<(), Fault> {
        self.bindings.budget.hold(bytes, BYTES_OF_A_PART)?;
        self.bindings.steps(bytes / 4)
    }

    pub(super) fn unify_text(
        &mut self,
        position: usize,
        kind: TextKind,
        text: &str,
    ) -> Result<bool, Fault> {
        self.pay_for_text(text.len())?;
        let term = kind.term(self.terms, text);
        self.unify_term(position, term)
    }

    fn unify_texts(
        &mut self,
        position: usize,
        kind: TextKind,
        texts: Vec<&str>,
    ) -> Result<bool, Fault> {
        let texts = Vec::from_iter(
            texts
                .iter()
                .map(|text| Value::ground(kind.term(self.terms, text))),
        );
        self.unify_list(position, &texts)
    }
}

pub fn atom_codes(call: &mut Call<'_>) -> Result<bool, Fault> {
    convert(call, Atom, Codes)
}

/// Relates two forms of one text.
fn convert(call: &mut Call<'_>, left: TextKind, right: TextKind) -> Result<bool, Fault> {
    if call.is_var(0) {
        let text = call.text(1)?;
        return call.unify_text(0, left, &text);
    }
    let text = match left {
        Atom => call.atomic_text(call.arg(0))?,
        _ => call.text(0)?,
    };
    call.unify_text(1, right, &text)
}

fn map(call: &mut Call<'_>, kind: TextKind, change: fn(&str) -> String) -> Result<bool, Fault> {
    let text = change(&call.text(0)?);
    call.unify_text(1, kind, &text)
}

fn read_number(call: &mut Call<'_>, text: &str) -> Result<Option<Term>, Fault> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if !digits.starts_with(|first: char| first.is_ascii_digit()) {
        return Ok(None);
    }
    let (source, sign) = (
        Source::new("", digits),
        if text.starts_with('-') { -1 } else { 1 },
    );
    let mut lexer = Lexer::new(&source, Dialect::Prolog);
    Ok(match (lexer.token(), lexer.next_character()) {
        (Ok((Token::Int(number), _)), None) => Some(call.terms.int(sign * number)),
        (Ok((Token::Float(number), _)), None) => Some(call.terms.float(sign as f64 * number)),
        (Err(_), _) if digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            return Err(Fault::Overflow((call.terms.atom("atom_number"), 2)));
        }
        _ => None,
    })
}

fn term_text(call: &mut Call<'_>, kind: TextKind) -> Result<bool, Fault> {
    if call.is_var(1) {
        let text = written(call, call.arg(0), true)?;
        return call.unify_text(1, kind, &text);
    }
    let text = call.text(1)?;
    call.pay_for_text(text.len())?;
    let source = Source::new("", &format!("{text}\n."));
    match Reader::new(&source, Dialect::Prolog).clause(call.terms, &call.database.operators) {
        Ok(Some((term, _))) => call.unify_term(0, term),
        _ => Err(Fault::Syntax("cannot_start_term")),
    }
}

fn atomic_list_concat(call: &mut Call<'_>) -> Result<bool, Fault> {
    let separator = call.atomic_text(call.arg(1))?;
    let joined = call.items(0).and_then(|items| {
        let mut joined = String::new();
        for (place, item) in items.into_iter().enumerate() {
            joined += if place == 0 { "" } else { &separator };
            joined += &call.atomic_text(item)?;
            call.bindings.budget.hold(joined.len(), BYTES_OF_A_PART)?;
        }
        Ok(joined)
    });
    match joined {
        Err(Fault::Unbound) if !separator.is_empty() => {
            let whole = call.atomic_text(call.arg(2))?;
            call.unify_texts(0, Atom, whole.split(&separator).collect())
        }
        joined => call.unify_text(2, Atom, &joined?),
    }
}

fn split_string(call: &mut Call<'_>) -> Result<bool, Fault> {
    let (text, separators, pad) = (call.text(0)?, call.text(1)?, call.text(2)?);
    call.bindings
        .steps(text.len().saturating_mul(separators.len() + pad.len()) / 64)?;
    let is_pad = |character| pad.contains(character);
    let (mut parts, mut rest) = (Vec::new(), text.trim_matches(is_pad));
    // Padding is skipped before a separator is sought, so separators that are padding merge.
    while let Some((part, after)) = rest.split_once(|character| separators.contains(character)) {
        parts.push(part.trim_end_matches(is_pad));
        rest = after.trim_start_matches(is_pad);
    }
    parts.push(rest);
    call.unify_texts(3, Text, parts)
}

/// Lists the places, in characters, at which a text holds another.
fn occurrences(call: &mut Call<'_>) -> Result<bool, Fault> {
    let (text, part) = (call.text(0)?, call.atomic_text(call.arg(1))?);
    call.bindings
        .steps(text.len().saturating_mul(1 + part.len() / 64) / 4)?;
    let starts = text
        .char_indices()
        .map(|(start, _)| start)
        .chain([text.len()]);
    let places = starts
        .zip(0..)
        .filter(|&(start, _)| text[start..].starts_with(&part));
    let places = Vec::from_iter(places.map(|(_, place)| Value::ground(call.terms.int(place))));
    call.unify_list(2, &places)
}
