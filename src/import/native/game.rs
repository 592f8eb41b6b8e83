//! A roster's recipes, as the rest of the program asks for them.

use super::draft::Settings;
use super::edit::Entry;
use super::keys::Scope;
use super::names::{self, folded};
use super::numbers::{self, Listing};
use super::recipe::{Base, Header, Piece, Recipe};
use super::section::Section;
use crate::Result;
use crate::kernels::model::{Anim, Globals, Model, ModelId};
use crate::roster::{Edits, Game, Level, Note, Number, Overlay, Owner, Projectile, Revision, Rewrites, Role, Roster};

pub struct Native {
    pub settings: Settings,
    pub globals: Section,
    pub recipes: Vec<Recipe>,
    /// The fighter and the piece that throw each of the models that follow the recipes'.
    pub thrown: Vec<(ModelId, usize)>,
    /// A note about a model goes only with the results that it is in.
    pub caveats: Vec<Note>,
}

impl Native {
    fn recipe(&self, id: ModelId) -> Option<&Recipe> {
        self.recipes.get(id.0 as usize)
    }

    /// The fighter and the move that throw a model that has no recipe.
    pub fn thrower(&self, id: ModelId) -> Option<(&Recipe, &Piece)> {
        let (fighter, piece) = *self.thrown.get((id.0 as usize).checked_sub(self.recipes.len())?)?;
        self.recipe(fighter).map(|recipe| (recipe, &recipe.pieces[piece]))
    }
}

impl Game for Native {
    fn numbers(&self, owner: Owner, edits: &Edits, only: Option<&str>) -> Vec<Number> {
        let mut listing = Listing { only, edits, numbers: Vec::new() };
        match owner {
            Owner::Global => listing.long("", "", &self.globals, &self.globals(edits), false),
            Owner::Model(id) => self.recipe(id).into_iter().for_each(|recipe| list(recipe, &mut listing)),
        }
        listing.numbers
    }

    fn globals(&self, edits: &Edits) -> Globals {
        self.globals.over(Globals::default(), edits).expect("each setting and each edit was within its range")
    }

    fn model(&self, id: ModelId, edits: &Edits) -> Result<Model> {
        match self.thrower(id) {
            Some((_, Piece { base: Base::Move(action), .. })) => {
                Ok(action.short.data(edits).projectile(action.attack(edits)?))
            }
            _ => self.recipes[id.0 as usize].model(edits),
        }
    }

    fn rewrite(&self, revision: &Revision) -> Option<Rewrites> {
        Entry::find(self, revision)?.rewrite()
    }

    fn overlay(&self, revision: &Revision) -> Option<Overlay> {
        Entry::find(self, revision)?.overlay()
    }

    fn canonical(&self, path: &str) -> String {
        numbers::canonical(path)
    }

    fn anim_name(&self, anim: Anim) -> String {
        names::anim_name(anim)
    }

    fn anim(&self, name: &str) -> Option<Anim> {
        names::anim(name)
    }

    fn caveats(&self, roster: &Roster, cast: &[ModelId]) -> Vec<Note> {
        let decides = |id: &ModelId| roster.entry(*id).role == Role::Fighter && roster.model(*id).march.is_none();
        let computer = cast.iter().any(decides).then(|| {
            let message = "a roster has no tactics, so OpenBOR's computer fighter is assumed: it walks into range, \
                hesitates, picks a move by weight and blocks by chance. It plans no combos and punishes nothing";
            let keyless = |id: &ModelId| {
                let (model, is_short) = (roster.model(*id), self.frame_rate(*id).is_some());
                is_short && model.chain.is_empty() && model.commands.is_empty()
            };
            let keys = ". A player at the keys would use only a fighter's first move";
            Note::new(Level::Info, message.to_owned() + if cast.iter().any(keyless) { keys } else { "" })
        });
        let relevant = self.caveats.iter().filter(|note| note.model.is_none_or(|id| cast.contains(&id)));
        relevant.cloned().chain(computer).collect()
    }

    fn rule_set(&self) -> Option<String> {
        Some(self.settings.rules.clone().unwrap_or_else(|| "guardbreak roster".to_owned()))
    }

    fn own_anim_name(&self, model: ModelId, anim: Anim) -> Option<String> {
        Some(self.recipe(model)?.pieces.iter().find(|piece| piece.id == anim)?.name.clone())
    }

    fn cost(&self, model: ModelId, _: &Edits) -> Option<i32> {
        self.recipe(model)?.price
    }

    fn frame_rate(&self, model: ModelId) -> Option<f64> {
        self.recipe(model)?.frame_rate
    }

    fn projectile(&self, model: ModelId) -> Option<&Projectile> {
        self.recipe(model)?.row.as_ref()
    }

    fn starts(&self) -> Option<[i32; 2]> {
        self.settings.starts
    }

    fn spacing(&self) -> Option<i32> {
        self.settings.spacing
    }
}

/// The short form comes first, so that its keys hide the long form's of the same name.
fn list(recipe: &Recipe, listing: &mut Listing) {
    let edits = listing.edits;
    if let Header::Short(short) = &recipe.header {
        listing.short("", Scope::Fighter, short, false);
    }
    for piece in &recipe.pieces {
        let prefix = folded(&piece.name) + ".";
        if !listing.wants(&prefix) {
            continue;
        }
        if let Base::Move(action) = &piece.base {
            let throws = action.projectile.is_some();
            listing.short(&prefix, Scope::Move, &action.short, throws);
            action.attack(edits).iter().for_each(|it| listing.long(&prefix, "attack.", &action.attack, it, throws));
        }
        recipe.animation(piece, edits).iter().for_each(|it| listing.long(&prefix, "", &piece.section, &**it, false));
    }
    if listing.wants("") {
        recipe.header(edits).iter().for_each(|model| listing.long("", "", &recipe.section, model, false));
    }
}
