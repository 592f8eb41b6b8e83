//! What a sensitivity found, in plain sentences.

use super::{Evidence, Influence, Ranking, Sensitivities, Sensitivity, Variance, Yardstick};
use crate::output::terminal::{counted, grouped, listed, percent};
use crate::roster::Grade;
use crate::study::Difference;
use crate::study::wording::no_verdict;

/// Beyond this, few fights are close enough for a small change to turn them.
const LOPSIDED: f64 = 0.98;

pub(super) fn findings(result: &Sensitivity) -> Vec<String> {
    if let Some(refusal) = no_verdict(&result.plan, 0) {
        return vec![refusal];
    }
    let found = match &result.found {
        Sensitivities::Ranking(ranking) => of_ranking(result, ranking),
        Sensitivities::Variance(variance) => of_variance(result, variance),
    };
    let partial = (result.plan.coverage_at(0) == Grade::Partial).then(|| {
        "This rests on fighters that are only partly simulated: a number may matter to what is left out.".to_owned()
    });
    found.into_iter().chain([partial]).flatten().collect()
}

fn of_ranking(result: &Sensitivity, ranking: &Ranking) -> Vec<Option<String>> {
    let (measure, subject) = (result.query.measure, result.subject());
    let Some(base) = ranking.base else {
        return vec![Some(
            "Nobody wins these fights, so there is no win share to move. Try --measure lead.".to_owned(),
        )];
    };
    let clear = |jumps: bool| {
        let group = ranking.numbers.iter().filter(|it| it.kind.jumps() == jumps && it.evidence == Evidence::Clear);
        group.filter(|it| it.same_as.is_none()).filter_map(|it| Some((it, it.effect?))).collect::<Vec<_>>()
    };
    let moves = |(number, Difference { old, new, value, low, high }): (&Influence, Difference)| {
        let ([from, to], [old, new]) = ([0, 2].map(|it| number.value_text(it)), [old, new].map(|it| measure.level(it)));
        let ([value, low, high], unit) = ([value, low, high].map(|it| measure.change(it)), measure.change_unit());
        let twins = match Vec::from_iter(ranking.twins(number))[..] {
            [] => String::new(),
            [only] => format!("; moving {} does the very same", only.path),
            ref many => format!("; {} other numbers, such as {}, do the very same", many.len(), many[0].path),
        };
        let lean = lean(number).map(|way| format!(", most of it {way} its present {}", number.value_text(1)));
        let lean = lean.unwrap_or_default();
        format!(
            "from {from} to {to} it takes {subject} from {old} to {new}, {value} {unit} ({low} to {high}){lean}{twins}"
        )
    };
    let (nudges, jumps) = (clear(false), clear(true));
    let main = nudges.split_first().map(|(top, rest)| {
        let close = rest.iter().take_while(|other| other.1.at_most() >= top.1.at_least()).count();
        let names = listed(rest.iter().take(if close > 0 { close.min(3) } else { 2 }).map(|it| &it.0.path), 3);
        let next = match (rest.len(), close) {
            (0, _) => String::new(),
            (_, 0) => format!(" Next: {names}."),
            (_, 1..=3) => format!(" {names} may matter as much."),
            _ => format!(" {} may matter as much, among them {names}.", counted(close as u64, "other")),
        };
        format!("{} matters most: {}.{next}", top.0.path, moves(*top))
    });
    let jump = jumps
        .first()
        .map(|top| format!("Of the numbers that cannot move by a little, {} does most: {}.", top.0.path, moves(*top)));
    let uneven = ranking.numbers.iter().find(|it| it.evidence == Evidence::Uneven).map(|number| {
        let [down, up] = number.sides.map(|it| measure.level(it.map_or(base, |it| it.new)));
        let ([from, to], now) = ([0, 2].map(|it| number.value_text(it)), measure.level(base));
        match number.effect {
            Some(_) => {
                format!("{} is uneven: {subject}, now {now}, is {down} at {from} and {up} at {to}.", number.path)
            }
            None => {
                let stalled = if number.changes[0].is_some() && number.sides[0].is_none() { from } else { to };
                format!("With {} at {stalled}, nobody wins.", number.path)
            }
        }
    });
    let nothing = (main.is_none() && jump.is_none() && uneven.is_none())
        .then(|| format!("No number moves {subject}, now {}, by enough to show.", measure.level(base)));
    let by_share = measure == Yardstick::WinShare;
    let lopsided = (by_share && main.is_none() && base.max(1.0 - base) > LOPSIDED).then(|| {
        "One team nearly always wins, so few fights can turn; --measure lead shows what narrows the gap.".to_owned()
    });
    let undecided = (by_share && ranking.undecided > 0.05)
        .then(|| format!("The win share leaves out the {} of fights that nobody won.", percent(ranking.undecided)));
    vec![main, jump, uneven, nothing, Some(census(ranking)), lopsided, undecided]
}

