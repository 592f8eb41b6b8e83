//! Times the program beside its baselines and writes the ratios to `reports/speed.md`.

mod common;

use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use common::recorded::{Recorded, in_repository, matchups};
use common::rules::{LANES, RULES};
use guardbreak::kernels::Simd;
use guardbreak::sim::simd_name;
use serde_json::Value;

const BASELINE: &str = "../shared/baseline/plain.rs";
const LARGE_MOD: &str = "../shared/corpus/openbor/ultimate-alliance";
const DUEL: &str = "run --source ../shared/corpus/openbor/beats-of-rage --team Ralf:55 --team Shermie:50";
const ROUNDS: usize = 3;

/// A command's wall time in seconds, and what it printed.
struct Timed {
    seconds: f64,
    printed: Value,
}

fn main() -> std::io::Result<()> {
    if !in_repository(BASELINE).is_file() {
        println!("skipped: needs {BASELINE}");
        return Ok(());
    }
    std::env::set_current_dir(in_repository(""))?;
    let cpus = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let cpu = cpus.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1)).unwrap_or("one CPU");
    let report = format!(
        "# Speed

`cargo bench --bench speed_report` writes this page, from a default release build. [Speed](../docs/speed.md) has the
method. The machine: {cpu}, {} cores, `{}`.

## Whole commands\n\n{}\n## Kernels\n\n{}\n## Recorded fights\n\n{}",
        std::thread::available_parallelism()?,
        simd_name(Simd::best()),
        commands(),
        kernels(),
        recorded_fights(),
    );
    print!("{report}");
    std::fs::write("reports/speed.md", report)
}

fn scratch(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"))
}

fn program(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_guardbreak"));
    command.args(words.split(' ')).args(["--format", "json"]);
    command
}

/// Runs the commands in turn, several times over, and keeps the quickest run of each.
fn race<const N: usize>(mut commands: [Command; N]) -> [Timed; N] {
    let mut best = [(); N].map(|()| Timed { seconds: f64::INFINITY, printed: Value::Null });
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let start = Instant::now();
            let output = command.output().unwrap();
            let seconds = start.elapsed().as_secs_f64().min(best.seconds);
            assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
            *best = Timed { seconds, printed: serde_json::from_slice(&output.stdout).unwrap_or_default() };
        }
    }
    best
}

impl Timed {
    fn per_second(&self, fact: &str) -> f64 {
        self.printed["run"][fact].as_f64().unwrap() / self.seconds
    }

    fn hash(&self) -> &str {
        self.printed["run"]["hash"].as_str().unwrap_or_default()
    }
}

/// The most memory that a command held, in megabytes. Only Linux says.
fn peak_memory(mut command: Command) -> f64 {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(), f64::NAN);
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        peak = kilobytes.map_or(peak, |kilobytes| kilobytes.parse::<f64>().unwrap() / 1000.0);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    peak
}

fn commands() -> String {
    let duel = |flags: &str| program(&format!("{DUEL} {flags}"));
    let stored = |fights: u64| {
        let mut command = duel(&format!("--fights {fights} --threads 2"));
        command.args(["--out", &scratch("results")]);
        command
    };
    let [one, two, swept, written] = race([
        duel("--fights 1000000 --threads 1"),
        duel("--fights 1000000 --threads 2"),
        duel("--fights 100 --threads 2 --sweep Ralf.speed*=0.95..1.04999:0.00001"),
        stored(1_000_000),
    ]);
    let mut cat = Command::new("find");
    cat.args([LARGE_MOD, "-type", "f", "-exec", "cat", "{}", "+"]).stdout(Stdio::null());
    let [read, loaded] = race([cat, program(&format!("check {LARGE_MOD}"))]);

    let mut table = "| Work | Against | Seconds | Ratio | Hash |\n|---|---|--:|--:|---|\n".to_owned();
    let mut row = |work: &str, against: &str, ours: &Timed, ratio: String| {
        let hash = ours.hash();
        writeln!(table, "| {work} | {against} | {:.3} | {ratio} | {hash} |", ours.seconds).unwrap();
    };
    let time = |ours: &Timed, theirs: &Timed| format!("{:.2}x the time", ours.seconds / theirs.seconds);
    row("A million duels on one thread", "", &one, String::new());
    row("On two threads", "one", &two, format!("{:.2}x the speed", one.seconds / two.seconds));
    row("10,000 sweep points of 100 fights", "one point", &swept, time(&swept, &two));
    row("Every fight written to Parquet", "the summary alone", &written, time(&written, &two));
    row("`check` of ultimate-alliance, 498 models", "`cat` of its files", &loaded, time(&loaded, &read));
    let [less, more] = [500_000, 5_000_000].map(|fights| peak_memory(stored(fights)));
    format!(
        "{table}\nWriting 500,000 fights takes {less:.0} MB at the peak, and ten times as many take {more:.0} MB.\n"
    )
}

