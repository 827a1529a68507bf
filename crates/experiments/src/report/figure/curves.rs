//! A line for each agent, through means with intervals.

use super::axis::Axis;
use super::canvas::{COLUMN_WIDTH, Canvas, MARGIN};
use super::style::{Colour, Series};
use crate::report::stats::Interval;

const PLOT_HEIGHT: f64 = 120.0;
/// The agents' points are spread over this width, so that equal ones do not hide each other.
const MOST_SPREAD: f64 = 16.0;

/// `points` has a list for each of `series`: a place on `x`, and a value on `y`.
pub fn curves(series: &[Series], points: &[Vec<(f64, Interval)>], x: &Axis, y: &Axis) -> Canvas {
    let mut canvas = Canvas::new(COLUMN_WIDTH.max(Canvas::legend_width(series)));
    let up = (2.0 * MARGIN + PLOT_HEIGHT, 2.0 * MARGIN);
    let frame = (y.width(), canvas.width - MARGIN);
    let across = (frame.0 + MOST_SPREAD, frame.1 - MOST_SPREAD);
    y.draw_upright(&mut canvas, frame, up);
    x.draw_level(&mut canvas, across, up);
    let count = series.len() as f64;
    for (index, (series, points)) in series.iter().zip(points).enumerate() {
        let shift = (index as f64 - (count - 1.0) / 2.0) * (MOST_SPREAD / count).min(3.5);
        let at = |place: f64, value: f64| (x.place(place, across) + shift, y.place(value, up));
        let line: Vec<_> = points
            .iter()
            .map(|(place, it)| at(*place, it.mean))
            .collect();
        canvas.line(&line, Colour::INK, 1.6);
        canvas.line(&line, series.colour, 1.2);
        for &(place, value) in points {
            canvas.whisker(at(place, value.low), at(place, value.high));
            canvas.marker(series, at(place, value.mean));
        }
    }
    canvas.legend(series);
    canvas
}
