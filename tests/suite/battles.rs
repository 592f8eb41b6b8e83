//! Large battles: the choice of order, the arena that grows, the timeline, and every mechanism in simultaneous order.

use std::path::Path;
use std::sync::Mutex;

use guardbreak::import::Source;
use guardbreak::kernels::{self, Ending, Simd};
use guardbreak::scenario::{Arena, Order, Plan};
use guardbreak::sim::Machine;
use guardbreak::study::{Replay, Results, matrix_on_budget};
use guardbreak::{Options, Scenario, World, matrix, run, trace};
use serde_json::Value;

use crate::commands::printed;
use crate::mechanisms::with;
use crate::openbor_support::assert_has;
use crate::tollgate::{crowd, duel, everything, rows, sum};

fn in_order(order: Order, scenario: &Scenario) -> Scenario {
    Scenario { arena: Arena { order: Some(order), ..scenario.arena }, ..scenario.clone() }
}

fn play(scenario: &Scenario) -> Results {
    run(scenario, &Options::default()).unwrap()
}

/// Teams drawn from all the example games.
fn mixed(teams: [&str; 2], fights: u64, changes: &str) -> Scenario {
    let scenario = Scenario { sources: Scenario::example("crossroads").unwrap().sources, ..duel(teams, fights) };
    with(scenario, &Vec::from_iter(changes.split_whitespace()))
}

fn arena(teams: [&str; 2], settings: &str) -> guardbreak::Result<kernels::Arena> {
    let arena = Scenario::parse(&format!("[arena]\n{settings}"), Path::new("s.toml"))?.arena;
    Ok(Plan::new(&Scenario { arena, ..duel(teams, 1) })?.point(0)?.1.arena)
}

/// Fighters that never move, with 10 health. One `Post` stands idle. A `Mine` swings once after 40 ticks, for 10,
/// at all within 2,000 pixels, and a `Pin` at the spot 160 pixels ahead. A `Wall` is a post 400 pixels wide, and a
/// `Sire` summons a mine. A `Nova` keeps swinging at more than 16 bits can span, and a `Ghost` rises
/// invincible from its first fall.
fn statues(teams: [&str; 2]) -> Scenario {
    let model = |name: &str, body: &str, opening: &str| {
        let pose = |anim| format!("anim {anim}\nbbox {body}\ndelay 20\nframe none\n");
        let head = format!("name {name}\ntype enemy\nhealth 10\nnomove 1\nnodrop 1\n");
        let idle = format!("{}{opening}\nframe none\nattack 0\nframe none\n", pose("idle"));
        (format!("{name}.txt"), head + &["pain", "fall"].map(pose).concat() + &idle)
    };
    let files = [
        model("Post", "-4 -70 8 70", ""),
        model("Wall", "-200 -70 400 70", ""),
        model("Mine", "-4 -70 8 70", "attack -2000 -60 4000 20 10 0 0 0 0 2000"),
        model("Pin", "-4 -70 8 70", "attack 158 -60 4 20 10 0 0 0 0 2"),
        model("Nova", "-4 -70 8 70", "loop 1\nattack -40000 -60 80000 20 10 1 0 0 0 2000"),
        model(
            "Ghost",
            "-4 -70 8 70",
            "health 99\nnodrop 0\nriseinv 60\nanim fall\nbbox 0\nframe none\nanim rise\nbbox 0",
        ),
        model("Sire", "-4 -70 8 70", "subentity Mine\nsummonframe 1 0 0 1"),
    ];
    Scenario { sources: vec![Source::memory("game", files)], time_limit: 2.0, ..duel(teams, 2) }
}

