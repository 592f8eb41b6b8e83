//! What is past a limit of `docs/limits.md`, or of a later format, is refused by name.

use std::fs::File;
use std::io::{Cursor, Write};

use guardbreak::import::{Source, load};
use guardbreak::scenario::{Plan, Scene};
use guardbreak::study::LevelsQuery;
use guardbreak::{Options, Scenario};
use rust_xlsxwriter::Workbook;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{refusal, write};
use crate::openbor_support::{FIGHTER, assert_has, source};

const ROSTER: &str = "fighter,health\nKnight,10\n";

/// An ods file of these `table:table` elements.
pub fn ods(tables: &str) -> Vec<u8> {
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    let content = format!("<office:spreadsheet>{tables}</office:spreadsheet>");
    zipped(&[("mimetype", kind), ("META-INF/manifest.xml", b""), ("content.xml", content.as_bytes())])
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// A workbook of `ROSTER` and these cells.
fn xlsx<'t>(more: impl IntoIterator<Item = (u32, u16, &'t str)>) -> Source {
    let mut book = Workbook::new();
    let page = book.add_worksheet();
    for (row, column, text) in
        [(2, 0, "fighter"), (2, 1, "health"), (3, 0, "Knight"), (3, 1, "10")].into_iter().chain(more)
    {
        page.write(row, column, text).unwrap();
    }
    Source::file("roster.xlsx", book.save_to_buffer().unwrap())
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    for (name, limit) in [("rules.ini", 16), ("PRJ_a.csv", 16), ("a.gda", 16), ("a.toml", 64), ("a.csv", 64)] {
        let path = folder.path().join(name);
        File::create(&path).unwrap().set_len((limit << 20) + 1).unwrap();
        assert_has(refusal(Source::path(path)), &format!("{name}: it is larger than {limit} MB"));
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_or_a_device_is_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("rules.ini");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_has(refusal(Source::path(&pipe)), "a pipe or a device");
    assert_has(Scenario::open("/dev/zero").unwrap_err(), "a pipe or a device");
}

#[test]
fn small_files_cannot_multiply_into_a_huge_mod() {
    let includes = "@include data/blank.inc\n".repeat(31);
    let included = source("", &[("a.txt", &includes), ("blank.inc", &"\n".repeat(100_000))]);
    assert_has(refusal(included), "mod: the limit of a mod is 64 MB of text, in 3000000 lines");

    let (parent, names) =
        (FIGHTER.to_owned() + &"frame none\n".repeat(3999), Vec::from_iter((0..250).map(|it| format!("{it}.txt"))));
    let heirs = names.iter().map(|name| (name.as_str(), "subclass parent"));
    let files = Vec::from_iter(heirs.chain([("parent.txt", parent.as_str())]));
    assert_has(refusal(source("", &files)), "mod: the limit of a mod is 1000000 frames");
}

#[test]
fn rules_and_projectiles_have_limits() {
    assert_has(refusal(Source::file("rules.ini", "\n".repeat(500_001))), "more than 500000 lines");
    let numbered = |line: fn(u32) -> String| String::from_iter((0..=10_000).map(line));
    let units = "[VehicleTypes]\n".to_owned() + &numbered(|it| format!("{it}=U{it}\n"));
    assert_has(refusal(Source::file("rules.ini", units)), "rules.ini:10002: more than 10000 units");
    let projectiles = "ID\n".to_owned() + &numbered(|it| format!("{it}\n"));
    assert_has(refusal(Source::file("PRJ_a.csv", projectiles)), "PRJ_a.csv:10002: there are more than 10000");
}

#[test]
fn a_list_of_levels_has_limits() {
    for (list, cause) in [
        ("set A\n".repeat(201), "levels.txt:201: the limit is 200 sets"),
        ("set A\n".to_owned() + &"file a.txt\n".repeat(2001), "levels.txt:2002: the limit is 2000 levels"),
    ] {
        let sources = vec![Source::memory("mod", [("data/models.txt", ""), ("data/levels.txt", &list)])];
        let scenario = Scenario { sources, ..Scenario::default() };
        assert_has(guardbreak::levels(&scenario, &LevelsQuery::default(), &Options::default()).unwrap_err(), cause);
    }
}

#[test]
fn a_sheet_has_limits_that_empty_rows_do_not_count_towards() {
    assert_has(refusal(Source::file("a.csv", ROSTER.to_owned() + &",".repeat(16_384))), "a.csv:3: a sheet may have");
    assert_has(refusal(Source::file("a.csv", ROSTER.to_owned() + &"1 ".repeat(66_000))), "a.csv:3: a cell has more");
    let far_right = (10..500).map(|row| (row, 16_383, "x"));
    assert_has(refusal(xlsx(far_right)), "more than 8 million cells");
    assert!(load(&[xlsx([(1_048_575, 999, "stray")])], None).is_ok());
    assert!(load(&[Source::file("a.csv", ROSTER.to_owned() + &",,,,,,,,\n".repeat(1000))], None).is_ok());
}

#[test]
fn a_small_workbook_cannot_unpack_to_a_huge_one() {
    let mut megabyte = ZipArchive::new(Cursor::new(zipped(&[("part", &vec![b' '; 1 << 20])]))).unwrap();
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    (0..65).for_each(|it| writer.raw_copy_file_rename(megabyte.by_index(0).unwrap(), format!("{it}.xml")).unwrap());
    assert_has(refusal(Source::file("a.xlsx", writer.finish().unwrap().into_inner())), "unpacks to more than 64 MB");

    let long = "x".repeat(32_000);
    assert_has(refusal(xlsx((10..2200).map(|row| (row, 0, long.as_str())))), "more than 64 MB of text");
}

#[test]
fn an_ods_file_is_measured_by_its_filled_cells() {
    let book = |last_row: &str| {
        let cell =
            |text| format!("<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>");
        let row = |line: &str| {
            format!(
                "<table:table-row>{}</table:table-row>",
                String::from_iter(line.split(',').map(|it| cell(it.to_owned())))
            )
        };
        let gap = "<table:table-cell table:number-columns-repeated=\"90\"/>";
        let content = format!(
            "<table:table table:name=\"a\">{}<table:table-row table:number-rows-repeated=\"1000000\">\
             {gap}</table:table-row><table:table-row>{gap}{}</table:table-row></table:table>",
            String::from_iter(ROSTER.lines().map(row)),
            if last_row.is_empty() { String::new() } else { cell(last_row.to_owned()) },
        );
        Source::file("a.ods", ods(&content))
    };
    assert_eq!(load(&[book("")], None).unwrap().fighters().len(), 1);
    assert_has(refusal(book("stray")), "clear any stray cell");
    for rows in [1 << 31, 1 << 32, u64::MAX] {
        let cell = "<table:table-cell office:value-type='float' office:value='1'/>";
        let row = format!("<table:table-row table:number-rows-repeated='{rows}'>{cell}</table:table-row>");
        let file = Source::file("a.ods", ods(&format!("<table:table table:name='a'>{row}</table:table>")));
        assert_has(refusal(file), "more than 8 million cells");
    }
}

#[test]
fn a_scenario_is_counted_before_it_is_laid_out() {
    let example = Scenario::example("tollgate").unwrap().unswept();
    let refused = |scenario: Scenario| Plan::on(example.load().unwrap(), &scenario).unwrap_err();
    let armies = vec!["60000*Wren".parse().unwrap(); 34];
    assert_has(refused(Scenario { teams: armies, ..example.clone() }), "all teams hold 2000000");
    let sweeps = vec![format!("{}=1..1000000", ["Wren.health"; 33].join(",")).parse().unwrap()];
    assert_has(refused(Scenario { sweeps, ..example.clone() }), "32000000 values in all");
    let changes = vec![format!("{}=1", "Wren.".repeat(201)).parse().unwrap()];
    assert_has(refused(Scenario { changes, ..example.clone() }), "at most 1000 bytes");
}

#[test]
fn a_later_format_is_refused_before_anything_in_it() {
    let newer = "has format version 2\nhelp: this guardbreak reads up to version 1";
    assert_has(refusal(Source::file("a.csv", format!("health,hp\nGuardbreak format,2\n{ROSTER}"))), newer);
    assert_has(refusal(xlsx([(0, 0, "arena: dome"), (1, 0, "guardbreak format"), (1, 1, "2")])), newer);
    for first in ["guardbreak format,1", "Version,2"] {
        assert!(load(&[Source::file("a.csv", format!("{first}\n{ROSTER}"))], None).is_ok());
    }
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "scenes.toml", "novelty = 1\nversion = 2");
    assert_has(Scene::open(&folder.path().join("scenes.toml"), "a", &[], None).unwrap_err(), newer);
}
