//! Numbers as spreadsheets write them, in any country.

use crate::{Error, Result};

/// The text with one kind of dash and of space, in lower case.
pub(crate) fn plain(text: &str) -> String {
    let text = text.replace(['−', '–', '—', '‐', '‑'], "-").replace(char::is_whitespace, " ");
    text.trim().trim_start_matches('\'').to_lowercase()
}

/// The only decimal mark with which the text is a number, or a `whole` one.
pub(crate) fn proven_mark(text: &str, whole: bool) -> Option<char> {
    let text = plain(text);
    let fits = |mark| with_mark(text.trim_end_matches(['%', ' ']), mark).is_some_and(|it| !whole || it.fract() == 0.0);
    let [point, comma] = ['.', ','].map(fits);
    (point != comma).then_some(if point { '.' } else { ',' })
}

/// The mark that a file's cells prove, unless they disagree.
pub(crate) fn agreed_mark(mut proven: impl Iterator<Item = char>) -> Option<char> {
    proven.next().filter(|first| proven.all(|mark| mark == *first))
}

/// As [`number`], for tables that programs write too: where the file proves no mark, `1.125` has a decimal point.
pub(crate) fn number_or_point(text: &str, decimal: Option<char>) -> Result<Option<f64>> {
    match text.parse::<f64>() {
        Ok(value) if decimal != Some(',') => Ok(value.is_finite().then_some(value)),
        _ => number(text, decimal),
    }
}

/// A number with either decimal mark and any grouping of thousands, if the text is one.
pub(crate) fn number(text: &str, decimal: Option<char>) -> Result<Option<f64>> {
    let text = plain(text);
    match (with_mark(&text, '.'), with_mark(&text, ','), decimal) {
        (Some(point), Some(comma), None) if point != comma => {
            let (less, more) = (point.min(comma), point.max(comma));
            Err(Error::new(format!("`{text}` may mean {less} or {more}")).help(format!("write {less} or {more}")))
        }
        (point, comma, Some(',')) => Ok(comma.or(point)),
        (point, comma, _) => Ok(point.or(comma)),
    }
}

fn with_mark(text: &str, mark: char) -> Option<f64> {
    let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
    let groups = Vec::from_iter(whole.split([',', '.', ' ', '\'', '’', '_']));
    let first = groups[0].trim_start_matches(['+', '-']);
    let grouped =
        (1..=3).contains(&first.len()) && !first.starts_with('0') && groups[1..].iter().all(|it| it.len() == 3);
    let digits = groups.concat() + if fraction.is_empty() { "" } else { "." } + fraction;
    digits.parse::<f64>().ok().filter(|number| number.is_finite() && (groups.len() == 1 || grouped))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_either_mark_unless_that_is_ambiguous() {
        for (text, wanted) in [
            ("0,25", 0.25),
            ("0.125", 0.125),
            ("1 250", 1250.0),
            ("1.250,5", 1250.5),
            ("1,250.5", 1250.5),
            ("1,250,000", 1.25e6),
            ("−8", -8.0),
            ("+3", 3.0),
            ("1.2E+03", 1200.0),
        ] {
            assert_eq!(number(text, None), Ok(Some(wanted)), "{text}");
        }
        assert!(number("1,250", None).is_err() && number("1.250", None).is_err());
        assert_eq!([Some('.'), Some(',')].map(|mark| number("1,250", mark).unwrap()), [Some(1250.0), Some(1.25)]);
        for text in ["", "3 4", "1,2,3", "inf", "nan", "2*3", "3(2)4"] {
            assert_eq!(number(text, None), Ok(None), "{text}");
        }
    }
}
