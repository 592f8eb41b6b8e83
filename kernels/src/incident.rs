//! The log of what the mechanisms beyond blows do in a fight.

use crate::MemberId;
use crate::model::Ticks;

/// Something that happened at `from` and lasted until `until`. It is alive on the ticks `from..until`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incident {
    /// What it was.
    pub what: What,
    /// The member that it happened to, or that the entity came from.
    pub who: MemberId,
    /// The entity is not that member, but something that it threw or summoned.
    pub summoned: bool,
    /// When it began.
    pub from: Ticks,
    /// When it ended, which is `from` for something that takes no time. It may be after the end of the fight.
    pub until: Ticks,
    /// Where, as X, Y and Z.
    pub at: [f32; 3],
}

/// The kinds of incident.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    /// A gun fired.
    GunShot,
    /// Damage sparks kept a spark weapon from firing, at the cost of this many shots.
    ShotsLost(f32),
    /// A soldier lay prone.
    Prone,
    /// A cyborg outlived a killing blast.
    Reprieve,
    /// Damage sparks held the spark slot.
    Sparking,
    /// Smoke was being given off.
    Smoking,
    /// One particle of damage sparks or of a weapon's spray.
    Spark,
    /// One particle of smoke.
    Puff,
    /// It regained this much health from an ally, or by itself.
    Healed(i32),

    /// A missile was in the hand.
    Launch {
        /// It was not to be seen.
        hidden: bool,
        /// It was never released.
        cancelled: bool,
    },
    /// A missile was in flight.
    Flight {
        /// It had a looping sound.
        hums: bool,
        /// How it ended.
        end: FlightEnd,
    },
    /// A missile passed through a creature.
    PassedThrough,
    /// A spent missile stayed where it ended, and faded.
    Lingering(FlightEnd),

    /// Its blow was a critical hit.
    CriticalHit,
    /// Its blow touched a target and missed by chance.
    Miss,
    /// It survived a hit, and so rolled for being hurt or critically hurt.
    Wounded,
    /// It was hurt, and could not act.
    Hurt {
        /// It was in an attack.
        interrupted: bool,
    },
    /// A roll for being critically hurt succeeded, whether or not a response began.
    CriticallyHurt,
    /// It was in a response.
    Response(Response),
    /// It died in one.
    DiedInResponse,
    /// It was in panic.
    Panic,
    /// It got its nerve back.
    Regrouped,
    /// It left the fight alive.
    Routed,
    /// It came as a reinforcement.
    Arrived,

    /// It flashed, fully at first and fading to nothing.
    Blink,
    /// A damage number.
    Number {
        /// The health lost, or if negative regained. It is white on team 0, red on team 1, and green for healing.
        damage: i32,
        /// Its size.
        scale: f32,
        /// A newer one pushed it out.
        dropped: bool,
    },
    /// This many particles of an impact.
    Particles(u32),
    /// A piece of it.
    Gib {
        /// Its place in the model's `gib_parts`.
        part: u16,
        /// Its size.
        scale: f32,
        /// The upward velocity that it was thrown with.
        force: f32,
        /// How long it bounced and rolled.
        moving: Ticks,
    },
    /// A mark on the floor.
    Decal {
        /// It is a scorch, not a splat.
        scorch: bool,
        /// Picks the pattern with `direction`: 0 a blow by hand, 1 a projectile, 2 a blast.
        blow: u8,
        /// Where the blow was heading, in eighths of a turn from the right towards the viewer.
        direction: u8,
        /// In pixels.
        size: f32,
        /// How long it spread.
        smear: Ticks,
        /// A newer one pushed it out.
        dropped: bool,
    },
    /// Its body lay there, until it had dissolved or for good.
    Corpse {
        /// Which death it died, from 0. A denied kill has one of its own, after the others.
        variant: u32,
        /// It took its own life, and nobody got the kill.
        denied: bool,
        /// What became of the body.
        remains: crate::model::Remains,
    },
}

/// How a missile's flight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlightEnd {
    /// In its target.
    Hit,
    /// In its target's shield.
    Blocked,
    /// In scenery or a wall.
    Scenery,
    /// In the ground.
    Ground,
    /// With no impact: it stopped, flew too far, or found its target gone.
    Spent,
    /// The fight ended first.
    Unfinished,
}

/// What the critically hurt do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Response {
    Crawl,
    HoldLimb,
    Confusion,
    Beg,
}
