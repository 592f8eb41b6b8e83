//! Carries out the importers' rewrites, and checks what comes of them.

use std::collections::BTreeMap;

use super::{Edit, Method, Original, Written, cell, sheets, text};
use crate::Result;
use crate::import::{self, Engine, sheet};
use crate::kernels::model::ModelId;
use crate::roster::{Files, Revised, Rewrite, Roster};
use crate::scenario::Target;

/// Writes changes to one game.
pub(super) struct Writer<'a> {
    pub originals: &'a [Original],
    pub files: Files,
    pub engine: Option<Engine>,
    pub roster: Roster,
    pub changes: &'a [(Target, f64)],
    pub cast: Vec<ModelId>,
}

/// A change by its place, and whether it goes into a layer.
type Choice = (usize, bool);

impl Writer<'_> {
    /// Keeps each change that can be written beside those before it, in place or else in a layer.
    pub fn one_by_one(&self) -> Result<(Written, Vec<(usize, String)>)> {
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
    pub fn revise(&self, choices: &[Choice]) -> Result<(Roster, Vec<(Choice, Revised)>)> {
        let (mut changed, mut parameters) = (self.roster.clone(), Vec::new());
        for (change, _) in choices {
            let (target, value) = &self.changes[*change];
            let parameter = self.roster.parameter(&target.path)?.within(&self.cast);
            if target.scales { changed.scale(&parameter, *value) } else { changed.set(&parameter, *value) }?;
            parameters.push(parameter);
        }
        let revised = choices.iter().zip(&parameters).flat_map(|(&(change, layered), parameter)| {
            self.roster.revised(&changed, parameter, &self.files).into_iter().map(move |it| ((change, layered), it))
        });
        let revised = revised.collect();
        Ok((changed, revised))
    }

    /// The files with these changes, or why they cannot hold them.
    pub fn write(&self, choices: &[Choice]) -> Result<Result<Written, String>> {
        let (changed, revised) = self.revise(choices)?;
        Ok(self.edit(&revised).and_then(|written| self.verify(written, &changed)))
    }

    fn edit(&self, revised: &[(Choice, Revised)]) -> Result<Written, String> {
        let (mut written, mut by_file) = (Written::default(), BTreeMap::<_, Vec<_>>::new());
        let nowhere = || "no line of the game's files can give it".to_owned();
        for ((change, layered), value) in revised {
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
            let bytes = match &self.files[file] {
                bytes if sheet::is_sheet(file) => sheets::rewritten(file, bytes, &steps),
                bytes => text::rewritten(bytes, steps.iter().map(|(_, rewrite)| rewrite)),
            };
            written.edited.insert(file.to_owned(), bytes?.into());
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
