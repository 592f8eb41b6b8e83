//! Which charts an answer gets. `web/studies/` draws each under the same name.

use super::source::Source;

pub(super) struct Chart {
    pub name: &'static str,
    /// What it draws from, where the answer has it.
    pub tables: &'static [&'static str],
    suits: fn(&Source) -> bool,
}

/// In the order of the page.
const CHARTS: &[Chart] = &[
    // A matrix.
    chart("matchups", &["summary", "ratings", "counters"], |it| it.has("ratings")),
    chart("heroes", &["summary", "ratings"], |it| has_any(it, "heroes", "team")),
    chart("ratings", &["ratings"], |it| it.has("ratings")),
    chart("counters", &["counters"], |it| has_any(it, "counters", "team")),
    chart("cycles", &["cycles"], |it| has_any(it, "cycles", "team")),
    // A run, and the pairs of a matrix.
    chart("sweep", &["summary"], |it| has_duels(it) && !it.swept().is_empty()),
    chart("outcomes", &["summary"], has_duels),
    chart("timeline", &["summary", "timeline"], |it| has_duels(it) && it.has("timeline")),
    chart("lengths", &["summary", "fights_by_length"], |it| {
        has_duels(it) && (it.has("fights") || has_any(it, "summary", "ticks_p50"))
    }),
    chart("moves", &["summary", "ratings", "mean_moves"], |it| has_duels(it) && it.has("moves")),
    chart("budget", &["summary", "budget"], |it| has_duels(it) && it.has("budget")),
    chart("flights", &["summary"], |it| has_any(it, "summary", "hit_rate")),
    // Frame data.
    chart("frames", &["moves"], |it| has_any(it, "moves", "total") || has_any(it, "moves", "startup")),
    chart("guns", &["moves"], |it| has_any(it, "moves", "max_range")),
    // A comparison.
    chart("shifts", &["shifts"], |it| has_any(it, "shifts", "team")),
    chart("differences", &["shifts", "differences"], |it| has_any(it, "differences", "measure")),
    chart("changes", &["changes"], |it| has_any(it, "changes", "kind")),
    chart("parting", &["parting"], |it| has_any(it, "parting", "tick")),
    // A sensitivity.
    chart("sensitivity", &["sensitivity"], |it| it.has("sensitivity")),
    chart("indices", &["indices", "interactions"], |it| has_any(it, "indices", "first")),
    chart("response", &["response"], |it| has_any(it, "response", "mean")),
    // A tuning.
    chart("targets", &["targets"], |it| has_any(it, "targets", "metric")),
    chart("edits", &["changes"], |it| has_any(it, "changes", "set")),
    chart("candidates", &["candidates", "targets"], |it| has_any(it, "candidates", "value")),
    // Exploits.
    chart("exploits", &["exploits"], |it| has_any(it, "exploits", "finding")),
    chart("locks", &["fighters"], |it| has_any(it, "fighters", "lock_worst")),
    // Levels.
    chart("waves", &["waves"], |it| has_any(it, "waves", "health_lost")),
    chart("levels", &["levels"], |it| has_any(it, "levels", "health_lost")),
    chart("difficulties", &["difficulties"], |it| has_any(it, "difficulties", "health_lost")),
    // Any answer.
    chart("replay", &crate::study::FILM_TABLES, |it| it.has("replays")),
];

const fn chart(name: &'static str, tables: &'static [&'static str], suits: fn(&Source) -> bool) -> Chart {
    Chart { name, tables, suits }
}

pub(super) fn of(source: &Source) -> Vec<&'static Chart> {
    CHARTS.iter().filter(|chart| (chart.suits)(source)).collect()
}

/// Whether the summary is that of two teams' fights.
fn has_duels(source: &Source) -> bool {
    has_any(source, "summary", "opponent") && source.has_column("summary", "wins")
}

/// Whether a column has a value in any row.
fn has_any(source: &Source, table: &str, column: &str) -> bool {
    let column = source.answer.table(table).and_then(|table| table.column_by_name(column));
    column.is_some_and(|column| column.null_count() < column.len())
}
