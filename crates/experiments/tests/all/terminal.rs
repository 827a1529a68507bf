//! `play` and `replay`, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::support::{Desk, in_workspace};

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
/// Only a program that hangs is silent for this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    modes_before: String,
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

impl Terminal {
    fn run(desk: &Desk, line: &str) -> Self {
        let pair = native_pty_system().openpty(size(24, 80)).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_gameplan"));
        command.args(line.split(' '));
        command.cwd(desk.path(""));
        command.env_remove("NO_COLOR");
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let (keyboard, emulator) = (
            pair.master.take_writer().unwrap(),
            vt100::Parser::new(24, 80, 0),
        );
        Self {
            master: pair.master,
            child,
            keyboard,
            output,
            emulator,
            modes_before,
        }
    }

    fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Returns whether the program can still write.
    fn read_more(&mut self) -> bool {
        match self.output.recv_timeout(PATIENCE) {
            Ok(bytes) => self.emulator.process(&bytes),
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => panic!("stuck at:\n{}", self.screen()),
        }
        true
    }

    fn shows(&mut self, text: &str) -> &mut Self {
        while !self.screen().contains(text) {
            assert!(self.read_more(), "no {text:?} in:\n{}", self.screen());
        }
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for the end, which must leave the terminal as it was found.
    fn ends_restored(&mut self) -> ExitStatus {
        while self.read_more() {}
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(
            format!("{:?}", self.master.get_termios().unwrap()),
            self.modes_before
        );
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _may_have_ended = self.child.kill();
    }
}

#[test]
fn a_person_moves_undoes_restarts_and_wins_and_the_recording_has_what_counted() {
    let desk = Desk::new();
    let mut terminal = Terminal::run(&desk, "play --game depot --level 0 --record moves.txt");
    terminal
        .shows("##@@  []  ..##")
        .shows(".. bay")
        .shows("q quit");
    assert!(terminal.emulator.screen().alternate_screen());
    assert_ne!(
        terminal.emulator.screen().cell(3, 2).unwrap().fgcolor(),
        vt100::Color::Default
    );
    terminal.press(RIGHT).press(RIGHT).shows("##    @@[]..##");
    terminal.press("u").shows("##  @@[]  ..##");
    terminal.press(UP).press("r").shows("moves 0");
    terminal.press("dD").press(RIGHT).shows("You won!");
    assert!(terminal.press(LEFT).press("q").ends_restored().success());
    assert_eq!(terminal.screen().trim(), "won: score 1, moves 3");
    let recording = desk.read("moves.txt");
    assert!(
        recording.starts_with("0 1 1.0 2 ")
            && recording.ends_with(&format!("}}\n{}", "ACTION_RIGHT\n".repeat(3)))
    );
}

#[test]
fn hints_lead_to_a_win() {
    for game in ["dungeon", "springs"] {
        let desk = Desk::new();
        let mut terminal = Terminal::run(&desk, &format!("play --game {game} --level 1"));
        terminal
            .shows("q quit")
            .press("h")
            .shows("Hint from general: ");
        terminal
            .press(&"\rh".repeat(100))
            .press("q")
            .ends_restored();
        assert!(
            terminal.screen().starts_with("won: "),
            "{}",
            terminal.screen()
        );
    }
}

#[test]
fn a_hint_says_when_the_level_is_spoilt() {
    let desk = Desk::new();
    desk.write("level.txt", "wwwwww\nwoAp.w\nwwwwww");
    let mut terminal = Terminal::run(&desk, "play --game depot --level level.txt --agent bfs");
    terminal
        .shows("q quit")
        .press("h")
        .shows("bfs finds no way to win");
}

#[test]
fn a_hint_that_takes_long_can_be_asked_for_again() {
    let desk = Desk::new();
    let mut terminal = Terminal::run(&desk, "play --game depot --level 3 --agent bfs");
    terminal
        .shows("q quit")
        .press("h")
        .shows("bfs needs more time");
    terminal.press("hhhhh").shows("Hint from bfs: ");
}

#[test]
fn the_clock_lets_a_kicked_stone_slide_on() {
    let desk = Desk::new();
    desk.write("level.txt", "wwwwwwwww\nwAs....fw\nwwwwwwwww");
    let mut terminal = Terminal::run(&desk, "play --game rink --level level.txt");
    terminal
        .shows("q quit")
        .press(RIGHT)
        .shows("Things are moving");
    terminal.press("t").shows("oo|>##");
}

#[test]
fn the_terminal_is_restored_by_each_way_out() {
    let desk = Desk::new();
    for key in ["q", "\x1b", "\x03", "\x04"] {
        let mut terminal = Terminal::run(&desk, "play --game depot");
        assert!(
            terminal
                .shows("q quit")
                .press(key)
                .ends_restored()
                .success()
        );
    }
    for signal in ["TERM", "INT", "HUP"] {
        let mut terminal =
            Terminal::run(&desk, &format!("play --game depot --record {signal}.txt"));
        terminal.shows("q quit").press(RIGHT).shows("moves 1");
        let kill = format!("kill -{signal} {}", terminal.child.process_id().unwrap());
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap();
        assert!(terminal.ends_restored().signal().is_some());
        assert!(
            desk.read(&format!("{signal}.txt"))
                .ends_with("ACTION_RIGHT\n")
        );
    }

    desk.write("folder/other.txt", "");
    let mut terminal = Terminal::run(&desk, "play --game depot --record folder/moves.txt");
    terminal.shows("q quit");
    std::fs::remove_dir_all(desk.path("folder")).unwrap();
    assert_eq!(terminal.press(RIGHT).ends_restored().exit_code(), 1);
    assert!(terminal.screen().contains("folder/moves.txt: cannot write"));
}

#[test]
fn a_large_level_scrolls_with_the_avatar_at_any_size() {
    let desk = Desk::new();
    let empty_rows = (".".repeat(112) + "\n").repeat(54);
    desk.write("level.txt", format!("{empty_rows}{}opA", ".".repeat(109)));
    let mut terminal = Terminal::run(&desk, "play --game depot --level level.txt");
    terminal.shows("..[]@@").shows("q quit");
    terminal.master.resize(size(1, 1)).unwrap();
    terminal.master.resize(size(8, 30)).unwrap();
    terminal.emulator.screen_mut().set_size(8, 30);
    terminal.press(LEFT).shows("You won!").shows("[s@@");
}

#[test]
fn a_replay_runs_to_its_end_and_can_be_stepped() {
    let desk = Desk::new();
    desk.write(
        "moves.txt",
        std::fs::read(in_workspace("fixtures/formats/recording-v1.txt")).unwrap(),
    );
    let mut terminal = Terminal::run(&desk, "replay moves.txt --delay 20");
    assert!(terminal.ends_restored().success());
    assert_eq!(terminal.screen().trim(), "won: score 1, moves 3");

    let mut terminal = Terminal::run(&desk, "replay moves.txt --delay 10000");
    terminal
        .shows("q quit")
        .press(" r")
        .shows("0 of 3: START (paused)");
    terminal.press(RIGHT).press(RIGHT).shows("##    @@[]..##");
    terminal.press(LEFT).shows("1 of 3: RIGHT (paused)");
    terminal
        .press("e")
        .shows("3 of 3")
        .press(UP)
        .shows("0 of 3");
    assert!(terminal.press("q").ends_restored().success());
}

#[test]
fn without_a_terminal_play_says_what_to_use() {
    Desk::new()
        .typing("play --game depot", "")
        .assert_fails(1, "needs a terminal");
}

#[test]
fn a_person_plays_sokoban_with_hints() {
    let desk = Desk::new();
    desk.write("set.sok", "######\n#@ $.#\n######");
    let mut terminal = Terminal::run(&desk, "play --game set.sok --record moves.txt");
    terminal
        .shows("##@@  []..##")
        .press(" .")
        .press(RIGHT)
        .shows("##  @@[]..##");
    terminal
        .press("h")
        .shows("Hint from general: RIGHT")
        .press("\r")
        .shows("You won!");
    assert!(terminal.press("q").ends_restored().success());
    assert!(desk.run("replay moves.txt").success().contains("#  @*#\n"));
}

#[test]
fn a_person_plays_either_seat_against_an_agent() {
    let desk = Desk::new();
    for (flag, seat, key, actions) in [
        ("", 0, "d", "ACTION_RIGHT ACTION_"),
        (" --second", 1, LEFT, " ACTION_LEFT\n"),
    ] {
        let mut terminal = Terminal::run(
            &desk,
            &format!("play --game joust --agent osla --record moves.txt{flag}"),
        );
        terminal.shows(&format!("You are player {seat}, against osla"));
        terminal
            .press(&key.repeat(3))
            .shows("moves 3")
            .press("u")
            .shows("moves 2");
        assert!(terminal.press("q").ends_restored().success());
        assert!(desk.read("moves.txt").matches(actions).count() == 2);
        assert_eq!(desk.run("replay moves.txt").stderr, "");
    }
}

#[test]
fn two_people_share_the_keyboard() {
    let desk = Desk::new();
    let mut terminal = Terminal::run(&desk, "play --game joust --agent human --record moves.txt");
    terminal
        .shows("1: arrows Enter")
        .press("d")
        .press(UP)
        .press(LEFT)
        .shows("score 0,1, moves 3");
    assert!(terminal.press("\rq").ends_restored().success());
    let ticks = "RIGHT NIL\nNIL UP\nNIL LEFT\nNIL USE\n";
    assert!(
        desk.read("moves.txt")
            .replace("ACTION_", "")
            .ends_with(ticks)
    );
}

#[test]
fn under_the_clock_two_people_move_in_one_tick() {
    let desk = Desk::new();
    let mut terminal = Terminal::run(
        &desk,
        "play --game joust --agent human --delay 10000 --record moves.txt",
    );
    terminal
        .shows("q quit")
        .press("ts")
        .press(UP)
        .press("d.")
        .shows("moves 1");
    assert!(terminal.press("q").ends_restored().success());
    assert!(
        desk.read("moves.txt")
            .contains("\nACTION_RIGHT ACTION_UP\n")
    );
}
