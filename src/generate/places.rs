//! Accesses to the bindings in scope: reading them, writing them, taking their address, and adding them to a checksum.

use itertools::Itertools;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState};
use crate::ir::{Block, Expr, Kind, Num, Op, Pointer, Scalar, Space, Stmt, Type, VectorAccess};

/// A pointer to `length` objects.
#[derive(Clone)]
pub struct Span {
    pub pointer: Expr,
    pub ty: Pointer,
    pub length: u32,
}

impl Span {
    /// Returns the binding for `root`, an expression that holds this pointer.
    pub fn binding(&self, root: Expr) -> Binding {
        Binding { writable: !self.ty.read_only, ..Binding::input(root, self.ty.to.clone(), false) }
            .with_length(self.length)
    }
}

impl Builder<'_> {
    fn choose_binding(&mut self, weight: impl Fn(&Binding) -> u32) -> Option<usize> {
        let visible = |binding: &Binding| u32::from(binding.uniform || !self.uniform_only);
        let table = self.frame.bindings.iter().map(|binding| weight(binding) * visible(binding)).zip(0..).collect_vec();
        table.iter().any(|(weight, _)| *weight > 0).then(|| self.dice.weighted(&table))
    }

    /// Returns an index below `length`.
    pub fn subscript(&mut self, length: u32) -> Expr {
        let counter = self
            .choose_binding(|binding| u32::from(binding.upper_bound.is_some_and(|upper_bound| upper_bound <= length)));
        let computed = self.choose_binding(|binding| {
            u32::from(binding.length.is_none() && binding.ty.as_num().is_some_and(Num::is_integer_scalar))
        });
        match (counter, computed) {
            (Some(counter), _) if self.dice.chance(60) => self.frame.bindings[counter].root.clone(),
            (_, Some(binding)) if length > 1 && self.dice.chance(55) => {
                let mut value = self.frame.bindings[binding].root.clone();
                if self.dice.chance(30) {
                    value = value.op(self.dice.pick(&[Op::Xor, Op::Shr]), Expr::int(self.dice.between(1, 5)));
                }
                self.bounded(value, length)
            }
            _ => Expr::int(self.dice.below(length)),
        }
    }

    /// Maps the integer `value` into the range `0..limit`.
    pub fn bounded(&mut self, value: Expr, limit: u32) -> Expr {
        if limit.is_power_of_two() && self.dice.chance(70) {
            return value.op(Op::And, Expr::int(limit - 1));
        }
        let ty = self.num_of(&value);
        let value = if ty.scalar == Scalar::Long { value.converted(ty, Scalar::ULong) } else { value };
        value.op(Op::Rem, Expr::uint(limit))
    }

    /// Returns a member of `place` and its type. Descends through arrays and records until `stop` holds or a number is
    /// reached.
    fn descend(&mut self, place: Expr, ty: &Type, stop: &mut impl FnMut(&mut Self, &Type) -> bool) -> (Expr, Type) {
        let (place, part) = match ty {
            _ if stop(self, ty) => return (place, ty.clone()),
            Type::Array(element, length) => (place.index(self.subscript(*length)), (**element).clone()),
            Type::Record(id) => {
                let fields = self.program.records[*id].fields.iter().cloned().enumerate();
                let (field, ty) = self.dice.pick(&fields.filter(|(_, ty)| ty.as_pointer().is_none()).collect_vec());
                (place.field(field), ty)
            }
            _ => return (place, ty.clone()),
        };
        self.descend(place, &part, stop)
    }

    fn part_of(&mut self, binding: &Binding, mut stop: impl FnMut(&mut Self, &Type) -> bool) -> (Expr, Type) {
        let place =
            binding.length.map_or(binding.root.clone(), |length| binding.root.clone().index(self.subscript(length)));
        self.descend(place, &binding.ty, &mut stop)
    }

    pub fn number_in(&mut self, binding: &Binding) -> Expr {
        self.part_of(binding, |_, _| false).0
    }

    /// Returns a number from the scope, preferring a binding that is unread and whose type is similar to `ty`.
    pub fn read(&mut self, ty: Num) -> Option<Expr> {
        let binding = self.choose_binding(|binding| {
            let similarity = match binding.ty.innermost().as_num() {
                Some(num) if num.scalar.is_float() != ty.scalar.is_float() => 1,
                Some(num) if num == ty => 16,
                Some(num) if num.lanes == ty.lanes => 8,
                Some(_) => 2,
                None => 5,
            };
            similarity
                * if binding.checksum_state == ChecksumState::Unread { 6 } else { 2 - u32::from(binding.uniform) }
        })?;
        // A single use may mask the value or never execute, so a use only sometimes marks the binding as read.
        if self.frame.bindings[binding].checksum_state == ChecksumState::Unread && self.dice.chance(35) {
            self.frame.bindings[binding].checksum_state = ChecksumState::Read;
        }
        Some(self.number_in(&self.frame.bindings[binding].clone()))
    }

    /// Returns a numeric lvalue, and whether it may be overwritten without losing a value that nothing has read.
    pub fn pick_lvalue(&mut self) -> Option<(Expr, bool)> {
        let at = self.choose_binding(|binding| u32::from(binding.writable))?;
        let binding = self.frame.bindings[at].clone();
        if binding.checksum_state == ChecksumState::Read {
            self.frame.bindings[at].checksum_state = ChecksumState::Unread;
        }
        let place = self.number_in(&binding);
        let lanes = self.num_of(&place).lanes;
        let partial = binding.length.is_some() || binding.ty.as_num().is_none();
        if lanes == 1 || !self.dice.chance(35) {
            return Some((place, binding.checksum_state == ChecksumState::Read || partial));
        }
        let mut picked = (0..lanes).collect_vec();
        (0..picked.len()).for_each(|lane| picked.swap(lane, self.dice.index(lanes.into())));
        picked.truncate(self.dice.pick(&Num::LANES).min(lanes).into());
        Some((place.swizzle(picked), true))
    }

    /// Returns a struct or union in scope, of type `wanted` if that is given.
    pub fn record_place(&mut self, wanted: Option<&Type>, writable: bool) -> Option<(Expr, Type)> {
        let fits = |ty: &Type| matches!(ty, Type::Record(_)) && wanted.is_none_or(|wanted| wanted == ty);
        let binding =
            self.choose_binding(|binding| u32::from(fits(binding.ty.innermost()) && binding.writable >= writable))?;
        let found = self.part_of(&self.frame.bindings[binding].clone(), |_, ty| fits(ty));
        Some(found).filter(|(_, ty)| matches!(ty, Type::Record(_)) && !self.program.contains_pointer(ty))
    }

    /// Returns a pointer into a binding for which `is_suitable` holds.
    pub fn pick_span(&mut self, writable: bool, is_suitable: impl Fn(&Binding) -> bool) -> Option<Span> {
        let weight =
            |binding: &Binding| if binding.length.is_some() || binding.root.kind == Kind::Index { 3 } else { 1 };
        let at = self.choose_binding(|binding| {
            weight(binding) * u32::from(is_suitable(binding) && binding.writable >= writable)
        })?;
        let binding = self.frame.bindings[at].clone();
        let is_innermost_array =
            |ty: &Type| matches!(ty, Type::Array(element, _) if !matches!(**element, Type::Array(..)));
        let (pointer, length) = match binding.length.filter(|_| binding.ty.as_num().is_some() || self.dice.chance(50)) {
            Some(length) => (binding.root.clone(), length),
            None => match self.part_of(&binding, |it, ty| {
                is_innermost_array(ty) || (matches!(ty, Type::Record(_)) && it.dice.chance(50))
            }) {
                (place, Type::Array(_, length)) => (place.index(Expr::int(0)).address(), length),
                (place, _) => (place.address(), 1),
            },
        };
        let ty = self
            .program
            .typed(&pointer)
            .ok()?
            .ty
            .as_pointer()
            .filter(|it| !self.program.contains_pointer(&it.to))?
            .clone();
        if binding.writable && binding.checksum_state != ChecksumState::NeverAdded {
            self.frame.bindings[at].checksum_state = ChecksumState::AlwaysAdded;
        }
        Some(Span { pointer, ty: Pointer { read_only: !binding.writable, ..ty }, length })
    }

    /// Returns `span`, sometimes advanced by up to half of its length.
    pub fn maybe_advanced(&mut self, span: Span) -> Span {
        let skipped = self.dice.below(span.length / 2 + 1);
        let by_bytes = self.sometimes(Feature::ByteOffsets, 70);
        if skipped == 0 && !by_bytes {
            return span;
        }
        let elements = self.subscript(skipped + 1);
        Span {
            pointer: self.offset_pointer(span.pointer, &span.ty.to, elements, by_bytes),
            length: span.length - skipped,
            ..span
        }
    }

    pub fn offset_pointer(&mut self, pointer: Expr, element: &Type, elements: Expr, by_bytes: bool) -> Expr {
        if !by_bytes {
            return Kind::Offset.of([pointer, elements]);
        }
        let size = Expr::number(
            self.dice.pick(&[Scalar::Int, Scalar::Long]).with_lanes(1),
            self.program.size_of(element).into(),
        );
        Kind::ByteOffset.of([pointer, elements.op(Op::Mul, size)])
    }

    /// Returns the type for a variable that holds the pointer of `span`, sometimes made generic or volatile.
    pub fn pointer_type(&mut self, span: &Span) -> Type {
        let generic = span.ty.space != Space::Constant && self.sometimes(Feature::Generic, 70);
        let volatile = span.ty.volatile || self.sometimes(Feature::Volatile, 25);
        let space = if generic { Space::Generic } else { span.ty.space };
        Type::Pointer(Box::new(Pointer { space, volatile, ..span.ty.clone() }))
    }

    /// Returns the vector type and the offset and pointer operands for a `vload` or `vstore`, preferably of `lanes`
    /// lanes.
    pub fn vector_access(&mut self, lanes: u8, writable: bool) -> Option<(Num, [Expr; 2])> {
        let is_scalars = |ty: &Type| ty.innermost().as_num().is_some_and(|num| !num.is_vector());
        let span = self.pick_span(writable, |binding| {
            is_scalars(&binding.ty) && (binding.length.is_some() || binding.ty.as_num().is_none())
        })?;
        let span = self.maybe_advanced(span);
        let fitting = Num::LANES[1..].iter().copied().filter(|&it| u32::from(it) <= span.length).collect_vec();
        let lanes = if fitting.contains(&lanes) { lanes } else { self.dice.maybe_pick(&fitting)? };
        let element = span.ty.to.as_num().filter(|_| !span.ty.volatile && self.uses(Feature::Vload))?;
        Some((element.scalar.with_lanes(lanes), [self.subscript(span.length / u32::from(lanes)), span.pointer]))
    }

    pub fn vector_load(&mut self, ty: Num) -> Option<Expr> {
        let (ty, operands) = self.vector_access(ty.lanes, false)?;
        Some(Kind::Load(VectorAccess { lanes: ty.lanes, half: false, rounding: None }).of(operands))
    }

    /// Returns a load guarded by a bounds check. When the check fails, the index is often far out of bounds.
    pub fn guarded_load(&mut self, ty: Num, depth: u32) -> Option<Expr> {
        let span =
            self.pick_span(false, |binding| binding.length.is_some() || matches!(binding.ty, Type::Array(..)))?;
        let index_type = self.integer().unsigned().max(Scalar::UInt).with_lanes(1);
        let index = self.exact_expr(index_type, 0);
        let (element, _) = self.descend(span.pointer.index(index.clone()), &span.ty.to, &mut |_, _| false);
        self.uses(Feature::WildGuards);
        let guard = index.op(Op::Lt, Expr::uint(span.length));
        Some(Op::Ternary.of([guard, self.assignable(element, ty), self.expr(ty, depth)]))
    }

    /// Mixes `value` into a checksum, so that an error in the value shows in the output.
    pub fn add_to_checksum(&mut self, out: &mut Block, value: Expr) {
        let from = self.num_of(&value);
        let bits = if from.scalar.is_float() { value.reinterpret(from.of(from.scalar.unsigned())) } else { value };
        let same_width = self.frame.checksums.iter().filter(|(_, ty)| ty.lanes == from.lanes).cloned().collect_vec();
        let (checksum, ty) = self.dice.maybe_pick(&same_width).unwrap_or_else(|| self.frame.checksums[0].clone());
        let mut bits = bits;
        if from.lanes != ty.lanes {
            let whole = self.temporary(out, from.of(self.num_of(&bits).scalar), bits);
            let lanes =
                (0..from.lanes).step_by(usize::from(from.lanes).div_ceil(4)).map(|lane| whole.clone().swizzle([lane]));
            bits = lanes.reduce(|mixed, lane| mixed.op(Op::Xor, lane)).expect("a vector has lanes");
        }
        let mut bits = self.assignable(bits, ty);
        if self.num_of(&bits).scalar == Scalar::Long && ty == Num::UINT {
            bits = bits.cast(ty);
        }
        out.push(match self.dice.pick(&[Op::Add, Op::Xor, Op::Mul]) {
            Op::Add => Stmt::update(checksum, Op::Add, bits),
            // XOR is not used in a loop, where equal values would cancel.
            Op::Xor if self.frame.max_executions == 1 => Stmt::update(checksum, Op::Xor, bits),
            _ => {
                let factor = Expr::number(ty.scalar.with_lanes(1), self.dice.pick(&[31, 3, 5, 33]));
                Stmt::set(checksum.clone(), checksum.op(Op::Mul, factor).op(Op::Add, bits))
            }
        });
    }

    /// Adds a binding to a checksum at the end of its scope, unless its value has already reached the output.
    pub fn add_binding_to_checksum(&mut self, out: &mut Block, binding: &Binding) {
        if matches!(binding.checksum_state, ChecksumState::Unread | ChecksumState::AlwaysAdded) {
            let whole = binding.length.map_or(binding.ty.clone(), |length| binding.ty.clone().array(length));
            self.add_object_to_checksum(out, binding.root.clone(), &whole);
        }
    }

    pub fn add_object_to_checksum(&mut self, out: &mut Block, place: Expr, ty: &Type) {
        match ty {
            Type::Array(element, length) if *length > 1 && self.has(Feature::Loops) => {
                self.for_each(out, *length, |builder, body, at| {
                    builder.add_object_to_checksum(body, place.index(at), element)
                });
            }
            Type::Array(element, length) => {
                for at in [0, length - 1].into_iter().dedup() {
                    self.add_object_to_checksum(out, place.clone().index(Expr::int(at)), element);
                }
            }
            Type::Record(id) => {
                let record = self.program.records[*id].clone();
                let skipped = if record.union { record.fields.len() - 1 } else { 0 };
                for (field, ty) in record.fields.iter().enumerate().skip(skipped) {
                    self.add_object_to_checksum(out, place.clone().field(field), ty);
                }
            }
            Type::Num(_) => self.add_to_checksum(out, place),
            Type::Pointer(_) | Type::Void | Type::Image { .. } | Type::Sampler => {}
        }
    }
}
