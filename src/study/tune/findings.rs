//! A tuning in plain sentences.

use super::{Confirmed, Metric, Reached, Tuning};
use crate::output::terminal::{counted, grouped};
use crate::patch::Edit;
use crate::roster::Grade;
use crate::scenario::Change;
use crate::study::undecided_caveat;
use crate::study::wording::PARTLY_SIMULATED;

/// More changes than this are left to the table.
const CHANGES_NAMED: usize = 3;

impl Tuning {
    /// What was found, the main thing first.
    pub fn findings(&self) -> Vec<String> {
        let coverage = self.goals.iter().map(|it| self.plan.coverage_at(it.goal.pair)).max().unwrap_or_default();
        let count = |reached| self.goals.iter().filter(|it| it.reached() == reached).count();
        let (all, missed, shown) = (self.goals.len(), count(Reached::Missed), self.figures());
        let (targets, are) = if all == 1 { ("The target", "is") } else { ("The targets", "are") };
        let clearly =
            |it: &Confirmed| it.after.is_none_or(|after| after.high < it.goal.aim.low || after.low > it.goal.aim.high);
        let is_far = self.goals.iter().any(clearly);
        let main = match (self.reached(), self.changes_in_words()) {
            (Reached::Missed, changes) => {
                let verdict = if is_far { "out of reach within these ranges" } else { "neither met nor ruled out" };
                let nearest = changes.unwrap_or_else(|| "change nothing".to_owned());
                let tally = if all > 1 { format!(", which meets {} of {all}", all - missed) } else { String::new() };
                format!("{targets} {are} {verdict}. The nearest found is to {nearest}{tally}: {shown}.")
            }
            (_, None) => format!("No change is needed: {shown}."),
            (_, Some(changes)) => format!("To meet {}, {changes}: {shown}.", targets.to_lowercase()),
        };
        let advice = match self.reached() {
            Reached::Met => None,
            Reached::Missed if !self.changes_fights && self.candidates.num_rows() > 1 => {
                Some("All candidates gave the very same fights, so vary another number.".to_owned())
            }
            Reached::Missed if let Some(ends) = self.jump.filter(|_| is_far) => {
                let [below, above] =
                    ends.map(|(at, figure)| format!("{} at {at}", self.goals[0].goal.aim.metric.show(figure)));
                Some(format!("The figure jumps over the target, from {below} to {above}, so vary another number too."))
            }
            Reached::Missed if !self.at_their_ends.is_empty() => {
                Some(format!("Try a wider range for {}, or vary another number too.", self.at_their_ends.join(", ")))
            }
            Reached::Missed if is_far => Some("Vary another number too, or widen the target.".to_owned()),
            _ => Some(format!(
                "The 95% interval of {} fights is not wholly within the target; more --fights, or another number to \
                 vary, may settle it.",
                grouped(self.plan.fights())
            )),
        };
        let unsimulated = match coverage {
            Grade::Full => None,
            Grade::Partial => Some(PARTLY_SIMULATED),
            Grade::None => Some("Do not rely on this: a fighter's damage may all come from what is not simulated."),
        };
        let by_wins = self.goals.iter().filter(|it| it.goal.aim.metric == Metric::WinShare);
        let undecided = by_wins.min_by_key(|it| it.totals.decided()).filter(|it| it.after.is_some());
        let undecided = undecided.and_then(|it| undecided_caveat(&it.totals));
        [Some(main), undecided, advice, unsimulated.map(str::to_owned)].into_iter().flatten().collect()
    }

    fn changes_in_words(&self) -> Option<String> {
        let words = |(index, Change { target, value, .. }): (usize, &Change)| {
            let edits = Vec::from_iter(self.edits.iter().filter(|edit| edit.change == index));
            let same = |edit: &&&Edit| edits.iter().all(|it| (it.old, it.new) == (edit.old, edit.new));
            match edits.first().filter(same).filter(|edit| edit.old.is_finite() && value.number().is_some()) {
                Some(edit) => format!("change {} from {} to {}", target.path, edit.old, edit.new),
                None if target.scales => format!("multiply {} by {value}", target.path),
                None => format!("set {} to {value}", target.path),
            }
        };
        match self.changes.len() {
            0 => None,
            1..=CHANGES_NAMED => Some(clauses(self.changes.iter().enumerate().map(words).collect())),
            count => Some(format!("make these {}", counted(count as u64, "change"))),
        }
    }

    /// The tuned game's figures, or of many the one that is furthest from the middle of its aim.
    fn figures(&self) -> String {
        let offset = |it: &&Confirmed| {
            let aim = &it.goal.aim;
            it.after.map_or(f64::INFINITY, |after| (after.value - aim.low - aim.reach()).abs() / aim.reach())
        };
        match self.goals.iter().max_by(|a, b| offset(a).total_cmp(&offset(b))) {
            Some(worst) if self.goals.len() > 2 => format!("at worst, {}", self.figure(worst)),
            _ => clauses(self.goals.iter().map(|it| self.figure(it)).collect()),
        }
    }

    fn figure(&self, Confirmed { goal, before, after, .. }: &Confirmed) -> String {
        let [team, opponent] = [goal.side, 1 - goal.side].map(|side| &self.plan.teams_at(goal.pair)[side].name);
        let Some(after) = after else { return format!("nobody wins when {team} meets {opponent}") };
        let show = |value| goal.aim.metric.show(value);
        let value = format!("{} ({} to {})", show(after.value), show(after.low), show(after.high));
        let was = before.filter(|_| !self.changes.is_empty()).map(|it| format!(", where it was {}", show(it.value)));
        let figure = match goal.aim.metric {
            Metric::WinShare => format!("{team} wins {value} against {opponent}"),
            Metric::WinRate => format!("{team} wins {value} of all fights against {opponent}"),
            Metric::Timeouts => format!("{team} against {opponent} times out in {value}"),
            Metric::Seconds | Metric::Ticks => format!("{team} against {opponent} lasts {value}"),
        };
        figure + &was.unwrap_or_default()
    }
}

/// With a comma before the last too, since the items have commas of their own.
fn clauses(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{}, and {last}", items.join(", ")) }
}
