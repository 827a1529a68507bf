//! `gameplan replay`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use crossterm::event::KeyCode;
use search_core::Player;

use super::choice::{LevelFlags, SeatFlags, warnings_of};
use crate::files::{self, actions, recording};
use crate::games::Timeline;
use crate::registry::Registry;
use crate::terminal::output::{self, bad_usage};
use crate::terminal::pictures::Painter;
use crate::terminal::{Input, Screen, TICK, scene};

const KEYS: &str = "space pause  left right step  up down 10  e end  r restart  q quit";
/// The end stays on the screen for this many ticks.
const LAST_PAUSE: u32 = 12;
const TICKS_A_JUMP: usize = 10;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("picture").multiple(true)))]
pub struct Options {
    /// What --record saved, or with --game any actions file
    #[arg(required_unless_present = "agent", conflicts_with_all = ["agent", "opponent", "seat", "budget"])]
    file: Option<PathBuf>,
    /// Jump to the position after N ticks [default: the first, or for --png the last]
    #[arg(long, value_name = "N")]
    tick: Option<usize>,
    /// Draw it as an animated GIF, and do not show it. An OUT that ends in .png is taken as --png
    #[arg(long, value_name = "OUT", group = "picture")]
    gif: Option<PathBuf>,
    /// Draw one position as a PNG, and do not show it
    #[arg(long, value_name = "OUT", group = "picture")]
    png: Option<PathBuf>,
    /// The pixels along the side of a cell in a picture [default: up to 36, by the level's size]
    #[arg(long, value_name = "PIXELS", requires = "picture", value_parser = clap::value_parser!(u8).range(1..))]
    tile: Option<u8>,
    /// Leave the tick and the score out of a picture
    #[arg(long, requires = "picture")]
    no_caption: bool,
    /// The milliseconds for which a tick is shown
    #[arg(long, value_name = "MS", default_value_t = TICK.as_millis() as u64, value_parser = clap::value_parser!(u64).range(20..=10_000))]
    delay: u64,
    /// A VGDL file, a Sokoban collection or a game's name, in place of the recording's own game
    #[arg(long)]
    game: Option<PathBuf>,
    #[command(flatten)]
    level: LevelFlags,
    /// In place of a file: let this agent play, as `run` does, and show its game
    #[arg(long, requires = "game")]
    agent: Option<String>,
    #[command(flatten)]
    seats: SeatFlags,
    /// The seed of the game's dice [default: the file's, or else 0]
    #[arg(long, allow_negative_numbers = true, value_parser = actions::parse_seed)]
    seed: Option<u64>,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let (gif, png) = options.pictures()?;
    let (mut timeline, seat) = options.play(registry)?;
    let (result, last) = (scene::standing(&timeline), timeline.last_tick());
    let first = options.tick.unwrap_or(0);
    ensure!(
        first <= last,
        "there is no tick {first}: the game has ticks 0 to {last}"
    );
    let delay = Duration::from_millis(options.delay);

    timeline.seek(first);
    if gif.is_some() || png.is_some() {
        let painter = Painter::new(&mut timeline, options.tile, !options.no_caption)?;
        if let Some(path) = gif {
            files::write_file(path, painter.gif(&mut timeline, delay)?)?;
        }
        if let Some(path) = png {
            timeline.seek(options.tick.unwrap_or(last));
            files::write_file(path, painter.png(&timeline)?)?;
        }
        // The line would spoil a picture on standard output.
        if gif
            .into_iter()
            .chain(png)
            .any(|it| files::standard_stream(it).is_some())
        {
            output::tell(result);
            return Ok(());
        }
    } else if Screen::is_available() {
        Screen::open_for(|screen| {
            animate(screen, &mut timeline, seat, options.tick.is_some(), delay)
        })?;
    } else {
        print_boards(&mut timeline, seat)?;
    }
    output::print(&(result + "\n"))
}

