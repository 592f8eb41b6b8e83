//! Puts a new page in a result folder that is already complete.

use std::path::{Path, PathBuf};

use super::failure::{not_ours, unwritten};
use super::folder::PAGE;
use super::manifest::{MANIFEST, Manifest};
use super::{Stage, Stored, write_json};
use crate::Result;

/// Writes a page in place of our earlier one, lists it in the manifest if it is not yet there, and gives its path. No
/// run replaces the result while `page` makes it.
pub(crate) fn put_page(folder: &Path, page: impl FnOnce() -> Result<String>) -> Result<PathBuf> {
    // A folder that holds no result of ours is not touched.
    Stored::tables_in(folder)?;
    let (stage, path) = (Stage::claim(folder)?, folder.join(PAGE));
    stage.publish()?;
    let page = page()?;
    let manifest = Manifest::read(&folder.join(MANIFEST))?;
    if let Some(mut manifest) = manifest.filter(|it| !it.files.iter().any(|file| file == PAGE)) {
        if path.symlink_metadata().is_ok() {
            return Err(not_ours(&path).help("move it, or give it another name"));
        }
        manifest.files.push(PAGE.to_owned());
        manifest.files.sort();
        // The list comes first, or a page that we left when killed would pass for somebody else's.
        let mut json = Vec::new();
        write_json(&manifest, &mut json).map_err(unwritten(folder))?;
        stage.put(&folder.join(MANIFEST), &json)?;
    }
    stage.put(&path, page.as_bytes())?;
    Ok(path)
}
