//! Writes a value of a roster into its TOML file or its sheet, or into a roster that is layered on them.

use super::cell::{self, Suffix};
use super::draft::Layout;
use super::file::ROLES;
use super::game::Native;
use super::keys::Key;
use super::names::folded;
use super::recipe::{Base, Header, Short};
use super::section::{Leaf, Section, walk};
use super::shape::Shaped;
use super::toml_edit::{self, dotted};
use crate::Place;
use crate::import::document::Document;
use crate::import::sheet;
use crate::kernels::model::Globals;
use crate::roster::{Game, Overlay, Owner, Revision, Rewrite, Rewrites};

/// A value as the files know it.
pub struct Entry<'a> {
    revision: &'a Revision<'a>,
    /// The keys of its table, the first of which is `fighter` for any model.
    table: Vec<String>,
    /// Where that table is.
    home: Option<&'a Place>,
    form: Form<'a>,
}

enum Form<'a> {
    Short(&'a Short, Key),
    /// Its keys within the table, and its TOML.
    Long(Vec<String>, String),
}

impl<'a> Entry<'a> {
    pub fn find(game: &'a Native, revision: &'a Revision<'a>) -> Option<Self> {
        let edits = revision.edits;
        let Owner::Model(id) = revision.value.owner else {
            let form = long::<Globals>(&game.globals, &game.globals(edits), revision)?;
            let home = game.recipes.first().map(|recipe| &recipe.place);
            return Some(Self { revision, table: vec!["global".to_owned()], home, form });
        };
        let recipe = game.recipes.get(id.0 as usize)?;
        let entry = |keys: &[&str], home, form| {
            let table = ["fighter", &recipe.name].iter().chain(keys).map(|key| (*key).to_owned()).collect();
            Self { revision, table, home: Some(home), form }
        };
        let short = |short: &'a Short| {
            let key = Key::ALL.iter().find(|key| short.address.slot(key.name()) == revision.value.slot)?;
            Some(Form::Short(short, *key))
        };
        let in_pieces = recipe.pieces.iter().find_map(|piece| {
            let own = || long(&piece.section, &*recipe.animation(piece, edits).ok()?, revision);
            let (name, place) = (&*piece.name, &piece.place);
            let Base::Move(action) = &piece.base else { return Some(entry(&["animations", name], place, own()?)) };
            let attack = || long(&action.attack, &action.attack(edits).ok()?, revision);
            let form = short(&action.short).or_else(own).map(|form| entry(&["moves", name], place, form));
            form.or_else(|| Some(entry(&["moves", name, "attack"], place, attack()?)))
        });
        let figure = if let Header::Short(figures) = &recipe.header { short(figures) } else { None };
        let own = || figure.or_else(|| long(&recipe.section, &recipe.header(edits).ok()?, revision));
        in_pieces.or_else(|| Some(entry(&[], &recipe.place, own()?)))
    }

    pub fn rewrite(&self) -> Option<Rewrites> {
        let given = self.revision.value.place.as_ref();
        let &Form::Short(short, key) = &self.form else {
            let Form::Long(keys, text) = &self.form else { return None };
            return self.in_toml(given.or(self.home)?, keys, |_| text.clone());
        };
        let given = |key| short.figures.0.get(&key).map(|given| &given.place);
        // Where an advantage is given, it decides the stun.
        let advantage = match key {
            Key::Hitstun => Some(Key::OnHit),
            Key::Blockstun => Some(Key::OnBlock),
            _ => None,
        };
        let advantage = advantage.filter(|advantage| given(*advantage).is_some());
        let keys = advantage.into_iter().chain((advantage.is_none() || given(key).is_some()).then_some(key));
        let rewrites = keys.map(|key| {
            // One cell may hold both ends of the damage.
            let [least, most] = [Key::Damage, Key::DamageMax].map(|end| short.figures.0.get(&end));
            let together = least.zip(most).is_some_and(|(a, b)| (&a.place, a.column) == (&b.place, b.column));
            let range = together && matches!(key, Key::Damage | Key::DamageMax);
            let key = if range { Key::Damage } else { key };
            let spelling = Spelling { short, revision: self.revision, key, range };
            let place = given(key).or(self.home)?;
            if short.rows.iter().any(|(row, _)| row.file == place.file) {
                spelling.in_sheet(place)
            } else {
                self.in_toml(place, &[key.name().to_owned()], |old| spelling.in_toml(old))
            }
        });
        Some(rewrites.collect::<Option<Vec<_>>>()?.concat())
    }

    fn in_toml(&self, place: &Place, keys: &[String], spell: impl FnOnce(&str) -> String) -> Option<Rewrites> {
        let text = self.revision.text(&place.file).filter(|_| !sheet::is_sheet(&place.file))?;
        let document = Document::parse(&text, &place.file).ok()?;
        let mut path = [&self.table, keys].concat();
        if let [role, name, ..] = &mut path[..]
            && role == "fighter"
        {
            let holds = |role: &&str| {
                let models = document.root().entries().into_iter().flatten().filter(|it| folded(it.key) == *role);
                models.flat_map(|it| it.entries().unwrap_or_default()).any(|it| folded(it.key) == folded(name))
            };
            ROLES.iter().map(|it| it.0).find(holds)?.clone_into(role);
        }
        Some(vec![toml_edit::set(&text, document.root(), &path, spell)?])
    }

    pub fn overlay(&self) -> Option<Overlay> {
        let line = |keys: &[String], text: &str| Some(format!("{} = {text}", dotted(&[&self.table, keys].concat())?));
        let lines = match &self.form {
            Form::Long(keys, text) => vec![line(keys, text)?],
            Form::Short(short, key) => {
                let keys = match key {
                    Key::Damage | Key::DamageMax => vec![Key::Damage, Key::DamageMax],
                    Key::Hitstun if short.figures.0.contains_key(&Key::OnHit) => vec![Key::OnHit],
                    Key::Blockstun if short.figures.0.contains_key(&Key::OnBlock) => vec![Key::OnBlock],
                    _ => vec![*key],
                };
                let spelled = |key| Spelling { short, revision: self.revision, key, range: false }.in_toml("");
                keys.into_iter().map(|key| line(&[key.name().to_owned()], &spelled(key))).collect::<Option<_>>()?
            }
        };
        let over = self.revision.value.place.as_ref().or(self.home)?.file.clone();
        Some(Overlay { name: "tuning.toml", lines, over })
    }
}

