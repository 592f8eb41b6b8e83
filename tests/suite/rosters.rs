//! Our own rosters in TOML: frame data, the long form, and their parameters.

use guardbreak::import::{Source, load};
use guardbreak::kernels::model::{BlockConfig, DamageType, Effect, Property, Who};
use guardbreak::roster::{Grade, Roster};
use guardbreak::study::{MoveData, win_share};
use guardbreak::{Options, Place, Scenario, moves, run};
use serde_json::json;

use crate::openbor_support::{animation, assert_has, model};
use crate::tollgate::{everything, rows, sum};

pub const EVERYTHING: &str = include_str!("../data/rosters/everything.toml");
const JAB: &str = "[fighter.A]\nhealth = 50\n[fighter.A.moves.jab]\nstartup = 4\nrecovery = 9\ndamage = 5\n";

pub fn game(text: &str) -> Scenario {
    Scenario { sources: vec![Source::file("game.toml", text)], ..Scenario::default() }
}

pub fn duel(game: Scenario, teams: [&str; 2], fights: u64) -> Scenario {
    Scenario { teams: teams.map(|it| it.parse().unwrap()).into(), fights: Some(fights), time_limit: 40.0, ..game }
}

fn roster(text: &str) -> Roster {
    game(text).load().unwrap()
}

/// Whole numbers from `least` to `most`, the same for each seed.
fn dice(mut seed: u64) -> impl FnMut(i32, i32) -> i32 {
    move |least, most| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (seed >> 33) as i32 % (most - least + 1)
    }
}

#[test]
fn moves_gives_back_a_sheet_s_own_frame_data() {
    let mut roll = dice(4);
    for (rate, count) in [(60, 60), (30, 10), (50, 10)] {
        let mut text = format!("frame_rate = {rate}\n[fighter.A]\nhealth = 9\nblock_chance = 1\n[fighter.A.moves]\n");
        let mut sheet = Vec::new();
        for number in 0..count {
            let (throws, floors) = (number % 5 == 3, number % 5 == 4);
            let [startup, active, recovery] =
                [roll(0, 30), if throws { 0 } else { roll(1, 9) }, roll(1, 40) - !throws as i32];
            let (hitstun, blockstun, reach) = (roll(1, 40) + if floors { 26 } else { 0 }, roll(1, 30), roll(40, 230));
            // The blow lands on the first active frame, and the stun starts on the next.
            let [on_hit, on_block] = [hitstun, blockstun].map(|stun| stun - (active - 1) - recovery);
            let stuns = match number % 2 {
                0 => format!("hitstun = {hitstun}, blockstun = {blockstun}"),
                _ => format!("on_hit = {on_hit}, on_block = {on_block}"),
            };
            let speed = if throws { roll(150, 3000) } else { 0 };
            text += &format!(
                "m{number} = {{ startup = {startup}, active = {active}, recovery = {recovery}, {stuns}, reach = {reach}, \
                damage = 7, knockdown = {floors}, projectile_speed = {speed}, miss_chance = 0.5 }}\n"
            );
            sheet.push([startup, active, recovery, on_hit, on_block, reach, 7]);
        }
        let found = moves(&game(&text), None, None).unwrap();
        let figures = |it: &MoveData| {
            let (frames, hit) = (it.in_frames(rate.into()), it.hit?);
            let [startup, recovery] = [frames.timing.startup?, frames.timing.recovery?];
            let active = frames.timing.active.unwrap_or(0);
            Some([startup, active, recovery, frames.on_hit?, frames.on_block?, hit.reach?, hit.damage as i32])
        };
        assert_eq!(found.fighters[0].moves.len(), count);
        for ((found, wanted), line) in found.fighters[0].moves.iter().zip(&sheet).zip(text.lines().skip(5)) {
            assert_eq!(figures(found), Some(*wanted), "{rate} fps: {line}");
        }
        let first = &rows(&found.table)[0];
        assert!(
            first["move"] == "m0" && first["startup_frames"] == sheet[0][0] && first["on_block_frames"] == sheet[0][4]
        );
    }
}

/// Every blow of A's against a post that cannot hit back, and the moves' totals.
fn drill(own: &str, post: &str) -> [Vec<serde_json::Value>; 2] {
    let text = format!(
        "[arena]\nline = true\n[fighter.Post]\nhealth = 1e6\nspeed = 0\n{post}\n[fighter.A]\nhealth = 9\n{own}"
    );
    let results = run(&duel(game(&text), ["A", "Post"], 60), &everything()).unwrap();
    ["events", "moves"].map(|name| rows(&results.tables[name]))
}

