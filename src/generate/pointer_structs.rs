//! Structs and unions that hold pointers: into themselves, into another instance of the same struct, and to other objects in
//! scope.

use itertools::Itertools;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState, Frame};
use crate::ir::{Block, Expr, Kind, Op, Record, RecordId, Scalar, Space, Stmt, Type};

/// A struct under construction.
struct PointerStruct {
    id: RecordId,
    /// The instance that the struct's internal pointers point into.
    base: Expr,
    inits: Vec<Expr>,
    /// A binding for each field, written in terms of `base`. [`Self::rebased`] substitutes another instance.
    bindings: Vec<Binding>,
    null_fields: Vec<Expr>,
}

impl PointerStruct {
    fn rebased(&self, expr: &Expr, instance: &Expr) -> Expr {
        let mut expr = expr.clone();
        expr.walk_mut(&mut |node| {
            if *node == self.base {
                instance.clone_into(node);
            }
        });
        expr
    }

    fn bindings_of(&self, instance: &Expr) -> Vec<Binding> {
        self.bindings
            .iter()
            .map(|binding| Binding { root: self.rebased(&binding.root, instance), ..binding.clone() })
            .collect()
    }
}

impl Builder<'_> {
    fn add_field(&mut self, layout: &mut PointerStruct, ty: Type, init: Expr, volatile_percent: u32) -> Expr {
        let is_volatile = self.dice.chance(volatile_percent);
        let record = &mut self.program.records[layout.id];
        record.volatile.extend(is_volatile.then_some(record.fields.len()));
        record.fields.push(ty);
        layout.inits.push(init);
        layout.base.clone().field(record.fields.len() - 1)
    }

    /// Returns a number within `place`. All indices are constant, because the struct may not be initialised yet.
    fn constant_member(&mut self, place: Expr) -> Expr {
        let part = match self.type_of(&place) {
            Type::Array(_, length) => place.index(Expr::int(self.dice.below(length))),
            Type::Record(id) => place.field(self.dice.index(self.program.records[id].fields.len())),
            Type::Void | Type::Num(_) | Type::Pointer(_) | Type::Image { .. } | Type::Sampler => return place,
        };
        self.constant_member(part)
    }

    /// Adds a pointer to a number in an earlier field, or to an earlier pointer.
    fn add_internal_pointer(&mut self, layout: &mut PointerStruct, volatile_percent: u32) -> Option<()> {
        let binding = self.dice.maybe_pick(&layout.bindings)?;
        let place =
            if binding.length.is_some() { binding.root.clone() } else { self.constant_member(binding.root.clone()) };
        let is_internal =
            !place.contains(&|node| node.kind == Kind::Index && self.type_of(&node.args[0]).as_pointer().is_some());
        let ty = self.program.typed(&place.clone().address()).ok().filter(|_| is_internal)?.ty;
        let field = self.add_field(layout, ty.clone(), place.address(), volatile_percent);
        layout.bindings.push(match binding.length {
            Some(_) => Binding { root: field.pointee(), ..binding },
            None => Binding::mutable(field, ty.innermost().clone(), ChecksumState::NeverAdded).with_length(1),
        });
        Some(())
    }

    fn add_external_pointer(&mut self, layout: &mut PointerStruct, volatile_percent: u32) -> Option<()> {
        let span = self.pick_span(false, |_| true)?;
        let span = self.maybe_recast(span);
        let ty = self.pointer_type(&span);
        if self.dice.chance(20) {
            let null = if self.sometimes(Feature::CForms, 50) { Kind::Omitted } else { Kind::Null };
            let field = self.add_field(layout, ty, null.of([]), volatile_percent);
            layout.null_fields.push(field);
        } else {
            let field = self.add_field(layout, ty, span.pointer.clone(), volatile_percent);
            layout.bindings.push(span.binding(field));
        }
        Some(())
    }

    /// A union that holds a number first and a pointer afterwards. The pointer may be read through another member, or from
    /// a copy of the union.
    pub fn pointer_union(&mut self, out: &mut Block) -> Option<()> {
        let span = self.pick_span(false, |_| true).filter(|_| self.uses(Feature::Unions))?;
        self.uses(Feature::StoredPointers);
        let (number, pointer) = (Scalar::ULong.with_lanes(1), self.pointer_type(&span));
        let fields = vec![number.into(), pointer.clone(), pointer];
        let ty = self.record(Record { fields, union: true, ..Record::default() });
        let init = Kind::List.of([self.expr(number, 1)]);
        let mut union = self.temporary(out, ty.clone(), init);
        self.add_to_checksum(out, union.clone().field(0));
        out.push(Stmt::set(union.clone().field(1), span.pointer.clone()));
        if self.dice.chance(50) {
            union = self.temporary(out, ty, union);
        }
        let member = union.field(1 + self.dice.index(2));
        self.bind_and_use(out, span.binding(member));
        Some(())
    }

    pub fn pointer_struct(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::StoredPointers);
        let data = (0..self.dice.between(1, 4)).map(|_| self.data_type(32, 1)).collect_vec();
        let (id, ty) = (self.program.records.len(), self.record(Record::default()));
        let var = self.program.declare(ty.clone(), Space::Private);
        let mut layout = PointerStruct {
            id,
            base: Expr::var(var),
            inits: Vec::new(),
            bindings: Vec::new(),
            null_fields: Vec::new(),
        };
        let volatile_percent = if self.permits(Feature::Volatile) { self.dice.pick(&[0, 30, 60]) } else { 0 };
        let is_constant = self.dice.chance(50);
        for (at, member) in data.into_iter().enumerate() {
            let init =
                self.initialiser(&member, &mut |it, ty| if is_constant { it.constant(ty) } else { it.expr(ty, 0) });
            let field = self.add_field(&mut layout, member.clone(), init, volatile_percent);
            layout.bindings.push(Binding::mutable(field, member, ChecksumState::AlwaysAdded));
            for _ in 0..self.dice.between(u32::from(at == 0), 2) {
                match self.dice.chance(35) {
                    true => self.add_external_pointer(&mut layout, volatile_percent),
                    false => self.add_internal_pointer(&mut layout, volatile_percent),
                };
            }
        }
        out.push(Stmt::Let { var, init: None });
        let (base, pointer_type) = (layout.base.clone(), ty.clone().pointer(Space::Private, false));
        let instance = match self.dice.chance(60) {
            true => self.temporary(out, pointer_type.clone(), base.clone().address()).pointee(),
            false => base.clone(),
        };
        let mut value = layout.rebased(&Kind::List.of(layout.inits.clone()), &instance);
        let mut reader = instance.clone();
        if !self.sometimes(Feature::CForms, 30) {
            value = self.temporary(out, ty, value);
            reader = if self.dice.chance(25) { value.clone() } else { reader };
        }
        out.push(Stmt::set(base, value));
        for null in &layout.null_fields {
            self.add_to_checksum(out, Kind::ComparePointers(Op::Eq).of([layout.rebased(null, &reader), Expr::null()]));
        }
        // The pointer fields may be read from either instance, and in both they point into the same instance.
        let both = layout.bindings_of(&instance).into_iter().zip(layout.bindings_of(&reader));
        for binding in both.map(|(own, read)| if own.length.is_some() { read } else { own }) {
            if binding.length.is_some() {
                self.use_binding(out, &binding);
            }
            self.frame.bindings.push(binding);
        }
        if self.permits(Feature::Helpers) && self.dice.chance(50) {
            let param = self.program.declare(pointer_type, Space::Private);
            let bindings = layout.bindings_of(&Expr::var(param).pointee());
            let bindings = bindings
                .into_iter()
                .map(|binding| Binding { checksum_state: ChecksumState::NeverAdded, ..binding })
                .collect();
            let Frame { depth, max_executions, convergent, .. } = self.frame;
            let (helper, result) =
                self.helper(vec![param], Frame { bindings, depth, max_executions, convergent, ..Frame::default() });
            self.bind_result(out, result, Kind::Call(helper).of([instance.address()]));
        }
        Some(())
    }
}
