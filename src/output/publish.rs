//! Moves whole files out of the stage and into place.
//!
//! It only renames, so it can be undone if it fails, and finished by the next command if it is killed. The old manifest
//! goes first and the new one comes last. A folder of parts moves in one step, so that no reader finds just some.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::failure::{not_ours, unwritten};
use super::manifest::{MANIFEST, listed};
use super::stage::{CHECKPOINT, Stage, unless_gone, write_whole};
use super::terminal::command_line;
use crate::{Error, Result};

/// In the stage: the new result's files and the old one's, laid out as in the folder.
pub(super) const INCOMING: &str = "incoming";
const OUTGOING: &str = "outgoing";
/// In the stage: the old manifest, for as long as some of its files may still be in place.
const REPLACED: &str = "replaced.json";

impl Stage {
    /// Puts its result in place of the folder's, if it has a whole one.
    pub fn publish(&self) -> Result<()> {
        let files = listed(&self.hidden.join(MANIFEST))?;
        if files.is_empty() {
            return Ok(());
        }
        unless_gone(fs::remove_file(self.hidden.join(CHECKPOINT))).map_err(unwritten(&self.folder))?;
        let done = all_or_none(&self.folder, |moves| {
            let drafts = files.iter().map(|file| (self.draft(file), self.hidden.join(INCOMING).join(file)));
            drafts.into_iter().try_for_each(|(from, to)| moves.rename(&from, &to))?;
            self.take_out(moves)?;
            self.bring_in(&files, moves)
        });
        done.map_err(|error| {
            let command = command_line(["guardbreak", "report", &self.folder.to_string_lossy()]);
            let help = error.help.as_deref().unwrap_or_default();
            Error { help: Some(format!("{help}. The new result is kept, and `{command}` puts it in place")), ..error }
        })
    }

    fn take_out(&self, moves: &mut Moves) -> Result<()> {
        let (manifest, replaced) = (self.folder.join(MANIFEST), self.hidden.join(REPLACED));
        if !listed(&manifest)?.is_empty() {
            moves.rename(&manifest, &replaced)?;
        }
        let files = listed(&replaced)?;
        let ours = HashSet::from_iter(files.iter().map(|file| self.folder.join(file)));
        let outgoing = self.hidden.join(OUTGOING);
        let can_go = |piece: &&str| holds_only(&self.folder.join(piece), &ours) && !outgoing.join(piece).exists();
        for piece in files.iter().filter_map(|file| leading_to(file).find(can_go)) {
            moves.rename(&self.folder.join(piece), &outgoing.join(piece))?;
        }
        moves.rename(&replaced, &outgoing.join(MANIFEST))
    }

    fn bring_in(&self, files: &[String], moves: &mut Moves) -> Result<()> {
        for file in files {
            let piece = leading_to(file).find(|piece| !self.folder.join(piece).exists()).unwrap_or(file);
            moves.rename(&self.hidden.join(INCOMING).join(piece), &self.folder.join(piece))?;
        }
        moves.rename(&self.hidden.join(MANIFEST), &self.folder.join(MANIFEST))
    }

    /// Adds these files to the folder, each whole, or none of them. It writes over nothing.
    pub fn add(&self, files: &[(&str, Vec<u8>)]) -> Result<()> {
        let write = |(name, bytes): &(&str, Vec<u8>)| write_whole(&self.draft(name), bytes);
        files.iter().try_for_each(write).map_err(unwritten(&self.folder))?;
        all_or_none(&self.folder, |moves| {
            files.iter().try_for_each(|(name, _)| moves.rename(&self.draft(name), &self.folder.join(name)))
        })
    }
}

/// The folders on the way to a file from the top down, and then the file.
fn leading_to(file: &str) -> impl Iterator<Item = &str> {
    file.match_indices('/').map(|(end, _)| &file[..end]).chain([file])
}

/// Whether it is one of these files, or a folder of nothing else.
fn holds_only(path: &Path, files: &HashSet<PathBuf>) -> bool {
    if path.is_symlink() || !path.is_dir() {
        return files.contains(path);
    }
    fs::read_dir(path).is_ok_and(|mut entries| entries.all(|it| it.is_ok_and(|it| holds_only(&it.path(), files))))
}

/// Renames within one folder.
struct Moves<'m> {
    folder: &'m Path,
    made: Vec<[PathBuf; 2]>,
}

fn all_or_none(folder: &Path, make: impl FnOnce(&mut Moves) -> Result<()>) -> Result<()> {
    let mut moves = Moves { folder, made: Vec::new() };
    // Where undoing stops, it leaves a state that was passed on the way, from which the next command can go on.
    make(&mut moves).inspect_err(|_| drop(moves.made.iter().rev().try_for_each(|[from, to]| fs::rename(to, from))))
}

impl Moves<'_> {
    /// Passes over what is gone, since that has been moved before. It follows no link, and writes over nothing.
    fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        if !exists(from).map_err(unwritten(from))? {
            return Ok(());
        }
        let above = [from, to].into_iter().flat_map(|it| it.ancestors().skip(1).take_while(|it| *it != self.folder));
        if let Some(link) = above.into_iter().find(|it| it.is_symlink()) {
            return Err(not_ours(link));
        }
        if exists(to).map_err(unwritten(to))? {
            return Err(not_ours(to));
        }
        // Of the two, the user knows the one outside the stage, which is the shorter.
        let failed = unwritten(std::cmp::min_by_key(from, to, |it| it.components().count()));
        fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::rename(from, to)).map_err(failed)?;
        self.made.push([from.to_owned(), to.to_owned()]);
        Ok(())
    }
}

/// A link exists even if it leads nowhere. A file with a long path has no draft, whose name would be too long.
fn exists(path: &Path) -> io::Result<bool> {
    match path.symlink_metadata() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) => Ok(false),
        found => found.map(|_| true),
    }
}
