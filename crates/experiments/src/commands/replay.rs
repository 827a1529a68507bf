//! `gameplan replay`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;
use gridgame::Recording;
use search_core::grid::Action;

use crate::files;
use crate::files::recording;
use crate::games::vgdl::Loaded;
use crate::terminal::output;
use crate::terminal::{Input, Scene, Screen, TICK, Timeline, film};

const KEYS: &str = "space pause  left and right step  r restart  q quit";
/// The end stays on the screen for this many ticks.
const LAST_PAUSE: u32 = 12;

#[derive(clap::Args)]
pub struct Options {
    /// What --record saved, or with --game and --level any actions file
    file: PathBuf,
    /// Draw it as an animated GIF, and do not show it
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// The pixels along the side of a cell in the GIF [default: up to 36, by the level's size]
    #[arg(long, value_name = "PIXELS", requires = "gif", value_parser = clap::value_parser!(u8).range(1..))]
    tile: Option<u8>,
    /// The milliseconds for which a tick is shown
    #[arg(long, value_name = "MS", default_value_t = TICK.as_millis() as u64, value_parser = clap::value_parser!(u64).range(20..=10_000))]
    delay: u64,
    /// A VGDL file or a built-in game's name, in place of the recording's own game
    #[arg(long, requires = "level")]
    game: Option<PathBuf>,
    /// Its level: a file, or a number
    #[arg(long, requires = "game")]
    level: Option<PathBuf>,
    /// The seed of the game's dice [default: the file's, or else 0]
    #[arg(long, allow_negative_numbers = true, value_parser = recording::parse_seed)]
    seed: Option<u64>,
}

pub fn execute(options: &Options) -> Result<()> {
    let (source, Recording { seed, actions, .. }) = recording::read(&options.file)?;
    let loaded = match options.game.as_ref().zip(options.level.as_ref()) {
        Some((game, level)) => Loaded::named(game, level)?,
        None => recording::enclosed_level(&source)?,
    };
    let (seed, tick) = (
        options.seed.or(seed).unwrap_or(0),
        Duration::from_millis(options.delay),
    );
    let (scene, mut timeline) = (Scene::new(&loaded), Timeline::new(&loaded.game, seed));
    actions.iter().for_each(|&action| timeline.play(action));
    // Actions after the end of the game are left out.
    let (actions, result) = (
        timeline.actions().to_vec(),
        scene.standing(timeline.state()),
    );
    timeline.rewind_to(0);

    if let Some(gif) = &options.gif {
        files::check_distinct(&[&options.file, gif])?;
        loaded.check_spared_by(gif)?;
        files::write_file(gif, film(&loaded.game, seed, &actions, options.tile, tick)?)?;
    } else if Screen::is_available() {
        Screen::open_for(|screen| animate(screen, &scene, timeline, &actions, tick))?;
    } else {
        print_boards(&scene, timeline, &actions)?;
    }
    output::print(&(result + "\n"))
}

fn animate(
    screen: &mut Screen,
    scene: &Scene,
    mut timeline: Timeline,
    actions: &[Action],
    tick: Duration,
) -> Result<()> {
    let mut is_paused = false;
    loop {
        let played = timeline.actions().len();
        let last = last_label(timeline.actions());
        let note = format!(
            "{played} of {}: {last}{}",
            actions.len(),
            if is_paused { " (paused)" } else { "" }
        );
        screen.show(&scene.lines(timeline.state(), [&note, KEYS], Screen::size()))?;
        let wait = if played < actions.len() {
            tick
        } else {
            tick * LAST_PAUSE
        };
        match (
            screen.next_input((!is_paused).then_some(wait))?,
            actions.get(played),
        ) {
            (Input::Quit, _) | (Input::Timeout, None) => return Ok(()),
            (Input::Timeout, Some(_)) => play_until_change(scene, &mut timeline, actions),
            (Input::Key(KeyCode::Char(' ')), _) => is_paused ^= true,
            (Input::Key(KeyCode::Char('r')), _) => timeline.rewind_to(0),
            (Input::Key(KeyCode::Left), _) => {
                is_paused = true;
                timeline.rewind_to(played.saturating_sub(1));
            }
            (Input::Key(KeyCode::Right), next) => {
                is_paused = true;
                next.into_iter().for_each(|&action| timeline.play(action));
            }
            _ => {}
        }
    }
}

/// For a pipe or a file.
fn print_boards(scene: &Scene, mut timeline: Timeline, actions: &[Action]) -> Result<()> {
    loop {
        let played = timeline.actions();
        let last = last_label(played);
        output::print(&format!(
            "{} {last}\n{}\n",
            played.len(),
            scene.plain_board(timeline.state())
        ))?;
        if played.len() == actions.len() {
            return Ok(());
        }
        play_until_change(scene, &mut timeline, actions);
    }
}

/// Plays the next action, and hurries through the ticks that an agent spent thinking.
fn play_until_change(scene: &Scene, timeline: &mut Timeline, actions: &[Action]) {
    let before = scene.plain_board(timeline.state());
    for &action in &actions[timeline.actions().len()..] {
        timeline.play(action);
        if action != Action::Nil || scene.plain_board(timeline.state()) != before {
            return;
        }
    }
}

fn last_label(played: &[Action]) -> String {
    played.last().map_or("START".into(), Action::to_string)
}
