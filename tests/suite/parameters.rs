//! Setting a parameter is the same as editing its line and reading the mod again.

use std::sync::Arc;

use guardbreak::import::Engine;
use guardbreak::kernels::model::{ModelId, Trigger, When};
use guardbreak::roster::{Parameter, Roster};

use crate::openbor_support::{FIGHTER, animation, assert_has, model, roster};

pub const BRAWLER: &str = "type enemy
health 50
speed 8
jumpheight 5
grabdistance 30
running 20 3
holdblock 1
risetime 30
defense all 0.9
defense burn 0.5 4
offense shock 2
mpset 50 3 20 4 1 2
lifespan 90
anim idle
loop 1
delay 10
offset 20 60
bbox 5 5 30 55
frame none
anim attack1
range 10 60
jumpframe 1 2 1
delay 6
frame none
attack 30 10 20 10 8 0 0 0 4
dropv 4 2
frame none
delay -1000
blast 30 10 25 10 12
guardcost 7
frame none
anim attack2
energycost 10 1
delay 9
freeze 30 10 20 10 3 1.5
seal 2 4
frame none
anim jumpattack
dive 2 1
burn 1 2 3 4 5 1
frame none
";

/// A seeded stream of choices.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

const IT: ModelId = ModelId(0);

fn read(text: &str) -> Roster {
    roster(None, "", &[("it.txt", text)])
}

fn set(game: &mut Roster, path: &str, value: f64) {
    game.set(&game.parameter(path).unwrap(), value).unwrap();
}

fn values(game: &Roster, path: &str) -> Vec<(f64, Option<u32>)> {
    let values = game.get(&game.parameter(path).unwrap());
    values.into_iter().map(|it| (it.value, it.place.and_then(|place| place.line))).collect()
}

/// Sets a few parameters at a time, and makes the same changes to the text.
fn assert_sets_are_edits(text: &str, engine: Engine, rounds: usize) {
    let read = |text: &str| roster(Some(engine), "", &[("it.txt", text)]);
    let (original, mut random) = (read(text), Random(7));
    let spelled = |it: &Parameter| original.get(it).iter().all(|value| value.word.is_some());
    let parameters: Vec<_> = original.parameters(IT).into_iter().filter(spelled).collect();
    for round in 0..rounds {
        let mut game = original.clone();
        let words = |line: &str| line.split('#').next().unwrap().split_whitespace().map(String::from).collect();
        let mut lines: Vec<Vec<String>> = text.lines().map(words).collect();
        let chosen = [&parameters[round % parameters.len()], random.pick(&parameters), random.pick(&parameters)];
        for parameter in chosen {
            let value = 1.0 + random.below(40) as f64 / if parameter.is_whole() { 1.0 } else { 4.0 };
            let value = value.min(*parameter.range().end());
            game.set(parameter, value).unwrap();
            for old in original.get(parameter) {
                let (line, word) = (&mut lines[old.place.unwrap().line.unwrap() as usize - 1], old.word.unwrap());
                line.resize(line.len().max(word + 1), "0".into());
                line[word] = value.to_string();
            }
        }
        let edited: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
        assert_eq!(game.rules(), read(&edited).rules(), "{:?}", chosen.map(Parameter::path));
    }
}

#[test]
fn setting_a_written_value_is_editing_its_word() {
    assert_sets_are_edits(BRAWLER, Engine::V4, 300);
    assert_sets_are_edits(BRAWLER, Engine::V3, 300);
    for file in ["beats-of-rage/data/chars/ralf/ralf.txt", "golden-axe-hackjob/data/chars/bad_bros/bad_bro.txt"] {
        let Some(path) = crate::shared(&format!("corpus/openbor/{file}")) else { return };
        assert_sets_are_edits(&String::from_utf8_lossy(&std::fs::read(path).unwrap()), Engine::V4, 60);
    }
}

#[test]
fn setting_a_default_is_adding_its_line() {
    let plain = format!("{FIGHTER}anim attack1\nframe none\nattack 1 1 9 9 5\nframe none\nframe none\n");
    for (path, value, after, line) in [
        ("jumpheight", 7.5, "health 20\n", "jumpheight 7.5"),
        ("grabdistance", 60.0, "health 20\n", "grabdistance 60"),
        ("speed", 3.0, "health 20\n", "speed 3"),
        ("guardrate", 5.0, "health 20\n", "guardrate 5"),
        ("risetime", 40.0, "health 20\n", "risetime 40"),
        ("block_config", 3.0, "health 20\n", "block_config active back"),
        ("holdblock", 2.0, "health 20\n", "holdblock 2"),
        ("defense.burn.factor", 0.5, "health 20\n", "defense.factor burn 0.5"),
        ("defense.normal37.block.damage.max", 4.0, "health 20\n", "defense.block.damage.max normal37 4"),
        ("defense.block.ratio", 0.5, "health 20\n", "defense.block.ratio all 0.5"),
        ("offense.all", 2.0, "health 20\n", "offense all 2"),
        ("attack1.range.max", 55.0, "attack1\n", "range -10 55"),
        ("attack1.delay", 9.0, "attack1\n", "delay 9"),
        ("attack1.block.cost", 9.0, "attack1\n", "guardcost 9"),
        ("attack1.dropv.y", 6.0, "attack1\n", "dropv 6 1.2"),
        ("attack1.flash.z.source", -255.0, "attack1\n", "attack.effect.hit.flash.z.source -255"),
        ("idle.bbox.flash.layer.adjust", 2.0, "idle\n", "bbox.effect.hit.flash.layer.adjust 2"),
    ] {
        let mut game = read(&plain);
        set(&mut game, &format!("it.{path}"), value);
        assert_eq!(game.rules(), read(&plain.replace(after, &format!("{after}{line}\n"))).rules(), "{path}");
        assert_ne!(game.rules(), read(&plain).rules(), "{path}");
        assert_eq!(values(&game, &format!("it.{path}")), [(value, None)]);
    }
}

