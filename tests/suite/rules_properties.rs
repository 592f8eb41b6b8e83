//! Random games with extreme values never panic or hang, and play the same wherever and however they are run.

use guardbreak::kernels::model::{Effect, Property, Trigger, When, Who};
use guardbreak::kernels::rules::draw::Stream;
use guardbreak::kernels::{
    Compiler, Control, Fight, Matchup, Member, Order, Outcome, Setup, Simd, Skill, Style, World,
};
use guardbreak::roster::Roster;
use guardbreak::scenario::property::PROPERTIES;

use crate::openbor_support::roster;
use crate::rules_support::{expand, fights, game, matchup, record};

const GAMES: u64 = 60;
const TIME_LIMIT: i32 = 900;
const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// In these lines N is a number, S a small one that picks a mode or a frame, and M a model.
const SETTINGS: &str = "blockratio S; mpblock S; nochipdeath S; nocost S; noaircancel S; combodelay N; autoland S; \
    versusdamage S; ajspecial S; dropv N N N; typemp S; global_config_flash_layer_adjust N";
const HEADER: &str = "health N; mp N; mprate N; mpset N S N N N N; speed N; speedf N; jumpheight N; jumpspeed N; \
    running N N N S S; antigravity N; aggression N; attackthrottle N N; escapehits N; blockodds N; thold N; \
    blockpain N; guardpoints N; guardrate N; jugglepoints N; knockdowncount N; nodrop S; nopain S; backpain S; \
    risetime N N; riseinv N; makeinv N; grabdistance N; grabforce N; antigrab N; paingrab N; grabfinish S; \
    throwdamage N; throwframewait S; throw N N; holdblock S; blockback S; nopassiveblock S; falldie S; nodieblink S; \
    lifespan N; offscreenkill N; remove S; summonkill S; combostyle S; atchain S S S; jumpmove S S; turndelay N; \
    facing S; nomove S S; no_adjust_base S; subject_to_gravity S; subject_to_screen S; subject_to_minz S; \
    defense all N N N N N N S; offense all N; defense.damage.adjust all N; defense.block.damage.min all N; \
    aimove chase; aimove avoid; subtype biker; subtype chase; subtype follow; subtype arrow; rider M; weapons M M; \
    weaploss S; modelflag S; knife M; star M; bomb M; flash M; hitenemy S; hostile player enemy npc; \
    candamage player enemy npc shot; com d f a freespecial1; com b a2 freespecial2; chargerate N";
const ANIMATIONS: &str = "idle walk pain fall rise attack1 attack2 attack3 freespecial1 freespecial2 follow1 block \
    blockstart blockrelease blockpain guardbreak chipdeath death riseattack grab grabbed grabattack grabforward \
    throw land jump jumpdelay jumpland jumpattack jumpattack2 jumpspecial upper special special2 run runattack \
    turn up backwalk faint spawn idle2 walk2 backpain backfall chargeattack charge dodge attackboth";
const MOVE: &str = "loop 1 S S; range N N; rangea N N; rangeb N N; rangez N N; energycost N S; jumpframe S N N N; \
    dive N N; landframe S; dropframe S; flipframe S; bouncefactor N; attackone S; followanim 1; followcond S; \
    followanim 1; counterrange S S S S; throwframe S N; shootframe S; tossframe S N; starvelocity N N N; \
    subentity M; spawnframe S N N N S; summonframe S N N N; unsummonframe S; weaponframe S S S; chargetime N; \
    cancel S S S a freespecial1; delay N; delay S; move N; movez N; movea N; seta N; idle 1; bbox 0; bbox N N N N N; \
    offset N N; attack N N N N N; attack 0";
const BLOW: &str = "guardcost N; jugglecost N; dropv N N N; otg S; nokill 1; noreflect 1; fastattack 1; stun N; \
    seal N N; grabin S N; staydown N N; damageonlanding N S; forcedirection S; attack.damage.force N; \
    attack.damage.steal 1; attack.reaction.fall.force N; attack.reaction.pause.time N; attack.block.penetrate N; \
    attack.reaction.invincible.time N; attack.damage.recursive.mode S; attack.damage.recursive.force N; \
    attack.damage.recursive.time N; attack.damage.recursive.rate N";

