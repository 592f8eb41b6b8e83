//! What a comparison found, in plain sentences.

use super::{Comparison, Edit, EditKind, Moment, PairedFigure, Shift};
use crate::Error;
use crate::output::terminal::{clipped, counted, grouped, listed, percent};
use crate::roster::Grade;
use crate::study::wording::{PARTLY_SIMULATED, duration, seconds, sentences};

impl PairedFigure {
    /// An old or a new value, as a person reads it.
    pub fn show(&self, value: f64) -> String {
        match self.unit {
            "share" => percent(value),
            "ticks" => duration(value, 2),
            _ => format!("{value:.2}"),
        }
    }

    /// A difference with its sign: in points for a share, and in seconds for a length.
    pub fn signed(&self, difference: f64) -> String {
        match self.unit {
            "share" if self.difference.high - self.difference.low < 0.004 => format!("{:+.2}", 100.0 * difference),
            "share" => format!("{:+.1}", 100.0 * difference),
            "ticks" => format!("{:+.2}", seconds(difference)),
            _ => format!("{difference:+.2}"),
        }
    }

    /// Its 95% interval.
    pub fn interval(&self) -> String {
        format!("{} to {}", self.signed(self.difference.low), self.signed(self.difference.high))
    }

    /// What a person calls it, such as `Wren's health left`.
    pub fn label(&self, shift: &Shift) -> String {
        match (self.team, self.measure) {
            (Some(team), measure) => format!("{}'s {}", shift.teams[team], measure.replace('_', " ")),
            (None, "ticks") => "the length".to_owned(),
            (None, _) => "the undecided share".to_owned(),
        }
    }

    fn course(&self) -> String {
        format!("from {} to {}", self.show(self.difference.old), self.show(self.difference.new))
    }

    fn in_points(&self) -> String {
        format!("{}, a change of {} points ({})", self.course(), self.signed(self.difference.value), self.interval())
    }
}

impl Comparison {
    /// The match-ups, with the largest sure shift first.
    pub fn by_interest(&self) -> Vec<&Shift> {
        let mut shifts = Vec::from_iter(&self.shifts);
        shifts.sort_by(|a, b| a.by_interest(b));
        shifts
    }

    /// Whether any figure surely changed.
    pub fn changed(&self) -> bool {
        self.shifts.iter().any(Shift::changed)
    }

    /// What shifted; then what was edited, where the fights part, and how the check came out.
    pub fn findings(&self) -> Vec<String> {
        [Some(self.verdict()), self.edited(), self.parted(), self.passed()].into_iter().flatten().collect()
    }

    /// What shifted, and what that must be read with.
    pub fn verdict(&self) -> String {
        let shifts = self.by_interest();
        let Some(&first) = shifts.first() else {
            return format!("No fight can change: no edit touches any of the {}.", counted(self.untouched, "match-up"));
        };
        let finding = match first.fights_changed {
            0 => {
                let pairs = counted(shifts.iter().map(|shift| shift.fights).sum(), "pair");
                format!("No fight changed: in {pairs} of fights, each ended as its twin did.")
            }
            _ if first.coverage == Grade::None => {
                return "No verdict: fights changed only where a fighter's damage may all come from what is not \
                    simulated."
                    .to_owned();
            }
            _ => sentences([Some(self.shares(first)), self.other_figures(first)]),
        };
        let undecided = first.figure("undecided").map(|it| it.difference).filter(|it| it.old.max(it.new) > 0.05);
        let undecided = undecided.filter(|_| first.fights_changed > 0 && first.share().is_some()).map(|it| {
            let [old, new] = [it.old, it.new].map(percent);
            format!("Its win shares leave out the fights that nobody won: {old} of the old and {new} of the new.")
        });
        let doubted = if first.fights_changed > 0 { &shifts[..1] } else { &shifts[..] };
        let partial = doubted.iter().any(|shift| shift.coverage != Grade::Full);
        let partial = partial.then(|| PARTLY_SIMULATED.to_owned());
        sentences([Some(finding), undecided, partial])
    }

    fn shares(&self, first: &Shift) -> String {
        let shifted = self.shifts.iter().filter(|shift| shift.share().is_some_and(|share| share.changed)).count();
        let among = counted(self.shifts.len() as u64 + self.untouched, "match-up");
        let (title, alone) = (first.title(), self.shifts.len() == 1 && self.untouched == 0);
        let Some(share) = first.share() else {
            return format!("The win share of {title} cannot be compared: on one side or both, nobody won a fight.");
        };
        let (way, points) = (if share.difference.value > 0.0 { "rose" } else { "fell" }, share.in_points());
        match (share.changed, alone) {
            (true, true) => format!("The win share of {title} {way} {points}."),
            (true, false) => format!(
                "The win share shifted in {} of {among}. Most of all, that of {title} {way} {points}.",
                grouped(shifted as u64)
            ),
            (false, true) => format!("No sure shift: the win share of {title} went {points}."),
            (false, false) => format!("No sure shift in any of {among}. The win share of {title} went {points}."),
        }
    }

