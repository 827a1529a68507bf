//! The `InteractionSet`: what happens when two sprites overlap, one leaves the screen, or a
//! timer runs out.

use std::sync::Arc;

use super::outline::Line;
use super::reader::Reader;
use super::report::Report;
use super::settings::Settings;
use super::{Change, Effect, KindId, Kinds, Sprites, Vocabulary};
use crate::Error;
use crate::error::quoted;

const MAX_RULES: usize = 1_000;
/// A rule between two families counts once for each pair of their members.
const MAX_TYPE_PAIRS: usize = 1_000_000;

/// All effects between one pair of types. GVGAI runs them together, pair by pair.
#[derive(Clone, Debug)]
pub struct Interaction {
    pub first: KindId,
    /// There is none for `EOS`: the first sprite is not wholly on the screen.
    pub second: Option<KindId>,
    /// At least one.
    pub effects: Arc<[Effect]>,
}

/// An effect that the clock sets off.
#[derive(Clone, Debug)]
pub struct Timer {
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
enum Side {
    Sprite(KindId),
    Edge,
    Time,
}

struct InteractionSet<'a> {
    kinds: &'a Kinds,
    vocabulary: &'a mut dyn Vocabulary,
    report: &'a mut Report,
    pairs: Vec<(KindId, Option<KindId>, Vec<Effect>)>,
    /// For each `EOS` rule, its place in `pairs`.
    edge_rules: Vec<usize>,
    timers: Vec<Timer>,
    rule_count: usize,
    type_pair_count: usize,
}

