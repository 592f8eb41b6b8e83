//! OpenBOR mods.

use super::Source;
use super::source::Location;
use crate::error::{Error, Result};
use crate::roster::{Engine, Roster};

pub(super) fn load(sources: &[Source], _engine: Option<Engine>) -> Result<Roster> {
    let names = sources.iter().map(|source| match &source.location {
        Location::Disk(path) => path.display().to_string(),
        Location::Memory { name, files } => format!("{name} ({} files)", files.len()),
    });
    Err(Error::new(format!("cannot read {} yet", names.collect::<Vec<_>>().join(", "))))
}
