//! Result folders: another library reads every table, and no file of the user's is touched.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use arrow2::array::{Array, BooleanArray, DictionaryArray, PrimitiveArray, Utf8Array};
use arrow2::datatypes::DataType;
use arrow2::io::{ipc, parquet};
use guardbreak::output::TableFormat;
use guardbreak::{Options, Result, Scenario, matrix, run};
use serde_json::{Value, json};

use crate::tollgate::{crowd, duel, everything, rows, swept};

fn cell(column: &dyn Array, row: usize) -> Value {
    let any = column.as_any();
    match column.data_type() {
        _ if column.is_null(row) => Value::Null,
        DataType::Boolean => json!(any.downcast_ref::<BooleanArray>().unwrap().value(row)),
        DataType::Int32 => json!(any.downcast_ref::<PrimitiveArray<i32>>().unwrap().value(row)),
        DataType::Int64 => json!(any.downcast_ref::<PrimitiveArray<i64>>().unwrap().value(row)),
        DataType::Float64 => json!(any.downcast_ref::<PrimitiveArray<f64>>().unwrap().value(row)),
        DataType::Utf8 => json!(any.downcast_ref::<Utf8Array<i32>>().unwrap().value(row)),
        _ => {
            let labels = any.downcast_ref::<DictionaryArray<i32>>().unwrap();
            cell(labels.values().as_ref(), labels.key_value(row))
        }
    }
}

/// A file's rows as `arrow2` reads them.
pub fn read_back(path: &Path) -> Vec<Value> {
    let mut file = File::open(path).unwrap();
    let (schema, chunks): (_, Vec<_>) = if path.extension().unwrap() == "parquet" {
        let metadata = parquet::read::read_metadata(&mut file).unwrap();
        let schema = parquet::read::infer_schema(&metadata).unwrap();
        (schema.clone(), parquet::read::FileReader::new(file, metadata.row_groups, schema, None, None, None).collect())
    } else {
        let metadata = ipc::read::read_file_metadata(&mut file).unwrap();
        (metadata.schema.clone(), ipc::read::FileReader::new(file, metadata, None, None).collect())
    };
    assert!(schema.fields.iter().all(|field| field.metadata.contains_key("meaning")), "{path:?}");
    let mut rows = Vec::new();
    for chunk in chunks.into_iter().map(std::result::Result::unwrap) {
        let columns = schema.fields.iter().zip(chunk.arrays());
        let row =
            |row| columns.clone().map(|(field, column)| (field.name.clone(), cell(column.as_ref(), row))).collect();
        rows.extend((0..chunk.len()).map(row).map(Value::Object));
    }
    rows
}

fn manifest(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("manifest.json")).unwrap()).unwrap()
}

/// Every file under a folder, with its bytes.
fn contents(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| contents(&entry.unwrap().path())).collect(),
        Err(_) => [(path.to_owned(), fs::read(path).unwrap())].into(),
    }
}

fn write(folder: &Path, options: Options) -> Result<String> {
    Ok(run(&duel(["Warden", "Mauler"], 10), &Options { out: Some(folder.to_owned()), ..options })?.run.hash)
}

#[test]
fn arrow2_reads_back_every_table_in_both_formats() {
    let usual = swept(duel(["Wren", "Warden+Fletcher"], 150), &["Warden.blockodds=0,3", "Wren.speed*=0.5"]);
    let nothing_happens = Scenario { time_limit: 0.005, ..usual.clone() };
    let cases = [(usual, 8), (nothing_happens, 8), (swept(crowd(3), &["Mauler.cowardice=0,300"]), 10)];
    for ((scenario, tables), format) in cases.iter().flat_map(|it| [(it, TableFormat::Parquet), (it, TableFormat::Ipc)])
    {
        let folder = tempfile::tempdir().unwrap();
        let in_memory = run(scenario, &everything()).unwrap();
        let mut expected = BTreeMap::from_iter(in_memory.overviews());
        expected.extend(in_memory.tables.iter().map(|(name, table)| (*name, table)));
        run(scenario, &Options { out: Some(folder.path().into()), tables: format, ..everything() }).unwrap();

        let stored = guardbreak::open(folder.path()).unwrap();
        expected.extend(stored.tables.iter().filter(|it| it.0.starts_with("replay")).map(|it| (&*it.0, &it.1)));

        let manifest = manifest(folder.path());
        assert!(manifest["version"] == 1 && manifest["run"]["hash"] == in_memory.run.hash);
        let files = manifest["files"].as_array().unwrap();
        assert_eq!((files.len(), contents(folder.path()).len()), (tables + 10, tables + 11));
        for file in files.iter().filter_map(Value::as_str).filter(|file| !["report.html", "sums.bin"].contains(file)) {
            let table = expected[file.split(['.', '/']).next().unwrap()];
            assert!(read_back(&folder.path().join(file)) == rows(table), "{file}");
        }

        let options = Options { out: Some(folder.path().into()), tables: format, ..Options::default() };
        let found = matrix(&Scenario { sweeps: Vec::new(), ..scenario.clone() }, &options).unwrap();
        assert_eq!(read_back(&folder.path().join("ratings").with_extension(format.extension())), rows(&found.ratings));
    }
}

