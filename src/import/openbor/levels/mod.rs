//! `levels.txt` and the level files, as one player meets them.

mod file;
mod order;
mod spawn;

use std::collections::HashMap;
use std::sync::Arc;

use self::order::Order;
use super::files::{self, Files, Layer};
use super::game;
use super::list::Lists;
use super::reader::brief;
use super::script::Scripts;
use super::text::{self, Line};
use crate::error::{Error, Place, Result};
use crate::import::Source;
use crate::kernels::Arena;
use crate::kernels::model::{ModelId, Ticks};
use crate::kernels::wave::{Item, Scroll};
use crate::roster::{Grade, Level as Severity, Note, Roster};

const LEVEL_LIST: &str = "data/levels.txt";

/// A mod's levels.
pub struct Campaigns {
    /// The sets of `levels.txt`.
    pub difficulties: Vec<Difficulty>,
    pub screen: [i32; 2],
    /// There is no `nodropen`.
    pub respawn_topples: bool,
    /// There is no `nodropspawn`.
    pub enemies_drop: bool,
    /// Remarks on `levels.txt`.
    pub notes: Vec<Note>,
    /// A digest of all that was read from each source.
    pub hashes: Vec<String>,
}

/// A `set`.
pub struct Difficulty {
    pub name: String,
    pub place: Place,
    /// For each credit.
    pub lives: i32,
    pub credits: i32,
    pub levels: Vec<Listed>,
}

/// A `file` line.
pub struct Listed {
    /// As it is written.
    pub path: String,
    pub place: Place,
    pub depth: [i32; 2],
    /// The hero starts it with full health.
    pub opens_stage: bool,
    /// Unset if the file is missing.
    pub level: Option<Result<Arc<Level>>>,
}

/// A level file.
pub struct Level {
    pub file: Arc<str>,
    pub entries: Vec<Entry>,
    /// Those of the level as a whole.
    pub omissions: Vec<Omission>,
    pub scroll: Scroll,
    pub scroll_speed: f32,
    pub clock: Option<Ticks>,
    /// `spawn1`: from the screen's rear edge, from the back of the floor, and the height of a respawn.
    pub start: [f32; 3],
    /// `setweap`.
    pub weapon: u16,
    pub notes: Vec<Note>,
}

/// All from an opening command to its `at`.
pub struct Entry {
    pub at: i32,
    /// The line that opens it.
    pub place: Place,
    pub what: What,
    pub omissions: Vec<Omission>,
}

/// What an entry does.
pub enum What {
    Wait,
    Group([u32; 2]),
    Spawn(Box<Spawn>),
    /// Nothing that touches a fight.
    Other,
}

/// A `spawn` that one player meets.
#[derive(Default)]
pub struct Spawn {
    /// The model's name.
    pub name: String,
    pub alias: Option<String>,
    /// Set if it is put into the fight.
    pub actor: Option<ModelId>,
    /// It fights for the hero.
    pub ally: bool,
    /// It is an enemy, or may bring one, and cannot be put into the fight.
    pub unplayable: bool,
    /// X from the screen's left edge, height and depth.
    pub position: [f32; 3],
    pub right: bool,
    /// With its line, if the entry sets it.
    pub health: Option<(i32, Place)>,
    pub mp: Option<i32>,
    pub aggression: Option<i32>,
    pub boss: bool,
    /// The form that it starts in.
    pub weapon: u16,
    /// What it is, holds or drops that the hero can use.
    pub loot: Option<(ModelId, Item)>,
}

/// Something of a level that is not simulated.
#[derive(Clone, Debug)]
pub struct Omission {
    /// `hole`, `wall`, `obstacle`, `trap`, `weapon`, `item`, `exit`, `script`, `setting` or `spawn`.
    pub kind: &'static str,
    pub what: String,
    pub place: Place,
    /// What it makes of the figures that it touches.
    pub grade: Grade,
    /// The x that it lies between, if it lies anywhere.
    pub span: Option<[f32; 2]>,
}

impl Spawn {
    /// Whether it is put into the fight against the hero.
    pub fn is_enemy(&self) -> bool {
        self.actor.is_some() && !self.ally
    }
}

impl Omission {
    fn new(kind: &'static str, what: impl Into<String>, place: Place) -> Self {
        Self { kind, what: what.into(), place, grade: Grade::Partial, span: None }
    }
}

