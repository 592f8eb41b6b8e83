//! Dragon Age's tables are read alike from every container, and merged as the game merges them.

use std::collections::BTreeSet;

use guardbreak::import::{self, Source, dragon_age};
use guardbreak::kernels::model::{DamageType, Flight};
use guardbreak::roster::{Level, Role, Roster};

pub const PRJ: &str = include_str!("../../datasets/longshot/PRJ_longshot.csv");
const ABI: &str = include_str!("../../datasets/longshot/ABI_longshot.csv");

pub fn load(files: &[(&str, &str)]) -> guardbreak::Result<Roster> {
    import::load(&files.iter().map(|(name, text)| Source::file(name, text)).collect::<Vec<_>>(), None)
}

pub fn flight(roster: &Roster, id: u32) -> Flight {
    roster.model(roster.find(&format!("prj.{id}")).unwrap()).flight.unwrap()
}

pub fn notes(roster: &Roster, level: Level) -> Vec<String> {
    roster.notes().iter().filter(|note| note.level == level).map(ToString::to_string).collect()
}

/// Seeded whole numbers, each below the bound that is asked for.
pub fn draws(mut state: u64) -> impl FnMut(usize) -> usize {
    move |below| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % below
    }
}

/// A row's value of a column, in the game's units.
fn value(roster: &Roster, path: &str) -> f64 {
    roster.get(&roster.parameter(path).unwrap())[0].value
}

#[test]
fn all_eighteen_columns_are_read() {
    let roster = load(&[("PRJ_longshot.csv", PRJ)]).unwrap();
    assert_eq!(roster.notes(), []);
    assert!(roster.models().all(|entry| entry.role == Role::Projectile) && roster.models().count() == 5);
    // A metre is 40 pixels, and a second 200 ticks.
    let harpoon = Flight {
        simulated: true,
        weight: 0.004_905,
        acceleration: -0.008,
        initial_speed: 4.8,
        min_speed: 2.0,
        top_speed: 4.8,
        hits_scenery: true,
        meets_creatures: true,
        hidden_launch: false,
        timeout: 800,
        fades: true,
        hums: true,
        damage_type: None,
        damage_bonus: 0.25,
        metre: 40.0,
    };
    assert_eq!(flight(&roster, 4), harpoon);
    let wisp = flight(&roster, 2);
    assert!(wisp.hidden_launch && !wisp.hits_scenery && wisp.timeout == 0 && !flight(&roster, 1).hums);
    assert_eq!(wisp.damage_type, Some(DamageType::Normal(2)));
    let about = roster.projectile(roster.find("PRJ.4").unwrap()).unwrap();
    assert_eq!((about.id, &*about.label, &*about.model_name, &*about.sound), (4, "Harpoon", "harpoon", "rope_whirr"));
    assert_eq!(value(&roster, "prj.4.SoundMatType"), 2.0);
}

#[test]
fn a_table_as_people_save_it_reads_the_same() {
    let clean = load(&[("PRJ_longshot.csv", PRJ)]).unwrap();
    let untyped: String = PRJ.lines().filter(|line| !line.starts_with("int")).map(|line| format!("{line}\n")).collect();
    for text in [
        format!("\u{feff}{}", PRJ.replace('\n', "\r\n")),
        format!("Projectiles, by Monday\n\n{}", PRJ.replace('\n', "\n,,,\n")),
        PRJ.replace(',', ";").replace('.', ","),
        PRJ.replace(',', "\t").replace("****", "").to_uppercase(),
        PRJ.replace("TopSpeed", " top speed ").replace("Quarrel,quarrel,0", "Quarrel,quarrel,false"),
        untyped,
    ] {
        let roster = load(&[("export.csv", &text)]).unwrap();
        assert!(roster.rules() == clean.rules() && roster.notes().is_empty(), "{text}");
    }
}

#[test]
fn workbooks_end_where_the_game_ends_them() {
    let clean = load(&[("PRJ_longshot.csv", PRJ), ("ABI_longshot.csv", ABI)]).unwrap();
    for extension in ["xls", "xlsx"] {
        let file = format!("{}/tests/data/dragon_age/longshot.{extension}", env!("CARGO_MANIFEST_DIR"));
        let roster = import::load(&[Source::path(file)], None).unwrap();
        assert!(roster.rules() == clean.rules());
        assert!(roster.models().all(|entry| roster.projectile(entry.id) == clean.projectile(entry.id)));
        let warnings = notes(&roster, Level::Warning);
        assert!(warnings.len() == 2 && warnings[0].contains("[PRJ_longshot]:9: warning: a blank row"), "{warnings:?}");
        assert!(warnings[1].contains("from `aside` on"));
    }
}

