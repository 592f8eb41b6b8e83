//! `guardbreak moves`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use super::flags::{Changes, Format, Game};
use super::print::{self, mark, paragraph};
use crate::kernels::model::{Anim, Kind, Role, TICKS_PER_SECOND, Ticks};
use crate::output::TableFormat;
use crate::output::terminal::{Grid, clipped, wrapped};
use crate::scenario::Scenario;
use crate::study::{FighterMoves, Frames, MoveData, Moves, Options, chance};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game: an OpenBOR folder or .pak, a rules.ini, or a roster. Leave it out with --source or --example
    #[arg(required_unless_present_any = ["sources", "example"])]
    source: Option<PathBuf>,
    /// Only this fighter's moves [default: every fighter's]
    fighter: Option<String>,
    #[command(flatten)]
    game: Game,
    /// The defender [default: another of the fighter's kind]
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    #[command(flatten)]
    set: Changes,
    /// How the result is printed
    #[arg(long, default_value = "table")]
    format: Format,
    /// Writes the table, and a page with its charts, to this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How the folder's tables are stored
    #[arg(long, default_value = "parquet", requires = "out")]
    tables: TableFormat,
}

pub(super) fn main(mut args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    if args.fighter.is_none() && (args.game.example.is_some() || !args.game.sources.is_empty()) {
        args.fighter = args.source.take().map(|name| name.to_string_lossy().into_owned());
    }
    args.game.lead_with(args.source);
    let scenario = Scenario { changes: args.set.changes, ..args.game.alone()? };
    let options = Options { out: args.out, tables: args.tables, ..Options::default() };
    options.check_folder(&scenario.sources)?;
    let moves = crate::moves(&scenario, args.fighter.as_deref(), args.against.as_deref())?;
    let answer = moves.answer();
    answer.save(&options)?;
    Ok(print::answer(&answer, args.format, out, |out| table(&moves, out))?)
}

fn table(moves: &Moves, out: &mut dyn Write) -> io::Result<()> {
    for of in &moves.fighters {
        let (name, defender) = (moves.roster.name(of.fighter), moves.roster.name(of.defender));
        if of.moves.is_empty() {
            paragraph(&format!("{name} has no moves."), out)?;
        } else {
            let (guard, blocks) = guard(moves, of);
            let frames = of.frame_rate.map(|rate| format!(" Times are frames, {rate} a second.")).unwrap_or_default();
            if of.moves.iter().any(|it| it.gun.is_none()) {
                paragraph(&format!("{name} against {defender}, who {guard}.{frames}"), out)?;
                write!(out, "\n{}", grid(moves, of, blocks))?;
            }
            if of.moves.iter().any(|it| it.gun.is_some()) {
                let target = moves.roster.model(of.defender);
                let (health, armor) = (target.health, format!("{:?}", target.hull.armor).to_lowercase());
                paragraph(&format!("{name} firing at {defender}: health {health}, armor {armor}."), out)?;
                write!(out, "\n{}", guns(moves, of))?;
            }
            footnotes(moves, of, blocks, out)?;
        }
        writeln!(out)?;
    }
    print::legend(moves.fighters.iter().flat_map(|of| &of.moves).map(|it| it.coverage.grade), out)?;
    let all = || moves.fighters.iter().flat_map(|of| &of.moves);
    if all().any(|it| it.gun.is_some()) {
        let key = "Each weapon is fired alone from the end of its range, which is in cells. Reload and flight are \
            frames, 20 a second. Dealt: what the first shot does through the armor.";
        paragraph(key, out)?;
    }
    if all().all(|it| it.gun.is_some()) {
        return Ok(());
    }
    let in_ticks = moves.fighters.iter().any(|of| of.frame_rate.is_none());
    let units = if in_ticks { "Times are ticks, 200 a second; reach" } else { "Reach" };
    let key = "is in pixels. On hit and on block: how much sooner the attacker \
        can act. KD: a knockdown. Guard: the cost, and the blocked uses that empty the gauge.";
    paragraph(&format!("{units} {key}"), out)
}

/// The defender's guard in words, and whether it has one.
fn guard(moves: &Moves, of: &FighterMoves) -> (String, bool) {
    let model = moves.roster.model(of.defender);
    if model.animation(Anim::Role(Role::Idle)).is_some_and(|it| it.frames.iter().all(|it| it.bodies.is_empty())) {
        return ("has no body to hit as it stands (try --against NAME)".to_owned(), false);
    }
    if model.animation(Anim::Role(Role::Block)).is_none() {
        return ("cannot block (try --against NAME)".to_owned(), false);
    }
    let how = match model.kind {
        Kind::Player => "blocks by key".to_owned(),
        _ if let Some(chance) = model.guard.block_chance => format!("has block_chance {chance}"),
        _ => format!("has blockodds {} ({})", model.guard.odds, chance(model.guard.odds)),
    };
    let numbers = [("guardpoints", model.guard.points), ("thold", model.guard.threshold)];
    let numbers = numbers.iter().filter(|it| it.1 != 0).map(|(name, value)| format!(", {name} {value}"));
    (how + &numbers.collect::<String>(), true)
}

