//! Each rule of the kernels on random lanes, with the same values at every width.

use std::hint::black_box;
use std::time::{Duration, Instant};

use guardbreak::kernels::Simd;
use guardbreak::kernels::lanes::{Float, Int, Kernel, Lanes, Mask, One, Record};
use guardbreak::kernels::rules::blow::Blow;
use guardbreak::kernels::rules::damage::Scaling;
use guardbreak::kernels::rules::draw::{self, Purpose};
use guardbreak::kernels::rules::overlap::{Extent, Span, Stance};
use guardbreak::kernels::rules::{flight, missile, recovery, sparks, walk};

/// The lanes of one round: four slots of a block, whose columns lie in the first-level cache, as they do in play.
pub const LANES: usize = 256;

/// Runs a rule for some rounds at a width. Gives the time, and a hash of the last round's results.
pub type Timer = fn(Simd, u64) -> (Duration, u64);

pub const RULES: [(&str, Timer); 7] = [
    ("collision", time::<Collision>),
    ("block resolution", time::<BlockResolution>),
    ("guard recovery", time::<GuardRecovery>),
    ("particle rolls", time::<ParticleRolls>),
    ("falling", time::<Falling>),
    ("walking", time::<Walking>),
    ("missile flight", time::<MissileFlight>),
];

trait Rule {
    type Input<L: Lanes>;

    fn input<L: Lanes>(dice: &mut Dice<L>) -> Self::Input<L>;

    /// Folds every output into one word, so that none is optimised away.
    fn apply<L: Lanes>(input: &Self::Input<L>) -> Int<L>;
}

fn time<R: Rule>(simd: Simd, rounds: u64) -> (Duration, u64) {
    simd.run(Rounds::<R>(rounds, Default::default()))
}

struct Rounds<R>(u64, std::marker::PhantomData<R>);

impl<R: Rule> Kernel for Rounds<R> {
    type Output = (Duration, u64);

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let numbers: Vec<Int<One>> = (0..LANES as i32).map(Int::from).collect();
        let dice =
            numbers.chunks(L::WIDTH).map(|numbers| Dice { lanes, key: Int::pack(lanes, numbers.iter()), thrown: 0 });
        let inputs: Vec<_> = dice.map(|mut dice| R::input(&mut dice)).collect();
        let mut outputs = vec![lanes.int(0); inputs.len()];
        let start = Instant::now();
        for _ in 0..self.0 {
            for (input, output) in black_box(&inputs).iter().zip(black_box(&mut outputs)) {
                *output = R::apply(input);
            }
        }
        let elapsed = start.elapsed();
        let words =
            outputs.iter().flat_map(|output| (0..L::WIDTH).flat_map(|lane| output.lane(lane).get().to_le_bytes()));
        (elapsed, xxhash_rust::xxh3::xxh3_64(&words.collect::<Vec<_>>()))
    }
}

struct Dice<L: Lanes> {
    lanes: L,
    key: Int<L>,
    thrown: i32,
}

impl<L: Lanes> Dice<L> {
    fn bits(&mut self) -> Int<L> {
        self.thrown += 1;
        draw::bits([self.key, self.lanes.int(1)], self.thrown, Purpose::Luck)
    }

    fn float(&mut self, least: f32, most: f32) -> Float<L> {
        draw::uniform(self.bits()) * (most - least) + least
    }

    fn int(&mut self, least: i32, most: i32) -> Int<L> {
        self.float(0.0, (most - least + 1) as f32).trunc() + least
    }

    fn chance(&mut self, chance: f32) -> Mask<L> {
        self.float(0.0, 1.0).lt(chance)
    }

    fn placed_box(&mut self) -> (Extent<L>, Stance<L>) {
        let [x, y, z] = [30, 40, 12].map(|size| Span { least: self.int(-size, 0), most: self.int(0, size) });
        let stance = Stance { x: self.int(0, 120), y: self.int(0, 40), z: self.int(0, 30), right: self.chance(0.5) };
        (Extent { x, y, z }, stance)
    }

    fn scaling(&mut self) -> Scaling<L> {
        Scaling { factor: self.float(0.0, 2.0), adjust: self.int(-2, 2), min: self.int(0, 1), max: self.int(20, 99) }
    }
}

#[inline(always)]
fn flagged<L: Lanes>(word: Int<L>, flag: Mask<L>, bit: i32) -> Int<L> {
    word.replace(flag, word ^ bit)
}

struct Collision;

impl Rule for Collision {
    type Input<L: Lanes> = [(Extent<L>, Stance<L>); 2];

    fn input<L: Lanes>(dice: &mut Dice<L>) -> Self::Input<L> {
        [dice.placed_box(), dice.placed_box()]
    }

    #[inline(always)]
    fn apply<L: Lanes>([(strike, attacker), (body, target)]: &Self::Input<L>) -> Int<L> {
        flagged(attacker.x, strike.placed(*attacker).overlaps(body.placed(*target)), 1)
    }
}

struct BlockResolution;

impl Rule for BlockResolution {
    type Input<L: Lanes> = Blow<L>;

