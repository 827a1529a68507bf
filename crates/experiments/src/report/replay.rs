//! The command that shows each row of `runs.csv` again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use maud::{Markup, html};

use super::escape::{printable, shell_word};
use super::folder::Folder;
use super::played::Played;
use crate::files;

const FILE_NAME: &str = "replay.txt";
pub const ACTIONS_FOLDER: &str = "actions";

/// Where the actions of a run under a CPU budget go. The name comes from the contents.
fn actions_file<'a>(played: &Played<'a>, folder: &Path) -> Option<(PathBuf, &'a str)> {
    let (row, outcome) = (played.row, &played.run.outcome);
    let (checksum, actions) = outcome.actions_checksum.zip(outcome.actions.as_deref())?;
    let name = format!("{}-{}-{checksum:08x}.txt", row.level.number, row.seed);
    Some((folder.join(ACTIONS_FOLDER).join(name), actions))
}

fn command(played: &Played<'_>, folder: &Path) -> String {
    let row = played.row;
    let flag = |name: &str, value: &str| {
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        format!(" --{name}{joint}{}", shell_word(value))
    };
    let game = flag("game", &row.game.argument);
    let place = format!("{game} --level {} --seed {}", row.level.number, row.seed);
    if let Some((path, _)) = actions_file(played, folder) {
        return format!(
            "gameplan replay {}{place}",
            shell_word(&path.to_string_lossy())
        );
    }
    let seating = (row.opponent).map(|it| format!("{} --seat {}", flag("opponent", it), row.seat));
    format!(
        "gameplan replay{place}{}{}{}",
        flag("agent", row.agent),
        seating.unwrap_or_default(),
        flag("budget", row.budget)
    )
}

/// Writes a line for each line of `runs.csv`, and the actions files that they name.
pub fn write(rows: &[Played<'_>], folder: &Folder<'_>) -> Result<()> {
    let mut text = String::from("# Each line replays the same line of runs.csv.\n");
    for played in rows {
        text += &(command(played, folder.path) + "\n");
        if let Some((path, actions)) = actions_file(played, folder.path).filter(|it| !it.0.exists())
        {
            files::make_folder(&folder.path.join(ACTIONS_FOLDER))?;
            files::write_file(&path, actions)?;
        }
    }
    folder.write(FILE_NAME, text)
}

/// How to replay any row, with each agent's first lost run as an example.
pub fn section(agents: &[&str], rows: &[Played<'_>], folder: &Path) -> Markup {
    let example = |&agent: &&str| {
        let own = || rows.iter().filter(|it| it.row.agent == agent);
        own().find(|it| !it.seat().won).or_else(|| own().next())
    };
    html! {
        p {
            "Line N of " code { (FILE_NAME) } " is the command that replays line N of "
            code { "runs.csv" } ". Run it where the experiment was run, and for an agent of your own, "
            "with your own program in place of " code { "gameplan" } ". These show the first run that "
            "each agent did not win, or else its first."
        }
        @for played in agents.iter().filter_map(example) {
            pre { (printable(&command(played, folder))) }
        }
    }
}
