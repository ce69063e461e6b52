//! Which of a reduced case's traits name its bug.

use itertools::Itertools;
use strum::VariantArray;

use super::traits::Traits;
use crate::ir::Op;

/// Constructs that many bugs need in passing, the most telling first. Any other trait that is no operator is specific.
const STRUCTURAL: [&str; 28] = [
    "barrier",
    "jump",
    "guarded",
    "switch",
    "goto",
    "return",
    "local",
    "loop",
    "volatile",
    "helper",
    "noinline",
    "program-global",
    "constant",
    "copy",
    "swizzle",
    "array",
    "union",
    "struct",
    "byte-offset",
    "branch",
    "vector",
    "float",
    "dimensions",
    "global-offset",
    "newer-std",
    "few-bits",
    "sign-extension",
    "underaligned",
];

/// The structural traits that make up control flow.
pub(super) const CONTROL: [&str; 7] = ["barrier", "jump", "guarded", "switch", "goto", "return", "loop"];

pub(super) const BYTE_CHOICE: &str = "byte-choice";

pub(super) fn is_operator(name: &str) -> bool {
    ["cast", "test"].contains(&name) || Op::VARIANTS.iter().any(|op| !op.is_builtin() && op.name() == name)
}

fn is_pure_function(name: &str) -> bool {
    ["convert-", "get_", "scalar-bound"].iter().any(|start| name.starts_with(start))
        || Op::VARIANTS.iter().any(|op| op.name() == name)
}

/// Whether where an aggregate lies is all that stands out in a case with these `specific` traits.
fn is_in_layout(traits: &Traits, mut specific: impl Iterator<Item = &'static str>) -> bool {
    let is_plain = !traits.contains("loop")
        && !traits.contains("jump")
        && specific.all(|name| ["aligned", "struct-argument"].contains(&name));
    traits.contains("packed") || (traits.contains("underaligned") && is_plain)
}

/// Keeps of a case's traits those that say most about a bug that needs them all.
pub(super) fn telling(traits: &Traits) -> Vec<&'static str> {
    let has_barrier = traits.contains("barrier");
    let has_control_flow = CONTROL.iter().any(|name| traits.contains(name));
    let has_jump = traits.contains("jump");
    // A driver may put barriers of its own into a loop.
    let jumps_count_alike = has_barrier || (has_jump && traits.contains("loop"));
    let is_spelling = |name: &str| match name {
        "goto" | "return" => jumps_count_alike,
        "jump" => !jumps_count_alike,
        "guarded" => has_jump,
        _ => false,
    };
    let structural = STRUCTURAL.into_iter().filter(|name| traits.contains(name) && !is_spelling(name));
    // A bug in a function's value needs no barrier. Beside one, a function only stands for any call.
    let is_specific =
        |name: &&str| !(STRUCTURAL.contains(name) || is_operator(name) || (has_barrier && is_pure_function(name)));
    let specific = traits.iter().copied().filter(is_specific);
    let operators = traits.iter().copied().filter(|name| is_operator(name));
    // The reducer moves towards `uint` and passes values in where it can, so a byte, a widening, a narrow aggregate or a
    // mask that is left matters, whatever it feeds.
    if traits.contains(BYTE_CHOICE) {
        vec![BYTE_CHOICE]
    } else if is_in_layout(traits, specific.clone()) {
        ["barrier", "struct-argument"]
            .into_iter()
            .filter(|name| traits.contains(name))
            .chain(["underaligned"])
            .collect()
    } else if !has_barrier && traits.contains("sign-extension") && specific.clone().all(is_pure_function) {
        vec!["sign-extension"]
    } else if specific.clone().next().is_some() {
        // A loop that could not be reduced away may be the cause, with the rest only filling it.
        let matters = |name: &&str| {
            ["barrier", "guarded", "float", "few-bits"].contains(name)
                || (*name == "loop" && !has_barrier && !traits.contains("long-loop"))
        };
        specific.chain(structural.filter(matters)).collect()
    } else if has_control_flow && !has_barrier && traits.contains("few-bits") {
        vec!["few-bits"]
    } else if has_control_flow {
        // A bug in control flow shows with whatever data are at hand.
        let shapes = |name: &&str| {
            CONTROL.contains(name)
                || ["local", "helper", "few-bits"].contains(name)
                || (*name == "array" && !has_barrier && !traits.contains("loop"))
        };
        structural.filter(shapes).collect()
    } else {
        // Additions and casts only carry a value to the output, unless there is nothing else.
        let (plumbing, others): (Vec<_>, Vec<_>) = operators.partition(|name| ["add", "xor", "cast"].contains(name));
        let telling = others.into_iter().chain(structural.filter(|name| *name != "few-bits")).collect_vec();
        if telling.is_empty() { plumbing } else { telling }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needs(traits: &[&'static str]) -> Vec<&'static str> {
        telling(&traits.iter().copied().collect())
    }

    #[test]
    fn a_built_in_outweighs_what_carries_its_value() {
        assert_eq!(needs(&["add_sat", "add", "branch", "vector"]), ["add_sat"]);
        assert_eq!(needs(&["add", "cast", "rem", "vector"]), ["rem", "vector"]);
    }

    #[test]
    fn a_loop_counts_whatever_it_works_on() {
        for data in ["array", "constant", "program-global"] {
            assert_eq!(needs(&["branch", "loop", data]), ["loop"]);
        }
        assert_eq!(needs(&["convert-sat", "loop"]), ["convert-sat", "loop"]);
        assert_eq!(needs(&["long-loop", "loop"]), ["long-loop"]);
    }

    #[test]
    fn a_narrow_aggregate_counts_wherever_it_lies() {
        for rest in [["local", "struct"], ["array", "byte-offset"], ["packed", "three-lanes"]] {
            assert_eq!(needs(&[rest[0], rest[1], "underaligned"]), ["underaligned"]);
        }
        assert_eq!(needs(&["struct", "struct-argument", "underaligned"]), ["struct-argument", "underaligned"]);
        assert_eq!(needs(&["struct", "three-lanes", "underaligned"]), ["three-lanes"]);
        assert_eq!(needs(&["array", "loop", "underaligned"]), ["loop"]);
    }

    #[test]
    fn a_mask_outweighs_the_control_flow_that_it_steers() {
        assert_eq!(needs(&["and", "few-bits", "switch"]), needs(&["add", "few-bits", "loop", "rem"]));
        assert_eq!(needs(&["few-bits", "rem"]), ["rem"]);
        assert_eq!(needs(&["barrier", "few-bits", "loop"]), ["barrier", "loop", "few-bits"]);
    }

    #[test]
    fn a_widening_outweighs_what_it_feeds() {
        for user in ["test", "loop", "mad_sat"] {
            assert_eq!(needs(&["cast", "sign-extension", user]), ["sign-extension"]);
        }
        assert_eq!(needs(&["sign-extension", "svm"]), ["svm"]);
    }

    #[test]
    fn around_a_barrier_only_the_shape_counts() {
        let by_return = needs(&["barrier", "branch", "jump", "return", "convert-sat"]);
        assert_eq!(by_return, ["barrier", "jump"]);
        assert_eq!(by_return, needs(&["barrier", "branch", "goto", "jump"]));
        assert_eq!(by_return, needs(&["barrier", "branch", "guarded", "jump", "return"]));
        assert_eq!(needs(&["barrier", "branch", "guarded"]), ["barrier", "guarded"]);
        assert_eq!(needs(&["branch", "goto", "jump"]), ["goto"]);
        assert_eq!(needs(&["goto", "jump", "loop"]), needs(&["jump", "loop", "return"]));
    }
}
