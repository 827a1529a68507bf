//! Covers the positive examples of one head with clauses, each found by a beam search.

use search_core::store::BitSet;

use crate::grid::rule::{
    AHEAD, AVATAR, COUNT, Condition, Context, DIRECTIONS, EDGE, FLAGS, Facts, HERE, Literal, MODES,
    MOVER, PRESENT, PUSHED, TIME_UP, Topic, all_hold,
};

const BEAM: usize = 10;
/// The literals that a clause may add to its root.
const MOST_LITERALS: usize = 5;
const MOST_CLAUSES: usize = 24;
/// The values of one quantity that a clause may compare with.
const MOST_THRESHOLDS: usize = 32;
const ROOT_COST: u32 = 2;

/// An example of one head. If it is positive, then one of its contexts is. Otherwise none is.
pub struct Labelled<'a> {
    pub contexts: &'a [Context],
    pub is_positive: bool,
    pub count: u32,
}

/// How unlikely a literal is to matter. Most rules are about what meets what.
fn cost_of(literal: Literal, topic: Topic) -> u32 {
    let (plain, negated) = match (topic, literal.condition) {
        (_, Condition::Flag(TIME_UP)) => (1, 6),
        (Topic::Position, Condition::Flag(_)) => (4, 1),
        (Topic::Position, Condition::Has(PRESENT, _)) => (3, 2),
        (Topic::Position, Condition::Has(..)) => (7, 7),
        (_, Condition::AtLeast(COUNT.., _)) => (10, 10),
        (Topic::Position, Condition::AtLeast(..)) => (8, 8),
        (_, Condition::Has(AHEAD, _) | Condition::Flag(EDGE)) => (2, 5),
        (_, Condition::Flag(AVATAR | PUSHED)) => (2, 3),
        (_, Condition::Has(MOVER, _)) => (3, 5),
        (_, Condition::AtLeast(_, 1)) => (4, 4),
        (_, Condition::AtLeast(..)) => (5, 5),
        (_, Condition::Flag(flag)) if flag & DIRECTIONS != 0 => (6, 8),
        (_, Condition::Flag(_)) => (4, 4),
        (_, Condition::Has(HERE, _)) => (8, 9),
        (_, Condition::Has(..)) => (11, 12),
    };
    if literal.is_negated { negated } else { plain }
}

/// A literal, and the contexts in which it holds.
struct Column {
    literal: Literal,
    cost: u32,
    positives: BitSet,
    negatives: BitSet,
}

#[derive(Clone)]
struct Clause {
    body: Vec<Literal>,
    cost: u32,
    positives: BitSet,
    negatives: BitSet,
}

impl Clause {
    fn with(&self, column: &Column) -> Self {
        Self {
            body: [&self.body[..], &[column.literal]].concat(),
            cost: self.cost + column.cost,
            positives: self.positives.intersection(&column.positives),
            negatives: self.negatives.intersection(&column.negatives),
        }
    }
}

/// The contexts of the positive examples and of the negative ones that some root accepts.
struct Table<'a> {
    positives: Vec<&'a Context>,
    /// The example that each positive context belongs to.
    owners: Vec<usize>,
    negatives: Vec<&'a Context>,
}

impl Table<'_> {
    fn where_true(&self, test: impl Fn(&Context) -> bool) -> [BitSet; 2] {
        [&self.positives, &self.negatives].map(|contexts| {
            let rows = 0..contexts.len();
            BitSet::of(contexts.len(), rows.filter(|&row| test(contexts[row])))
        })
    }

    /// Each literal that could tell a positive context from a negative one, cheapest first.
    fn columns(&self, topic: Topic) -> Vec<Column> {
        let (mut seen, mut thresholds) = (Facts::default(), Vec::new());
        for context in self.positives.iter().chain(&self.negatives) {
            seen.iter_mut()
                .zip(context.facts)
                .for_each(|(all, it)| *all |= it);
            thresholds.extend(context.amounts.iter().flat_map(|it| [(it.0, 1), it]));
        }
        seen[FLAGS] &= !MODES;
        thresholds.retain(|&(quantity, least)| least > i32::from(quantity >= COUNT));
        thresholds.sort_unstable();
        thresholds.dedup();
        let by_quantity = thresholds.chunk_by(|a, b| a.0 == b.0);
        let comparisons = by_quantity.flat_map(|it| it.iter().take(MOST_THRESHOLDS));
        let comparisons = comparisons.map(|&(quantity, least)| Condition::AtLeast(quantity, least));

        let all = self.where_true(|_| true);
        let mut columns = Vec::new();
        for condition in Condition::all_in(seen).chain(comparisons) {
            let plain = self.where_true(|it| condition.holds(it));
            let negated = [0, 1].map(|side| all[side].without(&plain[side]));
            for ([positives, negatives], is_negated) in [(plain, false), (negated, true)] {
                let literal = Literal {
                    is_negated,
                    condition,
                };
                if !positives.is_empty() && negatives != all[1] {
                    let cost = cost_of(literal, topic);
                    columns.push(Column {
                        literal,
                        cost,
                        positives,
                        negatives,
                    });
                }
            }
        }
        columns.sort_by_key(|it| it.cost);
        columns
    }
}

