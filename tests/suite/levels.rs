//! Levels whose cost is known beforehand: darts that cross the screen, each hitting once a hero who stands still.

use guardbreak::import::Source;
use guardbreak::kernels::Simd;
use guardbreak::roster::Grade;
use guardbreak::scenario::Control;
use guardbreak::sim::Machine;
use guardbreak::study::{Figures, Levels, LevelsQuery, Replay, Stretch, WaveQuery};
use guardbreak::{Options, Result, Scenario, levels, trace_wave};

use crate::commands::{printed, program};
use crate::openbor_support::{MODS, assert_has};
use crate::tollgate::{rows, sum};

const BODY: &str = "offset 0 0\nbbox -10 -60 20 60\ndelay 10\nframe none\n";
const STILL: &str = "delay 10\nframe none\n";

/// A mod with these levels, named `a`, `b` and so on. `;` ends a line of a level or of the list.
fn game(list: &str, levels: &[&str]) -> Scenario {
    let reactions = format!("anim idle\n{BODY}anim pain\n{STILL}anim fall\n{STILL}anim rise\n{STILL}");
    let dart = |damage| {
        format!(
            "type enemy\nsubtype arrow\nspeed 20\nanim idle\nattack -5 -40 10 10 {damage} 0 0 1 0 99\ndelay 9999\nframe none\n"
        )
    };
    let models = [
        ("hero", format!("type player\nhealth 100\n{reactions}")),
        // Blocks one blow in four.
        (
            "gambler",
            format!(
                "type player\nhealth 100\nnopassiveblock 0\nblockodds 3\nnomove 1 1\n{reactions}anim block\n{BODY}"
            ),
        ),
        ("dart", dart(30)),
        ("spear", dart(100)),
        ("mayfly", format!("type enemy\nhealth 10\nlifespan 1\nnomove 1\nanim idle\n{BODY}")),
        ("statue", format!("type enemy\nhealth 10\nnomove 1\nanim idle\n{BODY}")),
        (
            "ghost",
            format!(
                "type enemy\nhealth 10\nlifespan 1\nnomove 1\nnodieblink 2\nanim idle\n{BODY}anim fall\nloop 1\n{STILL}{STILL}"
            ),
        ),
        ("apple", format!("type item\nhealth 20\nanim idle\n{STILL}")),
        ("coin", format!("type item\nhealth 50\nscore 10\nanim idle\n{STILL}")),
        ("life", format!("type item\nanim idle\n{STILL}")),
        ("token", format!("type item\ncredit 1\nanim idle\n{STILL}")),
        ("pipe", format!("type item\nsubtype weapon\nweapnum 1\nanim idle\n{STILL}")),
        ("crate", format!("type obstacle\nhealth 1\nanim idle\n{BODY}")),
        ("nest", format!("type none\nanim idle\n@cmd spawn\n{STILL}")),
    ];
    let known: String = models.iter().map(|(name, _)| format!("know {name} data/{name}.txt\n")).collect();
    let lists = [("models".to_owned(), known), ("levels".to_owned(), list.replace(';', "\n"))];
    let levels = ('a'..).zip(levels).map(|(name, text)| (name.to_string(), text.replace(';', "\n")));
    let files = models.map(|(name, text)| (name.to_owned(), text)).into_iter().chain(lists).chain(levels);
    let source = Source::memory("mod", files.map(|(name, text)| (format!("data/{name}.txt"), text)));
    Scenario { sources: vec![source], fights: Some(4), ..Scenario::default() }
}

fn one_level(text: &str) -> Scenario {
    game("set Only; file data/a.txt", &[text])
}

fn spawn(name: &str, at: i32) -> String {
    format!("spawn {name}; coords 340 190; at {at};")
}

/// A wave for each list of names, 100 pixels apart.
fn waves(lists: &[&str]) -> String {
    let wave = |(at, list): (i32, &&str)| {
        list.split(' ').map(|name| spawn(name, at)).collect::<String>() + &format!("wait; at {at};")
    };
    (0..).step_by(100).zip(lists).map(wave).collect()
}

