//! Expansions a second and bytes a state on the 8-puzzle, beside the `pathfinding` crate.
//!
//! Both solve the two hardest positions, of 31 moves, with the same packed state and estimate.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use criterion::{Criterion, criterion_group, criterion_main};
use search_core::{AStar, BreadthFirst, Dice, Game, Player, Progress, Puzzle, Search, Status};

mod cpu;

const MOVES: usize = 31;
const GOAL: Tiles = Tiles::new([1, 2, 3, 4, 5, 6, 7, 8, 0]);
const HARDEST: [Tiles; 2] = [
    Tiles::new([8, 6, 7, 2, 5, 4, 3, 0, 1]),
    Tiles::new([6, 4, 7, 8, 5, 0, 3, 2, 1]),
];
const NEIGHBOURS: [&[u8]; 9] = [
    &[1, 3],
    &[0, 2, 4],
    &[1, 5],
    &[0, 4, 6],
    &[1, 3, 5, 7],
    &[2, 4, 8],
    &[3, 7],
    &[4, 6, 8],
    &[5, 7],
];

/// Four bits for the tile of each square, and above those, the square of the gap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tiles(u64);

/// How far each tile on each square is from its place.
const DISTANCES: [[u8; 16]; 9] = {
    let (mut table, mut index) = ([[0; 16]; 9], 0usize);
    while index < 72 {
        let (square, home) = (index / 8, index % 8);
        table[square][home + 1] =
            ((square / 3).abs_diff(home / 3) + (square % 3).abs_diff(home % 3)) as u8;
        index += 1;
    }
    table
};

impl Tiles {
    const fn new(tiles: [u64; 9]) -> Self {
        let (mut bits, mut square) = (0, 0);
        while square < 9 {
            bits |= if tiles[square] == 0 {
                (square as u64) << 36
            } else {
                tiles[square] << (4 * square)
            };
            square += 1;
        }
        Self(bits)
    }

    fn movable(self) -> &'static [u8] {
        NEIGHBOURS[(self.0 >> 36) as usize]
    }

    fn after(self, square: u8) -> Self {
        let (gap, square) = (self.0 >> 36, u64::from(square));
        let tile = self.0 >> (4 * square) & 15;
        Self(self.0 ^ tile << (4 * square) ^ tile << (4 * gap) ^ (gap ^ square) << 36)
    }

    fn manhattan(self) -> u32 {
        let squares = DISTANCES.iter().enumerate();
        squares
            .map(|(square, row)| u32::from(row[(self.0 >> (4 * square) & 15) as usize]))
            .sum()
    }
}

/// The puzzle. It tells a spy of each expansion.
struct EightPuzzle<Spy>(Spy);

impl<Spy: Fn(Tiles)> EightPuzzle<Spy> {
    fn successors(&self, tiles: Tiles) -> impl Iterator<Item = Tiles> + use<Spy> {
        self.0(tiles);
        tiles
            .movable()
            .iter()
            .map(move |&square| tiles.after(square))
    }
}

impl<Spy: Fn(Tiles)> Game for EightPuzzle<Spy> {
    type State = Tiles;
    type Action = u8;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> Tiles {
        HARDEST[0]
    }

    fn actions(&self, tiles: &Tiles, out: &mut Vec<u8>) {
        self.0(*tiles);
        tiles.movable().iter().for_each(|&square| out.push(square));
    }

    fn apply(&self, tiles: &mut Tiles, square: u8, _: &mut Dice) {
        *tiles = tiles.after(square);
    }

    fn status(&self, tiles: &Tiles, _: Player) -> Status {
        if *tiles == GOAL {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn resample(&self, _: &mut Tiles, _: Player, _: &mut Dice) {}
}

impl<Spy: Fn(Tiles)> Puzzle for EightPuzzle<Spy> {
    type Key = Tiles;

    fn key(&self, tiles: &Tiles) -> Tiles {
        *tiles
    }
}

#[derive(Clone, Copy)]
enum Solver {
    PathfindingBfs,
    OurBfs,
    PathfindingAStar,
    OurAStar,
}

impl Solver {
    fn solve(self, game: &EightPuzzle<impl Fn(Tiles)>, root: Tiles) {
        let length = |progress| match progress {
            Progress::<u8>::Found(plan) => Some(plan.len()),
            _ => None,
        };
        let is_goal = |tiles: &Tiles| *tiles == GOAL;
        let moves = match self {
            Self::OurBfs => length(BreadthFirst::new().solve(game, &root, u64::MAX)),
            Self::OurAStar => {
                let mut search = AStar::new(|_, tiles: &Tiles| tiles.manhattan().into());
                length(search.solve(game, &root, u64::MAX))
            }
            Self::PathfindingBfs => {
                let path =
                    pathfinding::prelude::bfs(&root, |&tiles| game.successors(tiles), is_goal);
                path.map(|states| states.len() - 1)
            }
            Self::PathfindingAStar => {
                let priced = |&tiles: &Tiles| game.successors(tiles).map(|next| (next, 1));
                let path =
                    pathfinding::prelude::astar(&root, priced, |tiles| tiles.manhattan(), is_goal);
                path.map(|(_, cost)| cost as usize)
            }
        };
        assert_eq!(moves, Some(MOVES));
    }

    /// Its expansions, and its peak of heap bytes for each distinct state that it generates.
    fn census(self) -> (u64, f64) {
        let (expansions, mut states, mut bytes) = (Cell::new(0), 0, 0);
        for root in HARDEST {
            let generated = RefCell::new(HashSet::new());
            let spy = |tiles| {
                expansions.set(expansions.get() + 1);
                generated
                    .borrow_mut()
                    .extend(EightPuzzle(drop).successors(tiles));
            };
            self.solve(&EightPuzzle(spy), root);
            states += generated.borrow().len();
            bytes += allocation_counter::measure(|| self.solve(&EightPuzzle(drop), root)).bytes_max;
        }
        (expansions.get(), bytes as f64 / states as f64)
    }
}

fn solvers(criterion: &mut Criterion) {
    let pairs = [
        (
            "8-puzzle, breadth first",
            [Solver::PathfindingBfs, Solver::OurBfs],
        ),
        ("8-puzzle, A*", [Solver::PathfindingAStar, Solver::OurAStar]),
    ];
    for (title, pair) in pairs {
        let works = pair.map(|solver| {
            move || {
                HARDEST
                    .into_iter()
                    .for_each(|root| solver.solve(&EightPuzzle(drop), root))
            }
        });
        let [peer, ours] = [(0, "pathfinding"), (1, "search-core")].map(|(index, name)| {
            let (elements, bytes) = pair[index].census();
            println!("{title}: {name} makes {elements} expansions, in {bytes:.1} bytes a state");
            cpu::Contender {
                name,
                elements,
                work: &works[index],
            }
        });
        cpu::compare(criterion, title, peer, &[ours]);
    }
}

criterion_group!(eight_puzzle, solvers);
criterion_main!(eight_puzzle);
