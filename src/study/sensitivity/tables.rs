//! The tables of a sensitivity.

use super::{Influence, Ranking, Sensitivities, Sensitivity, Variance};
use crate::Place;
use crate::output::{Columns, Table};

pub(super) fn tables(result: &Sensitivity) -> Vec<(&'static str, Table)> {
    match &result.found {
        Sensitivities::Ranking(ranking) => vec![("sensitivity", ranked(result, ranking))],
        Sensitivities::Variance(variance) => vec![
            ("indices", indices(result, variance)),
            ("interactions", interactions(result, variance)),
            ("response", response(result, variance)),
        ],
    }
}

fn ranked(result: &Sensitivity, ranking: &Ranking) -> Table {
    type Row<'r> = (u64, &'r Influence);
    let groups = ranking.numbers.chunk_by(|a, b| a.kind.jumps() == b.kind.jumps());
    let rows: Vec<Row> = groups.flat_map(|group| (1..).zip(group)).collect();
    let (unit, subject) = (result.query.measure.unit(), result.subject());
    let mut columns = Columns::of(&rows)
        .add("path", "", "The number", |it| it.1.path.as_str())
        .add("group", "", "`nudge` if it can move by a little, and otherwise `jump`", |it| {
            if it.1.kind.jumps() { "jump" } else { "nudge" }
        })
        .add("rank", "", "Its place in its group, from 1", |it| it.0)
        .add("kind", "", "How it was moved", |it| it.1.kind.name())
        .add("evidence", "", "What the fights show", |it| it.1.evidence.name());
    for (name, at, when) in [("value", 1, "as it stands"), ("down_value", 0, "moved down"), ("up_value", 2, "moved up")]
    {
        let meaning = format!("The number {when}; of several lines, the greatest");
        columns = columns.add(name, "the game's", &meaning, |it| it.1.values[at].last().copied());
    }
    let meaning = |from| format!("The change in {subject} from {from}");
    columns
        .estimate("effect", unit, &meaning("the move down to the move up"), |it| it.1.effect)
        .estimate("down", unit, &meaning("as it stands to the move down"), |it| it.1.sides[0])
        .estimate("up", unit, &meaning("as it stands to the move up"), |it| it.1.sides[1])
        .add("base", unit, &format!("As the game stands, {subject}"), |_| ranking.base)
        .add("leader", "", "It was measured in full, on fresh fights", |it| it.1.leader)
        .add("same_as", "", "A number that gave the very same fights, and stood for both", |it| it.1.same_as.as_deref())
        .add("fights", "fights", "The fights of each move behind its figures", |it| it.1.fights)
        .add("changed", "fights", "How many of them went differently in any way", |it| it.1.changed)
        .add("down_set", "", "The move down, as --set takes it", |it| it.1.changes[0].as_deref())
        .add("up_set", "", "The move up, as --set takes it", |it| it.1.changes[1].as_deref())
        .source(result, |it| it.1.place.clone())
        .finish()
}

fn indices(result: &Sensitivity, variance: &Variance) -> Table {
    let (inputs, indices) = (Vec::from_iter(0..result.query.vary.len()), variance.indices.as_ref());
    let ends = |input: &usize| result.query.vary[*input].span.to_string();
    Columns::of(&inputs)
        .add("path", "", "The number", |input| result.query.vary[*input].name())
        .add("range", "", "The values over which it varied", ends)
        .estimate("first", "share", "The share of the variance that it explains alone", |it| Some(indices?.first[*it]))
        .estimate("total", "share", "The share that it explains with its interactions", |it| Some(indices?.total[*it]))
        .source(result, |input| variance.places[*input].clone())
        .finish()
}

fn interactions(result: &Sensitivity, variance: &Variance) -> Table {
    let meaning = "The share of the variance that the two explain together, beyond what each does alone";
    Columns::of(variance.indices.as_ref().map_or(&[][..], |indices| &indices.pairs))
        .add("path", "", "One number", |pair| result.query.vary[pair.0[0]].name())
        .add("other", "", "Another", |pair| result.query.vary[pair.0[1]].name())
        .estimate("interaction", "share", meaning, |pair| Some(pair.1))
        .coverage_of(result)
        .finish()
}

fn response(result: &Sensitivity, variance: &Variance) -> Table {
    let named = result.query.vary.iter().zip(&variance.response);
    let rows: Vec<_> = named.flat_map(|(vary, slices)| slices.iter().map(move |slice| (vary, slice))).collect();
    let meaning = format!("The mean of {} there, while the other numbers vary", result.subject());
    Columns::of(&rows)
        .add("path", "", "The number", |row| row.0.name())
        .add("value", "the game's", "The middle of a slice of its range, unless that is a word", |row| {
            row.1.value.number()
        })
        .add("label", "", "The same as it is written", |row| row.1.value.to_string())
        .estimate("mean", result.query.measure.unit(), &meaning, |row| Some(row.1.mean))
        .coverage_of(result)
        .finish()
}

impl<Row> Columns<'_, Row> {
    fn source(self, result: &Sensitivity, place: impl Fn(&Row) -> Option<Place>) -> Self {
        self.add("file", "", "The file that gives the number, if any does", |row| Some(place(row)?.file.to_string()))
            .add("line", "", "Its first line there", |row| place(row)?.line.map(i64::from))
            .coverage_of(result)
    }

    fn coverage_of(self, result: &Sensitivity) -> Self {
        let coverage = result.plan.coverage_at(0).to_string();
        self.add("coverage", "", "How much of the fighters is simulated: full, partial or none", |_| coverage.clone())
    }
}
