//! The page's scripts and styles, built into the program.

/// Each file is headed by its name, for whoever reads the page's source.
macro_rules! joined {
    ($($file:literal),+ $(,)?) => { concat!($("\n/* file: ", $file, " */\n", include_str!($file)),+) };
}

pub(super) const STYLE: &str =
    joined!("web/theme.css", "web/page.css", "web/chart.css", "web/table.css", "replay/replay.css", "web/print.css");

/// One module, in which each file sees what the others declare. `main.js` starts it, so it comes last.
pub(super) const SCRIPT: &str = joined!(
    "web/dom.js",
    "web/data.js",
    "web/format.js",
    "web/figure.js",
    "web/cursor.js",
    "web/cells.js",
    "web/table.js",
    "web/marks/axis.js",
    "web/marks/bars.js",
    "web/marks/curves.js",
    "web/marks/heat.js",
    "web/marks/listing.js",
    "web/studies/points.js",
    "web/studies/run.js",
    "web/studies/sweep.js",
    "web/studies/matrix.js",
    "web/studies/moves.js",
    "web/studies/flights.js",
    "web/studies/compare.js",
    "web/studies/sensitivity.js",
    "web/studies/tune.js",
    "web/studies/exploits.js",
    "web/studies/levels.js",
    "replay/reel.js",
    "replay/view.js",
    "replay/scene.js",
    "replay/effects.js",
    "replay/strip.js",
    "replay/player.js",
    "web/main.js",
);
