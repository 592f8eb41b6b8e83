//! The sentences at the top of the page: the answer's own, and what its tables point to.

use super::shelf::Shelf;
use crate::Place;
use crate::output::Table;
use crate::output::column::{Numbers, Texts, known};
use crate::output::terminal::percent;
use crate::study::{Answer, Share};

/// The question that the page answers.
pub(super) fn title(answer: &Answer) -> String {
    let asked = answer.about.get("scenario").and_then(|scenario| scenario["question"].as_str());
    let teams = || {
        let summary = answer.table("summary").filter(|summary| summary.num_rows() > 0)?;
        Some(format!("{} against {}", Texts::of(summary, "team").at(0)?, Texts::of(summary, "opponent").at(0)?))
    };
    let usual = match answer.command.as_str() {
        "run" => return asked.map(str::to_owned).or_else(teams).unwrap_or_else(|| "What hits, and how soon?".into()),
        "matrix" => "Everyone against everyone",
        "moves" => "Frame data",
        "compare" => "What did the edit change?",
        "sensitivity" => "Which numbers matter most?",
        "tune" => "Which values hit the target?",
        "exploits" => "What can be exploited?",
        "levels" => "Where does the game get hard?",
        "trace" => "One fight, tick by tick",
        "check" => "What was read",
        other => other,
    };
    usual.to_owned()
}

/// The most important first.
pub(super) fn sentences(answer: &Answer, shelf: &Shelf) -> Vec<String> {
    let mut sentences = answer.findings.clone();
    if sentences.is_empty() {
        sentences.extend(read_off(answer, shelf));
        let partial = answer.table("summary").is_some_and(|it| !all_are(it, "full") && !sentences.is_empty());
        sentences.extend(partial.then(|| "This rests on fighters that are only partly simulated.".to_owned()));
    }
    let teams = match (answer.table("ratings"), answer.table("summary")) {
        (Some(ratings), _) => leaders(ratings),
        (None, Some(summary)) => {
            (0..summary.num_rows().min(2)).flat_map(|row| Texts::of(summary, "team").at(row)).collect()
        }
        (None, None) => Vec::new(),
    };
    let whole = answer.table("summary").is_some_and(|summary| all_are(summary, "full"));
    sentences.extend(teams.into_iter().filter_map(|team| main_move(shelf.table("mean_moves")?, team, whole)));
    sentences
}

/// The first results stored no findings, so theirs is read off the tables.
fn read_off(answer: &Answer, shelf: &Shelf) -> Option<String> {
    if let Some(ratings) = answer.table("ratings") {
        let [(first, best), .., (last, worst)] = ranked(ratings)[..] else { return None };
        return Some(format!("{first} ranks first, with a mean win share of {best}, and {last} last, with {worst}."));
    }
    let summary = answer.table("summary").filter(|summary| !all_are(summary, "none"))?;
    let shares = shares(summary).into_iter().enumerate().step_by(2).filter_map(|(row, share)| Some((row, share?)));
    let (row, share) = shares.min_by(|a, b| (a.1.value - 0.5).abs().total_cmp(&(b.1.value - 0.5).abs()))?;
    let (team, opponent) = (Texts::of(summary, "team").at(row)?, Texts::of(summary, "opponent").at(row)?);
    let value = |path: &String| {
        let number = || known(Numbers::of(summary, path)[row]).map(|number| number.to_string());
        Some(format!("{path}={}", Texts::of(summary, path).at(row).map(str::to_owned).or_else(number)?))
    };
    let values = Vec::from_iter(shelf.swept.iter().filter_map(value)).join(", ");
    let place = if values.is_empty() { values } else { format!("It is most even at {values}, where ") };
    let close = if share.could_be_even() { ", which is too close to call" } else { "" };
    Some(format!("{place}{team} wins {share} against {opponent}{close}."))
}

/// Whether each row has this grade of coverage.
fn all_are(table: &Table, grade: &str) -> bool {
    let coverage = Texts::of(table, "coverage");
    (0..table.num_rows()).all(|row| coverage.at(row) == Some(grade))
}

fn shares(table: &Table) -> Vec<Option<Share>> {
    let [value, low, high] = ["win_share", "share_low", "share_high"].map(|name| Numbers::of(table, name));
    (0..table.num_rows()).map(|row| Some(Share { value: known(value[row])?, low: low[row], high: high[row] })).collect()
}

fn ranked(ratings: &Table) -> Vec<(&str, Share)> {
    let (teams, ranks) = (Texts::of(ratings, "team"), Numbers::of(ratings, "rank"));
    let rated = shares(ratings).into_iter().enumerate().filter(|(row, _)| !ranks[*row].is_nan());
    rated.filter_map(|(row, share)| Some((teams.at(row)?, share?))).collect()
}

/// The best of each division, or in a result that has none, of all.
fn leaders(ratings: &Table) -> Vec<&str> {
    let rank = if ratings.column_by_name("division_rank").is_some() { "division_rank" } else { "rank" };
    let (teams, ranks) = (Texts::of(ratings, "team"), Numbers::of(ratings, rank));
    (0..ratings.num_rows()).filter(|row| ranks[*row] == 1.0).filter_map(|row| teams.at(row)).collect()
}

/// Which move deals most of a team's damage, over all points, and where that is written.
fn main_move(moves: &Table, team: &str, wholly_simulated: bool) -> Option<String> {
    let [point, damage, line] = ["point", "damage", "line"].map(|name| Numbers::of(moves, name));
    let [teams, fighter, name, file] = ["team", "fighter", "move", "file"].map(|name| Texts::of(moves, name));
    let own =
        (0..moves.num_rows()).filter(|&row| point[row].is_nan() && teams.at(row) == Some(team) && damage[row] > 0.0);
    let (all, top) =
        (own.clone().map(|row| damage[row]).sum::<f64>(), own.max_by(|a, b| damage[*a].total_cmp(&damage[*b]))?);
    let place = file.at(top).map(|file| Place { file: file.into(), line: known(line[top]).map(|line| line as u32) });
    let look = place.map(|place| format!(" Look at `{place}`.")).unwrap_or_default();
    let owner = fighter.at(top).filter(|fighter| *fighter != team).map(|fighter| format!("{fighter}'s "));
    let (owner, name) = (owner.unwrap_or_default(), name.at(top)?);
    let kind = if wholly_simulated { "damage" } else { "simulated damage" };
    let share = if damage[top] < all { percent(damage[top] / all) } else { "all".to_owned() };
    Some(format!(
        "Over all its fights, the main move of {team} is {owner}`{name}`, which deals {share} of its {kind}.{look}"
    ))
}
