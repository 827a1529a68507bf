use std::cell::Cell;
use std::time::Duration;

use search_core::{
    Agent, BreadthFirst, Budget, Decision, Ending, Episode, Planner, Player, Sim, Simulator, Status,
};

use crate::games::Roads;

thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });

fn spend(time: Duration) {
    NOW.set(NOW.get() + time);
}

fn competition_budget() -> Budget {
    Budget::timed(Duration::from_millis(40), || NOW.get())
}

fn steps_granted(budget: Budget, time_a_step: Duration) -> [u64; 3] {
    let game = Roads::chain(1);
    let mut simulator = Simulator::new(&game, budget, 0);
    [(); 3].map(|()| {
        let mut sim = simulator.next_tick();
        let (before, mut state) = (sim.steps(), (0, 0));
        while sim.apply(&mut state, None).is_ok() {
            spend(time_a_step);
        }
        assert_eq!(u64::from(state.1), sim.steps() - before);
        assert!(sim.check_budget().is_err());
        state.1.into()
    })
}

#[test]
fn step_budgets_parse_and_give_25_times_as_much_first() {
    let granted = |text: &str| steps_granted(text.parse().unwrap(), Duration::ZERO);
    assert_eq!(granted("steps"), [25_000, 1_000, 1_000]);
    assert_eq!(granted("Steps=7"), [175, 7, 7]);
    for bad in ["", "step", "steps=", "steps=0", "cpu=-1", "cpu=1.5"] {
        assert!(bad.parse::<Budget>().is_err(), "{bad}");
    }
}

#[test]
fn an_allowance_not_used_is_lost() {
    let game = Roads::chain(1);
    let mut simulator = Simulator::new(&game, Budget::steps(1), 0);
    simulator.next_tick();
    let mut sim = simulator.next_tick();
    assert!(sim.apply(&mut (0, 0), None).is_ok());
    assert!(sim.apply(&mut (0, 0), None).is_err());
}

#[test]
fn a_time_budget_stops_steps_a_tenth_early() {
    let [first, second, _] = steps_granted(competition_budget(), Duration::from_micros(10));
    assert!((90_000..90_064).contains(&first), "{first}");
    assert!((3_600..3_664).contains(&second), "{second}");
}

#[test]
fn stopping_halfway_halves_one_tick_of_time_and_no_steps() {
    let game = Roads::chain(1);
    for (budget, expected) in [
        (competition_budget(), [2_006, 3_600]),
        (Budget::steps(9), [9, 9]),
    ] {
        let mut simulator = Simulator::new(&game, budget, 0);
        simulator.next_tick();
        let granted = [true, false].map(|is_careful| {
            let (mut sim, mut state) = (simulator.next_tick(), (0, 0));
            if is_careful {
                sim.stop_halfway();
            }
            while sim.apply(&mut state, None).is_ok() {
                spend(Duration::from_micros(10));
            }
            state.1
        });
        assert_eq!(granted, expected);
    }
}

/// Takes the given milliseconds in its first ticks.
struct Slow<A>(std::vec::IntoIter<u64>, A);

impl<A: Agent<Roads>> Agent<Roads> for Slow<A> {
    fn act(&mut self, state: &(u32, u32), sim: &mut Sim<'_, Roads>) -> Decision<Option<usize>> {
        let decision = self.1.act(state, sim);
        spend(Duration::from_millis(self.0.next().unwrap_or(0)));
        decision
    }

    fn watch(&mut self, player: Player, action: Option<usize>) {
        self.1.watch(player, action);
    }
}

fn play_slowly(millis: Vec<u64>) -> search_core::Record<Roads> {
    let mut agent = Slow(millis.into_iter(), Planner::new(BreadthFirst::new()));
    Episode::new(&Roads::chain(3))
        .budget(competition_budget())
        .play(&mut agent)
        .unwrap()
}

#[test]
fn a_late_answer_is_replaced_by_the_idle_action_and_counted() {
    let record = play_slowly(vec![1_000, 41, 40, 50]);
    assert_eq!(record.actions, [Some(0), None, Some(1), None, Some(2)]);
    assert_eq!(
        (record.seats[0].status, record.seats[0].overruns),
        (Status::Won, 2)
    );
}

#[test]
fn an_answer_after_50_ms_disqualifies() {
    let record = play_slowly(vec![0, 51]);
    assert_eq!(record.ending, Ending::Disqualified(0));
    assert_eq!(
        (record.seats[0].status, record.seats[0].overruns),
        (Status::Lost, 1)
    );
}

#[test]
fn a_time_budget_holds_when_each_step_is_slow() {
    // Nine tenths of 1 s and of 40 ms, at 3 ms a step.
    let granted = steps_granted(competition_budget(), Duration::from_millis(3));
    assert_eq!(granted, [300, 12, 12]);
}
