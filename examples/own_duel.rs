//! Your own game and your own agent in every command. This program is `gameplan`, with Nim and an
//! agent that has a setting:
//!
//! ```sh
//! cargo run --release --example own_duel -- duel --game nim --agents perfect:slips=0.2,mcts
//! cargo run --release --example own_duel -- play --game nim --agent perfect
//! ```

use std::process::ExitCode;

use experiments::{AgentEntry, GameEntry, Gameplan};
use search_core::rand::RngExt;
use search_core::{Agent, Decision, Dice, Game, Player, RandomAgent, Sim, Status};

/// Take any number of stones from one heap. Whoever takes the last stone wins.
struct Nim([u8; 3]);

#[derive(Clone)]
struct Heaps {
    stones: [u8; 3],
    turn: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Take {
    heap: usize,
    stones: u8,
}

impl Game for Nim {
    type State = Heaps;
    type Action = Take;
    type Dice = Dice;

    fn players(&self) -> usize {
        2
    }

    fn start(&self, _: &mut Dice) -> Heaps {
        Heaps {
            stones: self.0,
            turn: 0,
        }
    }

    fn turn(&self, heaps: &Heaps) -> Player {
        heaps.turn
    }

    fn actions(&self, heaps: &Heaps, out: &mut Vec<Take>) {
        for (heap, &size) in heaps.stones.iter().enumerate() {
            out.extend((1..=size).map(|stones| Take { heap, stones }));
        }
    }

    fn apply(&self, heaps: &mut Heaps, take: Take, _: &mut Dice) {
        heaps.stones[take.heap] -= take.stones;
        heaps.turn = 1 - heaps.turn;
    }

    fn status(&self, heaps: &Heaps, player: Player) -> Status {
        match heaps.stones {
            [0, 0, 0] if heaps.turn == player => Status::Lost,
            [0, 0, 0] => Status::Won,
            _ => Status::Playing,
        }
    }

    fn resample(&self, _: &mut Heaps, _: Player, _: &mut Dice) {} // Nothing is hidden.
}

/// Leaves heaps whose exclusive or is 0, which wins, unless it slips.
struct Perfect {
    slips: f64,
}

impl Agent<Nim> for Perfect {
    fn act(&mut self, heaps: &Heaps, sim: &mut Sim<'_, Nim>) -> Decision<Take> {
        let sum = heaps.stones.iter().fold(0, |sum, size| sum ^ size);
        match heaps
            .stones
            .iter()
            .enumerate()
            .find(|&(_, &size)| size ^ sum < size)
        {
            Some((heap, &size)) if !sim.rng().random_bool(self.slips) => Decision::Play(Take {
                heap,
                stones: size - (size ^ sum),
            }),
            _ => RandomAgent.act(heaps, sim),
        }
    }
}

fn main() -> ExitCode {
    let nim = GameEntry::new("nim", "Take the last stone", Nim([3, 5, 7]))
        .perfect_information()
        .action_names(|take| format!("{}{}", ['a', 'b', 'c'][take.heap], take.stones))
        .show(
            |_,
             Heaps {
                 stones: [a, b, c], ..
             },
             _| format!("a: {a}  b: {b}  c: {c}  (b2 takes 2 from b)"),
        );
    let perfect = AgentEntry::new("perfect", "Plays Nim by its theory")
        .setting_in("slips", 0.0, 0.0..=1.0, "The chance of a random move")
        .plays::<Nim, _>(|settings| Perfect {
            slips: settings.get("slips"),
        });

    let gameplan = Gameplan::new().game(nim).register(perfect);
    if std::env::args_os().len() > 1 {
        return gameplan.main();
    }
    gameplan.run("duel --game nim --agents perfect:slips=0.1,mcts --games 20".split(' '))
}
