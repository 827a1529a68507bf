//! Daifugo, under the rules and with the players that the command line names.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::builder::RangedI64ValueParser;
use ilp_lite::daifugo::{Card, Daifugo, HouseRule, Move, Rules, Table, Variant};
use search_core::{Game, Player};

use super::kind::{Encoding, Kind};
use super::{Family, Level, LoadedGame, NamedGame, Origin};
use crate::Error;
pub use crate::agents::builtin::read_rulebook;
use crate::agents::settings::Setting;
use crate::agents::{Settings, builtin};

pub const NAME: &str = "daifugo";

pub const VARIANTS: [(&str, Variant); 3] = [
    ("I", Variant::Stronger),
    ("II", Variant::SameSuit),
    ("III", Variant::SameColour),
];

/// The rules by which a game is really played, such as `II` or `rules.pl+eight-cut`.
#[derive(Clone)]
pub struct TrueRules {
    base: Base,
    house_rules: BTreeSet<HouseRule>,
}

#[derive(Clone)]
enum Base {
    Variant(&'static str, Variant),
    File(PathBuf),
}

impl Default for TrueRules {
    fn default() -> Self {
        let (name, variant) = VARIANTS[0];
        Self {
            base: Base::Variant(name, variant),
            house_rules: BTreeSet::new(),
        }
    }
}

impl TrueRules {
    pub fn file(path: &str) -> Self {
        Self {
            base: Base::File(path.into()),
            ..Self::default()
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut variants = VARIANTS.into_iter().zip(["1", "2", "3"]);
        if let Some(((name, variant), _)) =
            variants.find(|((name, _), digit)| name.eq_ignore_ascii_case(text) || *digit == text)
        {
            return Ok(Self {
                base: Base::Variant(name, variant),
                ..Self::default()
            });
        }
        if Path::new(text).exists() {
            return Ok(Self::file(text));
        }
        let (before, last) = text.rsplit_once(['+', ',']).unwrap_or(("I", text));
        match last.parse() {
            Ok(house_rule) => {
                let mut rules = Self::parse(before)?;
                rules.house_rules.insert(house_rule);
                Ok(rules)
            }
            Err(_) if last.contains(['.', '/']) => Ok(Self::file(text)),
            Err(cause) => {
                let names =
                    Vec::from_iter(HouseRule::ALL.iter().map(|rule| rule.name())).join(", ");
                Err(format!(
                    "expected I, II, III or a rules file, and then house rules with + ({names}), but {cause}"
                ))
            }
        }
    }

    pub fn load(&self, has_groups: bool) -> Result<Rules> {
        Ok(self.load_with_text(has_groups)?.0)
    }

    /// Also gives the text of a rules file.
    fn load_with_text(&self, has_groups: bool) -> Result<(Rules, String)> {
        let (rules, text) = match &self.base {
            Base::Variant(_, variant) if has_groups => {
                (Rules::with_groups(*variant), String::new())
            }
            Base::Variant(_, variant) => (Rules::of(*variant), String::new()),
            Base::File(path) => {
                let rulebook = read_rulebook(path)?;
                if has_groups && !rulebook.rules().has_groups() {
                    let message = format!(
                        "--groups needs a clause for take_group/2 in {}",
                        path.display()
                    );
                    bail!(Error::Usage(message));
                }
                (rulebook.rules().clone(), rulebook.text().into())
            }
        };
        Ok((
            self.house_rules.iter().copied().fold(rules, Rules::with),
            text,
        ))
    }

    pub fn name(&self) -> String {
        match self.base {
            Base::Variant(..) => self.to_string(),
            Base::File(_) => search_core::input::quoted(&self.to_string()),
        }
    }
}

impl FromStr for TrueRules {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

impl fmt::Display for TrueRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.base {
            Base::Variant(name, _) => f.write_str(name)?,
            Base::File(path) => path.display().fmt(f)?,
        }
        self.house_rules
            .iter()
            .try_for_each(|rule| write!(f, "+{rule}"))
    }
}

pub fn players() -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(2..=6)
}

