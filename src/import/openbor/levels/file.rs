//! One level file: its settings, its scenery and its entries.

use super::super::reader::brief;
use super::super::script::Library;
use super::super::text::{self, Line, Text};
use super::{Context, Entry, Level, Omission, Severity, What, fraction, spawn, whole};
use crate::error::{Error, Result, nearest};
use crate::kernels::model::{TICKS_PER_SECOND, Ticks};
use crate::kernels::wave::Scroll;
use crate::roster::Note;

const MAX_ENTRIES: usize = 10_000;
const MAX_NOTES: usize = 100;
/// The level's clock counts down one in two seconds.
const CLOCK_UNIT: Ticks = 2 * TICKS_PER_SECOND;
/// The width of a hole that gives none.
const HOLE_WIDTH: f32 = 287.0;

/// Each starts an entry, and throws away one that is open.
const OPENERS: &str =
    "spawn group wait blockade canjoin light nojoin scrollx scrollz setpalette shadowalpha shadowcolor shadowopacity";
const OF_A_SPAWN: &str = "2pspawn 3pspawn 4pspawn aggression alias boss coords flip health item itemhealth mp weapon \
    spawnscript @script faction_group_damage_direct faction_group_damage_indirect faction_group_hostile \
    faction_group_member faction_type_damage_direct faction_type_damage_indirect faction_type_hostile";
const OF_THE_LEVEL: &str = "at basemap blocked direction endhole endlevelscript facing gravity hole keyscript \
    levelscript maxfallspeed maxtossspeed noreset scrollspeed settime setweap spawn1 type updatedscript updatescript wall";
/// Pictures, sounds, menus, and what is only for further players.
const WITHOUT_EFFECT: &str = "2phealth 2pitem 3phealth 3pitem 4phealth 4pitem allowselect alpha alphamask background \
    bglayer bgspeed bossmusic cameraoffset cameratype credit dying fglayer frontpanel itemalias itemalpha itemmap \
    itemtrans layer load loadingbg map mirror music musicfade nofadeout nohit nolife nopause nosave noscreenshot noslow \
    notime order palette panel rock score spawn2 spawn3 spawn4 stagenumber vbgspeed water";

const DIRECTIONS: &[(&str, Scroll)] = &[
    ("right", Scroll::Right),
    ("both", Scroll::Right),
    ("rightleft", Scroll::Right),
    ("left", Scroll::Left),
    ("leftright", Scroll::Left),
    ("up", Scroll::Lift),
    ("down", Scroll::Lift),
    ("in", Scroll::Depth),
    ("out", Scroll::Depth),
    ("inout", Scroll::Depth),
    ("outin", Scroll::Depth),
];

pub fn read(text: &Text, context: &Context) -> Result<Level> {
    let mut level = Level {
        file: text.file.clone(),
        entries: Vec::new(),
        omissions: Vec::new(),
        scroll: Scroll::Right,
        scroll_speed: 1.0,
        clock: Some(100 * CLOCK_UNIT),
        start: [20.0, 5.0, context.screen[1] as f32 + 60.0],
        weapon: 0,
        notes: Vec::new(),
    };
    // The lines of the entry that is open, its opener first.
    let mut open: Vec<Line> = Vec::new();
    for line in text.lines() {
        let among = |list: &str| list.split_ascii_whitespace().any(|word| line.has(0, word));
        if among(OPENERS) {
            level.drop_unclosed(&std::mem::replace(&mut open, vec![line]));
        } else if line.has(0, "at") {
            level.close(&std::mem::take(&mut open), line, context)?;
        } else if among(OF_THE_LEVEL) {
            level.set(line, context);
        } else if among(OF_A_SPAWN) && open.first().is_some_and(|opener| opener.has(0, "spawn")) {
            open.push(line);
        } else if among(OF_A_SPAWN) {
            level.warn(line, format!("`{}` belongs to no `spawn`, and does nothing", line.word(0)));
        } else if !among(WITHOUT_EFFECT) && level.notes.len() < MAX_NOTES {
            let known = [OPENERS, OF_A_SPAWN, OF_THE_LEVEL, WITHOUT_EFFECT].into_iter().flat_map(str::split_whitespace);
            let (word, nearest) = (brief(line.word(0)), nearest(line.word(0), known).remove(0));
            level.warn(
                line,
                format!("`{word}` is not a command of a level, and does nothing; the nearest is `{nearest}`"),
            );
        }
    }
    level.drop_unclosed(&open);
    level.notes.truncate(MAX_NOTES);
    Ok(level)
}

