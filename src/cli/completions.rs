//! `guardbreak completions`.

use std::io::Write;

use clap::{Arg, CommandFactory, ValueHint};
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
    // Only with this hint does bash put a slash after a folder and keep a name's spaces.
    let as_file =
        |arg: Arg| if arg.get_value_hint() == ValueHint::AnyPath { arg.value_hint(ValueHint::FilePath) } else { arg };
    let mut program = Command::command().mut_subcommands(|command| command.mut_args(as_file));
    // The generator panics if a write fails, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "guardbreak", &mut script);
    Ok(out.write_all(&script)?)
}
