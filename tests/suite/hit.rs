//! `hit` gives the recorded blows at every vector width, and traces a real blow to its lines.

use std::path::Path;

use guardbreak::import::Source;
use guardbreak::kernels::rules::block::Refusal;
use guardbreak::kernels::{BlowResult, Simd};
use guardbreak::study::{Hit, HitQuery, Posture};
use guardbreak::{Result, Scenario, hit, hit_table};

fn csv_of(path: &Path, simd: Simd) -> Result<String> {
    let mut text = Vec::new();
    guardbreak::output::write_csv(&hit_table(path, simd)?.results, &mut text).unwrap();
    Ok(String::from_utf8(text).unwrap())
}

fn answer(bytes: impl AsRef<[u8]>) -> Result<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    csv_of(file.path(), Simd::best())
}

#[test]
fn every_recorded_blow_is_reproduced_at_every_width() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/hits.csv");
    let recording = std::fs::read_to_string(&path).unwrap();
    let rows: Vec<Vec<_>> = recording.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 4001);
    let column = |name: &str| rows[0].iter().position(|it| *it == name);
    for simd in Simd::available() {
        let played = csv_of(&path, simd).unwrap();
        let headings: Vec<_> = played.lines().next().unwrap().split(',').collect();
        assert_eq!((headings.len(), played.lines().count()), (10, rows.len()));
        for (row, line) in rows.iter().zip(played.lines()).skip(1) {
            let departs = !row[column("differs").unwrap()].is_empty();
            let expected = headings
                .iter()
                .map(|name| row[column(&format!("project_{name}")).filter(|_| departs).or(column(name)).unwrap()]);
            assert_eq!(line, expected.collect::<Vec<_>>().join(","), "{simd:?}");
        }
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    // 20 x 1.5 = 30 unblocked, and a quarter of that, cut, when blocked.
    let expected = "case,blocked,hp_after,mp_after,guard_after,anim,dead,flash,flash_z,flash_layer\n\
        1,0,70,0,0,idle,0,model_hit,200,201\n2,1,93,0,0,block,0,model_block,200,201\n";
    let clean = "force,off_factor,state,g_blockratio\n20,1.5,idle,1\n20,1.5,block,1\n";
    let utf16: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(answer(utf16).unwrap(), expected);
    for text in [
        clean,
        "\u{feff}My blows;;;\r\n\r\nSTATE;Force;Off Factor;g_blockratio\r\n;20;1,5;TRUE\r\n;;;\r\n Block ;20.0;1,5;1\r\n",
        "\"force\"\toff_factor\tstate\tg_blockratio\thp\r20\t1.5\tidle\t1\r20\t1.5\tblock\t1\t",
    ] {
        assert_eq!(answer(text).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_bad_cell_is_named_with_its_line() {
    for (text, line, cause) in [
        ("force\n5\n\n\nlots\n", Some(5), "`force` cannot be `lots`"),
        ("force,state\r\n5,asleep\r\n", Some(2), "asleep"),
        ("force,hp\n5,0\n", Some(2), "`hp` cannot be `0`"),
        ("force,z\n5,NaN\n", Some(2), "`z` cannot be"),
        ("force,nodrop\n5,3\n", Some(2), "`nodrop` cannot be"),
        ("force,off_factor\n5,1,5\n", Some(2), "more cells"),
        ("force,z,a_z\n5,200,200\n5,100,200\n", Some(3), "do not meet"),
        ("force,Force\n", Some(1), "two columns"),
        ("", None, "no row of headings"),
    ] {
        let error = answer(text).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
        assert_eq!(error.place.unwrap().line, line, "{text}");
    }
}

const SWORD: &str =
    "name Sword\ntype enemy\nhealth 50\noffense all 2\nanim idle\nbbox -9 -60 18 60\ndelay 9\nframe none
anim attack1\ndelay 4\nframe none
attack 9 -50 30 9 10 0\nguardcost 3\nframe none
attack 9 -50 40 9 10 1 1\nframe none\n";
const SHIELD: &str = "name Shield\ntype enemy\nhealth 90\nmp 4\nblockodds 5\nguardpoints 8\ndefense.block.type normal 1
anim idle\nbbox -9 -60 18 60\ndelay 9\nframe none\nanim block\nbbox -9 -60 18 60\ndelay 9\nframe none
anim fall\nbbox -9 -9 18 9\ndelay 9\nframe none\n";

fn strike(changes: &[&str], query: HitQuery) -> Result<Hit> {
    let source = Source::memory("game", [("sword.txt", SWORD), ("shield.txt", SHIELD)]).with_setting("blockratio", 1);
    let changes = changes.iter().map(|it| it.parse().unwrap()).collect();
    let query = HitQuery { attack: "sword.Attack1".into(), on: Some("Shield".into()), ..query };
    hit(&Scenario { sources: vec![source], changes, ..Scenario::default() }, &query)
}

fn origin(hit: &Hit, path: &str) -> String {
    let mut inputs = hit.explanation.steps.iter().flat_map(|step| &step.inputs);
    inputs.find(|input| input.path == path).unwrap().origin.to_string()
}

#[test]
fn a_chip_is_traced_to_its_lines() {
    let hit = strike(&[], HitQuery::default()).unwrap();
    let finding = |topic| &hit.explanation.steps.iter().find(|step| step.topic == topic).unwrap().finding;
    // 10 x 2 x 0.25 = 5, of which MP pays 4.
    assert_eq!((hit.explanation.event.result, hit.explanation.event.health_after), (BlowResult::Blocked, 89));
    assert_eq!(finding("chip"), "20 x 0.25 gives 5");
    assert_eq!(finding("routing"), "MP pays first: MP 4 to 0, health 90 to 89");
    assert_eq!(finding("guard cost"), "the gauge goes from 8 to 5");
    assert!(finding("odds").contains("1 in 4"));
    for (path, place) in [
        ("Sword.attack1.damage", "sword.txt:12"),
        ("Sword.attack1.guardcost", "sword.txt:13"),
        ("Sword.offense.all.factor", "sword.txt:4"),
        ("Shield.blockodds", "shield.txt:5"),
        ("Shield.defense.normal.block.type", "shield.txt:7"),
        ("Shield.thold", "default"),
    ] {
        assert!(origin(&hit, path).ends_with(place), "{path}: {}", origin(&hit, path));
    }
    let second = strike(&[], HitQuery { frame: Some(2), ..HitQuery::default() }).unwrap();
    assert!(origin(&second, "Sword.attack1.damage").ends_with("sword.txt:15"));
    assert_eq!((second.explanation.event.result, second.explanation.event.damage), (BlowResult::Knockdown, 20));
}

#[test]
fn each_block_test_can_refuse_and_is_then_the_last_shown() {
    let usual = HitQuery::default;
    for (refusal, changes, query) in [
        (Refusal::Disabled, &["Shield.block_config=4"][..], usual()),
        (Refusal::GuardDown, &[], HitQuery { posture: Posture::Airborne, ..usual() }),
        (Refusal::GuardDown, &["Sword.attack1.otg=1"], HitQuery { posture: Posture::Lying, ..usual() }),
        (Refusal::Odds, &[], HitQuery { roll: 4, posture: Posture::Blocking, ..usual() }),
        (Refusal::GuardSpent, &[], HitQuery { guard: Some(0), ..usual() }),
        (Refusal::FromBehind, &[], HitQuery { facing_away: true, ..usual() }),
        (Refusal::Penetration, &[], HitQuery { attack_box: Some(2), ..usual() }),
        (Refusal::Threshold, &["Shield.thold=10"], usual()),
    ] {
        let hit = strike(changes, query).unwrap();
        let tests: Vec<_> = hit.explanation.steps.iter().filter_map(|step| step.passed).collect();
        assert_eq!(hit.explanation.refusal, Some(refusal));
        assert_eq!(tests, (1..=refusal as i32).map(|test| test < refusal as i32).collect::<Vec<_>>());
    }
    assert_eq!(origin(&strike(&["*.thold=10"], usual()).unwrap(), "Shield.thold"), "set");
    assert!(strike(&[], HitQuery { posture: Posture::Lying, ..usual() }).unwrap_err().to_string().contains("otg"));
    assert!(strike(&[], HitQuery { attack_box: Some(0), ..usual() }).is_err());
    assert!(strike(&[], HitQuery { frame: Some(0), ..usual() }).is_err());
}

#[test]
fn a_shot_is_explained_by_its_projectile() {
    let query = HitQuery { attack: "Fletcher.attack1".into(), on: Some("Mauler".into()), ..HitQuery::default() };
    let hit = hit(&Scenario::example("tollgate").unwrap(), &query).unwrap();
    assert_eq!(hit.explanation.event.health_after, 150 - 8);
    assert!(origin(&hit, "Bolt.idle.damage").ends_with("bolt.txt:9"));
}

#[test]
fn a_block_chance_is_explained_as_one() {
    for (roll, result, words) in [
        (0, BlowResult::Blocked, "the chance is 40.0%; roll 0 draws 0.0%, which is below it"),
        (1 << 31, BlowResult::Hit, "the chance is 40.0%; roll 2147483648 draws 50.0%, which is not below it"),
    ] {
        let hit = strike(&["Shield.block_chance=0.4"], HitQuery { roll, ..HitQuery::default() }).unwrap();
        let odds = hit.explanation.steps.iter().find(|step| step.topic == "odds").unwrap();
        assert_eq!((hit.explanation.event.result, &*odds.finding), (result, words));
        assert_eq!(origin(&hit, "Shield.block_chance"), "set");
    }
}

#[test]
fn a_lucky_blow_is_shown_at_its_least() {
    for change in ["miss_chance=1", "critical_chance=1", "damage_spread=1000"] {
        let hit = strike(&[&format!("Sword.attack1.{change}")], HitQuery { roll: 1, ..HitQuery::default() }).unwrap();
        assert_eq!(hit.explanation.event.damage, 10 * 2, "{change}");
        assert!(hit.notes.iter().any(|note| note.message.contains("varies by chance")));
    }
}
