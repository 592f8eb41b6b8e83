//! One row of a table of blows, as two models and a state.

use std::sync::Arc;

use super::sheet::Row;
use crate::Result;
use crate::kernels::model::*;
use crate::kernels::{self, Actor, Arena, Compiler, Control, Matchup, World};
use crate::scenario::MAX_PIXELS;
use crate::study::sparring::{ATTACKER, DEFENDER, fighter};

/// By [`EffectId`].
pub(super) const FLASHES: [&str; 4] = ["attack_hit", "attack_block", "model_hit", "model_block"];
const USUAL_DEPTH: i32 = 13;
const ATTACK: Anim = Anim::Attack(1);
const IDLE: Anim = Anim::Role(Role::Idle);
const BLOCK: Anim = Anim::Role(Role::Block);

/// A row as two models, and the state that the target is put in.
pub(super) struct Case {
    pub matchup: Matchup,
    pose: Anim,
    place: kernels::Place,
    airborne: bool,
    gauges: [(Property, i32); 3],
    roll: u32,
}

impl Case {
    pub fn read(row: &Row) -> Result<Self> {
        let states = &[
            ("idle", (IDLE, false)),
            ("block", (BLOCK, false)),
            ("blockstart", (Anim::Role(Role::BlockStart), false)),
            ("blockrelease", (Anim::Role(Role::BlockRelease), false)),
            ("attacking", (ATTACK, false)),
            ("air", (IDLE, true)),
        ];
        let (pose, airborne) = row.word("state", states)?;
        let wanted = "a type of damage, such as normal, normal2, burn or shock";
        let damage_type = row.read("type", wanted, crate::import::damage_type)?.unwrap_or(DamageType::NORMAL);
        let (attacker, target) = (attacker(row, damage_type)?, target(row, damage_type, pose)?);
        let gauges = [
            (Property::Health, row.whole_within("hp", 1, i32::MAX.into())?.map_or(target.health, |it| it as i32)),
            (Property::Mp, row.whole("mp", target.magic.max)?),
            (Property::GuardPoints, row.whole("guard", target.guard.points)?),
        ];
        let depth = |column| {
            let within = |z: &f32| z.abs() <= MAX_PIXELS as f32;
            row.read(column, &format!("a depth within {MAX_PIXELS}"), |_| row.real(column).ok()?.filter(within))
        };
        let (own_z, their_z) = (depth("a_z")?, depth("z")?);
        let own_z = own_z.or(their_z).unwrap_or(200.0);
        let right = row.word("a_facing", &[("right", true), ("left", false)])?;
        let facing =
            row.text("facing").map_or(Ok(!right), |_| row.word("facing", &[("right", true), ("left", false)]))?;
        let place = kernels::Place { x: 160.0, z: their_z.unwrap_or(own_z), right: facing };
        let control = if target.kind == Kind::Player { Control::Keys } else { Control::Passive };
        let actor = |team: u8, control, place| Actor {
            member: kernels::Member { control, ..kernels::Member::new(ModelId(team.into())) },
            team,
            place,
        };
        let actors =
            [actor(0, Control::Passive, kernels::Place { z: own_z, right, ..place }), actor(1, control, place)];
        let globals = Globals {
            block_ratio: row.flag("g_blockratio")?,
            mp_block: row.flag("g_mpblock")?,
            no_chip_death: row.flag("g_nochipdeath")?,
            flash: flash_sources(row, "g", Globals::default().flash)?,
            ..Globals::default()
        };
        let rules = Rules { globals, models: vec![Arc::new(attacker), Arc::new(target)] };
        let matchup = Compiler::default().compile_scene(&rules, Arena::default(), &actors);
        let roll = row.whole_within("roll", i32::MIN.into(), u32::MAX.into())?.unwrap_or(0) as u32;
        Ok(Self { matchup, pose, place, airborne, gauges, roll })
    }

    pub fn pose(&self, world: &World, fight: usize) {
        let [attacker, target] = [ATTACKER, DEFENDER].map(|it| fighter(world, fight, it).expect("both were seated"));
        world.fix_block_roll(fight, Some(self.roll));
        attacker.play(ATTACK);
        target.play(self.pose);
        if self.pose == Anim::Role(Role::BlockRelease) {
            target.set(Property::BlockState, (BlockState::ACTIVE | BlockState::NATIVE).bits().into());
        }
        target.place([self.place.x, if self.airborne { 10.0 } else { 0.0 }, self.place.z], self.place.right);
        self.gauges.iter().for_each(|&(property, value)| target.set(property, value));
    }
}

/// A box about the model's middle, which meets any other whichever way the two face.
fn area(depth: i32) -> Area {
    Area { x: -20, y: -60, width: 40, height: 60, back: depth, front: depth }
}

fn depth(row: &Row, column: &str) -> Result<i32> {
    Ok(row.whole_within(column, 0, MAX_PIXELS.into())?.unwrap_or(0) as i32)
}

fn flash_sources(row: &Row, owner: &str, unset: FlashSources) -> Result<FlashSources> {
    let read = |name, unset| row.whole(&format!("{owner}_flash_{name}"), unset);
    Ok(FlashSources {
        z_source: read("z_source", unset.z_source)?,
        layer_source: read("layer_source", unset.layer_source)?,
        layer_adjust: read("layer_adjust", unset.layer_adjust)?,
    })
}

fn stage(row: &Row, prefix: &str) -> Result<Stage> {
    let (unset, column) = (Stage::default(), |name| format!("{prefix}_{name}"));
    Ok(Stage {
        factor: row.real(&column("factor"))?.unwrap_or(unset.factor),
        adjust: row.whole(&column("adjust"), unset.adjust)?,
        min: row.whole(&column("min"), unset.min)?,
        max: row.whole(&column("max"), unset.max)?,
    })
}

