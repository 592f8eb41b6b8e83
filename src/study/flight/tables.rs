//! A study of flights as an Arrow table.

use super::Volley;
use crate::output::column::known;
use crate::output::{Columns, Table};
use crate::roster::{Projectile, Roster};

pub(super) fn summary(roster: &Roster, swept: &[String], volleys: &[Volley]) -> Table {
    let about = |volley: &Volley| roster.projectile(volley.model);
    let cooldown = |volley: &Volley| about(volley).and_then(Projectile::cooldown);
    let columns = Columns::of(volleys).add("point", "", "The combination of swept values, from 0", |it| it.point);
    let columns = swept.iter().enumerate().fold(columns, |columns, (index, name)| {
        columns.add(name, "the game's", "The swept value, or factor", |it| known(it.swept[index]))
    });
    columns
        .add("projectile", "", "Its name in parameter paths", |it| roster.name(it.model))
        .add("label", "", "Its Label", |it| about(it).map(|about| about.label.as_str()))
        .add("simulated", "", "It flies freely, where otherwise it homes", |it| it.simulated)
        .add("distance", "metres", "From the shooter to the target, at the release", |it| it.distance)
        .add("target", "", "standing, running away or crossing", |it| it.course.to_string())
        .add("target_speed", "metres a second", "How fast the target moves", |it| it.target_speed)
        .add("shots", "count", "Shots fired: one, where nothing is left to chance", |it| it.shots)
        .add("hit_rate", "share", "Hits over shots", |it| it.hit_rate.value)
        .add("hit_low", "share", "The lower end of its 95% interval", |it| it.hit_rate.low)
        .add("hit_high", "share", "The upper end", |it| it.hit_rate.high)
        .add("flight_time", "seconds", "From the release to a hit", Volley::seconds)
        .add("end", "", "How a shot that is aimed true ends: hit, ground, spent or timeout", Volley::ending)
        .add("linger", "seconds", "How long it then stays, with its fade", Volley::linger_seconds)
        .add("abilities", "", "The abilities that name it", |it| about(it).map(Projectile::fired_by))
        .add("cooldown", "seconds", "The shortest among the abilities that fire it", cooldown)
        .add("lingering", "count", "The mean number that linger, if one is fired each cooldown", |it| {
            cooldown(it).filter(|cooldown| *cooldown > 0.0).map(|cooldown| it.linger_seconds() / cooldown)
        })
        .finish()
}
