//! Invents many predicates at once, greedily. A literal of a good clause gets alternatives over the
//! same variables for as long as they cover more positive examples and no more negative ones. Each
//! set of alternatives becomes a helper.

use search_core::store::{BitSet, ones};

use super::best::{Best, Tally};
use super::clause::{Body, Literal};
use super::flat::Flat;
use super::language::{Language, fits};
use super::world::World;
use crate::clock::Stop;
use crate::prolog::Term;

/// The most clauses without helpers that one with helpers may stand for.
const MOST_COMBINATIONS: usize = 256;
/// Up to this arity, an alternative may have its arguments in another order.
const WIDEST_PERMUTED: usize = 3;

/// For each literal of a body, itself and its alternatives.
type Choices = Vec<Vec<Literal>>;

#[derive(Default)]
pub struct Alternatives {
    /// The size of the pool at the last attempt, and the work at which the next is due.
    considered: usize,
    due: u64,
}

impl Alternatives {
    /// Offers a program made from the pool, if that has grown. It takes at most a fifth of the work,
    /// unless a search has just ended.
    pub fn update(
        &mut self,
        flat: &Flat,
        is_urgent: bool,
        world: &mut World<'_>,
        best: &mut Best<'_>,
    ) -> Result<(), Stop> {
        let (began, entries) = (world.clock.work(), &flat.pool.entries);
        if self.considered == entries.len()
            || began < self.due && !is_urgent
            || !flat.language.bias.restrictions.is_empty()
        {
            return Ok(());
        }
        self.considered = entries.len();
        let (mut missed, mut wrong) = (BitSet::all(best.positives.len()), None::<BitSet>);
        let mut program = Vec::new();
        loop {
            let gain = |number: &usize| {
                let entry = &entries[*number];
                let price = entry.size() + entry.negatives.count();
                let gain = entry.positives.count_in(&missed);
                (gain * best.miss_cost() > price)
                    .then_some(((gain << 10) / price, std::cmp::Reverse(*number)))
            };
            let Some((_, seed)) = (0..entries.len()).filter_map(|number| gain(&number)).max()
            else {
                break;
            };
            let entry = &entries[seed.0];
            missed = missed.without(&entry.positives);
            wrong = Some(wrong.map_or(entry.negatives.clone(), |wrong| {
                wrong.union(&entry.negatives)
            }));
            program.push(widen(
                &flat.language,
                world,
                best,
                &entry.body,
                &mut missed,
            )?);
            world.clock.spend(entries.len())?;
            let (clauses, size) = clauses_of(&flat.language, world, &program);
            if size >= best.cost() || clauses.len() > flat.most_clauses {
                break;
            }
            let (missed, wrong) = (missed.count(), wrong.as_ref().map_or(0, BitSet::count));
            if clauses.len() > program.len() {
                best.offer(
                    Tally {
                        size,
                        missed,
                        wrong,
                    },
                    || clauses,
                );
            }
        }
        self.due = world.clock.work() + 4 * (world.clock.work() - began);
        Ok(())
    }
}

/// Adds the best alternative to `body` until none pays, and takes what they cover from `missed`.
fn widen(
    language: &Language,
    world: &mut World<'_>,
    best: &Best<'_>,
    body: &[Literal],
    missed: &mut BitSet,
) -> Result<Choices, Stop> {
    let mut choices = Choices::from_iter(body.iter().map(|&literal| vec![literal]));
    while !missed.is_empty()
        && choices.iter().map(Vec::len).product::<usize>() <= MOST_COMBINATIONS / 2
    {
        let mut found: Option<(BitSet, usize, Literal)> = None;
        for position in 0..body.len() {
            for literal in alternatives(language, body, position) {
                let mut trial = choices.clone();
                trial[position] = vec![literal];
                // A helper's clause has two literals.
                let least = found
                    .as_ref()
                    .map_or(2 / best.miss_cost(), |found| found.0.count());
                if let Some(gained) = gain(world, best, &trial, missed, least)? {
                    found = Some((gained, position, literal));
                }
            }
        }
        let Some((gained, position, literal)) = found else {
            break;
        };
        choices[position].push(literal);
        *missed = missed.without(&gained);
    }
    Ok(choices)
}

