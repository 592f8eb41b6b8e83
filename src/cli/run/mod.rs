//! `guardbreak run`.

mod course;
mod design;
mod flight;
mod mechanisms;
mod sweep;
mod table;

use std::io::Write;

use super::Failure;
use super::flags::{Asked, Contest, Designs, Fights, Format, Output, Recorded, count};
use super::long::LongRun;
use super::print::{self, paragraph};
use crate::roster::Level;
use crate::scenario::{EFFECT_KINDS, EXAMPLES};
use crate::{Error, Options};

const INVITATION: &str = "
That was Tollgate, a small game built into the program. For a spreadsheet to fill in with your own:
    guardbreak init --as xlsx
To ask about that, an OpenBOR mod or a rules.ini:
    guardbreak matrix mymod
    guardbreak run --source mymod --team Hero --team \"2*Thug\" --sweep \"Thug.health=40..120:10\"";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    asked: Asked,
    #[command(flatten)]
    contest: Contest,
    /// The most effects of a kind that should be alive at once, as in particles=200,total=500
    #[arg(long, value_name = "KIND=N", value_delimiter = ',', value_parser = limit)]
    budget: Vec<(&'static str, u32)>,
    #[command(flatten)]
    designs: Designs,
    #[command(flatten)]
    fights: Fights,
    #[command(flatten)]
    long: LongRun,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    recorded: Recorded,
}

fn limit(text: &str) -> crate::Result<(&'static str, u32)> {
    let parts = text.split_once('=').and_then(|(kind, most)| Some((kind, count(most.trim()).ok()?.try_into().ok()?)));
    let (kind, most) = parts.ok_or_else(|| {
        Error::new(format!("write KIND=N, with a whole number from 0 to {}", u32::MAX)).help("for example, total=500")
    })?;
    let known = EFFECT_KINDS.into_iter().find(|known| known.eq_ignore_ascii_case(kind.trim()));
    Ok((known.ok_or_else(|| Error::unknown("kind of effect", kind, EFFECT_KINDS))?, most))
}

pub(super) fn main(args: Args, out: &mut dyn Write) -> Result<(), Failure> {
    let Args { mut asked, contest, budget, designs, fights, long, output, recorded } = args;
    let first_try = asked.is_empty() && contest.teams.is_empty();
    if first_try {
        asked.game.example = Some(EXAMPLES[0].name.to_owned());
    }
    let mut scenario = asked.scenario()?;
    contest.overlay(&mut scenario, fights);
    designs.overlay(&mut scenario)?;
    long.overlay(&mut scenario);
    scenario.budget.extend(budget);
    if crate::study::is_flight_study(&scenario) {
        let flights = output.play(|options| crate::flights(&scenario, &recorded.options(long.options(options))?))?;
        return Ok(print::answer(&flights.answer(), output.format, out, |out| flight::table(&flights, out))?);
    }
    asked.require_teams(&scenario)?;
    let explain = output.format == Format::Table;
    let mut results = output
        .play(|options| crate::run(&scenario, &recorded.options(Options { explain, ..long.options(options) })?))?;
    if asked.game.example.is_some() && asked.game.sources.is_empty() && explain {
        // An example is played in no other engine, so how ours differs would only bury the answer.
        results.notes.retain(|note| note.level > Level::Info);
    }
    let answer = results.answer();
    print::answer(&answer, output.format, out, |out| {
        table::print(&results, out)?;
        answer.findings.iter().try_for_each(|finding| paragraph(finding, out))?;
        print::footer(&results, output.folder(), out)?;
        if first_try { writeln!(out, "{INVITATION}") } else { Ok(()) }
    })?;
    print::ending(&results, &output, out)
}
