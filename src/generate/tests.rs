use std::sync::OnceLock;

use itertools::Itertools;
use strum::VariantArray;

use super::liveness::alters_output;
use super::*;
use crate::case::{Action, Arg, Need};
use crate::ir::{Expr, Kind, Linkage, Program, Scalar, Space, Spelling, Stmt, Type};
use crate::reference::{self, Options};

fn selection(with: &[&str], without: &[&str]) -> Selection {
    let [with, without] = [with, without].map(|names| names.iter().map(|name| name.to_string()).collect_vec());
    Selection::parse(&with, &without).unwrap()
}

/// The default selection without the shapes that are built from tables, which have tests of their own.
fn free_form() -> Selection {
    selection(&[], &["folds", "inline-ptx", "array-loops", "chains", "sweep", "math", "images", "sub-groups"])
}

/// Asserts that some free-form case has an expression that matches `wanted`, is executed, and affects the output.
#[track_caller]
fn assert_reaches_output(what: &str, wanted: impl Fn(&Program, &Stmt, &Expr) -> bool) {
    static CASES: [OnceLock<Case>; 1500] = [const { OnceLock::new() }; 1500];
    let found = (0..).zip(&CASES).any(|(index, case)| {
        let mut case = case.get_or_init(|| seeded(1, index, &free_form()).case).clone();
        let trace = reference::run(&mut case, Options { trace: true, ..Options::default() }).unwrap();
        let program = case.ir().unwrap();
        let mut sites = Vec::new();
        for stmt in program.statements() {
            stmt.exprs()
                .for_each(|root| root.walk(&mut |expr| sites.extend(wanted(program, stmt, expr).then(|| expr.site()))));
        }
        let is_wanted = |expr: &&Expr| sites.contains(&expr.site()) && trace.values.contains_key(&expr.site());
        program.expressions().iter().positions(is_wanted).any(|node| alters_output(&case, node) == Some(true))
    });
    assert!(found, "{what} never reaches the output");
}

fn is_parameter(program: &Program, expr: &Expr, of_kernel: bool) -> bool {
    let owns = |var| program.functions.iter().any(|it| it.kernel.is_some() == of_kernel && it.params.contains(&var));
    expr.root().is_some_and(owns)
}

fn space_of(program: &Program, expr: &Expr) -> Option<Space> {
    Some(program.typed(expr).ok()?.place.filter(|_| expr.kind == Kind::Index)?.space)
}

#[test]
fn address_spaces_reach_the_output() {
    for space in [Space::Private, Space::Global, Space::Constant, Space::Local] {
        assert_reaches_output(&format!("a helper's {space} pointer"), |program, _, expr| {
            space_of(program, expr) == Some(space) && is_parameter(program, expr, false)
        });
    }
    for as_argument in [true, false] {
        assert_reaches_output("local memory", |program, _, expr| {
            space_of(program, expr) == Some(Space::Local) && is_parameter(program, expr, true) == as_argument
        });
    }
    assert_reaches_output("a pointer moved by bytes", |program, _, expr| {
        let moved = |stmt: &&Stmt| matches!(stmt, Stmt::Let { var, init: Some(init) } if init.kind == Kind::ByteOffset && expr.root() == Some(*var));
        expr.kind == Kind::Index && program.statements().iter().any(moved)
    });
}

#[test]
fn constant_buffers_reach_the_output() {
    let is_constant = |program: &Program, expr: &Expr| space_of(program, expr) == Some(Space::Constant);
    assert_reaches_output("an argument", |program, _, expr| {
        is_constant(program, expr) && is_parameter(program, expr, true)
    });
    assert_reaches_output("a table", |program, _, expr| {
        is_constant(program, expr) && program.globals.iter().any(|it| expr.root() == Some(it.var))
    });
}

#[test]
fn loop_mixes_reach_the_output() {
    for (counter, bound) in [(Scalar::Long, Scalar::Int), (Scalar::Int, Scalar::Long), (Scalar::UInt, Scalar::ULong)] {
        assert_reaches_output(&format!("a {counter} counter with a {bound} bound"), |program, stmt, expr| {
            let Stmt::Loop(looped) = stmt else { return false };
            let types =
                looped.condition.args.iter().filter_map(|side| Some(program.num_of(side)?.scalar)).collect_vec();
            types == [counter, bound] && std::ptr::eq(expr, &looped.condition.args[1])
        });
    }
    let mut all = (0..1500).map(|index| seeded(1, index, &free_form()));
    let is_wide =
        |arg: &Arg| matches!(arg, Arg::Scalar(Scalar::Long | Scalar::ULong, bits) if bits.abs_diff(1 << 32) < 20);
    assert!(all.any(|it| it.case.launches().flat_map(|launch| &launch.args).any(is_wide)));
    assert_reaches_output("a grid stride", |_, stmt, expr| {
        matches!(stmt, Stmt::Loop(looped) if matches!(&looped.step[..], [Stmt::Assign { value, .. }] if matches!(value.kind, Kind::Var(_)))
            && matches!(&looped.body[..], [Stmt::Assign { place, .. }] if place.kind == Kind::Index) && *expr == looped.condition.args[1])
    });
}

