//! Splits a tree file into brackets, words and comments.

use search_core::input::{Error, Place, Source, fold_width};

/// A bracket, a word, or a mask without its quotes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub text: &'s str,
    pub place: Place<'s>,
    pub is_quoted: bool,
}

impl Token<'_> {
    pub fn is(&self, word: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(word)
    }
}

/// A line of a title, or a comment without its `;`.
pub(super) struct Note<'s> {
    /// In lower case.
    pub text: String,
    pub place: Place<'s>,
    pub is_comment: bool,
}

/// What word processors and Japanese keyboards put in place of the paper's characters.
fn plain(character: char) -> Option<char> {
    Some(match character {
        '‘' | '’' | '“' | '”' | '"' | '＂' | '′' | '´' => '\'',
        '\u{200b}' | '\u{feff}' | '\u{1a}' => return None,
        _ => character,
    })
}

/// The same lines in plain characters.
pub(super) fn in_plain_characters(source: &Source) -> Result<String, Error> {
    let lines = source.lines()?.map(|(_, line)| line.chars().chain(['\n']));
    Ok(fold_width(
        &lines.flatten().filter_map(plain).collect::<String>(),
    ))
}

/// A file, parted into the tree and the words around it.
pub(super) struct Parts<'s> {
    /// The title and comments above the tree.
    pub header: Vec<Note<'s>>,
    /// The comments in and below it.
    pub comments: Vec<Note<'s>>,
    lines: Vec<(Place<'s>, &'s str)>,
}

impl<'s> Parts<'s> {
    pub fn of(file: &'s str, text: &'s str) -> Self {
        let (mut header, mut comments, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for (line, number) in text.lines().zip(1..) {
            let place = Place::new(file, number);
            let (code, comment) = line.split_once(';').unwrap_or((line, ""));
            let note = |text: &str, is_comment| {
                let text = text.trim().to_lowercase();
                (!text.is_empty()).then_some(Note {
                    text,
                    place,
                    is_comment,
                })
            };
            let code = code.trim();
            if code.starts_with("```") {
                continue;
            }
            if lines.is_empty() {
                header.extend(note(comment, true));
                if !begins_tree(code) {
                    header.extend(note(code, false));
                    continue;
                }
            } else {
                comments.extend(note(comment, true));
            }
            if !code.is_empty() {
                lines.push((place, code));
            }
        }
        Self {
            header,
            comments,
            lines,
        }
    }

    pub fn tokens(&self) -> impl Iterator<Item = Result<Token<'s>, Error>> {
        self.lines
            .iter()
            .flat_map(|&(place, mut rest)| std::iter::from_fn(move || take_token(place, &mut rest)))
    }
}

/// A broken first line of a tree must not pass for a title, or a branch would be read as the tree.
fn begins_tree(line: &str) -> bool {
    let squeezed = line.to_ascii_lowercase().replace(char::is_whitespace, "");
    let has_node = ["(mask'", "(ahead'", "(action"].map(|node| squeezed.contains(node));
    let has_mask = ["mask'0", "mask'1", "mask'2", "mask'#"].map(|node| squeezed.contains(node));
    line.starts_with(['(', ')']) || has_node.contains(&true) || has_mask.contains(&true)
}

fn take_token<'s>(place: Place<'s>, rest: &mut &'s str) -> Option<Result<Token<'s>, Error>> {
    let line = std::mem::take(rest).trim_start();
    let first = line.chars().next()?;
    let is_quoted = first == '\'';
    let ends_word = |next: char| next.is_whitespace() || "()'".contains(next);
    let text;
    (text, *rest) = match first {
        '(' | ')' => line.split_at(1),
        '\'' => match line[1..].split_once('\'') {
            Some(parts) => parts,
            None => return Some(Err(place.syntax("a mask lacks its closing quote"))),
        },
        _ => line.split_at(line.find(ends_word).unwrap_or(line.len())),
    };
    Some(Ok(Token {
        text,
        place,
        is_quoted,
    }))
}
