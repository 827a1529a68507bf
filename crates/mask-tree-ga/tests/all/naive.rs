//! Tic-tac-toe and mask trees the plain way: arrays, boxes and recursion.
//!
//! It shares nothing with the library. The tests compare results with it, and the benchmark speed.

/// 0 is empty, 1 a stone of the player to move, and 2 the opponent's.
pub type Grid = [u8; 9];

pub const EMPTY: Grid = [0; 9];

/// The board cell on which each cell of a mask lies, in the manual's order.
const SYMMETRIES: [[usize; 9]; 8] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
    [2, 5, 8, 1, 4, 7, 0, 3, 6],
    [8, 7, 6, 5, 4, 3, 2, 1, 0],
    [6, 3, 0, 7, 4, 1, 8, 5, 2],
    [2, 1, 0, 5, 4, 3, 8, 7, 6],
    [6, 7, 8, 3, 4, 5, 0, 1, 2],
    [0, 3, 6, 1, 4, 7, 2, 5, 8],
    [8, 5, 2, 7, 4, 1, 6, 3, 0],
];

const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

type Mask = [Option<u8>; 9];
/// A board cell for each symmetry that is left.
type Cells = [Option<usize>; 8];

enum Node {
    Mask(Mask, Box<Node>, Box<Node>),
    Ahead(Mask, Box<Node>, Box<Node>),
    Action(usize),
    Found,
}

pub struct Tree {
    root: Node,
    is_independent: bool,
}

impl Tree {
    pub fn parse(text: &str) -> Self {
        let code = text.lines().filter(|line| !line.starts_with(';'));
        let mut words = code
            .flat_map(|line| line.split(['(', ')', '\'', ' ']))
            .filter(|word| !word.is_empty());
        Self {
            root: parse_node(&mut words),
            is_independent: text.starts_with("; reading: independent"),
        }
    }

    /// The cell that it plays under each symmetry left, in order.
    pub fn moves(&self, grid: &Grid) -> impl Iterator<Item = usize> + use<> {
        self.descend(&self.root, grid, [true; 8], &[None; 8])
            .into_iter()
            .flatten()
    }

    fn descend(&self, node: &Node, grid: &Grid, left: [bool; 8], found: &Cells) -> Cells {
        let is_tried = |turn: usize| left[turn] || self.is_independent;
        let mut cells = [None; 8];
        match node {
            Node::Action(cell) => {
                for turn in (0..8).filter(|&turn| left[turn]) {
                    cells[turn] = Some(SYMMETRIES[turn][*cell]);
                }
                cells
            }
            Node::Found => std::array::from_fn(|turn| found[turn].filter(|_| is_tried(turn))),
            Node::Mask(mask, on_match, on_miss) => {
                let mut matched = [false; 8];
                for turn in (0..8).filter(|&turn| is_tried(turn)) {
                    matched[turn] = matches(mask, grid, turn);
                }
                match matched.contains(&true) {
                    true => self.descend(on_match, grid, matched, found),
                    false => self.descend(on_miss, grid, left, found),
                }
            }
            Node::Ahead(mask, on_match, on_miss) => {
                for turn in (0..8).filter(|&turn| is_tried(turn) && !matches(mask, grid, turn)) {
                    cells[turn] = empty_cells(grid).find(|&cell| {
                        (1..=2).any(|stone| matches(mask, &with(grid, cell, stone), turn))
                    });
                }
                match cells != [None; 8] {
                    true => self.descend(on_match, grid, cells.map(|it| it.is_some()), &cells),
                    false => self.descend(on_miss, grid, left, found),
                }
            }
        }
    }

    /// The result of a game for this tree, which is to move: 1, 0 or -1.
    pub fn play(&self, opponent: &Self, grid: &Grid) -> i8 {
        if let Some(result) = result(grid) {
            return result;
        }
        match self.moves(grid).next() {
            Some(cell) if grid[cell] == 0 => -opponent.play(self, &after(grid, cell)),
            _ => -1,
        }
    }

