//! Small mods written in the tests.

use guardbreak::import::{Engine, Source, load};
use guardbreak::kernels::model::{Animation, Model};
use guardbreak::roster::Roster;

/// The four real mods in the shared corpus.
pub const MODS: [&str; 4] = ["beats-of-rage", "tmnt-red-sky-battle", "ultimate-alliance", "golden-axe-hackjob"];

/// The least that makes an enemy a fighter. More lines can follow.
pub const FIGHTER: &str = "type enemy\nhealth 20\nanim idle\ndelay 5\nbbox 1 1 9 9\nframe none\n";

/// A mod whose list has these settings and knows each file that ends in `.txt`, by that name.
pub fn source(settings: &str, files: &[(&str, &str)]) -> Source {
    let names = files.iter().filter_map(|(path, _)| path.strip_suffix(".txt"));
    let list: String = names.map(|name| format!("know {name} data/{name}.txt\n")).collect();
    let files = files.iter().map(|(path, text)| (format!("data/{path}"), text.to_string()));
    Source::memory("mod", files.chain([("data/models.txt".into(), format!("{settings}\n{list}"))]))
}

pub fn roster(engine: Option<Engine>, settings: &str, files: &[(&str, &str)]) -> Roster {
    load(&[source(settings, files)], engine).unwrap()
}

pub fn corpus(name: &str, engine: Option<Engine>) -> Option<Roster> {
    Some(load(&[Source::path(crate::shared(&format!("corpus/openbor/{name}"))?)], engine).unwrap())
}

pub fn model<'a>(roster: &'a Roster, name: &str) -> &'a Model {
    roster.model(roster.find(name).unwrap())
}

pub fn animation<'a>(roster: &'a Roster, name: &str, anim: &str) -> &'a Animation {
    model(roster, name).animation(roster.find_anim(roster.find(name).unwrap(), anim).unwrap()).unwrap()
}

/// Every note, a line each.
pub fn notes(roster: &Roster) -> String {
    roster.notes().iter().map(|note| format!("{note}\n")).collect()
}

#[track_caller]
pub fn assert_has(text: impl std::fmt::Display, part: &str) {
    assert!(text.to_string().contains(part), "no `{part}` in:\n{text}");
}
