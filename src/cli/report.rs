//! `guardbreak report`.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::printable;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A folder that --out wrote. The game's files are not needed
    folder: PathBuf,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let page = crate::report(&args.folder)?;
    Ok(writeln!(out, "{}", printable(&page.to_string_lossy()))?)
}
