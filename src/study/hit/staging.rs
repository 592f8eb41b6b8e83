//! Plays a move up to one of its boxes, and puts a defender in its way.

use std::sync::Arc;

use super::{HitQuery, Posture};
use crate::kernels::model::{
    Anim, Area, Attack, Frame, Ground, Kind, Model, ModelId, Property, Reaction, Role, Rules, Strike, Ticks,
};
use crate::kernels::{BlowRecord, Control, Puppet, Snapshot, World};
use crate::study::sparring::{ATTACKER, CROWD, DEFENDER, PATIENCE, Sparring, fighter, leave_nothing_to_chance};
use crate::{Error, Result};

/// So far in depth that no box reaches it.
const WINGS: f32 = 100_000.0;
const AIR: f32 = 20.0;
/// For a model whose health is set only by the levels that spawn it.
const STAND_IN_HEALTH: i32 = 100;

/// One attack box of a move, or of something that the move brings.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackBox {
    /// The model that has it.
    pub model: ModelId,
    /// The animation that has it.
    pub anim: Anim,
    /// The frames that show it.
    pub frames: Vec<u16>,
    /// When it first shows, in ticks from the start of the move.
    pub tick: Ticks,
    /// What it does.
    pub attack: Attack,
    area: Area,
}

/// The boxes that a move shows when it misses, in the order in which they come.
pub(super) fn boxes(sparring: &Sparring, attacker: ModelId, anim: Anim) -> Vec<AttackBox> {
    let rules = &sparring.rules_for(attacker, anim, attacker).0;
    let matchup = sparring.matchup(rules, &[(attacker, STAND_IN_HEALTH, Control::Passive)]);
    let mut world = sparring.world(&matchup, 1);
    let mut boxes = Vec::<AttackBox>::new();
    play(&mut world, anim, |world, tick| {
        for it in world.entities(0).filter(Puppet::attacked).map(|entity| entity.snapshot()) {
            for (area, attack) in shown(rules, &it) {
                let same = |old: &&mut AttackBox| {
                    (old.model, old.anim, old.area, old.attack) == (it.model, it.anim, area, attack)
                };
                match boxes.iter_mut().find(same) {
                    Some(old) if old.frames.contains(&it.frame) => {}
                    Some(old) => old.frames.push(it.frame),
                    None => {
                        boxes.push(AttackBox {
                            model: it.model,
                            anim: it.anim,
                            frames: vec![it.frame],
                            tick,
                            attack,
                            area,
                        });
                    }
                }
            }
        }
        None::<()>
    });
    boxes
}

/// Starts the move, and steps until `watch` finds something or all is over.
fn play<T>(world: &mut World, anim: Anim, mut watch: impl FnMut(&World, Ticks) -> Option<T>) -> Option<T> {
    world.step();
    fighter(world, 0, ATTACKER)?.demonstrate(anim, None);
    for tick in 0..PATIENCE {
        world.step();
        let (found, all) = (watch(world, tick), world.entities(0).map(|it| it.snapshot()).collect::<Vec<_>>());
        let over = all.iter().all(|it| it.member.is_some() && (it.idle || it.team == DEFENDER));
        if found.is_some() || over || all.len() > CROWD {
            return found;
        }
    }
    None
}

fn frame<'r>(rules: &'r Rules, it: &Snapshot) -> Option<&'r Frame> {
    rules.models[it.model.0 as usize].animation(it.anim)?.frames.get(usize::from(it.frame))
}

fn shown<'r>(rules: &'r Rules, it: &Snapshot) -> impl Iterator<Item = (Area, Attack)> + use<'r> {
    let attacks = rules.models[it.model.0 as usize].animation(it.anim).map_or(&[][..], |it| &it.attacks);
    let strikes = frame(rules, it).into_iter().flat_map(|frame| &frame.strikes);
    strikes.map(move |strike| (strike.area, attacks[usize::from(strike.attack)]))
}