#[test]
fn the_size_of_a_fight_picks_its_order_and_how_many_are_played() {
    let plan = |teams| Plan::new(&Scenario { fights: None, ..duel(teams, 1) }).unwrap();
    let plans = [["Warden", "Mauler"], ["63*Warden", "Mauler"], ["64*Warden", "Mauler"], ["60000*Warden", "Wren"]];
    let found = plans.map(plan).map(|plan| (plan.order_at(0).name(), plan.fights()));
    assert_eq!(found, [("spawn", 10_000), ("spawn", 1000), ("simultaneous", 400), ("simultaneous", 2)]);
    assert!(arena(["255*Mauler", "Wren"], "order = 'spawn'").is_ok());
    assert_has(arena(["256*Mauler", "Wren"], "order = 'spawn'").unwrap_err(), "give --order simultaneous");
    assert_has(arena(["60001*Mauler", "Wren"], "").unwrap_err(), "a team holds 60000");
    assert_has(arena(["5000*Mauler", "Wren"], "formation = 1").unwrap_err(), "over 30000 pixels");
    assert_has(arena(["Mauler", "Wren"], "formation = 'wedge'").unwrap_err(), "or a number of ranks");
}

#[test]
fn the_arena_grows_by_the_ranks_and_files_of_the_larger_team() {
    for (settings, ranks, files, spacing) in [
        ("", 10, 160, 16),
        ("formation = 'block'\nspacing = 20", 40, 40, 20),
        ("formation = 'column'", 160, 10, 16),
        ("formation = 2", 2, 800, 16),
        ("depth = [160, 304]", 160, 10, 16),
    ] {
        let (behind, front) = ((ranks - 1) * spacing, 160 + (files - 1) * spacing);
        let expected = kernels::Arena {
            width: 320 + 2 * behind,
            height: front + 8,
            depth: [160, front],
            starts: [80 + behind, 240 + behind].map(|x| x as f32),
            spacing: spacing as f32,
        };
        assert_eq!(arena(["3*Wren", "1600*Mauler"], settings).unwrap(), expected, "{settings}");
    }
    assert_eq!(arena(["1600*Mauler", "Wren"], "width = 2000").unwrap().starts, [920.0, 1080.0]);
    assert_eq!(arena(["32*Mauler", "32*Wren"], "order = 'simultaneous'").unwrap(), kernels::Arena::default());
    assert_eq!(arena(["200*Mauler", "Wren"], "order = 'spawn'").unwrap(), kernels::Arena::default());
    assert!(arena(["60000*Mauler", "Wren"], "spacing = 32").unwrap().height <= 30_000);
}

#[test]
fn everyone_starts_inside_the_arena_on_a_spot_of_its_own() {
    for teams in [["65*Mauler", "Wren"], ["100*Mauler+901*Warden", "333*Wren"]] {
        let (scenario, stage) = (duel(teams, 2), arena(teams, "").unwrap());
        let entities = World::new(&scenario, 1..2).unwrap().entities(0).unwrap();
        let spots = std::collections::BTreeSet::from_iter(entities.iter().map(|it| it.position.map(|at| at as i32)));
        assert_eq!(spots.len(), Plan::new(&scenario).unwrap().most_fighters());
        assert!(spots.iter().all(|[x, _, z]| (0..stage.width).contains(x) && (160..=stage.depth[1]).contains(z)));
    }
}

