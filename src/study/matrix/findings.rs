//! What a matrix found, in plain sentences.

use super::{Division, Matrix, Rating};
use crate::output::terminal::{counted, listed, percent};
use crate::roster::Grade;
use crate::study::wording::sentences;
use crate::study::{Share, undecided_caveat};

impl Matrix {
    /// Who does best and worst, and what that must be read with.
    pub fn verdict(&self) -> String {
        if self.ranking.iter().filter(|rating| rating.rank.is_some()).count() < 2 {
            return "Nobody has a rank, because too few fights between simulated fighters were decided.".to_owned();
        }
        let extremes = self.divisions.iter().filter_map(|division| {
            let (first, last) = division.standings.first().zip(division.standings.last())?;
            Some(self.about(division, self.extremes((first.team, first.share), (last.team, last.share))))
        });
        let partial = self.ranking.iter().any(|rating| rating.rank.is_some() && rating.coverage != Grade::Full);
        let partial = partial.then(|| "The ranking rests on fighters that are only partly simulated.".to_owned());
        let rest = [self.across(), undecided_caveat(&self.results.overall()), partial];
        sentences(extremes.map(Some).chain(rest))
    }

    /// The [`verdict`](Self::verdict), then each division's best mix, counters and cycles.
    pub fn findings(&self) -> Vec<String> {
        let details = self.divisions.iter().flat_map(|division| {
            [self.mix(division), self.surprises(division)]
                .into_iter()
                .flatten()
                .map(|sentence| self.about(division, sentence))
        });
        [self.verdict()].into_iter().chain(details).collect()
    }

    /// Whether it has both computer fighters and players at the keys.
    pub fn is_mixed(&self) -> bool {
        self.ranking.iter().any(|rating| rating.at_keys != self.ranking[0].at_keys)
    }

    fn about(&self, division: &Division, sentence: String) -> String {
        match (self.is_mixed(), division.at_keys) {
            (false, _) => sentence,
            (true, false) => format!("Computer fighters: {sentence}"),
            (true, true) => format!("Players at the keys: {sentence}"),
        }
    }

    fn extremes(&self, (first, best): (usize, Share), (last, worst): (usize, Share)) -> String {
        if best.low <= worst.high {
            return "These fights are too few to tell the fighters apart.".to_owned();
        }
        let ([first, last], [best, worst]) = ([first, last].map(|it| self.name(it)), [best, worst].map(|it| it.value));
        format!(
            "{first} does best, with a mean win share of {}, and {last} worst, with {}.",
            percent(best),
            percent(worst)
        )
    }

    /// The teams at the keys that met a ranked computer team, with their mean win shares against those, the best first.
    pub fn heroes_by_share(&self) -> Vec<(&Rating, Share)> {
        let mut heroes =
            Vec::from_iter(self.ranking.iter().filter(|it| it.at_keys).filter_map(|it| Some((it, it.across?))));
        heroes.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        heroes
    }

    fn across(&self) -> Option<String> {
        let heroes = self.heroes_by_share();
        let wins = |(hero, share): &(&Rating, Share)| format!("{} wins {share}", self.name(hero.team));
        let ends = heroes.first().into_iter().chain(heroes.get(1..)?.last());
        Some(format!("At the keys against the computer, {}.", listed(ends.map(wins), 2)))
    }

    fn mix(&self, Division { standings, .. }: &Division) -> Option<String> {
        let never = Vec::from_iter(standings.iter().filter(|it| it.pick.never_worth).map(|it| self.name(it.team)));
        let mut picked = Vec::from_iter(standings.iter().filter(|it| it.pick.share.value > 0.0));
        picked.sort_by(|a, b| b.pick.share.value.total_cmp(&a.pick.share.value));
        let parts = picked.iter().map(|it| format!("{} {}", self.name(it.team), percent(it.pick.share.value)));
        let mix = match picked[..] {
            [only] => format!("The best pick is always {}", self.name(only.team)),
            _ => format!("The best mix of picks is {}", listed(parts, 6)),
        };
        let loose = standings.iter().any(|it| it.pick.share.high - it.pick.share.low > 0.25);
        let doubt = if loose { ", though more fights may change that" } else { "" };
        let never = match never.len() {
            0 => String::new(),
            1 => format!(" {} is never worth picking.", never[0]),
            _ => format!(" {} are never worth picking.", listed(never, 5)),
        };
        // A mix that someone might still beat three times in four is no advice.
        standings.iter().all(|it| it.pick.at_best < 0.75).then(|| format!("{mix}{doubt}.{never}"))
    }

    fn surprises(&self, Division { counters, cycles, .. }: &Division) -> Option<String> {
        let of = |count: usize, noun| {
            if count > 1 { format!(" (the clearest of {})", counted(count as u64, noun)) } else { String::new() }
        };
        let counter = counters.first().map(|counter| {
            let [own, other] = counter.pair.map(|team| self.name(team));
            let [share, predicted] = [counter.share.value, counter.predicted].map(percent);
            let among = of(counters.len(), "counter");
            format!("{own} counters {other}, winning {share} where the ratings predict {predicted}{among}.")
        });
        let cycle = cycles.first().map(|cycle| {
            let beaten = Vec::from_iter(cycle[1..].iter().chain(&cycle[..1]).map(|team| self.name(*team)));
            format!("{} beats {}{}.", self.name(cycle[0]), beaten.join(", who beats "), of(cycles.len(), "cycle"))
        });
        counter.into_iter().chain(cycle).reduce(|counter, cycle| format!("{counter} {cycle}"))
    }
}