pub fn family() -> Family {
    let settings = vec![
        Setting::new(
            "rules",
            &TrueRules::default(),
            "I, II, III or a rules file, with any house rules: I+eight-cut",
        ),
        Setting::new(
            "groups",
            &false,
            "Whether pairs, triples and fours may be played together",
        ),
        Setting::within("players", &2, 2..=6, "How many play"),
    ];
    Family {
        offers: vec![kind().offer],
        agents: builtin::for_any_game::<Daifugo>(&[]),
        games: vec![NamedGame {
            name: NAME.into(),
            summary: "A card game: be the first with no cards".into(),
            kind: NAME.into(),
            levels: 0,
            settings,
            yields_to_file: false,
            open: Box::new(open),
        }],
    }
}

fn kind() -> Kind<Daifugo> {
    Kind {
        action_name: |action: Move| action.to_string(),
        parse_action: Some(|_, _, word| {
            word.parse().map_err(|cause| format!("Try again: {cause}."))
        }),
        instructions: |seat| format!("You have seat {seat}. Type a play such as S3, or pass"),
        show: Some(show),
        encoding: Some(Arc::new(encoding)),
        ..Kind::new(NAME, &[])
    }
}

fn open(settings: &Settings) -> Result<LoadedGame, Error> {
    let (rules, text) = settings
        .get::<TrueRules>("rules")
        .load_with_text(settings.get("groups"))
        .map_err(Error::of)?;
    let game = Daifugo::new(rules, settings.get("players"))
        .map_err(|cause| Error::Usage(cause.to_string()))?;
    let name = format!("{NAME}{}", settings.suffix());
    // A rules file can change under one name.
    let identity = [&name[..], &text];
    let origin = Origin::Named {
        game: name.clone(),
        level: None,
    };
    let level = Level::new(Arc::new(game), Arc::new(kind()), origin, &identity);
    Ok(LoadedGame {
        has_levels: false,
        ..LoadedGame::new(name, 0..1, move |_| Ok(level.clone()))
    })
}

/// The other seats, in the order of play.
fn others(game: &Daifugo, seat: Player) -> impl Iterator<Item = Player> {
    (1..game.players()).map(move |later| (seat + later) % game.players())
}

fn show(game: &Daifugo, table: &Table, seat: Player) -> String {
    let counts = Vec::from_iter(others(game, seat).map(|it| table.hand(it).count().to_string()));
    let top = table
        .top()
        .map_or("Nothing is on top.".into(), |top| format!("On top: {top}."));
    format!(
        "Hand of seat {seat}: {}\nThe others hold {} cards. {top}{}",
        table.hand(seat),
        counts.join(", "),
        order_note(game, table)
    )
}

pub fn order_note(game: &Daifugo, table: &Table) -> &'static str {
    if table.is_reversed(game.rules()) {
        " The order is reversed."
    } else {
        ""
    }
}

fn pack(game: &Daifugo) -> impl Iterator<Item = Card> + use<> {
    Card::all().chain(std::iter::repeat_n(Card::JOKER, game.rules().jokers()))
}

/// The seat's hand and the top play, a number for each card, and then the size of each other hand
/// as a share of the pack.
fn encoding(game: &Daifugo) -> Encoding<Daifugo> {
    let plays = game.rules().plays(None, pack(game).collect());
    Encoding {
        actions: plays.map(Move::Play).chain([Move::Pass]).collect(),
        shape: vec![2 * pack(game).count() + game.players() - 1],
        features: |game, table, seat, out| {
            for cards in [
                table.hand(seat),
                table.top().map(Into::into).unwrap_or_default(),
            ] {
                out.extend(Card::all().map(|card| f32::from(cards.holds(card.into()))));
                let jokers = cards.cards().filter(|&card| card == Card::JOKER).count();
                out.extend((0..game.rules().jokers()).map(|joker| f32::from(joker < jokers)));
            }
            let pack = pack(game).count() as f32;
            out.extend(others(game, seat).map(|it| table.hand(it).count() as f32 / pack));
        },
    }
}
