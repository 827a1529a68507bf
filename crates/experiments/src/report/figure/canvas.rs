//! Lines, polygons and text. Lengths are in points, from the top left.

use super::style::{Colour, Series};
use crate::report::escape::printable;

/// One column of a two-column paper.
pub const COLUMN_WIDTH: f64 = 252.0;
pub const PAGE_WIDTH: f64 = 504.0;
pub const FONT_SIZE: f64 = 8.0;
pub const LINE_HEIGHT: f64 = 12.0;
pub const MARGIN: f64 = 4.0;
pub const HAIRLINE: f64 = 0.4;

/// Helvetica's widths from the space to the tilde, in thousandths of the font's size.
const ASCII_WIDTHS: [u16; 95] = [
    278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278, 556, 556, 556,
    556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556, 1015, 667, 667, 722, 722, 667,
    611, 778, 722, 278, 500, 667, 556, 833, 722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667,
    667, 611, 278, 278, 278, 469, 556, 333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500,
    222, 833, 556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
];

pub type Point = (f64, f64);

/// Which part of a text lies at its point. The point is halfway up the letters.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// The middle of a text that reads upwards.
    Upwards,
}

pub enum Shape {
    Line {
        points: Vec<Point>,
        colour: Colour,
        width: f64,
    },
    /// It has a dark hairline around it, so that a pale one shows.
    Polygon { points: Vec<Point>, fill: Colour },
    Text {
        text: String,
        baseline: Point,
        anchor: Anchor,
    },
}

pub struct Canvas {
    pub width: f64,
    pub(super) height: f64,
    pub(super) shapes: Vec<Shape>,
}

pub fn text_width(text: &str) -> f64 {
    let width = |c: char| match c {
        ' '..='~' => ASCII_WIDTHS[c as usize - 0x20],
        ..='\u{ff}' => 600,
        _ => 1000,
    };
    text.chars().map(|c| f64::from(width(c))).sum::<f64>() * FONT_SIZE / 1000.0
}

pub fn widest<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> f64 {
    (texts.into_iter()).fold(0.0, |most, text| text_width(text.as_ref()).max(most))
}

impl Canvas {
    /// Its height grows as the chart is drawn.
    pub(super) fn new(width: f64) -> Self {
        Self {
            width: width.ceil(),
            height: MARGIN,
            shapes: Vec::new(),
        }
    }

    pub(super) fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        self.shapes.push(Shape::Line {
            points: points.into(),
            colour,
            width,
        });
    }

    pub(super) fn polygon(&mut self, points: Vec<Point>, fill: Colour) {
        self.shapes.push(Shape::Polygon { points, fill });
    }

    pub(super) fn text(&mut self, text: &str, (x, y): Point, anchor: Anchor) {
        let drop = 0.33 * FONT_SIZE;
        self.shapes.push(Shape::Text {
            text: printable(text),
            baseline: match anchor {
                Anchor::Upwards => (x + drop, y),
                _ => (x, y + drop),
            },
            anchor,
        });
    }

    pub(super) fn marker(&mut self, series: &Series, at: Point) {
        self.polygon(series.outline(at), series.colour);
    }

    /// A level or upright line with a cap at each end.
    pub(super) fn whisker(&mut self, from: Point, to: Point) {
        if from == to {
            return;
        }
        let (across, down) = if from.0 == to.0 {
            (1.6, 0.0)
        } else {
            (0.0, 2.0)
        };
        let cap = |(x, y): Point| [(x - across, y - down), (x + across, y + down)];
        let points = [&cap(from)[..], &[from, to], &cap(to)].concat();
        self.line(&points, Colour::INK, 0.6);
    }

    /// The narrowest canvas that has room for a legend of `series`.
    pub(super) fn legend_width(series: &[Series]) -> f64 {
        widest(series.iter().map(|it| &it.name)) + 2.0 * MARGIN + 11.0
    }

    /// Adds the agents' markers and names below what is there.
    pub(super) fn legend(&mut self, series: &[Series]) {
        let mut x = MARGIN;
        for one in series {
            let width = 11.0 + text_width(&one.name);
            if x > MARGIN && x + width > self.width - MARGIN {
                (x, self.height) = (MARGIN, self.height + LINE_HEIGHT);
            }
            let y = self.height + LINE_HEIGHT / 2.0;
            self.marker(one, (x + 4.0, y));
            self.text(&one.name, (x + 11.0, y), Anchor::Start);
            x += width + 9.0;
        }
        self.height += LINE_HEIGHT + MARGIN;
    }
}
