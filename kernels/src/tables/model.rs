//! A model with its animations indexed.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::{AnimationTable, Uses};
use crate::model::{Anim, Animation, DamageType, Frame, Model, Range, Reaction, Role};

pub(crate) struct ModelTable {
    source: Arc<Model>,
    /// Sorted by [`Anim`]. `idle` is always there.
    pub animations: Vec<AnimationTable>,
    roles: [Option<u16>; Role::COUNT],
    plain_reactions: [Option<u16>; 6],
    /// Where the `attackN` and the `freespecialN` lie in `animations`.
    attacks: std::ops::Range<usize>,
    specials: std::ops::Range<usize>,
    /// Holds the range of each of those.
    pub melee_range: Option<Range>,
    /// It can hurt, be hurt or bring out something that can. The rest are scenery, and are never spawned.
    pub matters: bool,
    pub uses: Uses,
    /// One of its ranges leaves out a target on the same floor.
    pub minds_floor: bool,
}

impl Deref for ModelTable {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.source
    }
}

impl ModelTable {
    /// Stands in for the model of an empty slot.
    pub fn nobody() -> &'static Self {
        static NOBODY: LazyLock<ModelTable> = LazyLock::new(|| ModelTable::new(Arc::default(), false));
        &NOBODY
    }

    pub fn new(source: Arc<Model>, changes_form: bool) -> Self {
        let mut playable: Vec<_> = source.animations.iter().filter(|it| !it.frames.is_empty()).cloned().collect();
        if source.animation(Anim::Role(Role::Idle)).is_none() {
            let frames = vec![Frame { duration: -1, ..Frame::default() }];
            playable.push(Arc::new(Animation { frames, ..Animation::new(Anim::Role(Role::Idle)) }));
        }
        playable.sort_by_key(|animation| animation.id);
        let mut animations: Vec<_> =
            playable.into_iter().zip(0..).map(|(it, index)| AnimationTable::new(it, index, &source.triggers)).collect();

        // Walks run backwards too and hand their frame numbers on to each other, as armed forms do.
        let walks_are_monotonous = animations.iter().filter(|it| it.id.is_walk()).all(AnimationTable::is_monotonous);
        for animation in animations.iter_mut().filter(|_| !changes_form) {
            if walks_are_monotonous || !animation.id.is_walk() {
                animation.lengthen_strides();
            }
        }

        let (mut roles, mut plain_reactions) = ([None; Role::COUNT], [None; 6]);
        for animation in &animations {
            match animation.id {
                Anim::Role(role) => roles[role as usize] = Some(animation.index),
                Anim::Reaction { reaction, to: DamageType::NORMAL, back: false } => {
                    plain_reactions[reaction as usize] = Some(animation.index);
                }
                _ => {}
            }
        }
        let start_of = |first: Anim| animations.partition_point(|animation| animation.id < first);
        let [attacks, specials, follows] = [Anim::Attack(0), Anim::FreeSpecial(0), Anim::Follow(0)].map(start_of);
        Self {
            roles,
            plain_reactions,
            attacks: attacks..specials,
            specials: specials..follows,
            melee_range: animations[attacks..follows].iter().map(|animation| animation.range).reduce(hull),
            matters: source.flight.is_some() || source.guns.is_some() || animations.iter().any(AnimationTable::matters),
            uses: Uses::of(&source),
            minds_floor: animations.iter().any(|it| it.range.base[0] > 0 || it.range.base[1] < 0),
            animations,
            source,
        }
    }

    /// The armed form of `holder`, which keeps its type and lends it whatever it lacks.
    pub fn armed(form: &Model, holder: &Model) -> Self {
        let mut armed = Model { kind: holder.kind, factions: holder.factions, ..form.clone() };
        armed.triggers.extend(holder.triggers.iter().cloned());
        if !form.weapons.stands_alone {
            let lacks = |animation: &&Arc<Animation>| form.animation(animation.id).is_none();
            armed.animations.extend(holder.animations.iter().filter(lacks).cloned());
            armed.motion.speed = form.motion.speed.or(holder.motion.speed);
            if form.motion.running.speed == 0.0 {
                armed.motion.running = holder.motion.running;
            }
            armed.motion.bounces = holder.motion.bounces;
            armed.motion.weightless = holder.motion.weightless;
            armed.motion.back_limit = holder.motion.back_limit;
            armed.motion.front_limit = holder.motion.front_limit;
            armed.motion.keeps_base = holder.motion.keeps_base;
            armed.hit_flash = form.hit_flash.or(holder.hit_flash);
            armed.block_flash = form.block_flash.or(holder.block_flash);
        }
        Self::new(Arc::new(armed), true)
    }

    pub fn source(&self) -> &Arc<Model> {
        &self.source
    }

    #[inline]
    pub fn role(&self, role: Role) -> Option<&AnimationTable> {
        self.at(self.roles[role as usize])
    }

    /// The first of these that the model has.
    pub fn first_of<const N: usize>(&self, roles: [Role; N]) -> Option<&AnimationTable> {
        roles.into_iter().find_map(|role| self.role(role))
    }

    #[inline]
    pub fn has(&self, role: Role) -> bool {
        self.roles[role as usize].is_some()
    }

    pub fn find(&self, id: Anim) -> Option<&AnimationTable> {
        let among = if let Anim::Attack(_) = id { self.attacks() } else { &self.animations };
        // Attacks are nearly always numbered from 1 without a gap.
        if let Anim::Attack(number @ 1..) = id
            && let Some(attack) = among.get(usize::from(number - 1)).filter(|attack| attack.id == id)
        {
            return Some(attack);
        }
        among.binary_search_by_key(&id, |animation| animation.id).ok().map(|index| &among[index])
    }

    pub fn plain(&self, reaction: Reaction) -> Option<&AnimationTable> {
        self.at(self.plain_reactions[reaction as usize])
    }

    /// The type's own reaction, else the plain one.
    pub fn reaction(&self, reaction: Reaction, to: DamageType) -> Option<&AnimationTable> {
        let typed = (to != DamageType::NORMAL).then(|| self.find(Anim::Reaction { reaction, to, back: false }));
        typed.flatten().or(self.plain(reaction))
    }

    /// The same for a blow from behind, with no falling back to the front forms.
    pub fn back_reaction(&self, reaction: Reaction, to: DamageType) -> Option<&AnimationTable> {
        [to, DamageType::NORMAL].into_iter().find_map(|to| self.find(Anim::Reaction { reaction, to, back: true }))
    }

    pub fn attacks(&self) -> &[AnimationTable] {
        &self.animations[self.attacks.clone()]
    }

    pub fn specials(&self) -> &[AnimationTable] {
        &self.animations[self.specials.clone()]
    }

    /// The attack of a step of the chain, counting from 1.
    pub fn chain_entry(&self, step: usize) -> Option<u16> {
        match self.chain.get(step.checked_sub(1)?) {
            Some(&number) => (number != 0).then_some(number),
            None => (step == 1 || self.player_chain && step == self.chain.len() + 1).then_some(1),
        }
    }

    fn at(&self, index: Option<u16>) -> Option<&AnimationTable> {
        self.animations.get(usize::from(index?))
    }
}

fn hull(a: Range, b: Range) -> Range {
    let both = |a: [i32; 2], b: [i32; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    Range { x: both(a.x, b.x), y: both(a.y, b.y), z: both(a.z, b.z), base: both(a.base, b.base) }
}
