use search_core::rand::RngExt;
use search_core::{
    Agent, AsPuzzle, BestFirst, BestFirstAgent, Budget, Decision, Dice, Episode, Fallback, Game,
    Player, Progress, Pruning, Puzzle, Search, Sim, Status,
};

use crate::games::Roads;

type Place = (u32, u32);

fn highest_town(_: &mut Sim<'_, Roads>, &(town, _): &Place, _: u32) -> f64 {
    -f64::from(town)
}

/// Towns 0 to 6 in a row, and then a long way round by high towns or a short one by town 7.
fn detour() -> Roads {
    let mut map = Roads::chain(8);
    map.roads.push((6, 100, 1));
    map.roads.extend((100..110).map(|town| (town, town + 1, 1)));
    map.roads.push((110, 8, 1));
    map
}

#[test]
fn later_wins_are_better_ones() {
    let (map, mut search) = (detour(), BestFirst::new(highest_town));
    let mut simulator = search_core::Simulator::new(&map, Budget::unlimited(), 0);
    let mut sim = simulator.next_tick();
    search.begin(&(0, 0), &sim);
    let lengths = std::iter::from_fn(|| match search.resume(&mut sim) {
        Progress::Found(plan) => Some(plan.len()),
        _ => None,
    });
    assert_eq!(lengths.collect::<Vec<_>>(), [18, 8]);
}

#[test]
fn only_an_agent_that_improves_while_playing_finds_the_short_way() {
    let map = detour();
    for (improves, moves) in [(false, 18), (true, 8)] {
        let mut agent = BestFirstAgent::new(BestFirst::new(highest_town));
        if improves {
            agent = agent.improve_while_playing();
        }
        let record = Episode::new(&map)
            .budget(Budget::steps_with_first(1, 1))
            .play(&mut agent)
            .unwrap();
        assert_eq!(
            (
                record.seats[0].status,
                record.actions.iter().flatten().count()
            ),
            (Status::Won, moves)
        );
    }
}

struct NoWaiting;

impl Pruning<Roads> for NoWaiting {
    fn prune(&mut self, _: &Sim<'_, Roads>, _: &Place, actions: &mut Vec<Option<usize>>) {
        actions.retain(Option::is_some);
    }
}

#[test]
fn pruning_saves_steps_and_limits_end_the_search() {
    let map = Roads::chain(50);
    assert_eq!(
        BestFirst::new(highest_town).solve(&map, &(0, 0), 50),
        Progress::OutOfBudget
    );
    let pruned = BestFirst::with_pruning(highest_town, NoWaiting).solve(&map, &(0, 0), 50);
    assert!(matches!(pruned, Progress::Found(_)));
    let capped = BestFirst::new(highest_town)
        .memory_limit(500)
        .solve(&map, &(0, 0), 999);
    assert_eq!(capped, Progress::OutOfMemory);

    let mut dead_ends = Roads::chain(2);
    dead_ends.roads.extend((10..20).map(|town| (0, town, 1)));
    let solve = |most| {
        BestFirst::new(highest_town)
            .cull_above(most)
            .solve(&dead_ends, &(0, 0), 999)
    };
    assert!(matches!(
        (solve(11), solve(10)),
        (Progress::Found(_), Progress::Exhausted)
    ));
}

/// A counter that scores its value and can never be won. `true` adds one.
#[derive(Clone, Copy, Default)]
struct Counter {
    drifts: bool,
    /// From this value on, it jumps by chance.
    random_from: Option<u32>,
}

impl Game for Counter {
    /// The value and the tick.
    type State = (u32, u32);
    type Action = bool;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> (u32, u32) {
        (0, 0)
    }
    fn actions(&self, _: &(u32, u32), out: &mut Vec<bool>) {
        out.extend([true, false]);
    }
    fn apply(&self, (value, tick): &mut (u32, u32), adds: bool, dice: &mut Dice) {
        let jumps = adds && self.random_from.is_some_and(|from| *value >= from);
        *value += u32::from(adds || self.drifts)
            + if jumps {
                dice.random_range(0..1_000)
            } else {
                0
            };
        *tick += 1;
    }
    fn status(&self, &(_, tick): &(u32, u32), _: Player) -> Status {
        if tick < 400 {
            Status::Playing
        } else {
            Status::Lost
        }
    }
    fn score(&self, &(value, _): &(u32, u32), _: Player) -> f64 {
        value.into()
    }
    fn resample(&self, _: &mut (u32, u32), _: Player, _: &mut Dice) {}
    fn idle(&self, _: &(u32, u32)) -> Option<bool> {
        Some(false)
    }
    fn ticks_left(&self, &(_, tick): &(u32, u32)) -> Option<u32> {
        Some(400 - tick)
    }
}

impl Puzzle for Counter {
    type Key = u32;
    fn key(&self, &(value, _): &(u32, u32)) -> u32 {
        value
    }
}

impl AsPuzzle for Counter {
    type Puzzle = Self;
    fn as_puzzle(&self) -> &Self {
        self
    }
}

#[test]
fn without_a_win_the_agent_plays_for_score_in_time() {
    // A step a tick deepens the best line by half an action.
    for (patience, first_move) in [(0.25, 100), (1.0, 266)] {
        let mut agent = BestFirstAgent::new(BestFirst::new(|_, _, _| 0.0)).commit_after(patience);
        let record = Episode::new(&Counter::default())
            .budget(Budget::steps_with_first(1, 1))
            .play(&mut agent)
            .unwrap();
        assert_eq!(
            record.actions.iter().position(|&adds| adds),
            Some(first_move)
        );
        assert!(record.seats[0].score >= 133.0);
    }
}

struct Always(Decision<bool>);

impl Agent<Counter> for Always {
    fn act(&mut self, _: &(u32, u32), _: &mut Sim<'_, Counter>) -> Decision<bool> {
        self.0
    }
}

#[test]
fn the_fallback_takes_over_when_the_game_is_no_puzzle() {
    let ticks_planned = |game: Counter, minds_chance: bool| {
        let make = if minds_chance {
            Fallback::if_restless_or_random
        } else {
            Fallback::if_restless
        };
        let mut agent = make(Always(Decision::Play(true)), Always(Decision::Resign));
        let ticks = Episode::new(&game).play(&mut agent).unwrap().actions.len();
        assert_eq!(agent.has_fallen_back(), ticks < 400);
        ticks
    };
    let random_from = |value| Counter {
        drifts: false,
        random_from: Some(value),
    };
    let games = [
        Counter::default(),
        Counter {
            drifts: true,
            random_from: None,
        },
        random_from(5),
        random_from(200),
    ];
    assert_eq!(
        games.map(|game| ticks_planned(game, true)),
        [400, 0, 0, 201]
    );
    assert_eq!(
        games.map(|game| ticks_planned(game, false)),
        [400, 0, 400, 400]
    );
}

#[test]
fn the_fallback_gets_the_reserved_ticks_if_the_planner_has_no_win() {
    let planner = Always(Decision::Think);
    let mut agent = Fallback::if_restless(planner, Always(Decision::Resign)).reserve(0.25);
    let record = Episode::new(&Counter::default()).play(&mut agent).unwrap();
    assert_eq!(record.actions.len(), 300);
}
