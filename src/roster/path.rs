//! Parameter paths: a game's numbers by name, to read and to change.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::levers::SWITCH;
use super::parameter::{Home, Share};
use super::{Number, Owner, Parameter, Roster, Value, join};
use crate::error::{Error, Result};
use crate::kernels::model::ModelId;

const MAX_PATH_BYTES: usize = 1000;

impl Roster {
    /// Resolves a path such as `Ralf.attack1.damage`, `*.cowardice` or `global.blockratio`, in any letter case.
    pub fn parameter(&self, path: &str) -> Result<Parameter> {
        let path = path.trim();
        if path.len() > MAX_PATH_BYTES {
            let error = Error::new(format!("a parameter path may have at most {MAX_PATH_BYTES} bytes"));
            return Err(error.help("check that this is a path, such as `Ralf.health`"));
        }
        // A name may hold dots, so the longest name that leads to a number wins.
        let mut named = Vec::new();
        for (dot, _) in path.rmatch_indices('.') {
            let (name, rest) = (&path[..dot], &path[dot + 1..]);
            if let Some((name, owners)) = self.owners(name) {
                if let [Owner::Model(id)] = owners[..] {
                    self.entry(id).fault.clone().map_or(Ok(()), Err)?;
                }
                let (prefix, shares) = (format!("{name}."), owners.iter().flat_map(|owner| self.shares(*owner, rest)));
                if let Some(found) = Parameter::new(&prefix, shares.collect()) {
                    return Ok(found);
                }
                named.push((prefix, owners));
            }
            let users = self.equipment().filter(|it| it.0.eq_ignore_ascii_case(name)).flat_map(|it| it.1);
            let users: Vec<_> = users.map(Owner::Model).collect();
            if let Some(found) =
                Parameter::new("", users.iter().flat_map(|it| self.own_shares(*it, Some(path))).collect())
            {
                return Ok(found);
            }
            named.extend(users.first().map(|user| (String::new(), vec![*user])));
        }
        Err(self.unknown(path, &named))
    }

    /// The refusal of a path. `named` has the owners that it starts with, each with the prefix of their paths.
    fn unknown(&self, path: &str, named: &[(String, Vec<Owner>)]) -> Error {
        if let Some((prefix, owners)) = named.first() {
            let own = owners.iter().flat_map(|owner| self.own_shares(*owner, None)).map(|share| share.number.path);
            let common = owners.iter().filter_map(|owner| owner.model()).flat_map(|id| self.setting_paths(id));
            let paths: BTreeSet<_> = own.chain(common).collect();
            return Error::unknown("parameter", path, paths.iter().map(|rest| format!("{prefix}{rest}")));
        }
        let Some((name, _)) = path.split_once('.') else {
            return Error::new(format!("`{path}` is not a parameter path"))
                .help(format!("start it with a model's name, `*` or `global`, as in `*.{path}`"));
        };
        let models = self.models().map(|entry| entry.name.clone());
        Error::unknown("model", name, models.chain(self.equipment().map(|it| it.0)).chain(["global".to_owned()]))
    }

    /// The weapons and the like that models share, each with its users.
    fn equipment(&self) -> impl Iterator<Item = (String, Vec<ModelId>)> {
        self.parts.iter().flat_map(|part| {
            let shared = part.game.parts().into_iter();
            shared.map(|(name, users)| (name, users.into_iter().map(|own| part.outer(own)).collect()))
        })
    }

    /// Every parameter that a model's own game gives it.
    pub fn parameters(&self, id: ModelId) -> Vec<Parameter> {
        self.list(self.name(id), Owner::Model(id))
    }

    /// Every parameter of the game as a whole.
    pub fn global_parameters(&self) -> Vec<Parameter> {
        self.list("global", Owner::Global)
    }

