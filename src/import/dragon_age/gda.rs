//! GDA, the compiled form of a table: a GFF V4.0 file of type `G2DA`.
//!
//! Every size and offset comes from the file's own records, and is checked against its length before it is used.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::table::{Column, Record, Table};
use crate::error::{Error, Place, Result};

const HEADER_BYTES: usize = 28;
const NONE: usize = 0xFFFF_FFFF;

const LIST: u16 = 0x8000;
const STRUCT: u16 = 0x4000;
const REFERENCE: u16 = 0x2000;
const STRING: u16 = 14;

const COLUMN_HASH: usize = 10001;
const COLUMNS: usize = 10002;
const ROWS: usize = 10003;
const FIRST_CELL: usize = 10005;
const COLUMN_TYPE: usize = 10999;

/// Cells may share bytes, so their memory is capped: at this many times the file's size, and at `MAX_MEMORY`.
const GROWTH: usize = 64;
const MAX_MEMORY: usize = 256 << 20;

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Table> {
    let place = Place::file(file);
    let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let contents = Gff::open(bytes).and_then(|mut gff| gff.contents(&place.file));
    let (columns, records) = contents.map_err(|error| error.at(place.clone()))?;
    Ok(Table { name, place, columns, positions: Vec::new(), records, notes: Vec::new(), compiled: true, decimal: None })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this GDA is damaged: {cause}")).help("compile it again, or give its workbook")
}

struct Gff<'b> {
    bytes: &'b [u8],
    structs: usize,
    /// Where the data block starts.
    data: usize,
    /// The memory that its cells may still take.
    budget: usize,
}

/// A kind of struct.
struct Layout {
    size: usize,
    /// By label.
    fields: HashMap<usize, Field>,
}

#[derive(Clone, Copy)]
struct Field {
    kind: u16,
    flags: u16,
    offset: usize,
}

impl Layout {
    fn field(&self, label: usize) -> Result<Field> {
        self.fields.get(&label).copied().ok_or_else(|| damaged(format!("it lacks field {label}")))
    }
}

impl<'b> Gff<'b> {
    fn open(bytes: &'b [u8]) -> Result<Self> {
        let refuse = |cause: &str| Err(Error::new(cause).help("give the PC file of Origins, or the table's workbook"));
        let word = |index: usize| bytes.get(4 * index..4 * index + 4).unwrap_or_default();
        match [0, 1, 2, 3, 4].map(word) {
            [b"GFF ", b"V4.0", b"PC  ", b"G2DA", b"V0.1" | b"V0.2"] => {}
            [b"GFF ", b"V4.0", b"PC  ", b"G2DA", _] => return refuse("only versions V0.1 and V0.2 of G2DA are read"),
            [b"GFF ", b"V4.0", b"PC  ", ..] => return refuse("this GFF file is not a table: its type is not G2DA"),
            [b"GFF ", b"V4.0", ..] => return refuse("this GDA is for a console, and only those for the PC are read"),
            [b"GFF ", b"V4.1", ..] => return refuse("this is GFF V4.1, and only V4.0 is read"),
            _ => return refuse("this is not a GDA: it does not start with `GFF V4.0`"),
        }
        let gff = Self { bytes, structs: 0, data: 0, budget: bytes.len().saturating_mul(GROWTH).min(MAX_MEMORY) };
        Ok(Self { structs: gff.word(20)?, data: gff.word(24)?, ..gff })
    }

