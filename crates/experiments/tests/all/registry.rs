//! Any agent in any game, through the one registry.

use std::io::Write;
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering};

use experiments::{AgentEntry, Error, GameEntry, Gameplan};
use gridgame::GridGame;
use mask_tree_ga::MnkGame;
use search_core::{Budget, Deterministic, Dice, Game, Player, Puzzle, RandomAgent, Status};
use serde_json::json;

use crate::support::{Desk, in_workspace};

const SOKOBAN: &str = "; short\n######\n#@ $.#\n######\n\n; two players\n######\n#@$.@#\n######\n\n; corner\n#####\n#@  #\n# $ #\n#  .#\n#####\n";

/// A game of each kind that `list` names.
const KINDS: [(&str, &str); 6] = [
    ("vgdl", "depot"),
    ("vgdl-2player", "joust"),
    ("sokoban", "set.sok"),
    ("connect4", "connect4"),
    ("tictactoe", "tictactoe"),
    ("daifugo", "daifugo:groups=true"),
];

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("set.sok", SOKOBAN);
    for (agent, sample) in [
        ("tree", "../trees/no-loss.tree"),
        ("rules", "daifugo-rules.pl"),
        ("scan", "daifugo-rules.pl"),
    ] {
        desk.write(
            agent,
            std::fs::read(in_workspace("fixtures/formats").join(sample)).unwrap(),
        );
    }
    desk
}

#[test]
fn each_agent_plays_what_list_says_and_names_what_it_lacks_elsewhere() {
    let desk = desk();
    let listed = desk.run("list --json --all").json();
    let agents = Vec::from_iter(listed.iter().filter(|it| it.get("agent").is_some()));
    assert!(agents.len() >= 20);
    for agent in agents {
        let mut name = agent["agent"].as_str().unwrap().to_owned();
        if agent["takes_file"] == true {
            // A model is made for one game, and has tests of its own.
            if name == "model" {
                continue;
            }
            name = format!("{name}:{name}");
        }
        for (key, default) in agent["settings"].as_object().unwrap() {
            name += &format!(":{key}={}", default.to_string().trim_matches('"'));
        }
        for (kind, game) in KINDS {
            let ran = desk.run(&format!(
                "run --game {game} --agent {name} --budget steps=5 --json"
            ));
            if agent["plays"].as_array().unwrap().contains(&kind.into()) {
                let report = ran.json().remove(0);
                assert!(
                    report["ending"] != "panicked" && report["actions"] != json!([]),
                    "{name} {game}: {report}"
                );
            } else {
                ran.assert_fails(2, &format!("does not play {kind}: it needs a"));
            }
        }
    }
}

#[test]
fn the_agents_of_the_grid_win_at_sokoban() {
    let desk = desk();
    for agent in [
        "general",
        "yolobot",
        "asimov",
        "cluster",
        "cluster-best",
        "astar",
        "iw",
    ] {
        let line = format!("run --game set.sok --level 3 --agent {agent} --json");
        assert_eq!(desk.run(&line).json()[0]["won"], true, "{agent}");
    }
    desk.run("run --game set.sok --level 2 --agent bfs")
        .assert_fails(1, "set.sok:8: the level has a second player");
    desk.run("run --game set.sok --level 0 --agent bfs")
        .assert_fails(1, "the levels are 1 to 3");
}