#[test]
fn struct_arguments_reach_the_output() {
    for (by_value, sizes) in [(true, 1..=1), (true, 8..=64), (true, 128..=1024), (false, 8..=1024)] {
        assert_reaches_output(&format!("a struct of {sizes:?} bytes"), |program, _, expr| {
            let Some(ty) = expr.root().map(|var| &program.variables[var].ty) else { return false };
            let size = program.size_of(ty.innermost());
            let is_padded = size == 1 || program.padding(ty.innermost()).contains(&true);
            matches!(ty.innermost(), Type::Record(_))
                && ty.as_pointer().is_none() == by_value
                && sizes.contains(&size)
                && is_padded
                && is_parameter(program, expr, true)
        });
    }
}

#[test]
fn most_generated_code_is_live() {
    let mut liveness = Liveness::default();
    (0..10 * CYCLE).for_each(|index| liveness.measure(&seeded(2, index, &Selection::default())));
    assert!(f64::from(liveness.statements_executed) > 0.7);
    // About a tenth of the cases have one expected value for all work-items by design. A sub-group case (6%) stores
    // the difference between a result and its expected value, which is zero. The others (4%) are mostly math functions
    // without an error bound, and image reads from a solid colour or at a literal coordinate.
    assert!(f64::from(liveness.cases_with_differing_items) > 0.88);
    assert!(f64::from(liveness.operations_repaired) < 0.15);
    assert!(f64::from(liveness.operations_observable) > 0.6);
}

#[test]
fn every_feature_occurs_by_default() {
    let mut missing = BTreeSet::from_iter(Feature::VARIANTS.iter().copied().filter(|&it| it != Feature::HugeBuffers));
    let is_complete = (0..1500).any(|index| {
        missing = &missing - &seeded(2, index, &Selection::default()).features;
        missing.is_empty()
    });
    assert!(is_complete, "{missing:?}");
}

#[test]
fn any_bytes_give_an_order_independent_case_that_round_trips_through_files() {
    for index in 0..180 {
        crate::fuzz::self_check(&dice::stream(3, index, [0, 9, 60, 200, 700, 4000][index as usize % 6]));
    }
    [0x55, 0xff].into_iter().for_each(|byte| crate::fuzz::self_check(&[byte; 3000]));
}

#[test]
fn a_seed_and_an_index_decide_a_case() {
    let case = |seed, index| seeded(seed, index, &Selection::default()).case;
    assert_eq!(case(5, 7), case(5, 7));
    assert_ne!(case(5, 7).code, case(5, 27).code);
    assert_ne!(case(5, 7).code, case(6, 7).code);
}

#[test]
fn disabled_features_never_appear() {
    let words = [
        ("switch", "switch"),
        ("goto", "goto"),
        ("unions", "union"),
        ("volatile", "volatile"),
        ("restrict", "restrict"),
        ("atomics", "atomic_"),
        ("vload", "vload2"),
        ("doubles", "double"),
        ("helpers", "helper"),
        ("hints", "unroll"),
        ("packed", "((packed"),
        ("vectors", "int4"),
        ("abs", "abs("),
        ("async-copies", "async"),
        ("collectives", "work_group_s"),
    ];
    let selection = selection(&[], &words.iter().map(|(feature, _)| *feature).chain(["svm"]).collect_vec());
    for index in 0..150 {
        let case = seeded(4, index, &selection).case;
        let source = crate::emit::source(&case).replace("fabs(", "").replace("reqd_work_group_size", "");
        assert_eq!(words.iter().find(|(_, word)| source.contains(word)), None, "{source}");
        assert!(case.buffers.values().all(|buffer| !buffer.memory.is_svm()));
    }
}

#[test]
fn sweeps_go_through_every_operation() {
    let selection = selection(&["sweep"], &["conversions"]);
    let swept = (0..300)
        .flat_map(|index| {
            let case = seeded(1, index, &selection).case;
            case.ir().unwrap().expressions().into_iter().map(|expr| expr.kind.clone()).collect_vec()
        })
        .collect_vec();
    let missing = crate::ir::Op::VARIANTS.iter().filter(|op| !swept.contains(&Kind::Op(**op))).collect_vec();
    assert!(missing.is_empty(), "{missing:?}");
}

/// Whether a kernel loaded as SPIR-V stores twice, through a pointer in a struct, to SVM that the host never wrote.
fn stores_to_fresh_svm_twice(case: &Case) -> bool {
    let is_fresh = |arg: &Arg| matches!(arg, Arg::Bytes { addresses, .. } if addresses.first().is_some_and(|it| case.buffers[&it.buffer].init.is_none()));
    let translates = case.route == Route::Spirv && !case.needs().contains(&Need::PointerFields);
    translates && case.launches().filter(|launch| is_fresh(&launch.args[0])).count() > 1
}

