//! The commands that start an animation, add its frames and set what happens on them.

use super::draft::{self, Draft, Move};
use super::fields::Field::{self, *};
use super::names;
use super::reader::Reader;
use super::text::{self, Line};
use crate::error::{Error, Result};
use crate::kernels::model::{Anim, Area, Body, Frame, Kind, Range, Reaction, Role, Strike, Velocity};
use crate::roster::Engine;

const MAX_FRAMES: usize = 4000;
const MAX_ANIMATIONS: usize = 4000;

pub fn start(r: &mut Reader) -> Result<()> {
    let name = r.line().word(1);
    let id = names::anim(name).ok_or_else(|| Error::unknown("animation", name, names::anim_names()))?;
    close(r);
    let draft = &mut r.draft;
    draft.moves.retain(|earlier| earlier.animation.id != id);
    if draft.moves.len() == MAX_ANIMATIONS {
        return Err(Error::new(format!("the limit is {MAX_ANIMATIONS} animations a model")).help("split the model"));
    }
    if let Some(report) = &mut r.report {
        report.left_out.retain(|(_, anim, _)| *anim != Some(id));
        report.scripts.retain(|(_, anim)| *anim != Some(id));
    }
    (draft.current, draft.animating) = (usual(draft, id, r.game.engine), true);
    // Only the delay outlasts an animation.
    (draft.frame, draft.offset) = (Frame { duration: draft.frame.duration, ..Frame::default() }, [0; 2]);
    draft.blows.clear();
    draft.bodies.clear();
    let step = r.step;
    r.trace.iter_mut().for_each(|trace| trace.open(step));
    r.add_lines(step);
    r.draft.box_index = 0;
    if names::is_left_out(id) {
        r.leave_out(Some(id), &format!("anim {}", names::anim_name(id)));
    }
    Ok(())
}

/// An animation before any of its lines.
fn usual(draft: &Draft, id: Anim, engine: Engine) -> Move {
    let jump_height = draft.model.motion.jump_height;
    let (height, depth) = (jump_height as i32, draft.model.grappling.distance as i32 / 3);
    let x = match id {
        Anim::Role(Role::Block) => [1, 100],
        Anim::Role(Role::Upper) => [-10, 120],
        Anim::Role(Role::Jump) => [50, 60],
        Anim::Role(Role::JumpAttack) if jump_height == 4.0 => [150, 200],
        _ => [-10, 20 * height],
    };
    let y = if engine == Engine::V3 { [-1000, 1000] } else { [-10 * height, 20 * height] };
    let mut new = Move::new(id);
    new.animation.range = Range { x, y, z: [-depth, depth], base: y };
    match id {
        Anim::Reaction { reaction: Reaction::Fall, .. } => new.animation.bounce_factor = 4.0,
        Anim::Role(Role::Special) => new.animation.cost.amount = 6,
        Anim::Role(role) => new.animation.attack_one = (Role::GrabAttack..=Role::GrabDown2).contains(&role),
        _ => {}
    }
    new
}

/// Ends the animation being written, if there is one.
pub fn close(r: &mut Reader) {
    if r.draft.animating {
        r.trace.iter_mut().for_each(|trace| trace.close(&mut r.draft));
        let done = std::mem::replace(&mut r.draft.current, Move::new(Anim::Other(0)));
        r.draft.moves.push(done);
        r.draft.animating = false;
    }
}

pub fn too_early(line: Line) -> Error {
    Error::new(format!("`{}` comes before any animation", line.word(0))).help("put an `anim` line above it")
}

pub fn frame(r: &mut Reader) -> Result<()> {
    if !r.draft.animating {
        return Err(too_early(r.line()));
    } else if r.draft.current.animation.frames.len() == MAX_FRAMES {
        return Err(Error::new(format!("the limit is {MAX_FRAMES} frames an animation")).help("use `loop` to repeat"));
    }
    let step = r.step;
    r.add_lines(step);
    r.trace.iter_mut().for_each(|trace| trace.frame(&mut r.draft, step));
    let Draft { frame, offset, blows, bodies, current, model, box_index, .. } = &mut r.draft;
    let shifted = |area: Area| Area { x: area.x - offset[0], y: area.y - offset[1], ..area };
    let bodies = bodies.iter().filter(|it| draft::is_on(&it.area)).map(|it| Body { area: shifted(it.area), ..*it });
    let attacks = &mut current.animation.attacks;
    let strikes = blows.iter().filter(|blow| draft::is_on(&blow.area)).map(|blow| {
        let (attack, mut area) = (blow.settled(), shifted(blow.area));
        if [area.back, area.front] == [0; 2] {
            [area.back, area.front] = [(model.grappling.distance / 3.0 + 1.0) as i32; 2];
        }
        let index = attacks.iter().rposition(|known| *known == attack).unwrap_or_else(|| {
            attacks.push(attack);
            attacks.len() - 1
        });
        Strike { area, attack: index as u16 }
    });
    let frame =
        Frame { bodies: bodies.collect(), strikes: strikes.collect(), altitude: frame.altitude.max(0), ..*frame };
    current.animation.frames.push(frame);
    *box_index = 0;
    Ok(())
}