/// The revised value, if it is one of this section's.
fn long<T: Shaped>(section: &Section, built: &T, revision: &Revision) -> Option<Form<'static>> {
    let mut leaves = Vec::new();
    walk(T::shape(), &mut built.json(), &mut String::new(), &mut |Leaf { path, numeric, value }| {
        leaves.push((path.to_owned(), numeric.map_or(value.to_string(), |it| it.show(value).to_string())));
    });
    let (path, text) = leaves.iter().find(|(path, _)| section.address.slot(path) == revision.value.slot)?;
    let keys = |path: &str| path.split('.').skip(1).map(str::to_owned).collect();
    // A pair that no line gives is written whole.
    let is_item = |(_, last): &(&str, &str)| last.parse::<usize>().is_ok() && revision.value.place.is_none();
    let Some((list, _)) = path.rsplit_once('.').filter(is_item) else {
        return Some(Form::Long(keys(path), text.clone()));
    };
    let items = leaves.iter().filter(|(path, _)| path.rsplit_once('.').is_some_and(|it| it.0 == list));
    Some(Form::Long(keys(list), format!("[{}]", Vec::from_iter(items.map(|it| &*it.1)).join(", "))))
}

/// Writes one figure as its file writes such figures.
struct Spelling<'a> {
    short: &'a Short,
    revision: &'a Revision<'a>,
    key: Key,
    /// It may be both ends of the damage.
    range: bool,
}

