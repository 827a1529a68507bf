//! A person at a grid game. Each key plays one tick.

use std::path::Path;

use anyhow::{Result, bail};
use crossterm::event::KeyCode;
use search_core::Status;
use search_core::grid::Action;

use super::adviser::Adviser;
use crate::agents::roster::Entry;
use crate::files::recording;
use crate::games::vgdl::Loaded;
use crate::terminal::output;
use crate::terminal::{Input, Scene, Screen, TICK, Timeline};

const KEYS: &str = "arrows move  space use  . wait  t clock  u undo  r restart  h hint  q quit";

#[derive(Clone, Copy)]
enum Command {
    Act(Action),
    Undo,
    Restart,
    Hint,
    TakeHint,
    ToggleClock,
}

impl Command {
    fn of(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::Up | KeyCode::Char('w') => Self::Act(Action::Up),
            KeyCode::Down | KeyCode::Char('s') => Self::Act(Action::Down),
            KeyCode::Left | KeyCode::Char('a') => Self::Act(Action::Left),
            KeyCode::Right | KeyCode::Char('d') => Self::Act(Action::Right),
            KeyCode::Char(' ') => Self::Act(Action::Use),
            KeyCode::Char('.') => Self::Act(Action::Nil),
            KeyCode::Backspace | KeyCode::Char('u' | 'z') => Self::Undo,
            KeyCode::Char('r') => Self::Restart,
            KeyCode::Char('h' | '?') => Self::Hint,
            KeyCode::Enter => Self::TakeHint,
            KeyCode::Char('t') => Self::ToggleClock,
            _ => return None,
        })
    }
}

struct Sitting<'a> {
    timeline: Timeline<'a>,
    scene: Scene<'a>,
    adviser: Adviser<'a>,
    /// For the present position.
    hint: Option<Result<Action, String>>,
    /// Ticks pass without a key.
    is_clock_running: bool,
}

pub fn play(loaded: &Loaded, adviser: &Entry, seed: u64, record: Option<&Path>) -> Result<()> {
    if let Some(path) = record {
        recording::prepare(path, loaded, seed)?;
    }
    if !Screen::is_available() {
        bail!("`play` needs a terminal. To play the actions in a file, use `trace` or `replay`");
    }
    let mut sitting = Sitting {
        timeline: Timeline::new(&loaded.game, seed),
        scene: Scene::new(loaded),
        adviser: Adviser::new(&loaded.game, adviser, seed),
        hint: None,
        is_clock_running: false,
    };
    Screen::open_for(|screen| {
        while let Some(command) = sitting.next_command(screen)? {
            let ticks = sitting.timeline.actions().len();
            sitting.obey(command, screen)?;
            if sitting.timeline.actions().len() != ticks {
                sitting.hint = None;
                if let Some(path) = record {
                    recording::save(path, loaded, &sitting.timeline.record()?, seed)?;
                }
            }
        }
        Ok(())
    })?;
    output::print(&(sitting.scene.standing(sitting.timeline.state()) + "\n"))
}

impl Sitting<'_> {
    /// Shows the game until there is something to do, or the person leaves.
    fn next_command(&self, screen: &mut Screen) -> Result<Option<Command>> {
        let is_ticking = self.is_clock_running && !self.timeline.state().status().is_over();
        loop {
            self.show(screen, &self.note())?;
            match screen.next_input(is_ticking.then_some(TICK))? {
                Input::Quit => return Ok(None),
                Input::Timeout => return Ok(Some(Command::Act(Action::Nil))),
                Input::Key(key) if Command::of(key).is_some() => return Ok(Command::of(key)),
                Input::Key(_) | Input::Resize => {}
            }
        }
    }

    fn obey(&mut self, command: Command, screen: &mut Screen) -> Result<()> {
        match (command, &self.hint) {
            (Command::Act(action), _) | (Command::TakeHint, &Some(Ok(action))) => {
                self.timeline.play(action)
            }
            (Command::Undo, _) => self.rewind_to(self.timeline.actions().len().saturating_sub(1)),
            (Command::Restart, _) => self.rewind_to(0),
            (Command::ToggleClock, _) => self.is_clock_running ^= true,
            (Command::Hint, None | Some(Err(_))) if !self.timeline.state().status().is_over() => {
                self.is_clock_running = false;
                self.show(screen, &format!("{} is thinking...", self.adviser.name()))?;
                self.hint = Some(
                    self.adviser
                        .hint(self.timeline.state(), self.timeline.actions()),
                );
            }
            (Command::Hint | Command::TakeHint, _) => {}
        }
        Ok(())
    }

    fn rewind_to(&mut self, ticks: usize) {
        self.is_clock_running = false;
        self.timeline.rewind_to(ticks);
    }

    fn note(&self) -> String {
        match (self.timeline.state().status(), &self.hint) {
            (Status::Won, _) => "You won!".into(),
            (Status::Lost | Status::Drawn, _) => {
                "You lost. Press u to undo, or r to restart.".into()
            }
            (_, Some(Ok(action))) => format!(
                "Hint from {}: {action}. Enter plays it.",
                self.adviser.name()
            ),
            (_, Some(Err(cause))) => cause.clone(),
            _ if self.is_clock_running => "The clock is running. Press t to stop it.".into(),
            _ if self.scene.is_moving(self.timeline.state()) => {
                "Things are moving. Press . to wait a tick, or t to start the clock.".into()
            }
            _ => String::new(),
        }
    }

    fn show(&self, screen: &mut Screen, note: &str) -> Result<()> {
        screen.show(
            &self
                .scene
                .lines(self.timeline.state(), [note, KEYS], Screen::size()),
        )
    }
}
