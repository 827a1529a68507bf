//! Evolves a tic-tac-toe strategy that never loses, proves it, and lets it play.

use mask_tree_ga::{Evolution, MnkGame, Settings};
use search_core::{Episode, RandomAgent, Status};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = Settings::default().seed(1);
    let mut evolution = Evolution::new(settings)?;
    evolution.run_to(settings.usual_evaluations());
    let needed = evolution
        .evaluations_to_goal()
        .ok_or("no tree reached the goal")?;
    let mut tree = evolution.leader().clone();
    println!(
        "No loss after {needed} evaluations, and then shrunk to {} nodes:\n{tree}",
        tree.nodes()
    );

    // The judge plays every opponent line, in both seats.
    let verdict = evolution.judge().verdict(&tree)?;
    assert!(verdict.never_loses());
    println!(
        "It meets {} positions and loses in none.",
        verdict.in_play.fouls.chances
    );

    // A tree is an agent like any other.
    let game = MnkGame::tic_tac_toe();
    let record = Episode::new(&game).play_all(&mut [&mut RandomAgent, &mut tree])?;
    assert_ne!(record.seats[1].status, Status::Lost);
    print!("As O against random moves:\n{}", record.state);
    Ok(())
}
