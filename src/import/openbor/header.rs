//! The commands of a model's header that are more than numbers.

use super::fields::Field::{self, *};
use super::fields::Scope;
use super::names;
use super::reader::Reader;
use super::text::keyword;
use crate::error::{Error, Result};
use crate::kernels::model::{AirControl, BlockConfig, Factions, Kind, Kinds, MoveStyles, Subtype};
use crate::roster::Engine;

pub const MAX_ANCESTORS: usize = 8;

/// A type's kind, and the switches that it sets.
type Type = (Kind, &'static [(Field, u8)]);

const WALKS: &[(Field, u8)] = &[(Bounce, 1), (Gravity, 1), (MinZ, 1), (MaxZ, 1), (NoAdjustBase, 0)];
const STANDS: &[(Field, u8)] = &[(Gravity, 1), (MinZ, 1), (MaxZ, 1), (NoAdjustBase, 0)];
const FLIES: &[(Field, u8)] = &[(Gravity, 1), (MinZ, 1), (MaxZ, 1), (NoAdjustBase, 1), (OnScreen, 0)];

const TYPES: &[(&str, Type)] = &[
    ("player", (Kind::Player, WALKS)),
    ("enemy", (Kind::Enemy, WALKS)),
    ("npc", (Kind::Npc, WALKS)),
    ("pshot", (Kind::Shot, FLIES)),
    ("projectile", (Kind::Shot, &[(Gravity, 1), (MinZ, 1), (MaxZ, 1), (OnScreen, 0)])),
    ("obstacle", (Kind::Obstacle, STANDS)),
    ("trap", (Kind::Trap, STANDS)),
    ("item", (Kind::Other, STANDS)),
    ("none", (Kind::Other, &[(Gravity, 1), (MinZ, 0), (MaxZ, 0), (NoAdjustBase, 1)])),
    ("text", (Kind::Other, &[(Gravity, 0), (MinZ, 1), (MaxZ, 1)])),
    ("panel", (Kind::Other, &[(Gravity, 1), (NoAdjustBase, 1), (Antigravity, 100)])),
    ("steamer", (Kind::Other, &[(OffscreenKill, 80)])),
    ("endlevel", (Kind::Other, &[(Gravity, 1)])),
];

const SUBTYPES: [&str; 11] =
    ["arrow", "biker", "both", "chase", "flydie", "follow", "noskip", "notgrab", "project", "touch", "weapon"];

pub const MP_SET: [Field; 6] = [Mp, MpMode, MpStable, MpRate, MpDropRate, ChargeRate];
pub const DEFENSE: [Field; 7] =
    [DefenseFactor, DefensePain, DefenseKnockdown, DefensePower, DefenseThreshold, DefenseRatio, DefenseRoute];
pub const BLOCK_FLAGS: [(&str, BlockConfig); 5] = [
    ("active", BlockConfig::ACTIVE),
    ("back", BlockConfig::BACK),
    ("disabled", BlockConfig::DISABLED),
    ("hold_impact", BlockConfig::HOLD_IMPACT),
    ("hold_infinite", BlockConfig::HOLD_INFINITE),
];

pub fn kind(r: &mut Reader) -> Result<()> {
    let line = r.line();
    let unknown = || Error::unknown("type", line.word(1), TYPES.iter().map(|row| row.0));
    let &(name, (kind, switches)) = TYPES.iter().find(|row| line.has(1, row.0)).ok_or_else(unknown)?;
    (r.draft.header.type_name, r.draft.model.kind) = (name, kind);
    switch(r, switches);
    match name {
        "player" => {
            (r.draft.model.chain, r.draft.model.player_chain) = (vec![1, 1, 2, 3], true);
            r.imply(NoPassiveBlock, 1.0);
            r.claim(BlockFlags);
        }
        "pshot" => fly(r, Subtype::Arrow, 200),
        "projectile" => fly(r, r.draft.model.subtype, r.game.screen.map_or(160, |[width, _]| width / 2)),
        "obstacle" => r.draft.model.brain.styles |= MoveStyles::NO_MOVE,
        _ => {}
    }
    Ok(())
}

pub fn subtype(r: &mut Reader) -> Result<()> {
    let line = r.line();
    let name = SUBTYPES.into_iter().find(|name| line.has(1, name));
    match name.ok_or_else(|| Error::unknown("subtype", line.word(1), SUBTYPES))? {
        "arrow" => {
            switch(r, FLIES);
            fly(r, Subtype::Arrow, 200);
        }
        "biker" => {
            switch(r, STANDS);
            switch(r, &[(OnScreen, 0)]);
            fly(r, Subtype::Biker, 300);
            for code in names::all_and_special_codes() {
                r.draft.select(Scope::Defense, code);
                r.imply(DefenseFactor, 2.0);
            }
        }
        "chase" => r.draft.model.subtype = Subtype::Chase,
        "follow" => r.draft.model.subtype = Subtype::Follow,
        "notgrab" => r.draft.header.ungrabbable = true,
        "flydie" if r.draft.model.kind == Kind::Obstacle => r.leave_out(None, "subtype flydie"),
        // The rest are for items, obstacles and text.
        _ => {}
    }
    Ok(())
}

fn switch(r: &mut Reader, switches: &[(Field, u8)]) {
    switches.iter().for_each(|&(field, value)| r.imply(field, value.into()));
}

fn fly(r: &mut Reader, subtype: Subtype, offscreen_kill: i32) {
    r.draft.model.subtype = subtype;
    if r.draft.model.offscreen_kill.is_none_or(|limit| limit == 0) {
        r.imply(OffscreenKill, offscreen_kill.into());
    }
}

pub fn subclass(r: &mut Reader) -> Result<()> {
    let (game, name) = (r.game, r.line().word(1));
    let parent = game.find(name).ok_or_else(|| Error::unknown("model", name, game.models.iter().map(|it| &it.name)))?;
    r.ancestors += 1;
    if r.ancestors > MAX_ANCESTORS {
        let error = Error::new(format!("the limit of `subclass` is {MAX_ANCESTORS} models"));
        return Err(error.help("check that no model is a subclass of itself"));
    }
    r.run(game.listing(parent)?)?;
    super::animation::close(r);
    Ok(())
}

pub fn load(r: &mut Reader) -> Result<()> {
    let loaded = r.model(r.line().word(1));
    r.draft.header.loads.extend(loaded);
    Ok(())
}

pub fn mp_set(r: &mut Reader) -> Result<()> {
    r.words(&MP_SET, 1);
    if r.draft.header.mp_mode == 4 {
        r.leave_out(None, "mpset mode 4");
    }
    Ok(())
}

pub fn defense(r: &mut Reader) -> Result<()> {
    if r.damage_types() {
        let (given, left_out) = DEFENSE.split_at(DEFENSE.len().min(r.line().words_from(2).count()));
        r.words(given, 2);
        // The engine reads one word past the end of the line, so the first value left out becomes 0.
        left_out.iter().take(1).for_each(|field| r.imply(*field, 0.0));
    }
    Ok(())
}

pub fn block_config(r: &mut Reader) -> Result<()> {
    let flags = r.keywords(&BLOCK_FLAGS);
    r.imply(BlockFlags, BlockConfig::from_iter(flags).bits().into());
    r.trace.iter_mut().for_each(|trace| trace.forget(&[NoPassiveBlock, BlockBack, HoldBlock]));
    Ok(())
}

pub fn block_flag(r: &mut Reader, field: Field) -> Result<()> {
    r.word(field, 1);
    r.claim(BlockFlags);
    Ok(())
}

pub fn pain_config(r: &mut Reader) -> Result<()> {
    let table = [("back_pain", 'b'), ("pain_disable", 'p'), ("fall_disable", 'f'), ("fall_disable_air", 'a')];
    let flags = r.keywords(&table);
    let has = |flag| u8::from(flags.contains(&flag));
    switch(r, &[(BackPain, has('b')), (NoPain, has('p')), (NoDrop, has('f') * (1 + has('a')))]);
    if has('a') > has('f') {
        r.leave_out(None, "pain_config fall_disable_air");
    }
    Ok(())
}

pub fn move_config(r: &mut Reader) -> Result<()> {
    let line = r.line();
    let has = |flag: &str| line.words_from(1).any(|word| word.eq_ignore_ascii_case(flag));
    for (flag, field) in [
        ("no_adjust_base", NoAdjustBase),
        ("subject_to_gravity", Gravity),
        ("subject_to_min_z", MinZ),
        ("subject_to_max_z", MaxZ),
        ("subject_to_screen", OnScreen),
    ] {
        r.imply(field, has(flag).into());
    }
    (r.draft.model.motion.stays, r.draft.model.motion.never_turns) = (has("no_move"), has("no_flip"));
    Ok(())
}

pub fn no_move(r: &mut Reader) -> Result<()> {
    if r.int(1) != 0 {
        r.draft.model.motion.stays = true;
        let no_drop = r.draft.get(NoDrop).max(1.0);
        r.imply(NoDrop, no_drop);
    }
    r.draft.model.motion.never_turns |= r.int(2) != 0;
    Ok(())
}

pub fn jump_move(r: &mut Reader) -> Result<()> {
    let (x, z) = (r.int(1).min(7), r.int(2));
    let control = &mut r.draft.model.motion.air_control;
    *control = AirControl::empty();
    // The engine's table for Z clears the turn that X has just set, when Z is 0.
    let turns = x & 1 == 1 && (z != 0 || r.game.engine == Engine::V3);
    control.set(AirControl::TURN, turns || z >= 4);
    control.set(AirControl::X_ADJUST, matches!(x, 2 | 3));
    control.set(AirControl::X_MOVE, x >= 4);
    control.set(AirControl::Z_INITIAL, matches!(z, 1..=3));
    control.set(AirControl::Z_ADJUST, matches!(z, 2 | 3));
    control.set(AirControl::Z_MOVE, z >= 4);
    Ok(())
}

pub fn air_control(r: &mut Reader) -> Result<()> {
    let table = [
        ("jump_disable", AirControl::DISABLED),
        ("jump_turn", AirControl::TURN),
        ("jump_x_adjust", AirControl::X_ADJUST),
        ("jump_x_move", AirControl::X_MOVE),
        ("jump_z_initial", AirControl::Z_INITIAL),
        ("jump_z_adjust", AirControl::Z_ADJUST),
        ("jump_z_move", AirControl::Z_MOVE),
    ];
    r.draft.model.motion.air_control = r.line().words_from(1).filter_map(|word| keyword(word, &table)).collect();
    leave_out_words(r, &["jump_x_stop", "jump_y_stop", "jump_z_stop"]);
    Ok(())
}

pub fn cannot_grab(r: &mut Reader) -> Result<()> {
    // Any value but 2 means the same, even 0.
    let (field, value) = if r.int(1) == 2 { (GrabForce, -999_999.0) } else { (AntiGrab, 1.0) };
    r.imply(field, value);
    Ok(())
}

pub fn ai_move(r: &mut Reader) -> Result<()> {
    let none = MoveStyles::empty();
    let styles = r.keywords(&[
        ("chase", MoveStyles::CHASE_X | MoveStyles::CHASE_Z),
        ("chasex", MoveStyles::CHASE_X),
        ("chasez", MoveStyles::CHASE_Z),
        ("avoid", MoveStyles::AVOID_X | MoveStyles::AVOID_Z),
        ("avoidx", MoveStyles::AVOID_X),
        ("avoidz", MoveStyles::AVOID_Z),
        ("wander", MoveStyles::WANDER),
        ("nomove", MoveStyles::NO_MOVE),
        ("normal", none),
        ("default", none),
        ("ignoreholes", none),
        ("notargetidle", none),
        ("arrow", none),
        ("biker", none),
        ("star", none),
        ("bomb", none),
    ]);
    let earlier = if r.game.engine == Engine::V3 { r.draft.model.brain.styles } else { none };
    r.draft.model.brain.styles = earlier | MoveStyles::from_iter(styles);
    leave_out_words(r, &["arrow", "biker", "star", "bomb"]);
    Ok(())
}

pub fn ai_attack(r: &mut Reader) -> Result<()> {
    let mode = r.keywords(&[("normal", 'n'), ("always", 'a'), ("noattack", 'x')]);
    r.draft.model.brain.always_attacks |= mode.first() == Some(&'a');
    r.draft.model.brain.never_attacks |= mode.first() == Some(&'x');
    Ok(())
}

pub fn hit_enemy(r: &mut Reader) -> Result<()> {
    let (mode, grounded_only) = (r.int(1), r.int(2) != 0);
    let factions = &mut r.draft.model.factions;
    if let 1 | 2 = mode {
        factions.hostile = Some(if mode == 1 { Kinds::PLAYER | Kinds::ENEMY } else { Kinds::PLAYER });
        factions.damages = factions.hostile;
    }
    factions.grounded_only = grounded_only;
    Ok(())
}

pub fn kinds(r: &mut Reader, list: fn(&mut Factions) -> &mut Option<Kinds>) -> Result<()> {
    let nobody = Kinds::empty();
    let kinds = r.keywords(&[
        ("player", Kinds::PLAYER),
        ("playa", Kinds::PLAYER),
        ("enemy", Kinds::ENEMY),
        ("npc", Kinds::NPC),
        ("shot", Kinds::SHOT),
        ("projectile", Kinds::SHOT),
        ("obstacle", Kinds::OBSTACLE),
        ("end_level", nobody),
        ("item", nobody),
        ("no_copy", nobody),
        ("steamer", nobody),
        ("text_box", nobody),
        ("trap", nobody),
    ]);
    let given = !r.line().word(1).is_empty();
    *list(&mut r.draft.model.factions) = given.then(|| kinds.into_iter().collect());
    leave_out_words(r, &["no_copy"]);
    Ok(())
}

pub fn groups(r: &mut Reader, list: fn(&mut Factions) -> &mut u32) -> Result<()> {
    let group = |word: &str| match word.to_ascii_lowercase().as_bytes() {
        [letter @ b'a'..=b'z'] => 1 << (letter - b'a'),
        b"all" => (1 << 26) - 1,
        _ => 0,
    };
    *list(&mut r.draft.model.factions) = r.line().words_from(1).fold(0, |groups, word| groups | group(word));
    leave_out_words(r, &["neutral", "no_copy", "player_verses", "type_exclusive", "type_inclusive"]);
    Ok(())
}

pub fn weapons(r: &mut Reader) -> Result<()> {
    r.draft.model.weapons.forms = r.line().words_from(1).map(|name| r.model(name)).collect();
    Ok(())
}

pub fn weapon_loss(r: &mut Reader) -> Result<()> {
    r.word(WeapLoss, 1);
    if r.int(2) > 0 {
        r.leave_out(None, "weaploss to another weapon");
    }
    Ok(())
}

pub fn model_flag(r: &mut Reader) -> Result<()> {
    let engine = r.game.engine;
    r.draft.model.weapons.stands_alone = r.line().words_from(1).any(|word| match super::text::whole(word) {
        Some(flag) if engine == Engine::V3 => flag as i32 & 1 == 1,
        Some(flag) => matches!(flag as i32, 1 | 3 | 4),
        None => word.eq_ignore_ascii_case("no_basic"),
    });
    Ok(())
}

fn leave_out_words(r: &mut Reader, words: &[&str]) {
    let line = r.line();
    for word in line.words_from(1).filter(|word| words.iter().any(|it| it.eq_ignore_ascii_case(word))) {
        r.leave_out(None, &format!("{} {word}", line.word(0)).to_ascii_lowercase());
    }
}
