//! The unified diff of one file, in its own bytes.

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use crate::output::inert::is_obeyed;

const CONTEXT_LINES: usize = 3;

/// The diff that `git apply` and `patch -p1` take. With no `old`, it makes the file.
pub fn unified(name: &str, old: Option<&[u8]>, new: &[u8]) -> Vec<u8> {
    let from = old.map_or("/dev/null".to_owned(), |_| heading(&format!("a/{name}")));
    let mut diff = format!("--- {from}\n+++ {}\n", heading(&format!("b/{name}"))).into_bytes();
    // Both tools end a line at LF alone, whatever the encoding.
    let [old, new] = [old.unwrap_or_default(), new].map(|it| Vec::from_iter(it.split_inclusive(|byte| *byte == b'\n')));
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES) {
        let (first, last) = (hunk[0], hunk[hunk.len() - 1]);
        let spans = [first.old_range().start..last.old_range().end, first.new_range().start..last.new_range().end];
        let [was, is] = spans.map(|it| format!("{},{}", it.start + usize::from(!it.is_empty()), it.len()));
        diff.extend(format!("@@ -{was} +{is} @@\n").bytes());
        for step in hunk {
            let (gone, come) = (&old[step.old_range()], &new[step.new_range()]);
            let marked =
                if step.tag() == DiffTag::Equal { vec![(b' ', gone)] } else { vec![(b'-', gone), (b'+', come)] };
            for (mark, line) in marked.into_iter().flat_map(|(mark, lines)| lines.iter().map(move |it| (mark, *it))) {
                let unended = if line.ends_with(b"\n") { "" } else { "\n\\ No newline at end of file\n" };
                diff.extend([&[mark], line, unended.as_bytes()].concat());
            }
        }
    }
    diff
}

/// A file's name as both tools read it. A tab ends one that has spaces, and one that could pass for more is quoted as in C.
fn heading(name: &str) -> String {
    if !name.contains(|it| is_obeyed(it) || it == '"' || it == '\\') {
        return format!("{name}{}", if name.contains(' ') { "\t" } else { "" });
    }
    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) && !b"\"\\".contains(&byte);
    let bytes = name.bytes().map(|it| if is_plain(it) { char::from(it).to_string() } else { format!("\\{it:03o}") });
    format!("\"{}\"", String::from_iter(bytes))
}
