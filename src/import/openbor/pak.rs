//! The `.pak` archive: files end to end, then a table of them.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::files::normal;
use crate::error::{Error, Place, Result};

const MAX_TABLE_MIB: u64 = 64;

/// An archive's table. Real archives run to gigabytes, so a file is read only when it is asked for.
pub struct Pak {
    pub path: PathBuf,
    /// The offset and the size of each file, by its [`normal`] path.
    pub members: HashMap<String, (u64, u64)>,
}

impl Pak {
    pub fn open(path: &Path) -> Result<Self> {
        let members = table(path).map_err(|cause| {
            let error = Error::new(format!("cannot be read as a .pak: {cause}"));
            error.at(Place::file(path.display().to_string())).help("pack the mod again, or give its `data` folder")
        })?;
        Ok(Self { path: path.to_owned(), members })
    }
}

/// Some bytes of a file.
pub fn slice(path: &Path, offset: u64, size: u64) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut bytes = vec![0; size as usize];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn table(path: &Path) -> io::Result<HashMap<String, (u64, u64)>> {
    let length = path.metadata()?.len();
    let width = match &slice(path, 0, length.min(8))?[..] {
        b"PACK\0\0\0\0" => 4,
        b"PACK\x01\0\0\0" => 8,
        _ => return Err(io::Error::other("it does not start with `PACK` and a known format")),
    };
    let end = length - width as u64;
    let start = little_endian(&slice(path, end, width as u64)?);
    let damaged = || io::Error::other("its table of files is damaged, or the archive is cut short");
    if !(8..=end).contains(&start) {
        return Err(damaged());
    } else if end - start > MAX_TABLE_MIB << 20 {
        return Err(io::Error::other(format!("its table of files is larger than {MAX_TABLE_MIB} MB")));
    }
    let table = slice(path, start, end - start)?;
    let (mut rest, mut members) = (&table[..], HashMap::new());
    while !rest.is_empty() {
        let record_length = little_endian(rest.get(..4).ok_or_else(damaged)?) as usize;
        let (record, later) = rest.split_at_checked(record_length).ok_or_else(damaged)?;
        let (numbers, name) = record.split_at_checked(4 + 2 * width).ok_or_else(damaged)?;
        let (offset, size) = (little_endian(&numbers[4..4 + width]), little_endian(&numbers[4 + width..]));
        if offset.saturating_add(size) > length {
            return Err(damaged());
        }
        let name = String::from_utf8_lossy(name.split(|byte| *byte == 0).next().unwrap_or_default());
        if let Some(name) = normal(&name) {
            members.entry(name).or_insert((offset, size));
        }
        rest = later;
    }
    Ok(members)
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |sum, byte| sum << 8 | u64::from(*byte))
}
