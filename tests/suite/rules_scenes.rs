//! Each rule of OpenBOR has its effect in play. The scenes are in `tests/data/rules`.

use std::collections::BTreeSet;

use guardbreak::kernels::model::Anim;

use crate::openbor_commands::WITHOUT_EFFECT;
use crate::openbor_support::{MODS, corpus};
use crate::rules_support::{fault, is_model, lines};

/// The scenes of a topic, each row of an `each` line making one.
fn scenes(topic: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/tests/data/rules/{topic}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rows = |scene: &str| -> Vec<String> {
        let rows = lines(scene).find(|line| line.0 == "each").map_or("", |line| line.1).split(" / ");
        let body: Vec<_> = scene.lines().filter(|line| !line.starts_with("each:")).collect();
        let fill = |body: String, (value, number): (&str, i32)| body.replace(&format!("${number}"), value);
        rows.map(|row| row.split(", ").zip(1..).fold(body.join("\n"), fill)).collect()
    };
    text.replace("\r\n", "\n").split("\n\n").flat_map(rows).collect()
}

macro_rules! topics {
    ($($topic:ident)*) => {
        const TOPICS: &[&str] = &[$(stringify!($topic)),*];
        $(
            #[test]
            fn $topic() {
                let failed = |scene: &String| Some(format!("{scene}\n--> {}\n\n", fault(scene)?));
                let failures: String = scenes(stringify!($topic)).iter().filter_map(failed).collect();
                assert!(failures.is_empty(), "{failures}");
            }
        )*
    };
}

topics!(blocking hits motion grabs keys entities computer);

/// What a line of a model uses: its command, with the name of an animation or a subtype. Numbers above 1 count as one.
fn feature(line: &str) -> Option<String> {
    let line = line.split('#').next()?.to_lowercase();
    let mut words = line.split_whitespace();
    let (command, argument) = (words.next()?, words.next().unwrap_or(""));
    let stem = |word: &str| {
        let stem = word.trim_end_matches(|it: char| it.is_ascii_digit());
        let numbered = word[stem.len()..].parse::<u32>().is_ok_and(|number| number > 1);
        format!("{stem}{}", if numbered { "N" } else { "" })
    };
    Some(match command {
        "anim" | "subtype" => format!("{command} {}", stem(argument)),
        _ if command.contains('.') => command.into(),
        _ => stem(command),
    })
}

/// The scene without a feature. An animation becomes one that no rule plays.
fn without(scene: &str, unwanted: &str) -> String {
    let blank = if unwanted.starts_with("anim ") { " anim victory" } else { "" };
    let line = |line: &str| if feature(line).as_deref() == Some(unwanted) { blank } else { line }.to_owned();
    let frame = |frame: &str| frame.split(';').map(line).collect::<Vec<_>>().join(";");
    let text = |(head, rest): (&str, &str)| match is_model(head) {
        true => format!("{head}: {}\n", rest.split('|').map(frame).collect::<Vec<_>>().join("|")),
        false => format!("{head}: {rest}\n"),
    };
    lines(scene).map(text).collect()
}

/// The simulated features of the real mods' fighters, and of all that they throw or spawn.
fn features_in_real_mods() -> Option<BTreeSet<String>> {
    let census = std::fs::read_to_string(crate::shared("corpus/openbor/commands.csv")?).unwrap();
    let rows = census.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let combat: Vec<_> = rows.filter(|row| row[5] == "combat").filter_map(|row| feature(row[0])).collect();
    let (mut features, mut left_out) = (BTreeSet::new(), BTreeSet::new());
    for name in MODS {
        let (roster, folder) = (corpus(name, None)?, crate::shared(&format!("corpus/openbor/{name}"))?);
        for id in roster.cast(&roster.fighters()) {
            let entry = roster.entry(id);
            let text = std::fs::read(folder.join(&*entry.file)).unwrap();
            let used = String::from_utf8_lossy(&text).lines().filter_map(feature).collect::<Vec<_>>();
            features.extend(used.into_iter().filter(|it| combat.contains(it) || it.starts_with("subtype ")));
            let played = roster.model(id).animations.iter().filter(|it| !matches!(it.id, Anim::Other(_)));
            features.extend(played.filter_map(|it| feature(&format!("anim {}", roster.anim_name(id, it.id)))));
            left_out.extend(entry.gaps.iter().filter_map(|gap| feature(&gap.what)));
        }
    }
    // No scene can do without the first two. The platforms that are not left out have no size, and the subtypes are
    // for items and text.
    let idle = ["frame", "name", "platform", "subtype weapon", "subtype project", "subtype flydie", "subtype noskip"];
    features
        .retain(|it| !left_out.contains(it) && WITHOUT_EFFECT.split_whitespace().chain(idle).all(|name| name != it));
    Some(features)
}

#[test]
fn each_simulated_command_of_the_real_mods_has_a_scene_that_fails_without_it() {
    let Some(mut unshown) = features_in_real_mods() else { return };
    println!("{} commands, subtypes and animations", unshown.len());
    // Taking out an animation that a trigger or a cue names would show nothing.
    let mut scenes: Vec<_> = TOPICS.iter().flat_map(|topic| scenes(topic)).collect();
    scenes.retain(|scene| lines(scene).all(|(head, _)| !head.contains(" on ")));
    scenes.sort_by_key(|scene| scene.contains('%'));
    for scene in scenes {
        let models = lines(&scene).filter(|line| is_model(line.0));
        let own: BTreeSet<_> = models.flat_map(|line| line.1.split([';', '|'])).filter_map(feature).collect();
        let shows = |it: &String| fault(&without(&scene, it)).is_some_and(|fault| !fault.ends_with("cannot be done"));
        unshown.retain(|it| !(own.contains(it) && shows(it)));
    }
    assert!(unshown.is_empty(), "no scene shows the effect of {unshown:?}");
}
