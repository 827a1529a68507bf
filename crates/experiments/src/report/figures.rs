//! Figures 6.1 to 6.24: four bar charts for each game.

use std::ops::Range;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

use super::summary::{Spread, Summaries, Summary};
use super::{Report, escape, published};
use crate::runs::THESIS_GAMES;

const SIZE: (u32, u32) = (640, 380);
const FONT: &str = "sans-serif";
const LEGEND_COLUMNS: usize = 5;
const LEGEND_ROW_HEIGHT: u32 = 20;
/// The share of a level's width that its bars take.
const BARS_WIDTH: f64 = 0.8;
/// Table 6.1: blue, orange, grey and green.
const THESIS_COLOURS: [RGBColor; 4] = [
    RGBColor(68, 114, 196),
    RGBColor(237, 125, 49),
    RGBColor(165, 165, 165),
    RGBColor(112, 173, 71),
];
const OTHER_COLOURS: [RGBColor; 8] = [
    RGBColor(112, 48, 160),
    RGBColor(255, 192, 0),
    RGBColor(192, 0, 0),
    RGBColor(0, 176, 190),
    RGBColor(140, 86, 75),
    RGBColor(227, 119, 194),
    RGBColor(38, 68, 60),
    RGBColor(158, 200, 240),
];
/// The thesis's games in the order of its figures, by their place in [`THESIS_GAMES`].
const FIGURE_ORDER: [usize; 6] = [0, 1, 2, 5, 3, 4];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Wins,
    Score,
    Ticks,
    Simulations,
}

impl Measure {
    const ALL: [Self; 4] = [Self::Wins, Self::Score, Self::Ticks, Self::Simulations];

    fn name(self) -> &'static str {
        ["wins", "score", "ticks", "simulations"][self as usize]
    }

    fn label(self) -> &'static str {
        [
            "games won (%)",
            "mean score",
            "mean game ticks",
            "mean simulations",
        ][self as usize]
    }

    fn of(self, summary: Summary) -> Spread {
        let percent = 100.0 * summary.win_rate();
        match self {
            Self::Wins => Spread {
                mean: percent,
                least: percent,
                most: percent,
            },
            _ => summary.spreads[self as usize - 1],
        }
    }
}

pub struct Figure {
    /// The file's name, without its ending.
    pub name: String,
    pub game: String,
    pub ours: String,
    /// Drawn from the thesis's tables, on the same axis.
    pub published: Option<String>,
}

impl Figure {
    pub fn all(report: &Report<'_>) -> Result<Vec<Self>> {
        let settings = &report.results.settings;
        let place_of = |game: &str| {
            let place = FIGURE_ORDER.iter().position(|&it| THESIS_GAMES[it] == game);
            place.filter(|_| !settings.is_builtin)
        };
        let mut games = settings.games();
        games.sort_by_key(|game| place_of(game).unwrap_or(usize::MAX));
        let pairs = games
            .into_iter()
            .flat_map(|game| Measure::ALL.map(|it| (game, it)));
        pairs
            .map(|(game, measure)| {
                let number = place_of(game).map(|place| 4 * place + measure as usize + 1);
                Self::new(report, game, measure, number)
            })
            .collect()
    }

    fn new(
        report: &Report<'_>,
        game: &str,
        measure: Measure,
        number: Option<usize>,
    ) -> Result<Self> {
        let agents = report.agents();
        let ours = series(&report.ours, &agents, game, measure);
        let published = series(&report.published, &agents, game, measure);
        let bars = || {
            ours.iter()
                .chain(&published)
                .flat_map(|series| &series.bars)
        };
        let lowest = bars().fold(0.0, |low, (_, bar)| bar.least.min(low));
        let highest = bars().fold(1.0, |high, (_, bar)| bar.most.max(high));
        let levels = bars().map(|(level, _)| level + 1).max().unwrap_or(1);
        let chart = Chart {
            measure,
            levels,
            range: lowest..highest,
        };

        let mut name = format!("{}-{}", escape::file_name(game), measure.name());
        let mut title = format!("{}, {}", escape::printable(game), measure.label());
        if let Some(number) = number {
            (name, title) = (
                format!("6.{number}-{name}"),
                format!("Figure 6.{number}: {title}"),
            );
        }
        Ok(Self {
            name,
            game: game.into(),
            ours: chart.draw(&title, &ours)?,
            published: match published[..] {
                [] => None,
                _ => Some(chart.draw("From the thesis's tables", &published)?),
            },
        })
    }
}

/// One agent's bars, by level.
struct Series<'a> {
    agent: &'a str,
    colour: RGBColor,
    bars: Vec<(usize, Spread)>,
}

