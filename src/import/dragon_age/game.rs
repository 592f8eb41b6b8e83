//! The merged rows, kept so that a projectile can be made again with edits.

use super::edit;
use super::row::{self, Kind, NUMERIC, Row};
use crate::error::Result;
use crate::import::openbor;
use crate::kernels::model::{self, Anim, Flight, Globals, Model, ModelId};
use crate::roster::{
    Edits, Game, Meaning, Note, Number, Overlay, Owner, Projectile, Revision, Rewrites, Roster, Slot, Value,
};

const SCALE: &str = "pixels_per_metre";

pub(super) struct Projectiles {
    /// By [`ModelId`], which is the order of their IDs.
    pub rows: Vec<Row>,
    /// The notes on the tables as a whole.
    pub caveats: Vec<Note>,
}

impl Projectiles {
    /// The overrides of one row, and what was made of its cells.
    pub fn notes_on(&self, id: ModelId) -> impl Iterator<Item = Note> {
        self.row(id).notes.iter().map(move |note| Note { model: Some(id), ..note.clone() })
    }

    fn row(&self, id: ModelId) -> &Row {
        &self.rows[id.0 as usize]
    }

    fn values(&self, id: ModelId, edits: &Edits) -> row::Values {
        let edited = |column: usize| edits.get(&(Owner::Model(id), Slot(column as u64)));
        std::array::from_fn(|column| *edited(column).unwrap_or(&self.row(id).values[column]))
    }

    fn columns(&self, id: ModelId, edits: &Edits) -> Vec<Number> {
        let (row, values, owner) = (self.row(id), self.values(id, edits), Owner::Model(id));
        let numbers = NUMERIC.iter().enumerate().map(|(index, column)| {
            let place = row.given[index].then(|| row.place.clone());
            Number {
                path: column.name.to_lowercase(),
                whole: column.kind != Kind::Real,
                range: column.range.clone(),
                advice: None,
                meaning: if column.kind == Kind::Real { Meaning::Amount } else { Meaning::Choice },
                values: vec![Value { value: values[index], place, word: None, owner, slot: Slot(index as u64) }],
                inherited: false,
            }
        });
        numbers.collect()
    }
}

/// The pixels in a metre.
fn metre(edits: &Edits) -> f64 {
    edits.get(&(Owner::Global, Slot(0))).copied().unwrap_or(Flight::default().metre.into())
}

fn scale(edits: &Edits) -> Number {
    Number {
        path: SCALE.to_owned(),
        whole: false,
        range: 1.0..=1000.0,
        advice: None,
        meaning: Meaning::Amount,
        values: vec![Value { value: metre(edits), place: None, word: None, owner: Owner::Global, slot: Slot(0) }],
        inherited: true,
    }
}

impl Game for Projectiles {
    fn numbers(&self, owner: Owner, edits: &Edits, only: Option<&str>) -> Vec<Number> {
        let mut numbers = match owner {
            Owner::Global => vec![scale(edits)],
            Owner::Model(id) => self.columns(id, edits),
        };
        numbers.retain(|number| only.is_none_or(|path| path == number.path));
        numbers
    }

    fn globals(&self, _: &Edits) -> Globals {
        Globals::default()
    }

    fn model(&self, id: ModelId, edits: &Edits) -> Result<Model> {
        let flight = self.row(id).flight(&self.values(id, edits), metre(edits))?;
        Ok(Model { kind: model::Kind::Shot, flight: Some(flight), ..Model::default() })
    }

    fn rewrite(&self, revision: &Revision) -> Option<Rewrites> {
        let Owner::Model(id) = revision.value.owner else { return None };
        edit::rewrite(self.row(id), revision)
    }

    fn overlay(&self, revision: &Revision) -> Option<Overlay> {
        let owner @ Owner::Model(id) = revision.value.owner else { return None };
        Some(edit::overlay(self.row(id), &self.values(id, revision.edits), owner, revision.edits))
    }

    fn canonical(&self, path: &str) -> String {
        path.trim().to_lowercase().replace("_meter", "_metre")
    }

    fn anim_name(&self, anim: Anim) -> String {
        openbor::anim_name(anim)
    }

    fn anim(&self, _: &str) -> Option<Anim> {
        None
    }

    fn caveats(&self, _: &Roster, cast: &[ModelId]) -> Vec<Note> {
        self.caveats.iter().cloned().chain(cast.iter().flat_map(|id| self.notes_on(*id))).collect()
    }

    fn rule_set(&self) -> Option<String> {
        Some("Dragon Age".to_owned())
    }

    fn projectile(&self, model: ModelId) -> Option<&Projectile> {
        Some(&self.row(model).about)
    }
}
