//! Intervals cover as often as they say, with a fixed count and with a precision; and quantiles are those of the rows.

use guardbreak::import::Source;
use guardbreak::sim::{Machine, Totals};
use guardbreak::study::{Confidence, Precision, Share, win_rate, win_share};
use guardbreak::{Options, Scenario, run};

use crate::paired::Dice;
use crate::tollgate::{duel, everything, rows, swept};

/// `statsmodels.stats.proportion.proportion_confint(k, n, 1 - level, "wilson")`, and
/// `scipy.stats.binomtest(k, n).proportion_ci(level, "wilsoncc")`.
#[test]
fn intervals_agree_with_statsmodels_and_scipy() {
    for (count, total, level, ends) in [
        (0, 20, 0.95, [0.0, 0.161125158052819, 0.0, 0.200453345013487]),
        (1, 29, 0.95, [0.006113214292763, 0.171755218793203, 0.001802640213280, 0.196281751009760]),
        (15, 148, 0.99, [0.053644869613965, 0.183267350113153, 0.051274158327719, 0.187345012190903]),
        (81, 263, 0.95, [0.255288519878274, 0.366209576982800, 0.253508682295185, 0.368176201043004]),
        (7, 7, 0.9, [0.721237304547458, 1.0, 0.628097895268653, 1.0]),
        (4990, 10000, 0.9999, [0.479563296761229, 0.518439726004345, 0.479513376309196, 0.518489654219944]),
    ] {
        let shares = [Share::at, Share::corrected].map(|share| share(count, total, Confidence::new(level)).unwrap());
        let found = shares.map(|share| [share.low, share.high]);
        assert!(found.as_flattened().iter().zip(ends).all(|(a, b)| (a - b).abs() < 1e-12), "{count} {found:?}");
    }
}

fn flips(heads: u64, fights: u64, sequential: bool) -> Totals {
    let mut totals = Totals { fights, sequential, ..Totals::default() };
    (totals.teams[0].wins, totals.teams[1].wins) = (heads, fights - heads);
    totals
}

fn covers(totals: &Totals, truth: f64) -> bool {
    win_share(totals, 0).is_some_and(|share| (share.low..=share.high).contains(&truth))
}

/// The fights that a fixed count needs at a share of a half.
fn fixed_count(points: f64) -> f64 {
    (1.96 * 50.0 / points).powi(2)
}

#[test]
fn ten_thousand_runs_of_coin_flips_are_covered_with_and_without_a_precision() {
    for (truth, points) in [(0.5, 5.0), (0.02, 1.0)] {
        let (precision, mut dice, mut covered) = (Precision::new(points).unwrap(), Dice(7), [0; 2]);
        for _ in 0..10_000 {
            let mut totals = flips(0, 0, true);
            while let Some(fights) = precision.next(&totals) {
                totals = flips(totals.teams[0].wins + dice.hits(fights - totals.fights, truth), fights, true);
            }
            assert!(totals.fights as f64 <= 1.1 * fixed_count(points));
            covered[0] += u32::from(covers(&totals, truth));
            covered[1] += u32::from(covers(&flips(dice.hits(1000, truth), 1000, false), truth));
        }
        assert!(covered.iter().all(|covered| *covered >= 9400), "{covered:?} at {truth}");
    }
}

/// The chance that the interval covers, and the mean number of fights, summed over all ways that the flips can fall.
fn exactly(truth: f64, points: f64) -> (f64, f64) {
    let (precision, mut covered, mut mean) = (Precision::new(points).unwrap(), 0.0, 0.0);
    // The chance of each number of heads from `fewest` on, among the runs that have not ended.
    let (mut going, mut fewest, mut fights) = (std::collections::VecDeque::from([1.0]), 0, 0u64);
    while !going.is_empty() {
        fights += 1;
        going.push_back(0.0);
        going.iter_mut().fold(0.0, |below, chance| std::mem::replace(chance, *chance * (1.0 - truth) + below * truth));
        let is_checkpoint = fights % 2 == 0 && fights >> fights.trailing_zeros() < 32;
        for (heads, chance) in (fewest..).zip(&mut going).filter(|_| is_checkpoint) {
            let totals = flips(heads, fights, true);
            if precision.next(&totals).is_none() {
                covered += if covers(&totals, truth) { *chance } else { 0.0 };
                mean += std::mem::take(chance) * fights as f64;
            }
        }
        while going.pop_back_if(|chance| *chance < 1e-12).is_some() {}
        while going.pop_front_if(|chance| *chance < 1e-12).is_some() {
            fewest += 1;
        }
    }
    (covered, mean)
}

#[test]
fn coverage_under_a_precision_holds_at_every_share() {
    for truth in (0..40).map(|step| 0.5 * 0.8f64.powi(step)) {
        assert!(exactly(truth, 4.0).0 >= 0.945, "{truth}");
    }
}

#[test]
#[ignore = "prints the table in docs/statistics.md, in about 15 seconds"]
fn coverage_table() {
    for points in [1.0, 2.0, 5.0, 10.0] {
        let shares = (0..200).map(|step| 0.5 * 0.96f64.powi(step));
        let least = shares.map(|truth| exactly(truth, points).0).fold(1.0, f64::min);
        let [even, rare] = [0.5, 0.02].map(|truth| exactly(truth, points));
        println!(
            "{points}: {even:.4?} at 0.5 ({:.3} of a fixed count), {rare:.4?} at 0.02, least {least:.4}",
            even.1 / fixed_count(points)
        );
        assert!(least >= 0.94);
    }
}

