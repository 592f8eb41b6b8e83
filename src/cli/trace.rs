//! `guardbreak trace`.

use std::io::Write;
use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::json;

use super::flags::{Contest, Designs, Fights, Game};
use super::{Failure, print};
use crate::import::{self, Source};
use crate::kernels::Simd;
use crate::output::{self, Rows, write_csv, write_grid, write_json};
use crate::scenario::{Control, Plan, Scenario, Scene};
use crate::sim::simd_named;
use crate::study::{Film, Keep, Recorder, Replay, WaveQuery, Witness, change_scene, film};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Draws {
    Random,
    Zero,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
    Html,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// A scenario file, a game, a result folder, or with --scene a file of scenes
    #[arg(conflicts_with = "example", required_unless_present_any = ["sources", "example"])]
    scenario: Option<PathBuf>,
    /// The fight's number, from 0
    #[arg(long, value_name = "N", default_value = "0")]
    fight: u64,
    /// The point of a sweep or a matrix, from 0
    #[arg(long, value_name = "N", default_value = "0")]
    point: u64,
    /// Plays this scripted scene
    #[arg(long, value_name = "NAME", requires = "scenario", conflicts_with_all = ["fight", "point", "teams", "sweeps"])]
    scene: Option<String>,
    /// The first team's fighter works through this routine, as `exploits` prints it: "lock; gap 40; attack after 100"
    #[arg(long, value_name = "ROUTINE", conflicts_with = "scene")]
    drill: Option<String>,
    /// Plays the finding of this number in a folder that `exploits` wrote
    #[arg(long, value_name = "N", requires = "scenario", conflicts_with_all = ["fight", "point", "teams", "sweeps", "scene", "drill"])]
    finding: Option<usize>,
    /// Leaves out the scenario's sweeps and design
    #[arg(long)]
    unswept: bool,
    /// zero makes every random draw 0
    #[arg(long, default_value = "random")]
    draws: Draws,
    /// Lists the blows, with their flashes and sounds, in place of the timeline
    #[arg(long)]
    blows: bool,
    /// Lists shots, particles, panics and cosmetic effects, in place of the timeline
    #[arg(long, conflicts_with = "blows")]
    incidents: bool,
    /// Lists each spell in which a fighter could not act, in place of the timeline
    #[arg(long, conflicts_with_all = ["blows", "incidents"])]
    locks: bool,
    /// How the result is printed. html is a page that plays it
    #[arg(long, default_value = "csv")]
    format: Format,
    /// auto, avx512, avx2, portable or scalar. Changes nothing in the result
    #[arg(long, value_name = "LEVEL", default_value = "auto", value_parser = simd_named)]
    simd: Simd,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    contest: Contest,
    #[command(flatten)]
    designs: Designs,
    #[command(flatten)]
    fights: Fights,
    #[command(flatten)]
    wave: Wave,
}

/// The flags that pick a wave.
#[derive(clap::Args)]
#[command(next_help_heading = "A wave of `levels`")]
struct Wave {
    /// Plays this wave, from 1, as the run with the number of --fight does
    #[arg(long, value_name = "N", requires = "level", conflicts_with_all = ["scene", "point", "teams", "sweeps", "finding", "drill"])]
    wave: Option<u64>,
    /// Its level's name, path, or # and number
    #[arg(long, value_name = "NAME", requires = "wave")]
    level: Option<String>,
    /// The level's set, if several have it
    #[arg(long, value_name = "NAME", requires = "wave")]
    difficulty: Option<String>,
    /// NAME[:HEALTH][@CONTROL] [default: the result's, or the game's first player]
    #[arg(long, value_name = "NAME", requires = "wave")]
    hero: Option<String>,
    /// Who plays him [default: casual]
    #[arg(long, value_name = "CONTROL", requires = "wave")]
    player: Option<Control>,
}

