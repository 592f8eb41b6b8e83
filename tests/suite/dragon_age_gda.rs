//! GDA files, written here from the format's description. None comes from the game.

use guardbreak::import::{self, Source};
use guardbreak::roster::{Level, Roster};

use crate::dragon_age_tables::{PRJ, draws, flight, load, notes};

/// The published hashes of the 18 columns, in the order of the table.
const HASHES: [u32; 18] = [
    0x66FBC936, 0xB49CA166, 0xFD8403D5, 0xA2166177, 0x90FC93BB, 0xFD480C46, 0x883650AA, 0xDB26D384, 0xFD919690,
    0x73E07C85, 0x97CA5911, 0x06484B80, 0x0796E13B, 0x7217A33B, 0xE9D96D07, 0x35DB27AA, 0x5BFAE957, 0x90460F08,
];

#[derive(Clone, Copy)]
struct Writer {
    bool_bytes: u32,
    /// The columns state their types.
    typed: bool,
}

const WRITERS: [Writer; 4] = [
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
    fn compile(self, csv: &str, hashes: &[u32]) -> Vec<u8> {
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

fn read(bytes: &[u8]) -> guardbreak::Result<Roster> {
    import::load(&[Source::file("PRJ_ours.GDA", bytes)], None)
}

#[test]
fn a_gda_reads_as_its_source_does() {
    let text = PRJ.replace("Wisp", "Irrlicht \u{1f525}");
    let source = load(&[("PRJ_ours.csv", &text)]).unwrap();
    for writer in WRITERS {
        let roster = read(&writer.compile(&text, &HASHES)).unwrap();
        assert!(roster.rules() == source.rules() && roster.notes().is_empty(), "{:?}", roster.notes());
        assert!(roster.models().all(|entry| roster.projectile(entry.id) == source.projectile(entry.id)));
    }
}

#[test]
fn zero_is_empty_and_a_negative_speed_gets_a_warning() {
    let text = "TopSpeed,ID,InitialSpeed\nfloat,int,float\n0,0,10\n-1,5,10\n";
    let roster = read(&WRITERS[0].compile(text, &[HASHES[8], HASHES[0], HASHES[6]])).unwrap();
    assert_eq!([0, 5].map(|id| flight(&roster, id).top_speed), [f32::MAX; 2]);
    assert_eq!(notes(&roster, Level::Warning), ["PRJ_ours.GDA:2: warning: `TopSpeed` is -1, which is taken as empty"]);
}

#[test]
fn compiled_abilities_and_overrides_meet_a_csv_table() {
    let abilities = WRITERS[0].compile("ID,projectile\nint,int\n40,3\n41,0\n", &[HASHES[0], 0x015032BB]);
    let patch = WRITERS[1].compile("ID,InitialSpeed\nint,float\n3,50\n", &[HASHES[0], HASHES[6]]);
    let files = [("abi_mod.gda", abilities), ("prj_a.gda", patch), ("PRJ_base.csv", PRJ.into())];
    let roster = import::load(&[Source::memory("mod", files)], None).unwrap();
    assert_eq!(flight(&roster, 3).initial_speed, 10.0);
    assert_eq!(roster.projectile(roster.find("prj.3").unwrap()).unwrap().fired_by(), "ability 40");
}

#[test]
fn other_kinds_of_gff_are_refused_by_name() {
    for (at, word, cause) in
        [(0, b"RIFF", "not a GDA"), (4, b"V4.1", "V4.1"), (8, b"X360", "console"), (12, b"UTC ", "not a table")]
    {
        let mut bytes = WRITERS[0].compile(PRJ, &HASHES);
        bytes[at..at + 4].copy_from_slice(word);
        assert!(read(&bytes).unwrap_err().cause.contains(cause), "{cause}");
    }
}

#[test]
fn bad_bytes_give_a_message_or_a_table_no_larger_than_the_file() {
    let mut draw = draws(1);
    let (files, mut refused) = (WRITERS.map(|writer| writer.compile(PRJ, &HASHES)), 0);
    for _ in 0..1500 {
        let mut bytes = files[draw(4)].clone();
        for _ in 0..=draw(3) {
            let word = [0, 1, draw(2000), draw(1 << 31), 0x7FFF_FFFF, 0xFFFF_FFFE, 0xFFFF_FFFF, 0xE000_0002][draw(8)];
            let at = 20 + 4 * draw((bytes.len() - 24) / 4);
            bytes[at..at + 4].copy_from_slice(&(word as u32).to_le_bytes());
        }
        if draw(8) == 0 {
            bytes.truncate(draw(bytes.len()));
        }
        match import::dragon_age::tables(&Source::file("PRJ_ours.gda", &bytes)) {
            Ok(tables) => {
                let cells = tables[0].records().iter().flat_map(|record| &record.cells);
                assert!(cells.map(|cell| 24 + cell.len()).sum::<usize>() <= 64 * bytes.len());
                assert!(
                    read(&bytes).map_or_else(|error| error.place.is_some(), |it| it.models().count() <= bytes.len())
                );
            }
            Err(error) => refused += usize::from(error.place.is_some() && error.help.is_some()),
        }
    }
    assert!((250..1450).contains(&refused), "{refused}");
}
