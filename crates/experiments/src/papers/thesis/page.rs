//! The thesis's `report.html`.

use anyhow::Result;
use maud::{Markup, html};

use super::claims::{CLAIMS, READING};
use super::evidence::Evidence;
use super::figures::GameFigures;
use super::suite::has_builtin_levels;
use super::summary::Summaries;
use super::tables::{self, AgentTable, NOT_THE_THESIS_LEVELS};
use crate::report::Report;
use crate::report::escape::printable;
use crate::report::figure::Figure;
use crate::report::html::{gallery, paragraphs, write_page};

const TITLE: &str = "Cluster Search and its rivals";
const METHOD: [&str; 3] = [
    "The published figures are Tables A.1 to A.4 of Tobias Hecker, Abstrakte Spielbaumsuche für \
     General Game Playing (TU Darmstadt, 2017): 25 runs a level in Java GVGAI, at 40 ms a tick. \
     Our yolobot, asimov and clmcts are re-implementations, written from descriptions.",
    "Over all levels, an interval comes from a bootstrap over the levels, because the runs of a level \
     resemble each other. For one level it is Wilson's, and the trials are its runs.",
    "A bar is a mean, and its whisker reaches from the least to the most. Ticks and simulations \
     have a logarithmic scale.",
];

/// `summaries` are ours and the published ones.
pub fn write(
    report: &Report<'_>,
    overall: &[Figure],
    games: &[GameFigures<'_>],
    tables: &[AgentTable<'_>],
    summaries: [&Summaries; 2],
) -> Result<()> {
    let is_builtin = has_builtin_levels(&report.results.plan);
    let overview = html! {
        (gallery(overall))
        (report.warnings())
        (tables::overview(tables).html())
        (paragraphs(is_builtin.then_some(NOT_THE_THESIS_LEVELS)))
    };
    let figures = html! {
        @for game in games {
            h3 { (printable(game.game)) }
            (gallery(game.pairs.iter().flat_map(|(ours, published)| [Some(ours), published.as_ref()]).flatten()))
        }
    };
    let claims = match is_builtin {
        true => paragraphs([
            "The claims of the thesis are about GVGAI's levels, so these runs test none.",
        ]),
        false => claims(summaries),
    };
    let sections = [
        ("Overview", overview),
        ("Figures", figures),
        (
            "Tables",
            html! { @for table in tables { (table.with_intervals().html()) } },
        ),
        ("Claims", claims),
        (
            "Method",
            html! { (paragraphs([report.method()])) (paragraphs(METHOD)) },
        ),
        ("Replay", report.replay_section()),
    ];
    write_page(&report.folder, TITLE, &sections)
}

fn claims([ours, published]: [&Summaries; 2]) -> Markup {
    let tests = CLAIMS.iter().flat_map(|(_, claims)| *claims);
    let verdicts = Vec::from_iter(tests.map(|(_, test)| test(&Evidence::new(ours))));
    let [yes, no, untested] = [Some(true), Some(false), None]
        .map(|kind| verdicts.iter().filter(|&&it| it == kind).count());
    let untested = match untested {
        0 => String::new(),
        _ => format!(" Another {untested} need agents or levels that were not run."),
    };
    let summary = format!(
        "Of the {} claims in chapters 6 and 7, these runs reproduce {yes} and do not reproduce {no}.\
         {untested} The last column puts the same test to the thesis's own tables. Open a verdict to \
         see its figures.",
        verdicts.len()
    );
    let columns = [
        (ours, ["reproduced", "not reproduced"]),
        (published, ["holds", "does not hold"]),
    ];
    html! {
        (paragraphs([summary.as_str(), READING]))
        .scroll { table.prose {
            tr { th { "claim" } th { "our runs" } th { "the thesis's tables" } }
            @for (section, claims) in CLAIMS {
                tr { th colspan="3" { (section) } }
                @for (claim, test) in *claims {
                    tr {
                        td { (claim) }
                        @for (summaries, words) in columns {
                            @let evidence = Evidence::new(summaries);
                            (verdict_cell(test(&evidence), words, &evidence.into_notes()))
                        }
                    }
                    "\n"
                }
            }
        } }
    }
}

fn verdict_cell(verdict: Option<bool>, [yes, no]: [&str; 2], notes: &[String]) -> Markup {
    let (class, word) = match verdict {
        Some(true) => ("yes", yes),
        Some(false) => ("no", no),
        None => return html! { td.faint { "not tested" } },
    };
    html! { td class=(class) { details { summary { (word) } (paragraphs(notes)) } } }
}
