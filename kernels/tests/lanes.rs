//! Every operation at every width, against plain Rust; and the lane-wise draws, against `rand_xoshiro`.

use guardbreak_kernels::Simd;
use guardbreak_kernels::lanes::{Int, Kernel, Lanes, MAX_WIDTH, Mask, One, Record};
use guardbreak_kernels::rules::draw::{self, Purpose, Stream};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// So many of the operations give whole numbers, and come first.
const WHOLE: usize = 21;
const OPERATIONS: usize = WHOLE + 11;

/// Works every operation on pairs of words.
struct Operations<'p>(&'p [[Int<One>; 2]]);

impl Kernel for Operations<'_> {
    type Output = Vec<[i32; OPERATIONS]>;

    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let vectors = self.0.chunks(L::WIDTH).flat_map(|pairs| {
            let [a, b] = [0, 1].map(|which| Int::pack(lanes, pairs.iter().map(move |pair| &pair[which])));
            let (x, y) = (a.as_float_bits(), b.as_float_bits());
            let flag = |mask: Mask<L>| lanes.int(0).replace(lanes.mask(mask.bits()), 1);
            let whole = [a + b, a - b, a * b, a & b, a | b, a ^ b, a.min(b), a.max(b), a << 7, a >> 7, a.half()];
            let mixed = [a.shr_unsigned(7), x.trunc(), flag(a.lt(b)), flag(a.eq(b)), flag(x.lt(y)), flag(x.eq(y))];
            let shifts = [a << 0, a << 31, a >> 31, a.shr_unsigned(31)];
            let floats = [x + y, x - y, x * y, x / y, x.sqrt(), x.min(y), x.max(y), x.abs(), a.to_float()];
            let floats = floats.into_iter().chain([x.replace(a.lt(b), y), x * y + x]).map(|it| it.to_bits());
            let all: Vec<_> = whole.into_iter().chain(mixed).chain(shifts).chain(floats).collect();
            (0..pairs.len()).map(move |lane| std::array::from_fn(|operation| all[operation].lane(lane).get()))
        });
        vectors.collect()
    }
}

fn expected(a: i32, b: i32) -> Vec<i32> {
    let (x, y) = (f32::from_bits(a as u32), f32::from_bits(b as u32));
    let [sum, difference, product] = [a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b)];
    let whole = [sum, difference, product, a & b, a | b, a ^ b, a.min(b), a.max(b), a << 7, a >> 7, a / 2];
    let cut = if x.abs() < 2f32.powi(31) { x as i32 } else { i32::MIN };
    let flags = [a < b, a == b, x < y, x == y].map(i32::from);
    let (least, most) = (if y < x { y } else { x }, if y > x { y } else { x });
    let shifts = [a, a << 31, -i32::from(a < 0), i32::from(a < 0)];
    // Rust rounds after the product, which a fused multiply-add would not.
    let unfused = x * y + x;
    let floats =
        [x + y, x - y, x * y, x / y, x.sqrt(), least, most, x.abs(), a as f32, if a < b { y } else { x }, unfused];
    [&whole[..], &[(a as u32 >> 7) as i32, cut], &flags, &shifts, &floats.map(|it| it.to_bits() as i32)].concat()
}

#[test]
fn every_width_gives_the_bits_of_plain_arithmetic() {
    let edges = [0.0, 0.5, 1.0, 1.5, 2_147_483_520.0, 2f32.powi(31), 1e-45, f32::MAX, f32::INFINITY, f32::NAN];
    let edges = edges.into_iter().flat_map(|edge| [edge, -edge]).map(|edge| edge.to_bits() as i32);
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    let words: Vec<_> = edges
        .chain([-1, -3, i32::MAX, (1 << 24) + 1, (1 << 24) + 3])
        .chain((0..100).map(|_| random.next_u32() as i32))
        .collect();
    let pairs: Vec<_> = words.iter().flat_map(|&a| words.iter().map(move |&b| [a, b].map(Int::from))).collect();
    let is_nan = |bits: i32| f32::from_bits(bits as u32).is_nan();
    for simd in Simd::available() {
        for ([a, b], results) in pairs.iter().map(|pair| pair.map(Int::get)).zip(simd.run(Operations(&pairs))) {
            for (operation, (got, want)) in results.into_iter().zip(expected(a, b)).enumerate() {
                // No rule reads a NaN's sign or payload.
                let alike = got == want || operation >= WHOLE && is_nan(got) && is_nan(want);
                assert!(alike, "{simd:?}, operation {operation} of {a:#x} and {b:#x}: {got:#x} for {want:#x}");
            }
        }
    }
}

/// The least of as many words as a vector holds.
struct Least([i32; MAX_WIDTH]);

impl Kernel for Least {
    type Output = (i32, usize);

    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        (L::least(lanes.load(&self.0)), L::WIDTH)
    }
}

#[test]
fn the_least_lane_is_found_by_its_signed_value() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for simd in Simd::available() {
        for _ in 0..200 {
            let words = std::array::from_fn(|_| random.next_u32() as i32);
            let (least, width) = simd.run(Least(words));
            assert_eq!(Some(&least), words[..width].iter().min(), "{simd:?}");
        }
    }
}

/// How many deviations the chi-squared of a 32 by 32 table of pairs is from that of independent uniform draws.
fn unevenness(shift: u32, mut pair: impl FnMut(u32) -> [u32; 2]) -> f64 {
    const EACH: f64 = 100.0;
    let mut counts = [0.0; 1024];
    for nth in 0..1024 * EACH as u32 {
        let [a, b] = pair(nth).map(|bits| (bits >> shift) as usize % 32);
        counts[a * 32 + b] += 1.0;
    }
    let chi_squared: f64 = counts.iter().map(|count: &f64| (count - EACH).powi(2) / EACH).sum();
    ((chi_squared - 1023.0) / (2.0 * 1023.0f64).sqrt()).abs()
}

#[test]
fn neighbouring_draws_are_as_independent_as_those_of_xoshiro() {
    let draw = |seed: u32, fight: u32, team: u8, tick: u32, purpose: Purpose| {
        let keys = Stream::of_member(seed.into(), fight.into(), team, 0).keys(0).map(Int::from);
        draw::bits(keys, tick as i32, purpose).get() as u32
    };
    let (grab, hold) = (Purpose::Grab, Purpose::Hold);
    type Pair<'p> = &'p dyn Fn(u32) -> [u32; 2];
    let neighbours: [(&str, Pair); 6] = [
        ("ticks", &|nth| [0, 1].map(|next| draw(1, 0, 0, 2 * nth + next, grab))),
        ("thinks", &|nth| [0, 2].map(|next| draw(1, nth / 500, 0, nth % 500 * 4 + next, grab))),
        ("purposes", &|nth| [grab, hold].map(|purpose| draw(1, 0, 0, nth, purpose))),
        ("teams", &|nth| [0, 1].map(|team| draw(1, nth, team, 0, grab))),
        ("fights", &|nth| [0, 1].map(|next| draw(1, 2 * nth + next, 0, 0, grab))),
        ("seeds", &|nth| [1, 2].map(|seed| draw(seed, nth, 0, 0, grab))),
    ];
    let mut xoshiro = Xoshiro128PlusPlus::seed_from_u64(1);
    for shift in [0, 13, 27] {
        assert!(unevenness(shift, |_| [xoshiro.next_u32(), xoshiro.next_u32()]) < 4.0);
        for (what, pair) in neighbours {
            assert!(unevenness(shift, pair) < 4.0, "{what}, from bit {shift}");
        }
    }
}
