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
    Chart { name: "matchups", tables: &["summary", "ratings"], suits: |it| it.has("ratings") },
    Chart { name: "ratings", tables: &["ratings"], suits: |it| it.has("ratings") },
    Chart { name: "sweep", tables: &["summary"], suits: |it| has_duels(it) && !it.swept().is_empty() },
    Chart { name: "outcomes", tables: &["summary"], suits: has_duels },
    Chart { name: "timeline", tables: &["summary", "timeline"], suits: |it| has_duels(it) && it.has("timeline") },
    Chart { name: "lengths", tables: &["summary", "fights_by_length"], suits: |it| has_duels(it) && it.has("fights") },
    Chart {
        name: "moves",
        tables: &["summary", "ratings", "mean_moves"],
        suits: |it| has_duels(it) && it.has("moves"),
    },
    Chart { name: "budget", tables: &["summary", "budget"], suits: |it| has_duels(it) && it.has("budget") },
    Chart {
        name: "frames",
        tables: &["moves"],
        suits: |it| has_any(it, "moves", "total") || has_any(it, "moves", "startup"),
    },
    Chart { name: "guns", tables: &["moves"], suits: |it| has_any(it, "moves", "max_range") },
    Chart { name: "flights", tables: &["summary"], suits: |it| has_any(it, "summary", "hit_rate") },
];

pub(super) fn of(source: &Source) -> Vec<&'static Chart> {
    CHARTS.iter().filter(|chart| (chart.suits)(source)).collect()
}

/// Whether the summary is that of two teams' fights.
fn has_duels(source: &Source) -> bool {
    has_any(source, "summary", "opponent") && source.has_column("summary", "win_rate")
}

/// Whether a column has a value in any row.
fn has_any(source: &Source, table: &str, column: &str) -> bool {
    let column = source.answer.table(table).and_then(|table| table.column_by_name(column));
    column.is_some_and(|column| column.null_count() < column.len())
}
