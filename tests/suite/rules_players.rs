//! The models of people at the keys play by the input rules, and better as their settings get better.

use std::collections::BTreeSet;

use guardbreak::Scenario;
use guardbreak::kernels::model::{Anim, Keys, Kind};
use guardbreak::kernels::{Arena, Compiler, Control, Ending, Member, Outcome, Setup, Simd, Skill, Style, World};
use guardbreak::roster::{Grade, Roster};

use crate::openbor_support::{MODS, corpus};
use crate::rules_support::{check, fights, game, matchup, record};

const MASHER: Skill = Skill::of(Style::Masher);
const CASUAL: Skill = Skill::of(Style::Casual);
const EXPERT: Skill = Skill::of(Style::Expert);

/// About 400 fights, spread over some pairs of teams.
struct Series {
    outcomes: Vec<Outcome>,
    /// The names of the moves that the first team used.
    moves: BTreeSet<String>,
}

impl Series {
    fn play(game: &Roster, pairs: &[[Vec<Member>; 2]], depth: Option<[i32; 2]>) -> Self {
        let (usual, mut compiler) = (Arena::default(), Compiler::default());
        let [width, height] = game.screen().unwrap_or([usual.width, usual.height]);
        let arena = Arena { width, height, depth: depth.or(game.depth()).unwrap_or(usual.depth), ..usual };
        let setups = pairs.iter().map(|teams| Setup { arena, ..Setup::new(teams.clone()) });
        let matchups: Vec<_> = setups.map(|setup| compiler.compile(game.rules(), &setup)).collect();
        let each = 2 * 200u64.div_ceil(pairs.len() as u64);
        let fights: Vec<_> = matchups.iter().flat_map(|matchup| fights(matchup, each, true)).collect();
        let record = record(Simd::best(), &fights);
        let moves = record.moves.iter().map(|(fight, used)| fights[*fight].matchup.made(*used));
        let moves: BTreeSet<_> = moves.filter(|it| it.member.team == 0).map(|it| (it.model, it.anim)).collect();
        let moves = moves.into_iter().map(|(model, anim)| game.anim_name(model, anim)).collect();
        Self { outcomes: record.outcomes.into_iter().flatten().collect(), moves }
    }

    fn mean(&self, of: impl Fn(&Outcome) -> f64) -> f64 {
        self.outcomes.iter().map(of).sum::<f64>() / self.outcomes.len() as f64
    }

    fn percent(&self, ending: Ending) -> f64 {
        100.0 * self.mean(|outcome| (outcome.ending == ending).into())
    }

    fn wins(&self) -> f64 {
        self.percent(Ending::Won(0))
    }
}

fn played(member: Member, skill: Skill) -> Member {
    Member { control: Control::Person(skill), ..member }
}

/// Up to a dozen of a game's fighters of one type, evenly through its list.
fn fighters(game: &Roster, kind: Kind) -> Vec<Member> {
    let mut all = game.fighters();
    all.retain(|id| game.model(*id).kind == kind && game.model(*id).health > 0);
    all.retain(|id| game.entry(*id).coverage != Grade::None);
    // Some "enemies" are menus and rocks.
    all.retain(|id| kind == Kind::Player || game.model(*id).animation(Anim::Attack(1)).is_some());
    all.iter().step_by(all.len().div_ceil(12)).map(|id| Member::new(*id)).collect()
}

/// Each hero against three of each enemy.
fn against_enemies(game: &Roster, skill: Skill) -> Series {
    let enemies = fighters(game, Kind::Enemy);
    let pairs = |hero| enemies.iter().map(move |enemy| [vec![played(hero, skill)], vec![*enemy; 3]]);
    Series::play(game, &fighters(game, Kind::Player).into_iter().flat_map(pairs).collect::<Vec<_>>(), None)
}

/// Each hero against each hero.
fn against_each_other(game: &Roster, [first, second]: [Skill; 2]) -> Series {
    let heroes = fighters(game, Kind::Player);
    let pairs = |one: &Member| {
        let one = played(*one, first);
        heroes.iter().map(move |other| [vec![one], vec![played(*other, second)]])
    };
    Series::play(game, &heroes.iter().flat_map(pairs).collect::<Vec<_>>(), None)
}

fn tollgate() -> Roster {
    Scenario::example("tollgate").unwrap().load().unwrap()
}

/// `margin` is the least gap between styles against the enemies, and `stalls` the most time-outs, both in points.
fn assert_ranked(name: &str, game: &Roster, margin: f64, stalls: f64) {
    let hunts = [MASHER, CASUAL, EXPERT].map(|skill| against_enemies(game, skill));
    let duels = [[CASUAL, MASHER], [EXPERT, CASUAL]].map(|skills| against_each_other(game, skills));
    let all = || hunts.iter().chain(&duels);
    let wins: Vec<_> = all().map(|series| series.wins().round()).collect();
    let timeouts = all().map(|series| series.percent(Ending::TimeOut)).fold(0.0, f64::max);
    println!("{name}: wins {wins:?}, at most {timeouts:.0}% time-outs");
    assert!(wins[1] > wins[0] + margin && wins[2] > wins[1] + margin, "{name}: {wins:?}");
    assert!(wins[3] > 60.0 && wins[4] > 60.0 && timeouts <= stalls, "{name}: {wins:?}, {timeouts}");
}

#[test]
fn expert_beats_casual_beats_masher_in_the_example_game() {
    assert_ranked("tollgate", &tollgate(), 4.0, 1.0);
}

