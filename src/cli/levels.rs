//! `guardbreak levels`.

use std::io::{self, Write};

use super::Failure;
use super::flags::{Draws, Output, WholeGame, count};
use super::print::{self, mark, paragraph};
use crate::output::terminal::{Grid, clipped, counted, wrapped};
use crate::roster::Grade;
use crate::scenario::Control;
use crate::study::{Estimate, Levels, LevelsQuery, Stretch};

/// With more waves than this, the terminal shows only the levels and the spikes.
const WAVES_SHOWN: usize = 80;
/// The players whose figures fit side by side.
const PLAYERS_ACROSS: usize = 3;

#[derive(clap::Args)]
#[command(mut_arg("source", |it| it.help("The game: an OpenBOR folder or .pak")))]
#[command(mut_arg("changes", |it| it.help("Changes a number, as in Ralf.attack1.damage=12; enemies.health*=0.8 scales every spawn's")))]
#[command(mut_arg("time_limit", |it| it.help("Game time with no enemy hurt after which a wave is given up [default: 180]")))]
pub(super) struct Args {
    #[command(flatten)]
    game: WholeGame,
    /// NAME[:HEALTH][@CONTROL] [default: the game's first player]
    #[arg(long, value_name = "NAME")]
    hero: Option<String>,
    /// Who plays him: masher, casual, expert or ai [default: the first three]
    #[arg(long = "player", value_name = "CONTROL,...", value_delimiter = ',')]
    players: Vec<Control>,
    /// Only these sets of levels.txt
    #[arg(long = "difficulty", value_name = "NAME,...", value_delimiter = ',')]
    difficulties: Vec<String>,
    /// Only these levels, each by its name, its path, or # and its number. A path need not be in levels.txt
    #[arg(long = "level", value_name = "NAME,...", value_delimiter = ',')]
    levels: Vec<String>,
    /// A spike costs over this many times the health that the waves around it do
    #[arg(long, value_name = "FACTOR", default_value_t = LevelsQuery::default().spike)]
    spike: f64,
    /// Runs through the levels for each player [default: 1024, and fewer for many waves]
    #[arg(long, visible_alias = "runs", value_name = "N", value_parser = count)]
    fights: Option<u64>,
    #[command(flatten)]
    draws: Draws,
    #[command(flatten)]
    output: Output,
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let Args { hero, players, difficulties, levels, spike, output, .. } = args;
    let mut scenario = args.game.scenario()?;
    args.draws.overlay(&mut scenario, Vec::new());
    scenario.fights = args.fights;
    let query = LevelsQuery { hero, players, difficulties, levels, spike };
    let levels = output.play(|options| crate::levels(&scenario, &query, options))?;
    let answer = levels.answer();
    Ok(print::answer(&answer, output.format, out, |out| {
        tables(&levels, out)?;
        print::speed(&levels.run, output.folder(), out)?;
        answer.findings.iter().try_for_each(|finding| writeln!(out, "\n{}", wrapped(finding, "")))
    })?)
}

fn tables(levels: &Levels, out: &mut dyn Write) -> io::Result<()> {
    let Levels { hero, health, runs, run, players, .. } = levels;
    let runs = counted(*runs, "run");
    paragraph(
        &format!("{hero}, with {health} health: {runs} for each player; seed {}, {}.", run.seed, run.rules),
        out,
    )?;
    let all_waves = levels.waves.len() <= WAVES_SHOWN * players.len();
    for wholes in levels.difficulties.chunks(players.len()) {
        for wholes in wholes.chunks(PLAYERS_ACROSS) {
            write!(out, "\n{}", grid(levels, wholes, all_waves))?;
        }
        let own = levels.levels.iter().filter(|it| it.difficulty == wholes[0].difficulty && it.player == players[0]);
        for level in own.filter(|level| !level.left_out.is_empty()) {
            writeln!(out, "{}", wrapped(&format!("{} leaves out {}.", level.level, level.left_out), "    "))?;
        }
    }
    writeln!(out)?;
    paragraph(
        "Each player has the health lost, with its 95% interval, the deaths, and the tries that it takes to clear a \
        wave on one life, or a level on one credit. --format csv has every wave and interval.",
        out,
    )?;
    if !levels.spikes().is_empty() {
        writeln!(out, "! is a spike")?;
    }
    if levels.waves.iter().any(|wave| wave.figures.is_some_and(|it| it.given_up > 0.05)) {
        writeln!(out, "+ over 5% of the runs were given up")?;
    }
    let meanings = [
        (Grade::Partial, "leaves out scenery, items or scripts"),
        (Grade::None, "leaves out a spawn or most of a fighter's damage, and may be far harder"),
    ];
    for (grade, meaning) in meanings {
        if levels.waves.iter().chain(&levels.levels).any(|row| row.coverage == grade) {
            writeln!(out, "{} {meaning}", mark(grade))?;
        }
    }
    writeln!(out)
}

/// One difficulty, with these players side by side.
fn grid(levels: &Levels, wholes: &[Stretch], all_waves: bool) -> Grid {
    let of_each = |rows: &'_ [Stretch]| -> Vec<Vec<Stretch>> {
        let own = |whole: &Stretch| {
            rows.iter().filter(|it| (&it.difficulty, it.player) == (&whole.difficulty, whole.player)).cloned().collect()
        };
        let columns: Vec<Vec<_>> = wholes.iter().map(own).collect();
        (0..columns[0].len()).map(|row| columns.iter().map(|column| column[row].clone()).collect()).collect()
    };
    let players =
        wholes.iter().flat_map(|whole| [whole.player.to_string(), "<".into(), "deaths".into(), "tries".into()]);
    let name = format!("<{}", clipped(&wholes[0].difficulty, 14));
    let mut grid = Grid::new([name, "line".into(), "foes".into()].into_iter().chain(players)).tight();
    let mut add = |name: String, line: Option<u32>, same: &[Stretch]| {
        let start = [
            name + mark(same[0].coverage),
            line.map(|it| it.to_string()).unwrap_or_default(),
            same[0].enemies.to_string(),
        ];
        grid.row(start.into_iter().chain(same.iter().flat_map(cells)));
    };
    let waves = of_each(&levels.waves);
    for level in of_each(&levels.levels) {
        add(clipped(&level[0].level, 14), None, &level);
        let shown = |same: &&Vec<Stretch>| all_waves || same.iter().any(|wave| wave.spike.is_some_and(|it| it.clear));
        for same in waves.iter().filter(|same| same[0].level_number == level[0].level_number).filter(shown) {
            add(format!("  {} {}", if same[0].boss { "boss" } else { "wave" }, same[0].wave), same[0].place.line, same);
        }
    }
    add("in all".to_owned(), None, wholes);
    grid
}

fn cells(row: &Stretch) -> [String; 4] {
    let Some(figures) = row.figures else { return ["-", "", "-", "-"].map(str::to_owned) };
    let short = |value: f64, places| format!("{value:.0$}", if value < 100.0 { places } else { 0 });
    let Estimate { value, high, .. } = figures.health_lost;
    let spike = if row.spike.is_some_and(|it| it.clear) { "!" } else { "" };
    let stuck = if figures.given_up > 0.05 { "+" } else { "" };
    let tries = figures.attempts().map_or("-".to_owned(), |tries| match tries.value {
        f64::INFINITY => format!(">{:.0}", tries.low.floor()),
        value => short(value, 1),
    });
    [
        format!("{value:8.0}"),
        format!("±{:.0}{spike}{stuck}", (high - value).ceil()),
        short(figures.deaths.value, 2),
        tries,
    ]
}
