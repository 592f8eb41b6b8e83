//! A result folder that was damaged or edited gets a message, and never gives wrong figures.

use std::fs;

use guardbreak::{Result, open};
use serde_json::{Value, json};

use super::{Desk, RUN, files_in};

fn read_all(desk: &Desk) -> Result<()> {
    open(desk.at("out"))?.stream("fights")?.try_for_each(|rows| rows.map(drop))
}

#[test]
fn a_table_that_is_missing_cut_short_or_changed_is_named() {
    let desk = Desk::with_result();
    for format in ["parquet", "ipc"] {
        desk.done(&format!("{RUN} --fights 6 --tables {format} --out out"));
        let mut tables = files_in(&desk.at("out"));
        tables.retain(|path, _| ["summary", "part-00000"].iter().any(|it| path.file_stem().unwrap() == *it));
        assert_eq!(tables.len(), 2);
        for (name, whole) in tables {
            let path = desk.at("out").join(&name);
            let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 4], &whole[at + 1..]].concat();
            let changed = (0..whole.len()).step_by(whole.len() / 5).map(flipped);
            for bytes in changed.chain([Vec::new(), whole[..whole.len() - 1].to_vec()]).map(Some).chain([None]) {
                bytes.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
                let error = read_all(&desk).unwrap_err();
                assert!(
                    error.help.is_some()
                        && error.place.unwrap().file.contains(&*name.file_name().unwrap().to_string_lossy())
                );
            }
            fs::write(&path, whole).unwrap();
        }
    }
}

#[test]
fn a_result_that_does_not_add_up_is_not_added_to() {
    let (whole, more) = (Desk::with_result().files(), format!("{RUN} --fights 9 --out out --resume"));
    for (fights, words) in [(3, "do not fit"), (5, "do not fit"), (0, "do not fit"), (u64::MAX, "cut short")] {
        let desk = Desk::with(&whole);
        desk.edit("out/manifest.json", |it| it["run"]["fights"] = fights.into());
        desk.refuses(&more, words);
    }
    let desk = Desk::with(&whole);
    desk.edit("out/manifest.json", |it| {
        it["files"].as_array_mut().unwrap().retain(|it| it != "fights/part-00001.parquet")
    });
    fs::remove_file(desk.at("out/fights/part-00001.parquet")).unwrap();
    desk.refuses(&more, "files of `fights` was changed");

    let desk = Desk::with(&whole);
    fs::copy(desk.at("out/fights/part-00000.parquet"), desk.at("out/fights/part-00001.parquet")).unwrap();
    desk.refuses(&more, "changed after it was written");

    let desk = Desk::with(&whole);
    let sums = fs::read(desk.at("out/sums.bin")).unwrap();
    for length in [0, 20, sums.len() / 2, sums.len() - 1] {
        fs::write(desk.at("out/sums.bin"), &sums[..length]).unwrap();
        desk.refuses(&more, "damaged or cut short");
        read_all(&desk).unwrap();
    }
}

#[test]
fn any_value_in_a_manifest_is_taken_or_refused() {
    let desk = Desk::with_result();
    let whole: Value = serde_json::from_slice(&fs::read(desk.at("out/manifest.json")).unwrap()).unwrap();
    let values = [json!(null), json!(-1), json!(""), json!([""]), json!({ "fights": [] })];
    for (key, value) in whole.as_object().unwrap().keys().flat_map(|key| values.iter().map(move |it| (key, it))) {
        let mut edited = whole.clone();
        edited[key] = value.clone();
        fs::write(desk.at("out/manifest.json"), edited.to_string()).unwrap();
        let error = guardbreak::report(desk.at("out")).err();
        assert!(error.is_some() || !["format", "version", "files", "checksums"].contains(&&**key), "{key}");
        assert!(error.is_none_or(|error| error.place.is_some() && error.help.is_some()), "{key}");
    }
}