    fn other_figures(&self, first: &Shift) -> Option<String> {
        let mut changed = Vec::from_iter(first.figures.iter().filter(|it| it.changed && it.measure != "win_share"));
        let size = |it: &PairedFigure| it.difference.value.abs() / it.difference.old.abs().max(it.difference.new.abs());
        changed.sort_by(|a, b| a.team.is_some().cmp(&b.team.is_some()).then(size(b).total_cmp(&size(a))));
        let courses = changed.iter().map(|figure| format!("{} {}", figure.label(first), figure.course()));
        let there = if self.shifts.len() > 1 { " there" } else { "" };
        (!changed.is_empty()).then(|| format!("Other figures changed{there}: {}.", listed(courses, 3)))
    }

    fn edited(&self) -> Option<String> {
        let describe = |Edit { kind, path, values, places, .. }: &Edit| {
            let place = places.iter().rev().flatten().next().map(|place| format!(" ({place})")).unwrap_or_default();
            match (kind, values.each_ref().map(|value| value.as_ref().map(|value| clipped(value, 24)))) {
                (_, [Some(old), Some(new)]) => format!("{path} from {old} to {new}{place}"),
                (EditKind::Value | EditKind::Scenario, [None, Some(new)]) => format!("{path} to {new}{place}"),
                (_, [None, _]) => format!("{path} added{place}"),
                _ => format!("{path} removed{place}"),
            }
        };
        let outside = match self.edits.iter().filter(|edit| !edit.in_fights).count() {
            0 => String::new(),
            count => format!(", {} of them outside these fights", grouped(count as u64)),
        };
        let edits = listed(self.edits.iter().map(describe), 3);
        match (self.edits.len() as u64, self.files_differ) {
            (0, None) => None,
            (0, Some(false)) => Some("The two sides have the same files and settings.".to_owned()),
            (0, Some(true)) => Some("The files differ, but in nothing that is simulated.".to_owned()),
            (count, None) => Some(format!("{} in the scenario: {edits}.", counted(count, "edit"))),
            (count, Some(_)) => Some(format!("{}{outside}: {edits}.", counted(count, "edit"))),
        }
    }

    fn parted(&self) -> Option<String> {
        let parting = self.parting.as_ref()?;
        let fight = match &self.shifts[..] {
            [_] => format!("Fight {}", parting.fight),
            shifts => format!("Fight {} of {}", parting.fight, shifts[parting.shift].title()),
        };
        let at = |Moment { tick, splits, .. }: &Moment| {
            let split = splits.iter().find(|split| split.field == "ending").unwrap_or(&splits[0]);
            let [old, new] = split.values.each_ref().map(|value| value.as_deref().unwrap_or("none"));
            let what = match (split.entity.as_str(), split.field) {
                (_, "ending") if split.values[0].is_some() => {
                    return format!("tick {tick}, where only the old one ends: {old}");
                }
                (_, "ending") => return format!("tick {tick}, where only the new one ends: {new}"),
                (entity, "blow") => format!("the blow on {entity}"),
                (entity, field) => format!("{entity}'s {field}"),
            };
            format!("tick {tick}, where {what} was {old} and is now {new}")
        };
        Some(match &parting.moments[..] {
            [] => format!("{fight} is the same on both sides, tick for tick."),
            [only] => format!("{fight} parts at {}.", at(only)),
            [first, .., course] => {
                format!("{fight} parts at {}, and takes another course at {}.", at(first), at(course))
            }
        })
    }

    /// The win shares and the shares of undecided fights. A game that now runs out of time must not pass.
    fn checked(&self) -> impl Iterator<Item = (&Shift, &PairedFigure)> {
        self.shifts
            .iter()
            .flat_map(|shift| shift.figures.iter().filter(|it| it.unit == "share").map(move |it| (shift, it)))
    }

    /// Why the check of [`max_shift`](super::CompareQuery::max_shift) fails: a share surely changed, and by more than that.
    pub fn failure(&self) -> Option<Error> {
        let (most, size) = (self.query.max_shift?, |figure: &PairedFigure| figure.difference.value.abs());
        let over = self.checked().filter(|(_, figure)| figure.changed && 100.0 * size(figure) > most + 1e-9);
        let (shift, figure) = over.max_by(|a, b| size(a.1).total_cmp(&size(b.1)))?;
        let (title, label) = (shift.title(), figure.label(shift));
        Some(Error::new(format!("in {title}, {label} went {}, which is over the limit of {most}", figure.in_points())))
    }

    fn passed(&self) -> Option<String> {
        let most = self.query.max_shift?;
        let reach = self.checked().map(|(_, figure)| 100.0 * figure.joint.at_most()).fold(0.0, f64::max);
        Some(match self.failure() {
            Some(failure) => format!("The check fails: {}.", failure.cause),
            None if reach <= most => format!("The check passes: no shift is over {most} points."),
            None => format!(
                "The check passes, as no sure shift is over {most} points, but these fights cannot rule out one of \
                {reach:.1}. More fights would narrow that."
            ),
        })
    }
}
