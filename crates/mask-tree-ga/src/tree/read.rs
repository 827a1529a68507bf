//! Reads the paper's syntax.

use std::str::FromStr;

use search_core::input::{Error, ErrorKind, Place, Source, quoted};

use super::header::Header;
use super::tokens::{self, Parts, Token};
use super::{Node, Tree};
use crate::Board;
use crate::mask::{Check, Mask};

const BOARD_HINT: &str = "for another board, put a line such as `; board: 4,4,3` on top";

impl Tree {
    /// Reads a tree. It is for tic-tac-toe unless a comment above it says `; board: M,N,K`.
    ///
    /// # Errors
    /// The text is no tree, or is past [`MAX_DEPTH`](Self::MAX_DEPTH) or
    /// [`MAX_NODES`](Self::MAX_NODES).
    pub fn parse(source: &Source) -> Result<Self, Error> {
        Self::read(source, None)
    }

    /// Reads a tree for `board`, which the text need not name.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or the text names another board.
    pub fn parse_for(source: &Source, board: Board) -> Result<Self, Error> {
        let board = board.for_trees().map_err(|cause| {
            Error::in_file(source.name(), ErrorKind::TooLarge, cause.to_string())
        })?;
        Self::read(source, Some(board))
    }

    fn read(source: &Source, board: Option<Board>) -> Result<Self, Error> {
        let text = tokens::in_plain_characters(source)?;
        let parts = Parts::of(source.name(), &text);
        let header = Header::read(&parts, board)?;
        let mut reader = Reader {
            tokens: parts.tokens(),
            place: source.place(1),
            board: header.board,
            nodes: Vec::new(),
        };
        reader.whole_tree()?;
        let (board, reading) = (reader.board(), header.reading.unwrap_or_default());
        Self::assemble(board, reading, reader.nodes)
            .ok_or_else(|| source.place(1).syntax("this is not a tree"))
    }
}

impl FromStr for Tree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(&Source::new("tree", text))
    }
}

impl TryFrom<String> for Tree {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

/// A test whose closing bracket is still to come.
struct Open {
    line: usize,
    ahead: bool,
    branches: usize,
}

struct Reader<'s, Tokens> {
    tokens: Tokens,
    /// Where the last token stood.
    place: Place<'s>,
    /// The board, if it was named.
    board: Option<Board>,
    nodes: Vec<Node>,
}

impl<'s, Tokens: Iterator<Item = Result<Token<'s>, Error>>> Reader<'s, Tokens> {
    fn board(&self) -> Board {
        self.board.unwrap_or_default()
    }

    fn whole_tree(&mut self) -> Result<(), Error> {
        let mut open: Vec<Open> = Vec::new();
        loop {
            let bracket = match open.last() {
                None => self.expect("(", || "a tree, such as `(action 5)`".into())?,
                Some(test) => self.expect("(", || {
                    let branch = ["match", "miss"][test.branches];
                    format!("the {branch} branch of the mask on line {}", test.line)
                })?,
            };
            let node = self.node(&open)?;
            self.nodes.push(node);
            bracket.check_limit(self.nodes.len(), Tree::MAX_NODES, "nodes")?;
            if let Node::Test { ahead, .. } = node {
                open.push(Open {
                    line: bracket.line,
                    ahead,
                    branches: 0,
                });
                bracket.check_limit(open.len(), Tree::MAX_DEPTH, "nested masks")?;
                continue;
            }
            self.expect(")", || "`)` after the action".into())?;
            while let Some(test) = open.pop_if(|test| test.branches == 1) {
                let line = test.line;
                self.expect(")", || {
                    format!("`)` after the two branches of the mask on line {line}")
                })?;
            }
            match open.last_mut() {
                Some(test) => test.branches += 1,
                None => return self.end(),
            }
        }
    }

    fn node(&mut self, open: &[Open]) -> Result<Node, Error> {
        let name = self.word("`MASK` or `action`")?;
        if name.is("mask") || name.is("ahead") {
            let mask = self.word("a mask, such as '1#0######'")?;
            return Ok(Node::test(self.mask(&mask)?, name.is("ahead")));
        }
        if !name.is("action") {
            return Err(name
                .place
                .unknown("node", name.text, ["MASK", "action", "AHEAD"]));
        }
        let Token { text, place, .. } = self.word("the action's cell")?;
        if text.eq_ignore_ascii_case("ahead") {
            let has_found = open.iter().any(|test| test.ahead && test.branches == 0);
            let message = "`(action ahead)` is not in the match branch of an `AHEAD`";
            return has_found
                .then_some(Node::Found)
                .ok_or_else(|| place.syntax(message));
        }
        let board = self.board();
        let cell = text.parse().ok().and_then(|number| board.cell(number));
        cell.map(|cell| Node::Action(cell.0)).ok_or_else(|| {
            let (action, cells) = (quoted(text), board.cells());
            place.syntax(format!(
                "the action {action} is off the board, whose cells are 1 to {cells}"
            ))
        })
    }

    fn mask(&self, token: &Token<'_>) -> Result<Mask, Error> {
        let refuse = |cause: String| {
            token
                .place
                .syntax(format!("the mask {} {cause}", quoted(token.text)))
        };
        let check = |symbol| {
            Check::ALL
                .into_iter()
                .find(|check| check.symbol() == symbol)
        };
        let mut faults = Vec::new();
        if let Some(symbol) = token.text.chars().find(|&symbol| check(symbol).is_none()) {
            let symbol = quoted(&symbol.to_string());
            faults.push(format!(
                "holds {symbol}, which is none of 0 (empty), 1 (own), 2 (opponent) and # (any)"
            ));
        }
        let (length, cells) = (token.text.chars().count(), self.board().cells());
        if length != cells {
            let may_mean_another =
                self.board.is_none() && faults.is_empty() && self.nodes.is_empty();
            let hint = if may_mean_another {
                format!(" ({BOARD_HINT})")
            } else {
                String::new()
            };
            faults.push(format!(
                "has {length} cells, where the board has {cells}{hint}"
            ));
        }
        if !faults.is_empty() {
            return Err(refuse(faults.join(", and ")));
        }
        let checks = token.text.chars().filter_map(check).enumerate();
        Ok(checks.fold(Mask::default(), |mask, (cell, check)| {
            mask.with(cell, check)
        }))
    }

    fn next(&mut self) -> Result<Option<Token<'s>>, Error> {
        let token = self.tokens.next().transpose()?;
        self.place = token.map_or(self.place, |token| token.place);
        Ok(token)
    }

    fn expect(&mut self, bracket: &str, what: impl Fn() -> String) -> Result<Place<'s>, Error> {
        match self.next()? {
            Some(token) if token.is(bracket) => Ok(token.place),
            other => Err(self.unexpected(other, &what())),
        }
    }

    fn word(&mut self, what: &str) -> Result<Token<'s>, Error> {
        match self.next()? {
            Some(token) if !token.is("(") && !token.is(")") => Ok(token),
            other => Err(self.unexpected(other, what)),
        }
    }

    fn end(&mut self) -> Result<(), Error> {
        match self.next()? {
            None => Ok(()),
            other => Err(self.unexpected(other, "the end of the file after the tree")),
        }
    }

    fn unexpected(&self, token: Option<Token<'_>>, what: &str) -> Error {
        let found = token.map_or("the end of the file".into(), |token| quoted(token.text));
        self.place
            .syntax(format!("expected {what}, but found {found}"))
    }
}
