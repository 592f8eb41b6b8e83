//! A shooter and a target on an open field.

use std::sync::Arc;

use super::grid::Settings;
use super::{Course, Volley};
use crate::Result;
use crate::kernels::model::{
    Anim, Animation, Area, Attack, Body, Flight, Frame, Kind, Luck, Model, ModelId, Role, Rules, Shot,
    TICKS_PER_SECOND, Ticks,
};
use crate::kernels::{
    Actor, Arena, Compiler, Control, FlightEnd, Incident, LANES, Matchup, Member, Place, What, World,
};
use crate::scenario::Scenario;
use crate::study::play::scripted;
use crate::study::{Options, Share};

/// The target's height, and its width and depth, in metres. A shot starts at half its height.
const HEIGHT: f32 = 1.8;
const GIRTH: f32 = 0.6;
/// The walls are this many metres behind the shooter, and `FIELD` ahead of it, which no projectile flies.
const MARGIN: f32 = 2.0;
const FIELD: f32 = 1100.0;
/// Where there is chance and the scenario names no number.
const USUAL_SHOTS: u64 = 1000;

/// The release comes within a tick, as in a fight.
const WIND_UP: Ticks = 2;

const MISSILE: ModelId = ModelId(0);
const SHOOTER: ModelId = ModelId(1);
const TARGET: ModelId = ModelId(2);
const SHOOTER_SERIAL: u32 = 0;
const TARGET_SERIAL: u32 = 1;

pub(super) struct Gallery<'a> {
    pub scenario: &'a Scenario,
    pub options: &'a Options<'a>,
    pub seed: u64,
    pub missile: &'a Model,
    pub settings: Settings,
}

/// How a shot ended, how long it flew, and how long it then stayed.
type Landing = (FlightEnd, Ticks, Ticks);