#[track_caller]
fn assert_share(part: f64, whole: f64, wanted: f64) {
    let error = (wanted * (1.0 - wanted) / whole).sqrt();
    assert!(whole > 500.0 && (part / whole - wanted).abs() < 4.0 * error, "{part} of {whole}");
}

#[test]
fn chances_weights_and_cooldowns_hold_in_a_fight() {
    let jab = |name: &str, more: &str| format!("moves.{name} = {{ startup = 3, recovery = 6, reach = 200, {more} }}\n");
    let own = jab("often", "damage = '10-13', weight = 3, critical_chance = '25%', critical_factor = 3")
        + &jab("seldom", "damage = 1, miss_chance = 0.4");
    let [blows, totals] = drill(&own, "");
    let of = |name: &str, column| sum(&totals, column, |row| row["move"] == name);
    assert_share(of("often", "uses"), of("often", "uses") + of("seldom", "uses"), 0.75);
    assert_share(of("seldom", "hits"), of("seldom", "uses"), 0.6);
    let damages =
        Vec::from_iter(blows.iter().filter(|it| it["move"] == "often").map(|it| it["damage"].as_i64().unwrap()));
    assert!(damages.iter().all(|it| [10, 11, 12, 13, 30, 33, 36, 39].contains(it)));
    assert_share(damages.iter().filter(|it| **it >= 30).count() as f64, damages.len() as f64, 0.25);
    assert_share(damages.iter().filter(|it| [13, 39].contains(it)).count() as f64, damages.len() as f64, 0.25);

    let [blows, _] = drill(&jab("slow", "damage = 20, cooldown = '2 s'"), "block_chance = '30%'\nchip = 0.1");
    let gaps = blows.windows(2).filter(|it| it[0]["fight"] == it[1]["fight"]);
    let soonest = gaps.map(|it| it[1]["tick"].as_i64().unwrap() - it[0]["tick"].as_i64().unwrap()).min().unwrap();
    assert!((400..410).contains(&soonest), "{soonest}");
    let blocked = Vec::from_iter(blows.iter().filter(|it| it["result"] == "blocked"));
    assert!(blocked.iter().all(|it| it["damage"] == 2));
    assert_share(blocked.len() as f64, blows.len() as f64, 0.3);
}

#[test]
fn a_fighter_blocks_while_it_hesitates() {
    let post =
        "block_chance = 0.5\nhesitation = 50_000\nmoves.late = { startup = 1, recovery = 1, damage = 0, reach = 300 }";
    let [blows, _] =
        drill("moves.jab = { startup = 3, recovery = 30, damage = 1, reach = 200, hitstun = 1, blockstun = 1 }", post);
    let taken = Vec::from_iter(blows.iter().filter(|it| it["target"] == "Post"));
    assert_share(taken.iter().filter(|it| it["result"] == "blocked").count() as f64, taken.len() as f64, 0.5);
}

#[test]
fn the_long_form_lies_over_the_short() {
    let roster = roster(EVERYTHING);
    let knight = model(&roster, "knight");
    assert_eq!((knight.guard.points, knight.guard.threshold, knight.guard.config), (12, 40, BlockConfig::BACK));
    assert_eq!(knight.defense.get(DamageType::Burn).damage.max, 9);
    assert_eq!(knight.nerves.morale.map(|it| (it.cowardice, it.rout_ticks)), Some((200, 2000)));
    assert_eq!(roster.effect_name(knight.hit_flash.unwrap()), "spark");
    assert_eq!(knight.triggers[0].effects[1], Effect::Play(Who::Itself, animation(&roster, "Knight", "whirl").id));
    let slash = animation(&roster, "Knight", "slash").attacks[0];
    assert_eq!((slash.force, slash.luck.spread, slash.pause), (8, 4, 6));
    let drop = animation(&roster, "Knight", "kick").attacks[1].drop;
    assert_eq!((drop.x, drop.y), (1.2, 2.0), "what a table leaves out keeps its default");
    assert_eq!(animation(&roster, "Knight's dart", "idle").attacks[0].damage_type, DamageType::Burn);
    let tank = roster.find("Tank").unwrap();
    assert_eq!((roster.cost(tank), roster.entry(tank).coverage), (Some(700), Grade::Partial));

    let results = run(&duel(game(EVERYTHING), ["2*Knight", "Tank+Knight"], 40), &everything()).unwrap();
    let totals = rows(&results.tables["moves"]);
    for name in ["slash", "Whirl", "dart", "bow", "kick", "cannon"] {
        assert!(sum(&totals, "hits", |row| row["move"] == name) > 0.0, "{name}");
    }
    assert!(results.notes.iter().any(|note| note.message.contains("OpenBOR's computer fighter")));
}

