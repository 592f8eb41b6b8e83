//! What `calamine` does not say of an ods file: how large its sheets are, and which cells are merged.

use std::io::{BufReader, Read};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

#[derive(Default)]
pub(super) struct Outline {
    /// From A1 to the last filled row and column of each sheet.
    pub cells: usize,
    /// The merged cells that hold something, for each sheet.
    pub merged: Vec<Vec<Dimensions>>,
}

/// Reads the part `content.xml`, which writes a run of like cells or rows once.
pub(super) fn outline(content: impl Read) -> Outline {
    let count = |tag: &BytesStart, key| {
        let stated = tag.try_get_attribute(key).ok().flatten().and_then(|it| it.value.parse::<u64>().ok());
        stated.unwrap_or(1).clamp(1, u32::MAX.into()) as u32
    };
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut outline, mut earlier) = (Outline::default(), 0_usize);
    let (mut rows, mut column, mut width) = (0..0_u32, 0_u32, 0);
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => tag,
            Ok(Event::Eof) | Err(_) => return outline,
            Ok(_) => continue,
        };
        match tag.name().as_ref() {
            "table:table" => {
                (earlier, rows, width) = (outline.cells, 0..0, 0);
                outline.merged.push(Vec::new());
            }
            "table:table-row" => {
                (rows, column) = (rows.end..rows.end.saturating_add(count(&tag, "table:number-rows-repeated")), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let start = (rows.start, column);
                column = column.saturating_add(count(&tag, "table:number-columns-repeated"));
                let mut keys = tag.attributes().flatten().map(|it| it.key.0);
                if !keys.any(|key| key.starts_with("office:") || key == "table:formula") {
                    continue;
                }
                width = width.max(column);
                outline.cells = earlier.saturating_add((rows.end as usize).saturating_mul(width as usize));
                let [down, across] =
                    ["table:number-rows-spanned", "table:number-columns-spanned"].map(|key| count(&tag, key) - 1);
                if let Some(merged) = outline.merged.last_mut().filter(|_| (down, across) != (0, 0)) {
                    merged.push(Dimensions::new(start, (start.0.saturating_add(down), start.1.saturating_add(across))));
                }
            }
            _ => {}
        }
    }
}
