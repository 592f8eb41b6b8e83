//! As much of a script as it takes to tell what it calls.

use std::collections::HashMap;

/// A call, with those of its arguments that are plain text in quotes.
pub struct Call {
    pub name: String,
    /// The first such argument, in lower case. It is the property, in the calls that set one.
    pub property: Option<String>,
}

/// A script's functions and macros, and the files that it takes more from.
#[derive(Default)]
pub struct Program {
    /// By lower-case name. A macro counts as a function, and two of one name count as one.
    pub functions: HashMap<String, Vec<Call>>,
    /// The calls outside any function, which is all that the block of an animation has.
    pub loose: Vec<Call>,
    pub imports: Vec<String>,
}

const NOT_CALLS: [&str; 9] = ["if", "else", "for", "while", "switch", "return", "case", "do", "defined"];
const TYPES: [&str; 9] = ["void", "int", "float", "char", "double", "long", "short", "unsigned", "signed"];

impl Program {
    pub fn parse(source: &str) -> Self {
        let mut program = Self::default();
        let tokens = tokens(source);
        let mut code = Vec::new();
        for line in tokens.split(|token| *token == "\n") {
            match line {
                ["#", "include" | "import", path, ..] => program.imports.push(path.trim_matches('"').to_owned()),
                ["#", "define", name, body @ ..] => program.define(name, body),
                ["#", ..] => {}
                _ => code.extend_from_slice(line),
            }
        }
        let (mut start, mut depth, mut function) = (0, 0_usize, None);
        for (index, token) in code.iter().enumerate() {
            match (*token, &code[index..]) {
                (kind, [_, name, "(", ..]) if depth == 0 && function.is_none() && declares(kind, name) => {
                    program.loose.extend(calls(&code[start..index]));
                    (start, function) = (index + 2, Some(*name));
                }
                ("{", _) => depth += 1,
                (";", _) if depth == 0 => function = None,
                ("}", _) => {
                    depth = depth.saturating_sub(1);
                    if let Some(name) = function.take_if(|_| depth == 0) {
                        program.define(name, &code[start..index]);
                        start = index;
                    }
                }
                _ => {}
            }
        }
        program.loose.extend(calls(&code[start..]));
        program
    }

    fn define(&mut self, name: &str, body: &[&str]) {
        self.functions.entry(name.to_ascii_lowercase()).or_default().extend(calls(body));
    }
}

fn declares(kind: &str, name: &str) -> bool {
    TYPES.contains(&kind) && name.chars().all(in_name)
}

fn in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Each call among the tokens. A name in capitals may be a macro that hides one, so it counts too, marked with `?`.
fn calls(tokens: &[&str]) -> Vec<Call> {
    let call = |(index, token): (usize, &&str)| {
        let is_name = token.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_') && !NOT_CALLS.contains(token);
        let name = is_name.then(|| token.to_ascii_lowercase())?;
        if tokens.get(index + 1) != Some(&"(") {
            return (!token.contains(char::is_lowercase)).then(|| Call { name: format!("?{name}"), property: None });
        }
        let mut depth = 0;
        let arguments = tokens[index + 1..].iter().take(200).map_while(|token| {
            depth += i32::from(*token == "(") - i32::from(*token == ")");
            (depth > 0).then_some((depth, *token))
        });
        let mut quoted = arguments.filter(|(depth, token)| *depth == 1 && token.starts_with('"'));
        Some(Call { name, property: quoted.next().map(|(_, token)| token.trim_matches('"').to_ascii_lowercase()) })
    };
    tokens.iter().enumerate().filter_map(call).collect()
}

/// Names, quoted texts, line ends and single marks, without the comments.
fn tokens(source: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let (length, kept) = match first {
            '/' if rest.starts_with("//") => (rest.find(['\r', '\n']), false),
            '/' if rest.starts_with("/*") => (rest[2..].find("*/").map(|end| end + 4), false),
            '\\' => (rest.bytes().take(3).position(|it| it == b'\n').map(|end| end + 1).or(Some(1)), false),
            '"' | '\'' => {
                let mut escaped = false;
                let closes = |it: char| {
                    let closes = it == '\n' || (it == first && !escaped);
                    escaped = it == '\\' && !escaped;
                    closes
                };
                (rest[1..].find(closes).map(|end| end + 2), true)
            }
            _ if in_name(first) => (rest.find(|it| !in_name(it)), true),
            _ => (Some(first.len_utf8()), !matches!(first, ' ' | '\t')),
        };
        let (token, later) = rest.split_at(length.unwrap_or(rest.len()));
        tokens.extend(kept.then_some(if token == "\r" { "\n" } else { token }));
        rest = later;
    }
    tokens
}
