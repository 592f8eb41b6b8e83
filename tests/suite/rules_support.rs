//! Plays small scenes that are written as text, and batches of fights.
//!
//! A scene is lines of three kinds. `tests/data/rules/README.md` has the whole notation.
//!
//!     b: type player; anim block     a model's lines
//!     cast: a@ai b@200               who stands where, if not `a` and `b` within a jab of each other
//!     10 a: play attack1             what is done before that tick, or must hold after it

use std::ops::RangeInclusive;

use guardbreak::import::Engine;
use guardbreak::kernels::model::{Effect, Keys, Kind, ModelId, Trigger, When, Who};
use guardbreak::kernels::{
    Actor, Arena, Compiler, Control, Fight, Matchup, Member, MoveId, Outcome, Place, Puppet, Referee, Simd, Skill,
    Style, Tally, World, play,
};
use guardbreak::roster::Roster;
use guardbreak::scenario::property;

use crate::openbor_support::roster;

/// What the models `a`, `b` and `c` have before their own lines: a header, and animations.
const USUAL: [&str; 2] =
    ["type enemy; health 100", "anim idle; anim walk; anim pain; anim fall; anim rise; anim attack1; attack BOX 10"];
/// The fights that a chance is measured on.
const SAMPLE: u64 = 400;

/// A model's text from its short form. Each animation has a body box and frames of 20 ticks, which `|` separates.
pub fn expand(lines: &str) -> String {
    let lines = lines.replace("BOX", "10 -60 40 20").replace('|', "; frame none;");
    let (mut text, mut animating) = (String::new(), false);
    for line in lines.split(';').map(str::trim) {
        if line.starts_with("anim ") {
            text += if animating { "frame none\n" } else { "" };
            text += &format!("{line}\ndelay 10\nbbox -10 -70 20 70\n");
            animating = true;
        } else {
            text += &format!("{line}\n");
        }
    }
    text + if animating { "frame none\n" } else { "" }
}

/// A scene's lines, each as what comes before its colon and what comes after.
pub fn lines(scene: &str) -> impl Iterator<Item = (&str, &str)> {
    scene.lines().filter_map(|line| line.split_once(':')).map(|(head, rest)| (head.trim(), rest.trim()))
}

/// The value of a line such as `cast: ...`.
fn setting<'s>(scene: &'s str, name: &str) -> Option<&'s str> {
    lines(scene).find(|line| line.0 == name).map(|line| line.1)
}

/// Whether a line that starts like this holds a model's text.
pub fn is_model(head: &str) -> bool {
    !head.contains(' ') && !["game", "engine", "width", "cast"].contains(&head)
}

/// A scene's game, with its triggers.
pub fn game(scene: &str) -> Roster {
    let mut names = vec!["a", "b", "c"];
    names.extend(lines(scene).map(|line| line.0).filter(|head| is_model(head) && head.len() > 1));
    names.dedup();
    let file = |name: &str| {
        let own: Vec<_> = lines(scene).filter(|line| line.0 == name).map(|line| line.1).collect();
        let own = format!("; {}", own.join("; "));
        let (header, moves) = own.split_at(own.find("; anim ").unwrap_or(own.len()));
        let [usual_header, usual_moves] = if name.len() == 1 { USUAL } else { [""; 2] };
        (format!("{name}.txt"), expand(&format!("{usual_header}{header}; {usual_moves}{moves}")))
    };
    let settings = setting(scene, "game").unwrap_or("").replace(';', "\n");
    let files: Vec<_> = names.into_iter().map(file).collect();
    let mut files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    // Some settings belong in the list of levels. Its capitals keep it out of the list of models.
    files.push(("LEVELS.TXT", &settings));
    let engine = setting(scene, "engine").map_or(Engine::V4, |it| it.parse().unwrap());
    let mut game = roster(Some(engine), &settings, &files);
    for (head, effects) in lines(scene) {
        if let Some((name, condition)) = head.split_once(" on ") {
            let id = game.find(name).unwrap();
            let trigger = trigger(&game, id, condition, effects);
            game.attach(id, trigger);
        }
    }
    game
}

