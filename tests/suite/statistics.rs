//! The mechanisms' statistics and the effects budget, against closed forms and against counts made from the rows.

use std::collections::BTreeMap;

use guardbreak::kernels::Simd;
use guardbreak::scenario::EXAMPLES;
use guardbreak::sim::Machine;
use guardbreak::study::{Results, Share, budget_verdict};
use guardbreak::{Options, Scenario, run};
use serde_json::Value;

use crate::commands::{printed, program};
use crate::mechanisms::with;
use crate::openbor_support::{FIGHTER, animation, source};
use crate::tollgate::{crowd, duel, everything, rows, sum, swept};

fn whole(row: &Value, column: &str) -> i64 {
    row[column].as_i64().unwrap_or(i64::MAX)
}

#[track_caller]
fn assert_near(row: &Value, column: &str, expected: f64) {
    let found = row[column].as_f64().unwrap_or(f64::NAN);
    let alike = (found - expected).abs() <= 1e-4 * expected.abs().max(1e-3) || found.is_nan() && expected.is_nan();
    assert!(alike, "{column} is {found}, not {expected}, in {row}");
}

/// The rows of one fight.
struct Fight {
    row: Value,
    ticks: i64,
    incidents: Vec<Value>,
    blows: Vec<Value>,
}

fn fights(results: &Results) -> Vec<Fight> {
    let fight = |row: Value| Fight { ticks: whole(&row, "ticks"), row, incidents: Vec::new(), blows: Vec::new() };
    let mut fights: Vec<_> = rows(&results.tables["fights"]).into_iter().map(fight).collect();
    for row in rows(&results.tables["incidents"]) {
        fights[whole(&row, "fight") as usize].incidents.push(row);
    }
    for row in rows(&results.tables["events"]) {
        fights[whole(&row, "fight") as usize].blows.push(row);
    }
    fights
}

/// The examples that set two teams against each other.
fn contests() -> impl Iterator<Item = (&'static str, Scenario)> {
    let examples = EXAMPLES.iter().map(|example| (example.name, Scenario::example(example.name).unwrap()));
    examples.filter(|(_, scenario)| scenario.teams.len() == 2)
}

/// A crowd with all of Kyn's mechanisms, and a few fights of each example that has any mechanism.
fn played() -> Vec<Results> {
    let brief = contests().map(|(_, it)| Scenario { fights: Some(2), sweeps: Vec::new(), time_limit: 30.0, ..it });
    let all = [crowd(6)].into_iter().chain(brief).map(|scenario| run(&scenario, &everything()).unwrap());
    all.filter(|results| results.mechanisms.is_some()).collect()
}

/// What is alive in each tick of a fight, by kind.
fn count_each_tick(results: &Results, fight: &Fight) -> BTreeMap<String, Vec<i64>> {
    let mut alive = BTreeMap::<String, Vec<i64>>::new();
    let mut add = |kinds: &[&str], from: i64, until: i64, count: i64| {
        for kind in kinds {
            let ticks = alive.entry(kind.to_string()).or_insert_with(|| vec![0; fight.ticks as usize]);
            ticks[from as usize..until.min(fight.ticks) as usize].iter_mut().for_each(|tick| *tick += count);
        }
    };
    for row in &fight.incidents {
        let [what, detail, remark] = ["what", "detail", "remark"].map(|column| row[column].as_str().unwrap_or(""));
        let (from, until, colour) = (whole(row, "from"), whole(row, "until"), format!("{detail}_numbers"));
        let kinds: &[_] = match (what, detail, remark) {
            ("spark", ..) => &["sparks"],
            ("puff", ..) => &["smoke"],
            ("flight", _, "hums") => &["missiles", "sounds"],
            ("launch", _, "") | ("flight" | "lingering", ..) => &["missiles"],
            ("blink", ..) => &["blinks"],
            ("number", ..) => &["numbers"],
            ("particles", ..) => &["particles"],
            ("gib", ..) => &["gibs"],
            ("corpse", ..) => &["corpses"],
            ("splat" | "scorch", ..) => &["decals"],
            _ => &[],
        };
        let count = if what == "particles" { row["amount"].as_f64().unwrap() as i64 } else { 1 };
        kinds.iter().for_each(|kind| add(&[kind, "total"], from, until, count));
        match (what, detail) {
            ("number", _) => add(&[&colour], from, until, 1),
            ("gib", _) => add(&["moving_gibs"], from, from + whole(row, "moving"), 1),
            ("corpse", "dissolve") => add(&["dissolves"], from, until, 1),
            _ => {}
        }
    }
    let roster = results.plan.roster();
    for (blow, flash) in fight.blows.iter().filter_map(|blow| Some((blow, blow["flash"].as_str()?))) {
        let frames = &animation(roster, flash, "idle").frames;
        let life: i64 = frames.iter().map(|frame| i64::from(frame.duration)).sum();
        add(&["flashes", "total"], whole(blow, "tick"), whole(blow, "tick") + life, 1);
    }
    alive
}

