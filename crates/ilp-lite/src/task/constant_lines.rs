//! The lines of a bias file that allow constants: MagicPopper's `magic_value` and its kin, and
//! NumSynth's `numerical_pred`.

use search_core::input::{Error, quoted};

use super::bias::{Bias, MAX_BODY, MAX_VARS, Signature, Threshold, first_bits};
use super::bias_file::BiasFile;
use crate::prolog::{Origin, Term};

impl BiasFile<'_> {
    /// Adds a copy of each predicate for each set of its arguments that may be constants.
    pub fn constants(&mut self, bias: &mut Bias) -> Result<(), Error> {
        let is_all = !self.declared("magic_value_all")?.is_empty();
        let mut all = Vec::from_iter(bias.body.iter().chain([&bias.head]).map(|signature| {
            let places = if is_all { signature.functor.1 } else { 0 };
            (signature.clone(), first_bits(places))
        }));
        for (args, origin) in self.declared("magic_value_type")? {
            let mut is_used = false;
            for (signature, places) in &mut all {
                let types = signature.types.iter().flatten().enumerate();
                for (position, _) in types.filter(|(_, kind)| **kind == args[0]) {
                    *places |= 1 << position;
                    is_used = true;
                }
            }
            if !is_used {
                let message = format!("no argument has the type {}", self.engine.quote(args[0]));
                self.engine.warn(origin, message);
            }
        }
        for (args, origin) in self.declared("magic_value")? {
            let position = self.engine.terms.natural(args[1]).unwrap_or(usize::MAX);
            let is_meant = |signature: &Signature| {
                signature.functor.0 == args[0] && position < signature.functor.1
            };
            let Some((_, places)) = all.iter_mut().find(|(signature, _)| is_meant(signature))
            else {
                return Err(self.engine.place(origin).syntax(
                    "`magic_value` needs a declared predicate and one of its arguments, counted from 0",
                ));
            };
            *places |= 1 << position;
        }
        bias.head_constants = all.pop().map_or(0, |(_, places)| places);
        for (signature, places) in all {
            // A literal with no variable says nothing about an example.
            let sets = (1..first_bits(signature.functor.1)).filter(|set| set & !places == 0);
            bias.body.extend(sets.map(|unfilled| Signature {
                unfilled,
                ..signature.clone()
            }));
        }
        if bias.head_constants != 0 {
            let equals = self.engine.terms.atom("=");
            let others = (0..MAX_VARS)
                .filter(|variable| u16::from(bias.head_constants) >> variable & 1 == 0);
            bias.bad_literals
                .extend(others.map(|variable| (equals, vec![variable])));
        }
        bias.most_constants = self.number("max_magic", 0, MAX_BODY)?.unwrap_or(usize::MAX);
        Ok(())
    }

    /// `geq` and `leq` become `>=` and `=<` with a threshold, and `add` becomes `plus/3`.
    pub fn numerical(&mut self, bias: &mut Bias) -> Result<(), Error> {
        let [at_least, at_most, plus] =
            [">=", "=<", "plus"].map(|name| self.engine.terms.atom(name));
        for (args, origin) in self.declared("threshold_type")? {
            bias.thresholds
                .extend([at_least, at_most].map(|comparison| Threshold {
                    comparison,
                    kind: Some(args[0]),
                    range: f64::MIN..=f64::MAX,
                    origin,
                }));
        }
        for Signature {
            functor, origin, ..
        } in self.signatures("numerical_pred")?
        {
            let declared = self
                .declared("type")?
                .into_iter()
                .find(|(args, _)| args[0] == functor.0);
            let types = declared.map(|(args, _)| self.engine.terms.conjuncts(args[1]));
            let types = types.filter(|types| types.len() == functor.1);
            let comparison = match (self.engine.terms.name(functor.0), functor.1) {
                ("geq", 2) => at_least,
                ("leq", 2) => at_most,
                ("add", 3) => {
                    let sum = Signature::new((plus, 3), origin);
                    bias.body.push(Signature {
                        types,
                        inputs: Some(0b011),
                        ..sum
                    });
                    continue;
                }
                ("mult", 3) => {
                    let message = "`mult/3` is left out, because the search finds no coefficients";
                    self.engine.warn(origin, message);
                    bias.left_out = Some(message.into());
                    continue;
                }
                _ => {
                    let name = quoted(&self.engine.terms.show_functor(functor));
                    return Err(self.engine.place(origin).syntax(format!(
                        "{name} is no `numerical_pred`: those are `geq/2`, `leq/2`, `add/3` and `mult/3`"
                    )));
                }
            };
            let [least, most] = self.bounds(functor.0)?;
            bias.thresholds.push(Threshold {
                comparison,
                kind: types.map(|types| types[0]),
                range: least..=most,
                origin,
            });
        }
        bias.most_thresholds = self
            .number("max_numeric", 0, MAX_BODY)?
            .unwrap_or(usize::MAX);
        Ok(())
    }

    /// The least and the greatest threshold that `bounds(name,1,(Least,Most))` allows.
    fn bounds(&mut self, name: Term) -> Result<[f64; 2], Error> {
        let all = self.declared("bounds")?;
        let Some((args, origin)): Option<&(_, Origin)> =
            all.iter().find(|(args, _)| args[0] == name)
        else {
            return Ok([f64::MIN, f64::MAX]);
        };
        let terms = &self.engine.terms;
        let ends = terms
            .conjuncts(args[2])
            .into_iter()
            .map(|end| terms.number(end));
        match Vec::from_iter(ends)[..] {
            [Some(least), Some(most)] if least <= most => Ok([least, most]),
            _ => Err(self
                .engine
                .place(*origin)
                .syntax("`bounds` needs two numbers in order, as in `bounds(geq,1,(0,10))`")),
        }
    }
}
