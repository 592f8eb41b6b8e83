//! What differs between the two games, and between the two scenarios.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::side::Side;
use super::tree::{aligned, forks};
use crate::import::native::described;
use crate::kernels::model::ModelId;
use crate::roster::{Parameter, Roster, Value};
use crate::study::Options;
use crate::{Place, Result};

/// One thing that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// What kind of thing it is.
    pub kind: EditKind,
    /// The model that it belongs to, if any.
    pub model: Option<String>,
    /// A parameter path, a path through the long form of a roster, a model's name, or a key of the scenario.
    pub path: String,
    /// The old value and the new, where each side has one.
    pub values: [Option<String>; 2],
    /// Where each stands.
    pub places: [Option<Place>; 2],
    /// Whether it can tell on the fights that were compared.
    pub in_fights: bool,
}

/// What an [`Edit`] changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    /// A number that a parameter path names.
    Value,
    /// Anything else of a game, such as a frame, a box or the name of a projectile.
    Detail,
    /// A model that only the new game has.
    Added,
    /// A model that only the old game has.
    Removed,
    /// A setting of the scenario.
    Scenario,
}

impl EditKind {
    /// Its word in tables.
    pub fn name(self) -> &'static str {
        ["value", "detail", "added", "removed", "scenario"][self as usize]
    }
}

impl Edit {
    fn new(kind: EditKind, model: Option<&str>, (path, values): (String, [Option<String>; 2])) -> Self {
        Self { kind, model: model.map(str::to_owned), path, values, places: [None, None], in_fights: true }
    }
}

/// What differs in the scenarios, but for how many fights they ask for. A matrix's teams are matched by name.
pub(super) fn of_scenarios(sides: &[Side; 2]) -> Vec<Edit> {
    let many = sides.iter().any(|side| side.scenario.teams.len() > 2);
    let [old, new] = sides.each_ref().map(|side| {
        let mut tree = json!(side.scenario);
        let left_out = ["question", "fights", "precision", "effects", "set"].into_iter().chain(many.then_some("team"));
        left_out.for_each(|key| tree[key] = json!(null));
        tree
    });
    let settings = forks(&old, &new).into_iter().map(|fork| Edit::new(EditKind::Scenario, None, fork));
    sets(sides).into_iter().chain(settings).collect()
}

/// The paths that the scenarios set differently. A side that sets nothing there has its game's value.
fn sets(sides: &[Side; 2]) -> Vec<Edit> {
    let mut paths = BTreeMap::<_, [Vec<_>; 2]>::new();
    for (side, Side { scenario, .. }) in sides.iter().enumerate() {
        scenario.changes.iter().for_each(|it| paths.entry(it.target.path.to_lowercase()).or_default()[side].push(it));
    }
    let edit = |changes: [Vec<&crate::scenario::Change>; 2]| {
        let path = &changes.iter().flatten().next()?.target.path;
        let [old, new] =
            changes.each_ref().map(|all| Vec::from_iter(all.iter().map(|it| (it.target.scales, &it.value))));
        let stated = |side: usize| match changes[side].last() {
            Some(it) => Some((format!("{}{}", if it.target.scales { "×" } else { "" }, it.value), it.place.clone())),
            None => {
                let roster = sides[side].plan()?.roster();
                let values = roster.get(&roster.parameter(path).ok().filter(|it| it.models().len() < 2)?);
                Some((Vec::from_iter(values.iter().map(number)).join(", "), values.first()?.place.clone()))
            }
        };
        let stated = (old != new).then(|| [0, 1].map(stated))?;
        let fork = (format!("set {path}"), stated.clone().map(|it| Some(it?.0)));
        Some(Edit { places: stated.map(|it| it?.1), ..Edit::new(EditKind::Scenario, None, fork) })
    };
    paths.into_values().filter_map(edit).collect()
}

/// What differs in two games' files. Each changed number is carried over into a copy of the old game, and whatever
/// still differs then is a detail. So nothing is missed, and what follows from a number is not listed beside it.
pub(super) fn of_games(games: [&Roster; 2], options: &Options) -> Result<Vec<Edit>> {
    let mut differ = Differ { games, carried: games[0].clone(), edits: Vec::new() };
    differ.owner(None);
    let [old, new] = games.map(models);
    for (name, id) in &old {
        options.unless_stopped()?;
        match new.get(name) {
            Some(twin) => differ.owner(Some([*id, *twin])),
            None => differ.alone(0, *id),
        }
    }
    new.iter().filter(|(name, _)| !old.contains_key(*name)).for_each(|(_, id)| differ.alone(1, *id));
    Ok(differ.edits)
}

/// The names, in lower case, of the models that differ or that only one game has. Unset if a global setting differs.
pub(super) fn changed_models(games: [&Roster; 2]) -> Option<BTreeSet<String>> {
    let [old, new] = games.map(models);
    let changed =
        |name: &&String| old.get(*name).zip(new.get(*name)).is_none_or(|ids| differs(games, Some([*ids.0, *ids.1])));
    (!differs(games, None)).then(|| old.keys().chain(new.keys()).filter(changed).cloned().collect())
}

fn models(game: &Roster) -> BTreeMap<String, ModelId> {
    let found = game.models().filter(|entry| game.find(&entry.name) == Ok(entry.id));
    found.map(|entry| (entry.name.to_lowercase(), entry.id)).collect()
}

