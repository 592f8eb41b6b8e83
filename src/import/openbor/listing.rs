//! The lines of a file that matter, each with its command looked up.

use super::commands::{self, Command};
use super::files::Files;
use super::text::{Line, Text};
use crate::error::{Error, Result};

const MAX_INCLUDE_DEPTH: usize = 8;
const MAX_INCLUDES: usize = 64;

#[derive(Default)]
pub struct Listing {
    texts: Vec<Text>,
    /// Each step's text, its line there, and its command.
    steps: Vec<(u32, u32, &'static Command)>,
}

impl Listing {
    /// A model's file, with each `@include` read in place.
    pub fn of_model(text: Text, files: Files) -> Result<Self> {
        let mut listing = Self::default();
        listing.splice(text, files, &mut 0, 0)?;
        Ok(listing)
    }

    /// Returns whether an `@end` was met.
    fn splice(&mut self, text: Text, files: Files, includes: &mut usize, depth: usize) -> Result<bool> {
        let (index, count) = (self.texts.len(), text.lines().count());
        self.texts.push(text);
        for number in 0..count {
            let line = self.texts[index].line(number);
            if line.has(0, "@end") {
                return Ok(true);
            } else if line.has(0, "@include") {
                let fail = |cause: String, help| Error::new(cause).at(line.place()).help(help);
                *includes += 1;
                if depth == MAX_INCLUDE_DEPTH || *includes > MAX_INCLUDES {
                    let cause = format!("the limits of `@include` are {MAX_INCLUDES} files, {MAX_INCLUDE_DEPTH} deep");
                    return Err(fail(cause, "check that no file includes itself"));
                }
                let missing = || fail(format!("`{}` is not in the mod", line.word(1)), "correct the path");
                if self.splice(files.text(line.word(1)).ok_or_else(missing)??, files, includes, depth + 1)? {
                    return Ok(true);
                }
            } else {
                self.push(index, number, commands::of_model(line.word(0)));
            }
        }
        Ok(false)
    }

    /// Adds the lines of a text for which `command` gives one.
    pub fn add(&mut self, text: Text, mut command: impl FnMut(Line) -> Option<&'static Command>) {
        for (number, line) in text.lines().enumerate() {
            if let Some(command) = command(line) {
                self.push(self.texts.len(), number, command);
            }
        }
        self.texts.push(text);
    }

    fn push(&mut self, text: usize, line: usize, command: &'static Command) {
        if !matches!(command.action, commands::Action::Nothing) || command.engine.is_some() {
            self.steps.push((text as u32, line as u32, command));
        }
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (Line<'_>, &'static Command)> {
        self.steps.iter().map(|&(text, line, command)| (self.texts[text as usize].line(line as usize), command))
    }

    /// The files that it was made of. A model's own is the first.
    pub fn texts(&self) -> &[Text] {
        &self.texts
    }

    pub fn count(&self, name: &str) -> usize {
        self.steps.iter().filter(|step| step.2.name == name).count()
    }

    /// Whether a switch is on that changes no fight, and so is not among the steps.
    pub fn shows(&self, name: &str) -> bool {
        self.last(name).is_some_and(|line| !["", "0"].contains(&line.word(1)))
    }

    /// The last line with this command, among the steps or not.
    pub fn last(&self, name: &str) -> Option<Line<'_>> {
        self.texts.iter().flat_map(Text::lines).rfind(|line| line.has(0, name))
    }

    /// The lines with this command.
    pub fn lines<'a>(&'a self, name: &'a str) -> impl DoubleEndedIterator<Item = Line<'a>> {
        let steps = self.steps.iter().filter(move |step| step.2.name == name);
        steps.map(|&(text, line, _)| self.texts[text as usize].line(line as usize))
    }
}