impl Wave {
    fn query(self, fight: u64) -> Option<WaveQuery> {
        let Self { wave, level, difficulty, hero, player } = self;
        Some(WaveQuery { hero, player, difficulty, level: level?, wave: wave?, fight })
    }
}

pub(super) fn main(mut args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let is_game =
        |path: &mut PathBuf| args.scene.is_none() && !output::is_result(path) && import::is_game(&Source::path(&*path));
    args.game.lead_with(args.scenario.take_if(is_game));
    let replay = Replay { zero_draws: args.draws == Draws::Zero, simd: args.simd };
    let keep = match args.format {
        Format::Html => Keep::Film,
        Format::Csv | Format::Table if args.blows || args.incidents || args.locks => Keep::Lists,
        _ => Keep::Tables,
    };
    let (recorder, file) = (Recorder::new(replay, keep), args.scenario.as_deref());
    let mut scenario = args.game.scenario(file.filter(|file| args.scene.is_none() && !file.is_dir()))?;
    let trace = if let Some((file, name)) = file.zip(args.scene) {
        args.fights.overlay(&mut scenario, Vec::new());
        let mut scene = Scene::open(file, &name, &scenario.sources, scenario.engine)?;
        change_scene(&mut scene, &scenario)?;
        recorder.scene(&scene, scenario.seed)?
    } else {
        let stored =
            file.filter(|file| file.is_dir()).map(|folder| Scenario::of_result(folder, scenario.sources.clone()));
        let roster = stored.transpose()?.map(|(stored, roster)| {
            scenario = stored;
            roster
        });
        if args.unswept {
            scenario = scenario.unswept();
        }
        args.contest.overlay(&mut scenario, args.fights);
        args.designs.overlay(&mut scenario)?;
        let roster = || roster.map_or_else(|| scenario.load(), Ok);
        match (file.zip(args.finding), &args.drill, args.wave.query(args.fight)) {
            (Some((folder, number)), ..) => {
                recorder.witness(&Witness::stored(folder, number)?, &scenario, &roster()?)?
            }
            (_, Some(drill), _) => recorder.drill(&Plan::on(roster()?, &scenario)?, args.point, args.fight, drill)?,
            (.., Some(wave)) => recorder.wave(&scenario, &wave)?.0,
            _ if args.format == Format::Html => {
                let plan = Plan::on(roster()?, &scenario)?;
                return page(film(&plan, args.point, args.fight, replay, &Default::default())?, &scenario, out);
            }
            _ => recorder.fight(&Plan::on(roster()?, &scenario)?, args.point, args.fight)?,
        }
    };

    let tables = [(args.blows, &trace.blows), (args.incidents, &trace.incidents), (args.locks, &trace.locks)];
    let table = tables.into_iter().find(|it| it.0).map_or(&trace.timeline, |it| it.1);
    let ending = &trace.ending;
    if args.format != Format::Json {
        print::notes(&trace.notes, true).ok();
    }
    Ok(match args.format {
        Format::Html => return page(trace.captioned(), &scenario, out),
        Format::Csv => write_csv(table, out),
        Format::Table => {
            write_grid(table, out).and_then(|()| ending.iter().try_for_each(|it| print::paragraph(it, out)))
        }
        Format::Json => {
            let (timeline, blows, notes) = (Rows(&trace.timeline), Rows(&trace.blows), output::notes(&trace.notes));
            let (incidents, locks, notes) = (Rows(&trace.incidents), Rows(&trace.locks), Rows(&notes));
            let all = json!({
                "timeline": timeline, "blows": blows, "incidents": incidents, "locks": locks, "ending": ending, "notes": notes
            });
            write_json(&all, out)
        }
    }?)
}

fn page(film: Film, scenario: &Scenario, out: &mut dyn Write) -> Result<(), Failure> {
    Ok(out.write_all(crate::report::page(&film.answer(scenario).with_command_line())?.as_bytes())?)
}