#[test]
fn a_parameter_knows_its_line_and_acts_as_an_edit_of_it() {
    let roster = roster(EVERYTHING);
    for (path, value, old, new) in [
        ("Knight.health", 90.0, "health = 150", "health = 90"),
        ("tank.health", 90.0, "health = 200", "health = 90"),
        ("knight.SLASH.startup", 9.0, "startup = 6", "startup = 9"),
        ("Knight.moves.slash.recovery", 20.0, "recovery = 12", "recovery = 20"),
        ("Knight.slash.damage", 9.0, "damage = [8, 12]", "damage = 9"),
        ("Knight.slash.pause", 9.0, "pause = 6", "pause = 9"),
        ("Knight.dart.damage", 9.0, "damage = 4", "damage = 9"),
        ("Knight.whirl.cost.amount", 9.0, "amount = 10", "amount = 9"),
        ("Knight.kick.attacks.1.damage", 9.0, "{ damage = 5", "{ damage = 9"),
        ("Knight.defense.burn.damage.factor", 0.7, "factor = 0.5", "factor = 0.7"),
        ("Knight.defense.burn.factor", 0.7, "factor = 0.5", "factor = 0.7"),
        ("Knight.guardpoints", 9.0, "guard_points = 12", "guard_points = 9"),
        ("Knight.thold", 9.0, "threshold = 40", "threshold = 9"),
        ("Knight.triggers.0.when.health_below", 70.0, "below = 60", "below = 70"),
        ("Tank.guns.secondary.trajectory.homing.speed", 9.0, "speed = 60", "speed = 9"),
        ("Tank.march.drives", 0.0, "drives = true", "drives = false"),
        ("arrow.flight.timeout", 9.0, "timeout = 100", "timeout = 9"),
        ("global.warfare.gravity", 9.0, "gravity = 5", "gravity = 9"),
    ] {
        let (parameter, mut changed) = (roster.parameter(path).unwrap(), roster.clone());
        let line = EVERYTHING.lines().position(|line| line.contains(old)).unwrap() as u32 + 1;
        assert_eq!(roster.get(&parameter)[0].place, Some(Place::new("game.toml", line)), "{path}");
        changed.set(&parameter, value).unwrap();
        assert!(changed.rules() == self::roster(&EVERYTHING.replacen(old, new, 1)).rules(), "{path}");
        assert_eq!(changed.get(&parameter)[0].value, value);
    }
    let mut stronger = roster.clone();
    stronger.scale(&roster.parameter("Knight.kick.damage").unwrap(), 2.0).unwrap();
    assert_eq!(Vec::from_iter(animation(&stronger, "Knight", "kick").attacks.iter().map(|it| it.force)), [6, 10]);
    assert_eq!(model(&stronger, "Knight").triggers[0].effects[0], Effect::Add(Who::Itself, Property::Health, 25));
    assert_has(roster.parameter("Knight.slash.statup").unwrap_err(), "Knight.slash.startup");
}

/// The path of each value in a thing's JSON.
fn paths(prefix: String, json: serde_json::Value) -> Vec<String> {
    let inner = |(step, value): (String, _)| paths(format!("{prefix}.{step}"), value);
    match json {
        serde_json::Value::Object(table) => table.into_iter().flat_map(inner).collect(),
        serde_json::Value::Array(list) => (0..).map(|it: u32| it.to_string()).zip(list).flat_map(inner).collect(),
        _ => vec![prefix],
    }
}

