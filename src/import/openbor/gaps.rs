//! What a model has that touches a fight and is not simulated.

use std::collections::{HashMap, HashSet};

use super::files::Files;
use super::names;
use super::reader::{Report, brief};
use super::script::{Library, Scripts, Verdict};
use super::text::Line;
use crate::kernels::model::{Anim, Model, ModelId};
use crate::roster::{Gap, Harm, Level, Note};

/// The game's own scripts that run during a fight.
const GAME_SCRIPTS: [&str; 6] = ["update", "updated", "timetick", "inputall", "keyall", "key1"];

/// One gap for each command or script in each animation that can be played.
pub fn of_model(id: ModelId, model: &Model, report: &Report, scripts: &Scripts, files: Files) -> Vec<Gap> {
    let (mut gaps, mut seen) = (Vec::new(), HashSet::new());
    let playable =
        |anim: Anim| (!matches!(anim, Anim::Other(_)) || names::is_left_out(anim)) && model.animation(anim).is_some();
    let mut add = |line: Line, anim: Option<Anim>, what: &str, verdict: Option<&Verdict>| {
        if anim.is_none_or(playable) && seen.insert((anim, what.to_owned())) {
            let (why, harm) = verdict.map_or((String::new(), Harm::Other), |it| (it.why.clone(), it.harm));
            let (what, script) = (what.to_owned(), verdict.is_some());
            gaps.push(Gap { what, why, place: line.place(), model: id, anim, script, harm });
        }
    };
    report.left_out.iter().for_each(|(line, anim, what)| add(*line, *anim, what, None));

    // An animation's calls find their functions in `animationscript`, and in the blocks above the first `anim`.
    let is_library = |line: &Line| line.has(0, "animationscript") || line.has(0, "@script");
    let (mut library, mut first) = (Library::default(), None);
    for (line, _) in report.scripts.iter().filter(|(line, anim)| anim.is_none() && is_library(line)) {
        scripts.extend_by_line(&mut library, *line, files);
        first.get_or_insert(*line);
    }
    if let Some((line, verdict)) = first.zip(library.judge_main()) {
        add(line, None, &name(line), Some(&verdict));
    }
    let mut judged = HashMap::new();
    for &(line, anim) in &report.scripts {
        if anim.is_some() {
            // Only a quoted argument or a call among the arguments can change the verdict on a function.
            let telling: Vec<_> = line.words_from(2).filter(|word| word.contains(['"', '('])).collect();
            let (what, verdict) =
                judged.entry((line.word(1), telling)).or_insert_with(|| (name(line), library.judge_line(line)));
            verdict.iter().for_each(|verdict| add(line, anim, what, Some(verdict)));
        } else if !is_library(&line) {
            let mut hook = Library::default();
            scripts.extend_by_line(&mut hook, line, files);
            hook.judge_main().iter().for_each(|verdict| add(line, None, &name(line), Some(verdict)));
        }
    }
    gaps
}

fn name(line: Line) -> String {
    let command = line.word(0).to_ascii_lowercase();
    if line.has(0, "@script") || line.has(1, "@script") {
        command
    } else {
        format!("{command} {}", brief(line.word(1)))
    }
}

/// A note at the first line of each thing left out.
pub fn notes(gaps: &[Gap]) -> Vec<Note> {
    let mut seen = HashSet::new();
    let note = |Gap { what, why, place, script, .. }: &Gap| {
        let message =
            if *script { format!("`{what}` is not run: {why}") } else { format!("`{what}` is not simulated") };
        Note::new(Level::Warning, message).at(place.clone())
    };
    gaps.iter().filter(|gap| seen.insert(&gap.what)).map(note).collect()
}

/// A note for each of the game's own scripts that may touch any fight.
pub fn of_game(scripts: &Scripts, files: Files) -> Vec<Note> {
    let note = |name| {
        let path = format!("data/scripts/{name}.c");
        let file = files.read(&path)?.ok()?.0;
        let mut library = Library::default();
        scripts.extend_by_path(&mut library, &path, files);
        let message = format!("this script is not run, and may touch any fight: {}", library.judge_main()?.why);
        Some(Note::new(Level::Warning, message).at(crate::Place::file(file)))
    };
    GAME_SCRIPTS.into_iter().filter_map(note).collect()
}
