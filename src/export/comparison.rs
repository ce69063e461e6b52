//! Prints the part of `repro.c` that compares the outputs with the expected values.

use itertools::Itertools;

use super::repro::{array_definition, c_string, initializer};
use crate::case::script::Script;
use crate::case::{Case, Tolerance};
use crate::emit::literal;
use crate::ir::Scalar;

pub(super) fn comparisons(case: &Case, script: &Script) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(
        case.printed.iter().map(|it| format!("compare_printed({}, {});", c_string(&it.text), u8::from(it.interleaved))),
    );
    for ((name, buffer), &id) in case.compared().zip(&script.results) {
        let Some(expect) = &buffer.expect else { continue };
        let scalar = buffer.scalar;
        lines.push(array_definition(&format!("expected{id}"), scalar, &expect.bytes));
        let (mut known, mut bounds) = ("NULL".to_owned(), "NULL".to_owned());
        if expect.known.contains(&false) {
            let mask = |element: &[bool]| element.iter().rev().fold(0, |mask, &known| mask << 1 | u8::from(known));
            known = format!("known{id}");
            let masks = expect.known.chunks(scalar.size() as usize).map(mask).collect_vec();
            lines.push(array_definition(&known, Scalar::UChar, &masks));
        }
        if !buffer.bounds.is_empty() {
            let ends = (0..buffer.count)
                .flat_map(|at| buffer.bounds_of(at).map_or([f64::NAN; 2], |ends| ends.map(|end| scalar.to_float(end))));
            bounds = format!("bounds{id}");
            let ends = initializer(ends.map(|end| literal(Scalar::Double, end.to_bits(), false)));
            lines.push(format!("static const double {bounds}[] = {ends};"));
        }
        let shown = match scalar {
            Scalar::Half => "half_value, \"%.5g\"",
            Scalar::Float => "(double), \"%.9g\"",
            Scalar::Double => "(double), \"%.17g\"",
            _ if scalar.is_signed() => "(long long), \"%lld\"",
            _ => "(unsigned long long), \"%llu\"",
        };
        let (name, margin) = (c_string(name), script.arrays[id].margin);
        let mut expected = expect.bytes.chunks(scalar.size() as usize).map(|element| scalar.read(element));
        let has_nan = scalar.is_float() && expected.any(|bits| scalar.to_float(bits).is_nan());
        let actual = if margin > 0 { format!("host{id} + {margin}") } else { format!("host{id}") };
        let head = format!("{name}, cl_{scalar}, {shown}, {actual}, expected{id}");
        if known == "NULL" && bounds == "NULL" && buffer.tolerance == Tolerance::default() && !has_nan {
            lines.push(format!("COMPARE_EXACTLY({head});"));
        } else {
            let Tolerance { ulps, rtol, atol } = buffer.tolerance;
            let [rtol, atol] =
                [rtol, atol].map(|it| if it.is_finite() { format!("{:?}", *it) } else { "INFINITY".into() });
            lines.push(format!("COMPARE_LOOSELY({head}, {known}, {bounds}, {ulps}u, {rtol}, {atol});"));
        }
        lines.extend((margin > 0).then(|| format!("check_guards({name}, host{id}, {}, {margin});", buffer.size())));
    }
    lines
}
