//! Every command word, and what we do with it.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::fields::Field::{self, *};
use super::fields::Scope;
use super::reader::Reader;
use super::{animation, boxes, header, keys, names};
use crate::error::Result;
use crate::roster::Engine;

pub struct Command {
    pub name: &'static str,
    pub action: Action,
    /// The only engine that has it.
    pub engine: Option<Engine>,
}

#[derive(Clone, Copy)]
pub enum Action {
    /// Its first word is this field's number.
    Number(Field),
    /// Its words are these fields' numbers.
    Numbers(&'static [Field]),
    /// It has a reading of its own.
    Read(fn(&mut Reader) -> Result<()>),
    /// It is a script or names one.
    Script,
    /// It changes nothing in a fight on a flat, empty stage.
    Nothing,
    /// It touches a fight, and is not simulated.
    LeftOut,
    /// The engine skips it.
    Unknown,
}

/// They change only what is seen and heard, menus, or the score.
const COSMETIC: &str = "aironly alpha alphamask alternatepal attack.damage.recursive.tag attack.map.index \
    attack.map.time attack.tag bbox.index branch child_spawn_color credit diesound drawmethod dust ebox.index \
    edgerange fmap forcemap fshadow gfxshadow globalmap grabback hmap icon icondie iconget iconmphalf iconmphigh \
    iconmplow iconmpmax iconmpnone iconpain iconposition iconw instantitemdeath komap lifebarstatus lifeposition \
    nameposition nodrawmethod nolife noquake palette palette.burn.index palette.freeze.index palette.ko.index \
    palette.ko.type palette.shock.index parrow parrow2 parrow3 parrow4 priority projectile_color_set_adjust \
    quakeframe remap score scroll secret setlayer shadow shadow_config shadowcoords sleepwait sound sync toflip";

/// They need walls, holes, platforms, obstacles or a weapon lying on the floor.
const NEEDS_SCENERY: &str = "animheight height hitwalltype nohithead pfstep walkoffmove subject_to_basemap \
    subject_to_hole subject_to_obstacle subject_to_platform subject_to_wall inholescript onblockascript \
    onblockoscript onblockpscript onblockwscript counter project reload shootnum typeshot weapnum";

/// The engine stores their values and never uses them.
const UNUSED: &str = "counterattack attack.counter projectile_velocity_x projectile_velocity_z";

const LEFT_OUT: &str = "animal death_config defense.death.config ebox ebox.position.x ebox.position.y ebox.size.x \
    ebox.size.y ebox.size.z.1 ebox.size.z.2 eboxz edelay enhanced_delay_cap_max enhanced_delay_cap_min \
    enhanced_delay_modifer enhanced_delay_multiplier enhanced_delay_range_max enhanced_delay_range_min entitypushing \
    grabflip grabturn grabwalk ignoreattackid jumpspecial projectile_direction_adjust pushingfactor run_config \
    smartbomb stealth weapon_loss_config weapon_loss_index";

const SCRIPTS: &str = "@cmd @script animationscript didblockscript didhitscript keyscript \
    on_bind_update_other_to_self_script on_bind_update_self_to_other_script onblocksscript onblockzscript \
    ondeathscript ondoattackscript ondrawscript onentitycollisionscript onfallscript onkillscript onmodelcopyscript \
    onmoveascript onmovexscript onmovezscript onpainscript onspawnscript script takedamagescript thinkscript";

/// The beginnings of the commands that came with 4.0.
const SINCE_4: &str = "air_control attack.damage.recursive.type attack.effect.hit.flash.layer \
    attack.effect.hit.flash.z attack.size.z.back attack.size.z.fore bbox.effect bbox.size.z.back bbox.size.z.fore \
    block_config child_ collision.index death_config defense. energy_cost enhanced_delay faction_ global_config \
    iconmpmax iconmpnone jump_ jumpspecial move_config offense. pain_config palette. projectile_ run_config \
    shadow_config weapon_loss";

const UNTIL_3: [&str; 2] = ["counterframe", "dot"];

const MODEL: &[(&str, Action)] = {
    use Action::{LeftOut, Nothing, Numbers, Read};
    &[
        (COSMETIC, Nothing),
        (NEEDS_SCENERY, Nothing),
        (UNUSED, Nothing),
        (LEFT_OUT, LeftOut),
        (SCRIPTS, Action::Script),
        ("name", Numbers(&[])),
        ("subclass", Read(header::subclass)),
        ("type", Read(header::kind)),
        ("subtype", Read(header::subtype)),
        ("load", Read(header::load)),
        ("running", Numbers(&[RunSpeed, RunJumpY, RunJumpX, RunDepth, RunOn])),
        ("risetime", Numbers(&[RiseTime, RiseAttackTime])),
        ("attackthrottle", Numbers(&[Throttle, ThrottleTime])),
        ("throw", Numbers(&[ThrownSpeed, ThrownHeight])),
        ("mpset", Read(header::mp_set)),
        ("defense", Read(header::defense)),
        ("block_config", Read(header::block_config)),
        ("nopassiveblock", Read(|r| header::block_flag(r, NoPassiveBlock))),
        ("blockback", Read(|r| header::block_flag(r, BlockBack))),
        ("holdblock", Read(|r| header::block_flag(r, HoldBlock))),
        ("pain_config", Read(header::pain_config)),
        ("move_config", Read(header::move_config)),
        ("nomove", Read(header::no_move)),
        ("jumpmove", Read(header::jump_move)),
        ("air_control", Read(header::air_control)),
        ("cantgrab notgrab", Read(header::cannot_grab)),
        ("aimove", Read(header::ai_move)),
        ("aiattack", Read(header::ai_attack)),
        ("hitenemy", Read(header::hit_enemy)),
        ("hostile faction_type_hostile", Read(|r| header::kinds(r, |it| &mut it.hostile))),
        ("candamage faction_type_damage_direct", Read(|r| header::kinds(r, |it| &mut it.damages))),
        ("projectilehit faction_type_damage_indirect", Read(|r| header::kinds(r, |it| &mut it.damages_when_blasted))),
        ("faction_group_member", Read(|r| header::groups(r, |it| &mut it.groups))),
        ("faction_group_hostile", Read(|r| header::groups(r, |it| &mut it.hostile_groups))),
        ("faction_group_damage_direct", Read(|r| header::groups(r, |it| &mut it.damaged_groups))),
        ("faction_group_damage_indirect", Read(|r| header::groups(r, |it| &mut it.blasted_groups))),
        ("weapons", Read(header::weapons)),
        ("weaploss", Read(header::weapon_loss)),
        ("modelflag", Read(header::model_flag)),
        ("rider", Read(|r| r.model_into(|d| &mut d.model.rider))),
        ("knife fireb playshot playshotw", Read(|r| r.model_into(|d| &mut d.header.arsenal.knife))),
        ("playshotno", Read(|r| r.model_into(|d| &mut d.header.arsenal.fleeting))),
        ("star", Read(|r| r.model_into(|d| &mut d.header.arsenal.star))),
        ("bomb playbomb", Read(|r| r.model_into(|d| &mut d.header.arsenal.bomb))),
        ("flash", Read(|r| r.flash_into(|d| &mut d.model.hit_flash))),
        ("bflash", Read(|r| r.flash_into(|d| &mut d.model.block_flash))),
        ("atchain", Read(keys::chain)),
        ("com", Read(keys::command)),
        ("cancel", Read(keys::cancel)),
        ("anim", Read(animation::start)),
        ("frame", Read(animation::frame)),
        ("offset", Numbers(&[OffsetX, OffsetY])),
        ("loop", Numbers(&[Loop, LoopFirst, LoopEnd])),
        ("range", Numbers(&[RangeMin, RangeMax])),
        ("rangea", Numbers(&[RangeAMin, RangeAMax])),
        ("rangez", Numbers(&[RangeZMin, RangeZMax])),
        ("rangeb", Numbers(&[RangeBMin, RangeBMax])),
        ("energycost energy_cost mpcost", Numbers(&[Cost, CostMode, CostDisable])),
        ("jumpframe", Read(animation::jump)),
        ("dive", Read(|r| animation::dive(r, &[DiveX, DiveY]))),
        ("dive1", Read(|r| animation::dive(r, &[DiveX]))),
        ("dive2", Read(|r| animation::dive(r, &[DiveY]))),
        ("counterrange", Numbers(&[CounterFirst, CounterLast, CounterCond, CounterDamaged])),
        ("counterframe", Read(animation::counter_frame)),
        ("throwframe pshotframe pshotframew pshotframeno", Read(|r| animation::launch(r, ThrowFrame))),
        ("shootframe", Read(|r| animation::launch(r, ShootFrame))),
        ("tossframe pbombframe", Read(|r| animation::launch(r, TossFrame))),
        ("starvelocity", Numbers(&[Star1, Star2, Star3])),
        ("projectile_offense", Read(animation::projectile_offense)),
        ("custknife custpshot custpshotw", Read(|r| r.model_into(|d| &mut d.current.arsenal.knife))),
        ("custpshotno", Read(|r| r.model_into(|d| &mut d.current.arsenal.fleeting))),
        ("custstar", Read(|r| r.model_into(|d| &mut d.current.arsenal.star))),
        ("custbomb custpbomb", Read(|r| r.model_into(|d| &mut d.current.arsenal.bomb))),
        ("subentity custentity", Read(animation::entity)),
        ("spawnframe", Numbers(&[SpawnFrame, SpawnX, SpawnZ, SpawnY, SpawnPlace])),
        ("summonframe", Numbers(&[SummonFrame, SummonX, SummonZ, SummonY, SummonPlace])),
        ("weaponframe", Numbers(&[WeaponFrame, Weapon, WeaponCarryOn])),
        ("platform", Read(animation::platform)),
        ("collision.index", Read(boxes::index)),
        ("bbox", Read(boxes::body)),
        ("bboxz", Numbers(&[BodyBack, BodyFront])),
        ("attack burn shock steal freeze itembox lose blast", Read(boxes::attack)),
        ("attackz hitz", Numbers(&[BlowBack, BlowFront])),
        ("attack.damage.type", Read(boxes::damage_type)),
        ("attack.damage.recursive.type", Read(boxes::over_time_type)),
        ("attack.damage.recursive.mode", Read(boxes::over_time_mode)),
        ("dot", Numbers(&[DotSlot, DotTime, DotMode, DotForce, DotRate])),
        ("dropv", Numbers(&[DropY, DropX, DropZ])),
        ("damageonlanding", Numbers(&[LandDamage, Blast])),
        ("staydown", Numbers(&[StayDown, StayDownAttack])),
        ("grabin", Numbers(&[GrabIn, GrabInDistance])),
        ("seal", Numbers(&[Seal, SealCost])),
        ("stun", Read(|r| boxes::stun(r, 1))),
        ("fastattack", Read(boxes::fast_attack)),
        ("hitflash attack.effect.hit.flash.model", Read(|r| r.flash_into(|d| &mut d.blow().attack.effects.hit_flash))),
        (
            "blockflash attack.effect.block.flash.model",
            Read(|r| r.flash_into(|d| &mut d.blow().attack.effects.block_flash)),
        ),
        ("hitfx attack.effect.hit.sound.path", Read(|r| r.sound_into(|d| &mut d.blow().attack.effects.hit_sound))),
        (
            "blockfx attack.effect.block.sound.path",
            Read(|r| r.sound_into(|d| &mut d.blow().attack.effects.block_sound)),
        ),
    ]
};

const SETTINGS: &[(&str, Action)] = &[
    (
        "load know collisions.max colourselect credscore global_config_cheats lifescore maxbackwalks maxdowns \
         maxfreespecials maxidles maxups maxwalks music nocheats nodebug nodropen nodropspawn nolost nomaxrushreset \
         spdirection",
        Action::Nothing,
    ),
    ("agg_noatk_factor group_noatk_factor max_noatk_chance min_noatk_chance move_noatk_factor", Action::LeftOut),
    ("dropv", Action::Numbers(&[GameDropY, GameDropX, GameDropZ])),
];

/// The two settings of `levels.txt` that touch a fight.
pub static TYPE_MP: Command = Command { name: "typemp", action: Action::Number(TypeMp), engine: None };
pub static EQUAL_AIR_PAUSE: Command = Command {
    name: "equalairpause",
    action: Action::Read(|r| {
        r.imply(EqualAirPause, 1.0);
        Ok(())
    }),
    engine: None,
};

static CHILD: Command = Command { name: "child_", action: Action::LeftOut, engine: Some(Engine::V4) };
static UNKNOWN: Command = Command { name: "", action: Action::Unknown, engine: None };

type Table = HashMap<&'static [u8], Command>;
static MODEL_TABLE: LazyLock<Table> = LazyLock::new(|| table(MODEL, false));
static SETTINGS_TABLE: LazyLock<Table> = LazyLock::new(|| table(SETTINGS, true));

fn table(rows: &[(&'static str, Action)], global: bool) -> Table {
    let fields = Field::ALL.iter().filter(|field| (field.spec().scope == Scope::Global) == global);
    let single = fields.flat_map(|field| field.spec().commands().map(|name| (name, Action::Number(*field))));
    let others = rows.iter().flat_map(|(names, action)| names.split_whitespace().map(|name| (name, *action)));
    let recent: Vec<_> = SINCE_4.split_whitespace().collect();
    let command = |(name, action): (&'static str, _)| {
        let new = recent.iter().any(|start| name.starts_with(start)).then_some(Engine::V4);
        (name.as_bytes(), Command { name, action, engine: new.or(UNTIL_3.contains(&name).then_some(Engine::V3)) })
    };
    single.chain(others).map(command).collect()
}

fn find(table: &'static Table, word: &str) -> Option<&'static Command> {
    let mut buffer = [0; 48];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    table.get(&*lower)
}

pub fn of_model(word: &str) -> &'static Command {
    let child = || ["child_spawn_", "child_follow_"].iter().any(|it| word.to_ascii_lowercase().starts_with(it));
    find(&MODEL_TABLE, word)
        .or_else(|| names::numbered(word, "attack").and(find(&MODEL_TABLE, "attack")))
        .unwrap_or_else(|| if child() { &CHILD } else { &UNKNOWN })
}

/// Each command whose words are the numbers of some fields, under its first name.
pub fn of_several_numbers() -> impl Iterator<Item = (&'static str, &'static [Field])> {
    MODEL.iter().chain(SETTINGS).filter_map(|(names, action)| match action {
        Action::Numbers(fields) => Some((names.split_whitespace().next()?, *fields)),
        _ => None,
    })
}

pub fn of_settings(word: &str) -> &'static Command {
    find(&SETTINGS_TABLE, word).unwrap_or(&UNKNOWN)
}

/// The command that an unknown word is a slip for, if one is close.
pub fn meant(word: &str, global: bool) -> Option<&'static str> {
    let (table, word) = (if global { &SETTINGS_TABLE } else { &MODEL_TABLE }, word.to_ascii_lowercase());
    let alike = table.values().map(|it| it.name).filter(|name| name.len().abs_diff(word.len()) <= 2);
    let ranked = alike.filter(|name| name.bytes().next() == word.bytes().next());
    let (distance, name) = ranked.map(|name| (strsim::osa_distance(name, &word), name)).min()?;
    (distance <= word.len().min(8) / 4).then_some(name)
}
