//! Intervals on paired differences agree with scipy, and hold as often as they say.

use guardbreak::study::{Confidence, Difference, PairedMeans, PairedShares};

const REPEATS: u32 = 10_000;

/// Seeded draws, by SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    /// From 0 up to 1.
    pub fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// In how many of so many trials something of this chance happens.
    pub fn hits(&mut self, trials: u64, chance: f64) -> u64 {
        let (mut hits, mut trial) = (0, 0.0);
        loop {
            trial += ((1.0 - self.roll()).ln() / (1.0 - chance).ln()).floor() + 1.0;
            if chance == 0.0 || trial > trials as f64 {
                return hits;
            }
            hits += 1;
        }
    }
}

fn table(both: u64, gained: u64, lost: u64, neither: u64) -> PairedShares {
    let mut shares = PairedShares::default();
    for (old, new, pairs) in [(true, true, both), (false, true, gained), (true, false, lost), (false, false, neither)] {
        shares.count_many(Some(old), Some(new), pairs);
    }
    shares
}

fn coverage(truth: f64, mut repeat: impl FnMut() -> Difference) -> f64 {
    let covers = |difference: Difference| (difference.low..=difference.high).contains(&truth);
    (0..REPEATS).filter(|_| covers(repeat())).count() as f64 / f64::from(REPEATS)
}

#[test]
fn quantiles_are_scipys() {
    // scipy.stats.norm.isf(risk / 2)
    assert!((Confidence::new(0.95).z() - Confidence::USUAL.z()).abs() < 1e-12);
    assert!((Confidence::new(0.99).z() - 2.575_829_303_548_901).abs() < 1e-12);
    assert!((Confidence::USUAL.among(20_000).z() - 4.708_129_715_753_563).abs() < 1e-12);
}

#[test]
fn a_difference_of_shares_has_tangos_interval() {
    // scipy.optimize.brentq on the score statistic, whose nuisance share is found by brentq on the likelihood.
    for (shares, level, low, high) in [
        (table(1, 7, 1, 12), 0.95, 0.026_003_032_480, 0.517_232_276_421),
        (table(400, 60, 25, 515), 0.95, 0.017_334_494_171, 0.053_804_705_297),
        (table(400, 60, 25, 515), 0.999, 0.004_961_226_749, 0.067_964_599_745),
        (table(30, 3, 0, 967), 0.95, -0.000_838_238_761, 0.008_783_014_053),
        (table(500, 0, 0, 500), 0.95, -0.003_826_758_485, 0.003_826_758_485),
    ] {
        let found = shares.difference(Confidence::new(level)).unwrap();
        assert!((found.low - low).abs() < 1e-9 && (found.high - high).abs() < 1e-9, "{found:?}");
    }
    // statsmodels' mcnemar([[400, 25], [60, 515]], exact=False, correction=False).pvalue
    let at_the_p_value = table(400, 60, 25, 515).difference(Confidence::new(1.0 - 0.000_146_881_809_208_762));
    assert!(at_the_p_value.unwrap().low.abs() < 1e-9);

    let all_turned = table(0, 50, 0, 0).difference(Confidence::USUAL).unwrap();
    assert!(all_turned.high == 1.0 && (0.8..0.9).contains(&all_turned.low));
    assert_eq!(PairedShares::default().difference(Confidence::USUAL), None);
}

#[test]
fn a_difference_of_means_is_scipys_and_merges() {
    let mut halves = [PairedMeans::default(); 2];
    let mut whole = PairedMeans::default();
    for fight in 0..5000 {
        // An offset that would leave nothing of the variance in floats.
        let old = fight * 37 % 101 - 1_000_000_000_000;
        for sums in [&mut whole, &mut halves[fight as usize % 2]] {
            sums.count(old, old + fight * 13 % 7 - 2);
        }
    }
    let [mut merged, other] = halves;
    merged.merge(&other);
    assert_eq!(merged, whole);
    // scipy.stats.sem(new - old), and ttest_rel(new, old).confidence_interval()
    assert!((whole.error().unwrap() - 0.028_294_170_990_195).abs() < 1e-12);
    assert!((whole.pairing_gain().unwrap() - 425.882_452_993_503).abs() < 1e-6);
    let found = whole.difference(Confidence::USUAL).unwrap();
    assert_eq!(found.value, 1.0);
    assert!((0.935..0.944_531).contains(&found.low) && (1.055_469..1.065).contains(&found.high), "{found:?}");
}

#[test]
fn a_known_difference_of_shares_is_covered() {
    let mut dice = Dice(1);
    for (pairs, gains, losses) in [(500, 0.15, 0.1), (500, 0.02, 0.0), (1000, 0.002, 0.001), (200, 0.25, 0.25)] {
        let covered = coverage(gains - losses, || {
            let gained = dice.hits(pairs, gains);
            let lost = dice.hits(pairs - gained, losses / (1.0 - gains));
            table(0, gained, lost, pairs - gained - lost).difference(Confidence::USUAL).unwrap()
        });
        assert!(covered >= 0.94, "{covered} for {gains} and {losses}");
    }
}

#[test]
fn undecided_fights_leave_it_covered() {
    let mut dice = Dice(2);
    // One draw decides both fights: a win below the first mark, and no result above the second.
    for [old, new] in [[(0.4, 0.8), (0.45, 0.6)], [(0.02, 1.0), (0.02, 0.5)]] {
        let covered = coverage(new.0 / new.1 - old.0 / old.1, || {
            let mut shares = PairedShares::default();
            for _ in 0..150 {
                let draw = dice.roll();
                let ending = |(wins, decided)| if draw < decided { Some(draw < wins) } else { None };
                shares.count(ending(old), ending(new));
            }
            shares.difference(Confidence::USUAL).unwrap()
        });
        assert!(covered >= 0.94, "{covered} for {old:?} and {new:?}");
    }
}

#[test]
fn a_known_difference_of_means_is_covered_however_rare() {
    let mut dice = Dice(3);
    for (pairs, chance) in [(6, 0.999), (40, 0.5), (40, 0.1), (40, 0.01)] {
        let covered = coverage(chance * 499.5, || {
            let (mut means, changed) = (PairedMeans::default(), dice.hits(pairs, chance));
            for pair in 0..pairs {
                let old = (dice.roll() * 1000.0) as i64;
                means.count(old, if pair < changed { old + (dice.roll() * 1000.0) as i64 } else { old });
            }
            means.difference(Confidence::USUAL).unwrap()
        });
        assert!(covered >= 0.94, "{covered} for {pairs} pairs and {chance}");
    }
}
