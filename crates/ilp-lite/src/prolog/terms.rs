//! Terms, each stored once. Two terms are equal exactly when their numbers are, and nothing that
//! holds a term needs recursion to be compared, copied or dropped.

use hashbrown::HashTable;

use crate::hash::hash_of;

/// A term in a [`Terms`]. Terms are numbered in the order of their first mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

impl Term {
    /// No term: the value of a variable that is still free.
    pub const FREE: Self = Self(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A predicate's name and arity.
pub type Functor = (Term, usize);

macro_rules! known_atoms {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($name,)* }
        const KNOWN: &[&str] = &[$($text,)*];
        impl Term { $(pub const $name: Self = Self(Known::$name as u32);)* }
    };
}

known_atoms! {
    NIL = "[]", CONS = "[|]", COMMA = ",", NECK = ":-", TRUE = "true", FAIL = "fail",
    ARROW = "->", SOFT_ARROW = "*->", CURLY = "{}", MINUS = "-", COLON = ":",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// Where its name stands in the text of all names.
    Atom {
        start: u32,
        end: u32,
    },
    /// A string in double quotes, with the atom of the same text.
    Text(Term),
    Int(i64),
    /// The bits of an `f64`.
    Float(u64),
    /// Variables are numbered from 0 within a clause.
    Var(u32),
    Compound {
        name: Term,
        start: u32,
        arity: u32,
    },
}

#[derive(Clone)]
pub struct Terms {
    nodes: Vec<Node>,
    /// For each term, one more than its highest variable.
    slots: Vec<u32>,
    arguments: Vec<Term>,
    names: String,
    /// Each term with half its hash, so that growing the table reads nothing else.
    table: HashTable<(Term, u32)>,
}

impl Terms {
    pub fn new() -> Self {
        let mut terms = Self {
            nodes: Vec::new(),
            slots: Vec::new(),
            arguments: Vec::new(),
            names: String::new(),
            table: HashTable::new(),
        };
        for name in KNOWN {
            terms.atom(name);
        }
        terms
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// About how much memory the terms take.
    pub fn bytes(&self) -> usize {
        40 * self.nodes.len() + 4 * self.arguments.len() + self.names.len()
    }

    #[inline]
    pub fn node(&self, term: Term) -> Node {
        self.nodes[term.index()]
    }

    /// How many variable slots `term` needs.
    #[inline]
    pub fn slots(&self, term: Term) -> usize {
        self.slots[term.index()] as usize
    }

    #[inline]
    pub fn is_ground(&self, term: Term) -> bool {
        self.slots(term) == 0
    }

    #[inline]
    pub fn args(&self, term: Term) -> &[Term] {
        match self.node(term) {
            Node::Compound { start, arity, .. } => {
                &self.arguments[start as usize..][..arity as usize]
            }
            _ => &[],
        }
    }

    /// The name and arity of an atom or a compound.
    #[inline]
    pub fn functor(&self, term: Term) -> Option<Functor> {
        match self.node(term) {
            Node::Atom { .. } => Some((term, 0)),
            Node::Compound { name, arity, .. } => Some((name, arity as usize)),
            _ => None,
        }
    }

    /// The name of an atom or a compound. Any other term has the empty name.
    pub fn name(&self, term: Term) -> &str {
        match self.node(term) {
            Node::Atom { start, end } => &self.names[start as usize..end as usize],
            Node::Compound { name, .. } => self.name(name),
            _ => "",
        }
    }

    /// The name and arguments, to match on.
    pub fn view(&self, term: Term) -> (&str, &[Term]) {
        (self.name(term), self.args(term))
    }

    pub fn is_atom(&self, term: Term) -> bool {
        matches!(self.node(term), Node::Atom { .. })
    }

    pub fn is_var(&self, term: Term) -> bool {
        matches!(self.node(term), Node::Var(_))
    }

    /// The value of an integer that is not negative.
    pub fn natural(&self, term: Term) -> Option<usize> {
        match self.node(term) {
            Node::Int(number) => number.try_into().ok(),
            _ => None,
        }
    }

    /// The value of a float, or of an integer that a float holds exactly.
    #[inline]
    pub fn number(&self, term: Term) -> Option<f64> {
        match self.node(term) {
            Node::Int(number) if number.unsigned_abs() <= 1 << 53 => Some(number as f64),
            Node::Float(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    pub fn atom(&mut self, name: &str) -> Term {
        let hash = hash_of(name) as u32;
        self.find(hash, |term| self.is_atom(term) && self.name(term) == name)
            .unwrap_or_else(|| {
                let start = self.names.len() as u32;
                self.names.push_str(name);
                let end = self.names.len() as u32;
                self.add(hash, Node::Atom { start, end }, 0)
            })
    }

    pub fn int(&mut self, number: i64) -> Term {
        self.leaf(Node::Int(number), 0)
    }

    pub fn float(&mut self, number: f64) -> Term {
        self.leaf(Node::Float(number.to_bits()), 0)
    }

    pub fn text(&mut self, text: &str) -> Term {
        let atom = self.atom(text);
        self.leaf(Node::Text(atom), 0)
    }

    pub fn var(&mut self, number: usize) -> Term {
        self.leaf(Node::Var(number as u32), number as u32 + 1)
    }

    /// `name(args)`, or the atom `name` if there are none.
    pub fn compound(&mut self, name: Term, args: &[Term]) -> Term {
        if args.is_empty() {
            return name;
        }
        let hash = hash_of((name, args)) as u32;
        let is_it =
            |term| self.functor(term) == Some((name, args.len())) && self.args(term) == args;
        self.find(hash, is_it).unwrap_or_else(|| {
            let (start, arity) = (self.arguments.len() as u32, args.len() as u32);
            self.arguments.extend_from_slice(args);
            let slots = args.iter().map(|arg| self.slots[arg.index()]).max();
            self.add(
                hash,
                Node::Compound { name, start, arity },
                slots.unwrap_or(0),
            )
        })
    }

    fn leaf(&mut self, node: Node, slots: u32) -> Term {
        let hash = hash_of(node) as u32;
        self.find(hash, |term| self.node(term) == node)
            .unwrap_or_else(|| self.add(hash, node, slots))
    }

    fn find(&self, hash: u32, is_it: impl Fn(Term) -> bool) -> Option<Term> {
        let entry = self
            .table
            .find(widen(hash), |entry| entry.1 == hash && is_it(entry.0));
        entry.map(|entry| entry.0)
    }

    fn add(&mut self, hash: u32, node: Node, slots: u32) -> Term {
        let term = Term(self.nodes.len() as u32);
        self.nodes.push(node);
        self.slots.push(slots);
        self.table
            .insert_unique(widen(hash), (term, hash), |entry| widen(entry.1));
        term
    }
}

/// The table reads both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
