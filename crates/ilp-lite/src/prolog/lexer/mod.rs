//! Splits Prolog text into tokens.

mod literals;

use std::borrow::Cow;

use search_core::input::{Error, Source, quoted};

/// The languages that share Prolog's syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Prolog,
    /// A clause may also end in `?`.
    Progol,
    /// Popper's bias files: `(t,)`, `!=`, `#count` and `%* comments *%`.
    AnswerSet,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Name(&'a str),
    Quoted(Cow<'a, str>),
    Text(Cow<'a, str>),
    /// Text in back quotes.
    Codes(Cow<'a, str>),
    Variable(&'a str),
    Int(i64),
    Float(f64),
    Mark(char),
    FullStop,
    EndOfFile,
}

pub struct Lexer<'a> {
    source: &'a Source,
    dialect: Dialect,
    rest: &'a str,
    line: usize,
    /// The last token was an error.
    has_failed: bool,
}

pub fn is_symbol(character: char) -> bool {
    matches!(
        character,
        '+' | '-'
            | '*'
            | '/'
            | '\\'
            | '^'
            | '<'
            | '>'
            | '='
            | '~'
            | ':'
            | '.'
            | '?'
            | '@'
            | '#'
            | '&'
            | '$'
    )
}

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a Source, dialect: Dialect) -> Self {
        let mut lexer = Self {
            source,
            dialect,
            rest: source.text(),
            line: 1,
            has_failed: false,
        };
        // SWI-Prolog takes such a first line for a script's `#!`.
        if dialect != Dialect::AnswerSet && lexer.rest.starts_with('#') {
            lexer.take_while(|character| character != '\n');
        }
        lexer
    }

    /// The character right after the last token.
    pub fn next_character(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Steps over the character at which the last token failed, if it did.
    pub fn skip_fault(&mut self) {
        if let Some(next) = self.next_character().filter(|_| self.has_failed) {
            self.take_lines(next.len_utf8());
        }
    }

    /// The next token, and the line on which it starts.
    pub fn token(&mut self) -> Result<(Token<'a>, usize), Error> {
        self.has_failed = true;
        self.skip_layout()?;
        let line = self.line;
        let Some(first) = self.next_character() else {
            self.has_failed = false;
            return Ok((Token::EndOfFile, line));
        };
        let is_bias = self.dialect == Dialect::AnswerSet;
        let token = match first {
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | '|' => {
                self.take(1);
                Token::Mark(first)
            }
            '0'..='9' => self.number()?,
            '\'' => Token::Quoted(self.quotation(first)?),
            '"' => Token::Text(self.quotation(first)?),
            '`' => Token::Codes(self.quotation(first)?),
            '!' if is_bias && self.rest.starts_with("!=") => Token::Name(self.take(2)),
            '#' if is_bias && self.rest.starts_with("#count") => Token::Name(self.take(6)),
            '!' | ';' => Token::Name(self.take(1)),
            _ if first == '_' || first.is_uppercase() => Token::Variable(self.take_while(is_word)),
            _ if first.is_alphabetic() => Token::Name(self.take_while(is_word)),
            _ if is_symbol(first) => self.symbols(),
            '‘' | '’' | '“' | '”' => {
                return Err(self.error(format!("`{first}` is a curly quote: write ' or \"")));
            }
            _ => {
                let shown = quoted(first.encode_utf8(&mut [0; 4]));
                return Err(self.error(format!("unexpected character {shown}")));
            }
        };
        self.has_failed = false;
        Ok((token, line))
    }

    fn error(&self, message: impl Into<String>) -> Error {
        let message = format!("syntax error: {}", message.into());
        self.source.place(self.line).syntax(message)
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.take(
            self.rest
                .find(|character| !belongs(character))
                .unwrap_or(self.rest.len()),
        )
    }

    fn take_lines(&mut self, bytes: usize) {
        self.line += self
            .take(bytes)
            .bytes()
            .filter(|&byte| byte == b'\n')
            .count();
    }

    fn skip_layout(&mut self) -> Result<(), Error> {
        while let Some(first) = self.next_character() {
            match first {
                '%' if self.dialect == Dialect::AnswerSet && self.rest.starts_with("%*") => {
                    self.skip_comment("*%")?;
                }
                '%' => drop(self.take_while(|character| character != '\n')),
                '/' if self.rest.starts_with("/*") => self.skip_comment("*/")?,
                _ if is_layout(first) => self.take_lines(first.len_utf8()),
                _ => break,
            }
        }
        Ok(())
    }

    fn skip_comment(&mut self, close: &str) -> Result<(), Error> {
        let Some(length) = self.rest[2..].find(close) else {
            self.rest = "";
            return Err(self.error(format!("this comment has no closing `{close}`")));
        };
        self.take_lines(length + 4);
        Ok(())
    }

    fn symbols(&mut self) -> Token<'a> {
        let symbols = self.take_while(is_symbol);
        let is_last = self
            .next_character()
            .is_none_or(|next| is_layout(next) || next == '%');
        match (symbols, self.dialect) {
            (".", Dialect::AnswerSet) => Token::FullStop,
            (".", _) | ("?", Dialect::Progol) if is_last => Token::FullStop,
            _ => Token::Name(symbols),
        }
    }
}

/// Joined files carry byte order marks inside, and old DOS files end in Ctrl-Z.
fn is_layout(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a')
}
