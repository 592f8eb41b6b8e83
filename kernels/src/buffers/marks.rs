//! The things that are either so or not so of an entity.

/// One bit of an entity's state. An empty place has none set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Present,
    /// Spawned in this tick, whose first pass it sits out.
    Fresh,
    /// Its entity was removed in this tick.
    Vacated,
    /// Off the screen by more than its `offscreenkill`.
    Lost,
    /// In a battle: it is in the grids.
    Mapped,

    // The state of the fight.
    Right,
    /// Standing or walking, and free to act.
    Idle,
    Blocking,
    /// In pain from a hit.
    Stunned,
    BlockStunned,
    Down,
    /// From a launch to the first touch of the floor.
    Falling,
    Blasted,
    Thrown,
    /// It will land on its feet.
    Braced,
    Dead,
    /// From the start of a wind-up or an attack to its end.
    Attacking,
    Jumping,
    Running,
    Frozen,
    Invincible,
    /// It reacts to a blow from behind.
    BackPain,
    /// In a grab, on either end.
    Linked,
    Holding,
    /// It has damage over time.
    Afflicted,
    /// It has a count of hits towards `escapehits`.
    Provoked,
    /// Its MP may be above the maximum.
    Overcharged,
    /// Its move has touched someone, so `nocost` will charge for it.
    Indebted,
    /// As a bomb, it has touched someone.
    Touched,

    // Its action, where a vector pass asks.
    Lying,
    Rising,
    WindingUp,
    /// Winding up for `upper`.
    AwaitsJump,
    Charging,

    // Its animation.
    /// The frame has a body box.
    Exposed,
    /// The frame has an attack box.
    Striking,
    /// One with penetration below 1.
    Blockable,
    /// It attacked in the last tick, so its attack id stands.
    Swinging,
    Finished,
    Backward,
    /// The animation has a `dropframe`.
    AwaitsApex,
    /// Going idle again would change nothing.
    Standing,
    ShowsWalk,
    ShowsUp,
    ShowsDown,
    ShowsBackWalk,
    ShowsRun,
    ShowsTurn,

    // Its motion.
    Airborne,
    /// Gravity has something to do.
    Aloft,
    /// Its floor is not at 0, or its ranges mind the floor.
    Raised,
    /// Its floor is to be worked out again.
    Rebase,
    /// Its velocity is still to be added to the pending move.
    Owing,
    /// Its pending move is not 0.
    Nudged,
    /// Its move timer may not be due.
    Paused,
    /// Its `stuck` count is not 0.
    Stuck,
    /// The count is high enough for a sidestep.
    Jammed,
    /// Its `next` timer may be running.
    Wary,
    /// It is partway through its chain.
    Chaining,

    // The mechanisms beyond OpenBOR's.
    /// It takes no part in the two passes of a tick.
    Dormant,
    /// Nothing happens in its fight but on logic frames.
    Slow,
    /// It is a reinforcement that has not come yet.
    Waiting,
    /// Its `alarm_at` is set.
    Alarmed,
    /// It is in panic, or in a response to a critical wound.
    Shaken,
    Prone,
    Buried,
    Smoking,
    /// It marched in the last logic frame.
    Striding,
    /// Its log has a launch open, and the animation that began it is still playing.
    Launching,
    Nocked,
    Missile,
    Homes,
    /// It was aimed to miss.
    Astray,
    /// Bodies on its way matter.
    Sweeps,
    MindsScenery,
    Gunned,
    AimsAtGround,
    AimsAtAir,
    /// It has a weapon that heals.
    Mends,
    Marches,
    Drives,
    Infantry,
    Flies,
    SelfHeals,
    Sparks,

    // What it is. These change only with its model.
    /// Its death counts against its team.
    Member,
    SecondTeam,
    /// The computer fighter walks it about.
    Computer,
    /// It is played at the keys.
    Player,
    IsFighter,
    IsNpc,
    SeeksFoes,
    SeeksFoeNpcs,
    SeeksFriends,
    SeeksFriendNpcs,
    /// It can hurt its own team without being blasted.
    Reckless,
    /// Its faction groups are not the usual.
    Factional,
    Grabs,
    HasUpper,
    Anticipates,
    HasRunAttack,
    HasMelee,
    HasJumpAttack,
    HasJumpAttack2,
    HasRiseAttack,
    HasTurn,
    HasWalk,
    HasUp,
    HasDown,
    HasBackWalk,
    NeverTurns,
    NeverAttacks,
    /// Its `nerve` is below 1, and nothing comes of a roll that fails.
    Timid,
    /// It only turns.
    Stays,
    /// It does not even turn.
    NeverMoves,
    RunsStraight,
    FacesRight,
    FacesLeft,
    /// It flies or rides, and moves by its whole velocity each tick.
    Swift,
    /// It has alternative poses or follows its parent, so each think looks at it afresh.
    Restless,
    Guarded,
    Magical,
    /// It has a `lifespan`.
    Mortal,
}

impl Mark {
    pub const COUNT: usize = Self::Mortal as usize + 1;
}