impl Spelling<'_> {
    fn value(&self, key: Key) -> f64 {
        self.short.data(self.revision.edits).get(key)
    }

    fn in_toml(&self, old: &str) -> String {
        let value = self.value(self.key);
        match old.chars().next() {
            Some(quote @ ('"' | '\'')) => {
                format!("{quote}{}{quote}", self.in_cell(old.trim_matches(quote), Suffix::Own, false))
            }
            Some('[') => format!("[{value}, {}]", self.value(Key::DamageMax)),
            _ if self.key == Key::Knockdown => (value != 0.0).to_string(),
            _ => value.to_string(),
        }
    }

    /// A fighter's figure may stand on each row of its moves, and they must all agree.
    fn in_sheet(&self, place: &Place) -> Option<Rewrites> {
        let (file, bytes) = sheet::file_of(&place.file, self.revision.files)?;
        let sheet = sheet::read(file, bytes).ok()?.into_iter().find(|sheet| sheet.file == place.file)?;
        let rows = Vec::from_iter(self.short.rows.iter().filter(|(row, _)| row.file == place.file));
        let comma = |layout: &Layout| layout.decimal == Some(',');
        let cells = Vec::from_iter(rows.iter().filter_map(|(row, layout)| {
            let &(_, column, suffix) = layout.columns.iter().find(|it| it.0 == self.key)?;
            let old = sheet.rows.iter().find(|it| Some(it.number) == row.line)?.cell(column);
            let filled = cell::read(self.key, old, suffix, layout.decimal).is_ok_and(|amounts| !amounts.is_empty());
            Some((filled, (row.clone(), Rewrite::Cell(column, self.in_cell(old, suffix, comma(layout))))))
        }));
        let filled = Vec::from_iter(cells.iter().filter(|cell| cell.0).map(|cell| cell.1.clone()));
        if !filled.is_empty() {
            return Some(filled);
        }
        let (row, layout) = rows.first()?;
        let (heading, text) = (self.key.name().to_owned(), self.in_cell("", Suffix::Own, comma(layout)));
        let added = (row.clone(), Rewrite::NewCell { headings: layout.headings, heading, text });
        Some(vec![cells.into_iter().next().map_or(added, |cell| cell.1)])
    }

    /// The `old` text with its number replaced, in its own unit or else its `column`'s.
    fn in_cell(&self, old: &str, column: Suffix, comma: bool) -> String {
        let (value, most) = (self.value(self.key), self.value(Key::DamageMax));
        if self.key == Key::Knockdown {
            return if value == 0.0 { "no" } else { "yes" }.to_owned();
        } else if self.range && most != value {
            let between = old.trim_matches(|letter: char| letter.is_ascii_digit() || letter == '\'');
            return format!("{value}{}{most}", if between.is_empty() { " to " } else { between });
        } else if self.range {
            return value.to_string();
        }
        let end = old.rfind(|letter: char| letter.is_ascii_digit()).map(|last| last + 1);
        let start = old.find(|letter: char| letter.is_ascii_digit() || "+-−–.".contains(letter));
        let (before, digits, after) = match start.zip(end) {
            Some((start, end)) => (old[..start].to_owned(), &old[start..end], &old[end..]),
            None if self.key == Key::OnHit && old.to_lowercase().contains('k') => (format!("{old} "), "+", ""),
            None => (String::new(), "", ""),
        };
        let own = Suffix::of(after.trim().to_lowercase().as_str(), self.key.unit());
        let seconds = value / self.short.units.frame_rate;
        let is_round = |number: f64| ((number * 100.0).round() - number * 100.0).abs() < 1e-9;
        let (number, after) = match own.unwrap_or(column) {
            Suffix::Percent if self.key == Key::Weight => (value, after),
            // A bare 1 or less would be taken for a share.
            Suffix::Percent => (value * 100.0, if own.is_none() && value <= 0.01 { "%" } else { after }),
            Suffix::Seconds if is_round(seconds) => (seconds, after),
            Suffix::Milliseconds if is_round(seconds * 1000.0) => (seconds * 1000.0, after),
            Suffix::Seconds | Suffix::Milliseconds => (value, " f"),
            Suffix::Own => (value, after),
        };
        let number = (number * 1e9).round() / 1e9;
        let sign = if number > 0.0 && digits.starts_with(['+', '-', '−', '–']) { "+" } else { "" };
        let mark = if comma || digits.contains(',') && !self.key.unit().is_whole() { "," } else { "." };
        format!("{before}{sign}{}{after}", number.to_string().replace('.', mark))
    }
}
