//! Makes a task in Rust, with no files. It writes the texts that a Popper folder would hold, so
//! both ways are checked alike.

use search_core::input::{Error, Source};

use super::Task;
use crate::prolog::{atom_text, float_text};

/// A ground term: an atom, a number, a list or a compound.
///
/// ```
/// use ilp_lite::Value;
///
/// let at = Value::compound("at", [Value::from("Ann"), vec![1, 2].into()]);
/// assert_eq!(at.to_string(), "at('Ann',[1,2])");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value(String);

impl Value {
    /// `name(args)`, or the atom `name` if there are no arguments.
    pub fn compound(name: &str, args: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        match joined(args) {
            args if args.is_empty() => name.into(),
            args => Self(format!("{}({args})", atom_text(name))),
        }
    }
}

fn joined(values: impl IntoIterator<Item = impl Into<Value>>) -> String {
    Vec::from_iter(values.into_iter().map(|value| value.into().0)).join(",")
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<&str> for Value {
    fn from(atom: &str) -> Self {
        Self(atom_text(atom))
    }
}

impl From<String> for Value {
    fn from(atom: String) -> Self {
        atom.as_str().into()
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self(number.to_string())
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        i64::from(number).into()
    }
}

/// A number that is not finite becomes the atom `inf`, `'-inf'` or `'NaN'`.
impl From<f64> for Value {
    fn from(number: f64) -> Self {
        if number.is_finite() {
            Self(float_text(number))
        } else {
            number.to_string().into()
        }
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self(format!("[{}]", joined(items)))
    }
}

/// Whether an argument must be bound before a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// It must be.
    In,
    /// The call may bind it.
    Out,
}

/// A predicate that a learned clause may use.
#[derive(Clone, Debug)]
pub struct Predicate {
    name: String,
    arity: usize,
    details: String,
}

impl Predicate {
    /// `name/arity`, without types or directions.
    pub fn new(name: &str, arity: usize) -> Self {
        Self {
            name: atom_text(name),
            arity,
            details: String::new(),
        }
    }

    /// Gives each argument a type. A variable joins arguments of one type only.
    #[must_use]
    pub fn types<'a>(self, types: impl IntoIterator<Item = &'a str>) -> Self {
        self.with("type", joined(types))
    }

    /// Gives each argument a direction.
    #[must_use]
    pub fn directions(self, directions: impl IntoIterator<Item = Direction>) -> Self {
        let word = |direction| {
            if direction == Direction::In {
                "in"
            } else {
                "out"
            }
        };
        self.with("direction", joined(directions.into_iter().map(word)))
    }

    /// Lets the argument at `position`, counted from 0, be a constant that the search finds.
    #[must_use]
    pub fn constant(mut self, position: usize) -> Self {
        self.details += &format!(" magic_value({},{position}).", self.name);
        self
    }

    fn with(mut self, kind: &str, tuple: String) -> Self {
        if !tuple.is_empty() {
            self.details += &format!(" {kind}({},({tuple})).", self.name);
        }
        self
    }

    fn line(&self, kind: &str) -> String {
        format!("{kind}({},{}).{}\n", self.name, self.arity, self.details)
    }
}

/// Makes a [`Task`]. The [crate's example](crate) uses one.
///
/// An error names the part, `background`, `examples` or `bias`. Each call adds one line to its
/// part, except [`rules`](Self::rules).
#[derive(Clone, Debug)]
#[must_use]
pub struct TaskBuilder {
    target: String,
    background: String,
    examples: String,
    bias: String,
}

impl TaskBuilder {
    pub(super) fn new(target: Predicate) -> Self {
        Self {
            bias: target.line("head_pred"),
            target: target.name,
            background: String::new(),
            examples: String::new(),
        }
    }

    /// Lets the bodies of clauses use `predicate`.
    pub fn body(mut self, predicate: Predicate) -> Self {
        self.bias += &predicate.line("body_pred");
        self
    }

    /// Adds the fact `name(args)` to the background knowledge.
    pub fn fact(self, name: &str, args: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.rules(&format!("{} .", Value::compound(name, args)))
    }

    /// Adds Prolog text to the background knowledge.
    pub fn rules(mut self, text: &str) -> Self {
        self.background += text;
        self.background.push('\n');
        self
    }

    /// Says that the target holds of `args`.
    pub fn positive(self, args: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.example("pos", &joined(args))
    }

    /// Says that the target does not hold of `args`.
    pub fn negative(self, args: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.example("neg", &joined(args))
    }

    /// Sets the most variables in a clause: 6 by default.
    pub fn max_vars(self, count: usize) -> Self {
        self.setting(&format!("max_vars({count})"))
    }

    /// Sets the most literals in a body: 10 by default.
    pub fn max_body(self, count: usize) -> Self {
        self.setting(&format!("max_body({count})"))
    }

    /// Sets the most clauses in a program.
    pub fn max_clauses(self, count: usize) -> Self {
        self.setting(&format!("max_clauses({count})"))
    }

    /// Lets a clause call the target.
    pub fn recursion(self) -> Self {
        self.setting("enable_recursion")
    }

    /// Lets a program define helper predicates.
    pub fn invention(self) -> Self {
        self.setting("enable_pi")
    }

    /// Lets a body have negated literals, such as `\+ heavy(A)` and `\+ owns(A,_)`.
    ///
    /// ```
    /// use ilp_lite::{Learner, Predicate, Task};
    ///
    /// let task = Task::builder(Predicate::new("flies", 1))
    ///     .body(Predicate::new("bird", 1))
    ///     .body(Predicate::new("weight", 2).constant(1))
    ///     .rules("bird(wren). bird(owl). bird(emu). weight(emu, heavy). weight(owl, fair).")
    ///     .positive(["wren"])
    ///     .positive(["owl"])
    ///     .negative(["emu"])
    ///     .negative(["cow"])
    ///     .negation()
    ///     .build()?;
    /// let learned = Learner::new().learn(&task)?;
    /// assert_eq!(learned.clauses, [r"flies(A) :- bird(A), \+ weight(A,heavy)."]);
    /// # Ok::<(), ilp_lite::Error>(())
    /// ```
    pub fn negation(self) -> Self {
        self.setting("enable_negation")
    }

    /// Lets each argument of the type `kind` be a constant that the search finds.
    pub fn constants(self, kind: &str) -> Self {
        self.setting(&format!("magic_value_type({})", atom_text(kind)))
    }

    /// Lets a body compare a variable of the type `kind` with a number that the search finds, as in
    /// `B >= 31`. Two comparisons make an interval.
    pub fn thresholds(self, kind: &str) -> Self {
        self.setting(&format!("threshold_type({})", atom_text(kind)))
    }

    /// Checks the task.
    ///
    /// # Errors
    /// The rules are malformed, a predicate is unknown, or the examples do not fit the target.
    pub fn build(&self) -> Result<Task, Error> {
        let parts = [
            ("background", &self.background),
            ("examples", &self.examples),
            ("bias", &self.bias),
        ];
        let [background, examples, bias] = parts.map(|(name, text)| Source::new(name, text));
        Task::from_popper(&background, &examples, &bias)
    }

    fn example(mut self, sign: &str, args: &str) -> Self {
        let args = if args.is_empty() {
            String::new()
        } else {
            format!("({args})")
        };
        self.examples += &format!("{sign}({}{args}).\n", self.target);
        self
    }

    fn setting(mut self, fact: &str) -> Self {
        self.bias += &format!("{fact}.\n");
        self
    }
}
