//! A value of `--levels`.

use std::str::FromStr;

/// `3`, `0-2`, or `3-` for all from 3 on.
#[derive(Clone, Copy)]
pub struct LevelRange {
    first: usize,
    last: Option<usize>,
}

impl LevelRange {
    pub fn contains(self, number: usize) -> bool {
        (self.first..=self.last.unwrap_or(usize::MAX)).contains(&number)
    }

    /// The first level that it asks for, and that the sorted `numbers` lack.
    pub fn first_missing(self, numbers: &[usize]) -> Option<usize> {
        (self.first..=self.last.unwrap_or(self.first)).find(|it| numbers.binary_search(it).is_err())
    }
}

impl FromStr for LevelRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let last = Some(last.trim())
            .filter(|it| !it.is_empty())
            .map(str::parse)
            .transpose();
        match (first.trim().parse(), last) {
            (Ok(first), Ok(last)) if last.is_none_or(|last| first <= last) => {
                Ok(Self { first, last })
            }
            _ => Err("give a level's number, or a range such as 1-10"),
        }
    }
}
