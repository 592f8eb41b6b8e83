//! Games of several formats in one roster, and what their models lend each other.

use guardbreak::import::Source;
use guardbreak::kernels::Simd;
use guardbreak::kernels::model::{Model, ModelId};
use guardbreak::roster::{Grade, Roster};
use guardbreak::scenario::{EXAMPLES, Plan};
use guardbreak::sim::Machine;
use guardbreak::study::win_share;
use guardbreak::{Options, Scenario, run};

use crate::mechanisms::with;
use crate::openbor_support::{FIGHTER, animation, assert_has, model, notes, source};
use crate::tollgate::{duel, everything, rows, sum, swept};

const PROJECTILES: &str = "ID,Label,InitialSpeed,TopSpeed\n1,Arrow,60,60\n7,Ember,10,10\n";
const RULES: &str = "
[AudioVisual]\nConditionYellow=90%
[VehicleTypes]\n1=TANK\n2=TRUCK
[Warheads]\n1=AP
[ParticleSystems]\n1=Sparks
[Particles]\n1=Spark
[TANK]\nStrength=300\nArmor=heavy\nSpeed=6\nCost=800\nPrimary=Cannon\nDamageParticleSystems=Sparks
[TRUCK]\nStrength=100\nSpeed=6\nPrimary=Cannon
[Cannon]\nDamage=20\nROF=30\nRange=6\nProjectile=Beam\nWarhead=AP
[Beam]\nInviso=yes
[AP]\nVerses=100%,100%,100%,50%,100%\nSpread=0
[Sparks]\nBehavesLike=Spark\nHoldsWhat=Spark\nParticleCap=8\nSparkSpawnFrames=4\nSpawnSparkPercentage=.5
[Spark]\nBehavesLike=Spark\nMaxEC=20
";

/// Tiberian Sun's rules, a table of projectiles, and the example mod.
fn sources() -> [Source; 3] {
    let tollgate = Scenario::example("tollgate").unwrap().sources.remove(0);
    [Source::file("rules.ini", RULES), Source::file("PRJ_test.csv", PROJECTILES), tollgate]
}

fn mixed(teams: [&str; 2], changes: &[&str]) -> Scenario {
    with(Scenario { sources: sources().into(), ..duel(teams, 20) }, changes)
}

fn game(scenario: &Scenario, point: u64) -> Roster {
    Plan::new(scenario).unwrap().point(point).unwrap().0
}

fn load(sources: &[Source]) -> Roster {
    guardbreak::import::load(sources, None).unwrap()
}

#[test]
fn a_game_plays_the_same_whatever_it_is_joined_to() {
    for (teams, own, change) in [
        (["Wren", "Warden+Fletcher"], 2, "Bolt.idle.damage=30"),
        (["Wren", "Warden+Fletcher"], 2, "global.blockratio=0"),
        (["TANK", "2*TANK:100"], 0, "Cannon.Damage=31"),
    ] {
        let mut scenario = mixed(teams, &[change]);
        scenario.arena = Plan::new(&scenario).unwrap().scenario().arena;
        let play = |sources| run(&Scenario { sources, ..scenario.clone() }, &Options::default()).unwrap().run.hash;
        let alone = play(vec![sources()[own].clone()]);
        for turn in 0..3 {
            let mut sources = sources();
            sources.rotate_left(turn);
            assert_eq!(play(sources.into()), alone, "{change}, turn {turn}");
        }
    }
}

#[test]
fn each_game_keeps_its_settings_lines_and_names() {
    let game = game(&mixed(["TANK", "Fletcher"], &["*.health*=2", "global.ConditionRed=0.125"]), 0);
    let globals = game.rules().globals;
    assert!(globals.block_ratio && (globals.warfare.yellow - 0.9).abs() < 1e-6 && globals.warfare.red == 0.125);
    assert_eq!(["TANK", "Fletcher"].map(|name| model(&game, name).health), [600, 120]);
    assert_eq!(game.rule_set(), "Tiberian Sun + Dragon Age + OpenBOR 4.0");
    assert!(game.sources().iter().map(|source| &source.name).eq(["rules.ini", "PRJ_test.csv", "tollgate"]));
    let [tank, fletcher] = ["tank", "fletcher"].map(|name| game.find(name).unwrap());
    assert_eq!((game.cost(tank), game.cost(fletcher)), (Some(800), None));
    assert!(game.cast(&[fletcher]).iter().map(|id| game.name(*id)).eq(["Fletcher", "Bolt"]));
    let speed = &game.get(&game.parameter("Fletcher.speed").unwrap())[0];
    assert_eq!(speed.place.as_ref().unwrap().to_string(), "tollgate/data/chars/fletcher.txt:5");
    assert_eq!(speed.owner, guardbreak::roster::Owner::Model(fletcher));
}

