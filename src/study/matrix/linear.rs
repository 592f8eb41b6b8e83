//! Symmetric, positive definite systems, solved with the same bits on every machine.

/// Cholesky's factor of a matrix.
pub(super) struct Factor(Vec<Vec<f64>>);

impl Factor {
    /// Reads only the lower triangle.
    pub fn of(mut rows: Vec<Vec<f64>>) -> Self {
        for place in 0..rows.len() {
            let (done, [row, ..]) = rows.split_at_mut(place) else { break };
            forward(done, row);
            // Rounding can take a pivot to zero where some entrants never lose.
            row[place] = (row[place] - dot(&row[..place], row)).max(f64::EPSILON * row[place]).sqrt();
        }
        Self(rows)
    }

    pub fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        forward(&self.0, &mut values);
        for (place, row) in self.0.iter().enumerate().rev() {
            values[place] /= row[place];
            let known = values[place];
            values[..place].iter_mut().zip(row).for_each(|(value, factor)| *value -= factor * known);
        }
        values
    }
}

fn forward(rows: &[Vec<f64>], values: &mut [f64]) {
    for (place, row) in rows.iter().enumerate() {
        values[place] = (values[place] - dot(&row[..place], values)) / row[place];
    }
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
