//! Fighters put on a stage to try one move.

use std::sync::Arc;

use super::scripted;
use crate::Result;
use crate::kernels::model::{
    Anim, Animation, Luck, Model, ModelId, MoveStyles, Role, Rules, Subtype, TICKS_PER_SECOND, Ticks,
};
use crate::kernels::{self, Actor, Arena, Compiler, Control, Matchup, MemberId, Place, Puppet};
use crate::roster::{Note, Roster};
use crate::scenario::{MAX_PIXELS, Member, Plan, Scenario, Team};

/// A move that is not over by now counts as endless.
pub(crate) const PATIENCE: Ticks = 10 * TICKS_PER_SECOND;
/// A move that has brought this many entities is not played further.
pub(crate) const CROWD: usize = 48;
/// The attacker's team.
pub(crate) const ATTACKER: u8 = 0;
/// The defender's.
pub(crate) const DEFENDER: u8 = 1;
const IDLE: Anim = Anim::Role(Role::Idle);

/// The one member of a team, if it is still there. What an `idle` throws is spawned between the two.
pub(crate) fn fighter<'w, 't>(world: &'w kernels::World<'t>, fight: usize, team: u8) -> Option<Puppet<'w, 't>> {
    world.entities(fight).find(|it| it.snapshot().member.is_some_and(|member| member.team == team))
}

fn spot(arena: Arena) -> [f32; 3] {
    [(arena.width / 8) as f32, 0.0, ((arena.depth[0] + arena.depth[1]) / 2) as f32]
}

/// One of the two, on the attacker's spot and facing the other.
pub(crate) fn actor(arena: Arena, member: kernels::Member, team: u8) -> Actor {
    let [x, _, z] = spot(arena);
    Actor { member, team, place: Place { x, z, right: team == ATTACKER } }
}

/// The members of a fight in the order of spawning. What an `idle` throws is spawned between them.
pub(crate) fn members(world: &kernels::World, fight: usize) -> Vec<(MemberId, u32)> {
    world.entities(fight).map(|puppet| puppet.snapshot()).filter_map(|it| Some((it.member?, it.serial))).collect()
}

/// A game with a scenario's changes and triggers, and its stage.
pub(crate) struct Sparring {
    pub roster: Roster,
    pub arena: Arena,
    pub notes: Vec<Note>,
    seed: u64,
}

impl Sparring {
    /// Checks the scenario with these models, of which there are at least two, in place of its teams and sweeps.
    pub fn new(roster: Roster, scenario: &Scenario, models: &[ModelId]) -> Result<Self> {
        let member = |id: &ModelId| Member { health: Some(1), ..Member::new(roster.name(*id)) };
        let teams = models.iter().map(|id| Team { name: None, members: vec![member(id)] }).collect();
        let plan = Plan::on(roster, &Scenario { teams, ..scenario.unswept() })?;
        let (roster, setup) = plan.point(0)?;
        Ok(Self { roster, arena: setup.arena, notes: plan.notes().to_vec(), seed: scenario.seed })
    }

    /// The game in which to try a move, and a model added to it that takes blows as `defender` does.
    pub fn rules_for(&self, attacker: ModelId, anim: Anim, defender: ModelId) -> (Rules, ModelId) {
        let mut rules = self.roster.rules().clone();
        if anim != IDLE {
            calm(Arc::make_mut(&mut rules.models[attacker.0 as usize]));
        }
        let dummy = ModelId(rules.models.len() as u32);
        rules.models.push(Arc::new(disarmed(self.roster.model(defender))));
        (rules, dummy)
    }

    /// The game, and models added to it that stand still and do nothing but block, and fire any guns.
    pub fn dummies(&self, models: [ModelId; 2]) -> (Rules, [ModelId; 2]) {
        let mut rules = self.roster.rules().clone();
        let dummies = models.map(|id| {
            rules.models.push(Arc::new(disarmed(self.roster.model(id))));
            ModelId(rules.models.len() as u32 - 1)
        });
        (rules, dummies)
    }

    /// The same on a stage that is wide enough for guns.
    pub fn widened(&self) -> Self {
        let arena = Arena { width: MAX_PIXELS, ..self.arena };
        Self { roster: self.roster.clone(), arena, notes: Vec::new(), seed: self.seed }
    }

    /// Where the attacker stands, with most of the screen before it.
    pub fn spot(&self) -> [f32; 3] {
        spot(self.arena)
    }

    /// The attacker and then any defender, face to face. Each is a model, its health and its control.
    pub fn matchup(&self, rules: &Rules, fighters: &[(ModelId, i32, Control)]) -> Matchup {
        let actors = fighters.iter().zip(0..).map(|(&(model, health, control), team)| {
            actor(self.arena, kernels::Member { health: Some(health), control, ..kernels::Member::new(model) }, team)
        });
        Compiler::default().compile_scene(rules, self.arena, &actors.collect::<Vec<_>>())
    }

    /// Fights of a match-up, each with draws of its own.
    pub fn world<'t>(&self, matchup: &'t Matchup, fights: usize) -> kernels::World<'t> {
        let fight = |number| scripted(matchup, self.seed, number);
        kernels::World::new(kernels::Simd::best(), &(0..fights as u64).map(fight).collect::<Vec<_>>(), false)
    }
}

/// A defender that stands still and starts nothing but a block.
fn disarmed(model: &Model) -> Model {
    use Role::*;
    let mut model = Model { subtype: Subtype::Plain, lifespan: None, ..model.clone() };
    model.brain.styles = MoveStyles::NO_MOVE;
    model.march.iter_mut().for_each(|march| march.speed = 0.0);
    model.animations.retain(|it| {
        let own_choice =
            matches!(it.id, Anim::Role(Upper | Grab | Throw | Special | RunAttack | JumpAttack | JumpAttack2));
        !own_choice && !matches!(it.id, Anim::Attack(_) | Anim::FreeSpecial(_))
    });
    calm(&mut model);
    model
}

/// Makes its `idle` do nothing that could be taken for part of a move.
fn calm(model: &mut Model) {
    for idle in model.animations.iter_mut().filter(|it| it.id == IDLE).map(Arc::make_mut) {
        // A body that comes and goes would make a result depend on the moment that was picked.
        let body = idle.frames.iter().map(|frame| &frame.bodies).find(|it| !it.is_empty()).cloned().unwrap_or_default();
        for frame in &mut idle.frames {
            frame.strikes.clear();
            if frame.bodies.is_empty() {
                frame.bodies.clone_from(&body);
            }
        }
        (idle.launch, idle.spawn, idle.summon) = (None, None, None);
    }
}

/// Whether a move has a damage range, or may miss or be critical.
pub(crate) fn has_luck(animation: &Animation) -> bool {
    let mut luck = animation.attacks.iter().chain(animation.shot.as_ref().map(|shot| &shot.attack)).map(|it| it.luck);
    luck.any(|it| it.spread != 0 || it.critical_chance > 0.0 || it.miss_chance > 0.0)
}

/// One play must stand for all, and a miss by chance would be taken for the end of a move's reach.
pub(crate) fn leave_nothing_to_chance(model: &mut Arc<Model>) {
    if model.animations.iter().any(|it| has_luck(it)) {
        for animation in Arc::make_mut(model).animations.iter_mut().map(Arc::make_mut) {
            let shot = animation.shot.as_mut().map(|shot| &mut shot.attack);
            animation.attacks.iter_mut().chain(shot).for_each(|attack| attack.luck = Luck::default());
        }
    }
}
