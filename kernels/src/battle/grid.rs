//! Points sorted into cells, to find those in a rectangle and the nearest.

use crate::lanes::{Float, Int, Lanes, MAX_WIDTH, One};
use crate::rules::overlap::Span;
use crate::tables::Packed;

/// The side of a cell in pixels, unless the points are so sparse that it must be larger.
const LEAST_CELL: f32 = 32.0;

/// A place on the ground, as X and Z, and what stands there.
pub type Point = ([f32; 2], u32);

/// The best that a search has found so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// The square of its distance. Nothing further is looked at.
    pub square: f32,
    /// Its id. The lower wins a tie.
    pub id: Option<u32>,
}

/// The points of a row of cells lie side by side, so a search reads a vector of them at a time.
#[derive(Default)]
pub struct Grid {
    /// The least and the greatest coordinate on each axis.
    bounds: [[f32; 2]; 2],
    cell: f32,
    per_pixel: f32,
    /// Cells along each axis.
    size: [usize; 2],
    /// Where each cell's points begin, row by row.
    starts: Vec<u32>,
    /// The bits of each coordinate, with room after them for a whole vector.
    places: [Vec<i32>; 2],
    ids: Vec<u32>,
    /// The least and the greatest X in each row.
    row_bounds: Vec<[f32; 2]>,
    /// Each entry's box, as [`pack`] gives it for X and for Z.
    boxes: [Vec<i32>; 2],
    cells: Vec<u32>,
}

/// The two ends of a box on one axis in one word. Ends beyond 16 bits are pulled in, which loses no overlap.
#[inline(always)]
pub fn pack<L: Lanes>(span: Span<L>) -> Int<L> {
    let [low, high] = [i16::MIN, i16::MAX].map(i32::from);
    span.most.max(low).min(high) << 16 | span.least.max(low).min(high) & 0xffff
}

impl Grid {
    /// Forgets its points, and takes these. They must be finite.
    pub fn fill(&mut self, points: &[Point]) {
        let widen =
            |[least, most]: [f32; 2], at: f32| [if at < least { at } else { least }, if at > most { at } else { most }];
        self.bounds =
            points.iter().fold([[f32::MAX, f32::MIN]; 2], |[x, z], (at, _)| [widen(x, at[0]), widen(z, at[1])]);
        let lengths = self.bounds.map(|[least, most]| (most - least).clamp(0.0, f32::MAX));
        let size = |cell: f32| lengths.map(|length| (length / cell).floor() + 1.0);
        let cells = std::iter::successors(Some(LEAST_CELL), |cell| Some(cell * 2.0));
        let room = (4 * points.len() + 16) as f32;
        self.cell = cells.into_iter().find(|&cell| size(cell)[0] * size(cell)[1] <= room).unwrap_or(f32::MAX);
        (self.per_pixel, self.size) = (self.cell.recip(), size(self.cell).map(|count| count as usize));

        let mut cells = std::mem::take(&mut self.cells);
        cells.clear();
        cells.extend(points.iter().map(|([x, z], _)| (self.line(1, *z) * self.size[0] + self.line(0, *x)) as u32));
        self.starts.clear();
        self.starts.resize(self.size[0] * self.size[1] + 1, 0);
        cells.iter().for_each(|&cell| self.starts[cell as usize] += 1);
        self.starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
        self.places.iter_mut().for_each(|places| places.resize(points.len() + MAX_WIDTH, 0));
        self.ids.resize(points.len(), 0);
        for (&cell, &([x, z], id)) in cells.iter().zip(points).rev() {
            self.starts[cell as usize] -= 1;
            let entry = self.starts[cell as usize] as usize;
            (self.places[0][entry], self.places[1][entry], self.ids[entry]) =
                (x.to_bits() as i32, z.to_bits() as i32, id);
        }
        self.cells = cells;
        self.row_bounds.clear();
        for row in 0..self.size[1] {
            let places = self.places[0][self.entries(row, [0, self.size[0] - 1])].iter();
            self.row_bounds.push(places.fold([f32::MAX, f32::MIN], |ends, &x| widen(ends, f32::from_bits(x as u32))));
        }
    }

    /// Gives each point the box that it has now, packed for X and for Z. The points stay where they were.
    pub fn set_boxes(&mut self, box_of: impl Fn(u32) -> [i32; 2]) {
        self.boxes.iter_mut().for_each(|words| words.resize(self.ids.len() + MAX_WIDTH, 0));
        let [along, across] = &mut self.boxes;
        for ((x, z), &id) in along.iter_mut().zip(across).zip(&self.ids) {
            [*x, *z] = box_of(id);
        }
    }

    /// Gives the id of each box that touches this one. No box may reach further from its point than `margins`.
    #[inline(always)]
    pub fn touching<L: Lanes>(&self, lanes: L, sides: [Span<One>; 2], margins: [f32; 2], mut found: impl FnMut(u32)) {
        let widened = |axis: usize| {
            [sides[axis].least.get() as f32 - margins[axis], sides[axis].most.get() as f32 + margins[axis]]
        };
        let (x, z) = (Packed::span(lanes.int(pack(sides[0]).get())), Packed::span(lanes.int(pack(sides[1]).get())));
        for entries in self.stretches(widened(0), widened(1)) {
            for first in entries.clone().step_by(L::WIDTH) {
                let along = Packed::span(Int { lanes, raw: lanes.load(&self.boxes[0][first..]) });
                let across = Packed::span(Int { lanes, raw: lanes.load(&self.boxes[1][first..]) });
                for entry in picked((!(x.misses(along) | z.misses(across))).bits(), first, entries.end) {
                    found(self.ids[entry]);
                }
            }
        }
    }