/// The clause that covers no negative, and the most of the `open` positives for its cost.
fn best_clause(roots: &[Clause], columns: &[Column], open: &BitSet) -> Option<Clause> {
    let mut best: Option<(f64, Clause)> = None;
    let worth = |covered: usize, cost: u32| covered as f64 / f64::from(cost);
    let precision = |covered: usize, wrong: usize| covered as f64 / (covered + wrong).max(1) as f64;
    for root in roots {
        let mut root = root.clone();
        root.positives.keep(open);
        let prior = precision(root.positives.count(), root.negatives.count());
        let mut beam = vec![root];
        for _ in 0..=MOST_LITERALS {
            let mut children = Vec::new();
            for (parent, clause) in beam.iter().enumerate() {
                let (covered, wrong) = (clause.positives.count(), clause.negatives.count());
                let bar = best.as_ref().map_or(0.0, |it| it.0);
                if wrong == 0 && worth(covered, clause.cost) > bar {
                    best = Some((worth(covered, clause.cost), clause.clone()));
                }
                for column in columns.iter().filter(|_| wrong > 0) {
                    let covered = clause.positives.count_in(&column.positives);
                    let bound = worth(covered, clause.cost + column.cost);
                    if bound > bar
                        && let still_wrong = clause.negatives.count_in(&column.negatives)
                        && still_wrong < wrong
                    {
                        let promise = bound * (precision(covered, still_wrong) - prior);
                        children.push((still_wrong == 0, promise, parent, column));
                    }
                }
            }
            children.sort_by(|a, b| b.1.total_cmp(&a.1));
            let finished = children.iter().find(|it| it.0);
            let unfinished = children.iter().filter(|it| !it.0).take(BEAM);
            let chosen = finished.into_iter().chain(unfinished);
            beam = chosen.map(|it| beam[it.2].with(it.3)).collect();
        }
    }
    best.map(|it| it.1)
}

/// Clauses that each begin with one of the `roots`, and cover no negative example. A positive
/// example that is rare, and would need a long clause of its own, is left as noise.
pub fn cover(topic: Topic, roots: &[Vec<Literal>], examples: &[Labelled<'_>]) -> Vec<Vec<Literal>> {
    let mut table = Table {
        positives: Vec::new(),
        owners: Vec::new(),
        negatives: Vec::new(),
    };
    for (owner, example) in examples.iter().enumerate() {
        let is_in_scope = |it: &&Context| roots.iter().any(|root| all_hold(root, it));
        for context in example.contexts.iter().filter(is_in_scope) {
            if example.is_positive {
                table.positives.push(context);
                table.owners.push(owner);
            } else {
                table.negatives.push(context);
            }
        }
    }
    let columns = table.columns(topic);
    let as_clause = |body: &Vec<Literal>| {
        let [positives, negatives] = table.where_true(|it| all_hold(body, it));
        Clause {
            body: body.clone(),
            cost: ROOT_COST,
            positives,
            negatives,
        }
    };
    let roots: Vec<_> = roots.iter().map(as_clause).collect();

    let mut open = BitSet::all(table.positives.len());
    let mut found: Vec<(Vec<Literal>, BitSet)> = Vec::new();
    for _ in 0..MOST_CLAUSES {
        let Some(clause) = best_clause(&roots, &columns, &open) else {
            break;
        };
        let owners =
            |rows: &BitSet| BitSet::of(examples.len(), rows.iter().map(|it| table.owners[it]));
        let covered = owners(&as_clause(&clause.body).positives);
        let support: u64 = owners(&clause.positives)
            .iter()
            .map(|it| u64::from(examples[it].count))
            .sum();
        let still_open = open
            .iter()
            .filter(|&row| !covered.contains(table.owners[row]));
        open = BitSet::of(table.positives.len(), still_open);
        if u64::from(clause.cost) <= 12 + 2 * support {
            found.push((clause.body, covered));
        }
    }
    // Later clauses can make an earlier one needless.
    for index in (0..found.len()).rev() {
        let others = found.iter().enumerate().filter(|it| it.0 != index);
        let others = others.fold(BitSet::none(examples.len()), |all, it| all.union(&it.1.1));
        if found[index].1.is_subset(&others) {
            found.remove(index);
        }
    }
    found.into_iter().map(|it| it.0).collect()
}
