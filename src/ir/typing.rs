//! Type-checks expressions. The rules are those of OpenCL C, restricted so that a well-typed program cannot break C's
//! aliasing rules.

use itertools::Itertools;

use super::{
    Collective, Expr, Fold, Kind, Num, Op, Pointer, Program, Recast, Scalar, Space, Spelling, Type, TypeRule,
    VectorAccess, library,
};

/// Why a program is not well formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invalid(pub &'static str);

pub(super) fn require(condition: bool, message: &'static str) -> Result<(), Invalid> {
    if condition { Ok(()) } else { Err(Invalid(message)) }
}

/// The properties of an lvalue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub space: Space,
    pub writable: bool,
    pub volatile: bool,
    /// Whether the address may be taken. It may not for vector lanes, or inside unions and packed structs, where a
    /// pointer could be misaligned or break the aliasing rules.
    pub addressable: bool,
}

/// An expression's type, with its [`Place`] if the expression is an lvalue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Typed {
    pub ty: Type,
    pub place: Option<Place>,
}

impl Typed {
    fn value(ty: impl Into<Type>) -> Typed {
        Typed { ty: ty.into(), place: None }
    }

    pub fn num(&self) -> Result<Num, Invalid> {
        self.ty.as_num().ok_or(Invalid("expected a scalar or a vector"))
    }

    pub fn pointer(&self) -> Result<&Pointer, Invalid> {
        self.ty.as_pointer().filter(|_| !self.ty.is_null()).ok_or(Invalid("expected a pointer"))
    }

    pub fn integer(&self) -> Result<Scalar, Invalid> {
        let num = self.num()?;
        require(num.is_integer_scalar(), "expected an integer scalar").map(|()| num.scalar)
    }
}

impl Program {
    pub fn typed(&self, expr: &Expr) -> Result<Typed, Invalid> {
        let args: Vec<Typed> = expr.args.iter().map(|arg| self.typed(arg)).try_collect()?;
        self.rule(&expr.kind, &args)
    }

    /// The type of `expr`, if `expr` is a well-typed scalar or vector.
    pub fn num_of(&self, expr: &Expr) -> Option<Num> {
        self.typed(expr).ok()?.ty.as_num()
    }

