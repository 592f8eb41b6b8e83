//! `levels.txt`: which levels each difficulty has, and in what order.

use std::sync::Arc;

use super::super::reader::brief;
use super::super::text::Line;
use super::{Difficulty, Level, Listed, Severity, whole};
use crate::error::{Error, Result};
use crate::roster::Note;

const MAX_LEVELS: usize = 2_000;
const MAX_SETS: usize = 200;

/// `levels.txt` as far as it has been read.
pub struct Order {
    pub difficulties: Vec<Difficulty>,
    pub notes: Vec<Note>,
    depth: [i32; 2],
    opens_stage: bool,
    count: usize,
}

impl Order {
    pub fn new(depth: [i32; 2]) -> Self {
        Self { difficulties: Vec::new(), notes: Vec::new(), depth, opens_stage: true, count: 0 }
    }

    /// The rest of its commands are for menus and the display.
    pub fn read(&mut self, line: Line, level: &mut impl FnMut(&str) -> Option<Result<Arc<Level>>>) -> Result<()> {
        let command = line.word(0).to_ascii_lowercase();
        let too_many = |most, what| {
            Error::new(format!("the limit is {most} {what}"))
                .at(line.place())
                .help("list only those that the game uses")
        };
        if command == "set" && self.difficulties.len() == MAX_SETS {
            return Err(too_many(MAX_SETS, "sets"));
        } else if command == "set" {
            let given = brief(line.word(1).trim_matches('"'));
            let taken = given.is_empty() || self.difficulties.iter().any(|it| it.name.eq_ignore_ascii_case(given));
            let name = if taken { format!("{given}#{}", self.difficulties.len() + 1) } else { given.to_owned() };
            self.difficulties.push(Difficulty::new(&name, line.place()));
            self.opens_stage = true;
        }
        if !["file", "z", "lives", "credits", "next", "end", "branch"].contains(&&*command) {
            return Ok(());
        }
        let no_set = || Error::new(format!("`{command}` comes before any `set`")).help("put `set NAME` above it");
        let difficulty = self.difficulties.last_mut().ok_or_else(|| no_set().at(line.place()))?;
        let mut number = |index| whole(line, index, &mut self.notes);
        match &*command {
            "file" if self.count == MAX_LEVELS => return Err(too_many(MAX_LEVELS, "levels")),
            "file" => {
                let (path, opens_stage) = (line.word(1).to_owned(), std::mem::take(&mut self.opens_stage));
                let level = level(&path);
                difficulty.levels.push(Listed { path, place: line.place(), depth: self.depth, opens_stage, level });
                self.count += 1;
            }
            "z" => match [number(1), number(2)] {
                [back, front] if 0 <= back && back <= front => self.depth = [back, front],
                _ => {
                    let error = Error::new("this `z` leaves no floor").at(line.place());
                    return Err(error.help("give the least depth and then the greatest, as in `z 160 232`"));
                }
            },
            "lives" => difficulty.lives = Some(number(1)).filter(|lives| *lives != 0).map_or(3, |lives| lives.max(1)),
            "credits" => difficulty.credits = Some(number(1)).filter(|it| *it != 0).map_or(5, |credits| credits.max(1)),
            "branch" => {
                let message = format!("{} has branches; its levels are played in the order listed", difficulty.name);
                if !self.notes.iter().any(|note| note.message == message) {
                    self.notes.push(Note::new(Severity::Warning, message).at(line.place()));
                }
            }
            _ => self.opens_stage = true,
        }
        Ok(())
    }
}
