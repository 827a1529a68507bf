//! `gameplan fetch`.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use gridgame::Source;

use crate::files;
use crate::terminal::output;

const HOME: &str = "https://github.com/GAIGResearch/GVGAI";
/// The engine is checked against GVGAI at this commit.
const COMMIT: &str = "e58ff6597319155218759cc178931e05b81b524c";
/// Every copy of GVGAI has the first. The others have its games for two and its physics games.
const GAMES: [&str; 3] = [
    "examples/gridphysics",
    "examples/2player",
    "examples/contphysics",
];
const LICENCE_FILES: [&str; 4] = ["LICENSE.txt", "LICENSE", "LICENSE.md", "COPYING"];
/// Set inside a git hook, they would aim our commands at the user's own repository.
const REPOSITORY_VARIABLES: [&str; 5] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
];

#[derive(clap::Args)]
pub struct Options {
    /// GVGAI's git repository, or a copy of it
    #[arg(long, value_name = "URL", default_value = HOME)]
    from: OsString,
    /// A new or empty folder, or one that was fetched before. `thesis --gvgai` then takes it
    #[arg(long, value_name = "DIR", default_value = "gvgai")]
    into: PathBuf,
    /// A full commit hash, a branch or a tag [default: the commit that our results are for]
    #[arg(long, value_name = "REV")]
    commit: Option<String>,
}

pub fn execute(options: &Options) -> Result<()> {
    let (into, name) = (&options.into, options.into.display());
    // Git runs in another folder.
    let from = match Path::new(&options.from) {
        local if local.exists() => std::path::absolute(local)?.into(),
        _ => options.from.clone(),
    };
    let is_free = !into.exists() || into.read_dir().is_ok_and(|mut it| it.next().is_none());
    if is_free {
        download(&from, options.commit.as_deref(), into)?;
    } else {
        ensure!(
            holds_games(into, &from, options.commit.as_deref())?,
            "{name}: it is not empty, and not what this command would fetch. Choose another --into"
        );
        match add_missing_games(into)?[..] {
            [] => output::tell(format_args!(
                "{name} was fetched before, and is left as it is"
            )),
            ref added => output::tell(format_args!(
                "{name} was fetched before, and now also has {}",
                added.join(" and ")
            )),
        }
    }
    let commit = git(into, ["rev-parse", "HEAD"])?;
    if options.commit.is_none() && commit != COMMIT {
        output::warn(format_args!(
            "this copy lacks GVGAI's commit {COMMIT}, so its newest was taken. Results may differ from ours"
        ));
    }
    output::print(&format!(
        "The games in {name} are from commit {commit}.\n\
         They are not part of gameplan, and have a licence of their own. GVGAI's is the GPL-3.\n\n{}\n\n\
         Next: gameplan thesis --gvgai {name}\n",
        licence(into)?
    ))
}

/// The folder appears whole or not at all.
fn download(from: &OsStr, commit: Option<&str>, into: &Path) -> Result<()> {
    let into = into.canonicalize().or_else(|_| std::path::absolute(into))?;
    let unwritable = || format!("{}: cannot make the folder", into.display());
    let parent = into.parent().with_context(unwritable)?;
    files::make_folder(parent)?;
    let scratch = tempfile::tempdir_in(parent).with_context(unwritable)?;
    let draft = scratch.path().join("games");
    output::tell(format_args!("fetching {}", from.display()));
    let unfetched = || format!("{}: cannot fetch the games", from.display());
    // Unlike `init`, which follows the user's defaults, a clone has the hash function of its origin.
    let clone =
        "clone --quiet --no-checkout --no-local --origin=origin --depth=1 --filter=blob:none --";
    git(
        scratch.path(),
        clone
            .split(' ')
            .map(OsStr::new)
            .chain([from, OsStr::new("games")]),
    )
    .with_context(unfetched)?;
    git(
        &draft,
        ["sparse-checkout", "set", "--cone"]
            .into_iter()
            .chain(GAMES),
    )?;

    let fetch = |revision| {
        git(
            &draft,
            [
                "fetch",
                "--quiet",
                "--depth=1",
                "--filter=blob:none",
                "--",
                "origin",
                revision,
            ],
        )
    };
    let may_take_newest = commit.is_none() && from != HOME;
    fetch(commit.unwrap_or(COMMIT))
        .or_else(|missing| {
            if may_take_newest {
                fetch("HEAD")
            } else {
                Err(missing)
            }
        })
        .and_then(|_| git(&draft, ["checkout", "--quiet", "--detach", "FETCH_HEAD"]))
        .with_context(unfetched)?;
    ensure!(
        draft.join(GAMES[0]).is_dir(),
        "{}: this is not GVGAI: it has no {}",
        from.display(),
        GAMES[0]
    );
    if !into.exists() {
        return std::fs::rename(&draft, &into).with_context(unwritable);
    }
    // The empty folder stays, since it may be the one that the user's shell is in.
    for entry in draft.read_dir().with_context(unwritable)? {
        let entry = entry.with_context(unwritable)?;
        std::fs::rename(entry.path(), into.join(entry.file_name())).with_context(unwritable)?;
    }
    Ok(())
}

