//! A file as lines of words, and a word as a number.

use std::ops::Range;
use std::sync::Arc;

use crate::error::{Error, Place, Result};

/// The engine reads no further words of a line.
const MAX_WORDS: usize = 64;
const SCRIPT_END: &[u8] = b"@end_script";

/// A file, split once so that it can be read many times.
pub struct Text {
    pub file: Arc<str>,
    content: String,
    words: Vec<Range<u32>>,
    /// Each line's number and its words. Empty lines are left out.
    lines: Vec<(u32, Range<u32>)>,
}

/// One command and its arguments. A script block is the word after its `@script`.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    text: &'a Text,
    number: u32,
    words: &'a [Range<u32>],
}

impl Text {
    pub fn new(file: Arc<str>, content: String) -> Result<Self> {
        let (words, lines) = (Vec::with_capacity(content.len() / 8), Vec::with_capacity(content.len() / 24));
        let mut text = Self { file, content, words, lines };
        let bytes = text.content.as_bytes();
        let (mut at, mut number) = (0, 1);
        while at < bytes.len() {
            let (first, opened) = (text.words.len(), number);
            while let Some(word) = next_word(bytes, at).filter(|_| text.words.len() - first < MAX_WORDS) {
                at = word.end;
                text.words.push(word.start as u32..at as u32);
                if text.words.len() - first <= 2 && bytes[word].eq_ignore_ascii_case(b"@script") {
                    let length =
                        bytes[at..].windows(SCRIPT_END.len()).position(|it| it.eq_ignore_ascii_case(SCRIPT_END));
                    let end = at + length.ok_or_else(|| unclosed(Place::new(text.file.clone(), number)))?;
                    text.words.push(at as u32..end as u32);
                    number += (at..end).filter(|index| ends_line(bytes, *index)).count() as u32;
                    at = end;
                    break;
                }
            }
            if text.words.len() > first {
                text.lines.push((opened, first as u32..text.words.len() as u32));
            }
            at = (at..bytes.len()).find(|index| ends_line(bytes, *index)).map_or(bytes.len(), |end| end + 1);
            number += 1;
        }
        Ok(text)
    }

    pub fn line(&self, index: usize) -> Line<'_> {
        let (number, words) = &self.lines[index];
        Line { text: self, number: *number, words: &self.words[words.start as usize..words.end as usize] }
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = Line<'_>> {
        (0..self.lines.len()).map(|index| self.line(index))
    }
}

fn unclosed(place: Place) -> Error {
    Error::new("this `@script` is never closed").at(place).help("end the block with `@end_script`")
}

/// LF ends a line, and so does a CR that no LF follows.
fn ends_line(bytes: &[u8], index: usize) -> bool {
    bytes[index] == b'\n' || (bytes[index] == b'\r' && bytes.get(index + 1) != Some(&b'\n'))
}

fn next_word(bytes: &[u8], from: usize) -> Option<Range<usize>> {
    let start = from + bytes[from..].iter().position(|byte| !matches!(byte, b' ' | b'\t'))?;
    let rest = &bytes[start + 1..];
    let length = match bytes[start] {
        b'#' | b'\r' | b'\n' => return None,
        quote @ (b'"' | b'\'') => {
            let end = rest.iter().position(|byte| *byte == quote || matches!(byte, b'\r' | b'\n'));
            end.map(|end| end + usize::from(rest[end] == quote))
        }
        _ => rest.iter().position(|byte| matches!(byte, b' ' | b'\t' | b'#' | b'\r' | b'\n')),
    };
    Some(start..start + 1 + length.unwrap_or(rest.len()))
}

impl<'a> Line<'a> {
    /// The command is word 0. A missing word is empty.
    pub fn word(&self, index: usize) -> &'a str {
        self.words.get(index).map_or("", |word| &self.text.content[word.start as usize..word.end as usize])
    }

    /// Where a word is in the text, or else the last one.
    pub fn span(&self, index: usize) -> Range<usize> {
        let word = &self.words[index.min(self.words.len() - 1)];
        word.start as usize..word.end as usize
    }

    /// A tab if one follows the command, and otherwise a space.
    pub fn gap(&self) -> char {
        if self.text.content[self.span(0).end..].starts_with('\t') { '\t' } else { ' ' }
    }

    /// Whether a word is this one, in any letter case.
    pub fn has(&self, index: usize, word: &str) -> bool {
        self.word(index).eq_ignore_ascii_case(word)
    }

    pub fn words_from(self, first: usize) -> impl Iterator<Item = &'a str> {
        (first..self.words.len()).map(move |index| self.word(index))
    }

    pub fn place(&self) -> Place {
        Place::new(self.text.file.clone(), self.number)
    }
}

/// A word as far as it reads as a whole number: an optional sign, then digits.
pub fn whole(word: &str) -> Option<f64> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word).bytes().take_while(u8::is_ascii_digit);
    let size = digits.map(|digit| f64::from(digit - b'0')).reduce(|sum, digit| sum * 10.0 + digit)?;
    Some(if word.starts_with('-') { 0.0 - size } else { size })
}

/// A word as far as it reads as a fraction, which may start at its point.
pub fn loose_fraction(word: &str) -> Option<f64> {
    let length = word.bytes().take(40).take_while(|byte| b"0123456789+-.eE".contains(byte)).count();
    (1..=length).rev().find_map(|end| word[..end].parse().ok())
}

/// A fraction that starts with a digit. A closing `%` makes it hundredths.
pub fn fraction(word: &str) -> Option<f64> {
    let value = whole(word).and(loose_fraction(word))?;
    Some(if word.ends_with('%') { value / 100.0 } else { value })
}

/// What a word stands for in a table, in any letter case.
pub fn keyword<T: Copy>(word: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, value)| *value)
}
