//! A whole [`World`] as flat lists: a row for each fight, with a value for each [`Seat`].

use std::collections::{BTreeSet, HashMap};

use super::field::Inner;
use super::{Field, KEYS, World};
use crate::kernels::model::{Keys, ModelId};
use crate::kernels::{Control, MemberId, Outcome, Puppet, Setup, Snapshot};
use crate::roster::Roster;
use crate::{Error, Result};

/// A member's place in every fight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    /// Its team, and its place in that.
    pub id: MemberId,
    /// Its model's name.
    pub name: String,
    /// Its control is `keys`.
    pub takes_keys: bool,
}

impl Seat {
    pub(super) fn all(setup: &Setup, roster: &Roster) -> Vec<Self> {
        let seats = (0..).zip(&setup.teams).flat_map(|(team, members)| {
            members.iter().zip(0..).map(move |(member, index)| Self {
                id: MemberId { team, index },
                name: roster.name(member.model).to_owned(),
                takes_keys: member.control == Control::Keys,
            })
        });
        seats.collect()
    }
}

pub(super) fn animation_names(roster: &Roster, fighters: &[ModelId]) -> Vec<String> {
    let of_model = |id| roster.model(id).animations.iter().map(move |it| roster.anim_name(id, it.id));
    BTreeSet::from_iter(roster.cast(fighters).into_iter().flat_map(of_model)).into_iter().collect()
}

impl World {
    /// The members of team 0, then those of team 1, whichever side they start on.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The names that the values of the field `animation` stand for, in alphabetical order.
    pub fn animations(&self) -> &[String] {
        &self.animations
    }

    /// How each fight ended, if it has.
    pub fn outcomes(&self) -> Vec<Option<Outcome>> {
        self.tables.with_dependent(|_, world| (0..self.fights).map(|fight| world.outcome(fight)).collect())
    }

    /// A field of every member. One that has left its fight keeps its tallies, and has the animation -1 and 0 for the rest.
    pub fn read(&self, Field(field): Field) -> Vec<f64> {
        if let Inner::Tally(count) = field {
            return self.tables.with_dependent(|_, world| {
                (0..self.fights).flat_map(|fight| world.tallies(fight)).map(|tally| count(tally) as f64).collect()
            });
        }
        let gone = if matches!(field, Inner::Animation) { -1.0 } else { 0.0 };
        let (mut values, mut codes) = (vec![gone; self.fights * self.seats.len()], HashMap::new());
        self.each_member(|place, puppet, it| {
            values[place] = match field {
                Inner::Position(axis) => it.position[axis].into(),
                Inner::Velocity(axis) => it.velocity[axis].into(),
                Inner::Right => it.right.into(),
                Inner::Property(property) => puppet.get(property).into(),
                Inner::Animation => *codes.entry((it.model, it.anim)).or_insert_with(|| {
                    let name = self.roster.anim_name(it.model, it.anim);
                    self.animations.binary_search(&name).map_or(gone, |code| code as f64)
                }),
                Inner::Frame => it.frame.into(),
                Inner::State(holds) => holds(it).into(),
                Inner::Tally(_) => unreachable!("tallies were read above"),
            }
        });
        values
    }

    /// Sets a field of each member that is given a value and is still there. If it fails, nothing is set.
    pub fn write(&self, field: Field, values: &[Option<f64>]) -> Result<()> {
        check_count(values.len(), self.fights * self.seats.len())?;
        values.iter().flatten().try_for_each(|value| field.check(*value))?;
        self.each_member(|place, puppet, _| values[place].into_iter().for_each(|value| field.set(puppet, value)));
        Ok(())
    }

    /// Holds these [`KEYS`] down and lets go of the rest. Each fight has a value for each seat that takes keys.
    pub fn hold(&self, keys: &[i64]) -> Result<()> {
        let takers = Vec::from_iter((0..self.seats.len()).filter(|seat| self.seats[*seat].takes_keys));
        if takers.is_empty() {
            let help = format!("put one in its team as {}@keys", self.seats[0].name);
            return Err(Error::new("no member takes keys").help(help));
        }
        check_count(keys.len(), self.fights * takers.len())?;
        let known = i64::from(KEYS.iter().map(|(_, key)| *key).collect::<Keys>().bits());
        if let Some(stray) = keys.iter().find(|bits| *bits & !known != 0) {
            return Err(Error::new(format!("{stray} is not a set of keys")).help(format!("give 0 to {known}")));
        }
        self.each_member(|place, puppet, _| {
            let (fight, seat) = (place / self.seats.len(), place % self.seats.len());
            if let Ok(taker) = takers.binary_search(&seat) {
                puppet.hold(Keys::from_bits_truncate(keys[fight * takers.len() + taker] as u16));
            }
        });
        Ok(())
    }

    /// Where a member is in [`Self::seats`].
    pub(super) fn seat_of(&self, id: MemberId) -> usize {
        self.seats.partition_point(|seat| seat.id.team < id.team) + usize::from(id.index)
    }

    /// Visits each member that is still there, with its place in a flat list.
    fn each_member(&self, mut visit: impl FnMut(usize, &Puppet, &Snapshot)) {
        self.tables.with_dependent(|_, world| {
            for fight in 0..self.fights {
                for puppet in world.entities(fight) {
                    let snapshot = puppet.snapshot();
                    if let Some(id) = snapshot.member {
                        visit(fight * self.seats.len() + self.seat_of(id), &puppet, &snapshot);
                    }
                }
            }
        });
    }
}

fn check_count(given: usize, wanted: usize) -> Result<()> {
    (given == wanted).then_some(()).ok_or_else(|| Error::new(format!("{wanted} values are needed, not {given}")))
}
