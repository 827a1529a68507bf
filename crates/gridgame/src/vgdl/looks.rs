//! The settings of a sprite type that only drawing reads.

use super::MAX_PLAYERS;
use super::report::Report;
use super::settings::Settings;
use crate::colours::{Hue, NAMED as COLOURS, hue_named};
use crate::error::{quoted, suggestion};

#[derive(Clone, Debug, Default)]
pub struct Looks {
    pub hue: Option<Hue>,
    pub image: Option<String>,
    /// To each player.
    pub is_invisible: [bool; MAX_PLAYERS],
}

impl Looks {
    /// No value is an error, since none changes play.
    pub fn read(settings: &mut Settings<'_>, report: &mut Report) -> Self {
        let colour = settings.text("color");
        if let Some(name) = colour.filter(|name| hue_named(name).is_none()) {
            let hint = suggestion(name, COLOURS.map(|(known, _)| known));
            settings.warn_of(
                "color",
                format!("unknown colour {}{hint}", quoted(name)),
                report,
            );
        }
        let invisible = settings.flag_for_each_player("invisible", report);
        let [first, second] = invisible.ok().flatten().unwrap_or_default();
        Self {
            hue: colour.and_then(hue_named),
            image: settings.text("img").map(String::from),
            is_invisible: [first, second.or(first)].map(|flag| flag == Some(true)),
        }
    }
}
