//! The `InteractionSet`: what happens when two sprites overlap, one leaves the screen, or a
//! timer runs out.

use std::sync::Arc;

use super::effect::{Change, Effect};
use super::outline::Line;
use super::reader::Reader;
use super::settings::Settings;
use super::{KindId, Kinds, names};
use crate::error::quoted;
use crate::{Error, Warning};

const MAX_RULES: usize = 1_000;
/// A rule between two families counts once for each pair of their members.
const MAX_TYPE_PAIRS: usize = 1_000_000;

/// All effects between one pair of types. GVGAI runs them together, pair by pair.
#[derive(Clone, Debug)]
pub(crate) struct Interaction {
    pub first: KindId,
    /// There is none for `EOS`: the first sprite is not wholly on the screen.
    pub second: Option<KindId>,
    pub effects: Arc<[Effect]>,
}

/// An effect that the clock sets off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    /// It runs for each sprite of this family, or else once.
    pub subject: Option<KindId>,
    pub effect: Effect,
    /// The tick at which a `TIME` rule first runs. Other timers wait for `addTimer`.
    pub first_due: Option<u16>,
    pub delay: u16,
    pub repeats: bool,
}

/// One side of a rule.
#[derive(Clone, Copy)]
enum Party {
    Sprite(KindId),
    Edge,
    Time,
}

#[derive(Default)]
struct Rulebook {
    pairs: Vec<(KindId, Option<KindId>, Vec<Effect>)>,
    /// For each `EOS` rule, its place in `pairs`.
    edge_rules: Vec<usize>,
    timers: Vec<Timer>,
    type_pairs: usize,
}

