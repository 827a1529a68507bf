//! The games in a folder.

use std::collections::BTreeSet;
use std::path::Path;

use gridgame::Source;

use super::level::stem;
use super::{LoadedGame, MAX_FILE_BYTES, open_file, sokoban, vgdl};
use crate::Error;

/// Each VGDL game that has levels, and each Sokoban collection, in the order of their file names.
/// A game without levels and levels without a game get a warning.
pub fn games_in(folder: &Path, warn: impl Fn(String)) -> Result<Vec<LoadedGame>, Error> {
    let paths = folder
        .read_dir()
        .and_then(|entries| {
            entries
                .map(|entry| Ok(entry?.path()))
                .collect::<Result<BTreeSet<_>, _>>()
        })
        .map_err(|cause| {
            Error::Other(format!(
                "{}: cannot read the folder: {cause}",
                folder.display()
            ))
        })?;
    // Hidden files include the `._NAME` that macOS puts into archives.
    let files = paths
        .iter()
        .filter(|path| !path.is_dir() && !stem(path).starts_with('.'));
    let (levels, others): (Vec<_>, Vec<_>) =
        files.partition(|path| vgdl::split_level_name(path).is_some());
    let with_levels = levels
        .iter()
        .filter_map(|path| Some(vgdl::split_level_name(path)?.0));
    let mut unclaimed = BTreeSet::from_iter(with_levels);
    let mut games = Vec::new();
    for path in others {
        let is_text = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("txt") || it.eq_ignore_ascii_case("vgdl"));
        if sokoban::has_extension(path) || is_text && unclaimed.remove(&stem(path)) {
            games.push(open_file(path)?);
        } else if is_text && let Ok(source) = Source::read_up_to(path, MAX_FILE_BYTES) {
            if vgdl::looks_like(&source) {
                let (path, name) = (path.display(), stem(path));
                warn(format!(
                    "{path} is passed over: there is no {name}_lvlN.txt beside it"
                ));
            } else if sokoban::has_level(&source) {
                games.push(LoadedGame::from_sokoban(&source)?);
            }
        }
    }
    for name in unclaimed {
        let game = folder.join(format!("{name}.txt"));
        warn(format!(
            "the levels of {name} are passed over: there is no {}",
            game.display()
        ));
    }
    if games.is_empty() {
        return Err(Error::Other(format!(
            "{}: the folder has no game: neither a GAME.txt with its GAME_lvlN.txt, nor a Sokoban collection",
            folder.display()
        )));
    }
    Ok(games)
}
