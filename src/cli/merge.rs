//! `guardbreak merge`.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use super::flags::Format;
use super::print::{self, paragraph};
use crate::Options;
use crate::output::terminal::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder of every shard, in any order
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// Where the whole result goes
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// How the result is printed
    #[arg(long, default_value = "table")]
    format: Format,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let answer = crate::merge(&args.folders, &Options { out: Some(args.out.clone()), ..Options::default() })?;
    Ok(print::answer(&answer, args.format, out, |out| {
        let run = &answer.about["run"];
        let (fights, hash) = (run["fights"].as_u64().unwrap_or(0), run["hash"].as_str().unwrap_or(""));
        let (fights, shards) = (counted(fights, "fight"), counted(args.folders.len() as u64, "shard"));
        paragraph(&format!("{fights} from {shards}. Hash {hash}. The tables are in {}.", args.out.display()), out)?;
        writeln!(out)?;
        answer.findings.iter().try_for_each(|finding| paragraph(finding, out))
    })?)
}
