//! Writes results as CSV, JSON, Markdown and LaTeX.

use anyhow::Result;
use serde_json::{Value, json};

use super::escape::{csv_text, latex_text, markdown_text};
use super::summary::{MEASURES, Summary, rounded};
use super::table::{Row, Table};
use crate::runs::Results;

pub fn runs_as_csv(results: &Results) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record([
        "agent",
        "game",
        "level",
        "seed",
        "won",
        "score",
        "ticks",
        "simulations",
    ])?;
    for run in results.runs.values() {
        let task = results.settings.task(run.number);
        let name = (
            task.agent,
            csv_text(&task.level.game),
            task.level.level,
            task.seed,
        );
        let outcome = (
            u8::from(run.won),
            run.score.to_string(),
            run.ticks,
            run.simulations,
        );
        csv.serialize((name, outcome))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

pub fn as_csv(table: &Table) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(
        ["agent", "level_set", "game", "level"]
            .map(String::from)
            .into_iter()
            .chain(figure_names()),
    )?;
    for row in &table.rows {
        let labels = [
            table.agent.clone(),
            table.level_set.into(),
            csv_text(&row.game),
            row.level.to_string(),
        ];
        let figures =
            figures(row).map(|figure| figure.map(|number| number.to_string()).unwrap_or_default());
        csv.write_record(labels.into_iter().chain(figures))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

/// An object for each row, with the CSV's columns.
pub fn as_json(table: &Table) -> impl Iterator<Item = Value> {
    table.rows.iter().map(|row| {
        let mut object = json!({"agent": table.agent, "level_set": table.level_set, "game": row.game, "level": row.level});
        figure_names().zip(figures(row)).for_each(|(name, figure)| object[name] = figure.into());
        object
    })
}

fn figure_names() -> impl Iterator<Item = String> {
    ["", "thesis_"].into_iter().flat_map(|whose| {
        let spreads = MEASURES
            .into_iter()
            .flat_map(|measure| ["mean", "min", "max"].map(|part| format!("{measure}_{part}")));
        ["runs".into(), "wins".into()]
            .into_iter()
            .chain(spreads)
            .map(move |name| format!("{whose}{name}"))
    })
}

fn figures(row: &Row) -> impl Iterator<Item = Option<f64>> {
    let of = |summary: Summary| {
        let spreads = summary
            .spreads
            .into_iter()
            .flat_map(|spread| [rounded(spread.mean), spread.least, spread.most]);
        [summary.runs as f64, summary.wins as f64]
            .into_iter()
            .chain(spreads)
    };
    let mut published = row.published.into_iter().flat_map(of);
    of(row.ours)
        .map(Some)
        .chain(of(row.ours).map(move |_| published.next()))
}

pub fn as_markdown(table: &Table) -> String {
    let mut lines = table.cells();
    lines
        .iter_mut()
        .for_each(|line| line[0] = markdown_text(&line[0]));
    let width_of = |column: usize| {
        lines
            .iter()
            .map(|line| line[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..lines[0].len()).map(width_of).collect();
    let mut rule: Vec<_> = widths
        .iter()
        .map(|width| "-".repeat(width - 1) + ":")
        .collect();
    rule[0] = "-".repeat(widths[0]);
    lines.insert(1, rule);

    let mut text = format!("## {}\n\n", table.title);
    for line in &lines {
        text += &format!("| {:1$} |", line[0], widths[0]);
        text.extend(
            line.iter()
                .zip(&widths)
                .skip(1)
                .map(|(cell, width)| format!(" {cell:>width$} |")),
        );
        text.push('\n');
    }
    text.extend(table.notes.iter().map(|note| format!("\n{note}\n")));
    text
}

/// A `table` environment that needs only `graphicx`.
pub fn as_latex(table: &Table) -> String {
    let lines = table.cells();
    let line = |cells: &Vec<String>| {
        cells
            .iter()
            .map(|cell| latex_text(cell))
            .collect::<Vec<_>>()
            .join(" & ")
            + " \\\\\n"
    };
    let (headings, body) = (
        line(&lines[0]),
        lines[1..].iter().map(line).collect::<String>(),
    );
    let columns = "r".repeat(lines[0].len() - 1);
    let (title, notes) = (latex_text(&table.title), latex_text(&table.notes.join(" ")));
    format!(
        "% Needs \\usepackage{{graphicx}}.\n\\begin{{table}}\n\\centering\n\\caption{{{title}. {notes}}}\n\
         \\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n\
         \\begin{{tabular}}{{l{columns}}}\n\\hline\n{headings}\\hline\n{body}\\hline\n\
         \\end{{tabular}}}}\n\\end{{table}}\n"
    )
}
