//! Files as spreadsheets and editors leave them give the right value, or a message that names the cause.

use std::path::Path;

use guardbreak::Scenario;
use guardbreak::scenario::{Design, Given};

use super::write;
use crate::commands::printed;
use crate::dragon_age_tables::{flight, load};
use crate::openbor_support::{FIGHTER, assert_has, notes, roster};

fn design(text: &str) -> guardbreak::Result<Vec<f64>> {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "design.csv", text);
    let Design::Rows(design) = Design::open(&folder.path().join("design.csv"))? else { panic!("a sheet has rows") };
    Ok(design.rows.concat().iter().flatten().filter_map(Given::number).collect())
}

#[test]
fn a_design_s_numbers_follow_the_decimal_mark_that_its_other_cells_prove() {
    for text in [
        "a.health,a.speed\n1200,1.125\n60,0.5\n",
        "a.health;a.speed\n1.200;1,125\n60;0,5\n",
        "a.health,a.speed\n\"1,200\",1.125\n60,0.5\n",
        "a.health;a.speed;Notes\n1 200;1,125;as in v1.2\n60;0,5;\n",
        "```csv\na.health,a.speed\n1200,1.125\n60,0.5\n```\n",
    ] {
        assert_eq!(design(text), Ok(vec![1200.0, 1.125, 60.0, 0.5]), "{text}");
    }
    assert_eq!(design("a.speed\n1.125\n"), Ok(vec![1.125]));
    assert_has(design("a.health;a.speed\n60;1,125\n").unwrap_err(), ":2: `1,125` may mean 1.125 or 1125");
}

#[test]
fn a_projectile_s_numbers_do_too() {
    let read = |text: &str| flight(&load(&[("PRJ_a.csv", text)]).unwrap(), 1);
    let plain = read("ID,InitialSpeed,Mass,DamageBonus\n1,1200,1.125,-0.5\n");
    assert_eq!((plain.initial_speed, plain.damage_bonus), (1200.0 * 40.0 / 200.0, -0.5));
    assert_eq!(read("ID;InitialSpeed;Mass;DamageBonus\n1;1.200;1,125;\u{2212}0,5\n"), plain);
    assert_eq!(read("ID,InitialSpeed,Mass,DamageBonus\n1,\"1,200\",1.125,-0.5\n"), plain);
}

#[test]
fn a_blow_s_numbers_do_too() {
    let folder = tempfile::tempdir().unwrap();
    for text in
        ["force;hp;hp_max;def_factor\n1.200;2 500;2500;0,5\n", "force,hp,hp_max,def_factor\n\"1,200\",2500,2500,0.5\n"]
    {
        write(folder.path(), "blows.csv", text);
        let table = printed(&["hit", "--table", folder.path().join("blows.csv").to_str().unwrap(), "--format", "csv"]);
        assert_has(table, &format!("\n1,0,{},", 2500 - 1200 / 2));
    }
}

#[test]
fn what_cannot_be_seen_in_a_toml_file_is_named() {
    for (text, help) in [
        ("seed = 1\nfights\u{a0}= 5\n", "no-break space"),
        ("seed = 1\rfights = 5\r", "LF or CRLF"),
        ("```toml\nseed = 1\n```\n", "Markdown"),
    ] {
        assert_has(Scenario::parse(text, Path::new("a.toml")).unwrap_err(), help);
    }
}

#[test]
fn a_half_written_script_is_still_judged() {
    for script in ["void } ( damageentity()", "int ; ( ) { } damageentity()"] {
        let game = roster(None, "", &[("it.txt", &format!("{FIGHTER}@script\n{script}\n@end_script\nframe none"))]);
        assert_has(notes(&game), "it calls `damageentity`");
    }
}
