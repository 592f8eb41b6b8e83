//! The log of incidents as a table.

use super::fights::{NUMBER, model_name};
use super::{Columns, Names, Table};
use crate::kernels::model::{Remains, Ticks};
use crate::kernels::{FlightEnd, Incident, MAX_TICKS, MemberId, Response, What};
use crate::sim::{Rows, colour};

/// A row for each incident of each fight.
pub(crate) fn incidents(names: &mut Names, stints: &[Rows]) -> Table {
    let rows: Vec<_> = stints
        .iter()
        .flat_map(|it| it.incidents.iter().map(|(fight, incident)| (it.point, *fight, incident)))
        .collect();
    let plan = names.plan;
    Columns::of(&rows)
        .point(|row| row.0)
        .add("fight", "", NUMBER, |row| row.1)
        .team("team", "The team of the fighter that it is about", names, |row| Some((row.0, row.2.who.team)))
        .add("member", "", "That fighter's place in its team", |row| i32::from(row.2.who.index))
        .add("fighter", "", "Its model", |row| model_name(plan, row.0, row.2.who))
        .incident(|row| row.2)
        .finish()
}

/// A row for each incident of one fight, whose fighters are called by `name`.
pub fn incident_log<'n>(log: &[Incident], name: impl Fn(MemberId) -> &'n str) -> Table {
    Columns::of(log).add("fighter", "", "Whom it is about", |row| name(row.who)).incident(|row| row).finish()
}

impl<Row> Columns<'_, Row> {
    pub(crate) fn incident(self, incident: impl Fn(&Row) -> &Incident) -> Self {
        let told = |row: &Row| Told::of(incident(row));
        let axis = |axis: usize| {
            let incident = &incident;
            move |row: &Row| real(incident(row).at[axis])
        };
        self.add("summoned", "", "It is about something that the fighter threw or summoned", |row| {
            incident(row).summoned
        })
        .add("what", "", "The kind of incident", |row| told(row).what)
        .add("from", "ticks", "When it began", |row| incident(row).from)
        .add("until", "ticks", "The first tick after it, even past the fight's end; empty if it stays", |row| {
            Some(incident(row).until).filter(|until| *until < MAX_TICKS)
        })
        .add("x", "pixels", "Along the stage", axis(0))
        .add("y", "pixels", "Height", axis(1))
        .add("z", "pixels", "Depth", axis(2))
        .add("detail", "", "How it ended, or its response, colour, blow or remains", |row| told(row).detail)
        .add("remark", "", "hidden, hums, interrupted, dropped or denied", |row| told(row).remark)
        .add("amount", "", "Shots lost, health, particles, or a gib's upward velocity", |row| told(row).amount)
        .add("size", "", "The scale of a number or a gib, or a decal's pixels", |row| told(row).size.map(real))
        .add("variant", "", "A gib's part, a decal's direction, or a body's pose", |row| told(row).variant)
        .add("moving", "ticks", "How long a gib moves or a decal smears", |row| told(row).moving)
    }
}

/// Rounded to four places, past which a 32-bit position shows only noise.
fn real(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4 + 0.0
}

/// An incident in the table's terms.
#[derive(Default)]
struct Told {
    what: &'static str,
    detail: Option<&'static str>,
    remark: Option<&'static str>,
    amount: Option<f64>,
    size: Option<f32>,
    variant: Option<i64>,
    moving: Option<Ticks>,
}

impl Told {
    fn of(incident: &Incident) -> Self {
        let plain = |what| Self { what, ..Self::default() };
        let detailed = |what, detail| Self { detail: Some(detail), ..plain(what) };
        let counted = |what, amount| Self { amount: Some(amount), ..plain(what) };
        match incident.what {
            What::GunShot => plain("shot"),
            What::ShotsLost(shots) => counted("shots_lost", shots.into()),
            What::Prone => plain("prone"),
            What::Reprieve => plain("reprieve"),
            What::Sparking => plain("sparking"),
            What::Smoking => plain("smoking"),
            What::Spark => plain("spark"),
            What::Puff => plain("puff"),
            What::Healed(health) => counted("healed", health.into()),
            What::Launch { hidden, cancelled } => {
                Self { remark: hidden.then_some("hidden"), detail: cancelled.then_some("cancelled"), ..plain("launch") }
            }
            What::Flight { hums, end } => Self { remark: hums.then_some("hums"), ..detailed("flight", end_name(end)) },
            What::PassedThrough => plain("passed_through"),
            What::Lingering(end) => detailed("lingering", end_name(end)),
            What::CriticalHit => plain("critical_hit"),
            What::Miss => plain("miss"),
            What::Wounded => plain("wounded"),
            What::Hurt { interrupted } => Self { remark: interrupted.then_some("interrupted"), ..plain("hurt") },
            What::CriticallyHurt => plain("critically_hurt"),
            What::Response(response) => detailed("response", response_name(response)),
            What::DiedInResponse => plain("died_in_response"),
            What::Panic => plain("panic"),
            What::Regrouped => plain("regrouped"),
            What::Routed => plain("routed"),
            What::Arrived => plain("arrived"),
            What::Blink => plain("blink"),
            What::Number { damage, scale, dropped } => Self {
                detail: Some(["white", "red", "green"][colour(damage, incident.who.team)]),
                remark: dropped.then_some("dropped"),
                size: Some(scale),
                ..counted("number", damage.unsigned_abs().into())
            },
            What::Particles(count) => counted("particles", count.into()),
            What::Gib { part, scale, force, moving } => Self {
                size: Some(scale),
                variant: Some(part.into()),
                moving: Some(moving),
                ..counted("gib", real(force))
            },
            What::Decal { scorch, blow, direction, size, smear, dropped } => Self {
                detail: ["hand", "projectile", "blast"].get(usize::from(blow)).copied(),
                remark: dropped.then_some("dropped"),
                size: Some(size),
                variant: Some(direction.into()),
                moving: Some(smear),
                ..plain(if scorch { "scorch" } else { "splat" })
            },
            What::Corpse { variant, denied, remains } => Self {
                remark: denied.then_some("denied"),
                variant: Some(variant.into()),
                ..detailed("corpse", remains_name(remains))
            },
        }
    }
}

fn end_name(end: FlightEnd) -> &'static str {
    match end {
        FlightEnd::Hit => "hit",
        FlightEnd::Blocked => "blocked",
        FlightEnd::Scenery => "scenery",
        FlightEnd::Ground => "ground",
        FlightEnd::Spent => "spent",
        FlightEnd::Unfinished => "unfinished",
    }
}

fn response_name(response: Response) -> &'static str {
    match response {
        Response::Crawl => "crawl",
        Response::HoldLimb => "hold_limb",
        Response::Confusion => "confusion",
        Response::Beg => "beg",
    }
}

fn remains_name(remains: Remains) -> &'static str {
    match remains {
        Remains::Keep => "keep",
        Remains::Bloody => "bloody",
        Remains::Dissolve => "dissolve",
    }
}
