//! Which engine's reading a mod gets, and why.

use rayon::prelude::*;

use super::listing::Listing;
use super::text::{self, Line};
use crate::roster::{Engine, Level, Note};

/// The engine, and the note that says why.
pub fn choose(asked: Option<Engine>, listings: &[&Listing]) -> (Engine, Note) {
    let telling: Vec<_> = listings.par_iter().flat_map_iter(|listing| listing.steps().filter_map(needs)).collect();
    let [old, new] = [Engine::V3, Engine::V4].map(|engine| {
        let mut lines = telling.iter().filter(|found| found.0 == engine).map(|found| found.1);
        lines.next().map(|first| (first, 1 + lines.count()))
    });
    let engine = asked.unwrap_or(if old.is_some() && new.is_none() { Engine::V3 } else { Engine::V4 });
    let (suited, unsuited) = if engine == Engine::V3 { (old, new) } else { (new, old) };
    let other = if engine == Engine::V3 { Engine::V4 } else { Engine::V3 };
    let some = |(line, count): (Line, usize), engine| {
        let command = line.word(0).to_ascii_lowercase();
        let what = if command == "offense" { "a fractional `offense`".into() } else { format!("`{command}`") };
        match count {
            1 => format!("1 line works only in {engine} ({what})"),
            _ => format!("{count} lines work only in {engine} (such as {what})"),
        }
    };
    let why = match (asked, suited) {
        (Some(_), _) => "as asked".into(),
        (None, Some(lines)) => format!("because {}", some(lines, engine)),
        (None, None) => "the default".into(),
    };
    let though = unsuited.map(|lines| format!(", though {}", some(lines, other))).unwrap_or_default();
    let level = if unsuited.is_some() { Level::Warning } else { Level::Info };
    let place = unsuited.or(suited.filter(|_| asked.is_none())).map(|(line, _)| line.place());
    (engine, Note { place, ..Note::new(level, format!("read as OpenBOR {engine}, {why}{though}")) })
}

/// The only engine in which a line does what it says.
fn needs<'a>((line, command): (Line<'a>, &super::commands::Command)) -> Option<(Engine, Line<'a>)> {
    let engine = match command.name {
        "offense" => text::fraction(line.word(2)).filter(|factor| factor.fract() != 0.0).map(|_| Engine::V3),
        "delay" => line.has(1, "infinite").then_some(Engine::V4),
        _ => command.engine,
    };
    Some((engine?, line))
}
