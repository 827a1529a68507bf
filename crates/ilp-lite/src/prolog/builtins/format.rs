//! Terms as text, in the way of SWI-Prolog's `write/1`, `writeq/1` and `format/3`.

use super::{Call, Test};
use crate::prolog::arithmetic::evaluate;
use crate::prolog::bindings::Value;
use crate::prolog::halt::Fault;
use crate::prolog::lexer::{is_symbol, is_word};
use crate::prolog::operators::{Operators, TextKind};
use crate::prolog::terms::{Node, Term, Terms};
use crate::prolog::writer::{ITEM, LONGEST_TEXT, Piece, atom_text, float_text, in_quotes};

/// The most digits or repeats that one directive of a format may ask for.
const LARGEST_COUNT: usize = 1000;

pub const TESTS: &[(&str, usize, Test)] = &[("$format", 3, format)];

/// `'$format'(Format, Arguments, String)`.
fn format(call: &mut Call<'_>) -> Result<bool, Fault> {
    let (template, mut text) = (call.text(0)?, String::new());
    let (mut rest, mut args) = (&template[..], call.items(1)?.into_iter());
    let miscount = Fault::Domain("format_arguments", call.arg(1));
    while let Some((plain, directive)) = rest.split_once('~') {
        let mut after = directive
            .trim_start_matches(|digit: char| digit.is_ascii_digit())
            .chars();
        let count = directive[..directive.len() - after.as_str().len()]
            .parse()
            .ok();
        let count = count.map(|count: usize| count.min(LARGEST_COUNT));
        let mut arg = || args.next().ok_or(miscount);
        let part = match (after.next(), count) {
            (Some('w'), _) => written(call, arg()?, false)?,
            (Some('q' | 'p'), _) => written(call, arg()?, true)?,
            (Some('a'), _) => call.atomic_text(arg()?)?,
            (Some('s'), _) => call.text_of(arg()?)?,
            (Some('d'), None) => match arg()? {
                value if matches!(call.terms.node(value.term), Node::Int(_)) => {
                    call.atomic_text(value)?
                }
                value => return Err(value.wrong_type(call.terms, "integer")),
            },
            (Some('f'), _) => {
                let number = evaluate(call.bindings, call.terms, arg()?)?.float();
                format!("{number:.*}", count.unwrap_or(6))
            }
            (Some('c'), _) => call
                .character(arg()?)?
                .to_string()
                .repeat(count.unwrap_or(1)),
            (Some('n'), _) => "\n".repeat(count.unwrap_or(1)),
            (Some('i'), _) => arg().map(|_| String::new())?,
            (Some('~'), _) => "~".into(),
            _ => return Err(Fault::Unsupported("this directive of `format/3`")),
        };
        text = text + plain + &part;
        call.bindings.budget.hold(text.len(), 2)?;
        rest = after.as_str();
    }
    if args.next().is_some() {
        return Err(miscount);
    }
    call.unify_text(2, TextKind::String, &(text + rest))
}

pub fn number_text(number: f64) -> String {
    let text = match number.abs() {
        1e15..1e16 => format!("{number:e}"),
        _ => float_text(number),
    };
    match text.split_once('e') {
        Some((digits, exponent)) if !exponent.starts_with('-') => {
            let fraction = if digits.contains('.') { "" } else { ".0" };
            format!("{digits}{fraction}e+{exponent}")
        }
        _ => text,
    }
}

