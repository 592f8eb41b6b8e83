//! Ranks many numbers with few fights: all are screened, the field is halved round by round, and the leaders are
//! measured afresh.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::probe::probes;
use super::runner::{Runner, Score};
use super::{Influence, Ranking, SensitivityQuery, Yardstick};
use crate::kernels::Outcome;
use crate::scenario::{Plan, usual_fights};
use crate::sim::{Lot, Rows};
use crate::study::play::Rounds;
use crate::study::{Confidence, Estimate, Sample};
use crate::{Error, Result};

/// The most fights for each side of a leader, whose outcomes are held in memory.
const MAX_FIGHTS: u64 = 1_000_000;
/// The rounds of the screen: by what the leaders' fights are divided to give the fights so far, and how many times as
/// many numbers as there will be leaders play. The second round also takes every number that has changed a fight.
const ROUNDS: [(u64, usize); 5] = [(128, usize::MAX), (32, 8), (16, 8), (8, 4), (4, 2)];
/// However few the leaders' fights, the first round has this many if they do.
const FEWEST_FIGHTS: u64 = 32;
/// The screen's fights are numbered from here, so that the leaders' are those of `run` and had no say in their choice.
const SCREEN_START: u64 = 1 << 32;

pub(super) fn rank(plan: &Plan, query: &SensitivityQuery, rounds: &mut Rounds) -> Result<Ranking> {
    let precision = plan.scenario().precision.filter(|_| query.measure == Yardstick::WinShare);
    let fights = if plan.scenario().precision.is_some() { usual_fights(plan.most_fighters()) } else { plan.fights() };
    if fights > MAX_FIGHTS {
        let help = format!("give --fights {MAX_FIGHTS} or fewer: each of some forty variants plays that many");
        return Err(Error::new(format!("{fights} fights are too many for a ranking")).help(help));
    }
    let probes = rounds.options.machine.pool()?.install(|| probes(plan, query))?;
    let fresh = Score::new(query.measure);
    let mut runners: Vec<_> =
        probes.into_iter().map(|probe| Runner { probe, score: fresh, leader: false, same_as: None }).collect();
    let mut field: Vec<_> = (0..runners.len()).filter(|at| runners[*at].sides() > 0).collect();

    // Half the risk is the screen's, over every number and round, and half the leaders'.
    let screen = Confidence::USUAL.among(2 * field.len().max(1) * ROUNDS.len());
    let leaders = [query.top, query.top.div_ceil(3)];
    let so_far = ROUNDS.map(|(divisor, _)| (fights / divisor).max(FEWEST_FIGHTS.min(fights)).next_multiple_of(2));
    rounds.expected = foresee(field.len(), leaders[0] + leaders[1], so_far, fights);
    let mut played = 0;
    for (round, ((_, times), so_far)) in ROUNDS.into_iter().zip(so_far).enumerate() {
        let lively = field.iter().copied().filter(|at| round == 1 && runners[*at].score.changed > 0);
        let promising = best(&field, &runners, leaders.map(|it| it.saturating_mul(times)));
        let next: HashSet<_> = promising.into_iter().chain(lively).collect();
        field.retain(|at| next.contains(at));
        play(plan, &mut runners, &field, SCREEN_START + played..SCREEN_START + so_far, rounds)?;
        played = so_far;
    }

    field.retain(|at| runners[*at].score.changed > 0);
    let field = best(&without_twins(field, &mut runners), &runners, leaders);
    let last = Confidence::USUAL.among(2 * field.len().max(1));
    let fights = precision.map_or(Ok(fights), |points| enough(&field, &runners, last, points))?;
    field.iter().for_each(|at| (runners[*at].score, runners[*at].leader) = (fresh, true));
    rounds.expected = rounds.played();
    let base = play(plan, &mut runners, &field, 0..fights, rounds)?;

    let counted = |measure: Yardstick| base.iter().filter_map(move |outcome| measure.read(outcome));
    let (sum, count) = counted(query.measure).fold((0, 0.0), |(sum, count), it| (sum + i128::from(it), count + 1.0));
    let undecided = 1.0 - counted(Yardstick::WinShare).count() as f64 / fights as f64;
    let base = (count > 0.0).then(|| sum as f64 / count);
    let judge = |runner: Runner| if runner.leader { runner.judge(last, base) } else { runner.judge(screen, base) };
    let mut numbers: Vec<_> = runners.into_iter().map(judge).collect();
    let size = |it: &Influence| it.effect.map_or(0.0, |effect| effect.value.abs());
    let class = |it: &Influence| (it.kind.jumps(), it.evidence, !it.leader);
    numbers.sort_by(|a, b| class(a).cmp(&class(b)).then(size(b).total_cmp(&size(a))));
    Ok(Ranking { base, undecided, fights, numbers })
}

