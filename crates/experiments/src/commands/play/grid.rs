//! One or two people at a grid game. Each key plays one tick.

use std::time::Instant;

use anyhow::{Result, bail};
use crossterm::event::KeyCode;
use gridgame::GridGame;
use search_core::grid::{Action, Glance};
use search_core::{Player, Status};

use super::Setup;
use super::adviser::{self, Adviser};
use super::opponent::Opponent;
use crate::files::{self, recording};
use crate::games::Timeline;
use crate::terminal::{Input, Screen, output, scene};

const KEYS_ALONE: &str =
    "arrows move  space use  . wait  t clock  u undo  r restart  h hint  q quit";
const KEYS_AGAINST_AGENT: &str =
    "arrows move  space use  . wait  t clock  u undo  r restart  q quit";
const KEYS_SHARED: &str =
    "0: wasd space  1: arrows Enter  . wait  t clock  u undo  r restart  q quit";
/// A new missile stands still for one tick.
const TICKS_TO_SHOW_MOTION: usize = 2;

#[derive(Clone, Copy)]
enum Command {
    /// With the seat whose key it is, when two people share the keyboard.
    Act(Player, Action),
    Wait,
    Undo,
    Restart,
    Hint,
    TakeHint,
    ToggleClock,
}

impl Command {
    fn of(key: KeyCode, is_shared: bool) -> Option<Self> {
        Some(match key {
            KeyCode::Char('w') => Self::Act(0, Action::Up),
            KeyCode::Char('s') => Self::Act(0, Action::Down),
            KeyCode::Char('a') => Self::Act(0, Action::Left),
            KeyCode::Char('d') => Self::Act(0, Action::Right),
            KeyCode::Char(' ') => Self::Act(0, Action::Use),
            KeyCode::Up => Self::Act(1, Action::Up),
            KeyCode::Down => Self::Act(1, Action::Down),
            KeyCode::Left => Self::Act(1, Action::Left),
            KeyCode::Right => Self::Act(1, Action::Right),
            KeyCode::Enter if is_shared => Self::Act(1, Action::Use),
            KeyCode::Enter => Self::TakeHint,
            KeyCode::Char('.') => Self::Wait,
            KeyCode::Backspace | KeyCode::Char('u' | 'z') => Self::Undo,
            KeyCode::Char('r') => Self::Restart,
            KeyCode::Char('h' | '?') => Self::Hint,
            KeyCode::Char('t') => Self::ToggleClock,
            _ => return None,
        })
    }
}

struct Sitting<'a> {
    setup: &'a Setup<'a>,
    timeline: Timeline,
    adviser: Option<Box<dyn Adviser>>,
    /// Made when it is needed, and anew after an undo.
    opponent: Option<Opponent>,
    /// For the present position.
    hint: Option<Result<Action, String>>,
    /// Each seat's action in the coming tick.
    chosen: Vec<Action>,
    /// When the last tick was played, if ticks pass without a key.
    clock: Option<Instant>,
}

pub fn play(setup: &Setup<'_>) -> Result<()> {
    if !Screen::is_available() {
        bail!("`play` needs a terminal. To play the actions in a file, use `trace` or `replay`");
    }
    let Setup {
        level, seed, agent, ..
    } = setup;
    let mut sitting = Sitting {
        setup,
        timeline: Timeline::new(level, *seed)?,
        adviser: agent
            .as_ref()
            .and_then(|agent| adviser::for_level(level, agent, *seed)),
        opponent: None,
        hint: None,
        chosen: vec![Action::Nil; level.players()],
        clock: None,
    };
    // A stream cannot take anything back, so it gets the moves once, at the end.
    let save = |timeline: &Timeline, is_last| match setup.record {
        Some(path) if files::is_stream(path) == is_last => {
            recording::save(path, level, &timeline.played()?)
        }
        _ => Ok(()),
    };
    Screen::open_for(|screen| {
        while let Some(command) = sitting.next_command(screen)? {
            let tick = sitting.timeline.tick();
            sitting.obey(command, screen)?;
            if sitting.timeline.tick() != tick {
                sitting.hint = None;
                save(&sitting.timeline, false)?;
            }
        }
        Ok(())
    })?;
    save(&sitting.timeline, true)?;
    sitting
        .timeline
        .now()
        .remark()
        .iter()
        .for_each(output::warn);
    output::print(&(scene::standing(&sitting.timeline) + "\n"))
}

