//! The terminal, taken over for a while and given back however the program ends.

use std::io::{self, IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::agents::panic_message;

/// For a terminal that does not tell its size.
const USUAL_SIZE: (usize, usize) = (80, 24);
const SHORTEST_POLL: Duration = Duration::from_millis(1);

pub enum Input {
    /// Letters are in lower case.
    Key(KeyCode),
    Quit,
    Resize,
    Timeout,
}

pub struct Screen(());

impl Screen {
    pub fn is_available() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// Columns and rows.
    pub fn size() -> (usize, usize) {
        match terminal::size() {
            Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
            _ => USUAL_SIZE,
        }
    }

    /// Lends the screen to `work`. It is restored after a result, an error, a panic or a signal.
    pub fn open_for(work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        #[cfg(unix)]
        restore_on_signals().context("cannot watch for signals")?;
        let done = take_over()
            .context("cannot use the terminal")
            .and_then(|()| {
                // What a panic prints is lost with the screen, so it becomes an error.
                catch_unwind(AssertUnwindSafe(|| work(&mut Self(()))))
                    .unwrap_or_else(|panic| Err(anyhow!("panicked: {}", panic_message(panic))))
            });
        restore();
        done
    }

    pub fn show(&mut self, lines: &[String]) -> Result<()> {
        let mut frame = Vec::new();
        for (line, row) in lines.iter().zip(0..) {
            queue!(frame, cursor::MoveTo(0, row))?;
            frame.extend(line.as_bytes());
            queue!(frame, Clear(ClearType::UntilNewLine))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&frame).and_then(|()| stdout.flush());
        written.context("cannot write to the terminal")
    }

    /// Waits for a key or a new size, but no longer than `patience`.
    pub fn next_input(&mut self, patience: Option<Duration>) -> Result<Input> {
        let began = Instant::now();
        let next = || loop {
            let left = patience.map(|patience| patience.saturating_sub(began.elapsed()));
            // With no time at all, `poll` would not even look.
            if !left.map_or(Ok(true), |left| event::poll(left.max(SHORTEST_POLL)))? {
                return io::Result::Ok(Input::Timeout);
            }
            match event::read()? {
                Event::Key(key) if key.kind != KeyEventKind::Release => return Ok(input_of(key)),
                Event::Resize(..) => return Ok(Input::Resize),
                _ => {}
            }
        };
        next().context("cannot read the terminal")
    }
}

fn input_of(key: KeyEvent) -> Input {
    match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
        (KeyCode::Esc | KeyCode::Char('q' | 'Q'), _) | (KeyCode::Char('c' | 'd'), true) => {
            Input::Quit
        }
        (KeyCode::Char('h'), true) => Input::Key(KeyCode::Backspace),
        (KeyCode::Char('j'), true) => Input::Key(KeyCode::Enter),
        (KeyCode::Char(letter), _) => Input::Key(KeyCode::Char(letter.to_ascii_lowercase())),
        (code, _) => Input::Key(code),
    }
}

fn take_over() -> io::Result<()> {
    // The lock keeps a signal from restoring half of it.
    let mut stdout = io::stdout().lock();
    terminal::enable_raw_mode()?;
    execute!(
        stdout,
        terminal::EnterAlternateScreen,
        terminal::DisableLineWrap,
        cursor::Hide
    )
}

fn restore() {
    let mut stdout = io::stdout().lock();
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _terminal_may_be_gone = execute!(
            stdout,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _terminal_may_be_gone = terminal::disable_raw_mode();
    }
}

/// On a thread of its own, because the main one may be deep in a search.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let watch = move || {
        for signal in signals.forever() {
            let _no_more_frames = io::stdout().lock();
            restore();
            let _ends_the_program = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
