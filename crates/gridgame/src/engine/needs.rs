//! What the rules can do to each sprite type. A state stores no more than this calls for.

use crate::Rules;
use crate::vgdl::{Change, Conduct, KindId, KindSet, Life, Manner, Movement, Stock};

#[derive(Default)]
pub(super) struct Needs {
    /// They can appear during play.
    pub made: KindSet,
    pub mortal: KindSet,
    /// An effect can move or turn them.
    pub handled: KindSet,
    /// Even if they are not oriented, another sprite can be given their facing.
    pub facing_copied: KindSet,
    /// Even if they are not oriented, the signs of their facing are read.
    pub facing_read: KindSet,
    /// An effect can make them oriented.
    pub given_facing: KindSet,
    pub given_speed: KindSet,
    pub top_given_speed: f64,
    pub changing_health: KindSet,
    pub holding_resources: KindSet,
    /// A chaser can follow one of them.
    pub tracked: KindSet,
    /// Meeting the avatar can replace a sprite, so that it meets more types in one tick.
    pub avatar_transforms: bool,
    /// An effect can replace them.
    pub transformed: KindSet,
    /// The resources of which a sprite can come to hold any.
    pub resources: KindSet,
    /// Something other than a speed or a slant can take a sprite between cells.
    pub leaves_cells: bool,
    /// An effect can move them other than along a row or column, or by their own way.
    jumping: KindSet,
    pushing: KindSet,
    /// For each type, those that it can become.
    successors: Vec<KindSet>,
}

impl Needs {
    pub fn of(rules: &Rules) -> Self {
        let kinds = rules.kinds.all();
        let mut needs = Self {
            successors: vec![KindSet::default(); kinds.len()],
            ..Self::default()
        };
        let family = |kind: Option<KindId>| kind.map_or(&[][..], |kind| &rules.kinds[kind].family);
        for (kind, id) in kinds.iter().zip(0..) {
            needs.made.extend(kind.nature.conduct.products());
            match kind.nature.conduct {
                Conduct::Hunts(hunting) if hunting.tracks => {
                    needs.tracked.extend(family(Some(hunting.target)));
                }
                // Its first facing is a diagonal, which an avatar can come to shoot along.
                Conduct::DriftsAnyWay => {
                    needs.jumping.insert(id);
                    needs.leaves_cells = true;
                }
                _ => {}
            }
        }
        // Each `EOS` rule repeats its type's effects, which adds nothing here.
        let mut edges_seen = KindSet::default();
        for rule in &rules.interactions {
            if rule.second.is_none() {
                if edges_seen.contains(rule.first) {
                    continue;
                }
                edges_seen.insert(rule.first);
            }
            for effect in &*rule.effects {
                needs.note(
                    effect.change,
                    family(Some(rule.first)),
                    family(rule.second),
                    rules,
                );
            }
        }
        for timer in &rules.timers {
            needs.note(timer.effect.change, family(timer.subject), &[], rules);
        }
        while needs.pass_on_to_successors(rules) {}
        needs.facing_read = needs.facing_read.or(needs.pushing.and(needs.jumping));
        needs
    }

    /// Whether a sprite can come to have a slanted facing.
    pub fn has_slants(&self) -> bool {
        self.pushing.and(self.jumping) != KindSet::default()
    }

    fn note(&mut self, change: Change, firsts: &[KindId], seconds: &[KindId], rules: &Rules) {
        match change {
            Change::Move(movement) => self.note_movement(movement, firsts, seconds, rules),
            Change::Life(life) => self.note_life(life, firsts, seconds, rules),
            Change::Stock(stock) => self.note_stock(stock, firsts, seconds, rules),
            Change::Shield { .. } | Change::StartTimer(_) => {}
        }
    }

    fn note_movement(
        &mut self,
        what: Movement,
        firsts: &[KindId],
        seconds: &[KindId],
        rules: &Rules,
    ) {
        use Movement::*;
        if let SetSpeed { speed: cells, .. } | WrapAround { offset: cells } = what {
            self.leaves_cells |= cells.fract() != 0.0;
        }
        // A carrier without a speed pulls by single pixels.
        self.leaves_cells |= matches!(what, Pull { .. });
        match what {
            StepBack { .. } | UndoAll { .. } => return,
            SetSpeed { family, speed } => {
                self.top_given_speed = self.top_given_speed.max(speed);
                return self.given_speed.extend(&rules.kinds[family].family);
            }
            BounceForward | Pull { .. } => self.pushing.extend(seconds),
            Align { turns: true } => self.facing_copied.extend(seconds),
            WrapAround { .. } => self.facing_read.extend(firsts),
            _ => {}
        }
        self.handled.extend(firsts);
        if let Pull { .. }
        | AttractGaze { aligns: true, .. }
        | Align { .. }
        | TurnAround
        | WrapAround { .. }
        | Teleport = what
        {
            self.jumping.extend(firsts);
        }
        if let Teleport = what {
            self.mortal.extend(firsts);
        }
    }