pub fn jump(r: &mut Reader) -> Result<()> {
    r.trace.iter_mut().for_each(|trace| trace.forget(&[DiveX, DiveY]));
    r.words(&[JumpFrame, JumpY], 1);
    if !r.line().word(3).is_empty() {
        r.words(&[JumpX, JumpZ], 3);
        return Ok(());
    }
    // The short form leaves the rest to the model's type.
    let Draft { model, current, .. } = &mut r.draft;
    let (y, x) = match (current.jump.y > 0.0, model.kind) {
        (true, Kind::Enemy | Kind::Npc) => (current.jump.y, 1.3),
        (true, _) => (current.jump.y, 0.0),
        (false, Kind::Player) => (model.motion.jump_height / 2.0, 2.0),
        (false, _) => (model.motion.jump_height, 0.0),
    };
    current.jump.y = y;
    r.imply(JumpX, x);
    r.imply(JumpZ, 0.0);
    Ok(())
}

/// X is the first word and Y, which points down, the second.
pub fn dive(r: &mut Reader, fields: &[Field]) -> Result<()> {
    r.trace.iter_mut().for_each(|trace| trace.forget(&[JumpFrame, JumpX, JumpY, JumpZ, DiveX, DiveY]));
    let current = &mut r.draft.current;
    (current.animation.weightless, current.jump_frame, current.jump) = (true, Some(0), Velocity::default());
    fields.iter().for_each(|field| r.word(*field, if *field == DiveX { 1 } else { 2 }));
    r.draft.current.jump.y = 0.0 - r.draft.current.jump.y;
    Ok(())
}

pub fn counter_frame(r: &mut Reader) -> Result<()> {
    r.words(&[CounterFirst, CounterCond, CounterDamaged], 1);
    r.draft.current.counter_last = r.draft.current.counter_first;
    r.claim(CounterLast);
    Ok(())
}

pub fn launch(r: &mut Reader, frame: Field) -> Result<()> {
    r.word(frame, 1);
    if text::whole(r.line().word(2)).is_some_and(|height| height != 0.0) {
        r.word(LaunchY, 2);
    }
    if frame == TossFrame {
        r.draft.current.launch.toss = None;
        r.trace.iter_mut().for_each(|trace| trace.forget(&[Toss]));
    }
    Ok(())
}

pub fn projectile_offense(r: &mut Reader) -> Result<()> {
    r.draft.current.launch.parent_offense = r.keywords(&[("parent", true), ("self", false)]) == [true];
    Ok(())
}

/// A spawned item can be picked up. A thrown one cannot.
pub fn entity(r: &mut Reader) -> Result<()> {
    let name = r.line().word(1);
    r.draft.current.entity = r.model(name);
    let listing = r.draft.current.entity.filter(|_| r.report.is_some()).and_then(|id| r.game.listing(id).ok());
    if listing.and_then(|it| it.lines("type").next_back()).is_some_and(|line| line.has(1, "item")) {
        r.leave_out(r.anim(), &format!("type item of {name}"));
    }
    Ok(())
}

/// Its last six values are two left corners, two right corners, depth and height. With no height it is off, and
/// with no width there is nothing to stand on.
pub fn platform(r: &mut Reader) -> Result<()> {
    let line = r.line();
    let first = if line.word(7).is_empty() { 1 } else { 3 };
    let [far_left, near_left, far_right, near_right, _, height] =
        std::array::from_fn(|index| text::fraction(line.word(first + index)).unwrap_or(0.0));
    if height != 0.0 && (far_left < far_right || near_left < near_right) {
        r.leave_out(r.anim(), "platform");
    }
    Ok(())
}
