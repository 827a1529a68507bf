//! Splits Prolog text into tokens.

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

    /// The next token, and the line on which it starts.
    pub fn token(&mut self) -> Result<(Token<'a>, usize), Error> {
        self.skip_layout()?;
        let line = self.line;
        let Some(first) = self.next_character() else {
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

    fn number(&mut self) -> Result<Token<'a>, Error> {
        if self.rest.starts_with("0'") {
            self.take(if self.rest.starts_with("0'''") { 3 } else { 2 });
            let character = match self.character()? {
                '\\' => self.escape()?.unwrap_or('\n'),
                plain => plain,
            };
            return Ok(Token::Int(u32::from(character).into()));
        }
        let radix = [("0x", 16), ("0o", 8), ("0b", 2)]
            .into_iter()
            .find(|&(mark, radix)| {
                let digits = self.rest.strip_prefix(mark);
                digits.is_some_and(|digits| digits.starts_with(|digit: char| digit.is_digit(radix)))
            });
        let radix = radix.map_or(10, |(mark, radix)| {
            self.take(mark.len());
            radix
        });
        let start = self.rest;
        let digits = self.take_while(|digit| digit.is_digit(radix));
        let has_fraction = radix == 10 && self.digits_after(&["."]);
        let has_exponent = radix == 10 && self.digits_after(&["e", "E", "e-", "E-", "e+", "E+"]);
        let text = &start[..start.len() - self.rest.len()];
        let number = if has_fraction || has_exponent {
            text.parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map(Token::Float)
        } else {
            i64::from_str_radix(digits, radix).ok().map(Token::Int)
        };
        number.ok_or_else(|| self.error(format!("{} does not fit in 64 bits", quoted(text))))
    }

    /// Takes one of `marks` and the digits after it, if there are any.
    fn digits_after(&mut self, marks: &[&str]) -> bool {
        let is_digit = |digit: char| digit.is_ascii_digit();
        let rests = marks.iter().filter_map(|mark| self.rest.strip_prefix(mark));
        let Some(rest) = rests.into_iter().find(|rest| rest.starts_with(is_digit)) else {
            return false;
        };
        self.rest = rest.trim_start_matches(is_digit);
        true
    }

    fn character(&mut self) -> Result<char, Error> {
        match self.next_character() {
            None | Some('\n') => Err(self.error("a quotation is not closed on this line")),
            Some(character) => {
                self.take(character.len_utf8());
                Ok(character)
            }
        }
    }

    fn quotation(&mut self, quote: char) -> Result<Cow<'a, str>, Error> {
        self.take(1);
        let mut text = Cow::from(self.take_while(|next| ![quote, '\\', '\n'].contains(&next)));
        loop {
            match self.character()? {
                '\\' => text.to_mut().extend(self.escape()?),
                next if next != quote => text.to_mut().push(next),
                _ if self.rest.starts_with(quote) => text.to_mut().push_str(self.take(1)),
                _ => return Ok(text),
            }
        }
    }

    /// The character that follows a backslash. A line break there stands for nothing.
    fn escape(&mut self) -> Result<Option<char>, Error> {
        if self.rest.starts_with('\n') {
            self.take_lines(1);
            return Ok(None);
        }
        let start = self.rest;
        let code = |digits, radix| {
            u32::from_str_radix(digits, radix)
                .ok()
                .and_then(char::from_u32)
        };
        let escaped = match self.character()? {
            kind @ ('x' | '0'..='7') => {
                let radix = if kind == 'x' { 16 } else { 8 };
                self.rest = start.strip_prefix('x').unwrap_or(start);
                let digits = self.take_while(|digit| digit.is_digit(radix));
                self.rest = self.rest.strip_prefix('\\').unwrap_or(self.rest);
                code(digits, radix)
            }
            'u' if self.rest.get(..4).is_some() => code(self.take(4), 16),
            same @ ('\\' | '\'' | '"' | '`') => Some(same),
            letter => {
                let mut meanings = "abefnrstv"
                    .chars()
                    .zip("\x07\x08\x1b\x0c\n\r \t\x0b".chars());
                meanings.find(|pair| pair.0 == letter).map(|pair| pair.1)
            }
        };
        escaped
            .map(Some)
            .ok_or_else(|| self.error("unknown escape after a backslash"))
    }
}

/// Joined files carry byte order marks inside, and old DOS files end in Ctrl-Z.
fn is_layout(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a')
}
