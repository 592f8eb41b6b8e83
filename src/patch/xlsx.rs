//! Edits cells of an xlsx workbook in its own XML, so that styles, charts and all else stay.

use std::io::{Cursor, Read, Write};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rust_xlsxwriter::utility::row_col_to_cell;
use zip::{ZipArchive, ZipWriter};

use super::sheets::Cells;
use super::text::{Splice, spliced};

const WORKBOOK: &str = "xl/workbook.xml";
const MAX_PART_BYTES: u64 = 256 << 20;

type Archive<'b> = ZipArchive<Cursor<&'b [u8]>>;

/// An element of an XML part.
struct Element<'x> {
    tag: BytesStart<'x>,
    span: Range<usize>,
}

impl Element<'_> {
    fn attribute(&self, name: &str) -> Option<String> {
        let found = self.tag.attributes().flatten().find(|it| it.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }
}

/// The elements of this name, which do not nest.
fn elements<'x>(xml: &'x str, name: &str) -> impl Iterator<Item = Element<'x>> {
    let mut reader = Reader::from_str(xml);
    std::iter::from_fn(move || {
        loop {
            let start = reader.buffer_position() as usize;
            let tag = match reader.read_event().ok()? {
                Event::Start(tag) if tag.local_name().as_ref() == name => {
                    reader.read_to_end(tag.name()).ok()?;
                    tag
                }
                Event::Empty(tag) if tag.local_name().as_ref() == name => tag,
                Event::Eof => return None,
                _ => continue,
            };
            return Some(Element { tag, span: start..reader.buffer_position() as usize });
        }
    })
}

fn part(archive: &mut Archive, name: &str) -> Option<String> {
    std::io::read_to_string(archive.by_name(name).ok()?.take(MAX_PART_BYTES)).ok()
}

/// The part that holds a worksheet.
fn part_name(archive: &mut Archive, sheet: &str) -> Option<String> {
    let (book, links) = (part(archive, WORKBOOK)?, part(archive, "xl/_rels/workbook.xml.rels")?);
    let id = elements(&book, "sheet").find(|it| it.attribute("name").as_deref() == Some(sheet))?.attribute("id");
    let target = elements(&links, "Relationship").find(|it| it.attribute("Id") == id)?.attribute("Target")?;
    Some(target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned))
}

pub fn has_formulas(bytes: &[u8]) -> bool {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return false };
    let names =
        Vec::from_iter((0..archive.len()).filter_map(|it| Some(archive.name_for_index(it)?.ok()?.into_owned())));
    let sheets = names.iter().filter(|name| name.starts_with("xl/worksheets/"));
    sheets.filter_map(|name| part(&mut archive, name)).any(|xml| elements(&xml, "f").next().is_some())
}

pub fn rewritten<'s>(bytes: &[u8], sheets: impl Iterator<Item = (&'s str, &'s Cells)>) -> Result<Vec<u8>, String> {
    let cannot = || "this kind of workbook cannot be edited in place".to_owned();
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| cannot())?;
    let mut parts = Vec::new();
    for (sheet, cells) in sheets.filter(|(_, cells)| !cells.is_empty()) {
        let name = part_name(&mut archive, sheet).ok_or_else(cannot)?;
        let xml = part(&mut archive, &name).ok_or_else(cannot)?;
        let splices = cells.iter().map(|(&(row, column), text)| set(&xml, row, column, text));
        let splices = splices.collect::<Option<_>>().ok_or("its cell holds a formula")?;
        parts.push((name, spliced(xml.as_bytes(), splices)?));
    }
    if let Some(book) = part(&mut archive, WORKBOOK).filter(|_| has_formulas(bytes)) {
        // A formula may depend on a changed cell.
        let stale = elements(&book, "calcPr").filter(|it| it.attribute("fullCalcOnLoad").is_none());
        let after_name = stale.map(|it| it.span.start + 1 + it.tag.name().as_ref().len());
        let splices = after_name.map(|at| (at..at, " fullCalcOnLoad=\"1\"")).collect();
        parts.push((WORKBOOK.to_owned(), spliced(book.as_bytes(), splices)?));
    }
    repacked(&mut archive, &parts).map_err(|_| cannot())
}

/// Fills one cell, which keeps its style, unless it holds a formula.
fn set(xml: &str, row: u32, column: usize, text: &str) -> Option<Splice> {
    let name = row_col_to_cell(row - 1, column.try_into().ok()?);
    let within = elements(xml, "row").find(|it| it.attribute("r") == Some(row.to_string()))?.span;
    let cells = Vec::from_iter(elements(&xml[within.clone()], "c"));
    let rank = |name: String| (name.len(), name);
    let next = cells.iter().find(|cell| cell.attribute("r").map(rank) >= Some(rank(name.clone())));
    let old = next.filter(|cell| cell.attribute("r").as_ref() == Some(&name));
    let at = next.map_or(cells.last()?.span.end, |cell| cell.span.start);
    let span = within.start + at..within.start + old.map_or(at, |cell| cell.span.end);
    if elements(&xml[span.clone()], "f").next().is_some() {
        return None;
    }
    let style = old.and_then(|cell| cell.attribute("s")).map(|style| format!(" s=\"{style}\"")).unwrap_or_default();
    let space = cells[0].tag.name().as_ref().strip_suffix('c')?.to_owned();
    let content = match text.parse::<f64>() {
        Ok(number) => format!("><{space}v>{number}</{space}v>"),
        Err(_) => {
            let text = quick_xml::escape::escape(text);
            format!(" t=\"inlineStr\"><{space}is><{space}t>{text}</{space}t></{space}is>")
        }
    };
    Some((span, format!("<{space}c r=\"{name}\"{style}{content}</{space}c>")))
}

fn repacked(archive: &mut Archive, parts: &[(String, Vec<u8>)]) -> zip::result::ZipResult<Vec<u8>> {
    let mut out = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        match parts.iter().find(|(name, _)| name.as_bytes() == file.name_raw()) {
            Some((name, bytes)) => {
                out.start_file(name, file.options())?;
                out.write_all(bytes)?;
            }
            None => out.raw_copy_file(file)?,
        }
    }
    Ok(out.finish()?.into_inner())
}
