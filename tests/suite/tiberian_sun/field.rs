//! Units put on the ground by hand, and what happens to them. Distances are leptons, and times are frames.

use guardbreak::kernels::model::{LEPTONS_PER_PIXEL, Property, TICKS_PER_FRAME};
use guardbreak::kernels::{
    Actor, Arena, Compiler, Control, Fight, Incident, Member, MemberId, Place, Puppet, Simd, What, World,
};
use guardbreak::roster::Roster;

/// The x and z of the spot from which places are measured: the middle of a cell.
const ORIGIN: [f32; 2] = [400.0, 304.0];

pub struct Field<'r> {
    roster: &'r Roster,
    actors: Vec<Actor>,
    cues: Vec<(i32, u32, Property, i32)>,
}

/// What happened in one fight. A unit is known by its place in the order in which it was put down.
#[derive(Default)]
pub struct Log {
    pub hits: Vec<Hit>,
    incidents: Vec<(usize, Incident)>,
    /// For each frame and unit: its x and its health as the frame ends, while it lives.
    states: Vec<Vec<Option<(f32, i32)>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub frame: i32,
    pub unit: usize,
    pub weapon: String,
    pub damage: i32,
    pub left: i32,
}

impl<'r> Field<'r> {
    pub fn new(roster: &'r Roster) -> Self {
        Self { roster, actors: Vec::new(), cues: Vec::new() }
    }

    /// Unit 0 fires at unit 1, which does nothing.
    pub fn range(roster: &'r Roster, attacker: &str, target: &str, distance: i32) -> Self {
        Self::new(roster).fighter(attacker, 0, 0).dummy(target, 1, [distance, 0])
    }

    pub fn fighter(self, name: &str, team: u8, x: i32) -> Self {
        self.put(name, team, [x, 0], Control::Ai)
    }

    pub fn dummy(self, name: &str, team: u8, at: [i32; 2]) -> Self {
        self.put(name, team, at, Control::Passive)
    }

    fn put(mut self, name: &str, team: u8, at: [i32; 2], control: Control) -> Self {
        let [x, z] = [0, 1].map(|axis| ORIGIN[axis] + at[axis] as f32 / LEPTONS_PER_PIXEL);
        let member = Member { control, ..Member::new(self.roster.find(name).unwrap()) };
        self.actors.push(Actor { member, team, place: Place { x, z, right: team == 0 } });
        self
    }

    /// Sets a unit's property just before a frame.
    pub fn cue(mut self, frame: i32, unit: u32, property: Property, value: i32) -> Self {
        self.cues.push((frame, unit, property, value));
        self
    }

    pub fn wounded(self, unit: u32, health: i32) -> Self {
        self.cue(0, unit, Property::Health, health)
    }

    pub fn play(&self, frames: i32) -> Log {
        self.play_many(1, frames).remove(0)
    }

    pub fn play_many(&self, fights: u64, frames: i32) -> Vec<Log> {
        let arena = Arena { width: 2000, height: 640, depth: [64, 576], ..Arena::default() };
        let matchup = Compiler::default().compile_scene(self.roster.rules(), arena, &self.actors);
        let fight = |number| Fight { matchup: &matchup, seed: 1, number, swapped: false, ticket: 0 };
        let mut world = World::new(Simd::best(), &Vec::from_iter((0..fights).map(fight)), false);
        let mut logs: Vec<_> = (0..fights).map(|_| Log::default()).collect();
        for frame in 0..frames {
            for &(_, unit, property, value) in self.cues.iter().filter(|cue| cue.0 == frame) {
                (0..logs.len()).filter_map(|fight| world.entity(fight, unit)).for_each(|it| it.set(property, value));
            }
            for _ in 0..TICKS_PER_FRAME {
                world.step();
                for blow in world.blows() {
                    let used = matchup.made(blow.event.by);
                    let (weapon, unit) = (self.roster.anim_name(used.model, used.anim), blow.target as usize);
                    let (damage, left) = (blow.event.damage, blow.event.health_after);
                    logs[blow.fight].hits.push(Hit { frame, unit, weapon, damage, left });
                }
            }
            let state = |unit| world.entity(0, unit).as_ref().map(Puppet::snapshot).filter(|it| !it.dead);
            let states = (0..self.actors.len() as u32).map(state);
            logs[0].states.push(states.map(|it| it.map(|it| (leptons(it.position[0]), it.health))).collect());
        }
        for (fight, log) in logs.iter_mut().enumerate() {
            log.incidents = world.incidents(fight).iter().map(|it| (self.unit(it.who), *it)).collect();
        }
        logs
    }

