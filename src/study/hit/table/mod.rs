//! `hit --table`: a blow for each row of a file, all struck at once on the vector path.

mod case;
mod sheet;

use std::path::Path;

use self::case::{Case, FLASHES};
use self::sheet::{Row, Sheet};
use crate::Result;
use crate::kernels::{self, BlowEvent, BlowResult, Simd, World};
use crate::output::{Columns, Table};
use crate::roster::Note;
use crate::study::play::scripted;
use crate::study::sparring::{DEFENDER, fighter};

const INPUTS: &str = "case g_blockratio g_mpblock g_nochipdeath g_flash_z_source g_flash_layer_source \
    g_flash_layer_adjust a_facing a_z a_depth force type drop block_cost penetrate no_pain no_kill no_flash a_has_flash \
    a_flash_z_source a_flash_layer_source a_flash_layer_adjust off_factor off_adjust off_min off_max kind state facing z \
    body_depth hp hp_max mp mp_max cfg_active cfg_back cfg_disabled blockodds roll thold blockpain guard_max guard \
    knockdowncount nodrop nopain falldie noatflash body_flash_z_source body_flash_layer_source body_flash_layer_adjust \
    def_factor def_adjust def_min def_max def_pain def_knockdown def_block_power def_block_threshold def_block_ratio \
    def_block_type def_block_adjust def_block_min def_block_max has_block has_blockpain has_blockpain_typed \
    has_guardbreak has_pain has_pain_typed has_fall_typed has_death has_death_typed has_chipdeath";
const OUTPUTS: &str = "blocked hp_after mp_after guard_after anim dead flash flash_z flash_layer differs";
/// Bounds the memory that a long file takes.
const ROWS_AT_ONCE: usize = 4096;

/// The blows of a file.
#[derive(Clone, Debug)]
pub struct HitTable {
    /// `case` and the outputs, in the order of the file.
    pub results: Table,
    /// Remarks on the file.
    pub notes: Vec<Note>,
}

/// Strikes the blow of each row of a CSV file. An empty cell or a missing column is unset.
pub fn hit_table(path: &Path, simd: Simd) -> Result<HitTable> {
    let simd = crate::sim::usable(simd)?;
    let is_output = |name: &str| OUTPUTS.split(' ').any(|it| it == name.strip_prefix("project_").unwrap_or(name));
    let sheet = Sheet::open(path, &INPUTS.split_whitespace().collect::<Vec<_>>(), is_output)?;
    let rows: Vec<_> = sheet.rows().collect();
    let mut outcomes = Vec::new();
    for rows in rows.chunks(ROWS_AT_ONCE) {
        outcomes.extend(strike(rows, simd)?);
    }
    let cases: Vec<_> = (1u64..).zip(&rows).zip(&outcomes).map(|((number, row), after)| (number, row, after)).collect();
    let numbered =
        |(number, row, _): &(u64, &Row, _)| row.text("case").map_or(Some(*number as i64), |it| it.parse().ok());
    let meaning = "The row's `case`, or its number from 1";
    let results = match cases.iter().all(|case| numbered(case).is_some()) {
        true => Columns::of(&cases).add("case", "", meaning, |case| numbered(case).unwrap_or_default()),
        false => {
            Columns::of(&cases).add("case", "", meaning, |it| it.1.text("case").map_or(it.0.to_string(), str::to_owned))
        }
    };
    let results = results
        .add("blocked", "", "1 if the block succeeded", |it| i32::from(it.2.blow.result == BlowResult::Blocked))
        .add("hp_after", "health", "The target's health, which may be below 0", |it| it.2.target.health)
        .add("mp_after", "mp", "Its MP", |it| it.2.target.mp)
        .add("guard_after", "guard", "Its guard gauge", |it| it.2.target.guard)
        .add("anim", "", "Its animation, changed or not", |it| crate::import::anim_name(it.2.target.anim))
        .add("dead", "", "1 if it is dead", |it| i32::from(it.2.target.dead))
        .add("flash", "", "Whose flash and which, or none", |it| {
            it.2.blow.flash.map_or("none", |it| FLASHES[it.effect.0 as usize])
        })
        .add("flash_z", "pixels", "The flash's depth", |it| it.2.blow.flash.map(|it| f64::from(it.z)))
        .add("flash_layer", "", "Its drawing layer", |it| it.2.blow.flash.map(|it| it.layer))
        .finish();
    Ok(HitTable { results, notes: sheet.notes.clone() })
}

struct After {
    blow: BlowEvent,
    target: kernels::Snapshot,
}

fn strike(rows: &[Row], simd: Simd) -> Result<Vec<After>> {
    let cases = rows.iter().map(Case::read).collect::<Result<Vec<_>>>()?;
    let fights = cases.iter().map(|it| scripted(&it.matchup, 0, 0));
    let mut world = World::new(simd, &fights.collect::<Vec<_>>(), true);
    cases.iter().enumerate().for_each(|(fight, case)| case.pose(&world, fight));
    world.strike();
    let mut blows = vec![None; rows.len()];
    world.blows().iter().for_each(|record| blows[record.fight] = Some(record.event));
    let after = |(fight, (row, blow)): (usize, (&Row, Option<BlowEvent>))| {
        let target = fighter(&world, fight, DEFENDER).map(|it| it.snapshot());
        let missed =
            || row.error("the boxes do not meet in depth").help("bring `z` nearer to `a_z`, or raise `a_depth`");
        blow.zip(target).map(|(blow, target)| After { blow, target }).ok_or_else(missed)
    };
    rows.iter().zip(blows).enumerate().map(after).collect()
}
