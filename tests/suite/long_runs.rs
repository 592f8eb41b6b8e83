//! However a run is cut up, stopped or spread over machines, it gives the result of one unbroken run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use guardbreak::import::Source;
use guardbreak::scenario::{EXAMPLES, Plan};
use guardbreak::sim::{Lot, Machine, Record};
use guardbreak::study::{Cluster, Shard, is_flight_study, play_shard, sample};
use guardbreak::{Options, Result, Scenario, matrix, merge, open, run};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::commands::{printed, program};
use crate::tollgate::{crowd, duel, everything, rows, swept};

fn short(fights: u64) -> Scenario {
    swept(duel(["Warden:20", "Mauler:20"], fights), &["team1.health=5,20,60"])
}

fn into<'o>(folder: &Path, options: Options<'o>) -> Options<'o> {
    Options { out: Some(folder.to_owned()), ..options }
}

fn resuming(folder: &Path) -> Options<'static> {
    into(folder, Options { resume: true, ..Options::default() })
}

/// All that a folder says, but for how long it took.
fn told(folder: &Path) -> BTreeMap<String, Value> {
    let answer = open(folder).unwrap();
    let manifest: Value = serde_json::from_slice(&fs::read(folder.join("manifest.json")).unwrap()).unwrap();
    let files = manifest["files"].as_array().unwrap().iter().filter_map(Value::as_str);
    let tables = files.filter(|file| file.ends_with(".parquet")).filter_map(|file| file.split(['.', '/']).next());
    let read = |table: &str| answer.stream(table).unwrap().flat_map(|batch| rows(&batch.unwrap())).collect();
    let said = ["findings", "scenario", "partial"].map(|key| (key.to_owned(), manifest[key].clone()));
    let hash = ("hash".to_owned(), json!([manifest["run"]["hash"], manifest["run"]["fights"]]));
    let tables = std::collections::BTreeSet::from_iter(tables).into_iter().map(|table| (table.into(), read(table)));
    tables.chain(said).chain([hash]).collect()
}

#[track_caller]
fn assert_same(one: &BTreeMap<String, Value>, other: &BTreeMap<String, Value>) {
    assert!(one.keys().eq(other.keys()));
    one.iter().for_each(|(key, value)| assert!(*value == other[key], "{key}"));
}

fn unbroken(scenario: &Scenario) -> BTreeMap<String, Value> {
    let folder = tempdir().unwrap();
    run(scenario, &into(folder.path(), Options::default())).unwrap();
    told(folder.path())
}

fn shard(root: &Path, name: &str, shard: &str, scenario: &Scenario, options: Options) -> PathBuf {
    run(scenario, &into(&root.join(name), Options { shard: shard.parse().ok(), ..options })).unwrap();
    root.join(name)
}

#[test]
fn a_sample_is_those_fights_of_the_run() {
    let results = run(&short(100), &Options::default()).unwrap();
    let (record, options) = (Record { fights: true, ..Record::default() }, Options::default());
    let lots =
        [(2, 0..100), (1, 37..100), (1, 0..37), (0, 5..5), (2, 60..70)].map(|(point, numbers)| Lot { point, numbers });
    let mut samples = sample(&results.plan, lots, record, &options).unwrap();
    assert_eq!(samples[0].rows.outcomes[60..70], samples[4].rows.outcomes);
    let later = samples.remove(1).sums;
    samples[1].sums.merge(&later);
    assert_eq!([0, 1].map(|it| samples[it].sums.totals), [2, 1].map(|point| results.totals[point]));
    assert!(
        samples[2].rows.outcomes.is_empty() && sample(&results.plan, Lot::each([3], 0..1), record, &options).is_err()
    );
}

