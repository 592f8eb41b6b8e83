//! Frame data that is found by playing agrees with the closed forms of the rules.

use guardbreak::import::Source;
use guardbreak::study::{MoveData, Remark, Timing};
use guardbreak::{Scenario, moves};

const BODY: &str = "bbox -12 -70 24 70";
/// 12 ticks, a box that reaches 56 pixels for 12 more, and 24 to finish.
const JAB: &str =
    "delay 6\nframe none\nattack 6 -60 50 16 8 0 0 0 6\nguardcost 3\nframe none\nattack 0\ndelay 12\nframe none";

/// The one move of a fighter, against a defender with a pain of 44 ticks and a blockpain of 30.
fn measure(fighter: &str, defender: &str) -> MoveData {
    let pose = |(name, delay)| format!("anim {name}\n{BODY}\ndelay {delay}\nframe none\n");
    let poses =
        [("idle", 9), ("pain", 22), ("block", 9), ("blockpain", 15), ("fall", 9), ("rise", 10)].map(pose).concat();
    let files = [
        ("a.txt", format!("name A\ntype enemy\nhealth 9\nload Dart\nknife Dart\n{}{fighter}\n", pose(("idle", 9)))),
        ("b.txt", format!("name B\ntype enemy\nhealth 9\n{defender}\n{poses}")),
        ("dart.txt", "name Dart\ntype none\nspeed 20\nanim idle\nloop 1\nattack 0 0 9 9 5\ndelay 9\nframe none".into()),
    ];
    let sources = vec![Source::memory("game", files).with_setting("blockratio", 1)];
    let mut found = moves(&Scenario { sources, ..Scenario::default() }, Some("A"), Some("B")).unwrap();
    assert_eq!(found.table.num_rows(), 1 + usize::from(fighter.contains("anim idle")));
    found.fighters.remove(0).moves.remove(0)
}

fn jab(extra: &str, defender: &str) -> MoveData {
    measure(&format!("anim attack1\n{}", JAB.replace("guardcost 3", &format!("guardcost 3\n{extra}"))), defender)
}

#[test]
fn a_jab_has_the_figures_of_its_frames() {
    let jab = jab("", "guardpoints 10");
    // An action ends at the think after its animation, two ticks later.
    assert_eq!(jab.timing, Timing { startup: Some(12), active: Some(12), recovery: Some(26), total: Some(50) });
    let (hit, guarded) = (jab.hit.unwrap(), jab.guarded.unwrap());
    assert_eq!((hit.damage, hit.hits, hit.reach, hit.knocks_down), (8, 1, Some(56 + 12), false));
    // The pause holds both, so advantage is the stun less what is left of the move.
    assert_eq!((hit.advantage, guarded.advantage), (Some(44 - 36), Some(30 - 36)));
    assert_eq!((guarded.rate, guarded.chip, guarded.guard_lost, guarded.uses_to_empty), (Some(1.0), 2, 3, Some(4)));
}

#[test]
fn an_idle_that_shoots_is_no_part_of_another_move() {
    let gunner = format!("anim idle\nloop 1\nshootframe 0 50\n{BODY}\ndelay 50\nframe none\nanim attack1\n{JAB}");
    assert_eq!(measure(&gunner, ""), jab("", ""));
}

#[test]
fn a_knockdown_lasts_for_the_flight_the_lying_and_the_rise() {
    let hit = jab("attack.reaction.fall.force 1", "").hit.unwrap();
    // A launch rests after 155 ticks and lies from the next think, for 200.
    assert_eq!((hit.knocks_down, hit.advantage), (true, Some(156 + 200 + 20 - 36)));
}

#[test]
fn the_block_rate_follows_the_set_bits_of_the_odds() {
    for (odds, chance) in [(1, 0.5f64), (2, 0.5), (3, 0.25), (5, 0.25), (7, 0.125)] {
        let guarded = jab("", &format!("blockodds {odds}")).guarded.unwrap();
        let deviation = (chance * (1.0 - chance) / guarded.trials as f64).sqrt();
        assert!((guarded.rate.unwrap() - chance).abs() < 4.0 * deviation, "{odds}: {guarded:?}");
    }
}