impl Sitting<'_> {
    fn is_shared(&self) -> bool {
        self.chosen.len() > 1 && self.setup.agent.is_none()
    }

    /// Shows the game until there is something to do, or the person leaves.
    fn next_command(&self, screen: &mut Screen) -> Result<Option<Command>> {
        let clock = self.clock.filter(|_| !self.timeline.now().is_over());
        loop {
            self.show(screen, &self.note())?;
            match screen
                .next_input(clock.map(|last| self.setup.delay.saturating_sub(last.elapsed())))?
            {
                Input::Quit => return Ok(None),
                Input::Timeout => return Ok(Some(Command::Wait)),
                Input::Key(key) => {
                    if let Some(command) = Command::of(key, self.is_shared()) {
                        return Ok(Some(command));
                    }
                }
                Input::Resize => {}
            }
        }
    }

    fn obey(&mut self, command: Command, screen: &mut Screen) -> Result<()> {
        match (command, &self.hint) {
            (Command::Undo, _) => self.rewind_to(self.timeline.tick().saturating_sub(1)),
            (Command::Restart, _) => self.rewind_to(0),
            (Command::ToggleClock, _) => self.clock = self.clock.is_none().then(Instant::now),
            _ if self.timeline.now().is_over() => {}
            // Under the clock, the faster typist must not get more moves.
            (Command::Act(seat, action), _) if self.is_shared() => {
                self.chosen[seat] = action;
                if self.clock.is_none() {
                    self.play_tick()?;
                }
            }
            (Command::Act(_, action), _) | (Command::TakeHint, &Some(Ok(action))) => {
                self.chosen[self.setup.seat] = action;
                self.play_tick()?;
            }
            (Command::Wait, _) => self.play_tick()?,
            (Command::Hint, None | Some(Err(_))) if self.adviser.is_some() => {
                self.clock = None;
                self.show(screen, &format!("{} is thinking...", self.agent_name()))?;
                self.hint = self.adviser.as_mut().map(|it| it.hint(&self.timeline));
            }
            (Command::Hint | Command::TakeHint, _) => {}
        }
        Ok(())
    }

    fn play_tick(&mut self) -> Result<()> {
        for seat in 0..self.chosen.len() {
            if let Some(agent) = self
                .setup
                .agent
                .as_ref()
                .filter(|_| seat != self.setup.seat)
            {
                let opponent = match &mut self.opponent {
                    Some(opponent) => opponent,
                    none => none.insert(Opponent::new(agent, self.setup)?),
                };
                self.chosen[seat] = opponent.choose(self.timeline.now())?;
            }
            let _sokoban_has_only_moves = self.timeline.play(&self.chosen[seat].to_string());
        }
        self.opponent
            .iter_mut()
            .for_each(|it| it.watch(&self.chosen));
        self.chosen.fill(Action::Nil);
        self.clock = self.clock.map(|_| Instant::now());
        Ok(())
    }

    fn rewind_to(&mut self, tick: usize) {
        (self.clock, self.opponent) = (None, None);
        self.chosen.fill(Action::Nil);
        self.timeline.seek(tick);
    }

    fn agent_name(&self) -> &str {
        self.setup.agent.as_ref().map_or("", |it| it.name())
    }

    fn note(&self) -> String {
        let now = self.timeline.now();
        match (now.status(self.setup.seat), &self.hint) {
            _ if now.is_over() && self.is_shared() => {
                "The game is over. Press u to undo, or r to restart.".into()
            }
            (Status::Won, _) => "You won!".into(),
            (Status::Lost | Status::Drawn, _) => {
                "You lost. Press u to undo, or r to restart.".into()
            }
            (_, Some(Ok(action))) => {
                format!("Hint from {}: {action}. Enter plays it.", self.agent_name())
            }
            (_, Some(Err(cause))) => cause.clone(),
            _ if self.clock.is_some() => "The clock is running. Press t to stop it.".into(),
            _ if self.is_shared() => {
                "Each key plays a tick. Press t to start the clock, and move at once.".into()
            }
            _ if now.players() > 1 => format!(
                "You are player {}, against {}.",
                self.setup.seat,
                self.agent_name()
            ),
            _ if self.is_moving() => {
                "Things are moving. Press . to wait a tick, or t to start the clock.".into()
            }
            _ => String::new(),
        }
    }

    /// Whether waiting would change anything that can be seen.
    fn is_moving(&self) -> bool {
        let Some(mut play) = self.timeline.now().downcast::<GridGame>().cloned() else {
            return false;
        };
        let (mut before, mut after) = (Glance::default(), Glance::default());
        play.observe(0, &mut before);
        let _the_game_may_end = (0..TICKS_TO_SHOW_MOTION).try_for_each(|_| play.step(Action::Nil));
        play.observe(0, &mut after);
        (before.avatar, before.layout) != (after.avatar, after.layout)
    }

    fn show(&self, screen: &mut Screen, note: &str) -> Result<()> {
        let keys = match self.chosen.len() {
            1 => KEYS_ALONE,
            _ if self.is_shared() => KEYS_SHARED,
            _ => KEYS_AGAINST_AGENT,
        };
        let viewer = Some(self.setup.seat).filter(|_| !self.is_shared());
        scene::show(screen, &self.timeline, viewer, [note, keys])
    }
}
