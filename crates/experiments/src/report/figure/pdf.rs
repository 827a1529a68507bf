//! A canvas as a one-page PDF. Its text is text, in fonts that readers supply.

use encoding_rs::WINDOWS_1252;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::canvas::{Anchor, Canvas, FONT_SIZE, HAIRLINE, Point, Shape, text_width};
use super::style::Colour;

const LATIN: Name<'_> = Name(b"Helvetica");
/// The standard Japanese font, which also has Greek and Cyrillic letters.
const JAPANESE: Name<'_> = Name(b"HeiseiKakuGo-W5");

pub fn document(canvas: &Canvas) -> Vec<u8> {
    let height = canvas.height.ceil();
    let mut drawing = Drawing {
        content: Content::new(),
        height,
        needs_japanese: false,
    };
    drawing.content.set_line_join(LineJoinStyle::RoundJoin);
    canvas.shapes.iter().for_each(|shape| drawing.add(shape));

    let [
        catalog,
        pages,
        page,
        stream,
        latin,
        japanese,
        glyphs,
        descriptor,
    ] = [1, 2, 3, 4, 5, 6, 7, 8].map(Ref::new);
    let mut pdf = Pdf::new();
    // LaTeX warns of a figure in a later version than its own.
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    let fonts = [(LATIN, latin), (JAPANESE, japanese)];
    (pdf.page(page).parent(pages).contents(stream))
        .media_box(Rect::new(0.0, 0.0, canvas.width as f32, height as f32))
        .resources()
        .fonts()
        .pairs(
            fonts
                .into_iter()
                .take(1 + usize::from(drawing.needs_japanese)),
        );
    pdf.stream(stream, &drawing.content.finish());
    (pdf.type1_font(latin).base_font(LATIN)).encoding_predefined(Name(b"WinAnsiEncoding"));
    if drawing.needs_japanese {
        (pdf.type0_font(japanese).base_font(JAPANESE))
            .encoding_predefined(Name(b"UniJIS-UTF16-H"))
            .descendant_font(glyphs);
        (pdf.cid_font(glyphs).subtype(CidFontType::Type0))
            .base_font(JAPANESE)
            .system_info(SystemInfo {
                registry: Str(b"Adobe"),
                ordering: Str(b"Japan1"),
                supplement: 5,
            })
            .font_descriptor(descriptor);
        (pdf.font_descriptor(descriptor).name(JAPANESE))
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(0.0, -250.0, 1000.0, 920.0))
            .italic_angle(0.0)
            .ascent(880.0)
            .descent(-120.0)
            .cap_height(740.0)
            .stem_v(110.0);
    }
    pdf.finish()
}

struct Drawing {
    content: Content,
    height: f64,
    needs_japanese: bool,
}

impl Drawing {
    fn add(&mut self, shape: &Shape) {
        match shape {
            Shape::Line {
                points,
                colour,
                width,
            } => {
                self.path(points, *colour, *width).stroke();
            }
            Shape::Polygon { points, fill } => {
                self.fill_with(*fill);
                (self.path(points, Colour::INK, HAIRLINE)).close_fill_nonzero_and_stroke();
            }
            Shape::Text {
                text,
                baseline,
                anchor,
            } => self.text(text, *baseline, *anchor),
        }
    }

    /// A PDF's origin is at the bottom.
    fn place(&self, (x, y): Point) -> [f32; 2] {
        [x, self.height - y].map(|it| (it * 100.0).round() as f32 / 100.0)
    }

    fn fill_with(&mut self, colour: Colour) {
        let [red, green, blue] = colour.parts();
        self.content.set_fill_rgb(red, green, blue);
    }

    fn path(&mut self, points: &[Point], stroke: Colour, width: f64) -> &mut Content {
        let [red, green, blue] = stroke.parts();
        (self.content.set_stroke_rgb(red, green, blue)).set_line_width(width as f32);
        for (index, &point) in points.iter().enumerate() {
            let [x, y] = self.place(point);
            match index {
                0 => self.content.move_to(x, y),
                _ => self.content.line_to(x, y),
            };
        }
        &mut self.content
    }

    fn text(&mut self, text: &str, (x, y): Point, anchor: Anchor) {
        let width = text_width(text);
        let (start, [cos, sin]) = match anchor {
            Anchor::Start => ((x, y), [1.0, 0.0]),
            Anchor::Middle => ((x - width / 2.0, y), [1.0, 0.0]),
            Anchor::End => ((x - width, y), [1.0, 0.0]),
            Anchor::Upwards => ((x, y + width / 2.0), [0.0, 1.0]),
        };
        let [x, y] = self.place(start);
        self.fill_with(Colour::INK);
        (self.content.begin_text()).set_text_matrix([cos, sin, -sin, cos, x, y]);
        let letters: Vec<_> = text.chars().collect();
        for part in letters.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
            let part: String = part.iter().collect();
            let (font, bytes) = match WINDOWS_1252.encode(&part) {
                (bytes, _, false) => (LATIN, bytes.into_owned()),
                _ => (
                    JAPANESE,
                    part.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                ),
            };
            self.needs_japanese |= font == JAPANESE;
            (self.content.set_font(font, FONT_SIZE as f32)).show(Str(&bytes));
        }
        self.content.end_text();
    }
}
