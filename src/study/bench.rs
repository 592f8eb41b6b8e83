//! `bench`: how fast is this machine, at each vector width and thread count?

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Options, RunFacts, run_plan};
use crate::kernels::Simd;
use crate::output::{Columns, Table};
use crate::scenario::{Plan, Scenario};
use crate::sim::Machine;
use crate::{Error, Result};

/// By how much the usual work may be multiplied.
pub const BENCH_SCALES: RangeInclusive<f64> = 0.001..=10.0;

/// A setting is played again until it has had this long.
const LEAST_SECONDS: f64 = 0.25;

/// The quickest run of one kind of work, at one width and thread count.
#[derive(Clone, Debug)]
pub struct Speed {
    /// `duel`, `teams` or `battle`.
    pub work: &'static str,
    /// What it played, in how long, and its hash.
    pub run: RunFacts,
}

/// What [`bench()`] measured.
#[derive(Clone, Debug)]
pub struct Bench {
    /// By work, then thread count, then width.
    pub speeds: Vec<Speed>,
}

/// Times a duel, a team fight and a battle at every width that the CPU has, on one thread, two, half of `threads` and
/// all of them. `scale` multiplies the work, and is usually 1. It fails if the same fights ever give two hashes.
pub fn bench(threads: usize, scale: f64) -> Result<Bench> {
    if !BENCH_SCALES.contains(&scale) {
        return Err(Error::new(format!("the scale must be from {} to {}", BENCH_SCALES.start(), BENCH_SCALES.end())));
    }
    Machine { threads, ..Machine::default() }.pool()?;
    let mut counts = [1, 2, threads / 2, threads].map(|count| count.clamp(1, threads)).to_vec();
    counts.sort_unstable();
    counts.dedup();

    let mut speeds = Vec::new();
    for (work, scenario) in works(scale)? {
        let mut hashes = Hashes::default();
        let mut play = |plan: &Plan, machine| {
            hashes.check(work, run_plan(plan.clone(), &Options { machine, ..Options::default() })?.run)
        };
        let share = Plan::new(&scenario)?;
        for &threads in &counts {
            // Each thread gets a share of small fights, so that many cores have enough to do. A battle is shared.
            let fights = share.fights() * if work == "battle" { 1 } else { threads as u64 };
            let plan = Plan::new(&Scenario { fights: Some(fights), ..scenario.clone() })?;
            for machine in Simd::available().into_iter().map(|simd| Machine { threads, simd }) {
                if fights != share.fights() {
                    // Untimed: it is the run whose hash can be compared with one thread's.
                    play(&share, machine)?;
                }
                speeds.push(Speed { work, run: quickest(LEAST_SECONDS * scale, || play(&plan, machine))? });
            }
        }
    }
    Ok(Bench { speeds })
}

/// The amounts are fixed, so that every machine gives the same hashes.
fn works(scale: f64) -> Result<[(&'static str, Scenario); 3]> {
    let scaled = |count: f64| (count * scale).ceil() as u64;
    let game = Scenario { sources: Scenario::example("tollgate")?.sources, ..Scenario::default() };
    let sides = |count: u64, fights: u64| -> Result<_> {
        let teams = vec![format!("{count}*Warden").parse()?, format!("{count}*Cutpurse").parse()?];
        Ok(Scenario { teams, fights: Some(fights), ..game.clone() })
    };
    Ok([
        ("duel", sides(1, scaled(2000.0))?),
        ("teams", sides(3, scaled(500.0))?),
        ("battle", Scenario { time_limit: 2.5, ..sides(scaled(15_000.0).clamp(50, 60_000), 1)? }),
    ])
}

fn quickest(seconds: f64, mut play: impl FnMut() -> Result<RunFacts>) -> Result<RunFacts> {
    let mut best = play()?;
    let mut spent = best.seconds;
    while spent < seconds {
        let again = play()?;
        spent += again.seconds;
        best = std::cmp::min_by(best, again, |a, b| a.seconds.total_cmp(&b.seconds));
    }
    Ok(best)
}

/// The first run of one kind of work at each number of fights.
#[derive(Default)]
struct Hashes(BTreeMap<u64, RunFacts>);

impl Hashes {
    fn check(&mut self, work: &str, run: RunFacts) -> Result<RunFacts> {
        let first = self.0.entry(run.fights).or_insert_with(|| run.clone());
        if first.hash == run.hash {
            return Ok(run);
        }
        let [first, run] =
            [&*first, &run].map(|it| format!("{} with --simd {} --threads {}", it.hash, it.simd, it.threads));
        let help = "guardbreak or this machine is at fault; report it, and trust no result from here until it is fixed";
        Err(Error::new(format!("the hashes of `{work}` differ: {first}, but {run}")).help(help))
    }
}

impl Speed {
    /// Fights a second of wall time.
    pub fn fights_per_second(&self) -> f64 {
        self.run.fights as f64 / self.run.seconds
    }

    /// Entity-ticks a second of wall time.
    pub fn entity_ticks_per_second(&self) -> f64 {
        self.run.entity_ticks as f64 / self.run.seconds
    }
}

impl Bench {
    /// A row for each speed.
    pub fn table(&self) -> Table {
        Columns::of(&self.speeds)
            .add("work", "", "What was played", |it| it.work)
            .add("threads", "", "How many threads", |it| it.run.threads as u64)
            .add("simd", "", "The instruction set", |it| it.run.simd)
            .add("fights", "fights", "How many were played", |it| it.run.fights)
            .add("entity_ticks", "ticks", "The ticks for which each fighter was present", |it| it.run.entity_ticks)
            .add("seconds", "seconds", "Wall time of the quickest run", |it| it.run.seconds)
            .add("fights_per_second", "fights a second", "Fights over seconds", Speed::fights_per_second)
            .add(
                "entity_ticks_per_second",
                "ticks a second",
                "Entity-ticks over seconds",
                Speed::entity_ticks_per_second,
            )
            .add("hash", "", "Covers every fight's outcome and tallies", |it| it.run.hash.as_str())
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_hash_for_the_same_fights_is_a_failure() {
        let [(work, duel), ..] = works(0.001).unwrap();
        let run = crate::run(&duel, &Options::default()).unwrap().run;
        let mut hashes = Hashes::default();
        hashes.check(work, run.clone()).unwrap();
        hashes.check(work, RunFacts { fights: 77, hash: "more".into(), ..run.clone() }).unwrap();
        let error = hashes.check(work, RunFacts { threads: 9, hash: "wrong".into(), ..run.clone() }).unwrap_err();
        assert!([&run.hash, "wrong", "--threads 9"].iter().all(|part| error.to_string().contains(part)), "{error}");
    }
}
