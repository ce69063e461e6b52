//! The title of a finding, as a maintainer would write it: the symptom, the construct and the condition.

use itertools::Itertools;
use regex::regex;

use super::rank;
use crate::case::{Level, Phase, RUNAWAY_MEMORY, Route, Verdict};
use crate::driver::MEMORY_LIMIT;
use crate::findings::{Finding, Rank};
use crate::identity::{Trait, crashed_component, quotation};

const MAX_LENGTH: usize = 90;
const MAX_CONSTRUCTS: usize = 3;
/// A driver's message is left out if fewer of its characters would fit.
const MIN_MESSAGE_LENGTH: usize = 24;

/// The words for those traits whose own names would mean little to a maintainer. The condition of a title covers the traits that
/// have no words.
#[rustfmt::skip]
const WORDS: [(&str, &str); 33] = [
    ("test", "comparison"), ("cast", "conversion"), ("add", "addition"), ("sub", "subtraction"), ("mul", "multiplication"),
    ("div", "division"), ("rem", "remainder"), ("shl", "left shift"), ("shr", "right shift"), ("and", "bitwise and"),
    ("or", "bitwise or"), ("negate", "negation"), ("ternary", "`?:`"), ("helper", "function call"),
    ("three lanes", "3-lane vector"), ("nested barrier", "conditional barrier"), ("choice of pointers", "`?:` on pointers"),
    ("rectangle", "rectangular copy"), ("twins", "three threads"), ("other-thread", "second thread"),
    ("relay", "user event"), ("two-units", "two translation units"), ("failed-build-first", "earlier failed build"),
    ("other-options-first", "earlier build"), ("required size", "`reqd_work_group_size`"), ("dimensions", "2D or 3D range"),
    ("SPIR-V", ""), ("SPIR-V from LLVM", ""), ("direct SPIR-V", ""), ("binary", ""), ("linking", ""), ("variables", ""), ("options", ""),
];

fn words_for(part: &Trait) -> String {
    match WORDS.iter().find(|(name, _)| *name == part.name) {
        Some((_, words)) => (*words).into(),
        None if part.is_function() && !part.name.contains([' ', '-']) => format!("`{}`", part.name),
        None if part.is_way() => part.name.replace('-', " "),
        None => part.name.into(),
    }
}

/// The constructs that the case needs, the most telling first. Only the first is given its type.
fn constructs(Finding { case, identity, .. }: &Finding) -> Vec<String> {
    if case.ir().is_none() {
        return case.launches().map(|launch| format!("kernel `{}`", launch.kernel)).unique().collect();
    }
    let parts = identity.shape.parts.iter().filter(|part| !words_for(part).is_empty()).collect_vec();
    let all = parts.iter().map(|part| words_for(part)).unique().collect_vec();
    let is_implied =
        |words: &String| all.iter().any(|other| other != words && other.split(' ').contains(&words.as_str()));
    let typed = |(at, words): (usize, &String)| match parts[0].type_name().filter(|_| at == 0 && case.printed.is_none())
    {
        Some(ty) => format!("{words} on {ty}"),
        None => words.clone(),
    };
    all.iter().enumerate().filter(|(_, words)| !is_implied(words)).map(typed).collect()
}

