use cluster_search::{AnytimeAgent, BestSearch, ClusterAgent};
use gridgame::Source;
use gridgame::sokoban::{self, Sokoban};
use search_core::grid::Action::{self, Right};
use search_core::{Agent, Budget, Decision, Explanation, Search, Simulator};

fn corridor() -> Sokoban {
    let text = "########\n#@  $ .#\n########";
    Sokoban::new(&sokoban::read(&Source::new("level", text)).unwrap()[0])
}

/// What the agent says after each tick, up to its first move.
fn thoughts(mut agent: impl Agent<Sokoban>) -> Vec<Explanation<Action>> {
    let game = corridor();
    let mut simulator = Simulator::new(&game, Budget::steps_with_first(1, 1), 0);
    let mut thoughts = Vec::new();
    loop {
        let decision = agent.act(game.start_state(), &mut simulator.next_tick());
        thoughts.push(agent.explain());
        if decision != Decision::Think {
            return thoughts;
        }
    }
}

#[test]
fn both_agents_tell_their_search_their_plan_and_what_they_learned() {
    let best = thoughts(AnytimeAgent::new(BestSearch::for_grid()));
    for thoughts in [thoughts(ClusterAgent::new()), best] {
        let (first, last) = (&thoughts[0], thoughts.last().unwrap());
        assert_eq!(
            (first.mode, first.nodes, first.depth),
            (Some("searching"), Some(1), Some(0))
        );
        assert_eq!(
            (last.mode, last.nodes, last.depth),
            (Some("following its plan"), Some(3), Some(4))
        );
        assert_eq!(last.best_line, [Right; 4]);
        let said_of = |kind| &last.types.iter().find(|it| it.0 == kind).unwrap().1;
        assert!(
            said_of(0).starts_with("blocks")
                && ["is pushed", "changes something"]
                    .iter()
                    .any(|it| said_of(3).starts_with(it)),
            "{last:?}"
        );
    }
}

#[test]
fn the_graph_is_dot_and_a_title_stays_text() {
    let (game, mut search) = (corridor(), BestSearch::for_grid());
    assert!(search.to_dot("", 9).contains("0 of 0 clusters"));
    search.solve(&game, game.start_state(), 1_000);
    let expected = r#"digraph {
    label="\"] \\N &amp;lt; \nb\n3 of 3 clusters"
    labelloc=t
    node [ shape=box ]
    0 [ label="cluster 0\npoints: 0\nactions: 0"]
    1 [ label="cluster 1\npoints: 0\nactions: 3"]
    2 [ label="cluster 2\npoints: 1\nactions: 4" peripheries=2]
    0 -> 1 [ label="Right*3" penwidth=3]
    1 -> 2 [ label="Right" penwidth=3]
}
"#;
    assert_eq!(search.to_dot("\"] \\N &lt;\r\nb", 1), expected);
}
