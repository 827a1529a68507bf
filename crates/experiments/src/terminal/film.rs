//! A game as an animated GIF.

use std::time::Duration;

use anyhow::{Result, ensure};
use gif::{Encoder, Frame, Repeat};
use gridgame::GridGame;
use gridgame::draw::{Artist, Picture};
use search_core::grid::Action;

use super::Timeline;

const MAX_SIDE: usize = 4096;
/// Unless a size is asked for, tiles are the largest of these that fit [`USUAL_SIDE`].
const TILES: [u8; 6] = [36, 24, 12, 6, 3, 1];
const USUAL_SIDE: usize = 1400;
/// In hundredths of a second.
const FIRST_PAUSE: u16 = 60;
const LAST_PAUSE: u16 = 200;

/// The bytes of a GIF with a frame for each tick that changes the picture.
pub fn film(
    game: &GridGame,
    seed: u64,
    actions: &[Action],
    tile: Option<u8>,
    tick: Duration,
) -> Result<Vec<u8>> {
    let mut artist = Artist::new(game);
    let cells = artist.columns().max(artist.rows());
    let fits = |&tile: &u8| cells * usize::from(tile) <= USUAL_SIDE;
    let tile = tile.or(TILES.into_iter().find(fits)).unwrap_or(1);
    ensure!(
        cells * usize::from(tile) <= MAX_SIDE,
        "more than the limit of {MAX_SIDE} pixels on a side: use --tile {} or less",
        MAX_SIDE / cells
    );
    let mut timeline = Timeline::new(game, seed);
    let mut shown = artist.paint(timeline.state(), tile);
    let (width, height) = (shown.width as u16, shown.height as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, artist.palette().as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut frame = Frame::from_indexed_pixels(width, height, shown.pixels.clone(), None);
    frame.delay = FIRST_PAUSE;
    for &action in actions {
        timeline.play(action);
        let next = artist.paint(timeline.state(), tile);
        if let Some(change) = change(&shown, &next) {
            encoder.write_frame(&frame)?;
            frame = Frame {
                delay: (tick.as_millis() / 10) as u16,
                ..change
            };
            shown = next;
        }
    }
    encoder.write_frame(&Frame {
        delay: LAST_PAUSE,
        ..frame
    })?;
    Ok(encoder.into_inner()?)
}

/// The smallest rectangle that turns one picture into the next, if they differ.
fn change(before: &Picture, after: &Picture) -> Option<Frame<'static>> {
    let rows = || {
        before
            .pixels
            .chunks(after.width)
            .zip(after.pixels.chunks(after.width))
    };
    let top = rows().position(|(old, new)| old != new)?;
    let bottom = rows().rposition(|(old, new)| old != new)?;
    let (mut left, mut right) = (after.width, 0);
    for (old, new) in rows().filter(|(old, new)| old != new) {
        let differs = |(old, new)| old != new;
        left = left.min(old.iter().zip(new).position(differs)?);
        right = right.max(old.iter().zip(new).rposition(differs)?);
    }
    let changed = rows()
        .take(bottom + 1)
        .skip(top)
        .flat_map(|(_, new)| &new[left..=right]);
    Some(Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        buffer: changed.copied().collect(),
        ..Frame::default()
    })
}
