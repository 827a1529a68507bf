//! Macros, and how they are learned (4.3.4) and run (4.3.2).

use search_core::{Game, OutOfBudget, Puzzle, Sim};
use smallvec::SmallVec;

use crate::Clustering;

pub(crate) type Actions<Action> = SmallVec<[Action; 16]>;

/// Actions that are expected to lead out of a cluster, and the target that they aim at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Macro<Action, Target> {
    pub(crate) actions: Actions<Action>,
    target: Target,
}

impl<Action, Target> Macro<Action, Target> {
    /// A macro of these `actions`.
    pub fn new(actions: impl IntoIterator<Item = Action>, target: Target) -> Self {
        Self {
            actions: actions.into_iter().collect(),
            target,
        }
    }

    /// Its actions.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// What it aims at, in terms that hold from any state of its cluster.
    pub fn target(&self) -> &Target {
        &self.target
    }
}

type MacroOf<G, Learner> = Macro<<G as Game>::Action, <Learner as MacroLearner<G>>::Target>;

/// Finds the ways out of a cluster.
///
/// A method that runs out of budget is called again with the same arguments in the next tick,
/// and should go on where it stopped, unless [`interrupt`](Self::interrupt) is called in between.
pub trait MacroLearner<G: Puzzle> {
    /// What a macro aims at.
    type Target: Clone;

    /// All macros from `from`, the first state to reach its cluster.
    ///
    /// # Errors
    /// The tick's allowance is spent.
    fn learn(
        &mut self,
        sim: &mut Sim<'_, G>,
        clustering: &mut impl Clustering<G>,
        from: &G::State,
    ) -> Result<Vec<MacroOf<G, Self>>, OutOfBudget>;

    /// A macro to a known `target` from another state of its cluster, if there is one.
    ///
    /// # Errors
    /// The tick's allowance is spent.
    fn relearn(
        &mut self,
        sim: &mut Sim<'_, G>,
        clustering: &mut impl Clustering<G>,
        from: &G::State,
        target: &Self::Target,
    ) -> Result<Option<MacroOf<G, Self>>, OutOfBudget>;

    /// About how many actions lead from where a macro to `last` ends to where one to `next` takes
    /// effect. [Live paths](crate::ClusterSearch::live_paths) are the better for it.
    fn distance(&self, _last: &Self::Target, _next: &Self::Target) -> u32 {
        0
    }

    /// Targets that are expected to lead from `root` to a win, one after another. The search
    /// [relearns](Self::relearn) and runs each, and files the clusters that it really reaches.
    ///
    /// Until there is a win, this is asked after every macro, so a learner can plan a little at a
    /// time. Its [`bytes`](Self::bytes) should stay within `max_bytes`.
    ///
    /// # Errors
    /// The tick's allowance is spent.
    fn propose(
        &mut self,
        _sim: &mut Sim<'_, G>,
        _root: &G::State,
        _max_bytes: usize,
    ) -> Result<Option<Vec<Self::Target>>, OutOfBudget> {
        Ok(None)
    }

    /// About how much memory it takes, if that matters beside the graph.
    fn bytes(&self) -> usize {
        0
    }

    /// What it has learned of each type of object, by type number, for a person to read.
    fn describe_types(&self) -> Vec<(usize, String)> {
        Vec::new()
    }

    /// Forgets the call that ran out of budget, if any.
    fn interrupt(&mut self) {}

    /// The search has failed. Returns whether this learner will now offer more macros, so that
    /// another search could succeed.
    fn drop_assumptions(&mut self) -> bool {
        false
    }

    /// Plays `planned` on `run`, which began at `from`. A learner whose macros are predictions
    /// can check and correct them here: what counts is what `run` has played.
    ///
    /// # Errors
    /// The tick's allowance is spent.
    fn run(
        &mut self,
        sim: &mut Sim<'_, G>,
        _from: &G::State,
        planned: &Macro<G::Action, Self::Target>,
        run: &mut Run<G>,
    ) -> Result<(), OutOfBudget> {
        run.play_rest_of(sim, planned.actions())
    }
}

/// A macro being played: the state it has reached, and the actions that led there.
pub struct Run<G: Puzzle> {
    state: G::State,
    played: Vec<G::Action>,
    /// The idle actions at the end of `played` that [`settle`](Self::settle) put there.
    idled: usize,
    spare: G::State,
}

impl<G: Puzzle> Run<G> {
    /// A run that has played nothing from `start`.
    pub fn new(start: &G::State) -> Self {
        Self {
            state: start.clone(),
            played: Vec::new(),
            idled: 0,
            spare: start.clone(),
        }
    }

    pub(crate) fn restart(&mut self, start: &G::State) {
        self.state.clone_from(start);
        self.played.clear();
        self.idled = 0;
    }

    /// Goes to a `state` that `actions` are known to reach, without a step.
    pub(crate) fn skip_to(&mut self, state: &G::State, actions: impl Iterator<Item = G::Action>) {
        self.restart(state);
        self.played.extend(actions);
    }

    pub(crate) fn has_idled(&self) -> bool {
        self.idled > 0
    }

    /// The state reached.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// The actions played.
    pub fn played(&self) -> &[G::Action] {
        &self.played
    }

    /// Plays one action.
    ///
    /// # Errors
    /// The tick's allowance is spent. Nothing was played.
    #[inline]
    pub fn play(&mut self, sim: &mut Sim<'_, G>, action: G::Action) -> Result<(), OutOfBudget> {
        sim.apply(&mut self.state, action)?;
        self.played.push(action);
        self.idled = 0;
        Ok(())
    }

    /// Idles until that changes nothing, for at most `max_ticks`. It compares keys and not views,
    /// because a thing that is about to move can look still.
    ///
    /// # Errors
    /// The tick's allowance is spent. Call it again to go on.
    pub fn settle(&mut self, sim: &mut Sim<'_, G>, max_ticks: usize) -> Result<(), OutOfBudget> {
        while let Some(idle) = sim.idle(&self.state)
            && self.idled < max_ticks
            && !sim.status(&self.state, 0).is_over()
        {
            self.spare.clone_from(&self.state);
            sim.apply(&mut self.spare, idle)?;
            if sim.key(&self.spare) == sim.key(&self.state) {
                break;
            }
            std::mem::swap(&mut self.state, &mut self.spare);
            self.played.push(idle);
            self.idled += 1;
        }
        Ok(())
    }

    /// Plays those of `actions` that it has not played yet, until the game ends.
    pub(crate) fn play_rest_of(
        &mut self,
        sim: &mut Sim<'_, G>,
        actions: &[G::Action],
    ) -> Result<(), OutOfBudget> {
        while let Some(&action) = actions.get(self.played.len())
            && !sim.status(&self.state, 0).is_over()
        {
            self.play(sim, action)?;
        }
        Ok(())
    }
}
