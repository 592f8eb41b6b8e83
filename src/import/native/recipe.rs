//! A model as its roster describes it, kept so that it can be built again with edits.

use std::sync::Arc;

use super::draft::{Figures, Rows};
use super::section::{Address, Section};
use super::short::{FrameData, Units};
use crate::kernels::model::{Anim, Animation, Attack, Model, ModelId};
use crate::roster::{Edits, Projectile};
use crate::{Error, Place, Result};

/// The figures of a fighter or of a move.
pub struct Short {
    pub address: Address,
    pub figures: Figures,
    pub rows: Rows,
    pub units: Units,
}

impl Short {
    pub fn data(&self, edits: &Edits) -> FrameData {
        FrameData::new(&self.figures, self.units, self.address, edits)
    }
}

/// What a model's long-form settings are laid over.
pub enum Header {
    Short(Short),
    Long(Box<Model>),
}

/// What an animation's long-form settings are laid over.
pub enum Base {
    Move(Move),
    /// One that every short-form fighter gets.
    Pose,
    Long(Arc<Animation>),
}

/// A move of the short form.
pub struct Move {
    pub short: Short,
    /// Its `attack` table.
    pub attack: Section,
    /// The model that is made for what it throws.
    pub projectile: Option<ModelId>,
}

impl Move {
    pub fn attack(&self, edits: &Edits) -> Result<Attack> {
        self.attack.over(self.short.data(edits).attack(), edits)
    }
}

/// One animation of a model.
pub struct Piece {
    pub name: String,
    pub id: Anim,
    pub place: Place,
    pub base: Base,
    pub section: Section,
}

/// One model.
pub struct Recipe {
    pub name: String,
    pub place: Place,
    pub header: Header,
    pub section: Section,
    pub pieces: Vec<Piece>,
    pub frame_rate: Option<f64>,
    pub price: Option<i32>,
    pub row: Option<Projectile>,
}

impl Recipe {
    /// The model without its animations.
    pub fn header(&self, edits: &Edits) -> Result<Model> {
        let base = match &self.header {
            Header::Short(short) => short.data(edits).fighter(),
            Header::Long(model) => Model::clone(model),
        };
        self.section.over(base, edits).map_err(|error| error.at(self.place.clone()))
    }

    pub fn model(&self, edits: &Edits) -> Result<Model> {
        let animations = self.pieces.iter().map(|piece| self.animation(piece, edits)).collect::<Result<_>>()?;
        let model = Model { animations, ..self.header(edits)? };
        if model.guns.iter().flat_map(|guns| guns.weapons()).any(|weapon| model.animation(weapon.anim).is_none()) {
            let error = Error::new(format!("a weapon of {} has no animation to count its shots under", self.name));
            let help = "give the weapon `anim = \"attack1\"`, and the model `animations.attack1.frames = [{}]`";
            return Err(error.at(self.place.clone()).help(help));
        }
        Ok(model)
    }

    pub fn animation(&self, piece: &Piece, edits: &Edits) -> Result<Arc<Animation>> {
        let here = |error: Error, place: &Place| {
            Error { cause: format!("{} of {}: {}", piece.name, self.name, error.cause), ..error }.at(place.clone())
        };
        let base = match (&piece.base, &self.header) {
            (Base::Long(animation), _) if piece.section.is_idle(edits) => return Ok(animation.clone()),
            (Base::Long(animation), _) => Animation::clone(animation),
            (Base::Move(action), _) => {
                let (data, figures) = (action.short.data(edits), &action.short.figures.0);
                data.check()
                    .map_err(|(key, error)| here(error, figures.get(&key).map_or(&piece.place, |it| &it.place)))?;
                data.animation(piece.id, action.attack(edits)?, action.projectile)
            }
            (Base::Pose, Header::Short(short)) => short.data(edits).pose(piece.id),
            (Base::Pose, Header::Long(_)) => Animation::new(piece.id),
        };
        let animation = piece.section.over(base, edits).and_then(checked);
        animation.map(Arc::new).map_err(|error| here(error, &piece.place))
    }
}

/// Fails unless the kernels can play it.
pub fn checked(animation: Animation) -> Result<Animation> {
    let mut strikes = animation.frames.iter().flat_map(|frame| &frame.strikes);
    if let Some(strike) = strikes.find(|strike| usize::from(strike.attack) >= animation.attacks.len()) {
        let cause = format!("a strike uses attack {}, and `attacks` has {}", strike.attack, animation.attacks.len());
        return Err(Error::new(cause).help("add it to `attacks`, whose first is attack 0"));
    }
    if animation.frames.len() >= u16::MAX.into() {
        return Err(Error::new(format!("an animation must have fewer than {} frames", u16::MAX)));
    }
    Ok(animation)
}