    /// The type of a node, given the types of its operands.
    pub fn rule(&self, kind: &Kind, args: &[Typed]) -> Result<Typed, Invalid> {
        Ok(match (kind, args) {
            (Kind::Literal(scalar, bits), []) => {
                require(scalar.wrap(*bits) == *bits, "a literal does not fit its type")?;
                Typed::value(*scalar)
            }
            (Kind::Var(id), []) => {
                let var = self.variables.get(*id).ok_or(Invalid("no such variable"))?;
                let (space, volatile) = (var.space, var.volatile);
                let addressable = !var.restrict && matches!(var.spelling, None | Some(Spelling::Array(_)));
                let place = Place { space, writable: space != Space::Constant, volatile, addressable };
                Typed { ty: var.ty.clone(), place: (!var.ty.is_opaque()).then_some(place) }
            }
            (Kind::Query(..), []) => Typed::value(Num::UINT),
            (Kind::Field(field), [Typed { ty: Type::Record(id), place: Some(place) }]) => {
                let record = &self.records[*id];
                let ty = record.fields.get(*field).ok_or(Invalid("no such field"))?.clone();
                let is_integer_address = ty.as_pointer().is_some() && record.integer_addresses;
                let addressable = place.addressable && !record.union && !record.packed && !is_integer_address;
                let (writable, volatile) =
                    (place.writable && !is_integer_address, place.volatile || record.volatile.contains(field));
                Typed { ty, place: Some(Place { addressable, writable, volatile, ..*place }) }
            }
            (Kind::Index, [base, index]) => {
                index.integer()?;
                if let Type::Array(element, _) = &base.ty {
                    return Ok(Typed { ty: (**element).clone(), place: base.place });
                }
                let Pointer { space, to, read_only, volatile } = base.pointer()?.clone();
                Typed { ty: to, place: Some(Place { space, writable: !read_only, volatile, addressable: true }) }
            }
            (Kind::Swizzle(lanes), [base]) => {
                let from = base.num()?;
                require(from.is_vector() && lanes.iter().all(|&lane| lane < from.lanes), "no such lane")?;
                let ty = check_lane_count(from.scalar.with_lanes(lanes.len().min(17) as u8))?;
                let place = base.place.filter(|_| lanes.iter().all_unique());
                Typed { ty: ty.into(), place: place.map(|place| Place { addressable: false, ..place }) }
            }
            (Kind::AddressOf, [Typed { ty, place: Some(place @ Place { addressable: true, .. }) }]) => {
                require(!matches!(ty, Type::Array(..)), "pointers to arrays are not supported")?;
                let Place { space, volatile, writable, .. } = *place;
                Typed::value(Type::Pointer(Box::new(Pointer { space, to: ty.clone(), read_only: !writable, volatile })))
            }
            (Kind::Offset | Kind::ByteOffset, [base, offset]) => {
                offset.integer()?;
                let has_known_size = !self.contains_pointer(&base.pointer()?.to);
                require(
                    has_known_size || *kind == Kind::Offset,
                    "a byte offset is applied to a type of device-dependent size",
                )?;
                Typed::value(base.ty.clone())
            }
            (Kind::Bytes, [base]) => {
                let pointer = base.pointer()?;
                let is_unpadded_integer = pointer.to.as_num().is_some_and(|to| to.lanes != 3 && !to.scalar.is_float());
                require(is_unpadded_integer, "only integers without padding may be accessed as bytes")?;
                Typed::value(Type::Pointer(Box::new(Pointer { to: Scalar::UChar.into(), ..pointer.clone() })))
            }
            (Kind::Op(Op::Ternary), [condition, first, second]) if first.ty.as_pointer().is_some() => {
                condition.integer().and(first.pointer())?;
                require(first.ty == second.ty || second.ty.is_null(), "the arms of ?: differ in type")?;
                Typed::value(first.ty.clone())
            }
            (Kind::Recast(_) | Kind::Null | Kind::ComparePointers(_) | Kind::Distance, _) => {
                Typed::value(self.pointer_type(kind, args)?)
            }
            (Kind::Sampler(sampler), []) if sampler.is_valid() => Typed::value(Type::Sampler),
            (Kind::Enumerator(_), []) => Typed::value(Num::INT),
            (Kind::SizeOf, [operand]) => {
                require(
                    !self.contains_pointer(&operand.ty) && !operand.ty.is_opaque(),
                    "sizeof is applied to a type of device-dependent size",
                )?;
                Typed::value(Num::UINT)
            }
            // A device may limit the effect of the `aligned` attribute, so only the alignment of numbers is certain.
            (Kind::AlignOf, [operand]) => operand.num().map(|_| Typed::value(Num::UINT))?,
            (Kind::Misalignment, [Typed { ty, place: Some(Place { addressable: true, .. }) }])
                if ty.innermost().as_num().is_some() && !self.contains_pointer(ty) =>
            {
                Typed::value(Num::UINT)
            }
            (Kind::Comma, [first, second]) => Typed::value(first.num().and(second.num())?),
            (Kind::Update(None), [target, value]) if target.ty == value.ty => Typed::value(target.num()?),
            (Kind::Update(op), [target, value]) => {
                require(op.is_none_or(Op::has_compound_assignment), "the operator has no compound assignment")?;
                Typed::value(value.integer().and(target.integer())?)
            }
            (Kind::Step { .. }, [target]) => {
                require(
                    target.integer().is_ok() || target.pointer().is_ok(),
                    "++ and -- need an integer or a pointer",
                )?;
                Typed::value(target.ty.clone())
            }
            (Kind::Op(op), _) => {
                let nums: Vec<Num> = args.iter().map(Typed::num).try_collect()?;
                Typed::value(result_type(*op, &nums)?)
            }
            (Kind::Ptx(ptx), _) => {
                let (result, operands) = ptx.signature().ok_or(Invalid("PTX has no such instruction"))?;
                let fits = args.iter().map(|arg| arg.ty.clone()).eq(operands.iter().map(|(ty, _)| Type::from(*ty)));
                require(fits, "a PTX instruction has operands of the wrong number or type")?;
                Typed::value(result)
            }
            (Kind::Extension(function), [first, ..]) => {
                let types: Vec<Num> = args.iter().map(Typed::num).try_collect()?;
                let signature = function.signature(first.num()?, types[1.min(types.len() - 1)]);
                let (result, _) =
                    signature.filter(|it| it.1 == types).ok_or(Invalid("an extension has no such overload"))?;
                Typed::value(result)
            }
            (Kind::Cast(to), [from]) => {
                require(!from.num()?.is_vector(), "a vector cannot be cast")?;
                Typed::value(check_lane_count(*to)?)
            }
            (Kind::Convert(conversion), [from]) => {
                require(from.num()?.lanes == conversion.to.lanes, "a conversion changes the number of lanes")?;
                require(
                    !(conversion.saturate && conversion.to.scalar.is_float()),
                    "a conversion to a floating-point type cannot saturate",
                )?;
                Typed::value(conversion.to)
            }
            (Kind::Reinterpret(to), [from]) => {
                let from = from.num()?;
                let same_lanes = from.lanes == to.lanes || (from.lanes, to.lanes) == (4, 3);
                require(same_lanes && from.size() == to.size(), "as_type changes the size or the number of lanes")?;
                Typed::value(*to)
            }
            (Kind::Vector(to), [_, _, ..]) => {
                let parts: Vec<Num> = args.iter().map(Typed::num).try_collect()?;
                let lanes: usize = parts.iter().map(|part| usize::from(part.lanes)).sum();
                let fits = lanes == usize::from(to.lanes) && parts.iter().all(|part| part.scalar == to.scalar);
                require(fits, "a vector literal has the wrong element type or number of lanes")?;
                Typed::value(check_lane_count(*to)?)
            }
            (Kind::Load(transfer), [offset, pointer]) => Typed::value(transfer_type(*transfer, offset, pointer)?),
            _ => Typed::value(self.effect_type(kind, args)?),
        })
    }