fn series<'a>(
    summaries: &Summaries,
    agents: &[&'a str],
    game: &str,
    measure: Measure,
) -> Vec<Series<'a>> {
    let mut others = OTHER_COLOURS.into_iter().cycle();
    let all = agents.iter().map(|&agent| {
        let own = published::AGENTS.iter().position(|&name| name == agent);
        let levels = summaries.levels_of(agent).filter(|it| it.0 == game);
        Series {
            agent,
            colour: own
                .map(|at| THESIS_COLOURS[at])
                .or_else(|| others.next())
                .unwrap_or(BLACK),
            bars: levels
                .map(|(_, level, summary)| (level, measure.of(summary)))
                .collect(),
        }
    });
    all.filter(|series| !series.bars.is_empty()).collect()
}

struct Chart {
    measure: Measure,
    levels: usize,
    range: Range<f64>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

impl Chart {
    fn draw(&self, title: &str, series: &[Series<'_>]) -> Result<String> {
        let mut svg = String::new();
        {
            let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
            page.fill(&WHITE)?;
            let legend_height = series.len().div_ceil(LEGEND_COLUMNS) as u32 * LEGEND_ROW_HEIGHT;
            let (plot, legend) = page.split_vertically(SIZE.1.saturating_sub(legend_height + 6));
            let Range { start, end } = self.range;
            match self.measure {
                Measure::Wins => self.draw_bars(&plot, title, series, 0.0..100.0, None),
                Measure::Score => {
                    self.draw_bars(&plot, title, series, start * 1.05..end * 1.05, None)
                }
                Measure::Ticks | Measure::Simulations => {
                    let top = std::iter::successors(Some(10.0), |top| Some(top * 10.0))
                        .find(|&top| top >= end);
                    self.draw_bars(
                        &plot,
                        title,
                        series,
                        (1.0..top.unwrap_or(end)).log_scale(),
                        Some(1.0),
                    )
                }
            }?;
            draw_legend(&legend, series)?;
            page.present()?;
        }
        Ok(svg)
    }

    /// A logarithmic axis has no 0, so there the bars stand on a `floor`.
    fn draw_bars<Y>(
        &self,
        area: &Area<'_>,
        title: &str,
        series: &[Series<'_>],
        axis: Y,
        floor: Option<f64>,
    ) -> Result<()>
    where
        Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>,
    {
        let mut chart = ChartBuilder::on(area)
            .caption(title, (FONT, 20))
            .margin(10)
            .x_label_area_size(24)
            .y_label_area_size(72)
            .build_cartesian_2d(-0.5..self.levels as f64 - 0.5, axis)?;
        chart
            .configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .label_style((FONT, 15))
            .x_labels(self.levels.clamp(2, 10))
            .x_label_formatter(&|&x| {
                if x.fract() == 0.0 {
                    format!("level {}", x.abs())
                } else {
                    String::new()
                }
            })
            .y_label_formatter(&|&y| short_number(y))
            .y_desc(self.measure.label())
            .draw()?;

        let width = BARS_WIDTH / series.len() as f64;
        let height = |value: f64| floor.map_or(value, |floor| value.max(floor));
        for (index, Series { colour, bars, .. }) in series.iter().enumerate() {
            let left = |level: usize| level as f64 - BARS_WIDTH / 2.0 + index as f64 * width;
            chart.draw_series(bars.iter().map(|&(level, bar)| {
                let corners = [
                    (left(level), height(0.0)),
                    (left(level) + 0.9 * width, height(bar.mean)),
                ];
                Rectangle::new(corners, colour.filled())
            }))?;
            let uneven = bars.iter().filter(|(_, bar)| bar.least < bar.most);
            chart.draw_series(uneven.map(|&(level, bar)| {
                let [least, most] = [bar.least, bar.most].map(height);
                let [start, middle, end] =
                    [0.25, 0.45, 0.65].map(|share| left(level) + share * width);
                let foot = [(start, least), (end, least), (middle, least)];
                let head = [(middle, most), (start, most), (end, most)];
                PathElement::new([foot, head].concat(), BLACK)
            }))?;
        }
        Ok(())
    }
}

fn draw_legend(area: &Area<'_>, series: &[Series<'_>]) -> Result<()> {
    let step = (SIZE.0 as i32 - 80) / LEGEND_COLUMNS as i32;
    for (index, Series { agent, colour, .. }) in series.iter().enumerate() {
        let x = 80 + step * (index % LEGEND_COLUMNS) as i32;
        let y = LEGEND_ROW_HEIGHT as i32 * (index / LEGEND_COLUMNS) as i32;
        area.draw(&Rectangle::new([(x, y), (x + 12, y + 12)], colour.filled()))?;
        area.draw(&Text::new(*agent, (x + 17, y + 1), (FONT, 16)))?;
    }
    Ok(())
}

fn short_number(number: f64) -> String {
    let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units
        .into_iter()
        .find(|(size, _)| number.abs().round() >= *size)
        .unwrap_or((1.0, ""));
    format!("{}{unit}", super::summary::rounded(number / size))
}