/// `below` or `above`, if both were tried and that move alone surely has four fifths of the effect: the number sits at an edge.
fn lean(number: &Influence) -> Option<&'static str> {
    let (effect, [down, up]) = (number.effect?.value.abs(), [number.sides[0]?, number.sides[1]?]);
    [(up, "below"), (down, "above")].into_iter().find(|(other, _)| other.at_most() < 0.2 * effect).map(|it| it.1)
}

/// How many numbers have each kind of evidence.
fn census(ranking: &Ranking) -> String {
    let with = |evidence| ranking.numbers.iter().filter(move |it| it.evidence == evidence);
    let fewest = with(Evidence::Unseen).map(|it| it.fights).min().unwrap_or(0);
    let kinds = [
        (Evidence::Clear, "with a clear effect".to_owned()),
        (Evidence::Uneven, "with an uneven one".to_owned()),
        (Evidence::TooSmall, "with one too small for their fights to show".to_owned()),
        (Evidence::Unseen, format!("that changed none of {} or more", counted(fewest, "fight"))),
        (Evidence::Inert, "that cannot matter".to_owned()),
        (Evidence::Untried, "that could not be moved".to_owned()),
    ];
    let counts = kinds.into_iter().map(|(evidence, words)| (with(evidence).count() as u64, words));
    let parts = counts.filter(|it| it.0 > 0).map(|(count, words)| format!("{} {words}", grouped(count)));
    format!("{} in all: {}.", counted(ranking.numbers.len() as u64, "number"), listed(parts, usize::MAX))
}

fn of_variance(result: &Sensitivity, found: &Variance) -> Vec<Option<String>> {
    let (measure, subject, name) = (result.query.measure, result.subject(), |it: usize| result.query.vary[it].name());
    let mean = measure.level(found.mean);
    let undecided = (found.undecided > 0.01).then(|| {
        format!("At {} of the points no fight was decided, and those count as even.", percent(found.undecided))
    });
    let Some(indices) = &found.indices else {
        let flat = format!(
            "Over these ranges {subject} stays near {mean}: it varies too little to show, so there are no indices."
        );
        return vec![Some(flat), undecided];
    };
    let top = (0..indices.total.len()).max_by(|a, b| indices.total[*a].value.total_cmp(&indices.total[*b].value));
    let main = top.map(|top| {
        let (first, total) = (indices.first[top].as_share(), indices.total[top].as_share());
        let close = (0..indices.total.len()).filter(|it| *it != top && indices.total[*it].high >= indices.total[top].low);
        let close = Some(listed(close.map(name), usize::MAX)).filter(|names| !names.is_empty());
        format!(
            "{} matters most: alone it explains {first} of the variance in {subject}, and with its interactions {total}.{}",
            name(top),
            close.map(|names| format!(" {names} may matter as much.")).unwrap_or_default()
        )
    });
    let strongest = indices.pairs.iter().filter(|pair| pair.1.low > 0.0).max_by(|a, b| a.1.value.total_cmp(&b.1.value));
    let together = match (strongest, indices.pairs.iter().map(|pair| pair.1.high).reduce(f64::max)) {
        (Some(([a, b], it)), _) => {
            Some(format!("The strongest interaction is of {} with {}: {}.", name(*a), name(*b), it.as_share()))
        }
        (None, most) => most.map(|most| {
            format!("No two clearly interact: none explains over {} together.", percent(most.clamp(0.0, 1.0)))
        }),
    };
    let deviation = measure.change(found.variance.value.sqrt()).replace('+', "");
    let spread = format!(
        "Over these ranges {subject} has a mean of {mean} and a standard deviation of {deviation} {}.",
        measure.change_unit()
    );
    vec![main, together, Some(spread), undecided]
}
