//! A symmetric system whose rows are kept only from their first entry to the diagonal, solved by Cholesky's method.

use heft3d_math::lanes::Real;

/// The diagonal is made this much heavier, so that rods which say the same thing twice need no special case.
const PADDING: f64 = 1e-11;

#[derive(Default)]
pub struct Skyline {
    /// For each row, its first column, and where its entries begin.
    rows: Vec<(usize, usize)>,
    entries: Vec<f64>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Skyline {
    /// The most entries. A square sheet of 10,000 rods has a quarter as many.
    const MAX_ENTRIES: usize = 1 << 23;

    /// Takes the first column of each row, and tells whether there is room.
    pub fn lay_out(&mut self, firsts: &[usize]) -> bool {
        let mut count = 0;
        self.rows.clear();
        for (row, &first) in firsts.iter().enumerate() {
            self.rows.push((first, count));
            count = (count + row - first + 1).min(Self::MAX_ENTRIES);
        }
        self.entries.resize(count % Self::MAX_ENTRIES, 0.0);
        count < Self::MAX_ENTRIES
    }

    pub fn clear(&mut self) {
        self.entries.fill(0.0);
    }

    /// `column` is at most `row`.
    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        let (first, start) = self.rows[row];
        self.entries[start + column - first] += value;
    }

    /// Leaves one over each pivot on the diagonal, or zero for a row that can move nothing.
    pub fn factorise(&mut self) {
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            let (above, own) = self.entries.split_at_mut(start);
            for column in first..row {
                let (other_first, other) = (self.rows[column].0, &above[self.rows[column].1..]);
                let from = first.max(other_first);
                let known = dot(&own[from - first..column - first], &other[from - other_first..]);
                own[column - first] = (own[column - first] - known) * other[column - other_first];
            }
            let (diagonal, left) = (own[row - first], &own[..row - first]);
            let pivot = (diagonal - dot(left, left)).greater(0.0) + PADDING * diagonal;
            own[row - first] = if pivot > 0.0 { 1.0 / pivot.sqrt() } else { 0.0 };
        }
    }

    pub fn solve(&self, values: &mut [f64]) {
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            let own = &self.entries[start..];
            values[row] = (values[row] - dot(&values[first..row], own)) * own[row - first];
        }
        for (row, &(first, start)) in self.rows.iter().enumerate().rev() {
            let own = &self.entries[start..];
            let value = values[row] * own[row - first];
            values[row] = value;
            values[first..row].iter_mut().zip(own).for_each(|(earlier, entry)| *earlier -= entry * value);
        }
    }
}
