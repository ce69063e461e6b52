//! The rank of a finding, the sentence that quotes its wrong value, and the name of its folder.

use std::collections::HashMap;

use itertools::Itertools;

use super::host::values;
use crate::case::{Arg, Case, Mismatch, Route, Verdict, WrongValue, show_number};
use crate::emit;
use crate::findings::{Finding, Rank};
use crate::ir::{Expr, Kind, Program, Scalar, SpirvForm, Stmt, VarId};

const MAX_EXPRESSION_LENGTH: usize = 80;
const MAX_NAME_LENGTH: usize = 44;
const SHOWN_PARTS: usize = 4;

/// The expression that a kernel without control flow stores to the element whose value is wrong.
struct StoredExpression<'a> {
    program: &'a Program,
    value: &'a Expr,
    /// The floating-point type of the expression, if the kernel stores its bits as an integer.
    float: Option<Scalar>,
}

fn stored<'a>(case: &'a Case, wrong: &WrongValue) -> Option<StoredExpression<'a>> {
    let (program, launch) = (case.ir()?, case.launches().exactly_one().ok().filter(|_| case.steps.len() == 1)?);
    let kernel = program.functions.iter().exactly_one().ok()?;
    let out = kernel.params[launch.args.iter().position(|arg| *arg == Arg::buffer(&wrong.buffer))?];
    let (mut stores, mut definitions) = (Vec::new(), HashMap::new());
    for stmt in &kernel.body {
        match stmt {
            Stmt::Let { var, init } => definitions.extend(init.iter().map(|init| (*var, init))),
            Stmt::Assign { place, op: None, value } if place.root() == Some(out) => stores.push((place, value)),
            _ => return None,
        }
    }
    let is_other_element = |place: &Expr| {
        place.args.get(1).is_some_and(|index| matches!(index.kind, Kind::Literal(_, at) if at != wrong.index as u64))
    };
    let mut value =
        stores.iter().filter(|(place, _)| stores.len() == 1 || !is_other_element(place)).exactly_one().ok()?.1;
    let mut float = None;
    loop {
        value = match (&value.kind, value.args.first().and_then(|arg| program.num_of(arg))) {
            (Kind::Reinterpret(to), Some(from)) if from.scalar.is_float() && from.scalar.size() == to.scalar.size() => {
                float = Some(from.scalar);
                &value.args[0]
            }
            (Kind::Var(var), _) if definitions.contains_key(var) => definitions[var],
            _ => break,
        };
    }
    let is_local_variable = |expr: &Expr| matches!(expr.kind, Kind::Var(var) if !kernel.params.contains(&var));
    let read = &value.args[..value.args.len() - usize::from(matches!(value.kind, Kind::Split(_)))];
    (!read.iter().any(|arg| arg.contains(&is_local_variable)) && !is_local_variable(value))
        .then_some(StoredExpression { program, value, float })
}

/// The type in which a wrong value is shown. `float` is the floating-point type whose bits the kernel stores, if any.
fn shown_type(wrong: &WrongValue, float: Option<Scalar>) -> Scalar {
    float.filter(|float| float.size() == wrong.scalar.size()).unwrap_or(wrong.scalar)
}

/// The expected and the actual value, as text.
fn numbers(wrong: &WrongValue, float: Option<Scalar>) -> [String; 2] {
    [wrong.expected, wrong.actual].map(|bits| show_number(shown_type(wrong, float), bits))
}

