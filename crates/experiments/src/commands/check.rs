//! `gameplan check`.

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Origin as Location, Renderer, Snippet};
use anyhow::{Result, bail, ensure};
use gridgame::{Error, GridGame, ParameterChoice, Rules, Source, Warning, sokoban};
use serde::Serialize;
use serde_json::json;

use super::choice::ignore;
use crate::games::{self, vgdl::Files};
use crate::registry::Registry;
use crate::terminal::output::{self, counted};

/// Only the start of a longer line is quoted.
const LONGEST_LINE: usize = 2_000;

#[derive(clap::Args)]
pub struct Options {
    /// A VGDL file, a Sokoban collection, or a built-in game's name
    game: PathBuf,
    /// Level files or numbers [default: each `GAME_lvlN.txt` beside the game file]
    #[arg(value_name = "LEVEL")]
    levels: Vec<PathBuf>,
    /// List the sprite types with the numbers by which agents and observations know them
    #[arg(long)]
    types: bool,
    /// Print one JSON object for each error and warning
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Severity {
    Error,
    Warning,
}

#[derive(PartialEq, Serialize)]
struct Finding {
    severity: Severity,
    file: String,
    line: Option<usize>,
    message: String,
}

impl From<Error> for Finding {
    fn from(
        Error {
            file,
            line,
            message,
            ..
        }: Error,
    ) -> Self {
        Self {
            severity: Severity::Error,
            file,
            line,
            message,
        }
    }
}

impl From<&Warning> for Finding {
    fn from(warning: &Warning) -> Self {
        let Warning {
            file,
            line,
            message,
            ..
        } = warning.clone();
        Self {
            severity: Severity::Warning,
            file,
            line: Some(line),
            message,
        }
    }
}

#[derive(Default)]
struct Inspection {
    sources: Vec<Source>,
    findings: Vec<Finding>,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let mut inspection = Inspection::default();
    let levels = match options.game.to_str().and_then(gridgame::builtin::find) {
        Some(game) if !options.game.is_file() => {
            inspection.vgdl(Ok(game.rules()), &Files::Builtin(game), options)?
        }
        _ if options.game.exists() => match games::read_file(&options.game) {
            Ok(source) if games::is_sokoban(&source) => inspection.sokoban(source, options)?,
            source => inspection.vgdl(source, &Files::beside(&options.game), options)?,
        },
        _ if registry.find_game(&options.game).is_some() => {
            bail!(output::bad_usage(
                "`check` reads VGDL games and Sokoban collections, and this game has no file"
            ))
        }
        _ => return Err(registry.unknown_game(&options.game).into()),
    };
    for finding in &inspection.findings {
        if options.json {
            output::print_json(finding)?;
        } else {
            let _nowhere_left_to_report =
                writeln!(anstream::stderr(), "{}\n", inspection.render(finding));
        }
    }
    let count = |severity| {
        inspection
            .findings
            .iter()
            .filter(|it| it.severity == severity)
            .count()
    };
    let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
    let game = options.game.display();
    ensure!(
        errors == 0,
        "{game}: {} and {}",
        counted(errors, "error"),
        counted(warnings, "warning")
    );
    if options.json {
        return Ok(());
    }
    let remark = if warnings > 0 {
        format!(", with {}", counted(warnings, "warning"))
    } else {
        String::new()
    };
    output::print(&format!(
        "{game}: the game and {} are fine{remark}\n",
        counted(levels, "level")
    ))
}

impl Inspection {
    /// Gives the number of levels.
    fn vgdl(
        &mut self,
        game: Result<Source, Error>,
        files: &Files,
        options: &Options,
    ) -> Result<usize> {
        let mut levels = options.levels.clone();
        if levels.is_empty() {
            levels.extend(files.level_numbers().iter().map(|it| it.to_string().into()));
            self.findings
                .extend(files.warnings().iter().map(Finding::from));
        }
        let parse = |game: &Source| {
            games::vgdl::check_size(game).map_err(|error| vec![error])?;
            Rules::parse_with(game, &ParameterChoice::default())
        };
        if let Some(rules) = self.examine(game, parse, Rules::warnings) {
            for level in &levels {
                let compile =
                    |level: &Source| GridGame::new(&rules, level).map_err(|error| vec![error]);
                self.examine(files.level_named(level), compile, GridGame::warnings);
            }
            if options.types {
                print_types(&rules, options.json)?;
            }
        }
        Ok(levels.len())
    }

