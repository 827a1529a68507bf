//! Tables A.1 to A.4: one agent on each level, with the published figures beside ours.

use anyhow::Result;
use serde_json::{Value, json};

use super::published;
use super::suite::has_builtin_levels;
use super::summary::{MEASURES, Spread, Summaries, Summary, rounded};
use crate::report::escape::{csv_text, file_name};
use crate::report::table::{Cell, Kind, Table};
use crate::report::{Folder, Report, data, stats};

pub const NOT_THE_THESIS_LEVELS: &str = "These are gameplan's built-in levels, not the thesis's, so the \
    published figures do not apply. The command gameplan fetch gets the thesis's levels, and says how \
    to play them.";

struct Row<'a> {
    game: &'a str,
    level: usize,
    ours: Summary,
    published: Option<Summary>,
}

pub struct AgentTable<'a> {
    agent: &'a str,
    is_builtin: bool,
    conditions: String,
    rows: Vec<Row<'a>>,
}

impl<'a> AgentTable<'a> {
    pub fn new(
        agent: &'a str,
        report: &Report<'_>,
        ours: &'a Summaries,
        published: &Summaries,
    ) -> Self {
        let row = |(game, level, ours)| Row {
            game,
            level,
            ours,
            published: published.get(agent, game, level),
        };
        Self {
            agent,
            is_builtin: has_builtin_levels(&report.results.plan),
            conditions: report.conditions(|name| name == agent),
            rows: ours.levels_of(agent).map(row).collect(),
        }
    }

    fn level_set(&self) -> &'static str {
        if self.is_builtin { "built-in" } else { "gvgai" }
    }

    /// Our summaries of the levels, and the published ones.
    fn levels(&self) -> [Vec<Summary>; 2] {
        let rows = || self.rows.iter();
        [
            rows().map(|row| row.ours).collect(),
            rows().filter_map(|row| row.published).collect(),
        ]
    }

    /// Writes it as CSV, Markdown and LaTeX.
    pub fn write(&self, folder: &Folder<'_>) -> Result<()> {
        let columns = Vec::from_iter(figure_names());
        let columns = ["agent", "level_set", "game", "level"]
            .into_iter()
            .chain(columns.iter().map(String::as_str));
        let line = |row: &Row<'_>| {
            let figures = row.figures().map(|figure| figure.map(|it| it.to_string()));
            (
                self.agent,
                self.level_set(),
                csv_text(row.game),
                row.level,
                Vec::from_iter(figures),
            )
        };
        let table = self.table();
        let name = format!("table-{}.csv", table.name);
        data::write_csv(
            folder,
            &name,
            &Vec::from_iter(columns),
            self.rows.iter().map(line),
        )?;
        table.write(folder)
    }

    /// An object for each row, with the CSV's columns.
    pub fn json(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().map(|row| {
            let mut object =
                json!({"agent": self.agent, "level_set": self.level_set(), "game": row.game, "level": row.level});
            figure_names().zip(row.figures()).for_each(|(name, figure)| object[name] = figure.into());
            object
        })
    }

    pub fn table(&self) -> Table {
        let [ours, published] = self.levels();
        let has_published = !published.is_empty();
        let level_set = if self.is_builtin {
            "the built-in"
        } else {
            "GVGAI's"
        };
        let mut title = format!("{} on {level_set} levels", self.agent);
        let mut notes = vec![totals("Ours", &ours)];
        if let (Some(number), true) = (published::table_number(self.agent), has_published) {
            title = format!("Table {number}: {title}, beside the thesis");
            notes.push(totals(
                "Thesis (Hecker 2017, TU Darmstadt; 40 ms a tick, in Java)",
                &published,
            ));
        }
        notes.push(format!(
            "Method: {}. A figure is a mean, with the least and the most in brackets where they differ.",
            self.conditions
        ));
        notes.extend(self.is_builtin.then(|| NOT_THE_THESIS_LEVELS.into()));

        let [score, ticks, simulations] = MEASURES;
        let headings = headings(
            &["game", "level"],
            ["wins", score, ticks, simulations],
            has_published,
        );
        let line = |row: &Row<'_>| {
            let published = has_published.then(|| row.published.map(in_words).unwrap_or_default());
            beside(
                vec![Cell::name(row.game), Cell::plain(row.level)],
                in_words(row.ours),
                published,
            )
        };
        Table {
            name: file_name(self.agent, "-"),
            title,
            lines: std::iter::once(headings)
                .chain(self.rows.iter().map(line))
                .collect(),
            left_columns: 1,
            notes,
        }
    }

    /// The table with a column more, for Wilson's interval of each level's win rate.
    pub fn with_intervals(&self) -> Table {
        let interval = |row: &Row<'_>| {
            let percent = stats::wilson(row.ours.win_rate(), row.ours.runs).times(100.0);
            format!("{:.0}% to {:.0}%", percent.low, percent.high)
        };
        let column = std::iter::once("95% interval".into()).chain(self.rows.iter().map(interval));
        let mut table = self.table();
        (table.lines.iter_mut().zip(column))
            .for_each(|(line, text)| line.insert(3, Cell::plain(text)));
        table
    }
}

