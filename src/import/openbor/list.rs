//! What a mod says of itself: `models.txt`, `levels.txt` and `video.txt`.

use std::collections::HashMap;

use rayon::prelude::*;

use super::commands::{self, EQUAL_AIR_PAUSE, TYPE_MP};
use super::files::{self, Contents, Files};
use super::game::Listed;
use super::listing::Listing;
use super::reader::brief;
use super::text::{self, Text};
use crate::error::{Error, Place, Result};
use crate::roster::{Level, Note};

const MAX_MODELS: usize = 10_000;

/// The screen and the stage's depth of each `video` mode.
const VIDEO_MODES: [([i32; 2], [i32; 2]); 7] = [
    ([320, 240], [160, 232]),
    ([480, 272], [182, 264]),
    ([640, 480], [321, 465]),
    ([720, 480], [321, 465]),
    ([800, 480], [321, 465]),
    ([800, 600], [401, 582]),
    ([960, 540], [362, 524]),
];

/// The sources so far, layered.
#[derive(Default)]
pub struct Lists {
    pub models: Vec<Listed>,
    pub settings: Listing,
    pub notes: Vec<Note>,
    pub screen: Option<[i32; 2]>,
    pub depth: Option<[i32; 2]>,
}

/// A file that may hold a model.
struct Wanted {
    name: String,
    path: String,
    at_start: bool,
    /// Its line in the list, if there is a list.
    place: Option<Place>,
}

impl Lists {
    /// Lays one more source on top.
    pub fn add(&mut self, files: Files) -> Result<()> {
        let layer = &files.layers[files.home];
        let fail = |cause: &str, help: &str| Error::new(cause).at(Place::file(&*layer.name)).help(help);
        let no_list = || fail("there is no data/models.txt here", "give the folder that holds the mod's `data` folder");
        let wanted = match &layer.contents {
            Contents::List(path) => self.list(files.text(path).ok_or_else(no_list)??),
            Contents::Bare(paths) => paths.iter().map(|path| bare(path)).collect(),
            Contents::Patch if files.home == 0 => return Err(no_list()),
            Contents::Patch => Vec::new(),
        };
        if self.models.len() + wanted.len() > MAX_MODELS {
            return Err(fail(&format!("the limit is {MAX_MODELS} models"), "list only those that the game uses"));
        }
        let found: Vec<_> = wanted.into_par_iter().filter_map(|wanted| fetch(wanted, files)).collect();
        files.check_size()?;
        match layer.contents {
            Contents::Bare(_) if found.is_empty() => {
                let help = "give a mod's folder, its `models.txt`, a .pak, or a folder of model files";
                return Err(fail("there is no data/models.txt here, and no model file", help));
            }
            Contents::List(_) => self.stage(files),
            _ => {}
        }
        self.merge(found);
        let settings = Text::new(format!("settings of {}", layer.name).into(), layer.settings.clone())?;
        self.settings.add(settings, |line| Some(commands::of_settings(line.word(0))));
        Ok(())
    }

    fn list(&mut self, list: Text) -> Vec<Wanted> {
        let (mut wanted, mut seen) = (Vec::<Wanted>::new(), HashMap::new());
        for line in list.lines().filter(|line| line.has(0, "load") || line.has(0, "know")) {
            if wanted.len() > MAX_MODELS {
                break;
            }
            let (name, path, at_start) = (line.word(1).to_owned(), line.word(2).to_owned(), line.has(0, "load"));
            let first = *seen.entry(files::normal(&path).unwrap_or_else(|| path.clone())).or_insert(wanted.len());
            if let Some(first) = wanted.get_mut(first) {
                first.at_start |= at_start;
                self.notes.push(Note::new(Level::Warning, format!("`{path}` is listed twice")).at(line.place()));
            } else {
                wanted.push(Wanted { name, path, at_start, place: Some(line.place()) });
            }
        }
        self.settings.add(list, |line| Some(commands::of_settings(line.word(0))));
        wanted
    }