/// A sentence that quotes the wrong expression and its inputs, if the kernel is simple enough.
fn expression_sentence(case: &Case, wrong: &WrongValue) -> Option<String> {
    let (StoredExpression { program, value, float }, launch) = (stored(case, wrong)?, case.launches().next()?);
    // If a plain literal comes out wrong, the cause is elsewhere, so the literal says nothing.
    let is_informative =
        |text: &String| text.len() <= MAX_EXPRESSION_LENGTH && !matches!(value.kind, Kind::Literal(..));
    // The wrong value is the stored one, so a conversion in the assignment must show if it can change the value.
    let is_converted = program.num_of(value).is_some_and(|own| {
        let stored = shown_type(wrong, float);
        let fits = || (own.scalar.lowest()..=own.scalar.highest()).contains(&stored.to_integer(wrong.expected));
        own.scalar != stored && !own.is_vector() && (own.scalar.is_float() || stored.is_float() || !fits())
    });
    let as_stored = if is_converted { value.clone().cast(wrong.scalar.with_lanes(1)) } else { value.clone() };
    let text = Some(emit::print_expression(program, &as_stored)).filter(is_informative)?;
    let (names, shown) =
        (emit::parameter_names(case, &launch.kernel), super::host::arguments(case, launch, &launch.kernel));
    let input = |(at, &param): (usize, &VarId)| match &launch.args[at] {
        _ if !value.contains(&|expr| expr.kind == Kind::Var(param)) => None,
        Arg::Scalar(scalar, _) => Some(format!("`{scalar} {}`", shown[at])),
        Arg::Buffer { name, .. } if case.buffers[name].image.is_some() => {
            let image = case.buffers[name].image.as_ref()?;
            Some(format!("an `{}` of `CL_{}` and `CL_{}`", image.kind, image.order, image.channel))
        }
        Arg::Buffer { name, .. } if !matches!(value.kind, Kind::Split(_)) => {
            let buffer = &case.buffers[name];
            Some(format!("`{} {}[] = {}`", buffer.scalar, names[at], values(buffer.scalar, buffer.init.as_ref()?)))
        }
        Arg::Bytes { .. } => Some(format!("`{}`", shown[at])),
        Arg::Buffer { .. } | Arg::Local(_) | Arg::Sampler(_) | Arg::Keep => None,
    };
    let inputs = program.functions[0].params.iter().enumerate().filter_map(input).join(" and ");
    let inputs = if inputs.is_empty() { inputs } else { format!(", for {inputs}") };
    let place = if case.buffers[&wrong.buffer].count > 1 {
        format!(" at `{}[{}]`", wrong.buffer, wrong.index)
    } else {
        String::new()
    };
    let [expected, actual] = numbers(wrong, float);
    let route = match case.route {
        Route::Source => String::new(),
        _ if case.spirv_forms().is_empty() => ", when not built straight from source".into(),
        _ => format!(", in SPIR-V with {}", case.spirv_forms().into_iter().map(SpirvForm::name).join(" and ")),
    };
    Some(format!("`{text}` gives {actual}, not {expected}{}{place}{inputs}{route}", wrong.excess))
}

/// A sentence that quotes the wrong expression or the wrong `printf`, if the kernel is simple enough.
pub(super) fn quoted_failure(Finding { case, facts, .. }: &Finding) -> Option<String> {
    if let Some(wrong) = facts.mismatch.values.first() {
        return expression_sentence(case, wrong);
    }
    let (program, misprint) = (case.ir()?, facts.mismatch.misprint.as_ref()?);
    let call = program.expressions().into_iter().find(|expr| matches!(expr.kind, Kind::Print(_)))?;
    Some(format!("`{}` prints {misprint}", emit::print_expression(program, call)))
}

pub fn rank(finding: &Finding) -> Rank {
    let Finding { case, found, facts, .. } = finding;
    let is_sign_of_zero = |wrong: &WrongValue| {
        let scalar = shown_type(wrong, stored(case, wrong).and_then(|stored| stored.float));
        [wrong.expected, wrong.actual].iter().all(|&bits| scalar.approximate(bits) == 0.0)
    };
    let Mismatch { values, remarks, misprint } = &facts.mismatch;
    let are_all_listed = !values.is_empty() && remarks.is_empty() && misprint.is_none();
    facts.rank.unwrap_or_else(|| match found.verdict {
        Verdict::WrongCode if are_all_listed && values.iter().all(is_sign_of_zero) => Rank::EdgeValue,
        Verdict::WrongCode => Rank::Miscompile,
        _ => Rank::Failure,
    })
}

