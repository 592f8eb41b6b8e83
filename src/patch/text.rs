//! Edits text in its own bytes, so that all else in the file stays as it is, whatever the encoding.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::roster::Rewrite;

/// Text to put in place of some bytes.
pub type Splice = (Range<usize>, String);

/// The file after these steps, which count bytes in its decoded text.
pub fn rewritten<'r>(bytes: &[u8], steps: impl Iterator<Item = &'r Rewrite>) -> Result<Vec<u8>, String> {
    let text = UTF_8.decode(bytes).0;
    let splices = steps.filter_map(|step| {
        let (&at, lines) = match step {
            Rewrite::Replace(span, new) => return Some((span.clone(), new.clone())),
            Rewrite::Above(at, lines) | Rewrite::Below(at, lines) => (at, lines),
            Rewrite::Cell(..) | Rewrite::NewCell { .. } => return None,
        };
        let at = text.floor_char_boundary(at);
        let start = text[..at].rfind(['\r', '\n']).map_or(0, |end| end + 1);
        let end = text[at..].find(['\r', '\n']).map_or(text.len(), |end| at + end);
        let line = &text[start..end];
        let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let ending = line_ending(&text[end..]).or_else(|| line_ending(&text)).unwrap_or("\n");
        Some(match step {
            Rewrite::Above(..) => (start..start, lines.split('\n').flat_map(|it| [indent, it, ending]).collect()),
            _ => (end..end, lines.split('\n').flat_map(|it| [ending, indent, it]).collect()),
        })
    });
    encoded(bytes, &text, splices.collect())
}

fn line_ending(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\n", "\r"].into_iter().find(|ending| rest.starts_with(ending))
}

/// The bytes of a file whose decoded `text` is spliced.
pub fn encoded(bytes: &[u8], text: &str, splices: Vec<Splice>) -> Result<Vec<u8>, String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let encode = |text: &str| -> Vec<u8> {
        let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        if encoding == UTF_8 { text.into() } else { text.encode_utf16().flat_map(unit).collect() }
    };
    let offset = |at: usize| {
        mark + if encoding == UTF_8 { before_replacement(&bytes[mark..], at) } else { encode(&text[..at]).len() }
    };
    spliced(bytes, splices.iter().map(|(span, new)| (offset(span.start)..offset(span.end), encode(new))).collect())
}

/// Where a byte of decoded UTF-8 was, before each run of bytes that are not UTF-8 became one replacement character.
fn before_replacement(bytes: &[u8], mut at: usize) -> usize {
    let mut start = 0;
    for chunk in bytes.utf8_chunks() {
        if at <= chunk.valid().len() {
            break;
        }
        at -= chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8();
        start += chunk.valid().len() + chunk.invalid().len();
    }
    start + at
}

/// The bytes with some of them replaced.
pub fn spliced(bytes: &[u8], mut splices: Vec<(Range<usize>, impl AsRef<[u8]>)>) -> Result<Vec<u8>, String> {
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut out, mut done) = (Vec::new(), 0);
    for (span, new) in splices {
        out.extend(bytes.get(done..span.start).ok_or("another change needs the same line to say something else")?);
        out.extend(new.as_ref());
        done = span.end;
    }
    out.extend(&bytes[done..]);
    Ok(out)
}
