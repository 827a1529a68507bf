//! `report.html`: one page that needs no other file.

use super::claims::{CLAIMS, READING};
use super::escape::html_text;
use super::evidence::Evidence;
use super::figures::Figure;
use super::summary::{Summaries, Summary, confidence_interval, rounded};
use super::table::{NOT_THE_THESIS_LEVELS, Table};
use super::{Report, failures};

const STYLE: &str = include_str!("style.css");
const TITLE: &str = "Cluster Search and its rivals";

pub fn page(report: &Report<'_>, tables: &[Table], figures: &[Figure]) -> String {
    let sections = [
        ("Overview", overview(report, tables)),
        ("Method", method(report)),
        ("Claims", claims(report)),
        ("Figures", gallery(figures)),
        ("Tables", tables.iter().map(agent_table).collect()),
    ];
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{TITLE}</title>\n<style>\n{STYLE}</style>\n<h1>{TITLE}</h1>\n<nav>"
    );
    page.extend(
        sections
            .iter()
            .map(|(name, _)| format!("<a href=\"#{name}\">{name}</a> ")),
    );
    page += "</nav>\n";
    page.extend(
        sections
            .iter()
            .map(|(name, body)| format!("<h2 id=\"{name}\">{name}</h2>\n{body}")),
    );
    page + "</html>\n"
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", html_text(text))
}

/// The first line holds the headings. A column headed `thesis` is set in grey.
fn grid(lines: &[Vec<String>]) -> String {
    let mut html = String::from("<div class=\"scroll\"><table>\n");
    for (number, line) in lines.iter().enumerate() {
        let tag = if number == 0 { "th" } else { "td" };
        html += "<tr>";
        for (cell, heading) in line.iter().zip(&lines[0]) {
            let class = if heading == "thesis" {
                " class=\"thesis\""
            } else {
                ""
            };
            html += &format!("<{tag}{class}>{}</{tag}>", html_text(cell));
        }
        html += "</tr>\n";
    }
    html + "</table></div>\n"
}

fn interval(rate: f64, trials: usize) -> String {
    let (low, high) = confidence_interval(rate, trials);
    format!("{:.0}% to {:.0}%", 100.0 * low, 100.0 * high)
}

fn totals(levels: &[Summary]) -> [String; 5] {
    let won: f64 = levels.iter().map(Summary::win_rate).sum();
    let rate = won / levels.len() as f64;
    let [score, ticks, simulations] =
        [0, 1, 2].map(|at| levels.iter().map(|it| it.spreads[at].mean).sum());
    [
        format!("{} of {}", rounded(won), levels.len()),
        format!("{:.0}% ({})", 100.0 * rate, interval(rate, levels.len())),
        rounded(score).to_string(),
        format!("{ticks:.0}"),
        format!("{:.2} million", simulations / 1e6),
    ]
}

fn overview(report: &Report<'_>, tables: &[Table]) -> String {
    let has_published = tables
        .iter()
        .flat_map(|it| &it.rows)
        .any(|row| row.published.is_some());
    let line = |name: &str, ours: [String; 5], published: [String; 5]| {
        let pairs = ours.into_iter().zip(published);
        let cells =
            pairs.flat_map(|(ours, published)| [Some(ours), has_published.then_some(published)]);
        std::iter::once(name.into())
            .chain(cells.flatten())
            .collect()
    };
    let headings = [
        "levels won",
        "win rate (95% interval)",
        "score",
        "ticks",
        "simulations",
    ];
    let mut lines = vec![line(
        "agent",
        headings.map(String::from),
        ["thesis"; 5].map(String::from),
    )];
    for Table { agent, rows, .. } in tables {
        let ours: Vec<_> = rows.iter().map(|row| row.ours).collect();
        let published: Vec<_> = rows.iter().filter_map(|row| row.published).collect();
        let published = (!published.is_empty()).then(|| totals(&published));
        lines.push(line(agent, totals(&ours), published.unwrap_or_default()));
    }
    let mut html = grid(&lines)
        + &paragraph("Score, ticks and simulations are sums over the levels of each level's mean.");
    if report.results.settings.is_builtin {
        html += &paragraph(NOT_THE_THESIS_LEVELS);
    }
    html.extend(
        failures(report.results)
            .map(|it| format!("<p class=\"failed\">Failed: {}</p>\n", html_text(&it))),
    );
    html
}