    fn pointer_type(&self, kind: &Kind, args: &[Typed]) -> Result<Type, Invalid> {
        let are_comparable = |first: &Pointer, second: &Pointer| (first.space, &first.to) == (second.space, &second.to);
        match (kind, args) {
            (Kind::Null, []) => Ok(Type::null()),
            (Kind::ComparePointers(Op::Eq | Op::Ne), [first, null]) if null.ty.is_null() => {
                first.pointer().map(|_| Num::INT.into())
            }
            (Kind::ComparePointers(op), _) if op.type_rule() != TypeRule::Compare => {
                Err(Invalid("pointers are compared with an operator that is not a comparison"))
            }
            (Kind::ComparePointers(_) | Kind::Distance, [first, second]) => require(
                are_comparable(first.pointer()?, second.pointer()?),
                "the pointers differ in type or address space",
            )
            .map(|()| Num::INT.into()),
            (Kind::Recast(recast), [base]) => {
                let pointer = base.pointer()?;
                let to = match (recast, &pointer.to) {
                    (Recast::ThroughVoid, same) => Some(same.clone()),
                    (Recast::OtherSign, Type::Num(num)) if num.is_integer_scalar() => {
                        Some(Scalar::integer(num.size(), !num.scalar.is_signed()).into())
                    }
                    (Recast::FirstField, Type::Record(id)) => {
                        let record = &self.records[*id];
                        let is_plain = !record.union && !record.packed && !record.volatile.contains(&0);
                        record.fields[0].as_num().filter(|_| is_plain).map(Type::from)
                    }
                    _ => None,
                };
                let to = to.ok_or(Invalid("the cast breaks the aliasing rules"))?;
                Ok(Type::Pointer(Box::new(Pointer { to, ..pointer.clone() })))
            }
            _ => Err(Invalid("an expression has operands of the wrong number or type")),
        }
    }