#[test]
fn a_later_fighter_takes_the_name_and_grades_follow_their_models() {
    let scripted = format!("{FIGHTER}anim attack1\n@cmd dasher 1\nframe none\n");
    let brawlers = source("", &[("tank.txt", &scripted), ("truck.txt", "type none\n")]);
    let [rules, ..] = sources();
    let [earlier, later] = [[brawlers.clone(), rules.clone()], [rules, brawlers]].map(|sources| load(&sources));
    assert_eq!([&earlier, &later].map(|game| model(game, "TANK").health), [300, 20]);
    assert_eq!(model(&later, "TRUCK").health, 100, "a prop hides no fighter");
    assert_has(notes(&later), "rules.ini: info: the name `tank` means the model in mod/data/tank.txt");
    let tank = later.find("tank").unwrap();
    let coverage = later.coverage(tank);
    assert!(coverage.grade != Grade::Full && coverage.reasons.iter().all(|gap| gap.model == tank));
    assert!(later.notes_for(&[tank]).iter().any(|note| note.model == Some(tank)));
}

#[test]
fn an_attack_fires_a_projectile_in_place_of_its_boxes() {
    let teams = ["Cutpurse", "Fletcher"];
    let plain = game(&mixed(teams, &[]), 0);
    let changes = ["prj.7.TopSpeed=20", "Cutpurse.attack1.projectile=7", "Cutpurse.attack1.damage=17"];
    let armed = game(&mixed(teams, &changes), 0);
    let stab = animation(&armed, "Cutpurse", "attack1");
    let shot = stab.shot.unwrap();
    assert!(stab.attacks.is_empty() && stab.frames.iter().all(|frame| frame.strikes.is_empty()));
    // The box is on frame 1, from 54 to 40 pixels above the feet.
    assert_eq!((shot.launch_frame, shot.release_frame, shot.height), (0, 1, 47.0));
    assert_eq!((armed.name(shot.missile), shot.attack.force, shot.attack.guard_cost), ("prj.7", 17, 2));
    assert_eq!(armed.model(shot.missile).flight.unwrap().top_speed, 20.0 * 40.0 / 200.0);
    assert_eq!(stab.range.x, [0, 400]);

    let tuned = ["*.attack1.release_frame=2", "*.attack1.projectile=1", "Cutpurse.attack1.range.max=56"];
    let tuned = game(&mixed(teams, &tuned), 0);
    let [stab, crossbow] = teams.map(|name| animation(&tuned, name, "attack1"));
    assert_eq!((stab.range.x, stab.shot.unwrap().release_frame), ([0, 56], 2));
    assert!(crossbow.launch.is_none() && crossbow.range.x == [80, 240]);
    assert_eq!(crossbow.shot.unwrap().attack, animation(&plain, "Bolt", "idle").attacks[0]);

    let sweep = swept(mixed(teams, &["prj.7.TopSpeed=20"]), &["Cutpurse.attack1.projectile=none,7"]);
    assert_eq!(model(&game(&sweep, 0), "Cutpurse"), model(&plain, "Cutpurse"));
    assert_eq!(model(&game(&sweep, 1), "prj.7"), model(&armed, "prj.7"));
    for (change, message) in [("projectile=8", "`prj.1`"), ("release_frame=3", "from 0 to 2")] {
        let changes = ["Cutpurse.attack1.projectile=7", &format!("Cutpurse.attack1.{change}")];
        assert_has(Plan::new(&mixed(teams, &changes)).unwrap_err(), message);
    }
}

#[test]
fn an_arrow_meets_a_guard() {
    let results = run(&mixed(["Cutpurse", "Warden"], &["Cutpurse.attack1.projectile=1"]), &everything()).unwrap();
    let moves = rows(&results.tables["moves"]);
    let arrows = |column| sum(&moves, column, |row| row["fighter"] == "Cutpurse" && row["move"] == "attack1");
    assert!(arrows("blocks") > 0.0 && arrows("hits") > 0.0);
}

