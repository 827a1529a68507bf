//! Cluster Search away from the grid: a van carries parcels over a road map.
//!
//! Driving about changes nothing that lasts, so all states with the parcels in the same places
//! form one cluster. The learned macros are then "drive there and load" or "and unload".
//!
//! Run it with `cargo run --example courier`.

use cluster_search::{BreadthFirstMacros, ClusterSearch};
use search_core::{Dice, Game, Player, Progress, Puzzle, Search, Status};

type Town = &'static str;

const ROADS: [(Town, Town); 9] = [
    ("Depot", "Mill"),
    ("Depot", "Bridge"),
    ("Mill", "Farm"),
    ("Farm", "Forge"),
    ("Forge", "Market"),
    ("Bridge", "Market"),
    ("Bridge", "Harbour"),
    ("Harbour", "Lighthouse"),
    ("Market", "Castle"),
];

/// What each parcel is, where it starts and where it must go.
const PARCELS: [(&str, Town, Town); 4] = [
    ("flour", "Mill", "Castle"),
    ("fish", "Harbour", "Market"),
    ("nails", "Forge", "Lighthouse"),
    ("eggs", "Farm", "Market"),
];

const VAN_HOLDS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Parcel {
    Waiting,
    Loaded,
    Delivered,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Round {
    van: Town,
    parcels: [Parcel; PARCELS.len()],
}

const MORNING: Round = Round {
    van: "Depot",
    parcels: [Parcel::Waiting; PARCELS.len()],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Job {
    Drive(Town),
    Load(usize),
    Unload(usize),
}

struct Courier;

impl Game for Courier {
    type State = Round;
    type Action = Job;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> Round {
        MORNING
    }

    fn actions(&self, round: &Round, out: &mut Vec<Job>) {
        let both_ways = ROADS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        out.extend(
            both_ways
                .filter(|&(from, _)| from == round.van)
                .map(|(_, to)| Job::Drive(to)),
        );
        let has_room = round
            .parcels
            .iter()
            .filter(|&&parcel| parcel == Parcel::Loaded)
            .count()
            < VAN_HOLDS;
        for (index, (_, from, to)) in PARCELS.into_iter().enumerate() {
            match round.parcels[index] {
                Parcel::Waiting if round.van == from && has_room => out.push(Job::Load(index)),
                Parcel::Loaded if round.van == to => out.push(Job::Unload(index)),
                _ => {}
            }
        }
    }

    fn apply(&self, round: &mut Round, job: Job, _: &mut Dice) {
        match job {
            Job::Drive(town) => round.van = town,
            Job::Load(index) => round.parcels[index] = Parcel::Loaded,
            Job::Unload(index) => round.parcels[index] = Parcel::Delivered,
        }
    }

    fn status(&self, round: &Round, _: Player) -> Status {
        let is_done = round
            .parcels
            .iter()
            .all(|&parcel| parcel == Parcel::Delivered);
        if is_done {
            Status::Won
        } else {
            Status::Playing
        }
    }

    fn resample(&self, _: &mut Round, _: Player, _: &mut Dice) {}
}

impl Puzzle for Courier {
    type Key = Round;

    fn key(&self, round: &Round) -> Round {
        *round
    }
}

fn main() -> Result<(), String> {
    let mut search = ClusterSearch::new(|round: &Round| round.parcels, BreadthFirstMacros::new());
    let plan = match search.solve(&Courier, &MORNING, 1_000_000) {
        Progress::Found(plan) => plan,
        other => return Err(format!("no plan: {other:?}")),
    };

    for job in &plan {
        match *job {
            Job::Drive(town) => print!("{town}, "),
            Job::Load(index) => println!("load the {}", PARCELS[index].0),
            Job::Unload(index) => println!("deliver the {}", PARCELS[index].0),
        }
    }
    let size = search.statistics();
    println!(
        "\n{} actions, found among {} clusters and {} macros",
        plan.len(),
        size.clusters,
        size.macros
    );
    Ok(())
}
