//! `sensitivity`, on rosters whose answers are known.

use std::sync::atomic::AtomicBool;

use guardbreak::sim::Machine;
use guardbreak::study::{
    Evidence, Influence, NumberKind, Ranking, Sensitivities, SensitivityQuery, Variance, Yardstick, win_share,
};
use guardbreak::{Options, Place, Scenario, run, sensitivity};

use crate::commands::printed;
use crate::mechanisms::with;
use crate::rosters::{duel, game};
use crate::tollgate;

/// The Gambler has one blow before the Golem's kills him, and only a critical hit kills the Golem. So his win share is
/// (1 - miss_chance) * critical_chance.
pub const WAGER: &str = "[arena]
line = true
[fighter.Gambler]
health = 10
hesitation = 0
[fighter.Gambler.moves.jab]
startup = 4
recovery = 600
reach = 400
damage = 70
miss_chance = 0.2
critical_chance = 0.75
[fighter.Golem]
health = 100
hesitation = 0
[fighter.Golem.moves.slam]
startup = 30
recovery = 20
reach = 400
damage = 50
[fighter.Bystander]
health = 10
[fighter.Bystander.moves.wave]
startup = 4
recovery = 9
damage = 1
";

pub fn wager(fights: u64) -> Scenario {
    duel(game(WAGER), ["Gambler", "Golem"], fights)
}

fn only(patterns: &[&str]) -> SensitivityQuery {
    SensitivityQuery { only: patterns.iter().map(ToString::to_string).collect(), ..SensitivityQuery::default() }
}

fn ranked(scenario: &Scenario, query: &SensitivityQuery) -> Ranking {
    match sensitivity(scenario, query, &Options::default()).unwrap().found {
        Sensitivities::Ranking(ranking) => ranking,
        other => panic!("{other:?}"),
    }
}

fn varied(scenario: &Scenario, ranges: &[&str]) -> Variance {
    let vary = ranges.iter().map(|range| range.parse().unwrap()).collect();
    let query = SensitivityQuery { vary, points: Some(256), ..SensitivityQuery::default() };
    match sensitivity(scenario, &query, &Options::default()).unwrap().found {
        Sensitivities::Variance(variance) => variance,
        other => panic!("{other:?}"),
    }
}

fn number<'r>(ranking: &'r Ranking, path: &str) -> &'r Influence {
    ranking.numbers.iter().find(|it| it.path.eq_ignore_ascii_case(path)).unwrap_or_else(|| panic!("no {path}"))
}

#[test]
fn the_two_numbers_that_decide_a_wager_lead_and_no_other_shows() {
    let ranking = ranked(&wager(4000), &SensitivityQuery::default());
    let known = [("Gambler.jab.critical_chance", 0.8 * 0.15, 12), ("Gambler.jab.miss_chance", -0.04 * 0.75, 11)];
    for (found, (path, truth, line)) in ranking.numbers.iter().zip(known) {
        let effect = found.effect.unwrap();
        assert_eq!((&*found.path, found.evidence), (path, Evidence::Clear));
        assert_eq!(found.place, Some(Place::new("game.toml", line)));
        assert!(effect.low < truth && truth < effect.high && effect.high - effect.low < 0.04, "{found:?}");
    }
    for other in ranking.numbers[2..].iter().filter(|it| !it.kind.jumps()) {
        assert!(other.evidence > Evidence::Uneven && other.effect.unwrap().at_least() == 0.0, "{other:?}");
    }
    // The first changes how much health is left, and the second starts only when the fight is over.
    assert_eq!(number(&ranking, "Gambler.jab.damage").evidence, Evidence::TooSmall);
    assert_eq!(number(&ranking, "Golem.slam.recovery").changed, 0);
    assert!(ranking.numbers.iter().all(|it| !it.path.starts_with("Bystander")));
}

#[test]
fn a_leader_s_figures_are_those_of_run_with_its_changes() {
    let scenario = tollgate::duel(["Warden:70", "Mauler"], 100);
    let ranking = ranked(&scenario, &only(&["*.health", "Mauler.attack1.delay"]));
    assert_eq!(number(&ranking, "Warden.health").values, [[63.0], [70.0], [77.0]]);
    assert_eq!(ranking.numbers.iter().filter(|it| it.leader).count(), 3);
    for found in &ranking.numbers {
        let [old, new] = found.changes.each_ref().map(|change| {
            let results = run(&with(scenario.clone(), &[change.as_ref().unwrap()]), &Options::default()).unwrap();
            win_share(&results.totals[0], 0).unwrap().value
        });
        assert_eq!(found.effect.map(|it| (it.old, it.new)), Some((old, new)), "{}", found.path);
    }
}

