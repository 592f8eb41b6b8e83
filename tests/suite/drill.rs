//! Scenes of hand-built models, in which a test says who is hit, how hard and when.

use std::sync::Arc;

use guardbreak::kernels::model::{
    Anim, Animation, Area, Attack, Body, Frame, Kind, Loop, Model, ModelId, Reaction, Role, Rules, Strike, Ticks,
};
use guardbreak::kernels::{
    Actor, Arena, Compiler, Control, Fight, Incident, Matchup, Member, Place, Puppet, Simd, Snapshot, What, World,
};

fn frame(duration: Ticks) -> Frame {
    let area = Area { x: -10, y: -60, width: 20, height: 60, back: 0, front: 0 };
    Frame { duration, bodies: vec![Body { area, ..Body::default() }], ..Frame::default() }
}

fn animation(id: Anim, frames: Vec<Frame>) -> Animation {
    Animation { frames, ..Animation::new(id) }
}

/// A model that stands, walks a pixel in two ticks, flinches for 20 ticks and falls.
pub fn dummy(health: i32) -> Model {
    let looping = |role| Animation { repeat: Some(Loop::default()), ..animation(Anim::Role(role), vec![frame(20)]) };
    let reaction = |reaction| animation(Anim::plain(reaction), vec![frame(20)]);
    let animations = [looping(Role::Idle), looping(Role::Walk), reaction(Reaction::Pain), reaction(Reaction::Fall)];
    Model { kind: Kind::Enemy, health, animations: animations.map(Arc::new).into(), ..Model::default() }
}

/// The model with a guard that it always raises if it can.
pub fn guarding(mut model: Model) -> Model {
    model.animations.push(Arc::new(animation(Anim::Role(Role::Block), vec![frame(20)])));
    model
}

/// A blow of this damage.
pub fn blow(force: i32) -> Attack {
    Attack { force, immunity: 0, ..Attack::default() }
}

/// The model with these as `attack1` and so on. Each strikes at once, and then takes `recovery` ticks.
pub fn armed(mut model: Model, attacks: &[Attack], recovery: Ticks) -> Model {
    let strikes = vec![Strike { area: Area { x: 0, y: -50, width: 40, height: 20, back: 24, front: 24 }, attack: 0 }];
    model.animations.extend((1..).zip(attacks).map(|(number, attack)| {
        let frames = vec![Frame { strikes: strikes.clone(), ..frame(4) }, frame(recovery)];
        Arc::new(Animation { attacks: vec![*attack], ..animation(Anim::Attack(number), frames) })
    }));
    model
}

/// One who takes part in a drill.
#[derive(Clone)]
pub struct Part {
    pub model: Model,
    pub team: u8,
    pub control: Control,
    pub arrives: Ticks,
}

impl Part {
    /// It decides nothing.
    pub fn on(team: u8, model: Model) -> Self {
        Self { model, team, control: Control::Passive, arrives: 0 }
    }
}

/// Entity 0 is a striker of team 0 with these attacks. The parts follow from 1, in a line 100 pixels apart.
pub fn cast(attacks: &[Attack], parts: impl IntoIterator<Item = Part>) -> Matchup {
    let parts: Vec<_> = [Part::on(0, armed(dummy(60_000), attacks, 2))].into_iter().chain(parts).collect();
    let rules = Rules { models: parts.iter().map(|part| Arc::new(part.model.clone())).collect(), ..Rules::default() };
    let actors = (0..).zip(&parts).map(|(index, &Part { team, control, arrives, .. })| Actor {
        member: Member { control, arrives, ..Member::new(ModelId(index)) },
        team,
        place: Place { x: 1000.0 + 100.0 * index as f32, z: 196.0, right: index == 0 },
    });
    let arena = Arena { width: 4000, ..Arena::default() };
    Compiler::default().compile_scene(&rules, arena, &actors.collect::<Vec<_>>())
}

/// A striker, and these on the other team.
pub fn against(attacks: &[Attack], victims: impl IntoIterator<Item = Model>) -> Matchup {
    cast(attacks, victims.into_iter().map(|model| Part::on(1, model)))
}

/// The same orders carried out in many fights.
pub struct Drill<'m> {
    pub world: World<'m>,
    pub fights: usize,
}

impl<'m> Drill<'m> {
    pub fn new(matchup: &'m Matchup, fights: usize) -> Self {
        let all = (0..fights as u64).map(|number| Fight { matchup, seed: 1, number, swapped: false, ticket: 0 });
        let mut drill = Self { world: World::new(Simd::best(), &all.collect::<Vec<_>>(), false), fights };
        drill.wait(2);
        drill
    }

    pub fn wait(&mut self, ticks: Ticks) {
        (0..ticks).for_each(|_| self.world.step());
    }

    /// Does something to one entity in each fight that still has it.
    pub fn each(&self, entity: u32, order: impl Fn(Puppet)) {
        (0..self.fights).filter_map(|fight| self.world.entity(fight, entity)).for_each(order);
    }

    /// The striker hits a victim from its left with `attackN`. It takes one tick.
    pub fn hit(&mut self, victim: u32, attack: u16) {
        self.hit_from([-20.0, 0.0], victim, attack);
    }

    /// The same from an offset in x and z.
    pub fn hit_from(&mut self, [dx, dz]: [f32; 2], victim: u32, attack: u16) {
        for fight in 0..self.fights {
            let [Some(striker), Some(victim)] = [0, victim].map(|it| self.world.entity(fight, it)) else { continue };
            let [x, _, z] = victim.snapshot().position;
            striker.place([x + dx, 0.0, z + dz], dx < 0.0);
            striker.play(Anim::Attack(attack));
        }
        self.wait(1);
    }

    /// Hits a victim every `period` ticks.
    pub fn pound(&mut self, victim: u32, attack: u16, times: usize, period: Ticks) {
        for _ in 0..times {
            self.hit(victim, attack);
            self.wait(period - 1);
        }
    }

    /// An entity of the first fight.
    pub fn look(&self, entity: u32) -> Snapshot {
        self.world.entity(0, entity).unwrap().snapshot()
    }

    /// The incidents of all fights that `pick` chooses.
    pub fn log(&self, pick: impl Fn(What) -> bool) -> Vec<Incident> {
        (0..self.fights).flat_map(|fight| self.world.incidents(fight)).filter(|it| pick(it.what)).collect()
    }

    pub fn count(&self, what: What) -> usize {
        self.log(|other| other == what).len()
    }
}

/// Fails unless `count` of `trials` is within four standard errors of the chance.
#[track_caller]
pub fn assert_chance(count: usize, trials: usize, chance: f64) {
    let (seen, error) = (count as f64 / trials as f64, (chance * (1.0 - chance) / trials as f64).sqrt());
    assert!((seen - chance).abs() <= 4.0 * error, "{count} of {trials} is {seen}, not {chance}");
}