impl Gallery<'_> {
    /// One for each distance and course.
    pub fn volleys(&self, model: ModelId, point: u64, swept: &[f64]) -> Result<Vec<Volley>> {
        let limit = (self.scenario.time_limit * f64::from(TICKS_PER_SECOND)).round() as Ticks;
        let mut volleys = Vec::new();
        for &distance in &self.settings.distances {
            let aimed = self.matchup(distance, 0.0);
            let landings = self.fire(&aimed, &Course::ALL.map(|course| (0, course)), limit)?;
            for (course, (end, flight, linger)) in Course::ALL.into_iter().zip(landings) {
                let (shots, hit_rate) = self.hit_rate(distance, course, (end == FlightEnd::Hit).then_some(flight))?;
                let (swept, simulated, target_speed) = (swept.to_vec(), self.flight().simulated, self.speed(course));
                volleys.push(Volley {
                    model,
                    point,
                    swept,
                    simulated,
                    distance,
                    course,
                    target_speed,
                    shots,
                    hit_rate,
                    end,
                    flight,
                    linger,
                });
            }
        }
        Ok(volleys)
    }

    /// The shots and their hit rate, given how long one that is aimed true takes to hit.
    fn hit_rate(&self, distance: f64, course: Course, flight: Option<Ticks>) -> Result<(u64, Share)> {
        let Some(flight) = flight.filter(|_| self.settings.miss_chance > 0.0) else {
            let value = f64::from(flight.is_some());
            return Ok((1, Share { value, low: value, high: value }));
        };
        let matchup = self.matchup(distance, self.settings.miss_chance);
        let shots: Vec<_> = (0..self.scenario.fights.unwrap_or(USUAL_SHOTS)).map(|number| (number, course)).collect();
        let landings =
            shots.chunks(LANES).map(|shots| self.fire(&matchup, shots, flight)).collect::<Result<Vec<_>>>()?;
        let hits = landings.iter().flatten().filter(|landing| landing.0 == FlightEnd::Hit).count();
        Ok((shots.len() as u64, Share::wilson(hits as u64, shots.len() as u64).expect("there is a shot")))
    }

    /// Plays shots, each with its fight's number, until they end or have flown for `limit`.
    fn fire(&self, matchup: &Matchup, shots: &[(u64, Course)], limit: Ticks) -> Result<Vec<Landing>> {
        let fight = |shot: &(u64, _)| scripted(matchup, self.seed, shot.0);
        let mut world = World::new(self.options.machine.simd, &shots.iter().map(fight).collect::<Vec<_>>(), false);
        for fight in 0..shots.len() {
            world.entity(fight, SHOOTER_SERIAL).expect("the shooter was seated").play(Anim::Attack(1));
        }
        (0..WIND_UP).for_each(|_| world.step());
        for (fight, &(_, course)) in shots.iter().enumerate() {
            // Pixels in two ticks.
            let speed = self.speed(course) as f32 * self.flight().metre * 2.0 / TICKS_PER_SECOND as f32;
            let [vx, vz] = if course == Course::Crossing { [0.0, speed] } else { [speed, 0.0] };
            world.entity(fight, TARGET_SERIAL).expect("the target was seated").drive(vx, vz);
        }
        let mut landings = vec![None; shots.len()];
        while landings.contains(&None) && world.tick() <= WIND_UP + limit {
            self.options.unless_stopped()?;
            world.step();
            for (fight, found) in landings.iter_mut().enumerate().filter(|(_, found)| found.is_none()) {
                *found = landing(&world.incidents(fight));
            }
        }
        Ok(landings.into_iter().map(|it| it.unwrap_or((FlightEnd::Unfinished, limit, 0))).collect())
    }

    fn flight(&self) -> Flight {
        self.missile.flight.expect("only projectiles are fired")
    }

    fn speed(&self, course: Course) -> f64 {
        if course == Course::Standing { 0.0 } else { self.settings.target_speed }
    }

    fn matchup(&self, distance: f64, miss_chance: f64) -> Matchup {
        let metre = self.flight().metre;
        let attack =
            Attack { force: 1, luck: Luck { miss_chance: miss_chance as f32, ..Luck::default() }, ..Attack::default() };
        let height = (HEIGHT / 2.0 * metre).round();
        let shot = Shot { missile: MISSILE, launch_frame: 0, release_frame: 1, height, attack, pierces: false };
        let frames = [WIND_UP, TICKS_PER_SECOND].map(|duration| Frame { duration, ..Frame::default() }).into();
        let mut shooter = figure(metre);
        shooter.animations.push(Arc::new(Animation { frames, shot: Some(shot), ..Animation::new(Anim::Attack(1)) }));
        let rules =
            Rules { models: [self.missile.clone(), shooter, figure(metre)].map(Arc::new).into(), ..Rules::default() };

        // The target never reaches a wall.
        let run = (distance + self.settings.target_speed * self.scenario.time_limit) as f32;
        let (start, side) = (MARGIN * metre, ((MARGIN + FIELD.max(run + MARGIN)) * metre) as i32);
        let actor = |model, team, x| Actor {
            member: Member { control: Control::Passive, ..Member::new(model) },
            team,
            place: Place { x, z: start, right: team == 0 },
        };
        let actors = [actor(SHOOTER, 0, start), actor(TARGET, 1, start + distance as f32 * metre)];
        Compiler::default().compile_scene(&rules, Arena { width: side, depth: [0, side], ..Arena::default() }, &actors)
    }
}

/// Somebody who stands there, and whom nothing staggers or kills.
fn figure(metre: f32) -> Model {
    let [half, height] = [GIRTH / 2.0, HEIGHT / 2.0].map(|metres| ((metres * metre).round() as i32).max(1));
    let area = Area { x: -half, y: -2 * height, width: 2 * half, height: 2 * height, back: half, front: half };
    let frame =
        Frame { duration: TICKS_PER_SECOND, bodies: vec![Body { area, ..Body::default() }], ..Frame::default() };
    let idle = Animation { frames: vec![frame], ..Animation::new(Anim::Role(Role::Idle)) };
    Model { kind: Kind::Enemy, health: 1_000_000, no_pain: true, animations: vec![Arc::new(idle)], ..Model::default() }
}

fn landing(incidents: &[Incident]) -> Option<Landing> {
    let length = |incident: &Incident| incident.until - incident.from;
    let linger = incidents.iter().find(|it| matches!(it.what, What::Lingering(_))).map_or(0, length);
    incidents.iter().find_map(|incident| match incident.what {
        What::Flight { end, .. } if end != FlightEnd::Unfinished => Some((end, length(incident), linger)),
        _ => None,
    })
}