/// Quick strikes once, and kills unless it misses; Slow then kills it. Each point is the same fight on other draws.
fn one_blow(wins: f64, repeats: u64) -> Scenario {
    let fighter = |name, startup, misses| {
        format!(
            "[fighter.{name}]\nhealth = 1\nhesitation = 0\n[fighter.{name}.moves.blow]\nstartup = {startup}\n\
             active = 1\nrecovery = 60\ndamage = 5\nreach = 900\nmiss_chance = {misses}\n"
        )
    };
    let roster = format!("version = 1\n{}{}", fighter("Quick", 1, 1.0 - wins), fighter("Slow", 8, 0.0));
    let sources = vec![Source::file("blow.toml", roster)];
    let scenario = Scenario { sources, independent: true, ..duel(["Quick", "Slow"], 1000) };
    swept(scenario, &[&format!("Slow.blow.damage=1..{repeats}:1")])
}

/// How many repeats the interval covers in, with a fixed count and with a precision.
fn covered_in_play(truth: f64, points: f64, fights: u64, repeats: u64) -> [usize; 2] {
    [None, Some(points)].map(|precision| {
        let scenario = Scenario { precision, fights: Some(fights), ..one_blow(truth, repeats) };
        run(&scenario, &Options::default()).unwrap().totals.iter().filter(|totals| covers(totals, truth)).count()
    })
}

/// 180 is three standard errors below 95% of 200.
#[test]
fn fights_with_a_known_share_are_covered() {
    for (truth, points) in [(0.5, 8.0), (0.02, 4.0)] {
        assert!(covered_in_play(truth, points, 150, 200).iter().all(|covered| *covered >= 180), "{truth}");
    }
}

#[test]
#[ignore = "plays 44 million fights"]
fn ten_thousand_runs_of_fights_with_a_known_share_are_covered() {
    for (truth, points) in [(0.5, 3.0), (0.02, 1.0)] {
        let covered = covered_in_play(truth, points, 1000, 10_000);
        println!("{covered:?} at {truth}");
        assert!(covered.iter().all(|covered| *covered >= 9400));
    }
}

#[test]
fn each_point_stops_where_its_own_fights_say_on_any_machine() {
    let scenario = swept(one_blow(0.5, 1).unswept(), &["Quick.blow.miss_chance=0.5,1,0.15"]);
    let scenario = Scenario { precision: Some(6.0), ..scenario };
    let results = run(&scenario, &everything()).unwrap();
    let plain =
        run(&scenario, &Options { machine: Machine { threads: 3, ..Machine::default() }, ..Options::default() });
    assert_eq!(plain.unwrap().totals, results.totals);

    let (precision, fights) = (Precision::new(6.0).unwrap(), rows(&results.tables["fights"]));
    let mut fights = fights.iter();
    for (point, totals) in (0..).zip(&results.totals) {
        let mut seen = Totals::default();
        while precision.next(&seen).is_some() {
            let fight = fights.next().unwrap();
            assert!(fight["point"] == point && fight["fight"] == seen.fights);
            seen.fights += 1;
            for (team, lineup) in seen.teams.iter_mut().zip(results.plan.lineups()) {
                team.wins += u64::from(fight["winner"] == lineup.name);
            }
        }
        assert_eq!(seen.fights, totals.fights);
        for share in [win_rate(totals, 0), win_rate(totals, 1), win_share(totals, 0)].map(Option::unwrap) {
            assert!(share.high - share.value <= 0.06 && share.value - share.low <= 0.06);
        }
    }
    let counts = || results.totals.iter().map(|totals| totals.fights);
    assert!(fights.next().is_none() && counts().min().map(|least| 2 * least) < counts().max());
}

#[test]
fn a_point_that_nobody_wins_ends_soon_and_says_so() {
    let scenario = Scenario { precision: Some(1.0), time_limit: 0.05, ..duel(["Warden", "Mauler"], 1) };
    let results = run(&scenario, &Options::default()).unwrap();
    assert!(results.run.fights <= 512 && results.notes[0].message.contains("win share does not"));
}

#[test]
fn quantiles_are_those_of_the_fights() {
    let results = run(&swept(duel(["Wren", "Warden"], 130), &["team1.health=30,90"]), &everything()).unwrap();
    let (summary, fights) = (rows(&results.summary), rows(&results.tables["fights"]));
    for (row, side) in summary.iter().zip(["health_left_a", "health_left_b"].into_iter().cycle()) {
        for (name, column) in [("ticks", "ticks"), ("health_left", side)] {
            let own = fights.iter().filter(|fight| fight["point"] == row["point"]);
            let mut values: Vec<_> = own.map(|fight| fight[column].as_i64().unwrap()).collect();
            values.sort_unstable();
            for percent in [5, 50, 95] {
                let (exact, given) =
                    (values[(130 * percent as usize).div_ceil(100) - 1], &row[format!("{name}_p{percent:02}")]);
                assert!(
                    (given.as_i64().unwrap() - exact).abs() <= if exact < 10_000 { 0 } else { 5 },
                    "{name} {percent}"
                );
            }
        }
    }
}
