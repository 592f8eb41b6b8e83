//! The statistics of the mechanisms: one list, from which the summary, the table by fighter and the terminal are made.

use super::{Columns, Names, Table};
use crate::sim::{Ledger, Mechanism, Mechanisms, PointResult, Sum, Totals};

/// One statistic.
pub struct Measure {
    /// It appears when a plan uses this.
    pub mechanism: Mechanism,
    /// Its column.
    pub name: &'static str,
    /// What the terminal calls it; empty if it is for the tables only.
    pub label: &'static str,
    /// How it is worked out.
    pub formula: Formula,
    meaning: &'static str,
}

/// How a statistic comes from the sums.
#[derive(Clone, Copy)]
pub enum Formula {
    /// The mean for a fight.
    PerFight(Sum),
    /// The mean for a tick of a fight.
    PerTick(Sum),
    /// The mean for one fighter in a fight.
    PerUnit(Sum),
    /// The first over the second.
    Share(Sum, Sum),
    /// A mean time: ticks over a count.
    Duration(Sum, Sum),
    /// A time as it stands.
    Ticks(Sum),
}

impl Measure {
    /// Its value for some fighters, over the fights of `totals`. A ratio of nothing has none.
    pub fn value(&self, ledger: &Ledger, totals: &Totals) -> Option<f64> {
        let (sum, over) = match self.formula {
            Formula::PerFight(sum) => (sum, totals.fights as f64),
            Formula::PerTick(sum) => (sum, totals.ticks as f64),
            Formula::PerUnit(sum) => (sum, ledger.get(Sum::Fighters)),
            Formula::Share(sum, over) | Formula::Duration(sum, over) => (sum, ledger.get(over)),
            Formula::Ticks(sum) => (sum, 1.0),
        };
        (over > 0.0).then(|| ledger.get(sum) / over)
    }

    fn unit(&self) -> &'static str {
        match self.formula {
            Formula::PerFight(_) => "per fight",
            Formula::PerTick(_) => "count",
            Formula::PerUnit(_) => "per fighter and fight",
            Formula::Share(..) => "share",
            Formula::Duration(..) | Formula::Ticks(_) => "ticks",
        }
    }
}

/// The statistics of these mechanisms, in the order of their columns.
pub fn measures(used: Mechanisms) -> impl Iterator<Item = &'static Measure> {
    MEASURES.iter().filter(move |measure| used.has(measure.mechanism))
}

macro_rules! measures {
    ($($mechanism:ident { $($name:ident $label:literal = $formula:ident($($sum:ident),+) $meaning:literal;)+ })+) => {
        &[$($(Measure {
            mechanism: Mechanism::$mechanism,
            name: stringify!($name),
            label: $label,
            formula: Formula::$formula($(Sum::$sum),+),
            meaning: $meaning,
        },)+)+]
    };
}

