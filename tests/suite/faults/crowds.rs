//! A fight that outgrows its buffers stops whatever plays it.

use guardbreak::import::Source;
use guardbreak::{Scenario, World};

use super::Desk;

/// A `sower` and each of its seeds make another seed as they appear.
fn desk() -> Desk {
    let body = "offset 0 0\nbbox -10 -60 20 60\ndelay 10\n";
    let moves = format!("anim walk\n{body}frame none\nanim attack1\n{body}attack 0 -60 40 20 1\nframe none\n");
    let idle = |sows| format!("anim idle\nloop 1\n{sows}{body}frame none\nframe none\n");
    let sows = "subentity seed\nspawnframe 1 0 0 0 0\n";
    Desk::with([
        ("mod/data/models.txt", "load hero data/hero.txt\nload sower data/sower.txt\nload seed data/seed.txt".into()),
        ("mod/data/hero.txt", format!("name hero\ntype player\nhealth 900\n{}{moves}", idle(""))),
        ("mod/data/sower.txt", format!("name sower\ntype enemy\nhealth 900\n{}{moves}", idle(sows))),
        ("mod/data/seed.txt", format!("name seed\ntype none\n{}", idle(sows))),
        ("mod/data/levels.txt", "set Only\nfile data/field.txt".into()),
        ("mod/data/field.txt", "spawn sower\ncoords 200 190\nat 0\nwait\nat 0\nspawn sower\nat 100".into()),
    ])
}

#[test]
fn every_command_that_plays_it_is_refused() {
    let desk = desk();
    for line in [
        "run mod --team hero --team sower --fights 2",
        "trace mod --team hero --team sower --fight 0",
        "matrix mod --fights 2",
        "exploits mod --fights 2",
        "levels mod --fights 2",
        "trace mod --level field --wave 1",
        "trace mod --level field --wave 2",
    ] {
        desk.refuses(line, "has over 1024 entities at once");
    }
}

#[test]
fn a_world_can_no_longer_be_read() {
    let desk = desk();
    let teams = ["hero", "sower"].map(|team| team.parse().unwrap()).into();
    let sources = vec![Source::path(desk.at("mod"))];
    let mut world = World::new(&Scenario { sources, teams, ..Scenario::default() }, 0..1).unwrap();
    assert!(world.check().is_ok());
    world.finish();
    assert!(world.check().is_err_and(|error| error.cause.contains("has over 1024 entities at once")));
    assert_eq!(world.tallies(0).err(), world.check().err());
}
