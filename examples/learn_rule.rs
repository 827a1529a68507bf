//! Learns a rule from examples that are built in Rust, then one from simulated card games.
//!
//! Run it with `cargo run --example learn_rule`.

use std::error::Error;

use ilp_lite::daifugo::{Daifugo, Extraction, Habit, Log, Rules, Variant};
use ilp_lite::{Direction, Ending, Learner, Predicate, Prover, Source, Task};

const LISTS: &str = "head([H|_], H). tail([_|T], T). empty([]). even(N) :- N mod 2 =:= 0.";

fn main() -> Result<(), Box<dyn Error>> {
    learn_a_recursive_rule()?;
    learn_a_card_game()
}

fn learn_a_recursive_rule() -> Result<(), Box<dyn Error>> {
    use Direction::{In, Out};
    let task = Task::builder(
        Predicate::new("all_even", 1)
            .types(["list"])
            .directions([In]),
    )
    .rules(LISTS)
    .body(
        Predicate::new("head", 2)
            .types(["list", "number"])
            .directions([In, Out]),
    )
    .body(
        Predicate::new("tail", 2)
            .types(["list", "list"])
            .directions([In, Out]),
    )
    .body(Predicate::new("empty", 1).types(["list"]).directions([In]))
    .body(Predicate::new("even", 1).types(["number"]).directions([In]))
    .recursion()
    .positive([vec![2]])
    .positive([vec![4, 8, 6, 10]])
    .negative([vec![3]])
    .negative([vec![2, 5, 6, 8]])
    .negative([vec![2, 4, 6, 7]])
    .build()?;
    let learned = Learner::new().learn(&task)?;
    println!(
        "{learned}% size {}, proven smallest: {}",
        learned.size,
        learned.ending == Ending::Optimal
    );

    let mut prover = Prover::new();
    prover.consult(&Source::new("program", &format!("{LISTS}\n{learned}")))?;
    for query in [
        "all_even([0, 2, 4, 6, 8, 10])",
        "all_even([0, 2, 4, 6, 8, 11])",
    ] {
        println!("% {query}: {}", prover.holds(query)?);
    }
    Ok(())
}

fn learn_a_card_game() -> Result<(), Box<dyn Error>> {
    let game = Daifugo::new(Rules::of(Variant::SameColour), 4)?;
    let log: Log = game.simulate(Habit::Weakest, 3, 0).into_iter().collect();
    let found = Extraction::best(&log)?;
    println!(
        "\n{}\n% {}",
        found.rulebook.clauses().join("\n"),
        found.words.join(" ")
    );
    println!(
        "% It allows exactly the true moves: {}",
        found.rulebook.rules() == game.rules()
    );
    Ok(())
}
