//! Any roster that its schema allows is refused with a message or plays: with no panic, hang or overflow, and alike at
//! every width. `GUARDBREAK_GAMES=40..4000` tries others.

use guardbreak::import::{self, Source, roster_schema, to_toml};
use guardbreak::kernels::{Compiler, Ending, Fight, Simd, World};
use guardbreak::roster::Roster;
use guardbreak::scenario::{Order, Plan};
use guardbreak::sim::{Machine, Record, Sum};
use guardbreak::study::{Results, run_plan};
use guardbreak::{Options, Result, Scenario};
use serde_json::{Map, Value, json};

use crate::rules_properties::{Dice, games};

const GAMES: u64 = 40;
/// These say what a model is called or lacks, and decide nothing in a fight.
const LEFT_ALONE: [&str; 7] = ["id", "type", "price", "row", "fault", "not_simulated", "moves"];

/// Puts values from the ends of their ranges into a roster.
struct Editor<'s> {
    schema: &'s Value,
    dice: Dice,
    models: Vec<String>,
}

impl<'s> Editor<'s> {
    fn resolved(&mut self, schema: &'s Value) -> &'s Value {
        match (schema["$ref"].as_str(), schema["anyOf"].as_array()) {
            (Some(name), _) => self.schema.pointer(&name[1..]).unwrap(),
            (_, Some(options)) => {
                let usual = self.dice.below(6) > 0;
                self.resolved(&options[usize::from(!usual)])
            }
            _ => schema,
        }
    }

    fn number(&mut self, schema: &Value) -> Value {
        let [least, most] = ["minimum", "maximum"].map(|end| schema[end].as_f64().unwrap());
        let choices = [least, most, most - 1.0, 0.0, 0.0, 1.0, 1.0, -1.0, 2.0, 3.0, 0.5, 1e-30, -7.0, 40.0, 7e4, -1e9];
        let number = self.dice.pick(&choices).clamp(least, most);
        if schema["type"].to_string().contains("integer") { json!(number as i64) } else { json!(number) }
    }

    fn name(&mut self, key: &str) -> Value {
        match key {
            "model" | "missile" | "knife" | "star" | "bomb" | "rider" | "forms" => {
                json!(self.models[self.dice.below(self.models.len())])
            }
            "anim" | "frame" | "during" | "play" => json!(self.dice.pick(&["idle", "attack1", "fall", "pain"])),
            "damage_type" => json!(self.dice.pick(&["burn", "normal", "land"])),
            _ => json!("spark"),
        }
    }

    fn invent(&mut self, key: &str, schema: &'s Value) -> Value {
        let schema = self.resolved(schema);
        if let Some(words) = schema["enum"].as_array() {
            return words[self.dice.below(words.len())].clone();
        }
        match (schema["type"].as_str(), &schema["items"]) {
            _ if schema["const"].is_string() => schema["const"].clone(),
            (Some("boolean"), _) => json!(self.dice.below(2) == 0),
            (Some("string"), _) => self.name(key),
            (_, Value::Array(items)) => items.iter().map(|item| self.invent(key, item)).collect(),
            (Some("array"), item) => (0..self.dice.below(3) + 1).map(|_| self.invent(key, item)).collect(),
            (Some("object"), _) => self.invent_table(schema).into(),
            _ => self.number(schema),
        }
    }

    fn invent_table(&mut self, schema: &'s Value) -> Map<String, Value> {
        let Some(keys) = schema["properties"].as_object() else { return Map::new() };
        let only = schema["maxProperties"].is_number().then(|| self.dice.below(keys.len()));
        let required = |key: &str| schema["required"].as_array().is_some_and(|all| all.contains(&json!(key)));
        let mut table = Map::new();
        for (place, (key, schema)) in keys.iter().enumerate() {
            if only.map_or_else(|| required(key) || self.dice.below(3) == 0, |only| only == place) {
                table.insert(key.clone(), self.invent(key, schema));
            }
        }
        table
    }

    /// Goes down one random path, and invents what lies at its end.
    fn edit(&mut self, key: &str, value: &mut Value, whole: &'s Value) {
        let schema = self.resolved(whole);
        match value {
            Value::Object(table) if schema["type"] == "object" && schema["maxProperties"].is_null() => {
                let known = schema["properties"].as_object().filter(|_| table.is_empty() || self.dice.below(3) == 0);
                let keys = Vec::from_iter(known.unwrap_or(table).keys().filter(|key| !LEFT_ALONE.contains(&&***key)));
                if !keys.is_empty() {
                    let key = keys[self.dice.below(keys.len())].clone();
                    let schema = schema["properties"].get(&key).unwrap_or(&schema["additionalProperties"]);
                    self.edit(&key, table.entry(&key).or_insert(Value::Null), schema);
                }
            }
            Value::Array(items) if !items.is_empty() && schema["type"] == "array" => {
                let place = self.dice.below(items.len());
                self.edit(key, &mut items[place], schema["items"].get(place).unwrap_or(&schema["items"]));
            }
            _ => *value = self.invent(key, whole),
        }
    }

    /// Changes the game's settings, a model or one of its animations.
    fn edit_roster(&mut self, roster: &mut Value) {
        let definitions = &self.schema["definitions"];
        let name = self.name("model");
        let group =
            ["fighter", "projectile", "other"].into_iter().find(|it| roster[it].get(name.as_str().unwrap()).is_some());
        let model = &mut roster[group.unwrap()][name.as_str().unwrap()];
        match self.dice.below(10) {
            0 => self.edit("", &mut roster["global"], &definitions["Globals"]),
            1..5 if model.get("animations").is_some() => {
                self.edit("", &mut model["animations"], &definitions["Model"]["properties"]["animations"]);
            }
            _ => self.edit("", model, &definitions["Model"]),
        }
    }
}

/// Our own games, with a rule set each, as rosters.
fn originals() -> Vec<(Roster, Value)> {
    let examples = ["tollgate", "emberline", "longshot", "trollford"].map(|it| Scenario::example(it).unwrap().load());
    let everything = load(include_str!("../data/rosters/everything.toml"));
    let games = examples.into_iter().chain([everything]).map(Result::unwrap);
    games.map(|game| (game.clone(), toml::from_str(&to_toml(&game)).unwrap())).collect()
}

fn load(text: &str) -> Result<Roster> {
    import::load(&[Source::file("roster.toml", text)], None)
}

/// Edits two fighters and what they bring, and takes back the edits after which the roster is refused.
fn extreme(original: &Value, models: Vec<String>, schema: &Value, seed: u64) -> Roster {
    let mut editor = Editor { schema, dice: Dice::new(seed), models };
    let (mut roster, mut accepted) = (original.clone(), None);
    for round in 0.. {
        let mut edited = roster.clone();
        (0..20).for_each(|_| editor.edit_roster(&mut edited));
        match load(&toml::to_string(&edited).unwrap()) {
            Ok(game) => (roster, accepted) = (edited, Some(game)),
            Err(refusal) => assert!(refusal.place.is_some() && round < 40, "{seed}: {refusal}"),
        }
        if round >= seed % 4 && accepted.is_some() {
            break;
        }
    }
    accepted.unwrap()
}

fn scenario(fighters: [&str; 2], seed: u64, dice: &mut Dice) -> Scenario {
    let (order, most, fights) = if seed % 3 == 2 { (Order::Simultaneous, 6, 2) } else { (Order::Spawn, 2, 70) };
    let mut member = |_| {
        let (count, name) = (dice.below(most) + 1, dice.pick(&fighters));
        format!("{count}*{name}@{}", dice.pick(&["ai", "ai", "ai", "masher", "expert"]))
    };
    let teams = [(); 2].map(|()| [0, 1].map(&mut member).join("+").parse().unwrap());
    let mut scenario =
        Scenario { teams: teams.into(), fights: Some(fights), time_limit: 5.0, seed, ..Scenario::default() };
    scenario.arena.order = Some(order);
    scenario
}

/// Steps the last fight as a trace does. Gives up on a growing crowd, which would be slow.
fn step(plan: &Plan) -> Option<(Ending, i32)> {
    let ((roster, setup), number) = (plan.point(0).unwrap(), plan.fights() - 1);
    let matchup = Compiler::default().compile(roster.rules(), &setup);
    let fight = Fight { matchup: &matchup, seed: plan.seed_at(0), number, swapped: plan.swapped(number), ticket: 0 };
    let mut world = World::new(Simd::best(), &[fight], false);
    while world.outcome(0).is_none() && world.entities(0).count() < 60 {
        world.step();
        for now in world.entities(0).map(|entity| entity.snapshot()) {
            assert!(now.position.iter().chain(&now.velocity).all(|it| it.is_finite()), "{now:?}");
        }
    }
    world.outcome(0).map(|outcome| (outcome.ending, outcome.ticks))
}

/// Gives the hits that were dealt, unless the run stopped with a message.
fn play(plan: &Plan) -> Option<u64> {
    let run = |simd, threads, record| {
        run_plan(plan.clone(), &Options { machine: Machine { threads, simd }, record, ..Options::default() })
    };
    let (ending, ticks) = step(plan)?;
    let all = Record { moves: true, effects: true, fights: true, fighters: true, timeline: true, ..Record::default() };
    let Ok(watched) = run(Simd::best(), 2, all) else {
        assert!(Simd::available().into_iter().all(|simd| run(simd, 1, all).is_err()));
        return None;
    };
    for simd in Simd::available() {
        let plain = run(simd, 1, Record::default()).unwrap();
        assert_eq!((&plain.totals, &plain.mechanisms), (&watched.totals, &watched.mechanisms), "{simd:?}");
    }
    let last = crate::tollgate::rows(&watched.tables["fights"]).pop().unwrap();
    assert!(
        last["ticks"] == ticks && (ending == Ending::TimeOut) == (last["ending"] == "timeout"),
        "{ending:?}: {last}"
    );
    Some(watched.totals[0].teams.iter().map(|team| team.hits).sum())
}

/// Plays `Odd`, which is described by some lines of a roster, against an ordinary fighter.
fn odd(lines: &str, order: Order) -> Result<Results> {
    let usual = "health = 60\nmoves.jab = { startup = 4, recovery = 8, damage = 10, reach = 60, knockdown = true }";
    let game = load(&format!("frame_rate = 60\n[fighter.Plain]\n{usual}\n[fighter.Odd]\n{usual}\n{lines}"))?;
    let teams = ["Odd@masher", "Plain"].map(|team| team.parse().unwrap()).into();
    let mut scenario = Scenario { teams, fights: Some(2), time_limit: 30.0, ..Scenario::default() };
    scenario.arena.order = Some(order);
    run_plan(Plan::on(game, &scenario)?, &Options::default())
}

#[test]
fn whatever_multiplies_without_end_stops_the_run_with_a_message() {
    let seed = |makes: &str| {
        let idle = "idle = { frames = [{ duration = 9, bodies = [{}] }]";
        format!("animations.{idle}, {makes} }}\n[projectile.seed]\nanimations.{idle}, {makes} }}")
    };
    let puffs = "{ puffs = { interval = 1, slowdown = 0, cutoff = 9 } }";
    let lines = [
        seed("launch = { shoot_frame = 0, knife = \"seed\" }"),
        seed("launch = { throw_frame = 0, star = \"seed\" }"),
        seed("spawn = { frame = 0, model = \"seed\" }"),
        "cosmetics = { body = \"flesh\" }\ndamage_particles.smoke = [{ emission = PUFFS, particles = [MANY] }]".into(),
        "damage_particles.sparks = [{ emission = PUFFS, particles = [MANY] }]".into(),
        "damage_particles.sparks = [{ emission.bursts = { frames = MOST, chance = 1, cap = MOST }, particles = [{}] }]"
            .into(),
    ];
    for lines in lines {
        let lines = lines.replace("PUFFS", puffs).replace("MANY", &"{},".repeat(70)).replace("MOST", "2147483647");
        for order in [Order::Spawn, Order::Simultaneous] {
            let refusal =
                odd(&format!("{lines}\n[global.warfare]\nyellow = 2\nyellow_sparking = 1"), order).unwrap_err();
            assert!(refusal.cause.contains("entities at once, or over 800 particles"), "{lines}: {refusal}");
        }
    }
}

#[test]
fn a_burst_is_never_cut_short() {
    let burst = "{ emission.bursts = { frames = 1, chance = 1, cap = 40000 }, particles = [{ life = 9000 }] }";
    let lines = format!("damage_particles.sparks = [{burst}]\n[global.warfare]\nyellow = 2\nyellow_sparking = 1");
    let results = odd(&lines, Order::Spawn).unwrap();
    // Each fight has one burst, of at least half the cap.
    assert!((2.0 * 20_000.0..2.0 * 40_000.0).contains(&results.closest.team_ledger(0).get(Sum::Sparks)));
}

#[test]
fn bounces_that_gain_speed_leave_everyone_somewhere() {
    let game = "health = 900\nmotion.on_screen = true\nmoves.hit = { startup = 1, recovery = 1, damage = 1, reach = 300, knockdown = true }";
    let fall = "animations.fall = { bounce_factor = 1e-30, frames = [{ duration = 9 }] }";
    let game = load(&format!("frame_rate = 60\n[fighter.Ball]\n{game}\n{fall}")).unwrap();
    let scenario = Scenario { teams: vec!["Ball".parse().unwrap(); 2], time_limit: 60.0, ..Scenario::default() };
    assert_eq!(step(&Plan::on(game, &scenario).unwrap()).unwrap().0, Ending::TimeOut);
}

#[test]
fn a_roster_of_extreme_values_plays_alike_at_every_width_or_gets_a_message() {
    let (schema, originals, mut lively) = (roster_schema(), originals(), 0);
    for seed in games(GAMES) {
        let ((game, original), mut dice) = (&originals[seed as usize % originals.len()], Dice::new(!seed));
        let fighters = [(); 2].map(|()| dice.pick(&game.fighters()));
        let cast = game.cast(&fighters).into_iter().map(|id| game.name(id).to_owned()).collect();
        let scenario = scenario(fighters.map(|id| game.name(id)), seed, &mut dice);
        let game = extreme(original, cast, &schema, seed);
        println!("game {seed}");
        let hits = Plan::on(game, &scenario).ok().and_then(|plan| play(&plan));
        lively += usize::from(hits > Some(0));
    }
    assert!(3 * lively > games(GAMES).count(), "too few of the games have a hit to show anything: {lively}");
}
