//! The figures of a model's guns, found by firing each alone at a defender that stands still.

use std::sync::Arc;

use super::measure::HEALTH;
use super::{MoveData, Remark, Timing};
use crate::kernels::model::{
    Cost, Guns, LEPTONS_PER_PIXEL, ModelId, Rules, TICKS_PER_FRAME, TICKS_PER_SECOND, Ticks, Weapon,
};
use crate::kernels::{BlowEvent, Control, What};
use crate::study::sparring::{ATTACKER, DEFENDER, PATIENCE, Sparring, fighter};
use crate::study::wording::seconds;

const LEPTONS_PER_CELL: f64 = 256.0;
/// Reloads and scatter are drawn, so each figure is a mean of this many plays.
const PLAYS: usize = 32;
/// A defender that is alive after this long counts as out of the weapon's power.
const LONGEST: Ticks = 600 * TICKS_PER_SECOND;

/// What a weapon does to one defender from the end of its range. Times are logic frames, 20 a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gunnery {
    /// What its file gives a shot, with a railgun's beam. Below 0 it heals.
    pub force: i32,
    /// The least and the greatest distance at which it fires, in cells.
    pub range: [f64; 2],
    /// The shots in a burst.
    pub burst: i32,
    /// From the last shot of a burst to the first of the next.
    pub reload: Option<f64>,
    /// From a shot to its first damage.
    pub flight: Option<f64>,
    /// What the first shot takes from the defender, through its armor.
    pub damage: Option<f64>,
    /// The shots up to the one that kills.
    pub shots_to_kill: Option<f64>,
    /// The seconds from the first shot to the kill.
    pub seconds_to_kill: Option<f64>,
}

/// What happened in one play.
#[derive(Clone, Default)]
struct Play {
    shots: Vec<Ticks>,
    blows: Vec<BlowEvent>,
}

impl Play {
    fn death(&self) -> Option<Ticks> {
        self.blows.last().filter(|blow| blow.health_after <= 0).map(|blow| blow.tick)
    }
}

pub(super) fn measure(sparring: &Sparring, attacker: ModelId, weapon: &Weapon, defender: ModelId) -> MoveData {
    let (range, full) = (sparring.widened(), sparring.roster.model(defender).health);
    let (mut rules, [gunner, dummy]) = range.dummies([attacker, defender]);
    let model = Arc::make_mut(&mut rules.models[gunner.0 as usize]);
    model.guns = Some(Guns { primary: Some(weapon.clone()), secondary: None }.into());
    let reach = weapon.reach(&rules.globals.warfare);
    let distance = (reach.max(0) as f32 / LEPTONS_PER_PIXEL).min(super::farthest(&range) as f32);
    let fire = |health, over: &dyn Fn(&Play, Ticks) -> bool| {
        fire(&range, &rules, [(gunner, HEALTH, Control::Ai), (dummy, health, Control::Passive)], distance, over)
    };

    let burst = weapon.burst.max(1) as usize;
    let steady = fire(HEALTH, &|play, tick| match play.shots.get(burst) {
        Some(next) => tick > next + PATIENCE || play.blows.last().is_some_and(|it| it.tick > next + TICKS_PER_SECOND),
        None => play.shots.is_empty(),
    });
    let flight = steady.iter().filter_map(|play| Some(play.blows.first()?.tick - play.shots.first()?)).min();
    let first_shot = |play: &Play| {
        let second_lands = play.shots.get(1).zip(flight).map_or(Ticks::MAX, |(shot, flight)| shot + flight);
        let own = play.blows.iter().filter(|blow| blow.tick < second_lands);
        play.shots.first().map(|_| own.map(|blow| i64::from(blow.damage)).sum::<i64>() as f64)
    };
    let kills = flight.filter(|_| full > 0).map(|_| fire(full, &|play, _| play.death().is_some())).unwrap_or_default();
    let in_time = |play: &Play| play.death().zip(flight).map(|(death, flight)| death - flight);
    let frames = |ticks: Ticks| f64::from(ticks) / f64::from(TICKS_PER_FRAME);
    let gunnery = Gunnery {
        force: weapon.damage.saturating_add(weapon.ambient_damage),
        range: [weapon.minimum_range, reach.max(0)].map(|leptons| f64::from(leptons) / LEPTONS_PER_CELL),
        burst: burst as i32,
        reload: mean(&steady, |play| Some(frames(play.shots.get(burst)? - play.shots[burst - 1]))),
        flight: flight.map(frames),
        damage: mean(&steady, first_shot),
        shots_to_kill: mean(&kills, |play| {
            in_time(play).map(|last| play.shots.partition_point(|it| *it <= last) as f64)
        }),
        seconds_to_kill: mean(&kills, |play| Some(seconds(play.death()? - play.shots.first()?))),
    };
    let remark = match gunnery {
        _ if weapon.damage < 0 => Some(Remark::Heals),
        Gunnery { damage: None, .. } => Some(Remark::Unaimed),
        Gunnery { flight: None, .. } => Some(Remark::Misses),
        Gunnery { shots_to_kill: None, .. } if full > 0 => Some(Remark::Outlasted),
        _ => None,
    };
    MoveData {
        anim: weapon.anim,
        timing: Timing::default(),
        cost: Cost::default(),
        hit: None,
        guarded: None,
        gun: Some(gunnery),
        remarks: remark.into_iter().collect(),
        coverage: sparring.roster.move_coverage(attacker, weapon.anim),
    }
}

/// Plays until each play is `over`, which is asked now and then.
fn fire(
    range: &Sparring,
    rules: &Rules,
    fighters: [(ModelId, i32, Control); 2],
    distance: f32,
    over: &dyn Fn(&Play, Ticks) -> bool,
) -> Vec<Play> {
    let (matchup, [x, _, z]) = (range.matchup(rules, &fighters), range.spot());
    let (mut world, mut plays) = (range.world(&matchup, PLAYS), vec![Play::default(); PLAYS]);
    for defender in (0..PLAYS).filter_map(|play| fighter(&world, play, DEFENDER)) {
        defender.place([x + distance, defender.snapshot().position[1], z], false);
    }
    let mut next_look = TICKS_PER_SECOND;
    while world.tick() < LONGEST {
        world.step();
        for blow in world.blows().iter().filter(|it| it.event.target.is_some_and(|member| member.team == DEFENDER)) {
            plays[blow.fight].blows.push(blow.event);
        }
        if world.tick() == next_look.min(LONGEST) {
            for (number, play) in plays.iter_mut().enumerate() {
                let shots = world.incidents(number).into_iter().filter(|it| it.what == What::GunShot);
                play.shots = shots.filter(|it| it.who.team == ATTACKER).map(|it| it.from).collect();
            }
            if plays.iter().all(|play| over(play, next_look)) {
                break;
            }
            // Reading the log takes longer as it grows.
            next_look += next_look / 2;
        }
    }
    plays
}

/// Unset unless every play has the figure.
fn mean(plays: &[Play], figure: impl Fn(&Play) -> Option<f64>) -> Option<f64> {
    plays.iter().map(figure).sum::<Option<f64>>().filter(|_| !plays.is_empty()).map(|sum| sum / plays.len() as f64)
}