impl Options {
    /// Where the GIF and the PNG go. No file gets bytes that its name belies.
    fn pictures(&self) -> Result<(Option<&Path>, Option<&Path>)> {
        let ends_in = |path: &Path, kind| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(kind))
        };
        match (self.gif.as_deref(), self.png.as_deref()) {
            (Some(path), None) if ends_in(path, "png") => Ok((None, Some(path))),
            (Some(path), _) if ends_in(path, "png") => {
                bail!(bad_usage("with --png, --gif takes a .gif file"))
            }
            (_, Some(path)) if ends_in(path, "gif") => {
                bail!(bad_usage("--png writes a PNG: for a .gif file, use --gif"))
            }
            both => Ok(both),
        }
    }

    /// The whole game, and the seat from which it is seen.
    fn play(&self, registry: &Registry) -> Result<(Timeline, Player)> {
        let source = self.file.as_deref().map(recording::read).transpose()?;
        let level = match (&self.game, &source) {
            (Some(game), _) => self.level.load(registry, game)?,
            (None, Some(source)) => recording::enclosed_level(source, registry)?,
            (None, None) => bail!(bad_usage("give a file, or --game and --agent")),
        };
        let paths = [&self.file, &self.gif, &self.png].into_iter().flatten();
        files::check_distinct(&Vec::from_iter(paths.map(PathBuf::as_path)))?;
        for path in self.gif.iter().chain(&self.png) {
            recording::check_output(path, &level)?;
        }
        if let Some(source) = &source {
            return Ok((actions::play_back(source, &level, self.seed)?, 0));
        }
        let agent = registry.find_agent(self.agent.as_deref().unwrap_or_default())?;
        let (agents, seat) = self.seats.seating(registry, &level, &agent)?;
        let (agents, seed) = (Vec::from_iter(&agents), self.seed.unwrap_or(0));
        let played = level.play(&agents, seed, self.seats.budget)?;
        warnings_of(&played, &agents).iter().for_each(output::warn);
        Ok((Timeline::of(&level, seed, &played)?, seat))
    }
}

fn animate(
    screen: &mut Screen,
    timeline: &mut Timeline,
    seat: Player,
    mut is_paused: bool,
    delay: Duration,
) -> Result<()> {
    // A spectator of a grid game sees what either player may.
    let viewer = timeline.now().sprites()?.is_none().then_some(seat);
    loop {
        let (tick, last) = (timeline.tick(), timeline.last_tick());
        let pause = if is_paused { " (paused)" } else { "" };
        let note = format!("{tick} of {last}: {}{pause}", last_actions(timeline));
        scene::show(screen, timeline, viewer, [&note, KEYS])?;
        let wait = if tick < last {
            delay
        } else {
            delay * LAST_PAUSE
        };
        let target = match screen.next_input((!is_paused).then_some(wait))? {
            Input::Quit => return Ok(()),
            Input::Timeout if tick == last => return Ok(()),
            Input::Key(KeyCode::Left) => tick.saturating_sub(1),
            Input::Key(KeyCode::Right) => tick + 1,
            Input::Key(KeyCode::Up | KeyCode::PageUp) => tick.saturating_sub(TICKS_A_JUMP),
            Input::Key(KeyCode::Down | KeyCode::PageDown) => tick + TICKS_A_JUMP,
            Input::Key(KeyCode::End | KeyCode::Char('e')) => last,
            input => {
                match input {
                    Input::Timeout => seek_next_change(timeline, seat),
                    Input::Key(KeyCode::Char(' ')) => is_paused ^= true,
                    Input::Key(KeyCode::Home | KeyCode::Char('r')) => timeline.seek(0),
                    _ => {}
                }
                continue;
            }
        };
        is_paused = true;
        timeline.seek(target);
    }
}

/// For a pipe or a file.
fn print_boards(timeline: &mut Timeline, seat: Player) -> Result<()> {
    loop {
        let (tick, board) = (timeline.tick(), timeline.now().show(seat));
        output::print(&format!("{tick} {}\n{board}\n", last_actions(timeline)))?;
        if tick == timeline.last_tick() || output::is_closed() {
            return Ok(());
        }
        seek_next_change(timeline, seat);
    }
}

/// Goes to the next tick, and hurries through those that an agent spent thinking.
fn seek_next_change(timeline: &mut Timeline, seat: Player) {
    let before = timeline.now().show(seat);
    for tick in timeline.tick()..timeline.last_tick() {
        timeline.seek(tick + 1);
        if timeline.past()[tick].iter().any(|it| it != "NIL") || timeline.now().show(seat) != before
        {
            return;
        }
    }
}

fn last_actions(timeline: &Timeline) -> String {
    timeline
        .past()
        .last()
        .map_or("START".into(), |actions| actions.join(","))
}