#[test]
fn a_new_result_replaces_the_old_one_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write(folder, everything()).unwrap();
    fs::write(folder.join("fights/notes.txt"), "mine").unwrap();
    write(folder, Options { tables: TableFormat::Ipc, ..Options::default() }).unwrap();
    let left = [
        "effects.arrow",
        "fights/notes.txt",
        "fights/part-00000.arrow",
        "manifest.json",
        "moves.arrow",
        "report.html",
        "summary.arrow",
        "sums.bin",
    ];
    let is_replay = |file: &PathBuf| file.file_name().unwrap().to_string_lossy().starts_with("replay");
    let (replays, others): (Vec<_>, Vec<_>) = contents(folder).into_keys().partition(is_replay);
    assert_eq!(others, left.map(|file| folder.join(file)));
    assert!(replays.len() == 8 && replays.iter().all(|file| file.extension().unwrap() == "arrow"));
}

#[test]
fn a_file_that_is_not_ours_is_never_written_over() {
    let outside = r#"{"format": "guardbreak-results", "version": 1, "files": ["../mine.txt"]}"#;
    let newer = r#"{"format": "guardbreak-results", "version": 2}"#;
    let manifests = ["{}", outside, newer].map(|text| ("manifest.json", text));
    for (file, text) in ["summary.parquet", "report.html", "fights", "fights/mine.parquet"]
        .map(|file| (file, "mine"))
        .into_iter()
        .chain(manifests)
    {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        assert!(write(folder.path(), Options::default()).unwrap_err().to_string().contains("another folder"));
        assert_eq!(contents(folder.path()), [(path, text.into())].into());
    }
}

#[test]
fn a_run_that_fails_midway_leaves_the_earlier_result() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), Options::default()).unwrap();
    let before = contents(folder.path());
    let scenario = swept(duel(["Warden:5", "Mauler:5"], 2000), &["team1.health=5,5,5,0,5"]);
    let error = run(&scenario, &Options { out: Some(folder.path().into()), ..everything() }).unwrap_err();
    assert_eq!(error.cause, "a fighter's health cannot be 0");
    assert!(contents(folder.path()) == before);
}

#[test]
fn a_killed_run_leaves_the_earlier_result_and_keeps_others_out_while_it_lives() {
    let folder = tempfile::tempdir().unwrap();
    let hash = write(folder.path(), Options::default()).unwrap();
    let before = contents(folder.path());
    let mut endless = crate::commands::program(&["run", "--fights", "1000000000", "--threads", "1", "--out"]);
    let mut endless = endless.arg(folder.path()).spawn().unwrap();
    while contents(folder.path()).len() < before.len() + 2 && endless.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let second = write(folder.path(), Options::default());
    endless.kill().unwrap();
    endless.wait().unwrap();
    assert_eq!(second.unwrap_err().cause, "another run is writing to this folder");

    let mut after = contents(folder.path());
    after.retain(|path, _| !path.starts_with(folder.path().join(".guardbreak-partial")));
    assert!(after == before);
    assert_eq!(write(folder.path(), Options::default()).unwrap(), hash);
    assert!(contents(folder.path()).into_keys().eq(before.into_keys()));
}

#[test]
fn a_run_killed_while_it_moved_its_files_does_not_block_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, stage) = (folder.path(), folder.path().join(".guardbreak-partial"));
    write(folder, Options::default()).unwrap();
    let whole = contents(folder);
    fs::create_dir(&stage).unwrap();
    fs::rename(folder.join("manifest.json"), stage.join("manifest.json")).unwrap();
    fs::rename(folder.join("summary.parquet"), stage.join("summary.parquet.partial")).unwrap();
    write(folder, Options::default()).unwrap();
    assert!(contents(folder).into_keys().eq(whole.into_keys()));
}

#[test]
fn a_folder_opens_with_the_tables_that_were_played() {
    for tables in [TableFormat::Parquet, TableFormat::Ipc] {
        let folder = tempfile::tempdir().unwrap();
        let live = run(&duel(["Warden", "Mauler"], 10), &everything()).unwrap().answer();
        write(folder.path(), Options { tables, ..everything() }).unwrap();
        let stored = guardbreak::open(folder.path()).unwrap();
        assert_eq!((&stored.command, &stored.findings), (&live.command, &live.findings));
        assert_eq!((&*stored.tables[0].0, &stored.about["scenario"]), ("summary", &live.about["scenario"]));
        for (name, table) in &live.tables {
            let streamed: Vec<_> = stored.stream(name).unwrap().flat_map(|batch| rows(&batch.unwrap())).collect();
            assert_eq!(streamed, rows(table), "{name}");
            assert!(stored.table(name).is_none_or(|whole| rows(whole) == streamed), "{name}");
        }
    }
}