#[test]
fn any_seed_soon_generates_the_host_sequences_that_runtimes_get_wrong() {
    for seed in 1..=4 {
        let cases = (0..60).map(|index| seeded(seed, index, &selection(&["host"], &[])).case).collect_vec();
        let count = |holds: fn(&Case) -> bool| cases.iter().filter(|case| holds(case)).count();
        let clones = count(|case| case.steps.iter().any(|step| matches!(step.action, Action::Clone { .. })));
        let resizes = count(|case| !case.launches().map(|launch| &launch.range.local).all_equal());
        let counts = [count(stores_to_fresh_svm_twice), clones, resizes];
        assert!(counts.iter().all(|&count| count >= 2), "seed {seed}: {counts:?}");
    }
}

#[test]
fn parts_stored_through_pointers_reach_the_output() {
    assert_reaches_output("the operand of a split", |_, stmt, expr| {
        stmt.exprs().any(|root| matches!(root.kind, Kind::Split(_)) && std::ptr::eq(expr, &root.args[0]))
    });
}

#[test]
fn stored_pointers_reach_the_output() {
    for space in [Space::Private, Space::Global, Space::Constant, Space::Local] {
        assert_reaches_output(&format!("a stored {space} pointer"), |program, _, expr| {
            let is_stored = |it: &Expr| {
                matches!(it.kind, Kind::Field(_) | Kind::Index)
                    && program.typed(it).is_ok_and(|it| it.pointer().is_ok())
                    && !is_parameter(program, it, true)
            };
            space_of(program, expr) == Some(space) && is_stored(&expr.args[0])
        });
    }
    assert_reaches_output("a comparison", |_, _, expr| matches!(expr.kind, Kind::ComparePointers(_)));
    assert_reaches_output("a difference", |_, _, expr| expr.kind == Kind::Distance);
}

#[test]
fn forms_of_c_reach_the_output() {
    assert_reaches_output("a comma", |_, _, expr| expr.kind == Kind::Comma);
    assert_reaches_output("a step", |_, _, expr| matches!(expr.kind, Kind::Step { .. }));
    assert_reaches_output("a size", |_, _, expr| expr.kind == Kind::SizeOf);
    assert_reaches_output("an enumerator", |_, _, expr| matches!(expr.kind, Kind::Enumerator(_)));
    assert_reaches_output(
        "a compound literal",
        |_, stmt, expr| matches!(stmt, Stmt::Assign { value, .. } | Stmt::Return(Some(value)) if value.kind == Kind::List && value.args.contains(expr)),
    );
    for spelling in [Spelling::Bool, Spelling::SizeT, Spelling::Enum] {
        assert_reaches_output(
            &format!("{spelling:?}"),
            |program, _, expr| matches!(expr.kind, Kind::Var(var) if program.variables[var].spelling == Some(spelling)),
        );
    }
    assert_reaches_output("a called kernel", |program, _, expr| {
        let mut called = program.functions.iter().filter(|it| it.style.linkage == Linkage::Kernel);
        called.any(|it| expr.kind == Kind::Var(it.params[1]))
    });
}

#[test]
fn chains_tiles_and_large_cases_are_mostly_live() {
    for feature in ["chains", "tiles", "large"] {
        let others = ["host", "sweep", "math", "images", "sub-groups", "folds", "inline-ptx", "array-loops"];
        let others = others.into_iter().chain(["large"].into_iter().filter(|it| *it != feature)).collect_vec();
        let (mut liveness, selection) = (Liveness::default(), selection(&[feature], &others));
        let cases = (0..40).map(|index| seeded(1, index, &selection));
        let cases = cases.filter(|it| it.features.contains(&feature.parse().unwrap())).collect_vec();
        cases.iter().for_each(|case| liveness.measure(case));
        assert!(cases.len() > 25 && f64::from(liveness.statements_executed) > 0.85, "{feature}");
        assert!(f64::from(liveness.operations_observable) > 0.5, "{feature}");
        let most = |size: fn(&Case) -> usize| cases.iter().map(|it| size(&it.case)).max().unwrap();
        assert_eq!(most(|case| crate::emit::source(case).lines().count()) > 1000, feature == "large");
        assert_eq!(most(|case| case.launches().next().unwrap().range.items() as usize) > 1000, feature == "large");
    }
}

#[test]
fn nothing_points_to_a_struct_of_addresses() {
    let selection = selection(&["svm", "pointers", "helpers"], &[]);
    for index in 0..300 {
        let bytes = dice::stream(6, index, BYTES_PER_CASE);
        let case = Builder::new(Dice::new(&bytes), &selection, true).host_case();
        assert_eq!(crate::ir::validate(case.ir().unwrap()), Ok(()));
    }
}
