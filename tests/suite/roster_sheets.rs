//! Rosters in spreadsheets, as people keep them.

use guardbreak::import::{Source, load};
use guardbreak::roster::Roster;
use guardbreak::{Place, Result};

use crate::openbor_support::{assert_has, notes};

const TOML: &str = r#"
frame_rate = 30
[fighter.Ann]
health = 1200
block_chance = 0.4
moves.jab = { startup = 3, recovery = 6, damage = [12, 15], on_hit = -2, critical_chance = 0.125 }
moves.slam = { startup = 15, recovery = 12, damage = 40, knockdown = true }
[fighter.Bo]
health = 90
moves.jab = { startup = 6, recovery = 9, damage = 8, on_hit = 1 }
"#;
const FIGHTERS: &str = "fighter,health,block_chance\nAnn,1200,0.4\nBo,90,\n";
const MOVES: &str = "fighter,move,startup,recovery,damage,on_hit,critical_chance,knockdown\n\
    Ann,jab,3,6,12-15,-2,0.125,\nAnn,slam,15,12,40,,,yes\nBo,jab,6,9,8,1,,no\n";

fn read(files: &[(&str, &str)]) -> Result<Roster> {
    load(&Vec::from_iter(files.iter().map(|(name, text)| Source::file(name, text))), None)
}

#[track_caller]
fn assert_same(roster: Result<Roster>) {
    assert_eq!(roster.unwrap().rules(), read(&[("game.toml", TOML)]).unwrap().rules());
}

#[test]
fn every_layout_gives_the_same_roster() {
    assert_same(read(&[("f.csv", &format!("fps,30\n{FIGHTERS}")), ("m.csv", MOVES)]));
    let grouped = FIGHTERS.replace("1200,0.4", "\"1,200\",40");
    assert_same(read(&[("m.csv", MOVES), ("f.csv", &grouped), ("rate.toml", "frame_rate = 30")]));
    assert_same(read(&[(
        "both.csv",
        &format!("Frame data (30 FPS)\n\n{FIGHTERS}\n,,\nMoves\n{MOVES}Total,,24,27,,,,\n"),
    )]));
    assert_same(read(&[(
        "one table.CSV",
        "\u{feff}Frame rate: 30\r\nCHARACTER;HP;Block %;Attack;Start-up (ms);Recovery frames;DMG;Hit adv.;Crit;Notes\r\n\
        Ann;1.200;40;jab;100;6f;12 – 15;−2;12,5 %;fast\r\n;;;slam;0,5 s;12;40;KD;-\r\n\r\nBo;90;;jab;200;9;8;+1\r\n",
    )]));
    let ann = "Name\tStartup\tRecovery\tMin damage\tMax damage\tOn hit\tCrit chance\tKD\n\
        jab\t3\t6\t12\t15\t-2\t12.5%\nslam\t15\t12\t40\t\t\t\tx";
    let bo = "move,startup,recovery,damage,on hit\njab,6,9,8,1";
    assert_same(read(&[("f.csv", &format!("fps,30\n{FIGHTERS}")), ("ann.tsv", ann), ("Bo.csv", bo)]));
}

#[test]
fn a_workbook_may_keep_percentages_as_shares() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let fighters = FIGHTERS.replace("block_chance", "Block %");
    for (name, text) in [("Read me", "Ours runs at 30 fps"), ("Cast", &fighters), ("Frames", MOVES)] {
        let page = book.add_worksheet().set_name(name).unwrap();
        for (line, row) in text.lines().zip(2..) {
            for (cell, column) in line.split(',').zip(1..) {
                match cell.parse::<f64>() {
                    Ok(number) => page.write(row, column, number).unwrap(),
                    Err(_) => page.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    let roster = load(&[Source::file("game.xlsx", book.save_to_buffer().unwrap())], None).unwrap();
    let value = roster.get(&roster.parameter("Ann.slam.startup").unwrap()).remove(0);
    assert_eq!((value.value, value.place, value.word), (15.0, Some(Place::new("game.xlsx[Frames]", 5)), Some(3)));
    assert_same(Ok(roster));
}

#[test]
fn a_designer_s_own_headings_are_named_until_they_are_mapped() {
    let (fighters, moves) = (FIGHTERS.replace("block_chance", "Parade"), MOVES.replace("knockdown", "knokdown"));
    let unmapped = read(&[("f.csv", &fighters), ("m.csv", &moves)]).unwrap();
    assert_has(notes(&unmapped), "f.csv:1: warning: columns that are not read: `Parade`");
    assert_has(notes(&unmapped), "`knokdown` (did you mean `knockdown`?)");
    assert_has(notes(&unmapped), "no frame rate is given");
    assert_eq!(unmapped.notes_for(&unmapped.fighters()).len(), 4, "each goes with every result");

    let map =
        "frame_rate = 30\nsheets = ['f.csv', 'm.csv']\n[columns]\nparade = 'block_chance'\nknokdown = 'knockdown'";
    let folder = Source::memory("game", [("f.csv", &*fighters), ("m.csv", &moves), ("map.toml", map)]);
    assert_same(load(&[folder.join("map.toml")], None));
}

#[test]
fn what_is_ambiguous_or_wrong_is_refused_with_its_cell() {
    let text = format!("{FIGHTERS}{MOVES}");
    for (old, new, line, wanted) in [
        ("Bo,90,", "Bo,90,35", 2, "cell C2: `block_chance` of `0.4` may mean 0.4% or 40%"),
        ("block_chance", "block %", 2, "may mean 0.4% or 40%"),
        ("1200,0.4", "\"1,000\",\"0,4\"", 2, "cell B2: `1,000` may mean 1 or 1000"),
        ("1200,0.4", "1200,0,4", 2, "cell D2: `4` stands under no heading"),
        ("12-15", "15-Dec", 5, "cell E5: `damage` cannot be `15-Dec`"),
        ("12-15", "15-12", 5, "the lesser first"),
        (",yes", ",soft", 6, "write yes or no"),
        ("slam,15", "slam,", 6, "`slam` has no `startup`"),
        ("slam", "Jab", 6, "given here and at game.csv:5"),
        ("Bo,jab", "Boo,jab", 7, "the nearest are `Bo`"),
        ("on_hit", "Start-up", 4, "mean the same"),
        ("fighter,move", "fighter,Zug", 4, "no column for the move's name"),
    ] {
        let error = read(&[("game.csv", &text.replacen(old, new, 1))]).unwrap_err();
        assert_eq!(error.place, Some(Place::new("game.csv", line)), "{error}");
        assert_has(error, wanted);
    }
    assert_has(read(&[("other.csv", "a,b\n1,2")]).unwrap_err(), "no table of fighters or moves");
}
