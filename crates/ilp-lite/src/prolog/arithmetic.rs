//! What `is/2` and the comparisons evaluate.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use super::bindings::{BYTES_OF_A_PART, Bindings, Value};
use super::halt::Fault;
use super::terms::{Functor, Node, Term, Terms};

#[derive(Clone, Copy, Debug)]
pub enum Number {
    Int(i64),
    Float(f64),
}

use Number::{Float, Int};

impl Number {
    pub fn float(self) -> f64 {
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

/// Why a function has no result.
enum NoResult {
    Unknown,
    Overflow,
    /// An operand is a float, where an integer is needed.
    NotInteger,
    /// ISO's name for the error.
    Undefined(&'static str),
}

/// SWI-Prolog's functions whose results are not repeatable, or need its unbounded numbers.
const UNSUPPORTED: &[&str] = &[
    "random",
    "random_float",
    "cputime",
    "realtime",
    "nan",
    "rdiv",
    "rational",
    "rationalize",
    "numerator",
    "denominator",
    "powm",
    "lgamma",
    "erf",
    "erfc",
    "nexttoward",
    "roundtoward",
];

pub fn evaluate(
    bindings: &mut Bindings,
    terms: &mut Terms,
    expression: Value,
) -> Result<Number, Fault> {
    let mut to_visit: SmallVec<[_; 8]> = smallvec![(expression, false)];
    let mut numbers: SmallVec<[Number; 8]> = SmallVec::new();
    while let Some((value, has_operands)) = to_visit.pop() {
        let value = bindings.resolve(terms, value);
        let functor = match terms.node(value.term) {
            Node::Int(number) => {
                numbers.push(Int(number));
                continue;
            }
            Node::Float(bits) => {
                numbers.push(Float(f64::from_bits(bits)));
                continue;
            }
            Node::Var(_) => return Err(Fault::Unbound),
            Node::Text(atom) => {
                let character: Result<char, _> = terms.name(atom).parse();
                let character = character.map_err(|_| Fault::Type("evaluable", value))?;
                numbers.push(Int(u32::from(character).into()));
                continue;
            }
            Node::Atom { .. } => (value.term, 0),
            Node::Compound { name, arity, .. } => (name, arity as usize),
        };
        if has_operands || functor.1 == 0 {
            let first = numbers.len() - functor.1;
            let result = apply(terms.name(functor.0), &numbers[first..])
                .map_err(|cause| fault(cause, functor, &numbers[first..], terms))?;
            numbers.truncate(first);
            numbers.push(result);
            continue;
        }
        bindings.step()?;
        bindings.budget.hold(to_visit.len(), BYTES_OF_A_PART)?;
        match (functor, terms.args(value.term)) {
            ((Term::CONS, _), &[item, Term::NIL]) => to_visit.push((value.with(item), false)),
            ((Term::CONS, _) | (_, 3..), _) => {
                return Err(fault(NoResult::Unknown, functor, &[], terms));
            }
            (_, args) => {
                to_visit.push((value, true));
                to_visit.extend(args.iter().rev().map(|&arg| (value.with(arg), false)));
            }
        }
    }
    Ok(numbers[0])
}

#[cold]
fn fault(cause: NoResult, functor: Functor, operands: &[Number], terms: &mut Terms) -> Fault {
    match cause {
        NoResult::Unknown if UNSUPPORTED.contains(&terms.name(functor.0)) => {
            Fault::Unknown(functor)
        }
        NoResult::Unknown => Fault::NotEvaluable(functor),
        NoResult::Overflow => Fault::Overflow(functor),
        NoResult::Undefined(cause) => Fault::Evaluation(cause, functor),
        NoResult::NotInteger => {
            let float = operands.iter().find(|operand| matches!(operand, Float(_)));
            Fault::Type(
                "integer",
                Value::ground(float.map_or(Term::NIL, |float| float.term(terms))),
            )
        }
    }
}

fn apply(name: &str, operands: &[Number]) -> Result<Number, NoResult> {
    match (name, operands) {
        (_, []) => constant(name),
        (_, &[operand]) => unary(name, operand),
        ("min", &[a, b]) => Ok(if a.compare(b).is_le() { a } else { b }),
        ("max", &[a, b]) => Ok(if a.compare(b).is_ge() { a } else { b }),
        ("/", &[Int(a), Int(b)]) if a.checked_rem(b).is_some_and(|rest| rest != 0) => {
            Ok(Float(a as f64 / b as f64))
        }
        ("**" | "^", &[Int(a @ (1 | -1)), Int(b)]) => Ok(Int(if b % 2 == 0 { 1 } else { a })),
        ("**" | "^", &[Int(a), Int(b @ ..0)]) => on_floats(name, a as f64, b as f64),
        (_, &[Int(a), Int(b)]) => match on_integers(name, a, b) {
            Err(NoResult::Unknown) => on_floats(name, a as f64, b as f64),
            result => result.map(Int),
        },
        (_, &[a, b]) => match on_floats(name, a.float(), b.float()) {
            Err(NoResult::Unknown) if on_integers(name, 1, 1).is_ok() => Err(NoResult::NotInteger),
            result => result,
        },
        _ => Err(NoResult::Unknown),
    }
}

fn constant(name: &str) -> Result<Number, NoResult> {
    Ok(match name {
        "pi" => Float(std::f64::consts::PI),
        "e" => Float(std::f64::consts::E),
        "inf" => Float(f64::INFINITY),
        "epsilon" => Float(f64::EPSILON),
        "max_integer" => Int(i64::MAX),
        "min_integer" => Int(i64::MIN),
        "max_tagged_integer" => Int((1 << 60) - 1),
        "min_tagged_integer" => Int(-(1 << 60)),
        _ => return Err(NoResult::Unknown),
    })
}

fn unary(name: &str, operand: Number) -> Result<Number, NoResult> {
    let x = operand.float();
    let whole = |rounded: f64| match operand {
        Int(_) => Some(operand),
        Float(_) => (rounded.abs() < 2f64.powi(63)).then_some(Int(rounded as i64)),
    };
    let result = match (name, operand) {
        ("+", _) => Some(operand),
        ("-", Int(number)) => number.checked_neg().map(Int),
        ("-", Float(_)) => Some(Float(-x)),
        ("abs", Int(number)) => number.checked_abs().map(Int),
        ("abs", Float(_)) => Some(Float(x.abs())),
        ("sign", Int(number)) => Some(Int(number.signum())),
        ("succ", Int(number)) => number.checked_add(1).map(Int),
        ("\\", Int(number)) => Some(Int(!number)),
        ("msb", Int(number @ 1..)) => Some(Int(number.ilog2().into())),
        ("popcount", Int(number @ 0..)) => Some(Int(number.count_ones().into())),
        ("succ" | "\\" | "msb" | "popcount", _) => return Err(NoResult::NotInteger),
        ("round" | "integer", _) => whole(x.round()),
        ("truncate", _) => whole(x.trunc()),
        ("floor", _) => whole(x.floor()),
        ("ceiling" | "ceil", _) => whole(x.ceil()),
        _ => return finite(on_a_float(name, x).ok_or(NoResult::Unknown)?),
    };
    result.ok_or(NoResult::Overflow)
}

fn on_a_float(name: &str, x: f64) -> Option<f64> {
    Some(match name {
        "sign" if x == 0.0 => x,
        "sign" => x.signum(),
        "float" => x,
        "float_integer_part" => x.trunc(),
        "float_fractional_part" => x.fract(),
        "sqrt" => x.sqrt(),
        "exp" => libm::exp(x),
        "log" => libm::log(x),
        "log2" => libm::log2(x),
        "log10" => libm::log10(x),
        "sin" => libm::sin(x),
        "cos" => libm::cos(x),
        "tan" => libm::tan(x),
        "asin" => libm::asin(x),
        "acos" => libm::acos(x),
        "atan" => libm::atan(x),
        "sinh" => libm::sinh(x),
        "cosh" => libm::cosh(x),
        "tanh" => libm::tanh(x),
        "asinh" => libm::asinh(x),
        "acosh" => libm::acosh(x),
        "atanh" => libm::atanh(x),
        _ => return None,
    })
}

fn on_integers(name: &str, a: i64, b: i64) -> Result<i64, NoResult> {
    let modulo = || match a.wrapping_rem(b) {
        rest if rest != 0 && (rest < 0) != (b < 0) => rest + b,
        rest => rest,
    };
    let power = |base: i64, exponent: i64| base.checked_pow(exponent.try_into().ok()?);
    let shift = |left: i64| match left {
        ..0 => Some(a >> left.unsigned_abs().min(63)),
        _ => a.checked_mul(power(2, left)?),
    };
    let result = match name {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" | "//" | "rem" | "mod" | "div" if b == 0 => {
            return Err(NoResult::Undefined("zero_divisor"));
        }
        "/" | "//" => a.checked_div(b),
        "rem" => Some(a.wrapping_rem(b)),
        "mod" => Some(modulo()),
        "div" => a
            .checked_sub(modulo())
            .and_then(|exact| exact.checked_div(b)),
        "**" | "^" => power(a, b),
        "<<" => shift(b),
        ">>" => shift(b.saturating_neg()),
        "/\\" => Some(a & b),
        "\\/" => Some(a | b),
        "xor" => Some(a ^ b),
        "gcd" => gcd(a, b),
        "lcm" => gcd(a, b).and_then(|gcd| (a / gcd.max(1)).checked_mul(b)?.checked_abs()),
        _ => return Err(NoResult::Unknown),
    };
    result.ok_or(NoResult::Overflow)
}

fn gcd(a: i64, b: i64) -> Option<i64> {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.try_into().ok()
}

fn on_floats(name: &str, a: f64, b: f64) -> Result<Number, NoResult> {
    finite(match name {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" if b == 0.0 && a != 0.0 => return Err(NoResult::Undefined("zero_divisor")),
        "/" => a / b,
        "**" | "^" => libm::pow(a, b),
        "atan2" | "atan" => libm::atan2(a, b),
        "copysign" => a.copysign(b),
        "log" => libm::log(b) / libm::log(a),
        _ => return Err(NoResult::Unknown),
    })
}

fn finite(result: f64) -> Result<Number, NoResult> {
    match result {
        _ if result.is_nan() => Err(NoResult::Undefined("undefined")),
        _ if result.is_infinite() => Err(NoResult::Undefined("float_overflow")),
        _ => Ok(Float(result)),
    }
}