const MEASURES: &[Measure] = measures! {
    Guns {
        shots_per_unit "shots a unit" = PerUnit(Shots) "Shots that its guns fired";
        prone_share "time prone" = Share(ProneTicks, PresentTicks) "Share of its time in the fight spent prone";
    }
    DamageParticles {
        sparks_per_unit "sparks a unit" = PerUnit(Sparks) "Particles of damage sparks and of weapons' sprays";
        smoke_per_unit "smoke puffs a unit" = PerUnit(Puffs) "Particles of smoke";
        live_particles "live particles" = PerTick(ParticleTicks) "Its sparks and smoke alive in a mean tick";
        sparking_share "time sparking" = Share(SparkingTicks, PresentTicks)
            "Share of its time in the fight in which damage sparks held its spark slot";
        smoking_share "" = Share(SmokingTicks, PresentTicks) "Share of its time in the fight spent giving off smoke";
        shots_lost "shots lost to sparks" = PerFight(ShotsLost) "Shots that damage sparks kept it from firing";
        shots_lost_share "share of shots lost" = Share(ShotsLost, ShotsDue) "Shots lost over shots fired and lost";
    }
    Healing {
        healed "health healed" = PerFight(Healed) "Health that it regained from allies or by itself";
    }
    Missiles {
        missiles_released "missiles released" = PerFight(Released) "Missiles that it released";
        missiles_cancelled "missiles cancelled" = PerFight(Cancelled) "Launches interrupted before the release";
        missiles_hit "missiles that hit" = PerFight(MissileHits) "Its missiles that ended in their target";
        missiles_in_shield "stuck in a shield" = PerFight(InShield) "Its missiles that were blocked";
        missiles_stopped "stopped by scenery" = PerFight(Stopped) "Its missiles that scenery or a wall stopped";
        passed_through "passed through" = PerFight(PassedThrough) "Creatures that its missiles passed through";
        flight_ticks "mean flight" = Duration(FlightTicks, Flights) "Mean length of the flights that ended";
        lingering_ticks "" = Duration(LingeringTicks, Lingerings) "Mean time for which a spent missile stayed";
    }
    Luck {
        critical_hits "critical hits" = PerFight(CriticalHits) "Its blows that were critical hits";
        misses "misses" = PerFight(Misses) "Its blows that missed by chance";
    }
    Hurt {
        hurts_per_hit "hits that hurt" = Share(Hurts, Wounds) "Times that it was hurt over hits that it survived";
        hurt_share "time hurt" = Share(HurtTicks, PresentTicks) "Share of its time in the fight spent hurt";
        longest_hurt "longest hurt" = Ticks(LongestHurt) "The longest unbroken hurt in any of the fights";
        interrupted "attacks interrupted" = PerFight(Interrupted) "Its attacks that being hurt cut short";
    }
    Morale {
        panic_rate "fighters who panic" = Share(Panicked, Fighters) "Share of its fighters that panicked in a fight";
        regroup_rate "panics that regroup" = Share(Regroups, Panics) "Share of its panics that ended in regrouping";
        rout_rate "fighters who rout" = Share(Routs, Fighters) "Share of its fighters that left a fight alive";
        first_panic_ticks "first panic at" = Duration(FirstPanicTicks, Panicked)
            "Mean tick of a fighter's first panic, among those that panicked";
        rout_win_share "wins by rout" = Share(WinnersByRout, Winners) "Share of its wins in which the last enemy fled";
    }
    Critical {
        critically_hurt "critically hurt" = PerFight(CriticallyHurt) "Its successful rolls for a critical hurt";
        crawls "" = PerFight(Crawls) "Times that it crawled away";
        held_limbs "" = PerFight(HeldLimbs) "Times that it held a limb";
        confusions "" = PerFight(Confusions) "Times that it was confused";
        pleas "" = PerFight(Pleas) "Times that it begged";
        disabled_share "time disabled" = Share(DisabledTicks, PresentTicks)
            "Share of its time in the fight spent in those responses";
        response_death_share "deaths while disabled" = Share(DiedInResponse, Deaths)
            "Share of its deaths that came during a response";
    }
    Cosmetics {
        flashing_share "time flashing" = Share(BlinkTicks, PresentTicks) "Share of its time spent flashing";
        numbers_dropped "numbers dropped" = PerFight(NumbersDropped) "Its damage numbers that newer ones pushed out";
        gibs "" = PerFight(Gibs) "Gibs that it threw";
        decal_area "" = PerFight(DecalArea) "The squared sizes of the decals that it left, in square pixels";
        decals_evicted "decals evicted" = PerFight(DecalsEvicted) "Its decals that newer ones pushed out";
        same_pose_share "bodies posed alike" = Share(SamePosePairs, CorpsePairs)
            "Share of the pairs of its bodies of one model, in one fight, that died the same death";
        denied_kills "kills denied" = PerFight(DeniedKills) "Its deaths that were credited to nobody";
    }
};

impl<Row> Columns<'_, Row> {
    /// A column for each statistic of the mechanisms in use.
    pub(crate) fn measures(self, used: Mechanisms, sums: impl Fn(&Row) -> Option<(&Ledger, &Totals)>) -> Self {
        measures(used).fold(self, |columns, measure| {
            let value = |row: &Row| sums(row).and_then(|(ledger, totals)| measure.value(ledger, totals));
            columns.add(measure.name, measure.unit(), measure.meaning, value)
        })
    }
}

/// A row for each point, team and model.
pub(crate) fn mechanisms(names: &mut Names, points: &[PointResult]) -> Table {
    let rows: Vec<_> =
        points.iter().flat_map(|it| it.ledgers.iter().map(move |(key, ledger)| (it, *key, ledger))).collect();
    let plan = names.plan;
    Columns::of(&rows)
        .point(|row| row.0.point)
        .swept(plan, |row| row.0.point)
        .team("team", "The fighters' team", names, |row| Some((row.0.point, row.1.0)))
        .add("fighter", "", "Their model", |row| plan.roster().name(row.1.1))
        .add("count", "count", "How many the team has", |row| row.0.totals.mean(row.2.get(Sum::Fighters) as u64) as u64)
        .measures(names.watch.mechanisms, |row| Some((row.2, &row.0.totals)))
        .add("coverage", "", "The worse coverage of the point's teams", |row| plan.coverage_at(row.0.point).to_string())
        .finish()
}
