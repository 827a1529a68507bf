//! The rows of one level: their spellings, and what makes them playable.

use search_core::input::{Error, ErrorKind, Place, quoted};

pub(super) const MAX_SIDE: usize = 255;
const MAX_NESTING: usize = 16;

/// One row in the usual characters, and the line that it came from.
pub(super) type Row<'a> = (Place<'a>, Vec<u8>);

fn usual_spelling(character: char) -> Option<u8> {
    Some(match character {
        '#' | '@' | '+' | '$' | '*' | '.' => character as u8,
        ' ' | '-' | '_' => b' ',
        'p' => b'@',
        'P' => b'+',
        'b' => b'$',
        'B' => b'*',
        _ => return None,
    })
}

fn is_board_character(character: char) -> bool {
    usual_spelling(character).is_some() || character.is_ascii_digit() || "|()".contains(character)
}

/// Whether `line` is written as rows are. `#12` is a title, since no row ends in a count.
pub(super) fn is_rows(line: &str) -> bool {
    line.contains(['#', '*'])
        && line.chars().all(is_board_character)
        && !line.ends_with(|last: char| last.is_ascii_digit())
}

/// Whether a line with a stray character is still meant as a row: it has a wall at each end or, inside
/// a board, at its start and somewhere after.
pub(super) fn looks_like_row(line: &str, is_inside_board: bool) -> bool {
    let rest = line
        .trim_start_matches([' ', '\t', '-', '_'])
        .strip_prefix('#');
    rest.is_some_and(|rest| line.ends_with('#') || (is_inside_board && rest.contains('#')))
}

/// The error for the first character of `line` that no row may have.
pub(super) fn misspelling(place: Place<'_>, line: &str) -> Option<Error> {
    let stray = line.chars().find(|&it| !is_board_character(it))?;
    Some(place.syntax(match stray {
        '\t' => "a tab in a row has no known width: use spaces".into(),
        _ => format!(
            "{} is not one of # @ + $ * . or a space",
            quoted(&stray.to_string())
        ),
    }))
}

/// Undoes run lengths such as `3#` and `2(#$)`, and splits at each `|`.
pub(super) fn expand<'a>(
    place: Place<'a>,
    line: &str,
    rows: &mut Vec<Row<'a>>,
) -> Result<(), Error> {
    let unpaired = || place.syntax("the brackets of this row do not pair up");
    for text in line.split_terminator('|') {
        let (mut row, mut groups, mut count) = (Vec::new(), Vec::new(), None::<usize>);
        for character in text.chars() {
            if let Some(digit) = character.to_digit(10) {
                count = Some((10 * count.unwrap_or(0) + digit as usize).min(MAX_SIDE + 1));
                continue;
            }
            let run = (row.len(), count.take().unwrap_or(1).max(1));
            let (start, times) = match character {
                '(' => {
                    groups.push(run);
                    place.check_limit(groups.len(), MAX_NESTING, "brackets inside each other")?;
                    continue;
                }
                ')' => groups.pop().ok_or_else(unpaired)?,
                _ => {
                    row.extend(usual_spelling(character));
                    run
                }
            };
            let end = row.len();
            place.check_limit(start + (end - start) * times, MAX_SIDE, "columns")?;
            (1..times).for_each(|_| row.extend_from_within(start..end));
        }
        if !groups.is_empty() {
            return Err(unpaired());
        }
        row.truncate(row.trim_ascii_end().len());
        place.check_limit(rows.len() + 1, MAX_SIDE, "rows")?;
        rows.push((place, row));
    }
    Ok(())
}

/// The columns and rows of the cells that hold any of `characters`.
fn find(rows: &[Row<'_>], characters: &[u8]) -> Vec<(usize, usize)> {
    let cells = rows.iter().enumerate().flat_map(|(y, (_, row))| {
        let wanted = row
            .iter()
            .enumerate()
            .filter(|(_, it)| characters.contains(it));
        wanted.map(move |(x, _)| (x, y))
    });
    cells.collect()
}

/// Drops the empty rows at the top.
pub(super) fn trim(rows: &mut Vec<Row<'_>>) {
    rows.drain(..rows.iter().take_while(|(_, row)| row.is_empty()).count());
}

/// Whether the `rows` have a player, a loose box or an empty goal, which a mere drawing has not.
pub(super) fn has_pieces(rows: &[Row<'_>]) -> bool {
    !find(rows, b"@+$.").is_empty()
}

/// The `rows` as lines that read back the same.
pub(super) fn text(rows: &[Row<'_>]) -> String {
    let line = |(_, row): &Row<'_>| match row[..] {
        [] => "-\n".into(),
        _ => String::from_utf8_lossy(row).into_owned() + "\n",
    };
    rows.iter().map(line).collect()
}

/// Checks that the `rows`, which begin at `start`, can be played.
pub(super) fn check(start: Place<'_>, rows: &[Row<'_>]) -> Result<(), Error> {
    let [players, boxes, goals] = [b"@+@", b"$*$", b".*+"].map(|it| find(rows, it));
    let unplayable = |y: usize, cause: String| {
        let place = rows.get(y).map_or(start, |row| row.0);
        Err(place.error(ErrorKind::Unplayable, cause))
    };
    match players[..] {
        [] => unplayable(
            0,
            "the level has no player (a blank line or a line of text ends a level)".into(),
        ),
        [_, (_, y), ..] => unplayable(y, "the level has a second player".into()),
        _ if boxes.len() != goals.len() || boxes.is_empty() => unplayable(
            0,
            format!(
                "the level has {} box(es) and {} goal(s)",
                boxes.len(),
                goals.len()
            ),
        ),
        [player] => match way_out(rows, player) {
            Some(y) => unplayable(
                y,
                "the wall has a gap here, so the player can leave the level".into(),
            ),
            None => match rows.iter().position(|(_, row)| is_unwalled(row)) {
                Some(y) => unplayable(y, "this row has a box or a goal outside the walls".into()),
                None => Ok(()),
            },
        },
    }
}

/// On a line of its own, such a row would be taken for text.
fn is_unwalled(row: &[u8]) -> bool {
    !row.is_empty() && !row.iter().any(|cell| b"#*".contains(cell))
}

/// The row of a cell at the edge that the player can reach, pushing nothing but loose boxes.
fn way_out(rows: &[Row<'_>], player: (usize, usize)) -> Option<usize> {
    let mut unseen: Vec<_> = rows.iter().map(|(_, row)| row.clone()).collect();
    let mut open = vec![player];
    while let Some((x, y)) = open.pop() {
        for (to_x, to_y) in [
            (x.wrapping_sub(1), y),
            (x + 1, y),
            (x, y.wrapping_sub(1)),
            (x, y + 1),
        ] {
            match unseen.get_mut(to_y).and_then(|row| row.get_mut(to_x)) {
                None => return Some(y),
                // Some levels are walled in by boxes on goals.
                Some(b'#' | b'*') => {}
                Some(cell) => {
                    *cell = b'#';
                    open.push((to_x, to_y));
                }
            }
        }
    }
    None
}
