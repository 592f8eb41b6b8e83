//! Every number that a file can give: its parameter name, its commands, its unit and where it goes.

use super::draft::Draft;
use super::unit::{Cell, Flags, Not, Or, Unit};
use crate::kernels::model::BlockConfig;

/// What a number belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Global,
    Model,
    /// A model's defense against one type of damage.
    Defense,
    Offense,
    Animation,
    Frame,
    /// A frame's attack box.
    Attack,
    /// A frame's body box.
    Body,
}

/// When a number is a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offered {
    Always,
    /// Its path always works, but it is listed only if a line gives it.
    Asked,
    /// It means nothing unless a line gives it.
    Written,
}

pub struct Spec {
    pub name: &'static str,
    /// The commands that set it alone. They serve as other names in a path, as do the words after a `~`.
    spellings: &'static str,
    pub unit: Unit,
    pub scope: Scope,
    pub offered: Offered,
}

impl Spec {
    pub fn commands(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.spellings.split_whitespace().filter(|word| !word.starts_with('~'))
    }

    pub fn is_called(&self, name: &str) -> bool {
        let mut others = self.spellings.split_whitespace().map(|word| word.trim_start_matches('~'));
        self.name == name || others.any(|other| other == name || other.strip_prefix("attack.") == Some(name))
    }
}

macro_rules! fields {
    ($draft:ident; $($scope:ident $offered:ident {
        $($field:ident $name:literal $spellings:literal $unit:expr => $cell:expr;)*
    })*) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Field { $($($field,)*)* }

        impl Field {
            pub const ALL: &[Self] = &[$($(Self::$field,)*)*];

            pub fn spec(self) -> &'static Spec {
                use Unit::*;
                static SPECS: &[Spec] = &[$($(Spec {
                    name: $name, spellings: $spellings, unit: $unit, scope: Scope::$scope, offered: Offered::$offered,
                },)*)*];
                &SPECS[self as usize]
            }

            pub fn load(self, $draft: &mut Draft) -> f64 {
                match self { $($(Self::$field => $cell.load(),)*)* }
            }

            pub fn store(self, $draft: &mut Draft, value: f64) {
                match self { $($(Self::$field => $cell.store(value),)*)* }
            }
        }
    };
}

impl Field {
    /// Pairs that give one setting in different units.
    pub const RIVALS: [[Self; 2]; 5] = [
        [Self::WalkSpeed, Self::SpeedF],
        [Self::JumpSpeed, Self::JumpSpeedF],
        [Self::RunSpeed, Self::RunSpeedF],
        [Self::Stun, Self::FreezeTime],
        [Self::Seal, Self::SealTime],
    ];

    /// Whether later lines take their defaults from it, so that a line added for it must come first.
    pub fn is_inherited(self) -> bool {
        let settings = Self::GameDropY..=Self::MaxAttackTypes;
        settings.contains(&self) || matches!(self, Self::JumpHeight | Self::GrabDistance)
    }

    pub fn of(scope: Scope) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |field| field.spec().scope == scope)
    }
}

