//! The two binary formats, `.pak` and GDA, written from their descriptions.

/// An archive with 32-bit offsets in `format` 0, and 64-bit ones in 1.
pub fn pak(format: u8, files: &[(&str, &str)]) -> Vec<u8> {
    let number = |value: usize| (value as u64).to_le_bytes()[..4 << format].to_vec();
    let (mut archive, mut table) = (vec![b'P', b'A', b'C', b'K', format, 0, 0, 0], Vec::new());
    for (name, text) in files {
        let record = [number(archive.len()), number(text.len()), name.bytes().chain([0]).collect()].concat();
        table.extend((record.len() as u32 + 4).to_le_bytes().into_iter().chain(record));
        archive.extend(text.bytes());
    }
    let start = number(archive.len());
    [archive, table, start].concat()
}

/// The published hashes of the 18 columns, in the order of the table.
pub const HASHES: [u32; 18] = [
    0x66FBC936, 0xB49CA166, 0xFD8403D5, 0xA2166177, 0x90FC93BB, 0xFD480C46, 0x883650AA, 0xDB26D384, 0xFD919690,
    0x73E07C85, 0x97CA5911, 0x06484B80, 0x0796E13B, 0x7217A33B, 0xE9D96D07, 0x35DB27AA, 0x5BFAE957, 0x90460F08,
];

#[derive(Clone, Copy)]
pub struct Writer {
    bool_bytes: u32,
    /// The columns state their types.
    typed: bool,
}

pub const WRITERS: [Writer; 4] = [
    Writer { bool_bytes: 1, typed: true },
    Writer { bool_bytes: 4, typed: true },
    Writer { bool_bytes: 1, typed: false },
    Writer { bool_bytes: 4, typed: false },
];

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

impl Writer {
    /// Compiles CSV that has a row of types, given its columns' hashes.
    pub fn compile(self, csv: &str, hashes: &[u32]) -> Vec<u8> {
        let lines: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
        let rows = &lines[2..];
        let types = lines[1].iter().map(|word| ["string", "int", "float", "bool"].iter().position(|it| it == word));
        let types: Vec<_> = types.map(Option::unwrap).collect();

        // A field is its label, its type with its flags above it, and its offset.
        let list_of = |layout: u32| layout | 0xC000 << 16;
        let top = vec![[10002, list_of(1), 0], [10003, list_of(2), 4]];
        let column = [[10001, 4, 0], [10999, 0, 4]][..1 + usize::from(self.typed)].to_vec();
        let (mut row, mut row_bytes) = (Vec::new(), 0);
        for (label, kind) in (10005..).zip(&types) {
            row.push([label, [14, 5, 8, 0][*kind], row_bytes]);
            row_bytes += if *kind == 3 { self.bool_bytes } else { 4 };
        }
        let column_bytes = if self.typed { 4 + self.bool_bytes } else { 4 };

        let (mut structs, mut fields) = (Vec::new(), Vec::new());
        for (tag, own, size) in [(b"gtop", top, 8), (b"colm", column, column_bytes), (b"rows", row, row_bytes)] {
            structs.extend(tag);
            structs.extend(words(&[own.len() as u32, 28 + 3 * 16 + fields.len() as u32, size]));
            fields.extend(words(own.as_flattened()));
        }

        let rows_at = 12 + column_bytes * hashes.len() as u32;
        let mut data = words(&[8, rows_at, hashes.len() as u32]);
        for (hash, kind) in hashes.iter().zip(&types) {
            data.extend(&words(&[*hash, *kind as u32])[..column_bytes as usize]);
        }
        data.extend(words(&[rows.len() as u32]));
        let (strings_at, mut strings) = (rows_at + 4 + row_bytes * rows.len() as u32, Vec::new());
        for (cell, kind) in rows.iter().flat_map(|row| row.iter().zip(&types)) {
            let number: f32 = cell.parse().unwrap_or(0.0);
            match kind {
                0 if *cell == "****" => data.extend(words(&[u32::MAX])),
                0 => {
                    data.extend(words(&[strings_at + strings.len() as u32]));
                    strings.extend(words(&[cell.encode_utf16().count() as u32 + 1]));
                    strings.extend(cell.encode_utf16().chain([0]).flat_map(u16::to_le_bytes));
                }
                1 => data.extend((number as i32).to_le_bytes()),
                2 => data.extend(number.to_le_bytes()),
                // Padding holds anything.
                _ => data.extend(&[number as u8, 0xFF, 0xFF, 0xFF][..self.bool_bytes as usize]),
            }
        }
        let header = words(&[3, 28 + (structs.len() + fields.len()) as u32]);
        [b"GFF V4.0PC  G2DAV0.2".to_vec(), header, structs, fields, data, strings].concat()
    }
}
