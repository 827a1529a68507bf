//! A scale with round ends, its ticks, and its label.

use super::canvas::{Anchor, Canvas, HAIRLINE, LINE_HEIGHT, MARGIN, widest};
use super::style::Colour;

const MOST_STEPS: f64 = 5.0;

#[derive(Clone)]
pub struct Axis {
    pub(super) label: String,
    /// In rising order. The first and the last are the ends.
    ticks: Vec<f64>,
    is_logarithmic: bool,
}

impl Axis {
    /// An axis that holds all `values`.
    pub fn linear(label: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = bounds(values);
        let least_step = (high / MOST_STEPS - low / MOST_STEPS).max(0.01);
        let power = 10.0_f64.powf(least_step.log10().floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
        let step = (steps.find(|&step| step >= 0.999 * least_step)).unwrap_or(10.0 * power);
        let first = (low / step + 1e-9).floor();
        let count = ((high / step - 1e-9).ceil() - first).clamp(1.0, 2.0 * MOST_STEPS) as u8;
        Self {
            label: label.into(),
            ticks: (0..=count).map(|n| (first + f64::from(n)) * step).collect(),
            is_logarithmic: false,
        }
    }

    /// An axis of powers of ten from 1 up, that holds all `values`.
    pub fn logarithmic(label: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let top = bounds(values).1.log10().ceil().clamp(1.0, 20.0) as i32;
        Self::at(label, (0..=top).map(|power| 10.0_f64.powi(power)).collect())
    }

    /// A logarithmic axis with these `ticks`, of which there are at least two.
    pub fn at(label: &str, ticks: Vec<f64>) -> Self {
        Self {
            label: label.into(),
            ticks,
            is_logarithmic: true,
        }
    }

    /// Where `value` lies between the coordinates of the axis's two ends.
    pub(super) fn place(&self, value: f64, (start, end): (f64, f64)) -> f64 {
        let scaled = |value: f64| {
            if self.is_logarithmic {
                value.ln()
            } else {
                value
            }
        };
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let share = (scaled(value.max(low).min(high)) - scaled(low)) / (scaled(high) - scaled(low));
        start + (end - start) * share
    }

    fn tick_names(&self) -> impl Iterator<Item = String> {
        let largest = (self.ticks.iter()).fold(0.0, |most, tick| tick.abs().max(most));
        let is_short = self.is_logarithmic || largest >= 1e4;
        self.ticks.iter().map(move |&tick| {
            let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter();
            let mut fitting = units.filter(|(size, _)| is_short && tick.abs() >= *size);
            let (size, unit) = fitting.next().unwrap_or((1.0, ""));
            format!("{}{unit}", (tick / size * 1e3).round() / 1e3 + 0.0)
        })
    }

    /// The room that the axis needs on the left of a plot.
    pub(super) fn width(&self) -> f64 {
        MARGIN + LINE_HEIGHT + widest(self.tick_names()) + 4.0
    }

    /// Draws the axis on the left of a plot, and its grid.
    pub(super) fn draw_upright(&self, canvas: &mut Canvas, across: (f64, f64), up: (f64, f64)) {
        for (&tick, name) in self.ticks.iter().zip(self.tick_names()) {
            let y = self.place(tick, up);
            canvas.line(&[(across.0, y), (across.1, y)], Colour::GRID, HAIRLINE);
            canvas.text(&name, (across.0 - 4.0, y), Anchor::End);
        }
        let middle = (MARGIN + 4.0, (up.0 + up.1) / 2.0);
        canvas.text(&self.label, middle, Anchor::Upwards);
    }

    /// Draws the axis below a plot, and its grid. The canvas then ends below the label.
    pub(super) fn draw_level(&self, canvas: &mut Canvas, across: (f64, f64), up: (f64, f64)) {
        let mut free_from = f64::MIN;
        for (&tick, name) in self.ticks.iter().zip(self.tick_names()) {
            let (x, half) = (self.place(tick, across), widest([&name]) / 2.0);
            canvas.line(&[(x, up.0), (x, up.1)], Colour::GRID, HAIRLINE);
            if x - half > free_from {
                canvas.text(&name, (x, up.0 + 8.0), Anchor::Middle);
                free_from = x + half + 2.0;
            }
        }
        canvas.line(&[(across.0, up.0), (across.1, up.0)], Colour::INK, HAIRLINE);
        let middle = ((across.0 + across.1) / 2.0, up.0 + 8.0 + LINE_HEIGHT);
        canvas.text(&self.label, middle, Anchor::Middle);
        canvas.height = middle.1 + 4.0 + MARGIN;
    }
}

fn bounds(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    values.into_iter().fold((f64::MAX, f64::MIN), widen)
}
