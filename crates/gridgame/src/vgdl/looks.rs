//! The settings of a sprite type that only drawing reads.

use super::settings::Settings;
use crate::Warning;
use crate::draw::{COLOURS, Hue, hue_named};
use crate::error::{quoted, suggestion};

#[derive(Clone, Debug, Default)]
pub(crate) struct Looks {
    pub hue: Option<Hue>,
    pub image: Option<String>,
    pub is_invisible: bool,
}

impl Looks {
    /// No value is an error, since none changes play.
    pub(super) fn read(settings: &mut Settings<'_>, warnings: &mut Vec<Warning>) -> Self {
        let colour = settings.text("color");
        if let Some(name) = colour.filter(|name| hue_named(name).is_none()) {
            let hint = suggestion(name, COLOURS.map(|(known, _)| known));
            settings.warn_of(
                "color",
                format!("unknown colour {}{hint}", quoted(name)),
                warnings,
            );
        }
        Self {
            hue: colour.and_then(hue_named),
            image: settings.text("img").map(String::from),
            is_invisible: settings
                .text("invisible")
                .is_some_and(|it| it.eq_ignore_ascii_case("true")),
        }
    }
}
