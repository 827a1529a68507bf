//! Daifugo, under the rules and with the players that the command line names.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::builder::RangedI64ValueParser;
use ilp_lite::daifugo::{Card, Daifugo, Move, Play, Rules, Table, Variant};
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

impl FromStr for TrueRules {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text)
    }
}

impl fmt::Display for TrueRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variant(name, _) => f.write_str(name),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

pub fn players() -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(2..=6)
}

pub fn family() -> Family {
    let (name, variant) = VARIANTS[0];
    let settings = vec![
        Setting::new(
            "rules",
            &TrueRules::Variant(name, variant),
            "I, II, III or a rules file",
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
    let rules = settings
        .get::<TrueRules>("rules")
        .load(settings.get("groups"))
        .map_err(Error::of)?;
    let game = Daifugo::new(rules, settings.get("players"))
        .map_err(|cause| Error::Usage(cause.to_string()))?;
    let name = format!("{NAME}{}", settings.suffix());
    // What may follow what, since a rules file can change under one name.
    let tops = [None].into_iter().chain(Play::all().map(Some));
    let pairs = tops.flat_map(|top| Play::all().map(move |play| (top, play)));
    let table = String::from_iter(pairs.map(|(top, play)| {
        if game.rules().allows(top, play) {
            '1'
        } else {
            '0'
        }
    }));
    let identity = [NAME, &game.players().to_string(), &table];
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
        "Hand of seat {seat}: {}\nThe others hold {} cards. {top}",
        table.hand(seat),
        counts.join(", ")
    )
}

/// The seat's hand and the top play, a number for each card, and then the size of each other hand
/// as a share of the pack.
fn encoding(game: &Daifugo) -> Encoding<Daifugo> {
    let plays = Play::all().filter(|play| game.rules().has_groups() || play.count() == 1);
    Encoding {
        actions: plays.map(Move::Play).chain([Move::Pass]).collect(),
        shape: vec![2 * Card::all().count() + game.players() - 1],
        features: |game, table, seat, out| {
            for cards in [
                table.hand(seat),
                table.top().map(Into::into).unwrap_or_default(),
            ] {
                out.extend(Card::all().map(|card| f32::from(cards.holds(card.into()))));
            }
            let pack = Card::all().count() as f32;
            out.extend(others(game, seat).map(|it| table.hand(it).count() as f32 / pack));
        },
    }
}