#[test]
fn a_later_table_replaces_rows_whole_and_each_override_is_reported() {
    let base = "ID,InitialSpeed,ImpactTimeout\n1,60,3\n2,10,3\n2,99,3\n";
    let files = [("prj_a_mod.CSV", "InitialSpeed,ID\n30,1\n5,7\n"), ("PRJ_base.csv", base), ("loot.csv", "ID\n3\n")];
    let roster = import::load(&[Source::memory("override", files)], None).unwrap();
    let speeds = [1, 2, 7].map(|id| value(&roster, &format!("prj.{id}.InitialSpeed")));
    assert_eq!((speeds, flight(&roster, 1).timeout, roster.models().count()), ([30.0, 10.0, 5.0], 0, 3));
    let overridden = "override/prj_a_mod.CSV:2: info: ID 1 overrides the row at `override/PRJ_base.csv:2`";
    assert!(notes(&roster, Level::Info).contains(&overridden.to_owned()));
    assert!(notes(&roster, Level::Warning)[0].starts_with("override/PRJ_base.csv:4: warning: ID 2 is left out"));
    // Among sources, the order given decides.
    assert_eq!(value(&load(&files[..2]).unwrap(), "prj.1.InitialSpeed"), 60.0);
}

#[test]
fn a_bad_row_is_an_error_of_that_row_alone() {
    for (row, cause) in [
        ("2,10,0,30,20", "MinSpeed of 30 is above its TopSpeed of 20"),
        ("2,0,0,0,20", "can never move"),
        ("2,0,-5,0,", "can never move"),
        ("2,10,0,0,0", "can never move"),
        ("2,-10,0,0,20", "`InitialSpeed` cannot be `-10`"),
        ("2,fast,0,0,20", "`InitialSpeed` cannot be `fast`"),
        ("2,NaN,0,0,20", "`InitialSpeed` cannot be `NaN`"),
        ("2,\"1,500\",0,0,", "thousands or a fraction"),
        ("2,10,5,0,0,20", "more cells"),
    ] {
        let text = format!("ID,InitialSpeed,Acceleration,MinSpeed,TopSpeed\n1,10,0,0,\n{row}\n");
        let roster = load(&[("PRJ_x.csv", &text)]).unwrap();
        let errors = notes(&roster, Level::Error);
        assert!(errors.len() == 1 && errors[0].starts_with("PRJ_x.csv:3") && errors[0].contains(cause), "{errors:?}");
        assert!(roster.entry(roster.find("prj.2").unwrap()).fault.is_some());
        assert_eq!(flight(&roster, 1).top_speed, f32::MAX);
    }
}

#[test]
fn a_table_that_cannot_be_trusted_is_refused() {
    for (text, cause) in [
        ("Label,InitialSpeed\nDart,5\n", "`ID`"),
        ("ID,InitialSpeed,TopSped\n1,5,9\n", "the nearest are `TopSpeed`"),
        ("ID,Mass,mass\n1,5,9\n", "two columns"),
        ("ID,Label,InitialSpeed\n1,\"Dart,5\n2,Bolt,9\n", "never closes"),
    ] {
        let error = load(&[("PRJ_x.csv", text)]).unwrap_err().to_string();
        assert!(error.starts_with("PRJ_x.csv") && error.contains(cause), "{error}");
    }
    assert!(load(&[("PRJ_x.xlsx", "ID\n1\n")]).unwrap_err().cause.contains("workbook"));
}