/// What a hook or a block leaves out, unless it is cosmetic.
pub fn script(line: Line, context: &Context) -> Option<Omission> {
    let mut library = Library::default();
    context.scripts.extend_by_line(&mut library, line, context.files);
    let what = format!("`{}` is not run: {}", line.word(0).to_ascii_lowercase(), library.judge_main()?.why);
    Some(Omission::new("script", what, line.place()))
}

impl Level {
    fn warn(&mut self, line: Line, message: String) {
        self.notes.push(Note::new(Severity::Warning, message).at(line.place()));
    }

    fn drop_unclosed(&mut self, lines: &[Line]) {
        if let Some(opener) = lines.first() {
            self.warn(*opener, format!("this `{}` has no `at`, so it never happens", opener.word(0)));
        }
    }

    fn close(&mut self, lines: &[Line], closer: Line, context: &Context) -> Result<()> {
        if self.entries.len() == MAX_ENTRIES {
            let error = Error::new(format!("the limit is {MAX_ENTRIES} entries a level"));
            return Err(error.at(closer.place()).help("split the level in two"));
        }
        let (opener, mut omissions) = (*lines.first().unwrap_or(&closer), Vec::new());
        let what = if opener.has(0, "spawn") {
            spawn::read(lines, context, &mut omissions, &mut self.notes)
                .map_or(What::Other, |it| What::Spawn(it.into()))
        } else if opener.has(0, "group") {
            let [least, most] = [1, 2].map(|index| whole(opener, index, &mut self.notes));
            What::Group([if least < 1 { 100 } else { least as u32 }, most.max(1) as u32])
        } else if opener.has(0, "wait") {
            What::Wait
        } else {
            What::Other
        };
        self.entries.push(Entry { at: whole(closer, 1, &mut self.notes), place: opener.place(), what, omissions });
        Ok(())
    }

    fn set(&mut self, line: Line, context: &Context) {
        let (command, notes) = (line.word(0).to_ascii_lowercase(), &mut self.notes);
        let written = || Vec::from_iter(line.words_from(0).take(4).map(brief)).join(" ");
        let setting = |why: &str| Some(Omission::new("setting", format!("`{}` {why}", written()), line.place()));
        let omission = match &*command {
            "hole" | "wall" => {
                let [x, _, corners @ ..] = [1, 2, 3, 4, 5, 6].map(|index| fraction(line, index, notes));
                let kind = if command == "hole" { "hole" } else { "wall" };
                let usual = if kind == "hole" && corners == [0.0; 4] { HOLE_WIDTH } else { 0.0 };
                let span = [x + corners[0].min(corners[1]), x + corners[2].max(corners[3]) + usual];
                Some(Omission { span: Some(span), ..Omission::new(kind, format!("a {kind} at x = {x}"), line.place()) })
            }
            "basemap" => Some(Omission::new("wall", "sloping ground", line.place())),
            "blocked" | "endhole" | "facing" | "noreset" | "type" if (1..4).all(|it| whole(line, it, notes) == 0) => {
                None
            }
            "blocked" => Some(Omission::new("wall", "a wall at the level's end", line.place())),
            "endhole" => Some(Omission::new("hole", "a hole at the level's end", line.place())),
            "direction" => {
                self.scroll = text::keyword(line.word(1), DIRECTIONS).unwrap_or_else(|| {
                    let message = format!("`{}` is not a direction, and changes nothing", brief(line.word(1)));
                    notes.push(Note::new(Severity::Warning, message).at(line.place()));
                    self.scroll
                });
                setting("is played on one screen, and he goes on only when it is clear")
                    .filter(|_| self.scroll == Scroll::Depth)
            }
            "scrollspeed" => return self.scroll_speed = fraction(line, 1, notes).max(0.0),
            "settime" => {
                let units = Some(whole(line, 1, notes)).filter(|units| (0..=100).contains(units)).unwrap_or(100);
                return self.clock = (units > 0).then_some(units * CLOCK_UNIT);
            }
            "spawn1" => {
                let [x, z, y] = [1, 2, 3].map(|index| whole(line, index, notes) as f32);
                let given = |value: f32, usual| if value == 0.0 { usual } else { value };
                let height = if y < 0.0 { context.screen[1] as f32 + 60.0 } else { y };
                return self.start = [given(x, 20.0), given(z, 5.0), height];
            }
            "setweap" => {
                self.weapon = u16::try_from(whole(line, 1, notes)).unwrap_or(0);
                setting("arms the hero afresh for each wave and each life").filter(|_| self.weapon > 0)
            }
            hook if hook.ends_with("script") => script(line, context),
            _ => setting("is not simulated"),
        };
        self.omissions.extend(omission);
    }
}
