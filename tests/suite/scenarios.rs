//! Scenario files and paths become the set-ups that they describe, or a refusal that names the line.

use guardbreak::kernels::model::{Anim, Effect, Property, Reaction, Trigger, When, Who};
use guardbreak::kernels::{Arena, Control, Setup, Skill, Style};
use guardbreak::scenario::Plan;
use guardbreak::{Result, Scenario};

use crate::tollgate::{duel, swept};

const TEAMS: &str = "[[team]]\nmembers = 'Wren'\n[[team]]\nmembers = 'Warden'\n";

fn plan(text: &str) -> Result<Plan> {
    let sources = Scenario::example("tollgate")?.sources;
    Plan::new(&Scenario { sources, ..Scenario::parse(text, "test.toml".as_ref())? })
}

/// Each member's full health at each point.
fn healths(scenario: &Scenario) -> Vec<Vec<i32>> {
    let plan = Plan::new(scenario).unwrap();
    let at = |point| {
        let (roster, setup) = plan.point(point).unwrap();
        setup.teams.iter().flatten().map(|it| it.health.unwrap_or(roster.model(it.model).health)).collect()
    };
    (0..plan.points()).map(at).collect()
}

#[test]
fn a_file_gives_the_set_up_that_it_describes() {
    let plan = plan(
        "version = 1\nfights = 1e3\ntime_limit = 2.5\n\
         [arena]\nsides = 'fixed'\norder = 'spawn'\nwidth = 640\ndepth = [100, 200]\n\
         [[team]]\nname = 'hero'\nmembers = [{ model = 'wren', control = 'Expert', reaction = 0.1 }]\n\
         [[team]]\nmembers = [{ model = 'Mauler', count = 2, health = 60 }, 'Fletcher']\n\
         [set]\nMauler.guardrate = 7\n'hero.block_liking' = 0.5\n",
    )
    .unwrap();
    let (roster, Setup { teams, arena, time_limit, .. }) = plan.point(0).unwrap();
    assert_eq!((plan.fights(), time_limit, plan.swapped(1)), (1000, 500, false));
    assert_eq!(arena, Arena { width: 640, depth: [100, 200], starts: [160.0, 480.0], ..Arena::default() });
    assert_eq!(
        teams[0][0].control,
        Control::Person(Skill { reaction: 20, block_liking: 0.5, ..Skill::of(Style::Expert) })
    );
    let second: Vec<_> = teams[1].iter().map(|it| (roster.name(it.model), it.health, it.control)).collect();
    let mauler = ("Mauler", Some(60), Control::Ai);
    assert_eq!(second, [mauler, mauler, ("Fletcher", None, Control::Ai)]);
    assert_eq!(roster.model(teams[1][0].model).guard.rate, 7);
    assert_eq!(plan.teams_at(0).map(|team| team.name.as_str()), ["hero", "2*Mauler+Fletcher"]);
}

#[test]
fn the_defaults_are_a_casual_player_and_alternating_sides() {
    let plan = plan(TEAMS).unwrap();
    let setup = plan.point(0).unwrap().1;
    assert_eq!(setup, Setup::new(setup.teams.clone()));
    assert_eq!(setup.teams.map(|team| team[0].control), [Control::Person(Skill::of(Style::Casual)), Control::Ai]);
    assert_eq!([0, 1, 2].map(|fight| plan.swapped(fight)), [false, true, false]);
}

#[test]
fn a_health_path_wins_over_the_team_s_health() {
    let teams = duel(["Mauler:55", "Warden:50+Mauler"], 1);
    assert_eq!(healths(&swept(teams.clone(), &["mauler.HEALTH=40..45:5"])), [[40, 50, 40], [45, 50, 45]]);
    assert_eq!(healths(&swept(teams.clone(), &["*.health*=1,2"])), [[55, 50, 150], [110, 100, 300]]);
    assert_eq!(healths(&swept(teams.clone(), &["team2.health*=0.5"])), [[55, 25, 75]]);
    assert_eq!(healths(&Scenario { changes: vec!["Warden.health=9".parse().unwrap()], ..teams }), [[55, 9, 150]]);
}

#[test]
fn sweeps_make_a_grid_whose_last_axis_varies_fastest() {
    let scenario =
        swept(duel(["Mauler", "Warden+Fletcher"], 1), &["Mauler.health=1,2", "Warden.health,Fletcher.health=7..9"]);
    assert_eq!(healths(&scenario), [[1, 7, 7], [1, 8, 8], [1, 9, 9], [2, 7, 7], [2, 8, 8], [2, 9, 9]]);
}

#[test]
fn any_of_a_million_points_can_be_had_at_once() {
    let grid = ["Mauler.health=1..1000", "Warden.health=1..1000"];
    let plan = Plan::new(&swept(duel(["Mauler:1", "Warden:1"], 1), &grid)).unwrap();
    assert_eq!(plan.point(654_321).unwrap().1.teams.map(|team| team[0].health), [Some(655), Some(322)]);
    let too_many = swept(plan.scenario().clone(), &["Mauler.speed=5,6"]);
    assert_eq!(Plan::new(&too_many).unwrap_err().cause, "2000000 points are too many");
}

