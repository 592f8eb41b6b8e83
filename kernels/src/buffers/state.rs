//! What only rare events read, kept together by entity.

use std::cell::{Cell, RefCell};

use crate::MoveId;
use crate::Response;
use crate::entity::{Affliction, Entity, History, TakeOff};
use crate::model::{
    Anim, BlockConfig, ByType, DamageType, Factions, Keys, Kind, ModelId, ParticleSystem, Shot, Stage, Ticks,
};
use crate::rules::draw::Stream;
use crate::tables::{Allegiance, AnimationTable, Class, ModelTable};

/// Another entity of the same fight, by its place in the block. References are renumbered when the order closes up.
pub(crate) type Ref = Option<u32>;

/// What an entity is waiting to finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Action {
    #[default]
    None,
    Attack,
    WindUp,
    /// A wind-up for `upper`.
    AntiAir,
    Turn,
    Pain,
    Block,
    Fall,
    Lie,
    Rise,
    JumpDelay,
    Jump,
    /// Goes idle once the animation has finished.
    Recover,
    Charge,
    Hold,
    Held,
    GrabAttack,
    /// Holds on until the throw's frame.
    ThrowWait,
    /// In panic, or critically hurt.
    Flee,
    /// Falls in from above the screen.
    Drop,
    /// A corpse that is removed when `stall` is due.
    Blink,
    /// Is removed once the animation has finished.
    Burst,
}

/// What makes an entity's decisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Driver {
    #[default]
    Passive,
    Computer,
    Keys,
    Person,
    Knife,
    Bomb,
    Star,
    Biker,
}

/// Declares the fields, and gives [`Entity`] a getter and a setter for each.
macro_rules! state {
    ($($(#[$doc:meta])* $name:ident, $set:ident: $type:ty = $default:expr;)*) => {
        #[repr(C, align(64))]
        pub(crate) struct State<'t> {
            $($(#[$doc])* $name: Cell<$type>,)*
            pub afflictions: RefCell<Vec<Affliction>>,
            /// The moves that are cooling down, and until when.
            pub cooling: RefCell<Vec<(Anim, i32)>>,
            /// The identities of the creatures that a missile has passed through.
            pub passed: RefCell<Vec<i32>>,
        }

        impl Default for State<'_> {
            fn default() -> Self {
                let (afflictions, cooling, passed) = Default::default();
                Self { $($name: Cell::new($default),)* afflictions, cooling, passed }
            }
        }

        impl State<'_> {
            pub fn reset(&self) {
                $(self.$name.set($default);)*
                self.afflictions.borrow_mut().clear();
                self.cooling.borrow_mut().clear();
                self.passed.borrow_mut().clear();
            }

            pub fn take(&self, from: &Self) {
                $(self.$name.set(from.$name.get());)*
                self.afflictions.swap(&from.afflictions);
                self.cooling.swap(&from.cooling);
                self.passed.swap(&from.passed);
            }
        }

        impl<'t> Entity<'_, 't> {
            $(
                #[inline(always)]
                pub fn $name(&self) -> $type {
                    self.state().$name.get()
                }

                #[inline(always)]
                pub fn $set(&self, value: $type) {
                    self.state().$name.set(value);
                }
            )*
        }
    };
}

