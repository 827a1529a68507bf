//! What each token means where a term is expected, and after one.

use search_core::input::Error;

use super::{ANY_TERM, ITEM, Next, Open, Reader, Room};
use crate::prolog::lexer::{Dialect, Token};
use crate::prolog::operators::{Operator, Operators};
use crate::prolog::terms::{Term, Terms};

impl<'a> Reader<'a> {
    pub(super) fn operand(
        &mut self,
        terms: &mut Terms,
        operators: &Operators,
    ) -> Result<Next, Error> {
        if !self.token_starts_term() {
            let line = if self.token == Token::EndOfFile {
                self.previous_line
            } else {
                self.line
            };
            return Err(self.expected("a term", line));
        }
        let (following, first) = (self.lexer.next_character(), self.items.len());
        let term = match self.advance()? {
            Token::Int(number) => terms.int(number),
            Token::Float(number) => terms.float(number),
            Token::Text(text) => operators.double_quotes.term(terms, &text),
            Token::Codes(text) => terms.codes(&text),
            Token::Variable(name) => terms.var(self.slot_of(name)),
            Token::Mark('[') if self.skip(']')? => Term::NIL,
            Token::Mark('[') => return self.enter(Open::List { first }, ITEM),
            Token::Mark('{') if self.skip('}')? => Term::CURLY,
            Token::Mark('{') => return self.enter(Open::Braces, ANY_TERM),
            Token::Name("-") if following.is_some_and(|next| next.is_ascii_digit()) => {
                match self.advance()? {
                    Token::Int(number) => terms.int(-number),
                    Token::Float(number) => terms.float(-number),
                    _ => Term::MINUS,
                }
            }
            Token::Name(name) => {
                let name = terms.atom(name);
                if following == Some('(') {
                    return self.enter_arguments(name);
                }
                match operators.prefix.get(&name) {
                    Some(operator) if self.token_is_operand(terms, operators) => {
                        let priority = operator.priority.min(self.room.priority);
                        let room = Room {
                            priority: operator.right.min(priority),
                            ..self.room
                        };
                        return self.enter(
                            Open::Operator {
                                name,
                                left: None,
                                priority,
                            },
                            room,
                        );
                    }
                    _ => name,
                }
            }
            Token::Quoted(name) if following == Some('(') => {
                return self.enter_arguments(terms.atom(&name));
            }
            Token::Quoted(name) => terms.atom(&name),
            _ => return self.enter(Open::Brackets, ANY_TERM),
        };
        Ok(Next::After(term, 0))
    }

    fn enter_arguments(&mut self, name: Term) -> Result<Next, Error> {
        self.advance()?;
        self.enter(
            Open::Arguments {
                name,
                first: self.items.len(),
            },
            ITEM,
        )
    }

    fn slot_of(&mut self, name: &'a str) -> usize {
        let slot = match name {
            "_" => self.slots,
            _ => *self.variables.entry(name).or_insert(self.slots),
        };
        self.slots = self.slots.max(slot + 1);
        slot
    }

    fn token_starts_term(&self) -> bool {
        !matches!(
            self.token,
            Token::Mark(')' | ']' | '}' | ',' | '|') | Token::FullStop | Token::EndOfFile
        )
    }

    /// Tells `- a` from `- = a`, in which the prefix operator is only an atom.
    fn token_is_operand(&self, terms: &mut Terms, operators: &Operators) -> bool {
        let Token::Name(name) = self.token else {
            return self.token_starts_term();
        };
        let name = terms.atom(name);
        !operators.infix.contains_key(&name)
            || operators.prefix.contains_key(&name)
            || self.lexer.next_character() == Some('(')
    }

    pub(super) fn after(
        &mut self,
        term: Term,
        priority: u16,
        terms: &mut Terms,
        operators: &Operators,
    ) -> Result<Next, Error> {
        let name = match self.token {
            Token::Name(name) => terms.atom(name),
            Token::Mark(',') if !self.room.is_item => Term::COMMA,
            Token::Mark('|') if !self.room.is_item => terms.atom(";"),
            _ => return self.complete(term, terms),
        };
        let fits = |operator: &&Operator| {
            operator.priority <= self.room.priority && priority <= operator.left
        };
        if let Some(&operator) = operators.infix.get(&name).filter(fits) {
            self.advance()?;
            if self.dialect == Dialect::AnswerSet
                && name == Term::COMMA
                && self.token == Token::Mark(')')
            {
                return self.complete(term, terms);
            }
            let open = Open::Operator {
                name,
                left: Some(term),
                priority: operator.priority,
            };
            self.enter(
                open,
                Room {
                    priority: operator.right,
                    ..self.room
                },
            )
        } else if let Some(operator) = operators.postfix.get(&name).filter(fits) {
            self.advance()?;
            Ok(Next::After(
                terms.compound(name, &[term]),
                operator.priority,
            ))
        } else {
            self.complete(term, terms)
        }
    }

    /// Hands `term` to the term that waits for it.
    fn complete(&mut self, term: Term, terms: &mut Terms) -> Result<Next, Error> {
        let Some((open, room)) = self.open.pop() else {
            return match self.token {
                Token::FullStop => Ok(Next::Done(term)),
                _ => Err(self.expected("an operator or a full stop", self.previous_line)),
            };
        };
        self.room = room;
        if let Open::Arguments { .. } | Open::List { .. } = open {
            self.items.push(term);
            if self.skip(',')? {
                return self.enter(open, ITEM);
            }
        }
        let (whole, first) = match open {
            Open::Operator {
                name,
                left,
                priority,
            } => {
                let whole = match left {
                    Some(left) => terms.compound(name, &[left, term]),
                    None => terms.compound(name, &[term]),
                };
                return Ok(Next::After(whole, priority));
            }
            Open::Brackets => {
                self.close(')', "an operator or `)`")?;
                (term, self.items.len())
            }
            Open::Braces => {
                self.close('}', "an operator or `}`")?;
                (terms.compound(Term::CURLY, &[term]), self.items.len())
            }
            Open::Arguments { name, first } => {
                self.close(')', "`,` or `)`")?;
                (terms.compound(name, &self.items[first..]), first)
            }
            Open::List { first } if self.skip('|')? => {
                return self.enter(Open::Tail { first }, ITEM);
            }
            Open::List { first } => {
                self.close(']', "`,`, `|` or `]`")?;
                (terms.list(&self.items[first..], Term::NIL), first)
            }
            Open::Tail { first } => {
                self.close(']', "`]`")?;
                (terms.list(&self.items[first..], term), first)
            }
        };
        self.items.truncate(first);
        Ok(Next::After(whole, 0))
    }
}