    /// A model replaces the one of its name from an earlier source.
    fn merge(&mut self, found: Vec<Listed>) {
        let by_name = self.models.iter().enumerate().rev().map(|(index, model)| (model.name.to_lowercase(), index));
        let (mut earlier, mut names): (HashMap<_, _>, HashMap<_, _>) = (by_name.collect(), HashMap::new());
        for model in found {
            let name = model.name.to_lowercase();
            let first = names.entry(name.clone()).or_insert_with(|| model.file.clone());
            if *first != model.file {
                let message = format!("the name `{}` finds {first}, which is listed first", model.name);
                self.notes.push(Note::new(Level::Warning, message).at(Place::file(model.file.clone())));
            }
            match earlier.remove(&name) {
                Some(index) => {
                    self.models[index] = Listed { at_start: model.at_start || self.models[index].at_start, ..model }
                }
                None => self.models.push(model),
            }
        }
    }

    /// The screen, and what the first game mode says of its first stage.
    fn stage(&mut self, files: Files) {
        let mut optional = |path| files.text(path)?.map_err(|error| self.notes.push(error.into())).ok();
        let (video, levels) = (optional("data/video.txt"), optional("data/levels.txt"));
        let pair = |words: [&str; 2]| {
            let [first, second] = words.map(|word| text::whole(word).filter(|it| (1.0..=30_000.0).contains(it)));
            Some([first? as i32, second? as i32])
        };
        if let Some(word) =
            video.as_ref().and_then(|it| it.lines().rfind(|line| line.has(0, "video"))).map(|it| it.word(1))
        {
            let mode = text::whole(word).and_then(|mode| VIDEO_MODES.get(mode as usize));
            (self.screen, self.depth) = match word.split_once('x') {
                Some(size) => (pair(size.into()), None),
                None => mode.copied().unzip(),
            };
        }
        let Some(levels) = levels else { return };
        let depth = levels.lines().take_while(|line| !line.has(0, "file")).filter(|line| line.has(0, "z")).last();
        // A stage that lies far below the screen needs a camera, and an arena has none.
        let lowest = self.screen.unwrap_or(VIDEO_MODES[0].0)[1] + 10;
        self.depth = depth
            .and_then(|line| pair([line.word(1), line.word(2)]))
            .filter(|[far, near]| far < near && *near <= lowest)
            .or(self.depth);
        let mut sets = 0;
        self.settings.add(levels, |line| {
            sets += u32::from(line.has(0, "set"));
            let mp = (line.has(0, TYPE_MP.name) && sets <= 1).then_some(&TYPE_MP);
            mp.or(line.has(0, EQUAL_AIR_PAUSE.name).then_some(&EQUAL_AIR_PAUSE))
        });
    }
}

fn bare(path: &str) -> Wanted {
    let name = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".txt").to_owned();
    Wanted { name, path: path.to_owned(), at_start: true, place: None }
}

/// Reads a model's file. With no list to say so, a file is a model only if it has an animation.
fn fetch(Wanted { name, path, at_start, place }: Wanted, files: Files) -> Option<Listed> {
    let Some(text) = files.text(&path) else {
        let cause = format!("{}'s file `{path}` is not in the mod", brief(&name));
        let listing = Err(Error::new(cause).at(place?).help("correct the path, or take the line out"));
        return Some(Listed {
            listed_as: name.clone(),
            name,
            file: path.into(),
            home: files.home,
            at_start,
            present: false,
            listing,
        });
    };
    let file = match &text {
        Ok(text) if place.is_none() && !text.lines().any(|line| line.has(0, "anim")) => return None,
        Ok(text) => text.file.clone(),
        Err(error) => error.place.as_ref().map_or_else(|| path.into(), |place| place.file.clone()),
    };
    let own_name = text.as_ref().ok().and_then(|text| text.lines().find(|line| line.has(0, "name")));
    let listed_as = name.clone();
    let name = own_name.map(|line| line.word(1)).filter(|it| !it.is_empty()).map_or(name, str::to_owned);
    let listing = text.and_then(|text| Listing::of_model(text, files));
    Some(Listed { name, listed_as, file, home: files.home, at_start, present: true, listing })
}
