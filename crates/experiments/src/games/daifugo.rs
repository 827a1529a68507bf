//! The rules and the players that the command line names.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::RangedI64ValueParser;
use ilp_lite::Source;
use ilp_lite::daifugo::{Rulebook, Rules, Variant};

pub const VARIANTS: [(&str, Variant); 3] = [
    ("I", Variant::Stronger),
    ("II", Variant::SameSuit),
    ("III", Variant::SameColour),
];

/// The rules by which a game is really played.
#[derive(Clone)]
pub enum TrueRules {
    Variant(&'static str, Variant),
    File(PathBuf),
}

impl TrueRules {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let mut variants = VARIANTS.into_iter().zip(["1", "2", "3"]);
        match variants.find(|((name, _), digit)| name.eq_ignore_ascii_case(text) || *digit == text)
        {
            Some(((name, variant), _)) => Ok(Self::Variant(name, variant)),
            None if text.contains(['.', '/']) || Path::new(text).exists() => {
                Ok(Self::File(text.into()))
            }
            None => Err("expected I, II, III or a rules file"),
        }
    }

    pub fn load(&self, has_groups: bool) -> Result<Rules> {
        match self {
            Self::Variant(_, variant) if has_groups => Ok(Rules::with_groups(*variant)),
            Self::Variant(_, variant) => Ok(Rules::of(*variant)),
            Self::File(path) => {
                let rules = read_rulebook(path)?.rules().clone();
                if has_groups && !rules.has_groups() {
                    let message = format!(
                        "--groups needs a clause for take_group/2 in {}",
                        path.display()
                    );
                    bail!(crate::terminal::output::bad_usage(&message));
                }
                Ok(rules)
            }
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Variant(name, _) => (*name).into(),
            Self::File(path) => search_core::input::quoted(&path.to_string_lossy()),
        }
    }
}

pub fn read_rulebook(path: &Path) -> Result<Rulebook> {
    Ok(Rulebook::parse(&Source::read_up_to(path, 128 << 20)?)?)
}

pub fn players() -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(2..=6)
}