/// The interactions in the order in which they run, the screen's edge first; and the timers.
pub(super) fn read(
    lines: &[Line<'_>],
    kinds: &Kinds,
    warnings: &mut Vec<Warning>,
) -> Result<(Vec<Interaction>, Vec<Timer>), Error> {
    let (mut book, mut rules) = (Rulebook::default(), 0);
    for line in lines {
        let place = line.place;
        let (names, definition) = line.sides("box wall > undoAll")?;
        let names: Vec<_> = names.split_whitespace().collect();
        let Some((first, seconds @ [_, ..])) = names.split_first() else {
            return Err(place.syntax("an interaction needs two sprite types before `>`"));
        };
        rules += seconds.len();
        place.check_limit(rules, MAX_RULES, "interactions")?;
        let (word, settings) = Settings::read(place, definition)?;
        let mut line = Reader {
            settings,
            place,
            kinds,
            word: word.ok_or_else(|| place.syntax("an interaction needs an effect after `>`"))?,
        };
        let effect = book.read_effect(&mut line)?;
        for second in seconds {
            let parties = (party(&line, first)?, party(&line, second)?);
            if matches!(parties, (Party::Time, _) | (_, Party::Time)) && seconds.len() > 1 {
                return Err(place.syntax("`TIME` goes with one sprite type on a line"));
            }
            book.add(parties, effect, &mut line)?;
        }
        line.settings.finish(names::EFFECT_SETTINGS, warnings)?;
    }
    Ok(book.finish())
}

fn party(line: &Reader<'_>, name: &str) -> Result<Party, Error> {
    match line.kinds.id_of(name) {
        None if name.eq_ignore_ascii_case("EOS") => Ok(Party::Edge),
        None if name.eq_ignore_ascii_case("TIME") => Ok(Party::Time),
        _ => line.kinds.find(line.place, name).map(Party::Sprite),
    }
}

impl Rulebook {
    fn read_effect(&mut self, line: &mut Reader<'_>) -> Result<Effect, Error> {
        let mut effect = Effect::read(line)?;
        if let Change::StartTimer(number) = &mut effect.change {
            let word = line.settings.text("ftype");
            let word = word.ok_or_else(|| line.missing("ftype"))?;
            let own_word = std::mem::replace(&mut line.word, word);
            let delayed = Effect::read(line)?;
            if matches!(delayed.change, Change::StartTimer(_)) {
                return Err(line.place.syntax("`addTimer` cannot start another timer"));
            }
            check_sprites(&delayed, 0, "`addTimer`", line)?;
            line.word = own_word;
            *number = self.timers.len() as u16;
            self.timers.push(read_timer(None, delayed, line)?);
        }
        Ok(effect)
    }

    fn add(
        &mut self,
        parties: (Party, Party),
        effect: Effect,
        line: &mut Reader<'_>,
    ) -> Result<(), Error> {
        let once = Effect {
            repeat: 1,
            ..effect
        };
        match parties {
            (Party::Sprite(first), Party::Sprite(second)) => {
                self.add_to_pair(first, Some(second), effect);
                self.type_pairs += line.kinds[first].family.len() * line.kinds[second].family.len();
                line.place.check_limit(
                    self.type_pairs,
                    MAX_TYPE_PAIRS,
                    "pairs of subtypes under the rules",
                )?;
            }
            (Party::Sprite(kind), Party::Edge) | (Party::Edge, Party::Sprite(kind)) => {
                check_sprites(&effect, 1, "`EOS`", line)?;
                let pair = self.add_to_pair(kind, None, once);
                self.edge_rules.push(pair);
            }
            (Party::Sprite(kind), Party::Time) | (Party::Time, Party::Sprite(kind)) => {
                check_sprites(&effect, 1, "`TIME`", line)?;
                let mut timer = read_timer(Some(kind), once, line)?;
                // GVGAI reads only whether this is given.
                let waits = line.ticks("nextExecution")?.is_some();
                timer.first_due = Some(if waits { timer.delay } else { 0 });
                self.timers.push(timer);
            }
            _ => {
                let message = "`EOS` and `TIME` can only meet a sprite type";
                return Err(line.place.syntax(message));
            }
        }
        Ok(())
    }

    fn add_to_pair(&mut self, first: KindId, second: Option<KindId>, effect: Effect) -> usize {
        let mut known = self.pairs.iter();
        let found = known.position(|pair| (pair.0, pair.1) == (first, second));
        let pair = found.unwrap_or_else(|| {
            self.pairs.push((first, second, Vec::new()));
            self.pairs.len() - 1
        });
        self.pairs[pair].2.push(effect);
        pair
    }

    fn finish(self) -> (Vec<Interaction>, Vec<Timer>) {
        let interaction = |(first, second, effects): (_, _, Vec<_>)| Interaction {
            first,
            second,
            effects: effects.into(),
        };
        let pairs: Vec<_> = self.pairs.into_iter().map(interaction).collect();
        // GVGAI runs all of a type's edge effects once for each rule that gives one.
        let edges = self.edge_rules.iter().map(|&pair| &pairs[pair]);
        let collisions = pairs.iter().filter(|pair| pair.second.is_some());
        (edges.chain(collisions).cloned().collect(), self.timers)
    }
}

fn read_timer(
    subject: Option<KindId>,
    effect: Effect,
    line: &mut Reader<'_>,
) -> Result<Timer, Error> {
    let timer = Timer {
        subject,
        effect,
        first_due: None,
        delay: line.ticks("timer")?.unwrap_or(0),
        repeats: line.flag("repeating", false)?,
    };
    if timer.repeats && timer.delay == 0 {
        let message = "a repeating timer needs `timer=` of 1 or more";
        return Err(line.place.syntax(message));
    }
    Ok(timer)
}

fn check_sprites(effect: &Effect, given: usize, by: &str, line: &Reader<'_>) -> Result<(), Error> {
    if effect.change.sprites_needed() <= given {
        return Ok(());
    }
    let (name, lack) = (quoted(line.word), ["a", "a second"][given]);
    let message = format!("{name} needs {lack} sprite, and {by} gives it none");
    Err(line.place.syntax(message))
}
