//! Whether a script is plainly cosmetic. We run none, so any other lowers a grade.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use super::files::{self, Files};
use super::program::{Call, Program};
use super::reader::brief;
use super::text::Line;
use crate::roster::Harm;

const MAX_IMPORTS: usize = 1000;

/// The beginnings of the engine's functions that only read, draw, or keep a script's own notes.
const HARMLESS_STARTS: &str = "get draw check str";

const HARMLESS: &str = "abs acos add allocscreen allocscript array asin atan changedrawmethod changelight \
    changepalette changeshadowcolor changeshadowopacity changetextobjproperty \
    clearglobalvar clearindexedvar clearlocalvar clearscreen clearspriteq cleartextobj cos delete fademusic fadeout \
    finditem findtarget free isarray isempty isfirst islast key loadmodel loadsample loadsprite log next \
    openborconstant openborvariant pausemusic pausesample pausesamples playerkeys playmusic playsample pow previous \
    querychannel rand reset rgbcolor round set set_drawmethod_property setdrawmethod setentityvar setglobalvar \
    setindexedvar setlocalvar setmusictempo setmusicvolume setscriptvar settextobj sin size sqrt srand stopchannel \
    trunc typeof unloadsample value";

/// The calls that set a property, and the properties that only change what is seen or scored.
const SETTERS: [(&str, &str); 3] = [
    (
        "changeentityproperty",
        "alpha blink colourmap colourtable drawmethod gfxshadow icon map name nolife score setlayer shadow \
         shadowbase sortid",
    ),
    ("changelevelproperty", "quake rock bgspeed vbgspeed"),
    ("changeplayerproperty", "colourmap name score"),
];

/// Why a script is not plainly cosmetic.
pub struct Verdict {
    pub why: String,
    pub harm: Harm,
}

/// The script files read so far.
#[derive(Default)]
pub struct Scripts(Mutex<HashMap<SourceAndPath, Option<Arc<Program>>>>);
type SourceAndPath = (usize, String);

/// A script with all that it imports.
#[derive(Default)]
pub struct Library {
    programs: Vec<Arc<Program>>,
    /// The first file that could not be read.
    missing: Option<String>,
}

impl Scripts {
    /// Adds the script that a hook's line names or holds.
    pub fn extend_by_line(&self, library: &mut Library, line: Line, files: Files) {
        match (0..2).find(|index| line.has(*index, "@script")) {
            Some(index) => self.extend(library, Arc::new(Program::parse(line.word(index + 1))), files),
            None => self.extend_by_path(library, line.word(1), files),
        }
    }

    pub fn extend_by_path(&self, library: &mut Library, path: &str, files: Files) {
        self.extend(library, Arc::new(Program { imports: vec![path.to_owned()], ..Program::default() }), files);
    }

    fn extend(&self, library: &mut Library, first: Arc<Program>, files: Files) {
        let mut waiting = vec![first];
        while let Some(program) = waiting.pop() {
            if library.programs.iter().any(|known| Arc::ptr_eq(known, &program)) {
                continue;
            }
            for path in &program.imports {
                match self.file(path, files).filter(|_| library.programs.len() < MAX_IMPORTS) {
                    Some(imported) => waiting.push(imported),
                    None => library.missing = library.missing.take().or_else(|| Some(path.clone())),
                }
            }
            library.programs.push(program);
        }
    }

    fn file(&self, path: &str, files: Files) -> Option<Arc<Program>> {
        let mut read = self.0.lock().expect("no thread panics while it holds the lock");
        let parse = || Some(Arc::new(Program::parse(&files.read(path)?.ok()?.1)));
        read.entry((files.home, files::normal(path)?)).or_insert_with(parse).clone()
    }
}

impl Library {
    /// Judges what runs when the script itself does.
    pub fn judge_main(&self) -> Option<Verdict> {
        let entries = ["?main", "?oncreate", "?ondestroy"].map(|name| Call { name: name.into(), property: None });
        let found = self.judge(entries.iter().chain(self.programs.iter().flat_map(|program| &program.loose)));
        found
            .or_else(|| Some(Verdict { why: format!("`{}` is missing", self.missing.as_ref()?), harm: Harm::Possible }))
    }

    /// Judges the `@cmd` or the `@script` block of an animation.
    pub fn judge_line(&self, line: Line) -> Option<Verdict> {
        if line.has(0, "@script") {
            return self.judge(&Program::parse(line.word(1)).loose);
        }
        // Its arguments may be calls too.
        let arguments = line.words_from(2).collect::<Vec<_>>().join(",");
        self.judge(&Program::parse(&format!("{}({arguments})", line.word(1))).loose)
            .filter(|_| !line.word(1).is_empty())
    }

    fn judge<'a>(&'a self, calls: impl IntoIterator<Item = &'a Call>) -> Option<Verdict> {
        let (mut waiting, mut seen): (Vec<_>, _) = (calls.into_iter().collect(), HashSet::new());
        let mut worst: Option<(Harm, &Call)> = None;
        while let Some(call) = waiting.pop() {
            let name = call.name.trim_start_matches('?');
            let mut bodies = self.programs.iter().filter_map(|it| it.functions.get(name)).peekable();
            if bodies.peek().is_some() {
                if seen.insert(name) {
                    waiting.extend(bodies.flatten());
                }
            } else if let Some(harm) = harm(call, self.missing.is_some())
                && worst.is_none_or(|(known, _)| harm >= known)
            {
                worst = Some((harm, call));
            }
        }
        let (harm, Call { name, property }) = worst?;
        let why = match (&self.missing, property.as_ref().filter(|_| SETTERS.iter().any(|setter| setter.0 == name))) {
            (_, Some(property)) => format!("it sets `{}`", brief(property)),
            (Some(path), None) if harm == Harm::Possible => format!("`{name}` may be in `{path}`, which is missing"),
            _ => format!("it calls `{}`", brief(name)),
        };
        Some(Verdict { why, harm })
    }
}

/// What a call to something that the scripts do not define can do. `None` is nothing that touches a fight.
fn harm(Call { name, property }: &Call, incomplete: bool) -> Option<Harm> {
    let among = |list: &str, word: &str| list.split_ascii_whitespace().any(|it| it == word);
    let property = property.as_deref();
    // Where a file is missing, a name like the engine's may be a function of the mod's.
    let reads = HARMLESS_STARTS.split(' ').any(|start| name.starts_with(start))
        && (!incomplete || name.ends_with("property") || name.ends_with("var"));
    if name.starts_with('?') || reads || among(HARMLESS, name) {
        return None;
    }
    match (name.as_str(), SETTERS.iter().find(|setter| setter.0 == name)) {
        (_, Some((_, cosmetic))) if property.is_some_and(|it| among(cosmetic, it)) => None,
        ("damageentity" | "projectile", _) => Some(Harm::Damage),
        (_, Some(_)) if matches!(property, Some("health" | "damage_on_landing")) => Some(Harm::Damage),
        (_, Some(_)) if property.is_some() => Some(Harm::Other),
        ("killentity" | "tossentity" | "bindentity" | "updateframe" | "setidle", _) => Some(Harm::Other),
        _ => Some(Harm::Possible),
    }
}
