//! A learning curve as CSV and SVG.

use std::path::{Path, PathBuf};

use anyhow::Result;
use mask_tree_ga::{Sample, Settings};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::files;

const FONT: &str = "sans-serif";
const SIZE: (u32, u32) = (860, 620);
const LEGEND_WIDTH: u32 = 210;

/// A column of the table, and a line of the figure.
struct Series {
    column: &'static str,
    label: &'static str,
    colour: RGBColor,
    of: fn(&Sample) -> f64,
}

const fn series(
    column: &'static str,
    label: &'static str,
    colour: RGBColor,
    of: fn(&Sample) -> f64,
) -> Series {
    Series {
        column,
        label,
        colour,
        of,
    }
}

const GREY: RGBColor = RGBColor(150, 150, 150);
const SHARES: [Series; 6] = [
    series(
        "leader_loss_chance",
        "leader's chance of losing",
        BLACK,
        |it| it.leader_loss_chance,
    ),
    series("mean_loss_chance", "mean chance of losing", GREY, |it| {
        it.mean_loss_chance
    }),
    series("foul_rate", "fouls", RGBColor(213, 94, 0), |it| {
        it.rates.fouls.rate()
    }),
    series(
        "win_taken_rate",
        "wins taken",
        RGBColor(0, 158, 115),
        |it| it.rates.wins_taken.rate(),
    ),
    series(
        "block_rate",
        "threats blocked",
        RGBColor(0, 114, 178),
        |it| it.rates.blocks.rate(),
    ),
    series(
        "optimal_rate",
        "best moves",
        RGBColor(204, 121, 167),
        |it| it.rates.best_moves.rate(),
    ),
];
const SIZES: [Series; 2] = [
    series("leader_nodes", "leader's nodes", BLACK, |it| {
        it.leader_nodes as f64
    }),
    series("mean_nodes", "mean nodes", GREY, |it| it.mean_nodes),
];

pub struct Files {
    csv: PathBuf,
    svg: PathBuf,
}

impl Files {
    /// `name` may already have one of the two endings.
    pub fn named(name: &Path) -> Self {
        let has = |ending| {
            name.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(ending))
        };
        let stem = if has("csv") || has("svg") {
            name.with_extension("")
        } else {
            name.into()
        };
        let [csv, svg] = [".csv", ".svg"].map(|ending| {
            let mut path = stem.clone();
            path.as_mut_os_string().push(ending);
            path
        });
        Self { csv, svg }
    }

    pub fn paths(&self) -> [&Path; 2] {
        [&self.csv, &self.svg]
    }

    pub fn write(&self, settings: &Settings, curve: &[Sample]) -> Result<()> {
        files::write_file(&self.csv, &table(curve)?)?;
        files::write_file(&self.svg, &figure(settings, curve)?)
    }
}

fn table(curve: &[Sample]) -> Result<String> {
    let all = || SIZES.iter().chain(&SHARES);
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(
        ["evaluations", "goal_reached"]
            .into_iter()
            .chain(all().map(|it| it.column)),
    )?;
    for sample in curve {
        let counts = [sample.evaluations, sample.goal_reached.into()].map(|it| it.to_string());
        let measures = all().map(|it| (((it.of)(sample) * 1e6).round() / 1e6).to_string());
        table.write_record(counts.into_iter().chain(measures))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn figure(settings: &Settings, curve: &[Sample]) -> Result<String> {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    let title = settings.to_string();
    // A title with many options must still fit the page.
    let title_size = (2 * SIZE.0 / title.len() as u32).min(17);
    let (shares, sizes) = page
        .titled(&title, (FONT, title_size))?
        .split_vertically(360);
    panel(&shares, curve, &SHARES, "per cent, in play", 100.0, 100.0)?;
    let nodes = curve
        .iter()
        .flat_map(|sample| SIZES.iter().map(|it| (it.of)(sample)));
    panel(
        &sizes,
        curve,
        &SIZES,
        "nodes",
        1.0,
        1.1 * nodes.fold(1.0, f64::max),
    )?;
    page.present()?;
    drop((page, shares, sizes));
    Ok(svg)
}

fn panel(
    area: &DrawingArea<SVGBackend<'_>, Shift>,
    curve: &[Sample],
    lines: &[Series],
    unit: &str,
    scale: f64,
    top: f64,
) -> Result<()> {
    // The first sample may be at 0, which a logarithmic axis lacks.
    let across = |sample: &Sample| sample.evaluations.max(1) as f64;
    let end = curve.iter().map(across).fold(10.0, f64::max);
    let (plot, legend) = area.split_horizontally(SIZE.0 - LEGEND_WIDTH);
    let mut chart = ChartBuilder::on(&plot)
        .margin(12)
        .margin_right(28)
        .x_label_area_size(38)
        .y_label_area_size(50)
        .build_cartesian_2d((1.0..end).log_scale(), 0.0..top)?;
    let whole = |value: &f64| format!("{value:.0}");
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style((FONT, 15))
        .y_labels(6)
        .x_label_formatter(&whole)
        .y_label_formatter(&whole)
        .x_desc("evaluations")
        .y_desc(unit)
        .draw()?;
    for (line, row) in lines.iter().zip(1..) {
        let (style, y) = (line.colour.stroke_width(2), 22 * row);
        let points = curve
            .iter()
            .map(|sample| (across(sample), scale * (line.of)(sample)));
        chart.draw_series(LineSeries::new(points, style))?;
        legend.draw(&PathElement::new([(0, y), (20, y)], style))?;
        legend.draw(&Text::new(line.label, (26, y - 5), (FONT, 15)))?;
    }
    Ok(())
}
