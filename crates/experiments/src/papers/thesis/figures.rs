//! Figures 6.1 to 6.24: four bar charts for each game.

use super::summary::{MEASURES, Summaries, Summary};
use crate::report::escape::file_name;
use crate::report::figure::{self, Axis, Figure, Group, PAGE_WIDTH, Series};
use crate::report::stats::Interval;
use crate::runs::{GameId, Plan};

/// The thesis's games in the order of its figures.
const FIGURE_ORDER: [&str; 6] = [
    "bait",
    "brainman",
    "catapults",
    "thecitadel",
    "labyrinth",
    "realsokoban",
];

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
        match self {
            Self::Wins => "wins",
            _ => MEASURES[self as usize - 1],
        }
    }

    fn bar(self, summary: Summary) -> Interval {
        if self == Self::Wins {
            return Interval::point(100.0 * summary.win_rate());
        }
        let spread = summary.spreads[self as usize - 1];
        Interval {
            mean: spread.mean,
            low: spread.least,
            high: spread.most,
        }
    }

    fn axis(self, values: impl Iterator<Item = f64>) -> Axis {
        let label = format!("{}: mean and range", self.name());
        match self {
            Self::Wins => Axis::linear("games won (%)", [0.0, 100.0]),
            Self::Score => Axis::linear(&label, values.chain([0.0, 1.0])),
            Self::Ticks | Self::Simulations => Axis::logarithmic(&label, values),
        }
    }
}

pub struct GameFigures<'a> {
    pub game: &'a str,
    /// Ours, and the one from the thesis's tables on the same axis.
    pub pairs: [(Figure, Option<Figure>); 4],
}

pub fn by_game<'a>(
    plan: &'a Plan,
    series: &[Series],
    ours: &Summaries,
    published: &Summaries,
) -> Vec<GameFigures<'a>> {
    let place_of = |game: &GameId| FIGURE_ORDER.iter().position(|&name| name == game.name);
    let mut games = Vec::from_iter(&plan.games);
    games.sort_by_key(|game| place_of(game).unwrap_or(usize::MAX));
    let figures = |game: &'a GameId| GameFigures {
        game: &game.name,
        pairs: Measure::ALL.map(|measure| {
            let number = place_of(game).map(|place| 4 * place + measure as usize + 1);
            pair(game, measure, number, series, [ours, published])
        }),
    };
    games.into_iter().map(figures).collect()
}

fn pair(
    game: &GameId,
    measure: Measure,
    number: Option<usize>,
    series: &[Series],
    summaries: [&Summaries; 2],
) -> (Figure, Option<Figure>) {
    let [ours, published] = summaries.map(|summaries| {
        let bar =
            |one: &Series, level| Some(measure.bar(summaries.get(&one.name, &game.name, level)?));
        let numbers = || game.levels.iter().map(|level| level.number);
        let has_bars = |one: &&Series| numbers().any(|level| bar(one, level).is_some());
        let series = Vec::from_iter(series.iter().filter(has_bars).cloned());
        let group = |level| Group {
            name: format!("level {level}"),
            bars: series.iter().map(|one| bar(one, level)).collect(),
        };
        let groups = Vec::from_iter(numbers().map(group));
        (series, groups)
    });
    let bars = ours
        .1
        .iter()
        .chain(&published.1)
        .flat_map(|group| group.bars.iter().flatten());
    let axis = measure.axis(bars.flat_map(|bar| [bar.low, bar.high]));

    let mut name = format!("{}-{}", file_name(&game.name, ""), measure.name());
    let mut caption = format!("{}, {}", game.name, measure.name());
    if let Some(number) = number {
        (name, caption) = (
            format!("6.{number}-{name}"),
            format!("Figure 6.{number}: {caption}"),
        );
    }
    let draw = |(series, groups): &(Vec<Series>, Vec<Group>), whose: &str| Figure {
        name: name.clone(),
        caption: format!("{caption}, {whose}."),
        canvas: figure::bars(series, groups, &axis, PAGE_WIDTH),
    };
    let theirs = (!published.0.is_empty()).then(|| draw(&published, "from the thesis's tables"));
    (draw(&ours, "from our runs"), theirs)
}
