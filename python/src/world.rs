//! A batch of fights as flat buffers, which the package shapes into arrays.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use guardbreak::kernels::{BlowRecord, Ending, Simd};
use guardbreak::scenario::Plan;
use guardbreak::world::{Field, KEYS, Kind};
use guardbreak::{Error, world};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyBytes, PyDict};

use crate::error::Result;
use crate::keywords::Keywords;
use crate::table::Table;
use crate::wait::wait_for;
use crate::{scenario, settings};

/// A long step looks for an interrupt this often.
const GLANCE: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "guardbreak._native")]
pub struct World {
    plan: Plan,
    point: u64,
    fights: u64,
    simd: Simd,
    state: Mutex<State>,
}

struct State {
    world: world::World,
    /// Those of all ticks of the last step.
    blows: Vec<BlowRecord>,
}

impl State {
    fn new(plan: &Plan, point: u64, first: u64, fights: u64, simd: Simd) -> Result<Self> {
        let world = world::World::of_plan(plan, point, first..first.saturating_add(fights), simd)?;
        Ok(Self { world, blows: Vec::new() })
    }
}

impl World {
    fn state(&self, py: Python) -> MutexGuard<'_, State> {
        self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(keywords: &Bound<PyDict>, fights: u64, first: u64, point: u64) -> Result<Self> {
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let scenario = scenario::swept_contest(scenario::or_example(&mut keywords)?, &mut keywords)?;
        let simd = settings::simd(&mut keywords)?;
        keywords.finish()?;
        let plan = wait_for(py, move || Plan::new(&scenario))?;
        Ok(Self { state: State::new(&plan, point, first, fights, simd)?.into(), plan, point, fights, simd })
    }

    #[staticmethod]
    fn key_bits() -> Vec<(&'static str, u16)> {
        KEYS.iter().map(|(name, key)| (*name, key.bits())).collect()
    }

    #[staticmethod]
    fn fields() -> Vec<&'static str> {
        Field::names().collect()
    }

    fn reset(&self, py: Python, first: u64) -> Result<()> {
        *self.state(py) = py.detach(|| State::new(&self.plan, self.point, first, self.fights, self.simd))?;
        Ok(())
    }

    fn members(&self, py: Python) -> Vec<(String, u8, bool)> {
        self.state(py).world.seats().iter().map(|seat| (seat.name.clone(), seat.id.team, seat.takes_keys)).collect()
    }

    fn animations(&self, py: Python) -> Vec<String> {
        self.state(py).world.animations().to_vec()
    }

    fn tick(&self, py: Python) -> i32 {
        self.state(py).world.tick()
    }

    /// Plays so many ticks, or else until every fight has ended.
    fn step(&self, py: Python, ticks: Option<u32>) -> Result<()> {
        let tick = i64::from(self.tick(py));
        let last = ticks.map(|ticks| tick + i64::from(ticks));
        if last.is_some_and(|last| last > guardbreak::kernels::MAX_TICKS.into()) {
            let cause = format!("a world lasts at most {} ticks", guardbreak::kernels::MAX_TICKS);
            return Err(Error::new(cause).help("reset it").into());
        }
        self.state(py).blows.clear();
        let is_over =
            |world: &world::World| last.map_or_else(|| world.is_over(), |last| i64::from(world.tick()) >= last);
        let play_a_while = || {
            let (mut state, started) = (self.state.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
            let State { world, blows } = &mut *state;
            while !is_over(world) && started.elapsed() < GLANCE {
                world.step();
                world.check()?;
                blows.extend(world.blows());
            }
            Ok::<_, Error>(is_over(world))
        };
        while !py.detach(play_a_while)? {
            py.check_signals()?;
        }
        Ok(())
    }

    /// A field's values, and the numpy type of them.
    fn get<'py>(&self, py: Python<'py>, name: &str) -> Result<(Bound<'py, PyBytes>, &'static str)> {
        let field = Field::named(name)?;
        let values = self.state(py).world.read(field).into_iter();
        Ok(match field.kind() {
            Kind::Flag => (buffer(py, values.map(|value| [value as u8])), "bool"),
            Kind::Whole => (buffer(py, values.map(|value| (value as i64).to_ne_bytes())), "int64"),
            Kind::Real => (buffer(py, values.map(|value| (value as f32).to_ne_bytes())), "float32"),
        })
    }

    fn set(&self, py: Python, name: &str, values: PyBuffer<f64>, chosen: PyBuffer<u8>) -> Result<()> {
        let values = values.to_vec(py)?.into_iter().zip(chosen.to_vec(py)?);
        let values = Vec::from_iter(values.map(|(value, chosen)| (chosen != 0).then_some(value)));
        Ok(self.state(py).world.write(Field::named(name)?, &values)?)
    }

    fn hold(&self, py: Python, keys: PyBuffer<i64>) -> Result<()> {
        Ok(self.state(py).world.hold(&keys.to_vec(py)?)?)
    }

    fn play(&self, py: Python, animation: &str, fight: usize, member: usize) -> Result<()> {
        let world = &self.state(py).world;
        let id = world.seats().get(member).ok_or_else(|| Error::new(format!("there is no member {member}")))?.id;
        Ok(world.member(fight, id.team, id.index)?.play(animation)?)
    }

    /// For each fight, two 32-bit numbers: the team that won or -1, and its length or -1 while it goes on.
    fn outcomes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        let numbers = self.state(py).world.outcomes().into_iter().flat_map(|outcome| match outcome {
            Some(outcome) if let Ending::Won(team) = outcome.ending => [team.into(), outcome.ticks],
            Some(outcome) => [-1, outcome.ticks],
            None => [-1, -1],
        });
        buffer(py, numbers.map(i32::to_ne_bytes))
    }

    fn entities(&self, py: Python) -> Table {
        Table::held(self.state(py).world.entity_table())
    }

    fn blows(&self, py: Python) -> Table {
        let state = self.state(py);
        Table::held(state.world.blow_table(&state.blows))
    }
}

fn buffer<const N: usize>(py: Python<'_>, values: impl Iterator<Item = [u8; N]>) -> Bound<'_, PyBytes> {
    PyBytes::new(py, Vec::from_iter(values).as_flattened())
}
