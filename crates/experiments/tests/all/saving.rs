//! Saving harms no file.

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Child, Stdio};

use crate::support::{Desk, Ran};

const RECORD: &str = "run --game depot --agent bfs --record";

#[test]
fn a_save_keeps_the_mode_and_the_link_and_spares_a_protected_file() {
    let desk = Desk::new();
    desk.write("mine.txt", "old");
    symlink("mine.txt", desk.path("link")).unwrap();
    symlink("later.txt", desk.path("dangling")).unwrap();
    fs::set_permissions(desk.path("mine.txt"), Permissions::from_mode(0o640)).unwrap();
    for (link, file) in [("link", "mine.txt"), ("dangling", "later.txt")] {
        desk.run(&format!("{RECORD} {link}")).success();
        assert!(desk.path(link).is_symlink() && desk.read(file).ends_with("ACTION_RIGHT\n"));
    }
    assert_eq!(
        desk.path("mine.txt")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );

    desk.write("mine.txt", "S3\n");
    fs::set_permissions(desk.path("mine.txt"), Permissions::from_mode(0o444)).unwrap();
    for command in [RECORD, "daifugo record"] {
        desk.typing(&format!("{command} mine.txt"), "S4\n")
            .assert_fails(1, "mine.txt: cannot write the file: it is write-protected");
    }
    assert_eq!(
        (
            desk.read("mine.txt").as_str(),
            desk.path("").read_dir().unwrap().count()
        ),
        ("S3\n", 4)
    );
}

#[test]
fn devices_and_redirected_output_are_added_to() {
    let desk = Desk::new();
    assert!(
        desk.run(&format!("{RECORD} /dev/null"))
            .success()
            .starts_with("won")
    );
    assert!(
        desk.typing("daifugo record /dev/null", "S3\n")
            .success()
            .ends_with("1 trick(s).\n")
    );
    desk.run("evolve --evaluations 200 --out /dev/null --checkpoint /dev/null")
        .success();
    let piped = desk.run(&format!("{RECORD} /dev/stdout")).success();
    assert!(piped.starts_with("0 1 1.0 2 ") && piped.contains("ACTION_RIGHT\nwon"));
    for (is_appended, before) in [(true, "yesterday\n"), (false, "")] {
        desk.write("log", before);
        let log = File::options()
            .write(true)
            .append(is_appended)
            .open(desk.path("log"))
            .unwrap();
        assert!(
            desk.command(&format!("{RECORD} /dev/stdout"))
                .stdout(log)
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(desk.read("log"), format!("{before}{piped}"));
    }
}

#[test]
fn a_killed_commands_draft_is_cleared_away_and_a_live_ones_is_not() {
    let desk = Desk::new();
    let names = [".gameplan-killed.tmp", ".gameplan-living.tmp", ".tmpTheirs"];
    names.iter().for_each(|name| desk.write(name, ""));
    let living = File::open(desk.path(names[1])).unwrap();
    living.lock().unwrap();
    desk.run(&format!("{RECORD} moves.txt")).success();
    assert_eq!(
        names.map(|name| desk.path(name).exists()),
        [false, true, true]
    );
}

/// Returns once it has the log.
fn start_recording(desk: &Desk) -> Child {
    let mut command = desk.command("daifugo record night.log");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    child
}

fn finish(mut child: Child, typed: &str) -> Ran {
    child
        .stdin
        .take()
        .unwrap()
        .write_all(typed.as_bytes())
        .unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn two_writers_of_one_log_erase_nothing() {
    let desk = Desk::new();
    let first = start_recording(&desk);
    desk.typing("daifugo record night.log", "D3 D4\n")
        .assert_fails(1, "another command is recording to it");
    finish(first, "S3 S4\n").success();
    assert_eq!(desk.read("night.log"), "S3 S4\n");

    let first = start_recording(&desk);
    desk.write("night.log", "S3 S4\n# an editor's note\n");
    let ran = finish(first, "H3 H4\n");
    assert!(ran.code == Some(1) && ran.stderr.contains("another program has changed it"));
    assert_eq!(desk.read("night.log"), "S3 S4\n# an editor's note\n");
}

#[test]
fn a_log_keeps_its_bytes_and_its_encoding() {
    let desk = Desk::new();
    let shift_jis = |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let utf_16 = |text: &str| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };
    let old = "# 金曜日の大富豪の記録です\r\nC3 C4\r\n";
    for encode in [shift_jis as fn(&str) -> Vec<u8>, utf_16] {
        desk.write("night.log", encode(old));
        desk.typing("daifugo record night.log", "# 二回目\nS3\nS9\nundo\nS4\n")
            .success();
        assert_eq!(
            fs::read(desk.path("night.log")).unwrap(),
            encode(&format!("{old}# 二回目\r\nS3 S4\r\n"))
        );
    }
    desk.write("night.log", shift_jis(old));
    let ran = desk.typing("daifugo record night.log", "# 🂡\n");
    assert!(
        ran.stderr
            .contains(":1: not recorded: the file is in Shift_JIS"),
        "{}",
        ran.stderr
    );
    assert_eq!(fs::read(desk.path("night.log")).unwrap(), shift_jis(old));
}
