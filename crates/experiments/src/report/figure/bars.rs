//! Groups of bars, one for each agent. Groups that do not fit continue in a strip below.

use super::axis::Axis;
use super::canvas::{Anchor, COLUMN_WIDTH, Canvas, HAIRLINE, LINE_HEIGHT, MARGIN, text_width};
use super::style::{Colour, Series};
use crate::report::stats::Interval;

const BAR_WIDTH: f64 = 7.0;
const WIDEST_BAR: f64 = 16.0;
const GROUP_GAP: f64 = 8.0;
const PLOT_HEIGHT: f64 = 105.0;

pub struct Group {
    pub name: String,
    /// One for each series.
    pub bars: Vec<Option<Interval>>,
}

/// The chart is one column wide, or up to `most_width` if it needs more.
pub fn bars(series: &[Series], groups: &[Group], axis: &Axis, most_width: f64) -> Canvas {
    let count = series.len() as f64;
    let width_of = |group: &Group| text_width(&group.name).max(count * BAR_WIDTH) + GROUP_GAP;
    let frame = axis.width() + MARGIN;
    let wanted = frame + groups.iter().map(width_of).sum::<f64>();
    let least = (groups.iter().map(|it| frame + width_of(it))).fold(COLUMN_WIDTH, f64::max);
    let mut canvas = Canvas::new(
        wanted
            .min(most_width)
            .max(least)
            .max(Canvas::legend_width(series)),
    );
    let room = canvas.width - frame;
    let stretch = (room / (wanted - frame)).max(1.0);
    let bar_width = (BAR_WIDTH * stretch).min(WIDEST_BAR);

    let mut rest = groups;
    while !rest.is_empty() {
        let mut used = 0.0;
        let fitting = rest.iter().take_while(|group| {
            used += width_of(group);
            used <= room + 0.5
        });
        let strip;
        (strip, rest) = rest.split_at(fitting.count().max(1));
        let top = canvas.height + MARGIN;
        let (mut x, up) = (axis.width(), (top + PLOT_HEIGHT, top));
        let across = (x, x + stretch * strip.iter().map(width_of).sum::<f64>());
        axis.draw_upright(&mut canvas, across, up);
        let floor = axis.place(0.0, up);
        for group in strip {
            let middle = x + stretch * width_of(group) / 2.0;
            for (index, (series, bar)) in series.iter().zip(&group.bars).enumerate() {
                let Some(bar) = bar else { continue };
                let centre = middle + bar_width * (index as f64 + 0.5 - count / 2.0);
                let [mean, low, high] = [bar.mean, bar.low, bar.high].map(|it| axis.place(it, up));
                let (left, right) = (centre - 0.42 * bar_width, centre + 0.42 * bar_width);
                let corners = vec![(left, floor), (left, mean), (right, mean), (right, floor)];
                canvas.polygon(corners, series.colour);
                canvas.whisker((centre, low), (centre, high));
                // Below the plot, where it hides no bar.
                canvas.marker(series, (centre, up.0 + 6.0));
            }
            canvas.text(&group.name, (middle, up.0 + 16.0), Anchor::Middle);
            x += stretch * width_of(group);
        }
        canvas.line(
            &[(across.0, floor), (across.1, floor)],
            Colour::INK,
            HAIRLINE,
        );
        canvas.height = up.0 + 12.0 + LINE_HEIGHT;
    }
    canvas.legend(series);
    canvas
}
