//! The answers of tabled calls, by linear tabling: a call that meets a variant of itself takes the
//! answers found so far, and the oldest call of such a cycle is run again until none is new. The
//! cycles are found as in Tarjan's algorithm for strongly connected components.

use super::terms::Term;
use crate::hash::Map;

const BYTES_OF_A_TABLE: usize = 200;
const BYTES_OF_AN_ANSWER: usize = 24;

/// Which answers a table keeps, of those that differ only in the argument at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tabling {
    All,
    Min(u8),
    Max(u8),
    First(u8),
}

impl Tabling {
    pub fn position(self) -> Option<usize> {
        match self {
            Self::All => None,
            Self::Min(position) | Self::Max(position) | Self::First(position) => {
                Some(position.into())
            }
        }
    }
}

#[derive(Clone, Copy)]
enum State {
    Unfinished,
    /// It has been run in this round, or is running, and has this place in [`Tables::open`].
    Open(usize),
    Complete,
}

#[derive(Clone)]
pub struct Table {
    pub call: Term,
    pub answers: Vec<Term>,
    places: Map<Term, u32>,
    state: State,
}

/// A table whose clauses are running.
#[derive(Clone)]
struct Running {
    place: usize,
    /// The lowest place of an open table whose answers it has used.
    lowest_used: Option<usize>,
    changes_before: u64,
}

#[derive(Clone, Default)]
pub struct Tables {
    numbers: Map<Term, u32>,
    tables: Vec<Table>,
    open: Vec<u32>,
    running: Vec<Running>,
    changes: u64,
    pub bytes: usize,
}

impl Tables {
    pub fn get(&self, table: u32) -> &Table {
        &self.tables[table as usize]
    }

    /// The table of `call`, and whether its clauses must now be run.
    pub fn enter(&mut self, call: Term) -> (u32, bool) {
        let table = *self.numbers.entry(call).or_insert(self.tables.len() as u32);
        if table as usize == self.tables.len() {
            self.bytes += BYTES_OF_A_TABLE;
            self.tables.push(Table {
                call,
                answers: Vec::new(),
                places: Map::default(),
                state: State::Unfinished,
            });
        }
        let state = self.get(table).state;
        match state {
            State::Complete => {}
            State::Open(place) => self.note_use(place),
            State::Unfinished => self.start(table),
        }
        (table, matches!(state, State::Unfinished))
    }

    /// The clauses of the innermost running table have all failed. True if they must run again.
    pub fn end_round(&mut self) -> bool {
        let Some(ended) = self.running.pop() else {
            return false;
        };
        match ended.lowest_used {
            Some(place) if place < ended.place => self.note_use(place),
            Some(_) if self.changes != ended.changes_before => {
                let table = self.open[ended.place];
                self.close(ended.place, State::Unfinished);
                self.start(table);
                return true;
            }
            _ => self.close(ended.place, State::Complete),
        }
        false
    }

    /// An exception leaves the innermost running table. Its answers are true, and are kept.
    pub fn abandon(&mut self) {
        if let Some(ended) = self.running.pop() {
            self.close(ended.place, State::Unfinished);
            if let Some(place) = ended.lowest_used.filter(|&place| place < ended.place) {
                self.note_use(place);
            }
        }
    }

    /// The answer that `table` has under `key`.
    pub fn answer(&self, table: u32, key: Term) -> Option<Term> {
        let table = self.get(table);
        Some(table.answers[*table.places.get(&key)? as usize])
    }

    pub fn set_answer(&mut self, table: u32, key: Term, answer: Term) {
        let Table {
            answers, places, ..
        } = &mut self.tables[table as usize];
        let place = *places.entry(key).or_insert(answers.len() as u32);
        match answers.get_mut(place as usize) {
            Some(old) => *old = answer,
            None => {
                answers.push(answer);
                self.bytes += BYTES_OF_AN_ANSWER;
            }
        }
        self.changes += 1;
    }

    /// Later calls start afresh. Those under way keep their tables.
    pub fn forget(&mut self) {
        if !self.numbers.is_empty() {
            self.numbers = Map::default();
        }
    }

    /// Tidies up before a query, and frees all tables if they have more than `most_bytes`.
    pub fn reset(&mut self, most_bytes: usize) {
        if self.tables.is_empty() {
            return;
        }
        self.running.clear();
        self.close(0, State::Unfinished);
        if self.numbers.is_empty() || self.bytes > most_bytes {
            *self = Self::default();
        }
    }

    fn start(&mut self, table: u32) {
        let place = self.open.len();
        self.tables[table as usize].state = State::Open(place);
        self.open.push(table);
        self.running.push(Running {
            place,
            lowest_used: None,
            changes_before: self.changes,
        });
    }

    fn note_use(&mut self, place: usize) {
        if let Some(Running { lowest_used, .. }) = self.running.last_mut() {
            *lowest_used = Some(lowest_used.map_or(place, |lowest| lowest.min(place)));
        }
    }

    fn close(&mut self, from: usize, state: State) {
        for table in self.open.drain(from..) {
            self.tables[table as usize].state = state;
        }
    }
}
