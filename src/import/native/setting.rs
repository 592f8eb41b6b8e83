//! The rows of a sheet that hold for the whole roster.

use super::draft::Draft;
use super::file::SCALES;
use super::keys::{Key, Unit, squeezed};
use crate::import::sheet::{self, Row, Sheet};
use crate::import::version::check_version;
use crate::roster::MAX_PIXELS;
use crate::words::choose;
use crate::{Error, Result};

/// A plain `version` would be the game's own.
const FORMAT: &str = "guardbreakformat";

/// Comes before all else, because a newer sheet may have rows that this release does not know.
pub fn check_format(sheet: &Sheet) -> Result<()> {
    for row in &sheet.rows {
        if let (name, value) = name_and_value(row)
            && squeezed(name) == FORMAT
        {
            let error = || Error::new(format!("`{name}` cannot be `{value}`")).help("give a whole number from 1");
            let version = sheet::number(value, Some('.'))?.filter(|it| *it >= 1.0 && it.fract() == 0.0);
            let checked = version.ok_or_else(error).and_then(|version| check_version("roster", version as u32));
            checked.map_err(|error| error.at(sheet.place(row)))?;
        }
    }
    Ok(())
}

fn name_and_value(row: &Row) -> (&str, &str) {
    let mut filled = row.cells.iter().filter(|cell| !cell.is_empty());
    match (filled.next(), filled.next()) {
        (Some(name), Some(value)) => (name, value),
        (only, _) => only.and_then(|it| it.split_once([':', '='])).unwrap_or_default(),
    }
}

/// Reads a row such as `frame rate, 30`, or a `title` that says `30 fps`. Says whether the row was a setting.
pub fn read(row: &Row, title: bool, draft: &mut Draft) -> Result<bool> {
    let (name, value) = name_and_value(row);
    let number = |text: &str, range: std::ops::RangeInclusive<f64>| {
        let number = sheet::number(text.to_lowercase().trim_end_matches("fps"), None)?.filter(|it| range.contains(it));
        let help = format!("give a number from {} to {}", range.start(), range.end());
        number.ok_or_else(|| Error::new(format!("`{name}` cannot be `{text}`")).help(help))
    };
    let settings = &mut draft.settings;
    match &*squeezed(name) {
        word if Key::headed(word) == Some(Key::FrameRate) => {
            settings.frame_rate = Some(number(value, Unit::Rate.range())?)
        }
        FORMAT => {}
        "pixelsperunit" => settings.pixels_per_unit = Some(number(value, SCALES)?),
        "arenawidth" => settings.width = Some(number(value, 16.0..=MAX_PIXELS.into())? as i32),
        "arena" if row.cells.iter().filter(|cell| !cell.is_empty()).count() <= 2 => {
            settings.line = choose("arena", value, &[("line", true), ("floor", false)])?
        }
        _ => {
            let text = row.cells.join(" ").to_lowercase();
            let before = text.split_once("fps").filter(|_| title).map(|(before, _)| before.trim_end());
            let digits = before.and_then(|it| it.rsplit(|it: char| !it.is_ascii_digit() && it != '.').next());
            let stated = digits.and_then(|it| it.parse().ok()).filter(|rate| Unit::Rate.range().contains(rate));
            settings.frame_rate = settings.frame_rate.or(stated);
            return Ok(false);
        }
    }
    Ok(true)
}
