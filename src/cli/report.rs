//! `guardbreak report`.

use std::ffi::OsString;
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

/// The words as a shell takes them, for a report to show. The first, which is the program's path, becomes its name.
pub(super) fn command_line(words: &[OsString]) -> String {
    let quoted = |word: &OsString| match word.to_string_lossy() {
        word if !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "-_./=:,+@%".contains(it)) => {
            format!(" {word}")
        }
        word if word.contains(['"', '$', '`', '\\', '!']) => format!(" '{}'", word.replace('\'', r"'\''")),
        word => format!(" \"{word}\""),
    };
    "guardbreak".to_owned() + &words.iter().skip(1).map(quoted).collect::<String>()
}
