//! One agent's table, with the published figures beside ours.

use super::summary::{MEASURES, Spread, Summary, rounded};
use super::{Report, published};

pub const NOT_THE_THESIS_LEVELS: &str = "These are gameplan's built-in levels, not the thesis's, so the \
    published figures do not apply. The command gameplan fetch gets the thesis's levels, and says how \
    to play them.";

pub struct Row {
    pub game: String,
    pub level: usize,
    pub ours: Summary,
    pub published: Option<Summary>,
}

pub struct Table {
    pub agent: String,
    pub title: String,
    /// `gvgai` or `built-in`.
    pub level_set: &'static str,
    pub rows: Vec<Row>,
    /// Sentences of plain text.
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(agent: &str, report: &Report<'_>) -> Self {
        let is_builtin = report.results.settings.is_builtin;
        let row = |(game, level, ours): (&str, usize, Summary)| Row {
            game: game.into(),
            level,
            ours,
            published: report.published.get(agent, game, level),
        };
        let rows: Vec<_> = report.ours.levels_of(agent).map(row).collect();

        let mut notes = vec![totals("Ours", rows.iter().map(|row| row.ours).collect())];
        let mut title = format!(
            "{agent} on {} levels",
            if is_builtin {
                "the built-in"
            } else {
                "GVGAI's"
            }
        );
        let published: Vec<_> = rows.iter().filter_map(|row| row.published).collect();
        if let (Some(number), [_, ..]) = (published::table_number(agent), &published[..]) {
            title = format!("Table {number}: {title}, beside the thesis");
            notes.push(totals(
                "Thesis (Hecker 2017, TU Darmstadt; 40 ms a tick, in Java)",
                published,
            ));
        }
        notes.push(format!(
            "Method: {}. A figure is a mean, with the least and the most in brackets where they differ.",
            report.method(|name| name == agent),
        ));
        notes.extend(is_builtin.then(|| NOT_THE_THESIS_LEVELS.into()));
        Self {
            agent: agent.into(),
            title,
            level_set: if is_builtin { "built-in" } else { "gvgai" },
            rows,
            notes,
        }
    }

    /// The headings, then a line for each level, as people read them.
    pub fn cells(&self) -> Vec<Vec<String>> {
        let has_published = self.rows.iter().any(|row| row.published.is_some());
        let line = |game: String, level: String, ours: [String; 4], published: [String; 4]| {
            let pairs = ours.into_iter().zip(published);
            let figures = pairs
                .flat_map(|(ours, published)| [Some(ours), has_published.then_some(published)]);
            [game, level].into_iter().chain(figures.flatten()).collect()
        };
        let [score, ticks, simulations] = MEASURES;
        let headings = ["wins", score, ticks, simulations].map(String::from);
        let mut lines = vec![line(
            "game".into(),
            "level".into(),
            headings,
            ["thesis"; 4].map(String::from),
        )];
        for row in &self.rows {
            let published = row.published.map(figures).unwrap_or_default();
            lines.push(line(
                row.game.clone(),
                row.level.to_string(),
                figures(row.ours),
                published,
            ));
        }
        lines
    }
}

fn totals(whose: &str, levels: Vec<Summary>) -> String {
    let won = rounded(levels.iter().map(Summary::win_rate).sum());
    let score = rounded(levels.iter().map(|level| level.spreads[0].mean).sum());
    format!(
        "{whose}: {won} of {} levels won, score sum {score}.",
        levels.len()
    )
}

fn figures(summary: Summary) -> [String; 4] {
    let [score, ticks, simulations] = summary.spreads.map(|Spread { mean, least, most }| {
        if least == most {
            mean.to_string()
        } else {
            format!("{} ({least}, {most})", rounded(mean))
        }
    });
    [
        format!("{}/{}", summary.wins, summary.runs),
        score,
        ticks,
        simulations,
    ]
}