// The fields that a change of frame or animation touches come first, to share a cache line.
state! {
    model, set_model: &'t ModelTable = ModelTable::nobody();
    animation, set_animation: &'t AnimationTable = &ModelTable::nobody().animations[0];
    frame, set_frame: u16 = 0;
    action, store_action: Action = Action::None;
    driver, set_driver: Driver = Driver::Passive;
    /// An attacker pauses again only after this.
    paused_until, set_paused_until: i32 = -1;
    /// When its animation began.
    since, set_since: i32 = 0;
    /// The blows that this animation has landed.
    hits, set_hits: i32 = 0;
    /// The move that gets the credit for its blows.
    credit, set_credit: MoveId = MoveId::default();
    /// Set if its animations are a member's moves.
    first_move, set_first_move: Option<MoveId> = None;
    /// The last one that this animation hurt.
    victim, set_victim: Ref = None;
    link, set_link: Ref = None;
    opponent, set_opponent: Ref = None;
    combo_until, set_combo_until: i32 = 0;

    /// Replace its attack boxes' guard cost and penetration.
    attack_overrides, set_attack_overrides: [Option<i32>; 2] = [None; 2];
    /// Its place in the chain, which also counts uses of `grabattack`; then the uses of the other grab attacks.
    steps, store_steps: [u8; 5] = [0; 5];
    kind, set_kind: Kind = Kind::Other;
    class, set_class: Class = Class::Untouchable;
    block_config, store_block_config: BlockConfig = BlockConfig::empty();
    block_threshold, set_block_threshold: i32 = 0;
    block_pain, set_block_pain: i32 = 0;
    stuck, store_stuck: i32 = 0;
    /// The attack ids that reached it before the last one.
    earlier_attack_ids, set_earlier_attack_ids: [i32; 3] = [-1; 3];
    juggle_points, set_juggle_points: i32 = 0;
    knockdown_count, set_knockdown_count: f32 = 0.0;
    /// The count refills after this.
    knockdown_until, set_knockdown_until: i32 = i32::MAX;
    last_damage_type, set_last_damage_type: DamageType = DamageType::NORMAL;
    /// The move that last hit or threw it.
    blame, set_blame: MoveId = MoveId::default();
    landing_damage, set_landing_damage: i32 = 0;
    stay_down, set_stay_down: [Ticks; 2] = [0; 2];
    escape_hits, set_escape_hits: i32 = 0;
    /// When a holder thinks of letting go.
    release_at, set_release_at: i32 = 0;
    /// The last tick in which it missed the motion pass, and how many in a row that made.
    missed, set_missed: (i32, i32) = (i32::MIN, 0);
    /// The thrower of a projectile, or that one's.
    root, set_root: Ref = None;
    parent, set_parent: Ref = None;
    summoned, set_summoned: Ref = None;
    /// The member that it is, or that it came from.
    seat, set_seat: u32 = 0;
    weapon, set_weapon: u16 = 0;
    model_id, set_model_id: ModelId = ModelId(0);
    offense, set_offense: &'t ByType<Stage> = &ModelTable::nobody().offense;
    allegiance, set_allegiance: Allegiance = Allegiance::default();
    thaw_at, set_thaw_at: i32 = 0;
    /// Until when it is sealed, and the most that it may then pay.
    seal, set_seal: (i32, i32) = (i32::MIN, 0);
    /// As a projectile, it is removed when its animation ends.
    fleeting, set_fleeting: bool = false;
    stream, set_stream: Stream = Stream(0);
    children, set_children: u32 = 0;
    /// How many of its forebears were spawned in the same tick as it was.
    generation, set_generation: u16 = 0;

    /// The tick up to which its timed triggers have fired.
    rung, set_rung: Ticks = i32::MIN;
    /// When the animation that a hitstun holds began, and when it is to end.
    stun, set_stun: Option<(i32, i32)> = None;
    /// How many hits have taken health from it.
    wounds, set_wounds: u32 = 0;
    morale, store_morale: i32 = 1000;
    /// Set while it is in panic.
    routs_at, set_routs_at: Option<i32> = None;
    response, set_response: Option<(Response, i32)> = None;
    /// When a healer next looks for a patient.
    tends_at, set_tends_at: i32 = 0;
    /// As a missile: what fired it.
    shot, set_shot: Option<&'t Shot> = None;
    burst_shots, set_burst_shots: i32 = 0;
    prone_since, set_prone_since: i32 = 0;
    /// Leptons underground.
    depth, set_depth: i32 = 0;
    /// It is a weapon's spray, and not damage sparks, that last took the spark slot.
    sprayed, set_sprayed: bool = false;
    /// The frames for which its last spray held the slot.
    last_spray, set_last_spray: i32 = 0;
    /// Its smoke, the logic frame in which that began, and the puffs so far.
    smoke, set_smoke: Option<(&'t ParticleSystem, i32, i32)> = None;
    /// When the last puff dies.
    smoke_until, set_smoke_until: i32 = 0;

    held, set_held: Keys = Keys::empty();
    /// The keys that are pressed, and neither used nor released since.
    fresh, set_fresh: Keys = Keys::empty();
    /// Attack has been let go since the last think.
    attack_released, set_attack_released: bool = false;
    /// When the Attack that is still held was used.
    charging_since, set_charging_since: Option<i32> = None;
    /// When `turndelay` is over.
    turn_at, set_turn_at: Option<i32> = None;
    take_off, set_take_off: Option<TakeOff> = None;
    history, set_history: History = History::default();
    /// When its person next looks at the screen.
    look_at, set_look_at: i32 = 0;
    /// The steps of a command that they have still to press.
    typing, set_typing: &'t [Keys] = &[];
    /// When the last attack that they saw coming began, and whether they chose to block it.
    answer, set_answer: Option<(i32, bool)> = None;
}

impl State<'_> {
    pub fn factions(&self) -> Factions {
        self.allegiance.get().factions
    }

    /// Passes each reference to another entity through `change`.
    pub fn renumber(&self, change: impl Fn(u32) -> Ref) {
        for reference in [&self.victim, &self.link, &self.opponent, &self.root, &self.parent, &self.summoned] {
            reference.set(reference.get().and_then(&change));
        }
        for affliction in self.afflictions.borrow_mut().iter_mut() {
            affliction.source = affliction.source.and_then(&change);
        }
    }
}
