//! What is kept of one fight as its ticks go by.

use std::collections::BTreeMap;

use super::{Trace, tables};
use crate::kernels::model::{Anim, ModelId, Ticks};
use crate::kernels::{BlowRecord, Matchup, MemberId, Snapshot, World};
use crate::output;
use crate::roster::{Note, Roster};
use crate::sim::overcrowded;
use crate::study::film::{Camera, Film};
use crate::study::lock::{Lock, LockWatch};
use crate::{Error, Result};

/// A trace is held in memory, and a large battle fills that within seconds.
const MAX_ROWS: usize = 5_000_000;

/// The parts of a [`Trace`] that are wanted. The others cost nothing, and are empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    /// The blows, the incidents and the locks.
    Lists,
    /// Those and the timeline.
    Tables,
    Film,
    All,
}

/// What a trace shows of an entity.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pose {
    pub position: [f32; 3],
    pub right: bool,
    pub model: ModelId,
    pub anim: Anim,
    pub frame: u16,
    pub gauges: [i32; 3],
}

/// Entities go by their serial numbers.
pub(crate) struct Recording<'r> {
    pub roster: &'r Roster,
    pub matchup: &'r Matchup,
    pub names: Vec<String>,
    /// No pose means a removal.
    pub changes: Vec<(Ticks, u32, Option<Pose>)>,
    pub blows: Vec<BlowRecord>,
    pub locks: Vec<(MemberId, Lock)>,
    /// The serial number of each member.
    pub members: BTreeMap<MemberId, u32>,
    keep: Keep,
    member_names: BTreeMap<MemberId, String>,
    /// Every serial number that a member has had, in order.
    seated: Vec<u32>,
    watches: BTreeMap<MemberId, LockWatch>,
    present: BTreeMap<u32, Pose>,
    camera: Camera,
}

impl<'r> Recording<'r> {
    /// `member_names` has those who come on later too.
    pub fn new(
        roster: &'r Roster,
        matchup: &'r Matchup,
        world: &World,
        member_names: BTreeMap<MemberId, String>,
        keep: Keep,
    ) -> Self {
        let (names, changes, blows, locks, members, seated, watches, present) = Default::default();
        let camera = Camera::new(world);
        let mut recording = Self {
            roster,
            matchup,
            names,
            changes,
            blows,
            locks,
            members,
            keep,
            member_names,
            seated,
            watches,
            present,
            camera,
        };
        let entities = world.entities(0).map(|puppet| puppet.snapshot());
        entities.filter(|it| it.member.is_some()).for_each(|member| recording.meet(&member));
        recording
    }

    pub fn step(&mut self, world: &mut World) -> Result<()> {
        let (tick, is_epilogue) = (world.tick(), self.keep == Keep::Film && world.outcome(0).is_some());
        world.step();
        // No figure rests on the moments that a film shows after the outcome.
        if world.overcrowded().is_some() && !is_epilogue {
            return Err(overcrowded(&format!("at tick {tick} the fight"), self.matchup.order()));
        }
        if matches!(self.keep, Keep::Film | Keep::All) {
            self.camera.watch(world);
        }
        // The film of a battle has nothing but dots.
        if self.keep == Keep::Film && self.camera.shows_dots() {
            return Ok(());
        }
        let entities = Vec::from_iter(world.entities(0).map(|puppet| puppet.snapshot()));
        entities.iter().for_each(|entity| self.meet(entity));
        self.blows.extend(world.blows());
        if self.keep != Keep::Film {
            self.watch_control(world, tick);
        }
        if matches!(self.keep, Keep::Tables | Keep::All) {
            self.watch_poses(&entities, tick);
        }
        if self.changes.len().max(self.blows.len()) > MAX_ROWS {
            let help = "give a shorter --time-limit, or list the blows of a run with --record events";
            return Err(Error::new(format!("the trace has over {MAX_ROWS} rows by tick {tick}")).help(help));
        }
        Ok(())
    }

