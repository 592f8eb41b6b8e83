//! What each move did in a mean fight, from the sums of the `moves` table.

use std::collections::HashMap;

use super::source::{Point, Source, place_of};
use crate::Result;
use crate::output::column::{Numbers, Texts, known};
use crate::output::{Columns, Table};

const READ: &[&str] =
    &["point", "team", "fighter", "move", "uses", "hits", "blocks", "damage", "kills", "coverage", "file", "line"];

struct Move {
    team: String,
    fighter: String,
    name: String,
    coverage: String,
    file: Option<String>,
    line: Option<i64>,
}

/// Its uses, hits, blocks, damage and kills.
type Sums = [f64; 5];

/// A row for each team's move: over all points together, and if `by_point`, at each.
pub(super) fn table(source: &Source, points: &[Point], by_point: bool) -> Result<Table> {
    let (mut moves, mut places, mut key) = (Vec::<(Move, Sums)>::new(), HashMap::new(), String::new());
    let mut at_points = Vec::new();
    for batch in source.batches("moves", READ)? {
        let batch = batch?;
        let [team, fighter, name, coverage, file] =
            ["team", "fighter", "move", "coverage", "file"].map(|column| Texts::of(&batch, column));
        let [point, line] = ["point", "line"].map(|column| Numbers::of(&batch, column));
        let sums = ["uses", "hits", "blocks", "damage", "kills"].map(|column| Numbers::of(&batch, column));
        for row in 0..batch.num_rows() {
            let text = |column| Texts::at(column, row).unwrap_or_default();
            key.clear();
            key.extend([text(team), "\0", text(fighter), "\0", text(name)]);
            let place = places.get(&key).copied().unwrap_or_else(|| {
                let [team, fighter, name, coverage] = [team, fighter, name, coverage].map(|it| text(it).to_owned());
                let (file, line) = (file.at(row).map(str::to_owned), known(line[row]).map(|line| line as i64));
                moves.push((Move { team, fighter, name, coverage, file, line }, Sums::default()));
                *places.entry(key.clone()).or_insert(moves.len() - 1)
            });
            let sums = sums.each_ref().map(|column| column[row]);
            moves[place].1.iter_mut().zip(sums).for_each(|(all, sum)| *all += sum);
            if by_point && let Some(point) = place_of(points, point[row] as u64) {
                at_points.push((&points[point], place, sums));
            }
        }
    }

    let fights = fights_by_team(source);
    let overall = moves.iter().map(|(it, sums)| (None, it, *sums, fights.get(&*it.team).copied().unwrap_or(f64::NAN)));
    let each = at_points.iter().map(|(point, place, sums)| (Some(point.number), &moves[*place].0, *sums, point.fights));
    let rows = Vec::from_iter(overall.chain(each));
    Ok(Columns::of(&rows)
        .add("point", "", "Empty for all points together", |row| row.0.map(u64::cast_signed))
        .add("team", "", "The team that made the move", |row| row.1.team.as_str())
        .add("fighter", "", "The model", |row| row.1.fighter.as_str())
        .add("move", "", "The animation", |row| row.1.name.as_str())
        .add("uses", "per fight", "Times that it was started", |row| row.2[0] / row.3)
        .add("hits", "per fight", "Its blows that the target took", |row| row.2[1] / row.3)
        .add("blocks", "per fight", "Its blows that were blocked", |row| row.2[2] / row.3)
        .add("damage", "health per fight", "Health that it took", |row| row.2[3] / row.3)
        .add("kills", "per fight", "Targets that it killed", |row| row.2[4] / row.3)
        .add("blocked", "share", "Blocks over hits and blocks", |row| known(row.2[2] / (row.2[1] + row.2[2])))
        .add("coverage", "", "How much of the move is simulated", |row| row.1.coverage.as_str())
        .add("file", "", "The file that gives its damage", |row| row.1.file.as_deref())
        .add("line", "", "The line", |row| row.1.line)
        .finish())
}

fn fights_by_team<'a>(source: &Source<'a>) -> HashMap<&'a str, f64> {
    let mut all = HashMap::new();
    if let Some(summary) = source.answer.table("summary") {
        let (teams, fights) = (Texts::of(summary, "team"), Numbers::of(summary, "fights"));
        (0..fights.len()).for_each(|row| *all.entry(teams.at(row).unwrap_or_default()).or_default() += fights[row]);
    }
    all
}