#[test]
fn a_tank_and_a_brawler_hurt_each_other_and_armor_counts() {
    for (armor, damage) in [("none", 20), ("heavy", 10)] {
        let scenario = mixed(["TANK", "Mauler"], &[&format!("Mauler.armor={armor}")]);
        let blows = rows(&run(&scenario, &everything()).unwrap().tables["events"]);
        let mut shots = blows.iter().filter(|blow| blow["target"] == "Mauler");
        assert!(shots.clone().count() > 0 && shots.all(|blow| blow["damage"].as_i64().unwrap() <= damage));
        assert_eq!(blows.iter().find(|blow| blow["target"] == "Mauler").unwrap()["damage"], damage);
        assert!(blows.iter().any(|blow| blow["target"] == "TANK"));
    }
}

#[test]
fn what_is_lent_follows_its_lender_and_is_used() {
    let changes = ["Cannon.Damage=7", "Mauler.damage_particles=tank", "Sparks.ParticleCap=12"];
    let scenario = swept(mixed(["Mauler", "Warden"], &changes), &["Mauler.guns=none,TANK"]);
    let (bare, armed) = (game(&scenario, 0), game(&scenario, 1));
    let damage = |model: &Model| Some(model.guns.as_ref()?.primary.as_ref()?.damage);
    assert_eq!([&bare, &armed].map(|game| damage(model(game, "Mauler"))), [None, Some(7)]);
    let sparks = |game: &Roster, name| model(game, name).damage_particles.clone().unwrap();
    assert!(
        sparks(&bare, "Mauler") == sparks(&bare, "TANK") && sparks(&bare, "TANK") != sparks(&load(&sources()), "TANK")
    );

    let results = run(&scenario, &everything()).unwrap();
    let moves = rows(&results.tables["moves"]);
    let hits = [0, 1].map(|point| sum(&moves, "hits", |row| row["move"] == "primary" && row["point"] == point));
    assert!(hits[0] == 0.0 && hits[1] > 0.0, "{hits:?}");
}

/// An example cut down to a few short fights of its first and its last point.
fn brief(name: &str) -> Option<Scenario> {
    let mut scenario = Scenario { fights: Some(19), time_limit: 20.0, ..Scenario::example(name).unwrap() };
    for sweep in &mut scenario.sweeps {
        let ends = [0, sweep.values.count().unwrap() - 1].map(|index| sweep.values.get(index));
        sweep.values = guardbreak::scenario::Values::List { values: ends.into() };
    }
    (scenario.teams.len() == 2).then_some(scenario)
}

#[test]
fn no_instruction_set_or_thread_count_changes_an_example() {
    for (name, scenario) in EXAMPLES.iter().filter_map(|it| Some((it.name, brief(it.name)?))) {
        let play = |simd, threads| {
            run(&scenario, &Options { machine: Machine { threads, simd }, ..Options::default() }).unwrap()
        };
        let reference = play(Simd::Scalar, 1);
        for (simd, threads) in Simd::available().into_iter().flat_map(|simd| [1, 2, 7].map(|threads| (simd, threads))) {
            let results = play(simd, threads);
            assert_eq!(results.run.hash, reference.run.hash, "{name}, {simd:?}, {threads} threads");
            assert!(results.summary == reference.summary, "{name}, {simd:?}, {threads} threads");
        }
    }
}

#[test]
fn no_effect_changes_an_example() {
    let all = ["*.effects=1", "*.on_death=dissolve", "*.deny_kill=0"];
    for (name, scenario) in EXAMPLES.iter().filter_map(|it| Some((it.name, brief(it.name)?))) {
        let hash = |changes: &[&str]| {
            let results = run(&with(scenario.clone(), changes), &Options::default()).unwrap();
            let shown = |id: &ModelId| results.plan.roster().model(*id).cosmetics.is_some();
            assert_eq!(results.plan.lineups()[0].models.iter().all(shown), changes.len() > 1);
            results.run.hash
        };
        let bare = hash(&["*.effects=0"]);
        assert_eq!(hash(&all), bare, "{name}");
        assert_eq!(hash(&["*.effects=1", "*.body=bone", "*.deny_kill=2048"]), bare, "{name}");
    }
}

#[test]
fn the_sweep_of_each_mixed_example_crosses_an_even_fight() {
    for name in ["trollford", "crossroads"] {
        let scenario = Scenario { fights: Some(300), time_limit: 180.0, ..brief(name).unwrap() };
        let results = run(&scenario, &Options::default()).unwrap();
        let [first, last] = [0, 1].map(|point| win_share(&results.totals[point], 0).unwrap());
        assert!(first.high < 0.5 && last.low > 0.5, "{name}: {first:?} to {last:?}");
    }
}
