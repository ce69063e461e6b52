//! What LLVM's optimiser makes of a kernel.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use regex::Regex;

use super::{Unit, clang, compile};

/// The kinds of type that OpenCL C does not have, and that clang turns `source` into. None without clang.
pub fn unusual_types(unit: &Unit) -> BTreeSet<String> {
    let assembly = clang().and_then(|clang| {
        let folder = compile(clang, unit, &["-S", "-emit-llvm", "-w"]).ok()?;
        fs::read_to_string(folder.path().join("kernel.ll")).ok()
    });
    assembly.map(|assembly| unusual_types_in(&assembly)).unwrap_or_default()
}

fn unusual_types_in(assembly: &str) -> BTreeSet<String> {
    static INTEGER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:( x )|[ (])i(\d+)\b").expect("a valid pattern"));
    let kind = |integer: regex::Captures| match (integer.get(1).is_some(), integer[2].parse().ok()?) {
        (true, 1) => Some("vectors of bits"),
        (_, 1 | 8 | 16 | 32 | 64) => None,
        (_, ..64u32) => Some("integers of odd widths"),
        _ => Some("integers of over 64 bits"),
    };
    INTEGER.captures_iter(assembly).filter_map(kind).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_types_that_the_language_lacks_are_named() {
        let of = |assembly| Vec::from_iter(unusual_types_in(assembly));
        assert_eq!(of("%i3 = icmp eq i32 %i2, 0\nbr i1 %i3\nalloca [4 x i8]"), [""; 0]);
        assert_eq!(of("%a = trunc i64 %b to i3"), ["integers of odd widths"]);
        assert_eq!(of("sext <2 x i1> %a\nstore i192 %b"), ["integers of over 64 bits", "vectors of bits"]);
    }
}
