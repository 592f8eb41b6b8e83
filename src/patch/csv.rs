//! Edits cells of a CSV file, and keeps its separators, quotes and padding.

use std::ops::Range;

use super::sheets::Cells;
use super::text;
use crate::import::sheet;

pub fn rewritten(bytes: &[u8], cells: &Cells) -> Result<Vec<u8>, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let separator = sheet::separator(&text.replace("\r\n", "\n").replace('\r', "\n"));
    let ends = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    let starts = Vec::from_iter([0].into_iter().chain(ends.map(|(at, _)| at + 1)));
    let (mut splices, mut last) = (Vec::new(), None);
    for (&(row, column), new) in cells {
        let fields = fields(text.as_bytes(), starts[row as usize - 1], separator);
        let quoted = format!("\"{new}\"");
        let new = if new.contains(char::from(separator)) { &quoted } else { new };
        splices.push(match fields.get(column) {
            Some(field) => {
                let old = &text[field.clone()];
                let start = field.end - old.trim_start().len();
                (start..start + old.trim().len(), if old.starts_with('"') { &quoted } else { new }.clone())
            }
            None => {
                let filled = last.filter(|(earlier, _)| *earlier == row).map_or(0, |(_, column)| column);
                let separators = char::from(separator).to_string().repeat(column - filled.max(fields.len() - 1));
                let end = fields[fields.len() - 1].end;
                (end..end, separators + new)
            }
        });
        last = Some((row, column));
    }
    text::encoded(bytes, &text, splices)
}

/// Where each field is, with its quotes, of the row that starts at a byte.
fn fields(text: &[u8], mut start: usize, separator: u8) -> Vec<Range<usize>> {
    let (mut fields, mut in_quotes) = (Vec::new(), false);
    for (at, byte) in text.iter().copied().enumerate().skip(start) {
        in_quotes ^= byte == b'"' && text[start] == b'"';
        if !in_quotes && [separator, b'\r', b'\n'].contains(&byte) {
            fields.push(start..at);
            if byte != separator {
                return fields;
            }
            start = at + 1;
        }
    }
    fields.push(start..text.len());
    fields
}
