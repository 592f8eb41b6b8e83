//! What is done with arbitrary bytes for each parser. `fuzz/` and the mutation tests both run these.

use std::path::Path;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use guardbreak::import::{self, Source};
use guardbreak::kernels::Simd;
use guardbreak::roster::Roster;
use guardbreak::scenario::{Design, Member, Plan, Scene, Team};
use guardbreak::sim::Machine;
use guardbreak::study::LevelsQuery;
use guardbreak::{Error, Options, Result, Scenario, World};

use super::writers::{HASHES, WRITERS, pak};

pub struct Parser {
    pub name: &'static str,
    /// What mutations start from. The first is sound.
    pub samples: fn() -> Vec<Vec<u8>>,
    pub read: fn(&[u8]) -> Result<()>,
}

pub const PARSERS: &[Parser] = &[
    Parser { name: "models", samples: model_samples, read: models },
    Parser { name: "levels", samples: level_samples, read: levels },
    Parser { name: "pak", samples: pak_samples, read: archive },
    Parser { name: "ini", samples: ini_samples, read: ini },
    Parser { name: "gda", samples: gda_samples, read: gda },
    Parser { name: "paths", samples: path_samples, read: paths },
    Parser { name: "teams", samples: team_samples, read: teams },
    Parser { name: "sheets", samples: sheet_samples, read: sheets },
    Parser { name: "toml", samples: toml_samples, read: toml },
];

/// Parts one input into several files.
const FORM_FEED: u8 = 12;
const TICKS_PLAYED: usize = 100;