    fn input<L: Lanes>(dice: &mut Dice<L>) -> Blow<L> {
        Blow {
            force: dice.int(0, 40),
            knockdown: dice.int(0, 2),
            penetration: dice.int(0, 2),
            guard_cost: dice.int(0, 9),
            painless: dice.chance(0.1),
            merciful: dice.chance(0.1),
            freezes: dice.chance(0.1),
            offense: dice.scaling(),
            defense: dice.scaling(),
            chip: dice.scaling(),
            chip_route: dice.int(0, 2),
            no_chip_death: dice.chance(0.5),
            pain_threshold: dice.int(0, 9),
            knockdown_factor: dice.float(0.0, 2.0),
            block_power: dice.int(0, 3),
            block_threshold: dice.int(0, 60),
            block_pain: dice.int(0, 20),
            block_config: dice.int(0, 15),
            block_state: dice.int(0, 7),
            block_odds: dice.int(0, 3),
            block_chance: dice.float(0.5, 1.5),
            roll: dice.bits(),
            player: dice.chance(0.3),
            poised: dice.chance(0.7),
            from_behind: dice.chance(0.2),
            health: dice.int(1, 100),
            max_health: dice.int(100, 200),
            mp: dice.int(0, 50),
            guard: dice.int(0, 20),
            max_guard: dice.int(0, 20),
            knockdown_count: dice.float(0.0, 3.0),
            down: dice.chance(0.1),
            airborne: dice.chance(0.2),
            frozen: dice.chance(0.05),
            no_drop: dice.int(0, 2),
            no_pain: dice.chance(0.1),
        }
    }

    #[inline(always)]
    fn apply<L: Lanes>(blow: &Blow<L>) -> Int<L> {
        let verdict = blow.judge();
        let (defence, chip, hit) = (verdict.defence, verdict.chip, verdict.hit);
        let blocked = defence.refusal + defence.guard_lost + chip.amount + chip.mp + chip.health;
        let word = blocked + hit.damage + hit.health + hit.knockdown_count.to_bits();
        flagged(
            word,
            defence.native ^ defence.stuns ^ hit.spent ^ hit.counted ^ hit.down ^ hit.frozen ^ hit.flinches,
            1,
        )
    }
}

struct GuardRecovery;

impl Rule for GuardRecovery {
    type Input<L: Lanes> = ([Int<L>; 3], Mask<L>);

    fn input<L: Lanes>(dice: &mut Dice<L>) -> Self::Input<L> {
        ([dice.int(-5, 30), dice.int(10, 30), dice.int(0, 5)], dice.chance(0.3))
    }

    #[inline(always)]
    fn apply<L: Lanes>(&([points, full, rate], straining): &Self::Input<L>) -> Int<L> {
        recovery::guard(points, full, rate, straining)
    }
}

struct ParticleRolls;

impl Rule for ParticleRolls {
    type Input<L: Lanes> = (Int<L>, sparks::Lines<L>, [Int<L>; 2]);

    fn input<L: Lanes>(dice: &mut Dice<L>) -> Self::Input<L> {
        let (yellow_chance, red_chance) = (dice.float(0.0, 0.1), dice.float(0.0, 0.2));
        let lines = sparks::Lines { yellow: dice.int(100, 200), red: dice.int(50, 100), yellow_chance, red_chance };
        (dice.int(1, 300), lines, [dice.bits(), dice.bits()])
    }

    #[inline(always)]
    fn apply<L: Lanes>(&(health, lines, keys): &Self::Input<L>) -> Int<L> {
        flagged(health, sparks::roll(health, lines, draw::uniform(draw::bits(keys, 10, Purpose::Sparks))), 1)
    }
}

struct Falling;

impl Rule for Falling {
    type Input<L: Lanes> = [Float<L>; 4];

    fn input<L: Lanes>(dice: &mut Dice<L>) -> Self::Input<L> {
        [dice.float(0.0, 20.0), dice.float(-6.0, 4.0), dice.float(0.0, 2.0), dice.float(-0.1, 0.0)]
    }

    #[inline(always)]
    fn apply<L: Lanes>(&[y, vy, base, gravity]: &Self::Input<L>) -> Int<L> {
        let fall = flight::fall(y, vy, base, gravity);
        flagged(fall.y.to_bits() ^ fall.vy.to_bits(), fall.airborne ^ fall.lands, 1)
    }
}

struct Walking;

impl Rule for Walking {
    type Input<L: Lanes> = ([Float<L>; 3], Mask<L>);

    fn input<L: Lanes>(dice: &mut Dice<L>) -> Self::Input<L> {
        ([dice.float(-99.0, 99.0), dice.float(-30.0, 30.0), dice.float(0.5, 2.0)], dice.chance(0.1))
    }

    #[inline(always)]
    fn apply<L: Lanes>(&([dx, dz, speed], straight): &Self::Input<L>) -> Int<L> {
        let heading = walk::aim(dx, dz, speed, straight);
        flagged(heading.vx.to_bits() ^ heading.vz.to_bits(), heading.arrived ^ heading.stands, 1)
    }
}

struct MissileFlight;

impl Rule for MissileFlight {
    type Input<L: Lanes> = (missile::Course<L>, missile::Forces<L>);

    fn input<L: Lanes>(dice: &mut Dice<L>) -> Self::Input<L> {
        let [position, aim] = [(); 2].map(|()| [(); 3].map(|()| dice.float(0.0, 500.0)));
        let heading = [(); 3].map(|()| dice.float(-1.0, 1.0));
        let course = missile::Course { position, heading, speed: dice.float(1.0, 9.0), lift: dice.float(0.0, 1.0) };
        let (limits, homes) = ([dice.float(0.0, 2.0), dice.float(5.0, 9.0)], dice.chance(0.5));
        let [acceleration, weight, tolerance] = [(); 3].map(|()| dice.float(0.0, 0.1));
        (course, missile::Forces { acceleration, limits, weight, homes, aim, tolerance })
    }

    #[inline(always)]
    fn apply<L: Lanes>(&(course, forces): &Self::Input<L>) -> Int<L> {
        let (missile::Course { position: [x, y, z], heading: [along, up, across], speed, lift }, arrives) =
            missile::fly(course, forces);
        flagged((x + y + z + along + up + across + speed + lift).to_bits(), arrives, 1)
    }
}
