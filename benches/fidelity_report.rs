//! Plays every recorded match-up and writes the comparison to `reports/fidelity.md`.

mod common;

use common::recorded::{Comparison, LIMITS, Recorded, in_repository, matchups};

const FIGHTS: u64 = 40_000;

type Row = (Recorded, Comparison);

fn main() -> std::io::Result<()> {
    let rows = matchups().into_iter().map(|matchup| (matchup.compare(FIGHTS), matchup)).map(|(it, row)| (row, it));
    let (advice, tested): (Vec<Row>, Vec<Row>) = rows.partition(|(matchup, _)| matchup.is_advice());
    let close = tested.iter().filter(|(_, comparison)| comparison.is_close()).count();
    let worst = |which: usize| tested.iter().map(|(_, it)| it.distances()[which].abs()).fold(0.0, f64::max);
    let strays: usize = tested.iter().map(|(_, comparison)| comparison.stray_tallies().len()).sum();
    let [points, per_cent] = LIMITS;
    let report = format!(
        "# Fights beside the real engine's

`cargo bench --bench fidelity_report` writes this page. Each match-up of `tests/data/fights.csv` was recorded 4,000 or
10,000 times in OpenBOR, and is played {FIGHTS} times here with `--sides fixed` and seed 1.

**{close} of {} match-ups are within {points} points in win rate and {per_cent}% in mean length.** The widest gaps are {:.1} points and {:.1}%.
Of their {} tallies (hits, blocks, knockdowns, damage, grabs and guard breaks, for each side), {strays} are over four
combined standard errors off. Brackets hold a gap in those errors, which take the recording's deviation for both.

{}
## With a player's model

The computer ran a `type player` model in these recordings, and how that was arranged is not known. They are not a test.

{}",
        tested.len(),
        worst(0),
        worst(1),
        tested.iter().map(|(_, comparison)| comparison.tallies.len()).sum::<usize>(),
        table(&tested),
        table(&advice),
    );
    print!("{report}");
    std::fs::write(in_repository("reports/fidelity.md"), report)
}

fn table(rows: &[Row]) -> String {
    let lines = rows.iter().map(|(matchup, comparison)| {
        let (Comparison { win_rate, length, tallies }, [points, per_cent]) = (comparison, comparison.distances());
        let (column, worst) = tallies.iter().max_by(|a, b| a.1.errors.abs().total_cmp(&b.1.errors.abs())).unwrap();
        format!(
            "| {} | {:.1}% | {points:+.1} ({:+.1}) | {:.0} | {per_cent:+.1}% ({:+.1}) | `{column}` ({:+.1}) | {} |\n",
            matchup.title(),
            win_rate.recorded * 100.0,
            win_rate.errors,
            length.recorded,
            length.errors,
            worst.errors,
            comparison.stray_tallies().join(", "),
        )
    });
    "| Match-up | Recorded wins | Our gap, points | Recorded ticks | Our gap | Widest tally | Tallies over four errors |\n\
     |---|--:|--:|--:|--:|---|---|\n"
        .to_owned()
        + &lines.collect::<String>()
}
