//! A workbook gives what a spreadsheet shows, where `calamine` gives what the file stores.

use std::io::{Cursor, Read, Write};

use guardbreak::Result;
use guardbreak::import::{Source, load};
use guardbreak::roster::Roster;
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet, XlsxError};

const SHEET: &str = "fighter,health\nAnn,7\nBo,90\n\n\
    fighter,move,startup,recovery,damage,reach,on hit,on block\n\
    Ann,jab,3,6,12,55,2,2\nAnn,slam,15,12,40,55,,\nBo,jab,6,9,8,55,,\n";
const REACH: u16 = 5;

fn saved(edit: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) -> Vec<u8> {
    let mut book = Workbook::new();
    let page = book.add_worksheet();
    for (line, row) in SHEET.lines().zip(0..) {
        for (cell, column) in line.split(',').zip(0..) {
            match cell.parse::<f64>() {
                Ok(number) => page.write(row, column, number).unwrap(),
                Err(_) => page.write(row, column, cell).unwrap(),
            };
        }
    }
    edit(page).unwrap();
    book.save_to_buffer().unwrap()
}

/// The workbook with a piece of its XML replaced.
fn replaced(book: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    let mut parts = zip::ZipArchive::new(Cursor::new(book)).unwrap();
    let mut copy = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for place in 0..parts.len() {
        let (mut part, mut text) = (parts.by_index(place).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        copy.start_file(part.name().unwrap(), zip::write::SimpleFileOptions::default()).unwrap();
        copy.write_all(text.replace(old, new).as_bytes()).unwrap();
    }
    copy.finish().unwrap().into_inner()
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Roster> {
    load(&[Source::file(name, bytes)], None)
}

#[track_caller]
fn assert_unchanged(book: Vec<u8>) {
    assert_eq!(read("game.xlsx", book).unwrap().rules(), read("game.csv", SHEET).unwrap().rules());
}

#[track_caller]
fn assert_refused(book: Vec<u8>, cause: &str) {
    let error = read("game.xlsx", book).map(drop).unwrap_err().to_string();
    assert!(error.starts_with("game.xlsx[Sheet1]:6: cell F6") && error.contains(cause), "{error}");
}

#[test]
fn a_formula_gives_its_stored_result_or_is_refused() {
    let giving = |result: &str| saved(|page| page.write(5, REACH, Formula::new("=5*11").set_result(result)));
    assert_unchanged(giving("55"));
    assert_refused(giving("#DIV/0!"), "#DIV/0!");
    for nothing in ["", "<v/>"] {
        assert_refused(replaced(giving("1234"), "<v>1234</v>", nothing), "no stored result");
    }
    let blank = saved(|page| page.write(6, 6, Formula::new("=\"\"").set_result("blank")));
    assert_unchanged(replaced(blank, "<v>blank</v>", "<v></v>"));
}

#[test]
fn a_formula_s_rounding_error_leaves_a_whole_number_whole() {
    let health = 0.07 * 100.0;
    assert_ne!(health, 7.0);
    assert_unchanged(saved(|page| page.write(1, 1, health)));
    let exported = read("game.csv", SHEET.replace("Ann,7", &format!("Ann,{health}")));
    assert_eq!(exported.unwrap().rules(), read("game.csv", SHEET).unwrap().rules());
    assert!(read("game.xlsx", saved(|page| page.write(1, 1, 7.000_000_001))).is_err());
}

#[test]
fn a_merged_value_holds_for_all_that_it_spans() {
    let plain = Format::new();
    assert_unchanged(saved(|page| page.merge_range(5, REACH, 7, REACH, "", &plain)?.write(5, REACH, 55)));
    assert_unchanged(saved(|page| page.merge_range(5, 6, 5, 7, "", &plain)?.write(5, 6, 2)));
    assert_unchanged(saved(|page| page.merge_range(5, 0, 6, 0, "Ann", &plain)));
    assert_unchanged(saved(|page| page.merge_range(3, 0, 3, 7, "Moves", &plain)));
    assert_unchanged(saved(|page| page.merge_range(2, 0, 3, 0, "Bo", &plain)));
}

#[test]
fn so_it_does_in_an_ods_file() {
    let cell = |text: &str| match text {
        "" => "<table:table-cell/>".to_owned(),
        "^" => "<table:covered-table-cell/>".to_owned(),
        _ => {
            let span = match text {
                "55" => "table:number-rows-spanned='3'",
                "2" => "table:number-columns-spanned='2'",
                _ => "",
            };
            format!("<table:table-cell office:value-type='string' {span}><text:p>{text}</text:p></table:table-cell>")
        }
    };
    let row =
        |line: &str| format!("<table:table-row>{}</table:table-row>", String::from_iter(line.split(',').map(cell)));
    let rows = String::from_iter(SHEET.replace("55,,", "^,,").replace("2,2", "2,^").lines().map(row));
    let gap = "<table:table-row table:number-rows-repeated='4'><table:table-cell/></table:table-row>";
    let sheet = |name, rows: &str| format!("<table:table table:name='{name}'>{gap}{rows}</table:table>");
    assert_unchanged(crate::bad_input::limits::ods(&(sheet("z", "") + &sheet("a", &rows))));
}

#[test]
fn hidden_rows_and_columns_are_read() {
    assert_unchanged(saved(|page| page.set_row_hidden(6)?.set_column_hidden(REACH)));
}

#[test]
fn a_date_is_refused_but_a_unit_in_a_format_is_not_one() {
    let format = |code: &str| Format::new().set_num_format(code);
    let day = ExcelDateTime::from_ymd(2024, 3, 5).unwrap();
    assert_refused(saved(|page| page.write_with_format(5, REACH, &day, &format("d-mmm"))), "2024-03-05 (a date)");
    assert_unchanged(saved(|page| page.write_with_format(5, REACH, 55, &format("0 \"m\""))));
}
