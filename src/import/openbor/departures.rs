//! Where guardbreak follows OpenBOR's documentation and not what the 4.0 engine does, and whom that touches.

use super::game::Mod;
use super::text::Line;
use crate::kernels::model::{
    Anim, BlockConfig, Defense, Effect, Globals, Model, ModelId, Property, Reaction, Role, Stage,
};
use crate::roster::{Level, Note, Roster};

struct Departure {
    tag: &'static str,
    /// What we do, and what the engine does.
    rule: &'static str,
    /// Whether it touches a model in a fight with these others.
    touches: fn(&Model, &Globals, Opponents) -> bool,
    /// The beginnings of the lines to point at, best first.
    lines: &'static [[&'static str; 2]],
}

/// What is true of at least one of the models that a fighter can meet.
#[derive(Clone, Copy)]
pub struct Opponents {
    take_chip: bool,
    bring_entities: bool,
}

impl Opponents {
    pub fn among(models: &[&Model], globals: &Globals) -> Self {
        Self {
            take_chip: models.iter().any(|it| is_chipped(it, globals)),
            bring_entities: models.iter().any(|it| it.brings().next().is_some()),
        }
    }
}

const BLOCK: [&str; 2] = ["anim", "block"];

const DEPARTURES: &[Departure] = &[
    Departure {
        tag: "threshold",
        rule: "only blows weaker than the threshold are blocked; the 4.0 engine blocks only the others",
        touches: |it, _, _| {
            blocks(it) && defenses(it).any(|own| it.guard.threshold.wrapping_add(own.block_threshold) != 0)
        },
        lines: &[["thold", ""], ["defense.block.threshold", ""], ["defense", ""]],
    },
    Departure {
        tag: "impact_block",
        rule: "the computer can block as a blow lands; in the 4.0 engine it always fails",
        touches: |it, _, _| blocks(it),
        lines: &[BLOCK],
    },
    Departure {
        tag: "anticipation",
        rule: "the computer raises its guard early only with `block_config active`; in the 4.0 engine it always may",
        touches: |it, _, _| has(it, Role::Block) && !(blocks(it) && it.guard.config.contains(BlockConfig::ACTIVE)),
        lines: &[BLOCK],
    },
    Departure {
        tag: "blockpain_fallback",
        rule: "with no `blockpain`, a block plays `block`; the 4.0 engine keeps the current animation",
        touches: |it, _, _| blocks(it) && it.animation(Anim::plain(Reaction::BlockPain)).is_none(),
        lines: &[BLOCK],
    },
    Departure {
        tag: "chip_offense",
        rule: "`offense` scales chip damage; in the 4.0 engine it does not",
        touches: |it, _, others| {
            let mut stages = it.offense.own.iter().map(|own| own.1).chain([it.offense.all]);
            stages.any(|stage| stage != Stage::default()) && others.take_chip
        },
        lines: &[["offense", ""], ["offense.factor", ""], ["offense.damage.adjust", ""]],
    },
    Departure {
        tag: "lethal_chip",
        rule: "chip damage that would kill does; the 4.0 engine runs that blow as an unblocked hit",
        touches: |it, globals, _| is_chipped(it, globals) && !globals.no_chip_death,
        lines: &[BLOCK],
    },
    Departure {
        tag: "chip_each",
        rule: "everyone who blocks a blow takes its chip damage; in the 4.0 engine at most one does",
        touches: |it, globals, _| is_chipped(it, globals),
        lines: &[BLOCK],
    },
    Departure {
        tag: "chipdeath_kept",
        rule: "`chipdeath` plays out; the 4.0 engine replaces it with the ordinary death",
        touches: |it, globals, _| has(it, Role::ChipDeath) && is_chipped(it, globals) && !globals.no_chip_death,
        lines: &[["anim", "chipdeath"]],
    },
    Departure {
        tag: "block_state",
        rule: "the block state is a set of flags; in the 4.0 engine it is only on or off",
        touches: |it, _, _| sets_block_state(it),
        lines: &[],
    },
    Departure {
        tag: "flash_slot",
        rule: "flashes never change a fight; in the engine the end of one can hold up a later entity for a tick",
        touches: |it, _, others| it.hit_flash.is_some() && others.bring_entities,
        lines: &[["flash", ""]],
    },
];

fn has(model: &Model, role: Role) -> bool {
    model.animation(Anim::Role(role)).is_some()
}

fn blocks(model: &Model) -> bool {
    !model.guard.config.contains(BlockConfig::DISABLED) && (has(model, Role::Block) || sets_block_state(model))
}

fn sets_block_state(model: &Model) -> bool {
    let mut effects = model.triggers.iter().flat_map(|trigger| &trigger.effects);
    effects.any(|it| matches!(it, Effect::Set(_, Property::BlockState, _) | Effect::Add(_, Property::BlockState, _)))
}

fn defenses(model: &Model) -> impl Iterator<Item = &Defense> {
    model.defense.own.iter().map(|own| &own.1).chain([&model.defense.all])
}

fn is_chipped(model: &Model, globals: &Globals) -> bool {
    let chips = |it: &Defense| {
        it.block_ratio.map_or(globals.block_ratio, |ratio| ratio != 0.0) || it.block_adjust != 0 || it.block_min > 0
    };
    blocks(model) && defenses(model).any(chips)
}

/// A note for each departure that touches a fight among these models, naming whom.
pub fn summary(roster: &Roster, cast: &[ModelId]) -> Vec<Note> {
    const SHOWN: usize = 4;
    let globals = &roster.rules().globals;
    let opponents = Opponents::among(&Vec::from_iter(cast.iter().map(|id| roster.model(*id))), globals);
    let fighters = cast.iter().filter(|id| roster.entry(**id).role == crate::roster::Role::Fighter);
    let note = |Departure { tag, rule, touches, .. }: &Departure| {
        let touched = fighters.clone().filter(|id| touches(roster.model(**id), globals, opponents));
        let names: Vec<_> = touched.map(|id| roster.name(*id)).collect();
        let more = if names.len() > SHOWN { format!(" and {} more", names.len() - SHOWN) } else { String::new() };
        let whom = names[..names.len().min(SHOWN)].join(", ");
        (!names.is_empty()).then(|| Note::new(Level::Info, format!("{whom}{more}: {rule} [{tag}]")))
    };
    DEPARTURES.iter().filter_map(note).collect()
}

/// A note at the line of each departure that touches a fighter.
pub fn lines(game: &Mod, id: ModelId, model: &Model, globals: &Globals, opponents: Opponents) -> Vec<Note> {
    let line = |[command, word]: &[&'static str; 2]| {
        game.listing(id).ok()?.lines(command).rfind(|line: &Line| word.is_empty() || line.has(1, word))
    };
    let touching = DEPARTURES.iter().filter(|departure| (departure.touches)(model, globals, opponents));
    let note = |Departure { tag, rule, lines, .. }: &Departure| {
        Some(Note::new(Level::Info, format!("{rule} [{tag}]")).at(lines.iter().find_map(line)?.place()))
    };
    touching.filter_map(note).collect()
}
