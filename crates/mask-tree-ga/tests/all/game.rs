use std::collections::HashSet;

use mask_tree_ga::{Board, BoardError, Judge, MnkGame, Position};
use search_core::conformance::check_game;
use search_core::{Game, Status};

/// Every position of the game, over or not.
pub fn positions(game: &MnkGame) -> Vec<Position> {
    let (mut all, mut seen, mut next) = (vec![game.opening()], HashSet::new(), 0);
    while let Some(&position) = all.get(next) {
        all.extend(successors(game, &position).filter(|&it| seen.insert(it)));
        next += 1;
    }
    all
}

fn successors(game: &MnkGame, position: &Position) -> impl Iterator<Item = Position> {
    let mut cells = Vec::new();
    game.actions(position, &mut cells);
    cells
        .into_iter()
        .map(|cell| game.after(position, cell).unwrap())
}

pub fn after(game: &MnkGame, numbers: &[usize]) -> Position {
    numbers.iter().fold(game.opening(), |position, &number| {
        game.after(&position, game.board().cell(number).unwrap())
            .unwrap()
    })
}

#[test]
fn tic_tac_toe_has_its_known_numbers_of_positions_and_games() {
    fn games(game: &MnkGame, position: Position, status: Status) -> usize {
        let later = successors(game, &position).map(|next| games(game, next, status));
        usize::from(game.status(&position, 0) == status) + later.sum::<usize>()
    }
    let game = MnkGame::tic_tac_toe();
    let positions = positions(&game);
    let live = positions.iter().filter(|it| !game.status(it, 0).is_over());
    assert_eq!((positions.len(), live.count()), (5_478, 4_520));
    let endings = [Status::Won, Status::Lost, Status::Drawn];
    let counts = endings.map(|status| games(&game, game.opening(), status));
    assert_eq!(counts, [131_184, 77_904, 46_080]);
}

#[test]
fn boards_of_every_shape_conform() {
    for board in [
        "3,3,3", "1,1,1", "4,4,3", "2,7,4", "5,5,4", "8,8,5", "1,64,3", "64,1,64",
    ] {
        check_game(&MnkGame::new(board.parse().unwrap()), 0..20).unwrap();
    }
}

#[test]
fn lines_run_four_ways_and_never_round_an_edge() {
    let game = MnkGame::new("5,6,3".parse().unwrap());
    let status = |[a, b, c]: [usize; 3]| game.status(&after(&game, &[a, 25, b, 27, c]), 0);
    for line in [[4, 5, 6], [18, 24, 30], [1, 8, 15], [6, 11, 16]] {
        assert_eq!(status(line), Status::Won, "{line:?}");
    }
    for broken in [[5, 6, 7], [5, 12, 19], [2, 7, 12]] {
        assert_eq!(status(broken), Status::Playing, "{broken:?}");
    }
}

#[test]
fn a_position_prints_its_stones_and_free_cells() {
    let game = MnkGame::tic_tac_toe();
    assert_eq!(
        after(&game, &[5, 1, 9]).to_string(),
        "O 2 3\n4 X 6\n7 8 X\n"
    );
}

#[test]
fn impossible_boards_are_refused() {
    for (text, error) in [
        ("3,3", BoardError::Syntax),
        ("3,3,3,3", BoardError::Syntax),
        ("3,-3,3", BoardError::Syntax),
        ("0,3,3", BoardError::NoLine),
        ("3,3,0", BoardError::NoLine),
        ("3,3,4", BoardError::NoLine),
        ("9,9,5", BoardError::TooLarge(64)),
        ("4294967295,4294967295,1", BoardError::TooLarge(64)),
    ] {
        assert_eq!(text.parse::<Board>(), Err(error), "{text}");
    }
    let judge = Judge::new("5,5,4".parse().unwrap());
    assert_eq!(judge.err(), Some(BoardError::TooLarge(16)));
}
