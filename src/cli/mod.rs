//! The command line: flags in, text out. One file for each command.

mod bench;
mod check;
mod compare;
mod completions;
mod exploits;
mod export;
mod flags;
mod hit;
mod init;
mod interrupt;
mod levels;
mod long;
mod matrix;
mod merge;
mod moves;
mod print;
mod report;
mod run;
mod sensitivity;
mod trace;
mod tune;

use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Write};

use clap::Parser;

use crate::{Error, printable};

/// Plays millions of fights from a game's own files, and says who wins, why, and how sure that is.
#[derive(Parser)]
#[command(name = "guardbreak", version, max_term_width = 100, after_help = "Start with: guardbreak run")]
enum Command {
    /// Who wins, how often, and how sure is that? With no argument, plays the built-in example
    Run(run::Args),
    /// Everyone against everyone: win shares and a ranking
    Matrix(matrix::Args),
    /// What did my edit change? Takes two scenarios, games or result folders
    Compare(compare::Args),
    /// Which numbers matter most? Ranks them all, or gives Sobol indices for a chosen few
    Sensitivity(sensitivity::Args),
    /// Which values hit a target, and on which lines do they go?
    Tune(tune::Args),
    /// What was read, what was ignored and what cannot be simulated, by file and line
    Check(check::Args),
    /// Any one fight again, or a scripted scene, tick by tick
    Trace(trace::Args),
    /// Frame data: start-up, active, recovery, damage, reach, and advantage on hit and on block
    Moves(moves::Args),
    /// One blow, step by step, with each value's file and line
    Hit(hit::Args),
    /// Infinites, stun-locks, stalemates, guards that nothing breaks, dominant moves and moves never used
    Exploits(exploits::Args),
    /// Makes a result folder's page again: its findings, charts and tables in one file
    Report(report::Args),
    /// Joins the folders of a run's shards into one result
    Merge(merge::Args),
    /// The hero against a mod's real waves: where is the difficulty spike?
    Levels(levels::Args),
    /// Files to start from: a commented scenario, and without a source a roster or a spreadsheet
    Init(init::Args),
    /// Prints any game as a roster in TOML
    Export(export::Args),
    /// This machine's speed at each vector width and thread count
    Bench(bench::Args),
    /// Prints a script with which a shell completes commands and flags
    Completions(completions::Args),
}

/// Why a command stopped.
enum Failure {
    Input(Error),
    /// A check that was asked for failed.
    Check(Error),
    Output(io::Error),
    /// Ctrl-C came, and what there was has been printed.
    Interrupted,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn main(words: impl IntoIterator<Item = OsString>) -> u8 {
    let words = Vec::from_iter(words);
    let arguments = crate::output::terminal::command_line(words.iter().skip(1).map(|word| word.to_string_lossy()));
    crate::study::as_typed(format!("guardbreak {arguments}"), || carry_out(words))
}

fn carry_out(words: Vec<OsString>) -> u8 {
    let command = match Command::try_parse_from(&words) {
        Ok(command) => command,
        Err(usage) => {
            // The message repeats the word that was wrong, as it is.
            let shown = words.iter().map(|word| printable(&word.to_string_lossy()));
            let usage = Command::try_parse_from(shown).err().unwrap_or(usage);
            usage.print().ok();
            return usage.exit_code() as u8;
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let done = match command {
        Command::Run(args) => run::main(args, &mut out),
        Command::Matrix(args) => matrix::main(args, &mut out),
        Command::Sensitivity(args) => sensitivity::main(args, &mut out),
        Command::Tune(args) => tune::main(args, &mut out),
        Command::Compare(args) => compare::main(args, &mut out),
        Command::Check(args) => check::main(args, &mut out),
        Command::Trace(args) => trace::main(args, &mut out),
        Command::Moves(args) => moves::main(args, &mut out),
        Command::Hit(args) => hit::main(args, &mut out),
        Command::Exploits(args) => exploits::main(args, &mut out),
        Command::Report(args) => report::main(args, &mut out),
        Command::Merge(args) => merge::main(args, &mut out),
        Command::Levels(args) => levels::main(args, &mut out),
        Command::Init(args) => init::main(args, &mut out),
        Command::Export(args) => export::main(args, &mut out),
        Command::Bench(args) => bench::main(args, &mut out),
        Command::Completions(args) => completions::main(args, &mut out),
    };
    let (status, error) = match done.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => return 0,
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return 0,
        Err(Failure::Output(error)) => {
            (2, Error::new(format!("cannot write the output: {error}")).help("make room, or send it elsewhere"))
        }
        Err(Failure::Interrupted) => return interrupt::INTERRUPTED,
        Err(Failure::Input(error)) if error.is_stopped() => (interrupt::INTERRUPTED, error),
        Err(Failure::Input(error)) => (2, error),
        Err(Failure::Check(error)) => (1, error),
    };
    writeln!(io::stderr(), "error: {error}").ok();
    status
}
