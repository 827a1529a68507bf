//! A row for each agent: its name, its mean with an interval, and the same in figures.

use super::axis::Axis;
use super::canvas::{Anchor, COLUMN_WIDTH, Canvas, LINE_HEIGHT, MARGIN, text_width, widest};
use super::style::Series;
use crate::report::stats::Interval;

const ROW_HEIGHT: f64 = 14.0;
const GAP: f64 = 8.0;

/// `values` has one entry for each of `series`. Its figures get so many `decimals`.
pub fn dots(series: &[Series], values: &[Interval], axis: &Axis, decimals: usize) -> Canvas {
    let in_figures = |Interval { mean, low, high }: &Interval| {
        format!("{mean:.decimals$} [{low:.decimals$}, {high:.decimals$}]")
    };
    let figures: Vec<_> = values.iter().map(in_figures).collect();
    let left = MARGIN + widest(series.iter().map(|it| &it.name)) + GAP;
    let right = GAP + widest(&figures) + MARGIN;
    let least_plot = (text_width(&axis.label) - 2.0 * left.min(right)).max(110.0);
    let mut canvas = Canvas::new(COLUMN_WIDTH.max(left + least_plot + right));
    let across = (left, canvas.width - right);
    let bottom = MARGIN + ROW_HEIGHT * series.len() as f64 + LINE_HEIGHT / 4.0;
    axis.draw_level(&mut canvas, across, (bottom, MARGIN));
    for (row, ((series, value), figures)) in series.iter().zip(values).zip(&figures).enumerate() {
        let y = MARGIN + ROW_HEIGHT * (row as f64 + 0.5);
        let at = |value: f64| (axis.place(value, across), y);
        canvas.text(&series.name, (left - GAP, y), Anchor::End);
        canvas.whisker(at(value.low), at(value.high));
        canvas.marker(series, at(value.mean));
        canvas.text(figures, (canvas.width - MARGIN, y), Anchor::End);
    }
    canvas
}
