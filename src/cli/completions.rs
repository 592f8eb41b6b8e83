//! `guardbreak completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Command, Failure};

#[derive(clap::Args)]
#[command(after_help = "For example, in ~/.bashrc: eval \"$(guardbreak completions bash)\"")]
pub(super) struct Args {
    /// The shell that will load the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    // The generator panics if a write fails, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "guardbreak", &mut script);
    Ok(out.write_all(&script)?)
}