    /// Gives the number of levels.
    fn sokoban(&mut self, collection: Source, options: &Options) -> Result<usize> {
        ensure!(
            options.levels.is_empty(),
            output::bad_usage("a Sokoban collection is checked whole: give no LEVEL")
        );
        if options.types {
            ignore("types", "it is for VGDL games");
        }
        let read =
            |collection: &Source| sokoban::read_each(collection).map_err(|error| vec![error]);
        let entries = self
            .examine(Ok(collection), read, |_| &[])
            .unwrap_or_default();
        self.findings.extend(
            entries
                .iter()
                .filter_map(|it| Some(it.level.clone().err()?.into())),
        );
        Ok(entries.len())
    }

    /// Reads a file with `parse`, and notes what is wrong with it.
    fn examine<T>(
        &mut self,
        source: Result<Source, Error>,
        parse: impl FnOnce(&Source) -> Result<T, Vec<Error>>,
        warnings: fn(&T) -> &[Warning],
    ) -> Option<T> {
        let parsed = source.map_err(|error| vec![error]).and_then(|source| {
            let parsed = parse(&source);
            self.sources.push(source);
            parsed
        });
        let mut found = match &parsed {
            Ok(parsed) => Vec::from_iter(warnings(parsed).iter().map(Finding::from)),
            Err(errors) => errors.iter().cloned().map(Finding::from).collect(),
        };
        // Several levels can meet one fault of the game.
        found.retain(|it| it.severity == Severity::Warning || !self.findings.contains(it));
        self.findings.extend(found);
        parsed.ok()
    }

    fn render(
        &self,
        Finding {
            severity,
            file,
            line,
            message,
        }: &Finding,
    ) -> String {
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let source = self.sources.iter().find(|source| source.name() == file);
        let text = source
            .zip(*line)
            .and_then(|(source, line)| source.text().lines().nth(line - 1));
        let group = Group::with_title(level.primary_title(message));
        let group = match (*line, text) {
            (Some(line), Some(text)) => {
                let end = text
                    .char_indices()
                    .nth(LONGEST_LINE)
                    .map_or(text.len(), |(at, _)| at);
                let text = &text[..end];
                let pointer = AnnotationKind::Primary.span(culprit(text, message));
                group.element(
                    Snippet::source(text)
                        .path(file)
                        .line_start(line)
                        .annotation(pointer),
                )
            }
            (Some(line), None) => group.element(Location::path(file).line(line)),
            (None, _) => group.element(Location::path(file)),
        };
        Renderer::styled().render(&[group])
    }
}

fn print_types(rules: &Rules, is_json: bool) -> Result<()> {
    rules
        .type_names()
        .enumerate()
        .try_for_each(|(number, name)| match is_json {
            true => output::print_json(&json!({"type": number, "name": name})),
            false => output::print(&format!("{number:3} {}\n", output::printable(name))),
        })
}

/// Where `line` has what `message` quotes first, as a whole word if it can be. Or else all of it.
fn culprit(line: &str, message: &str) -> Range<usize> {
    let quote = message.split('`').nth(1).filter(|quote| !quote.is_empty());
    let places = quote
        .into_iter()
        .flat_map(|quote| line.match_indices(quote));
    let places = places.map(|(start, found)| start..start + found.len());
    let is_in_word = |place: &Range<usize>| {
        line[..place.start].ends_with(char::is_alphanumeric)
            || line[place.end..].starts_with(char::is_alphanumeric)
    };
    let indent = line.len() - line.trim_start().len();
    let is_one_symbol =
        quote.is_some_and(|quote| quote.chars().count() == 1) && !line.contains('>');
    places
        .min_by_key(|place| !is_one_symbol && is_in_word(place))
        .unwrap_or(indent..indent + line.trim().len())
}
