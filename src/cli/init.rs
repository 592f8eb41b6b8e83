//! `guardbreak init`.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::output::terminal::command_line;
use crate::output::write_json;
use crate::printable;
use crate::study::Template;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game to write a scenario for. Without one, a small roster is written too
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The kind of file for that roster
    #[arg(long = "as", value_name = "KIND", default_value = "toml", conflicts_with = "sources")]
    template: Template,
    /// Where the files go. None is ever written over
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    into: PathBuf,
    /// Writes no file, and prints the JSON Schema of a TOML roster, for editors
    #[arg(long, exclusive = true)]
    schema: bool,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    if args.schema {
        return Ok(write_json(&crate::import::roster_schema(), out)?);
    }
    let files = crate::init(&args.sources, args.template, &args.into)?;
    let names = files.iter().map(|path| printable(&path.strip_prefix(".").unwrap_or(path).to_string_lossy()));
    let names = Vec::from_iter(names);
    let next = command_line(["guardbreak", "run", &names[names.len() - 1]]);
    Ok(writeln!(out, "Wrote {}. Next:\n\n    {next}", names.join(" and "))?)
}
