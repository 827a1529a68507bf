//! What each type of object does to each type of avatar, learned from simulated steps.

use search_core::grid::{Category, Cell, GridView, Object};

/// A type counts as a wall or a hazard after this many steps into it that did nothing else.
const TRIALS: u64 = 8;

/// What came of stepping into a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Experience {
    Passed,
    Blocked,
    Killed,
    /// Anything else.
    Changed,
}

impl Experience {
    pub const ALL: [Self; 4] = [Self::Passed, Self::Blocked, Self::Killed, Self::Changed];

    /// What the object did.
    pub fn words(self) -> &'static str {
        [
            "lets the avatar pass",
            "blocks",
            "kills",
            "changes something",
        ][self as usize]
    }
}

/// What is expected of stepping into an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Belief {
    Untried,
    LetsPass,
    /// It blocks or kills.
    Stops,
    /// It changes something, or may yet.
    Reacts,
}

#[derive(Clone, Copy, Debug, Default)]
struct Evidence {
    is_tried: bool,
    /// How often each [`Experience`] was this type's doing.
    counts: [u32; 4],
}

impl Evidence {
    fn belief(&self, category: Category) -> Belief {
        let [passed, blocked, killed, changed] = self.counts.map(u64::from);
        // A box that is stuck here can still be pushed elsewhere.
        let stays_put = matches!(category, Category::Immovable | Category::Portal);
        if !self.is_tried {
            Belief::Untried
        } else if passed > blocked + killed + changed {
            // A floor gets the blame for what cannot be seen on it, so the majority decides.
            Belief::LetsPass
        } else if stays_put && passed + changed == 0 && blocked + killed >= TRIALS {
            Belief::Stops
        } else {
            Belief::Reacts
        }
    }
}

/// Evidence by avatar type and object type.
#[derive(Debug, Default)]
pub(super) struct Knowledge(Vec<Vec<Evidence>>);

impl Knowledge {
    #[inline]
    pub fn belief(&self, avatar: u16, object: &Object) -> Belief {
        self.evidence(avatar, object)
            .map_or(Belief::Untried, |evidence| evidence.belief(object.category))
    }

    /// Learns from a step into `cell`. Passing clears every object there. Anything else is put
    /// down to an object only if no other can be the cause.
    #[inline]
    pub fn record(&mut self, avatar: u16, view: &GridView, cell: Cell, experience: Experience) {
        let is_suspect = |knowledge: &Self, object: &Object| {
            knowledge.belief(avatar, object) != Belief::LetsPass
        };
        let suspects = view
            .objects_at(cell)
            .filter(|object| is_suspect(self, object))
            .count();
        for object in view.objects_at(cell) {
            let is_cause = experience == Experience::Passed
                || suspects == usize::from(is_suspect(self, object));
            let evidence = self.evidence_mut(avatar, object);
            evidence.is_tried = true;
            let count = &mut evidence.counts[experience as usize];
            *count = count.saturating_add(is_cause.into());
        }
    }

    /// Notes an attempt on `cell`, whether or not the avatar got there.
    pub fn mark_tried(&mut self, avatar: u16, view: &GridView, cell: Cell) {
        view.objects_at(cell)
            .for_each(|object| self.evidence_mut(avatar, object).is_tried = true);
    }

    /// How often each type has given each experience, to any type of avatar.
    pub fn describe(&self) -> Vec<(usize, String)> {
        let describe = |kind: usize| {
            let given = Experience::ALL.into_iter().filter_map(|experience| {
                let evidence = self.0.iter().filter_map(|row| row.get(kind));
                let count: u64 = evidence
                    .map(|it| u64::from(it.counts[experience as usize]))
                    .sum();
                (count > 0).then(|| format!("{} ({count})", experience.words()))
            });
            (kind, given.collect::<Vec<_>>().join("; "))
        };
        let kinds = self.0.iter().map(Vec::len).max().unwrap_or(0);
        (0..kinds)
            .map(describe)
            .filter(|(_, text)| !text.is_empty())
            .collect()
    }

    #[inline]
    fn evidence(&self, avatar: u16, object: &Object) -> Option<&Evidence> {
        self.0
            .get(usize::from(avatar))?
            .get(usize::from(object.kind))
    }

    fn evidence_mut(&mut self, avatar: u16, object: &Object) -> &mut Evidence {
        grown_to(grown_to(&mut self.0, avatar), object.kind)
    }
}

fn grown_to<T: Default>(list: &mut Vec<T>, index: u16) -> &mut T {
    let index = usize::from(index);
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
