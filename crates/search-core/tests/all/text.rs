use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8, WINDOWS_1252};
use search_core::input::Source;

fn misread(encoding: &'static Encoding, texts: &[&str]) -> Vec<String> {
    let read = |text: &str| Source::decode("file", &encoding.encode(text).0, 1000).unwrap();
    let pairs = texts.iter().map(|&text| (text, read(text)));
    let wrong = pairs.filter(|(text, source)| source.text() != *text);
    wrong
        .map(|(text, it)| format!("{text} as {}", it.encoding_name()))
        .collect()
}

const WESTERN: &[&str] = &[
    "# café\nBasicGame\n",
    "Title: Müller's Größe\n",
    "; © 2003 François Marques\n",
    "likes(josé, piña).\n",
    "Title: “Hard” – level 1\n",
    "Author: Jörg Åström\n",
    "price('£', 3).\n",
    "Title: Nº 5\n",
    "% naïve\n",
    "Author: João Conceição\n",
    "Title: Søren\n",
    "; 90° turn\n",
    "Title: Don’t push\n",
    "Title: è così\n",
    "Title: Château\n",
    "Title: ¿Dónde?\n",
    "Title: Ñandú\n",
    "# é\n",
    "cost('€').\n",
    "Title: à la carte\n",
    "Title: Þór\n",
    "Title: Straße\n",
    "Title: 2×2\n",
    "Title: ½\n",
    "Title: Crème brûlée\n",
    "Title: España\n",
];
const JAPANESE: &[&str] = &[
    "vehicle(自転車).\n",
    "# 大富豪の記録\n3 4 パス\n",
    "Title: 倉庫番の問題\n",
    "S9 SK SA パス パス\n",
    "スペード9\n",
];

#[test]
fn western_and_japanese_text_reads_as_it_was_written() {
    let mut wrong = misread(WINDOWS_1252, WESTERN);
    wrong.extend(misread(UTF_8, &[WESTERN, JAPANESE].concat()));
    wrong.extend(misread(SHIFT_JIS, JAPANESE));
    wrong.extend(misread(EUC_JP, JAPANESE));
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let text = "\u{feff}倉庫番 café\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (bytes, name) in [
        (little, "UTF-16LE"),
        (big, "UTF-16BE"),
        (text.into(), "UTF-8"),
    ] {
        let source = Source::decode("file", &bytes, 1000).unwrap();
        assert_eq!(
            (source.text(), source.encoding_name()),
            ("倉庫番 café\n", name)
        );
    }
}
