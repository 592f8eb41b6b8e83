//! Reads a listing line by line into a draft.

use std::collections::BTreeMap;

use super::commands::{self, Action, Command};
use super::draft::{Draft, Settings};
use super::fields::{Field, Scope};
use super::game::Mod;
use super::listing::Listing;
use super::text::{self, Line, keyword};
use super::trace::{self, Trace};
use super::unit::Unit;
use super::{animation, names};
use crate::error::{Error, Place, Result};
use crate::kernels::model::{Anim, EffectId, ModelId};
use crate::roster::{Edits, Engine, Level, Note, Owner, Slot};

/// A file that is not text would otherwise give a note for each line.
const MAX_NOTES: usize = 100;

/// What the first reading finds beside the numbers.
#[derive(Default)]
pub struct Report<'a> {
    pub notes: Vec<Note>,
    /// The lines that are not simulated, each with its animation and a name.
    pub left_out: Vec<(Line<'a>, Option<Anim>, String)>,
    /// The lines that are or name scripts.
    pub scripts: Vec<(Line<'a>, Option<Anim>)>,
    pub effects: BTreeMap<EffectId, &'a str>,
}

pub struct Reader<'a> {
    pub game: &'a Mod,
    pub draft: Draft,
    pub report: Option<Report<'a>>,
    pub trace: Option<Trace>,
    /// How many `subclass` lines have been followed.
    pub ancestors: usize,
    /// The count of lines read, which says where an edit applies.
    pub step: u32,
    line: Option<Line<'a>>,
    owner: Owner,
    edits: Vec<(Slot, f64)>,
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a Mod, settings: Settings, owner: Owner, edits: &Edits) -> Self {
        let edits = edits.range((owner, Slot(0))..=(owner, Slot(u64::MAX))).map(|(at, value)| (at.1, *value)).collect();
        let draft = Draft::new(settings);
        Self { game, draft, report: None, trace: None, ancestors: 0, step: 0, line: None, owner, edits }
    }

    /// Reads a whole listing, with the edits that add a line at its start or at its end.
    pub fn read(&mut self, listing: &'a Listing) -> Result<()> {
        self.add_lines(trace::START);
        self.run(listing)?;
        animation::close(self);
        self.add_lines(trace::END);
        Ok(())
    }

    pub fn run(&mut self, listing: &'a Listing) -> Result<()> {
        listing.steps().try_for_each(|(line, command)| {
            (self.line, self.step) = (Some(line), self.step + 1);
            self.obey(command).map_err(|error| Error { place: error.place.or_else(|| Some(line.place())), ..error })
        })
    }

    fn obey(&mut self, command: &Command) -> Result<()> {
        let (line, engine) = (self.line(), self.game.engine);
        if let Some(only) = command.engine.filter(|only| *only != engine) {
            let age = if only == Engine::V3 { "older" } else { "newer" };
            self.warn(|| {
                format!(
                    "`{}` is a command of {age} engines and does nothing in {engine}; `--engine {only}` reads it",
                    line.word(0)
                )
            });
            return Ok(());
        }
        match command.action {
            Action::Number(field) if matches!(field.spec().scope, Scope::Defense | Scope::Offense) => {
                if self.damage_types() {
                    self.word(field, 2);
                }
            }
            Action::Number(field) => self.word(field, 1),
            Action::Numbers(fields) => self.words(fields, 1),
            Action::Read(read) => read(self)?,
            Action::Script if command.name == "@cmd" && !self.draft.animating => {
                return Err(animation::too_early(line));
            }
            Action::Script => {
                let anim = self.anim().filter(|_| command.name.starts_with('@'));
                self.report.iter_mut().for_each(|report| report.scripts.push((line, anim)));
            }
            Action::Nothing => {}
            Action::LeftOut => {
                let framed = ["child_spawn", "ebox", "ignoreattackid", "projectile_"];
                let name = line.word(0).to_ascii_lowercase();
                self.leave_out(self.anim().filter(|_| framed.iter().any(|start| name.starts_with(start))), &name);
            }
            Action::Unknown => {
                let global = self.owner == Owner::Global;
                self.warn(|| {
                    let meant = commands::meant(line.word(0), global).map(|name| format!("; did you mean `{name}`?"));
                    format!(
                        "`{}` is not a command, so the line does nothing{}",
                        brief(line.word(0)),
                        meant.unwrap_or_default()
                    )
                });
            }
        }
        Ok(())
    }

    pub fn line(&self) -> Line<'a> {
        self.line.expect("commands run only on a line")
    }

    pub fn anim(&self) -> Option<Anim> {
        self.draft.animating.then_some(self.draft.current.animation.id)
    }

    /// Reads the words from `first` on into these fields.
    pub fn words(&mut self, fields: &[Field], first: usize) {
        fields.iter().zip(first..).for_each(|(field, index)| self.word(*field, index));
    }

    pub fn word(&mut self, field: Field, index: usize) {
        let (word, unit) = (self.line().word(index), field.spec().unit);
        let parsed = unit.parse(word).or_else(|| self.named_value(field, word));
        let mut value = parsed.unwrap_or_else(|| self.not_a_number(word));
        if !unit.is_choice() && !unit.range().contains(&value) {
            value = value.clamp(*unit.range().start(), *unit.range().end());
            self.warn(|| format!("`{}` is beyond the limit, and is read as {value}", brief(word)));
        }
        if field == Field::OffenseFactor && value.fract() != 0.0 {
            let (engine, cut) = (self.game.engine, value.trunc() + 0.0);
            let level = if engine == Engine::V4 { Level::Warning } else { Level::Info };
            let [old, new] = [value, cut].map(|factor| (factor * 100.0) as f32);
            self.note(level, || {
                format!("`offense` {word} is {old}% in 3.0 and {new}% in 4.0; this is read as {engine}")
            });
            value = if engine == Engine::V4 { cut } else { value };
        }
        self.put(field, value, Some(index));
    }

    /// Sets a field that the line gives without spelling its number.
    pub fn imply(&mut self, field: Field, value: f64) {
        self.put(field, value, None);
    }

    /// Makes this line the source of a field that it has changed by other means.
    pub fn claim(&mut self, field: Field) {
        let value = self.draft.get(field);
        self.imply(field, value);
    }

    fn put(&mut self, field: Field, mut value: f64, word: Option<usize>) {
        if self.trace.is_some() || !self.edits.is_empty() {
            let slot = trace::slot(self.step, self.draft.subject(field.spec().scope), field);
            value = self.edits.iter().find(|edit| edit.0 == slot).map_or(value, |edit| edit.1);
            let line = self.line();
            self.trace.iter_mut().for_each(|trace| trace.write(slot, value, line, word));
        }
        self.draft.set(field, value);
    }

    /// Applies the edits that stand for lines added at this step.
    pub fn add_lines(&mut self, step: u32) {
        for &(slot, value) in &self.edits {
            let (at, subject, field) = trace::unpack(slot);
            if at == step {
                self.draft.select(field.spec().scope, subject);
                self.draft.set(field, value);
            }
        }
    }

    fn named_value(&self, field: Field, word: &str) -> Option<f64> {
        let names: &[(&str, i32)] = match field {
            Field::Delay => &[("infinite", -1)],
            Field::Remove => &[("hit", 1)],
            Field::AjSpecial => &[("special", 0), ("double", 1), ("attack2", 2), ("attack3", 3), ("attack4", 4)],
            Field::Direction => {
                &[("same", 1), ("opposite", -1), ("right", 2), ("left", -2), ("toward", 3), ("away", 4)]
            }
            _ if field.spec().unit == Unit::Frame => &[("this", self.draft.current.animation.frames.len() as i32)],
            _ => &[],
        };
        keyword(word, names).map(f64::from)
    }

    /// A word as a whole number that is no parameter.
    pub fn int(&mut self, index: usize) -> i32 {
        let word = self.line().word(index);
        text::whole(word).unwrap_or_else(|| self.not_a_number(word)) as i32
    }

    fn not_a_number(&mut self, word: &str) -> f64 {
        if !word.is_empty() && !word.eq_ignore_ascii_case("none") {
            self.warn(|| format!("`{}` is not a number, so it counts as 0", brief(word)));
        }
        0.0
    }

    /// What each word of the line stands for. One that is not in the table is noted and skipped.
    pub fn keywords<T: Copy>(&mut self, table: &[(&str, T)]) -> Vec<T> {
        let line = self.line();
        let meaning = |word| {
            let meaning = keyword(word, table);
            if meaning.is_none() && !word.eq_ignore_ascii_case("none") {
                self.warn(|| format!("`{}` means nothing to `{}`", brief(word), line.word(0)));
            }
            meaning
        };
        line.words_from(1).filter_map(meaning).collect()
    }

    /// Selects the TYPE of a `defense` or `offense` line, and returns whether there is such a type.
    pub fn damage_types(&mut self) -> bool {
        let word = self.line().word(1);
        let types = names::damage_types(word);
        match types {
            Some(types) => self.draft.damage_types = types,
            None => self.warn(|| format!("`{}` is not a type of damage, so the line does nothing", brief(word))),
        }
        types.is_some()
    }

    /// The model that a word names. One that is not listed means none.
    pub fn model(&mut self, word: &str) -> Option<ModelId> {
        if word.is_empty() || word.eq_ignore_ascii_case("none") {
            return None;
        }
        let id = self.game.find(word);
        if id.is_none() {
            self.warn(|| format!("no model is called `{}`, so this names none", brief(word)));
        }
        id
    }

    pub fn model_into(&mut self, place: fn(&mut Draft) -> &mut Option<ModelId>) -> Result<()> {
        *place(&mut self.draft) = self.model(self.line().word(1));
        Ok(())
    }

    pub fn flash_into(&mut self, place: fn(&mut Draft) -> &mut Option<EffectId>) -> Result<()> {
        let name = self.line().word(1);
        *place(&mut self.draft) = self.model(name).map(|_| names::effect(name));
        Ok(())
    }

    pub fn sound_into(&mut self, place: fn(&mut Draft) -> &mut Option<EffectId>) -> Result<()> {
        let path = self.line().word(1);
        let sound = (!path.is_empty() && !path.eq_ignore_ascii_case("none")).then(|| names::effect(path));
        self.report.iter_mut().for_each(|report| report.effects.extend(sound.map(|sound| (sound, path))));
        *place(&mut self.draft) = sound;
        Ok(())
    }

    pub fn warn(&mut self, message: impl FnOnce() -> String) {
        self.note(Level::Warning, message);
    }

    fn note(&mut self, level: Level, message: impl FnOnce() -> String) {
        let Some(report) = self.report.as_mut().filter(|report| report.notes.len() <= MAX_NOTES) else { return };
        let more = || format!("there is more to say from here on, but a file gets {MAX_NOTES} notes at most");
        let message = if report.notes.len() == MAX_NOTES { more() } else { message() };
        let place: Option<Place> = self.line.map(|line| line.place());
        report.notes.push(Note { place, ..Note::new(level, message) });
    }

    /// Records that this line touches a fight in a way that is not simulated.
    pub fn leave_out(&mut self, anim: Option<Anim>, what: &str) {
        let line = self.line();
        self.report.iter_mut().for_each(|report| report.left_out.push((line, anim, what.to_owned())));
    }
}

/// A word short enough to quote.
pub fn brief(word: &str) -> &str {
    &word[..word.floor_char_boundary(60)]
}
