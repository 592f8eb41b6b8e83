//! Sobol indices of a noisy figure.
//!
//! Each index is a ratio of products of differences within a row of the design, so that most of the design's error
//! cancels. Every product takes its two factors from different halves of the fights, so that luck adds no variance.

use crate::scenario::sampling::sobol;
use crate::study::{Confidence, Estimate};

/// The independent groups of rows. Each has its own scrambling of the sequence and its own fights, so the spread among
/// them holds both the design's error and the fights' luck.
pub(super) const GROUPS: u64 = 32;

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
        ratio(&self.sums(Row::spread), &self.sums(|_| 1.0), Confidence::USUAL)
    }

    /// Unset unless the variance is clearly above 0, since shares of nothing mean nothing.
    pub fn indices(&self) -> Option<SobolIndices> {
        let (inputs, spread) = (self.inputs, self.sums(Row::spread));
        let of_each = |term: fn(Row, usize) -> f64| {
            let share = |input| {
                let spread = self.sums(|row| row.spread_with(input));
                ratio(&self.sums(|row| term(row, input)), &spread, Confidence::USUAL.among(inputs))
            };
            (0..inputs).map(share).collect()
        };
        // Five ends of intervals make the two of a pair's.
        let confidence = Confidence::USUAL.among(3 * inputs * inputs.saturating_sub(1) / 2);
        let pair = |pair| (pair, self.interaction(pair, &spread, confidence));
        (self.variance().low > 0.0).then(|| SobolIndices {
            first: of_each(|row, input| row.alone(input)),
            total: of_each(|row, input| row.in_all(input)),
            pairs: (0..inputs).flat_map(|j| (j + 1..inputs).map(move |k| [j, k])).map(pair).collect(),
        })
    }

    /// The direct estimate carries the noise of both inputs' own effects. Two bounds carry none of it, and meet where
    /// the pair is the only interaction of either input, so the estimate is kept between them.
    fn interaction(&self, [j, k]: [usize; 2], spread: &Groups, confidence: Confidence) -> Estimate {
        let share = |term: &dyn Fn(Row) -> f64| ratio(&self.sums(term), spread, confidence);
        let (direct, most) = (share(&|row| row.together(j, k)), share(&|row| row.entangled(j, k)));
        let least = [j, k].map(|input| share(&|row| 2.0 * row.entangled(j, k) - row.entangled(input, input)));
        let value = direct.value.max(least[0].value).max(least[1].value).min(most.value);
        let low = direct.low.max(least[0].low).max(least[1].low).min(value);
        Estimate { value, low, high: direct.high.min(most.high).max(value) }
    }

    /// Each group's sum of a term of its rows.
    fn sums<'s>(&'s self, term: impl Fn(Row<'s>) -> f64) -> Groups {
        let mut sums = Groups::default();
        for (index, row) in self.figures.chunks_exact(2 * self.inputs + 2).enumerate() {
            sums[index % sums.len()] += term(Row(row));
        }
        sums
    }
}

/// The figures of one row. The mean of each of its terms is a variance.
#[derive(Clone, Copy)]
struct Row<'s>(&'s [[f64; 2]]);

impl Row<'_> {
    fn inputs(self) -> usize {
        self.0.len() / 2 - 1
    }

    /// A (0) or B (1) with one input from the other.
    fn crossed(self, side: usize, input: usize) -> [f64; 2] {
        self.0[2 + side * self.inputs() + input]
    }

    /// What taking one input from the other point does to A, and to B.
    fn shifts(self, input: usize) -> [[f64; 2]; 2] {
        [0, 1].map(|side| minus(self.crossed(side, input), self.0[side]))
    }

    fn alone(self, input: usize) -> f64 {
        let [of_a, of_b] = self.shifts(input);
        -times(of_a, of_b) / 2.0
    }

    fn in_all(self, input: usize) -> f64 {
        self.shifts(input).map(|shift| times(shift, shift) / 4.0).iter().sum()
    }

    fn together(self, j: usize, k: usize) -> f64 {
        let [j, k] = [j, k].map(|input| self.shifts(input));
        (times(j[0], k[1]) + times(j[1], k[0])) / 2.0
    }

    /// What two inputs explain together, and half of what they do with others too. Of an input and itself, all its
    /// interactions.
    fn entangled(self, j: usize, k: usize) -> f64 {
        let [j, k] = [j, k].map(|input| self.shifts(input)).map(|[a, b]| [a[0] + b[0], a[1] + b[1]]);
        times(j, k) / 4.0
    }

    /// The whole variance, from the four points that one input's indices are made of.
    fn spread_with(self, input: usize) -> f64 {
        let gaps = [minus(self.0[0], self.0[1]), minus(self.crossed(0, input), self.crossed(1, input))];
        gaps.map(|gap| times(gap, gap) / 4.0).iter().sum()
    }

    fn spread(self) -> f64 {
        (0..self.inputs()).map(|input| self.spread_with(input)).sum::<f64>() / self.inputs() as f64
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
    let (value, reach) = (top / bottom + 0.0, confidence.t(GROUPS as usize - 1) * variance.sqrt());
    Estimate { value, low: value - reach, high: value + reach }
}