fn by(hero: &str) -> LevelsQuery {
    LevelsQuery { hero: Some(hero.to_owned()), ..LevelsQuery::default() }
}

fn try_play(scenario: &Scenario) -> Result<Levels> {
    levels(scenario, &by("hero@keys"), &Options::default())
}

fn play(scenario: &Scenario) -> Levels {
    try_play(scenario).unwrap()
}

fn each(rows: &[Stretch], figure: fn(Figures) -> f64) -> Vec<f64> {
    rows.iter().map(|row| figure(row.figures.unwrap())).collect()
}

fn notes(levels: &Levels) -> String {
    levels.notes.iter().map(|note| format!("{note}\n")).collect()
}

fn changed(mut scenario: Scenario, change: &str) -> Scenario {
    scenario.overlay(vec![change.parse().unwrap()], Vec::new());
    scenario
}

#[test]
fn health_is_carried_from_wave_to_wave_until_a_life_is_lost() {
    let played = play(&one_level(&waves(&["dart"; 5])));
    assert_eq!(each(&played.waves, |it| it.health_before), [100.0, 70.0, 40.0, 10.0, 100.0]);
    assert_eq!(each(&played.waves, |it| it.health_lost.value), [30.0, 30.0, 30.0, 10.0, 30.0]);
    assert_eq!(each(&played.waves, |it| it.deaths.value), [0.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!(each(&played.waves, |it| it.attempts().unwrap().value), [1.0, 1.0, 1.0, f64::INFINITY, 1.0]);
    assert_eq!(each(&played.levels, |it| it.health_lost.value), [130.0]);
    assert_eq!(Vec::from_iter(played.spawns.iter().map(|it| it.harm)), [30.0, 30.0, 30.0, 10.0, 30.0]);
}

#[test]
fn a_level_gives_five_health_back_and_a_stage_all_of_it() {
    let scenario = game(
        "set S; file data/a.txt; file data/a.txt; next; file data/a.txt; file data/gone.txt; file data/a.txt",
        &[&waves(&["dart"])],
    );
    let played = play(&scenario);
    assert_eq!(each(&played.levels, |it| it.health_before), [100.0, 75.0, 100.0, 100.0]);
    assert_has(
        notes(&played),
        "mod/data/levels.txt:6: warning: S is played without the levels whose files are missing (1 of 5",
    );

    let second = levels(&scenario, &LevelsQuery { levels: vec!["#2".into()], ..by("hero@keys") }, &Options::default());
    assert_eq!(second.unwrap().levels, played.levels[1..2]);
}

#[test]
fn food_heals_up_to_full_health_wherever_it_comes_from() {
    let healed = |food: &str, change: &str| {
        let scenario =
            one_level(&format!("{}spawn {food}; coords 300 190; at 50; {}", waves(&["dart"]), spawn("dart", 100)));
        let played = play(&changed(scenario, change));
        let figures = played.levels[0].figures.unwrap();
        assert_eq!(figures.health_lost.value, 60.0, "{food}");
        figures.healed
    };
    let same = "hero.health=100";
    assert_eq!(healed("apple", same), 20.0);
    assert_eq!(healed("apple", "apple.health=7"), 7.0);
    assert_eq!(healed("apple; health 90", same), 30.0);
    assert_eq!(healed("crate; item apple; itemhealth 11", same), 11.0);
    assert_eq!(healed("mayfly; item apple", same), 20.0);
    // The game gives a score in place of anything else, and these are for a second player.
    for nothing in ["coin", "crate; 2pitem apple", "apple; 2pspawn 0"] {
        assert_eq!(healed(nothing, same), 0.0, "{nothing}");
    }
}

#[test]
fn lives_and_credits_run_out_in_order() {
    let figures = |lists: &[&str]| {
        let played = play(&game("set S; lives 2; credits 2; file data/a.txt", &[&waves(lists)]));
        let figures = played.difficulties[0].figures.unwrap();
        [figures.deaths.value, figures.continues.value, figures.cleared.unwrap().value, figures.finished.unwrap().value]
    };
    assert_eq!(figures(&["spear"]), [1.0, 0.0, 1.0, 1.0]);
    assert_eq!(figures(&["spear", "spear"]), [2.0, 1.0, 0.0, 1.0]);
    assert_eq!(figures(&["spear", "life spear"]), [2.0, 0.0, 1.0, 1.0]);
    assert_eq!(figures(&["spear", "spear", "life"]), [2.0, 1.0, 0.0, 1.0]);
    assert_eq!(figures(&["spear"; 4]), [4.0, 2.0, 0.0, 0.0]);
    assert_eq!(figures(&["token spear", "spear", "spear", "spear"]), [4.0, 2.0, 0.0, 1.0]);
}

/// A wave is survived with the chance 1/4. Two lives outlast two waves with the chance 1 - (3/4)² = 7/16.
#[test]
fn attempts_are_one_over_the_chance_of_clearing() {
    let scenario =
        Scenario { fights: Some(20_000), ..game("set S; lives 2; file data/a.txt", &[&waves(&["spear"; 2])]) };
    let played = levels(&scenario, &by("gambler@ai"), &Options::default()).unwrap();
    for (row, attempts, deaths) in
        [(&played.waves[0], 4.0, 0.75), (&played.waves[1], 4.0, 0.75), (&played.levels[0], 16.0 / 7.0, 1.5)]
    {
        let figures = row.figures.unwrap();
        for (estimate, truth) in
            [(figures.attempts().unwrap(), attempts), (figures.deaths, deaths), (figures.health_lost, 100.0 * deaths)]
        {
            assert!((estimate.value - truth).abs() < estimate.high - estimate.low, "{estimate:?} for {truth}");
            assert!(estimate.high - estimate.low < 0.06 * truth, "{estimate:?}");
        }
    }
}

/// A mayfly lives for 200 ticks, so a wave lasts as many lives as its group limits put end to end.
#[test]
fn group_limits_decide_how_many_are_on_at_once() {
    for (limits, generations) in [
        ("", 1.0),
        ("group 1 1; at 0;", 6.0),
        ("group 1 4; at 0;", 2.0),
        ("group 2 2; at 0;", 3.0),
        ("group 0 0; at 0;", 6.0),
    ] {
        let played = play(&one_level(&format!("{limits}{}", spawn("mayfly", 0).repeat(6))));
        let ticks = played.waves[0].figures.unwrap().ticks;
        assert!((200.0 * generations..=225.0 * generations).contains(&ticks), "{ticks} ticks with `{limits}`");
    }
}

/// He walks half a pixel a tick, and the screen follows once he has come from 20 to its middle at 160. A lift moves
/// as fast, from the start.
#[test]
fn an_entry_waits_until_the_screen_has_scrolled_to_it() {
    for (direction, walk) in [("right", 1080.0), ("left", 1080.0), ("up", 800.0), ("in", 800.0)] {
        let played = play(&one_level(&format!("direction {direction}; {}", spawn("mayfly", 400))));
        let ticks = played.waves[0].figures.unwrap().ticks;
        assert!((walk + 200.0..=walk + 235.0).contains(&ticks), "{ticks} ticks going {direction}");
    }
}

#[test]
fn a_wave_takes_in_what_follows_its_wait_without_more_scrolling() {
    let parts = [
        spawn("dart", 10),
        "wait; at 50;".into(),
        spawn("dart", 20),
        "wait; at 90; wait; at 120;".into(),
        spawn("dart", 130),
    ];
    let played = play(&one_level(&parts.concat()));
    assert_eq!(Vec::from_iter(played.waves.iter().map(|it| (it.enemies, it.place.line.unwrap()))), [(2, 1), (1, 13)]);
}

#[test]
fn the_last_boss_takes_the_level_with_him() {
    let cost = |boss: &str| {
        let played = play(&one_level(&format!(
            "spawn mayfly; {boss}; coords 340 190; at 0; spawn dart; coords 519 190; at 0; wait; at 0; {}",
            spawn("dart", 100)
        )));
        (
            each(&played.waves, |it| it.health_lost.value),
            notes(&played).contains("a.txt:10: warning: the level ends with its last boss"),
        )
    };
    assert_eq!(cost("boss 1"), (vec![0.0], true));
    assert_eq!(cost("boss 0"), (vec![30.0, 30.0], false));
}

#[test]
fn the_clock_takes_a_life_and_a_wave_that_cannot_end_is_given_up() {
    let played = play(&changed(one_level(&format!("settime 1; {}", spawn("mayfly", 0))), "mayfly.lifespan=3"));
    assert_eq!(each(&played.waves, |it| it.deaths.value), [1.0]);

    let played = play(&Scenario { time_limit: 2.0, ..one_level(&waves(&["statue", "dart"])) });
    assert_eq!(each(&played.waves, |it| it.given_up), [1.0, 0.0]);
    assert_eq!([&played.waves[0], &played.levels[0]].map(|row| row.figures.unwrap().attempts()), [None, None]);
    assert_has(played.findings().join(" "), "In 1 of 2 waves, over 5% of some player's runs were given up");
}

/// It dies after a second, and its fall never ends.
#[test]
fn a_body_that_waits_for_a_script_holds_a_wave_up_for_ten_seconds() {
    let ticks = play(&one_level(&waves(&["ghost"]))).waves[0].figures.unwrap().ticks;
    assert!((2_200.0..2_230.0).contains(&ticks), "{ticks}");
}

#[test]
fn a_spawn_has_its_own_health_and_a_change_reaches_it() {
    let scenario = one_level(
        "spawn mayfly; alias Big; health 80; 2phealth 120; coords 340 190; at 0; spawn MAYFLY; health 0; coords 340 190; at 0",
    );
    let healths = |scenario: &Scenario| {
        Vec::from_iter(play(scenario).spawns.iter().map(|it| (it.health.unwrap(), it.health_line)))
    };
    assert_eq!(healths(&scenario), [(80, Some(3)), (10, None)]);
    assert_eq!(healths(&changed(scenario.clone(), "enemies.health*=1.5")), [(120, Some(3)), (15, None)]);
    assert_eq!(healths(&changed(scenario, "mayfly.health=7")), [(7, Some(3)), (7, None)]);

    let played = play(&changed(one_level(&waves(&["dart"])), "dart.idle.damage=12"));
    assert_eq!(each(&played.waves, |it| it.health_lost.value), [12.0]);
}

#[test]
fn a_planted_spike_is_named_with_its_line_and_even_waves_have_none() {
    let planted = one_level(&waves(&["dart", "dart", "dart", "spear dart", "dart", "dart"]));
    let played = levels(&planted, &by("hero:200@keys"), &Options::default()).unwrap();
    assert_eq!(Vec::from_iter(played.spikes().iter().map(|it| (it.wave, it.spike.unwrap().baseline))), [(4, 30.0)]);
    assert_has(&played.findings()[0], "Wave 4 of level a on Only (mod/data/a.txt:16) is a spike");
    assert_has(&played.findings()[0], "spear on line 16 (100)");

    // Every wave costs the same on average, and with a factor of 1 any excess would do.
    let even = |seed| Scenario { seed, fights: Some(32), ..one_level(&waves(&["spear"; 8])) };
    let query = LevelsQuery { spike: 1.0, ..by("gambler@ai") };
    let alarms = (0..20).filter(|seed| !levels(&even(*seed), &query, &Options::default()).unwrap().spikes().is_empty());
    assert!(alarms.count() <= 1);
}

#[test]
fn what_flat_ground_leaves_out_is_named_and_never_scored_as_harmless() {
    let played = play(&one_level(&format!(
        "hole 430; gravity -5; {}",
        waves(&["dart", "crate pipe dart", "nest", "dart dartt"])
    )));
    let left_out =
        Vec::from_iter(played.left_out.iter().map(|it| (it.kind, it.place.line.unwrap(), it.waves.unwrap())));
    let expected = [
        ("hole", 1, [3, 4]),
        ("setting", 2, [1, 4]),
        ("obstacle", 8, [2, 2]),
        ("weapon", 11, [2, 2]),
        ("spawn", 19, [3, 3]),
        ("spawn", 27, [4, 4]),
    ];
    assert_eq!(left_out, expected);
    assert_has(&played.left_out[5].what, "the nearest are `dart`");
    let grades = played.waves.iter().map(|it| (it.coverage, it.figures.is_some(), it.spike.is_some()));
    assert!(grades.eq([
        (Grade::Partial, true, true),
        (Grade::Partial, true, true),
        (Grade::None, false, false),
        (Grade::None, true, false)
    ]));
    assert!(rows(played.answer().table("waves").unwrap())[2]["health_lost"].is_null());
}

#[test]
fn lines_that_do_nothing_get_notes_and_bad_input_an_error() {
    let played = play(&one_level(
        "spawn spear; coords 340 190; SPAWN Dart; helth 5; coords x 190; at 0; health 9; background a.gif",
    ));
    assert_eq!(played.waves[0].enemies, 1);
    for note in [
        "a.txt:1: warning: this `spawn` has no `at`",
        "the nearest is `health`",
        "a.txt:5: warning: `x` is read as 0",
        "a.txt:7: warning: `health` belongs to no",
    ] {
        assert_has(notes(&played), note);
    }

    let fault = |list: &str, level: &str| try_play(&game(list, &[level])).unwrap_err();
    assert_has(fault("file data/a.txt", ""), "levels.txt:1: `file` comes before any `set`");
    assert_has(fault("set S; z 200 100; file data/a.txt", ""), "levels.txt:2: this `z` leaves no floor");
    assert_has(fault("set S; file data/gone.txt", ""), "levels.txt:2: the level `data/gone.txt` is not in the mod");
    assert_has(fault("set S; file data/a.txt", "spawn dart; @script"), "a.txt:2: this `@script` is never closed");
    assert_has(fault("set S; file data/a.txt", &"at 0;".repeat(10_001)), "a.txt:10001: the limit is 10000 entries");
    assert_has(fault("", ""), "this game lists no levels");
    let asked = |query| levels(&one_level(""), &query, &Options::default()).unwrap_err();
    assert_has(asked(by("herro")), "the nearest are `hero`");
    assert_has(asked(by("2*hero")), "is not one hero");
    assert_has(asked(LevelsQuery { difficulties: vec!["Olny".into()], ..by("hero") }), "the nearest are `Only`");
    assert_has(asked(LevelsQuery { levels: vec!["b".into()], ..by("hero") }), "no level is called `b`");
}

#[test]
fn no_jumble_of_lines_makes_it_panic() {
    let lines = "spawn dart,spawn mayfly,spawn statue,spawn crate,spawn hero,spawn life,spawn,wait,group N N,at N,at N,at 0,at,\
        coords N N N,health N,mp N,aggression N,boss N,item apple,item mayfly,itemhealth N,weapon pipe,settime N,setweap N,\
        spawn1 N N N,scrollspeed N,direction left,direction up,hole N N,wall N N N N N N";
    let (lines, numbers) =
        (Vec::from_iter(lines.split(',')), ["0", "1", "-1", "3", "200", "99999999999", "-99999999999", "x"]);
    let mut stream = guardbreak::kernels::rules::draw::Stream(1);
    let mut pick = |count: usize| {
        stream = stream.child(0);
        stream.0 as usize % count
    };
    for _ in 0..40 {
        let text = Vec::from_iter((0..60).map(|_| lines[pick(lines.len())])).join(" ; ");
        let text =
            Vec::from_iter(text.split(' ').map(|word| if word == "N" { numbers[pick(numbers.len())] } else { word }))
                .join(" ");
        let played = play(&Scenario { time_limit: 1.0, fights: Some(2), ..one_level(&text) });
        for figures in played.waves.iter().filter_map(|wave| wave.figures) {
            assert!(
                figures.health_lost.low <= figures.health_lost.value && figures.health_lost.high.is_finite(),
                "{text}"
            );
        }
    }
}

fn tollgate(runs: u64) -> Scenario {
    Scenario { fights: Some(runs), ..Scenario::example("tollgate").unwrap().unswept() }
}

#[test]
fn threads_and_vectors_change_no_bit() {
    let query = LevelsQuery { difficulties: vec!["hard".into()], levels: vec!["night".into()], ..by("Wren@casual") };
    let on = |threads, simd| {
        let played =
            levels(&tollgate(130), &query, &Options { machine: Machine { threads, simd }, ..Options::default() })
                .unwrap();
        (played.run.hash, played.run.entity_ticks, played.waves, played.spawns)
    };
    let first = on(1, Simd::best());
    assert!(first == on(3, Simd::best()) && first == on(2, Simd::Scalar));
}

#[test]
fn a_trace_replays_the_runs_that_made_the_figures() {
    let query = LevelsQuery { difficulties: vec!["Normal".into()], levels: vec!["yard".into()], ..by("Wren@masher") };
    let played = levels(&tollgate(2), &query, &Options::default()).unwrap();
    let (mut before, mut ticks, mut harm) = (0.0, 0.0, 0.0);
    for fight in 0..2 {
        let (difficulty, player) = (Some("Normal".to_owned()), Some(Control::Masher));
        let wave = WaveQuery { hero: Some("Wren".into()), player, difficulty, level: "yard".into(), wave: 2, fight };
        let (trace, outcome) = trace_wave(&tollgate(2), &wave, Replay::default()).unwrap();
        (before, ticks) = (before + f64::from(outcome.health_before) / 2.0, ticks + f64::from(outcome.ticks) / 2.0);
        harm += sum(&rows(&trace.blows), "damage", |row| row["target"] == "Wren") / 2.0;
        assert!(rows(&trace.blows).iter().any(|row| row["target"].as_str().unwrap().starts_with("Toll_Taker (line ")));
    }
    let figures = played.waves[1].figures.unwrap();
    assert_eq!((before, ticks), (figures.health_before, figures.ticks));
    assert_eq!(harm, played.culprits(&played.waves[1]).iter().map(|it| it.harm).sum::<f64>());
}

#[test]
fn the_program_finds_the_spike_of_the_example_and_stores_it() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    let out = out.to_str().unwrap();
    let text = printed(&[
        "levels",
        "--example",
        "tollgate",
        "--hero",
        "wren",
        "--difficulty",
        "Normal",
        "--fights",
        "64",
        "--out",
        out,
    ]);
    assert_has(&text, "Wave 2 of level yard on Normal");
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");
    let names = Vec::from_iter(guardbreak::open(out).unwrap().tables.into_iter().map(|table| table.0));
    assert_eq!(names, ["waves", "levels", "difficulties", "spawns", "left_out"]);
    let replay = ["--difficulty", "Normal", "--level", "yard", "--wave", "2", "--fight", "7", "--blows"];
    assert_eq!(
        printed(&[&["trace", out], &replay[..]].concat()),
        printed(&[&["trace", "--example", "tollgate"], &replay[..]].concat())
    );
    let refused = program(&["levels", "datasets/rooftop/roster.toml"]).output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
}

/// The corpus keeps 13 levels of real mods, and one of its own that states its right reading.
#[test]
fn it_runs_on_every_level_of_the_corpus() {
    let Some(corpus) = crate::shared("corpus/openbor") else { return };
    let open = |name| Scenario {
        sources: vec![Source::path(corpus.join(name))],
        fights: Some(2),
        time_limit: 30.0,
        ..Scenario::default()
    };
    for (name, count) in MODS.into_iter().zip([5, 3, 3, 2]) {
        let played = levels(
            &open(name),
            &LevelsQuery { players: vec![Control::Casual], ..LevelsQuery::default() },
            &Options::default(),
        )
        .unwrap();
        assert_eq!(played.levels.len(), count, "{name}");
        assert!(played.levels.iter().all(|level| level.wave > 0), "{name}");
        assert!(!notes(&played).contains("is not a command of a level"), "{}", notes(&played));
    }
    let query = LevelsQuery { levels: vec!["data/levels/wave.txt".into()], ..by("Ren'@ai") };
    let played = levels(&Scenario { time_limit: 1.0, ..open("quirks") }, &query, &Options::default()).unwrap();
    assert_eq!(
        Vec::from_iter(played.left_out.iter().map(|it| &*it.what)),
        ["Blocker has attacks, and cannot be put in a fight", "Ren' cannot fight"]
    );
    assert_has(notes(&played), "wave.txt:13: warning: this `spawn` has no `at`");
}
