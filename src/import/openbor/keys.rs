//! The commands that say what a player's keys do.

use super::names;
use super::reader::{Reader, brief};
use super::text::keyword;
use crate::error::{Error, Result};
use crate::kernels::model::{Anim, Cancel, Command, Keys, Model};

const MAX_CHAIN: usize = 12;

const KEYS: &[(&str, Keys)] = &[
    ("u", Keys::UP),
    ("d", Keys::DOWN),
    ("f", Keys::FORWARD),
    ("b", Keys::BACK),
    ("a", Keys::ATTACK),
    ("a1", Keys::ATTACK),
    ("a2", Keys::ATTACK2),
    ("a3", Keys::ATTACK3),
    ("a4", Keys::ATTACK4),
    ("j", Keys::JUMP),
    ("s", Keys::SPECIAL),
    ("k", Keys::SPECIAL),
];

pub fn chain(r: &mut Reader) -> Result<()> {
    let most = r.draft.game.max_attacks.clamp(4, names::MAX_NUMBER.into());
    let written: Vec<_> = (1..=MAX_CHAIN).map(|index| r.int(index)).collect();
    if written.iter().any(|step| *step > most) {
        r.warn(|| format!("a step above `maxattacks` is read as {most}"));
    }
    let length = written.iter().rposition(|step| *step > 0).map_or(0, |last| last + 1);
    r.draft.model.chain = written[..length].iter().map(|step| (*step).clamp(0, most) as u16).collect();
    r.draft.model.player_chain = false;
    Ok(())
}

pub fn command(r: &mut Reader) -> Result<()> {
    let command = sequence(r, 1)?;
    r.draft.model.commands.extend(command);
    Ok(())
}

pub fn cancel(r: &mut Reader) -> Result<()> {
    let (frames, hits) = ([1, 2].map(|index| r.int(index).clamp(0, u16::MAX.into()) as u16), r.int(3));
    let cancel = sequence(r, 4)?.map(|command| Cancel { frames, hits, command });
    r.draft.current.animation.cancels.extend(cancel);
    Ok(())
}

fn sequence(r: &mut Reader, first: usize) -> Result<Option<Command>> {
    let (mut steps, mut special, mut joins) = (Vec::<Keys>::new(), None, false);
    for word in r.line().words_from(first) {
        match (keyword(word, KEYS), steps.last_mut()) {
            (Some(key), Some(step)) if joins => *step |= key,
            (Some(key), _) => steps.push(key),
            (None, Some(_)) if word == "+" || word == "->" => {}
            (None, _) => {
                let error = || Error::new(format!("`{}` is neither a key nor a `freespecial`", brief(word)));
                let help = "the keys are u, d, f, b, a, a2, a3, a4, j and s, and `+` joins two";
                special = Some(names::numbered(word, "freespecial").ok_or_else(|| error().help(help))?);
            }
        }
        joins = word == "+";
    }
    let command = special.filter(|_| !steps.is_empty()).map(|special| Command { steps, special });
    if command.is_none() {
        r.warn(|| "the line needs both keys and a `freespecial`, so it does nothing".into());
    }
    Ok(command)
}

/// Gives the first three `freespecial`s their usual keys, unless a `com` or a `cancel` names them.
pub fn bind_defaults(model: &mut Model) {
    for (special, key) in (1..).zip([Keys::FORWARD, Keys::DOWN, Keys::UP]) {
        let cancels = model.animations.iter().flat_map(|it| &it.cancels).map(|cancel| &cancel.command);
        let bound = cancels.chain(&model.commands).any(|command| command.special == special);
        if !bound && model.animation(Anim::FreeSpecial(special)).is_some() {
            model.commands.push(Command { steps: vec![key, key, Keys::ATTACK], special });
        }
    }
}
