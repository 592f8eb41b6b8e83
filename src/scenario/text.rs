//! Reads a file of settings.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, Place, Result};

const MAX_BYTES: u64 = 16 << 20;

pub(super) fn read_text(path: &Path) -> Result<String> {
    let refusal = |cause: String| Error::new(cause).at(Place::file(path.to_string_lossy()));
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|cause| refusal(format!("cannot read it: {cause}")))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(refusal(format!("it is larger than {} MB", MAX_BYTES >> 20)));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
