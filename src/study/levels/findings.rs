//! What the study found, in plain sentences.

use super::rows::tally;
use super::{Levels, Stretch};
use crate::output::terminal::{counted, percent};
use crate::roster::Grade;
use crate::scenario::Control;
use crate::study::wording::some_of;

const SPIKES_NAMED: usize = 5;
const CULPRITS_NAMED: usize = 3;

fn same_wave(a: &Stretch, b: &Stretch) -> bool {
    (&a.difficulty, a.level_number, a.wave) == (&b.difficulty, b.level_number, b.wave)
}

fn who(player: Control) -> &'static str {
    match player {
        Control::Ai => "the computer",
        Control::Masher => "a masher",
        Control::Casual => "a casual player",
        Control::Expert => "an expert",
        Control::Keys => "one who presses no key",
    }
}

/// The phrases in a row, if there are any.
fn phrases(phrases: impl Iterator<Item = String>) -> Option<String> {
    Some(some_of(phrases)).filter(|list| !list.is_empty())
}

impl Levels {
    /// The spikes, then what each difficulty takes, then what the figures leave out.
    pub fn findings(&self) -> Vec<String> {
        let spikes = self.spikes();
        // One sentence a wave, with the casual player's figures if it is a spike for him.
        let mut named: Vec<Vec<&Stretch>> = Vec::new();
        for spike in spikes {
            match named.iter_mut().find(|same| same_wave(same[0], spike)) {
                Some(same) => same.push(spike),
                None => named.push(vec![spike]),
            }
        }
        let mut findings: Vec<_> = named.iter().take(SPIKES_NAMED).map(|same| self.spike(same)).collect();
        if named.len() > SPIKES_NAMED {
            findings.push(format!(
                "The `waves` table marks {}.",
                counted((named.len() - SPIKES_NAMED) as u64, "more spike")
            ));
        } else if named.is_empty() {
            findings.push(self.no_spike());
        }
        findings.extend(self.difficulties.chunk_by(|a, b| a.difficulty == b.difficulty).filter_map(|it| self.toll(it)));
        findings.extend(self.caveats());
        findings
    }

    fn spike(&self, same: &[&Stretch]) -> String {
        let wave = same.iter().find(|wave| wave.player == Control::Casual).unwrap_or(&same[0]);
        let (Some(figures), Some(spike)) = (wave.figures, wave.spike) else { return String::new() };
        let others = same.iter().filter(|other| other.player != wave.player).map(|other| who(other.player).to_owned());
        let others = phrases(others).map(|it| format!(" It is one for {it} too."));
        let culprits = self.culprits(wave).into_iter().take(CULPRITS_NAMED).map(|spawn| {
            let alias = spawn.alias.as_ref().map(|alias| format!(" \"{alias}\"")).unwrap_or_default();
            format!("{}{alias} on line {} ({:.0})", spawn.model, spawn.place.line.unwrap_or(0), spawn.harm)
        });
        let culprits = phrases(culprits).map(|it| format!(" Most is lost to {it}."));
        format!(
            "Wave {} of level {} on {} ({}) is a spike{}: it costs {} {:.0} health ({:.0} to {:.0}) and {:.2} lives, where the \
             waves around it cost {:.0} health.{}{}",
            wave.wave,
            wave.level,
            wave.difficulty,
            wave.place,
            if wave.boss { ", with a boss" } else { "" },
            who(wave.player),
            figures.health_lost.value,
            figures.health_lost.low,
            figures.health_lost.high,
            figures.deaths.value,
            spike.baseline,
            others.unwrap_or_default(),
            culprits.unwrap_or_default(),
        )
    }

    fn no_spike(&self) -> String {
        let costliest = self.waves.iter().filter(|wave| wave.is_sound()).max_by(|a, b| a.cost().total_cmp(&b.cost()));
        let Some(wave) = costliest else { return "No wave is simulated well enough to look for spikes.".to_owned() };
        let opening = match self.waves.iter().any(|wave| wave.spike.is_some()) {
            true => format!("No wave clearly costs over {} times the health of those around it.", self.query.spike),
            false => "There are too few waves to look for spikes.".to_owned(),
        };
        let Stretch { wave: number, level, difficulty, place, .. } = wave;
        let (player, cost) = (who(wave.player), wave.cost());
        format!(
            "{opening} The costliest is wave {number} of level {level} on {difficulty} ({place}), where {player} loses {cost:.0} health."
        )
    }

    /// What one difficulty takes from each player.
    fn toll(&self, rows: &[Stretch]) -> Option<String> {
        let Stretch { difficulty, allowance: [lives, credits], .. } = &rows[0];
        let sound = || rows.iter().filter(|row| row.is_sound()).filter_map(|row| Some((row.player, row.figures?)));
        let tolls = sound().filter_map(|(player, figures)| {
            let (deaths, finished) = (figures.deaths.value, percent(figures.finished?.value));
            Some(format!("{} loses {deaths:.1} lives and gets through {finished} of the time", who(player)))
        });
        let tolls = phrases(tolls)?;
        let levels = self.levels.iter().filter(|level| level.difficulty == *difficulty).count() / self.players.len();
        let (levels, credits) = (counted(levels as u64, "level"), counted(*credits as u64, "credit"));
        let lives = if *lives == 1 { "1 life".to_owned() } else { format!("{lives} lives") };
        Some(format!("On {difficulty} ({levels} played), with {credits} of {lives}, {tolls}."))
    }

    fn caveats(&self) -> Vec<String> {
        let waves = |test: fn(&Stretch) -> bool| {
            let found = self.waves.iter().filter(|wave| test(wave));
            let found: std::collections::HashSet<_> =
                found.map(|it| (&it.difficulty, it.level_number, it.wave)).collect();
            (!found.is_empty()).then(|| {
                format!("{} of {}", found.len(), counted((self.waves.len() / self.players.len()) as u64, "wave"))
            })
        };
        let hollow = waves(|wave| wave.coverage == Grade::None).map(|waves| {
            format!("In {waves}, a spawn or most of a fighter's damage is not simulated: they may be far harder than they look, and are not judged.")
        });
        let stuck = waves(|wave| wave.figures.is_some_and(|it| it.given_up > 0.05)).map(|waves| {
            format!(
                "In {waves}, over 5% of some player's runs were given up, because he could not finish the enemies off."
            )
        });
        let flat = (!self.left_out.is_empty()).then(|| {
            let kinds = tally(self.left_out.iter().map(|it| it.kind));
            format!(
                "The fights are on flat, empty ground, which leaves out {kinds}; the `left_out` table has their lines."
            )
        });
        let partial = self.spawns.iter().any(|spawn| spawn.coverage != Grade::Full)
            || self.roster.find(&self.hero).is_ok_and(|hero| self.roster.entry(hero).coverage != Grade::Full);
        let partial = partial.then(|| "The figures rest on fighters that are only partly simulated.".to_owned());
        [hollow, stuck, flat, partial].into_iter().flatten().collect()
    }
}