#[test]
fn three_shards_merge_to_the_unbroken_run() {
    let root = tempdir().unwrap();
    let (root, scenario) = (root.path(), swept(crowd(2), &["Mauler.cowardice=0,300"]));
    run(&scenario, &into(&root.join("whole"), everything())).unwrap();
    let parts = ["3/3", "1/3", "2/3"].map(|part| shard(root, &part[..1], part, &scenario, everything()));
    let part = open(&parts[0]).unwrap();
    assert!(part.findings[0].contains("partial") && rows(&part.tables[0].1).iter().all(|row| row["partial"] == true));
    merge(&parts, &into(&root.join("merged"), Options::default())).unwrap();
    assert_same(&told(&root.join("merged")), &told(&root.join("whole")));
}

#[test]
fn a_matrix_merges_where_the_game_is_not() {
    let root = tempdir().unwrap();
    let at = |name: &str| root.path().join(name).to_str().unwrap().to_owned();
    fs::copy("datasets/emberline/rules.ini", at("rules.ini")).unwrap();
    let words = ["matrix", &at("rules.ini"), "--fights", "2", "--budget", "600", "--time-limit", "20", "--out"];
    printed(&[&words[..], &[&at("whole")]].concat());
    for part in ["1/2", "3/4", "4/4"] {
        assert!(printed(&[&words[..], &[&at(&part[..1]), "--shard", part]].concat()).contains("partial"));
    }
    fs::remove_file(at("rules.ini")).unwrap();
    assert!(!printed(&["merge", &at("4"), &at("1"), &at("3"), "--out", &at("1")]).contains("partial"));
    assert_same(&told(at("1").as_ref()), &told(at("whole").as_ref()));
    assert_eq!(open(at("1")).unwrap().notes, open(at("whole")).unwrap().notes);
}