    /// The number that a word such as `heavy`, or the name of a lender, stands for.
    pub fn word(&self, parameter: &Parameter, word: &str) -> Result<f64> {
        if self.takes_a_lender(parameter) {
            return self.lender(word);
        }
        let words = parameter.shares.iter().map(|share| match share.home {
            Home::Files(part) => self.parts[part].game.words(&share.number.path),
            Home::Setting(setting) => setting.lever().words,
        });
        let switch = (parameter.is_whole() && parameter.range() == (0.0..=1.0)).then_some(SWITCH);
        let words = words.chain(switch).find(|words| !words.is_empty()).unwrap_or_default();
        let found = words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.trim()));
        found.map(|(_, value)| f64::from(*value)).ok_or_else(|| {
            let help = match Vec::from_iter(words.iter().map(|(known, _)| *known)).join(", ") {
                known if known.is_empty() => "give a number: digits, with a point for a fraction".to_owned(),
                known => format!("give one of {known}"),
            };
            Error::new(format!("`{}` cannot be `{word}`", parameter.path())).help(help)
        })
    }

    /// The parameter's values as they now stand, each with its line.
    pub fn get(&self, parameter: &Parameter) -> Vec<Value> {
        let values =
            |share: &Share| self.values(share).into_iter().map(|it| Value { owner: share.owner, ..it }).collect();
        parameter.shares.iter().flat_map::<Vec<_>, _>(values).collect()
    }

    /// Gives each of the parameter's values this one, as if its lines had been edited.
    pub fn set(&mut self, parameter: &Parameter, value: f64) -> Result<()> {
        parameter.check(value)?;
        let values = parameter.shares.iter().flat_map(|share| share.number.values.iter().map(move |old| (share, old)));
        self.edit(parameter, values.map(|(share, old)| (share, Value { value, ..old.clone() })).collect())
    }

    /// Gives the parameter's values, in the order of [`get`](Self::get), each its own.
    pub(crate) fn set_each(&mut self, parameter: &Parameter, values: impl Iterator<Item = f64>) -> Result<()> {
        let olds = parameter.shares.iter().flat_map(|share| share.number.values.iter().map(move |old| (share, old)));
        let new = olds.zip(values).filter(|((_, old), value)| old.value != *value);
        let new =
            new.map(|((share, old), value)| parameter.check(value).map(|()| (share, Value { value, ..old.clone() })));
        self.edit(parameter, new.collect::<Result<_>>()?)
    }

    /// Multiplies each of the parameter's values, rounding where it takes whole numbers. An unset limit stays unset.
    pub fn scale(&mut self, parameter: &Parameter, factor: f64) -> Result<()> {
        if parameter.settings().any(|setting| !setting.lever().words.is_empty()) {
            return Err(Error::new(format!("`{}` is a choice, and cannot be scaled", parameter.path())));
        }
        let mut scaled = Vec::new();
        for share in &parameter.shares {
            for old in self.values(share).into_iter().filter(|old| old.value.is_finite()) {
                let value = if share.number.whole { (old.value * factor).round() } else { old.value * factor };
                parameter.check_as(&share.number, value)?;
                scaled.push((share, Value { value, ..old }));
            }
        }
        self.edit(parameter, scaled)
    }

    /// One share's values as they now stand, as its home knows them.
    pub(super) fn values(&self, share: &Share) -> Vec<Value> {
        let part = match share.home {
            Home::Files(part) => &self.parts[part],
            Home::Setting(setting) => return self.number(setting).map(|number| number.values).unwrap_or_default(),
        };
        let mut values = share.number.values.clone();
        // A default may be derived from a number that has been set since the path was resolved.
        for fresh in part.numbers(share.owner, Some(&share.number.path)).into_iter().flat_map(|number| number.values) {
            let value = part.edits.get(&(fresh.owner, fresh.slot)).copied().unwrap_or(fresh.value);
            values.iter_mut().filter(|old| old.slot == fresh.slot).for_each(|old| old.value = value);
        }
        values
    }

    /// An edit that fails leaves the roster as it was.
    fn edit(&mut self, parameter: &Parameter, values: Vec<(&Share, Value)>) -> Result<()> {
        let (mut next, mut stale) = (self.clone(), BTreeSet::new());
        let (mut inherited, mut global) = (BTreeSet::new(), BTreeSet::new());
        for (share, new) in values {
            match share.home {
                Home::Setting(setting) => drop(next.settings.insert(setting, new.value)),
                Home::Files(part) => {
                    Arc::make_mut(&mut next.parts[part]).edits.insert((new.owner, new.slot), new.value);
                    stale.extend(share.owner.model());
                    inherited.extend(share.number.inherited.then_some(part));
                    global.extend((new.owner == Owner::Global).then_some(part));
                }
            }
        }
        if !inherited.is_empty() {
            let heirs = parameter.heirs.clone().unwrap_or_else(|| self.models().map(|entry| entry.id).collect());
            stale.extend(heirs.into_iter().filter(|id| inherited.contains(&self.place_of_part(*id))));
        }
        for id in &stale {
            Arc::make_mut(&mut next.parts[self.place_of_part(*id)]).read_again(self.part_of(*id).1)?;
        }
        for part in global {
            let part = Arc::make_mut(&mut next.parts[part]);
            part.rules.globals = part.game.globals(&part.edits);
            next.rules.globals = join::globals(&next.parts);
        }
        stale.extend(parameter.settings().map(|setting| setting.model).chain(next.borrowers()));
        stale.into_iter().try_for_each(|id| next.rebuild(id))?;
        *self = next;
        Ok(())
    }

    fn owners(&self, name: &str) -> Option<(&str, Vec<Owner>)> {
        if name == "*" {
            Some(("*", self.fighters().into_iter().map(Owner::Model).collect()))
        } else if name.eq_ignore_ascii_case("global") {
            Some(("global", vec![Owner::Global]))
        } else {
            self.lookup(name).map(|id| (self.name(id), vec![Owner::Model(id)]))
        }
    }

    /// A format's own path wins over the one of that name that every model has.
    fn shares(&self, owner: Owner, path: &str) -> Vec<Share> {
        let mut shares = self.own_shares(owner, Some(path));
        if shares.is_empty()
            && let Some(setting) = owner.model().and_then(|id| self.setting(id, path))
        {
            shares.extend(self.number(setting).map(|number| Share { owner, home: Home::Setting(setting), number }));
        }
        shares
    }

    pub(super) fn own_shares(&self, owner: Owner, only: Option<&str>) -> Vec<Share> {
        let places = (0..self.parts.len()).filter(|it| owner.model().is_none_or(|id| self.place_of_part(id) == *it));
        let shares = places.flat_map(|place| {
            let share = move |number: Number| Share { owner, home: Home::Files(place), number };
            self.parts[place].numbers(owner, only).into_iter().map(share)
        });
        shares.collect()
    }

    fn list(&self, name: &str, owner: Owner) -> Vec<Parameter> {
        let prefix = format!("{name}.");
        self.own_shares(owner, None).into_iter().filter_map(|share| Parameter::new(&prefix, vec![share])).collect()
    }
}
