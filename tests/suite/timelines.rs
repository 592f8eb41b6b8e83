//! `trace` against 25 scenes recorded from the engine, and against `run`.

use std::fs;
use std::path::{Path, PathBuf};

use guardbreak::kernels::{Ending, Simd};
use guardbreak::output::write_csv;
use guardbreak::scenario::{Plan, Scene};
use guardbreak::study::{Replay, run_plan, trace_scene};
use guardbreak::{Options, Scenario};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/timelines")
}

fn recorded(name: &str) -> Vec<String> {
    let text = fs::read_to_string(folder().join(format!("{name}.csv"))).unwrap();
    let mut rows: Vec<_> = text.lines().map(str::to_owned).collect();
    if name == "chip_death" {
        // Here a lethal chip kills by itself and `chipdeath` plays out, where the engine runs the whole hit.
        rows.retain(|row| !["150,a,", "153,a,", "213,a,"].iter().any(|start| row.starts_with(start)));
        rows.extend(
            ["150,a,130,0,200,left,chipdeath,0,0,0,0", "200,a,130,0,200,left,chipdeath,1,0,0,0"].map(Into::into),
        );
        let order = |row: &String| {
            let cells: Vec<_> = row.split(',').collect();
            (cells[0].parse::<i32>().unwrap(), cells[1].to_owned())
        };
        rows[1..].sort_by_key(order);
    }
    rows
}

#[test]
fn every_recorded_scene_is_played_row_for_row_at_every_width() {
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<_> = files.filter_map(|file| file.strip_suffix(".csv").map(str::to_owned)).collect();
    assert_eq!(names.len(), 25);
    let mut faults = Vec::new();
    for name in &names {
        let scene = Scene::open(&folder().join("scenes.toml"), name, &[], None).unwrap();
        let expected = recorded(name);
        faults.extend(Simd::available().into_iter().find_map(|simd| {
            let mut csv = Vec::new();
            write_csv(&trace_scene(&scene, 1, Replay { zero_draws: true, simd }).unwrap().timeline, &mut csv).unwrap();
            let played: Vec<_> = String::from_utf8(csv).unwrap().lines().map(str::to_owned).collect();
            let row = (0..expected.len().max(played.len())).find(|&row| expected.get(row) != played.get(row))?;
            Some(format!("{name} at {simd:?}: recorded {:?}, played {:?}", expected.get(row), played.get(row)))
        }));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn traces_add_up_to_the_run_that_they_replay() {
    let mut scenario = Scenario::example("tollgate").unwrap();
    scenario.fights = Some(70);
    let plan = Plan::new(&scenario).unwrap();
    let point = plan.points() - 1;
    let totals = run_plan(plan.clone(), &Options::default()).unwrap().totals[point as usize];
    let traces = (0..70).map(|fight| guardbreak::trace(&plan, point, fight, Replay::default()).unwrap());
    let outcomes: Vec<_> = traces.map(|trace| trace.outcome.unwrap()).collect();
    assert_eq!(outcomes.iter().map(|outcome| outcome.ticks as u64).sum::<u64>(), totals.ticks);
    assert_eq!(outcomes.iter().filter(|outcome| outcome.ending == Ending::Won(0)).count() as u64, totals.teams[0].wins);
    assert_eq!(
        outcomes.iter().map(|outcome| i128::from(outcome.teams[1].damage)).sum::<i128>(),
        totals.teams[1].damage
    );
}

#[test]
fn a_result_folder_gives_back_its_scenario_until_the_game_changes() {
    let scratch = tempfile::tempdir().unwrap();
    let (game, out) = (scratch.path().join("game"), scratch.path().join("out"));
    fs::create_dir(&game).unwrap();
    for model in ["bully.txt", "dummy.txt"] {
        fs::copy(folder().join("models").join(model), game.join(model)).unwrap();
    }
    let text = "sources = ['game']\nfights = 3\nseed = 9\ntime_limit = 20\n[set]\n'bully.health' = 30\n\
                [[team]]\nmembers = [{ model = 'bully' }]\n[[team]]\nmembers = [{ model = 'dummy', count = 2 }]\n\
                [[sweep]]\npath = 'dummy.health'\nvalues = [10, 20]";
    let scenario = Scenario::parse(text, &scratch.path().join("scenario.toml")).unwrap();
    let first = guardbreak::run(&scenario, &Options { out: Some(out.clone()), ..Options::default() }).unwrap();

    let (stored, roster) = Scenario::of_result(&out, Vec::new()).unwrap();
    assert_eq!(run_plan(Plan::on(roster, &stored).unwrap(), &Options::default()).unwrap().run.hash, first.run.hash);
    fs::write(game.join("dummy.txt"), "name dummy").unwrap();
    assert!(Scenario::of_result(&out, Vec::new()).unwrap_err().cause.contains("have changed"));
}
