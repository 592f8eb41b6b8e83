//! The study's tables.

use super::{Figures, Levels, Spawned, Stretch};
use crate::kernels::wave::Item;
use crate::output::{Columns, Table};

type Rows<'r> = Columns<'r, Stretch>;

fn heading(rows: &[Stretch]) -> Rows<'_> {
    let rows = Columns::of(rows).add("difficulty", "", "The set of levels.txt", |it| it.difficulty.as_str());
    rows.add("player", "", "Who plays the hero", |it| it.player.to_string())
}

fn with_level(rows: Rows) -> Rows {
    let rows = rows.add("level", "", "The name of the level's file", |it| it.level.as_str());
    rows.add("level_number", "", "Its place in its set, from 1", |it| it.level_number)
}

fn with_costs<'r>(rows: Rows<'r>, cleared: &str) -> Rows<'r> {
    let mean = |of: fn(Figures) -> f64| move |it: &Stretch| it.figures.map(of);
    rows.estimate("health_lost", "points", "Mean health lost, over all his lives", |it| Some(it.figures?.health_lost))
        .estimate("deaths", "count", "Mean lives lost", |it| Some(it.figures?.deaths))
        .estimate("cleared", "share", cleared, |it| it.figures?.cleared)
        .estimate("attempts", "count", "1 over cleared; empty if no run cleared it", |it| it.figures?.attempts())
        .add("health_before", "points", "His mean health as he arrives", mean(|it| it.health_before))
        .add("healed", "points", "Mean health that food gives him", mean(|it| it.healed))
        .add("lives_found", "count", "Mean lives picked up", mean(|it| it.lives_found))
        .add("ticks_mean", "ticks", "How long it takes", mean(|it| it.ticks))
        .add("given_up", "share", "Runs in which a wave could not be played to its end", mean(|it| it.given_up))
}

fn finish(rows: Rows, place: &str) -> Table {
    rows.add("enemies", "count", "The enemies that it can bring on and that are played", |it| it.enemies)
        .add("enemy_health", "points", "Their health together", |it| it.enemy_health)
        .add("boss", "", "Whether one is a boss", |it| it.boss)
        .add("coverage", "", "The worst grade of its fighters and of what it leaves out", |it| it.coverage.to_string())
        .add("left_out", "", "What it has that is not simulated", |it| it.left_out.as_str())
        .add("file", "", place, |it| &*it.place.file)
        .add("line", "", "The line there", |it| it.place.line.map(i64::from))
        .finish()
}

pub(super) fn waves(levels: &Levels) -> Table {
    let (mut step, mut route) = (0u64, None);
    let rows = with_level(heading(&levels.waves)).add("wave", "", "Its place in its level, from 1", |it| it.wave).add(
        "step",
        "",
        "Its place among the waves played of its difficulty, from 1",
        |it| {
            step = if route.replace((&it.difficulty, it.player)) == route { step + 1 } else { 1 };
            step
        },
    );
    let rows = with_costs(rows, "Runs that clear it without a death, from the health that they arrive with")
        .add("spike", "", "Whether it is clearly a spike; empty if it is not judged", |it| it.spike.map(|it| it.clear))
        .add("baseline", "points", "The median cost of the waves around it", |it| it.spike.map(|it| it.baseline))
        .add("worst_spawn", "", "The model of the spawn that takes most health", |it| {
            levels.culprits(it).first().map(|spawn| spawn.model.as_str())
        })
        .add("worst_line", "", "That spawn's line", |it| levels.culprits(it).first()?.place.line.map(i64::from));
    finish(rows, "The file of its first enemy")
}

fn with_credits(rows: Rows) -> Rows {
    let rows = rows.add("waves", "count", "Its waves", |it| it.wave);
    let meaning = "Mean times that the lives run out, from a new credit";
    with_costs(rows, "Runs that get through on one new credit")
        .estimate("continues", "count", meaning, |it| Some(it.figures?.continues))
        .add("lives", "count", "The lives of a credit", |it| it.allowance[0])
}

pub(super) fn levels(levels: &Levels) -> Table {
    finish(with_credits(with_level(heading(&levels.levels))), "Its file")
}

pub(super) fn difficulties(levels: &Levels) -> Table {
    let rows = with_credits(heading(&levels.difficulties)).add("credits", "count", "Its credits", |it| it.allowance[1]);
    let rows = rows.estimate("finished", "share", "Runs that get through on those credits", |it| it.figures?.finished);
    finish(rows, "The file that has its `set`")
}

pub(super) fn spawns(levels: &Levels) -> Table {
    let wave = |spawn: &Spawned| &levels.waves[spawn.wave];
    let gift = |item| match item {
        Item::Health(amount) => format!("{amount} health"),
        Item::Mp(amount) => format!("{amount} MP"),
        Item::Life => "a life".to_owned(),
        Item::Credit => "a credit".to_owned(),
        Item::Shield(_) => "invincibility".to_owned(),
        Item::Time => "time".to_owned(),
    };
    Columns::of(&levels.spawns)
        .add("difficulty", "", "The set of levels.txt", |it| wave(it).difficulty.as_str())
        .add("player", "", "Who plays the hero", |it| wave(it).player.to_string())
        .add("level", "", "The name of the level's file", |it| wave(it).level.as_str())
        .add("level_number", "", "Its place in its set, from 1", |it| wave(it).level_number)
        .add("wave", "", "The wave's place in its level, from 1", |it| wave(it).wave)
        .add("model", "", "What is spawned", |it| it.model.as_str())
        .add("alias", "", "What the level calls it", |it| it.alias.as_deref())
        .add("role", "", "enemy, boss, ally or item", |it| it.role)
        .add("at", "pixels", "The scroll position from which it comes on", |it| it.at)
        .add("health", "points", "The health that it fights with", |it| it.health)
        .add("health_line", "", "The level's line for that; empty if it is the model's own", |it| {
            it.health_line.map(i64::from)
        })
        .add("harm", "points", "Mean health that its blows take from the hero", |it| it.harm)
        .add("item", "", "The item that it is, holds or drops", |it| it.item.as_ref().map(|item| item.0.as_str()))
        .add("gives", "", "What that gives", |it| it.item.as_ref().map(|item| gift(item.1)))
        .add("coverage", "", "Its model's grade", |it| it.coverage.to_string())
        .add("file", "", "The level's file", |it| &*it.place.file)
        .add("line", "", "Its spawn line", |it| it.place.line.map(i64::from))
        .finish()
}

pub(super) fn left_out(levels: &Levels) -> Table {
    Columns::of(&levels.left_out)
        .add("difficulty", "", "The set of levels.txt", |it| it.difficulty.as_str())
        .add("level", "", "The name of the level's file", |it| it.level.as_str())
        .add("level_number", "", "Its place in its set, from 1", |it| it.level_number)
        .add("first_wave", "", "The first wave that it touches", |it| it.waves.map(|it| it[0].cast_signed()))
        .add("last_wave", "", "The last", |it| it.waves.map(|it| it[1].cast_signed()))
        .add("kind", "", "hole, wall, obstacle, trap, weapon, item, exit, script, setting or spawn", |it| it.kind)
        .add("what", "", "What is not simulated", |it| it.what.as_str())
        .add("coverage", "", "The best grade that those waves can have", |it| it.coverage.to_string())
        .add("file", "", "The level's file", |it| &*it.place.file)
        .add("line", "", "Its line", |it| it.place.line.map(i64::from))
        .finish()
}
