//! The version of the formats that users store.

use crate::{Error, Result};

/// The newest format of scenarios, rosters and result folders that this release reads.
pub const FORMAT_VERSION: u32 = 1;

/// Refuses a file that a later release wrote.
pub(super) fn check_version(what: &str, version: u32) -> Result<()> {
    if version <= FORMAT_VERSION {
        return Ok(());
    }
    let help = format!("this guardbreak reads up to version {FORMAT_VERSION}; install a newer one");
    Err(Error::new(format!("this {what} has format version {version}")).help(help))
}