/// The words before the constructs, the word that joins the constructs to them, and the words after the constructs.
fn symptom(finding: &Finding) -> (String, &'static str, &'static str) {
    let Finding { case, found, identity, .. } = finding;
    let headline = found.evidence.lines().next().unwrap_or_default();
    let phase = if found.verdict == Verdict::BuildCrash { Phase::Build } else { Phase::Run };
    let of_or_with = if identity.shape.parts.first().is_some_and(Trait::is_construct) { "with" } else { "of" };
    match found.verdict {
        Verdict::WrongCode if rank(finding) == Rank::EdgeValue => ("Wrong sign of zero".into(), "from", ""),
        Verdict::WrongCode if case.printed.is_some() => ("Wrong output".into(), of_or_with, ""),
        Verdict::WrongCode if case.has_only_empty_kernels() => ("Wrong data".into(), "after", ""),
        Verdict::WrongCode => ("Wrong result".into(), of_or_with, ""),
        Verdict::Rejected => ("Valid program".into(), "with", " fails to build"),
        Verdict::ApiError => {
            let answer = headline.split([':', '(']).next().unwrap_or_default();
            (answer.trim_end().replace(" gave ", " gives "), "with", "")
        }
        Verdict::Hang if found.precedes_launch() => ("Compiler hangs".into(), "on", ""),
        Verdict::Hang => match headline.split_once(": ") {
            Some((_, calls)) => (calls.replace("did not return", "never returns"), "with", ""),
            None => ("Kernel hangs".into(), "with", ""),
        },
        _ if headline.starts_with(RUNAWAY_MEMORY) => {
            let culprit = if phase == Phase::Build { "Compiler" } else { "Driver" };
            (format!("{culprit} allocates over {} GiB", MEMORY_LIMIT >> 30), "on", "")
        }
        _ => (format!("Crash in {}", crashed_component(phase, &found.evidence).unwrap_or("the driver")), "with", ""),
    }
}

fn condition(Finding { case, found, .. }: &Finding) -> String {
    let route = match case.route {
        Route::Source => "",
        Route::Binary => " from a binary",
        Route::Link => " when linked",
        Route::Spirv | Route::SpirvBackend | Route::SpirvDirect | Route::Module => " in SPIR-V",
    };
    let level = match found.levels[..] {
        [Level::O0] => " at O0",
        [Level::O2] => " at O2",
        _ => "",
    };
    format!("{route}{level}{}", if found.rate.is_some() { ", in some runs" } else { "" })
}

/// A title for `finding`, whatever title it has stored.
pub fn new_title(finding: &Finding) -> String {
    let Finding { found, identity, facts, .. } = finding;
    let ((before, joint, after), condition) = (symptom(finding), condition(finding));
    let constructs = constructs(finding).into_iter().filter(|it| !before.contains(it.as_str())).collect_vec();
    let with = |count: usize| match &constructs[..count.min(constructs.len())] {
        [] => format!("{before}{after}{condition}"),
        [only] => format!("{before} {joint} {only}{after}{condition}"),
        [first @ .., last] => format!("{before} {joint} {} and {last}{after}{condition}", first.join(", ")),
    };
    let room = |title: &str| MAX_LENGTH.saturating_sub(title.chars().count());
    let has_message = identity.symptom.is_specific() && found.verdict != Verdict::ApiError;
    let most = if has_message { 1 } else { MAX_CONSTRUCTS };
    let title = (0..=most).rev().map(with).find(|title| room(title) > 0).unwrap_or_else(|| with(0));
    let detail = match &facts.cause.pass {
        _ if has_message && room(&title) > MIN_MESSAGE_LENGTH => {
            format!(
                ": {}",
                regex!(r"\(anonymous namespace\)::|\bllvm::")
                    .replace_all(&quotation(found.verdict, &found.evidence), "")
            )
        }
        Some(pass) if room(&title) >= pass.len() + 8 => format!(" (pass {pass})"),
        _ => String::new(),
    };
    console::truncate_str(&(title + &detail), MAX_LENGTH, "…").into_owned()
}

pub fn title(finding: &Finding) -> String {
    Some(finding.facts.title.clone()).filter(|stored| !stored.is_empty()).unwrap_or_else(|| new_title(finding))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::findings::gallery;

    #[test]
    fn a_title_has_the_symptom_the_construct_and_the_condition_in_90_characters() {
        for published in gallery().unwrap() {
            let title = new_title(&published.finding);
            assert!(title.chars().count() <= MAX_LENGTH, "{title}");
        }
        let expected = [
            ("pocl-wrong-code-fract-float-1a6c9e", "Wrong sign of zero from `fract` on double"),
            (
                "rusticl-api-error-struct-argument-fc1aa0",
                "clSetKernelArg gives CL_INVALID_ARG_SIZE with struct argument",
            ),
        ];
        for (name, expected) in expected {
            assert_eq!(title(&Finding::fixture(name)), expected);
        }
    }
}