#[test]
fn expert_beats_casual_beats_masher_in_real_mods() {
    // In the third, some moves hang without their scripts.
    for (name, (margin, stalls)) in MODS.into_iter().zip([(5.0, 1.0), (0.0, 1.0), (0.0, 8.0), (0.0, 1.0)]) {
        let Some(game) = corpus(name, None) else { return };
        assert_ranked(name, &game, margin, stalls);
    }
}

#[test]
fn a_slower_reaction_or_more_errors_lose_more_fights() {
    let game = tollgate();
    for usual in [CASUAL, EXPERT] {
        let wins = |skill| against_enemies(&game, skill).wins();
        assert!(wins(Skill { reaction: 20, ..usual }) > wins(Skill { reaction: 120, ..usual }) + 10.0);
        assert!(wins(Skill { error_rate: 0.0, ..usual }) > wins(Skill { error_rate: 0.5, ..usual }) + 10.0);
    }
}

/// `a` at the keys against `b`.
fn duel(game: &Roster, skill: Skill, depth: Option<[i32; 2]>) -> Series {
    let [hero, enemy] = ["a", "b"].map(|name| Member::new(game.find(name).unwrap()));
    Series::play(game, &[[vec![played(hero, skill)], vec![enemy]]], depth)
}

#[test]
fn a_liking_for_blocks_stops_more_of_the_blows_that_can_be_seen_coming() {
    let game = game(
        "a: type player; holdblock 2; anim block
         b: nopain 1; aimove chase; anim attack1; delay 50 | delay 10; attack 10 -60 90 20 15 | attack 0",
    );
    for usual in [CASUAL, EXPERT] {
        // The stage is too shallow to step aside in.
        let series = [0.0, 0.5, 1.0].map(|block_liking| duel(&game, Skill { block_liking, ..usual }, Some([200, 204])));
        let blocks = series.each_ref().map(|it| it.mean(|outcome| outcome.teams[0].blocks.into()));
        let harm = series.each_ref().map(|it| it.mean(|outcome| outcome.teams[1].damage as f64));
        assert!(blocks[0] == 0.0 && blocks[1] > 1.0 && blocks[2] > blocks[1] + 1.0, "{blocks:?}");
        assert!(harm[0] > harm[1] + 5.0 && harm[1] > harm[2] + 5.0, "{harm:?}");
    }
}

#[test]
fn they_use_chains_commands_cancels_jumps_grabs_and_escapes() {
    let game = game(
        "a: type player; health 300; atchain 1 2 3; com d f a2 freespecial4; anim special; attack BOX 5 1
         a: anim attack1; delay 25; attack BOX 3; anim attack2; delay 25; attack BOX 3
         a: anim freespecial4; attack 10 -60 90 20 5; anim freespecial5; attack BOX 5 1
         a: anim attack3; cancel 0 1 1 u a3 freespecial5; delay 30; attack BOX 3 |
         a: anim pain; delay 60; anim jump; anim jumpattack; attack 10 -40 40 40 5
         a: anim grab; anim grabattack; attack BOX 3; anim throw
         b: health 300; aggression 120; anim pain; delay 50",
    );
    let shared = "attack1 attack2 attack3 grab grabattack throw special";
    for (skill, own) in
        [(MASHER, "jumpattack"), (CASUAL, "jumpattack freespecial4"), (EXPERT, "freespecial4 freespecial5")]
    {
        let used = duel(&game, skill, None).moves;
        let unused: Vec<_> = shared.split(' ').chain(own.split(' ')).filter(|name| !used.contains(*name)).collect();
        assert!(unused.is_empty(), "{:?} never used {unused:?}", skill.style);
    }
}

#[test]
fn an_expert_jumps_at_a_foe_that_is_above_the_chain() {
    let game = game(
        "a: type player; anim jump; anim jumpattack; attack 0 -70 50 70 20
         b: nodrop 2; anim idle; seta 90; anim walk; seta 90; anim pain; seta 90",
    );
    assert!(duel(&game, EXPERT, None).wins() > 90.0);
}

#[test]
fn a_guard_goes_up_no_sooner_than_the_reaction_time_and_is_held_through_the_blows() {
    // An expert reacts in 40 ticks, and blocks four in five of the blows that they see coming.
    check(
        "a: type player; holdblock 2; nomove 1; anim block
         b: anim attack2; delay 50 | delay 10; attack 10 -60 120 20 9 | attack 0; delay 20 | attack 10 -60 120 20 9
         cast: a@expert b@200
         10 b: play attack2
         0..49 a: not blocking
         80% 110 a: took blocked
         80% 170 a: took blocked",
    );
}

#[test]
fn their_keys_do_not_depend_on_what_the_screen_does_not_show() {
    let keys = |hidden: &str| {
        let scene = format!("a: type player; anim block\nb: nomove 1; {hidden}\ncast: a@expert@20 b@ai@300@z170");
        let game = game(&scene);
        let matchup = matchup(&game, &scene);
        let (mut world, mut keys) = (World::new(Simd::best(), &fights(&matchup, 1, false), false), Vec::new());
        while world.blows().is_empty() {
            world.step();
            keys.push(world.entity(0, 0).unwrap().held());
        }
        keys
    };
    let plain = keys("aiattack noattack");
    assert!(plain.iter().any(|keys| keys.contains(Keys::ATTACK)));
    // The second spends the whole fight winding up, in its idle pose.
    assert_eq!(keys("aiattack noattack; health 7; mp 90; guardpoints 1; blockodds 7; offense all 9"), plain);
    assert_eq!(keys("aggression -9000000; anim attack1; range 0 999; rangez -99 99; attack BOX 10"), plain);
}
