//! Whole fights against those recorded in the real engine.

#[path = "../../benches/common/recorded.rs"]
#[allow(dead_code, reason = "the benchmarks use the rest")]
mod recorded;

#[test]
fn win_rates_lengths_and_tallies_match_the_engine() {
    let matchups: Vec<_> = recorded::matchups().into_iter().filter(|matchup| !matchup.is_advice()).collect();
    assert!(matchups.len() >= 23);
    for matchup in matchups {
        let comparison = matchup.compare(matchup.number("fights") as u64);
        assert!(comparison.is_close(), "{}: {:?}", matchup.title(), comparison.distances());
        assert_eq!(comparison.stray_tallies(), [""; 0], "{}", matchup.title());
    }
}
