//! Reads a file of settings.

use std::path::Path;

use crate::Result;
use crate::import::Source;

const MAX_MIB: u64 = 16;

pub(super) fn read_text(path: &Path) -> Result<String> {
    Source::path(path).text(MAX_MIB)
}