    fn effect_type(&self, kind: &Kind, args: &[Typed]) -> Result<Type, Invalid> {
        match (kind, args) {
            (Kind::Call(id), _) => {
                let function = self.functions.get(*id).ok_or(Invalid("no such function"))?;
                require(
                    function.kernel.is_none() && function.params.len() == args.len(),
                    "a call names a launched kernel or has the wrong number of arguments",
                )?;
                for (param, arg) in function.params.iter().zip(args) {
                    self.variables[*param].ty.accepts(&arg.ty)?;
                }
                Ok(function.result.clone())
            }
            (Kind::Store(transfer), [value, offset, pointer]) => {
                let fits = transfer_type(*transfer, offset, pointer)? == value.num()?;
                require(fits && !pointer.pointer()?.read_only, "vstore has the wrong value type or a read-only pointer")
                    .map(|()| Type::Void)
            }
            (Kind::Split(split), [value, pointer]) => {
                let (ty, pointer) = (value.num()?, pointer.pointer()?);
                let is_output_pointer =
                    pointer.to == split.stored(ty).into() && !pointer.read_only && !pointer.volatile;
                require(ty.scalar.is_float() && is_output_pointer, "fract, modf or frexp has invalid operands")
                    .map(|()| ty.into())
            }
            (Kind::Atomic(atomic), [pointer, operands @ ..]) => {
                let pointer = pointer.pointer()?;
                let shared = matches!(pointer.space, Space::Global | Space::Local) && !pointer.read_only;
                let is_atomic_type = pointer.to.as_num().is_some_and(|ty| ty.is_integer_scalar() && ty.size() >= 4);
                let fits = operands.len() == atomic.operands() && operands.iter().all(|arg| arg.ty == pointer.to);
                require(shared && is_atomic_type && fits, "an atomic has invalid operands").map(|()| pointer.to.clone())
            }
            (Kind::Collective(collective), [value, rest @ ..]) => {
                let scalar = value.integer()?;
                let fits = match collective {
                    Collective::Any | Collective::All => scalar == Scalar::Int && rest.is_empty(),
                    Collective::Broadcast => matches!(rest, [id] if id.integer().is_ok()),
                    _ => rest.is_empty() && collective.fold().is_some_and(|fold| Fold::BASIC.contains(&fold)),
                };
                require(fits && scalar.size() >= 4, "a work-group function has invalid operands")
                    .map(|()| value.ty.clone())
            }
            (Kind::Math(math), _) => library::math(*math, args),
            (Kind::Image(op), _) => library::image(*op, args),
            (Kind::SubGroup(function), _) => library::sub_group(*function, args),
            (Kind::Explicit(atomic), _) => library::explicit(*atomic, args),
            (Kind::Print(format), _) => library::print(format, args),
            (Kind::AsyncCopy, [to, from, counts @ ..]) if matches!(counts.len(), 1 | 2) => {
                counts.iter().try_for_each(|count| count.integer().map(drop))?;
                let (to, from) = (to.pointer()?, from.pointer()?);
                let directions = [(Space::Local, Space::Global), (Space::Global, Space::Local)];
                let plain = !to.read_only && !to.volatile && !from.volatile && to.to.as_num().is_some();
                let fits = directions.contains(&(to.space, from.space)) && plain && to.to == from.to;
                require(fits, "an async copy has invalid operands").map(|()| Type::Void)
            }
            _ => Err(Invalid("an expression has operands of the wrong number or type")),
        }
    }
}

impl Type {
    /// Whether a `value` may be assigned, passed or returned as this type.
    pub fn accepts(&self, value: &Type) -> Result<(), Invalid> {
        let fits = match (self, value) {
            (Type::Num(to), Type::Num(from)) => to == from || (!to.is_vector() && !from.is_vector()),
            (Type::Record(_) | Type::Image { .. } | Type::Sampler, _) => self == value,
            (Type::Pointer(_), null) if null.is_null() => true,
            (Type::Pointer(to), Type::Pointer(from)) => {
                let space = to.space == from.space || (to.space == Space::Generic && from.space != Space::Constant);
                space && to.to == from.to && to.read_only >= from.read_only && to.volatile >= from.volatile
            }
            _ => false,
        };
        require(fits, "a value's type does not match its destination")
    }
}