/// A refusal says something, and nothing that a terminal would obey.
pub fn assert_printable(refusal: &Error) {
    let text = refusal.to_string();
    assert!(!refusal.cause.is_empty() && !text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
}

fn ours(path: &str) -> std::path::PathBuf {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    here.ancestors().find(|folder| folder.join("datasets").is_dir()).unwrap().join(path)
}

fn text_of(path: &str) -> String {
    std::fs::read_to_string(ours(path)).unwrap()
}

fn texts_in(folder: &str) -> Vec<String> {
    Vec::from_iter(Source::path(ours(folder)).files().iter().map(|file| file.text(1).unwrap()))
}

fn joined(parts: &[&str]) -> Vec<u8> {
    Vec::from_iter(parts.iter().map(|part| part.as_bytes())).join(&FORM_FEED)
}

fn parted<'i>(input: &'i [u8], names: &[&'static str]) -> Vec<(&'static str, &'i [u8])> {
    names.iter().copied().zip(input.split(|byte| *byte == FORM_FEED)).collect()
}

/// The first byte picks one of several kinds of file.
fn of_kind(kind: u8, text: &str) -> Vec<u8> {
    [&[kind], text.as_bytes()].concat()
}

fn kind_of(input: &[u8], kinds: u8) -> (u8, &[u8]) {
    input.split_first().map_or((0, input), |(kind, rest)| (kind % kinds, rest))
}

fn on_disk<T>(name: &str, bytes: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    read(&folder.path().join(name))
}

/// Loads a game, sets some of its numbers, and starts a fight between its first fighter and its last.
fn use_game(source: Source, draw: usize) -> Result<()> {
    let mut roster = import::load(&[source], None)?;
    assert!(roster.notes().iter().all(|note| !note.to_string().contains(char::is_control)));
    let ids = Vec::from_iter(roster.models().map(|entry| entry.id));
    let Some(&id) = ids.get(draw % ids.len().max(1)) else { return Ok(()) };
    let parameters = [roster.parameters(id), roster.global_parameters()].concat();
    if let Some(parameter) = parameters.get(draw % parameters.len().max(1)) {
        roster.scale(parameter, 2.0).unwrap_or_else(|refusal| assert_printable(&refusal));
    }
    let fighters = roster.fighters();
    let (Some(first), Some(last)) = (fighters.first(), fighters.last()) else { return Ok(()) };
    let teams = [first, last].map(|id| Team { name: None, members: vec![Member::new(roster.name(*id))] });
    let mut world = World::of_teams(roster, teams, 0..1)?;
    (0..TICKS_PLAYED).for_each(|_| world.step());
    Ok(())
}

/// Checks a scenario, and compiles its last point unless that is a battle.
fn plan(roster: &Roster, scenario: &Scenario) -> Result<()> {
    let plan = Plan::on(roster.clone(), scenario)?;
    if plan.most_fighters() <= 100 {
        World::of_plan(&plan, plan.points() - 1, 0..1, Simd::best())?.step();
    }
    Ok(())
}

const MODEL_LIST: &str = "blockratio 1\nload A data/a.txt\nknow Bolt data/b.txt\n";
const SMALL_MODEL: &str = "health 20\nspeed 9\nanim idle\ndelay 5\nbbox 1 1 9 9\nframe none\n";
const SCRIPT: &str = "#import \"data/a.c\"\n#define SELF getlocalvar(\"self\")\n/* Hurts. */\n\
    void main() { hurt(2); }\nvoid hurt(int n) { changeentityproperty(SELF, \"health\", n); } // Done.\n";

fn models(input: &[u8]) -> Result<()> {
    let names = ["data/a.txt", "data/b.txt", "data/models.txt", "data/a.c", "data/video.txt", "data/levels.txt"];
    use_game(Source::memory("mod", parted(input, &names)), input.len())
}

fn model_samples() -> Vec<Vec<u8>> {
    let bolt = text_of("datasets/tollgate/data/chars/bolt.txt");
    let folders = ["datasets/tollgate/data/chars", "tests/data/fighters/data/chars", "tests/data/timelines/models"];
    let mut models = folders.map(texts_in).concat();
    // This table of cases has a line for each command.
    let cases = text_of("tests/data/openbor_commands.txt").replace(['|', ';'], "\n").replace("=>", "#");
    models.extend(Vec::from_iter(cases.lines()).chunks(40).map(|it| format!("{SMALL_MODEL}{}", it.join("\n"))));
    models.push(format!(
        "type enemy\nanimationscript data/a.c\nscript data/a.c\nweapons Bolt\n{SMALL_MODEL}@cmd hurt 1\n\
         @script\nif (frame == 1) hurt(3);\n@end_script\nframe none\n@include data/b.txt\n"
    ));
    let sample = |model: &String| joined(&[model, &bolt, MODEL_LIST, SCRIPT, "video 1", "set A\ntypemp 1\nz 170 230"]);
    models.iter().map(sample).collect()
}

fn levels(input: &[u8]) -> Result<()> {
    let cast = [("Wren", "player"), ("Warden", "npc"), ("Mauler", "enemy"), ("Fletcher", "enemy")];
    let cast = cast.into_iter().chain([("Cutpurse", "enemy"), ("Bread", "item"), ("Barrel", "obstacle")]);
    let list = String::from_iter(cast.clone().map(|(name, _)| format!("load {name} data/{name}.txt\n")));
    let models = cast.map(|(name, kind)| (format!("data/{name}.txt"), format!("type {kind}\n{SMALL_MODEL}")));
    let files = models.chain([("data/models.txt".into(), list)]).map(|(path, text)| (path, text.into_bytes()));
    let given = parted(input, &["data/a.txt", "data/levels.txt", "data/a.c"]);
    let files = files.chain(given.into_iter().map(|(path, bytes)| (path.into(), bytes.into())));
    let scenario = Scenario { sources: vec![Source::memory("mod", files)], fights: Some(2), ..Scenario::default() };
    // Each wave is staged, and none is played.
    let (stop, machine) = (AtomicBool::new(true), Machine { threads: 1, simd: Simd::best() });
    let query = LevelsQuery { hero: Some("Wren@casual".into()), ..LevelsQuery::default() };
    match guardbreak::levels(&scenario, &query, &Options { machine, stop: Some(&stop), ..Options::default() }) {
        Err(error) if !error.is_stopped() => Err(error),
        _ => Ok(()),
    }
}

fn level_samples() -> Vec<Vec<u8>> {
    let list = "set Normal\nlives 2\ncredits 1\nz 160 232\nfile data/a.txt\nnext\nbranch b\nfile data/a.txt\nend\n";
    let more = "settime 50\ndirection left\nspawn1 40 20 0\nwall 9 200 0 0 50 50 30 40\nupdatescript data/a.c\n\
        spawn Mauler\nboss 1\n2phealth 9\nitem Bread\nflip 1\naggression 5\ncoords 300 200 9\nat 0\n";
    let levels = texts_in("datasets/tollgate/data/levels").into_iter().chain([more.into()]);
    levels.map(|level| joined(&[&level, list, SCRIPT])).collect()
}

fn archive(input: &[u8]) -> Result<()> {
    on_disk("mod.pak", input, |path| import::load(&[Source::path(path)], None).map(drop))
}

fn pak_samples() -> Vec<Vec<u8>> {
    let files = [("data\\Models.txt", MODEL_LIST), ("data\\a.txt", SMALL_MODEL), ("./data/x/../b.txt", "type none")];
    vec![pak(0, &files), pak(1, &files)]
}

fn ini(input: &[u8]) -> Result<()> {
    use_game(Source::memory("mod", parted(input, &["rules.ini", "firestrm.ini"])), input.len())
}

fn ini_samples() -> Vec<Vec<u8>> {
    let rules = text_of("datasets/emberline/rules.ini");
    vec![joined(&[&rules]), joined(&[&rules, "[JACKAL] ; tougher\nStrength=500\nArmor=heavy\n"])]
}

fn gda(input: &[u8]) -> Result<()> {
    match kind_of(input, 2) {
        (0, table) => use_game(Source::file("PRJ_ours.gda", table), input.len()),
        (_, table) => {
            let projectiles = ("PRJ_base.csv", &b"ID,InitialSpeed\n3,10\n"[..]);
            use_game(Source::memory("mod", [projectiles, ("ABI_ours.gda", table)]), input.len())
        }
    }
}

fn gda_samples() -> Vec<Vec<u8>> {
    let projectiles = text_of("datasets/longshot/PRJ_longshot.csv");
    let abilities = WRITERS[0].compile("ID,projectile\nint,int\n40,3\n41,0\n", &[HASHES[0], 0x015032BB]);
    let tables = WRITERS.iter().map(|writer| [vec![0], writer.compile(&projectiles, &HASHES)].concat());
    tables.chain([[vec![1], abilities].concat()]).collect()
}

/// A game of each format, joined.
static GAMES: LazyLock<Roster> = LazyLock::new(|| {
    let paths = ["tollgate", "trollford", "longshot", "emberline/rules.ini", "rooftop/roster.toml"];
    import::load(&paths.map(|path| Source::path(ours(&format!("datasets/{path}")))), None).unwrap()
});

fn mixed_fight() -> Scenario {
    let teams = ["Wren+Fletcher+Troll", "JACKAL+Anvil"].map(|team| team.parse().unwrap());
    Scenario { teams: teams.into(), ..Scenario::default() }
}

/// Each line is the value of `--set`, `--sweep` or `--vary`.
fn paths(input: &[u8]) -> Result<()> {
    let mut scenario = mixed_fight();
    for line in input.split(|byte| *byte == b'\n').take(4) {
        let (kind, flag) = kind_of(line, 3);
        let flag = String::from_utf8_lossy(flag);
        match kind {
            0 => scenario.changes.push(flag.parse()?),
            1 => scenario.sweeps.push(flag.parse()?),
            _ => scenario.spread(vec![flag.parse()?], None, Some(4), None)?,
        }
    }
    plan(&GAMES, &scenario)
}

fn path_samples() -> Vec<Vec<u8>> {
    let written = [
        "0*.hurt=true\n1Troll.intelligence=simple,clever",
        "0Fletcher.attack1.projectile=2\n1prj.2.DamageBonus=-0.5..0.5:0.25",
        "0Troll.damage_particles=JACKAL\n2Wren.health,Anvil.haymaker.startup*=0.5..2",
        "1Wren.attack1.damage=1,3,7\n0global.blockratio=0",
        "0Wren.defense.all.factor=0.5\n2Wren.reaction=0.1..0.4",
    ];
    let ids = ["Wren", "JACKAL", "Anvil", "prj.1"].map(|name| GAMES.find(name).unwrap());
    let listed = ids.into_iter().flat_map(|id| GAMES.parameters(id)).chain(GAMES.global_parameters());
    let listed = listed.map(|parameter| format!("0{}*=1", parameter.path()));
    written.into_iter().map(String::from).chain(listed).map(String::into_bytes).collect()
}

/// Each line is the value of `--team`.
fn teams(input: &[u8]) -> Result<()> {
    let teams = String::from_utf8_lossy(input).lines().take(4).map(str::parse).collect::<Result<_>>()?;
    plan(&GAMES, &Scenario { teams, ..Scenario::default() })
}

fn team_samples() -> Vec<Vec<u8>> {
    let specs = ["Wren@expert\n2*Warden:80+Mauler@ai@30s", "3 * JACKAL\nAn\\vil:5@masher\nTroll+Crone@keys"];
    specs.map(Vec::from).into()
}

/// A roster, a table of projectiles with one of abilities, a design or a table of blows, in CSV.
fn sheets(input: &[u8]) -> Result<()> {
    match kind_of(input, 4) {
        (0, text) => use_game(Source::file("roster.csv", text), input.len()),
        (1, text) => use_game(Source::memory("mod", parted(text, &["PRJ_a.csv", "ABI_a.csv"])), input.len()),
        (2, text) => {
            plan(&GAMES, &Scenario { design: Some(on_disk("design.csv", text, Design::open)?), ..mixed_fight() })
        }
        (_, text) => on_disk("blows.csv", text, |path| guardbreak::hit_table(path, Simd::best()).map(drop)),
    }
}

fn sheet_samples() -> Vec<Vec<u8>> {
    let [fighters, moves, projectiles, abilities] =
        ["rooftop/fighters", "rooftop/moves", "longshot/PRJ_longshot", "longshot/ABI_longshot"]
            .map(|path| text_of(&format!("datasets/{path}.csv")));
    vec![
        of_kind(0, &(fighters + &moves)),
        of_kind(0, &text_of("src/study/init/roster.csv")),
        of_kind(1, &format!("{projectiles}\x0c{abilities}")),
        of_kind(2, "Wren.health;Anvil.speed*;Troll.intelligence\n60;1,5;simple\n90;;clever\n"),
        of_kind(3, &String::from_iter(text_of("tests/data/hits.csv").split_inclusive('\n').take(3))),
    ]
}

/// A roster, a scenario or a file of scenes. Whatever sources they name are not read.
fn toml(input: &[u8]) -> Result<()> {
    match kind_of(input, 3) {
        (0, text) => use_game(Source::file("roster.toml", text), input.len()),
        (1, text) => plan(&GAMES, &Scenario::parse(&String::from_utf8_lossy(text), Path::new("scenario.toml"))?),
        (_, text) => {
            let game = [Source::memory("mod", [("mover.txt", text_of("tests/data/timelines/models/mover.txt"))])];
            on_disk("scenes.toml", text, |path| Scene::open(path, "movement", &game, None).map(drop))
        }
    }
}

fn toml_samples() -> Vec<Vec<u8>> {
    let rosters = ["src/study/init/roster.toml", "tests/data/rosters/everything.toml"].map(text_of);
    let scenarios = guardbreak::scenario::EXAMPLES.iter().filter(|example| example.name != "flights");
    let scenarios = scenarios.map(|example| of_kind(1, &text_of(&format!("datasets/{}", example.path))));
    let design = "[[team]]\nmembers = 'Wren'\n[[team]]\nmembers = 'Warden'\n[[scenery]]\nx = [9, 20]\n[arena]\n\
        width = 400\nformation = 2\n[design]\nmethod = 'sobol'\npoints = 4\nvary = ['Wren.health=9..90']\n";
    let scenes = text_of("tests/data/timelines/scenes.toml");
    let scene = scenes.split("[[scene]]").find(|scene| scene.contains("\"movement\"")).unwrap();
    let others = [of_kind(1, design), of_kind(2, &format!("[[scene]]{scene}"))];
    rosters.iter().map(|roster| of_kind(0, roster)).chain(scenarios).chain(others).collect()
}
