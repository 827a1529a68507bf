//! Says a clause in plain words. It goes by the moves that the clause allows, not by its literals.

use super::cards::{Play, RANKS, Suit, can_meet};

type Test = Box<dyn Fn(Play, Play) -> bool>;

/// How one card, or several, are spoken of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Single,
    Group,
}

pub fn with_article(rank: &str) -> String {
    format!(
        "{} {rank}",
        if matches!(rank, "8" | "A") { "an" } else { "a" }
    )
}

/// What could be said of the next play. Earlier phrases are preferred, and are said first.
fn phrases(number: Number) -> Vec<(String, Test)> {
    let plural = if number == Number::Single { "" } else { "s" };
    let mut phrases: Vec<(String, Test)> = vec![
        (
            "has as many cards".into(),
            Box::new(|top, play| top.count() == play.count()),
        ),
        (
            format!("has the same suit{plural}"),
            Box::new(|top, play| top.suits() == play.suits()),
        ),
        (
            format!("has the same colour{plural}"),
            Box::new(|top, play| (top.reds(), top.count()) == (play.reds(), play.count())),
        ),
        (
            "has the same number".into(),
            Box::new(|top, play| top.strength() == play.strength()),
        ),
        (
            "is exactly one rank higher".into(),
            Box::new(|top, play| play.strength() == top.strength() + 1),
        ),
        (
            "is exactly one rank lower".into(),
            Box::new(|top, play| play.strength() + 1 == top.strength()),
        ),
        (
            "is stronger".into(),
            Box::new(|top, play| play.strength() > top.strength()),
        ),
        (
            "is weaker".into(),
            Box::new(|top, play| play.strength() < top.strength()),
        ),
        (
            "is stronger by two or more".into(),
            Box::new(|top, play| play.strength() > top.strength() + 1),
        ),
        (
            "is weaker by two or more".into(),
            Box::new(|top, play| play.strength() + 1 < top.strength()),
        ),
        (
            "differs in colour".into(),
            Box::new(|top, play| (top.reds(), top.count()) != (play.reds(), play.count())),
        ),
        (
            "differs in suit".into(),
            Box::new(|top, play| top.suits() != play.suits()),
        ),
        (
            "differs in number".into(),
            Box::new(|top, play| top.strength() != play.strength()),
        ),
        (
            "differs in size".into(),
            Box::new(|top, play| top.count() != play.count()),
        ),
    ];
    for verb in ["is", "follows"] {
        let mut add = |what: String, test: Box<dyn Fn(Play) -> bool>| {
            phrases.push((
                format!("{verb} {what}"),
                Box::new(move |top, play| test(if verb == "is" { play } else { top })),
            ));
        };
        add("several cards".into(), Box::new(|play| play.count() > 1));
        for (count, name) in (1..).zip(["a single card", "a pair", "a triple", "a four"]) {
            add(name.into(), Box::new(move |play| play.count() == count));
        }
        for (reds, colour) in ["black", "red"].into_iter().enumerate() {
            add(
                format!("a {colour} card"),
                Box::new(move |play| (play.count(), play.reds()) == (1, reds)),
            );
        }
        for suit in Suit::ALL {
            add(
                format!("a {}", suit.name()),
                Box::new(move |play| play.suits() == 1 << suit as usize),
            );
        }
        for (strength, rank) in RANKS.into_iter().enumerate() {
            let rank = with_article(rank);
            add(
                rank.clone(),
                Box::new(move |play| play.strength() == strength),
            );
            add(
                format!("{rank} or stronger"),
                Box::new(move |play| play.strength() >= strength),
            );
            add(
                format!("{rank} or weaker"),
                Box::new(move |play| play.strength() <= strength),
            );
        }
    }
    phrases
}

/// The condition of a clause that `allows` some moves, such as "it has the same suit and is
/// stronger". `None` if it allows all, and `Some` of `otherwise` if no phrases add up to it.
fn condition(
    number: Number,
    allows: impl Fn(Play, Play) -> bool,
    otherwise: &str,
) -> Option<String> {
    let pairs = Play::all().flat_map(|top| Play::all().map(move |play| (top, play)));
    let pairs = pairs.filter(|&(top, play)| {
        can_meet(top, play) && (top.count() + play.count() == 2) == (number == Number::Single)
    });
    let (allowed, mut refused): (Vec<_>, Vec<_>) =
        pairs.partition(|&(top, play)| allows(top, play));
    let (mut phrases, mut said) = (phrases(number), Vec::new());
    phrases.retain(|(_, test)| allowed.iter().all(|&(top, play)| test(top, play)));
    let all_refused = refused.clone();
    for (index, (_, test)) in phrases.iter().enumerate() {
        let before = refused.len();
        refused.retain(|&(top, play)| test(top, play));
        said.extend((refused.len() < before).then_some(index));
    }
    if !refused.is_empty() || allowed.is_empty() {
        return Some(otherwise.into());
    }
    for index in (0..said.len()).rev() {
        let others = [&said[..index], &said[index + 1..]].concat();
        if all_refused
            .iter()
            .all(|&(top, play)| others.iter().any(|&other| !phrases[other].1(top, play)))
        {
            said = others;
        }
    }
    let said = Vec::from_iter(said.iter().map(|&index| &phrases[index].0[..]));
    (!said.is_empty()).then(|| format!("it {}", said.join(" and ")))
}

/// One sentence for a rule, given what each of its clauses allows.
pub fn sentence<F: Fn(Play, Play) -> bool>(
    number: Number,
    clauses: impl IntoIterator<Item = F>,
) -> String {
    let subject = if number == Number::Single {
        "card"
    } else {
        "play with or on several cards"
    };
    let conditions = clauses
        .into_iter()
        .zip(1..)
        .map(|(allows, place)| condition(number, allows, &format!("it fits clause {place}")));
    match conditions.collect::<Option<Vec<_>>>() {
        None if number == Number::Single => "Any card may be played.".into(),
        None => format!("Any {subject} is allowed."),
        Some(none) if none.is_empty() => format!("No {subject} may follow another."),
        Some(conditions) if number == Number::Single => {
            format!("A card may be played if {}.", conditions.join(", or if "))
        }
        Some(conditions) => format!("A {subject} is allowed if {}.", conditions.join(", or if ")),
    }
}
