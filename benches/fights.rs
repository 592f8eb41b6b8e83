//! Whole fights on one thread at each width, in entity-ticks. A benchmark's name ends with the hash of its results.

mod common;

use criterion::{Criterion, Throughput};
use guardbreak::kernels::Simd;
use guardbreak::scenario::{EXAMPLES, Plan};
use guardbreak::sim::{Machine, simd_name};
use guardbreak::study::run_plan;
use guardbreak::{Options, Scenario};

const FIGHTS: u64 = 2000;
/// Plain blows, blocks, knives, grabs, and four a side.
const RECORDED: [&str; 5] = ["f26", "f30", "f36", "f39", "f48"];

fn main() {
    let recorded = common::recorded::matchups().into_iter().filter(|it| RECORDED.contains(&it.text("id")));
    let examples = EXAMPLES.iter().map(|example| {
        let scenario = Scenario::example(example.name).unwrap();
        (example.name.to_owned(), Scenario { fights: Some(FIGHTS), sweeps: Vec::new(), ..scenario })
    });
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for (title, scenario) in recorded.map(|it| (it.title(), it.scenario(FIGHTS))).chain(examples) {
        let (plan, mut group) = (Plan::new(&scenario).unwrap(), criterion.benchmark_group(title));
        for simd in Simd::available() {
            let options = Options { machine: Machine { threads: 1, simd }, ..Options::default() };
            let play = || run_plan(plan.clone(), &options).unwrap().totals[0];
            let totals = play();
            group.throughput(Throughput::Elements(totals.entity_ticks));
            group.bench_function(format!("{} {:016x}", simd_name(simd), totals.hash), |bencher| bencher.iter(play));
        }
    }
    criterion.final_summary();
}
