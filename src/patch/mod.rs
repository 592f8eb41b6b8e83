//! Changes to a game's numbers, written into copies of its files.
//!
//! Each importer says how a value is [rewritten](crate::roster::Rewrite). The edited bytes are then loaded, and an edit
//! stands only if they give the very game that the change gives. Nothing here touches the disk.

mod copies;
mod csv;
mod diff;
mod sheets;
mod text;
mod writer;
mod xlsx;

use std::collections::BTreeMap;

pub use copies::Copies;

use self::writer::Writer;
use crate::import::{self, Engine, Packed, Source};
use crate::kernels::model::ModelId;
use crate::roster::{Files, Revised, Rewrite, Roster};
use crate::scenario::Target;
use crate::{Place, Result};

/// Changes to a game, and its files as they are with them.
///
/// ```
/// use guardbreak::{Scenario, patch::Patch, scenario::Target};
/// let sources = Scenario::example("tollgate")?.sources;
/// let patch = Patch::new(&sources, None, &[(Target::new("Warden.health"), 75.0)], None)?;
/// assert!(String::from_utf8_lossy(&patch.copies().diff).contains("+++ b/data/chars/warden.txt"));
/// # Ok::<(), guardbreak::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Patch {
    /// One for each line or cell that a change touches.
    pub edits: Vec<Edit>,
    /// The changes that the files cannot hold, by their places among those given, each with the reason.
    pub unwritten: Vec<(usize, String)>,
    /// The models outside the cast that change too, because they read the same lines.
    pub bystanders: Vec<String>,
    /// The game as the user's files give it.
    pub before: Roster,
    originals: Vec<Original>,
    written: Written,
}

/// One value of one line or cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// The place of its change among those given.
    pub change: usize,
    /// The path of this owner's value.
    pub path: String,
    /// What the files give, or the default.
    pub old: f64,
    /// What they are to give.
    pub new: f64,
    /// The line or row in the user's file. For an added line, the one beside it.
    pub place: Option<Place>,
    /// Its cell in a sheet, such as `D7`.
    pub cell: Option<String>,
    /// How it is written.
    pub method: Method,
    /// What is written.
    pub text: String,
}

/// How a value gets into the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Its line or cell is changed.
    Changed,
    /// A line or a column is added for it.
    Added,
    /// A new file overrides it.
    Layered,
    /// The files cannot hold it.
    Unwritten,
}

impl Method {
    /// Its name in a table.
    pub fn name(self) -> &'static str {
        ["changed", "added", "layered", "unwritten"][self as usize]
    }
}

/// A source, and all that was read from it.
#[derive(Clone, Debug)]
struct Original {
    source: Source,
    packed: Packed,
    files: Files,
}

/// The outcome of writing some changes.
#[derive(Clone, Debug, Default)]
struct Written {
    edited: Files,
    /// Each new file's text, by its name, with the place of the source that it follows.
    layers: BTreeMap<&'static str, (usize, String)>,
    edits: Vec<Edit>,
    bystanders: Vec<String>,
}

impl Patch {
    /// Writes each value or factor, in order. With a `cast`, a path means only those models, and other models may
    /// change with a line that they share.
    pub fn new(
        sources: &[Source],
        engine: Option<Engine>,
        changes: &[(Target, f64)],
        cast: Option<&[ModelId]>,
    ) -> Result<Self> {
        let (roster, packed) = import::pack(sources, engine)?;
        let original =
            |(source, packed): (&Source, Packed)| Original { source: source.clone(), files: packed.files(), packed };
        let originals = Vec::from_iter(sources.iter().zip(packed).map(original));
        let files = originals.iter().flat_map(|it| it.files.clone()).collect();
        let cast = cast.map_or_else(|| roster.models().map(|entry| entry.id).collect(), <[_]>::to_vec);
        let writer = Writer { originals: &originals, files, engine, roster, changes, cast };

        let all = Vec::from_iter((0..changes.len()).map(|change| (change, false)));
        let (mut written, unwritten) = match writer.write(&all)? {
            Ok(written) => (written, Vec::new()),
            Err(_) => writer.one_by_one()?,
        };
        for (change, _) in &unwritten {
            let revised = writer.revise(&[(*change, false)])?.1.into_iter();
            written.edits.extend(revised.map(|(_, it)| Edit::of(*change, &it, Method::Unwritten)));
        }
        written.edits.sort_by_key(|edit| edit.change);
        let (edits, bystanders) = (std::mem::take(&mut written.edits), std::mem::take(&mut written.bystanders));
        Ok(Self { edits, unwritten, bystanders, before: writer.roster, originals, written })
    }

    /// The edited game, in memory.
    pub fn sources(&self) -> Vec<Source> {
        self.written.sources(&self.originals)
    }

    /// The edited workbooks that hold formulas, whose stored results may be out of date.
    pub fn workbooks_with_formulas(&self) -> impl Iterator<Item = &str> {
        self.written.edited.iter().filter(|(_, bytes)| xlsx::has_formulas(bytes)).map(|(name, _)| name.as_str())
    }
}

impl Edit {
    fn of(change: usize, revised: &Revised, method: Method) -> Self {
        // Some games keep 32 bits, of which only the digits that were written are shown.
        let short =
            |value: f64| if value.fract() == 0.0 { value } else { (value as f32).to_string().parse().unwrap_or(value) };
        let (old, new, place) = (short(revised.old.value), short(revised.new), revised.old.place.clone());
        let mut steps = revised.rewrites.iter().flatten();
        let cell =
            steps.find_map(|(row, step)| if let Rewrite::Cell(column, _) = step { cell(row, *column) } else { None });
        Self { change, path: revised.path.clone(), old, new, place, cell, method, text: String::new() }
    }
}

fn cell(row: &Place, column: usize) -> Option<String> {
    Some(rust_xlsxwriter::utility::row_col_to_cell(row.line? - 1, column.try_into().ok()?))
}

impl Written {
    fn sources(&self, originals: &[Original]) -> Vec<Source> {
        let with_layers = |(index, original): (usize, &Original)| {
            let layers = self.layers.iter().filter(move |(_, (after, _))| *after == index);
            let layers = layers.map(|(name, (_, text))| Source::file(&format!("{}/{name}", copies::LAYERS), text));
            [original.packed.with_files(&self.edited)].into_iter().chain(layers)
        };
        originals.iter().enumerate().flat_map(with_layers).collect()
    }
}
