//! Text for a terminal of 100 columns.

use std::fmt;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub use super::grid::Grid;
use crate::printable;

/// The width that output is laid out for.
pub const WIDTH: usize = 100;

/// The text in at most `width` columns. It is cut before its last three letters, which often tell names apart.
pub fn clipped(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let (start, end) = text.split_at(text.char_indices().nth_back(2).map_or(0, |(offset, _)| offset));
    let mut used = end.width();
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(1);
        used < width
    };
    format!("{}…{end}", start.chars().take_while(fits).collect::<String>())
}

/// A paragraph broken between words, with `indent` before each line but the first.
pub fn wrapped(text: &str, indent: &str) -> String {
    let (mut lines, mut used) = (String::new(), 0);
    for word in printable(text).split(' ') {
        if used > 0 {
            let full = used + 1 + word.width() > WIDTH;
            lines.extend(if full { ["\n", indent] } else { [" ", ""] });
            used = if full { indent.len() } else { used + 1 };
        }
        lines.push_str(word);
        used += word.width();
    }
    lines
}

/// A share from 0 to 1 as a bar of `width` columns.
pub fn bar(share: f64, width: usize) -> String {
    let filled = ((share * width as f64).round() as usize).min(width);
    "█".repeat(filled) + &"░".repeat(width - filled)
}

/// A share as a percentage. Only none and all are shown as 0 and 100.
pub fn percent(share: f64) -> String {
    match share {
        _ if share > 0.0 && share < 0.0005 => "<0.1%".to_owned(),
        _ if (0.9995..1.0).contains(&share) => ">99.9%".to_owned(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

/// A count with its thousands set apart.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count and its noun: `1 fight`, `2,000 fights`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A list in words, of at most so many items: `A, B and C`, or `A, B and 7 more`.
pub fn listed(items: impl IntoIterator<Item = impl fmt::Display>, most: usize) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    if items.len() > most {
        let more = items.split_off(most - 1).len();
        items.push(format!("{} more", grouped(more as u64)));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Words as this system's shell reads them: cmd.exe, or a POSIX shell.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(words.into_iter().map(|word| quoted(&printable(word.as_ref()), cfg!(windows)))).join(" ")
}

fn quoted(word: &str, on_windows: bool) -> String {
    let is_plain = |it: char| it.is_alphanumeric() || "-_./:=@+".contains(it) || on_windows && it == '\\';
    // Windows reads two backslashes as one where a quote follows them.
    let before_quote = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.into(),
        _ if on_windows => format!("\"{}\"", Vec::from_iter(word.split('"').map(before_quote)).join("\"\"")),
        _ if word.contains(['"', '$', '`', '\\', '!']) => format!("'{}'", word.replace('\'', r"'\''")),
        _ => format!("\"{word}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_keep_columns_aligned() {
        let mut grid = Grid::new(["<name", "wins"]);
        grid.row(["草薙京".to_owned(), grouped(1_002_003)]);
        grid.row(["K\n".to_owned(), grouped(7)]);
        assert_eq!(grid.to_string(), "name         wins\n草薙京  1,002,003\nK\u{fffd}              7\n");
        assert_eq!(clipped("草薙京の分身 #2", 9), "草薙… #2");
    }

    #[test]
    fn a_word_stays_one_word_in_either_shell() {
        let words = [r"C:\mod", r"Ann Lee\mod\", "K'$", r#"a"b"#];
        assert_eq!(words.map(|it| quoted(it, true)), [r"C:\mod", r#""Ann Lee\mod\\""#, r#""K'$""#, r#""a""b""#]);
        assert_eq!(words.map(|it| quoted(it, false)), [r"'C:\mod'", r"'Ann Lee\mod\'", r"'K'\''$'", r#"'a"b'"#]);
    }

    #[test]
    fn a_rare_outcome_is_not_rounded_away() {
        assert_eq!([0.0, 0.0001, 0.5, 0.9999, 1.0].map(percent), ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]);
    }
}