/// Both teams have the one fighter, and sides alternate, so every true effect is 0 however much the fights change.
#[test]
fn a_mirror_match_shows_no_effect_however_many_numbers_are_tried() {
    let mirror = WAGER.replace("hesitation = 0", "hesitation = 10").replace("600", "10").replace("= 70", "= 4");
    let shown = (0..12).filter(|seed| {
        let scenario = Scenario { seed: *seed, ..duel(game(&mirror), ["Gambler", "Gambler"], 128) };
        let ranking = ranked(&scenario, &only(&["Gambler"]));
        assert!(ranking.numbers.iter().filter(|it| it.evidence == Evidence::TooSmall).count() > 5);
        ranking.numbers.iter().any(|it| it.evidence == Evidence::Clear)
    });
    assert!(shown.count() <= 1);
}

#[test]
fn each_kind_of_number_is_moved_in_its_own_way() {
    let changes = ["Warden.blockodds=5", "Warden.attack1.damage=5", "Warden.attack2.damage=2", "Warden.thold=0"];
    let scenario = with(tollgate::duel(["Warden", "Mauler"], 2), &[&changes[..], &["Warden.speed=7"]].concat());
    let ranking =
        ranked(&with(scenario, &["Warden.idle.offset.x=40", "Mauler.morale=on"]), &only(&["Warden", "Mauler"]));
    for (path, kind, values) in [
        ("Warden.speed", NumberKind::Amount, [6.3, 7.0, 7.7]),
        ("Warden.attack1.damage", NumberKind::Stepped, [4.0, 5.0, 6.0]),
        ("Warden.attack2.damage", NumberKind::Small, [1.0, 2.0, 3.0]),
        ("Warden.idle.offset.x", NumberKind::Position, [38.0, 40.0, 42.0]),
        ("Warden.thold", NumberKind::Zero, [0.0, 0.0, 1.0]),
        ("Warden.blockodds", NumberKind::Mask, [1.0, 5.0, 7.0]),
        ("Warden.nopain", NumberKind::Choice, [0.0, 0.0, 1.0]),
        ("Mauler.cowardice", NumberKind::Amount, [115.0, 128.0, 141.0]),
    ] {
        let found = number(&ranking, path);
        assert_eq!((found.kind, found.values.concat()), (kind, values.to_vec()), "{path}");
    }
}

#[test]
fn a_number_that_reaches_no_fight_has_exactly_no_effect() {
    // OpenBOR keeps a speed within 5 and 300.
    let scenario = with(tollgate::duel(["Warden", "Mauler"], 10), &["Warden.speed=2"]);
    let ranking = ranked(&scenario, &only(&["Warden.speed"]));
    let Influence { evidence, fights, effect: Some(effect), .. } = ranking.numbers[0] else { panic!() };
    assert_eq!((evidence, fights, effect.low, effect.high), (Evidence::Inert, 0, 0.0, 0.0));
}

#[test]
fn numbers_that_give_the_same_fights_take_one_place() {
    // Every hit is critical, so a tenth less of either leaves the Golem 10 health.
    let scenario = with(wager(64), &["Gambler.jab.critical_chance=1", "Gambler.jab.damage=50"]);
    let ranking = ranked(&scenario, &only(&["Gambler.jab.damage", "Gambler.jab.critical_factor"]));
    assert_eq!(ranking.numbers[1].same_as.as_ref(), Some(&ranking.numbers[0].path));
    assert_eq!([0, 1].map(|it| ranking.numbers[it].leader), [true, false]);
}

#[test]
fn a_lead_in_health_moves_where_the_win_share_cannot() {
    let hopeless = with(wager(64), &["Gambler.jab.critical_chance=0", "Gambler.jab.miss_chance=0"]);
    let result = sensitivity(&hopeless, &only(&["*.damage"]), &Options::default()).unwrap();
    assert!(
        result.findings()[0].starts_with("No number moves") && result.findings().concat().contains("--measure lead")
    );
    let ranking = ranked(&hopeless, &SensitivityQuery { measure: Yardstick::Lead, ..only(&["*.damage"]) });
    assert_eq!((ranking.base, ranking.numbers[0].effect.unwrap().value), (Some(-30.0), 14.0));
}

#[test]
fn a_move_that_leaves_no_winner_is_named() {
    let scenario = with(wager(32), &["Gambler.jab.damage=0", "Golem.slam.damage=1", "Gambler.health=2"]);
    let result = sensitivity(&scenario, &only(&["Golem.slam.damage"]), &Options::default()).unwrap();
    assert_eq!(result.findings()[0], "With Golem.slam.damage at 0, nobody wins.");
}

