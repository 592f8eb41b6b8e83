//! Turns a model's lists of types, written for heroes against enemies, into whom it fights on either team.

use bitflags::bitflags;

use crate::model::{Factions, Globals, Kind, Kinds, Model};

bitflags! {
    /// Whom an entity seeks or hurts.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Reach: u8 {
        const FOES = 1;
        const FOE_NPCS = 1 << 1;
        const FOE_SHOTS = 1 << 2;
        const FRIENDS = 1 << 3;
        const FRIEND_NPCS = 1 << 4;
        const FRIEND_SHOTS = 1 << 5;
        const OBSTACLES = 1 << 6;
        const OWN_TEAM = Self::FRIENDS.bits() | Self::FRIEND_NPCS.bits() | Self::FRIEND_SHOTS.bits();
    }
}

/// What an entity counts as in others' lists. A team's members are fighters, whatever their type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Class {
    Fighter,
    Npc,
    Shot,
    Obstacle,
    #[default]
    Untouchable,
}

impl Reach {
    pub fn includes(self, class: Class, same_team: bool) -> bool {
        let [foe, friend] = match class {
            Class::Fighter => [Self::FOES, Self::FRIENDS],
            Class::Npc => [Self::FOE_NPCS, Self::FRIEND_NPCS],
            Class::Shot => [Self::FOE_SHOTS, Self::FRIEND_SHOTS],
            Class::Obstacle => [Self::OBSTACLES; 2],
            Class::Untouchable => return false,
        };
        self.contains(if same_team { friend } else { foe })
    }

    fn of(kinds: Kinds, villain: bool) -> Self {
        let heroes = |reach: [Self; 3]| [Kinds::PLAYER, Kinds::NPC, Kinds::SHOT].into_iter().zip(reach);
        let foes = [Self::FOES, Self::FOE_NPCS, Self::FOE_SHOTS];
        let friends = [Self::FRIENDS, Self::FRIEND_NPCS, Self::FRIEND_SHOTS];
        let (of_heroes, of_enemies) = if villain { (foes, friends) } else { (friends, foes) };
        let words = heroes(of_heroes).chain(of_enemies.map(|reach| (Kinds::ENEMY, reach)));
        words.chain([(Kinds::OBSTACLE, Self::OBSTACLES)]).filter(|it| kinds.contains(it.0)).map(|it| it.1).collect()
    }
}

/// Whose side an entity is on. A projectile has its thrower's.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allegiance {
    pub team: u8,
    /// Its lists were written for the enemies' camp.
    pub villain: bool,
    pub seeks: Reach,
    pub damages: Reach,
    pub damages_when_blasted: Reach,
    pub factions: Factions,
}

impl Allegiance {
    pub fn of_member(model: &Model, team: u8, globals: &Globals) -> Self {
        let villain = !matches!(model.kind, Kind::Player | Kind::Npc);
        let kind = if villain { Kind::Enemy } else { model.kind };
        Self::new(kind, model.factions, team, villain, globals)
    }

    /// What a model that this entity spawns fights for. One of the other camp joins the other team.
    pub fn of_spawned(&self, model: &Model, globals: &Globals) -> Self {
        let villain = match model.kind {
            Kind::Enemy => true,
            Kind::Player | Kind::Npc | Kind::Shot => false,
            _ => self.villain,
        };
        // A shot serves whoever fired it, though its lists are written for the heroes.
        let defects = villain != self.villain && model.kind != Kind::Shot;
        Self::new(model.kind, model.factions, self.team ^ u8::from(defects), villain, globals)
    }

    fn new(kind: Kind, factions: Factions, team: u8, villain: bool, globals: &Globals) -> Self {
        let (hostile, damages, blasted) = match kind {
            Kind::Enemy => (Kinds::PLAYER, Kinds::PLAYER | Kinds::SHOT, Kinds::ENEMY),
            Kind::Player => (Kinds::ENEMY, Kinds::ENEMY | Kinds::PLAYER | Kinds::OBSTACLE, Kinds::PLAYER),
            Kind::Npc | Kind::Shot => (Kinds::ENEMY, Kinds::ENEMY | Kinds::OBSTACLE, Kinds::ENEMY | Kinds::PLAYER),
            Kind::Trap | Kind::Obstacle => (Kinds::empty(), Kinds::all() - Kinds::NPC, Kinds::all() - Kinds::NPC),
            Kind::Other => (Kinds::empty(), Kinds::empty(), Kinds::empty()),
        };
        let spared = if kind == Kind::Player && !globals.versus_damage { Reach::FRIENDS } else { Reach::empty() };
        // Players don't hunt each other, even where their blows would land.
        let unsought = if kind == Kind::Player { Reach::OWN_TEAM } else { Reach::empty() };
        Self {
            team,
            villain,
            seeks: Reach::of(factions.hostile.unwrap_or(hostile), villain) - unsought,
            damages: Reach::of(factions.damages.unwrap_or(damages), villain) - spared,
            damages_when_blasted: Reach::of(
                factions.damages_when_blasted.unwrap_or(blasted | Kinds::OBSTACLE),
                villain,
            ),
            factions,
        }
    }
}