    /// The chance of losing to a random opponent, under the worst of the symmetries left.
    pub fn loss_chance(&self, grid: &Grid, has_turn: bool) -> f64 {
        if let Some(result) = result(grid) {
            return f64::from(result == -1 && has_turn);
        }
        if !has_turn {
            let chances = empty_cells(grid).map(|cell| self.loss_chance(&after(grid, cell), true));
            return chances.sum::<f64>() / empty_cells(grid).count() as f64;
        }
        let mut is_played = [false; 9];
        self.moves(grid).for_each(|cell| is_played[cell] = true);
        let chance = |cell: usize| match grid[cell] {
            0 => self.loss_chance(&after(grid, cell), false),
            _ => 1.0,
        };
        (0..9)
            .filter(|&cell| is_played[cell])
            .map(chance)
            .fold(0.0, f64::max)
    }

    /// The positions in which one of its moves is not a best one.
    pub fn wrong_moves(&self, solved: &[(Grid, [bool; 9])]) -> usize {
        let is_wrong =
            |(grid, is_best): &&(Grid, [bool; 9])| self.moves(grid).any(|cell| !is_best[cell]);
        solved.iter().filter(is_wrong).count()
    }
}

fn parse_node<'t>(words: &mut impl Iterator<Item = &'t str>) -> Node {
    match (words.next().unwrap(), words.next().unwrap()) {
        ("action", "ahead") => Node::Found,
        ("action", cell) => Node::Action(cell.parse::<usize>().unwrap() - 1),
        (kind, mask) => {
            let mask = std::array::from_fn(|cell| mask[cell..=cell].parse().ok());
            let node = if kind == "MASK" {
                Node::Mask
            } else {
                Node::Ahead
            };
            node(mask, parse_node(words).into(), parse_node(words).into())
        }
    }
}

fn matches(mask: &Mask, grid: &Grid, turn: usize) -> bool {
    (0..9).all(|cell| mask[cell].is_none_or(|asked| grid[SYMMETRIES[turn][cell]] == asked))
}

pub fn empty_cells(grid: &Grid) -> impl Iterator<Item = usize> {
    (0..9).filter(|&cell| grid[cell] == 0)
}

pub fn with(grid: &Grid, cell: usize, stone: u8) -> Grid {
    let mut grid = *grid;
    grid[cell] = stone;
    grid
}

/// The grid after a move, as the next player sees it.
pub fn after(grid: &Grid, cell: usize) -> Grid {
    with(grid, cell, 1).map(|stone| [0, 2, 1][usize::from(stone)])
}

pub fn has_line(grid: &Grid, stone: u8) -> bool {
    LINES
        .iter()
        .any(|line| line.iter().all(|&cell| grid[cell] == stone))
}

/// For the player to move, if the game is over.
pub fn result(grid: &Grid) -> Option<i8> {
    if has_line(grid, 2) {
        return Some(-1);
    }
    (!grid.contains(&0)).then_some(0)
}

/// Every live position, with the cells that are best moves in it.
pub fn solve() -> Vec<(Grid, [bool; 9])> {
    type Table = std::collections::BTreeMap<Grid, (i8, [bool; 9])>;
    fn value(grid: Grid, table: &mut Table) -> i8 {
        if let Some(known) = result(&grid).or(table.get(&grid).map(|entry| entry.0)) {
            return known;
        }
        let values: [_; 9] = std::array::from_fn(|cell| {
            (grid[cell] == 0).then(|| -value(after(&grid, cell), table))
        });
        let best = values.into_iter().flatten().max().unwrap();
        table.insert(grid, (best, values.map(|value| value == Some(best))));
        best
    }
    let mut table = Table::new();
    value(EMPTY, &mut table);
    table
        .into_iter()
        .map(|(grid, (_, is_best))| (grid, is_best))
        .collect()
}