#[test]
fn the_budget_is_a_count_of_each_tick() {
    for results in played().iter().filter(|results| results.budget.is_some()) {
        let (fights, budget) = (fights(results), rows(results.budget.as_ref().unwrap()));
        let counts: Vec<_> = fights.iter().map(|fight| count_each_tick(results, fight)).collect();
        let seen = counts.iter().flatten().filter(|(_, ticks)| ticks.iter().any(|count| *count > 0));
        assert!(seen.into_iter().all(|(kind, _)| budget.iter().any(|row| row["kind"] == *kind)));
        let mut over_any = vec![false; fights.len()];
        for row in &budget {
            let of_kind = counts.iter().map(|counts| counts.get(row["kind"].as_str().unwrap()).cloned());
            let by_fight: Vec<_> =
                of_kind.zip(&fights).map(|(it, f)| it.unwrap_or(vec![0; f.ticks as usize])).collect();
            let mut ticks = by_fight.concat();
            ticks.sort_unstable();
            assert_near(row, "mean", ticks.iter().sum::<i64>() as f64 / ticks.len() as f64);
            assert_eq!(row["p99"], ticks[(99 * ticks.len()).div_ceil(100) - 1], "{row}");
            assert_eq!(row["peak"], ticks[ticks.len() - 1], "{row}");
            let over = by_fight.iter().map(|ticks| ticks.iter().any(|count| *count > whole(row, "budget")));
            over.clone().zip(&mut over_any).for_each(|(over, any)| *any |= over);
            if !row["budget"].is_null() {
                let share = Share::wilson(over.filter(|over| *over).count() as u64, fights.len() as u64).unwrap();
                let columns = [("over_share", share.value), ("over_low", share.low), ("over_high", share.high)];
                columns.into_iter().for_each(|(column, value)| assert_near(row, column, value));
            }
        }
        assert_eq!(results.totals[0].over_budget, over_any.iter().filter(|over| **over).count() as u64);
    }
}

