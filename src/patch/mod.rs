//! Changes to a game's numbers, written into copies of its files.
//!
//! Each importer says how a value is [rewritten](crate::roster::Rewrite). The edited bytes are then loaded, and an edit
//! stands only if they give the very game that the change gives. Nothing here touches the disk.

mod copies;
mod csv;
mod diff;
mod text;
mod xlsx;

use std::collections::BTreeMap;

pub use copies::Copies;

use crate::import::{self, Engine, Packed, Source, sheet};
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

struct Writer<'a> {
    originals: &'a [Original],
    files: Files,
    engine: Option<Engine>,
    roster: Roster,
    changes: &'a [(Target, f64)],
    cast: Vec<ModelId>,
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
            written.edits.extend(revised.map(|(_, _, it)| Edit::of(*change, &it, Method::Unwritten)));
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

/// A change by its place, and whether it goes into a layer.
type Choice = (usize, bool);

impl Writer<'_> {
    /// Keeps each change that can be written beside those before it, in place or else in a layer.
    fn one_by_one(&self) -> Result<(Written, Vec<(usize, String)>)> {
        let (mut kept, mut written, mut unwritten) = (Vec::new(), Written::default(), Vec::new());
        for change in 0..self.changes.len() {
            let with = |layered| [&kept[..], &[(change, layered)]].concat();
            let (in_place, layered) = (with(false), with(true));
            match self.write(&in_place)? {
                Ok(more) => (kept, written) = (in_place, more),
                Err(why) => match self.write(&layered)? {
                    Ok(more) => (kept, written) = (layered, more),
                    Err(_) => unwritten.push((change, why)),
                },
            }
        }
        Ok((written, unwritten))
    }

    /// The game with these changes, and each value that they change.
    fn revise(&self, choices: &[Choice]) -> Result<(Roster, Vec<(usize, bool, Revised)>)> {
        let (mut changed, mut parameters) = (self.roster.clone(), Vec::new());
        for (change, _) in choices {
            let (target, value) = &self.changes[*change];
            let parameter = self.roster.parameter(&target.path)?.within(&self.cast);
            if target.scales { changed.scale(&parameter, *value) } else { changed.set(&parameter, *value) }?;
            parameters.push(parameter);
        }
        let revised = choices.iter().zip(&parameters).flat_map(|(&(change, layered), parameter)| {
            self.roster.revised(&changed, parameter, &self.files).into_iter().map(move |it| (change, layered, it))
        });
        let revised = revised.collect();
        Ok((changed, revised))
    }

    /// The files with these changes, or why they cannot hold them.
    fn write(&self, choices: &[Choice]) -> Result<Result<Written, String>> {
        let (changed, revised) = self.revise(choices)?;
        Ok(self.edit(&revised).and_then(|written| self.verify(written, &changed)))
    }

    fn edit(&self, revised: &[(usize, bool, Revised)]) -> Result<Written, String> {
        let (mut written, mut by_file) = (Written::default(), BTreeMap::<_, Vec<_>>::new());
        let nowhere = || "no line of the game's files can give it".to_owned();
        for (change, layered, value) in revised {
            if !value.in_files {
                return Err("it is one of guardbreak's own settings, which the game's files do not have".to_owned());
            } else if *layered {
                let overlay = value.overlay.as_ref().ok_or_else(nowhere)?;
                let holds = |it: &Original| sheet::file_of(&overlay.over, &it.files).is_some();
                let source = self.originals.iter().rposition(holds).ok_or_else(nowhere)?;
                let (after, text) = written.layers.entry(overlay.name).or_default();
                *after = source.max(*after);
                for line in &overlay.lines {
                    if !text.lines().any(|known| known == line) {
                        text.extend([line, "\n"]);
                    }
                }
                let text = overlay.lines.last().cloned().unwrap_or_default();
                written.edits.push(Edit { text, ..Edit::of(*change, value, Method::Layered) });
                continue;
            }
            for step @ (place, rewrite) in value.rewrites.as_ref().ok_or_else(nowhere)? {
                let (file, _) = sheet::file_of(&place.file, &self.files).ok_or_else(nowhere)?;
                let steps = by_file.entry(file).or_default();
                let (method, cell, text) = match rewrite {
                    Rewrite::Replace(_, text) => (Method::Changed, None, text),
                    Rewrite::Cell(column, text) => (Method::Changed, cell(place, *column), text),
                    Rewrite::Above(_, text) | Rewrite::Below(_, text) | Rewrite::NewCell { text, .. } => {
                        (Method::Added, None, text)
                    }
                };
                let (place, text) = (Some(place.clone()), text.trim_start_matches([',', ' ', '\n']).to_owned());
                written.edits.push(Edit { place, cell, text, ..Edit::of(*change, value, method) });
                if !steps.contains(step) {
                    steps.push(step.clone());
                }
            }
        }
        for (file, steps) in by_file {
            written.edited.insert(file.to_owned(), rewritten(file, &self.files[file], &steps)?.into());
        }
        Ok(written)
    }

    fn verify(&self, written: Written, changed: &Roster) -> Result<Written, String> {
        let misread = || "the edited file would not be read as that value".to_owned();
        let loaded = import::load(&written.sources(self.originals), self.engine).map_err(|_| misread())?;
        let (got, wanted) = (loaded.rules(), changed.rules());
        if got.globals != wanted.globals || got.models.len() != wanted.models.len() {
            return Err(misread());
        }
        let differing = changed.models().filter(|entry| loaded.model(entry.id) != changed.model(entry.id));
        let (in_cast, others): (Vec<_>, Vec<_>) = differing.partition(|entry| self.cast.contains(&entry.id));
        let is_edited = |name: &str| written.edits.iter().any(|edit| edit.path.starts_with(&format!("{name}.")));
        match in_cast.iter().find(|entry| !is_edited(&entry.name)) {
            Some(other) => Err(format!("{} reads the same line, and would change too", other.name)),
            None if in_cast.is_empty() => {
                Ok(Written { bystanders: others.iter().map(|entry| entry.name.clone()).collect(), ..written })
            }
            None => Err(misread()),
        }
    }
}

/// A file's bytes after these steps.
fn rewritten(file: &str, bytes: &[u8], steps: &[(Place, Rewrite)]) -> Result<Vec<u8>, String> {
    if !sheet::is_sheet(file) {
        return text::rewritten(bytes, steps.iter().map(|(_, rewrite)| rewrite));
    }
    let mut sheets = Vec::new();
    for sheet in sheet::read(file, bytes).map_err(|error| error.cause)? {
        let width = sheet.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let (mut cells, mut added) = (Cells::new(), Vec::new());
        for (place, rewrite) in steps.iter().filter(|(place, _)| place.file == sheet.file) {
            let (column, text) = match rewrite {
                Rewrite::Cell(column, text) => (*column, text),
                Rewrite::NewCell { headings, heading, text } => {
                    added.extend((!added.contains(&heading)).then_some(heading));
                    let column = width + added.iter().take_while(|known| **known != heading).count();
                    cells.insert((*headings, column), heading.clone());
                    (column, text)
                }
                _ => continue,
            };
            cells.insert((place.line.unwrap_or(1), column), text.clone());
        }
        sheets.push((sheet, cells));
    }
    match &sheets[..] {
        [(sheet, cells)] if !sheet.in_workbook => csv::rewritten(bytes, cells),
        _ => xlsx::rewritten(bytes, sheets.iter().map(|(sheet, cells)| (&*sheet.name, cells))),
    }
}

/// New texts by row, from 1, and by column, from 0.
type Cells = BTreeMap<(u32, usize), String>;