#[test]
fn a_folder_traces_each_point_in_the_order_that_it_was_played_in() {
    let teams = ["2*Warden", "3*Mauler", "70*Cutpurse:10"].map(|team| team.parse().unwrap()).into();
    let usual = Scenario { teams, time_limit: 4.0, ..duel(["Wren", "Wren"], 1) };
    let drawn_up = Scenario { arena: Arena { formation: "3".parse().ok(), ..usual.arena }, ..usual.clone() };
    for (scenario, overall, orders) in [
        (in_order(Order::Spawn, &usual), "spawn", ["spawn"; 3]),
        (in_order(Order::Simultaneous, &drawn_up), "simultaneous", ["simultaneous"; 3]),
        (usual, "mixed", ["spawn", "simultaneous", "simultaneous"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let results = matrix(&scenario, &Options { out: Some(folder.path().into()), ..Options::default() });
        let results = results.unwrap().results;
        assert_eq!(results.run.order, overall);
        let (stored, roster) = Scenario::of_result(folder.path(), Vec::new()).unwrap();
        let plan = Plan::on(roster, &stored).unwrap();
        for (point, totals) in results.totals.iter().enumerate() {
            assert_eq!(rows(&results.summary)[2 * point]["order"], orders[point]);
            assert!(plan.point(point as u64).unwrap().1 == results.plan.point(point as u64).unwrap().1);
            let replay = Replay { zero_draws: false, simd: Simd::best() };
            let outcome = trace(&plan, point as u64, 0, replay).unwrap().outcome.unwrap();
            assert_eq!(outcome.teams.map(|it| i128::from(it.damage)), totals.teams.map(|it| it.damage));
        }
    }
}

#[test]
fn a_budget_buys_armies_of_hundreds() {
    let scenario = Scenario { time_limit: 1.0, ..mixed(["PICKET", "JACKAL"], 1, "") };
    let found = matrix_on_budget(&scenario, 120_000, &Options::default()).unwrap();
    assert_eq!(Vec::from_iter(found.results.plan.lineups().iter().map(|team| team.members.len())), [600, 200]);
}

/// Large enough that threads share one battle.
#[test]
fn no_width_or_number_of_threads_changes_a_battle() {
    let teams = ["500*Warden+300*Wren+400*Fletcher+400*JACKAL", "700*Troll+100*Crone+300*LANCER+500*Cutpurse:20"];
    let changes = "Fletcher.attack1.projectile=4 Troll.morale=on Crone.healer=on Cutpurse.effects=on";
    let scenario = Scenario { time_limit: 3.0, ..mixed(teams, 1, changes) };
    let on = |simd, threads| run(&scenario, &Options { machine: Machine { simd, threads }, ..Options::default() });
    let reference = on(Simd::Scalar, 1).unwrap();
    assert!(reference.totals[0].teams.iter().all(|team| team.hits > 300));
    for (simd, threads) in Simd::available().into_iter().flat_map(|simd| [1, 2, 7].map(|threads| (simd, threads))) {
        let results = on(simd, threads).unwrap();
        assert_eq!(results.run.hash, reference.run.hash, "{simd:?}, {threads} threads");
        assert!(results.overviews().eq(reference.overviews()), "{simd:?}, {threads} threads");
    }
}

#[test]
fn threads_that_share_one_battle_change_no_bit() {
    let teams = ["7000*Warden+3000*Fletcher+3000*JACKAL", "3000*LANCER+10000*Cutpurse:20"];
    let scenario = Scenario { time_limit: 2.0, ..mixed(teams, 1, "Fletcher.attack1.projectile=1") };
    let on = |threads| Options { machine: Machine { threads, ..Machine::default() }, ..Options::default() };
    let [one, two, seven] = [1, 2, 7].map(|threads| run(&scenario, &on(threads)).unwrap().totals[0]);
    assert!(one.teams.iter().all(|team| team.hits > 100) && one == two && one == seven, "{one:?}");
}

#[test]
fn an_active_guard_rises_before_a_bolt_arrives() {
    for order in [Order::Spawn, Order::Simultaneous] {
        let plan = Plan::new(&in_order(order, &duel(["Fletcher", "Warden"], 1))).unwrap();
        let fight = trace(&plan, 0, 0, Replay { zero_draws: true, ..Replay::default() }).unwrap();
        let guards = |row: &Value| row["entity"] == "Warden" && row["animation"].as_str().unwrap().starts_with("block");
        let raised = rows(&fight.timeline).into_iter().find(guards).unwrap();
        assert!(raised["tick"].as_i64() < rows(&fight.blows)[0]["tick"].as_i64(), "{order:?}");
    }
}

#[test]
fn a_world_plays_the_battles_of_a_run() {
    let teams = ["20*Warden+10*Wren+10*Fletcher+5*ONAGER", "30*Troll+5*Crone+5*LANCER+10*Mauler@2s"];
    let scenario = mixed(teams, 3, "*.morale=on Crone.healer=on Fletcher.attack1.projectile=1");
    let totals = play(&scenario).totals[0];
    let finish = |number| {
        let mut world = World::new(&scenario, number..number + 1).unwrap();
        world.finish();
        world.outcome(0).unwrap().unwrap()
    };
    let outcomes = [0, 1, 2].map(finish);
    assert_eq!(outcomes.iter().map(|it| (it.ticks as u128).pow(2)).sum::<u128>(), totals.ticks_squared);
    assert_eq!(outcomes.iter().map(|it| i128::from(it.teams[0].damage)).sum::<i128>(), totals.teams[0].damage);
}

#[test]
fn units_that_cannot_reach_each_other_time_out_as_they_do_step_by_step() {
    let sources = Scenario::example("emberline").unwrap().sources;
    let stranded = Scenario { sources, time_limit: 9.0, ..duel(["2*LANCER", "JACKAL"], 3) };
    let stranded = with(stranded, &["LANCER.Speed=0", "JACKAL.Speed=0"]);
    for order in [Order::Spawn, Order::Simultaneous] {
        let scenario = in_order(order, &stranded);
        let mut world = World::new(&scenario, 0..1).unwrap();
        world.finish();
        let totals = play(&scenario).totals[0];
        assert_eq!(world.outcome(0).unwrap().unwrap().ending, Ending::TimeOut);
        assert_eq!([totals.timeouts, totals.ticks, totals.entity_ticks], [3, 3 * 1800, 3 * 3 * 1800]);
    }
}

#[test]
fn two_can_kill_each_other_in_one_tick_only_in_simultaneous_order() {
    let draws = |order| play(&in_order(order, &statues(["Pin", "Pin"]))).totals[0].draws;
    assert_eq!([Order::Spawn, Order::Simultaneous].map(draws), [0, 2]);
}

#[test]
fn boxes_larger_than_a_cell_reach_all_that_they_cover() {
    let hits = |scenario: &Scenario| play(scenario).totals[0].teams[0].hits / 2;
    assert_eq!(hits(&statues(["Mine", "900*Post"])), 900);
    assert_eq!(hits(&statues(["Sire", "900*Post"])), 900);
    // In one file 16 apart, the pin touches the first post, or each wall whose middle is within 200 of that.
    for (team, touched) in [("100*Post", 1), ("100*Wall", 13)] {
        let mut scenario = statues(["Pin", team]);
        scenario.arena.formation = "100".parse().ok();
        assert_eq!([Order::Spawn, Order::Simultaneous].map(|it| hits(&in_order(it, &scenario))), [touched; 2]);
    }
}

#[test]
fn no_box_is_wide_enough_to_reach_the_invincible() {
    for order in [Order::Spawn, Order::Simultaneous] {
        let arena = Arena { order: Some(order), starts: Some([0, 160]), ..Arena::default() };
        let totals = play(&Scenario { time_limit: 9.0, arena, ..statues(["Nova", "Ghost"]) }).overall();
        assert_eq!((totals.timeouts, totals.teams[0].hits), (2, 2), "{order:?}");
    }
}

#[test]
fn with_everyone_in_one_cell_each_body_takes_one_blow() {
    let mut scenario = statues(["400*Mine", "400*Mine"]);
    scenario.arena = Arena { spacing: Some(1), depth: Some([200, 219]), starts: Some([100, 100]), ..scenario.arena };
    let totals = play(&scenario).totals[0];
    assert_eq!((totals.draws, totals.teams.map(|team| team.hits)), (2, [800; 2]));

    let scenario = Scenario { arena: scenario.arena, ..duel(["200*Cutpurse", "200*Mauler"], 1) };
    let mut world = World::new(&scenario, 0..1).unwrap();
    for (team, index) in (0..200).flat_map(|index| [(0, index), (1, index)]) {
        world.member(0, team, index).unwrap().place([100.0, 0.0, 210.0], team == 0).unwrap();
    }
    world.finish();
    assert!(matches!(world.outcome(0).unwrap().unwrap().ending, Ending::Won(_)));
}

/// Sides are fixed, so that an advantage of the first team or of the left would show.
#[test]
fn mirrored_armies_win_about_half_each() {
    for army in ["20*Cutpurse:30+10*Warden:30+5*Fletcher:30", "20*JACKAL+15*PICKET"] {
        let mut scenario = mixed([army; 2], 200, "");
        scenario.arena.sides = "fixed".parse().unwrap();
        let [first, second] = play(&scenario).totals[0].teams.map(|team| team.wins as f64);
        assert!((first - second).abs() <= 4.0 * (first + second).sqrt(), "{army}: {first} to {second}");
    }
}

/// The figures are the first team's, in a small fight that both orders can play.
#[test]
fn each_mechanism_does_about_as_much_as_in_spawn_order() {
    let parry = Scenario { sweeps: Vec::new(), fights: Some(150), ..Scenario::example("parry").unwrap() };
    let small = |teams, changes| mixed(teams, 150, changes);
    let archers = |changes| small(["2*Fletcher", "3*Mauler"], changes);
    let cases = [
        (small(["2*Warden", "2*Mauler"], ""), "blocks hits knockdowns"),
        (small(["Wren", "2*Cutpurse"], ""), "grabs hits"),
        (parry, "blocks damage"),
        (archers(""), "hits"),
        (
            Scenario { sources: vec![Source::path("tests/data/fighters")], ..duel(["12*hopper", "12*bruiser"], 40) },
            "knockdowns",
        ),
        (archers("Fletcher.attack1.projectile=1"), "missiles_released missiles_hit flight_ticks"),
        (small(["Fletcher", "Warden"], "Fletcher.attack1.projectile=1"), "missiles_in_shield"),
        (archers("Fletcher.attack1.projectile=4"), "missiles_released missiles_hit passed_through"),
        (small(["2*LANCER", "4*JACKAL"], ""), "shots_per_unit sparks_per_unit smoke_per_unit shots_lost"),
        (small(["2*ONAGER+WASP", "6*PICKET"], ""), "hits damage shots_per_unit"),
        (small(["LANCER+TINKER", "2*JACKAL"], "TINKER.health=2000"), "healed"),
        (small(["3*Troll+Crone", "3*Reaver"], "Crone.healer=on *.hurt=on"), "healed hurts_per_hit"),
        (small(["4*Troll:40", "3*Reaver"], "Troll.cowardice=600 Troll.rout_ticks=100"), "panic_rate rout_rate"),
        (small(["Troll+2*Troll@20s", "2*Reaver"], ""), "ticks_mean damage"),
    ];
    let mut strays = Vec::new();
    for (scenario, columns) in cases {
        let [spawn, battle] =
            [Order::Spawn, Order::Simultaneous].map(|it| rows(&play(&in_order(it, &scenario)).summary));
        for column in columns.split(' ') {
            let [expected, found] = [&spawn, &battle].map(|summary| summary[0][column].as_f64().unwrap());
            if !(0.7..1.4).contains(&(found / expected)) {
                strays.push(format!("{}'s {column} is {found}, and {expected} in spawn order", spawn[0]["team"]));
            }
        }
    }
    assert!(strays.is_empty(), "{strays:#?}");
}

#[test]
fn effects_and_records_change_no_battle() {
    let plain = mixed(["40*Warden+10*Fletcher", "40*Troll+5*JACKAL"], 2, "");
    let showy = run(&with(plain.clone(), &["*.effects=on"]), &everything()).unwrap();
    assert_eq!(matrix(&plain, &Options::default()).unwrap().results.run.hash, showy.run.hash);
}

#[test]
fn a_timeline_counts_each_loss_in_its_second() {
    let mut scenario = statues(["Mine", "70*Post+10*Post:25+5*Post@1.5s"]);
    scenario.time_limit = 3.0;
    let timeline = rows(&play(&scenario).timeline.unwrap());
    let column = |name: &str| Vec::from_iter(timeline.iter().map(|row| row[name].as_f64().unwrap()));
    assert_eq!(column("seconds"), [0.0, 1.0, 2.0, 3.0, 0.0, 1.0, 2.0, 3.0]);
    assert_eq!(column("survivors"), [1.0, 1.0, 1.0, 1.0, 85.0, 15.0, 15.0, 15.0]);
    assert_eq!(column("damage"), [0.0, 800.0, 800.0, 800.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_timeline_is_what_the_other_tables_add_up_to() {
    for order in [Order::Spawn, Order::Simultaneous] {
        let results = run(&in_order(order, &crowd(20)), &everything()).unwrap();
        let [events, fighters, fights] = ["events", "fighters", "fights"].map(|name| rows(&results.tables[name]));
        let (timeline, number) = (rows(results.timeline.as_ref().unwrap()), |it: &Value| it.as_f64().unwrap());
        let mut effect_ticks = 0.0;
        for row in &timeline {
            let end = 200.0 * number(&row["seconds"]);
            let dealt = |it: &Value| {
                number(&it["tick"]) < end && it["target_team"].as_str().is_some_and(|it| row["team"] != it)
            };
            assert_eq!(number(&row["damage"]), sum(&events, "damage", dealt) / 20.0);
            let played = fights.iter().map(|it| (number(&it["ticks"]) - (end - 200.0)).clamp(0.0, 200.0));
            assert_eq!(number(&row["going"]), played.clone().filter(|ticks| *ticks > 0.0).count() as f64 / 20.0);
            effect_ticks += number(&row["effects"]) * played.sum::<f64>();
        }
        for team in timeline.chunk_by(|a, b| a["team"] == b["team"]) {
            let standing = fighters.iter().filter(|it| it["team"] == team[0]["team"] && it["health_left"] != 0);
            assert_eq!(number(&team[team.len() - 1]["survivors"]), standing.count() as f64 / 20.0);
        }
        let total = results.closest.alive.last().unwrap().mean() * results.totals[0].ticks as f64;
        assert!((effect_ticks / total - 1.0).abs() < 1e-9, "{effect_ticks} against {total}");
    }
}

#[test]
fn progress_moves_during_one_battle() {
    let heard = Mutex::new(Vec::new());
    let progress = |done, _| heard.lock().unwrap().push(done);
    let options = Options { progress: Some(&progress), ..Options::default() };
    run(&duel(["50*Warden", "50*Mauler"], 1), &options).unwrap();
    let heard = heard.into_inner().unwrap();
    assert!(heard.len() > 20 && heard.is_sorted() && heard.last() == Some(&1.0), "{heard:?}");
}

#[test]
fn the_terminal_shows_a_battle_in_100_columns() {
    let teams = ["--team", "300*LANCER+200*ONAGER", "--team", "1000*JACKAL+500*PICKET"];
    let table = printed(&[&["run", "--source", "datasets/emberline", "--fights", "2"], &teams[..]].concat());
    for part in ["2 fights; alternating sides, simultaneous order", "live effects", "Too few fights to call"] {
        assert_has(&table, part);
    }
    assert!(table.lines().all(|line| line.chars().count() <= 100), "{table}");
    let json = printed(&["run", "--fights", "5", "--record", "timeline", "--format", "json"]);
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap()["timeline"][0]["survivors"], 1.0);
}
