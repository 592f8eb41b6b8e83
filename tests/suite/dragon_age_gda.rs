//! GDA files. None comes from the game.

use guardbreak::import::{self, Source};
use guardbreak::roster::{Level, Roster};

use crate::bad_input::writers::{HASHES, WRITERS};
use crate::dragon_age_tables::{PRJ, draws, flight, load, notes};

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