fn holds_games(folder: &Path, from: &OsStr, revision: Option<&str>) -> Result<bool> {
    if !folder.join(".git").exists() || !folder.join(GAMES[0]).is_dir() {
        return Ok(false);
    }
    let head = git(folder, ["rev-parse", "HEAD"])?;
    if head.eq_ignore_ascii_case(revision.unwrap_or(COMMIT)) {
        return Ok(true);
    }
    let Some(revision) = revision else {
        return Ok(from != HOME
            && git(folder, ["config", "remote.origin.url"]).is_ok_and(|it| *it == *from));
    };
    // A tag may be an object of its own, which `^{}` follows to its commit.
    let patterns = [revision.into(), format!("{revision}^{{}}")];
    let question = ["ls-remote", "--"]
        .map(OsStr::new)
        .into_iter()
        .chain([from])
        .chain(patterns.iter().map(OsStr::new));
    let listed = git(folder, question)
        .with_context(|| format!("{}: cannot look up {revision}", from.display()))?;
    let commits = Vec::from_iter(
        listed
            .lines()
            .filter_map(|line| line.split_whitespace().next()),
    );
    if let Some(newest) = commits.last().filter(|_| !commits.contains(&&*head)) {
        bail!(
            "{}: it holds commit {head}, but {revision} is now {newest}. Remove the folder, or choose another --into",
            folder.display()
        );
    }
    Ok(!commits.is_empty())
}

/// The first release fetched the grid games alone. Gives the folders that it has added.
fn add_missing_games(folder: &Path) -> Result<Vec<&'static str>> {
    let Ok(wanted) = git(folder, ["sparse-checkout", "list"]) else {
        return Ok(Vec::new());
    };
    let mut missing = Vec::from(GAMES);
    missing
        .retain(|games| !folder.join(games).exists() && wanted.lines().all(|line| line != *games));
    if !missing.is_empty() {
        let add = ["sparse-checkout", "add"]
            .into_iter()
            .chain(missing.iter().copied());
        git(folder, add).with_context(|| {
            format!(
                "{}: cannot fetch {}",
                folder.display(),
                missing.join(" and ")
            )
        })?;
    }
    missing.retain(|games| folder.join(games).is_dir());
    Ok(missing)
}

fn licence(folder: &Path) -> Result<String> {
    let mut paths = LICENCE_FILES.iter().map(|name| folder.join(name));
    // A link could lead to any file of the user's.
    let Some(path) = paths.find(|path| path.is_file() && !path.is_symlink()) else {
        return Ok("This copy has no licence file.".into());
    };
    let is_unprintable = |character: char| character.is_control() && !character.is_whitespace();
    let text = Source::read(&path)?
        .text()
        .trim_end()
        .replace(is_unprintable, "?");
    Ok(format!("{} says:\n\n{text}", path.display()))
}

/// What git prints.
fn git(folder: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<String> {
    let mut command = Command::new("git");
    for variable in REPOSITORY_VARIABLES {
        command.env_remove(variable);
    }
    command
        .current_dir(folder)
        .args(arguments)
        .stdin(Stdio::null());
    let ran = command
        .output()
        .context("cannot run `git`: is it installed?")?;
    if !ran.status.success() {
        bail!("git says: {}", String::from_utf8_lossy(&ran.stderr).trim());
    }
    Ok(String::from_utf8_lossy(&ran.stdout).trim().into())
}
