//! From the chosen values to the lines that they go on.

use super::problem::Problem;
use crate::Result;
use crate::patch::{Edit, Method, Patch};
use crate::roster::{Level, Note};
use crate::scenario::Dial;
use crate::study::wording::some_of;

/// The patch of these changes, and an edit for each of their values, whether the files can hold it or not.
pub(super) fn write(problem: &Problem, turned: &[(&Dial, f64)], notes: &mut Vec<Note>) -> Result<(Patch, Vec<Edit>)> {
    let (of_game, own): (Vec<_>, Vec<_>) = turned.iter().enumerate().partition(|(_, it)| it.0.parameter().is_some());
    let changes = Vec::from_iter(of_game.iter().map(|(_, (dial, number))| (dial.target.clone(), *number)));
    let mut cast = problem.plan.cast();
    cast.extend(turned.iter().filter_map(|(dial, _)| dial.parameter()).flat_map(|parameter| parameter.models()));
    let scenario = problem.plan.scenario();
    let patch = Patch::new(&scenario.sources, scenario.engine, &changes, Some(&cast))?;

    let mut edits = Vec::from_iter(patch.edits.iter().map(|it| Edit { change: of_game[it.change].0, ..it.clone() }));
    let mut warn = |message: String| notes.push(Note::new(Level::Warning, message));
    for (change, why) in &patch.unwritten {
        warn(format!("`{}` is not in the patch, because {why}; give it with --set", changes[*change].0.path));
    }
    for (change, (dial, number)) in own {
        warn(format!("`{}` is the scenario's, so it is not in the patch; give it with --set", dial.target.path));
        let (path, method) = (dial.target.path.clone(), Method::Unwritten);
        let values = dial.now.iter().zip(dial.turned(*number));
        edits.extend(values.map(|(old, new)| Edit {
            change,
            path: path.clone(),
            old: *old,
            new,
            place: None,
            cell: None,
            method,
            text: String::new(),
        }));
    }
    for (dial, _) in of_game.iter().map(|it| it.1) {
        let in_files = dial.parameter().map(|parameter| problem.game.get(parameter)).unwrap_or_default();
        if dial.now.iter().any(|now| in_files.iter().all(|value| value.value != *now)) {
            warn(format!(
                "the scenario gives `{}` a value of its own, on top of the line that is patched",
                dial.target.path
            ));
        }
    }
    if !patch.bystanders.is_empty() {
        let readers = some_of(&patch.bystanders);
        warn(format!("the patched lines are also read by {readers}, outside these fights"));
    }
    for file in patch.workbooks_with_formulas() {
        warn(format!("{file} has formulas, and those that use a changed cell will change when its copy is opened"));
    }
    edits.sort_by_key(|edit| edit.change);
    edits.dedup();
    Ok((patch, edits))
}