pub struct Dice(Stream);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Stream(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.child(1);
        (self.0.0 % count as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn number(&mut self) -> i32 {
        match self.below(6) {
            0 => self.pick(&[i32::MAX, i32::MIN, 1_000_000_000, -1_000_000_000, 70_000, -1000]),
            1 => self.pick(&[0, 1, -1, -7]),
            _ => self.pick(&[1, 2, 3, 5, 12, 30, 80]),
        }
    }

    /// Up to `most` of some lines, with their values filled in.
    fn lines(&mut self, lines: &str, most: usize) -> String {
        let lines: Vec<_> = lines.split("; ").collect();
        let mut text = String::new();
        for _ in 0..self.below(most + 1) {
            for word in self.pick(&lines).split(' ') {
                text += &match word {
                    "N" => format!("{} ", self.number()),
                    "S" => format!("{} ", self.pick(&[0, 0, 1, 1, 2, 3, 4])),
                    "M" => format!("{} ", self.pick(&NAMES)),
                    _ => format!("{word} "),
                };
            }
            text += "; ";
        }
        text
    }

    fn model(&mut self) -> String {
        let kind = self.pick(&["enemy", "enemy", "player", "player", "npc", "none", "pshot", "obstacle"]);
        let (thrown, spawned) = (self.pick(&NAMES), self.pick(&NAMES));
        let mut text = format!("type {kind}; health 40; knife {thrown}; {}", self.lines(HEADER, 12));
        for (index, name) in ANIMATIONS.split_whitespace().enumerate() {
            if self.below(10) < if index < 6 { 9 } else { 4 } {
                let hurts = name.contains("attack") || name.contains("special") || self.below(10) == 0;
                let blow = format!("attack -20 -90 90 90 9 {}; {}", self.below(2), self.lines(BLOW, 4));
                let frames: Vec<_> = (0..=self.below(3)).map(|_| self.lines(MOVE, 1)).collect();
                text += &format!("anim {name}; subentity {spawned}; {}", if hurts { &blow } else { "" });
                text += &frames.join("|");
            }
        }
        expand(&text)
    }

    fn game(&mut self) -> Roster {
        let (settings, texts) = (self.lines(SETTINGS, 4).replace(';', "\n"), NAMES.map(|_| self.model()));
        let paths = NAMES.map(|name| format!("{name}.txt"));
        let files = paths.iter().zip(&texts).map(|(path, text)| (path.as_str(), text.as_str()));
        let mut game = roster(None, &settings, &files.chain([("LEVELS.TXT", &*settings)]).collect::<Vec<_>>());
        for _ in 0..self.below(12) {
            let id = game.find(self.pick(&NAMES)).unwrap();
            let anims: Vec<_> = game.model(id).animations.iter().take(8).map(|it| it.id).collect();
            let (frame, health) = (When::Frame(self.pick(&anims), 0), When::HealthBelow(self.number()));
            let [hit, block] = [When::DidHit { during: None, blocked: None }, When::DidBlock { during: None }];
            let when = self.pick(&[frame, frame, health, hit, block]);
            let effect = |_| {
                let (who, property) = (self.pick(&[Who::Itself, Who::Other]), self.pick(&PROPERTIES).0);
                let (value, play) = (self.number(), Effect::Play(who, self.pick(&anims)));
                self.pick(&[Effect::Set(who, property, value), Effect::Add(who, property, value), play])
            };
            game.attach(id, Trigger { when, effects: (0..3).map(effect).collect() });
        }
        game
    }

    fn member(&mut self, game: &Roster) -> Member {
        let [masher, casual, expert] =
            [Style::Masher, Style::Casual, Style::Expert].map(Skill::of).map(Control::Person);
        let control = self.pick(&[Control::Ai, Control::Ai, Control::Ai, masher, casual, expert, Control::Keys]);
        Member { control, weapon: self.pick(&[0, 0, 1]), ..Member::new(game.find(self.pick(&NAMES)).unwrap()) }
    }
}

/// The seeds of the random games.
pub fn games(usual: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("GUARDBREAK_GAMES") else { return 0..usual };
    let (first, end) = range.split_once("..").unwrap_or(("0", &range));
    first.parse().unwrap()..end.parse().unwrap()
}

/// Each random game with a match-up in it.
fn matchups() -> impl Iterator<Item = (u64, Roster, Matchup)> {
    games(GAMES).map(|seed| {
        let mut dice = Dice::new(seed);
        let game = dice.game();
        let (order, most) = if seed % 3 == 2 { (Order::Simultaneous, 12) } else { (Order::Spawn, 2) };
        let teams = [(); 2].map(|()| (0..=dice.below(most)).map(|_| dice.member(&game)).collect());
        let matchup =
            Compiler::default().compile(game.rules(), &Setup { order, time_limit: TIME_LIMIT, ..Setup::new(teams) });
        (seed, game, matchup)
    })
}

/// Steps a fight to its end, watching what must always hold.
fn watch(game: &Roster, fight: Fight) -> Option<Outcome> {
    let mut world = World::new(Simd::best(), &[fight], false);
    let starts_below_0 = game.rules().models.iter().any(|model| model.juggle_points < 0);
    while world.outcome(0).is_none() {
        world.step();
        assert!(world.tick() <= TIME_LIMIT);
        for entity in world.entities(0) {
            let now = entity.snapshot();
            assert!(now.position.iter().chain(&now.velocity).all(|it| it.is_finite()), "{}: {now:?}", fight.seed);
            assert!(starts_below_0 || entity.get(Property::JugglePoints) >= 0);
        }
    }
    world.outcome(0)
}

#[test]
fn a_random_fight_ends_the_same_at_every_width_in_any_lane_at_any_time_and_step_by_step() {
    let matchups: Vec<_> = matchups().collect();
    let (mut fights, mut watched) = (Vec::new(), Vec::new());
    for (seed, game, matchup) in &matchups {
        for number in 0..3 {
            fights.push(Fight { matchup, seed: *seed, number, swapped: number == 1, ticket: 0 });
            watched.push(watch(game, fights[fights.len() - 1]));
        }
    }
    let hits: u32 = watched.iter().flatten().flat_map(|outcome| outcome.teams).map(|team| team.hits).sum();
    assert!(hits as usize > fights.len(), "the fights are too quiet to show anything: {hits} hits");
    // There are more fights than lanes, so each turn of the list gives a fight another lane and another start.
    for simd in Simd::available() {
        fights.rotate_left(37);
        watched.rotate_left(37);
        for ((fight, played), watched) in fights.iter().zip(record(simd, &fights).outcomes).zip(&watched) {
            assert_eq!(played, *watched, "game {}, fight {}, {simd:?}", fight.seed, fight.number);
        }
    }
}

#[test]
fn a_fighter_that_is_disarmed_in_the_middle_of_a_move_ends_the_same_step_by_step() {
    let scene = "a: weapons club; nopain 1; health 30; anim attack1; attack BOX 10 | | | | | |
                 b: health 30; aggression 100; aimove chase
                 club: nopain 1; aimove chase; anim attack1; attack BOX 1 | | | | | |
                 cast: a@ai@armed b@ai";
    let game = game(scene);
    let matchup = matchup(&game, scene);
    let fights = fights(&matchup, 30, false);
    let mut world = World::new(Simd::best(), &fights, false);
    while (0..fights.len()).any(|fight| world.outcome(fight).is_none()) {
        world.step();
    }
    let watched: Vec<_> = (0..fights.len()).map(|fight| world.outcome(fight)).collect();
    assert_eq!(record(Simd::best(), &fights).outcomes, watched);
}
