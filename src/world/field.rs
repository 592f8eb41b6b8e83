//! The numbers that can be read, and set, for every member of every fight at once.

use crate::kernels::model::Property;
use crate::kernels::{Puppet, Snapshot, Tally};
use crate::scenario::property::{self, PROPERTIES};
use crate::words::lookup;
use crate::{Error, Result};

/// No position or velocity that is set may be larger, in pixels.
pub(super) const FARTHEST: f64 = 1e6;

/// One number of a member.
#[derive(Clone, Copy)]
pub struct Field(pub(super) Inner);

#[derive(Clone, Copy)]
pub(super) enum Inner {
    Position(usize),
    Velocity(usize),
    Right,
    Property(Property),
    Animation,
    Frame,
    State(fn(&Snapshot) -> bool),
    Tally(fn(&Tally) -> i64),
}

/// What a field's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// 0 or 1.
    Flag,
    /// Whole numbers.
    Whole,
    /// 32-bit floats.
    Real,
}

const FIELDS: &[(&str, Inner)] = &[
    ("x", Inner::Position(0)),
    ("y", Inner::Position(1)),
    ("z", Inner::Position(2)),
    ("vx", Inner::Velocity(0)),
    ("vy", Inner::Velocity(1)),
    ("vz", Inner::Velocity(2)),
    ("faces_right", Inner::Right),
    ("animation", Inner::Animation),
    ("frame", Inner::Frame),
    ("alive", Inner::State(|it| !it.dead)),
    ("idle", Inner::State(|it| it.idle)),
    ("blocking", Inner::State(|it| it.blocking)),
    ("down", Inner::State(|it| it.down)),
    ("grappling", Inner::State(|it| it.grappling)),
    ("waiting", Inner::State(|it| it.waiting)),
    ("damage", Inner::Tally(|it| it.damage)),
    ("hits", Inner::Tally(|it| it.hits.into())),
    ("blocks", Inner::Tally(|it| it.blocks.into())),
    ("knockdowns", Inner::Tally(|it| it.knockdowns.into())),
    ("grabs", Inner::Tally(|it| it.grabs.into())),
    ("guardbreaks", Inner::Tally(|it| it.guardbreaks.into())),
];

impl Field {
    /// Every field's name. The properties of triggers are among them.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FIELDS.iter().map(|it| it.0).chain(PROPERTIES.iter().map(|it| it.1))
    }

    /// The field of this name, in any letter case.
    pub fn named(name: &str) -> Result<Self> {
        let found = lookup(name, FIELDS).or_else(|| property::named(name).ok().map(Inner::Property));
        found.map(Self).ok_or_else(|| Error::unknown("field", name, Self::names()))
    }

    /// What its values are.
    pub fn kind(self) -> Kind {
        match self.0 {
            Inner::Position(_) | Inner::Velocity(_) => Kind::Real,
            Inner::Right | Inner::State(_) => Kind::Flag,
            _ => Kind::Whole,
        }
    }

    /// Fails unless it can be set to this value.
    pub(super) fn check(self, value: f64) -> Result<()> {
        let (fits, wanted) = match self.0 {
            Inner::Position(_) | Inner::Velocity(0 | 2) => (value.abs() <= FARTHEST, "a number within a million of 0"),
            Inner::Right => (value == 0.0 || value == 1.0, "true or false"),
            Inner::Property(_) => (f64::from(value as i32) == value, "a whole number of 32 bits"),
            _ => {
                let help = "set x, y, z, vx, vz, faces_right, or a property such as health";
                return Err(Error::new("this field can only be read").help(help));
            }
        };
        fits.then_some(())
            .ok_or_else(|| Error::new(format!("this field cannot be {value}")).help(format!("give {wanted}")))
    }

    /// Sets a value that has passed [`Self::check`].
    pub(super) fn set(self, puppet: &Puppet, value: f64) {
        let Snapshot { mut position, mut velocity, right, .. } = puppet.snapshot();
        match self.0 {
            Inner::Position(axis) => {
                position[axis] = value as f32;
                puppet.place(position, right);
            }
            Inner::Velocity(axis) => {
                velocity[axis] = value as f32;
                puppet.drive(velocity[0], velocity[2]);
            }
            Inner::Right => puppet.place(position, value != 0.0),
            Inner::Property(property) => puppet.set(property, value as i32),
            _ => unreachable!("the check refuses what can only be read"),
        }
    }
}
