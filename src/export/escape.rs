//! Keeps text from users and drivers from being read as Markdown.

use itertools::Itertools;

/// Wraps `text` in a code block whose fence is longer than any run of backticks in `text`.
pub(super) fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// Escapes text from a driver, and joins its lines, for use in a heading or a table cell.
pub(super) fn escaped(text: &str) -> String {
    let escape = |it: char| if "\\`*_<>[]|&".contains(it) { format!("\\{it}") } else { it.to_string() };
    text.split_whitespace().join(" ").chars().map(escape).collect()
}

/// Escapes a title for use as a heading. Only the text between backticks is formatted as code.
pub(super) fn heading(title: &str) -> String {
    let is_paired = title.matches('`').count().is_multiple_of(2);
    let piece = |(at, text): (usize, &str)| match at % 2 {
        1 if !text.is_empty() => format!("`{text}`"),
        1 => escaped("``"),
        _ => text.split(' ').map(escaped).join(" "),
    };
    if is_paired { title.replace('\n', " ").split('`').enumerate().map(piece).collect() } else { escaped(title) }
}