impl Row<'_> {
    /// One for each of [`figure_names`].
    fn figures(&self) -> impl Iterator<Item = Option<f64>> {
        let of = |summary: Summary| {
            let spreads = summary
                .spreads
                .into_iter()
                .flat_map(|it| [rounded(it.mean), it.least, it.most]);
            [summary.runs as f64, summary.wins as f64]
                .into_iter()
                .chain(spreads)
        };
        let mut published = self.published.into_iter().flat_map(of);
        of(self.ours)
            .map(Some)
            .chain(of(self.ours).map(move |_| published.next()))
    }
}

fn figure_names() -> impl Iterator<Item = String> {
    ["", "thesis_"].into_iter().flat_map(|whose| {
        let parts = |measure| ["mean", "min", "max"].map(|part| format!("{measure}_{part}"));
        let names = ["runs".into(), "wins".into()]
            .into_iter()
            .chain(MEASURES.into_iter().flat_map(parts));
        names.map(move |name| format!("{whose}{name}"))
    })
}

/// A line for each agent, with its sums over the levels.
pub fn overview(tables: &[AgentTable<'_>]) -> Table {
    let has_published = tables
        .iter()
        .flat_map(|it| &it.rows)
        .any(|row| row.published.is_some());
    let in_words = |levels: &[Summary]| {
        let [won, score, ticks, simulations] = sums(levels);
        [
            format!("{} of {}", rounded(won), levels.len()),
            rounded(score).to_string(),
            format!("{ticks:.0}"),
            format!("{:.2} million", simulations / 1e6),
        ]
    };
    let line = |table: &AgentTable<'_>| {
        let [ours, published] = table.levels();
        let published = (!published.is_empty()).then(|| in_words(&published));
        let published = has_published.then(|| published.unwrap_or_default());
        beside(vec![Cell::name(table.agent)], in_words(&ours), published)
    };
    let headings = headings(
        &["agent"],
        ["levels won", "score", "ticks", "simulations"],
        has_published,
    );
    Table {
        name: "overview".into(),
        title: "All levels".into(),
        lines: std::iter::once(headings)
            .chain(tables.iter().map(line))
            .collect(),
        left_columns: 1,
        notes: vec!["Each figure is a sum over the levels of each level's mean.".into()],
    }
}

fn headings(labels: &[&str], figures: [&str; 4], has_published: bool) -> Vec<Cell> {
    let published = has_published.then(|| ["thesis"; 4].map(String::from));
    beside(
        labels.iter().map(Cell::plain).collect(),
        figures.map(String::from),
        published,
    )
}

/// Adds our figures to `line`, each followed by the published one.
fn beside(mut line: Vec<Cell>, ours: [String; 4], published: Option<[String; 4]>) -> Vec<Cell> {
    let mut published = published.into_iter().flatten();
    for figure in ours {
        line.push(Cell::plain(figure));
        line.extend(published.next().map(|it| Cell::new(it, Kind::Reference)));
    }
    line
}

/// The levels won, and then the sum of each measure's means.
fn sums(levels: &[Summary]) -> [f64; 4] {
    let [score, ticks, simulations] =
        [0, 1, 2].map(|at| levels.iter().map(|it| it.spreads[at].mean).sum());
    [
        levels.iter().map(Summary::win_rate).sum(),
        score,
        ticks,
        simulations,
    ]
}

fn totals(whose: &str, levels: &[Summary]) -> String {
    let [won, score, ..] = sums(levels).map(rounded);
    format!(
        "{whose}: {won} of {} levels won, score sum {score}.",
        levels.len()
    )
}

fn in_words(summary: Summary) -> [String; 4] {
    let [score, ticks, simulations] =
        summary
            .spreads
            .map(|Spread { mean, least, most }| match least == most {
                true => mean.to_string(),
                false => format!("{} ({least}, {most})", rounded(mean)),
            });
    [
        format!("{}/{}", summary.wins, summary.runs),
        score,
        ticks,
        simulations,
    ]
}