/// `value` with operators, and with spaces only where two tokens would otherwise join.
pub fn written(call: &mut Call<'_>, value: Value, is_quoted: bool) -> Result<String, Fault> {
    let term = call.bindings.store(call.terms, value)?;
    let (terms, operators) = (&*call.terms, &call.database.operators);
    let (mut text, mut pieces) = (String::new(), vec![Piece::Term(term, 1200)]);
    while let Some(piece) = pieces.pop() {
        let token = match piece {
            Piece::Text(plain) => plain.into(),
            Piece::Term(term, room) => match terms.node(term) {
                Node::Var(slot) => format!("_G{slot}"),
                Node::Int(number) => number.to_string(),
                Node::Float(bits) => number_text(f64::from_bits(bits)),
                Node::Text(atom) if is_quoted => in_quotes(terms.name(atom), '"'),
                Node::Text(atom) => terms.name(atom).into(),
                Node::Atom { .. } if room < ITEM && is_operator(operators, term) => {
                    format!("({})", terms.name(term))
                }
                Node::Atom { .. } if is_quoted && !is_one_word(terms.name(term)) => {
                    atom_text(terms.name(term))
                }
                Node::Atom { .. } => terms.name(term).into(),
                Node::Compound { name, .. } => {
                    pieces.extend(parts(terms, operators, name, term, room).into_iter().rev());
                    continue;
                }
            },
        };
        let joins = |class: fn(char) -> bool| text.ends_with(class) && token.starts_with(class);
        if joins(is_word) || joins(is_symbol) {
            text.push(' ');
        }
        text += &token;
        call.bindings.steps(1 + token.len() / 16)?;
        if text.len() > LONGEST_TEXT {
            return Err(Fault::Memory);
        }
    }
    Ok(text)
}

fn is_one_word(name: &str) -> bool {
    name.starts_with(char::is_lowercase) && name.chars().all(is_word)
}

fn is_operator(operators: &Operators, name: Term) -> bool {
    operators.infix.contains_key(&name) || operators.prefix.contains_key(&name)
}

/// The pieces of the compound `term`, whose name is `name`.
fn parts<'a>(
    terms: &'a Terms,
    operators: &Operators,
    name: Term,
    term: Term,
    room: u16,
) -> Vec<Piece<'a>> {
    let enclosed = |open, items: &[Term], tail, close| {
        let mut pieces = vec![Piece::Text(open)];
        pieces.extend(
            items
                .iter()
                .flat_map(|&item| [Piece::Term(item, ITEM), Piece::Text(",")]),
        );
        pieces.pop();
        if tail != Term::NIL {
            pieces.extend([Piece::Text("|"), Piece::Term(tail, ITEM)]);
        }
        pieces.push(Piece::Text(close));
        pieces
    };
    let (symbol, args) = terms.view(term);
    let gap = Piece::Text(if symbol.starts_with(is_word) { " " } else { "" });
    let (priority, mut pieces) = match (
        name,
        args,
        operators.infix.get(&name),
        operators.prefix.get(&name),
    ) {
        (Term::CONS, [_, _], ..) => {
            let (items, tail) = terms.items(term);
            return enclosed("[", &items, tail, "]");
        }
        (Term::CURLY, &[inner], ..) => {
            return vec![Piece::Text("{"), Piece::Term(inner, 1200), Piece::Text("}")];
        }
        (_, &[left, right], Some(infix), _) => {
            let (left, right) = (
                Piece::Term(left, infix.left),
                Piece::Term(right, infix.right),
            );
            (
                infix.priority,
                vec![left, gap, Piece::Text(symbol), gap, right],
            )
        }
        (_, &[operand], _, Some(prefix)) => {
            // Without a space, `- 1` would be a number, and `\+ (a,b)` would have two arguments.
            let needs_space = match terms.functor(operand) {
                Some((inner, 2)) => operators
                    .infix
                    .get(&inner)
                    .is_some_and(|infix| infix.priority > prefix.right),
                Some(_) => false,
                None => !terms.is_var(operand),
            };
            let gap = if needs_space { Piece::Text(" ") } else { gap };
            (
                prefix.priority,
                vec![Piece::Text(symbol), gap, Piece::Term(operand, prefix.right)],
            )
        }
        _ => {
            let mut pieces = enclosed("(", args, Term::NIL, ")");
            pieces.insert(0, Piece::Term(name, 1200));
            return pieces;
        }
    };
    if priority > room {
        pieces.insert(0, Piece::Text("("));
        pieces.push(Piece::Text(")"));
    }
    pieces
}