fn trigger(game: &Roster, id: ModelId, condition: &str, effects: &str) -> Trigger {
    let anim = |name: &&str| game.find_anim(id, name).unwrap();
    let words: Vec<_> = condition.split(' ').collect();
    let when = match words[0] {
        "frame" => When::Frame(anim(&words[1]), words[2].parse().unwrap()),
        "below" => When::HealthBelow(words[1].parse().unwrap()),
        "didblock" => When::DidBlock { during: words.get(1).map(anim) },
        word => When::DidHit { during: words.get(1).map(anim), blocked: (word != "didhit").then(|| word == "blocked") },
    };
    let effect = |text: &str| {
        let (who, text) = text.strip_prefix("other ").map_or((Who::Itself, text), |rest| (Who::Other, rest));
        match *text.split(' ').collect::<Vec<_>>() {
            ["set", name, value] => Effect::Set(who, property::named(name).unwrap(), value_of(name, value)),
            ["add", name, value] => Effect::Add(who, property::named(name).unwrap(), value_of(name, value)),
            ["play", name] => Effect::Play(who, anim(&name)),
            _ => panic!("no effect is written `{text}`"),
        }
    };
    Trigger { when, effects: effects.split(", ").map(effect).collect() }
}

fn value_of(name: &str, value: &str) -> i32 {
    value.parse().unwrap_or_else(|_| property::flags(property::named(name).unwrap(), value).unwrap())
}

fn actor(game: &Roster, spec: &str) -> Actor {
    let (name, options) = spec.split_once('@').unwrap_or((spec, ""));
    let (model, team) = (game.find(name).unwrap(), u8::from(name != "a"));
    let control = if game.model(model).kind == Kind::Player { Control::Keys } else { Control::Passive };
    let place = Place { x: [100.0, 130.0][usize::from(team)], z: 200.0, right: team == 0 };
    let mut actor = Actor { member: Member { control, ..Member::new(model) }, team, place };
    for option in options.split_terminator('@') {
        match option {
            "ai" => actor.member.control = Control::Ai,
            "expert" => actor.member.control = Control::Person(Skill { error_rate: 0.0, ..Skill::of(Style::Expert) }),
            "armed" => actor.member.weapon = 1,
            "left" | "right" => actor.place.right = option == "right",
            "team0" => actor.team = 0,
            _ => match option.strip_prefix('z') {
                Some(z) => actor.place.z = z.parse().unwrap(),
                None => actor.place.x = option.parse().unwrap(),
            },
        }
    }
    actor
}

/// A scene's cast, compiled.
pub fn matchup(game: &Roster, scene: &str) -> Matchup {
    let cast: Vec<_> = setting(scene, "cast").unwrap_or("a b").split(' ').map(|spec| actor(game, spec)).collect();
    let width = setting(scene, "width").map_or(Arena::default().width, |width| width.parse().unwrap());
    Compiler::default().compile_scene(game.rules(), Arena { width, ..Arena::default() }, &cast)
}

/// Fights of one match-up, with the sides as given or taking turns.
pub fn fights(matchup: &Matchup, count: u64, alternate: bool) -> Vec<Fight<'_>> {
    let fight = |number| Fight { matchup, seed: 1, number, swapped: alternate && number % 2 == 1, ticket: 0 };
    (0..count).map(fight).collect()
}

fn span(text: &str) -> Option<RangeInclusive<f64>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    Some(least.parse().ok()?..=most.parse().ok()?)
}

/// A line of a scene's script.
struct Cue<'s> {
    head: &'s str,
    who: &'s str,
    ticks: RangeInclusive<f64>,
    /// Set if it need hold at only one of its ticks, in this share of the fights.
    share: Option<f64>,
    items: Vec<(&'s str, &'s str)>,
}

impl<'s> Cue<'s> {
    fn read((head, items): (&'s str, &'s str)) -> Option<Self> {
        let (share, ticks, who) = match *head.split(' ').collect::<Vec<_>>() {
            [ticks, who] => (None, ticks, who),
            ["ever", ticks, who] => (Some(1.0), ticks, who),
            [share, ticks, who] => (Some(share.strip_suffix('%')?.parse::<f64>().unwrap() / 100.0), ticks, who),
            _ => return None,
        };
        let items = items.split(", ").map(|item| item.split_once(' ').unwrap_or((item, ""))).collect();
        Some(Self { head, who, ticks: span(ticks).unwrap(), share, items })
    }

