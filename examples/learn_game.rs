//! Learns the rules of the built-in `dungeon` by playing three levels, and wins a fourth by them.
//!
//! Run it with `cargo run --release --example learn_game`.

use std::error::Error;

use cluster_search::BestSearch;
use experiments::gridgame::builtin;
use ilp_lite::grid::{GameLearner, ModelAgent};
use search_core::{Budget, Episode, Status};

fn main() -> Result<(), Box<dyn Error>> {
    let dungeon = builtin::find("dungeon").ok_or("there is no such game")?;
    let seen = [dungeon.load(0)?, dungeon.load(1)?, dungeon.load(2)?];
    let learned = GameLearner::new().steps(3_000).learn(&seen.each_ref())?;

    // The learner knows the types only by their numbers.
    let model = learned.model.named(seen[0].type_names());
    for (clause, words) in model.rules() {
        println!("% {words}\n{clause}");
    }
    println!(
        "\nAfter {} steps, the rules predict {}.",
        learned.steps, learned.fit
    );

    let mut agent = ModelAgent::new(model, Budget::default(), BestSearch::for_grid);
    let record = Episode::new(&dungeon.load(3)?).play(&mut agent)?;
    let seat = &record.seats[0];
    assert_eq!((seat.status, seat.simulations), (Status::Won, 0));
    println!(
        "It wins level 3 without the forward model, and predicts {} there.",
        agent.fit()
    );
    Ok(())
}
