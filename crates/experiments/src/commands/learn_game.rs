//! `gameplan learn-game`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use gridgame::sokoban::Sokoban;
use gridgame::{GridGame, Recording};
use ilp_lite::grid::{GameLearner, History, LearnedGame};
use search_core::Observe;
use search_core::grid::{Action, GridView};
use serde_json::json;

use super::level_range::LevelRange;
use crate::agents::model::{NamedTypes, check_types};
use crate::files::{self, recording};
use crate::games::Playable;
use crate::registry::Registry;
use crate::terminal::output::{self, bad_usage};
use crate::{Level, LoadedGame};

/// All that is seen is kept, at about 200 bytes a step.
const MOST_STEPS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// A VGDL file, a Sokoban collection, or a built-in grid game's name
    #[arg(long)]
    game: PathBuf,
    /// The levels to explore, such as 0-2 or 0,3 [default: all]
    #[arg(long, value_name = "A-B", value_delimiter = ',', num_args = 1..)]
    levels: Vec<LevelRange>,
    /// Recordings of the game to learn from, as `run --record` and `play --record` write them
    #[arg(long, value_name = "RECORDING", num_args = 1..)]
    watch: Vec<PathBuf>,
    /// The most steps of its own in the real game, in all levels together
    #[arg(long, value_name = "N", default_value_t = GameLearner::DEFAULT_STEPS)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MOST_STEPS))]
    steps: u64,
    /// The seed of the random walks and of the game's dice
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The Prolog file to write, for the agent model:MODEL
    #[arg(long, value_name = "MODEL")]
    out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    if options.steps == 0 && options.watch.is_empty() {
        bail!(bad_usage(
            "with --steps 0 there is nothing to learn from: add --watch"
        ));
    }
    let game = registry.open(&options.game)?;
    game.warnings().iter().for_each(output::warn);
    let levels = load(&game, &options.levels, options.seed)?;
    for level in &levels {
        level.warnings().iter().for_each(output::warn);
        recording::check_output(&options.out, level)?;
    }
    for path in &options.watch {
        files::check_distinct(&[path, &options.out])?;
    }
    let learned = match &levels[0] {
        level if level.downcast::<GridGame>().is_some() => {
            learn::<GridGame>(options, registry, &levels)?
        }
        level if level.downcast::<Sokoban>().is_some() => {
            learn::<Sokoban>(options, registry, &levels)?
        }
        level => {
            let message = format!(
                "`learn-game` is for VGDL games and Sokoban, and this is {}",
                level.kind()
            );
            bail!(bad_usage(&message))
        }
    };
    files::write_file(&options.out, learned.model.to_string())?;
    doubts(&learned).iter().for_each(output::warn);
    report(options, &learned)
}

/// At least one level.
fn load(game: &LoadedGame, ranges: &[LevelRange], seed: u64) -> Result<Vec<Level>> {
    let is_chosen =
        |number: &usize| ranges.is_empty() || ranges.iter().any(|it| it.contains(*number));
    let missing = ranges
        .iter()
        .filter_map(|it| it.first_missing(game.level_numbers()));
    // Loading a level that is missing says why.
    let numbers = missing.chain(game.level_numbers().iter().copied().filter(is_chosen));
    let levels = numbers
        .map(|number| game.level(number)?.for_seed(seed))
        .collect::<Result<Vec<_>, _>>()?;
    if levels.is_empty() {
        return Ok(vec![game.level_named(None)?]);
    }
    Ok(levels)
}

fn learn<G>(options: &Options, registry: &Registry, levels: &[Level]) -> Result<LearnedGame>
where
    G: Playable<Action = Action> + Observe<GridView> + NamedTypes,
{
    let games = Vec::from_iter(levels.iter().filter_map(Level::downcast::<G>));
    let mut learner = GameLearner::new().steps(options.steps).seed(options.seed);
    for path in &options.watch {
        learner = learner.watch(watch(path, registry, &*games[0])?);
    }
    let learned = learner.learn(&Vec::from_iter(games.iter().map(Arc::as_ref)));
    let mut learned =
        learned.with_context(|| format!("{}: cannot learn the game", options.game.display()))?;
    // The learner has seen only numbers. The names are for whoever reads the file.
    learned.model = learned.model.named(games[0].names());
    Ok(learned)
}

/// What can be seen of a recording, which must be of the same game as `sample`.
fn watch<G>(path: &Path, registry: &Registry, sample: &G) -> Result<History>
where
    G: Playable<Action = Action> + Observe<GridView> + NamedTypes,
{
    let source = recording::read(path)?;
    let name = source.name();
    ensure!(
        source.text().contains("gameplan-recording"),
        "{name}:1: the file does not say which level it plays: `run --record` and `play --record` write one that does"
    );
    // Only a VGDL game has dice.
    let seed = Recording::parse(&source)
        .ok()
        .and_then(|it| it.seed)
        .unwrap_or(0);
    let level = recording::enclosed_level(&source, registry)?.for_seed(seed)?;
    let other_game = || format!("{name}:1: the recording is of another game than --game");
    let game = level.downcast::<G>().with_context(other_game)?;
    check_types(&sample.names(), &*game)
        .map_err(anyhow::Error::msg)
        .with_context(other_game)?;
    let timeline = files::actions::play_back(&source, &level, None)?;
    let actions = timeline.past().iter().flatten().map(|it| it.parse());
    let actions = actions.collect::<Result<Vec<Action>, _>>()?;
    History::watch(&*game, seed, &actions).with_context(|| format!("{name}:1"))
}

/// Why the model should not be trusted.
fn doubts(
    LearnedGame {
        model,
        fit,
        has_chance,
        ..
    }: &LearnedGame,
) -> Vec<String> {
    let mut doubts = Vec::new();
    if *has_chance {
        doubts.push(format!(
            "the game has chance, which a model cannot express: the same actions led to different things. The rules predict {fit}"
        ));
    } else if fit.predicted < fit.ticks {
        doubts.push(format!(
            "the rules do not explain all of the game: they predict {fit}"
        ));
    }
    let left_out = output::printable(&model.left_out().join(", "));
    if !left_out.is_empty() {
        let rest = fit.predicted_apart_from_left_out;
        doubts.push(format!(
            "no rule explains how these come and go, so the model leaves them out: {left_out}. Apart from them, it predicts {rest} of the {} ticks",
            fit.ticks
        ));
    }
    if !model.knows_how_to_win() {
        doubts.push(
            "no rule says how the game is won: --watch a recording of a win, or allow more --steps"
                .into(),
        );
    }
    doubts
}

fn report(options: &Options, learned: &LearnedGame) -> Result<()> {
    let LearnedGame {
        model, fit, steps, ..
    } = learned;
    let rules = model.rules();
    if options.json {
        let rules = rules
            .iter()
            .map(|(clause, words)| json!({ "clause": clause, "words": words }));
        return output::print_json(&json!({
            "rules": Vec::from_iter(rules),
            "steps": steps,
            "ticks": fit.ticks,
            "predicted": fit.predicted,
            "share": fit.share(),
            "chance": learned.has_chance,
            "left_out": model.left_out(),
            "knows_how_to_win": model.knows_how_to_win(),
        }));
    }
    let text = String::from_iter(
        rules
            .iter()
            .map(|(clause, words)| format!("% {words}\n{clause}\n")),
    );
    let recordings = match options.watch.len() {
        1 => "1 recording".into(),
        count => format!("{count} recordings"),
    };
    output::print(&format!(
        "{text}\n% Learned from {recordings} and {steps} steps. The rules predict {fit}.\n"
    ))
}