/// The other literals over the same variables that could stand at `position`.
fn alternatives(language: &Language, body: &[Literal], position: usize) -> Vec<Literal> {
    let (old, scope) = (body[position], language.scope(body));
    let mut orders = vec![Vec::from_iter(old.args())];
    for last in (1..old.arity()).filter(|_| old.arity() <= WIDEST_PERMUTED) {
        for (order, other) in orders
            .clone()
            .into_iter()
            .flat_map(|order| (0..last).map(move |other| (order.clone(), other)))
        {
            let mut order = order;
            order.swap(other, last);
            orders.push(order);
        }
    }
    let mut found = Vec::new();
    for (number, predicate) in language.predicates.iter().enumerate() {
        for order in orders
            .iter()
            .filter(|order| order.len() == predicate.types.len())
        {
            let (literal, mut changed) = (
                Literal::new(number, order.iter().copied()),
                Body::from(body),
            );
            changed[position] = literal;
            let has_types = order
                .iter()
                .zip(&predicate.types)
                .all(|(&variable, &kind)| fits(scope.types[variable], kind));
            let is_allowed = has_types
                && literal != old
                && !language.bans(literal, 0)
                && language.runs_in_order(&changed);
            found.extend(is_allowed.then_some(literal));
        }
    }
    found
}

/// The `missed` examples that `choices` cover, if they are more than `least`, no negative one is
/// covered, and every call ends well.
fn gain(
    world: &mut World<'_>,
    best: &Best<'_>,
    choices: &Choices,
    missed: &BitSet,
    least: usize,
) -> Result<Option<BitSet>, Stop> {
    let bodies = choices.iter().fold(vec![Body::new()], |starts, literals| {
        let longer = |start: &Body| {
            Vec::from_iter(
                literals
                    .iter()
                    .map(|&next| start.iter().copied().chain([next]).collect::<Body>()),
            )
        };
        starts.iter().flat_map(longer).collect()
    });
    let covers = |world: &mut World<'_>, example: Term| {
        bodies.iter().try_fold(false, |is_covered, body| {
            Ok(is_covered || world.covers(body, example)?)
        })
    };
    world.met_doubt = false;
    let mut gained = BitSet::none(best.positives.len());
    for example in missed.iter() {
        if covers(world, best.positives[example])? {
            gained.insert(example);
        }
    }
    if gained.count() <= least {
        return Ok(None);
    }
    for &example in &best.negatives {
        if covers(world, example)? {
            return Ok(None);
        }
    }
    // The other examples will run the helper too.
    for &example in &best.positives {
        covers(world, example)?;
    }
    Ok((!world.met_doubt).then_some(gained))
}

/// The clauses for the target and for its helpers, and their size. Equal helpers are shared.
fn clauses_of(
    language: &Language,
    world: &mut World<'_>,
    program: &[Choices],
) -> (Vec<Term>, usize) {
    let (terms, mut helpers) = (&mut world.engine.terms, Vec::<Vec<Literal>>::new());
    let (mut clauses, mut definitions, mut size) = (Vec::new(), Vec::new(), 0);
    for choices in program {
        let mut goals = language.goals(
            terms,
            &Body::from_iter(choices.iter().map(|literals| literals[0])),
        );
        for (goal, literals) in goals
            .iter_mut()
            .zip(choices)
            .filter(|(_, literals)| literals.len() > 1)
        {
            let mut variables = Vec::from_iter(ones(literals[0].vars()));
            variables.sort_by_key(|&variable| literals[0].args().position(|arg| arg == variable));
            let place = |arg| {
                variables
                    .iter()
                    .position(|&variable| variable == arg)
                    .unwrap_or(0)
            };
            let mut bodies = Vec::from_iter(
                literals
                    .iter()
                    .map(|literal| Literal::new(literal.predicate(), literal.args().map(place))),
            );
            bodies.sort_by_key(|literal| (literal.predicate(), Vec::from_iter(literal.args())));
            let number = helpers
                .iter()
                .position(|known| *known == bodies)
                .unwrap_or(helpers.len());
            let Some(&name) = language.helper_names.get(number) else {
                return (Vec::new(), usize::MAX);
            };
            if number == helpers.len() {
                let head = terms.open((name, variables.len()));
                for &literal in &bodies {
                    let body = language.goals(terms, &[literal]);
                    definitions.push(terms.clause(head, &body));
                }
                helpers.push(bodies);
            }
            let args = Vec::from_iter(variables.iter().map(|&variable| terms.var(variable)));
            *goal = terms.compound(name, &args);
        }
        let head = terms.open(language.bias.head.functor);
        clauses.push(terms.clause(head, &goals));
        size += 1 + goals.len();
    }
    size += 2 * definitions.len();
    ([clauses, definitions].concat(), size)
}
