//! Settings that are one of a few words.

use crate::{Error, Result};

/// Each word with what it stands for.
pub(crate) type Words<T> = &'static [(&'static str, T)];

/// What a word stands for, in any letter case.
pub(crate) fn lookup<T: Copy>(word: &str, words: &[(&str, T)]) -> Option<T> {
    words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim())).map(|(_, value)| *value)
}

/// As [`lookup`], failing with the words that there are.
pub(crate) fn choose<T: Copy>(what: &str, word: &str, words: &[(&str, T)]) -> Result<T> {
    lookup(word, words).ok_or_else(|| {
        let known: Vec<_> = words.iter().map(|(known, _)| *known).collect();
        Error::new(format!("no {what} is called `{word}`")).help(format!("give one of {}", known.join(", ")))
    })
}