    /// The entries of each row of the cells that a rectangle covers.
    #[inline(always)]
    fn stretches(&self, x: [f32; 2], z: [f32; 2]) -> impl Iterator<Item = std::ops::Range<usize>> {
        let misses = |[least, most]: [f32; 2], bounds: [f32; 2]| most < bounds[0] || least > bounds[1];
        let outside = self.ids.is_empty() || misses(x, self.bounds[0]) || misses(z, self.bounds[1]);
        let (rows, columns) = match outside {
            true => (0..0, [0; 2]),
            false => (self.line(1, z[0])..self.line(1, z[1]) + 1, [self.line(0, x[0]), self.line(0, x[1])]),
        };
        rows.map(move |row| self.entries(row, columns))
    }

    /// The column or the row that holds a coordinate, or the nearest one.
    #[inline(always)]
    fn line(&self, axis: usize, at: f32) -> usize {
        let cells = One.float((at - self.bounds[axis][0]) * self.per_pixel);
        cells.max(0.0).min((self.size[axis] - 1) as i32 as f32).trunc().get().max(0) as usize
    }

    #[inline(always)]
    fn entries(&self, row: usize, [first, last]: [usize; 2]) -> std::ops::Range<usize> {
        self.starts[row * self.size[0] + first] as usize..self.starts[row * self.size[0] + last + 1] as usize
    }

    #[inline(always)]
    fn load<L: Lanes>(&self, lanes: L, axis: usize, first: usize) -> Float<L> {
        Int { lanes, raw: lanes.load(&self.places[axis][first..]) }.as_float_bits()
    }

    /// Gives the id of each point in a rectangle, edges included, in an order that no width changes.
    #[inline(always)]
    pub fn within<L: Lanes>(&self, lanes: L, x: [f32; 2], z: [f32; 2], mut found: impl FnMut(u32)) {
        for entries in self.stretches(x, z) {
            for first in entries.clone().step_by(L::WIDTH) {
                let outside =
                    self.load(lanes, 0, first).outside(x[0], x[1]) | self.load(lanes, 1, first).outside(z[0], z[1]);
                for entry in picked((!outside).bits(), first, entries.end) {
                    found(self.ids[entry]);
                }
            }
        }
    }

    /// Improves on `best` with the nearest point that is `wanted`, as the crow flies.
    #[inline(always)]
    pub fn nearest<L: Lanes>(&self, lanes: L, at: [f32; 2], best: &mut Nearest, wanted: impl Fn(u32) -> bool) {
        if self.ids.is_empty() {
            return;
        }
        let [x, z] = at;
        // Each gap is a pixel short, so that no rounding hides a point.
        let gap = |at: f32, [least, most]: [f32; 2]| (One.float(least - at).max(at - most) - 1.0).max(0.0).get();
        let (aside, column, home) = (gap(x, self.bounds[0]), self.line(0, x), self.line(1, z));
        for (mut row, step) in [(home, 1), (home.wrapping_sub(1), -1)] {
            while row < self.size[1] {
                let edge = self.bounds[1][0] + row as f32 * self.cell;
                let left = best.square * 1.0001 - gap(z, [edge, edge + self.cell]) * gap(z, [edge, edge + self.cell]);
                if left < aside * aside {
                    break;
                }
                let beyond = gap(x, self.row_bounds[row]);
                let mut entries = if left < beyond * beyond { 0..0 } else { self.stretch(row, x, left) };
                if entries.len() > 16 {
                    // Its two neighbours in the row cut a long stretch short.
                    let beside = self.entries(row, [column; 2]).start;
                    for entry in beside.saturating_sub(1).max(entries.start)..(beside + 1).min(entries.end) {
                        self.consider(entry, at, best, &wanted);
                    }
                    entries = self.stretch(row, x, left.min(best.square * 1.0001));
                }
                for first in entries.clone().step_by(L::WIDTH) {
                    let (dx, dz) = (self.load(lanes, 0, first) - x, self.load(lanes, 1, first) - z);
                    for entry in picked((dx * dx + dz * dz).le(best.square).bits(), first, entries.end) {
                        self.consider(entry, at, best, &wanted);
                    }
                }
                row = row.wrapping_add_signed(step);
            }
        }
    }

    /// The entries of a row that may be within the root of `square` of `x`.
    #[inline(always)]
    fn stretch(&self, row: usize, x: f32, square: f32) -> std::ops::Range<usize> {
        let reach = square.sqrt() + 1.0;
        self.entries(row, [self.line(0, x - reach), self.line(0, x + reach)])
    }

    #[inline(always)]
    fn consider(&self, entry: usize, [x, z]: [f32; 2], best: &mut Nearest, wanted: &impl Fn(u32) -> bool) {
        let along = |axis: usize| f32::from_bits(self.places[axis][entry] as u32);
        let (dx, dz) = (along(0) - x, along(1) - z);
        let (square, id) = (dx * dx + dz * dz, self.ids[entry]);
        if (square < best.square || square == best.square && best.id.is_none_or(|other| id < other)) && wanted(id) {
            *best = Nearest { square, id: Some(id) };
        }
    }
}

/// The entries that a vector's mask picks, short of `end`.
#[inline(always)]
fn picked(bits: u64, first: usize, end: usize) -> impl Iterator<Item = usize> {
    crate::buffers::lanes_in(bits & ((1 << (end - first).min(MAX_WIDTH)) - 1)).map(move |lane| first + lane)
}