#[test]
fn a_flag_takes_the_place_of_the_file_s_sweep() {
    let mut scenario = swept(duel(["Mauler", "Warden"], 1), &["Mauler.health=1,2", "Warden.health=3,4"]);
    scenario.overlay(vec!["mauler.health=8".parse().unwrap()], vec!["WARDEN.health=5,6".parse().unwrap()]);
    assert_eq!(healths(&scenario), [[8, 5], [8, 6]]);
}

#[test]
fn block_odds_show_their_chance() {
    let plan = Plan::new(&swept(duel(["Mauler", "Warden"], 1), &["Warden.blockodds=0,1,2,3,5,7"])).unwrap();
    let chances: Vec<_> = (0..6).filter_map(|point| plan.swept()[0].block_chance(point)).collect();
    assert_eq!(chances, [1.0, 0.5, 0.5, 0.25, 0.25, 0.125]);
}

#[test]
fn a_change_to_a_bystander_is_pointed_out() {
    let plan =
        plan(&format!("{TEAMS}[set]\n'Mauler.speed' = 9\n'Wren.speed' = 9\n'global.blockratio' = false")).unwrap();
    let notes = plan.notes().iter().filter(|note| note.message.contains("changes nothing"));
    assert_eq!(notes.map(|note| note.place.clone().unwrap().line).collect::<Vec<_>>(), [Some(6)]);
}

#[test]
fn a_trigger_compiles_from_names() {
    let trigger = "[[trigger]]\nmodel = 'Warden'\non = 'health_below'\nhealth = 30\n\
        do = [{ set = 'ENTITY_PROPERTY_BLOCK_STATE', value = 'BLOCK_STATE_ACTIVE | ignore_direction' },\
        { add = 'mp', value = -5, who = 'other' }, { play = 'pain' }]";
    let (roster, _) = plan(&format!("{TEAMS}{trigger}")).unwrap().point(0).unwrap();
    let effects = vec![
        Effect::Set(Who::Itself, Property::BlockState, 17),
        Effect::Add(Who::Other, Property::Mp, -5),
        Effect::Play(Who::Itself, Anim::plain(Reaction::Pain)),
    ];
    assert_eq!(
        roster.model(roster.find("Warden").unwrap()).triggers,
        [Trigger { when: When::HealthBelow(30), effects }]
    );
}

#[test]
fn a_refusal_names_the_line_and_the_way_out() {
    let team = |members: &str| format!("[[team]]\nmembers = 'Warden'\n[[team]]\nmembers = [{members}]");
    let after = |text: &str| format!("{TEAMS}{text}");
    let cases = [
        ("seed = 1\nfigths = 5".to_owned(), 2, "`fights`"),
        ("future = 1\nversion = 2".to_owned(), 2, "install a newer one"),
        ("fights = 0".to_owned(), 1, "from 1 to"),
        ("fights = 100.000".to_owned(), 1, "a whole number"),
        ("\n\nseed = ".to_owned(), 3, "not valid TOML"),
        ("[arena]\norder = 'random'".to_owned(), 2, "spawn"),
        (team("'Wern'"), 4, "`Wren`"),
        (team("{ model = 'Wren', helth = 5 }"), 4, "`health`"),
        (team("{ model = 'Wren', reaction = 250 }"), 4, "seconds"),
        (team("{ model = 'Wren', weapon = 1 }"), 4, "no weapon 1"),
        (team("{ model = 'Mauler', error_rate = 0.1 }"), 4, "masher"),
        (after("[set]\n'Wren.helth' = 5"), 6, "`Wren.health`"),
        (after("[set]\n'Warden.reaction' = 1"), 6, "at the keys"),
        (after("[[sweep]]\npath = 'Wren.health'\nfrom = 1\nto = 3\nstep = 0.5"), 5, "whole number"),
        (after("[[sweep]]\npath = 'Wren.health'"), 5, "needs `values`"),
        (after("[[trigger]]\nmodel = 'Wren'\non = 'frame'\nduring = 'attack1'\nframe = 3\ndo = []"), 5, "from 0 to 2"),
        (
            after("[[trigger]]\nmodel = 'Wren'\non = 'didhit'\ndo = [{ add = 'guardpoint', value = 1 }]"),
            8,
            "`guard_points`",
        ),
    ];
    for (text, line, words) in cases {
        let error = plan(&text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("test.toml:{line}: ")) && error.contains(words), "{error}");
    }
}

#[test]
fn a_team_holds_from_1_to_60000_fighters() {
    assert_eq!(Plan::new(&duel(["60000*Mauler", "Wren"], 1)).unwrap().most_fighters(), 60_001);
    for teams in
        [["60000*Mauler+Wren", "Wren"], ["4000000000*Mauler", "Wren"], ["0*Mauler", "Wren"], ["Mauler:0", "Wren"]]
    {
        assert!(Plan::new(&duel(teams, 1)).is_err(), "{teams:?}");
    }
}

/// Every way to cut a piece out of a good file, or to double one, gives a plan or a refusal.
#[test]
fn a_damaged_file_never_panics() {
    let text = include_str!("../../datasets/tollgate/autoblock.toml");
    let pieces = (0..text.len()).flat_map(|start| [1, 9].map(|length| (start, text.len().min(start + length))));
    let damaged = pieces.flat_map(|(start, end)| [[&text[..start], &text[end..]], [&text[..end], &text[start..]]]);
    let refused = damaged.filter(|halves| plan(&halves.concat()).is_err()).count();
    assert!((text.len()..4 * text.len()).contains(&refused));
}
