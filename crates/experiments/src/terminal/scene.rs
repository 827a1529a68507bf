//! A state as lines of text.

use std::ops::Range;

use anstyle::{RgbColor, Style};
use gridgame::draw::{Artist, Glyph};
use gridgame::{GridGame, State};
use search_core::grid::{Action, Glance};
use search_core::rand::SeedableRng;
use search_core::{AsPuzzle, Game, Observe, Status};

use crate::games::vgdl::Loaded;
use crate::terminal::output::printable;

const CELL_COLUMNS: usize = 2;
/// A new missile stands still for one tick.
const TICKS_TO_SHOW_MOTION: usize = 2;

pub struct Scene<'g> {
    game: &'g GridGame,
    artist: Artist<'g>,
    title: String,
    has_colour: bool,
}

impl<'g> Scene<'g> {
    pub fn new(loaded: &'g Loaded) -> Self {
        let name = std::path::Path::new(loaded.level.name()).file_stem();
        Self {
            game: &loaded.game,
            artist: Artist::new(&loaded.game),
            title: name.unwrap_or_default().to_string_lossy().into(),
            has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        }
    }

    /// The result so far, in one line.
    pub fn standing(&self, state: &State) -> String {
        let status = match state.status() {
            Status::Playing => "playing",
            Status::Won => "won",
            Status::Lost | Status::Drawn => "lost",
        };
        let mut line = format!(
            "{status}: score {}, moves {}",
            state.score(),
            state.ticks_played()
        );
        let health = Some(("health", self.game.health(state))).filter(|&(_, points)| points != 0);
        for (name, amount) in health.into_iter().chain(self.game.resources(state)) {
            line += &format!(", {} {amount}", printable(name));
        }
        line
    }

    /// The whole level, without colour.
    pub fn plain_board(&self, state: &State) -> String {
        let line = |row: &Vec<Glyph>| {
            String::from_iter(row.iter().flat_map(|it| it.text))
                .trim_end()
                .to_owned()
                + "\n"
        };
        self.artist.glyphs(state).iter().map(line).collect()
    }

    /// Whether waiting would change anything that can be seen.
    pub fn is_moving(&self, state: &State) -> bool {
        let (mut later, mut dice) = (state.clone(), SeedableRng::seed_from_u64(0));
        for _ in 0..TICKS_TO_SHOW_MOTION {
            self.game
                .as_puzzle()
                .apply(&mut later, Action::Nil, &mut dice);
        }
        let (before, after) = (self.glance(state), self.glance(&later));
        (before.avatar, before.layout) != (after.avatar, after.layout)
    }

    /// A screenful. A level that does not fit is shown around the avatar.
    pub fn lines(
        &self,
        state: &State,
        footer: [&str; 2],
        (columns, rows): (usize, usize),
    ) -> Vec<String> {
        let fitted = |text: &str| {
            printable(text)
                .chars()
                .take(columns.saturating_sub(1))
                .collect()
        };
        let avatar = self
            .glance(state)
            .avatar
            .map(|it| it.cell)
            .unwrap_or_default();
        let mut lines = vec![fitted(&format!("{}  {}", self.title, self.standing(state)))];
        let across = window(
            self.artist.columns(),
            columns.saturating_sub(1) / CELL_COLUMNS,
            avatar.x,
        );
        let down = window(
            self.artist.rows(),
            rows.saturating_sub(1 + footer.len()),
            avatar.y,
        );
        for row in &self.artist.glyphs(state)[down] {
            lines.push(
                row[across.clone()]
                    .iter()
                    .map(|it| self.styled(it))
                    .collect(),
            );
        }
        let room = rows.saturating_sub(lines.len() + footer.len());
        lines.extend(self.legend(state, columns).into_iter().take(room));
        lines.extend(footer.map(fitted));
        lines.truncate(rows);
        lines
    }

    fn legend(&self, state: &State, columns: usize) -> Vec<String> {
        let (mut lines, mut used) = (Vec::new(), columns);
        for (name, glyph) in self.artist.legend(state) {
            let label = format!(" {}  ", printable(name));
            let width = CELL_COLUMNS + label.chars().count();
            if used + width >= columns {
                lines.push(String::new());
                used = 0;
            }
            used += width;
            if let Some(line) = lines.last_mut() {
                *line += &(self.styled(&glyph) + &label);
            }
        }
        lines
    }

    fn glance(&self, state: &State) -> Glance {
        let mut glance = Glance::default();
        self.game.observe(state, &mut glance);
        glance
    }

    fn styled(&self, glyph: &Glyph) -> String {
        let text = String::from_iter(glyph.text);
        if !self.has_colour {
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