fn grid(moves: &Moves, of: &FighterMoves, blocks: bool) -> Grid {
    let any = |has: fn(&MoveData) -> bool, heading| if of.moves.iter().any(has) { heading } else { "" };
    let (cost, guard) =
        (any(|it| it.cost.amount != 0, "cost"), any(|it| it.hit.is_some_and(|it| it.guard_cost != 0), "guard"));
    let [on_block, blocked, chip] = ["on block", "blocked", "chip"].map(|it| if blocks { it } else { "" });
    let headings = [
        "<move", "start", "active", "recover", "damage", "hits", "reach", cost, "on hit", on_block, blocked, chip,
        guard,
    ];
    let mut grid = Grid::new(headings).tight();
    let signed = |ticks: Ticks| if ticks == 0 { "0".to_owned() } else { format!("{ticks:+}") };
    for it in of.moves.iter().filter(|it| it.gun.is_none()) {
        let Frames { timing, on_hit, on_block } = it.in_frames(of.frame_rate.unwrap_or(TICKS_PER_SECOND.into()));
        let (hit, guarded) = (it.hit, it.guarded);
        let fell = if hit.is_some_and(|hit| hit.knocks_down) { "KD " } else { "" };
        let empties = guarded.and_then(|it| it.uses_to_empty).map(|uses| format!(" x{uses}")).unwrap_or_default();
        let cells = [
            Some(clipped(&moves.roster.anim_name(of.fighter, it.anim), 16) + mark(it.coverage.grade)),
            timing.startup.map(|it| it.to_string()),
            timing.active.map(|it| it.to_string()),
            timing.recovery.or(timing.total).map(|it| it.to_string()),
            hit.map(|hit| hit.damage.to_string()),
            hit.map(|hit| hit.hits.to_string()),
            hit.and_then(|hit| hit.reach)
                .map(|it| format!("{it}{}", if it.abs() >= moves.farthest { "+" } else { "" })),
            it.paid_in().map(|payer| format!("{}{}", it.cost.amount, if payer == "health" { " hp" } else { "" })),
            hit.map(|_| format!("{fell}{}", on_hit.map_or("-".to_owned(), signed))),
            on_block.map(signed),
            guarded.and_then(|it| it.rate).map(|rate| format!("{:.0}%", 100.0 * rate)),
            guarded.filter(|it| it.blocks > 0).map(|it| it.chip.to_string()),
            hit.map(|hit| format!("{}{empties}", hit.guard_cost)),
        ];
        let cell = |(heading, cell): (&&str, Option<String>)| match heading.is_empty() {
            true => String::new(),
            false => format!("{}{}", if heading.starts_with('<') { "" } else { " " }, cell.as_deref().unwrap_or("-")),
        };
        grid.row(headings.iter().zip(cells).map(cell));
    }
    grid
}

fn guns(moves: &Moves, of: &FighterMoves) -> Grid {
    let headings =
        ["<weapon", "damage", "range", "burst", "reload", "flight", "dealt", "shots to kill", "time to kill"];
    let (mut grid, tenths) = (Grid::new(headings), |it: f64| ((10.0 * it).round() / 10.0).to_string());
    for (it, gun) in of.moves.iter().filter_map(|it| Some((it, it.gun?))) {
        let [least, most] = gun.range;
        let name = clipped(&moves.roster.anim_name(of.fighter, it.anim), 20) + mark(it.coverage.grade);
        let range = if least > 0.0 { format!("{}-{most:.2}", tenths(least)) } else { format!("{most:.2}") };
        let played = [gun.reload.map(f64::round), gun.flight, gun.damage, gun.shots_to_kill].map(|it| it.map(tenths));
        let played = played.into_iter().chain([gun.seconds_to_kill.map(|it| format!("{it:.1} s"))]);
        let stated = [name, gun.force.to_string(), range, gun.burst.to_string()];
        grid.row(stated.into_iter().chain(played.map(|it| it.unwrap_or_else(|| "-".to_owned()))));
    }
    grid
}

/// Each remark once, with the moves that it is about.
fn footnotes(moves: &Moves, of: &FighterMoves, blocks: bool, out: &mut dyn Write) -> io::Result<()> {
    let mut remarks = BTreeMap::<_, Vec<_>>::new();
    for it in &of.moves {
        let through = it.gets_through().filter(|_| blocks).map(|why| format!("gets through the guard ({why})"));
        let gap = it.gap().map(|gap| format!("`{}` is not simulated ({})", gap.what, gap.place));
        let own = it.remarks.iter().map(|remark| (0, remark.meaning().to_owned()));
        for remark in own.chain(through.map(|it| (1, it))).chain(gap.map(|it| (2, it))) {
            remarks.entry(remark).or_default().push(moves.roster.anim_name(of.fighter, it.anim));
        }
    }
    remarks.iter().try_for_each(|((_, remark), names)| {
        let names =
            if names.len() == of.moves.len() && names.len() > 1 { "every move".to_owned() } else { names.join(", ") };
        writeln!(out, "{}", wrapped(&format!("- {names}: {remark}"), "  "))
    })
}