    fn unit(&self, member: MemberId) -> usize {
        (0..self.actors.len()).filter(|unit| self.actors[*unit].team == member.team).nth(member.index.into()).unwrap()
    }
}

fn leptons(x: f32) -> f32 {
    (x - ORIGIN[0]) * LEPTONS_PER_PIXEL
}

impl Log {
    /// What each hit took from a unit.
    pub fn damages(&self, unit: usize) -> Vec<i32> {
        self.hits.iter().filter(|hit| hit.unit == unit).map(|hit| hit.damage).collect()
    }

    /// The first frame of each incident of a kind, and the one after its last.
    pub fn spans(&self, unit: usize, what: What) -> Vec<[i32; 2]> {
        self.of(unit, what).map(|it| [it.from, it.until].map(|tick| tick / TICKS_PER_FRAME)).collect()
    }

    /// The x of each.
    pub fn places(&self, unit: usize, what: What) -> Vec<f32> {
        self.of(unit, what).map(|it| leptons(it.at[0])).collect()
    }

    fn of(&self, unit: usize, what: What) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(move |(who, it)| *who == unit && it.what == what).map(|(_, it)| it)
    }

    pub fn starts(&self, unit: usize, what: What) -> Vec<i32> {
        self.spans(unit, what).iter().map(|span| span[0]).collect()
    }

    pub fn lengths(&self, unit: usize, what: What) -> Vec<i32> {
        self.spans(unit, what).iter().map(|[from, until]| until - from).collect()
    }

    /// The frames from each shot to the next.
    pub fn reloads(&self, unit: usize) -> Vec<i32> {
        self.starts(unit, What::GunShot).windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    pub fn shots_lost(&self) -> f64 {
        self.incidents.iter().map(|(_, it)| if let What::ShotsLost(shots) = it.what { shots.into() } else { 0.0 }).sum()
    }

    /// Where a unit of the first fight is after a frame.
    pub fn x(&self, unit: usize, frame: usize) -> f64 {
        self.states[frame][unit].unwrap().0.into()
    }

    /// Its health then; 0 if it is dead.
    pub fn health(&self, unit: usize, frame: usize) -> i32 {
        self.states[frame][unit].map_or(0, |state| state.1)
    }
}

/// Whether a unit fires at once at a target this far away.
pub fn fires_at(roster: &Roster, attacker: &str, target: &str, distance: i32) -> bool {
    !Field::range(roster, attacker, target, distance).play(1).starts(0, What::GunShot).is_empty()
}

/// What a shot at a target does to another of its kind, this far to its side.
pub fn splash(roster: &Roster, attacker: &str, target: &str, distance: i32) -> i32 {
    let log = Field::range(roster, attacker, target, 2048).dummy(target, 1, [2048, distance]).play(2);
    log.damages(2).first().copied().unwrap_or(0)
}

/// Fights in which a unit stands at this health for `SPARK_FRAMES`.
pub fn sparking(roster: &Roster, unit: &str, health: i32) -> Vec<Log> {
    Field::new(roster).dummy(unit, 0, [0, 0]).wounded(0, health).play_many(64, SPARK_FRAMES)
}

const SPARK_FRAMES: i32 = 3000;

/// The share of the time for which damage sparks held the slot.
pub fn duty(logs: &[Log]) -> f64 {
    let held = logs.iter().flat_map(|log| log.spans(0, What::Sparking)).map(|[from, to]| to.min(SPARK_FRAMES) - from);
    f64::from(held.sum::<i32>()) / f64::from(SPARK_FRAMES) / logs.len() as f64
}

/// How long each incident of a kind lasted, in all these fights.
pub fn lengths(logs: &[Log], what: What) -> Vec<i32> {
    logs.iter().flat_map(|log| log.lengths(0, what)).collect()
}

pub fn mean(values: &[i32]) -> f64 {
    f64::from(values.iter().sum::<i32>()) / values.len() as f64
}

pub fn extremes(values: &[i32]) -> [i32; 2] {
    [*values.iter().min().unwrap(), *values.iter().max().unwrap()]
}
