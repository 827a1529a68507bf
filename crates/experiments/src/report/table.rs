//! A table as people read it, in Markdown, LaTeX and HTML.

use anyhow::Result;
use maud::{Markup, html};

use super::escape::{latex_text, markdown_name, markdown_sentence, printable};
use super::folder::Folder;

/// A longer table continues in another float, since LaTeX never breaks one.
const LATEX_ROWS_A_PAGE: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A user's text.
    Name,
    /// Our own words or figures.
    Plain,
    Best,
    /// A figure given for reference, which HTML sets in grey.
    Reference,
}

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub kind: Kind,
}

impl Cell {
    pub fn new(text: impl ToString, kind: Kind) -> Self {
        Self {
            text: text.to_string(),
            kind,
        }
    }

    pub fn name(text: &str) -> Self {
        Self::new(text, Kind::Name)
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(text, Kind::Plain)
    }

    pub fn best_if(is_best: bool, text: impl ToString) -> Self {
        Self::new(text, if is_best { Kind::Best } else { Kind::Plain })
    }

    fn markdown(&self) -> String {
        match self.kind {
            Kind::Name => markdown_name(&self.text),
            Kind::Best => format!("**{}**", self.text),
            Kind::Plain | Kind::Reference => self.text.clone(),
        }
    }

    fn latex(&self) -> String {
        match self.kind {
            Kind::Best => format!("\\textbf{{{}}}", latex_text(&self.text)),
            _ => latex_text(&self.text),
        }
    }
}

pub struct Table {
    /// It is safe in a file's name and in a LaTeX label.
    pub name: String,
    pub title: String,
    /// The headings come first.
    pub lines: Vec<Vec<Cell>>,
    /// So many columns hold names, and are set to the left.
    pub left_columns: usize,
    /// Sentences of plain text.
    pub notes: Vec<String>,
}

impl Table {
    /// Writes `table-NAME.md` and `table-NAME.tex`.
    pub fn write(&self, folder: &Folder<'_>) -> Result<()> {
        folder.write(&format!("table-{}.md", self.name), self.markdown())?;
        folder.write(&format!("table-{}.tex", self.name), self.latex())
    }

    pub fn markdown(&self) -> String {
        let texts = |line: &Vec<Cell>| line.iter().map(Cell::markdown).collect();
        let mut lines: Vec<Vec<String>> = self.lines.iter().map(texts).collect();
        let width_of = |column: usize| {
            let widths = lines.iter().map(|line| line[column].chars().count());
            widths.fold(2, usize::max)
        };
        let widths: Vec<_> = (0..lines[0].len()).map(width_of).collect();
        let rule = |(column, width): (usize, &usize)| {
            "-".repeat(width - 1) + if column < self.left_columns { "-" } else { ":" }
        };
        lines.insert(1, widths.iter().enumerate().map(rule).collect());

        let mut text = format!("## {}\n\n", markdown_sentence(&self.title));
        for line in &lines {
            for (column, (cell, width)) in line.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - cell.chars().count());
                text += &match column < self.left_columns {
                    true => format!("| {cell}{padding} "),
                    false => format!("| {padding}{cell} "),
                };
            }
            text += "|\n";
        }
        text.extend((self.notes.iter()).map(|note| format!("\n{}\n", markdown_sentence(note))));
        text
    }

    /// `table` environments that need `graphicx`, and take their rules from `booktabs` if it is there.
    fn latex(&self) -> String {
        let line = |cells: &Vec<Cell>| {
            let cells: Vec<_> = cells.iter().map(Cell::latex).collect();
            cells.join(" & ") + " \\\\\n"
        };
        let headings = line(&self.lines[0]);
        let columns =
            "l".repeat(self.left_columns) + &"r".repeat(self.lines[0].len() - self.left_columns);
        let (title, notes) = (latex_text(&self.title), latex_text(&self.notes.join(" ")));
        let label = self.name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let mut text = String::from("% Needs \\usepackage{booktabs,graphicx}.\n");
        for (page, rows) in self.lines[1..].chunks(LATEX_ROWS_A_PAGE).enumerate() {
            let body: String = rows.iter().map(line).collect();
            let caption = match page {
                0 => format!("\\caption{{{title}. {notes}}}\n\\label{{tab:{label}}}"),
                _ => format!("\\caption{{{title}, continued.}}"),
            };
            text += &format!(
                "\\begin{{table}}\n\\centering\n{caption}\n\\smallskip\n\
                 \\providecommand\\toprule\\hline\\providecommand\\midrule\\hline\\providecommand\\bottomrule\\hline\n\
                 \\resizebox{{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}}{{!}}{{%\n\
                 \\begin{{tabular}}{{{columns}}}\n\\toprule\n{headings}\\midrule\n{body}\\bottomrule\n\
                 \\end{{tabular}}}}\n\\end{{table}}\n"
            );
        }
        text
    }

    pub fn html(&self) -> Markup {
        html! {
            h3 { (printable(&self.title)) }
            .scroll { table {
                @for (number, line) in self.lines.iter().enumerate() {
                    tr {
                        @for (column, cell) in line.iter().enumerate() {
                            @let class = match cell.kind {
                                _ if column < self.left_columns => Some("left"),
                                Kind::Best => Some("best"),
                                Kind::Reference => Some("faint"),
                                Kind::Name | Kind::Plain => None,
                            };
                            @if number == 0 {
                                th class=[class] { (printable(&cell.text)) }
                            } @else {
                                td class=[class] { (printable(&cell.text)) }
                            }
                        }
                    }
                    "\n"
                }
            } }
            @for note in &self.notes { p.note { (printable(note)) } }
        }
    }
}
