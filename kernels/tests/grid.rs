//! The grid against a search of all points.

use guardbreak_kernels::Simd;
use guardbreak_kernels::battle::{Grid, Nearest, Points, pack};
use guardbreak_kernels::lanes::{Kernel, Lanes};
use guardbreak_kernels::rules::overlap::Span;
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

struct Check(u64);

impl Kernel for Check {
    type Output = ();

    fn run<L: Lanes>(self, lanes: L) {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(self.0);
        let mut below = |most: f32| (random.next_u32() % 4096) as f32 / 4096.0 * most;
        let mut grid = Grid::default();
        // Nobody, one, all on a spot, all in one cell, a crowd, a line each way, and a few far apart.
        let shapes = [(0, 9.0, 9.0), (1, 9.0, 9.0), (99, 0.0, 0.0), (300, 20.0, 20.0), (900, 700.0, 400.0)];
        for (count, width, depth) in [&shapes[..], &[(500, 9e3, 0.0), (500, 0.0, 9e3), (20, 3e7, 3e4)]].concat() {
            let points: Vec<([f32; 2], u32)> =
                (0..count).rev().map(|id| ([below(width) - 50.0, below(depth).round()], id)).collect();
            let mut listed = Points::default();
            points.iter().for_each(|&(at, id)| listed.push(at, id));
            grid.fill(lanes, &listed);
            // Some boxes are far larger than a cell.
            let sides = |id: u32| {
                let (at, size) = (points[(count - 1 - id) as usize].0, [3, 20, 150][id as usize % 3]);
                at.map(|middle| [middle as i32 - size, middle as i32 + size])
            };
            grid.set_spans(&Vec::from_iter((0..count).map(|id| pack(Span::from(sides(id)[0])).get())));
            for query in 0..60 {
                let spread = [1.0, 3.0][query % 2];
                let [x, z] = [width, depth]
                    .map(|size| (below(size + 40.0) * spread - size * (spread - 1.0) / 2.0 - 60.0).round());
                let [along, across] = [x, z].map(|least| [least, least + below([10.0, 100.0, 5000.0][query % 3])]);
                let inside = |at: f32, [least, most]: [f32; 2]| (least..=most).contains(&at);
                let all = points.iter().rev().filter(|(at, _)| inside(at[0], along) && inside(at[1], across));
                let mut found = Vec::new();
                grid.within(lanes, along, across, |id| found.push(id));
                found.sort_unstable();
                assert_eq!(found, all.map(|point| point.1).collect::<Vec<_>>(), "{count} points, query {query}");

                let own = [along, across].map(|ends| ends.map(|end| end as i32));
                let meet = |a: [i32; 2], b: [i32; 2]| a[0] <= b[1] && b[0] <= a[1];
                let touches = |id: &u32| sides(*id).into_iter().zip(own).all(|(a, b)| meet(a, b));
                found.clear();
                grid.touching(lanes, own.map(Span::from), [151.0; 2], |id| found.push(id));
                found.sort_unstable();
                // It may find more in depth, and beyond 16 bits.
                assert!(width > 3e4 || found.iter().all(|id| meet(sides(*id)[0], own[0])));
                found.retain(touches);
                assert_eq!(found, (0..count).filter(touches).collect::<Vec<_>>(), "{count} boxes, query {query}");

                let wanted = |id: u32| id.is_multiple_of([1, 2, 50][query / 2 % 3]);
                let square = |at: &[f32; 2]| (at[0] - x) * (at[0] - x) + (at[1] - z) * (at[1] - z);
                let all = points.iter().filter(|point| wanted(point.1)).map(|(at, id)| (square(at).to_bits(), *id));
                let mut nearest = Nearest { square: f32::INFINITY, id: None };
                grid.nearest(lanes, [x, z], &mut nearest, wanted);
                assert_eq!(nearest.id, all.min().map(|best| best.1), "{count} points, query {query}");

                let closest = points.iter().map(|(at, id)| (square(at).to_bits(), *id)).min();
                for known in points.iter().map(|point| point.0).skip(query).take(3).chain([[x + 5.0, z - 9.0]]) {
                    let expected = closest.filter(|best| best.0 <= square(&known).to_bits()).map(|best| best.1);
                    assert_eq!(grid.nearest_by(lanes, [x, z], known).and_then(|it| it.id), expected, "query {query}");
                }
            }
        }
    }
}

#[test]
fn the_grid_finds_what_a_search_of_all_points_finds() {
    for simd in Simd::available() {
        (0..4).for_each(|seed| simd.run(Check(seed)));
    }
}