#[test]
fn a_setting_changes_play_and_its_default_does_not() {
    let desk = desk();
    let actions = |agent| {
        let line = format!("run --game dungeon --agent {agent} --budget steps=30 --json");
        desk.run(&line).json().remove(0)["actions"].take()
    };
    assert_eq!(actions("mcts"), actions("MCTS:Reuse=TRUE:depth=30"));
    assert_ne!(actions("mcts"), actions("mcts:depth=2"));
    assert_ne!(actions("mcts"), actions("mcts:c=0.1"));
    for (agent, cause) in [
        (
            "mcts:dept=3",
            "unknown setting `dept` (did you mean `depth`?)",
        ),
        ("mtcs", "there is no agent `mtcs` (did you mean `mcts`?)"),
        ("mcts:depth=0", "give a whole number from 1 to"),
        ("mcts:c=NaN", "c cannot be `NaN`"),
        ("mcts:depth", "give a value, as in depth=30"),
        ("mcts:c=1:c=2", "c is given twice"),
        ("bfs:depth=3", "it has no settings"),
    ] {
        desk.run(&format!("run --game depot --agent {agent}"))
            .assert_fails(2, cause);
    }
}

#[test]
fn a_flag_that_the_game_ignores_gets_a_warning() {
    let desk = desk();
    for (line, flag) in [
        (
            "run --agent random --game depot --opponent mcts",
            "opponent",
        ),
        ("run --agent random --game connect4 --level 3", "level"),
        (
            "duel --agents random,random --game connect4 --players 3",
            "players",
        ),
        (
            "duel --agents random,random --game tictactoe --rules II",
            "rules",
        ),
        (
            "duel --agents random,random --game tictactoe --groups",
            "groups",
        ),
    ] {
        let ran = desk.run(line);
        assert!(
            ran.stderr
                .starts_with(&format!("warning: --{flag} is ignored: ")),
            "{line}: {}",
            ran.stderr
        );
        ran.success();
    }
    assert_eq!(
        desk.run("run --agent random --game daifugo --players 3 --opponent random")
            .stderr,
        ""
    );
}

#[test]
fn the_result_is_that_of_the_agents_seat() {
    let desk = desk();
    for (players, ending) in [
        ("mcts", "won"),
        ("random --opponent mcts", "lost"),
        ("mcts --seat 1", "won"),
    ] {
        let line = format!("run --game connect4 --budget steps=300 --json --agent {players}");
        assert_eq!(desk.run(&line).json()[0]["ending"], ending, "{players}");
    }
    desk.run("run --game connect4 --agent mcts --seat 2")
        .assert_fails(2, "the seats are 0 to 1");
}

#[test]
fn a_recording_of_any_game_replays_to_the_same_end() {
    let desk = desk();
    for (_, game) in KINDS
        .into_iter()
        .chain([("", "daifugo --players 3 --groups")])
    {
        let flags = format!("--game {game} --agent mcts --budget steps=20 --seed 4");
        let report = desk
            .run(&format!("run {flags} --record moves.txt --json"))
            .json()
            .remove(0);
        let replayed = desk.run("replay moves.txt");
        assert_eq!(replayed.stderr, "");
        let shown = replayed.success();
        assert!(
            shown
                .lines()
                .last()
                .unwrap()
                .starts_with(report["ending"].as_str().unwrap()),
            "{shown}"
        );
        assert_eq!(desk.run(&format!("replay {flags}")).success(), shown);
    }
}

#[test]
fn people_type_their_moves_in_any_game() {
    let desk = desk();
    let shown = desk
        .typing(
            "play --game connect4 --agent human --record moves.txt",
            "1\n2\n9\n1\n2\n1\n2\n1\n",
        )
        .success();
    assert!(
        shown.contains("`9` cannot be played here") && shown.ends_with("Seat 0 wins.\n"),
        "{shown}"
    );
    assert!(
        desk.run("replay moves.txt")
            .success()
            .ends_with("won,lost: score 1,0, moves 7\n")
    );
    let shown = desk
        .typing(
            "play --game daifugo --players 3 --second --agent random",
            "pass\nq\n",
        )
        .success();
    assert!(
        shown.contains("Hand of seat 1")
            && !shown.contains("Hand of seat 0")
            && shown.contains("Seat 2 plays"),
        "{shown}"
    );
}