/// Every statistic of one team, or of its members of one model, from the rows.
fn recount(results: &Results, fights: &[Fight], team: &Value, model: Option<&Value>) -> BTreeMap<&'static str, f64> {
    let (plan, mut sums) = (&results.plan, BTreeMap::<String, f64>::new());
    let lineup = plan.lineups().iter().find(|lineup| *team == lineup.name).unwrap();
    let (mut longest_hurt, mut add) = (0, |name: &str, amount: f64| *sums.entry(name.into()).or_default() += amount);
    for fight in fights {
        let mut poses = Vec::new();
        let last_routs = fight
            .incidents
            .iter()
            .any(|it| it["what"] == "routed" && it["team"] != *team && whole(it, "from") == fight.ticks - 1);
        add("fights", 1.0);
        add("ticks", fight.ticks as f64);
        add("wins", (fight.row["winner"] == *team).into());
        add("wins by rout", (fight.row["winner"] == *team && last_routs).into());
        let members = lineup.members.iter().enumerate();
        for (index, member) in members.filter(|(_, it)| model.is_none_or(|name| name == plan.roster().name(it.model))) {
            let own: Vec<_> =
                fight.incidents.iter().filter(|it| it["team"] == *team && it["member"] == index).collect();
            let first = |what: &str| own.iter().find(|it| it["what"] == what).map(|it| whole(it, "from"));
            let mut taken = fight.blows.iter().filter(|it| it["target_team"] == *team && it["target_member"] == index);
            let death = taken.find(|it| whole(it, "health_after") <= 0).map(|it| whole(it, "tick"));
            let gone = death.or(first("routed")).map_or(fight.ticks, |tick| tick + 1);
            add("fighters", 1.0);
            add("present", (gone - i64::from(member.arrives)).max(0) as f64);
            add("deaths", death.is_some().into());
            add("panicked", first("panic").is_some().into());
            add("first panic", first("panic").unwrap_or(0) as f64);
            let mut hurt = vec![false; gone as usize];
            for row in &own {
                let (what, from, until) = (row["what"].as_str().unwrap(), whole(row, "from"), whole(row, "until"));
                let words = ["detail", "remark"].into_iter().filter_map(|column| row[column].as_str());
                words.for_each(|word| add(&format!("{what} {word}"), 1.0));
                add(what, 1.0);
                add(&format!("{what} amount"), row["amount"].as_f64().unwrap_or(0.0));
                add(&format!("{what} area"), row["size"].as_f64().unwrap_or(0.0).powi(2));
                add(&format!("{what} lived"), (until.min(gone) - from).max(0) as f64);
                add(&format!("{what} shown"), (until.min(fight.ticks) - from) as f64);
                add(&format!("{what} length"), if row["detail"] == "unfinished" { 0.0 } else { (until - from) as f64 });
                match what {
                    "hurt" => hurt[from as usize..until.min(gone) as usize].fill(true),
                    "corpse" => poses.push((member.model, whole(row, "variant"))),
                    _ => {}
                }
            }
            longest_hurt = hurt.split(|hurt| !hurt).map(<[_]>::len).fold(longest_hurt, usize::max);
        }
        for (a, b) in (0..poses.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            add("pairs", (poses[a].0 == poses[b].0).into());
            add("alike", (poses[a] == poses[b]).into());
        }
    }
    sums.insert("longest".into(), longest_hurt as f64);
    sums.insert("one".into(), 1.0);
    sums.insert("ended".into(), sums.get("flight").unwrap_or(&0.0) - sums.get("flight unfinished").unwrap_or(&0.0));
    let total = |terms: &str| terms.split('+').map(|term| sums.get(term).unwrap_or(&0.0)).sum::<f64>();
    let value = |formula: &str| formula.split_once('/').map(|(over, under)| total(over) / total(under)).unwrap();
    FORMULAS.split(';').filter_map(|line| line.trim().split_once(" = ")).map(|(name, it)| (name, value(it))).collect()
}

