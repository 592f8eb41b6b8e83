//! Where the points of a design fall.

use super::sweep::tidy;
use super::{Given, MAX_POINTS, Method, Span, Spread, Values};
use crate::kernels::rules::draw::Stream;
use crate::{Error, Result};

/// The most points of a Sobol design: the generator has no more.
pub const MAX_SOBOL_POINTS: u64 = 1 << 16;
/// The most dimensions of a Sobol design.
pub const MAX_SOBOL_PATHS: usize = sobol_burley::NUM_DIMENSIONS as usize;
/// The most values of all the paths that sweeps and a design drive.
pub const MAX_DESIGN_VALUES: u64 = 32_000_000;

/// What kind of number a path takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grain {
    Real,
    Whole,
    /// Each set bit halves a chance.
    Mask,
}

/// The values of one dimension, in order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scale {
    Real { from: f64, to: f64 },
    Steps { values: Values, count: u64 },
}

impl Scale {
    pub fn new(span: &Span, grain: Grain) -> Result<Self> {
        let (from, to) = match (span, grain) {
            (Span::Among(values), _) => return Ok(Self::Steps { count: values.count()?, values: values.clone() }),
            (&Span::Between { from, to }, Grain::Real) => return Ok(Self::Real { from, to }),
            (&Span::Between { from, to }, _) if from.ceil() > to.floor() => {
                return Err(Error::new(format!("there is no whole number from {from} to {to}"))
                    .help("this path takes whole numbers; for factors, write PATH*=LOW..HIGH"));
            }
            (Span::Between { from, to }, _) => (from.ceil(), to.floor()),
        };
        // Most masks of a range give the same few chances, so take the least mask of each chance.
        let masks = (0..32).map(|bits| f64::from((1_u32 << bits) - 1)).filter(|mask| (from..=to).contains(mask));
        Ok(match masks.map(Given::Number).collect::<Vec<_>>() {
            values if grain == Grain::Mask && values.len() > 1 => {
                Self::Steps { count: values.len() as u64, values: Values::List { values } }
            }
            _ => Self::Steps { values: Values::Range { from, to, step: 1.0 }, count: (to - from + 1.0) as u64 },
        })
    }

    /// The value at a position from 0 up to 1. Each step has an equal share, the two at the ends too.
    pub fn at(&self, position: f64) -> Given {
        self.among(position, MAX_POINTS)
    }

    /// The same in few digits, so that a person can type it, yet enough to cut the range ten times for each point.
    pub fn among(&self, position: f64, points: u64) -> Given {
        match self {
            Self::Real { from, to } => {
                let places = libm::log10(10.0 * points.max(100) as f64 / (to - from)).ceil().clamp(0.0, 300.0) as usize;
                let value = from + position * (to - from);
                Given::Number(format!("{value:.places$}").parse().unwrap_or(value).clamp(*from, *to) + 0.0)
            }
            Self::Steps { values, count } => values.get(((position * *count as f64) as u64).min(count - 1)),
        }
    }

    /// So many values, evenly spaced from one end to the other.
    fn levels(&self, levels: u64) -> Vec<Given> {
        let along = (0..levels).map(|level| level as f64 / (levels - 1).max(1) as f64);
        match self {
            Self::Real { from, to } => along.map(|along| Given::Number(tidy(from + along * (to - from)))).collect(),
            Self::Steps { values, count } => {
                along.map(|it| values.get((it * (count - 1) as f64).round() as u64)).collect()
            }
        }
    }

    /// How many values there are.
    pub fn most_levels(&self) -> u64 {
        if let Self::Steps { count, .. } = self { *count } else { u64::MAX }
    }
}

/// The values of each dimension. A grid's are its levels, to be combined; the others have one for each point.
pub(super) fn columns(spread: &Spread, scales: &[Scale]) -> Result<impl Iterator<Item = Vec<Given>>> {
    check(spread)?;
    let Spread { method, points, seed, .. } = *spread;
    let levels = if method == Method::Grid { grid_levels(scales, points)? } else { Vec::new() };
    Ok(scales.iter().enumerate().map(move |(dimension, scale)| match method {
        Method::Grid => scale.levels(levels[dimension]),
        Method::Lhs => {
            hypercube(points, Stream(0).child(seed).child(dimension as u64)).map(|it| scale.among(it, points)).collect()
        }
        Method::Sobol => (0..points).map(|point| scale.among(sobol(point, dimension, seed), points)).collect(),
    }))
}

fn check(Spread { method, points, vary, .. }: &Spread) -> Result<()> {
    if vary.is_empty() {
        Err(Error::new("a design needs something to vary").help("give --vary PATH=LOW..HIGH, or `vary` in [design]"))
    } else if !(1..=MAX_POINTS).contains(points) {
        Err(Error::new(format!("a design must have from 1 to {MAX_POINTS} points, and this one has {points}")))
    } else if *method == Method::Sobol && (*points > MAX_SOBOL_POINTS || vary.len() > MAX_SOBOL_PATHS) {
        Err(Error::new(format!("a Sobol design holds {MAX_SOBOL_POINTS} points over {MAX_SOBOL_PATHS} paths"))
            .help(format!("a Latin hypercube, --design lhs, holds {MAX_POINTS} points")))
    } else {
        Ok(())
    }
}

/// As even a number of levels as fits. What a dimension of few values cannot use goes to the others.
fn grid_levels(scales: &[Scale], points: u64) -> Result<Vec<u64>> {
    let size = |levels: &[u64]| levels.iter().fold(1, |size: u64, levels| size.saturating_mul(*levels));
    let mut levels: Vec<_> = scales.iter().map(|scale| scale.most_levels().min(2)).collect();
    if size(&levels) > points {
        return Err(Error::new(format!("{points} points cannot hold both ends of each of {} paths", scales.len()))
            .help("ask for more --points, or for --design lhs"));
    }
    loop {
        let fits = |at: &usize| {
            levels[*at] < scales[*at].most_levels() && size(&levels) / levels[*at] * (levels[*at] + 1) <= points
        };
        match (0..scales.len()).filter(fits).min_by_key(|at| levels[*at]) {
            Some(fewest) => levels[fewest] += 1,
            None => return Ok(levels),
        }
    }
}

/// One dimension of a Latin hypercube: the middle of each slice, shuffled. With middles, whole numbers come up equally
/// often to within one.
fn hypercube(points: u64, stream: Stream) -> impl Iterator<Item = f64> {
    let mut slices: Vec<_> = (0..points).collect();
    for last in 1..points {
        slices.swap(last as usize, (stream.child(last).0 % (last + 1)) as usize);
    }
    slices.into_iter().map(move |slice| (slice as f64 + 0.5) / points as f64)
}

/// One coordinate of a point of a Sobol sequence, from 0 up to 1. Each seed scrambles it anew.
pub(crate) fn sobol(point: u64, dimension: usize, seed: u64) -> f64 {
    sobol_burley::sample(point as u32, dimension as u32, Stream(0).child(seed).0 as u32).into()
}
