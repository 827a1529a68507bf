//! Trees as text in the paper's syntax.

use std::fmt::{self, Write};

use super::{Node, Reading, Tree};
use crate::Board;

/// Past this depth lines stop moving right, so that the largest tree still fits in a file we read.
const MAX_INDENT: usize = 32;

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Narrowing => "narrowing",
            Self::Independent => "independent",
        })
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.reading != Reading::default() {
            writeln!(f, "; reading: {}", self.reading)?;
        }
        if self.board != Board::default() {
            writeln!(f, "; board: {}", self.board)?;
        }
        self.write_node(f, 0, 0)
    }
}

impl From<Tree> for String {
    fn from(tree: Tree) -> Self {
        tree.to_string()
    }
}

impl Tree {
    fn write_node(&self, f: &mut fmt::Formatter<'_>, at: usize, depth: usize) -> fmt::Result {
        let (mask, ahead, miss) = match self.nodes[at] {
            Node::Action(cell) => return write!(f, "(action {})", cell + 1),
            Node::Found => return f.write_str("(action ahead)"),
            Node::Test { mask, ahead, miss } => (mask, ahead, usize::from(miss)),
        };
        f.write_str(if ahead { "(AHEAD '" } else { "(MASK '" })?;
        (0..self.board.cells()).try_for_each(|cell| f.write_char(mask.check(cell).symbol()))?;
        f.write_char('\'')?;
        for branch in [1, miss] {
            if branch == 1 && !self.nodes[at + 1].is_test() {
                f.write_char(' ')?;
            } else {
                write!(f, "\n{:1$}", "", 2 * MAX_INDENT.min(depth + 1))?;
            }
            self.write_node(f, at + branch, depth + 1)?;
        }
        f.write_char(')')
    }
}