/// Numbers, written or not, are pushed to the ends of their ranges, a few at a time.
#[test]
fn no_number_that_a_roster_takes_makes_a_fight_panic() {
    let games = std::env::var("GUARDBREAK_GAMES").map_or(40, |it| it.parse().unwrap());
    let (roster, mut roll) = (roster(EVERYTHING), dice(9));
    let mut parameters = Vec::from_iter(roster.models().flat_map(|it| roster.parameters(it.id)));
    let mut all = paths("global".into(), json!(roster.rules().globals));
    for (name, id) in roster.models().map(|it| (&it.name, it.id)) {
        all.extend(paths(name.clone(), json!(roster.model(id))));
        for animation in roster.model(id).animations.iter().filter(|it| !it.attacks.is_empty() || it.shot.is_some()) {
            all.extend(paths(format!("{name}.{}", roster.anim_name(id, animation.id)), json!(animation)));
        }
    }
    parameters.extend(all.iter().filter_map(|path| roster.parameter(path).ok()));
    let mut played = 0;
    for _ in 0..games {
        let mut scenario = Scenario { time_limit: 8.0, ..duel(game(EVERYTHING), ["Knight", "Tank+Knight:20"], 2) };
        let mut changes = Vec::new();
        for _ in 0..8 {
            let parameter = &parameters[roll(0, parameters.len() as i32 - 1) as usize];
            let (least, most) = parameter.range().into_inner();
            let value = [least, most, 0.0, -1.0][roll(0, 3) as usize].clamp(least, most);
            changes.push(format!("{}={value}", parameter.path()));
        }
        scenario.changes = changes.iter().map(|it| it.parse().unwrap()).collect();
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| run(&scenario, &Options::default())));
        played += usize::from(outcome.unwrap_or_else(|_| panic!("{changes:?}")).is_ok());
    }
    assert!(played > games / 4, "{played}");
}

#[test]
fn a_fault_gets_its_line_and_a_way_out() {
    for (more, line, wanted) in [
        ("statup = 3", 7, "`startup`"),
        ("miss_chance = 40", 7, "\"40%\""),
        ("reach = 1.5", 7, "pixels_per_unit"),
        ("on_hit = -30", 7, "free before the blow"),
        ("active = '3-5'", 7, "one count of frames"),
        ("attack = { pause = 1.5 }", 7, "whole number"),
        ("attack = { drop = { y = nan } }", 7, "a number"),
        ("attack = { damage_type = 'fire' }", 7, "burn"),
        ("attack = { ground = 'up' }", 7, "\"lying\""),
        ("spawn = { frame = 0, model = 'B' }", 7, "no model is called `B`"),
        ("spawn = { frame = 0 }", 7, "needs `model`"),
        ("shot = { missile = 'A', release_frame = 0 }", 3, "no `flight`"),
        ("[fighter.A.moves.JAB]", 7, "rename one"),
        ("[fighter.A.moves.kick]\nstartup = 3", 7, "has no `recovery`"),
        ("[fighter.A.animations.atack2]", 7, "`attack1`"),
        ("[fighter.A.animations.upper]\nframes = [{ strikes = [{ attack = 1 }] }]", 7, "`attacks` has 0"),
        ("[fighter.A.guns.primary]\nanim = 'attack5'", 1, "no animation"),
        ("[fighter.B]", 7, "has no health"),
        ("[fighter.B]\nspeed = 90\nanimations.idle.frames = [{}]", 8, "long form"),
    ] {
        let error = game(&format!("{JAB}{more}")).load().unwrap_err();
        assert_eq!(error.place, Some(Place::new("game.toml", line)), "{error}");
        assert_has(error, wanted);
    }
    assert_has(game("version = 2\nnovelty = 1").load().unwrap_err(), "install a newer one");
    assert_has(game("sources = ['x']").load().unwrap_err(), "a scenario");
}

#[test]
fn a_later_file_changes_what_it_names() {
    let patch = "[fighter.a]\nguard.threshold = 8\nmoves.jab.startup = 6";
    let layered = load(&[Source::file("a.toml", JAB), Source::file("b.toml", patch)], None).unwrap();
    let whole = JAB.replace("startup = 4", "startup = 6").replace("health = 50", "health = 50\nguard.threshold = 8");
    assert!(layered.rules() == roster(&whole).rules());
}

#[test]
fn the_haymaker_is_fair_within_the_example_s_sweep() {
    let results = run(&Scenario { fights: Some(400), ..Scenario::example("rooftop").unwrap() }, &Options::default());
    let shares = Vec::from_iter(results.unwrap().totals.iter().map(|it| win_share(it, 0).unwrap()));
    assert!(shares[0].low > 0.5 && shares[shares.len() - 1].high < 0.5);
    assert!(shares.windows(2).all(|pair| pair[1].low < pair[0].high), "a slower blow is never better");
}