/// The name of a finding's folder, such as `rusticl-wrong-code-n-lt-0l-gives-0-not-1-for-int-n-1-ab60f8`.
pub fn folder_name(finding: &Finding) -> String {
    const OPERATORS: [(&str, &str); 11] = [
        (" << ", " shl "),
        (" >> ", " shr "),
        (" < ", " lt "),
        (" > ", " gt "),
        (" + ", " plus "),
        (" - ", " minus "),
        (" * ", " times "),
        (" / ", " div "),
        (" % ", " rem "),
        (" & ", " and "),
        (" | ", " or "),
    ];
    let Finding { found, identity, .. } = finding;
    let subject = quoted_failure(finding).unwrap_or_else(|| identity.shape.summary_of(SHOWN_PARTS));
    let words = slug::slugify(OPERATORS.iter().fold(subject, |text, (sign, word)| text.replace(sign, word)));
    let cut = if words.len() <= MAX_NAME_LENGTH {
        &words
    } else {
        words[..=MAX_NAME_LENGTH].rsplit_once('-').map_or("", |(start, _)| start)
    };
    let hash = blake3::hash(
        format!(
            "{} {:?} {:?} {:?} {:?}",
            found.label(),
            identity.symptom,
            identity.cause,
            identity.levels,
            identity.shape
        )
        .as_bytes(),
    );
    slug::slugify(format!(
        "{} {} {cut} {}",
        finding.suspected_producer().unwrap_or(&found.driver),
        found.shown(),
        &hash.to_hex()[..6]
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_that_several_drivers_get_wrong_alike_is_filed_against_its_producer() {
        let folder = "triage/intel-suspect-convert-uint-sat-ushort-65535-gives-0-not-dbd8f1";
        let mut finding = Finding::load(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
        finding.facts.blames_producer = false;
        assert!(folder_name(&finding).starts_with("spirv-backend-suspect-"));

        // Two bugs can give the same wrong value by chance, and a switch that cures one shows that the module is right.
        let mut cured = finding.clone();
        cured.facts.cause.switches.insert("CL_CONFIG_USE_VECTORIZER=False".into(), true);
        assert_eq!(cured.component().name, "intel-cpu-runtime");
        assert!(folder_name(&cured).starts_with("intel-suspect-"));

        finding.facts.table.retain(|row| row.driver == "intel");
        assert!(folder_name(&finding).starts_with("intel-suspect-"));
    }

    #[test]
    fn a_quoted_expression_has_the_conversion_of_its_assignment() {
        let mut finding = Finding::published("bd7126");
        finding.facts.mismatch = crate::migrate::mismatch_in(&finding.facts.details, &finding.case);
        let sentence = quoted_failure(&finding).unwrap();
        assert!(sentence.starts_with("`(uint)convert_float_rtz("), "{sentence}");
    }

    #[test]
    fn a_sentence_quotes_the_wrong_value_and_a_rank_gives_its_severity() {
        let expected = [
            ("rusticl-wrong-code-test-ab60f8", Some("`n < 0L` gives 0, not 1, for `int n = -1`"), Rank::Miscompile),
            ("pocl-wrong-code-fract-float-1a6c9e", Some("`fract(-0.0, &x0)` gives 0.0, not -0.0"), Rank::EdgeValue),
            ("rusticl-api-error-struct-argument-fc1aa0", None, Rank::Failure),
        ];
        for (name, sentence, expected_rank) in expected {
            let finding = Finding::fixture(name);
            assert_eq!((quoted_failure(&finding).as_deref(), rank(&finding)), (sentence, expected_rank));
        }
        assert!(folder_name(&Finding::fixture(expected[0].0)).starts_with("rusticl-wrong-code-n-lt-0l-gives-0-not-1-"));
    }
}