const FORMULAS: &str = "
    shots_per_unit = shot/fighters; prone_share = prone lived/present; sparks_per_unit = spark/fighters;
    smoke_per_unit = puff/fighters; live_particles = spark shown+puff shown/ticks;
    sparking_share = sparking lived/present; smoking_share = smoking lived/present; healed = healed amount/fights;
    shots_lost = shots_lost amount/fights; shots_lost_share = shots_lost amount/shots_lost amount+shot;
    missiles_released = flight/fights; missiles_cancelled = launch cancelled/fights; missiles_hit = flight hit/fights;
    missiles_in_shield = flight blocked/fights; missiles_stopped = flight scenery/fights;
    passed_through = passed_through/fights; flight_ticks = flight length/ended;
    lingering_ticks = lingering length/lingering; critical_hits = critical_hit/fights; misses = miss/fights;
    hurts_per_hit = hurt/wounded; hurt_share = hurt lived/present; longest_hurt = longest/one;
    interrupted = hurt interrupted/fights; panic_rate = panicked/fighters; regroup_rate = regrouped/panic;
    rout_rate = routed/fighters; first_panic_ticks = first panic/panicked; rout_win_share = wins by rout/wins;
    critically_hurt = critically_hurt/fights; crawls = response crawl/fights; held_limbs = response hold_limb/fights;
    confusions = response confusion/fights; pleas = response beg/fights; disabled_share = response lived/present;
    response_death_share = died_in_response/deaths; flashing_share = blink lived/present; gibs = gib/fights;
    numbers_dropped = number dropped/fights; decal_area = splat area+scorch area/fights;
    decals_evicted = splat dropped+scorch dropped/fights; same_pose_share = alike/pairs;
    denied_kills = corpse denied/fights";

#[test]
fn every_statistic_is_what_the_rows_add_up_to() {
    for results in played() {
        let fights = fights(&results);
        for row in rows(&results.summary).iter().chain(&rows(results.mechanisms.as_ref().unwrap())) {
            let expected = recount(&results, &fights, &row["team"], row.get("fighter"));
            for measure in guardbreak::output::measures(results.watch.mechanisms) {
                assert_near(row, measure.name, expected[measure.name]);
            }
        }
    }
}

#[test]
fn live_counts_sum_to_spawns_times_life() {
    let mut scenario = with(duel(["Warden:9000", "Mauler:9000"], 20), &["*.effects=on", "*.particles=4000"]);
    scenario.time_limit = 20.0;
    let results = run(&scenario, &everything()).unwrap();
    let (blows, budget) = (rows(&results.tables["events"]), rows(results.budget.as_ref().unwrap()));
    let [flashes, wounds]: [&dyn Fn(&&Value) -> bool; 2] =
        [&|it| !it["flash"].is_null(), &|it| whole(it, "damage") > 0];
    for (kind, spawned_by, each, life) in
        [("flashes", flashes, 1, 24), ("numbers", wounds, 1, 160), ("particles", wounds, 4000, 80)]
    {
        let lives: i64 = blows.iter().filter(spawned_by).map(|blow| life.min(4000 - whole(blow, "tick"))).sum();
        let row = budget.iter().find(|row| row["kind"] == kind).unwrap();
        assert_near(row, "mean", (each * lives) as f64 / (20.0 * 4000.0));
    }
}

#[test]
fn numbers_are_white_for_the_first_team_red_for_the_second_and_green_for_healing() {
    let results = run(&crowd(6), &everything()).unwrap();
    let (incidents, summary) = (rows(&results.tables["incidents"]), rows(&results.summary));
    let shown = |colour: &str| sum(&incidents, "amount", |it| it["what"] == "number" && it["detail"] == colour) / 6.0;
    assert_near(&summary[1], "damage", shown("white"));
    assert_near(&summary[0], "damage", shown("red"));
    assert!(shown("green") > 0.0 && (sum(&summary, "healed", |_| true) - shown("green")).abs() < 1e-9);
}

#[test]
fn no_width_thread_count_or_record_changes_a_statistic() {
    let scenario = swept(Scenario { time_limit: 20.0, ..crowd(70) }, &["Cutpurse.cowardice=64,300"]);
    let reference = run(&scenario, &Options { machine: Machine { threads: 1, simd: Simd::Scalar }, ..everything() });
    let reference = reference.unwrap();
    for (simd, threads) in Simd::available().into_iter().zip([2, 7, 1, 3]) {
        let results = run(&scenario, &Options { machine: Machine { threads, simd }, ..Options::default() }).unwrap();
        let unasked = reference.overviews().filter(|(name, _)| *name != "timeline");
        assert!(results.totals == reference.totals && results.overviews().eq(unasked), "{simd:?}");
    }
    let results = run(&scenario, &Options { machine: Machine { threads: 3, simd: Simd::best() }, ..everything() });
    assert!(results.unwrap().tables == reference.tables);
}

