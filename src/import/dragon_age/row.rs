//! A row of `PRJ`: its 18 columns, and the flight that they describe.

use std::ops::RangeInclusive;

use super::merge::Winner;
use super::table::{self, Column, Table};
use crate::error::{Error, Place, Result};
use crate::kernels::model::{DamageType, Flight, TICKS_PER_SECOND, Ticks};
use crate::roster::{Level, Note, Projectile};

/// In metres a second squared.
const GRAVITY: f64 = 9.81;
/// A name that is this like that of a missing column was meant for it.
const MISSPELLING: f64 = 0.9;

const TEXTS: [&str; 4] = ["ID", "Label", "ModelName", "SoundFlying"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Real,
    Whole,
    Switch,
}

/// A column that holds a number.
pub(super) struct Numeric {
    pub name: &'static str,
    pub kind: Kind,
    pub range: RangeInclusive<f64>,
}

pub(super) const NUMERIC: &[Numeric] = &[
    Numeric { name: "Simulation", kind: Kind::Switch, range: 0.0..=1.0 },
    Numeric { name: "Mass", kind: Kind::Real, range: 0.0..=1e4 },
    Numeric { name: "Acceleration", kind: Kind::Real, range: -1e6..=1e6 },
    Numeric { name: "InitialSpeed", kind: Kind::Real, range: 0.0..=1e6 },
    Numeric { name: "MinSpeed", kind: Kind::Real, range: 0.0..=1e6 },
    Numeric { name: "TopSpeed", kind: Kind::Real, range: 0.0..=1e6 },
    Numeric { name: "StaticCollisions", kind: Kind::Switch, range: 0.0..=1.0 },
    Numeric { name: "DynamicCollisions", kind: Kind::Switch, range: 0.0..=1.0 },
    Numeric { name: "HideLaunch", kind: Kind::Switch, range: 0.0..=1.0 },
    Numeric { name: "ImpactTimeout", kind: Kind::Real, range: 0.0..=36_000.0 },
    Numeric { name: "AlphaFade", kind: Kind::Switch, range: 0.0..=1.0 },
    Numeric { name: "SoundMatType", kind: Kind::Whole, range: -2e9..=2e9 },
    Numeric { name: "DamageType", kind: Kind::Whole, range: 0.0..=9999.0 },
    Numeric { name: "DamageBonus", kind: Kind::Real, range: -1.0..=1e4 },
];

/// A column's place in [`NUMERIC`].
pub(super) fn place(name: &str) -> usize {
    NUMERIC.iter().position(|column| column.name == name).expect("it is one of the columns")
}

/// One for each of [`NUMERIC`]. A `TopSpeed` that is not set is infinite.
pub(super) type Values = [f64; NUMERIC.len()];

pub(super) struct Row {
    pub about: Projectile,
    pub place: Place,
    pub values: Values,
    /// Which of the values the file gives.
    pub given: [bool; NUMERIC.len()],
    /// Its first cell that cannot be read.
    pub fault: Option<Error>,
    pub notes: Vec<Note>,
}

pub(super) fn names() -> impl Iterator<Item = &'static str> + Clone {
    TEXTS.into_iter().chain(NUMERIC.iter().map(|column| column.name))
}

/// Whether a table has columns that only one of projectiles would.
pub(super) fn fits(table: &Table) -> bool {
    let telling = ["Simulation", "InitialSpeed", "MinSpeed", "TopSpeed", "StaticCollisions", "ImpactTimeout"];
    telling.into_iter().filter_map(|column| table.column(column)).count() >= 3
}

/// Names the columns that are missing or unknown, and fails where one of those seems to be meant for the other.
pub(super) fn check_columns(table: &Table) -> Result<Vec<Note>> {
    names().try_for_each(|name| table.check_column(name, name == "ID"))?;
    let missing: Vec<_> = names().filter(|name| table.column(name).is_none()).collect();
    let mut unknown = Vec::new();
    for column in table.columns.iter().filter(|column| !names().any(|name| column.is(name))) {
        unknown.push(match column {
            Column::Hashed(hash) => format!("{hash:08X}"),
            Column::Named(name) => {
                let folded: String = table::letters(name).take(80).collect();
                let likeness = |other| strsim::jaro_winkler(&folded, &String::from_iter(table::letters(other)));
                if missing.iter().any(|other| likeness(other) >= MISSPELLING) {
                    return Err(Error::unknown("column of PRJ", name, &missing).at(table.place.clone()));
                }
                name.clone()
            }
        });
    }
    let list = |level, lead: &str, names: String| {
        (!names.is_empty()).then(|| Note::new(level, format!("{lead}: `{names}`")).at(table.place.clone()))
    };
    let missing = list(Level::Info, "columns that are missing count as empty", missing.join("`, `"));
    let unknown = list(Level::Warning, "columns that PRJ does not have are left out", unknown.join("`, `"));
    Ok(missing.into_iter().chain(unknown).collect())
}