/// What reading a level file needs.
struct Context<'a> {
    files: Files<'a>,
    /// The first model of each name in the list, in lower case, and that of each file.
    by_listed_name: HashMap<String, &'a game::Listed>,
    by_file: HashMap<&'a str, &'a game::Listed>,
    roster: &'a Roster,
    scripts: Scripts,
    screen: [i32; 2],
}

/// Reads the levels that `levels.txt` lists. Each of the `unlisted` paths that it lacks and the mod has makes a set
/// of its own.
pub fn read(sources: &[Source], roster: &Roster, unlisted: &[String]) -> Result<Campaigns> {
    let layers = sources.iter().map(Layer::open).collect::<Result<Vec<_>>>()?;
    let no_mod = || Error::new("only an OpenBOR mod has levels").help("give a mod's folder or .pak");
    let files = Files { layers: &layers, home: layers.len().checked_sub(1).ok_or_else(no_mod)? };
    let mut lists = Lists::default();
    (0..layers.len()).try_for_each(|home| lists.add(Files { home, ..files }))?;
    let usual = Arena::default();
    let (screen, depth) = (lists.screen.unwrap_or([usual.width, usual.height]), lists.depth.unwrap_or(usual.depth));
    let by_listed_name = lists.models.iter().rev().map(|it| (it.listed_as.to_ascii_lowercase(), it)).collect();
    let by_file = lists.models.iter().rev().map(|it| (&*it.file, it)).collect();
    let context = Context { files, by_listed_name, by_file, roster, scripts: Scripts::default(), screen };

    let mut known = HashMap::new();
    let mut level = |path: &str| {
        let read = || Some(files.text(path)?.and_then(|text| file::read(&text, &context)).map(Arc::new));
        known.entry(files::normal(path)).or_insert_with(read).clone()
    };
    let mut order = Order::new(depth);
    if let Some(list) = files.text(LEVEL_LIST).transpose()? {
        list.lines().try_for_each(|line| order.read(line, &mut level))?;
    }
    let Order { mut difficulties, notes, .. } = order;
    for path in unlisted {
        let listed = difficulties.iter().flat_map(|it| &it.levels).any(|it| it.is_called(path));
        if let Some(found) = (!listed).then(|| level(path)).flatten().transpose()? {
            let place = Place::file(found.file.clone());
            let listed =
                Listed { path: path.clone(), place: place.clone(), depth, opens_stage: true, level: Some(Ok(found)) };
            difficulties.push(Difficulty { levels: vec![listed], ..Difficulty::new("unlisted", place) });
        }
    }
    files.check_size()?;
    let lacks = |name| lists.settings.last(name).is_none();
    let (respawn_topples, enemies_drop) = (lacks("nodropen"), lacks("nodropspawn"));
    let hashes = layers.iter().map(|layer| layer.hash().hash).collect();
    Ok(Campaigns { difficulties, screen, respawn_topples, enemies_drop, notes, hashes })
}

impl Difficulty {
    fn new(name: &str, place: Place) -> Self {
        Self { name: name.to_owned(), place, lives: 3, credits: 5, levels: Vec::new() }
    }
}

impl Listed {
    /// Its file's name without the folders and `.txt`.
    pub fn name(&self) -> &str {
        let name = self.path.trim_matches('"').rsplit(['/', '\\']).next().unwrap_or_default();
        name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("txt")).map_or(name, |(stem, _)| stem)
    }

    /// Whether this is its name, or its path or the end of that.
    pub fn is_called(&self, name: &str) -> bool {
        let [own, given] = [&self.path, name].map(|path| format!("/{}", files::normal(path).unwrap_or_default()));
        given.len() > 1 && (own.ends_with(&given) || own.ends_with(&(given + ".txt")))
    }
}

/// A word as a number of at most a million either way. Any other word is 0, and gets a note.
fn number(line: Line, index: usize, read: fn(&str) -> Option<f64>, notes: &mut Vec<Note>) -> f64 {
    const LIMIT: f64 = 1e6;
    let word = line.word(index);
    let value = read(word).unwrap_or(0.0).clamp(-LIMIT, LIMIT);
    if !word.is_empty() && read(word) != Some(value) {
        notes.push(Note::new(Severity::Warning, format!("`{}` is read as {value}", brief(word))).at(line.place()));
    }
    value
}

fn whole(line: Line, index: usize, notes: &mut Vec<Note>) -> i32 {
    number(line, index, text::whole, notes) as i32
}

fn fraction(line: Line, index: usize, notes: &mut Vec<Note>) -> f32 {
    number(line, index, text::fraction, notes) as f32
}
