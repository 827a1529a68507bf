//! The figures of a comparison.

use super::figure::{self, Axis, Figure, Group, PAGE_WIDTH, Series};
use super::standings::{Overall, Standings};
use super::stats::Interval;
use super::tables::interval_method;
use crate::runs::{Plan, Results, is_timed, unit_and_amount};

pub struct Charts<'a> {
    plan: &'a Plan,
    standings: &'a [Standings<'a>],
    pub series: Vec<Series>,
}

impl<'a> Charts<'a> {
    pub fn new(results: &'a Results, standings: &'a [Standings<'a>]) -> Self {
        Self {
            plan: &results.plan,
            standings,
            series: figure::series_of(results),
        }
    }

    /// The standings that a figure shows if it has room for one budget only.
    fn last(&self) -> &Standings<'_> {
        &self.standings[self.standings.len() - 1]
    }

    fn dots(
        &self,
        name: &str,
        what: &str,
        values: &[Interval],
        axis: &Axis,
        decimals: usize,
    ) -> Figure {
        Figure {
            name: name.into(),
            caption: format!("{what}. Budget {}.", self.last().budget),
            canvas: figure::dots(&self.series, values, axis, decimals),
        }
    }

    pub fn summary(&self) -> Figure {
        let values: Vec<_> = self.last().agents.iter().map(percent_won).collect();
        let what = format!(
            "Win rate over all games, with {}",
            interval_method(self.plan)
        );
        self.dots("summary", &what, &values, &percent_axis(), 0)
    }

    pub fn score(&self) -> Figure {
        let values: Vec<_> = self
            .last()
            .agents
            .iter()
            .map(|it| it.normalised_score)
            .collect();
        let what = format!(
            "Score, from each game's lowest (0) to its highest (1), with {}",
            interval_method(self.plan)
        );
        self.dots("score", &what, &values, &score_axis(), 2)
    }

    pub fn elo(&self) -> Option<Figure> {
        let values: Vec<_> = self
            .last()
            .agents
            .iter()
            .map(|it| it.elo)
            .collect::<Option<_>>()?;
        let what = "Elo ratings from the round robin, with 95% confidence intervals";
        Some(self.dots("elo", what, &values, &elo_axis(&values), 0))
    }

    pub fn games(&self) -> Figure {
        let agents = &self.last().agents;
        let group = |(index, name): (usize, &String)| Group {
            name: name.clone(),
            bars: (agents.iter())
                .map(|agent| Some(agent.games[index].win_interval.times(100.0)))
                .collect(),
        };
        let names = self.plan.games.iter().map(|game| &game.name);
        let groups: Vec<_> = names.enumerate().map(group).collect();
        Figure {
            name: "games".into(),
            caption: format!(
                "Win rate in each game, with 95% confidence intervals over its levels, or over the \
                 runs if it has one level. Budget {}.",
                self.last().budget
            ),
            canvas: figure::bars(&self.series, &groups, &percent_axis(), PAGE_WIDTH),
        }
    }

    /// Win rate and score against budget, for each unit of which there are several budgets.
    pub fn budgets(&self) -> Vec<Figure> {
        let alike = self
            .standings
            .chunk_by(|a, b| is_timed(a.budget) == is_timed(b.budget));
        let curves = |standings: &[Standings<'_>]| {
            [
                self.curve(standings, ("", "Win rate"), percent_won, &percent_axis()),
                self.curve(
                    standings,
                    ("-score", "Score"),
                    |it| it.normalised_score,
                    &score_axis(),
                ),
            ]
        };
        alike.filter(|it| it.len() > 1).flat_map(curves).collect()
    }

    fn curve(
        &self,
        standings: &[Standings<'_>],
        (suffix, what): (&str, &str),
        measure: fn(&Overall<'_>) -> Interval,
        axis: &Axis,
    ) -> Figure {
        let amount = |it: &Standings<'_>| unit_and_amount(it.budget).1 as f64;
        let points_of = |agent: usize| {
            let point = |it: &Standings<'_>| (amount(it), measure(&it.agents[agent]));
            standings.iter().map(point).collect()
        };
        let points: Vec<_> = (0..self.series.len()).map(points_of).collect();
        let (unit, label) = match is_timed(standings[0].budget) {
            true => ("cpu", "CPU milliseconds a tick"),
            false => ("steps", "forward-model steps a tick"),
        };
        let mut caption = format!(
            "{what} against budget, with {}.",
            interval_method(self.plan)
        );
        if self.plan.has_opponents() {
            caption += " Opponents have the same budget.";
        }
        let budgets = Axis::at(label, standings.iter().map(amount).collect());
        Figure {
            name: format!("budget-{unit}{suffix}"),
            caption,
            canvas: figure::curves(&self.series, &points, &budgets, axis),
        }
    }
}

fn percent_won(agent: &Overall<'_>) -> Interval {
    agent.win_rate.times(100.0)
}

fn percent_axis() -> Axis {
    Axis::linear("win rate (%), 95% CI", [0.0, 100.0])
}

fn score_axis() -> Axis {
    Axis::linear("normalised score, 95% CI", [0.0, 1.0])
}

fn elo_axis(ratings: &[Interval]) -> Axis {
    let ends = ratings.iter().flat_map(|it| [it.low, it.high]);
    Axis::linear("Elo rating, 95% CI", ends)
}
