//! What it takes to get the same result again.

use serde_json::Value;

use crate::output::terminal::grouped;
use crate::study::Answer;

/// Each fact of how it was played, with its label.
pub(super) fn facts(answer: &Answer) -> Vec<(String, String)> {
    let run = answer.about.get("run").unwrap_or(&Value::Null);
    let labels = [
        ("version", "guardbreak"),
        ("seed", "Seed"),
        ("rules", "Engine profile"),
        ("order", "Order"),
        ("fights", "Fights"),
        ("hash", "Hash of the result"),
    ];
    let fact = |(key, label): (&str, &str)| match &run[key] {
        Value::Null => None,
        Value::Number(fights) if key == "fights" => Some((label.to_owned(), grouped(fights.as_u64()?))),
        value => Some((label.to_owned(), plain(value))),
    };
    let source = |it: &Value| ("Source".to_owned(), format!("{} (hash {})", plain(&it["name"]), plain(&it["hash"])));
    let sources = answer.about.get("sources").and_then(Value::as_array).into_iter().flatten().map(source);
    labels.into_iter().filter_map(fact).chain(sources).collect()
}

/// The command as it was typed. A run that was not typed can be repeated from its scenario.
pub(super) fn command(answer: &Answer) -> Option<String> {
    let from_file = answer.command == "run" && answer.about.contains_key("scenario");
    answer.about.get("command_line").map(plain).or_else(|| from_file.then(|| "guardbreak run scenario.toml".to_owned()))
}

/// The scenario, as a file that `run` takes.
pub(super) fn scenario(answer: &Answer) -> Option<String> {
    toml::to_string(&without_nulls(answer.about.get("scenario")?)).ok()
}

/// All else that the command stored of its settings.
pub(super) fn settings(answer: &Answer) -> Option<String> {
    let mut rest = answer.about.clone();
    rest.retain(|key, _| !["run", "scenario", "sources", "command_line"].contains(&key.as_str()));
    toml::to_string(&without_nulls(&rest.into())).ok().filter(|text| !text.is_empty())
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// TOML has no null.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().filter(|it| !it.is_null()).map(without_nulls).collect(),
        Value::Object(entries) => {
            entries.iter().filter(|(_, it)| !it.is_null()).map(|(key, it)| (key.clone(), without_nulls(it))).collect()
        }
        other => other.clone(),
    }
}
