//! Puts a new page in a result folder that is already complete.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::folder::{MANIFEST, PAGE, listed};
use super::write_json;
use crate::{Error, Place, Result};

/// Writes the page in place of our earlier one, lists it in the manifest if it is not yet there, and gives its path.
pub(crate) fn put_page(folder: &Path, page: &str) -> Result<PathBuf> {
    let (manifest, path) = (folder.join(MANIFEST), folder.join(PAGE));
    let refusal = |cause: String, help| Error::new(cause).at(Place::file(path.to_string_lossy())).help(help);
    let failed = |cause| refusal(format!("cannot write the page: {cause}"), "copy the folder to where you can write");
    let mut files = listed(&manifest)?;
    if !files.iter().any(|file| file == PAGE) {
        if path.symlink_metadata().is_ok() {
            let cause = "this is in the way, and it is not part of the result, so it is left alone";
            return Err(refusal(cause.to_owned(), "move it, or give it another name"));
        }
        files.push(PAGE.to_owned());
        files.sort();
        // The list comes first, or a page that we left when killed would pass for somebody else's.
        let relist = |draft: &mut dyn Write| {
            let mut about: Value = serde_json::from_slice(&fs::read(&manifest)?)?;
            about["files"] = files.into();
            write_json(&about, draft)
        };
        replace(&manifest, relist).map_err(failed)?;
    }
    replace(&path, |draft| draft.write_all(page.as_bytes())).map_err(failed)?;
    Ok(path)
}

/// A reader sees the old file or the new one, and never a part.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let name = path.with_file_name(format!(".guardbreak-{}.partial", std::process::id()));
    let mut draft = io::BufWriter::new(File::create_new(&name)?);
    let done = write(&mut draft).and_then(|()| draft.into_inner()?.sync_data()).and_then(|()| fs::rename(&name, path));
    done.inspect_err(|_| drop(fs::remove_file(&name)))
}
