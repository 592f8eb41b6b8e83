//! What players and modders have reported as bugs, and what the rules say should happen.

use guardbreak::import::Engine;
use guardbreak::kernels::{Compiler, Ending, Member, Setup, Simd};
use guardbreak::{Scenario, check as check_files};

use crate::openbor_support::{FIGHTER, assert_has, source};
use crate::rules_support::{check, fights, game, record};

#[test]
fn blockodds_is_a_bit_mask_and_never_blocks_in_the_middle_of_a_combo() {
    for (odds, percent) in [(1, 50.0), (2, 50.0), (3, 25.0), (5, 25.0), (7, 12.5)] {
        let defender = format!("b: blockodds {odds}; anim block; anim pain; delay 50");
        check(&format!("{defender}\n10 a: play attack1\n{percent}% 10 b: took blocked"));
        check(&format!("{defender}\n5 b: play pain\n10 a: play attack1\n60 a: play attack1\n100% 60 b: health 80"));
    }
}

#[test]
fn an_unblockable_projectile_of_type_none_passes_a_raised_guard() {
    for (penetration, result) in [(0, "blocked"), (1, "hit")] {
        check(&format!(
            "a: knife bolt; anim attack2; throwframe 0 40
             bolt: type none; anim idle; attack -5 -5 10 10 7 0 {penetration}
             b: type player; holdblock 2; anim block
             cast: a b@200
             4 b: hold special
             10 a: play attack2
             5..45 b: blocking
             ever 45..60 b: took {result}"
        ));
    }
}

#[test]
fn a_fighter_on_the_floor_does_not_block_an_otg_blow() {
    for defender in ["b: anim block", "b: type player; risetime 0; holdblock 2; anim block\n100 b: hold special"] {
        check(&format!(
            "a: anim attack1; attack BOX 10; otg 1
             {defender}
             0 b: play fall
             200 b: place 130 0
             210 a: play attack1
             210 b: took knockdown, health 90"
        ));
    }
}

#[test]
fn holdblock_2_outlasts_a_move_of_several_hits_and_holdblock_1_drops_after_the_first_stun() {
    for (hold, later) in [(2, "blocked"), (1, "hit")] {
        check(&format!(
            "a: anim attack1; delay 15; attack BOX 10 | attack 0 | attack BOX 10 | attack 0 | attack BOX 10
             b: type player; holdblock {hold}; anim block; anim blockpain
             4 b: hold special
             50 a: play attack1
             50 b: took blocked
             110 b: took {later}
             170 b: took {later}"
        ));
    }
}

#[test]
fn juggle_points_never_go_below_0() {
    check(
        "a: anim attack1; loop 1; attack -999 -999 2000 2000 1; jugglecost 4; fastattack 1 | attack 0
         b: jugglepoints 10
         10 b: place 130 20
         10 a: play attack1
         50 b: health 98, juggle_points 2
         50..160 b: health 98
         0..900 b: juggle_points 0..10",
    );
}

#[test]
fn a_hit_on_a_thrown_fighter_launches_it_afresh_and_replaces_the_landing_damage() {
    for (landing, health) in [(0, 90), (5, 85)] {
        check(&format!(
            "a: type player; throwdamage 30; anim throw
             c: anim attack1; attack -99 -200 200 200 10; dropv 2 1; damageonlanding {landing}
             cast: a@200 b@225 c@150@team0@right
             10 a: hold right
             12 a: hold
             12 b: vx -2.5, faces right
             30 c: play attack1
             30 b: took knockdown, health 90, faces left, vx 1, vy 2
             300 b: health {health}, y 0"
        ));
    }
}

#[test]
fn offense_1_5_is_150_percent_in_3_0_and_100_percent_in_4_0_and_check_says_so() {
    for (engine, health) in [(Engine::V3, 85), (Engine::V4, 90)] {
        check(&format!("engine: {engine}\na: offense all 1.5\n10 a: play attack1\n10 b: health {health}"));
        let sources = vec![source("", &[("it.txt", &format!("offense all 1.5\n{FIGHTER}"))])];
        let checked = check_files(&Scenario { sources, engine: Some(engine), ..Scenario::default() }, None).unwrap();
        let notes: String = checked.notes.iter().map(ToString::to_string).collect();
        assert_has(&notes, "it.txt:1");
        assert_has(&notes, &format!("`offense` 1.5 is 150% in 3.0 and 100% in 4.0; this is read as {engine}"));
    }
}

#[test]
fn defense_all_leaves_the_special_types_alone_and_a_fighter_that_nothing_can_kill_times_out() {
    check(
        "a: anim attack1; attack BOX 10 1; damageonlanding 8
         b: defense all 0 0 1
         10 a: play attack1
         10 b: health 100
         140 b: health 92",
    );
    let game = game("a: aimove chase\nb: defense all 0; aiattack noattack");
    let teams = ["a", "b"].map(|name| vec![Member::new(game.find(name).unwrap())]);
    let matchup = Compiler::default().compile(game.rules(), &Setup { time_limit: 6000, ..Setup::new(teams) });
    for outcome in record(Simd::best(), &fights(&matchup, 20, true)).outcomes.into_iter().flatten() {
        assert_eq!((outcome.ending, outcome.ticks, outcome.teams[0].damage), (Ending::TimeOut, 6000, 0));
        assert!(outcome.teams[0].hits > 0);
    }
}