    fn is_deed(&self) -> bool {
        ["play", "hold", "press", "set", "place"].contains(&self.items[0].0)
    }
}

struct Stage<'s, 't> {
    game: &'s Roster,
    cast: Vec<&'s str>,
    world: World<'t>,
}

impl<'t> Stage<'_, 't> {
    /// A member of the cast in whatever form, or else the entities of a model.
    fn all(&self, fight: usize, who: &str) -> Vec<Puppet<'_, 't>> {
        let serial = self.cast.iter().position(|spec| spec.split('@').next() == Some(who));
        let is_it = |it: &Puppet| match serial {
            Some(serial) => it.snapshot().serial as usize == serial,
            None => self.game.name(it.snapshot().model) == who,
        };
        self.world.entities(fight).filter(is_it).collect()
    }

    fn act(&self, fight: usize, who: &str, (verb, rest): (&str, &str)) -> Option<()> {
        let it = self.all(fight, who).into_iter().next()?;
        let (now, words) = (it.snapshot(), rest.split_whitespace().collect::<Vec<_>>());
        let keys: Keys = words.iter().filter_map(|word| Keys::from_name(&word.to_uppercase())).collect();
        match verb {
            "play" => it.play(self.game.find_anim(now.model, rest).ok()?),
            "hold" => it.hold(keys),
            "press" => [it.held() - keys, it.held() | keys].into_iter().for_each(|keys| it.hold(keys)),
            "set" => it.set(property::named(words[0]).unwrap(), value_of(words[0], words[1])),
            _ => it.place([words[0].parse().unwrap(), words[1].parse().unwrap(), now.position[2]], now.right),
        }
        Some(())
    }

    /// What an entity shows under a name, as text. `None` if it is not there, or took no such blow.
    fn read(&self, fight: usize, who: &str, name: &str) -> Option<String> {
        let all = self.all(fight, who);
        if name == "count" {
            return Some(all.len().to_string());
        }
        let (puppet, it) = (all.last()?, all.last()?.snapshot());
        let mut blows = self.world.blows().iter().filter(|blow| (blow.fight, blow.target) == (fight, it.serial));
        let blow = blows.next().map(|blow| blow.event);
        let flash = blow.and_then(|blow| blow.flash);
        let effect = |id| self.game.effect_name(id).to_owned();
        let axis = |name: &str| "xyz".find(name).unwrap();
        Some(match name {
            "x" | "y" | "z" => it.position[axis(name)].to_string(),
            "vx" | "vy" | "vz" => it.velocity[axis(&name[1..])].to_string(),
            "anim" => self.game.anim_name(it.model, it.anim),
            "frame" => it.frame.to_string(),
            "model" => self.game.name(it.model).into(),
            "team" => it.team.to_string(),
            "faces" => if it.right { "right" } else { "left" }.into(),
            "guard" => it.guard.to_string(),
            "idle" => it.idle.to_string(),
            "blocking" => it.blocking.to_string(),
            "down" => it.down.to_string(),
            "grappling" => it.grappling.to_string(),
            "dead" => it.dead.to_string(),
            "won" => (self.world.outcome(fight)?.ending == guardbreak::kernels::Ending::Won(it.team)).to_string(),
            "took" => blow.map_or("nothing".into(), |blow| format!("{:?}", blow.result).to_lowercase()),
            "sound" => blow?.sound.map_or("none".into(), effect),
            "flash" => blow?.flash.map_or("none".into(), |flash| effect(flash.effect)),
            "flash.at" => flash.map(|it| format!("{} {} {} {}", it.x, it.y, it.z, it.layer))?,
            _ => puppet.get(property::named(name).unwrap()).to_string(),
        })
    }

    /// What is amiss with a cue, if anything.
    fn fault(&self, fight: usize, cue: &Cue) -> Option<String> {
        cue.items.iter().find_map(|&(name, wanted)| {
            let (name, wanted) = match (name, wanted) {
                ("not", name) => (name, "false"),
                (name, "") => (name, "true"),
                pair => pair,
            };
            let found = self.read(fight, cue.who, name).unwrap_or("missing".into());
            let near = |it: RangeInclusive<f64>, found| it.start() - 1e-3 <= found && found <= it.end() + 1e-3;
            let fits = found == wanted || span(wanted).zip(found.parse().ok()).is_some_and(|(it, n)| near(it, n));
            (!fits).then(|| format!("{name} is {found} at tick {}, not {wanted}", self.world.tick() - 1))
        })
    }
}

