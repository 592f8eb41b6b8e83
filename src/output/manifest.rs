//! `manifest.json`: which of a folder's files are a result's, and in what format.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::Xxh3Default;

use super::failure::{damaged, refusal};
use crate::Result;
use crate::scenario::FORMAT_VERSION;

pub(super) const MANIFEST: &str = "manifest.json";
const FORMAT: &str = "guardbreak-results";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Manifest {
    format: String,
    version: u32,
    pub files: Vec<String>,
    /// What the command has to say.
    #[serde(flatten)]
    pub about: Map<String, Value>,
    /// Of each file of a table. The first results have none.
    #[serde(default)]
    pub checksums: BTreeMap<String, String>,
}

impl Manifest {
    pub fn new(files: Vec<String>, about: Map<String, Value>, checksums: BTreeMap<String, String>) -> Self {
        Self { format: FORMAT.to_owned(), version: FORMAT_VERSION, files, about, checksums }
    }

    /// None if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let json: Value = match fs::read(path) {
            Err(error) if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => return Ok(None),
            bytes => serde_json::from_slice(&bytes.map_err(damaged(path))?).map_err(damaged(path))?,
        };
        if json["format"] != FORMAT {
            return Err(refusal(path, "guardbreak did not write this manifest").help("use another folder"));
        }
        // This comes first, because a newer format may differ in all the rest.
        if let Some(newer) = json["version"].as_u64().filter(|version| *version > FORMAT_VERSION.into()) {
            let help =
                format!("this one reads up to version {FORMAT_VERSION}; install a newer one, or use another folder");
            return Err(
                refusal(path, &format!("a newer guardbreak wrote this result, in format version {newer}")).help(help)
            );
        }
        let manifest = Self::deserialize(json).map_err(damaged(path))?;
        match manifest.files.iter().find(|file| !stays_inside(file, cfg!(windows))) {
            Some(file) => Err(damaged(path)(format!("it lists `{file}`, which is no file of its folder"))),
            None if manifest.files.is_empty() => Err(damaged(path)("it lists no files")),
            None => Ok(Some(manifest)),
        }
    }
}

/// The files that a manifest lists; none if there is no manifest.
pub(super) fn listed(path: &Path) -> Result<Vec<String>> {
    Ok(Manifest::read(path)?.unwrap_or_default().files)
}

/// Whether a path, with `/` between its parts, names a plain file below the folder that it is joined to.
pub(super) fn stays_inside(file: &str, on_windows: bool) -> bool {
    let is_plain = |part: &str| Path::new(part).components().eq([Component::Normal(part.as_ref())]);
    file.split('/').all(|part| is_plain(part) && !(on_windows && is_special_on_windows(part)))
}

/// Windows refuses such a name, or takes it for a device, a stream or another file.
fn is_special_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_port = stem.len() == 4 && ["COM", "LPT"].contains(&stem.trim_end_matches(|it: char| it.is_ascii_digit()));
    let is_device = is_port || ["CON", "PRN", "AUX", "NUL"].contains(&&*stem);
    is_device || name.ends_with(['.', ' ']) || name.contains(|it| it < ' ' || r#"<>:"\|?*"#.contains(it))
}

/// The 64-bit XXH3 of the rest of a file.
pub(super) fn checksum(file: &File) -> io::Result<String> {
    let (mut file, mut sum) = (BufReader::with_capacity(1 << 18, file), Xxh3Default::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        sum.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(format!("{:016x}", sum.digest()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_plain_path_stays_inside() {
        for file in ["", ".", "..", "../a", "a/../../b", "/a", "a//b", "a/"] {
            assert!(!stays_inside(file, false), "{file}");
        }
        for file in ["C:a", "a:stream", r"..\a", "a/.. /b", "data/con.txt", "Nul", "com1.txt", "a?", "a.", "a\n"] {
            assert!(!stays_inside(file, true), "{file}");
        }
        for file in ["fights/part-00000.parquet", "edited/data/chars/k'/conan.txt", "combo.txt", ".a", "草薙 京.txt"]
        {
            assert!(stays_inside(file, true), "{file}");
        }
    }
}
