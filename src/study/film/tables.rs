//! Films as tables. Each row has the number of its film.

use arrow_select::concat::concat_batches;

use super::Film;
use super::camera::{Look, Witnessed};
use crate::kernels::lanes::One;
use crate::kernels::model::{Area, Scenery, TICKS_PER_FRAME, Ticks};
use crate::kernels::rules::fade;
use crate::kernels::rules::overlap::Extent;
use crate::kernels::{Incident, What};
use crate::output::{Columns, Table, beside};
use crate::study::hit::{Lookup, explain_in};
use crate::study::{Explanation, Step};

/// In the order of [`TABLES`](super::TABLES).
pub(super) fn of(films: &[Film]) -> [Table; 8] {
    let numbered = Vec::from_iter((0..).zip(films));
    let explained = Vec::from_iter(films.iter().map(explained));
    let stacked = |table: &dyn Fn(&Film, &[Option<Explanation>]) -> Table| {
        let parts = numbered.iter().zip(&explained).map(|(&(number, film), explained)| {
            let rows = table(film, explained);
            let numbers = vec![number; rows.num_rows()];
            beside(&Columns::of(&numbers).add("replay", "", NUMBER, |number| *number).finish(), &rows)
        });
        let parts = Vec::from_iter(parts);
        concat_batches(parts[0].schema_ref(), &parts).expect("every film has the same columns")
    };
    [
        index(&numbered),
        stacked(&|film, _| actors(film)),
        stacked(&|film, _| poses(film)),
        stacked(&|film, _| shapes(film)),
        stacked(&blows),
        stacked(&|_, explained| steps(explained)),
        stacked(&|film, _| effects(film)),
        stacked(&|film, _| shots(film)),
    ]
}

const NUMBER: &str = "Which replay, from 0";

/// A move that changed as it struck is known by how it stood before.
fn explained(film: &Film) -> Vec<Option<Explanation>> {
    let lookup = Lookup::new(&film.roster);
    let explain = |Witnessed { record, attacker, target }: &Witnessed| {
        attacker.iter().flatten().find_map(|attacker| explain_in(&lookup, record, attacker, target.as_ref()?))
    };
    film.camera.blows.iter().map(explain).collect()
}

fn index(films: &[(i32, &Film)]) -> Table {
    Columns::of(films)
        .add("replay", "", NUMBER, |row| row.0)
        .add("title", "", "What it is", |row| row.1.title.as_str())
        .add("caption", "", "What it shows", |row| row.1.caption.as_deref())
        .add("point", "", "The point of its fight", |row| row.1.fight.map(|it| it.0.cast_signed()))
        .add("fight", "", "The number of its fight", |row| row.1.fight.map(|it| it.1.cast_signed()))
        .add("team", "", "The first team", |row| row.1.teams[0].as_str())
        .add("opponent", "", "The second team", |row| row.1.teams[1].as_str())
        .add("ticks", "ticks", "Its length", |row| row.1.camera.tick + 1)
        .add("stride", "ticks", "The time between two ticks whose poses are kept", |row| row.1.camera.stride)
        .add("fighters", "count", "The fighters at its start", |row| row.1.camera.fighters as u64)
        .add("dots", "", "It has only the places of a sample of them", |row| row.1.camera.shows_dots())
        .add("blows", "count", "Its blows, listed or not", |row| row.1.camera.blows_in_all)
        .add("cut", "ticks", "From when effects are left out", |row| row.1.cut)
        .add("width", "pixels", "The arena's width", |row| row.1.arena.width)
        .add("back", "pixels", "The floor's least depth", |row| row.1.arena.depth[0])
        .add("front", "pixels", "The floor's greatest depth", |row| row.1.arena.depth[1])
        .finish()
}

fn actors(film: &Film) -> Table {
    let rows = Vec::from_iter(&film.camera.actors);
    Columns::of(&rows)
        .add("actor", "", "Counts the fight's entities from 0", |row| u64::from(*row.0))
        .add("name", "", "As a trace calls it", |row| film.names.get(*row.0 as usize).map(String::as_str))
        .add("team", "", "0 or 1", |row| i32::from(row.1.team))
        .add("member", "", "It is a fighter of a team, and was not thrown or summoned", |row| row.1.member)
        .add("health", "points", "Its full health", |row| row.1.health)
        .add("guard", "points", "Its full guard gauge", |row| row.1.guard)
        .finish()
}

fn poses(film: &Film) -> Table {
    type Row = (Ticks, u32, Option<Look>);
    let axis = |axis: usize| move |row: &Row| row.2.map(|look| look.at[axis]);
    Columns::of(&film.camera.poses)
        .add("tick", "ticks", "From the end of which tick this holds", |row| row.0.min(film.camera.tick))
        .add("actor", "", "Who", |row| u64::from(row.1))
        .add("x", "pixels", "Along the stage", axis(0))
        .add("y", "pixels", "Height", axis(1))
        .add("z", "pixels", "Depth", axis(2))
        .add("right", "", "It faces right", |row| row.2.map(|look| look.right))
        .add("shape", "", "Its frame's boxes", |row| row.2.map(|look| look.shape as i32))
        .add("health", "points", "Its health", |row| row.2.map(|look| look.health))
        .add("guard", "points", "Its guard gauge", |row| row.2.map(|look| look.guard))
        .add("state", "", "free, blocking, helpless, dead or removed", |row| row.2.map_or("removed", |look| look.state))
        .finish()
}

