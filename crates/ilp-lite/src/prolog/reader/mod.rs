//! Reads clauses from tokens. What a recursive parser keeps on the call stack is kept in a vector.

mod grammar;

use search_core::input::{Error, Source, quoted};

use super::lexer::{Dialect, Lexer, Token};
use super::operators::Operators;
use super::terms::{Term, Terms};
use crate::hash::Map;

const MAX_NESTING: usize = 100_000;

/// What may stand at a place in a term.
#[derive(Clone, Copy)]
struct Room {
    priority: u16,
    /// In arguments and lists, a comma or a bar ends the term.
    is_item: bool,
}

const ANY_TERM: Room = Room {
    priority: 1200,
    is_item: false,
};
const ITEM: Room = Room {
    priority: 1200,
    is_item: true,
};

/// A term that waits for a part. `first` is where its items start.
enum Open {
    Brackets,
    Braces,
    Arguments {
        name: Term,
        first: usize,
    },
    List {
        first: usize,
    },
    Tail {
        first: usize,
    },
    Operator {
        name: Term,
        left: Option<Term>,
        priority: u16,
    },
}

enum Next {
    /// A term is expected.
    Operand,
    /// A term of this priority has been read.
    After(Term, u16),
    Done(Term),
}

pub struct Reader<'a> {
    source: &'a Source,
    dialect: Dialect,
    lexer: Lexer<'a>,
    token: Token<'a>,
    line: usize,
    previous_line: usize,
    variables: Map<&'a str, usize>,
    slots: usize,
    open: Vec<(Open, Room)>,
    room: Room,
    items: Vec<Term>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source, dialect: Dialect) -> Self {
        Self {
            source,
            dialect,
            lexer: Lexer::new(source, dialect),
            token: Token::FullStop,
            line: 1,
            previous_line: 1,
            variables: Map::default(),
            slots: 0,
            open: Vec::new(),
            room: ANY_TERM,
            items: Vec::new(),
        }
    }

    /// The next clause and its first line.
    pub fn clause(
        &mut self,
        terms: &mut Terms,
        operators: &Operators,
    ) -> Result<Option<(Term, usize)>, Error> {
        self.advance()?;
        if self.token == Token::EndOfFile {
            return Ok(None);
        }
        self.variables.clear();
        self.slots = 0;
        let (line, mut next) = (self.line, Next::Operand);
        loop {
            next = match next {
                Next::Operand => self.operand(terms, operators)?,
                Next::After(term, priority) => self.after(term, priority, terms, operators)?,
                Next::Done(term) => return Ok(Some((term, line))),
            };
        }
    }

    /// After a syntax error, goes on to the end of that clause.
    pub fn skip_clause(&mut self) {
        self.open.clear();
        self.items.clear();
        self.room = ANY_TERM;
        if self.lexer.has_failed() {
            self.token = Token::Mark(',');
        }
        while !matches!(self.token, Token::FullStop | Token::EndOfFile) {
            self.lexer.skip_fault();
            let _another_error = self.advance();
        }
    }

    /// The named variables of the last clause, by number.
    pub fn variables(&self) -> Vec<(usize, &'a str)> {
        let mut named: Vec<_> = self
            .variables
            .iter()
            .map(|(&name, &slot)| (slot, name))
            .collect();
        named.sort_unstable();
        named
    }

    fn advance(&mut self) -> Result<Token<'a>, Error> {
        let (token, line) = self.lexer.token()?;
        self.previous_line = std::mem::replace(&mut self.line, line);
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn skip(&mut self, mark: char) -> Result<bool, Error> {
        let is_there = self.token == Token::Mark(mark);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    fn close(&mut self, mark: char, expected: &str) -> Result<(), Error> {
        if self.skip(mark)? {
            Ok(())
        } else {
            Err(self.expected(expected, self.previous_line))
        }
    }

    fn expected(&self, what: &str, line: usize) -> Error {
        let found = match &self.token {
            Token::Name(text) | Token::Variable(text) => quoted(text),
            Token::Quoted(text) | Token::Text(text) | Token::Codes(text) => quoted(text),
            Token::Int(number) => format!("`{number}`"),
            Token::Float(number) => format!("`{number}`"),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::FullStop => "the end of the clause".into(),
            Token::EndOfFile => "the end of the file".into(),
        };
        let mut message = format!("syntax error: expected {what}, but found {found}");
        if line != self.line && self.token != Token::EndOfFile {
            message += &format!(" on line {}", self.line);
        }
        self.source.place(line).syntax(message)
    }

    fn enter(&mut self, open: Open, room: Room) -> Result<Next, Error> {
        self.open
            .push((open, std::mem::replace(&mut self.room, room)));
        let place = self.source.place(self.line);
        place.check_limit(self.open.len(), MAX_NESTING, "levels of nesting")?;
        Ok(Next::Operand)
    }
}