#[test]
fn merge_names_what_overlaps_is_missing_or_is_of_another_run() {
    let root = tempdir().unwrap();
    let (root, usual) = (root.path(), short(4));
    let part = |name, which, scenario: &Scenario| shard(root, name, which, scenario, Options::default());
    let [first, second, half, whole] =
        [("first", "1/3"), ("second", "2/3"), ("half", "2/2"), ("whole", "")].map(|it| part(it.0, it.1, &usual));
    let sources = vec![usual.sources[0].clone().with_setting("blockratio", 1)];
    let seed = part("seed", "3/3", &Scenario { seed: 2, ..usual.clone() });
    let (game, longer) =
        (part("game", "3/3", &Scenario { sources, ..usual.clone() }), part("longer", "3/3", &short(6)));
    let torn = part("torn", "3/3", &usual);
    let sums = fs::read(torn.join("sums.bin")).unwrap();
    fs::write(torn.join("sums.bin"), &sums[..sums.len() - 1]).unwrap();
    for (folders, words) in [
        (vec![&second], &["shards 1/3, 3/3 are missing"][..]),
        (vec![&first, &second], &["shard 3/3 is missing"]),
        (vec![&first, &second, &first], &["first (shard 1/3) and", "overlap"]),
        (vec![&first, &second, &half], &["second (shard 2/3) and", "half (shard 2/2) overlap"]),
        (vec![&first, &second, &seed], &["seed: this is of another run", "differ in `seed`"]),
        (vec![&first, &second, &game], &["differ in the game's files"]),
        (vec![&first, &second, &longer], &["differ in `fights`"]),
        (vec![&first, &whole], &["whole: this is not a shard"]),
        (vec![&first, &second, &torn], &["sums.bin", "damaged"]),
    ] {
        let error = merge(&folders, &into(&root.join("merged"), Options::default())).unwrap_err().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
        assert!(open(root.join("merged")).is_err());
    }
    assert!(["0/3", "4/3", "1/0", "2", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

/// Runs until some fights have begun.
fn stopped(scenario: &Scenario, after: f64, options: Options) -> guardbreak::study::Results {
    let stop = AtomicBool::new(false);
    let progress = |done, _| stop.store(done >= after, Ordering::Relaxed);
    let machine = Machine { threads: 1, ..Machine::default() };
    run(scenario, &Options { stop: Some(&stop), progress: Some(&progress), machine, ..options }).unwrap()
}

#[test]
fn a_stopped_run_is_right_as_far_as_it_goes_and_resumes_to_the_unbroken_one() {
    for scenario in [short(300), Scenario { precision: Some(6.0), ..short(1) }] {
        let folder = tempdir().unwrap();
        let (folder, whole) = (folder.path(), unbroken(&scenario));
        for after in [100.0, 250.0] {
            let results = stopped(&scenario, after, resuming(folder));
            let so_far = told(folder);
            assert!(results.partial.is_some_and(|it| it.stopped && it.stored) && so_far["partial"]["stopped"] == true);
            let [fights, all] = [&so_far, &whole].map(|told| told["fights"].as_array().unwrap());
            assert!(all.starts_with(fights) && fights.len() < all.len() && fights.len() as u64 == results.run.fights);
        }
        run(&scenario, &resuming(folder)).unwrap();
        assert_same(&told(folder), &whole);
    }
}

#[test]
fn a_stop_ends_a_fight_that_would_last_for_hours() {
    let endless = Scenario { time_limit: 36_000.0, ..duel(["8*Warden:9999999", "8*Mauler:9999999"], 1) };
    let stop = AtomicBool::new(false);
    let progress = |_, _| stop.store(true, Ordering::Relaxed);
    let options = Options { stop: Some(&stop), progress: Some(&progress), ..Options::default() };
    assert!(run(&endless, &options).unwrap_err().is_stopped());
}

#[test]
fn a_stopped_run_leaves_a_finished_result_in_place_and_still_resumes() {
    let folder = tempdir().unwrap();
    let (folder, other) = (folder.path(), Scenario { seed: 5, ..short(200) });
    run(&short(10), &into(folder, Options::default())).unwrap();
    let before = told(folder);
    let played = stopped(&other, 100.0, into(folder, Options::default())).run.fights;
    assert_same(&told(folder), &before);
    let error = run(&Scenario { seed: 6, ..short(200) }, &resuming(folder)).unwrap_err();
    assert!(error.cause.contains("differs in `seed`"), "{error}");
    let progress = |_, all| assert_eq!(all, 600 - played);
    assert_eq!(run(&other, &Options { progress: Some(&progress), ..resuming(folder) }).unwrap().earlier, played);
    assert_same(&told(folder), &unbroken(&other));
}

#[test]
fn fights_can_be_added_to_a_finished_run() {
    let to = |points| Scenario { precision: Some(points), ..short(1) };
    for (first, then) in [(short(31), short(80)), (to(15.0), to(8.0))] {
        let folder = tempdir().unwrap();
        run(&first, &resuming(folder.path())).unwrap();
        run(&then, &resuming(folder.path())).unwrap();
        assert!(run(&short(20), &resuming(folder.path())).unwrap_err().cause.contains("more than 20 fights"));
        let mut longer = told(folder.path());
        let fights = longer.get_mut("fights").unwrap().as_array_mut().unwrap();
        fights.sort_by_key(|fight| fight["point"].as_u64());
        assert_same(&longer, &unbroken(&then));
    }
}

#[test]
fn a_folder_without_sums_opens_but_cannot_be_resumed() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("manifest.json");
    run(&short(4), &resuming(folder.path())).unwrap();
    let mut manifest: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    manifest["files"].as_array_mut().unwrap().retain(|file| file != "sums.bin");
    fs::write(&path, manifest.to_string()).unwrap();
    fs::remove_file(folder.path().join("sums.bin")).unwrap();
    assert!(open(folder.path()).is_ok());
    assert!(run(&short(8), &resuming(folder.path())).unwrap_err().cause.contains("no sums"));
}

/// Blows are recorded because that makes waves, and so checkpoints, frequent.
const LONG: &str = "run --source datasets/tollgate --team Warden:9 --team Mauler:9 --sweep team1.health=5,9 \
    --fights 4000 --record events --checkpoint 0 --threads 1 --resume --out";

fn long(folder: &Path) -> std::process::Command {
    let mut command = program(&Vec::from_iter(LONG.split(' ')));
    command.arg(folder).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// Starts the long run, and waits for a new checkpoint.
fn under_way(folder: &Path) -> std::process::Child {
    let checkpoint = || fs::read(folder.join(".guardbreak-partial/checkpoint.json")).ok();
    let (before, mut child) = (checkpoint(), long(folder).spawn().unwrap());
    while checkpoint() == before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

#[test]
fn a_run_that_is_killed_or_interrupted_resumes_to_the_unbroken_one() {
    let (whole, broken) = (tempdir().unwrap(), tempdir().unwrap());
    assert!(long(whole.path()).status().unwrap().success());
    let mut child = under_way(broken.path());
    std::thread::sleep(Duration::from_millis(u64::from(child.id() % 50)));
    child.kill().unwrap();
    child.wait().unwrap();
    if cfg!(unix) && open(broken.path()).is_err() {
        let mut child = under_way(broken.path());
        std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        // On a busy machine it may have ended first.
        let status = child.wait().unwrap().code();
        assert!(status == Some(130) || !open(broken.path()).unwrap().about.contains_key("partial"));
        assert!(open(broken.path()).is_ok());
    }
    assert!(long(broken.path()).status().unwrap().success());
    let said = |folder: &Path| {
        let answer = open(folder).unwrap();
        let joined = |table| {
            let batches: Vec<_> = answer.stream(table).unwrap().map(Result::unwrap).collect();
            arrow_select::concat::concat_batches(batches[0].schema_ref(), &batches).unwrap()
        };
        (["fights", "events"].map(joined), answer.about["run"]["hash"].clone(), answer.tables.clone(), answer.findings)
    };
    assert!(said(whole.path()) == said(broken.path()));
}

/// Plays the shards backwards, and returns each twice.
#[derive(Default)]
struct Unruly {
    rounds: AtomicUsize,
}

impl Cluster for Unruly {
    fn threads(&self) -> usize {
        2
    }

    fn map(&self, job: &[u8], shards: Vec<Vec<u8>>, done: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        self.rounds.fetch_add(1, Ordering::Relaxed);
        shards.iter().rev().try_for_each(|shard| {
            let played = play_shard(job, shard, &Options::default())?;
            done(&played).and_then(|()| done(&played))
        })
    }
}

#[test]
fn a_cluster_gives_the_local_result() {
    for scenario in [short(250), Scenario { precision: Some(6.0), ..short(1) }] {
        let cluster = Unruly::default();
        let options =
            Options { record: Record { fights: true, moves: true, ..Record::default() }, ..Options::default() };
        let [here, there] =
            [None, Some(&cluster as _)].map(|cluster| run(&scenario, &Options { cluster, ..options.clone() }).unwrap());
        assert!((&here.totals, &here.summary, &here.tables) == (&there.totals, &there.summary, &there.tables));
        assert_eq!(cluster.rounds.into_inner() > 1, scenario.precision.is_some());
    }
    let (cluster, scenario) =
        (Unruly::default(), Scenario { teams: Vec::new(), time_limit: 30.0, ..duel(["a", "b"], 30) });
    let [here, there] = [None, Some(&cluster as _)]
        .map(|cluster| matrix(&scenario, &Options { cluster, ..Options::default() }).unwrap());
    assert!(here.answer().tables == there.answer().tables);
}

#[test]
fn every_kind_of_game_travels_to_a_cluster() {
    let on_disk = EXAMPLES.iter().map(|example| Scenario::open(Path::new("datasets").join(example.path)));
    let real = crate::shared("corpus/openbor/beats-of-rage")
        .map(|game| Ok(Scenario { sources: vec![Source::path(game)], ..duel(["Ralf", "Billy"], 1) }));
    let built_in = ["rooftop", "crossroads"].map(Scenario::example);
    for scenario in on_disk.chain(built_in).chain(real).map(Result::unwrap).filter(|it| !is_flight_study(it)) {
        let plan = Plan::new(&Scenario { fights: Some(2), time_limit: 10.0, ..scenario.unswept() }).unwrap();
        let play = |cluster| guardbreak::study::run_plan(plan.clone(), &Options { cluster, ..Options::default() });
        assert_eq!(play(Some(&Unruly::default())).unwrap().totals, play(None).unwrap().totals);
    }
}
