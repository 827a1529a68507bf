//! A position as lines of text.

use std::ops::Range;

use anstyle::{RgbColor, Style};
use anyhow::Result;
use gridgame::GridGame;
use gridgame::draw::{Artist, Glyph};
use search_core::grid::Glance;
use search_core::{Game, Observe, Player, Status};

use super::Screen;
use super::output::printable;
use crate::games::{AnyPlaythrough, Sprites, Timeline};

const CELL_COLUMNS: usize = 2;

/// The status and the score, each with a value for each seat, as in `won,lost` and `3,0`.
pub fn result(play: &AnyPlaythrough) -> (String, String) {
    let status = |seat| match play.status(seat) {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost => "lost",
        Status::Drawn => "drawn",
    };
    let seats = 0..if play.is_over() { play.players() } else { 1 };
    let scores = (0..play.players()).map(|seat| play.score(seat).to_string());
    (
        Vec::from_iter(seats.map(status)).join(","),
        Vec::from_iter(scores).join(","),
    )
}

/// The result so far, in one line.
pub fn standing(timeline: &Timeline) -> String {
    let (status, score) = result(timeline.now());
    let mut line = format!("{status}: score {score}, moves {}", timeline.tick());
    if let Some(play) = timeline.now().downcast::<GridGame>() {
        let (game, state) = (play.game(), play.state());
        for seat in 0..game.players() {
            let health =
                Some(("health", game.health_of(state, seat))).filter(|&(_, points)| points != 0);
            let owner = if game.players() > 1 {
                format!("{seat}'s ")
            } else {
                String::new()
            };
            for (name, amount) in health.into_iter().chain(game.resources_of(state, seat)) {
                line += &format!(", {owner}{} {amount}", printable(name));
            }
        }
    }
    line
}

/// Fills the screen. A level that does not fit is shown around an avatar. Without a
/// `viewer`, it shows what any player may see.
pub fn show(
    screen: &mut Screen,
    timeline: &Timeline,
    viewer: Option<Player>,
    footer: [&str; 2],
) -> Result<()> {
    let (columns, rows) = Screen::size();
    let fitted = |text: &str| {
        printable(text)
            .chars()
            .take(columns.saturating_sub(1))
            .collect()
    };
    let mut lines = vec![fitted(&format!(
        "{}  {}",
        timeline.level().title(),
        standing(timeline)
    ))];
    let room = rows.saturating_sub(1 + footer.len());
    match timeline.now().sprites()? {
        Some(sprites) => lines.extend(board(&sprites, viewer, columns, room)),
        None => lines.extend(
            timeline
                .now()
                .show(viewer.unwrap_or(0))
                .lines()
                .take(room)
                .map(fitted),
        ),
    }
    lines.extend(footer.map(fitted));
    lines.truncate(rows);
    screen.show(&lines)
}

/// With as much of the legend as fits.
fn board(
    Sprites { game, state }: &Sprites,
    viewer: Option<Player>,
    columns: usize,
    rows: usize,
) -> Vec<String> {
    let artist = viewer.into_iter().fold(Artist::new(game), Artist::seen_by);
    let mut glance = Glance::default();
    game.observe_as(state, viewer.unwrap_or(0), &mut glance);
    let avatar = glance.avatar.map(|it| it.cell).unwrap_or_default();
    let across = window(
        artist.columns(),
        columns.saturating_sub(1) / CELL_COLUMNS,
        avatar.x,
    );
    let glyphs = &artist.glyphs(state)[window(artist.rows(), rows, avatar.y)];
    let lines = glyphs
        .iter()
        .map(|row| row[across.clone()].iter().map(styled).collect());
    lines
        .chain(legend(artist.legend(state), columns))
        .take(rows)
        .collect()
}

fn legend(entries: Vec<(&str, Glyph)>, columns: usize) -> Vec<String> {
    let (mut lines, mut used) = (Vec::new(), columns);
    for (name, glyph) in entries {
        let label = format!(" {}  ", printable(name));
        let width = CELL_COLUMNS + label.chars().count();
        if used + width >= columns {
            lines.push(String::new());
            used = 0;
        }
        used += width;
        if let Some(line) = lines.last_mut() {
            *line += &(styled(&glyph) + &label);
        }
    }
    lines
}

fn styled(glyph: &Glyph) -> String {
    let text = String::from_iter(glyph.text);
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        return text;
    }
    // Not every terminal has more than these 256.
    let colour = |[red, green, blue]: [u8; 3]| {
        Some(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into())
    };
    let style = Style::new()
        .bold()
        .fg_color(colour(glyph.ink))
        .bg_color(colour(glyph.paper));
    format!("{style}{text}{style:#}")
}

/// At most `room` of `length` cells, with `focus` as near the middle as can be.
fn window(length: usize, room: usize, focus: i32) -> Range<usize> {
    let shown = length.min(room);
    let start = usize::try_from(focus)
        .unwrap_or(0)
        .saturating_sub(shown / 2)
        .min(length - shown);
    start..start + shown
}
