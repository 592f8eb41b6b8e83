//! `export`, `init` and the schema.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use guardbreak::import::{Source, roster_schema, to_toml};
use guardbreak::kernels::model::{EffectId, ModelId};
use guardbreak::roster::Roster;
use guardbreak::scenario::{EXAMPLES, Member, Plan, Team};
use guardbreak::study::{Template, run_plan};
use guardbreak::{Options, Scenario, init, run};

use crate::commands::program;
use crate::openbor_support::{MODS, assert_has};
use crate::rosters::{EVERYTHING, game};

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every field of a thing, with names in place of the numbers that stand for models and effects.
fn spelled(roster: &Roster, thing: impl std::fmt::Debug) -> String {
    let text = format!("{thing:?}");
    let mut pieces = text.split("Id(");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |so_far, piece| {
        let (number, rest) = piece.split_once(')').unwrap();
        let number = number.parse().unwrap();
        let name =
            if so_far.ends_with("Model") { roster.name(ModelId(number)) } else { roster.effect_name(EffectId(number)) };
        so_far + &name.to_lowercase() + rest
    })
}

/// Exports a game and loads it again. Every model must be as it was, and a ring of duels must have the same hashes.
fn assert_round_trip(roster: Roster) -> Roster {
    let again = game(&to_toml(&roster)).load().unwrap();
    assert_eq!(spelled(&roster, roster.rules().globals), spelled(&again, again.rules().globals));
    let stage = |it: &Roster| (it.screen(), it.depth(), it.starts(), it.spacing(), it.rule_set());
    assert_eq!(stage(&roster), stage(&again));
    let names = |it: &Roster| Vec::from_iter(it.fighters().into_iter().map(|id| it.name(id).to_owned()));
    assert_eq!(names(&roster), names(&again));
    for entry in roster.models().filter(|it| roster.find(&it.name) == Ok(it.id)) {
        let facts = |it: &Roster| {
            let id = it.find(&entry.name).unwrap();
            let moves = Vec::from_iter(it.model(id).animations.iter().map(|animation| it.anim_name(id, animation.id)));
            spelled(it, (it.model(id), moves, it.coverage(id), it.cost(id), it.projectile(id), it.require(id).is_ok()))
        };
        let (before, after) = (facts(&roster), facts(&again));
        let same = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count().saturating_sub(100);
        assert!(before == after, "{}:\n{:.200}\n{:.200}", entry.name, &before[same..], &after[same..]);
    }
    let mut fighters = names(&roster);
    fighters.retain(|name| roster.require(roster.find(name).unwrap()).is_ok());
    for pair in fighters.windows(2).step_by(fighters.len() / 8 + 1) {
        let team = |name: &String| Team { name: None, members: vec![Member { health: Some(60), ..Member::new(name) }] };
        let duel = Scenario {
            teams: pair.iter().map(team).collect(),
            fights: Some(4),
            time_limit: 30.0,
            ..Scenario::default()
        };
        assert_eq!(hash(&roster, &duel), hash(&again, &duel), "{pair:?}");
    }
    again
}

fn hash(roster: &Roster, scenario: &Scenario) -> String {
    run_plan(Plan::on(roster.clone(), scenario).unwrap(), &Options::default()).unwrap().run.hash
}

#[test]
fn our_own_games_are_the_same_once_exported() {
    let mut seen = BTreeSet::new();
    let examples = EXAMPLES.iter().map(|example| Scenario::example(example.name).unwrap());
    let recorded = Scenario { sources: vec![Source::path(here("tests/data/fighters"))], ..Scenario::default() };
    for scenario in examples.chain([recorded, game(EVERYTHING)]) {
        if seen.insert(Vec::from_iter(scenario.sources.iter().map(Source::name))) {
            let again = assert_round_trip(scenario.load().unwrap());
            assert!(to_toml(&again) == to_toml(&game(&to_toml(&again)).load().unwrap()));
        }
    }
}

#[test]
fn real_games_are_the_same_once_exported() {
    let mods = MODS.map(|name| format!("openbor/{name}"));
    let rules = ["tiberian-sun/ts-2.03/RULES.INI", "tiberian-sun/twisted-insurrection/Rules.ini"];
    for path in mods.iter().map(String::as_str).chain(rules) {
        let Some(path) = crate::shared(&format!("corpus/{path}")) else { return };
        assert_round_trip(guardbreak::import::load(&[Source::path(path)], None).unwrap());
    }
}

#[test]
fn what_init_writes_runs_at_once_and_nothing_is_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let play = |sources: &[PathBuf], template, name: &str| {
        let files = init(sources, template, &folder.path().join(name)).unwrap();
        let scenario = Scenario { fights: Some(20), ..Scenario::open(files.last().unwrap()).unwrap() };
        run(&scenario, &Options::default()).unwrap().run.hash
    };
    let hashes = [Template::Toml, Template::Csv, Template::Xlsx].map(|it| play(&[], it, &format!("{it:?}")));
    assert!(hashes[0] == hashes[1] && hashes[1] == hashes[2], "the three templates are one game");
    play(&[here("datasets/tollgate")], Template::Toml, "mod");

    let scenario = folder.path().join("mod/scenario.toml");
    let written = fs::read(&scenario).unwrap();
    assert_has(init(&[], Template::Csv, &folder.path().join("mod")).unwrap_err(), "exists already");
    assert!(fs::read(&scenario).unwrap() == written && !folder.path().join("mod/roster.csv").exists());
}

#[test]
fn the_committed_schema_is_fresh() {
    let printed = program(&["init", "--schema"]).output().unwrap().stdout;
    let committed = fs::read(here("docs/roster.schema.json")).unwrap();
    assert!(printed == committed, "run: cargo run -- init --schema > docs/roster.schema.json");
    assert_eq!(roster_schema()["definitions"]["Guard"]["properties"]["rate"]["default"], 2);
}
