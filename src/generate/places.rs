//! Reaching into what is in scope: to read it, to write it, to point at it, and to fold it into the output.

use itertools::Itertools;

use super::Feature;
use super::builder::{Builder, Fate, Slot};
use crate::ir::{Block, Expr, Kind, Num, Op, Pointer, Scalar, Space, Stmt, Transfer, Type};

/// A pointer to `length` objects.
#[derive(Clone)]
pub struct Reach {
    pub pointer: Expr,
    pub ty: Pointer,
    pub length: u32,
}

impl Reach {
    /// The slot of a variable that holds this pointer.
    pub fn slot(&self, root: Expr) -> Slot {
        Slot { writable: !self.ty.read_only, ..Slot::input(root, self.ty.to.clone(), false) }.spanning(self.length)
    }
}

impl Builder<'_> {
    fn choose_slot(&mut self, weight: impl Fn(&Slot) -> u32) -> Option<usize> {
        let visible = |slot: &Slot| u32::from(slot.uniform || !self.uniform_only);
        let table = self.frame.slots.iter().map(|slot| weight(slot) * visible(slot)).zip(0..).collect_vec();
        table.iter().any(|(weight, _)| *weight > 0).then(|| self.dice.weighted(&table))
    }

    /// An index below `length`.
    pub fn subscript(&mut self, length: u32) -> Expr {
        let counter = self.choose_slot(|slot| u32::from(slot.below.is_some_and(|below| below <= length)));
        let computed = self.choose_slot(|slot| {
            u32::from(slot.length.is_none() && slot.ty.as_num().is_some_and(Num::is_integer_scalar))
        });
        match (counter, computed) {
            (Some(counter), _) if self.dice.chance(60) => self.frame.slots[counter].root.clone(),
            (_, Some(slot)) if length > 1 && self.dice.chance(55) => {
                let mut value = self.frame.slots[slot].root.clone();
                if self.dice.chance(30) {
                    value = value.op(self.dice.pick(&[Op::Xor, Op::Shr]), Expr::int(self.dice.between(1, 5)));
                }
                self.bounded(value, length)
            }
            _ => Expr::int(self.dice.below(length)),
        }
    }

    /// An integer brought below `limit`, and not below 0.
    pub fn bounded(&mut self, value: Expr, limit: u32) -> Expr {
        if limit.is_power_of_two() && self.dice.chance(70) {
            return value.op(Op::And, Expr::int(limit - 1));
        }
        let ty = self.num_of(&value);
        let value = if ty.scalar == Scalar::Long { value.converted(ty, Scalar::ULong) } else { value };
        value.op(Op::Rem, Expr::uint(limit))
    }

    /// A part of `place`, found by going down until `stop` holds or a number is reached.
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

    fn part_of(&mut self, slot: &Slot, mut stop: impl FnMut(&mut Self, &Type) -> bool) -> (Expr, Type) {
        let place = slot.length.map_or(slot.root.clone(), |length| slot.root.clone().index(self.subscript(length)));
        self.descend(place, &slot.ty, &mut stop)
    }

    pub fn number_in(&mut self, slot: &Slot) -> Expr {
        self.part_of(slot, |_, _| false).0
    }

    /// A number from the scope, by preference one like `ty` that nothing has read yet.
    pub fn read(&mut self, ty: Num) -> Option<Expr> {
        let slot = self.choose_slot(|slot| {
            let likeness = match slot.ty.core().as_num() {
                Some(num) if num.scalar.is_float() != ty.scalar.is_float() => 1,
                Some(num) if num == ty => 16,
                Some(num) if num.lanes == ty.lanes => 8,
                Some(_) => 2,
                None => 5,
            };
            likeness * if slot.fate == Fate::Unread { 6 } else { 2 - u32::from(slot.uniform) }
        })?;
        // One use may mask a value or never run, so it only sometimes counts as having been seen.
        if self.frame.slots[slot].fate == Fate::Unread && self.dice.chance(35) {
            self.frame.slots[slot].fate = Fate::Read;
        }
        Some(self.number_in(&self.frame.slots[slot].clone()))
    }

    /// A number to write, and whether it may be overwritten without losing anything.
    pub fn destination(&mut self) -> Option<(Expr, bool)> {
        let at = self.choose_slot(|slot| u32::from(slot.writable))?;
        let slot = self.frame.slots[at].clone();
        if slot.fate == Fate::Read {
            self.frame.slots[at].fate = Fate::Unread;
        }
        let place = self.number_in(&slot);
        let lanes = self.num_of(&place).lanes;
        let partial = slot.length.is_some() || slot.ty.as_num().is_none();
        if lanes == 1 || !self.dice.chance(35) {
            return Some((place, slot.fate == Fate::Read || partial));
        }
        let mut picked = (0..lanes).collect_vec();
        (0..picked.len()).for_each(|lane| picked.swap(lane, self.dice.index(lanes.into())));
        picked.truncate(self.dice.pick(&Num::LANES).min(lanes).into());
        Some((place.swizzle(picked), true))
    }

    /// A struct or union in scope, of type `wanted` if given.
    pub fn record_place(&mut self, wanted: Option<&Type>, writable: bool) -> Option<(Expr, Type)> {
        let fits = |ty: &Type| matches!(ty, Type::Record(_)) && wanted.is_none_or(|wanted| wanted == ty);
        let slot = self.choose_slot(|slot| u32::from(fits(slot.ty.core()) && slot.writable >= writable))?;
        let found = self.part_of(&self.frame.slots[slot].clone(), |_, ty| fits(ty));
        Some(found).filter(|(_, ty)| matches!(ty, Type::Record(_)) && !self.program.holds_pointer(ty))
    }

    /// A pointer into a slot for which `suits` holds.
    pub fn reach(&mut self, writable: bool, suits: impl Fn(&Slot) -> bool) -> Option<Reach> {
        let weight = |slot: &Slot| if slot.length.is_some() || slot.root.kind == Kind::Index { 3 } else { 1 };
        let at = self.choose_slot(|slot| weight(slot) * u32::from(suits(slot) && slot.writable >= writable))?;
        let slot = self.frame.slots[at].clone();
        let is_row = |ty: &Type| matches!(ty, Type::Array(element, _) if !matches!(**element, Type::Array(..)));
        let (pointer, length) = match slot.length.filter(|_| slot.ty.as_num().is_some() || self.dice.chance(50)) {
            Some(length) => (slot.root.clone(), length),
            None => match self
                .part_of(&slot, |it, ty| is_row(ty) || (matches!(ty, Type::Record(_)) && it.dice.chance(50)))
            {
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
            .filter(|it| !self.program.holds_pointer(&it.to))?
            .clone();
        if slot.writable && slot.fate != Fate::Settled {
            self.frame.slots[at].fate = Fate::Pinned;
        }
        Some(Reach { pointer, ty: Pointer { read_only: !slot.writable, ..ty }, length })
    }

    /// The same pointer, perhaps moved on.
    pub fn advanced(&mut self, reach: Reach) -> Reach {
        let skipped = self.dice.below(reach.length / 2 + 1);
        let by_bytes = self.sometimes(Feature::ByteOffsets, 70);
        if skipped == 0 && !by_bytes {
            return reach;
        }
        let elements = self.subscript(skipped + 1);
        Reach {
            pointer: self.moved(reach.pointer, &reach.ty.to, elements, by_bytes),
            length: reach.length - skipped,
            ..reach
        }
    }

    pub fn moved(&mut self, pointer: Expr, element: &Type, elements: Expr, by_bytes: bool) -> Expr {
        if !by_bytes {
            return Kind::Offset.of([pointer, elements]);
        }
        let size =
            Expr::number(self.dice.pick(&[Scalar::Int, Scalar::Long]).times(1), self.program.size_of(element).into());
        Kind::ByteOffset.of([pointer, elements.op(Op::Mul, size)])
    }

    /// The type of a variable for this pointer.
    pub fn pointer_type(&mut self, reach: &Reach) -> Type {
        let generic = reach.ty.space != Space::Constant && self.sometimes(Feature::Generic, 70);
        let volatile = reach.ty.volatile || self.sometimes(Feature::Volatile, 25);
        let space = if generic { Space::Generic } else { reach.ty.space };
        Type::Pointer(Box::new(Pointer { space, volatile, ..reach.ty.clone() }))
    }

    /// The offset and pointer operands for a `vload` or `vstore` of some width, by preference `lanes`.
    pub fn transfer(&mut self, lanes: u8, writable: bool) -> Option<(Num, [Expr; 2])> {
        let is_scalars = |ty: &Type| ty.core().as_num().is_some_and(|num| !num.is_vector());
        let reach =
            self.reach(writable, |slot| is_scalars(&slot.ty) && (slot.length.is_some() || slot.ty.as_num().is_none()))?;
        let reach = self.advanced(reach);
        let fitting = Num::LANES[1..].iter().copied().filter(|&it| u32::from(it) <= reach.length).collect_vec();
        let lanes = if fitting.contains(&lanes) { lanes } else { self.dice.maybe_pick(&fitting)? };
        let element = reach.ty.to.as_num().filter(|_| !reach.ty.volatile && self.uses(Feature::Vload))?;
        Some((element.scalar.times(lanes), [self.subscript(reach.length / u32::from(lanes)), reach.pointer]))
    }

    pub fn vector_load(&mut self, ty: Num) -> Option<Expr> {
        let (ty, operands) = self.transfer(ty.lanes, false)?;
        Some(Kind::Load(Transfer { lanes: ty.lanes, half: false, rounding: None }).of(operands))
    }

    /// A load that a test guards, whose index is often far out of bounds when it is not used.
    pub fn guarded_load(&mut self, ty: Num, depth: u32) -> Option<Expr> {
        let reach = self.reach(false, |slot| slot.length.is_some() || matches!(slot.ty, Type::Array(..)))?;
        let index_type = self.integer().unsigned().max(Scalar::UInt).times(1);
        let index = self.exact(index_type, 0);
        let (element, _) = self.descend(reach.pointer.index(index.clone()), &reach.ty.to, &mut |_, _| false);
        self.uses(Feature::WildGuards);
        let guard = index.op(Op::Lt, Expr::uint(reach.length));
        Some(Op::Ternary.of([guard, self.assignable(element, ty), self.expr(ty, depth)]))
    }

    /// Mixes `value` into a sink, so that no bit of it is lost.
    pub fn fold(&mut self, out: &mut Block, value: Expr) {
        let from = self.num_of(&value);
        let bits = if from.scalar.is_float() { value.reinterpret(from.of(from.scalar.unsigned())) } else { value };
        let alike = self.frame.sinks.iter().filter(|(_, ty)| ty.lanes == from.lanes).cloned().collect_vec();
        let (sink, ty) = self.dice.maybe_pick(&alike).unwrap_or_else(|| self.frame.sinks[0].clone());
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
            Op::Add => Stmt::update(sink, Op::Add, bits),
            // In a loop, equal values would cancel.
            Op::Xor if self.frame.repeats == 1 => Stmt::update(sink, Op::Xor, bits),
            _ => {
                let factor = Expr::number(ty.scalar.times(1), self.dice.pick(&[31, 3, 5, 33]));
                Stmt::set(sink.clone(), sink.op(Op::Mul, factor).op(Op::Add, bits))
            }
        });
    }

    /// Folds in what a slot holds as it goes out of scope, if that has not reached the output already.
    pub fn fold_slot(&mut self, out: &mut Block, slot: &Slot) {
        if matches!(slot.fate, Fate::Unread | Fate::Pinned) {
            let whole = slot.length.map_or(slot.ty.clone(), |length| slot.ty.clone().array(length));
            self.fold_object(out, slot.root.clone(), &whole);
        }
    }

    pub fn fold_object(&mut self, out: &mut Block, place: Expr, ty: &Type) {
        match ty {
            Type::Array(element, length) if *length > 1 && self.has(Feature::Loops) => {
                self.for_each(out, *length, |builder, body, at| builder.fold_object(body, place.index(at), element));
            }
            Type::Array(element, length) => {
                for at in [0, length - 1].into_iter().dedup() {
                    self.fold_object(out, place.clone().index(Expr::int(at)), element);
                }
            }
            Type::Record(id) => {
                let record = self.program.records[*id].clone();
                let skipped = if record.union { record.fields.len() - 1 } else { 0 };
                for (field, ty) in record.fields.iter().enumerate().skip(skipped) {
                    self.fold_object(out, place.clone().field(field), ty);
                }
            }
            Type::Num(_) => self.fold(out, place),
            Type::Pointer(_) | Type::Void | Type::Image { .. } | Type::Sampler => {}
        }
    }
}
