//! Models of grid games. The real games here are models too, which the learner cannot tell.

mod file;
mod learning;
mod semantics;

use ilp_lite::Source;
use ilp_lite::grid::{Model, ModelGame};
use search_core::grid::{Avatar, Category, Cell, GridView, Object};

/// The character of each type. The first is the avatar's.
const SYMBOLS: &str = "Awbkdf";
const NAMES: [&str; 6] = ["hero", "wall", "box", "key", "door", "flag"];

fn text(rules: &str) -> String {
    let types = NAMES
        .iter()
        .enumerate()
        .map(|(number, name)| format!("type({number}, {name}). "));
    format!(
        "model_format(1).\n{}\n{rules}\nend_of_model.\n",
        String::from_iter(types)
    )
}

fn model(rules: &str) -> Model {
    Model::parse(&Source::new("model.pl", &text(rules))).unwrap()
}

/// The `rows` are parted by spaces.
fn level(model: &Model, rows: &str) -> ModelGame {
    let (mut view, rows) = (GridView::default(), Vec::from_iter(rows.split(' ')));
    view.reset(rows[0].len() as u16, rows.len() as u16);
    view.kinds = NAMES.len() as u16;
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.chars().zip(0..) {
            match SYMBOLS.find(symbol) {
                Some(0) => view.avatar = Some(Avatar::new(Cell { x, y }, 0)),
                Some(kind) => view.add(Object::new(Cell { x, y }, kind as u16, Category::Movable)),
                None => {}
            }
        }
    }
    model.game(&view).unwrap()
}
