//! Ratings, counters, cycles and mixes agree with closed forms, statsmodels and scipy.

use guardbreak::sim::Totals;
use guardbreak::study::{Confidence, Meeting, Precision, Tournament};
use guardbreak::{Options, Scenario, matrix};

use crate::paired::Dice;
use crate::tollgate::{duel, rows, sum};

const POINTS: f64 = 400.0 / std::f64::consts::LN_10;

fn pairs(size: usize) -> Vec<Meeting> {
    (0..size).flat_map(|a| (a + 1..size).map(move |b| Meeting::new([a, b]))).collect()
}

/// Each pair wins as near to its chance as whole fights allow, alike in each group.
fn exact(size: usize, each_group: u64, chance: impl Fn(usize, usize) -> f64) -> Tournament {
    let fill = |mut meeting: Meeting| {
        let wins = (chance(meeting.pair[0], meeting.pair[1]) * each_group as f64).round() as u64;
        meeting.wins.fill([wins, each_group - wins]);
        let groups = meeting.wins.len() as u64;
        meeting.totals.fights = groups * each_group;
        (meeting.totals.teams[0].wins, meeting.totals.teams[1].wins) = (groups * wins, groups * (each_group - wins));
        meeting
    };
    Tournament::new(size, pairs(size).into_iter().map(fill))
}

/// Half of the time a pair takes the draw that all pairs share in a fight of that number.
fn drawn(
    size: usize,
    dice: &mut Dice,
    next_look: impl Fn(&Totals) -> Option<u64>,
    chance: impl Fn(usize, usize) -> f64,
) -> Tournament {
    let mut meetings = pairs(size);
    let mut plans = Vec::from_iter(meetings.iter().map(|it| (next_look(&it.totals), chance(it.pair[0], it.pair[1]))));
    while plans.iter().any(|(look, _)| look.is_some()) {
        let shared = dice.roll();
        for (meeting, (look, chance)) in meetings.iter_mut().zip(&mut plans).filter(|(_, plan)| plan.0.is_some()) {
            let own = dice.roll();
            meeting.count(Some(usize::from(if own < 0.5 { shared } else { own * 2.0 - 1.0 } >= *chance)));
            if *look == Some(meeting.totals.fights) {
                *look = next_look(&meeting.totals);
            }
        }
    }
    Tournament::new(size, meetings)
}

fn bradley_terry(ratings: &[f64]) -> impl Fn(usize, usize) -> f64 + Copy {
    |a, b| 1.0 / (1.0 + ((ratings[b] - ratings[a]) / POINTS).exp())
}

fn mix(tournament: &Tournament) -> Vec<f64> {
    tournament.best_mix().iter().map(|pick| pick.share.value).collect()
}

fn assert_near(found: &[f64], expected: &[f64], within: f64) {
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within),
        "{found:?}"
    );
}

#[test]
fn students_quantiles_are_scipys() {
    let usual = Confidence::USUAL;
    // scipy.stats.t.isf(risk / 2, freedom)
    let expected = [12.706_204_736_17, 4.302_652_729_75, 2.039_513_446_40, 5.791_570_325_55];
    assert_near(&[usual.t(1), usual.t(2), usual.t(31), usual.among(20_000).t(30)], &expected, 1e-8);
    // `scipy.stats.t.isf(0.025 / k, 31)`, as Sobol indices use it.
    assert_near(&[16, 120].map(|k| usual.among(k).t(31)), &[3.204_874, 3.952_610], 1e-5);
}

#[test]
fn a_bradley_terry_roster_gives_its_ratings_back() {
    let ratings = [-900.0, -100.0, 0.0, 100.0, 900.0];
    let tournament = exact(5, 10_000_000, bradley_terry(&ratings));
    let fit = tournament.fit();
    assert_near(&Vec::from_iter(fit.strengths().iter().map(|it| it.unwrap().value)), &ratings, 0.01);
    assert!(fit.counters().is_empty() && tournament.cycles().is_empty());
    let picks = tournament.best_mix();
    assert_eq!(mix(&tournament), [0.0, 0.0, 0.0, 0.0, 1.0]);
    assert!(picks[..4].iter().all(|pick| pick.never_worth && pick.outclassed_by == Some(4)) && !picks[4].never_worth);
}

#[test]
fn ratings_and_the_mix_are_those_of_statsmodels_and_scipy() {
    let tournament = drawn(
        5,
        &mut Dice(1),
        |it| (it.fights == 0).then_some(3200),
        |a, b| 0.25 + ((a * 7 + b * 11) % 13) as f64 / 24.0,
    );
    let found = Vec::from_iter(tournament.fit().strengths().into_iter().flatten());
    // statsmodels' binomial GLM on each group's wins, with cov_type="cluster" by group, moved to our zero.
    assert_near(&Vec::from_iter(found.iter().map(|it| it.value)), &[55.405, -37.473, 11.178, -28.764, -0.088], 0.01);
    let reaches = Vec::from_iter(found.iter().map(|it| it.high.unwrap() - it.value));
    assert_near(&reaches, &[7.296, 4.838, 4.675, 4.701, 6.827], 0.01);
    // scipy.optimize.linprog(0, A_ub=shares - 0.5, b_ub=0, A_eq=1, b_eq=1)
    assert_near(&mix(&tournament), &[0.514_124_293_785, 0.050_219_711_237, 0.0, 0.0, 0.435_655_994_978], 1e-8);
}

