//! Sorts the lines of a game description into its sections.

use super::dialect::{self, Words, find_word};
use crate::error::{Place, quoted, suggestion};
use crate::source::without_comment;
use crate::{Error, Source, Warning};

/// A line that is not blank, without its comment.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub place: Place<'a>,
    pub indent: &'a str,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn new(place: Place<'a>, line: &'a str) -> Option<Self> {
        let code = without_comment(line).trim_end();
        let text = code.trim_start();
        (!text.is_empty()).then(|| Self {
            place,
            indent: &code[..code.len() - text.len()],
            text,
        })
    }

    /// The two sides of the `>`. The error shows an `example` of such a line.
    pub fn sides(&self, example: &str) -> Result<(&'a str, &'a str), Error> {
        self.text.split_once('>').ok_or_else(|| {
            self.place.syntax(format!(
                "{} has no `>`: write it like `{example}`",
                quoted(self.text)
            ))
        })
    }
}

pub struct Outline<'a> {
    pub header: Line<'a>,
    pub sprites: Vec<Line<'a>>,
    pub mapping: Vec<Line<'a>>,
    pub interactions: Vec<Line<'a>>,
    pub terminations: Vec<Line<'a>>,
    pub parameters: Vec<Line<'a>>,
}

const SECTIONS: [(&str, usize); 5] = [
    ("SpriteSet", 0),
    ("LevelMapping", 1),
    ("InteractionSet", 2),
    ("TerminationSet", TERMINATIONS),
    ("ParameterSet", 4),
];
const TERMINATIONS: usize = 3;
/// GVGAI's games use these effects, but GVGAI has no code for them and stops reading there.
const ABANDONED_EFFECTS: Words = "killIfScoreNegative";

impl<'a> Outline<'a> {
    /// Drops the first effect that GVGAI gives up at, and all that follows it in the file.
    pub fn drop_unread(&mut self) -> Option<Warning> {
        let is_abandoned = |word: &&str| dialect::contains(ABANDONED_EFFECTS, word);
        let (place, effect) = self.interactions.iter().find_map(|line| {
            let effect = line.text.split_once('>')?.1.split_whitespace().next();
            Some((line.place, effect.filter(is_abandoned)?))
        })?;
        let sections = [
            &mut self.sprites,
            &mut self.mapping,
            &mut self.interactions,
            &mut self.terminations,
        ];
        for section in sections {
            section.retain(|line| line.place.line < place.line);
        }
        Some(place.warning(format!(
            "GVGAI has no effect {} and stops reading here, so the rest of the file is left out",
            quoted(effect)
        )))
    }

    pub fn read(source: &'a Source) -> Result<Self, Error> {
        let mut lines = source
            .lines()?
            .filter_map(|(place, line)| Line::new(place, line));
        let header = lines
            .next()
            .ok_or_else(|| source.place(1).syntax("the game file is empty"))?;
        check_header(&header)?;

        let mut sections: [Vec<Line<'a>>; 5] = Default::default();
        let mut current = None;
        for line in lines {
            let name = line.text.trim_end_matches(':');
            let is_one_word = name.chars().all(char::is_alphabetic);
            // A termination without settings is one word too.
            let is_heading = is_one_word
                && (current != Some(TERMINATIONS)
                    || !suggestion(name, SECTIONS.map(|(name, _)| name)).is_empty());
            match current {
                Some(section) if !is_heading => sections[section].push(line),
                _ => current = Some(find_word(line.place, "section", name, &SECTIONS)?.1),
            }
        }
        let [sprites, mapping, interactions, terminations, parameters] = sections;
        Ok(Self {
            header,
            sprites,
            mapping,
            interactions,
            terminations,
            parameters,
        })
    }
}

fn check_header(header: &Line<'_>) -> Result<(), Error> {
    match header.text.split_whitespace().next().unwrap_or_default() {
        class if dialect::contains("BasicGame GameSpace", class) => Ok(()),
        _ => Err(header.place.syntax(format!(
            "a game begins with `BasicGame`, not {}: if this is a title, put `#` before it; \
             if it is a level, the files are swapped",
            quoted(header.text)
        ))),
    }
}
