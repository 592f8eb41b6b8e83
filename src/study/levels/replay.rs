//! One run's try at one wave again, tick by tick.

use std::collections::BTreeMap;

use super::cast::Cast;
use super::route::{self, Part};
use super::{LevelsQuery, play};
use crate::kernels::wave::{self, Carry, WaveOutcome};
use crate::kernels::{Compiler, MemberId, World};
use crate::output::terminal::{command_line, counted};
use crate::scenario::{Control, Scenario};
use crate::sim::usable;
use crate::study::{Keep, Recorder, Recording, Replay, Trace};
use crate::{Error, Result, import};

/// One try at one wave of [`levels`](super::levels).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WaveQuery {
    /// As in a [`LevelsQuery`].
    pub hero: Option<String>,
    /// Who plays him. Unset, it is his own control, or else casual.
    pub player: Option<Control>,
    /// The set of `levels.txt`. It is needed only if several have the level.
    pub difficulty: Option<String>,
    /// The level's name, its path, or `#` and its number.
    pub level: String,
    /// The wave's place in the level, from 1.
    pub wave: u64,
    /// The run's number, from 0.
    pub fight: u64,
}

/// Plays a wave exactly as a run of [`levels`](super::levels) does, from the health that the waves before it leave.
pub fn trace_wave(scenario: &Scenario, query: &WaveQuery, replay: Replay) -> Result<(Trace, WaveOutcome)> {
    Recorder::new(replay, Keep::All).wave(scenario, query)
}

impl Recorder<'_> {
    pub fn wave(self, scenario: &Scenario, query: &WaveQuery) -> Result<(Trace, WaveOutcome)> {
        let Self { replay, keep, .. } = self;
        let whole = LevelsQuery {
            hero: query.hero.clone(),
            players: Vec::from_iter(query.player),
            difficulties: Vec::from_iter(query.difficulty.clone()),
            levels: vec![query.level.clone()],
            ..LevelsQuery::default()
        };
        // A scenario's sweeps are for its own fights.
        let scenario = &scenario.unswept();
        let (roster, simd) = (scenario.load()?, usable(replay.simd)?);
        let campaigns = import::levels(&scenario.sources, &roster, &whole.levels)?;
        let (routes, mut notes) = route::choose(&campaigns, &whole)?;
        let shown =
            routes.iter().flat_map(|route| route.legs.iter().filter(|leg| leg.shown).map(move |leg| (route, leg)));
        let shown: Vec<_> = shown.collect();
        let [(route, last)] = shown[..] else {
            let choices = shown.iter().map(|(route, leg)| {
                command_line(["--difficulty", &route.difficulty.name, "--level", &format!("#{}", leg.number)])
            });
            let error = Error::new(format!("`{}` is played more than once", query.level));
            return Err(error.help(format!("give {}", Vec::from_iter(choices.take(4)).join(", or "))));
        };
        let waves = last.parts.iter().filter(|part| part.is_wave()).count() as u64;
        if !(1..=waves).contains(&query.wave) {
            let help = format!("{} has {}, counted from 1", last.listed.name(), counted(waves, "wave"));
            return Err(Error::new(format!("there is no wave {}", query.wave)).help(help));
        }
        let cast = Cast::new(roster, scenario, &whole, &campaigns, &routes)?;
        let player = cast.players.iter().position(|player| *player == Control::Casual).unwrap_or(0);
        notes.extend(cast.notes.iter().cloned());

        let (mut compiler, mut carry) = (Compiler::default(), Carry::FRESH);
        let is_wanted = |leg: u64, part: &Part| (leg, part.number) == (last.number, query.wave);
        for (leg, part) in route.parts().take_while(|(leg, part)| !is_wanted(leg.number, part)) {
            let wave = cast.stage(&mut compiler, leg, part, player);
            let entrant = play::entrant(&wave, scenario.seed, (leg, part), query.fight, carry);
            let mut carried = Ok(carry);
            wave::play(simd, vec![entrant], &|| false, &mut |_, outcome| {
                carried = play::unless_overcrowded(outcome, (leg, part)).map(|()| outcome.carry);
                None
            });
            carry = carried?;
        }
        let part = &last.parts[query.wave as usize - 1];
        let wave = cast.stage(&mut compiler, last, part, player);
        let mut world = World::of_wave(
            simd,
            play::entrant(&wave, scenario.seed, (last, part), query.fight, carry),
            replay.zero_draws,
        );

        let hero = cast.roster.name(cast.hero);
        let (mut names, mut sizes) = (BTreeMap::from([(MemberId { team: 0, index: 0 }, hero.to_owned())]), [1, 0]);
        for (entry, spawn) in part.actors() {
            let (team, name) = (u8::from(!spawn.ally), spawn.alias.as_ref().unwrap_or(&spawn.name));
            let size = &mut sizes[usize::from(team)];
            names.insert(MemberId { team, index: *size }, format!("{name} (line {})", entry.place.line.unwrap_or(0)));
            *size += 1;
        }
        let mut recording = Recording::new(&cast.roster, &wave.matchup, &world, names, keep);
        loop {
            recording.step(&mut world)?;
            if let Some(outcome) = world.wave_outcome() {
                let WaveOutcome { ticks, health_before, health_lost, deaths, finished, .. } = *outcome;
                let end = if finished { "ends" } else { "is given up" };
                let ending = Some(format!(
                    "The wave {end} after {ticks} ticks. {hero} came with {health_before} health, lost {health_lost}, and died {}.",
                    counted(deaths as u64, "time")
                ));
                return Ok((Trace { ending, ..recording.finish(&world, notes) }, outcome.clone()));
            }
        }
    }
}
