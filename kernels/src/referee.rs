//! How fights are handed to the kernels, and what comes back.

use crate::model::{Anim, EffectId, ModelId, Ticks};
use crate::{Incident, Matchup};

/// Hands out fights and hears what happens in them. Fights overlap and finish out of order.
pub trait Referee<'t> {
    /// The next fight to play, if any is left.
    fn next_fight(&mut self) -> Option<Fight<'t>>;

    /// Whether it wants the moves used, and the flashes and sounds of blows. Play is a little faster without.
    fn listens(&self) -> bool {
        true
    }

    /// Whether it wants to hear of [`Self::helpless`]. That is for fights in spawn order.
    fn minds_control(&self) -> bool {
        false
    }

    /// From this tick on a team has a member who [cannot act](crate::Puppet::is_helpless), or no longer has one. It is
    /// heard before the tick's blows.
    fn helpless(&mut self, _fight: &Fight<'t>, _team: u8, _helpless: bool, _tick: Ticks) {}

    /// Whether to give up the fights that are under way. It is asked every few ticks.
    fn calls_off(&self) -> bool {
        false
    }

    /// A fighter has started a move.
    fn move_used(&mut self, _fight: &Fight<'t>, _used: MoveId) {}

    /// A blow has connected, or health was lost to one that did earlier.
    fn blow(&mut self, _fight: &Fight<'t>, _blow: &BlowEvent) {}

    /// Hears in which tick a member died or was routed.
    fn lost(&mut self, _fight: &Fight<'t>, _member: MemberId, _tick: Ticks) {}

    /// The incidents of a fight that lasted `ticks`, in the order in which they began. It is called just before
    /// [`Self::finished`], if the referee listens and there were any.
    fn incidents(&mut self, _fight: &Fight<'t>, _ticks: Ticks, _incidents: &[Incident]) {}

    /// A fight is over. `members` are in the order of the set-up: team 0, then team 1.
    fn finished(&mut self, fight: &Fight<'t>, outcome: &Outcome, members: &[Tally]);
}

/// One fight to play. Its result depends on nothing but `matchup`, `seed`, `number` and `swapped`.
#[derive(Clone, Copy)]
pub struct Fight<'t> {
    /// Who fights, under which rules.
    pub matchup: &'t Matchup,
    /// The run's seed.
    pub seed: u64,
    /// Fights of one seed and number share their draws, whatever the match-up.
    pub number: u64,
    /// Team 1 starts on the left and is spawned first.
    pub swapped: bool,
    /// The referee's own mark, which the kernels only hand back.
    pub ticket: usize,
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Only this team has a member left alive.
    Won(u8),
    /// The last members of both teams died in one tick.
    Draw,
    /// The time limit was reached.
    TimeOut,
    /// More than [`MAX_ENTITIES`](crate::MAX_ENTITIES) were present at once, or it went over
    /// [`MAX_PARTICLE_RATE`](crate::MAX_PARTICLE_RATE). The fight has no result.
    Overcrowded,
}

/// The result of a fight. Teams are in the order of the set-up, swapped or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How it ended.
    pub ending: Ending,
    /// How long it took.
    pub ticks: Ticks,
    /// The ticks for which each member was present, added up. Projectiles and summoned entities do not count.
    pub entity_ticks: u64,
    /// What each team did.
    pub teams: [Tally; 2],
}

/// What a team or one member did in a fight. Harm that a team does to itself counts for the other team, and for
/// none of its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Health at the end; the dead count as 0.
    pub health_left: i64,
    /// Health that the other side lost, without overkill.
    pub damage: i64,
    /// Unblocked hits that the other side took.
    pub hits: u32,
    /// Blows that it blocked.
    pub blocks: u32,
    /// Launches and throws of the other side.
    pub knockdowns: u32,
    /// Grabs that it made.
    pub grabs: u32,
    /// Guards of the other side that broke.
    pub guardbreaks: u32,
}

/// Stands for a [`Move`], which [`Matchup::made`] gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MoveId {
    pub(crate) seat: u32,
    pub(crate) kind: u32,
}

impl MoveId {
    /// Its place in [`Matchup::kinds_of_move`].
    pub fn kind(self) -> usize {
        self.kind as usize
    }

    /// The move that many animations on in the member's table.
    pub(crate) fn plus(self, animations: u16) -> Self {
        Self { kind: self.kind + u32::from(animations), ..self }
    }
}

/// One animation of one member. Whatever it throws or summons counts as the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The member.
    pub member: MemberId,
    /// The member's model, or the armed form that it was in.
    pub model: ModelId,
    /// The animation.
    pub anim: Anim,
}

/// A fighter of the set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MemberId {
    /// 0 or 1.
    pub team: u8,
    /// Its place in that team.
    pub index: u16,
}

/// What became of a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlowResult {
    /// The target took it and stayed up.
    Hit,
    /// The target took it and fell.
    Knockdown,
    /// It broke the target's guard.
    GuardBreak,
    /// The target blocked it.
    Blocked,
    /// The target countered it.
    Countered,
    /// Not a new blow: damage on landing after a throw or a knockdown.
    Landing,
    /// Not a new blow: a pulse of damage over time.
    Pulse,
}

/// One blow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlowEvent {
    /// When.
    pub tick: Ticks,
    /// The move that dealt it.
    pub by: MoveId,
    /// The member that it reached; unset for a projectile or a summoned entity.
    pub target: Option<MemberId>,
    /// What became of it.
    pub result: BlowResult,
    /// Health lost, without overkill.
    pub damage: i32,
    /// The target's health afterwards.
    pub health_after: i32,
    /// It killed the target, which did not deny it the kill.
    pub killed: bool,
    /// What is seen.
    pub flash: Option<Flash>,
    /// What is heard.
    pub sound: Option<EffectId>,
}

/// A hit flash or a block flash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    /// Which.
    pub effect: EffectId,
    /// X of the contact point.
    pub x: i32,
    /// Height of the contact point.
    pub y: i32,
    /// Its depth.
    pub z: f32,
    /// Its drawing layer.
    pub layer: i32,
    /// The game's, the attack box's and the body box's sources, added up.
    pub sources: crate::model::FlashSources,
}
