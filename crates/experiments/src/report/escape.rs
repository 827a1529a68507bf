//! Keeps users' text as text in each format. A game's name is its file's, and can hold anything.

/// Keeps a spreadsheet from taking `text` for a formula.
pub fn csv_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{text}")
}

pub fn markdown_text(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        _ if c.is_ascii_punctuation() => format!("\\{c}"),
        _ if c.is_control() => " ".into(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn latex_text(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        // At the start of a row, these would be read as part of the `\\` before it.
        '[' | '*' => format!("{{{c}}}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        _ if c.is_control() => " ".into(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn html_text(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '"' => "&quot;".into(),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

/// XML has no way to write a control character.
pub fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// A different name for each text, which every file system takes.
pub fn file_name(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => char::from(byte).to_string(),
        _ => format!("~{byte:02x}"),
    };
    text.bytes().map(escape).collect()
}
