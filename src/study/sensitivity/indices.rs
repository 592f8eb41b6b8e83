//! Sobol indices of a noisy figure.
//!
//! The estimators are Saltelli's for the first and second order and Jansen's for the total, each averaged with its
//! mirror image. Every product takes its two factors from different halves of the fights, so that luck adds no variance.

use crate::scenario::sampling::sobol;
use crate::study::Confidence;

/// The independent groups of rows. Each has its own scrambling of the sequence and its own fights, so the spread among
/// them holds both the design's error and the fights' luck.
pub(super) const GROUPS: u64 = 32;

/// A figure and its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The figure. Noise can take a share a little below 0 or above 1.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// The shares of a figure's variance that its inputs explain. The intervals of each list hold together, 95% of the time.
#[derive(Clone, Debug, PartialEq)]
pub struct SobolIndices {
    /// Of each input alone.
    pub first: Vec<Estimate>,
    /// Of each input with all its interactions.
    pub total: Vec<Estimate>,
    /// Of each pair of inputs, beyond what the two explain alone.
    pub pairs: Vec<([usize; 2], Estimate)>,
}

/// A figure at the points of Saltelli's design.
///
/// A row has the points A and B, then for each input A with that input from B, then for each input B with it from A.
#[derive(Clone, Debug, PartialEq)]
pub struct SobolSample {
    /// How many inputs there are.
    pub inputs: usize,
    /// For each point, row by row, two independent measurements. Where there is no noise they are equal.
    pub figures: Vec<[f64; 2]>,
}

impl SobolSample {
    /// Where the points of so many rows fall, each input from 0 up to 1. The rows should be a multiple of 32.
    pub fn positions(inputs: usize, rows: u64, seed: u64) -> impl Iterator<Item = Vec<f64>> {
        (0..rows).flat_map(move |row| {
            let seed = seed.wrapping_mul(GROUPS).wrapping_add(row % GROUPS);
            let base: Vec<_> = (0..2 * inputs).map(|dimension| sobol(row / GROUPS, dimension, seed)).collect();
            let crossed = (0..2).flat_map(move |side| (0..inputs).map(move |input| (side, Some(input))));
            [(0, None), (1, None)].into_iter().chain(crossed).map(move |(side, crossed)| {
                Vec::from_iter((0..inputs).map(|it| base[2 * it + (side ^ usize::from(crossed == Some(it)))]))
            })
        })
    }

    /// The figure's mean.
    pub fn mean(&self) -> f64 {
        self.figures.as_flattened().iter().sum::<f64>() / (2 * self.figures.len()) as f64
    }

    /// The figure's variance over the inputs, without that of the noise.
    pub fn variance(&self) -> Estimate {
        ratio(&self.spread(), &self.sums(|_| 1.0), Confidence::USUAL)
    }

    /// Unset unless the variance is clearly above 0, since shares of nothing mean nothing.
    pub fn indices(&self) -> Option<SobolIndices> {
        let (inputs, spread) = (self.inputs, self.spread());
        let share =
            |among, term: &dyn Fn(&[[f64; 2]]) -> f64| ratio(&self.sums(term), &spread, Confidence::USUAL.among(among));
        // What taking one input from the other point does to A, or to B.
        let shift = |row: &[[f64; 2]], side: usize, input: usize| minus(row[2 + side * inputs + input], row[side]);
        let first =
            |it| share(inputs, &|row| (times(row[1], shift(row, 0, it)) + times(row[0], shift(row, 1, it))) / 2.0);
        let total = |it| {
            share(inputs, &|row| [0, 1].map(|side| shift(row, side, it)).map(|it| times(it, it) / 4.0).iter().sum())
        };
        let pair = |[j, k]: [usize; 2]| {
            let both = |row: &_| times(shift(row, 1, j), shift(row, 0, k)) + times(shift(row, 1, k), shift(row, 0, j));
            ([j, k], share(inputs * (inputs - 1) / 2, &|row| both(row) / 2.0))
        };
        (self.variance().low > 0.0).then(|| SobolIndices {
            first: (0..inputs).map(first).collect(),
            total: (0..inputs).map(total).collect(),
            pairs: (0..inputs).flat_map(|j| (j + 1..inputs).map(move |k| [j, k])).map(pair).collect(),
        })
    }

    /// Each group's sum of squares about the mean of A and B.
    fn spread(&self) -> Groups {
        let rows = self.sums(|_| 1.0).iter().sum::<f64>();
        let offset = self.sums(|row| row[..2].as_flattened().iter().sum::<f64>() / 4.0).iter().sum::<f64>() / rows;
        self.sums(|row| row[..2].iter().map(|it| minus(*it, [offset; 2])).map(|it| times(it, it) / 2.0).sum())
    }

    /// Each group's sum of a term of its rows, which are given about the mean.
    fn sums(&self, term: impl Fn(&[[f64; 2]]) -> f64) -> Groups {
        let (mean, mut sums, mut centred) = (self.mean(), Groups::default(), Vec::new());
        for (index, row) in self.figures.chunks_exact(2 * self.inputs + 2).enumerate() {
            centred.clear();
            centred.extend(row.iter().map(|figure| minus(*figure, [mean; 2])));
            sums[index % sums.len()] += term(&centred);
        }
        sums
    }
}

/// A sum for each group.
pub(super) type Groups = [f64; GROUPS as usize];

fn minus(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

fn times(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] * b[1] + a[1] * b[0]) / 2.0
}

/// The ratio of two sums, with the jackknife's interval: each group is left out in turn.
pub(super) fn ratio(above: &Groups, below: &Groups, confidence: Confidence) -> Estimate {
    let ([top, bottom], groups) = ([above, below].map(|sums| sums.iter().sum::<f64>()), GROUPS as f64);
    let without = above.iter().zip(below).map(|(above, below)| (top - above) / (bottom - below));
    let mean = without.clone().sum::<f64>() / groups;
    let variance = without.map(|it| (it - mean) * (it - mean)).sum::<f64>() * (groups - 1.0) / groups;
    let (value, reach) = (top / bottom + 0.0, student(confidence.z(), groups - 1.0) * variance.sqrt());
    Estimate { value, low: value - reach, high: value + reach }
}

/// Student's quantile from the normal one, by Fisher's expansion.
fn student(z: f64, freedom: f64) -> f64 {
    let zz = z * z;
    let terms = [
        (zz + 1.0) / 4.0,
        ((5.0 * zz + 16.0) * zz + 3.0) / 96.0,
        (((3.0 * zz + 19.0) * zz + 17.0) * zz - 15.0) / 384.0,
    ];
    z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom))
}
