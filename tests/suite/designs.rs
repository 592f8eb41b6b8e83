//! Designs: where their points fall, and that they play, store and replay as sweeps do.

use std::collections::BTreeSet;
use std::path::Path;

use guardbreak::scenario::{Design, DesignRows, Given, MAX_POINTS, Method, Plan, Target};
use guardbreak::study::{trends, verdict};
use guardbreak::{Options, Result, Scenario, run};

use crate::commands::{printed, program};
use crate::mechanisms::with;
use crate::sensitivity::wager;
use crate::tollgate::{duel, everything, rows, swept};

fn spread(method: Method, points: u64, ranges: &[&str]) -> Option<Design> {
    Some(Design::spread(method, points, ranges.iter().map(|range| range.parse().unwrap()).collect()))
}

/// Each path's value at each point.
fn columns(design: Option<Design>) -> Result<Vec<Vec<f64>>> {
    let plan = Plan::new(&Scenario { design, ..duel(["Warden", "Mauler"], 1) })?;
    Ok(plan.swept().iter().map(|path| (0..plan.points()).map(|point| path.value(point)).collect()).collect())
}

/// How often each different value comes up, in order of value.
fn counts(column: &[f64]) -> Vec<(f64, usize)> {
    let mut sorted = column.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

#[test]
fn a_hypercube_has_one_point_in_each_slice_and_its_paths_are_unrelated() {
    for points in [1, 7, 1000, 50_000] {
        let columns = columns(spread(Method::Lhs, points, &["Warden.speed=5..6", "Mauler.speed=5..6"])).unwrap();
        for column in &columns {
            let slices: BTreeSet<_> = column.iter().map(|value| ((value - 5.0) * points as f64) as u64).collect();
            assert!(slices.into_iter().eq(0..points), "{points}");
        }
        let correlation = columns[0].iter().zip(&columns[1]).map(|(a, b)| 12.0 * (a - 5.5) * (b - 5.5)).sum::<f64>();
        assert!(correlation.abs() < 4.0 * (points as f64).sqrt());
    }
}

#[test]
fn whole_numbers_masks_steps_and_words_come_up_equally_often() {
    let ranges = ["Warden.health=9.5..13", "Warden.blockodds=0..8", "Mauler.speed=5..8:1", "Mauler.armor=wood,heavy"];
    for method in [Method::Lhs, Method::Sobol, Method::Grid] {
        let columns = columns(spread(method, 128, &ranges)).unwrap();
        assert_eq!(counts(&columns[0]), [10.0, 11.0, 12.0, 13.0].map(|value| (value, 32)));
        assert_eq!(counts(&columns[1]), [0.0, 1.0, 3.0, 7.0].map(|value| (value, 32)));
        assert_eq!(counts(&columns[2]), [5.0, 6.0, 7.0, 8.0].map(|value| (value, 32)));
        assert_eq!(counts(&columns[3]), [(1.0, 64), (3.0, 64)]);
    }
}

/// The first two dimensions of a Sobol sequence make a (0, m, 2)-net: one point in each box of any shape.
#[test]
fn sobol_points_fill_pairs_of_paths_and_more_of_them_keep_the_first() {
    let ranges = ["Warden.health=1..256", "Mauler.health=1..256"];
    let [few, many] = [256, 65_536].map(|points| columns(spread(Method::Sobol, points, &ranges)).unwrap());
    for bits in 0..=8 {
        let cell = |(a, b): (&f64, &f64)| ((*a as u32 - 1) >> bits, (*b as u32 - 1) >> (8 - bits));
        assert_eq!(few[0].iter().zip(&few[1]).map(cell).collect::<BTreeSet<_>>().len(), 256);
    }
    assert_eq!(few[1], many[1][..256]);
}

#[test]
fn a_grid_gives_what_few_values_cannot_use_to_the_others() {
    let columns = columns(spread(Method::Grid, 11, &["Warden.nopain=0..1", "Mauler.speed=5..7"])).unwrap();
    assert_eq!(columns[0], [[0.0; 5], [1.0; 5]].concat());
    assert_eq!(columns[1], [[5.0, 5.5, 6.0, 6.5, 7.0]; 2].concat());
}

#[test]
fn a_million_points_are_planned_and_what_is_past_a_limit_is_refused() {
    for method in [Method::Grid, Method::Lhs] {
        let design = spread(method, MAX_POINTS, &["Warden.health=1..1000", "Mauler.health=1..1000"]);
        assert_eq!(Plan::new(&Scenario { design, ..duel(["Warden", "Mauler"], 1) }).unwrap().points(), MAX_POINTS);
    }
    let speeds = ["Warden.speed=5..6", "Mauler.speed=5..6"];
    for (design, cause) in [
        (spread(Method::Sobol, 65_537, &speeds), "holds 65536 points"),
        (spread(Method::Sobol, 8, &[speeds[0]; 257]), "256 paths"),
        (spread(Method::Lhs, MAX_POINTS + 1, &speeds), "from 1 to 1000000"),
        (spread(Method::Lhs, MAX_POINTS, &[speeds[0]; 33]), "too many"),
        (spread(Method::Lhs, 0, &speeds), "from 1 to"),
        (spread(Method::Grid, 3, &speeds), "both ends"),
        (spread(Method::Lhs, 8, &[]), "something to vary"),
        (spread(Method::Lhs, 8, &[speeds[0]; 2]), "twice"),
        (spread(Method::Lhs, 8, &["Warden.health=0.2..0.8"]), "no whole number"),
        (spread(Method::Lhs, 99, &["Warden.nopain=0..2"]), "cannot be 2"),
        (spread(Method::Lhs, 99, &["Warden.health=-1e300..1e300"]), "cannot be"),
        (Some(Design::rows(["Warden.health"], [[50.0], [60.5], [70.0]])), "cannot be 60.5"),
        (Some(Design::rows(["Warden.health"], [[50.0], [f64::NAN]])), "row 2"),
        (Some(Design::rows(["Warden.health"], [vec![50.0], vec![]])), "row 2"),
    ] {
        let error = columns(design).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn written_out() -> Design {
    let (number, word) = (|value| Some(Given::Number(value)), Some(Given::Word("heavy".into())));
    Design::Rows(DesignRows {
        targets: ["Warden.health", "Mauler.speed*", "Mauler.armor"].map(Target::new).into(),
        rows: vec![vec![number(40.0), number(1.5), None], vec![None, number(0.75), word]],
        place: None,
    })
}

#[test]
fn each_row_plays_as_if_its_values_were_set() {
    let scenario = duel(["Warden", "Mauler"], 20);
    let designed = swept(Scenario { design: Some(written_out()), ..scenario.clone() }, &["Mauler.health=30,50"]);
    let results = run(&designed, &Options::default()).unwrap();
    for (point, changes) in
        [(2, ["Warden.health=40", "Mauler.speed*=1.5"]), (3, ["Mauler.armor=heavy", "Mauler.speed*=0.75"])]
    {
        let alone = run(&with(with(scenario.clone(), &changes), &["Mauler.health=50"]), &Options::default()).unwrap();
        assert_eq!(
            (results.totals[point].teams, results.totals[point].ticks),
            (alone.totals[0].teams, alone.totals[0].ticks)
        );
    }
    let summary = rows(&results.summary);
    assert!(summary[0]["Warden.health"] == 40.0 && summary[2]["Warden.health"].is_null());
}

#[test]
fn a_result_folder_replays_every_kind_of_design_on_shared_or_own_draws() {
    let ranges = ["Warden.health,Mauler.health=30..60", "Mauler.speed*=0.5..1.5:0.25", "Warden.speed=5..9"];
    for (design, independent) in [
        (Some(written_out()), true),
        (spread(Method::Lhs, 3, &ranges), false),
        (spread(Method::Sobol, 3, &ranges), true),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (out, scenario) =
            (folder.path().join("out"), Scenario { design, independent, ..duel(["Warden", "Mauler"], 4) });
        let fights = rows(&run(&scenario, &everything()).unwrap().tables["fights"]);
        run(&scenario, &Options { out: Some(out.clone()), ..Options::default() }).unwrap();
        let ending =
            printed(&["trace", out.to_str().unwrap(), "--point", "1", "--fight", "3", "--blows", "--format", "table"]);
        assert!(ending.contains(&format!("after {} ticks", fights[7]["ticks"])), "{ending}");
    }
}

/// The Golem's recovery changes no fight, so only luck can tell its points apart.
#[test]
fn independent_points_scatter_as_a_binomial_and_shared_ones_not_at_all() {
    let shared = Scenario { design: spread(Method::Lhs, 200, &["Golem.slam.recovery=5..50"]), ..wager(50) };
    for (independent, variance) in [(false, 0.0..=1e-9), (true, 9.0..=15.5)] {
        let results = run(&Scenario { independent, ..shared.clone() }, &Options::default()).unwrap();
        let wins: Vec<_> = results.totals.iter().map(|point| point.teams[0].wins as f64).collect();
        let mean = wins.iter().sum::<f64>() / 200.0;
        // 50 fights at 60% have a variance of 12.
        assert!(variance.contains(&(wins.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / 199.0)));
        assert!(verdict(&results).starts_with("No two points") && !trends(&results)[0].is_clear);
    }
}

#[test]
fn trends_tell_a_path_that_matters_from_one_that_does_not() {
    let design = spread(Method::Sobol, 64, &["Golem.slam.recovery=5..50", "Gambler.jab.critical_chance=0..1"]);
    let results = run(&Scenario { design, ..wager(200) }, &Options::default()).unwrap();
    let trends = trends(&results);
    assert_eq!([0, 1].map(|it| trends[it].is_clear), [true, false]);
    assert!((trends[0].change().unwrap() - 0.8 * 2.0 / 3.0).abs() < 0.08);
    assert!(verdict(&results).contains("steepest trend is that of Gambler.jab.critical_chance"));
}

#[test]
fn a_sweep_of_few_fights_a_point_still_shows_its_trend() {
    let sweeps = ["Gambler.jab.critical_chance=0..1:0.05", "Golem.slam.recovery=5..50:1"];
    let found = verdict(&run(&swept(wager(14), &sweeps), &Options::default()).unwrap());
    assert!(found.starts_with("Each point has too few") && found.contains("that of Gambler.jab.crit"), "{found}");
}

#[test]
fn a_file_says_what_flags_say_and_flags_override_it() {
    let read = |text: &str| Scenario::parse(text, Path::new("s.toml"));
    let text = "[design]\nmethod = 'Sobol'\npoints = 8\nvary = ['Warden.health=9..1', { path = 'Mauler.speed', from = 5, to = 6 }]";
    let (mut scenario, ranges) = (read(text).unwrap(), ["Warden.health=1..9", "Mauler.speed=5..6"]);
    assert_eq!(columns(scenario.design.clone()), columns(spread(Method::Sobol, 8, &ranges)));
    scenario.overlay(vec!["mauler.SPEED=7".parse().unwrap()], Vec::new());
    scenario.spread(vec!["WARDEN.health=1..4".parse().unwrap()], None, Some(4), None).unwrap();
    assert_eq!(columns(scenario.design), columns(spread(Method::Sobol, 4, &["Warden.health=1..4"])));
    for (text, cause) in [
        ("[design]\npaths = ['a.b', 'a.c']\nrows = [\n[1, 2],\n[3]]", "s.toml:5: `rows` must be lists of 2"),
        ("[design]\npaths = ['a.b']\nrows = [[1]]\npoints = 3", "s.toml:4: `points` must be left out"),
        ("[design]\nvary = 'a.b=3..3'", "s.toml:2: 3..3 is not a range"),
        ("[design]\nmethod = 'sobel'", "sobol"),
    ] {
        assert!(read(text).unwrap_err().to_string().contains(cause), "{:?}", read(text));
    }
}

#[test]
fn a_sheet_gives_the_same_rows_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let open = |text: &str| -> Result<Design> {
        std::fs::write(folder.path().join("points.csv"), text).unwrap();
        match Design::open(&folder.path().join("points.csv"))? {
            Design::Rows(rows) => Ok(Design::Rows(DesignRows { place: None, ..rows })),
            other => Ok(other),
        }
    };
    for text in [
        "Warden.health,Mauler.speed*,Mauler.armor\n40,1.5,\n,0.75,heavy\n",
        "\u{feff}Trials for v1.2;;\r\n\r\nWarden.health;Mauler.speed*;Mauler.armor\r\n40;1,5;\r\n;;\r\n;0,75;heavy\r\n",
        "\tWarden.health\tMauler.speed*\tMauler.armor\n0\t40.0\t1.5\n1\t\t0.75\theavy",
    ] {
        assert_eq!(open(text), Ok(written_out()), "{text}");
    }
    for (text, cause) in [
        ("1,2\n", "no row of paths"),
        ("a.b;a.c\n1,500;2\n", ":2: `1,500`"),
        ("a.b\tc.d\n1\t2\n1\t2\t3", ":3: this row"),
    ] {
        assert!(open(text).unwrap_err().to_string().contains(cause), "{:?}", open(text));
    }
}

#[test]
fn a_wide_design_fits_a_terminal() {
    let mut words = vec!["run", "datasets/tollgate", "--team", "Warden:20", "--team", "Mauler:20", "--fights", "2"];
    let paths = ["speed", "jumpheight", "grabdistance", "attack1.damage", "attack1.delay", "attack1.range.max"];
    let ranges: Vec<_> = paths.iter().map(|path| format!("--vary=Warden.{path}*=0.8..1.2")).collect();
    words.extend(ranges.iter().map(String::as_str).chain(["--points", "20"]));
    let text = printed(&words);
    assert!(text.lines().all(|line| line.chars().count() <= 100) && text.contains("Latin hypercube"), "{text}");
    assert_eq!(program(&["run", "--points", "9"]).output().unwrap().status.code(), Some(2));
}
