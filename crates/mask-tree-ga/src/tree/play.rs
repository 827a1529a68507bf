//! How a tree chooses its move.

use search_core::store::ones;
use search_core::{Agent, Decision, Sim, Status};

use super::{Node, Reading, Tree};
use crate::mask::Mask;
use crate::symmetry::{self, Symmetries, SymmetrySet, View};
use crate::{Board, BoardError, Cell, MnkGame, Position};

/// The leaf that a position reaches.
struct Choice {
    /// The symmetries under which it may be read.
    left: SymmetrySet,
    /// `Err` holds the `AHEAD` mask whose lacking stone is played.
    cell: Result<u8, Mask>,
}

impl Choice {
    #[inline]
    fn under(&self, turn: usize, symmetries: &Symmetries, view: &View) -> u8 {
        let cell = match self.cell {
            Ok(cell) => cell.into(),
            Err(mask) => mask.lacking(view.under(turn)),
        };
        symmetries.on_board(turn, cell)
    }
}

impl Tree {
    /// The move in `position`, read under the first symmetry left. It may be a foul.
    ///
    /// There is none if the game is over, or is played on another board.
    pub fn choose(&self, position: &Position) -> Option<Cell> {
        (position.board == self.board && !position.status.is_over()).then(|| {
            let symmetries = self.symmetries();
            let view = symmetries.view(symmetry::stones(position.own, position.other));
            Cell(self.first_move(symmetries, &view))
        })
    }

    /// Moves first in one game against `second`, and says how that ends for this tree.
    /// A foul loses.
    ///
    /// # Errors
    /// One of the trees is not for the game's board.
    pub fn play(&self, second: &Self, game: &MnkGame) -> Result<Status, BoardError> {
        game.board().expect(self.board)?;
        game.board().expect(second.board)?;
        Ok(self.play_unchecked(second, game))
    }

    pub(crate) fn play_unchecked(&self, second: &Self, game: &MnkGame) -> Status {
        let symmetries = self.symmetries();
        let (mut own_view, mut other_view) = (View::default(), View::default());
        let (mut own, mut other) = (0, 0);
        let (mut mover, mut waiter) = (self, second);
        for turn in 0..self.board.cells() {
            let cell = usize::from(mover.first_move(symmetries, &own_view));
            let is_foul = (own | other) >> cell & 1 != 0;
            own |= 1 << cell;
            if is_foul || game.completes_line(own, cell) {
                let first_wins = is_foul == (turn % 2 == 1);
                return if first_wins {
                    Status::Won
                } else {
                    Status::Lost
                };
            }
            (own_view, other_view) = (
                symmetries.with_stone(other_view, cell + Board::MAX_TREE_CELLS),
                symmetries.with_stone(own_view, cell),
            );
            (own, other, mover, waiter) = (other, own, waiter, mover);
        }
        Status::Drawn
    }

    #[inline]
    fn first_move(&self, symmetries: &Symmetries, view: &View) -> u8 {
        let choice = self.descend(symmetries, view, |_, _| {});
        choice.under(choice.left.trailing_zeros() as usize, symmetries, view)
    }

    /// The cells that the tree plays under any of the symmetries left.
    #[inline]
    pub(crate) fn moves(&self, symmetries: &Symmetries, view: &View) -> u16 {
        let choice = self.descend(symmetries, view, |_, _| {});
        ones(choice.left).fold(0, |cells, turn| {
            cells | 1 << choice.under(turn, symmetries, view)
        })
    }

    /// The nodes that a position passes, each with the symmetries that a mask there is tried under.
    pub(crate) fn path(&self, view: &View) -> Vec<(usize, SymmetrySet)> {
        let mut path = Vec::with_capacity(16);
        self.descend(self.symmetries(), view, |at, tried| path.push((at, tried)));
        path
    }

    #[inline]
    fn descend(
        &self,
        symmetries: &Symmetries,
        view: &View,
        mut visit: impl FnMut(usize, SymmetrySet),
    ) -> Choice {
        let always_tried = match self.reading {
            Reading::Narrowing => 0,
            Reading::Independent => symmetries.all,
        };
        let mut left = symmetries.all;
        let mut found = (Mask::default(), left);
        let mut at = 0;
        loop {
            let tried = left | always_tried;
            visit(at, tried);
            match self.nodes[at] {
                Node::Test { mask, ahead, miss } => {
                    let matched = if ahead {
                        tried & mask.matches_ahead(view)
                    } else {
                        tried & mask.matches(view)
                    };
                    if matched == 0 {
                        at += usize::from(miss);
                        continue;
                    }
                    if ahead {
                        found = (mask, matched);
                    }
                    (at, left) = (at + 1, matched);
                }
                Node::Action(cell) => {
                    let cell = Ok(cell);
                    return Choice { left, cell };
                }
                Node::Found => {
                    let (left, cell) = (found.1 & tried, Err(found.0));
                    return Choice { left, cell };
                }
            }
        }
    }
}

/// A tree takes no forward-model steps. On another board than its own, it resigns.
impl Agent<MnkGame> for Tree {
    fn act(&mut self, position: &Position, _: &mut Sim<'_, MnkGame>) -> Decision<Cell> {
        self.choose(position)
            .map_or(Decision::Resign, Decision::Play)
    }
}
