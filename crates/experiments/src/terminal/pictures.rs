//! A grid game as an animated GIF, and one of its positions as a PNG.

use std::time::Duration;

use anyhow::Result;
use font8x8::legacy::BASIC_LEGACY;
use gif::{Encoder, Frame, Repeat};
use gridgame::draw::Artist;

use super::output::bad_usage;
use super::scene;
use crate::games::{Sprites, Timeline};

/// Unless a size is asked for, tiles are the largest of these that fit [`USUAL_SIDE`].
const TILES: [u8; 6] = [36, 24, 12, 6, 3, 1];
const USUAL_SIDE: usize = 1400;
/// In hundredths of a second.
const FIRST_PAUSE: u16 = 60;
const LAST_PAUSE: u16 = 200;
/// The pixels along the side of a letter, and around the caption, before they are scaled up.
const LETTER: usize = 8;
const MARGIN: usize = 3;

/// Row by row, each pixel's place in the palette.
struct Image {
    width: usize,
    height: usize,
    pixels: Vec<u8>,
}

/// Draws the positions of one game, all at the same size.
pub struct Painter {
    tile: u8,
    /// The artist's colours, and then the caption's.
    palette: Vec<[u8; 3]>,
    /// The letters in the longest caption, or 0 without captions.
    caption_length: usize,
}

impl Painter {
    pub fn new(timeline: &mut Timeline, tile: Option<u8>, has_caption: bool) -> Result<Self> {
        let sprites = sprites(timeline)?;
        let fits = |&tile: &u8| sprites.longest_side() * usize::from(tile) <= USUAL_SIDE;
        let tile = tile.or(TILES.into_iter().find(fits)).unwrap_or(1);
        sprites.check_tile(tile)?;
        let (now, mut caption_length) = (timeline.tick(), 0);
        for tick in (0..=timeline.last_tick()).filter(|_| has_caption) {
            timeline.seek(tick);
            caption_length = caption_length.max(caption(timeline).len());
        }
        timeline.seek(now);
        let palette = [Artist::new(&sprites.game).palette(), vec![[255; 3]]].concat();
        Ok(Self {
            tile,
            palette,
            caption_length,
        })
    }

    /// The bytes of a PNG of the present position.
    pub fn png(&self, timeline: &Timeline) -> Result<Vec<u8>> {
        let (image, mut bytes) = (
            self.with_caption(&self.board(timeline)?, timeline),
            Vec::new(),
        );
        let mut encoder = png::Encoder::new(&mut bytes, image.width as u32, image.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette.as_flattened());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&image.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// The bytes of a GIF from the present position on, with a frame for each tick that changes
    /// the board, the score or the result.
    pub fn gif(&self, timeline: &mut Timeline, delay: Duration) -> Result<Vec<u8>> {
        let (mut board, mut result) = (self.board(timeline)?, scene::result(timeline.now()));
        let mut shown = self.with_caption(&board, timeline);
        let (width, height) = (shown.width as u16, shown.height as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, self.palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut frame = Frame::from_indexed_pixels(width, height, shown.pixels.clone(), None);
        frame.delay = FIRST_PAUSE;
        for tick in timeline.tick() + 1..=timeline.last_tick() {
            timeline.seek(tick);
            let now = (self.board(timeline)?, scene::result(timeline.now()));
            if (&now.0.pixels, &now.1) == (&board.pixels, &result) && tick < timeline.last_tick() {
                continue;
            }
            (board, result) = now;
            let next = self.with_caption(&board, timeline);
            if let Some(change) = change(&shown, &next) {
                encoder.write_frame(&frame)?;
                frame = Frame {
                    delay: (delay.as_millis() / 10) as u16,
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

    fn board(&self, timeline: &Timeline) -> Result<Image> {
        let Sprites { game, state } = sprites(timeline)?;
        let picture = Artist::new(&game).paint(&state, self.tile);
        Ok(Image {
            width: picture.width,
            height: picture.height,
            pixels: picture.pixels,
        })
    }

    /// The board above its caption. A board that is narrower than the caption gets a margin.
    fn with_caption(&self, board: &Image, timeline: &Timeline) -> Image {
        let strip = |length: usize| {
            if self.caption_length > 0 {
                length * LETTER + 2 * MARGIN
            } else {
                0
            }
        };
        let scale = (board.width / strip(self.caption_length).max(1)).clamp(1, 2);
        let width = board.width.max(scale * strip(self.caption_length));
        let height = board.height + scale * strip(1);
        let mut pixels = vec![0; width * height];
        for (row, source) in pixels
            .chunks_mut(width)
            .zip(board.pixels.chunks(board.width))
        {
            row[(width - board.width) / 2..][..board.width].copy_from_slice(source);
        }
        let ink = (self.palette.len() - 1) as u8;
        for (index, letter) in caption(timeline)
            .bytes()
            .take(self.caption_length)
            .enumerate()
        {
            let (left, top) = (
                scale * (MARGIN + index * LETTER),
                board.height + scale * MARGIN,
            );
            let dots = (0..scale * LETTER).flat_map(|y| (0..scale * LETTER).map(move |x| (x, y)));
            for (x, y) in dots.filter(|(x, y)| {
                BASIC_LEGACY[usize::from(letter)][y / scale] >> (x / scale) & 1 == 1
            }) {
                pixels[(top + y) * width + left + x] = ink;
            }
        }
        Image {
            width,
            height,
            pixels,
        }
    }
}

fn sprites(timeline: &Timeline) -> Result<Sprites> {
    let refusal = || {
        bad_usage(&format!(
            "pictures are of grid games, and this is {}",
            timeline.level().kind()
        ))
    };
    Ok(timeline.now().sprites()?.ok_or_else(refusal)?)
}

/// In ASCII.
fn caption(timeline: &Timeline) -> String {
    let (status, score) = scene::result(timeline.now());
    let ending = if timeline.now().is_over() {
        &*status
    } else {
        ""
    };
    format!("tick {}  score {score}  {ending}", timeline.tick())
        .trim_end()
        .into()
}

/// The smallest rectangle that turns one picture into the next, if they differ.
fn change(before: &Image, after: &Image) -> Option<Frame<'static>> {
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
