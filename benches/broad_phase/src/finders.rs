//! Three ways to find every overlapping pair. Each keeps what it can from one step to the next.

use guardbreak_kernels::Simd;
use guardbreak_kernels::battle::{Grid, Point};
use guardbreak_kernels::lanes::{Kernel, Lanes};
use parry2d::bounding_volume::Aabb;
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

use crate::crowd::{Body, Pairs};

pub trait Finder {
    fn find(&mut self, bodies: &[Body], pairs: &mut Pairs);
}

/// The grid of a battle, filled anew each step.
#[derive(Default)]
pub struct Ours {
    grid: Grid,
    points: Vec<Point>,
    /// The bodies and their ids in the order of last step's cells, so that neighbours are near in memory.
    sorted: Vec<(Body, u32)>,
    order: Vec<u32>,
}

impl Finder for Ours {
    fn find(&mut self, bodies: &[Body], pairs: &mut Pairs) {
        if self.order.is_empty() {
            self.order.extend(0..bodies.len() as u32);
        }
        self.sorted.clear();
        self.sorted.extend(self.order.iter().map(|&id| (bodies[id as usize], id)));
        self.points.clear();
        self.points.extend(self.sorted.iter().map(|(body, _)| body.centre).zip(0..));
        self.grid.fill(&self.points);
        Simd::best().run(Search(self, pairs));
    }
}

struct Search<'s>(&'s mut Ours, &'s mut Pairs);

impl Kernel for Search<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self(Ours { grid, sorted, order, .. }, pairs) = self;
        let margins = sorted.iter().fold([0.0f32; 2], |[x, z], (it, _)| [x.max(it.half[0]), z.max(it.half[1])]);
        for (body, id) in sorted.iter() {
            // Of two that overlap, the one further back finds the other.
            let x = [body.least()[0] - margins[0], body.most()[0] + margins[0]];
            let z = [body.centre[1], body.most()[1] + margins[1]];
            grid.within(lanes, x, z, |place| {
                let (other, other_id) = &sorted[place as usize];
                if ((other.centre[1] > z[0]) | (other_id > id)) & body.overlaps(other) {
                    pairs.add(*id, *other_id);
                }
            });
        }
        order.clear();
        grid.within(lanes, [f32::MIN, f32::MAX], [f32::MIN, f32::MAX], |place| order.push(sorted[place as usize].1));
    }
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
