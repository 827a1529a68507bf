//! Charts, drawn once and written as SVG and as PDF.

mod axis;
mod bars;
mod canvas;
mod curves;
mod dots;
mod pdf;
mod style;
mod svg;

use anyhow::Result;
use maud::Markup;

pub use axis::Axis;
pub use bars::{Group, bars};
pub use canvas::{Canvas, PAGE_WIDTH};
pub use curves::curves;
pub use dots::dots;
pub use style::{Series, series_of};

use super::folder::Folder;

pub const FOLDER: &str = "figures";

pub struct Figure {
    /// The file's name, without its ending.
    pub name: String,
    /// It is not drawn, since a paper sets its own.
    pub caption: String,
    pub canvas: Canvas,
}

impl Figure {
    pub fn svg(&self) -> Markup {
        svg::image(&self.canvas, &self.caption)
    }

    /// Writes both files into the `figures` of `folder`.
    pub fn write(&self, folder: &Folder<'_>) -> Result<()> {
        let name = |ending: &str| format!("{FOLDER}/{}.{ending}", self.name);
        folder.write(&name("svg"), self.svg().into_string() + "\n")?;
        folder.write(&name("pdf"), pdf::document(&self.canvas))
    }
}