/// A row for each box, one for a frame that has none, and one for each piece of scenery.
fn shapes(film: &Film) -> Table {
    let ends = |area: Area| {
        let Extent::<One> { x, y, z } = area.into();
        [x, y, z].map(|span| [span.least.get(), span.most.get()])
    };
    let mut rows = Vec::new();
    for (number, shape) in (0i32..).zip(&film.camera.shapes) {
        let boxes = shape.boxes.iter().map(|&(attack, area)| (if attack { "attack" } else { "body" }, ends(area)));
        let boxes = boxes.chain(shape.boxes.is_empty().then_some(("none", [[0; 2]; 3])));
        rows.extend(boxes.map(|(kind, ends)| (Some((number, shape)), kind, ends)));
    }
    let whole = |Scenery { x, y, z }: &Scenery| [x, y, z].map(|ends| ends.map(|end| end as i32));
    rows.extend(film.scenery.iter().map(|it| (None, "scenery", whole(it))));
    let table = Columns::of(&rows)
        .add("shape", "", "Counts the frames that were seen, from 0", |row| row.0.map(|it| it.0))
        .add("animation", "", "Its animation", |row| row.0.map(|(_, it)| film.roster.anim_name(it.model, it.anim)))
        .add("frame", "", "Its frame, from 0", |row| row.0.map(|(_, it)| i32::from(it.frame)))
        .add("box", "", "body, attack, none or scenery", |row| row.1);
    let names = ["left", "right", "bottom", "top", "back", "front"].into_iter().enumerate();
    let meaning = "An end of the box, from the feet of one who faces right";
    names.fold(table, |table, (end, name)| table.add(name, "pixels", meaning, |row| row.2[end / 2][end % 2])).finish()
}

fn blows(film: &Film, explained: &[Option<Explanation>]) -> Table {
    let rows = Vec::from_iter(film.camera.blows.iter().map(|it| it.record).zip(explained));
    let more = Columns::of(&rows)
        .add("by", "", "The actor that dealt it", |row| row.0.attacker.map(i64::from))
        .add("on", "", "The actor that it reached", |row| u64::from(row.0.target))
        .add("killed", "", "It killed", |row| row.0.event.killed)
        .add("flash_ticks", "ticks", "How long its flash plays", |row| {
            row.0.event.flash.map(|flash| film.roster.flash_life(flash.effect))
        })
        .add("summary", "", "What happened, as `hit` says it", |row| row.1.as_ref().map(|it| it.summary.as_str()));
    beside(&film.blows.slice(0, rows.len()), &more.finish())
}

fn steps(explained: &[Option<Explanation>]) -> Table {
    let steps =
        (0u64..).zip(explained).flat_map(|(blow, it)| it.iter().flat_map(|it| &it.steps).map(move |it| (blow, it)));
    let values = |step: &Step| {
        let lines = step.inputs.iter().map(|it| format!("{} = {} ({})", it.path, it.value, it.origin));
        Vec::from_iter(lines).join("\n")
    };
    Columns::of(&Vec::from_iter(steps))
        .add("blow", "", "Counts the replay's blows from 0", |row| row.0)
        .add("topic", "", "What the step is about", |row| row.1.topic)
        .add("passed", "", "Whether a block test passed", |row| row.1.passed)
        .add("finding", "", "What came of the step", |row| row.1.finding.as_str())
        .add("values", "", "A line for each value that went into it, with its origin", |row| values(row.1))
        .finish()
}

fn effects(film: &Film) -> Table {
    let rise = |incident: &Incident| {
        let length = incident.until.saturating_sub(incident.from);
        matches!(incident.what, What::Number { .. }).then(|| f64::from(fade::number_height(length / 2, length)))
    };
    Columns::of(&film.incidents)
        .add("actor", "", "Whom it is about", |row| u64::from(row.0))
        .incident(|row| &row.1)
        .add("rise", "pixels", "How high a damage number is thrown", |row| rise(&row.1))
        .finish()
}

fn shots(film: &Film) -> Table {
    let axis = |axis: usize| move |row: &(Ticks, [f32; 3])| row.1[axis] as i32;
    Columns::of(&film.camera.shots)
        .add("from", "ticks", "When a gun's shot came here", |row| row.0)
        .add("until", "ticks", "When it moved on", |row| row.0 + TICKS_PER_FRAME)
        .add("x", "pixels", "Along the stage", axis(0))
        .add("y", "pixels", "Height", axis(1))
        .add("z", "pixels", "Depth", axis(2))
        .finish()
}
