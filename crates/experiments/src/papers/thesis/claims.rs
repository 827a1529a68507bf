//! The claims of the thesis's chapters 6 and 7, each as a test of a table of results.
//!
//! The same test is put to our runs and to the published tables, some of whose claims fail it too.

use super::evidence::Evidence;
use super::evidence::Quantity::{self, Score, Simulations, Ticks, Wins};
use super::published::{AGENTS, GAMES};

/// How the tests read the thesis's words.
pub const READING: &str = "\"About equal\" means within a fifth, \"comparable\" within a factor of \
    2, and \"clearly\" by half as much again or more. \"The three\" are cluster, yolobot and asimov.";

const THREE: [&str; 3] = ["cluster", "yolobot", "asimov"];
const AND_YOLOBOT: [&str; 2] = ["cluster", "yolobot"];
const AND_ASIMOV: [&str; 2] = ["cluster", "asimov"];
const ALL: &[usize] = &[0, 1, 2, 3, 4];
const BAIT: &str = "bait";
const BRAINMAN: &str = "brainman";
const CATAPULTS: &str = "catapults";
const CITADEL: &str = "thecitadel";
const LABYRINTH: &str = "labyrinth";
const SOKOBAN: &str = "realsokoban";

/// `None` if the runs that it needs were not made.
type Test = fn(&Evidence<'_>) -> Option<bool>;

/// A section, and its claims.
pub const CLAIMS: &[(&str, &[(&str, Test)])] = &[
    ("6.1 Bait", BAIT_CLAIMS),
    ("6.2 Brainman", BRAINMAN_CLAIMS),
    ("6.3 Catapults", CATAPULTS_CLAIMS),
    ("6.4 The Citadel", CITADEL_CLAIMS),
    ("6.5 Labyrinth", LABYRINTH_CLAIMS),
    ("6.6 Real Sokoban", SOKOBAN_CLAIMS),
    ("6.7 clMCTS", CLMCTS_CLAIMS),
    ("7 Conclusion", CONCLUSIONS),
];

const BAIT_CLAIMS: &[(&str, Test)] = &[
    (
        "Level 3, with the most boxes, is won by only one agent.",
        |e| {
            let wins = e.sums(Wins, AGENTS, BAIT, &[3])?;
            Some(wins.iter().filter(|&&wins| wins > 0.0).count() == 1)
        },
    ),
    ("Asimov has the highest score in every level.", |e| {
        e.in_each(Score, THREE, (BAIT, ALL), |[c, y, a]| a >= c.max(y))
    }),
    (
        "Asimov's ticks are about the fewest, except in level 2.",
        |e| {
            e.in_each(Ticks, THREE, (BAIT, &[0, 1, 3, 4]), |[c, y, a]| {
                a <= 1.2 * c.min(y)
            })
        },
    ),
    (
        "In level 2 Asimov scores more than the others, and takes more ticks.",
        |e| {
            let most =
                |quantity| e.in_each(quantity, THREE, (BAIT, &[2]), |[c, y, a]| a > c.max(y));
            Some(most(Score)? & most(Ticks)?)
        },
    ),
    (
        "Cluster Search is about equal to YOLOBOT in wins and score.",
        |e| {
            let equal = |quantity| e.sums(quantity, AND_YOLOBOT, BAIT, ALL).map(about_equal);
            Some(equal(Wins)? & equal(Score)?)
        },
    ),
    (
        "In level 4 it has YOLOBOT's score, but needs more ticks and simulations.",
        |e| {
            let same = e.in_each(Score, AND_YOLOBOT, (BAIT, &[4]), |[c, y]| c == y)?;
            let more = |quantity| e.in_each(quantity, AND_YOLOBOT, (BAIT, &[4]), |[c, y]| c > y);
            Some(same & more(Ticks)? & more(Simulations)?)
        },
    ),
];

const BRAINMAN_CLAIMS: &[(&str, Test)] = &[
    ("No agent wins level 2 or 3.", |e| {
        Some(e.sums(Wins, AGENTS, BRAINMAN, &[2, 3])? == [0.0; 4])
    }),
    (
        "Cluster Search scores as much as Asimov, except in levels 2 and 3.",
        |e| {
            let keeps_up = e.in_each(Score, AND_ASIMOV, (BRAINMAN, &[0, 1, 4]), |[c, a]| c >= a)?;
            Some(keeps_up & e.in_each(Score, AND_ASIMOV, (BRAINMAN, &[2, 3]), |[c, a]| c < a)?)
        },
    ),
    ("It needs clearly more ticks than Asimov.", |e| {
        e.sums(Ticks, AND_ASIMOV, BRAINMAN, ALL).map(clearly_more)
    }),
    (
        "It wins level 4 only in the last tick, which the thesis takes for a bug.",
        |e| {
            let wins = e.sums(Wins, ["cluster"], BRAINMAN, &[4])? == [1.0];
            Some(
                wins & e.in_each(Ticks, ["cluster"], (BRAINMAN, &[4]), |[ticks]| {
                    ticks >= 1999.0
                })?,
            )
        },
    ),
    ("Its simulations are comparable to Asimov's.", |e| {
        let [c, a] = e.sums(Simulations, AND_ASIMOV, BRAINMAN, ALL)?;
        Some(c.max(a) <= 2.0 * c.min(a))
    }),
    ("Only Cluster Search and Asimov win level 1.", |e| {
        Some(
            e.sums(Wins, AGENTS, BRAINMAN, &[1])?.map(|wins| wins > 0.0)
                == [true, false, true, false],
        )
    }),
];

const CATAPULTS_CLAIMS: &[(&str, Test)] = &[
    ("The three win every level.", |e| {
        Some(e.sums(Wins, THREE, CATAPULTS, ALL)? == [5.0; 3])
    }),
    ("Their scores and ticks are about equal.", |e| {
        let equal = |quantity| e.sums(quantity, THREE, CATAPULTS, ALL).map(about_equal);
        Some(equal(Score)? & equal(Ticks)?)
    }),
    (
        "In level 0 YOLOBOT scores a point more than the other two.",
        |e| {
            e.in_each(Score, THREE, (CATAPULTS, &[0]), |[c, y, a]| {
                y >= c.max(a) + 1.0
            })
        },
    ),
    ("In level 3 Asimov does not always get all 5 points.", |e| {
        e.in_each(Score, ["asimov"], (CATAPULTS, &[3]), |[a]| a < 5.0)
    }),
    (
        "Cluster Search needs clearly fewer simulations than the other two.",
        |e| {
            let [c, y, a] = e.sums(Simulations, THREE, CATAPULTS, ALL)?;
            Some(clearly_more([y.min(a), c]))
        },
    ),
];

const CITADEL_CLAIMS: &[(&str, Test)] = &[
    ("No agent wins level 1 or 2.", |e| {
        Some(e.sums(Wins, AGENTS, CITADEL, &[1, 2])? == [0.0; 4])
    }),
    ("The three always win the other levels.", |e| {
        Some(e.sums(Wins, THREE, CITADEL, &[0, 3, 4])? == [3.0; 3])
    }),
    ("Their scores are about equal.", |e| {
        e.sums(Score, THREE, CITADEL, ALL).map(about_equal)
    }),
    (
        "In level 2 Asimov scores clearly more than the other two.",
        |e| {
            e.in_each(Score, THREE, (CITADEL, &[2]), |[c, y, a]| {
                clearly_more([a, c.max(y)])
            })
        },
    ),
    (
        "In level 3 Cluster Search scores two points more, for clearly more ticks and simulations.",
        |e| {
            let level = (CITADEL, &[3][..]);
            let scores = e.in_each(Score, THREE, level, |[c, y, a]| c >= y.max(a) + 2.0)?;
            let more = |quantity| {
                e.in_each(quantity, THREE, level, |[c, y, a]| {
                    clearly_more([c, y.max(a)])
                })
            };
            Some(scores & more(Ticks)? & more(Simulations)?)
        },
    ),
    (
        "In the other levels it needs the fewest simulations.",
        |e| e.in_each(Simulations, THREE, (CITADEL, &[0, 1, 2, 4]), first_is_least),
    ),
    ("In level 0 it needs the fewest ticks.", |e| {
        e.in_each(Ticks, THREE, (CITADEL, &[0]), first_is_least)
    }),
    ("In level 4 the ticks are about equal.", |e| {
        e.in_each(Ticks, THREE, (CITADEL, &[4]), about_equal)
    }),
];

const LABYRINTH_CLAIMS: &[(&str, Test)] = &[
    ("The three do not differ in wins, score or ticks.", |e| {
        let same = |quantity| {
            e.sums(quantity, THREE, LABYRINTH, ALL)
                .map(|[c, y, a]| c == y && y == a)
        };
        Some(same(Wins)? & same(Score)? & same(Ticks)?)
    }),
    (
        "Cluster Search needs the fewest simulations in every level.",
        |e| e.in_each(Simulations, THREE, (LABYRINTH, ALL), first_is_least),
    ),
];

const SOKOBAN_CLAIMS: &[(&str, Test)] = &[
    (
        "From easy to hard, the levels are 3, 0, 2, 4 and 1, by the wins of the three.",
        |e| {
            let wins = [3, 0, 2, 4, 1]
                .map(|level| Some(e.sums(Wins, THREE, SOKOBAN, &[level])?.iter().sum()));
            Some(
                wins.into_iter()
                    .collect::<Option<Vec<f64>>>()?
                    .is_sorted_by(|a, b| a >= b),
            )
        },
    ),
    ("Asimov wins less than the other two.", |e| {
        e.sums(Wins, THREE, SOKOBAN, ALL)
            .map(|[c, y, a]| a < c.min(y))
    }),
    ("An agent with more wins has a higher score.", |e| {
        let (wins, score) = (
            e.sums(Wins, THREE, SOKOBAN, ALL)?,
            e.sums(Score, THREE, SOKOBAN, ALL)?,
        );
        Some((0..3).all(|a| (0..3).all(|b| wins[a] <= wins[b] || score[a] > score[b])))
    }),
    (
        "Cluster Search needs clearly more ticks and simulations than YOLOBOT.",
        |e| {
            let more = |quantity| {
                e.sums(quantity, AND_YOLOBOT, SOKOBAN, ALL)
                    .map(clearly_more)
            };
            Some(more(Ticks)? & more(Simulations)?)
        },
    ),
];

const CLMCTS_CLAIMS: &[(&str, Test)] = &[
    ("clMCTS wins least in every game.", |e| {
        let is_last = |game| {
            e.sums(Wins, AGENTS, game, ALL)
                .map(|[c, y, a, m]| m < c.min(y).min(a))
        };
        Some(GAMES.map(is_last).into_iter().collect::<Option<Vec<_>>>()? == [true; 6])
    }),
    (
        "It sometimes wins easy levels, such as Bait 0 and Labyrinth 0.",
        |e| {
            let wins = |game| e.in_each(Wins, ["clmcts"], (game, &[0]), |[wins]| wins > 0.0);
            Some(wins(BAIT)? & wins(LABYRINTH)?)
        },
    ),
    ("In most levels it never wins.", |e| {
        let levels = by_level(e, Wins, ["clmcts"])?;
        let never = levels.iter().filter(|&&wins| wins == [0.0]).count();
        e.note("Levels never won", ["clmcts"], [never as f64]);
        Some(2 * never > levels.len())
    }),
];

const CONCLUSIONS: &[(&str, Test)] = &[
    ("Cluster Search wins clearly more than clMCTS.", |e| {
        levels_won(e, ["cluster", "clmcts"]).map(clearly_more)
    }),
    (
        "In most games Asimov has the highest score and the fewest ticks.",
        |e| {
            let mut games = 0.0;
            for game in GAMES {
                let [c, y, a] = e.unnoted_sums(Score, THREE, game, ALL)?;
                let [c_ticks, y_ticks, a_ticks] = e.unnoted_sums(Ticks, THREE, game, ALL)?;
                games += f64::from(a >= c.max(y) && a_ticks <= c_ticks.min(y_ticks));
            }
            e.note("Such games, of 6", ["asimov"], [games]);
            Some(games > 3.0)
        },
    ),
    (
        "Asimov comes first, YOLOBOT second and Cluster Search third, by wins, then score, then ticks.",
        |e| {
            let [wins, score, ticks] =
                [Wins, Score, Ticks].map(|quantity| by_level(e, quantity, THREE));
            let mut places = [1.0; 3];
            for ((wins, score), ticks) in wins?.iter().zip(score?).zip(ticks?) {
                let merits = [0, 1, 2].map(|agent| (wins[agent], score[agent], -ticks[agent]));
                for (place, own) in places.iter_mut().zip(merits) {
                    *place += merits.iter().filter(|&&other| other > own).count() as f64 / 30.0;
                }
            }
            e.note("Mean place in a level", THREE, places);
            Some(places[2] < places[1] && places[1] < places[0])
        },
    ),
    (
        "In most levels Cluster Search needs fewer simulations than both best-first searches.",
        |e| {
            let levels = by_level(e, Simulations, THREE)?;
            let fewest = levels
                .iter()
                .filter(|&&level| first_is_least(level))
                .count();
            e.note("Such levels, of 30", ["cluster"], [fewest as f64]);
            Some(2 * fewest > levels.len())
        },
    ),
    (
        "Cluster Search holds its own: its wins are about equal to the best, or better.",
        |e| levels_won(e, THREE).map(|[c, y, a]| 1.2 * c >= y.max(a)),
    ),
];

fn about_equal<const N: usize>(figures: [f64; N]) -> bool {
    figures
        .iter()
        .all(|a| figures.iter().all(|b| *a <= 1.2 * b))
}

fn clearly_more([more, less]: [f64; 2]) -> bool {
    more > less && more >= 1.5 * less
}

fn first_is_least([first, second, third]: [f64; 3]) -> bool {
    first < second.min(third)
}

/// The figures of each of the thesis's 30 levels.
fn by_level<const N: usize>(
    e: &Evidence<'_>,
    quantity: Quantity,
    agents: [&str; N],
) -> Option<Vec<[f64; N]>> {
    let levels = GAMES
        .iter()
        .flat_map(|game| ALL.iter().map(move |&level| (game, level)));
    levels
        .map(|(game, level)| e.unnoted_sums(quantity, agents, game, &[level]))
        .collect()
}

fn levels_won<const N: usize>(e: &Evidence<'_>, agents: [&str; N]) -> Option<[f64; N]> {
    let levels = by_level(e, Wins, agents)?;
    let won = std::array::from_fn(|agent| levels.iter().map(|wins| wins[agent]).sum());
    e.note("Levels won", agents, won);
    Some(won)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::papers::thesis::published;
    use crate::papers::thesis::summary::Summaries;

    fn failing(summaries: &Summaries) -> Vec<&'static str> {
        let claims = CLAIMS.iter().flat_map(|(_, claims)| *claims);
        let failing = claims.filter(|(_, test)| !test(&Evidence::new(summaries)).unwrap());
        failing.map(|(claim, _)| &claim[..22]).collect()
    }

    #[test]
    fn the_published_tables_bear_out_all_claims_but_three() {
        let expected = [
            "In level 0 it needs th",
            "In level 4 the ticks a",
            "Asimov comes first, YO",
        ];
        assert_eq!(failing(&published::summaries().unwrap()), expected);
    }

    #[test]
    fn most_claims_fail_when_the_agents_change_names() {
        let (published, mut mixed) = (published::summaries().unwrap(), Summaries::default());
        for (agent, new_name) in AGENTS.into_iter().zip(AGENTS.into_iter().rev()) {
            for (game, level, summary) in published.levels_of(agent) {
                mixed.insert(new_name, game, level, summary);
            }
        }
        assert!(failing(&mixed).len() > 25);
    }
}