/// The most promising of a field: so many that can be nudged, and so many that jump.
fn best(field: &[usize], runners: &[Runner], most: [usize; 2]) -> Vec<usize> {
    let mut ranked: Vec<_> = field.iter().map(|at| (runners[*at].score.promise(), *at)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let group = |jumps| ranked.iter().map(|it| it.1).filter(move |at| runners[*at].probe.kind.jumps() == jumps);
    group(false).take(most[0]).chain(group(true).take(most[1])).collect()
}

/// Several numbers may move one edge, such as a box's, and so give the very same fights. One leads for them all: an
/// amount if there is one, since a coordinate is the last thing that a designer would change.
fn without_twins(mut field: Vec<usize>, runners: &mut [Runner]) -> Vec<usize> {
    field.sort_by_key(|at| runners[*at].probe.kind as u8);
    let mut firsts = HashMap::new();
    field.retain(|&at| {
        let Runner { probe, score, .. } = &runners[at];
        let first = *firsts.entry((probe.kind.jumps(), score.fingerprint())).or_insert(at);
        runners[at].same_as = (first != at).then(|| runners[first].probe.path.clone());
        first == at
    });
    field
}

/// About how many fights there will be, for the progress bar.
fn foresee(numbers: usize, leaders: usize, so_far: [u64; ROUNDS.len()], fights: u64) -> u64 {
    let fields = ROUNDS.iter().map(|(_, times)| leaders.saturating_mul(*times)).chain([leaders]);
    let more = [0].into_iter().chain(so_far).zip(so_far).map(|(before, after)| after - before).chain([fights]);
    fields.zip(more).map(|(field, more)| (2 * field.min(numbers) as u64 + 1) * more).sum()
}

/// The fights at which every leader's interval should reach so many points to each side, going by the screen.
fn enough(field: &[usize], runners: &[Runner], confidence: Confidence, points: f64) -> Result<u64> {
    let needs = field.iter().filter_map(|at| {
        let Score { fights, effect, .. } = runners[*at].score;
        let ratio = 100.0 * Estimate::from(effect.difference(confidence)?).reach() / points;
        // A tenth more, since the screen's spread is itself an estimate.
        Some((1.1 * fights as f64 * ratio * ratio) as u64)
    });
    match needs.max().unwrap_or(0).max(FEWEST_FIGHTS) {
        fights @ ..=MAX_FIGHTS => Ok(fights.next_multiple_of(2)),
        fights => Err(Error::new(format!("a precision of {points} would take {fights} fights for each variant"))
            .help(format!("a ranking holds {MAX_FIGHTS}; ask for a wider one"))),
    }
}

/// Plays these fights of the game as it stands, whose outcomes it gives, and of each side of each of a field.
fn play(
    plan: &Plan,
    runners: &mut [Runner],
    field: &[usize],
    numbers: Range<u64>,
    rounds: &mut Rounds,
) -> Result<Vec<Outcome>> {
    let (mut variants, mut owners) = (vec![plan.unchanged()?], Vec::new());
    for &at in field {
        for (side, variant) in runners[at].probe.variants().into_iter().enumerate() {
            variants.extend(variant.cloned());
            owners.extend(variant.map(|_| (at, side)));
        }
    }
    let plan = plan.of_variants(variants);
    let (mut base, mut down) = (Vec::new(), Vec::new());
    rounds.play(
        &plan,
        Lot::each(0..plan.points(), numbers),
        true,
        |Sample { sums, rows: Rows { outcomes, .. } }| {
            let Some((at, side)) = sums.point.checked_sub(1).map(|it| owners[it as usize]) else {
                base = outcomes;
                return;
            };
            let runner = &mut runners[at];
            match (runner.sides(), side) {
                (2, 0) => down = outcomes,
                (2, _) => runner.score.count(&base, &down, &outcomes),
                (_, 0) => runner.score.count(&base, &outcomes, &base),
                _ => runner.score.count(&base, &base, &outcomes),
            }
        },
    )?;
    Ok(base)
}
