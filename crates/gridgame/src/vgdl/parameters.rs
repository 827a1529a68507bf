//! Game spaces: the `ParameterSet` names values that the rest of the file leaves open.

use search_core::rand::{RngExt, SeedableRng};

use super::outline::{Line, Outline};
use super::report::Report;
use super::settings::Settings;
use crate::Error;
use crate::error::{Place, quoted};

const MAX_PARAMETERS: usize = 200;
const MAX_VALUES: f64 = 1e6;

/// A parameter of a game space, with the value that was chosen for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name in the game file.
    pub name: String,
    /// Its value in these rules.
    pub value: String,
    /// The values that it may have, as the file gives them: `least:step:most` or `True:False`.
    pub values: String,
}

/// Chooses one game of a game space, for [`Rules::parse_with`](crate::Rules::parse_with).
///
/// A parameter has the value that is [set](Self::set) here, or else the file's `value=`, or else
/// one of its `values=` that the seed picks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ParameterChoice {
    seed: u64,
    given: Vec<(String, String)>,
}

impl ParameterChoice {
    /// Leaves every parameter to `seed`.
    pub fn seeded(seed: u64) -> Self {
        Self {
            seed,
            given: Vec::new(),
        }
    }

    /// Gives the parameter `name` a value, which must lie in its range.
    #[must_use]
    pub fn set(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.given.push((name.into(), value.to_string()));
        self
    }
}

#[derive(Clone, Copy)]
enum Range {
    Flags([bool; 2]),
    Numbers { least: f64, step: f64, most: f64 },
}

impl Range {
    fn read(text: &str) -> Option<Self> {
        let number = |text: &str| text.parse().ok().filter(|it: &f64| it.abs() < 1e9);
        match text.split(':').collect::<Vec<_>>()[..] {
            [first, second] => Some(Self::Flags([flag(first)?, flag(second)?])),
            [least, step, most] => {
                let (least, step, most) = (number(least)?, number(step)?, number(most)?);
                let has_few = least == most || (step > 0.0 && (most - least) / step < MAX_VALUES);
                (least <= most && has_few).then_some(Self::Numbers { least, step, most })
            }
            _ => None,
        }
    }

    fn pick(self, dice: &mut search_core::Dice) -> String {
        match self {
            Self::Flags(flags) => flags[usize::from(dice.random::<bool>())].to_string(),
            Self::Numbers { least, step, most } => {
                let steps = dice.random_range(0..=((most - least) / step) as u32);
                (least + f64::from(steps) * step).to_string()
            }
        }
    }

    fn allows(self, value: &str) -> bool {
        match self {
            Self::Flags(flags) => flag(value).is_some_and(|it| flags.contains(&it)),
            Self::Numbers { least, most, .. } => {
                value.parse().is_ok_and(|it| (least..=most).contains(&it))
            }
        }
    }
}

fn flag(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok()
}

/// Reads the `ParameterSet` of the file that begins at `header`, and gives each parameter a value.
pub fn choose(
    lines: &[Line<'_>],
    choice: &ParameterChoice,
    header: Place<'_>,
) -> Result<Vec<Parameter>, Error> {
    let mut dice = search_core::Dice::seed_from_u64(choice.seed);
    let mut parameters = Vec::new();
    for line in lines {
        let place = line.place;
        place.check_limit(parameters.len() + 1, MAX_PARAMETERS, "parameters")?;
        let (name, definition) = line.sides("SPEED > values=0.1:0.1:1.0")?;
        let (name, (_, mut settings)) = (name.trim(), Settings::read(place, definition)?);
        let expected = "`least:step:most`, with at most a million steps, or `True:False`";
        let (range, values) = settings
            .parsed("values", expected, |text| Some((Range::read(text)?, text)))?
            .ok_or_else(|| place.syntax("a parameter needs `values=`"))?;
        // It is always picked, so that setting one parameter leaves the others as they were.
        let picked = range.pick(&mut dice);
        let given = choice.given.iter().rfind(|(given, _)| given == name);
        if let Some((_, value)) = given.filter(|(_, value)| !range.allows(value)) {
            let [name, values, value] = [name, values, value].map(quoted);
            return Err(place.syntax(format!("{name} must be within {values}, not {value}")));
        }
        let fixed = given.map(|(_, value)| value.as_str());
        parameters.push(Parameter {
            name: name.into(),
            value: fixed
                .or(settings.text("value"))
                .map_or(picked, String::from),
            values: values.into(),
        });
    }
    let names = parameters.iter().map(|parameter| parameter.name.as_str());
    let mut given = choice.given.iter();
    match given.find(|(given, _)| names.clone().all(|name| name != given)) {
        Some((stranger, _)) => Err(header.unknown("parameter", stranger, names)),
        None => Ok(parameters),
    }
}

/// Puts the parameters' values in place of their names. The new lines are kept in `texts`.
pub fn fill_in<'a>(
    parameters: &[Parameter],
    outline: &mut Outline<'a>,
    texts: &'a mut Vec<String>,
    report: &mut Report,
) {
    if parameters.is_empty() {
        return;
    }
    let lines = outline.sprites.iter_mut().chain(&mut outline.interactions);
    let lines: Vec<_> = lines.chain(&mut outline.terminations).collect();
    texts.extend(lines.iter().map(|line| filled(line, parameters, report)));
    for (line, text) in lines.into_iter().zip(texts) {
        line.text = text;
    }
}

fn filled(line: &Line<'_>, parameters: &[Parameter], report: &mut Report) -> String {
    let is_separator = |c: char| c.is_whitespace() || c == '=' || c == ',';
    let mut text = String::new();
    for piece in line.text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let is_value = !word.is_empty() && text.trim_end().ends_with(['=', ',']);
        match parameters.iter().rfind(|it| is_value && it.name == word) {
            Some(_) if text.ends_with("singleton=") => {
                let message = "as in GVGAI, a parameter cannot make a type a `singleton`";
                report.warn(line.place.warning(message));
                text += "False";
            }
            Some(parameter) => text += &parameter.value,
            None => text += word,
        }
        text += &piece[word.len()..];
    }
    text
}
