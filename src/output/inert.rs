//! Users' text in forms that a terminal, a page or a spreadsheet shows and does not obey.

use std::borrow::Cow;
use std::fmt::Write;

/// Whether it is a control character, breaks a line, or turns round the text that follows it.
pub(crate) fn is_obeyed(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// JSON or TOML that means the same, with `\uXXXX` for what their writers leave raw and a terminal would obey.
pub(crate) fn defused(text: &str) -> Cow<'_, str> {
    let is_raw = |letter| letter > '~' && is_obeyed(letter);
    if !text.contains(is_raw) {
        return text.into();
    }
    let mut safe = String::new();
    for letter in text.chars() {
        if is_raw(letter) { write!(safe, "\\u{:04x}", u32::from(letter)) } else { safe.write_char(letter) }.ok();
    }
    safe.into()
}

/// A TOML string on one line. JSON's escapes are all TOML's too.
pub(crate) fn quoted(text: &str) -> String {
    defused(&serde_json::Value::from(text).to_string()).into_owned()
}

/// The text with a `'` wherever a spreadsheet could take it for the start of a formula. Where lists are set apart by
/// `;`, a spreadsheet starts a cell after each one, in quotes or not. `web/cells.js` does the same.
pub(super) fn without_formulas(text: &str) -> String {
    let guarded = |cell: &str| {
        let start = cell.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    if text.parse().is_ok_and(f64::is_finite) {
        text.to_owned()
    } else {
        Vec::from_iter(text.split(';').map(guarded)).join(";")
    }
}
