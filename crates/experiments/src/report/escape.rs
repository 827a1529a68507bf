//! Keeps users' text as text in each format. A game's name is its file's, and can hold anything.

/// File systems take 255 bytes, and the longest ending is `-simulations.svg`.
const LONGEST_FILE_NAME: usize = 239;

/// Keeps a spreadsheet from taking `text` for a formula.
pub fn csv_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{text}")
}

/// A name. One such as `mcts:depth=10` stays as it is, since tables are also read in a terminal.
pub fn markdown_name(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && (text.chars()).all(|c| c.is_alphanumeric() || "-:=.".contains(c));
    markdown(text, |c| !is_plain && c.is_ascii_punctuation())
}

/// A sentence, which may hold names.
pub fn markdown_sentence(text: &str) -> String {
    markdown(text, |c| r"\`*_[]|~$#".contains(c))
}

fn markdown(text: &str, is_markup: impl Fn(char) -> bool) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        _ if is_markup(c) => format!("\\{c}"),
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
        '"' => r"\texttt{\char34}".into(),
        '`' => r"\textasciigrave{}".into(),
        '±' => r"$\pm$".into(),
        _ if c.is_control() => " ".into(),
        _ => c.to_string(),
    };
    let escaped: String = text.chars().map(escape).collect();
    // Two hyphens would become a dash. The second pass parts those that the first left together.
    escaped.replace("--", "-{}-").replace("--", "-{}-")
}

/// XML has no way to write a control character.
pub fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// A different name for each text, which every file system takes. Of the signs, only `_` and `kept` stay.
pub fn file_name(text: &str, kept: &str) -> String {
    let escape = |byte: u8| match char::from(byte) {
        c if c.is_ascii_alphanumeric() || c == '_' || kept.contains(c) => c.to_string(),
        _ => format!("~{byte:02x}"),
    };
    let name = String::from_iter(text.bytes().map(escape));
    if name.len() <= LONGEST_FILE_NAME {
        return name;
    }
    let start = text.chars().filter(|c| c.is_alphanumeric()).take(40);
    format!(
        "{}~~{:08x}",
        String::from_iter(start),
        crc32fast::hash(text.as_bytes())
    )
}

/// One word of a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+=:,./@".contains(c);
    match !text.is_empty() && text.chars().all(is_plain) {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