impl Row {
    pub fn read(id: u32, Winner { table, record, notes }: Winner) -> Self {
        let text = |column| table.cell(record, column).unwrap_or_default().to_owned();
        let (label, model_name, sound) = (text("Label"), text("ModelName"), text("SoundFlying"));
        let mut row = Self {
            about: Projectile { id, label, model_name, sound, abilities: Vec::new() },
            place: record.place.clone(),
            values: std::array::from_fn(|column| if column == place("TopSpeed") { f64::INFINITY } else { 0.0 }),
            given: [false; NUMERIC.len()],
            fault: record.check().err(),
            notes,
        };
        for (index, column) in NUMERIC.iter().enumerate() {
            match table.cell(record, column.name).map(|cell| row.value(column, cell, table)) {
                Some(Ok(Some(value))) => (row.values[index], row.given[index]) = (value, true),
                Some(Err(error)) => row.fault = row.fault.or(Some(error)),
                _ => {}
            }
        }
        row
    }

    fn value(&mut self, Numeric { name, kind, range }: &Numeric, cell: &str, table: &Table) -> Result<Option<f64>> {
        let value = if *kind == Kind::Switch { table.switch(name, cell)?.into() } else { table.number(name, cell)? };
        // How a GDA stores an empty cell is not known: it may be 0 or a negative mark.
        if table.compiled && value < 0.0 && *range.start() == 0.0 {
            let message = format!("`{name}` is {cell}, which is taken as empty");
            self.notes.push(Note::new(Level::Warning, message).at(self.place.clone()));
            Ok(None)
        } else if table.compiled && value == 0.0 {
            Ok(None)
        } else if range.contains(&value) && (*kind == Kind::Real || value.fract() == 0.0) {
            Ok(Some(value))
        } else {
            let whole = if *kind == Kind::Real { "" } else { "whole " };
            let help = format!("give a {whole}number from {} to {}", range.start(), range.end());
            Err(Error::new(format!("`{name}` cannot be `{cell}`")).help(help))
        }
    }

    pub fn name(&self) -> String {
        format!("prj.{}", self.about.id)
    }

    /// The flight that these values give at a scale of `metre` pixels to the metre.
    pub fn flight(&self, values: &Values, metre: f64) -> Result<Flight> {
        self.fault.clone().map_or_else(|| check_speeds(values), Err).map_err(|error| {
            Error { cause: format!("{}: {}", self.name(), error.cause), ..error }.at(self.place.clone())
        })?;
        let value = |column| values[place(column)];
        let second = f64::from(TICKS_PER_SECOND);
        let speed = |column| ((value(column) * metre / second) as f32).min(f32::MAX);
        let acceleration = |metres: f64| (metres * metre / (second * second)) as f32;
        let is_on = |column| value(column) != 0.0;
        Ok(Flight {
            simulated: is_on("Simulation"),
            weight: acceleration(value("Mass") * GRAVITY),
            acceleration: acceleration(value("Acceleration")),
            initial_speed: speed("InitialSpeed"),
            min_speed: speed("MinSpeed"),
            top_speed: speed("TopSpeed"),
            hits_scenery: is_on("StaticCollisions"),
            meets_creatures: is_on("DynamicCollisions"),
            hidden_launch: is_on("HideLaunch"),
            timeout: (value("ImpactTimeout") * second).round() as Ticks,
            fades: is_on("AlphaFade"),
            hums: !self.about.sound.is_empty(),
            damage_type: is_on("DamageType").then_some(DamageType::Normal(value("DamageType") as u16)),
            damage_bonus: value("DamageBonus") as f32,
            metre: metre as f32,
        })
    }
}

fn check_speeds(values: &Values) -> Result<()> {
    let value = |column| values[place(column)];
    let [least, most] = [value("MinSpeed"), value("TopSpeed")];
    if least > most {
        Err(Error::new(format!("its MinSpeed of {least} is above its TopSpeed of {most}")).help("change one of them"))
    } else if most == 0.0 {
        Err(Error::new("it can never move, because its TopSpeed is 0").help("raise it, or leave it empty for no limit"))
    } else if value("InitialSpeed").max(least) == 0.0 && value("Acceleration") <= 0.0 {
        Err(Error::new("it can never move").help("give it an InitialSpeed, a MinSpeed or an Acceleration above 0"))
    } else {
        Ok(())
    }
}
