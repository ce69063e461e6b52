mod definition;

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::array_loops::{MAX_OFFSET, SPARE_ELEMENTS, arrays};
use super::compose::{Composer, OPERANDS};
use super::constants::{Constants, Number};
use super::family::{ARRAY_LOOPS, Choices, FOLDS, Family, MODIFIERS};
use super::lower::{Instance, Value};
use super::syntax::{Template, tokens};
use crate::case::{Arg, Buffer, Case, Range, Std};
use crate::generate::builder::Builder;
use crate::generate::interface::ArgSource;
use crate::generate::limits::limit;
use crate::generate::{Dice, Selection, repair, seeded, stream};
use crate::ir::{Block, Expr, Kind, Num, Op, Scalar, Space, Stmt, Type};
use definition::Interpreter;

const TRIPS: u32 = 9;

/// The operands and the arrays of one work-item.
type Inputs = Vec<(&'static str, definition::Value)>;

fn number(scalar: Scalar, bits: u64) -> Number {
    if scalar.is_float() { Number::Float(scalar.to_float(bits)) } else { Number::Integer(scalar.to_integer(bits)) }
}

/// Two lists of lanes are equal if their bits in `scalar` are, so all NaNs are equal.
fn bits(lanes: &[Number], scalar: Scalar, count: usize) -> Vec<u64> {
    let bits = |it: &Number| {
        if scalar.is_float() && !it.float().is_nan() { scalar.float_bits(it.float()) } else { it.bits(scalar) }
    };
    lanes.iter().cycle().take(count).map(bits).collect()
}

fn is_array(name: &str) -> bool {
    arrays(Scalar::Int).iter().any(|(own, ..)| *own == name)
}

fn draw_inputs(family: &Family, ty: Num, is_loop: bool, dice: &mut Dice) -> Inputs {
    let shared = dice.value(ty.scalar);
    let mut value = |scalar: Scalar, count: u32| {
        let lane = |_| match dice.below(6) {
            0 if !is_loop => limit(dice, scalar),
            1 if scalar == ty.scalar => shared,
            2 | 3 => dice.small_value(scalar),
            _ => dice.value(scalar),
        };
        definition::Value { ty: Some(scalar), lanes: (0..count).map(lane).map(|it| number(scalar, it)).collect() }
    };
    let mut inputs = OPERANDS.map(|name| (name, value(ty.scalar, ty.lanes.into()))).to_vec();
    if is_loop {
        let length = family.stride.unwrap_or(1) * TRIPS + SPARE_ELEMENTS;
        inputs.extend(arrays(ty.scalar).map(|(name, scalar, _)| (name, value(scalar, length))));
        for (name, most) in [("n", TRIPS), ("k", MAX_OFFSET)] {
            let count = if dice.chance(50) { most } else { dice.between(0, most) };
            inputs
                .push((name, definition::Value { ty: Some(Scalar::Int), lanes: vec![Number::Integer(count.into())] }));
        }
    }
    inputs
}

/// What one work-item leaves: its result, and its arrays by name.
type Results = (Option<definition::Value>, HashMap<String, definition::Value>);

fn by_definition(template: &Template, ty: Num, constants: &[Constants], inputs: &Inputs) -> Option<Results> {
    let (arrays, variables): (Vec<_>, Vec<_>) =
        inputs.iter().map(|(name, value)| (name.to_string(), value.clone())).partition(|(name, _)| is_array(name));
    let arrays = arrays.into_iter().collect();
    let mut interpreter =
        Interpreter { ty: ty.scalar, lanes: ty.lanes.into(), counter: Scalar::Int, constants, variables, arrays };
    Some((interpreter.run(template)?, interpreter.arrays))
}

/// Lowers `template`, and checks that the reference gives what the definition does for each row on which that is defined.
/// Returns the number of such rows, or `None` if the template cannot be lowered at this type.
fn check_against_reference(
    text: &str,
    template: &Template,
    ty: Num,
    constants: &[Constants],
    rows: &[Inputs],
) -> Option<usize> {
    let selection =
        Selection::parse(&["version2-functions", "doubles", "half-arithmetic"].map(String::from), &[]).unwrap();
    let mut builder = Builder::new(Dice::new(&[]), &selection, false);
    let mut body = Block::new();
    let id = builder.begin_kernel(&mut body);
    let (words, mut names) = (tokens(text), Vec::new());
    let used = rows[0].iter().positions(|(name, _)| words.contains(name) || *name == "d").collect_vec();
    for &at in &used {
        let (name, value) = &rows[0][at];
        let element = value.ty.unwrap().with_lanes(if is_array(name) { 1 } else { value.lanes.len() as u8 });
        let buffer = builder.fixed_parameter(Type::from(element).pointer(Space::Global, false), Arg::buffer(*name));
        let own = match is_array(name) {
            true => Kind::Offset.of([buffer, id.clone().op(Op::Mul, Expr::uint(value.lanes.len() as u32))]),
            false => buffer.index(id.clone()),
        };
        names.extend((*name == "d").then(|| ("bytes".into(), Kind::Bytes.of([own.clone()]))));
        names.push((name.to_string(), own));
    }
    let mut composer = Composer { hole_depth: 100, counter_type: Num::INT, ..Composer::new(&mut builder, true) };
    let result =
        Instance { composer: &mut composer, ty, constants: constants.to_vec(), names }.template(template, &mut body)?;

    let defined = rows.iter().filter_map(|row| Some((row, by_definition(template, ty, constants, row)?))).collect_vec();
    let is_scalar_truth = matches!(result, Some(Value::Truth(_, Num { lanes: 1, .. })));
    let result_type = result
        .as_ref()
        .map(|it| it.number_type().unwrap_or(if is_scalar_truth { Num::INT } else { ty.of(Scalar::Int) }));
    if let Some((result, ty)) = result.zip(result_type) {
        body.push(Stmt::set(
            builder.buffer(ty, ArgSource::Output(defined.len() as u32)).index(id),
            result.converted(ty).unwrap(),
        ));
    }
    let padded = |name: &str, value: &definition::Value| {
        let count = if is_array(name) { value.lanes.len() } else { value.lanes.len().next_power_of_two() };
        bits(&value.lanes, value.ty.unwrap(), count)
            .into_iter()
            .flat_map(|it| value.ty.unwrap().bytes(it))
            .collect_vec()
    };
    for at in used {
        let (name, value) = &rows[0][at];
        let bytes = defined.iter().flat_map(|(row, _)| padded(name, &row[at].1)).collect();
        builder.fixed_buffers.push((name.to_string(), Buffer::with_contents(value.ty.unwrap(), bytes).checked()));
    }
    if defined.is_empty() {
        return Some(0);
    }
    builder.range = Range::one_dimensional(defined.len() as u64, None);
    builder.end_kernel("k", body, None);
    let mut case = Case { std: Std::Cl30, ..builder.finish_case() };
    repair(&mut case).unwrap();
    for (row, (inputs, (result, arrays))) in defined.iter().enumerate() {
        let results = result
            .iter()
            .zip(result_type)
            .map(|(value, ty)| (&case.buffers[case.buffers.len() - 1], value, ty.lanes.into()));
        let arrays =
            arrays.iter().filter_map(|(name, value)| Some((case.buffers.get(name)?, value, value.lanes.len())));
        for (buffer, expected, count) in results.chain(arrays) {
            let (scalar, bytes) = (buffer.scalar, &buffer.expect.as_ref().unwrap().bytes);
            let lanes = bytes[row * bytes.len() / defined.len()..]
                .chunks(scalar.size() as usize)
                .map(|it| number(scalar, scalar.read(it)));
            let found = bits(&lanes.take(count).collect_vec(), scalar, count);
            assert_eq!(
                found,
                bits(&expected.lanes, scalar, count),
                "{text} on {inputs:?}\n{}",
                crate::emit::source(&case)
            );
        }
    }
    Some(defined.len())
}

/// Checks each template of each family of `table` at each type, with new constants and choices in each of `rounds`.
fn check_families(table: &'static [Family], rounds: u64, forms_are_equal: bool) {
    let (is_loop, mut problems) = (std::ptr::eq(table, &ARRAY_LOOPS[..]), BTreeSet::new());
    let scalars = Scalar::INTEGERS.into_iter().chain([Scalar::Half, Scalar::Float, Scalar::Double]).collect_vec();
    for (family, seed) in table.iter().zip(0..) {
        let mut unchecked: BTreeSet<&String> = family.forms.iter().chain(&family.misses).collect();
        let types = scalars.iter().filter(|it| family.takes(**it)).collect_vec();
        for round in 0..(types.len() as u64).max(4) * rounds {
            let bytes = stream(seed, round, 1 << 15);
            let (mut dice, mut choices) = (Dice::new(&bytes), Choices::default());
            let is_vector = !is_loop && (round + round / types.len() as u64) % 2 == 1;
            let ty =
                types[round as usize % types.len()].with_lanes(if is_vector { dice.pick(&[2, 3, 4, 8]) } else { 1 });
            let definitions = choices.parse(&family.constants, &mut dice);
            let lanes = dice.pick(&[1, ty.lanes]);
            let constants =
                (0..lanes).map(|_| Constants::draw(&definitions, ty.scalar, &mut dice).unwrap()).collect_vec();
            let rows = (0..if is_loop { 2 } else { 12 / ty.lanes.min(4) })
                .map(|_| draw_inputs(family, ty, is_loop, &mut dice))
                .collect_vec();
            let mut first_results: Option<Vec<Option<Results>>> = None;
            for text in family.forms.iter().chain(&family.misses) {
                let template = choices.parse(text, &mut dice);
                let Some(1..) = check_against_reference(text, &template, ty, &constants, &rows) else { continue };
                unchecked.remove(text);
                if !forms_are_equal || !family.forms.contains(text) {
                    continue;
                }
                let results = rows.iter().map(|row| by_definition(&template, ty, &constants, row)).collect_vec();
                for pair in first_results.get_or_insert(results.clone()).iter().zip(&results) {
                    let (Some((Some(first), _)), Some((Some(own), _))) = pair else { continue };
                    let [first, own] =
                        [first, own].map(|it| bits(&it.lanes, first.ty.unwrap_or(Scalar::Int), ty.lanes.into()));
                    problems
                        .extend((first != own).then(|| {
                            format!("{}: `{text}` differs from the first form at {}", family.name, ty.scalar)
                        }));
                }
            }
        }
        problems
            .extend(unchecked.iter().map(|text| format!("{}: `{text}` was never lowered and defined", family.name)));
    }
    assert!(problems.is_empty(), "{}", problems.iter().join("\n"));
}

#[test]
fn the_forms_of_a_fold_family_are_equal_and_the_reference_agrees_with_their_definition() {
    assert!(FOLDS.len() >= 100 && FOLDS.iter().all(|family| !family.misses.is_empty()));
    check_families(&FOLDS, 1, true);
    check_families(&MODIFIERS, 1, false);
}

#[test]
fn array_loops_stay_in_bounds_and_the_reference_agrees_with_their_definition() {
    check_families(&ARRAY_LOOPS, 1, false);
}

#[test]
fn a_family_can_be_asked_for_and_left_out_by_name() {
    assert!(Family::all().map(|family| &family.name).all_unique());
    let families = |with: &[&str], without: &[&str]| {
        let [with, without] = [with, without].map(|names| names.iter().map(|it| it.to_string()).collect_vec());
        let selection = Selection::parse(&with, &without).unwrap();
        (0..12).flat_map(|index| seeded(1, index, &selection).families).collect::<BTreeSet<_>>()
    };
    assert_eq!(families(&["majority"], &[]), ["majority"].into());
    let loops = families(&["array-loops"], &[]);
    assert!(loops.contains("map") && !families(&["array-loops"], &["map"]).contains("map"), "{loops:?}");
}
