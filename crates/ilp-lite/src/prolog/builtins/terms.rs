//! Predicates that inspect, build, throw and sort terms.

use super::{Call, Test};
use crate::prolog::bindings::Value;
use crate::prolog::halt::Fault;
use crate::prolog::terms::Node;

pub const TESTS: &[(&str, usize, Test)] = &[
    ("string", 1, |call| {
        Ok(matches!(call.node(0), Node::Text(_)))
    }),
    ("=@=", 2, |call| Ok(call.copy(0)?.0 == call.copy(1)?.0)),
    ("throw", 1, |call| match call.is_var(0) {
        true => Err(Fault::Unbound),
        false => Err(Fault::Thrown(call.copy(0)?.0)),
    }),
    ("sort", 4, sort),
];

pub fn univ(call: &mut Call<'_>) -> Result<bool, Fault> {
    let whole = call.arg(0);
    if !call.is_var(0) {
        let name = call
            .terms
            .functor(whole.term)
            .map_or(whole.term, |(name, _)| name);
        let parts = std::iter::once(&name).chain(call.terms.args(whole.term));
        let parts: Vec<_> = parts.map(|&part| whole.with(part)).collect();
        return call.unify_list(1, &parts);
    }
    match call.items(1)?.split_first() {
        Some((&only, [])) if !call.terms.is_var(only.term) => call.unify(0, only),
        Some((name, args)) if call.terms.is_atom(name.term) => {
            let built = call.bindings.compound(call.terms, name.term, args)?;
            call.unify(0, built)
        }
        Some((name, _)) => Err(name.wrong_type(call.terms, "atom")),
        None => Err(Fault::Domain("non_empty_list", call.arg(1))),
    }
}

pub fn copy_term(call: &mut Call<'_>) -> Result<bool, Fault> {
    let (copy, _) = call.copy(0)?;
    call.unify_term(1, copy)
}

pub fn term_variables(call: &mut Call<'_>) -> Result<bool, Fault> {
    let (_, free) = call.copy(0)?;
    call.unify_list(1, &free)
}

/// `sort(Key, Order, List, Sorted)`. It merges by hand because a comparison can hit a limit, which
/// the standard library's sorts cannot pass on.
fn sort(call: &mut Call<'_>) -> Result<bool, Fault> {
    let (is_descending, keeps_equals) = match call.terms.view(call.arg(1).term) {
        ("@<", []) => (false, false),
        ("@=<", []) => (false, true),
        ("@>", []) => (true, false),
        ("@>=", []) => (true, true),
        _ if call.is_var(1) => return Err(Fault::Unbound),
        _ => return Err(Fault::Domain("order", call.arg(1))),
    };
    let position = usize::try_from(call.integer(0)?)
        .map_err(|_| Fault::Type("not_less_than_zero", call.arg(0)))?;
    let keyed = |item: Value| match position.checked_sub(1) {
        None => Ok((item, item)),
        Some(position) => match call.terms.args(item.term).get(position) {
            Some(&key) => Ok((item.with(key), item)),
            None => Err(item.wrong_type(call.terms, "compound")),
        },
    };
    let items = call.bindings.items(call.terms, call.arg(2))?;
    let mut items = items
        .into_iter()
        .map(keyed)
        .collect::<Result<Vec<_>, _>>()?;
    let mut width = 1;
    while width < items.len() {
        let mut merged = Vec::with_capacity(items.len());
        for runs in items.chunks(2 * width) {
            let (mut left, mut right) = runs.split_at(width.min(runs.len()));
            while let (Some(a), Some(b)) = (left.first(), right.first()) {
                call.bindings.step()?;
                let order = call.bindings.compare(call.terms, a.0, b.0)?;
                let is_left = order.is_eq() || order.is_gt() == is_descending;
                merged.extend(if is_left { &mut left } else { &mut right }.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        (items, width) = (merged, 2 * width);
    }
    let mut sorted = Vec::with_capacity(items.len());
    for (place, &(key, item)) in items.iter().enumerate() {
        if keeps_equals
            || place == 0
            || call
                .bindings
                .compare(call.terms, items[place - 1].0, key)?
                .is_ne()
        {
            sorted.push(item);
        }
    }
    call.unify_list(3, &sorted)
}
