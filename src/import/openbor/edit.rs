//! Writes a value into a mod's text: over its word, or on a line of its own.

use super::commands::{self, Command};
use super::fields::Field::{self, *};
use super::fields::Scope;
use super::game::Mod;
use super::listing::Listing;
use super::text::Line;
use super::{header, names, trace};
use crate::roster::{Game, Owner, Revision, Rewrite, Rewrites, Value};

/// The commands with a reading of their own whose words are these fields' all the same.
const SPELLED: &[(&str, &[Field])] = &[
    ("mpset", &header::MP_SET),
    ("defense", &header::DEFENSE),
    ("jumpframe", &[JumpFrame, JumpY, JumpX, JumpZ]),
    ("nopassiveblock", &[NoPassiveBlock]),
    ("blockback", &[BlockBack]),
    ("holdblock", &[HoldBlock]),
    ("weaploss", &[WeapLoss]),
];

struct Editor<'a> {
    game: &'a Mod,
    revision: &'a Revision<'a>,
    listing: &'a Listing,
    /// The step at which the value is given, or is to be.
    step: u32,
    subject: u16,
    field: Field,
}

pub fn rewrite(game: &Mod, revision: &Revision) -> Option<Rewrites> {
    let (step, subject, field) = trace::unpack(revision.value.slot);
    let listing = match revision.value.owner {
        Owner::Global => &game.settings,
        Owner::Model(id) => game.listing(id).ok()?,
    };
    let (line, rewrite) = Editor { game, revision, listing, step, subject, field }.rewrite()?;
    Some(vec![(line.place(), rewrite)])
}

/// The lines in the order in which they are read, a parent's in place of its `subclass`.
fn steps<'a>(game: &'a Mod, listing: &'a Listing) -> Vec<(Line<'a>, &'static Command)> {
    let with_parent = |(line, command): (Line<'a>, &'static Command)| {
        let parent = game.find(line.word(1)).filter(|_| command.name == "subclass");
        let inherited = parent.and_then(|id| game.listing(id).ok()).map(|listing| steps(game, listing));
        [(line, command)].into_iter().chain(inherited.unwrap_or_default())
    };
    listing.steps().flat_map(with_parent).collect()
}

fn below<'a>(line: Line<'a>, text: String) -> (Line<'a>, Rewrite) {
    (line, Rewrite::Below(line.span(0).start, text))
}

fn above<'a>(line: Line<'a>, text: String) -> (Line<'a>, Rewrite) {
    (line, Rewrite::Above(line.span(0).start, text))
}

impl<'a> Editor<'a> {
    fn rewrite(&self) -> Option<(Line<'a>, Rewrite)> {
        let Value { place, word, owner, .. } = &self.revision.value;
        let steps = steps(self.game, self.listing);
        let Some(&(line, command)) = steps.get((self.step as usize).wrapping_sub(1)) else { return self.in_header() };
        // Other models read a line that is inherited or included, so this one gets a line of its own.
        let borrowed = *owner != Owner::Global && line.place().file != self.listing.texts().first()?.file;
        if borrowed && self.is_of_header() && !self.field.is_inherited() {
            return self.in_header();
        }
        if let Some(index) = *word {
            return Some((line, self.over_word(line, index)));
        }
        let (name, words) = self.command()?;
        let text = format!("{name}{}{words}", line.gap());
        Some(match command.name {
            same if same == name && place.is_some() => {
                (line, Rewrite::Replace(line.span(0).start..line.span(usize::MAX).end, text))
            }
            "frame" if self.subject > 0 || self.listing.count("collision.index") > 0 => {
                above(line, format!("collision.index{}{}\n{text}", line.gap(), self.subject))
            }
            "frame" => above(line, text),
            _ => below(line, text),
        })
    }

    fn is_of_header(&self) -> bool {
        matches!(self.field.spec().scope, Scope::Model | Scope::Defense | Scope::Offense)
    }

