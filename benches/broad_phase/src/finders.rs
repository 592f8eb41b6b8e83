//! Three ways to find every overlapping pair. Each keeps what it can from one step to the next.

use guardbreak_kernels::Simd;
use guardbreak_kernels::battle::{Grid, Points};
use guardbreak_kernels::lanes::{Float, Kernel, Lanes, MAX_WIDTH, One, Record};
use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use crate::crowd::{Body, Pairs};

pub trait Finder {
    fn find(&mut self, bodies: &[Body], pairs: &mut Pairs);
}

/// The grid of a battle, filled anew each step. A search serves a vector of boxes that are neighbours in a row.
#[derive(Default)]
pub struct Ours {
    grid: Grid,
    /// Each body's centre, and its place in `sorted`.
    points: Points,
    /// The bodies and their ids, in `order`.
    sorted: Vec<(Body, u32)>,
    /// The ids in the order of last step's cells.
    order: Vec<u32>,
}

impl Finder for Ours {
    fn find(&mut self, bodies: &[Body], pairs: &mut Pairs) {
        Simd::best().run(Search(self, bodies, pairs));
    }
}

impl Ours {
    #[inline(always)]
    fn sort<L: Lanes>(&mut self, lanes: L, bodies: &[Body]) {
        self.sorted.clear();
        self.sorted.extend(self.order.drain(..).map(|id| (bodies[id as usize], id)));
        self.points.clear();
        for (axis, places) in self.points.places.iter_mut().enumerate() {
            places.extend(self.sorted.iter().map(|(body, _)| body.centre[axis]));
        }
        self.points.ids.extend(0..bodies.len() as u32);
        self.grid.fill(lanes, &self.points);
        let all = [f32::MIN, f32::MAX];
        self.grid.within(lanes, all, all, |place| self.order.push(self.sorted[place as usize].1));
    }
}

/// A box this much further left than the one before it begins a new row of cells. It changes only the speed.
const NEW_ROW: f32 = 256.0;

struct Search<'s>(&'s mut Ours, &'s [Body], &'s mut Pairs);

impl Kernel for Search<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self(ours, bodies, pairs) = self;
        if ours.order.is_empty() {
            ours.order.extend(0..bodies.len() as u32);
            ours.sort(lanes, bodies);
        }
        ours.sort(lanes, bodies);
        let Ours { grid, sorted, .. } = ours;
        // Positive floats are in the order of their bits, and a greatest whole number is found in vectors.
        let reach = |axis: usize| sorted.iter().fold(0, |most, (body, _)| body.half[axis].to_bits().max(most));
        let reach = [0, 1].map(|axis| 2.0 * f32::from_bits(reach(axis)));
        let mut touched = vec![(0, 0); sorted.len()];
        for row in sorted.chunk_by(|(a, _), (b, _)| b.centre[0] > a.centre[0] - NEW_ROW) {
            for group in row.chunks(L::WIDTH) {
                let [x, z] = [pack(lanes, group, |it| it.0.centre[0]), pack(lanes, group, |it| it.0.centre[1])];
                let halves = [pack(lanes, group, |it| it.0.half[0]), pack(lanes, group, |it| it.0.half[1])];
                let ids = pack(lanes, group, |it| it.1 as f32);
                let ([left, right], [back, front], mut count) = (span(group, 0), span(group, 1), 0);
                let across = [left - reach[0], right + reach[0]];
                grid.within(
                    lanes,
                    across,
                    [back, front + reach[1]],
                    #[inline(always)]
                    |place| {
                        // Of two that overlap, the one further back finds the other.
                        let (Body { centre, half }, id) = sorted[place as usize];
                        let behind = z.lt(centre[1]) | z.eq(centre[1]) & ids.lt(id as f32);
                        let along = (x - centre[0]).abs().le(halves[0] + half[0]);
                        let overlap = along & (z + halves[1]).ge(centre[1] - half[1]);
                        let bits = (behind & overlap).bits() as u32 & ((1 << group.len()) - 1);
                        touched[count] = (id, bits);
                        count += usize::from(bits != 0);
                    },
                );
                for &(id, mut bits) in &touched[..count] {
                    while bits != 0 {
                        pairs.add(id, group[bits.trailing_zeros() as usize].1);
                        bits &= bits - 1;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn pack<L: Lanes>(lanes: L, group: &[(Body, u32)], value: impl Fn(&(Body, u32)) -> f32) -> Float<L> {
    let singles: [Float<One>; MAX_WIDTH] = std::array::from_fn(|lane| group.get(lane).map_or(0.0, &value).into());
    Float::pack(lanes, singles.iter())
}

/// The least and the greatest centre on an axis.
#[inline(always)]
fn span(group: &[(Body, u32)], axis: usize) -> [f32; 2] {
    let centres = group.iter().map(|(body, _)| body.centre[axis]);
    let least = centres.clone().fold(f32::MAX, |least, at| if at < least { at } else { least });
    [least, centres.fold(f32::MIN, |most, at| if at > most { at } else { most })]
}

/// A tree built anew each step, over small elements, as its README advises.
#[derive(Default)]
pub struct Broccoli(Vec<(broccoli::axgeom::Rect<f32>, u32)>);

impl Finder for Broccoli {
    fn find(&mut self, bodies: &[Body], pairs: &mut Pairs) {
        let rect = |body: &Body| broccoli::rect(body.least()[0], body.most()[0], body.least()[1], body.most()[1]);
        if self.0.is_empty() {
            self.0.extend(bodies.iter().map(rect).zip(0..));
        }
        // Last step's order is nearly sorted, which makes the build quicker.
        self.0.iter_mut().for_each(|(old, id)| *old = rect(&bodies[*id as usize]));
        broccoli::Tree::new(&mut self.0).find_colliding_pairs(|a, b| pairs.add(a.1, b.1));
    }
}

/// One tree, refitted each step and improved every fifth, as the documentation of `Bvh` advises.
#[derive(Default)]
pub struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
    steps: u32,
}

impl Finder for Parry {
    fn find(&mut self, bodies: &[Body], pairs: &mut Pairs) {
        let boxes = bodies.iter().map(|body| Aabb::new(body.least().into(), body.most().into()));
        if self.steps == 0 {
            self.tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.clone().enumerate());
        }
        for (aabb, id) in boxes.zip(0..) {
            self.tree.insert_or_update_partially(aabb, id, 0.0);
        }
        self.tree.refit(&mut self.workspace);
        if self.steps.is_multiple_of(5) {
            self.tree.optimize_incremental(&mut self.workspace);
        }
        self.steps += 1;
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| pairs.add(a, b));
    }
}
