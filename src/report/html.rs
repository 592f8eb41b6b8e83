//! The page's markup. Its sentences are plain HTML, which a mail program's preview shows too.

use serde_json::json;

use super::assets::{SCRIPT, STYLE};
use super::catalog::Chart;
use super::shelf::Shelf;
use super::{findings, repeat};
use crate::output::inert::{defused, is_obeyed};
use crate::output::terminal::counted;
use crate::roster::{Level, Note};
use crate::study::Answer;

/// More notes than this would push the charts off the screen. The table of notes has them all.
const NOTES_SHOWN: usize = 3;
/// The browser itself keeps the page from reaching any network.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/// The whole report.
pub(super) fn page(answer: &Answer, charts: &[&Chart], shelf: &Shelf) -> String {
    let (title, command, facts) = (escaped(&findings::title(answer)), escaped(&answer.command), repeat::facts(answer));
    let byline = facts.iter().filter_map(|(label, value)| match label.as_str() {
        "Fights" => Some(format!("{value} fights")),
        "Seed" => Some(format!("seed {value}")),
        "Engine profile" => Some(value.clone()),
        _ => None,
    });
    let body = format!(
        include_str!("web/page.html"),
        command = command,
        title = title,
        byline = each(byline, |fact| format!("<li>{}</li>", escaped(&fact))),
        findings = each(findings::sentences(answer, shelf), |it| format!("<p>{}</p>", prose(&it))),
        notes = notes(&answer.notes),
        left_out = left_out(&shelf.left_out),
        typed = each(repeat::command(answer), |it| format!("<pre id=\"command\">{}</pre>", escaped(&it))),
        facts = each(&facts, |(label, value)| format!("<dt>{label}</dt><dd>{}</dd>", escaped(value))),
        scenario = listing("scenario", "The scenario, as scenario.toml", repeat::scenario(answer)),
        settings = listing("settings", "The command's settings", repeat::settings(answer)),
    );
    document(&title, &body, answer, charts, shelf)
}

/// One chart in a frame, which keeps its styles and scripts apart from those of a notebook and of other charts.
pub(super) fn frame(answer: &Answer, chart: &Chart, shelf: &Shelf) -> String {
    let title = escaped(&findings::title(answer));
    let inner = document(&title, r#"<main id="charts" class="alone"></main>"#, answer, &[chart], shelf);
    let style = "width: 100%; max-width: 1080px; height: 520px; border: 0";
    format!(r#"<iframe title="{title}" style="{style}" srcdoc="{}"></iframe>"#, escaped(&inner))
}

fn document(title: &str, body: &str, answer: &Answer, charts: &[&Chart], shelf: &Shelf) -> String {
    let charts = Vec::from_iter(charts.iter().map(|chart| chart.name));
    let data = json!({ "command": answer.command, "about": answer.about, "charts": charts, "shelf": shelf });
    // Without a `<`, no name can end the element that holds the data.
    let data = data.to_string().replace('<', "\\u003c").replace(is_obeyed, "\u{fffd}");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{title} · guardbreak</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
{body}
<script type="application/json" id="data">{data}</script>
<script type="module">{SCRIPT}</script>
</html>
"#
    )
}

/// The worst notes in view, and the remarks behind a fold.
fn notes(notes: &[Note]) -> String {
    let (mut warnings, remarks): (Vec<_>, Vec<_>) = notes.iter().partition(|note| note.level > Level::Info);
    warnings.sort_by_key(|note| std::cmp::Reverse(note.level));
    let list = |notes: &[&Note]| {
        let item = |note: &&Note| {
            let place = each(&note.place, |it| format!(" <code class=\"place\">{}</code>", escaped(&it.to_string())));
            format!("<li>{}{place}</li>", prose(&note.message))
        };
        format!("<ul>{}</ul>", each(notes, item))
    };
    let folded = |notes: &[&Note], noun: &str, subject: &str| match notes.len() {
        0 => String::new(),
        count => {
            format!("<details><summary>{}{subject}</summary>{}</details>", counted(count as u64, noun), list(notes))
        }
    };
    let remarks = folded(&remarks, "remark", " on how the game was read and played");
    let (first, rest) = warnings.split_at(warnings.len().min(NOTES_SHOWN));
    if first.is_empty() {
        return remarks;
    }
    let heading = "<h3>What we could not simulate, and other warnings</h3>";
    format!("<div class=\"caveats\">{heading}{}{}</div>{remarks}", list(first), folded(rest, "more warning", ""))
}

fn left_out(tables: &[String]) -> String {
    let names = Vec::from_iter(tables.iter().map(|name| format!("<code>{}</code>", escaped(name)))).join(", ");
    if tables.is_empty() {
        names
    } else {
        format!("<p class=\"aside\">In the result, but not in this page: {names}.</p>")
    }
}

fn listing(id: &str, summary: &str, text: Option<String>) -> String {
    each(text, |text| {
        format!("<details><summary>{summary}</summary><pre id=\"{id}\">{}</pre></details>", escaped(&defused(&text)))
    })
}

fn each<T>(items: impl IntoIterator<Item = T>, markup: impl Fn(T) -> String) -> String {
    items.into_iter().map(markup).collect()
}

/// A sentence, with what it has between backticks as code.
fn prose(text: &str) -> String {
    if text.matches('`').count() % 2 == 1 {
        return escaped(text);
    }
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escaped(part),
        _ => format!("<code>{}</code>", escaped(part)),
    };
    each(text.split('`').enumerate(), part)
}

fn escaped(text: &str) -> String {
    let text = text.replace(|it| it != '\n' && is_obeyed(it), "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