    /// The bytes of `count` items of a size.
    fn span(&self, at: usize, count: usize, size: usize) -> Result<&'b [u8]> {
        let span = self.bytes.get(at..).zip(count.checked_mul(size)).and_then(|(rest, length)| rest.get(..length));
        span.ok_or_else(|| damaged(format!("what starts at byte {at} runs past its end")))
    }

    fn array<const N: usize>(&self, at: usize) -> Result<[u8; N]> {
        Ok(self.span(at, 1, N)?.try_into().expect("the span has this length"))
    }

    fn word(&self, at: usize) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array(at)?) as usize)
    }

    /// What the offset at this place points to in the data block, if anything.
    fn follow(&self, at: usize) -> Result<Option<usize>> {
        let offset = self.word(at)?;
        let target = (offset != NONE).then(|| self.data.saturating_add(offset));
        target.map(|target| self.span(target, 0, 0).map(|_| target)).transpose()
    }

    fn layout(&self, index: usize) -> Result<Layout> {
        if index >= self.structs {
            return Err(damaged(format!("it lacks struct {index}")));
        }
        let at = HEADER_BYTES + 16 * index;
        let (count, first, size) = (self.word(at + 4)?, self.word(at + 8)?, self.word(at + 12)?);
        self.span(first, count, 12)?;
        let field = |at| {
            let [kind, flags] = [self.array(at + 4)?, self.array(at + 6)?].map(u16::from_le_bytes);
            let (label, offset) = (self.word(at)?, self.word(at + 8)?);
            let fits = offset < size.min(self.bytes.len());
            fits.then_some((label, Field { kind, flags, offset }))
                .ok_or_else(|| damaged("a field is outside its struct"))
        };
        Ok(Layout { size, fields: (0..count).map(|index| field(first + 12 * index)).collect::<Result<_>>()? })
    }

    /// The layout of the structs in one of the top struct's lists, and where each is.
    fn list(&self, top: &Layout, label: usize) -> Result<(Layout, Vec<usize>)> {
        let field = top.field(label)?;
        if field.flags & (LIST | STRUCT) != LIST | STRUCT {
            return Err(damaged(format!("field {label} is not a list of structs")));
        }
        let layout = self.layout(field.kind.into())?;
        let Some(at) = self.follow(self.data.saturating_add(field.offset))? else { return Ok((layout, Vec::new())) };
        let (count, by_reference) = (self.word(at)?, field.flags & REFERENCE != 0);
        let stride = if by_reference { 4 } else { layout.size.max(1) };
        self.span(at + 4, count, stride)?;
        let places = (0..count).map(|index| at + 4 + index * stride);
        let places = places.filter_map(|at| if by_reference { self.follow(at).transpose() } else { Some(Ok(at)) });
        Ok((layout, places.collect::<Result<_>>()?))
    }

    /// A field of the struct at a place, as text. A `signed` 32-bit one is an int however it is stored.
    fn cell(&mut self, at: usize, field: Field, signed: bool) -> Result<String> {
        macro_rules! number {
            ($kind:ty) => {
                <$kind>::from_le_bytes(self.array(at + field.offset)?).to_string()
            };
        }
        let text = match field.kind {
            _ if field.flags & (LIST | STRUCT) != 0 => return Err(damaged("a cell holds a list or a struct")),
            0 => number!(u8),
            1 => number!(i8),
            2 => number!(u16),
            3 => number!(i16),
            4 if !signed => number!(u32),
            4 | 5 => number!(i32),
            6 => number!(u64),
            7 => number!(i64),
            8 => number!(f32),
            9 => number!(f64),
            STRING => self.string(at + field.offset)?,
            other => return Err(damaged(format!("a cell has the unknown type {other}"))),
        };
        self.spend(size_of::<String>() + text.len())?;
        Ok(text)
    }

    fn string(&mut self, at: usize) -> Result<String> {
        let Some(at) = self.follow(at)? else { return Ok(String::new()) };
        let units = self.span(at + 4, self.word(at)?, 2)?;
        self.spend(units.len())?;
        let text = encoding_rs::UTF_16LE.decode_without_bom_handling(units).0;
        Ok(text.trim_end_matches('\0').trim().to_owned())
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.budget =
            self.budget.checked_sub(bytes).ok_or_else(|| damaged("it has more cells than it has room for"))?;
        Ok(())
    }

    fn contents(&mut self, file: &Arc<str>) -> Result<(Vec<Column>, Vec<Record>)> {
        let top = self.layout(0)?;
        let ((heading, headings), (row, rows)) = (self.list(&top, COLUMNS)?, self.list(&top, ROWS)?);
        let (mut columns, mut fields) = (Vec::new(), Vec::new());
        for (at, label) in headings.into_iter().zip(FIRST_CELL..) {
            columns.push(Column::Hashed(self.word(at + heading.field(COLUMN_HASH)?.offset)? as u32));
            let declared = heading.fields.get(&COLUMN_TYPE).map(|field| self.cell(at, *field, false)).transpose()?;
            fields.push((row.field(label)?, declared.is_some_and(|kind| kind == "1")));
        }
        let mut records = Vec::new();
        for (at, number) in rows.into_iter().zip(1..) {
            self.spend(size_of::<Record>())?;
            let cells = fields.iter().map(|(field, signed)| self.cell(at, *field, *signed)).collect::<Result<_>>()?;
            records.push(Record { place: Place::new(file.clone(), number), cells, overflows: false });
        }
        Ok((columns, records))
    }
}