/// Whether a model differs, or with none the settings of the whole game.
fn differs(games: [&Roster; 2], ids: Option<[ModelId; 2]>) -> bool {
    // Models name each other by number, so they can be the same without being equal, and the other way round.
    let is_plainly_same = ids.is_some_and(|ids| {
        let [old, new] = [0, 1].map(|side| {
            let (game, id) = (games[side], ids[side]);
            let (model, entry) = (game.model(id), game.entry(id));
            let brought = model.brings().chain(model.weapons.forms.iter().flatten().copied());
            let gaps = Vec::from_iter(entry.gaps.iter().map(|gap| (&gap.what, gap.anim)));
            (model, Vec::from_iter(brought.map(|id| game.name(id))), gaps, game.cost(id), entry.fault.is_some())
        });
        old == new
    });
    !is_plainly_same && described(games[0], ids.map(|ids| ids[0])) != described(games[1], ids.map(|ids| ids[1]))
}

struct Differ<'g> {
    games: [&'g Roster; 2],
    /// The old game with the changed numbers that have been found.
    carried: Roster,
    edits: Vec<Edit>,
}

impl Differ<'_> {
    fn alone(&mut self, side: usize, id: ModelId) {
        let (entry, kind) = (self.games[side].entry(id), [EditKind::Removed, EditKind::Added][side]);
        let mut edit = Edit::new(kind, Some(&entry.name), (entry.name.clone(), [None, None]));
        (edit.values[side], edit.places[side]) = (Some(entry.role.to_string()), Some(Place::file(entry.file.clone())));
        self.edits.push(edit);
    }

    /// Compares a model, or with none the settings of the whole game, from which models take their defaults.
    fn owner(&mut self, ids: Option<[ModelId; 2]>) {
        if ids.is_some() && !differs([&self.carried, self.games[1]], ids) {
            return;
        }
        let (games, id) = (self.games, |side: usize| ids.map(|ids| ids[side]));
        let model = id(1).map(|id| games[1].name(id));
        let listed =
            [0, 1].map(|it| id(it).map_or_else(|| games[it].global_parameters(), |id| games[it].parameters(id)));
        self.values(model, &listed);

        for (path, values) in forks(&described(&self.carried, id(0)), &described(games[1], id(1))) {
            let owner = model.map(|name| format!("{name}.")).unwrap_or_default();
            let in_animation = path.strip_prefix("animations.");
            let prefix =
                in_animation.and_then(|it| it.split('.').next()).map(|name| format!("{owner}{name}.").to_lowercase());
            let place = |side: usize| {
                let within =
                    |it: &&Parameter| prefix.as_ref().is_some_and(|at| it.path().to_lowercase().starts_with(at));
                let lines =
                    listed[side].iter().filter(within).flat_map(Parameter::as_listed).filter_map(|it| it.place.clone());
                lines.min().or_else(|| Some(Place::file(games[side].entry(id(side)?).file.clone())))
            };
            let fork = (owner + in_animation.unwrap_or(&path), values);
            self.edits.push(Edit { places: [0, 1].map(place), ..Edit::new(EditKind::Detail, model, fork) });
        }
    }

    fn values(&mut self, model: Option<&str>, listed: &[Vec<Parameter>; 2]) {
        let by_path =
            listed.each_ref().map(|all| BTreeMap::from_iter(all.iter().map(|it| (it.path().to_lowercase(), it))));
        let only_old = listed[0].iter().filter(|it| !by_path[1].contains_key(&it.path().to_lowercase()));
        let twins = listed[1].iter().chain(only_old).filter_map(|parameter| {
            // A number that has its default is not always listed.
            let find = |side: usize| {
                let listed = by_path[side].get(&parameter.path().to_lowercase()).map(|it| (*it).clone());
                listed.or_else(|| self.games[side].parameter(parameter.path()).ok())
            };
            let twins = [find(0)?, find(1)?];
            let [old, new] = twins.each_ref().map(|it| Vec::from_iter(it.as_listed().cloned()));
            (!same(&old, &new)).then_some((twins, [old, new]))
        });
        let mut twins = Vec::from_iter(twins);
        let is_default = |values: &[Vec<Value>; 2]| values.iter().flatten().all(|value| value.place.is_none());
        twins.sort_by_key(|(_, values)| is_default(values));
        for ([parameter, twin], values) in twins {
            let [old, new] = &values;
            if is_default(&values) && same(&self.carried.get(&parameter), new) {
                continue;
            }
            for (_, pair) in aligned(old, new, |old, new| old.value == new.value) {
                if pair[0].map(|it| it.value) != pair[1].map(|it| it.value) {
                    let fork = (twin.path().to_owned(), pair.map(|it| it.map(number)));
                    let places = pair.map(|it| it?.place.clone());
                    self.edits.push(Edit { places, ..Edit::new(EditKind::Value, model, fork) });
                }
            }
            if old.len() == new.len() {
                // What cannot be carried over shows again as a detail.
                self.carried.set_each(&parameter, new.iter().map(|it| it.value)).ok();
            }
        }
    }
}

fn same(old: &[Value], new: &[Value]) -> bool {
    old.iter().map(|it| it.value).eq(new.iter().map(|it| it.value))
}

fn number(value: &Value) -> String {
    match value.value {
        endless if endless.is_infinite() => "none".to_owned(),
        // A game that keeps 32 bits would otherwise show 0.016 with a long tail.
        short if short.fract() != 0.0 && f64::from(short as f32) == short => (short as f32).to_string(),
        value => value.to_string(),
    }
}
