//! `run` on a table of projectiles alone.

use std::sync::atomic::AtomicBool;

use guardbreak::import::Source;
use guardbreak::kernels::{FlightEnd, Simd};
use guardbreak::scenario::{Design, DesignRows, Method, Plan, Target};
use guardbreak::sim::Machine;
use guardbreak::study::{Course, Flights, win_share};
use guardbreak::{Options, Scenario};
use serde_json::Value;

use crate::commands::program;
use crate::dragon_age_tables::flight;
use crate::tollgate::rows;

const TABLE: &str = "ID,Label,Simulation,Mass,InitialSpeed,ImpactTimeout,AlphaFade
1,Arrow,0,0,60,3,1
2,Stone,1,1,20,0,0
3,Snail,0,0,4,0,0
4,Broken,0,0,0,0,0
";

fn scenario(changes: &[&str], sweeps: &[&str]) -> Scenario {
    let abilities = "ID,label,projectile,cooldown\n1,SHOOT,1,1.5\n2,LOST,9,1\n";
    let sources = vec![Source::file("PRJ_test.csv", TABLE), Source::file("ABI_test.csv", abilities)];
    let mut scenario = Scenario { sources, time_limit: 10.0, ..Scenario::default() };
    scenario.overlay(
        changes.iter().map(|it| it.parse().unwrap()).collect(),
        sweeps.iter().map(|it| it.parse().unwrap()).collect(),
    );
    scenario
}

fn study(changes: &[&str], sweeps: &[&str]) -> Flights {
    guardbreak::flights(&scenario(changes, sweeps), &Options::default()).unwrap()
}

