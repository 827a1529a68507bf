//! Numbers and quoted text.

use std::borrow::Cow;

use search_core::input::{Error, quoted};

use super::{Lexer, Token};

impl<'a> Lexer<'a> {
    pub(super) fn number(&mut self) -> Result<Token<'a>, Error> {
        if self.rest.starts_with("0'") {
            self.take(if self.rest.starts_with("0'''") { 3 } else { 2 });
            let character = match self.character()? {
                '\\' => self.escape()?.unwrap_or('\n'),
                plain => plain,
            };
            return Ok(Token::Int(u32::from(character).into()));
        }
        let radix = self.radix();
        let start = self.rest;
        self.take_while(|digit| digit.is_digit(radix));
        let mut is_grouped = false;
        while radix == 10
            && (self.digits_after(&["_"]) || self.is_at_thousands() && self.digits_after(&[" "]))
        {
            is_grouped = true;
        }
        let is_plain = radix == 10 && !is_grouped;
        let has_fraction = is_plain && self.digits_after(&["."]);
        if has_fraction && self.rest.starts_with("Inf") {
            self.take(3);
            return Ok(Token::Float(f64::INFINITY));
        }
        let has_exponent = is_plain && self.digits_after(&["e", "E", "e-", "E-", "e+", "E+"]);
        let text = &start[..start.len() - self.rest.len()];
        let number = if has_fraction || has_exponent {
            text.parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map(Token::Float)
        } else if is_grouped {
            text.replace(['_', ' '], "").parse().ok().map(Token::Int)
        } else {
            i64::from_str_radix(text, radix).ok().map(Token::Int)
        };
        number.ok_or_else(|| self.error(format!("{} does not fit in 64 bits", quoted(text))))
    }

    /// Takes the mark of a radix, such as `0x` or `16'`, if a digit of that radix follows it.
    fn radix(&mut self) -> u32 {
        let (length, radix) = match *self.rest.as_bytes() {
            [b'0', b'x', ..] => (2, 16),
            [b'0', b'o', ..] => (2, 8),
            [b'0', b'b', ..] => (2, 2),
            [units, b'\'', ..] => (2, units - b'0'),
            [tens @ ..=b'3', units @ b'0'..=b'9', b'\'', ..] => {
                (3, (tens - b'0') * 10 + (units - b'0'))
            }
            _ => return 10,
        };
        let is_digit = |digit: char| (2..=36).contains(&radix) && digit.is_digit(radix.into());
        if !self.rest[length..].starts_with(is_digit) {
            return 10;
        }
        self.take(length);
        radix.into()
    }

    /// Whether a space and just three digits are next, as in `1 000 000`.
    fn is_at_thousands(&self) -> bool {
        let digits = |rest: &str| rest.bytes().take(4).take_while(u8::is_ascii_digit).count();
        self.rest
            .strip_prefix(' ')
            .is_some_and(|rest| digits(rest) == 3)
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

    pub(super) fn quotation(&mut self, quote: char) -> Result<Cow<'a, str>, Error> {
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
            'U' if self.rest.get(..8).is_some() => code(self.take(8), 16),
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
