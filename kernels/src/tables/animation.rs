//! An animation's frames as rows that are copied into columns on entry.

use std::ops::Deref;
use std::sync::Arc;

use crate::lanes::{Int, Lanes, One};
use crate::model::{Anim, Animation, Area, Range, Reaction, Role, Ticks, Trigger, When};
use crate::rules::overlap::{Extent, Span};
use crate::{MAX_TICKS, NEVER};

/// In place of a frame number: the animation is over.
pub(crate) const END: u16 = u16::MAX;

/// The box around all of a frame's boxes, with each axis in one word. It only finds the contacts that are worth an
/// exact test, so ends beyond 16 bits are pulled in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Packed(pub [i32; 3]);

impl Packed {
    fn around(areas: impl Iterator<Item = Area>) -> Self {
        let ends = |span: Span<One>| [span.least.get(), span.most.get()];
        let hull = areas
            .map(Extent::from)
            .map(|extent| [extent.x, extent.y, extent.z].map(ends))
            .reduce(|a, b| std::array::from_fn(|axis| [a[axis][0].min(b[axis][0]), a[axis][1].max(b[axis][1])]));
        let short = |end: i32| end.clamp(i16::MIN.into(), i16::MAX.into());
        Self(hull.unwrap_or_default().map(|[least, most]| short(most) << 16 | short(least) & 0xffff))
    }

    #[inline(always)]
    pub fn span<L: Lanes>(word: Int<L>) -> Span<L> {
        Span { least: (word << 16) >> 16, most: word >> 16 }
    }
}

/// How long until which frame.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub duration: Ticks,
    pub next: u16,
}

/// What entering a frame changes.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// One frame on, and as far on as nothing changes. See [`Detail`](crate::buffers::Detail).
    pub strides: [Stride; 2],
    pub moves: [f32; 2],
    pub body: Packed,
    pub strike: Packed,
    /// The next frame when the animation runs backwards.
    pub previous: u16,
    pub exposed: bool,
    pub striking: bool,
    /// It has an attack box with penetration below 1, which a computer fighter anticipates.
    pub blockable: bool,
    pub nudges: bool,
    /// Entering it does more than the fields above say.
    pub eventful: bool,
}

/// What a person who has seen a move knows of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Threat {
    /// How far ahead of where it starts its boxes begin and end.
    pub reach: [i32; 2],
    /// Half its depth.
    pub depth: i32,
}

/// The fields that every start of an animation reads come first, to share a cache line.
#[repr(C, align(64))]
pub(crate) struct AnimationTable {
    pub rows: Box<[Row]>,
    /// These five are the source's, a pointer nearer.
    pub id: Anim,
    pub cooldown: Ticks,
    pub weight: Option<u16>,
    pub drop_frame: Option<u16>,
    pub weightless: bool,
    /// Starting it counts as using a move.
    pub is_move: bool,
    /// Its place in the model's table.
    pub index: u16,
    source: Arc<Animation>,
    pub range: Range,
    /// Set if it can hurt.
    pub threat: Option<Threat>,
    /// Keys can do something in the middle of it.
    pub interruptible: bool,
}

impl Deref for AnimationTable {
    type Target = Animation;

    fn deref(&self) -> &Animation {
        &self.source
    }
}

impl AnimationTable {
    pub fn new(source: Arc<Animation>, index: u16, triggers: &[Trigger]) -> Self {
        let frames = &source.frames[..source.frames.len().min(END.into())];
        let count = frames.len() as u16;
        let cues = cues(&source, triggers);
        let rows = frames.iter().zip(0..).map(|(frame, number)| Row {
            strides: [stride(&source, number, count); 2],
            moves: [frame.move_x as f32, frame.move_z as f32],
            body: Packed::around(frame.bodies.iter().map(|body| body.area)),
            strike: Packed::around(frame.strikes.iter().map(|strike| strike.area)),
            previous: number.checked_sub(1).unwrap_or(if source.repeat.is_some_and(|it| it.end == 0) {
                count - 1
            } else {
                END
            }),
            exposed: !frame.bodies.is_empty(),
            striking: !frame.strikes.is_empty(),
            blockable: frame.strikes.iter().any(|strike| source.attacks[usize::from(strike.attack)].penetration < 1),
            eventful: cues.contains(&number) || frame.move_y | frame.altitude != 0,
            nudges: frame.move_x | frame.move_z != 0,
        });
        let threat = threat(&source);
        let is_move = match source.id {
            Anim::Reaction { reaction, .. } => reaction == Reaction::RiseAttack,
            Anim::Role(role) => threat.is_some() || matches!(role, Role::Grab | Role::Throw | Role::Special),
            Anim::Alternative(..) => threat.is_some(),
            _ => true,
        };
        let interruptible = !source.cancels.is_empty() || frames.iter().any(|frame| frame.idle);
        let Animation { id, cooldown, weight, drop_frame, weightless, range, .. } = *source;
        let rows = rows.collect();
        Self {
            rows,
            id,
            cooldown,
            weight,
            drop_frame,
            weightless,
            is_move,
            index,
            range,
            threat,
            interruptible,
            source,
        }
    }

