//! A computer player that looks ahead, in the game that its own rules describe.

use search_core::rand::RngExt;
use search_core::{Agent, Budget, Decision, Explanation, OutOfBudget, Player, Sim, SimState};

use super::cards::{Move, Play};
use super::computer::order_of_scanning;
use super::game::{Daifugo, Table};
use super::rules::Rules;

const MOST_DEALS: usize = 200;
/// Where hands are hidden, a few moves tried on many deals do better than many on a few.
const MOST_PLAYS_TRIED: usize = 5;
/// What a card fewer than the nearest rival is worth at the end, beside 1 for a win.
const CARD: f64 = 0.1;
/// About the spread of a move's advantage from deal to deal. Another move must beat the usual one by
/// this much over the root of the deals.
const NOISE: f64 = 0.2;

/// Tries its moves on deals of the unseen cards, plays each to the end, and takes the one that does
/// best. The others are expected to play their weakest. It may pass to keep a strong card.
///
/// It never steps the real game, so wrong rules make it foul.
///
/// ```
/// use ilp_lite::daifugo::{Daifugo, Planner, Rules, Variant};
/// use ilp_lite::search_core::rand::SeedableRng;
/// use ilp_lite::search_core::{Agent, Budget, Decision, Dice, Game, Simulator};
///
/// let game = Daifugo::new(Rules::of(Variant::SameColour), 4)?;
/// let table = game.start(&mut Dice::seed_from_u64(0));
/// let mut planner = Planner::new(game.rules(), Budget::default());
/// let decision = planner.act(&table, &mut Simulator::new(&game, Budget::default(), 0).next_tick());
/// assert!(matches!(decision, Decision::Play(chosen) if game.allows(&table, chosen)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Planner {
    rules: Rules,
    budget: Budget,
    has_moved: bool,
    playouts: usize,
}

/// A move, with its summed advantage over the first one on the deals that it was tried on.
struct Trial {
    action: Move,
    advantage: f64,
    deals: usize,
}

impl Planner {
    /// A player who believes `rules`. `budget` is for the steps of its own game.
    pub fn new(rules: &Rules, budget: Budget) -> Self {
        Self {
            rules: rules.clone(),
            budget,
            has_moved: false,
            playouts: 0,
        }
    }

    fn choose(&mut self, table: &Table, sim: &mut Sim<'_, Daifugo>) -> Move {
        // Two players know each other's cards, so one deal tells all.
        let is_open = sim.players() == 2;
        let trial = |action| Trial {
            action,
            advantage: 0.0,
            deals: 0,
        };
        let mut trials = Vec::from_iter(self.candidates(table, is_open).into_iter().map(trial));
        if trials.len() > 1 {
            let mut deals = 0..if is_open { 1 } else { MOST_DEALS };
            let _spent = deals.try_for_each(|_| self.try_a_deal(table, &mut trials, sim));
        }
        self.playouts = trials.iter().map(|trial| trial.deals).sum();
        let noise = if is_open { 0.0 } else { NOISE };
        let mut best = (trials[0].action, 0.0);
        for trial in trials.iter().filter(|trial| trial.deals > 0) {
            let deals = trial.deals as f64;
            let margin = trial.advantage / deals - noise / deals.sqrt();
            if margin > best.1 {
                best = (trial.action, margin);
            }
        }
        best.0
    }

    /// The usual move, a pass, and then plays: one of each rank and size before any other suits.
    fn candidates(&self, table: &Table, is_open: bool) -> Vec<Move> {
        let mut all = Vec::from_iter(table.plays(&self.rules));
        all.sort_by_key(order_of_scanning(
            &self.rules,
            &table.situation(&self.rules),
        ));
        let mut plays = all.clone();
        plays.dedup_by_key(|play| (play.strength(), play.count(), play.is_sequence()));
        if is_open {
            plays.extend(all);
        } else if plays.len() > MOST_PLAYS_TRIED {
            plays.drain(MOST_PLAYS_TRIED - 1..plays.len() - 1);
        }
        let mut moves = vec![self.usual_move(table, table.turn())];
        for action in table
            .top()
            .map(|_| Move::Pass)
            .into_iter()
            .chain(plays.into_iter().map(Move::Play))
        {
            if !moves.contains(&action) {
                moves.push(action);
            }
        }
        moves
    }

    /// The weakest play. But the last card needs to beat nothing, so `seat` leads its weakest last.
    fn usual_move(&self, table: &Table, seat: Player) -> Move {
        let (situation, hand) = (table.situation(&self.rules), table.hand(table.turn()));
        let order = order_of_scanning(&self.rules, &situation);
        let plays = || self.rules.plays_in(&situation, hand);
        let Some(weakest) = plays().min_by_key(&order) else {
            return Move::Pass;
        };
        let is_kept = table.turn() == seat
            && table.top().is_none()
            && !weakest.is_sequence()
            && hand.suits_at(weakest.strength()) == weakest.suits();
        let is_other = |play: &Play| play.strength() != weakest.strength();
        let next = is_kept.then(|| plays().filter(is_other).min_by_key(&order));
        Move::Play(
            next.flatten()
                .filter(|_| weakest.count() < hand.count())
                .unwrap_or(weakest),
        )
    }

    fn try_a_deal(
        &self,
        table: &Table,
        trials: &mut [Trial],
        sim: &mut Sim<'_, Daifugo>,
    ) -> Result<(), OutOfBudget> {
        let (mut deal, mut usual) = (*table, None);
        sim.resample(&mut deal, table.turn());
        for trial in trials {
            let value = self.play_out(deal, trial.action, sim)?;
            trial.advantage += value - *usual.get_or_insert(value);
            trial.deals += 1;
        }
        Ok(())
    }

    fn play_out(
        &self,
        mut table: Table,
        first: Move,
        sim: &mut Sim<'_, Daifugo>,
    ) -> Result<f64, OutOfBudget> {
        let seat = table.turn();
        sim.apply(&mut table, first)?;
        while !sim.status(&table, seat).is_over() {
            let action = self.usual_move(&table, seat);
            sim.apply(&mut table, action)?;
        }
        let cards = |player| table.hand(player).count() as f64;
        let rivals = (0..sim.players()).filter(|&player| player != seat);
        let nearest = rivals.map(cards).fold(f64::INFINITY, f64::min);
        Ok(sim.score(&table, seat) + CARD * (nearest - cards(seat)))
    }
}

impl Agent<Daifugo> for Planner {
    fn act(&mut self, table: &Table, real: &mut Sim<'_, Daifugo>) -> Decision<Move> {
        let Ok(believed) = Daifugo::new(self.rules.clone(), real.players()) else {
            return Decision::Resign;
        };
        let mut model = SimState::new(self.budget, real.rng().random(), table.turn());
        if std::mem::replace(&mut self.has_moved, true) {
            // The first tick has the larger first allowance.
            model.next_tick(&believed);
        }
        Decision::Play(self.choose(table, &mut model.next_tick(&believed)))
    }

    fn explain(&self) -> Explanation<Move> {
        let mut explanation = Explanation::default();
        explanation.nodes = Some(self.playouts as u64);
        explanation
    }
}