/// The blow of one box, with its owner as it struck and the defender afterwards.
pub(super) fn strike(
    sparring: &Sparring,
    [attacker, defender]: [ModelId; 2],
    anim: Anim,
    chosen: &AttackBox,
    query: &HitQuery,
) -> Result<(BlowRecord, Snapshot, Snapshot)> {
    let (roster, (mut rules, dummy)) = (&sparring.roster, sparring.rules_for(attacker, anim, defender));
    keep_one_box(&mut rules, chosen);
    leave_nothing_to_chance(&mut rules.models[chosen.model.0 as usize]);
    let (name, model) = (roster.name(defender), roster.model(defender));
    let pose = match query.posture {
        Posture::Blocking => Anim::Role(Role::Block),
        Posture::Lying => Anim::plain(Reaction::Fall),
        Posture::Idle | Posture::Airborne => Anim::Role(Role::Idle),
    };
    if model.animation(pose).is_none() {
        let error = Error::new(format!("{name} has no `{}` animation", roster.anim_name(defender, pose)));
        return Err(error.help("pick another state, or another defender with --on"));
    }
    if query.health.is_some_and(|health| health <= 0) {
        return Err(Error::new("the defender's health must be above 0"));
    }
    let full = |model: &Model| if model.health > 0 { model.health } else { STAND_IN_HEALTH };
    let control = if model.kind == Kind::Player { Control::Keys } else { Control::Passive };
    let (own, theirs) = (full(roster.model(attacker)), full(model).max(query.health.unwrap_or(0)));
    let matchup = sparring.matchup(&rules, &[(attacker, own, Control::Passive), (dummy, theirs, control)]);

    // The box keeps its height if that reaches the body, and is otherwise brought to it.
    let attempt = |keep_height: bool| {
        let mut world = sparring.world(&matchup, 1);
        fighter(&world, 0, DEFENDER)?.place([sparring.spot()[0], 0.0, WINGS], false);
        let serial = play(&mut world, anim, |world, _| {
            let all = world.entities(0).filter(Puppet::attacked).map(|entity| entity.snapshot());
            let mut owners = all.filter(|it| (it.model, it.anim) == (chosen.model, chosen.anim));
            owners.find(|it| it.frame == query.frame.unwrap_or(chosen.frames[0])).map(|it| it.serial)
        })?;
        let (striker, target) = (world.entity(0, serial)?, fighter(&world, 0, DEFENDER)?);
        world.entities(0).filter(|it| ![serial, target.snapshot().serial].contains(&it.snapshot().serial)).for_each(
            |bystander| {
                bystander.place([0.0, 0.0, -WINGS], true);
            },
        );
        pose_for(&target, pose, query);
        line_up(&rules, &striker, &target, chosen.area, keep_height, query)?;
        let before = striker.snapshot();
        let target_before = target.snapshot();
        world.fix_block_roll(0, Some(query.roll));
        world.strike();
        let record = *world.blows().iter().find(|it| it.attacker == Some(serial) && it.evidence.is_some())?;
        let gone = Snapshot { dead: true, health: record.event.health_after, ..target_before };
        let after = fighter(&world, 0, DEFENDER).map_or(gone, |it| it.snapshot());
        Some((record, before, Snapshot { model: defender, ..after }))
    };
    attempt(true).or_else(|| attempt(false)).ok_or_else(|| {
        let help = match (query.posture, chosen.attack.ground) {
            (Posture::Lying, Ground::Standing) => "only a box with `otg` reaches the floor".to_owned(),
            (Posture::Lying, _) => format!("{name} needs a `bbox` in the last frame of its fall"),
            (_, Ground::Lying) => "it has `otg 2`, so try --state lying".to_owned(),
            _ => format!("look at {name}'s `bbox` and `jugglepoints`, and the box's `jugglecost` and `candamage`"),
        };
        Error::new(format!("{} passes through {name} in this state", query.attack)).help(help)
    })
}

/// Drops the boxes that share a frame with the chosen one, since the first to overlap would strike.
fn keep_one_box(rules: &mut Rules, chosen: &AttackBox) {
    let model = Arc::make_mut(&mut rules.models[chosen.model.0 as usize]);
    for animation in model.animations.iter_mut().filter(|it| it.id == chosen.anim).map(Arc::make_mut) {
        let is_chosen =
            |it: &Strike| (it.area, animation.attacks[usize::from(it.attack)]) == (chosen.area, chosen.attack);
        for frame in animation.frames.iter_mut().filter(|frame| frame.strikes.iter().any(is_chosen)) {
            frame.strikes.retain(is_chosen);
        }
    }
}

fn pose_for(target: &Puppet, pose: Anim, query: &HitQuery) {
    if query.posture == Posture::Lying {
        target.lay_down()
    } else {
        target.play(pose)
    }
    for (property, value) in
        [(Property::Health, query.health), (Property::Mp, query.mp), (Property::GuardPoints, query.guard)]
    {
        value.inspect(|value| target.set(property, *value));
    }
}

/// Puts the middle of the target's body at the middle of the box.
fn line_up(
    rules: &Rules,
    striker: &Puppet,
    target: &Puppet,
    area: Area,
    keep_height: bool,
    query: &HitQuery,
) -> Option<()> {
    let body = frame(rules, &target.snapshot())?.bodies.first()?.area;
    let Snapshot { position: [x, y, z], right, .. } = striker.snapshot();
    let (faces_right, height) =
        (right == query.facing_away, if query.posture == Posture::Airborne { AIR } else { 0.0 });
    let ahead = |area: Area, right| (area.x as f32 + area.width as f32 / 2.0).trunc() * if right { 1.0 } else { -1.0 };
    let below = |area: Area| (area.y as f32 + area.height as f32 / 2.0).trunc();
    target.place([x.trunc() + ahead(area, right) - ahead(body, faces_right), height, z], faces_right);
    striker.place([x, if keep_height { y } else { height - below(body) + below(area) }, z], right);
    Some(())
}