    /// Whether entering frame `next` after frame `first` would change nothing but the frame's number.
    fn flows(&self, first: usize, next: usize) -> bool {
        let (a, b, row) = (&self.frames[first], &self.frames[next], &self.rows[next]);
        let alike = (&a.bodies, &a.strikes, a.idle) == (&b.bodies, &b.strikes, b.idle);
        let plain = a.move_x | a.move_y | a.move_z | a.altitude == 0 && !(row.nudges || row.eventful);
        alike && plain && a.duration > 0 && b.duration > 0
    }

    /// Whether it loops for ever through frames that are all alike.
    pub fn is_monotonous(&self) -> bool {
        let flows_on = |(number, row): (usize, &Row)| row.strides[0].next != END && self.flows(0, number);
        self.rows.iter().enumerate().all(flows_on) && !self.reads_frame_numbers()
    }

    fn reads_frame_numbers(&self) -> bool {
        let by_number = self.land_frame.is_some() || self.drop_frame.is_some() || self.counter.is_some();
        by_number || !self.cancels.is_empty() || self.id == Anim::Role(Role::Throw)
    }

    /// Lets the long stride of each frame run on through those like it.
    pub fn lengthen_strides(&mut self) {
        if self.is_monotonous() {
            self.rows.iter_mut().for_each(|row| row.strides[1].duration = NEVER);
        } else if !self.reads_frame_numbers() {
            for number in (1..self.rows.len()).rev() {
                let (own, later) = (self.rows[number - 1].strides[0], self.rows[number].strides[1]);
                if usize::from(own.next) == number && self.flows(number - 1, number) && later.duration < MAX_TICKS {
                    self.rows[number - 1].strides[1] = Stride { duration: own.duration + later.duration, ..later };
                }
            }
        }
    }

    /// Whether a model that plays it can touch a fight at all.
    pub fn matters(&self) -> bool {
        self.threat.is_some() || self.rows.iter().any(|row| row.exposed)
    }
}

fn stride(animation: &Animation, number: u16, count: u16) -> Stride {
    let (duration, following) = (animation.frames[usize::from(number)].duration, number + 1);
    let next = match animation.repeat {
        Some(repeat) if following == if repeat.end == 0 { count } else { repeat.end } => repeat.first,
        _ => following,
    };
    Stride {
        duration: if duration < 0 { NEVER } else { duration.min(MAX_TICKS) },
        next: if next < count { next } else { END },
    }
}

/// The frames on which something is set to happen.
fn cues(animation: &Animation, triggers: &[Trigger]) -> Vec<u16> {
    let triggered = triggers.iter().filter_map(|trigger| match trigger.when {
        When::Frame(anim, frame) if anim == animation.id => Some(frame),
        _ => None,
    });
    let own = [
        animation.jump.map(|jump| jump.frame),
        animation.flip_frame,
        animation.unsummon_frame,
        animation.shot.map(|shot| shot.launch_frame),
        animation.weapon_change.map(|change| change.frame),
    ];
    own.into_iter().flatten().chain(releases(animation)).chain(triggered).collect()
}

/// The frames that bring out another entity.
fn releases(animation: &Animation) -> impl Iterator<Item = u16> {
    let launches = animation.launch.map_or([None; 3], |it| [it.throw_frame, it.shoot_frame, it.toss_frame]);
    launches
        .into_iter()
        .chain([animation.shot.map(|shot| shot.release_frame)])
        .chain([animation.spawn, animation.summon].map(|it| it.map(|it| it.frame)))
        .flatten()
}

fn threat(animation: &Animation) -> Option<Threat> {
    /// A projectile is taken to cross the screen.
    const THROWN: Area = Area { x: 30, y: 0, width: 250, height: 0, back: 12, front: 12 };
    let mut threat: Option<Threat> = None;
    let mut advance = 0i32;
    for (frame, number) in animation.frames.iter().zip(0..END) {
        advance = advance.saturating_add(frame.move_x);
        let thrown = releases(animation).filter(|&cue| cue == number).map(|_| THROWN);
        for area in frame.strikes.iter().map(|strike| strike.area).chain(thrown) {
            let near = area.x.saturating_add(advance);
            let far = near.saturating_add(area.width);
            let known = threat.get_or_insert(Threat { reach: [near, far], depth: area.back });
            known.reach = [known.reach[0].min(near), known.reach[1].max(far)];
        }
    }
    threat
}
