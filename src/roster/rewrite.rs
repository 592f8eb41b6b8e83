//! How a changed number is written back: what importers say, and the patch carries out.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::parameter::Home;
use super::{Edits, Parameter, Roster, Value};
use crate::error::Place;

/// The bytes of a game's files, by the names that places give them.
pub type Files = BTreeMap<String, Arc<[u8]>>;

/// One value that is to be written.
pub struct Revision<'a> {
    /// Its path after the owner's name.
    pub path: &'a str,
    /// The new value, with the line of the old one.
    pub value: Value,
    /// All that is being changed, this value too.
    pub edits: &'a Edits,
    /// The files as they were read.
    pub files: &'a Files,
}

impl Revision<'_> {
    /// A file's text, in which a [`Rewrite`] counts its bytes.
    pub fn text(&self, file: &str) -> Option<String> {
        Some(encoding_rs::UTF_8.decode(self.files.get(file)?).0.into_owned())
    }
}

/// One step in writing a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// Puts text in place of these bytes.
    Replace(Range<usize>, String),
    /// Adds lines above the one that holds this byte.
    Above(usize, String),
    /// Adds lines below the one that holds this byte.
    Below(usize, String),
    /// Fills the row's cell in this column, counted from 0.
    Cell(usize, String),
    /// Fills the row's cell in a column that is added.
    NewCell {
        /// The row of headings.
        headings: u32,
        /// The new column's heading.
        heading: String,
        /// What the cell holds.
        text: String,
    },
}

/// The steps that write one value, each with its line or row.
pub type Rewrites = Vec<(Place, Rewrite)>;

/// Lines of a new file that, given as a later source, overrides a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overlay {
    /// The new file's name.
    pub name: &'static str,
    /// Its lines. Several values may ask for the same one.
    pub lines: Vec<String>,
    /// The file that it must follow.
    pub over: Arc<str>,
}

/// A value that differs between two rosters, and the ways to write it.
pub(crate) struct Revised {
    /// The path that names this owner's value alone.
    pub path: String,
    pub old: Value,
    pub new: f64,
    /// Whether the game's files have such a number at all.
    pub in_files: bool,
    pub rewrites: Option<Rewrites>,
    pub overlay: Option<Overlay>,
}

impl Roster {
    /// Each of the parameter's values that differs in `changed`, a clone of this roster.
    pub(crate) fn revised(&self, changed: &Self, parameter: &Parameter, files: &Files) -> Vec<Revised> {
        let mut all = Vec::new();
        for share in &parameter.shares {
            let name = share.owner.model().map_or("global", |id| self.name(id));
            for (old, new) in self.values(share).into_iter().zip(changed.values(share)) {
                let part = if let Home::Files(part) = share.home { Some(&changed.parts[part]) } else { None };
                // A setting turns its mechanism on, even at the value that it had.
                if old.value == new.value && part.is_some() {
                    continue;
                }
                let (path, value) = (&*share.number.path, new.value);
                let ways = part.map(|part| {
                    let revision = Revision { path, value: new, edits: &part.edits, files };
                    (part.game.rewrite(&revision), part.game.overlay(&revision))
                });
                let (in_files, (rewrites, overlay)) = (ways.is_some(), ways.unwrap_or_default());
                all.push(Revised { path: format!("{name}.{path}"), old, new: value, in_files, rewrites, overlay });
            }
        }
        all
    }
}
