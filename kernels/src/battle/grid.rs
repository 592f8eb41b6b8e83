//! Points sorted into cells, to find those in a rectangle and the nearest.

use crate::lanes::{Float, Int, Lanes, MAX_WIDTH, One, Record};
use crate::rules::overlap::Span;
use crate::tables::Packed;

/// The side of a cell in pixels, unless the points are so sparse that it must be larger.
const LEAST_CELL: f32 = 32.0;

/// Places on the ground, and what stands at each.
#[derive(Default)]
pub struct Points {
    /// X and Z, which must be finite.
    pub places: [Vec<f32>; 2],
    /// Each below 2^31.
    pub ids: Vec<u32>,
}

impl Points {
    /// Adds one.
    #[inline(always)]
    pub fn push(&mut self, [x, z]: [f32; 2], id: u32) {
        self.places[0].push(x);
        self.places[1].push(z);
        self.ids.push(id);
    }

    /// Takes all away.
    pub fn clear(&mut self) {
        self.places.iter_mut().for_each(Vec::clear);
        self.ids.clear();
    }
}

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
    /// Cells along each axis, and the number of the last.
    size: [usize; 2],
    last: [f32; 2],
    /// Where each cell's points begin, row by row.
    starts: Vec<u32>,
    /// Each coordinate. A whole vector can be read from any entry, for points at infinity follow the last.
    places: [Vec<f32>; 2],
    ids: Vec<u32>,
    /// Each entry's span on X, as [`pack`] gives it.
    spans: Vec<i32>,
    /// Each point's cell, in the order in which they were given.
    cells: Vec<u32>,
}

/// The two ends of a box on one axis in one word. Ends beyond 16 bits are pulled in, which loses no overlap.
#[inline(always)]
pub fn pack<L: Lanes>(span: Span<L>) -> Int<L> {
    let [low, high] = [i16::MIN, i16::MAX].map(i32::from);
    span.most.max(low).min(high) << 16 | span.least.max(low).min(high) & 0xffff
}

impl Grid {
    /// Forgets its points, and takes these.
    #[inline(always)]
    pub fn fill<L: Lanes>(&mut self, lanes: L, points: &Points) {
        let (count, [xs, zs]) = (points.ids.len(), &points.places);
        self.bounds = [ends(lanes, xs), ends(lanes, zs)];
        self.cut_into_cells(count);
        self.cells.resize(count, 0);
        let whole = count / L::WIDTH * L::WIDTH;
        (0..whole).step_by(L::WIDTH).for_each(
            #[inline(always)]
            |first| self.place_in_cells(lanes, points, first),
        );
        (whole..count).for_each(|first| self.place_in_cells(One, points, first));
        self.sort(points);
    }

    fn cut_into_cells(&mut self, points: usize) {
        let lengths = self.bounds.map(|[least, most]| (most - least).clamp(0.0, f32::MAX));
        let size = |cell: f32| lengths.map(|length| (length / cell).floor() + 1.0);
        let mut cells = std::iter::successors(Some(LEAST_CELL), |cell| Some(cell * 2.0));
        self.cell = cells.find(|&cell| size(cell)[0] * size(cell)[1] <= (4 * points + 16) as f32).unwrap_or(f32::MAX);
        (self.per_pixel, self.size) = (self.cell.recip(), size(self.cell).map(|count| count as usize));
        self.last = self.size.map(|count| (count - 1) as f32);
    }

    #[inline(always)]
    fn place_in_cells<L: Lanes>(&mut self, lanes: L, points: &Points, first: usize) {
        let [x, z] = coordinates(lanes, &points.places, first);
        let cells = self.lines(1, z) * self.size[0] as i32 + self.lines(0, x);
        L::store(cells.raw, bytemuck::cast_slice_mut(&mut self.cells[first..]));
    }

    /// A counting sort, which keeps the order of those in one cell.
    fn sort(&mut self, points: &Points) {
        let Self { starts, cells, places, ids, size, .. } = self;
        starts.clear();
        starts.resize(size[0] * size[1] + 1, 0);
        cells.iter().for_each(|&cell| starts[cell as usize] += 1);
        starts.iter_mut().fold(0, |before, count| {
            *count += before;
            *count
        });
        for places in places.iter_mut() {
            places.resize(cells.len(), 0.0);
            places.extend([f32::INFINITY; MAX_WIDTH]);
        }
        ids.resize(cells.len() + MAX_WIDTH, 0);
        let (starts, [along, across], ids) = (&mut starts[..], places.each_mut().map(|it| &mut it[..]), &mut ids[..]);
        for (((&cell, &x), &z), &id) in
            cells.iter().zip(&points.places[0]).zip(&points.places[1]).zip(&points.ids).rev()
        {
            starts[cell as usize] -= 1;
            let entry = starts[cell as usize] as usize;
            (along[entry], across[entry], ids[entry]) = (x, z, id);
        }
    }