#[test]
fn paths_are_in_the_games_units_and_the_scale_is_a_setting() {
    let mut roster = load(&[("PRJ_longshot.csv", PRJ)]).unwrap();
    let top = roster.parameter("PRJ.2.topspeed").unwrap();
    assert_eq!(roster.get(&top)[0].place.as_ref().unwrap().to_string(), "PRJ_longshot.csv:4");
    roster.set(&top, 25.0).unwrap();
    assert_eq!(flight(&roster, 2).top_speed, 5.0);
    roster.set(&roster.parameter("global.pixels_per_metre").unwrap(), 80.0).unwrap();
    assert_eq!(
        (flight(&roster, 2).top_speed, flight(&roster, 1).metre, value(&roster, top.path())),
        (10.0, 80.0, 25.0)
    );
    assert!(roster.set(&top, 1.0).unwrap_err().cause.contains("MinSpeed"));
    assert!(roster.parameter("prj.2.TopSped").unwrap_err().help.unwrap().contains("prj.2.topspeed"));
}

#[test]
fn abilities_are_linked_and_dangling_ones_named() {
    let patch = "ID,label,projectile,cooldown\n13,SLING,77,2\n";
    let roster = load(&[("ABI_longshot.csv", ABI), ("PRJ_longshot.csv", PRJ), ("ABI_patch.csv", patch)]).unwrap();
    let about = |name| roster.projectile(roster.find(name).unwrap()).unwrap();
    assert_eq!(
        (&*about("prj.1").fired_by(), about("prj.1").cooldown()),
        ("SNAP_SHOT, STEADY_SHOT (weapon's)", Some(1.5))
    );
    assert_eq!(about("prj.3").abilities, []);
    assert_eq!(
        notes(&roster, Level::Warning),
        ["ABI_patch.csv:2: warning: `SLING` (13) names projectile 77, which no table has"]
    );
}

#[test]
fn a_modders_workbook_reads_as_its_readme_says() {
    let Some(file) = crate::shared("corpus/dragon-age/PartyPicker_Normal.xls") else { return };
    let [table] = &dragon_age::tables(&Source::path(file)).unwrap()[..] else { panic!("it has one sheet") };
    let records = table.records();
    assert!(table.name() == "partypicker" && records.len() == 60 && records.iter().all(|it| it.cells.len() == 10));
    let row = |id| records.iter().find(|record| table.cell(record, "ID") == Some(id)).unwrap();
    assert_eq!([table.cell(row("1"), "Label"), table.cell(row("1"), "AddAnimation")], [Some("Alistair"), Some("673")]);
    let empty = |record: &dragon_age::Record| record.cells.iter().filter(|cell| cell.is_empty()).count();
    assert_eq!((records.iter().map(empty).sum::<usize>(), empty(row("5"))), (10 + 11, 9));
}

#[test]
fn the_games_ability_table_reads_as_its_readme_says() {
    let Some(file) = crate::shared("corpus/dragon-age/ABI_base.csv").map(Source::path) else { return };
    let table = dragon_age::tables(&file).unwrap().remove(0);
    let projectiles: Vec<_> = table.records().iter().map(|record| table.cell(record, "projectile")).collect();
    let count = |cell| projectiles.iter().filter(|it| **it == cell).count();
    assert_eq!((projectiles.len(), table.records()[0].cells.len(), count(Some("0")), count(None)), (551, 51, 478, 19));
    assert_eq!(notes(&import::load(std::slice::from_ref(&file), None).unwrap(), Level::Warning).len(), 54);

    let ids: BTreeSet<_> = projectiles.into_iter().flatten().filter(|id| *id != "0").collect();
    let rows: String = ids.iter().map(|id| format!("{id},10\n")).collect();
    let roster = import::load(&[Source::file("PRJ_ours.csv", format!("ID,InitialSpeed\n{rows}")), file], None).unwrap();
    assert!(ids.len() == 21 && roster.notes().iter().all(|note| note.level == Level::Info));
    let rows = roster.models().map(|entry| roster.projectile(entry.id).unwrap());
    let links: Vec<_> = rows.flat_map(|row| row.abilities.iter().map(|ability| (row.id, ability))).collect();
    assert_eq!(links.iter().filter(|link| link.1.uses_weapon).map(|link| link.0).collect::<Vec<_>>(), [1; 6]);
    for expected in [
        (803, "PINNING_SHOT", 1, 15.0),
        (10003, "FIREBALL", 2, 10.0),
        (10211, "CHAIN_LIGHTNING", 114, 60.0),
        (200_254, "ARCANE_BOLT", 137, 6.0),
    ] {
        assert!(links.iter().any(|(row, it)| (it.id, &*it.label, *row, it.cooldown) == expected), "{expected:?}");
    }
}
