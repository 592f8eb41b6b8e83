//! OpenBOR's names for animations, types of damage and effects.

use super::text::keyword;
use crate::kernels::model::{Anim, DamageType, EffectId, Reaction, Role};

/// The greatest N of `attackN`, `normalN` and the like.
pub const MAX_NUMBER: u16 = 9999;

#[rustfmt::skip]
const ROLES: &[(&str, Role)] = {
    use Role::*;
    &[
        ("idle", Idle), ("faint", Faint), ("spawn", Spawn), ("respawn", Respawn), ("walk", Walk), ("up", Up),
        ("down", Down), ("backwalk", BackWalk),
        ("turn", Turn), ("run", Run), ("runattack", RunAttack), ("runjump", RunJump),
        ("runjumpattack", RunJumpAttack), ("runslide", RunSlide), ("slide", Slide), ("dodge", Dodge), ("jump", Jump),
        ("forwardjump", ForwardJump), ("jumpdelay", JumpDelay), ("jumpland", JumpLand), ("jumpattack", JumpAttack),
        ("jumpattack2", JumpAttack2), ("jumpattack3", JumpAttack3), ("jumpforward", JumpForward),
        ("jumpspecial", JumpSpecial), ("special3", JumpSpecial), ("land", Land), ("upper", Upper),
        ("special", Special), ("special1", Special), ("special2", Special2), ("attackboth", AttackBoth),
        ("attackup", AttackUp), ("attackdown", AttackDown), ("attackforward", AttackForward),
        ("attackbackward", AttackBackward), ("chargeattack", ChargeAttack), ("charge", Charge), ("block", Block),
        ("blockstart", BlockStart), ("blockrelease", BlockRelease), ("guardbreak", GuardBreak),
        ("chipdeath", ChipDeath), ("grab", Grab), ("grabbed", Grabbed), ("grabattack", GrabAttack),
        ("grabattack2", GrabAttack2), ("grabforward", GrabForward), ("grabforward2", GrabForward2),
        ("grabbackward", GrabBackward), ("grabbackward2", GrabBackward2), ("grabup", GrabUp), ("grabup2", GrabUp2),
        ("grabdown", GrabDown), ("grabdown2", GrabDown2), ("vault", Vault), ("throw", Throw),
    ]
};

/// Each reaction's plain name, its name for a burn, and its name for a shock.
const REACTIONS: &[(Reaction, [&str; 3])] = &[
    (Reaction::Pain, ["pain", "bpain", "spain"]),
    (Reaction::Fall, ["fall", "burn", "shock"]),
    (Reaction::Rise, ["rise", "riseb", "rises"]),
    (Reaction::RiseAttack, ["riseattack", "riseattackb", "riseattacks"]),
    (Reaction::Death, ["death", "bdie", "sdie"]),
    (Reaction::BlockPain, ["blockpain", "blockpainb", "blockpains"]),
];

/// Animations that the engine can play in a fight on a flat stage, and we do not.
const LEFT_OUT: &[&str] = &[
    "throwattack",
    "duck",
    "duckattack",
    "ducking",
    "duckrise",
    "backrun",
    "grabwalk",
    "grabwalkup",
    "grabwalkdown",
    "grabbackwalk",
    "grabturn",
];

/// Animations for menus, items, ledges and walls, and those that only go with one of [`LEFT_OUT`].
const OFF_STAGE: &[&str] = &[
    "waiting",
    "select",
    "selectin",
    "selectout",
    "sleep",
    "cant",
    "jumpcant",
    "get",
    "backgrab",
    "vault2",
    "grabbedwalk",
    "grabbedwalkup",
    "grabbedwalkdown",
    "grabbedbackwalk",
    "grabbedturn",
    "hitobstacle",
    "hitplatform",
    "hitwall",
    "walkoff",
    "edge",
    "backedge",
    "victory",
    "lose",
];

/// Poses with numbered alternatives, such as `idle2`.
const POSES: [Role; 5] = [Role::Idle, Role::Walk, Role::Up, Role::Down, Role::BackWalk];

const DAMAGE_TYPES: &[(&str, DamageType)] = &[
    ("blast", DamageType::Blast),
    ("steal", DamageType::Steal),
    ("burn", DamageType::Burn),
    ("shock", DamageType::Shock),
    ("freeze", DamageType::Freeze),
    ("item", DamageType::Item),
    ("land", DamageType::Land),
    ("pit", DamageType::Pit),
    ("lifespan", DamageType::Lifespan),
    ("lose", DamageType::Lose),
    ("timeover", DamageType::TimeOver),
    ("boss_death", DamageType::BossDeath),
    ("sub_entity_parent_kill", DamageType::ParentKill),
    ("sub_entity_unsummon", DamageType::Unsummon),
];

/// N of a word that is `stem` and then N. No number, or 0, means 1.
pub fn numbered(word: &str, stem: &str) -> Option<u16> {
    let (start, digits) = word.split_at_checked(stem.len())?;
    if !start.eq_ignore_ascii_case(stem) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if digits.is_empty() { Some(1) } else { digits.parse().ok().filter(|n| *n <= MAX_NUMBER).map(|n: u16| n.max(1)) }
}

