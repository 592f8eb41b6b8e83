//! What a roster asks of the importer that made it.

use std::collections::BTreeMap;

use super::{Note, Number, Overlay, Projectile, Revision, Rewrites, Roster};
use crate::error::Result;
use crate::kernels::model::{Anim, Globals, Model, ModelId};

/// Whose number it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The game's as a whole.
    Global,
    /// One model's.
    Model(ModelId),
}

/// One spot in an owner's files where a number stands or could be added. Only its importer can read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u64);

/// The values that stand in for the files' own.
pub type Edits = BTreeMap<(Owner, Slot), f64>;

/// Words, each with the number that it stands for.
pub type Words = &'static [(&'static str, i32)];

/// A game's files, kept so that they can be read again with edits.
///
/// A parameter is set by reading its model again, so whatever the game derives from a value follows it.
pub trait Game: Send + Sync {
    /// The numbers of one owner that are worth listing, or `only` the one at a [canonical](Self::canonical) path.
    fn numbers(&self, owner: Owner, edits: &Edits, only: Option<&str>) -> Vec<Number>;

    /// The settings of the whole game.
    fn globals(&self, edits: &Edits) -> Globals;

    /// One model.
    fn model(&self, id: ModelId, edits: &Edits) -> Result<Model>;

    /// The usual spelling of a path that follows an owner's name, in lower case.
    fn canonical(&self, path: &str) -> String;

    /// The game's name for an animation.
    fn anim_name(&self, anim: Anim) -> String;

    /// The animation of that name, in any of the game's spellings.
    fn anim(&self, name: &str) -> Option<Anim>;

    /// What a fight among these models must be read with: how the files were taken, and where our rules are not the
    /// game's.
    fn caveats(&self, roster: &Roster, cast: &[ModelId]) -> Vec<Note>;

    /// The steps that write a value into the files, if they can hold it.
    fn rewrite(&self, revision: &Revision) -> Option<Rewrites>;

    /// The lines of a later source that give a value, for when its own file cannot be edited.
    fn overlay(&self, _revision: &Revision) -> Option<Overlay> {
        None
    }

    /// What results call its rules, such as `Tiberian Sun`. Unset, they are those of the catalog's OpenBOR.
    fn rule_set(&self) -> Option<String> {
        None
    }

    /// The name of one model's animation, where a model names its own.
    fn own_anim_name(&self, _model: ModelId, _anim: Anim) -> Option<String> {
        None
    }

    /// The words that a [canonical](Self::canonical) path takes in place of numbers.
    fn words(&self, _path: &str) -> Words {
        &[]
    }

    /// What is known of a model that is a row of a table of projectiles.
    fn projectile(&self, _model: ModelId) -> Option<&Projectile> {
        None
    }

    /// The things that models share, such as weapons, each with the models that use it. `120mm.ROF` is short for
    /// `MMCH.120mm.ROF` on each of them.
    fn parts(&self) -> Vec<(String, Vec<ModelId>)> {
        Vec::new()
    }

    /// What the game charges for a model.
    fn cost(&self, _model: ModelId, _edits: &Edits) -> Option<i32> {
        None
    }

    /// The frames in a second of a model's frame data, if it was written in frames.
    fn frame_rate(&self, _model: ModelId) -> Option<f64> {
        None
    }

    /// The x at which the left team starts, and the right one, if the game has a say.
    fn starts(&self) -> Option<[i32; 2]> {
        None
    }

    /// The distance in z between a team's members, if the game has a say.
    fn spacing(&self) -> Option<i32> {
        None
    }
}
