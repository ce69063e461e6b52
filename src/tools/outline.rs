//! Big cuts in a preprocessed source, which C-Vise would take long to find. What they make is checked like any candidate.

use std::collections::HashSet;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::frontend::pattern;

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z_]\w*"));

/// The pieces of `text` that end at one of `ends` outside all brackets.
fn pieces<'a>(text: &'a str, ends: &[char]) -> Vec<&'a str> {
    let mut depth = 0;
    let is_end = |sign: char| {
        depth += i32::from("({[".contains(sign)) - i32::from(")}]".contains(sign));
        depth == 0 && ends.contains(&sign)
    };
    text.split_inclusive(is_end).collect()
}

/// The name of the function that a top-level piece defines, and its parameter list with the brackets.
fn function(piece: &str) -> Option<(&str, &str)> {
    let head = piece.split_once('{').filter(|(head, _)| !head.contains('='))?.0;
    pieces(head, &[')']).into_iter().find_map(|part| {
        let open = part.find('(')?;
        let name = WORD.find_iter(&part[..open]).last()?.as_str();
        (!name.starts_with("__attribute")).then_some((name, &part[open..]))
    })
}

/// `source` without the functions that none of `kernels` reaches.
pub fn without_unused_functions(source: &str, kernels: &[&str]) -> String {
    let all = pieces(source, &[';', '}']);
    let (mut reached, mut unread) = (HashSet::<&str>::from_iter(kernels.iter().copied()), kernels.to_vec());
    while let Some(name) = unread.pop() {
        let bodies = all.iter().filter(|piece| function(piece).is_some_and(|it| it.0 == name));
        unread.extend(
            bodies.flat_map(|body| WORD.find_iter(body)).map(|word| word.as_str()).filter(|word| reached.insert(word)),
        );
    }
    let kept = all.iter().map(|piece| match function(piece) {
        Some((name, _)) if !reached.contains(name) => {
            piece.lines().filter(|line| line.starts_with('#')).map(|line| format!("\n{line}\n")).join("")
        }
        _ => piece.to_string(),
    });
    kept.collect()
}

pub fn without_parameter(source: &str, kernel: &str, index: usize) -> Option<String> {
    let all = pieces(source, &[';', '}']);
    let (piece, (_, list)) =
        all.iter().find_map(|piece| Some((*piece, function(piece).filter(|it| it.0 == kernel)?)))?;
    let mut parameters = pieces(list.get(1..list.len() - 1)?, &[','])
        .into_iter()
        .map(|it| it.trim_end_matches(',').trim())
        .collect_vec();
    (index < parameters.len()).then(|| parameters.remove(index))?;
    let changed = piece.replacen(list, &format!("({})", parameters.join(", ")), 1);
    Some(source.replacen(piece, &changed, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unused_functions_and_parameters_go() {
        let source = "typedef struct { int a; } S; int f(S s) { return s.a; } int g(void) { return 1; } \
            kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k(global S *s, int n) { s->a = f(*s); } kernel void o() { g(); }";
        let kept = without_unused_functions(source, &["k"]);
        assert!(
            kept.contains("} S;") && kept.contains("int f(") && !kept.contains("g(") && !kept.contains(" o("),
            "{kept}"
        );
        assert!(without_parameter(&kept, "k", 1).unwrap().contains("k(global S *s) { s->a"));
    }
}
