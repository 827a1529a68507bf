//! Finds a game that a tree loses.

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use search_core::store::ones;
use search_core::{Player, Status};

use super::SeatVerdict;
use crate::symmetry::stones;
use crate::{Cell, MnkGame, Position, Tree};

/// A game that a tree loses.
///
/// It is a shortest one for its seat, and one that the tree plays by its first symmetry if there
/// is such a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LostGame {
    /// The tree's seat.
    pub seat: Player,
    /// The legal moves of both players.
    pub moves: Vec<Cell>,
    /// The position after them.
    pub end: Position,
    /// The taken cell on which the tree then plays, if it loses by a foul.
    pub foul: Option<Cell>,
    /// Whether one of the tree's moves is read under another symmetry than the first one left.
    /// As an [`Agent`](search_core::Agent) the tree then never loses, but only thanks to the order
    /// of the symmetries.
    pub needs_later_symmetry: bool,
}

impl LostGame {
    pub(super) fn find(game: &MnkGame, tree: &Tree, seats: &[SeatVerdict; 2]) -> Option<Self> {
        let attempts = [(0, false), (1, false), (0, true), (1, true)].into_iter();
        attempts
            .filter(|&(seat, _)| seats[seat].worst == Status::Lost)
            .find_map(|(seat, any_symmetry)| Self::search(game, tree, seat, any_symmetry))
    }

    fn search(game: &MnkGame, tree: &Tree, seat: Player, any_symmetry: bool) -> Option<Self> {
        let symmetries = tree.symmetries();
        // Each position, with the place in the queue and the move that it came from.
        let mut queue = vec![(game.opening(), None::<(usize, Cell)>)];
        let mut seen = HashSet::with_hasher(FixedState::default());
        let mut place = 0;
        while let Some(&(position, _)) = queue.get(place) {
            let has_turn = position.turn() == seat;
            let moves = match tree.choose(&position) {
                None => 0,
                Some(_) if !has_turn => position.empty(),
                Some(cell) if !any_symmetry => cell.bit(),
                Some(_) => {
                    let view = symmetries.view(stones(position.own, position.other));
                    tree.moves(symmetries, &view).into()
                }
            };
            let foul = ones(moves & !position.empty()).next();
            if foul.is_some() || has_turn && position.status == Status::Lost {
                let steps = std::iter::successors(queue[place].1, |&(from, _)| queue[from].1);
                let mut moves: Vec<_> = steps.map(|(_, cell)| cell).collect();
                moves.reverse();
                return Some(Self {
                    seat,
                    moves,
                    end: position,
                    foul: foul.map(|cell| Cell(cell as u8)),
                    needs_later_symmetry: any_symmetry,
                });
            }
            for cell in ones(moves).map(|cell| Cell(cell as u8)) {
                let next = game.place(&position, cell);
                if seen.insert(stones(next.own, next.other)) {
                    queue.push((next, Some((place, cell))));
                }
            }
            place += 1;
        }
        None
    }
}