fn kernels() -> String {
    let levels = Simd::available();
    let names: String = levels.iter().map(|&simd| format!(" `{}` |", simd_name(simd))).collect();
    let mut table = format!("| Rule |{names} Hash |\n|---|{}---|\n", "--:|".repeat(levels.len()));
    for (rule, time) in RULES {
        let (rounds, hash) = (40_000, time(Simd::Scalar, 1).1);
        let rate = |&simd: &Simd| {
            let (quickest, same) = (0..ROUNDS * 3).map(|_| time(simd, rounds)).min().unwrap();
            assert_eq!(same, hash, "{rule} at {simd:?}");
            (rounds * LANES as u64) as f64 / quickest.as_secs_f64() / 1e6
        };
        let rates: Vec<_> = levels.iter().map(rate).collect();
        let cells: String = rates.iter().map(|rate| format!(" {rate:.0} ({:.1}x) |", rate / rates[0])).collect();
        writeln!(table, "| {rule} |{cells} {hash:016x} |").unwrap();
    }
    format!("Millions of lanes a second, and the ratio to the one-lane build.\n\n{table}")
}

/// Gives a table's row, and our ratio to the baseline at the widest level and with AVX2.
fn against_baseline(matchup: &Recorded) -> (String, [f64; 2]) {
    let fights = (100e6 / matchup.number("ticks_mean") / matchup.fighters() as f64) as u64;
    let mut plain = Command::new(scratch("plain"));
    plain.arg(matchup.game()).args(["side_a", "health_a", "side_b", "health_b"].map(|column| matchup.text(column)));
    plain.arg((fights / 5).to_string());
    let ours = |simd: Simd| {
        let ([a, b], simd) = (matchup.teams(), simd_name(simd));
        let mut run = program(&format!("run --team {a} --team {b} --fights {fights} --sides fixed --threads 1"));
        run.args(["--simd", simd]).arg("--source").arg(matchup.game());
        run
    };
    let narrower = Simd::available().into_iter().rfind(|simd| *simd != Simd::Avx512).unwrap();
    let [plain, best, narrower] = race([plain, ours(Simd::best()), ours(narrower)]);
    assert_eq!(best.hash(), narrower.hash());
    let theirs = (fights / 5) as f64 * plain.printed["ticks_mean"].as_f64().unwrap() / plain.seconds;
    let ratio =
        |ours: &Timed| ours.per_second("fights") * ours.printed["summary"][0]["ticks_mean"].as_f64().unwrap() / theirs;
    let ratios = [&best, &narrower].map(ratio);
    let [fights, ticks] = ["fights", "entity_ticks"].map(|fact| best.per_second(fact));
    let (title, [best_ratio, narrower_ratio], hash) = (matchup.title(), ratios, best.hash());
    let narrower = if_avx512(format!(" {narrower_ratio:.1}x |"));
    (format!("| {title} | {fights:.0} | {:.0} | {best_ratio:.1}x |{narrower} {hash} |\n", ticks / 1e6), ratios)
}

/// On other machines, the figures without AVX-512 would repeat those with the widest level.
fn if_avx512(text: impl Into<String>) -> String {
    if Simd::best() == Simd::Avx512 { text.into() } else { String::new() }
}

fn recorded_fights() -> String {
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "-C", "target-cpu=native", "--edition", "2021", BASELINE, "-o", &scratch("plain")]);
    assert!(rustc.status().unwrap().success());
    let (duels, teams): (Vec<_>, Vec<_>) = matchups().into_iter().partition(|matchup| matchup.fighters() == 2);
    let [duels, teams] = [("duels", duels), ("team fights", teams)].map(|(kind, matchups)| {
        let (rows, ratios): (String, Vec<_>) = matchups.iter().map(against_baseline).unzip();
        let mean = |level: usize| (ratios.iter().map(|it| it[level].ln()).sum::<f64>() / ratios.len() as f64).exp();
        let least = ratios.iter().map(|it| it[0]).fold(f64::INFINITY, f64::min);
        let (count, best, narrower) = (ratios.len(), mean(0), mean(1));
        let narrower = if_avx512(format!(" Without AVX-512: {narrower:.1}x."));
        (format!("- The {count} {kind}: **{best:.1}x**, and {least:.1}x at the least.{narrower}\n"), rows)
    });
    format!(
        "One thread, whole commands, against `plain.rs`. The means are geometric.\n\n{}{}\n\
         | Match-up | Fights a second | Million entity-ticks a second | Ratio |{} Hash |\n\
         |---|--:|--:|--:|{}---|\n{}{}",
        duels.0,
        teams.0,
        if_avx512(" Without AVX-512 |"),
        if_avx512("--:|"),
        duels.1,
        teams.1
    )
}
