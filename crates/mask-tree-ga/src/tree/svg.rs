//! Draws a tree, with each mask as a small board.
//!
//! A match leads to the right and a miss leads down, so a chain of rules reads as a list.

use std::fmt::{self, Write};

use super::{Node, Tree};
use crate::mask::Check;

const CELL: usize = 20;
/// How far the frame of an `AHEAD` stands off its board.
const FRAME: usize = 4;
const MARGIN: usize = 20;
const HEADING: usize = 64;
const GAP_ACROSS: usize = 64;
const GAP_DOWN: usize = 34;
/// The legend's width.
const MIN_WIDTH: usize = 420;

const STYLE: &str = "text{font:11px sans-serif;fill:#333}.title{font-size:14px;font-weight:bold}\
.any{fill:#ccd1d6}.asked{fill:#fff}.play{fill:#1b7f4b}.any,.asked,.play{stroke:#667}\
.own,.other,.link,.ahead{fill:none;stroke-width:2}.own{stroke:#1f5fbf}.other{stroke:#c2410c}\
.link{stroke:#889;stroke-width:1.2}.ahead{stroke:#7c3aed;stroke-dasharray:4 3}\
.number{fill:#fff;font-weight:bold;text-anchor:middle}";

impl Tree {
    /// The tree as an SVG document.
    pub fn to_svg(&self) -> String {
        Drawing(self).to_string()
    }
}

struct Drawing<'t>(&'t Tree);

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tree = self.0;
        let corners = self.corners();
        let (across, down) = self.board_size();
        let right = corners.iter().map(|&(x, _)| x + across);
        let width = right.fold(MIN_WIDTH, usize::max) + MARGIN;
        let height = corners.last().map_or(0, |&(_, y)| y) + down + MARGIN;
        let (nodes, board, reading) = (tree.nodes(), tree.board, tree.reading);
        let plural = if nodes == 1 { "" } else { "s" };
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>{STYLE}</style>
<rect width="100%" height="100%" fill="#fff"/>
<text class="title" x="{MARGIN}" y="24">{nodes} node{plural}, board {board}, {reading} reading</text>"##
        )?;
        legend(f)?;
        (0..nodes).try_for_each(|at| self.node(f, at, &corners))?;
        f.write_str("</svg>\n")
    }
}

impl Drawing<'_> {
    fn board_size(&self) -> (usize, usize) {
        (self.0.board.columns() * CELL, self.0.board.rows() * CELL)
    }

    /// Each node's top left corner. A leaf ends a row.
    fn corners(&self) -> Vec<(usize, usize)> {
        let (across, down) = self.board_size();
        let mut corners = vec![(MARGIN, 0); self.0.nodes()];
        let mut y = HEADING + MARGIN;
        for (at, node) in self.0.nodes.iter().enumerate() {
            corners[at].1 = y;
            if let Node::Test { miss, .. } = *node {
                corners[at + 1].0 = corners[at].0 + across + GAP_ACROSS;
                corners[at + usize::from(miss)].0 = corners[at].0;
            } else {
                y += down + GAP_DOWN;
            }
        }
        corners
    }

    fn node(&self, f: &mut impl Write, at: usize, corners: &[(usize, usize)]) -> fmt::Result {
        let (node, board) = (self.0.nodes[at], self.0.board);
        let ((x, y), (across, down)) = (corners[at], self.board_size());
        if node == Node::Found {
            let (middle, centre) = (y + down / 2, x + across / 2);
            let (top, baseline) = (middle - CELL / 2, middle + 4);
            return writeln!(
                f,
                r#"<rect class="play" x="{x}" y="{top}" width="{across}" height="{CELL}"/><text class="number" x="{centre}" y="{baseline}">ahead</text>"#
            );
        }
        for cell in 0..board.cells() {
            let corner = (
                x + cell % board.columns() * CELL,
                y + cell / board.columns() * CELL,
            );
            match node {
                Node::Test { mask, .. } => check(f, corner, mask.check(cell))?,
                _ if node == Node::Action(cell as u8) => play(f, corner, &(cell + 1).to_string())?,
                _ => check(f, corner, Check::Any)?,
            }
        }
        if let Node::Test { ahead, miss, .. } = node {
            let (right, middle, centre, bottom) =
                (x + across, y + down / 2, x + across / 2, y + down);
            // An arrow ends at what is drawn, which for look-ahead is not the board's edge.
            let edge = |to: usize| match self.0.nodes[to] {
                Node::Test { ahead: true, .. } => (corners[to].0 - FRAME, corners[to].1 - FRAME),
                Node::Found => (corners[to].0, corners[to].1 + (down - CELL) / 2),
                _ => corners[to],
            };
            let (beside, below) = (edge(at + 1).0, edge(at + usize::from(miss)).1);
            write!(
                f,
                r#"<path class="link" d="M{right} {middle}H{beside}m-7 -4l7 4l-7 4M{centre} {bottom}V{below}m-4 -7l4 7l4 -7"/><text x="{}" y="{}">match</text><text x="{}" y="{}">miss</text>"#,
                right + 12,
                middle - 6,
                centre + 7,
                bottom + 20,
            )?;
            if ahead {
                let (width, height) = (across + 2 * FRAME, down + 2 * FRAME);
                write!(
                    f,
                    r#"<rect class="ahead" x="{}" y="{}" width="{width}" height="{height}"/><text x="{}" y="{}">ahead</text>"#,
                    x - FRAME,
                    y - FRAME,
                    right + 12,
                    middle + 14,
                )?;
            }
        }
        writeln!(f)
    }
}

fn legend(f: &mut impl Write) -> fmt::Result {
    let corner = |index: usize| (MARGIN + index * 88, 38);
    for (index, label) in ["empty", "own", "opponent", "any", "play"]
        .iter()
        .enumerate()
    {
        let (x, y) = corner(index);
        match Check::ALL.get(index) {
            Some(&asked) => check(f, (x, y), asked)?,
            None => play(f, (x, y), "")?,
        }
        writeln!(
            f,
            r#"<text x="{}" y="{}">{label}</text>"#,
            x + CELL + 5,
            y + 14
        )?;
    }
    Ok(())
}

fn square(f: &mut impl Write, (x, y): (usize, usize), class: &str) -> fmt::Result {
    write!(
        f,
        r#"<rect class="{class}" x="{x}" y="{y}" width="{CELL}" height="{CELL}"/>"#
    )
}

fn check(f: &mut impl Write, (x, y): (usize, usize), check: Check) -> fmt::Result {
    square(f, (x, y), if check == Check::Any { "any" } else { "asked" })?;
    match check {
        Check::Own => write!(
            f,
            r#"<path class="own" d="M{x} {y}m5 5l10 10m0 -10l-10 10"/>"#
        ),
        Check::Other => write!(
            f,
            r#"<circle class="other" cx="{}" cy="{}" r="5.5"/>"#,
            x + CELL / 2,
            y + CELL / 2
        ),
        Check::Empty | Check::Any => Ok(()),
    }
}

fn play(f: &mut impl Write, (x, y): (usize, usize), label: &str) -> fmt::Result {
    square(f, (x, y), "play")?;
    write!(
        f,
        r#"<text class="number" x="{}" y="{}">{label}</text>"#,
        x + CELL / 2,
        y + 14
    )
}
