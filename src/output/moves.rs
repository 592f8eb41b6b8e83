//! The tables of sums by move and by hit effect.

use std::collections::HashMap;

use super::{Columns, Names, Table};
use crate::Place;
use crate::kernels::model::{Anim, ModelId};
use crate::roster::{Parameter, Roster};
use crate::sim::{EffectKind, MoveKey, PointResult};

/// Where moves' damage is written, looked up once for each.
#[derive(Default)]
pub(super) struct Lines {
    parameters: HashMap<ModelId, Vec<Parameter>>,
    places: HashMap<(ModelId, Anim), Place>,
}

impl Lines {
    /// Finds the line of a move's greatest damage. One with none of its own, such as a throw, gets its model's file.
    fn look_up(&mut self, roster: &Roster, model: ModelId, anim: Anim) {
        self.places.entry((model, anim)).or_insert_with(|| {
            let ending = format!(".{}.damage", roster.anim_name(model, anim)).to_lowercase();
            let parameters = self.parameters.entry(model).or_insert_with(|| roster.parameters(model));
            let damage = parameters.iter().find(|it| format!(".{}", it.path().to_lowercase()).ends_with(&ending));
            let written = damage.into_iter().flat_map(|it| roster.get(it)).filter(|it| it.place.is_some());
            let greatest = written.rev().max_by(|a, b| a.value.total_cmp(&b.value)).and_then(|it| it.place);
            greatest.unwrap_or_else(|| Place::file(roster.entry(model).file.clone()))
        });
    }
}

/// A row for each point, team, fighter and move that was used.
pub(crate) fn moves(names: &mut Names, points: &[PointResult]) -> Table {
    let used = points.iter().flat_map(|it| it.moves.iter().map(|(key, sums)| (it.point, key, sums)));
    let rows: Vec<_> = used.map(|(point, key, sums)| (point, key, sums, names.of_move(key.model, key.anim))).collect();
    let roster = names.plan.roster();
    rows.iter().for_each(|(_, key, ..)| names.lines.look_up(roster, key.model, key.anim));
    let place = |key: &MoveKey| &names.lines.places[&(key.model, key.anim)];
    Columns::of(&rows)
        .point(|row| row.0)
        .swept(names.plan, |row| row.0)
        .team("team", "The team that made the move", names, |row| Some((row.0, row.1.team)))
        .add("fighter", "", "The model, or its armed form", |row| roster.name(row.1.model))
        .add("move", "", "The animation, with all that it throws or summons", |row| row.3.0.as_str())
        .add("uses", "count", "Times that it was started, in all the point's fights", |row| row.2.uses)
        .add("hits", "count", "Its blows that the target took", |row| row.2.hits)
        .add("blocks", "count", "Its blows that were blocked", |row| row.2.blocks)
        .add("damage", "health", "Health that it took, chips and landings included", |row| row.2.damage)
        .add("kills", "count", "Targets that it killed", |row| row.2.kills)
        .add("guardbreaks", "count", "Guards that it broke", |row| row.2.guardbreaks)
        .add("coverage", "", "How much of the move is simulated: full, partial or none", |row| row.3.1.to_string())
        .add("file", "", "The file that gives its damage, or else its model's", |row| &*place(row.1).file)
        .add("line", "", "The line of its greatest damage", |row| place(row.1).line.map(i64::from))
        .finish()
}

/// A row for each point, team, and flash or sound that its blows caused.
pub(crate) fn effects(names: &mut Names, points: &[PointResult]) -> Table {
    let rows: Vec<_> =
        points.iter().flat_map(|it| it.effects.iter().map(|(key, count)| (it.point, key, *count))).collect();
    let plan = names.plan;
    Columns::of(&rows)
        .point(|row| row.0)
        .swept(plan, |row| row.0)
        .team("team", "The team that struck", names, |row| Some((row.0, row.1.team)))
        .add("kind", "", "flash or sound", |row| if row.1.kind == EffectKind::Flash { "flash" } else { "sound" })
        .add("effect", "", "The flash's model, or the sound's path", |row| plan.roster().effect_name(row.1.effect))
        .add("count", "count", "Times that it was seen or heard, in all the point's fights", |row| row.2)
        .add("coverage", "", "The worse coverage of the point's teams", |row| plan.coverage_at(row.0).to_string())
        .finish()
}
