//! Text as Japanese keyboards type it.

use unicode_normalization::UnicodeNormalization;

/// Turns full-width letters, digits, signs and spaces into ASCII, and half-width kana into the
/// usual ones. This is Unicode's normal form KC, so other variants of a character become it too.
///
/// ```
/// assert_eq!(search_core::input::fold_width("＃　Ｓ１３ ﾊﾟｽ"), "# S13 パス");
/// ```
pub fn fold_width(text: &str) -> String {
    text.nfkc().collect()
}