#[test]
fn explain_tells_each_tick_and_changes_nothing() {
    let desk = desk();
    let line = "run --game depot --level 1 --agent mcts --budget steps=40 --json";
    let mut report = desk.run(&format!("{line} --explain")).json().remove(0);
    let ticks = report.as_object_mut().unwrap().remove("explain").unwrap();
    assert_eq!(report, desk.run(line).json()[0]);
    let decisions = ticks
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["decision"].clone());
    assert_eq!(report["actions"], json!(Vec::from_iter(decisions)));
    assert!(
        ticks[0]["nodes"].as_u64() > Some(1) && ticks[0]["best_line"][0] == ticks[0]["decision"]
    );
}

#[test]
fn the_cluster_graph_is_saved_with_its_win() {
    let desk = desk();
    for (agent, game) in [
        ("cluster", "dungeon"),
        ("cluster-fifo", "set.sok"),
        ("cluster-best", "dungeon"),
        ("cluster-best", "set.sok"),
    ] {
        desk.run(&format!(
            "run --game {game} --agent {agent} --dot graph.dot"
        ))
        .success();
        let graph = desk.read("graph.dot");
        assert!(
            graph.starts_with(&format!("digraph {{\n    label=\"{agent} on ")),
            "{graph}"
        );
        assert!(
            graph.contains(" -> ") && graph.contains("peripheries=2"),
            "{graph}"
        );
    }
    desk.run("run --game depot --agent bfs --dot other.dot")
        .assert_fails(2, "bfs has none");
}

fn four_in_a_row() -> GameEntry<MnkGame> {
    GameEntry::new(
        "four",
        "Four in a row",
        MnkGame::new("5,5,4".parse().unwrap()),
    )
    .perfect_information()
}

#[test]
fn a_users_game_and_agent_join_the_built_in_ones() {
    let mine = AgentEntry::new(format!("mine-{}", 2), "")
        .setting("mood", 1_u8, "")
        .plays_any_game(|settings| {
            assert_eq!(settings.get::<u8>("mood"), 1, "a bad mood");
            RandomAgent
        });
    let gameplan = Gameplan::new().register(mine).game(four_in_a_row());
    let level = gameplan.open("four").unwrap().level(0).unwrap();
    let play = |names: [&str; 2]| {
        let [first, second] = names.map(|name| gameplan.find_agent(name).unwrap());
        level.play(&[&first, &second], 1, Budget::steps(500))
    };
    assert!(play(["mine-2", "mcts"]).unwrap().report(1).won);
    assert_eq!(
        play(["mine-2:mood=2", "mcts"]).unwrap().report(0).ending,
        "panicked"
    );
    assert!(
        matches!(play(["bfs", "mcts"]), Err(Error::Usage(cause)) if cause.contains("`AsPuzzle`"))
    );
    let twice = Gameplan::new()
        .game(four_in_a_row())
        .game(four_in_a_row())
        .open("four");
    assert_eq!(
        twice.unwrap_err().to_string(),
        "there are two games named `four`"
    );
}

/// Count up to the goal exactly.
struct Counting(u32);

impl Game for Counting {
    type State = u32;
    type Action = u32;
    type Dice = Dice;

    fn start(&self, _: &mut Dice) -> u32 {
        0
    }

    fn actions(&self, _: &u32, out: &mut Vec<u32>) {
        out.extend([2, 5]);
    }

    fn apply(&self, sum: &mut u32, step: u32, _: &mut Dice) {
        *sum += step;
    }

    fn status(&self, sum: &u32, _: Player) -> Status {
        match sum.checked_sub(self.0) {
            None => Status::Playing,
            Some(0) => Status::Won,
            Some(_) => Status::Lost,
        }
    }

    fn resample(&self, _: &mut u32, _: Player, _: &mut Dice) {}
}

impl Puzzle for Counting {
    type Key = u32;

    fn key(&self, sum: &u32) -> u32 {
        *sum
    }
}