fn attacker(row: &Row, damage_type: DamageType) -> Result<Model> {
    let has_flash = row.flag("a_has_flash")?;
    let effects = Effects {
        no_flash: row.flag("no_flash")?,
        hit_flash: has_flash.then_some(EffectId(0)),
        block_flash: has_flash.then_some(EffectId(1)),
        sources: flash_sources(row, "a", FlashSources::default())?,
        ..Effects::default()
    };
    let attack = Attack {
        force: row.whole("force", 0)?,
        damage_type,
        knockdown: row.whole("drop", 0)?,
        penetration: row.whole("penetrate", 0)?,
        guard_cost: row.whole("block_cost", 0)?,
        no_pain: row.flag("no_pain")?,
        no_kill: row.flag("no_kill")?,
        effects,
        ..Attack::default()
    };
    let area = area(Some(depth(row, "a_depth")?).filter(|it| *it != 0).unwrap_or(USUAL_DEPTH));
    let frames = vec![Frame { duration: -1, strikes: vec![Strike { area, attack: 0 }], ..Frame::default() }];
    Ok(Model {
        kind: Kind::Enemy,
        health: 100,
        offense: ByType { all: Stage::default(), own: vec![(damage_type, stage(row, "off")?)] },
        animations: vec![Arc::new(Animation { frames, attacks: vec![attack], ..Animation::new(ATTACK) })],
        ..Model::default()
    })
}

fn target(row: &Row, damage_type: DamageType, pose: Anim) -> Result<Model> {
    use ChipRoute::*;
    let defense = Defense {
        damage: stage(row, "def")?,
        pain: row.whole("def_pain", 0)?,
        knockdown: row.real("def_knockdown")?.unwrap_or(1.0),
        block_power: row.whole("def_block_power", 0)?,
        block_threshold: row.whole("def_block_threshold", 0)?,
        block_ratio: row.real("def_block_ratio")?,
        block_adjust: row.whole("def_block_adjust", 0)?,
        block_min: row.whole("def_block_min", i32::MIN)?,
        block_max: row.whole("def_block_max", i32::MAX)?,
        block_route: row.mode("def_block_type", -1, &[Health, Global, MpFirst, MpOnly, Both])?,
    };
    let mut config = BlockConfig::empty();
    config.set(BlockConfig::ACTIVE, row.flag("cfg_active")?);
    config.set(BlockConfig::BACK, row.flag("cfg_back")?);
    config.set(BlockConfig::DISABLED, row.flag("cfg_disabled")?);
    let guard = Guard {
        config,
        odds: row.whole("blockodds", 0)?,
        threshold: row.whole("thold", 0)?,
        pain: row.whole("blockpain", 0)?,
        points: row.whole("guard_max", 0)?,
        ..Guard::default()
    };
    let health = row.whole_within("hp_max", 1, i32::MAX.into())?.map_or(row.whole("hp", 100)?, |it| it as i32);
    Ok(Model {
        kind: row.word("kind", &[("enemy", Kind::Enemy), ("player", Kind::Player)])?,
        health,
        magic: Magic { max: row.whole("mp_max", row.whole("mp", 0)?)?, ..Magic::default() },
        guard,
        defense: ByType { all: Defense::default(), own: vec![(damage_type, defense)] },
        knockdown_count: row.real("knockdowncount")?.unwrap_or(0.0),
        no_drop: row.mode("nodrop", 0, &[NoDrop::Drops, NoDrop::DropsInAir, NoDrop::NeverDrops])?,
        no_pain: row.flag("nopain")?,
        fall_die: row.mode("falldie", 0, &[FallDie::Falls, FallDie::Dies, FallDie::FallsThenDies])?,
        hit_flash: Some(EffectId(2)),
        block_flash: Some(EffectId(3)),
        own_flashes_only: row.flag("noatflash")?,
        animations: animations(row, damage_type, pose)?,
        ..Model::default()
    })
}

fn animations(row: &Row, to: DamageType, pose: Anim) -> Result<Vec<Arc<Animation>>> {
    let mut anims = vec![IDLE, Anim::plain(Reaction::Fall), pose];
    let optional = [
        ("has_block", BLOCK),
        ("has_guardbreak", Anim::Role(Role::GuardBreak)),
        ("has_chipdeath", Anim::Role(Role::ChipDeath)),
        ("has_blockpain", Anim::plain(Reaction::BlockPain)),
        ("has_pain", Anim::plain(Reaction::Pain)),
        ("has_death", Anim::plain(Reaction::Death)),
    ];
    let typed = [
        ("has_blockpain_typed", Reaction::BlockPain),
        ("has_pain_typed", Reaction::Pain),
        ("has_fall_typed", Reaction::Fall),
        ("has_death_typed", Reaction::Death),
    ];
    let has_forms = matches!(to, DamageType::Normal(2..) | DamageType::Burn | DamageType::Shock);
    let typed =
        typed.map(|(column, reaction)| (column, has_forms.then_some(Anim::Reaction { reaction, to, back: false })));
    for (column, anim) in optional.map(|(column, anim)| (column, Some(anim))).into_iter().chain(typed) {
        if row.flag(column)? {
            anims.extend(anim);
        }
    }
    anims.sort_unstable();
    anims.dedup();
    let body =
        Body { area: area(depth(row, "body_depth")?), flash: flash_sources(row, "body", FlashSources::default())? };
    let frames = vec![Frame { duration: -1, bodies: vec![body], ..Frame::default() }];
    Ok(anims.into_iter().map(|id| Arc::new(Animation { frames: frames.clone(), ..Animation::new(id) })).collect())
}