fn method(report: &Report<'_>) -> String {
    let settings = &report.results.settings;
    let last_seed = settings
        .first_seed
        .wrapping_add(u64::from(settings.runs) - 1);
    let sentences = [
        &format!(
            "{} simulated games: {}. Each level has the seeds {} to {last_seed}. The first tick gets 25 times the budget.",
            report.results.runs.len(),
            report.method(|_| true),
            settings.first_seed,
        ),
        "The published figures are Tables A.1 to A.4 of Tobias Hecker, Abstrakte Spielbaumsuche für \
         General Game Playing (TU Darmstadt, 2017): 25 runs a level in Java GVGAI, at 40 ms a tick. \
         Our yolobot, asimov and clmcts are re-implementations, written from descriptions.",
        "The intervals are Wilson's, at 95%. For one level the trials are its runs. Over all levels \
         they are the levels, because the runs of a level resemble each other, and for an agent that \
         uses no chance they are all the same.",
        "A bar is a mean, and its whisker reaches from the least to the most. Ticks and simulations \
         have a logarithmic scale.",
    ];
    sentences.map(paragraph).concat()
}

fn claims(report: &Report<'_>) -> String {
    if report.results.settings.is_builtin {
        return paragraph(
            "The claims of the thesis are about GVGAI's levels, so these runs test none.",
        );
    }
    let (mut rows, mut verdicts) = (String::new(), Vec::new());
    for (section, claims) in CLAIMS {
        rows += &format!("<tr><th colspan=\"3\">{section}</th></tr>\n");
        for (claim, test) in *claims {
            let judge = |summaries: &Summaries, words| {
                let evidence = Evidence::new(summaries);
                let verdict = test(&evidence);
                (
                    verdict,
                    verdict_cell(verdict, words, &evidence.into_notes()),
                )
            };
            let (verdict, ours) = judge(&report.ours, ["reproduced", "not reproduced"]);
            let (_, published) = judge(&report.published, ["holds", "does not hold"]);
            rows += &format!("<tr><td>{}</td>{ours}{published}</tr>\n", html_text(claim));
            verdicts.push(verdict);
        }
    }
    let [yes, no, untested] = [Some(true), Some(false), None]
        .map(|kind| verdicts.iter().filter(|&&it| it == kind).count());
    let summary = format!(
        "Of the {} claims in chapters 6 and 7, these runs reproduce {yes} and do not reproduce {no}. \
         {untested} need agents or levels that were not run. The last column puts the same test to \
         the thesis's own tables. Open a verdict to see its figures.",
        verdicts.len()
    );
    format!(
        "{}{}<div class=\"scroll\"><table class=\"claims\">\n\
         <tr><th>claim</th><th>our runs</th><th>the thesis's tables</th></tr>\n{rows}</table></div>\n",
        paragraph(&summary),
        paragraph(READING)
    )
}

fn verdict_cell(verdict: Option<bool>, [yes, no]: [&str; 2], notes: &[String]) -> String {
    let (class, word) = match verdict {
        Some(true) => ("yes", yes),
        Some(false) => ("no", no),
        None => return "<td class=\"thesis\">not tested</td>".into(),
    };
    let notes: String = notes.iter().map(|note| paragraph(note)).collect();
    format!("<td class=\"{class}\"><details><summary>{word}</summary>{notes}</details></td>")
}

fn gallery(figures: &[Figure]) -> String {
    let games = figures.chunk_by(|a, b| a.game == b.game).map(|figures| {
        let pairs = figures
            .iter()
            .flat_map(|it| [Some(&it.ours), it.published.as_ref()]);
        let charts: String = pairs.flatten().map(String::as_str).collect();
        format!(
            "<h3>{}</h3>\n<div class=\"figures\">\n{charts}</div>\n",
            html_text(&figures[0].game)
        )
    });
    games.collect()
}

fn agent_table(table: &Table) -> String {
    let mut lines = table.cells();
    let intervals = table
        .rows
        .iter()
        .map(|row| interval(row.ours.win_rate(), row.ours.runs));
    for (line, cell) in lines
        .iter_mut()
        .zip(std::iter::once("95% interval".into()).chain(intervals))
    {
        line.insert(3, cell);
    }
    let notes: String = table.notes.iter().map(|note| paragraph(note)).collect();
    format!(
        "<h3>{}</h3>\n{}{notes}",
        html_text(&table.title),
        grid(&lines)
    )
}
