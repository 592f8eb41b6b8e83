//! Each rule of the kernels at each width. A benchmark's name ends with the hash of its results.

mod common;

use common::rules::{LANES, RULES};
use criterion::{Criterion, Throughput};
use guardbreak::kernels::Simd;
use guardbreak::sim::simd_name;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (rule, time) in RULES {
        let mut group = criterion.benchmark_group(rule);
        group.throughput(Throughput::Elements(LANES as u64));
        for simd in Simd::available() {
            let name = format!("{} {:016x}", simd_name(simd), time(simd, 1).1);
            group.bench_function(name, |bencher| bencher.iter_custom(|rounds| time(simd, rounds).0));
        }
    }
    criterion.final_summary();
}
