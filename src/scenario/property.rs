//! The names of what can be read and set during a fight.

use crate::kernels::model::{BlockConfig, BlockState, Property};
use crate::{Error, Result};

/// Each property with its name and, where OpenBOR's scripts have one, its constant.
pub const PROPERTIES: [(Property, &str, Option<&str>); 18] = [
    (Property::Health, "health", None),
    (Property::Mp, "mp", None),
    (Property::JugglePoints, "juggle_points", None),
    (Property::Morale, "morale", None),
    (Property::Depth, "depth", None),
    (Property::BlockState, "block_state", Some("ENTITY_PROPERTY_BLOCK_STATE")),
    (Property::GuardPoints, "guard_points", Some("ENTITY_PROPERTY_GUARD_POINTS")),
    (Property::GuardTime, "guard_time", Some("ENTITY_PROPERTY_GUARD_TIME")),
    (Property::MaxGuardPoints, "max_guard_points", Some("MODEL_PROPERTY_GUARD_POINTS")),
    (Property::GuardRate, "guardrate", Some("MODEL_PROPERTY_GUARD_RATE")),
    (Property::BlockConfig, "block_config", Some("MODEL_PROPERTY_BLOCK_CONFIG_FLAGS")),
    (Property::BlockOdds, "blockodds", Some("MODEL_PROPERTY_BLOCK_ODDS")),
    (Property::BlockPain, "blockpain", Some("MODEL_PROPERTY_BLOCK_PAIN")),
    (Property::BlockThreshold, "thold", Some("MODEL_PROPERTY_BLOCK_THRESHOLD")),
    (Property::AttackBlockCost, "guardcost", Some("ATTACK_PROPERTY_BLOCK_COST")),
    (Property::AttackBlockPenetrate, "penetrate", Some("ATTACK_PROPERTY_BLOCK_PENETRATE")),
    (Property::GlobalBlockRatio, "blockratio", Some("GLOBAL_CONFIG_PROPERTY_BLOCK_RATIO")),
    (Property::GlobalBlockType, "mpblock", Some("GLOBAL_CONFIG_PROPERTY_BLOCK_TYPE")),
];

/// The property with this name or constant, in any letter case.
pub fn named(name: &str) -> Result<Property> {
    let spellings = PROPERTIES.iter().flat_map(|&(property, name, constant)| {
        [Some(name), constant].into_iter().flatten().map(move |spelling| (spelling, property))
    });
    let spellings: Vec<_> = spellings.collect();
    crate::words::lookup(name, &spellings)
        .ok_or_else(|| Error::unknown("property", name, spellings.iter().map(|it| it.0)))
}

/// A property's name.
pub fn name(property: Property) -> &'static str {
    PROPERTIES.iter().find(|entry| entry.0 == property).map_or("", |entry| entry.1)
}

/// The value of flags such as `active | ignore_direction` or `BLOCK_STATE_ACTIVE`, for a property that is a set of
/// flags.
pub fn flags(property: Property, words: &str) -> Result<i32> {
    let (prefix, mut known): (_, Vec<_>) = match property {
        Property::BlockState => ("block_state_", BlockState::all().iter_names().map(|(n, f)| (n, f.bits())).collect()),
        Property::BlockConfig => {
            ("block_config_", BlockConfig::all().iter_names().map(|(n, f)| (n, f.bits())).collect())
        }
        _ => return Err(Error::new(format!("`{}` takes a whole number, not `{words}`", name(property)))),
    };
    known.push(("none", 0));
    let words = words.to_ascii_lowercase();
    words.split(['|', '+', ',', ' ']).filter(|word| !word.is_empty()).try_fold(0, |bits, word| {
        let unknown = || Error::unknown("flag", word, known.iter().map(|(name, _)| name.to_ascii_lowercase()));
        let flag = crate::words::lookup(word.strip_prefix(prefix).unwrap_or(word), &known).ok_or_else(unknown)?;
        Ok(bits | i32::from(flag))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_have_the_values_of_the_engine_s_manual() {
        let state = named("ENTITY_PROPERTY_BLOCK_STATE").unwrap();
        assert_eq!(state, Property::BlockState);
        assert_eq!(flags(state, "BLOCK_STATE_ACTIVE | BLOCK_STATE_IGNORE_DIRECTION"), Ok(1 | 1 << 4));
        assert_eq!(flags(state, "active native ignore_blockpain"), Ok(1 | 1 << 1 | 1 << 6));
        assert_eq!(flags(state, "BLOCK_STATE_NONE"), Ok(0));
        assert!(flags(state, "BLOCK_CONFIG_BACK").is_err());
    }
}
