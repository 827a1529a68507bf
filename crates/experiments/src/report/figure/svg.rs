//! A canvas as SVG, which serves both as a file and inside a page.

use maud::{Markup, html};

use super::canvas::{Anchor, Canvas, FONT_SIZE, HAIRLINE, Point, Shape};
use super::style::Colour;
use crate::report::escape::printable;

/// `description` is for screen readers.
pub fn image(canvas: &Canvas, description: &str) -> Markup {
    let (width, height) = (canvas.width, canvas.height.ceil());
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width={ (width) "pt" } height={ (height) "pt" }
            viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(printable(description))
            font-family="Helvetica, Arial, sans-serif" font-size=(FONT_SIZE) fill=(Colour::INK)
            stroke-linejoin="round" {
            rect width=(width) height=(height) fill=(Colour::PAPER) {}
            @for shape in &canvas.shapes { "\n" (element(shape)) }
        }
    }
}

fn element(shape: &Shape) -> Markup {
    match shape {
        Shape::Line {
            points,
            colour,
            width,
        } => html! {
            polyline points=(listed(points)) fill="none" stroke=(colour) stroke-width=(width) {}
        },
        Shape::Polygon { points, fill } => html! {
            polygon points=(listed(points)) fill=(fill) stroke=(Colour::INK) stroke-width=(HAIRLINE) {}
        },
        Shape::Text {
            text,
            baseline,
            anchor,
        } => {
            let [x, y] = [baseline.0, baseline.1].map(|it| format!("{it:.2}"));
            let (part, turn) = match anchor {
                Anchor::Start => ("start", None),
                Anchor::Middle => ("middle", None),
                Anchor::End => ("end", None),
                Anchor::Upwards => ("middle", Some(format!("rotate(-90 {x} {y})"))),
            };
            html! { text x=(x) y=(y) text-anchor=(part) transform=[turn] { (text) } }
        }
    }
}

fn listed(points: &[Point]) -> String {
    let pairs: Vec<_> = points
        .iter()
        .map(|(x, y)| format!("{x:.2},{y:.2}"))
        .collect();
    pairs.join(" ")
}