    /// Gives each point the packed span on X that its id has now. The points stay where they were.
    pub fn set_spans(&mut self, by_id: &[i32]) {
        self.spans.clear();
        self.spans.extend(self.ids[..self.cells.len()].iter().map(|&id| by_id[id as usize]));
        self.spans.extend([0; MAX_WIDTH]);
    }

    /// Gives the ids of the boxes that may touch this one: those whose span does, and whose point is near enough in
    /// depth. No box may reach further from its point than `margins`.
    #[inline(always)]
    pub fn touching<L: Lanes>(&self, lanes: L, sides: [Span<One>; 2], margins: [f32; 2], mut found: impl FnMut(u32)) {
        let widened = |axis: usize| {
            [sides[axis].least.get() as f32 - margins[axis], sides[axis].most.get() as f32 + margins[axis]]
        };
        let (x, [back, front]) = (Packed::span(lanes.int(pack(sides[0]).get())), widened(1));
        for (first, end) in self.vectors::<L>(widened(0), [back, front]) {
            let along = Packed::span(load(lanes, &self.spans, first));
            let across = load(lanes, &self.places[1], first).as_float_bits();
            for entry in picked((!(x.misses(along) | across.outside(back, front))).bits(), first, end) {
                found(self.ids[entry]);
            }
        }
    }

    /// The vectors that hold the entries of the cells that a rectangle covers: at least one for each row.
    #[inline(always)]
    fn vectors<L: Lanes>(&self, x: [f32; 2], z: [f32; 2]) -> Vectors<'_> {
        let misses = |[least, most]: [f32; 2], bounds: [f32; 2]| most < bounds[0] || least > bounds[1];
        let outside = self.cells.is_empty() || misses(x, self.bounds[0]) || misses(z, self.bounds[1]);
        let (rows, columns) = match outside {
            true => (0..0, [0; 2]),
            false => (self.line(1, z[0])..self.line(1, z[1]) + 1, [self.line(0, x[0]), self.line(0, x[1])]),
        };
        Vectors { grid: self, width: L::WIDTH, rows, columns, entries: 0..0 }
    }

    /// The column or the row that holds a coordinate, or the nearest one.
    #[inline(always)]
    fn lines<L: Lanes>(&self, axis: usize, at: Float<L>) -> Int<L> {
        ((at - self.bounds[axis][0]) * self.per_pixel).max(0.0).min(self.last[axis]).trunc()
    }

    #[inline(always)]
    fn line(&self, axis: usize, at: f32) -> usize {
        self.lines(axis, One.float(at)).get() as u32 as usize
    }

    #[inline(always)]
    fn entries(&self, row: usize, [first, last]: [usize; 2]) -> std::ops::Range<usize> {
        self.starts[row * self.size[0] + first] as usize..self.starts[row * self.size[0] + last + 1] as usize
    }

    /// Gives the id of each point in a rectangle, edges included, in an order that no width changes.
    #[inline(always)]
    pub fn within<L: Lanes>(&self, lanes: L, x: [f32; 2], z: [f32; 2], mut found: impl FnMut(u32)) {
        self.any_within(
            lanes,
            x,
            z,
            #[inline(always)]
            |id| {
                found(id);
                false
            },
        );
    }

    /// The same, until one is `enough`. Says whether one was.
    #[inline(always)]
    pub fn any_within<L: Lanes>(
        &self,
        lanes: L,
        x: [f32; 2],
        z: [f32; 2],
        mut enough: impl FnMut(u32) -> bool,
    ) -> bool {
        for (first, end) in self.vectors::<L>(x, z) {
            let [along, across] = coordinates(lanes, &self.places, first);
            for entry in picked((!(along.outside(x[0], x[1]) | across.outside(z[0], z[1]))).bits(), first, end) {
                if enough(self.ids[entry]) {
                    return true;
                }
            }
        }
        false
    }

    /// The nearest of all points, if it is no further than `known`. With a point that is nearly the nearest to go by,
    /// this is several times quicker than [`Self::nearest`], for nothing in it branches on a distance.
    #[inline(always)]
    pub fn nearest_by<L: Lanes>(&self, lanes: L, [x, z]: [f32; 2], known: [f32; 2]) -> Option<Nearest> {
        let limit = (known[0] - x) * (known[0] - x) + (known[1] - z) * (known[1] - z);
        let reach = limit.sqrt() * 1.0001 + 1.0;
        // Squares are in the order of their bits. Points outside the rectangle may be read too, and do no harm.
        let (mut least, mut ids) = (lanes.int(i32::MAX), lanes.int(0));
        for (first, _) in self.vectors::<L>([x - reach, x + reach], [z - reach, z + reach]) {
            let ([along, across], id) = (coordinates(lanes, &self.places, first), load(lanes, &self.ids, first));
            let square = ((along - x) * (along - x) + (across - z) * (across - z)).to_bits();
            ids = ids.replace(square.lt(least) | square.eq(least) & id.lt(ids), id);
            least = least.min(square);
        }
        let best = least.least();
        let (square, id) = (f32::from_bits(best as u32), ids.replace(least.ne(best), i32::MAX).least() as u32);
        (square <= limit && square.is_finite()).then_some(Nearest { square, id: Some(id) })
    }

    /// Improves on `best` with the nearest point that is `wanted`, as the crow flies.
    #[inline(always)]
    pub fn nearest<L: Lanes>(&self, lanes: L, at: [f32; 2], best: &mut Nearest, wanted: impl Fn(u32) -> bool) {
        if self.cells.is_empty() {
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
                let beyond = gap(x, self.row_bounds(row));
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
                    let [along, across] = coordinates(lanes, &self.places, first);
                    let (dx, dz) = (along - x, across - z);
                    for entry in picked((dx * dx + dz * dz).le(best.square).bits(), first, entries.end) {
                        self.consider(entry, at, best, &wanted);
                    }
                }
                row = row.wrapping_add_signed(step);
            }
        }
    }

    /// The points of a row lie between these.
    #[inline(always)]
    fn row_bounds(&self, row: usize) -> [f32; 2] {
        match &self.places[0][self.entries(row, [0, self.size[0] - 1])] {
            [] => [f32::MAX, f32::MIN],
            places => [places[0] - self.cell, places[places.len() - 1] + self.cell],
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
        let along = |axis: usize| self.places[axis][entry];
        let (dx, dz) = (along(0) - x, along(1) - z);
        let (square, id) = (dx * dx + dz * dz, self.ids[entry]);
        if (square < best.square || square == best.square && best.id.is_none_or(|other| id < other)) && wanted(id) {
            *best = Nearest { square, id: Some(id) };
        }
    }
}