fn check_lane_count(num: Num) -> Result<Num, Invalid> {
    require(Num::LANES.contains(&num.lanes), "no vector has that many lanes").map(|()| num)
}

fn transfer_type(transfer: VectorAccess, offset: &Typed, pointer: &Typed) -> Result<Num, Invalid> {
    offset.integer()?;
    let pointer = pointer.pointer()?;
    let element = pointer.to.as_num().filter(|element| !element.is_vector() && !pointer.volatile);
    match element.map(|element| element.scalar) {
        Some(Scalar::UShort) if transfer.half => check_lane_count(Scalar::Float.with_lanes(transfer.lanes)),
        Some(scalar) if !transfer.half && transfer.lanes > 1 && transfer.rounding.is_none() => {
            check_lane_count(scalar.with_lanes(transfer.lanes))
        }
        _ => Err(Invalid("the pointer's type does not match the vload or vstore")),
    }
}

/// The type that `op` works in, once its operands are promoted and converted.
pub fn operand_type(op: Op, args: &[Num]) -> Num {
    let (first, last) = (args[0], args[args.len() - 1]);
    let unify = |left: Num, right: Num| match (left.is_vector(), right.is_vector()) {
        (true, _) => left,
        (_, true) => right,
        _ => left.of(left.scalar.common(right.scalar)),
    };
    match op.type_rule() {
        TypeRule::Arithmetic | TypeRule::Compare | TypeRule::Logical => unify(first, last),
        TypeRule::Shift => unify(first, first),
        TypeRule::Choose => unify(args[1], last),
        _ => first,
    }
}

fn result_type(op: Op, args: &[Num]) -> Result<Num, Invalid> {
    require(args.len() == op.arity(), "an operation has the wrong number of operands")?;
    let ty = operand_type(op, args);
    let (last, element) = (args[args.len() - 1], ty.scalar.with_lanes(1));
    let predicate_type = if ty.is_vector() { ty.of(ty.scalar.signed()) } else { Num::INT };
    let all = |args: &[Num], wanted: Num| args.iter().all(|&arg| arg == wanted);
    let are_compatible =
        args.iter().all(|&arg| if ty.is_vector() { arg == ty || arg == element } else { !arg.is_vector() });
    let is_mask = |mask: Num| mask == ty.of(ty.scalar.signed()) || mask == ty.of(ty.scalar.unsigned());
    let (fits, result) = match op.type_rule() {
        TypeRule::Arithmetic => (are_compatible, ty),
        TypeRule::Shift => (are_compatible && !last.scalar.is_float(), ty),
        TypeRule::Compare => (are_compatible, predicate_type),
        TypeRule::Logical => (are_compatible && (!ty.is_vector() || all(args, ty)), predicate_type),
        TypeRule::Choose => {
            let condition = args[0].is_integer_scalar() || (ty.is_vector() && args[0] == predicate_type);
            (condition && (!ty.is_vector() || all(&args[1..], ty)), ty)
        }
        TypeRule::Same => (all(args, ty), ty),
        TypeRule::SameOrScalar => (all(args, ty) || all(&args[1..], element), ty),
        TypeRule::ToUnsigned => (all(args, ty), ty.of(ty.scalar.unsigned())),
        TypeRule::ToTruth => (all(args, ty), predicate_type),
        TypeRule::ToInt => (true, ty.of(Scalar::Int)),
        TypeRule::Scale => (last == ty.of(Scalar::Int), ty),
        TypeRule::Upsample => {
            (last == ty.of(ty.scalar.unsigned()), ty.of(Scalar::integer(ty.scalar.size() * 2, ty.scalar.is_signed())))
        }
        TypeRule::Select => (args[1] == ty && is_mask(last), ty),
        TypeRule::Shuffle => {
            let even = |num: Num| num.lanes.is_multiple_of(2);
            let mask = last.scalar == ty.scalar.unsigned() && even(last);
            (mask && even(ty) && all(&args[..args.len() - 1], ty), ty.scalar.with_lanes(last.lanes))
        }
        TypeRule::Across => (ty.is_vector(), Num::INT),
    };
    require(fits && op.domain().holds(ty.scalar), "an operation has operands of the wrong type").map(|()| result)
}
