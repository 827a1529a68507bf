//! What `is/2` and the comparisons evaluate.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::Halt;
use super::bindings::{Bindings, Value};
use super::terms::{Node, Term, Terms};

#[derive(Clone, Copy, Debug)]
pub enum Number {
    Int(i64),
    Float(f64),
}

use Number::{Float, Int};

impl Number {
    fn float(self) -> f64 {
        match self {
            Int(number) => number as f64,
            Float(number) => number,
        }
    }

    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Int(a), Int(b)) => a.cmp(&b),
            _ => self
                .float()
                .partial_cmp(&other.float())
                .unwrap_or(Ordering::Equal),
        }
    }

    pub fn term(self, terms: &mut Terms) -> Term {
        match self {
            Int(number) => terms.int(number),
            Float(number) => terms.float(number),
        }
    }
}

pub fn evaluate(bindings: &mut Bindings, terms: &Terms, expression: Value) -> Result<Number, Halt> {
    let mut to_visit: SmallVec<[_; 8]> = smallvec![(expression, false)];
    let mut numbers: SmallVec<[Number; 8]> = SmallVec::new();
    while let Some((value, has_operands)) = to_visit.pop() {
        let value = bindings.resolve(terms, value);
        let (name, args) = terms.view(value.term);
        let number = match terms.node(value.term) {
            Node::Int(number) => Int(number),
            Node::Float(bits) => Float(f64::from_bits(bits)),
            Node::Var(_) => return Err(Halt::Unbound),
            _ if has_operands || args.is_empty() => {
                let first = numbers.len() - args.len();
                let result =
                    apply(name, &numbers[first..]).filter(|number| number.float().is_finite());
                numbers.truncate(first);
                result.ok_or_else(|| cannot_evaluate(terms, value.term))?
            }
            _ if args.len() > 2 => return Err(cannot_evaluate(terms, value.term)),
            _ => {
                bindings.step()?;
                to_visit.push((value, true));
                to_visit.extend(args.iter().rev().map(|&arg| (value.with(arg), false)));
                continue;
            }
        };
        numbers.push(number);
    }
    Ok(numbers[0])
}

fn cannot_evaluate(terms: &Terms, term: Term) -> Halt {
    let what = terms
        .functor(term)
        .map_or("a string".into(), |functor| terms.show_functor(functor));
    Halt::Error(format!(
        "arithmetic has no 64-bit result for {}",
        search_core::input::quoted(&what)
    ))
}

fn apply(name: &str, operands: &[Number]) -> Option<Number> {
    match (name, operands) {
        ("pi", []) => Some(Float(std::f64::consts::PI)),
        ("e", []) => Some(Float(std::f64::consts::E)),
        (_, &[operand]) => unary(name, operand),
        ("min", &[a, b]) => Some(if a.compare(b).is_le() { a } else { b }),
        ("max", &[a, b]) => Some(if a.compare(b).is_ge() { a } else { b }),
        ("/", &[Int(a), Int(b)]) if a.checked_rem(b)? != 0 => Some(Float(a as f64 / b as f64)),
        ("**", &[Int(a), Int(b)]) if b < 0 => Some(Float((a as f64).powf(b as f64))),
        (_, &[Int(a), Int(b)]) => on_integers(name, a, b).map(Int),
        (_, &[a, b]) => on_floats(name, a.float(), b.float()).map(Float),
        _ => None,
    }
}

fn unary(name: &str, operand: Number) -> Option<Number> {
    let x = operand.float();
    let whole = |rounded: f64| match operand {
        Int(_) => Some(operand),
        Float(_) => (rounded.abs() < 2f64.powi(63)).then_some(Int(rounded as i64)),
    };
    match (name, operand) {
        ("+", _) => Some(operand),
        ("-", Int(number)) => number.checked_neg().map(Int),
        ("abs", Int(number)) => number.checked_abs().map(Int),
        ("sign", Int(number)) => Some(Int(number.signum())),
        ("\\", Int(number)) => Some(Int(!number)),
        ("round" | "integer", _) => whole(x.round()),
        ("truncate", _) => whole(x.trunc()),
        ("floor", _) => whole(x.floor()),
        ("ceiling", _) => whole(x.ceil()),
        _ => Some(Float(match name {
            "-" => -x,
            "abs" => x.abs(),
            "sign" if x == 0.0 => x,
            "sign" => x.signum(),
            "float" => x,
            "sqrt" => x.sqrt(),
            "exp" => x.exp(),
            "log" => x.ln(),
            "sin" => x.sin(),
            "cos" => x.cos(),
            "tan" => x.tan(),
            "atan" => x.atan(),
            _ => return None,
        })),
    }
}

fn on_integers(name: &str, a: i64, b: i64) -> Option<i64> {
    let modulo = || {
        a.checked_rem(b).map(|rest| {
            if rest != 0 && (rest < 0) != (b < 0) {
                rest + b
            } else {
                rest
            }
        })
    };
    match name {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" | "//" => a.checked_div(b),
        "rem" => a.checked_rem(b),
        "mod" => modulo(),
        "div" => a.checked_sub(modulo()?)?.checked_div(b),
        "**" | "^" => a.checked_pow(b.try_into().ok()?),
        "<<" => a.checked_mul(2i64.checked_pow(b.try_into().ok()?)?),
        ">>" => a.checked_shr(b.min(63).try_into().ok()?),
        "/\\" => Some(a & b),
        "\\/" => Some(a | b),
        "xor" => Some(a ^ b),
        "gcd" => {
            let (mut a, mut b) = (a.checked_abs()?, b.checked_abs()?);
            while b != 0 {
                (a, b) = (b, a % b);
            }
            Some(a)
        }
        _ => None,
    }
}

fn on_floats(name: &str, a: f64, b: f64) -> Option<f64> {
    match name {
        "+" => Some(a + b),
        "-" => Some(a - b),
        "*" => Some(a * b),
        "/" => Some(a / b),
        "**" | "^" => Some(a.powf(b)),
        _ => None,
    }
}
