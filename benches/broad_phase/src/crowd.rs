//! Boxes that drift about a square, and a digest of the pairs found among them.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A box. Two that touch overlap. Its numbers are in sixteenths of a pixel, so that no finder rounds an edge.
#[derive(Clone, Copy)]
pub struct Body {
    pub centre: [f32; 2],
    pub half: [f32; 2],
}

impl Body {
    pub fn least(&self) -> [f32; 2] {
        [self.centre[0] - self.half[0], self.centre[1] - self.half[1]]
    }

    pub fn most(&self) -> [f32; 2] {
        [self.centre[0] + self.half[0], self.centre[1] + self.half[1]]
    }
}

pub struct Crowd {
    pub bodies: Vec<Body>,
    velocities: Vec<[f32; 2]>,
    side: f32,
}

impl Crowd {
    /// Boxes of 16 to 48 pixels a side, at random, each with a square of `spacing` pixels to itself on average.
    pub fn new(count: usize, spacing: f32) -> Self {
        let side = ((count as f32).sqrt() * spacing).round();
        let mut random = SplitMix64::seed_from_u64(1);
        let mut between = |least: f32, most: f32| {
            [(); 2].map(|()| least + (random.next_u32() % ((most - least) * 16.0) as u32) as f32 / 16.0)
        };
        let mut body = |_| (Body { centre: between(0.0, side), half: between(8.0, 24.0) }, between(-1.0, 1.0));
        let (bodies, velocities) = (0..count).map(&mut body).unzip();
        Self { bodies, velocities, side }
    }

    pub fn step(&mut self) {
        for (body, velocity) in self.bodies.iter_mut().zip(&mut self.velocities) {
            for (at, speed) in body.centre.iter_mut().zip(velocity) {
                if !(0.0..=self.side).contains(&(*at + *speed)) {
                    *speed = -*speed;
                }
                *at += *speed;
            }
        }
    }
}

/// A count and a hash that do not depend on the order of the pairs, or of the two in a pair.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pairs {
    pub count: u64,
    pub hash: u64,
}

impl Pairs {
    #[inline(always)]
    pub fn add(&mut self, a: u32, b: u32) {
        let pair = u64::from(a.min(b)) << 32 | u64::from(a.max(b));
        let product = u128::from(pair) * 0x9e37_79b9_7f4a_7c15;
        self.count += 1;
        self.hash = self.hash.wrapping_add(product as u64 ^ (product >> 64) as u64);
    }
}