    fn over_word(&self, line: Line, index: usize) -> Rewrite {
        let (value, old) = (&self.revision.value, line.word(index));
        if old.ends_with('%') && self.field.spec().unit.parse("100%") == Some(1.0) {
            return Rewrite::Replace(line.span(index), format!("{}%", (value.value * 100.0) as f32));
        } else if !old.is_empty() {
            return Rewrite::Replace(line.span(index), value.value.to_string());
        }
        // The line grows, once, by all the words that it lacks. One that is left out counts as 0.
        let numbers = self.game.numbers(value.owner, self.revision.edits, None);
        let here = numbers.iter().flat_map(|it| &it.values).filter(|it| it.place == value.place && it.value != 0.0);
        let given = Vec::from_iter(here.chain([value]).filter_map(|it| Some((it.word?, it.value))));
        let missing = line.words_from(0).count()..=given.iter().map(|it| it.0).max().unwrap_or(index);
        let word = |index| format!(" {}", given.iter().find(|it| it.0 == index).map_or(0.0, |it| it.1));
        let end = line.span(usize::MAX).end;
        Rewrite::Replace(end..end, missing.map(word).collect())
    }

    /// A new line among the settings, or in the model's own header: at its top if others take their defaults from it.
    fn in_header(&self) -> Option<(Line<'a>, Rewrite)> {
        let (name, words) = self.command()?;
        let texts = self.listing.texts();
        let own = match self.revision.value.owner {
            Owner::Global => texts.iter().rfind(|it| it.file.to_lowercase().ends_with("models.txt"))?,
            Owner::Model(_) => texts.first()?,
        };
        let ends = |line: &Line| ["anim", "@end", "@script"].iter().any(|it| line.has(0, it) || line.has(1, it));
        let header = Vec::from_iter(own.lines().take_while(|line| !ends(line)));
        let first = own.lines().next()?;
        let text = format!("{name}{}{words}", first.gap());
        Some(match header.last() {
            Some(last) if self.is_of_header() && self.step != trace::START => below(*last, text),
            _ if first.has(0, "name") => below(first, text),
            _ => above(first, text),
        })
    }

    /// A command of this engine that gives the value, and its words.
    fn command(&self) -> Option<(&'static str, String)> {
        let (spec, value) = (self.field.spec(), self.revision.value.value);
        let global = spec.scope == Scope::Global;
        let known = |name: &&str| {
            let command = if global { commands::of_settings(name) } else { commands::of_model(name) };
            command.engine.is_none_or(|only| only == self.game.engine)
        };
        let typed = matches!(spec.scope, Scope::Defense | Scope::Offense);
        let types = typed.then(|| names::damage_types_name(names::damage_types_of(self.subject)));
        let (name, words) = if self.field == BlockFlags {
            let flags = header::BLOCK_FLAGS.iter().filter(|(_, flag)| flag.bits() & value as u8 != 0);
            let words = flags.map(|(word, _)| *word).chain((value == 0.0).then_some("none"));
            (Some("block_config").filter(known)?, words.map(str::to_owned).collect())
        } else if let Some(name) = spec.commands().find(known) {
            (name, vec![value.to_string()])
        } else {
            let mut lists = commands::of_several_numbers().chain(SPELLED.iter().copied());
            let (name, fields) = lists.find(|(name, fields)| fields.contains(&self.field) && known(name))?;
            (name, self.words(name, fields)?)
        };
        Some((name, Vec::from_iter(types.into_iter().chain(words)).join(" ")))
    }

    /// The words of a command that gives several fields, without those at its end that go without saying.
    fn words(&self, name: &str, fields: &[Field]) -> Option<Vec<String>> {
        let Revision { path, value, edits, .. } = self.revision;
        let prefix = path.strip_suffix(self.field.spec().name)?;
        let now = |field: &Field| {
            let number =
                self.game.numbers(value.owner, edits, Some(&format!("{prefix}{}", field.spec().name))).pop()?;
            let earlier = number.values.iter().rfind(|it| trace::unpack(it.slot).0 <= self.step);
            earlier.or(number.values.first()).map(|it| it.value)
        };
        let values = fields.iter().map(now).collect::<Option<Vec<_>>>()?;
        let least = fields.iter().position(|field| *field == self.field)? + 1;
        let count = match name {
            // Only the first word that it lacks counts as 0.
            "defense" => least + values[least..].iter().take_while(|it| **it != 0.0).count(),
            "jumpframe" => values.len(),
            _ => values.iter().rposition(|it| *it != 0.0).map_or(least, |last| least.max(last + 1)),
        };
        Some(values[..count].iter().map(f64::to_string).collect())
    }
}
