//! Times the grid of a battle beside two libraries, and writes `reports/broad_phase.md`.

mod crowd;
mod finders;

use std::time::Instant;

use crowd::{Crowd, Pairs};
use finders::{Broccoli, Finder, Ours, Parry};
use guardbreak_kernels::Simd;

const STEPS: u32 = 50;
const ROUNDS: usize = 3;

fn main() -> std::io::Result<()> {
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let cpu = cpus.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1)).unwrap_or("one CPU");
    let cases = [10_000, 100_000].into_iter().flat_map(|count| [96.0, 48.0, 24.0].map(|spacing| (count, spacing)));
    let rows: String = cases.map(|(count, spacing)| row(count, spacing)).collect();
    let report = format!(
        "# Overlapping pairs

    cargo run --release --manifest-path benches/broad_phase/Cargo.toml

writes this page; [Benchmarks](../docs/bench.md#overlapping-pairs) has the method. The machine: {cpu}, one thread,
`{}`. Times are milliseconds a step. The ratio is to the faster library, and its target is 2x. All three found the
same pairs.

| Boxes | Spacing | Pairs a step | broccoli | parry | guardbreak | Ratio | Hash |
|--:|--:|--:|--:|--:|--:|--:|---|
{rows}",
        format!("{:?}", Simd::best()).to_lowercase(),
    );
    print!("{report}");
    let reports = concat!(env!("CARGO_MANIFEST_DIR"), "/../../reports");
    std::fs::create_dir_all(reports)?;
    std::fs::write(format!("{reports}/broad_phase.md"), report)
}

fn row(count: usize, spacing: f32) -> String {
    let (mut best, mut agreed) = ([f64::INFINITY; 3], None);
    for _ in 0..ROUNDS {
        let finders: [&mut dyn Finder; 3] = [&mut Broccoli::default(), &mut Parry::default(), &mut Ours::default()];
        for (finder, best) in finders.into_iter().zip(&mut best) {
            let (milliseconds, pairs) = time(finder, Crowd::new(count, spacing));
            assert_eq!(pairs, *agreed.get_or_insert(pairs), "the finders differ on {count} boxes {spacing} apart");
            *best = best.min(milliseconds);
        }
    }
    let ([broccoli, parry, ours], pairs) = (best, agreed.unwrap_or_default());
    let (ratio, found, hash) = (broccoli.min(parry) / ours, pairs.count / u64::from(STEPS), pairs.hash);
    format!("| {count} | {spacing} | {found} | {broccoli:.3} | {parry:.3} | {ours:.3} | {ratio:.1}x | {hash:016x} |\n")
}

/// Milliseconds a step, and the pairs of all steps. The first build and the moving are not timed.
fn time(finder: &mut dyn Finder, mut crowd: Crowd) -> (f64, Pairs) {
    finder.find(&crowd.bodies, &mut Pairs::default());
    let (mut seconds, mut pairs) = (0.0, Pairs::default());
    for _ in 0..STEPS {
        crowd.step();
        let start = Instant::now();
        finder.find(&crowd.bodies, &mut pairs);
        seconds += start.elapsed().as_secs_f64();
    }
    (seconds * 1000.0 / f64::from(STEPS), pairs)
}