#[test]
fn rock_paper_scissors_is_a_cycle_of_counters() {
    // Paper beats rock by 30 points, scissors paper by 10 and rock scissors by 20. No one of them outclasses the fourth.
    let shares = [[0.5, 0.2, 0.7, 0.8], [0.8, 0.5, 0.4, 0.35], [0.3, 0.6, 0.5, 0.6]];
    let three = exact(3, 1000, |a, b| shares[a][b]);
    assert_eq!(three.cycles(), [[0, 2, 1]]);
    let mut counters = Vec::from_iter(three.fit().counters().iter().map(|it| it.pair));
    counters.sort_unstable();
    assert_eq!(counters, [[0, 2], [1, 0], [2, 1]]);

    // Each is picked in proportion to the margin between the other two.
    let four = exact(4, 1000, |a, b| shares[a][b]);
    assert_near(&mix(&four), &[1.0 / 6.0, 2.0 / 6.0, 3.0 / 6.0, 0.0], 1e-8);
    let picks = four.best_mix();
    assert_near(&Vec::from_iter(picks.iter().map(|it| it.against_mix)), &[0.5, 0.5, 0.5, 2.7 / 6.0], 1e-8);
    assert_eq!(Vec::from_iter(picks.iter().map(|it| it.never_worth)), [false, false, false, true]);
    assert_eq!(picks[3].outclassed_by, None);
}

#[test]
fn a_cycle_of_four_is_found_where_there_is_none_of_three() {
    let ring = exact(4, 100, |a, b| [0.5, 0.7, 0.5, 0.3][b - a]);
    assert_eq!(ring.cycles(), [[0, 1, 2, 3]]);
}

#[test]
fn nobody_beats_the_best_mix_of_any_roster() {
    let mut dice = Dice(2);
    for case in 0..24 {
        // Few fights make ties and sweeps, which are the hard cases.
        let (size, each_group) = (2 + case, [1, 2, 1000][case % 3]);
        let chances = Vec::from_iter((0..size * size).map(|_| dice.roll()));
        let tournament = exact(size, each_group, |a, b| chances[a * size + b]);
        let picks = tournament.best_mix();
        assert!(picks.iter().all(|pick| pick.share.value >= 0.0 && pick.against_mix < 0.5 + 1e-6), "{picks:?}");
        assert_near(&[picks.iter().map(|pick| pick.share.value).sum()], &[1.0], 1e-12);
        assert!(tournament.fit().strengths().iter().all(|it| it.unwrap().value.is_finite()));
    }
}

#[test]
fn a_strict_ladder_has_finite_ratings_and_open_ends() {
    let found = Vec::from_iter(exact(30, 100, |_, _| 1.0).fit().strengths().into_iter().flatten());
    assert!(found.windows(2).all(|pair| pair[0].value > pair[1].value + 400.0));
    assert!(found[0].high.is_none() && found[29].low.is_none());
    // All groups agree, and yet nothing is known exactly.
    assert!(found[1..29].iter().all(|it| it.high.unwrap() - it.low.unwrap() > 50.0), "{found:?}");
    assert_near(&[found[0].value + found[29].value], &[0.0], 0.1);
}

#[test]
fn intervals_hold_on_shared_draws_under_a_precision_and_nothing_false_is_flagged() {
    const REPEATS: usize = 500;
    let (ratings, mut dice) = ([-300.0, -20.0, 20.0, 300.0], Dice(3));
    let precision = Precision::new(5.0).unwrap();
    let (mut covered, mut flagged) = (0, 0);
    for _ in 0..REPEATS {
        let tournament = drawn(4, &mut dice, |totals| precision.next(totals), bradley_terry(&ratings));
        let fit = tournament.fit();
        let found = fit.strengths().into_iter().flatten().zip(&ratings);
        covered += found.filter(|(it, truth)| (it.low.unwrap()..=it.high.unwrap()).contains(truth)).count();
        flagged += usize::from(!fit.counters().is_empty() || !tournament.cycles().is_empty());
    }
    assert!((94 * 4 * REPEATS..=98 * 4 * REPEATS).contains(&(100 * covered)), "{covered}");
    assert!(100 * flagged <= 5 * REPEATS, "{flagged}");
}

#[test]
fn players_at_the_keys_are_rated_apart() {
    let computers = Scenario { time_limit: 60.0, ..duel(["Mauler:60", "Cutpurse"], 40) };
    let mut all = computers.clone();
    all.teams.extend(["Wren@expert", "Wren@masher"].map(|spec| spec.parse().unwrap()));
    let [alone, mixed] = [computers, all].map(|scenario| matrix(&scenario, &Options::default()).unwrap());
    let strengths = |found: &guardbreak::study::Division| Vec::from_iter(found.standings.iter().map(|it| it.strength));
    assert_eq!(strengths(&alone.divisions[0]), strengths(&mixed.divisions[0]));
    assert!(mixed.divisions[1].at_keys && mixed.divisions[1].standings.len() == 2);

    let answer = mixed.answer();
    let [summary, heroes, ratings] = ["summary", "heroes", "ratings"].map(|name| rows(answer.table(name).unwrap()));
    assert_eq!((heroes.len(), alone.heroes().num_rows()), (4, 0));
    for hero in &heroes {
        let twin =
            summary.iter().find(|row| row["team"] == hero["team"] && row["opponent"] == hero["opponent"]).unwrap();
        assert!(hero["team"].as_str().unwrap().starts_with("Wren") && twin["win_share"] == hero["win_share"]);
    }
    for rating in ratings.iter().filter(|rating| rating["division"] == "keys") {
        let mean = sum(&heroes, "win_share", |row| row["team"] == rating["team"]) / 2.0;
        assert_near(&[rating["across_share"].as_f64().unwrap()], &[mean], 1e-12);
    }
}