#[test]
fn a_precision_sets_the_leaders_fights() {
    let scenario = Scenario { fights: None, precision: Some(2.0), ..wager(1) };
    let effect = ranked(&scenario, &only(&["*.jab.critical_chance"])).numbers[0].effect.unwrap();
    assert!((0.03..=0.042).contains(&(effect.high - effect.low)), "{effect:?}");
}

/// A product of two even chances has indices of 3/7 alone, 4/7 in all and 1/7 together.
#[test]
fn a_wager_has_the_sobol_indices_of_a_product() {
    let ranges = ["Gambler.jab.miss_chance=0..1", "Gambler.jab.critical_chance=0..1", "Golem.slam.recovery=5..50"];
    let found = varied(&wager(4096), &ranges);
    let indices = found.indices.unwrap();
    let estimates = [&indices.first[..], &indices.total, &[0, 1, 2].map(|pair| indices.pairs[pair].1)].concat();
    for (estimate, sevenths) in estimates.iter().zip([3.0, 3.0, 0.0, 4.0, 4.0, 0.0, 1.0, 0.0, 0.0]) {
        let widest = if sevenths == 0.0 { 0.0 } else { 0.4 };
        let holds = (estimate.low..=estimate.high).contains(&(sevenths / 7.0));
        assert!(holds && estimate.high - estimate.low <= widest, "{estimate:?}");
    }
    assert!((found.variance.low..found.variance.high).contains(&(7.0 / 144.0)) && (found.mean - 0.25).abs() < 0.02);
    for slice in &found.response[1] {
        assert!((slice.mean.value - slice.value.number().unwrap() / 2.0).abs() < 0.07, "{slice:?}");
    }
    assert_eq!(varied(&wager(256), &ranges[2..]).indices, None);
}

#[test]
fn threads_change_nothing_and_a_stop_ends_it() {
    let ranges = SensitivityQuery { vary: vec!["*.health=5..200".parse().unwrap()], ..SensitivityQuery::default() };
    for query in [only(&["Gambler.jab.*"]), ranges] {
        let [one, three] = [1, 3].map(|threads| {
            let options = Options { machine: Machine { threads, ..Machine::default() }, ..Options::default() };
            sensitivity(&wager(100), &query, &options).unwrap()
        });
        assert_eq!((one.found, one.run.hash), (three.found, three.run.hash));
        let options = Options { stop: Some(&AtomicBool::new(true)), ..Options::default() };
        assert!(sensitivity(&wager(100), &query, &options).unwrap_err().is_stopped());
    }
}

#[test]
fn bad_questions_are_refused_with_their_cause() {
    let usual = SensitivityQuery::default;
    let ranges = |count| vec!["Golem.health=1..9".parse().unwrap(); count];
    for (query, cause) in [
        (only(&["Golem.helth"]), "`Golem.health`"),
        (only(&["Bystander"]), "they have Gambler, Golem"),
        (only(&["Bystander.health"]), "names no number of these fights"),
        (SensitivityQuery { step: f64::NAN, ..usual() }, "the step must be"),
        (SensitivityQuery { top: 0, ..usual() }, "leaders"),
        (SensitivityQuery { vary: ranges(17), ..usual() }, "up to 16"),
        (SensitivityQuery { vary: ranges(2), ..usual() }, "twice"),
        (SensitivityQuery { vary: ranges(1), points: Some(u64::MAX), ..usual() }, "from 64 to"),
    ] {
        let error = sensitivity(&wager(10), &query, &Options::default()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_command_fits_a_terminal_and_stores_its_tables() {
    let folder = tempfile::tempdir().unwrap();
    let duel = ["sensitivity", "datasets/tollgate", "--team", "Warden:40", "--team", "Mauler:60", "--fights", "200"];
    let asked = [
        (&["--only", "*.health,Warden.attack1.damage", "--step", "30"][..], "sensitivity"),
        (&["--vary", "Warden.health=10..90", "--vary", "Mauler.attack1.damage*=0.9..1.1"], "indices"),
    ];
    for (words, table) in asked {
        let out = folder.path().join(table);
        let text = printed(&[&duel[..], words, &["--out", out.to_str().unwrap()]].concat());
        assert!(text.lines().all(|line| line.chars().count() <= 100) && text.contains(" matters most: "), "{text}");
        let stored = guardbreak::open(&out).unwrap();
        assert!(stored.tables[0].0 == table && text.contains(&stored.findings[0][..30]));
    }
}