#[test]
fn a_summoned_creature_that_routs_is_not_taken_for_its_summoner() {
    let summoner = format!("{FIGHTER}subentity Imp\nsummonframe 1\nframe none\n");
    let sources = vec![source("", &[("Witch.txt", &summoner), ("Imp.txt", FIGHTER), ("Post.txt", FIGHTER)])];
    let scenario = Scenario { sources, time_limit: 3.0, ..duel(["Witch", "6*Post"], 1) };
    let results = run(&with(scenario, &["Imp.cowardice=4096", "Imp.rout_ticks=10"]), &everything()).unwrap();
    assert!(rows(&results.tables["incidents"]).iter().any(|it| it["what"] == "routed" && it["summoned"] == true));
    assert!(rows(&results.summary).iter().all(|row| row["rout_rate"] == 0.0 && row["panic_rate"] == 0.0));
}

#[test]
fn effects_change_no_fight() {
    let plain = with(duel(["Wren+Fletcher", "Warden+2*Cutpurse"], 40), &["*.hurt=on", "*.morale=on", "*.critical=on"]);
    let showy = with(plain.clone(), &["*.effects=on", "*.deny_kill=2000", "*.body=bone", "*.on_death=dissolve"]);
    let [plain, showy] = [plain, showy].map(|scenario| run(&scenario, &Options::default()).unwrap());
    assert!(plain.totals == showy.totals && sum(&rows(&showy.summary), "denied_kills", |_| true) > 0.0);
}

#[test]
fn only_the_mechanisms_in_use_get_columns_and_a_sweep_can_turn_one_on() {
    let plain = duel(["Warden", "Mauler"], 5);
    let usual = run(&plain, &Options::default()).unwrap();
    assert!(!usual.watch.is_on() && usual.overviews().count() == 1 && budget_verdict(&usual).is_none());
    let lucky = run(&swept(plain, &["Mauler.attack1.miss_chance=0,1,0"]), &Options::default()).unwrap();
    assert_eq!(lucky.summary.num_columns(), usual.summary.num_columns() + 3);
    let missed = rows(&lucky.summary).into_iter().map(|row| row["misses"].as_f64().unwrap() > 0.0);
    assert!(missed.eq([false, false, false, true, false, false]) && lucky.budget.is_none());
}

#[test]
fn a_budget_flag_counts_flashes_and_leaves_the_hash_alone() {
    let words = |more: &[&'static str]| [&["run", "--example", "parry", "--fights", "20"], more].concat();
    let json = |more| serde_json::from_str::<Value>(&printed(&words(more))).unwrap();
    let (plain, tight) = (json(&["--format", "json"]), json(&["--format", "json", "--budget", "Flashes=0,total=9"]));
    assert!(plain["run"]["hash"] == tight["run"]["hash"] && plain.get("budget").is_none());
    assert!(tight["budget"][0]["over_share"] == 1.0 && tight["budget"][1]["over_share"] == 0.0);
    assert!(
        printed(&words(&["--budget", "flashes=0"])).replace('\n', " ").contains("100.0% (83.9% to 100.0%) of fights")
    );
    for (flag, part) in [("flash=3", "`flashes`"), ("flashes", "KIND=N"), ("flashes=-1", "KIND=N")] {
        let output = program(&words(&["--budget", flag])).output().unwrap();
        assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(part), "{flag}");
    }
}

#[test]
fn every_example_fits_100_columns() {
    for (name, _) in contests() {
        let text = printed(&["run", "--example", name, "--fights", "2", "--budget", "total=1"]);
        assert!(text.contains("alive at once") && text.lines().all(|line| line.chars().count() <= 100), "{text}");
    }
}
