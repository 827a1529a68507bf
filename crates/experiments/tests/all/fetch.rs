use std::process::Command;

use crate::support::{Desk, Ran, in_workspace};

fn git(desk: &Desk, line: &str) -> String {
    let identity = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
    let mut git = Command::new("git");
    git.current_dir(desk.path("origin"))
        .args(identity.split(' '))
        .args(line.split(' '));
    let ran = git.output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    String::from_utf8(ran.stdout).unwrap().trim().into()
}

fn commit(desk: &Desk) -> String {
    git(desk, "add .");
    git(desk, "commit --quiet --message change");
    git(desk, "rev-parse HEAD")
}

/// A repository laid out as GVGAI's, and the first of its two commits.
fn desk_with_origin() -> (Desk, String) {
    let desk = Desk::new();
    for file in ["hedges.txt", "hedges_lvl0.txt"] {
        let text = std::fs::read(in_workspace("crates/gridgame/games").join(file)).unwrap();
        desk.write(&format!("origin/examples/gridphysics/{file}"), text);
    }
    desk.write("origin/sprites/large.png", "not needed");
    desk.write("origin/LICENSE.txt", "The first licence.");
    git(&desk, "init --quiet");
    let first = commit(&desk);
    desk.write("origin/LICENSE.txt", "The second licence.");
    commit(&desk);
    (desk, first)
}

fn entries(desk: &Desk) -> usize {
    desk.path("").read_dir().unwrap().count()
}

#[test]
fn the_games_of_one_commit_arrive_with_their_licence_and_can_be_played() {
    let (desk, first) = desk_with_origin();
    let line = format!("fetch --from origin --commit {first}");
    let said = desk.run(&line).success();
    assert!(
        said.contains(&first) && said.contains("The first licence."),
        "{said}"
    );
    assert!(!desk.path("gvgai/sprites").exists());
    let rows = desk
        .run("thesis --gvgai gvgai --games all --agents bfs --quick --json")
        .json();
    assert_eq!(rows[0]["game"], "hedges");

    let again = desk.run(&line);
    assert!(again.stderr.contains("fetched before"));
    assert_eq!(again.success(), said);
}

#[test]
fn a_copy_without_our_commit_gives_its_newest_and_says_so() {
    let (desk, _) = desk_with_origin();
    std::fs::create_dir(desk.path("empty")).unwrap();
    for into in ["empty", "empty", "a/new/folder"] {
        let ran = desk.run(&format!("fetch --from origin --into {into}"));
        assert!(
            ran.stderr
                .contains("warning: this copy lacks GVGAI's commit e58ff65"),
            "{}",
            ran.stderr
        );
        assert!(ran.success().contains("The second licence."));
        assert!(
            desk.path(into)
                .join("examples/gridphysics/hedges.txt")
                .exists()
        );
    }
}

#[test]
fn a_failed_fetch_leaves_nothing_behind_and_harms_nothing() {
    let (desk, _) = desk_with_origin();
    desk.write("notes/mine.txt", "keep");
    desk.run("fetch --from origin --into notes")
        .assert_fails(1, "notes: it is not empty");
    desk.run("fetch --from notes")
        .assert_fails(1, "cannot fetch the games");
    desk.run("fetch --from origin --commit no-such-tag")
        .assert_fails(1, "no-such-tag");
    let without_git = desk
        .command("fetch --from origin")
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&without_git.stderr).contains("is it installed?"));
    git(&desk, "rm -r --quiet examples");
    commit(&desk);
    desk.run("fetch --from origin")
        .assert_fails(1, "this is not GVGAI");
    assert_eq!(
        (entries(&desk), desk.read("notes/mine.txt").as_str()),
        (2, "keep")
    );
}

#[test]
fn a_branch_or_a_tag_can_be_asked_for_again_until_it_moves() {
    let (desk, first) = desk_with_origin();
    git(&desk, &format!("branch stable {first}"));
    git(&desk, &format!("tag --annotate --message first v1 {first}"));
    for revision in ["stable", "stable", "v1"] {
        let said = desk
            .run(&format!("fetch --from origin --commit {revision}"))
            .success();
        assert!(said.contains(&first), "{said}");
    }
    git(&desk, "branch --force stable HEAD");
    desk.run("fetch --from origin --commit stable")
        .assert_fails(1, "but stable is now");
    assert_eq!(desk.read("gvgai/LICENSE.txt"), "The first licence.");
}

#[test]
fn gits_default_hash_function_does_not_matter() {
    let (desk, first) = desk_with_origin();
    let mut command = desk.command(&format!("fetch --from origin --commit {first}"));
    let ran = Ran::from(command.env("GIT_DEFAULT_HASH", "sha256").output().unwrap());
    assert!(ran.success().contains("The first licence."));

    std::fs::remove_dir_all(desk.path("origin/.git")).unwrap();
    git(&desk, "init --quiet --object-format=sha256");
    let newest = commit(&desk);
    assert!(
        desk.run("fetch --from origin --into other")
            .success()
            .contains(&newest)
    );
}

#[test]
fn a_folder_with_only_the_grid_games_gets_the_others_and_keeps_its_edits() {
    let (desk, _) = desk_with_origin();
    let others = [
        "examples/2player/duel.txt",
        "examples/contphysics/lander.txt",
    ];
    others
        .iter()
        .for_each(|file| desk.write(&format!("origin/{file}"), "a game"));
    commit(&desk);
    let has_others = || others.map(|file| desk.path("gvgai").join(file).exists());
    desk.run("fetch --from origin").success();
    assert_eq!(has_others(), [true; 2]);

    git(
        &desk,
        "-C ../gvgai sparse-checkout set examples/gridphysics",
    );
    desk.write("gvgai/examples/gridphysics/hedges.txt", "edited");
    assert_eq!(has_others(), [false; 2]);
    let ran = desk.run("fetch --from origin");
    assert!(
        ran.stderr.contains("now also has examples/2player and"),
        "{}",
        ran.stderr
    );
    assert_eq!(has_others(), [true; 2]);
    assert_eq!(desk.read("gvgai/examples/gridphysics/hedges.txt"), "edited");
}
