//! The types of calls to the library beyond the table of operations: math, images, sub-groups, atomics and `printf`.

use itertools::Itertools;

use super::typing::require;
use super::{
    AtomicAction, Explicit, ImageKind, ImageOp, Invalid, Math, MemoryScope, Num, Scalar, Space, Specifier, SubGroup,
    Type, Typed, with_operands,
};

const MISFIT: Invalid = Invalid("the operands do not fit the function");

fn is_destination(pointer: &Typed, of: Num) -> bool {
    pointer.pointer().is_ok_and(|it| it.to == of.into() && !it.read_only && !it.volatile)
}

pub(super) fn math(math: Math, args: &[Typed]) -> Result<Type, Invalid> {
    let operands = args.iter().map_while(|arg| arg.ty.as_num()).collect_vec();
    let ty = math.working_type(&operands).ok_or(MISFIT)?;
    match (math.formula.stored(ty), &args[operands.len()..]) {
        (None, []) => Ok(math.formula.result(ty).into()),
        (Some(stored), [pointer]) if is_destination(pointer, stored) => Ok(ty.into()),
        _ => Err(MISFIT),
    }
}

pub(super) fn image(op: ImageOp, args: &[Typed]) -> Result<Type, Invalid> {
    let [Typed { ty: Type::Image { kind, writes }, .. }, rest @ ..] = args else { return Err(MISFIT) };
    let is_at = |arg: &Typed, scalar: Scalar| arg.ty == kind.coordinates(scalar).into();
    let is_colour = |ty: Num| ty.lanes == 4 && matches!(ty.scalar, Scalar::Int | Scalar::UInt | Scalar::Float);
    let (fits, result) = match (op, rest) {
        (ImageOp::Read(scalar), [sampler @ .., at]) => {
            let is_placed = match sampler {
                [] => is_at(at, Scalar::Int),
                [Typed { ty: Type::Sampler, .. }] => {
                    *kind != ImageKind::Buffer && (is_at(at, Scalar::Int) || is_at(at, Scalar::Float))
                }
                _ => false,
            };
            (is_placed && !writes && is_colour(scalar.times(4)), scalar.times(4).into())
        }
        (ImageOp::Write, [at, colour]) => (*writes && is_at(at, Scalar::Int) && is_colour(colour.num()?), Type::Void),
        (_, rest) => (rest.is_empty(), op.answer_type(*kind).ok_or(MISFIT)?.into()),
    };
    require(fits, MISFIT.0).map(|()| result)
}

pub(super) fn sub_group(function: SubGroup, args: &[Typed]) -> Result<Type, Invalid> {
    let scalars: Vec<Scalar> = args.iter().map(Typed::integer).try_collect()?;
    match (function, &scalars[..]) {
        (SubGroup::Barrier(_), []) => Ok(Type::Void),
        (SubGroup::Elect, []) => Ok(Num::INT.into()),
        (SubGroup::Ballot | SubGroup::BallotBitCount, [Scalar::Int]) => Ok(Num::UINT.into()),
        (SubGroup::Barrier(_) | SubGroup::Elect | SubGroup::Ballot | SubGroup::BallotBitCount, _) => Err(MISFIT),
        (_, [Scalar::Int]) if function.is_vote() => Ok(Num::INT.into()),
        (_, [value, lane @ ..]) if !function.is_vote() && value.size() >= 4 => {
            let wanted = Vec::from_iter(function.takes_lane().then_some(Scalar::UInt));
            require(lane == wanted, MISFIT.0).map(|()| (*value).into())
        }
        _ => Err(MISFIT),
    }
}

pub(super) fn explicit(atomic: Explicit, args: &[Typed]) -> Result<Type, Invalid> {
    let [object, rest @ ..] = args else { return Err(MISFIT) };
    let object = object.pointer()?;
    let ty = object.to.as_num().filter(|ty| ty.is_integer_scalar() && ty.size() >= 4).ok_or(MISFIT)?;
    let is_in_scope = object.space == Space::Global || atomic.scope == MemoryScope::WorkGroup;
    require(atomic.is_valid() && is_in_scope && !object.read_only, MISFIT.0)?;
    let is_private = |pointer: &Typed| pointer.pointer().is_ok_and(|it| it.space == Space::Private);
    match (atomic.action, rest) {
        (AtomicAction::Load, []) => Ok(ty.into()),
        (AtomicAction::Init | AtomicAction::Store, [value]) if value.ty == ty.into() => Ok(Type::Void),
        (AtomicAction::Fetch(_), [value]) if value.ty == ty.into() => Ok(ty.into()),
        (AtomicAction::CompareExchange, [expected, value])
            if is_destination(expected, ty) && is_private(expected) && value.ty == ty.into() =>
        {
            Ok(Num::INT.into())
        }
        _ => Err(MISFIT),
    }
}

pub(super) fn print(format: &[Specifier], args: &[Typed]) -> Result<Type, Invalid> {
    let operands: Vec<Num> = args.iter().map(Typed::num).try_collect()?;
    let is_counted = format.iter().filter(|it| it.takes_operand()).count() == args.len();
    let fits = is_counted && with_operands(format, operands).all(|(specifier, operand)| specifier.fits(operand));
    require(fits, MISFIT.0).map(|()| Type::Void)
}
