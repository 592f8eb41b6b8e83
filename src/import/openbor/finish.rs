//! What is settled only once a model's last line has been read.

use std::sync::Arc;

use super::draft::{Arrival, Arsenal, Draft, Move};
use super::game::Mod;
use super::keys;
use crate::kernels::model::{
    Anim, Animation, Counter, FollowUp, Jump, Kind, Launch, Model, ModelId, Reaction, Spawn, Subtype, TICKS_PER_SECOND,
    WeaponChange,
};

/// More than any `grabforce`.
const UNGRABBABLE: i32 = 1 << 29;

/// Fills in the defaults that hang on the whole file, in the draft, where parameters find them.
pub fn settle(draft: &mut Draft) {
    let model = &mut draft.model;
    if model.rise_time == -1 {
        let rise_attack = draft.moves.iter().any(|it| it.animation.id == Anim::plain(Reaction::RiseAttack));
        model.rise_time = if model.kind == Kind::Player { TICKS_PER_SECOND >> u8::from(rise_attack) } else { 0 };
    }
    if model.brain.offscreen_shyness == 0.0 {
        model.brain.offscreen_shyness = draft.game.shyness;
    }
}

/// `holder` has the projectiles of the model whose armed form this is.
pub fn model(draft: Draft, game: &Mod, holder: Option<Arsenal>) -> Model {
    let Draft { game: settings, mut model, header, moves, .. } = draft;
    let motion = &mut model.motion;
    motion.speed = motion.speed.filter(|speed| *speed != 0.0);
    motion.jump_speed = motion.jump_speed.filter(|speed| *speed >= 0.0);
    if holder.is_some() && model.kind == Kind::Other {
        // An armed form moves by its holder's rules.
        (motion.weightless, motion.keeps_base, motion.back_limit, motion.front_limit) = (false, false, true, true);
    }
    model.offscreen_kill = model.offscreen_kill.filter(|limit| *limit != 0);
    // A negative time only stops the blinking.
    (model.rise_invincibility, model.spawn_invincibility) =
        (model.rise_invincibility.abs(), model.spawn_invincibility.abs());
    (model.chain_by_range, model.chain_on_miss) = (header.combo_style & 1 != 0, header.combo_style & 2 != 0);
    if header.ungrabbable {
        model.grappling.resistance = UNGRABBABLE;
    }
    model.rider = model.rider.filter(|_| model.subtype == Subtype::Biker);
    match (settings.mp_type, header.mp_mode) {
        (2.., _) => model.magic.gain_below = i32::MIN,
        (_, 1) => model.magic.gain_below = header.mp_stable,
        (_, 2) => (model.magic.gain_below, model.magic.drop_above) = (i32::MIN, header.mp_stable),
        (_, 3) => (model.magic.gain_below, model.magic.drop_above) = (header.mp_stable, header.mp_stable),
        _ => {}
    }
    model.defense.own.sort_by_key(|own| own.0);
    model.offense.own.sort_by_key(|own| own.0);

    // The game's own Knife, Shot and Star serve only once something has loaded them.
    let loaded = |name| game.find(name).filter(|id| header.loads.contains(id) || game.listed(*id).at_start);
    let (own, held) = (header.arsenal, holder.filter(|_| !model.weapons.stands_alone).unwrap_or_default());
    let (knife, fleeting) = (own.knife.or(held.knife), own.fleeting.or(held.fleeting));
    let arsenal = Arsenal {
        knife: if fleeting.is_some() { knife } else { knife.or_else(|| loaded("knife")).or_else(|| loaded("shot")) },
        fleeting,
        star: own.star.or(held.star).or_else(|| loaded("star")),
        bomb: own.bomb.or(held.bomb),
    };
    let max_follows = settings.max_follows.clamp(4, u16::MAX.into()) as u16;
    model.animations = moves.into_iter().map(|it| Arc::new(animation(it, model.kind, arsenal, max_follows))).collect();
    keys::bind_defaults(&mut model);
    model
}

fn animation(written: Move, kind: Kind, arsenal: Arsenal, max_follows: u16) -> Animation {
    let launch = launch(&written, arsenal);
    let Move { mut animation, follow_up, counter, weapon, entity, .. } = written;
    let [least, most] = &mut animation.range.x;
    *least -= i32::from(least == most);
    animation.cost.disabled = is_barred(written.barred, kind);
    let counter_frames = written.counter_last.map(|last| [written.counter_first.unwrap_or(0), last]);
    let arrival = |Arrival { frame, position, placement }, model: Option<ModelId>| {
        Some(Spawn { frame: frame?, model: model?, position, placement })
    };
    Animation {
        repeat: written.loops.then_some(written.repeat),
        jump: written.jump_frame.map(|frame| Jump { frame, velocity: written.jump }),
        follow_up: (follow_up.number > 0)
            .then_some(FollowUp { number: follow_up.number.min(max_follows), ..follow_up }),
        counter: counter_frames.map(|frames| Counter { frames, ..counter }),
        launch,
        spawn: arrival(written.spawn, entity),
        summon: arrival(written.summon, entity),
        weapon_change: written.weapon_frame.map(|frame| WeaponChange { frame, ..weapon }),
        ..animation
    }
}

/// DISABLE is a group of types, or the engine's number for one type.
fn is_barred(disable: i32, kind: Kind) -> bool {
    matches!(
        (disable, kind),
        (-1, _) | (-2 | -4 | 8, Kind::Enemy) | (-2 | -3 | 4096, Kind::Npc) | (-3 | -4, Kind::Player)
    )
}

/// Names only the projectiles that the animation can really fire, since a fight needs each one that is named.
fn launch(written: &Move, model: Arsenal) -> Option<Launch> {
    let (launch, own) = (written.launch, written.arsenal);
    let [throws, shoots, tosses] = [launch.throw_frame, launch.shoot_frame, launch.toss_frame].map(|it| it.is_some());
    let choices = [(own.knife, false), (own.fleeting, true), (model.knife, false), (model.fleeting, true)];
    let (knife, fleeting) = choices.into_iter().find(|choice| choice.0.is_some()).unwrap_or_default();
    let own_knife = own.knife.or(own.fleeting).is_some();
    (throws || shoots || tosses).then_some(Launch {
        knife: knife.filter(|_| shoots || (throws && (own_knife || own.star.is_none()))),
        star: own.star.or(model.star).filter(|_| throws && !own_knife),
        bomb: own.bomb.or(model.bomb).filter(|_| tosses),
        stars_in_air: !own_knife,
        fleeting,
        ..launch
    })
}