/// Gives the first entry of each vector, and the end of its row's stretch.
struct Vectors<'g> {
    grid: &'g Grid,
    width: usize,
    rows: std::ops::Range<usize>,
    columns: [usize; 2],
    entries: std::ops::Range<usize>,
}

impl Iterator for Vectors<'_> {
    type Item = (usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.entries.is_empty() {
            self.entries = self.grid.entries(self.rows.next()?, self.columns);
        }
        self.entries.start += self.width;
        Some((self.entries.start - self.width, self.entries.end))
    }
}

#[inline(always)]
fn load<L: Lanes>(lanes: L, words: &[impl bytemuck::Pod], first: usize) -> Int<L> {
    Int { lanes, raw: lanes.load(bytemuck::cast_slice(&words[first..first + L::WIDTH])) }
}

#[inline(always)]
fn coordinates<L: Lanes>(lanes: L, [x, z]: &[Vec<f32>; 2], first: usize) -> [Float<L>; 2] {
    [load(lanes, x, first).as_float_bits(), load(lanes, z, first).as_float_bits()]
}

/// The least and the greatest.
#[inline(always)]
fn ends<L: Lanes>(lanes: L, values: &[f32]) -> [f32; 2] {
    let (mut least, mut most, vectors) = (lanes.float(f32::MAX), lanes.float(f32::MIN), values.chunks_exact(L::WIDTH));
    let rest = vectors.remainder().iter().copied();
    for vector in vectors {
        let vector = load(lanes, vector, 0).as_float_bits();
        (least, most) = (least.min(vector), most.max(vector));
    }
    let all = |vector: Float<L>| (0..L::WIDTH).map(move |lane| vector.lane(lane).get()).chain(rest.clone());
    [all(least).fold(f32::MAX, f32::min), all(most).fold(f32::MIN, f32::max)]
}

/// The entries that a vector's mask picks, short of `end`.
#[inline(always)]
fn picked(bits: u64, first: usize, end: usize) -> impl Iterator<Item = usize> {
    crate::buffers::lanes_in(bits & ((1 << (end - first).min(MAX_WIDTH)) - 1)).map(move |lane| first + lane)
}