#[test]
fn what_gets_through_a_guard_is_named() {
    for (extra, defender, why) in [
        ("attack.block.penetrate 2", "defense.block.power all 2", Some("penetration")),
        ("attack.block.penetrate 2", "defense.block.power all 3", None),
        ("", "thold 8", Some("threshold")),
        ("", "thold 9", None),
    ] {
        let jab = jab(extra, defender);
        assert_eq!((jab.gets_through(), jab.guarded.unwrap().rate), (why, Some(why.map_or(1.0, |_| 0.0))));
    }
}

#[test]
fn unusual_moves_get_sensible_cells() {
    let held = measure("anim attack1\nattack 6 -60 50 16 8\ndelay -1\nframe none", "");
    assert_eq!((held.timing.total, held.hit.unwrap().hits, held.hit.unwrap().advantage), (None, 1, None));
    assert_eq!(held.remarks, [Remark::Endless]);

    let high = measure("anim attack1\nattack 6 -200 50 16 8\ndelay 5\nframe none", "");
    assert_eq!((high.hit, high.remarks), (None, vec![Remark::Misses]));
    assert_eq!(measure("anim attack1\ndelay 5\nframe none", "").remarks, [Remark::Harmless]);

    let backhand = measure("anim attack1\nattack -50 -60 30 16 8\ndelay 5\nframe none", "");
    assert_eq!((backhand.hit.unwrap().reach, backhand.remarks), (Some(-50 - 12), vec![Remark::Behind]));

    let shot = measure("anim attack1\nthrowframe 1 50\ndelay 5\nframe none\nframe none", "");
    assert_eq!(shot.timing, Timing { startup: Some(10), active: None, recovery: Some(12), total: Some(22) });
    assert_eq!((shot.hit.unwrap().damage, shot.hit.unwrap().reach), (5, Some(240)));

    let throw = measure("anim throw\ndelay 5\nframe none", "");
    assert_eq!((throw.hit.unwrap().damage, throw.hit.unwrap().knocks_down, throw.guarded), (21, true, None));
    assert_eq!(measure("anim throw\ndelay 5\nframe none", "antigrab 1").hit, None);

    // A toss of 4 that loses 0.05 a tick comes down after about 160.
    let kick = measure("anim jumpattack\nattack 6 -60 50 16 8\ndelay 5\nframe none", "");
    assert!((160..=166).contains(&kick.timing.total.unwrap()), "{kick:?}");

    let volley = measure("anim attack1\nloop 1\nthrowframe 0 50\ndelay 1\nframe none", "");
    assert!(volley.remarks.contains(&Remark::Endless));
}

#[test]
fn every_fighter_of_a_real_mod_has_consistent_figures() {
    let Some(folder) = crate::shared("corpus/openbor/beats-of-rage") else { return };
    let found = moves(&Scenario { sources: vec![Source::path(folder)], ..Scenario::default() }, None, None).unwrap();
    let all: Vec<_> = found.fighters.iter().flat_map(|it| &it.moves).collect();
    assert!(all.iter().filter(|it| it.hit.is_some()).count() * 10 > all.len() * 8);
    for Timing { startup, active, recovery, total } in all.iter().map(|it| it.timing) {
        if let Some(((startup, recovery), total)) = startup.zip(recovery).zip(total) {
            assert_eq!(startup + active.unwrap_or(0) + recovery, total);
        }
    }
}

#[test]
fn a_jump_attack_reaches_as_far_as_the_jump_carries_it() {
    // The box hangs low enough to touch the defender for the whole jump, which lasts about 160 ticks.
    let [forward, standing] = ["jumpattack", "jumpattack2"]
        .map(|name| measure(&format!("anim {name}\nattack 6 -60 50 300 8\ndelay 5\nframe none"), ""));
    assert_eq!((standing.hit.unwrap().reach, &*standing.remarks), (Some(56 + 12), &[Remark::Jump][..]));
    // The computer leaps 1.3 pixels in two ticks.
    let travel = forward.hit.unwrap().reach.unwrap() - (56 + 12);
    assert!((102..=106).contains(&travel) && forward.remarks == [Remark::Leap], "{forward:?}");
}