/// Plays a scene, and says what did not go as written. Every draw is 0, unless the scene speaks of a share of fights.
pub fn fault(scene: &str) -> Option<String> {
    let (game, cues) = (game(scene), lines(scene).filter_map(Cue::read).collect::<Vec<_>>());
    assert!(!cues.iter().all(Cue::is_deed), "this scene checks nothing: {scene}");
    let (matchup, by_chance) = (matchup(&game, scene), cues.iter().any(|cue| cue.head.contains('%')));
    let fights = fights(&matchup, if by_chance { SAMPLE } else { 1 }, false);
    let cast = setting(scene, "cast").unwrap_or("a b").split(' ').collect();
    let mut stage = Stage { game: &game, cast, world: World::new(Simd::best(), &fights, !by_chance) };
    let mut met = vec![vec![false; fights.len()]; cues.len()];
    for tick in 0..=cues.iter().map(|cue| *cue.ticks.end() as i32).max()? {
        let due = || cues.iter().enumerate().filter(|(_, cue)| cue.ticks.contains(&tick.into()));
        for (_, cue) in due().filter(|(_, cue)| cue.is_deed()) {
            if !(0..fights.len()).all(|fight| cue.items.iter().all(|it| stage.act(fight, cue.who, *it).is_some())) {
                return Some(format!("`{}` cannot be done", cue.head));
            }
        }
        stage.world.step();
        for (index, cue) in due().filter(|(_, cue)| !cue.is_deed()) {
            for (fight, met) in met[index].iter_mut().enumerate().filter(|it| !*it.1) {
                match stage.fault(fight, cue) {
                    Some(fault) if cue.share.is_none() => return Some(format!("`{}`: {fault}", cue.head)),
                    fault => *met = fault.is_none() && cue.share.is_some(),
                }
            }
        }
    }
    cues.iter().zip(met).find_map(|(cue, met)| {
        let (share, count) = (cue.share?, met.len() as f64);
        let found = met.iter().filter(|met| **met).count() as f64 / count;
        let far = (found - share).abs() > 3.5 * (share * (1.0 - share) / count).sqrt();
        far.then(|| format!("`{}`: {:?} held in {}% of the fights", cue.head, cue.items, 100.0 * found))
    })
}

#[track_caller]
pub fn check(scene: &str) {
    assert_eq!(fault(scene), None, "{scene}");
}

/// What came of a batch of fights.
#[derive(Default)]
pub struct Record<'t> {
    waiting: Vec<Fight<'t>>,
    /// By the fights' places in the batch.
    pub outcomes: Vec<Option<Outcome>>,
    /// Each move used, with its fight's place.
    pub moves: Vec<(usize, MoveId)>,
}

impl<'t> Referee<'t> for Record<'t> {
    fn next_fight(&mut self) -> Option<Fight<'t>> {
        self.waiting.pop()
    }

    fn move_used(&mut self, fight: &Fight<'t>, used: MoveId) {
        self.moves.push((fight.ticket, used));
    }

    fn finished(&mut self, fight: &Fight<'t>, outcome: &Outcome, _: &[Tally]) {
        self.outcomes[fight.ticket] = Some(*outcome);
    }
}

/// Plays fights as a run does, the last one first.
pub fn record<'t>(simd: Simd, fights: &[Fight<'t>]) -> Record<'t> {
    let waiting = fights.iter().enumerate().map(|(ticket, fight)| Fight { ticket, ..*fight }).collect();
    let mut record = Record { waiting, outcomes: vec![None; fights.len()], moves: Vec::new() };
    play(simd, &mut record);
    record
}
