//! Why a folder could not be written or read, and the way out.

use std::error::Error as _;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::{Error, Place};

pub(crate) fn refusal(path: &Path, cause: &str) -> Error {
    Error::new(cause).at(Place::file(path.to_string_lossy()))
}

pub(super) fn not_ours(path: &Path) -> Error {
    refusal(path, "this is in the way, and it is not part of an earlier result, so it is left alone")
        .help("move it, or use another folder")
}

pub(crate) fn unwritten(path: &Path) -> impl Fn(io::Error) -> Error {
    |error| {
        // The table writers wrap the system's error in their own.
        let sources = std::iter::successors(error.source(), |it| (*it).source());
        let cause = sources.filter_map(|it| it.downcast_ref()).last().unwrap_or(&error);
        let help = match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "make room on the disk",
            _ => "check that you may write there and that no other program has it open",
        };
        refusal(path, &format!("cannot write here: {cause}")).help(format!("{help}, or use another folder"))
    }
}

/// The error for a file of a result that cannot be read.
pub(crate) fn damaged<E: Display>(path: &Path) -> impl Fn(E) -> Error {
    |cause| {
        refusal(path, &format!("cannot read this part of a result: {cause}"))
            .help("restore it from a copy, or make the result again in another folder")
    }
}