/// The interactions in the order in which they run, the screen's edge first; and the timers.
pub fn read(
    lines: &[Line<'_>],
    kinds: &Kinds,
    vocabulary: &mut dyn Vocabulary,
    report: &mut Report,
) -> Result<(Vec<Interaction>, Vec<Timer>), Error> {
    let mut set = InteractionSet {
        kinds,
        vocabulary,
        report,
        pairs: Vec::new(),
        edge_rules: Vec::new(),
        timers: Vec::new(),
        rule_count: 0,
        type_pair_count: 0,
    };
    for line in lines {
        let outcome = set.read_line(line);
        set.report.keep(outcome);
        line.place
            .check_limit(set.rule_count, MAX_RULES, "interactions")?;
        let what = "pairs of subtypes under the rules";
        line.place
            .check_limit(set.type_pair_count, MAX_TYPE_PAIRS, what)?;
        if set.report.is_full() {
            break;
        }
    }
    Ok(set.finish())
}

fn side(line: &Reader<'_>, name: &str) -> Result<Side, Error> {
    match line.kinds.id_of(name) {
        None if name.eq_ignore_ascii_case("EOS") => Ok(Side::Edge),
        None if name.eq_ignore_ascii_case("TIME") => Ok(Side::Time),
        _ => line.kinds.find(line.place, name).map(Side::Sprite),
    }
}

impl InteractionSet<'_> {
    fn read_line(&mut self, line: &Line<'_>) -> Result<(), Error> {
        let place = line.place;
        let (names, definition) = line.sides("box wall > undoAll")?;
        let names: Vec<_> = names.split_whitespace().collect();
        let Some((first, seconds @ [_, ..])) = names.split_first() else {
            return Err(place.syntax("an interaction needs two sprite types before `>`"));
        };
        self.rule_count += seconds.len();
        place.check_limit(self.rule_count, MAX_RULES, "interactions")?;
        let (word, settings) = Settings::read(place, definition)?;
        let word = word.ok_or_else(|| place.syntax("an interaction needs an effect after `>`"))?;
        let mut line = Reader::new(settings, place, self.kinds, word);
        line.next_timer = self.timers.len() as u16;
        let effect = self.read_effect(&mut line)?;
        if effect.as_ref().is_some_and(starts_timer) {
            self.read_delayed_effect(&mut line)?;
        }
        for second in seconds {
            let sides = (side(&line, first)?, side(&line, second)?);
            if matches!(sides, (Side::Time, _) | (_, Side::Time)) && seconds.len() > 1 {
                return Err(place.syntax("`TIME` goes with one sprite type on a line"));
            }
            self.add(sides, effect.clone(), &mut line)?;
        }
        line.settings.finish("", "inBatch", self.report);
        Ok(())
    }

    fn read_effect(&mut self, line: &mut Reader<'_>) -> Result<Option<Effect>, Error> {
        let effect = self.vocabulary.read_effect(line)?;
        effect.with_common_settings(line, self.report)
    }

    /// The effect that `addTimer` names shares its line and its settings.
    fn read_delayed_effect(&mut self, line: &mut Reader<'_>) -> Result<(), Error> {
        let word = line.settings.text("ftype");
        let word = word.ok_or_else(|| line.missing("ftype"))?;
        let own_word = std::mem::replace(&mut line.word, word);
        if let Some(delayed) = self.read_effect(line)? {
            if starts_timer(&delayed) {
                return Err(line.place.syntax("`addTimer` cannot start another timer"));
            }
            check_sprites(&delayed, Sprites::None, "`addTimer`", line)?;
            self.timers.push(read_timer(None, delayed, line)?);
        }
        line.word = own_word;
        Ok(())
    }

    /// A rule that is switched off has no `effect`, but still gives its pair a place in the order.
    fn add(
        &mut self,
        sides: (Side, Side),
        effect: Option<Effect>,
        line: &mut Reader<'_>,
    ) -> Result<(), Error> {
        match sides {
            (Side::Sprite(first), Side::Sprite(second)) => {
                self.add_to_pair(first, Some(second), effect);
                self.type_pair_count +=
                    line.kinds[first].family.len() * line.kinds[second].family.len();
            }
            (Side::Sprite(kind), Side::Edge) | (Side::Edge, Side::Sprite(kind)) => {
                if let Some(effect) = &effect {
                    check_sprites(effect, Sprites::First, "`EOS`", line)?;
                }
                let pair = self.add_to_pair(kind, None, effect);
                self.edge_rules.push(pair);
            }
            (Side::Sprite(kind), Side::Time) | (Side::Time, Side::Sprite(kind)) => {
                let Some(effect) = effect else {
                    return Ok(());
                };
                check_sprites(&effect, Sprites::First, "`TIME`", line)?;
                let mut timer = read_timer(Some(kind), effect, line)?;
                // GVGAI reads only whether this is given.
                let waits = line.ticks("nextExecution")?.is_some();
                timer.first_due = Some(if waits { timer.delay } else { 0 });
                self.timers.push(timer);
            }
            (Side::Edge | Side::Time, Side::Edge | Side::Time) => {
                return Err(line
                    .place
                    .syntax("`EOS` and `TIME` can only meet a sprite type"));
            }
        }
        Ok(())
    }

    fn add_to_pair(
        &mut self,
        first: KindId,
        second: Option<KindId>,
        effect: Option<Effect>,
    ) -> usize {
        let mut known = self.pairs.iter();
        let found = known.position(|pair| (pair.0, pair.1) == (first, second));
        let pair = found.unwrap_or_else(|| {
            self.pairs.push((first, second, Vec::new()));
            self.pairs.len() - 1
        });
        self.pairs[pair].2.extend(effect);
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
        let all = edges.chain(collisions).filter(|it| !it.effects.is_empty());
        (all.cloned().collect(), self.timers)
    }
}

fn starts_timer(effect: &Effect) -> bool {
    effect.changes.contains(&Change::StartsTimer)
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

fn check_sprites(
    effect: &Effect,
    given: Sprites,
    by: &str,
    line: &Reader<'_>,
) -> Result<(), Error> {
    if effect.sprites <= given {
        return Ok(());
    }
    let lack = if given == Sprites::None {
        "a"
    } else {
        "a second"
    };
    let message = format!(
        "{} needs {lack} sprite, and {by} gives it none",
        quoted(line.word)
    );
    Err(line.place.syntax(message))
}
