//! The commands that write attack boxes and body boxes.

use super::fields::Field::*;
use super::names;
use super::reader::{Reader, brief};
use super::text;
use crate::error::{Error, Result};
use crate::kernels::model::DamageType;
use crate::roster::Engine;

const MAX_BOXES: i32 = 16;
const BLAST_SPEED: f32 = 2.083;
const FAST_IMMUNITY: f64 = 10.0;

pub fn index(r: &mut Reader) -> Result<()> {
    let index = r.int(1);
    if !(0..MAX_BOXES).contains(&index) {
        let error = Error::new(format!("the limit is {MAX_BOXES} boxes a frame"));
        return Err(error.help(format!("give an index from 0 to {}", MAX_BOXES - 1)));
    }
    r.draft.box_index = index as usize;
    Ok(())
}

pub fn body(r: &mut Reader) -> Result<()> {
    r.words(&[BodyX, BodyY, BodyWidth, BodyHeight, BodyBack], 1);
    if text::whole(r.line().word(6)).is_some() {
        r.word(BodyFront, 6);
    } else {
        let back = r.draft.body().area.back;
        r.imply(BodyFront, back.into());
    }
    Ok(())
}

/// The old form, in which the command gives the type.
pub fn attack(r: &mut Reader) -> Result<()> {
    let line = r.line();
    let damage_type = if line.has(0, "itembox") { DamageType::Item } else { named_type(r, line.word(0)) };
    r.draft.blow().attack.damage_type = damage_type;
    r.words(&[BlowX, BlowY, BlowWidth, BlowHeight, Damage], 1);
    match damage_type {
        DamageType::Blast => {
            r.imply(Knockdown, 1.0);
            r.imply(Blast, 1.0);
        }
        DamageType::Freeze => stun(r, 6)?,
        DamageType::Lose => r.imply(Knockdown, 0.0),
        _ => r.word(Knockdown, 6),
    }
    let blast = damage_type == DamageType::Blast;
    r.words(&[Penetrate, NoFlash, Pause, BlowBack], if blast { 6 } else { 7 });
    let depth = r.draft.blow().area.back;
    r.imply(BlowFront, depth.into());
    if damage_type == DamageType::Steal {
        r.imply(Steal, 1.0);
    }
    if blast || r.game.engine == Engine::V3 {
        let drop = r.draft.game.globals.drop;
        let x = if blast { drop.x * BLAST_SPEED } else { drop.x };
        [(DropY, drop.y), (DropX, x), (DropZ, drop.z)].into_iter().for_each(|(field, it)| r.imply(field, it.into()));
    }
    Ok(())
}

pub fn stun(r: &mut Reader, word: usize) -> Result<()> {
    r.word(Stun, word);
    r.imply(Freezes, 1.0);
    r.imply(Knockdown, 0.0);
    Ok(())
}

pub fn fast_attack(r: &mut Reader) -> Result<()> {
    if r.int(1) != 0 {
        r.imply(Immunity, FAST_IMMUNITY);
    }
    Ok(())
}

pub fn damage_type(r: &mut Reader) -> Result<()> {
    r.draft.blow().attack.damage_type = named_type(r, r.line().word(1));
    Ok(())
}

pub fn over_time_type(r: &mut Reader) -> Result<()> {
    r.draft.blow().over_time.damage_type = Some(named_type(r, r.line().word(1)));
    Ok(())
}

pub fn over_time_mode(r: &mut Reader) -> Result<()> {
    if text::whole(r.line().word(1)).is_some() {
        r.word(DotMode, 1);
    } else {
        let flags = r.keywords(&[("hp", 0), ("mp", 1), ("non-lethal", 2)]);
        let over_time = &mut r.draft.blow().over_time;
        [over_time.health, over_time.mp, over_time.non_lethal] = [0, 1, 2].map(|flag| flags.contains(&flag));
        r.claim(DotMode);
    }
    Ok(())
}

fn named_type(r: &mut Reader, word: &str) -> DamageType {
    let most = r.draft.game.max_attack_types.max(10);
    let known = names::damage_type(word).filter(|it| !matches!(it, DamageType::Normal(n) if i32::from(*n) > most));
    known.unwrap_or_else(|| {
        r.warn(|| {
            format!("`{}` is not a type of damage, or is above `maxattacktypes`, so it is `normal`", brief(word))
        });
        DamageType::NORMAL
    })
}
