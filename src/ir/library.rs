//! Type rules for the built-ins that are not in the table of operations: math, images, sub-groups, explicit atomics and
//! `printf`.

use itertools::Itertools;

use super::typing::require;
use super::{
    Atomic, AtomicAction, Contribution, Explicit, ImageKind, ImageOp, Invalid, Math, MemoryScope, Num, Returns, Scalar,
    Space, Specifier, SubGroup, Type, Typed, with_operands,
};

const BAD_OPERANDS: Invalid = Invalid("a built-in function has operands of the wrong number or type");

fn is_output_pointer(pointer: &Typed, pointee: Num) -> bool {
    pointer.pointer().is_ok_and(|it| it.to == pointee.into() && !it.read_only && !it.volatile)
}

pub(super) fn math(math: Math, args: &[Typed]) -> Result<Type, Invalid> {
    let operands = args.iter().map_while(|arg| arg.ty.as_num()).collect_vec();
    let ty = math.overload_type(&operands).ok_or(BAD_OPERANDS)?;
    match (math.formula.stored(ty), &args[operands.len()..]) {
        (None, []) => Ok(math.formula.result(ty).into()),
        (Some(stored), [pointer]) if is_output_pointer(pointer, stored) => Ok(ty.into()),
        _ => Err(BAD_OPERANDS),
    }
}

pub(super) fn image(op: ImageOp, args: &[Typed]) -> Result<Type, Invalid> {
    let [Typed { ty: Type::Image { kind, writes }, .. }, rest @ ..] = args else { return Err(BAD_OPERANDS) };
    let is_coordinate = |arg: &Typed, scalar: Scalar| arg.ty == kind.coordinates(scalar).into();
    let is_colour = |ty: Num| ty.lanes == 4 && matches!(ty.scalar, Scalar::Int | Scalar::UInt | Scalar::Float);
    let (fits, result) = match (op, rest) {
        (ImageOp::Read(scalar), [sampler @ .., coordinates]) => {
            let has_valid_coordinates = match sampler {
                [] => is_coordinate(coordinates, Scalar::Int),
                [Typed { ty: Type::Sampler, .. }] => {
                    *kind != ImageKind::Buffer
                        && (is_coordinate(coordinates, Scalar::Int) || is_coordinate(coordinates, Scalar::Float))
                }
                _ => false,
            };
            (has_valid_coordinates && !writes && is_colour(scalar.with_lanes(4)), scalar.with_lanes(4).into())
        }
        (ImageOp::Write, [coordinates, colour]) => {
            (*writes && is_coordinate(coordinates, Scalar::Int) && is_colour(colour.num()?), Type::Void)
        }
        (_, rest) => (rest.is_empty(), op.query_type(*kind).ok_or(BAD_OPERANDS)?.into()),
    };
    require(fits, BAD_OPERANDS.0).map(|()| result)
}

pub(super) fn sub_group(function: SubGroup, args: &[Typed]) -> Result<Type, Invalid> {
    let row = function.row();
    let values = match (row.selector, args) {
        (Some(selector), [values @ .., last]) if last.ty == selector.into() => values,
        (Some(_), _) => return Err(BAD_OPERANDS),
        (None, values) => values,
    };
    let ty = match (row.contribution, values, function) {
        (Contribution::Nothing, [], _) => Num::INT,
        (Contribution::Predicate | Contribution::Ballot, [predicate], _) if predicate.ty == Num::INT.into() => Num::INT,
        (Contribution::Value, [value], _) => value.num()?,
        (Contribution::TwoValues, [first, second], _) if first.ty == second.ty => first.num()?,
        (Contribution::Pointer, [pointer], SubGroup::BlockRead(lanes)) => {
            let pointer = pointer.pointer()?;
            let element = pointer.to.as_num().filter(|it| it.is_integer_scalar()).ok_or(BAD_OPERANDS)?;
            require(pointer.space == Space::Global && !pointer.volatile, BAD_OPERANDS.0)?;
            element.scalar.with_lanes(lanes)
        }
        _ => return Err(BAD_OPERANDS),
    };
    require(function.takes(ty), BAD_OPERANDS.0)?;
    Ok(match row.returns {
        Returns::Nothing => Type::Void,
        Returns::Truth => Num::INT.into(),
        Returns::UInt | Returns::Bits => Num::UINT.into(),
        Returns::Value => ty.into(),
    })
}

pub(super) fn explicit(atomic: Explicit, args: &[Typed]) -> Result<Type, Invalid> {
    let [object, rest @ ..] = args else { return Err(BAD_OPERANDS) };
    let object = object.pointer()?;
    let ty = object.to.as_num().filter(|ty| !ty.is_vector() && ty.size() >= 4).ok_or(BAD_OPERANDS)?;
    let is_bitwise = matches!(
        atomic.action,
        AtomicAction::CompareExchange | AtomicAction::Fetch(Atomic::And | Atomic::Or | Atomic::Xor)
    );
    require(!is_bitwise || !ty.scalar.is_float(), BAD_OPERANDS.0)?;
    let has_valid_scope = object.space == Space::Global || atomic.scope == MemoryScope::WorkGroup;
    require(atomic.is_valid() && has_valid_scope && !object.read_only, BAD_OPERANDS.0)?;
    let is_private = |pointer: &Typed| pointer.pointer().is_ok_and(|it| it.space == Space::Private);
    match (atomic.action, rest) {
        (AtomicAction::Load, []) => Ok(ty.into()),
        (AtomicAction::Init | AtomicAction::Store, [value]) if value.ty == ty.into() => Ok(Type::Void),
        (AtomicAction::Fetch(_), [value]) if value.ty == ty.into() => Ok(ty.into()),
        (AtomicAction::CompareExchange, [expected, value])
            if is_output_pointer(expected, ty) && is_private(expected) && value.ty == ty.into() =>
        {
            Ok(Num::INT.into())
        }
        _ => Err(BAD_OPERANDS),
    }
}

pub(super) fn print(format: &[Specifier], args: &[Typed]) -> Result<Type, Invalid> {
    let operands: Vec<Num> = args.iter().map(Typed::num).try_collect()?;
    let has_right_count = format.iter().filter(|it| it.takes_operand()).count() == args.len();
    let fits = has_right_count && with_operands(format, operands).all(|(specifier, operand)| specifier.fits(operand));
    require(fits, BAD_OPERANDS.0).map(|()| Num::INT.into())
}