#[test]
fn a_users_puzzle_has_levels_planners_recordings_and_observations() {
    let levels = [4, 12].map(|goal| Deterministic(Counting(goal)));
    let counting = GameEntry::with_levels("counting", "", levels)
        .puzzle()
        .action_names(|step| format!("add {step}"))
        .encoding([2, 5], &[1], |_, sum, _, out| out.push(*sum as f32));
    let gameplan = Gameplan::new().game(counting);
    let level = gameplan.open("counting").unwrap().level(1).unwrap();
    let bfs = gameplan.find_agent("bfs").unwrap();
    let report = level.play(&[&bfs], 0, Budget::default()).unwrap().report(0);
    assert!(report.won && report.actions == ["add 2", "add 5", "add 5"]);
    let refusal = level
        .check(&gameplan.find_agent("astar").unwrap())
        .unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("it needs a grid with an avatar")
    );

    let (mut play, mut seen) = (
        gameplan.reopen(level.origin()).unwrap().playthrough(0),
        Vec::new(),
    );
    play.step(1).unwrap();
    play.observe(0, &mut seen);
    assert!(seen == [5.0] && !play.is_over() && play.step(2).is_err());

    let desk = Desk::new();
    let on_file =
        |line: &str| gameplan.try_run(line.split(' ').map(Into::into).chain([desk.path("moves")]));
    on_file("run --game counting --level 1 --agent bfs --record").unwrap();
    assert_eq!(
        on_file("replay --png /dev/null --tick 4")
            .unwrap_err()
            .to_string(),
        "there is no tick 4: the game has ticks 0 to 3"
    );
}

#[test]
#[cfg(unix)]
fn a_rules_file_may_have_a_colon_in_its_name() {
    let desk = desk();
    std::fs::rename(desk.path("rules"), desk.path("12:30.pl")).unwrap();
    let line = "duel --game daifugo --rules 12:30.pl --players 3 --agents scan:12:30.pl,random --games 3 --json";
    assert_eq!(desk.run(line).json()[0]["fouls"], 0);
}

#[test]
fn a_closed_pipe_ends_a_game_that_would_go_on_for_ever() {
    let desk = desk();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command("play --game connect4");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(writer)
        .spawn()
        .unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    assert!((0..1_000_000).any(|_| keyboard.write_all(b"no column\n").is_err()));
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_agent_may_refuse_levels_of_several_types_of_game() {
    let picky = AgentEntry::new("picky", "")
        .plays_any_game(|_| RandomAgent)
        .checks_level(|_, _: &GridGame| Err(Error::Other("no grids".into())))
        .checks_level(|_, _: &MnkGame| Err(Error::Other("no rows".into())));
    let gameplan = Gameplan::new().register(picky);
    let agent = gameplan.find_agent("picky").unwrap();
    let refusal = |game| {
        gameplan
            .open(game)
            .unwrap()
            .level(0)
            .unwrap()
            .check(&agent)
            .err()
            .map(|it| it.to_string())
    };
    assert_eq!(
        ["depot", "tictactoe", "connect4"].map(refusal),
        [Some("no grids".into()), Some("no rows".into()), None]
    );
}

/// A program written before `rhea` was built in may have its own.
#[test]
fn a_users_agent_takes_the_place_of_a_newer_built_in_one() {
    let gameplan = Gameplan::new()
        .agent("rhea", "", || RandomAgent)
        .game(four_in_a_row());
    let agent = gameplan.find_agent("rhea").unwrap();
    assert!(!agent.is_builtin() && agent.build::<GridGame>(Budget::default()).is_ok());
}

#[test]
fn a_command_stops_when_it_is_told_to() {
    let decisions = AtomicU32::new(0);
    let gameplan =
        Gameplan::new().stop_when(move || decisions.fetch_add(1, Ordering::Relaxed) > 50);
    let line = "duel --game connect4 --agents random,random --games 1000000";
    assert_eq!(gameplan.try_run(line.split(' ')), Err(Error::Stopped));
}
