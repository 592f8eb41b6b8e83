//! What the files say, gathered by name before any of it is looked up or built.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::cell::{Amount, Suffix};
use super::keys::Key;
use super::names::folded;
use crate::import::document::Item;
use crate::roster::{Note, Role};
use crate::{Error, Place, Result};

/// The most models in a roster.
const MAX_MODELS: usize = 20_000;
/// The most moves of one model, and the most animations.
const MAX_PARTS: usize = 2_000;

/// A figure of the short form.
#[derive(Clone)]
pub struct Given {
    pub amount: Amount,
    pub place: Place,
    /// Its column in a sheet, from 0.
    pub column: Option<usize>,
}

/// The figures of a fighter or of a move.
#[derive(Clone, Default)]
pub struct Figures(pub BTreeMap<Key, Given>);

impl Figures {
    /// A later file replaces a figure. One file must agree with itself.
    pub fn give(&mut self, owner: &str, given: Given) -> Result<()> {
        let (key, value) = (given.amount.key, given.amount.value);
        match self.0.get(&key).filter(|old| old.place.file == given.place.file) {
            Some(old) if old.amount.value != value => {
                let Given { amount, place, .. } = old;
                let cause = format!("`{}` of {owner} is {value} here and {} at {place}", key.name(), amount.value);
                let help = "make them agree; if the column means something else, give it another heading";
                Err(Error::new(cause).at(given.place).help(help))
            }
            Some(_) => Ok(()),
            None => {
                if key == Key::Damage {
                    self.0.retain(|key, old| *key != Key::DamageMax || old.place.file == given.place.file);
                }
                self.0.insert(key, given);
                Ok(())
            }
        }
    }
}

/// How a table of a sheet holds its figures.
pub struct Layout {
    /// The row of its headings.
    pub headings: u32,
    /// Each key's column, and the unit of its bare numbers.
    pub columns: Vec<(Key, usize, Suffix)>,
    pub decimal: Option<char>,
}

/// The rows of sheets that name a fighter or a move.
pub type Rows = Vec<(Place, Arc<Layout>)>;

/// A model's own settings, one of its moves or one of its animations.
pub struct Part<'d> {
    pub name: String,
    folded_name: String,
    /// Where it was last named.
    pub place: Place,
    pub figures: Figures,
    pub rows: Rows,
    /// Its other entries, in the order written.
    pub long: Vec<Item<'d>>,
}

impl<'d> Part<'d> {
    fn new(name: &str, place: &Place) -> Result<Self> {
        if name.trim().is_empty() {
            return Err(Error::new("a name cannot be empty").at(place.clone()));
        }
        Ok(Self {
            name: name.trim().to_owned(),
            folded_name: folded(name),
            place: place.clone(),
            figures: Figures::default(),
            rows: Rows::new(),
            long: Vec::new(),
        })
    }

    /// The part of this name, which is added unless an earlier file has it.
    pub fn among<'p>(parts: &'p mut Vec<Self>, name: &str, place: &Place) -> Result<&'p mut Self> {
        let wanted = folded(name);
        let index = parts.iter().position(|part| part.folded_name == wanted).unwrap_or(parts.len());
        match parts.get_mut(index) {
            Some(old) if old.place.file == place.file => {
                let error = Error::new(format!("`{name}` is given here and at {}", old.place)).at(place.clone());
                return Err(error.help("rename one, or remove it"));
            }
            Some(old) => old.place = place.clone(),
            None if index == MAX_PARTS => return Err(too_many(MAX_PARTS, "moves or animations of one model", place)),
            None => parts.push(Self::new(name, place)?),
        }
        Ok(&mut parts[index])
    }

    /// Each entry of this key.
    pub fn entries(&self, key: &str) -> impl Iterator<Item = Item<'d>> {
        self.long.iter().copied().filter(move |entry| entry.key.eq_ignore_ascii_case(key))
    }

    /// The key's last value, as `read` reads it.
    pub fn last<T>(&self, key: &str, read: impl FnOnce(Item<'d>) -> Result<T>) -> Result<Option<T>> {
        self.entries(key).last().map(read).transpose()
    }
}

pub struct ModelDraft<'d> {
    pub role: Role,
    pub own: Part<'d>,
    pub moves: Vec<Part<'d>>,
    pub animations: Vec<Part<'d>>,
}

/// The settings of the whole roster.
#[derive(Default)]
pub struct Settings {
    pub frame_rate: Option<f64>,
    pub pixels_per_unit: Option<f64>,
    /// What results call its rules.
    pub rules: Option<String>,
    pub width: Option<i32>,
    pub height: Option<i32>,
    pub depth: Option<[i32; 2]>,
    pub line: bool,
    pub starts: Option<[i32; 2]>,
    pub spacing: Option<i32>,
}

/// A whole roster.
#[derive(Default)]
pub struct Draft<'d> {
    pub settings: Settings,
    pub globals: Vec<Item<'d>>,
    /// The key for each of the designer's own headings, both squeezed.
    pub columns: HashMap<String, String>,
    pub models: Vec<ModelDraft<'d>>,
    /// Each model's place, by its folded name.
    places: HashMap<String, usize>,
    /// What every result must be read with.
    pub caveats: Vec<Note>,
    /// What only `check` says.
    pub notes: Vec<Note>,
}

impl<'d> Draft<'d> {
    /// The model of this name, which is added if it is new.
    pub fn model(&mut self, name: &str, role: Role, place: &Place) -> Result<&mut ModelDraft<'d>> {
        let index = *self.places.entry(folded(name)).or_insert(self.models.len());
        if index == MAX_MODELS {
            return Err(too_many(MAX_MODELS, "models", place));
        } else if index == self.models.len() {
            self.models.push(ModelDraft {
                role,
                own: Part::new(name, place)?,
                moves: Vec::new(),
                animations: Vec::new(),
            });
        }
        Ok(&mut self.models[index])
    }
}

fn too_many(most: usize, what: &str, place: &Place) -> Error {
    Error::new(format!("a roster may have at most {most} {what}")).at(place.clone()).help("split it")
}
