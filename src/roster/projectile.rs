//! What a table of projectiles says of a row, beyond how it flies.

use super::Roster;
use crate::kernels::model::ModelId;

/// A row of a table of projectiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Projectile {
    /// `ID`.
    pub id: u32,
    /// `Label`.
    pub label: String,
    /// `ModelName`.
    pub model_name: String,
    /// `SoundFlying`.
    pub sound: String,
    /// The abilities that name it, in order of ID.
    pub abilities: Vec<Ability>,
}

/// An ability that names a projectile.
#[derive(Clone, Debug, PartialEq)]
pub struct Ability {
    /// Its ID.
    pub id: u32,
    /// Its name.
    pub label: String,
    /// The seconds from one launch to the next.
    pub cooldown: f64,
    /// It fires its weapon's projectile instead.
    pub uses_weapon: bool,
}

impl Projectile {
    /// The shortest cooldown among the abilities that fire this very row, if any does.
    pub fn cooldown(&self) -> Option<f64> {
        self.abilities.iter().filter(|it| !it.uses_weapon).map(|it| it.cooldown).min_by(f64::total_cmp)
    }

    /// Its abilities' names, with those marked that fire their weapon's projectile instead.
    pub fn fired_by(&self) -> String {
        let name = |it: &Ability| format!("{}{}", it.label, if it.uses_weapon { " (weapon's)" } else { "" });
        self.abilities.iter().map(name).collect::<Vec<_>>().join(", ")
    }
}

impl Roster {
    /// What is known of a model that is a row of a table of projectiles.
    pub fn projectile(&self, id: ModelId) -> Option<&Projectile> {
        let (part, own) = self.part_of(id);
        part.game.projectile(own)
    }
}