#[test]
fn setting_a_global_is_editing_the_list() {
    let files = [("it.txt", BRAWLER), ("plain.txt", FIGHTER)];
    for name in ["blockratio", "mpblock", "nochipdeath", "jumpheight", "grabdistance", "global_config_flash_z_source"] {
        let mut game = roster(None, "", &files);
        set(&mut game, &format!("GLOBAL.{name}"), 1.0);
        assert_eq!(game.rules(), roster(None, &format!("{name} 1"), &files).rules(), "{name}");
    }
}

#[test]
fn every_parameter_keeps_the_model_when_scaled_by_one() {
    let original = read(BRAWLER);
    for parameter in original.parameters(IT).iter().chain(&original.global_parameters()) {
        let mut game = original.clone();
        game.scale(parameter, 1.0).unwrap();
        assert_eq!(game.get(parameter), original.get(parameter), "{}", parameter.path());
        assert_eq!(game.model(IT).animations, original.model(IT).animations, "{}", parameter.path());
        assert_eq!(original.parameter(parameter.path()).as_ref(), Ok(parameter));
    }
}

#[test]
fn a_value_comes_with_its_line_in_the_games_units() {
    let mut game = read(BRAWLER);
    assert_eq!(values(&game, "IT.Speed"), [(8.0, Some(3))]);
    assert_eq!(values(&game, "it.attack.damage"), [(8.0, Some(25)), (12.0, Some(29))]);
    assert_eq!(values(&game, "it.attack1.guardcost"), [(0.0, None), (7.0, Some(30))]);
    assert_eq!(values(&game, "it.attack1.delay"), [(6.0, Some(23))], "a held frame has no length to change");
    assert_eq!(values(&game, "it.defense.shock.factor"), [(0.9, None)]);
    assert_eq!(values(&game, "it.block_config"), [(8.0, Some(7))]);
    assert_eq!(values(&game, "it.attack2.range.max"), [(100.0, None)]);
    let reach = game.parameter("it.attack2.range.max").unwrap();
    set(&mut game, "it.jumpheight", 6.0);
    game.scale(&reach, 1.5).unwrap();
    assert_eq!(animation(&game, "it", "attack2").range.x, [-10, 180]);
    game.scale(&game.parameter("it.attack1.damage").unwrap(), 1.2).unwrap();
    assert_eq!(values(&game, "it.attack1.damage"), [(10.0, Some(25)), (14.0, Some(29))]);
}

#[test]
fn any_name_can_start_a_path_and_a_star_means_every_fighter() {
    let files = [("Mr.txt", FIGHTER), ("Mr.Big.txt", FIGHTER), ("K'.txt", FIGHTER), ("prop.txt", "health 1")];
    let mut game = roster(None, "", &files);
    let health = game.parameter("mr.big.HEALTH").unwrap();
    assert_eq!((health.path(), health.is_health(), health.models()), ("Mr.Big.health", true, vec![ModelId(1)]));
    assert!(game.parameter("k'.blockodds").unwrap().is_block_odds());
    set(&mut game, "*.guardrate", 9.0);
    game.set(&game.parameter("*.guardrate").unwrap().within(&[ModelId(2)]), 5.0).unwrap();
    assert_eq!(game.rules().models.iter().map(|it| it.guard.rate).collect::<Vec<_>>(), [9, 9, 5, 2]);
}

#[test]
fn a_wrong_path_or_value_gets_a_way_out() {
    let mut game = read(BRAWLER);
    for (path, help) in [
        ("it.helth", "the nearest are `it.health`"),
        ("it.attack1.damge", "the nearest are `it.attack1.damage`"),
        ("itt.health", "the nearest are `it`"),
        ("global.blockraito", "the nearest are `global.blockratio`"),
        ("health", "as in `*.health`"),
    ] {
        assert_has(game.parameter(path).unwrap_err(), help);
    }
    for (path, value, help) in [
        ("it.health", 2.5, "give a whole number"),
        ("it.speed", f64::NAN, "give a number"),
        ("it.nodrop", 3.0, "from 0 to 2"),
        ("it.offense.all.factor", 1.5, "`--engine 3.0`"),
    ] {
        assert_has(game.set(&game.parameter(path).unwrap(), value).unwrap_err(), help);
    }
    assert_eq!(game.rules(), read(BRAWLER).rules());
}

#[test]
fn a_change_copies_only_what_it_touches_and_keeps_triggers() {
    let original = roster(None, "", &[("it.txt", BRAWLER), ("other.txt", FIGHTER)]);
    let mut game = original.clone();
    game.attach(IT, Trigger { when: When::HealthBelow(5), effects: Vec::new() });
    set(&mut game, "it.attack1.damage", 1.0);
    assert!(Arc::ptr_eq(&game.rules().models[1], &original.rules().models[1]));
    let pairs = model(&game, "it").animations.iter().zip(&model(&original, "it").animations);
    assert_eq!(pairs.map(|(new, old)| Arc::ptr_eq(new, old)).collect::<Vec<_>>(), [true, false, true, true]);
    assert_eq!((game.model(IT).triggers.len(), original.model(IT).triggers.len()), (1, 0));
}
