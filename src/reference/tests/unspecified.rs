//! Tests that unspecified behaviour is refused, is left unchecked, or requires a device with stronger guarantees.

use crate::case::{Access, Action, Arg, Buffer, Case, Code, CopyPixels, Image, Launch, Need, Range, Std};
use crate::ir::{
    Accuracy, Addressing, Block, ChannelOrder, ChannelType, Expr, Fence, Formula, Function, ImageKind, ImageOp, Kernel,
    Kind, Math, Num, Op, Program, Query, Sampler, Scalar, Space, Stmt, SubGroup, Type,
};
use crate::reference::{Fault, Options, Trace, run};

const OUT: usize = 0;
const IMAGE: usize = 1;
const X: usize = 2;

fn image_buffer(kind: ImageKind, pixel: f32) -> Buffer {
    let image = Some(Image { kind, order: ChannelOrder::Rgba, channel: ChannelType::Float, size: vec![2, 2] });
    Buffer { image, access: Access::ReadOnly, ..Buffer::with_contents(Scalar::Float, pixel.to_le_bytes().repeat(16)) }
}

/// A case that runs `k(global T *out, image2d_t image)` on four work-items, with a `T x` that `body` may declare.
fn kernel(ty: Num, pixel: f32, body: Block) -> Case {
    let mut program = Program::default();
    program.declare(Type::from(ty).pointer(Space::Global, false), Space::Private);
    program.declare(Type::Image { kind: ImageKind::Plane, writes: false }, Space::Private);
    program.declare(ty, Space::Private);
    let kernel = Some(Kernel::named("k"));
    program.functions.push(Function::new(kernel, vec![OUT, IMAGE], Type::Void, body));
    let mut case = Case { std: Std::Cl30, ..Case::new(Code::Ir(program)) };
    case.buffers.insert("out".into(), Buffer::with_contents(ty.scalar, vec![0; 4 * ty.size() as usize]).checked());
    case.buffers.insert("image".into(), image_buffer(ImageKind::Plane, pixel));
    let args = vec![Arg::buffer("out"), Arg::buffer("image")];
    case.steps
        .push(Action::Launch(Launch { kernel: "k".into(), range: Range::one_dimensional(4, Some(4)), args }).into());
    case
}

fn store(value: Expr) -> Stmt {
    Stmt::set(Expr::var(OUT).index(Query::GlobalId.at(0)), value)
}

fn outcome(case: &mut Case) -> Result<Trace, Fault> {
    run(case, Options::default()).map_err(|refusals| refusals[0].fault)
}

fn is_judged(mut case: Case) -> bool {
    outcome(&mut case).unwrap();
    let known = &case.buffers["out"].expect.as_ref().unwrap().known;
    known.is_empty() || known.contains(&true)
}

/// A case that reads the image once for each sampler, given as `(normalized, linear)`.
fn case_reading(pixel: f32, samplers: &[(bool, bool)]) -> Case {
    let read = |&(normalized, linear): &(bool, bool)| {
        let sampler = Kind::Sampler(Sampler { addressing: Addressing::ClampToEdge, normalized, linear }).of([]);
        let at = Expr::constant(
            Scalar::Float.with_lanes(2),
            &[Scalar::Float.float_bits(if normalized { 0.25 } else { 0.75 })],
        );
        store(Kind::Image(ImageOp::Read(Scalar::Float)).of([Expr::var(IMAGE), sampler, at]))
    };
    kernel(Scalar::Float.with_lanes(4), pixel, samplers.iter().map(read).collect())
}

fn case_calling(formula: Formula, scalar: Scalar, operands: &[i64]) -> Case {
    let operands: Vec<_> = operands.iter().map(|&it| Expr::number(scalar.with_lanes(1), it)).collect();
    kernel(scalar.with_lanes(1), 0.0, vec![store(Kind::Math(Math { formula, accuracy: Accuracy::Full }).of(operands))])
}

#[test]
fn one_image_is_not_read_at_both_normalized_and_unnormalized_coordinates() {
    assert_eq!(outcome(&mut case_reading(1.0, &[(true, false), (true, true)])).err(), None);
    assert_eq!(outcome(&mut case_reading(1.0, &[(true, false), (false, false)])).err(), Some(Fault::MixedSamplers));
}

#[test]
fn linear_filtering_of_an_infinity_or_a_nan_is_not_judged() {
    assert_eq!(
        [1.0, f32::INFINITY, f32::NAN].map(|pixel| is_judged(case_reading(pixel, &[(false, true)]))),
        [true, false, false]
    );
    assert!(is_judged(case_reading(f32::INFINITY, &[(false, false)])));
}

#[test]
fn filtering_floats_and_writing_arrays_need_more_than_the_old_embedded_profile() {
    let filters = |linear: bool| case_reading(1.0, &[(false, linear)]).needs().contains(&Need::FloatFiltering);
    assert_eq!([false, true].map(filters), [false, true]);
    let writes_array = |kind: ImageKind| {
        let mut case = case_reading(1.0, &[]);
        case.ir_mut().unwrap().variables[IMAGE].ty = Type::Image { kind, writes: true };
        case.needs().contains(&Need::ArrayWrites)
    };
    assert_eq!([ImageKind::Plane, ImageKind::Planes].map(writes_array), [false, true]);
}

#[test]
fn a_non_uniform_function_after_a_divergent_branch_needs_a_barrier_first() {
    let elects_after = |between: Block| {
        let branch = Stmt::if_then(Query::GlobalId.at(0).op(Op::And, Expr::uint(1)), vec![store(Expr::int(0))]);
        let elect = Stmt::Let { var: X, init: Some(Kind::SubGroup(SubGroup::Elect).of([])) };
        outcome(&mut kernel(Num::INT, 0.0, [vec![branch], between, vec![elect]].concat())).err()
    };
    assert_eq!(elects_after(vec![]), Some(Fault::Reconvergence));
    assert_eq!(elects_after(vec![Stmt::Do(Kind::SubGroup(SubGroup::Barrier(Fence::Local)).of([]))]), None);
}

#[test]
fn mad_has_no_bound_in_opencl_c_1_2() {
    let in_version = |std: Std| is_judged(Case { std, ..case_calling(Formula::Mad, Scalar::Float, &[2, 3, 4]) });
    assert_eq!([Std::Cl12, Std::Cl30].map(in_version), [false, true]);
}

#[test]
fn a_half_overflows_to_infinity_only_on_a_device_that_rounds_to_nearest() {
    let needs_nearest = |x: i64| {
        outcome(&mut case_calling(Formula::Exp, Scalar::Half, &[x])).unwrap().needs.contains(&Need::NearestHalves)
    };
    assert_eq!([2, 30].map(needs_nearest), [false, true]);
}

#[test]
fn several_layers_of_an_array_are_not_copied_to_the_rows_of_an_image() {
    let copying = |rows: usize| {
        let mut case = case_reading(1.0, &[]);
        case.buffers.insert("array".into(), image_buffer(ImageKind::Lines, 2.0));
        let copy: CopyPixels =
            toml::from_str(&format!("copy_pixels = 'array'\nto = 'image'\nregion = [2, {rows}, 1]")).unwrap();
        case.steps.push(Action::CopyPixels(copy).into());
        outcome(&mut case).is_ok()
    };
    assert_eq!([1, 2].map(copying), [true, false]);
}
