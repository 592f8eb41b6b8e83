//! The terminal's form of a study of flights.

use std::io::{self, Write};

use crate::cli::print::paragraph;
use crate::output::terminal::{Grid, WIDTH, clipped, percent};
use crate::study::{Course, Flights, Volley};

pub(super) fn table(flights: &Flights, out: &mut dyn Write) -> io::Result<()> {
    if let Some(question) = &flights.scenario.question {
        paragraph(question, out)?;
        writeln!(out)?;
    }
    let moving = || flights.volleys.iter().filter(|it| it.course != Course::Standing).map(|it| it.target_speed);
    let speed = moving().next().filter(|first| moving().all(|speed| speed == *first));
    let speed = speed.map(|speed| format!(" A target that moves does so at {speed} m/s.")).unwrap_or_default();
    paragraph(&format!("Flight time and hit rate.{speed}"), out)?;

    for volleys in flights.volleys.chunk_by(|a, b| a.model == b.model) {
        writeln!(out)?;
        paragraph(&describe(flights, volleys), out)?;
        write!(out, "{}", distances(flights, volleys))?;
    }
    writeln!(out)?;
    paragraph(&flights.verdict(), out)
}

/// A projectile's heading. What a sweep changes is left out.
fn describe(flights: &Flights, volleys: &[Volley]) -> String {
    let first = &volleys[0];
    let kind = if first.simulated { "simulated" } else { "homing" };
    let kind = volleys.iter().all(|it| it.simulated == first.simulated).then(|| kind.to_owned());
    let about = flights.roster.projectile(first.model);
    let fired = about.filter(|it| !it.abilities.is_empty()).map(|it| format!("fired by {}", it.fired_by()));
    let cooldown = about.and_then(|it| it.cooldown()).map(|seconds| format!("cooldown {seconds} s"));
    let facts: Vec<_> = [kind, fired, cooldown].into_iter().flatten().collect();
    let name = format!("{} {}", flights.roster.name(first.model), about.map_or("", |it| &it.label));
    if facts.is_empty() { name } else { format!("{}: {}", name.trim_end(), facts.join("; ")) }
}

fn distances(flights: &Flights, volleys: &[Volley]) -> Grid {
    let paths = flights.swept.iter().map(|path| clipped(path.rsplit('.').next().unwrap_or(path), 16));
    let courses = Course::ALL.map(|course| course.to_string());
    let mut grid = Grid::new(paths.chain(["  distance".to_owned()]).chain(courses).chain(["lingers".to_owned()]));
    for line in volleys.chunks(Course::ALL.len()) {
        let [distance, linger] = [format!("{} m", line[0].distance), format!("{:.2} s", line[0].linger_seconds())];
        let values = line[0].swept.iter().map(|value| if value.is_nan() { String::new() } else { value.to_string() });
        grid.row(values.chain([distance]).chain(line.iter().map(cell)).chain([linger]));
    }
    if let Some(twice) = flights.swept.iter().position(|path| path.eq_ignore_ascii_case("flight.distance")) {
        grid.hide(twice);
    }
    if grid.width() > WIDTH { grid.tight() } else { grid }
}

fn cell(volley: &Volley) -> String {
    let rate = volley.hit_rate;
    match volley.seconds() {
        None => format!("{} {:>6}", volley.ending(), percent(rate.value)),
        Some(seconds) if rate.low == rate.high => format!("{seconds:.2} s {:>6}", percent(rate.value)),
        Some(seconds) => format!(
            "{seconds:.2} s {:>6} ({:.0}-{:.0})",
            percent(rate.value),
            (100.0 * rate.low).floor(),
            (100.0 * rate.high).ceil()
        ),
    }
}
