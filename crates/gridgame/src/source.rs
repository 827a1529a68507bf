//! What VGDL and actions files have in common.

/// The line up to its `#` comment.
pub(crate) fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _)| code)
}