    fn note_life(&mut self, life: Life, firsts: &[KindId], seconds: &[KindId], rules: &Rules) {
        let mut transform = |sources: &[KindId], target: KindId, manner: Manner| {
            self.mortal.extend(sources);
            self.transformed.extend(sources);
            let mut parties = firsts.iter().chain(seconds);
            self.avatar_transforms |= parties.any(|&kind| rules.kinds[kind].is_avatar());
            self.made.insert(target);
            self.mortal
                .extend(seconds.iter().filter(|_| manner.kills_second));
            self.facing_copied
                .extend(sources.iter().filter(|_| manner.keeps_facing));
            for &source in sources {
                self.successors[usize::from(source)].insert(target);
            }
        };
        match life {
            Life::Kill(_) => self.mortal.extend(firsts),
            Life::KillBoth => self.mortal.extend(firsts.iter().chain(seconds)),
            Life::KillAll(kind) => self.mortal.insert(kind),
            Life::Clone => self.made.extend(firsts),
            Life::Spawn { kind, .. } => self.made.insert(kind),
            Life::Transform(kind, manner) => transform(firsts, kind, manner),
            Life::TransformAll { from, to, manner } => transform(&[from], to, manner),
            Life::TransformIfCount {
                then,
                otherwise,
                manner,
                ..
            } => {
                transform(firsts, then, manner);
                transform(firsts, otherwise.unwrap_or(then), manner);
            }
            Life::TransformToRelative(kind, manner) => {
                let relatives = rules.kinds[kind].family.iter().filter(|&&it| it != kind);
                relatives.for_each(|&relative| transform(firsts, relative, manner));
            }
            Life::TransformToSingleton {
                kind,
                ousted,
                faces_second,
            } => {
                transform(firsts, kind, Manner::default());
                transform(&[kind], ousted, Manner::default());
                if faces_second {
                    self.given_facing.insert(kind);
                    self.facing_copied.extend(seconds);
                }
            }
        }
    }

    fn note_stock(&mut self, stock: Stock, firsts: &[KindId], seconds: &[KindId], rules: &Rules) {
        match stock {
            Stock::Change {
                resource,
                kills_second,
                ..
            } => {
                self.resources.insert(resource);
                self.holding_resources.extend(firsts);
                self.mortal.extend(seconds.iter().filter(|_| kills_second));
            }
            Stock::Collect { kills_first } | Stock::CollectIfHeld { kills_first, .. } => {
                let is_resource = |&&kind: &&KindId| rules.kinds[kind].nature.worth.is_some();
                self.resources.extend(firsts.iter().filter(is_resource));
                self.holding_resources.extend(seconds);
                self.mortal.extend(firsts.iter().filter(|_| kills_first));
            }
            Stock::Heal { kills_second, .. } => {
                self.changing_health.extend(firsts);
                self.mortal.extend(seconds.iter().filter(|_| kills_second));
            }
            Stock::Hurt { .. } => {
                self.changing_health.extend(firsts);
                self.mortal.extend(firsts);
            }
        }
    }

    /// A transformed sprite keeps its health, its resources and where it came from. Says whether
    /// that added anything.
    fn pass_on_to_successors(&mut self, rules: &Rules) -> bool {
        let before = [self.changing_health, self.holding_resources, self.jumping];
        for (mut successors, source) in self.successors.iter().copied().zip(0..) {
            for set in [
                &mut self.changing_health,
                &mut self.holding_resources,
                &mut self.jumping,
            ] {
                if set.contains(source) {
                    *set = set.or(successors);
                }
            }
            while let Some(target) = successors.pop_first() {
                if rules.kinds[target].nature.health != rules.kinds[source].nature.health {
                    self.changing_health.insert(target);
                }
            }
        }
        before != [self.changing_health, self.holding_resources, self.jumping]
    }
}