    /// Names an entity, if it is new. Those that are no members are numbered from 1.
    fn meet(&mut self, &Snapshot { serial, model, member, .. }: &Snapshot) {
        let place = serial as usize;
        self.names.resize(self.names.len().max(place + 1), String::new());
        if !self.names[place].is_empty() {
            return;
        }
        let members_before = self.seated.partition_point(|member| *member < serial);
        self.names[place] = match member {
            Some(member) => {
                self.members.insert(member, serial);
                self.seated.insert(members_before, serial);
                self.member_names[&member].clone()
            }
            None => format!("{}#{}", self.roster.name(model), place + 1 - members_before),
        };
    }

    fn watch_poses(&mut self, entities: &[Snapshot], tick: Ticks) {
        let now = entities.iter().filter(|entity| !entity.waiting).map(|entity| {
            let Snapshot { serial, position, right, model, anim, frame, health, mp, guard, .. } = *entity;
            (serial, Pose { position, right, model, anim, frame, gauges: [health, mp, guard] })
        });
        let before = std::mem::replace(&mut self.present, now.clone().collect());
        let gone = before.keys().filter(|serial| !self.present.contains_key(serial));
        self.changes.extend(gone.map(|&serial| (tick, serial, None)));
        let changed = now.filter(|(serial, pose)| before.get(serial) != Some(pose));
        self.changes.extend(changed.map(|(serial, pose)| (tick, serial, Some(pose))));
    }

    fn watch_control(&mut self, world: &World, tick: Ticks) {
        let mut helpless = Vec::from_iter(self.watches.keys().map(|member| (*member, false)));
        helpless.extend(
            world.entities(0).filter(|it| it.is_helpless()).filter_map(|it| Some((it.snapshot().member?, true))),
        );
        for (member, helpless) in BTreeMap::from_iter(helpless) {
            self.locks.extend(self.watches.entry(member).or_default().set(helpless, tick).map(|lock| (member, lock)));
        }
        for blow in world.blows() {
            if let Some(watch) = blow.event.target.and_then(|member| self.watches.get_mut(&member)) {
                watch.record(blow, self.matchup);
            }
        }
        self.watches.retain(|_, watch| watch.current().is_some());
    }

    pub fn finish(mut self, world: &World, notes: Vec<Note>) -> Trace {
        let log = world.incidents(0);
        let listed = if self.keep == Keep::Film { &[][..] } else { &log };
        let incidents = output::incident_log(listed, |member| &self.names[self.members[&member] as usize]);
        let open = self.watches.iter_mut().filter_map(|(member, watch)| Some((*member, watch.close(world.tick())?)));
        self.locks.extend(open);
        self.locks.sort_by_key(|(member, lock)| (lock.from, *member));
        let (timeline, blows, locks) = (tables::timeline(&self), tables::blows(&self), tables::locks(&self));
        let Self { roster, matchup, names, members, mut camera, .. } = self;
        camera.take_poses(world);
        let team_name = |team| {
            let mut own = members.iter().filter(|it| it.0.team == team).map(|it| &names[*it.1 as usize]);
            own.next().cloned().unwrap_or_default() + own.next().map_or("", |_| " and others")
        };
        let (teams, (arena, scenery)) = ([0, 1].map(team_name), matchup.stage());
        let film = Film {
            title: "This fight".to_owned(),
            caption: None,
            fight: None,
            teams,
            notes: notes.clone(),
            incidents: log.iter().filter(|_| !camera.shows_dots()).map(|it| (members[&it.who], *it)).collect(),
            cut: None,
            camera,
            roster: roster.clone(),
            arena,
            scenery: scenery.to_vec(),
            names,
            blows: blows.clone(),
        };
        Trace { timeline, blows, incidents, locks, outcome: None, ending: None, notes, film, spells: self.locks }
    }
}