#[test]
fn times_and_hits_are_those_of_the_closed_forms_at_any_scale() {
    for scale in ["global.pixels_per_metre=40", "global.pixels_per_metre=100"] {
        let flights = study(&[scale], &[]);
        assert_eq!(flights.volleys.len(), 3 * 4 * 3);
        for volley in &flights.volleys {
            let (d, u) = (volley.distance, volley.target_speed);
            let expected = match (flights.label(volley.model), volley.course) {
                ("Arrow", Course::Crossing) => Some(d * 60.0 / (3600.0 - u * u)),
                ("Arrow", _) => Some(d / (60.0 - u)),
                ("Snail", Course::Standing) => Some(d / 4.0),
                // It ends on the front of a body 0.6 m thick.
                ("Stone", Course::Standing) => Some((d - 0.3) / 20.0),
                // It has sunk from the chest to the feet by the time it catches a target that starts 20 m off.
                ("Stone", Course::Away) if d < 20.0 => Some((d - 0.3) / (20.0 - u)),
                _ => None,
            };
            assert_eq!(volley.hit_rate.value, f64::from(expected.is_some()), "{volley:?}");
            assert!((volley.seconds().unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() <= 0.01, "{volley:?}");
        }
    }
}

#[test]
fn the_answer_names_what_lingers_what_escapes_and_what_is_broken() {
    let flights = study(&["flight.distance=30"], &[]);
    let arrow = &rows(&flights.summary)[0];
    assert_eq!([&arrow["linger"], &arrow["cooldown"], &arrow["lingering"]], [3.75, 1.5, 2.5]);
    assert_eq!([4, 7].map(|index| flights.volleys[index].end), [FlightEnd::Ground, FlightEnd::Unfinished]);
    let verdict = flights.verdict();
    assert!(verdict.starts_with("Of 3 projectiles, 1 can hit every target."), "{verdict}");
    assert!(
        verdict.contains("crossing first escapes Stone at 30 m and Snail at 30 m")
            && verdict.contains("Arrow takes 0.50 s")
    );
    let notes: Vec<_> = flights.notes.iter().map(ToString::to_string).collect();
    assert!(notes[0].contains("prj.4: it can never move") && notes.last().unwrap().contains("1 fault"), "{notes:?}");
}

#[test]
fn a_sweep_of_a_row_finds_the_speed_that_catches_a_runner() {
    let flights = study(&["flight.distance=5"], &["prj.3.InitialSpeed=5..7", "flight.target_speed*=1,1.2"]);
    let chases = flights.volleys.iter().filter(|volley| volley.course == Course::Away);
    let seconds: Vec<_> = chases.map(|volley| volley.seconds().map(|it| (it * 10.0).round() / 10.0)).collect();
    assert_eq!(seconds, [None, None, Some(5.0), None, Some(2.5), Some(5.0)]);
    assert!(
        flights.verdict().contains("0 can hit every target at every point, and 1 more at some"),
        "{}",
        flights.verdict()
    );
    for (change, cause) in
        [("flight.distanse=5", "flight.distance"), ("flight.distance=0", "from 1"), ("prj.1.MinSpeed=-1", "from 0")]
    {
        let error = guardbreak::flights(&scenario(&[change], &[]), &Options::default()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_miss_chance_gives_an_interval_and_the_same_bits_on_any_machine() {
    let chancy =
        Scenario { fights: Some(300), ..scenario(&["flight.distance=5", "flight.miss_chance=0.3"], &["prj.1.Mass=0"]) };
    let play = |machine| guardbreak::flights(&chancy, &Options { machine, ..Options::default() }).unwrap().volleys;
    let volleys = play(Machine::default());
    let rate = volleys[0].hit_rate;
    assert!(volleys[0].shots == 300 && rate.low < 0.7 && 0.7 < rate.high && rate.high - rate.low < 0.12, "{rate:?}");
    for simd in Simd::available() {
        assert_eq!(play(Machine { threads: 1, simd }), volleys);
    }
}

#[test]
fn a_design_fires_at_each_of_its_points() {
    let standing = |design| {
        let scenario = Scenario { design: Some(design), ..scenario(&["flight.distance=12"], &[]) };
        let volleys = guardbreak::flights(&scenario, &Options::default()).unwrap().volleys;
        Vec::from_iter(volleys.into_iter().filter(|volley| volley.course == Course::Standing))
    };
    let vary = ["prj.3.InitialSpeed=4..12", "flight.distance=5..20"].map(|it| it.parse().unwrap()).into();
    let spread = standing(Design::spread(Method::Lhs, 8, vary));
    assert_eq!(spread.len(), 8);
    for volley in spread {
        let [speed, distance] = volley.swept[..] else { panic!("{volley:?}") };
        assert!(
            volley.distance == distance && (volley.seconds().unwrap() - distance / speed).abs() <= 0.01,
            "{volley:?}"
        );
    }
    // A blank leaves the game's 4 m/s.
    let (targets, rows) = (vec![Target::new("prj.3.InitialSpeed")], vec![vec![Some(6.0.into())], vec![None]]);
    let rows = standing(Design::Rows(DesignRows { targets, rows, place: None }));
    assert_eq!(Vec::from_iter(rows.iter().map(|volley| (10.0 * volley.seconds().unwrap()).round())), [20.0, 30.0]);
}

#[test]
fn what_needs_a_fight_is_refused_and_a_stop_is_heeded() {
    let (plain, stop) = (scenario(&[], &[]), AtomicBool::new(true));
    for (scenario, options, cause) in [
        (Scenario { precision: Some(1.0), ..plain.clone() }, Options::default(), "no precision"),
        (Scenario { budget: [("total", 5)].into(), ..plain.clone() }, Options::default(), "no budget"),
        (plain.clone(), Options { shard: Some("1/2".parse().unwrap()), ..Options::default() }, "no shards"),
        (plain.clone(), Options { stop: Some(&stop), ..Options::default() }, "stopped"),
    ] {
        assert!(guardbreak::flights(&scenario, &options).unwrap_err().cause.contains(cause), "{cause}");
    }
}

#[test]
fn the_program_prints_flights_and_lists_projectiles() {
    let printed = |words: &[&str]| String::from_utf8(program(words).output().unwrap().stdout).unwrap();
    let run = ["run", "datasets/longshot", "--time-limit", "10"];
    for (text, fact) in
        [(printed(&run), "fired by SNAP_SHOT"), (printed(&["check", "datasets/longshot"]), "Creeping frost")]
    {
        assert!(text.contains(fact) && text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
    let json: Value = serde_json::from_str(&printed(&[&run[..], &["--format", "json"]].concat())).unwrap();
    assert_eq!((json["summary"].as_array().unwrap().len(), &json["summary"][0]["label"]), (60, &"Quarrel".into()));
    assert_eq!(printed(&[&run[..], &["--format", "csv"]].concat()).lines().count(), 61);
}

#[test]
fn the_example_finds_the_bonus_that_evens_a_fight() {
    let example = Scenario { fights: Some(150), ..Scenario::example("longshot").unwrap() };
    let results = guardbreak::run(&example, &Options::default()).unwrap();
    let [weakest, strongest] =
        [results.totals.first(), results.totals.last()].map(|it| win_share(it.unwrap(), 0).unwrap());
    assert!(
        weakest.low > 0.5 && strongest.high < 0.5 && win_share(&results.closest.totals, 0).unwrap().could_be_even()
    );
}

#[test]
fn a_row_that_is_fired_in_a_fight_follows_the_scale_and_names_its_faults() {
    let mut scenario = Scenario::example("longshot").unwrap();
    scenario.overlay(vec!["global.pixels_per_metre=20".parse().unwrap()], Vec::new());
    let (roster, _) = Plan::new(&scenario).unwrap().point(0).unwrap();
    assert_eq!(flight(&roster, 2).top_speed, 1.2);
    scenario.sources.push(Source::file("PRJ_patch.csv", "ID,InitialSpeed\n2,0\n"));
    let error = Plan::new(&scenario).unwrap_err().to_string();
    assert!(error.starts_with("PRJ_patch.csv:2") && error.contains("can never move"), "{error}");
}
