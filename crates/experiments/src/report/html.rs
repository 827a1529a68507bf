//! `report.html`: one page that needs no other file.

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::escape::printable;
use super::figure::Figure;
use super::folder::Folder;

pub const FILE_NAME: &str = "report.html";
const STYLE: &str = include_str!("style.css");

/// Writes a page of named `sections`.
pub fn write_page(folder: &Folder<'_>, title: &str, sections: &[(&str, Markup)]) -> Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(title)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (printable(title)) }
                nav { @for (name, _) in sections { a href={ "#" (name) } { (name) } " " } }
                @for (name, body) in sections { "\n" h2 id=(name) { (name) } (body) }
            }
        }
    };
    folder.write(FILE_NAME, page.into_string() + "\n")
}

pub fn paragraphs<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> Markup {
    html! { @for text in texts { p { (printable(text.as_ref())) } } }
}

/// Figures side by side, as far as there is room. On a phone, a wide one scrolls.
pub fn gallery<'a>(figures: impl IntoIterator<Item = &'a Figure>) -> Markup {
    html! {
        .figures {
            @for figure in figures {
                figure style={ "--points:" (figure.canvas.width) } {
                    .scroll { (figure.svg()) }
                    figcaption { (printable(&figure.caption)) }
                }
            }
        }
    }
}