pub fn anim(name: &str) -> Option<Anim> {
    let reaction = |name: &str, back| {
        REACTIONS.iter().find_map(|&(reaction, [plain, burn, shock])| {
            let typed = || keyword(name, &[(burn, DamageType::Burn), (shock, DamageType::Shock)]);
            let to = numbered(name, plain).map(DamageType::Normal).or_else(typed)?;
            Some(Anim::Reaction { reaction, to, back })
        })
    };
    let pose = |role| match numbered(name, name_of(role, ROLES))? {
        1 => Some(Anim::Role(role)),
        number => Some(Anim::Alternative(role, number)),
    };
    (numbered(name, "attack").map(Anim::Attack))
        .or_else(|| numbered(name, "freespecial").map(Anim::FreeSpecial))
        .or_else(|| numbered(name, "follow").map(Anim::Follow))
        .or_else(|| reaction(name, false))
        .or_else(|| keyword(name, ROLES).map(Anim::Role))
        .or_else(|| reaction(name.to_ascii_lowercase().strip_prefix("back")?, true))
        .or_else(|| POSES.into_iter().find_map(pose))
        .or_else(|| others().position(|it| it.eq_ignore_ascii_case(name)).map(|index| Anim::Other(index as u16)))
}

pub fn anim_name(anim: Anim) -> String {
    match anim {
        Anim::Role(role) => name_of(role, ROLES).into(),
        Anim::Attack(number) => format!("attack{number}"),
        Anim::FreeSpecial(number) => format!("freespecial{number}"),
        Anim::Follow(number) => format!("follow{number}"),
        Anim::Reaction { reaction, to, back } => {
            let [plain, burn, shock] = REACTIONS.iter().find(|row| row.0 == reaction).map_or([""; 3], |row| row.1);
            let side = if back { "back" } else { "" };
            match to {
                DamageType::Normal(number @ 2..) => format!("{side}{plain}{number}"),
                DamageType::Burn => format!("{side}{burn}"),
                DamageType::Shock => format!("{side}{shock}"),
                _ => format!("{side}{plain}"),
            }
        }
        Anim::Other(index) => others().nth(index.into()).unwrap_or("other").into(),
        Anim::Alternative(pose, number) => format!("{}{number}", name_of(pose, ROLES)),
    }
}

/// The names to offer in place of a wrong one.
pub fn anim_names() -> impl Iterator<Item = &'static str> {
    let reactions = REACTIONS.iter().flat_map(|row| row.1);
    ROLES.iter().map(|row| row.0).chain(reactions).chain(["attack1", "freespecial1", "follow1"]).chain(others())
}

/// Whether the engine can play it in a fight where we do not.
pub fn is_left_out(anim: Anim) -> bool {
    matches!(anim, Anim::Other(index) if usize::from(index) < LEFT_OUT.len())
}

fn others() -> impl Iterator<Item = &'static str> {
    LEFT_OUT.iter().chain(OFF_STAGE).copied()
}

fn name_of<T: PartialEq>(value: T, table: &[(&'static str, T)]) -> &'static str {
    table.iter().find(|row| row.1 == value).map_or("", |row| row.0)
}

pub fn damage_type(word: &str) -> Option<DamageType> {
    let normal = ["attack", "normal", ""].into_iter().find_map(|stem| numbered(word, stem));
    normal.filter(|_| !word.is_empty()).map(DamageType::Normal).or_else(|| keyword(word, DAMAGE_TYPES))
}

/// The TYPE of a `defense` or `offense` line, in which `all` is `None`.
pub fn damage_types(word: &str) -> Option<Option<DamageType>> {
    let named = || damage_type(word).filter(|_| !word.starts_with(|it: char| it.is_ascii_digit())).map(Some);
    word.eq_ignore_ascii_case("all").then_some(None).or_else(named)
}

pub fn damage_types_name(types: Option<DamageType>) -> String {
    match types {
        None => "all".into(),
        Some(DamageType::NORMAL) => "normal".into(),
        Some(DamageType::Normal(number)) => format!("normal{number}"),
        Some(other) => name_of(other, DAMAGE_TYPES).into(),
    }
}

/// A number for each TYPE.
pub fn damage_types_code(types: Option<DamageType>) -> u16 {
    match types {
        None => 0,
        Some(DamageType::Normal(number)) => number,
        Some(other) => MAX_NUMBER + 1 + DAMAGE_TYPES.iter().take_while(|row| row.1 != other).count() as u16,
    }
}

pub fn damage_types_of(code: u16) -> Option<DamageType> {
    match code {
        0 => None,
        1..=MAX_NUMBER => Some(DamageType::Normal(code)),
        _ => Some(DAMAGE_TYPES[usize::from(code - MAX_NUMBER - 1)].1),
    }
}

pub const HIT_SOUND: &str = "data/sounds/beat1.wav";
pub const BLOCK_SOUND: &str = "data/sounds/block.wav";
pub const INDIRECT_SOUND: &str = "data/sounds/indirect.wav";

/// An effect's id is a hash of its name, so that models read on different threads agree on it.
pub fn effect(name: &str) -> EffectId {
    let folded = name.bytes().map(|byte| if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() });
    EffectId(folded.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)))
}

/// The codes of `all` and of each type that it leaves alone.
pub fn all_and_special_codes() -> impl Iterator<Item = u16> {
    let special = DAMAGE_TYPES.iter().map(|row| row.1).filter(|it| it.is_special()).map(Some);
    [None].into_iter().chain(special).map(damage_types_code)
}
