//! One roster from the games of several formats.

use std::sync::Arc;

use super::{Entry, Gap, Index, Level, Note, Part, Role, Roster, Settings};
use crate::error::Place;
use crate::kernels::model::{Globals, ModelId, Rules};

impl Roster {
    /// This roster's games and then a later one's, as their files read.
    pub(crate) fn join(self, later: Self) -> Self {
        let (mut index, mut models, mut parts) = (Index::default(), Vec::new(), Vec::new());
        for part in self.parts.into_iter().chain(later.parts) {
            let part = Part { first: models.len() as u32, ..Arc::unwrap_or_clone(part) };
            models.extend(part.index.entries.iter().map(|entry| part.model(entry.id)));
            index.add(&part);
            parts.push(Arc::new(part));
        }
        let rules = Rules { globals: globals(&parts), models };
        Self { rules, index: Arc::new(index), parts, settings: Settings::new() }
    }
}

impl Index {
    fn add(&mut self, part: &Part) {
        let own = &part.index;
        self.notes.extend(own.notes.iter().map(|note| part.note(note)));
        self.effects.extend(own.effects.clone());
        self.sources.extend(own.sources.iter().cloned());
        for entry in &own.entries {
            let gaps = entry.gaps.iter().map(|gap| Gap { model: part.outer(gap.model), ..gap.clone() }).collect();
            self.entries.push(Entry { id: part.outer(entry.id), gaps, ..entry.clone() });
            if own.names[&entry.name.to_lowercase()] == entry.id {
                self.give_name(part.outer(entry.id));
            }
        }
    }

    /// A model takes its name from an earlier one, unless a mere weapon or prop would hide a fighter.
    fn give_name(&mut self, id: ModelId) {
        let later = &self.entries[id.0 as usize];
        let holder = self.names.entry(later.name.to_lowercase()).or_insert(id);
        let earlier = &self.entries[holder.0 as usize];
        let claim = |entry: &Entry| (entry.present, entry.role == Role::Fighter);
        let (shown, hidden) = if claim(later) >= claim(earlier) { (later, earlier) } else { (earlier, later) };
        *holder = shown.id;
        if shown.id != hidden.id && hidden.present {
            let message = format!("the name `{}` means the model in {}, not this one", shown.name, shown.file);
            let note = Note::new(Level::Info, message).at(Place::file(hidden.file.clone()));
            self.notes.push(Note { model: Some(hidden.id), ..note });
        }
    }
}

/// Each setting comes from the last game in which it was edited, or else from the last in which it is not the usual.
pub(super) fn globals(parts: &[Arc<Part>]) -> Globals {
    fn pick<T: PartialEq>(parts: &[Arc<Part>], of: impl Fn(&Globals) -> T) -> T {
        let values = parts.iter().map(|part| (of(&part.rules.globals), of(&part.loaded)));
        let usual = of(&Globals::default());
        values.max_by_key(|(now, loaded)| (now != loaded, *now != usual)).map_or(usual, |(now, _)| now)
    }
    macro_rules! picked {
        ($($field:ident),+) => { Globals { $($field: pick(parts, |globals| globals.$field)),+ } };
    }
    picked! {
        block_ratio, mp_block, no_chip_death, no_cost, air_cancel, combo_delay, versus_damage, auto_land, special_key,
        mp_from_hits, equal_air_pause, drop, flash, block_sound, indirect_sound, warfare
    }
}