fields! { d;
    Global Always {
        BlockRatio "blockratio" "blockratio" Switch => d.game.globals.block_ratio;
        MpBlock "mpblock" "mpblock" Switch => d.game.globals.mp_block;
        NoChipDeath "nochipdeath" "nochipdeath" Switch => d.game.globals.no_chip_death;
        NoCost "nocost" "nocost" Switch => d.game.globals.no_cost;
        NoAirCancel "noaircancel" "noaircancel" Mode(0, 2) => d.game.globals.air_cancel;
        ComboDelay "combodelay" "combodelay" Ticks => d.game.globals.combo_delay;
        VersusDamage "versusdamage" "versusdamage" Switch => d.game.globals.versus_damage;
        AutoLand "autoland" "autoland" Mode(0, 2) => d.game.globals.auto_land;
        AjSpecial "ajspecial" "ajspecial" Mode(0, 4) => d.game.globals.special_key;
        EqualAirPause "equalairpause" "" Switch => d.game.globals.equal_air_pause;
        GameFlashZ "flash.z.source" "global_config_flash_z_source" Pixels => d.game.globals.flash.z_source;
        GameFlashLayer "flash.layer.source" "global_config_flash_layer_source" Pixels =>
            d.game.globals.flash.layer_source;
        GameFlashAdjust "flash.layer.adjust" "global_config_flash_layer_adjust" Pixels =>
            d.game.globals.flash.layer_adjust;
        GameDropY "dropv.y" "" Float => d.game.globals.drop.y;
        GameDropX "dropv.x" "" Float => d.game.globals.drop.x;
        GameDropZ "dropv.z" "" Float => d.game.globals.drop.z;
        GameJumpHeight "jumpheight" "jumpheight" Float => d.game.jump_height;
        GameGrabDistance "grabdistance" "grabdistance" Float => d.game.grab_distance;
        TypeMp "typemp" "" Mode(0, 2) => d.game.mp_type;
    }
    Global Asked {
        GameJumpSpeed "jumpspeed" "jumpspeed" Float => d.game.jump_speed;
        GameShyness "offscreen_noatk_factor" "offscreen_noatk_factor" Float => d.game.shyness;
        GameThrottleTime "noatk_duration" "noatk_duration" Seconds => d.game.throttle_time;
        MaxAttacks "maxattacks" "maxattacks" Pixels => d.game.max_attacks;
        MaxFollows "maxfollows" "maxfollows" Pixels => d.game.max_follows;
        MaxAttackTypes "maxattacktypes" "maxattacktypes" Pixels => d.game.max_attack_types;
    }
    Model Always {
        Health "health" "health" Int => d.model.health;
        Mp "mp" "mp" Int => d.model.magic.max;
        MpRate "mprate" "mprate" Int => d.model.magic.rate;
        ChargeRate "chargerate" "chargerate" Int => d.model.magic.charge_rate;
        WalkSpeed "speed" "speed" Speed => Or(&mut d.model.motion.speed, 1.0);
        JumpHeight "jumpheight" "jumpheight jump_height" Float => d.model.motion.jump_height;
        JumpSpeed "jumpspeed" "jumpspeed" Tenths => d.jump_speed();
        Antigravity "antigravity" "antigravity" Hundredths => d.model.motion.antigravity;
        Aggression "aggression" "aggression" Pixels => d.model.brain.aggression;
        Throttle "attackthrottle" "" Float => d.model.brain.throttle;
        EscapeHits "escapehits" "escapehits" Int => d.model.brain.escape_hits;
        BlockFlags "block_config" "" Mode(0, 31) => d.model.guard.config;
        BlockOdds "blockodds" "blockodds" Int => d.model.guard.odds;
        Threshold "thold" "thold" Int => d.model.guard.threshold;
        BlockPain "blockpain" "blockpain" Int => d.model.guard.pain;
        GuardPoints "guardpoints" "guardpoints" Int => d.model.guard.points;
        GuardRate "guardrate" "guardrate" Int => d.model.guard.rate;
        JugglePoints "jugglepoints" "jugglepoints" Int => d.model.juggle_points;
        KnockdownCount "knockdowncount" "knockdowncount" Float => d.model.knockdown_count;
        NoDrop "nodrop" "nodrop" Mode(0, 2) => d.model.no_drop;
        NoPain "nopain" "nopain" Switch => d.model.no_pain;
        RiseTime "risetime" "~risetime.rise" Ticks => d.model.rise_time;
        RiseInv "riseinv" "riseinv" Seconds => d.model.rise_invincibility;
        GrabDistance "grabdistance" "grabdistance" Float => d.model.grappling.distance;
        GrabForce "grabforce" "grabforce" Pixels => d.model.grappling.force;
        AntiGrab "antigrab" "antigrab" Pixels => d.model.grappling.resistance;
        PainGrab "paingrab" "paingrab" Pixels => d.model.grappling.resistance_unhurt;
        ThrowDamage "throwdamage" "throwdamage" Int => d.model.grappling.throw_damage;
    }
    Model Asked {
        SpeedF "speedf" "speedf" Loose => Or(&mut d.model.motion.speed, 1.0);
        JumpSpeedF "jumpspeedf" "jumpspeedf jump_speed" Loose => d.jump_speed();
        RunSpeed "running.speed" "~running" Tenths => d.model.motion.running.speed;
        RunSpeedF "run.speed.x" "run.speed.x" Float => d.model.motion.running.speed;
        RunJumpY "running.jump.y" "run.jump.y" Float => d.model.motion.running.jump_height;
        RunJumpX "running.jump.x" "run.jump.x" Float => d.model.motion.running.jump_distance;
        RunDepth "running.move.z" "run.move.z" Switch => d.model.motion.running.moves_in_depth;
        RunOn "running.jump.continue" "run.jump.continue" Switch => d.model.motion.running.outlasts_jump;
        MpMode "mpset.mode" "" Mode(0, 3) => d.header.mp_mode;
        MpStable "mpset.stable" "" Int => d.header.mp_stable;
        MpDropRate "mpset.droprate" "~mpdroprate" Int => d.model.magic.drop_rate;
        NoPassiveBlock "nopassiveblock" "" Switch => Flags(&mut d.model.guard.config, BlockConfig::ACTIVE);
        BlockBack "blockback" "" Switch => Flags(&mut d.model.guard.config, BlockConfig::BACK);
        HoldBlock "holdblock" "" Mode(0, 2) =>
            Flags(&mut d.model.guard.config, BlockConfig::HOLD_IMPACT | BlockConfig::HOLD_INFINITE);
        ThrottleTime "attackthrottle.time" "" Seconds => d.model.brain.throttle_time;
        Shyness "offscreen_noatk_factor" "offscreen_noatk_factor" Float => d.model.brain.offscreen_shyness;
        RiseAttackTime "risetime.riseattack" "" Ticks => d.model.rise_attack_time;
        RiseAttackType "riseattacktype" "riseattacktype" Switch => d.model.typed_rise_attack;
        MakeInv "makeinv" "makeinv" Seconds => d.model.spawn_invincibility;
        BackPain "backpain" "backpain" Switch => d.model.back_pain;
        FallDie "falldie" "falldie death" Mode(0, 2) => d.model.fall_die;
        NoDieBlink "nodieblink" "nodieblink" Mode(0, 3) => d.model.corpse;
        Lifespan "lifespan" "lifespan" Seconds => Or(&mut d.model.lifespan, i32::MAX);
        OffscreenKill "offscreenkill" "offscreenkill" Pixels => Or(&mut d.model.offscreen_kill, 0);
        Remove "remove" "remove" Switch => Not(&mut d.model.pierces);
        SummonKill "summonkill" "summonkill" Mode(0, 2) => d.model.summon_kill;
        ComboStyle "combostyle" "combostyle" Mode(0, 3) => d.header.combo_style;
        NoAtFlash "noatflash" "noatflash" Switch => d.model.own_flashes_only;
        Bounce "bounce" "bounce" Switch => d.model.motion.bounces;
        Facing "facing" "facing" Mode(0, 3) => d.model.motion.fixed_facing;
        TurnDelay "turndelay" "turndelay" Ticks => d.model.motion.turn_delay;
        Gravity "subject_to_gravity" "subject_to_gravity" Switch => Not(&mut d.model.motion.weightless);
        OnScreen "subject_to_screen" "subject_to_screen" Switch => Or(&mut d.model.motion.on_screen, false);
        MinZ "subject_to_minz" "subject_to_minz" Switch => d.model.motion.back_limit;
        MaxZ "subject_to_maxz" "subject_to_maxz" Switch => d.model.motion.front_limit;
        NoAdjustBase "no_adjust_base" "no_adjust_base" Switch => d.model.motion.keeps_base;
        GrabFinish "grabfinish" "grabfinish" Switch => d.model.grappling.finishes;
        ThrowFrameWait "throwframewait" "throwframewait" Pixels => d.model.grappling.throw_frame;
        ThrownSpeed "throw.dist" "" Float => d.model.grappling.thrown_speed;
        ThrownHeight "throw.height" "" Float => d.model.grappling.thrown_height;
        WeapLoss "weaploss" "" Mode(0, 3) => d.model.weapons.loss;
    }
    Defense Always {
        DefenseFactor "factor" "defense.factor" Float => d.defense.damage.factor;
        DefensePain "pain" "defense.pain" Int => d.defense.pain;
        DefenseKnockdown "knockdown" "defense.knockdown" Float => d.defense.knockdown;
        DefensePower "block.power" "defense.block.power" Int => d.defense.block_power;
        DefenseThreshold "block.threshold" "defense.block.threshold" Int => d.defense.block_threshold;
        DefenseRatio "block.ratio" "defense.block.ratio" Float =>
            Or(&mut d.defense.block_ratio, if d.game.globals.block_ratio { 0.25 } else { 0.0 });
        DefenseRoute "block.type" "defense.block.type" Mode(-1, 3) => d.defense.block_route;
    }
    Defense Asked {
        DefenseAdjust "damage.adjust" "defense.damage.adjust" Int => d.defense.damage.adjust;
        DefenseMin "damage.min" "defense.damage.min" Int => d.defense.damage.min;
        DefenseMax "damage.max" "defense.damage.max" Int => d.defense.damage.max;
        ChipAdjust "block.damage.adjust" "defense.block.damage.adjust" Int => d.defense.block_adjust;
        ChipMin "block.damage.min" "defense.block.damage.min" Int => d.defense.block_min;
        ChipMax "block.damage.max" "defense.block.damage.max" Int => d.defense.block_max;
    }
    Offense Always {
        OffenseFactor "factor" "offense offense.factor" Float => d.offense.factor;
    }
    Offense Asked {
        OffenseAdjust "damage.adjust" "offense.damage.adjust" Int => d.offense.adjust;
        OffenseMin "damage.min" "offense.damage.min" Int => d.offense.min;
        OffenseMax "damage.max" "offense.damage.max" Int => d.offense.max;
    }
    Animation Asked {
        RangeMin "range.min" "" Pixels => d.current.animation.range.x[0];
        RangeMax "range.max" "" Pixels => d.current.animation.range.x[1];
        RangeAMin "rangea.min" "" Pixels => d.current.animation.range.y[0];
        RangeAMax "rangea.max" "" Pixels => d.current.animation.range.y[1];
        RangeZMin "rangez.min" "" Pixels => d.current.animation.range.z[0];
        RangeZMax "rangez.max" "" Pixels => d.current.animation.range.z[1];
        RangeBMin "rangeb.min" "" Pixels => d.current.animation.range.base[0];
        RangeBMax "rangeb.max" "" Pixels => d.current.animation.range.base[1];
        Cost "energycost" "~mpcost ~energy_cost" Int => d.current.animation.cost.amount;
        CostMode "mponly" "mponly ~energycost.mode" Mode(0, 2) => d.current.animation.cost.payment;
        CostDisable "energycost.disable" "" Mode(-4, 0) => d.current.barred;
        BounceFactor "bouncefactor" "bouncefactor" Float => d.current.animation.bounce_factor;
        AttackOne "attackone" "attackone" Switch => d.current.animation.attack_one;
        ChargeTime "chargetime" "chargetime" WholeSeconds => d.current.animation.charge_time;
        Loop "loop" "" Switch => d.current.loops;
        LoopFirst "loop.first" "" Pixels => d.current.repeat.first;
        LoopEnd "loop.end" "" Pixels => d.current.repeat.end;
        LandFrame "landframe" "landframe" Frame => d.current.animation.land_frame;
        DropFrame "dropframe" "dropframe" Frame => d.current.animation.drop_frame;
        FlipFrame "flipframe" "flipframe" Frame => d.current.animation.flip_frame;
        UnsummonFrame "unsummonframe" "unsummonframe" Frame => d.current.animation.unsummon_frame;
        FollowAnim "followanim" "followanim" Mode(0, 127) => d.current.follow_up.number;
        FollowCond "followcond" "followcond" Mode(1, 5) => d.current.follow_up.when;
    }
    Animation Written {
        JumpFrame "jumpframe" "" Frame => d.current.jump_frame;
        JumpY "jumpframe.y" "" Float => d.current.jump.y;
        JumpX "jumpframe.x" "" Float => d.current.jump.x;
        JumpZ "jumpframe.z" "" Float => d.current.jump.z;
        DiveX "dive.x" "" Float => d.current.jump.x;
        DiveY "dive.y" "" Float => d.current.jump.y;
        CounterFirst "counterrange.first" "" Frame => d.current.counter_first;
        CounterLast "counterrange.last" "" Frame => d.current.counter_last;
        CounterCond "counterrange.cond" "" Mode(1, 4) => d.current.counter.when;
        CounterDamaged "counterrange.damaged" "" Switch => d.current.counter.damaged;
        ThrowFrame "throwframe" "" Frame => d.current.launch.throw_frame;
        ShootFrame "shootframe" "" Frame => d.current.launch.shoot_frame;
        TossFrame "tossframe" "" Frame => d.current.launch.toss_frame;
        LaunchX "projectile.x" "projectile_position_x" Pixels => Or(&mut d.current.launch.x, 0.0);
        LaunchY "projectile.y" "projectile_position_y" Pixels => d.current.launch.y;
        LaunchZ "projectile.z" "projectile_position_z" Pixels => d.current.launch.z;
        Toss "projectile.toss" "projectile_velocity_y" Float => Or(&mut d.current.launch.toss, 0.0);
        Star1 "starvelocity.1" "" Float => d.current.launch.star_velocity[0];
        Star2 "starvelocity.2" "" Float => d.current.launch.star_velocity[1];
        Star3 "starvelocity.3" "" Float => d.current.launch.star_velocity[2];
        SpawnFrame "spawnframe" "" Frame => d.current.spawn.frame;
        SpawnX "spawnframe.x" "" Float => d.current.spawn.position[0];
        SpawnY "spawnframe.y" "" Float => d.current.spawn.position[1];
        SpawnZ "spawnframe.z" "" Float => d.current.spawn.position[2];
        SpawnPlace "spawnframe.placement" "" Mode(0, 2) => d.current.spawn.placement;
        SummonFrame "summonframe" "" Frame => d.current.summon.frame;
        SummonX "summonframe.x" "" Float => d.current.summon.position[0];
        SummonY "summonframe.y" "" Float => d.current.summon.position[1];
        SummonZ "summonframe.z" "" Float => d.current.summon.position[2];
        SummonPlace "summonframe.placement" "" Mode(0, 2) => d.current.summon.placement;
        WeaponFrame "weaponframe" "" Frame => d.current.weapon_frame;
        Weapon "weaponframe.weapon" "" Mode(0, 127) => d.current.weapon.weapon;
        WeaponCarryOn "weaponframe.continue" "" Switch => d.current.weapon.carry_on;
    }
    Frame Always {
        Delay "delay" "delay" Centis => d.frame.duration;
    }
    Frame Asked {
        Move "move" "move" Pixels => d.frame.move_x;
        MoveA "movea" "movea" Pixels => d.frame.move_y;
        MoveZ "movez" "movez" Pixels => d.frame.move_z;
        SetA "seta" "seta" Pixels => d.frame.altitude;
        Idle "idle" "idle" Switch => d.frame.idle;
        OffsetX "offset.x" "" Pixels => d.offset[0];
        OffsetY "offset.y" "" Pixels => d.offset[1];
    }
    Attack Always {
        Damage "damage" "attack.damage.force ~force" Int => d.blow().attack.force;
        Knockdown "knockdown" "attack.reaction.fall.force" Int => d.blow().attack.knockdown;
        Penetrate "penetrate" "attack.block.penetrate ~noblock" Int => d.blow().attack.penetration;
        GuardCost "guardcost" "guardcost attack.block.cost" Int => d.blow().attack.guard_cost;
        Pause "pause" "attack.reaction.pause.time" Ticks => d.blow().attack.pause;
        BlowWidth "size.x" "attack.size.x ~width" Pixels => d.blow().area.width;
    }
    Attack Asked {
        BlowX "position.x" "attack.position.x" Pixels => d.blow().area.x;
        BlowY "position.y" "attack.position.y" Pixels => d.blow().area.y;
        BlowHeight "size.y" "attack.size.y ~height" Pixels => d.blow().area.height;
        BlowBack "depth" "attack.size.z.1 attack.size.z.background" Pixels => d.blow().area.back;
        BlowFront "size.z.2" "attack.size.z.2 attack.size.z.foreground" Pixels => d.blow().area.front;
        JuggleCost "jugglecost" "jugglecost" Int => d.blow().attack.juggle_cost;
        DropY "dropv.y" "attack.reaction.fall.velocity.y" Float => d.blow().attack.drop.y;
        DropX "dropv.x" "attack.reaction.fall.velocity.x" Float => d.blow().attack.drop.x;
        DropZ "dropv.z" "attack.reaction.fall.velocity.z" Float => d.blow().attack.drop.z;
        Otg "otg" "otg attack.ground.mode" Mode(0, 2) => d.blow().attack.ground;
        NoKill "nokill" "nokill attack.damage.lethal.disable" Switch => d.blow().attack.no_kill;
        NoReflect "noreflect" "noreflect attack.reaction.pain.disable" Switch => d.blow().attack.no_pain;
        Steal "steal" "attack.damage.steal" Switch => d.blow().attack.steal;
        Immunity "invincible.time" "attack.reaction.invincible.time" Ticks => d.blow().attack.immunity;
        Freezes "freeze.mode" "attack.reaction.freeze.mode" Switch => d.blow().freezes;
        FreezeTime "freeze.time" "attack.reaction.freeze.time" Ticks => d.blow().freeze_time;
        LandDamage "damageonlanding" "attack.damage.land.force" Int => d.blow().attack.landing_damage;
        Blast "damageonlanding.mode" "attack.damage.land.mode" Switch => d.blow().attack.blast;
        StayDown "staydown" "attack.staydown.rise.time" Ticks => d.blow().attack.stay_down;
        StayDownAttack "staydown.riseattack" "attack.staydown.attack.time" Ticks => d.blow().attack.stay_down_attack;
        Direction "forcedirection" "forcedirection attack.reaction.reposition.direction" Mode(-2, 4) =>
            d.blow().attack.direction;
        GrabIn "grabin" "attack.reaction.reposition.mode" Mode(0, 2) => d.blow().grab_mode;
        GrabInDistance "grabin.distance" "attack.reaction.reposition.distance" Float => d.blow().grab_distance;
        SealTime "seal.time" "attack.seal.time" Ticks => d.blow().seal_time;
        SealCost "seal.cost" "attack.seal.cost" Int => d.blow().seal_cost;
        DotSlot "dot.index" "attack.damage.recursive.index" Mode(0, 15) => d.blow().over_time.slot;
        DotTime "dot.time" "attack.damage.recursive.time" Centis => d.blow().over_time.duration;
        DotMode "dot.mode" "~attack.damage.recursive.mode" Mode(0, 5) => d.blow().over_time;
        DotForce "dot.force" "attack.damage.recursive.force" Int => d.blow().over_time.force;
        DotRate "dot.rate" "attack.damage.recursive.rate" Centis => d.blow().over_time.interval;
        NoFlash "noflash" "attack.effect.hit.flash.disable" Switch => d.blow().attack.effects.no_flash;
        BlowFlashZ "flash.z.source" "attack.effect.hit.flash.z.source" Pixels =>
            d.blow().attack.effects.sources.z_source;
        BlowFlashLayer "flash.layer.source" "attack.effect.hit.flash.layer.source" Pixels =>
            d.blow().attack.effects.sources.layer_source;
        BlowFlashAdjust "flash.layer.adjust" "attack.effect.hit.flash.layer.adjust" Pixels =>
            d.blow().attack.effects.sources.layer_adjust;
    }
    Attack Written {
        Stun "stun" "~freeze" Seconds => d.blow().freeze_time;
        Seal "seal" "" WholeSeconds => d.blow().seal_time;
    }
    Body Asked {
        BodyX "bbox.position.x" "bbox.position.x" Pixels => d.body().area.x;
        BodyY "bbox.position.y" "bbox.position.y" Pixels => d.body().area.y;
        BodyWidth "bbox.size.x" "bbox.size.x" Pixels => d.body().area.width;
        BodyHeight "bbox.size.y" "bbox.size.y" Pixels => d.body().area.height;
        BodyBack "bbox.size.z.1" "bbox.size.z.1 bbox.size.z.background" Pixels => d.body().area.back;
        BodyFront "bbox.size.z.2" "bbox.size.z.2 bbox.size.z.foreground" Pixels => d.body().area.front;
        BodyFlashZ "bbox.flash.z.source" "bbox.effect.hit.flash.z.source" Pixels => d.body().flash.z_source;
        BodyFlashLayer "bbox.flash.layer.source" "bbox.effect.hit.flash.layer.source" Pixels =>
            d.body().flash.layer_source;
        BodyFlashAdjust "bbox.flash.layer.adjust" "bbox.effect.hit.flash.layer.adjust" Pixels =>
            d.body().flash.layer_adjust;
    }
}
