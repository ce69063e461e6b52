//! Structs that hold pointers: into themselves, into a twin, and into whatever else is in scope.

use itertools::Itertools;

use super::Feature;
use super::builder::{Builder, Fate, Frame, Slot};
use crate::ir::{Block, Expr, Kind, Op, Record, RecordId, Space, Stmt, Type};

/// A struct under construction.
struct Holder {
    id: RecordId,
    /// The instance that its pointers point into.
    home: Expr,
    inits: Vec<Expr>,
    /// What each field gives access to, with `home` standing for any instance.
    slots: Vec<Slot>,
    nulls: Vec<Expr>,
}

impl Holder {
    fn rebased(&self, expr: &Expr, instance: &Expr) -> Expr {
        let mut expr = expr.clone();
        expr.walk_mut(&mut |node| {
            if *node == self.home {
                instance.clone_into(node);
            }
        });
        expr
    }

    fn slots_of(&self, instance: &Expr) -> Vec<Slot> {
        self.slots.iter().map(|slot| Slot { root: self.rebased(&slot.root, instance), ..slot.clone() }).collect()
    }
}

impl Builder<'_> {
    fn add_field(&mut self, holder: &mut Holder, ty: Type, init: Expr, volatile_share: u32) -> Expr {
        let is_volatile = self.dice.chance(volatile_share);
        let record = &mut self.program.records[holder.id];
        record.volatile.extend(is_volatile.then_some(record.fields.len()));
        record.fields.push(ty);
        holder.inits.push(init);
        holder.home.clone().field(record.fields.len() - 1)
    }

    /// A number in `place`, by constant indices, as the struct may not be set yet.
    fn fixed_part(&mut self, place: Expr) -> Expr {
        let part = match self.type_of(&place) {
            Type::Array(_, length) => place.index(Expr::int(self.dice.below(length))),
            Type::Record(id) => place.field(self.dice.index(self.program.records[id].fields.len())),
            Type::Void | Type::Num(_) | Type::Pointer(_) | Type::Image { .. } | Type::Sampler => return place,
        };
        self.fixed_part(part)
    }

    /// Adds a pointer to a number in an earlier field, or to an earlier pointer.
    fn inward_field(&mut self, holder: &mut Holder, volatile_share: u32) -> Option<()> {
        let slot = self.dice.maybe_pick(&holder.slots)?;
        let place = if slot.length.is_some() { slot.root.clone() } else { self.fixed_part(slot.root.clone()) };
        let is_own =
            !place.contains(&|node| node.kind == Kind::Index && self.type_of(&node.args[0]).as_pointer().is_some());
        let ty = self.program.typed(&place.clone().address()).ok().filter(|_| is_own)?.ty;
        let field = self.add_field(holder, ty.clone(), place.address(), volatile_share);
        holder.slots.push(match slot.length {
            Some(_) => Slot { root: field.pointee(), ..slot },
            None => Slot::mutable(field, ty.core().clone(), Fate::Settled).spanning(1),
        });
        Some(())
    }

    fn outward_field(&mut self, holder: &mut Holder, volatile_share: u32) -> Option<()> {
        let reach = self.reach(false, |_| true)?;
        let reach = self.recast(reach);
        let ty = self.pointer_type(&reach);
        if self.dice.chance(20) {
            let null = if self.sometimes(Feature::CForms, 50) { Kind::Omitted } else { Kind::Null };
            let field = self.add_field(holder, ty, null.of([]), volatile_share);
            holder.nulls.push(field);
        } else {
            let field = self.add_field(holder, ty, reach.pointer.clone(), volatile_share);
            holder.slots.push(reach.slot(field));
        }
        Some(())
    }

    pub fn holder(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::StoredPointers);
        let data = (0..self.dice.between(1, 4)).map(|_| self.data_type(32, 1)).collect_vec();
        let (id, ty) = (self.program.records.len(), self.record(Record::default()));
        let var = self.program.declare(ty.clone(), Space::Private);
        let mut holder = Holder { id, home: Expr::var(var), inits: Vec::new(), slots: Vec::new(), nulls: Vec::new() };
        let volatile_share = if self.permits(Feature::Volatile) { self.dice.pick(&[0, 30, 60]) } else { 0 };
        let is_constant = self.dice.chance(50);
        for (at, member) in data.into_iter().enumerate() {
            let init =
                self.initialiser(&member, &mut |it, ty| if is_constant { it.constant(ty) } else { it.expr(ty, 0) });
            let field = self.add_field(&mut holder, member.clone(), init, volatile_share);
            holder.slots.push(Slot::mutable(field, member, Fate::Pinned));
            for _ in 0..self.dice.between(u32::from(at == 0), 2) {
                match self.dice.chance(35) {
                    true => self.outward_field(&mut holder, volatile_share),
                    false => self.inward_field(&mut holder, volatile_share),
                };
            }
        }
        out.push(Stmt::Let { var, init: None });
        let (home, pointer_type) = (holder.home.clone(), ty.clone().pointer(Space::Private, false));
        let instance = match self.dice.chance(60) {
            true => self.temporary(out, pointer_type.clone(), home.clone().address()).pointee(),
            false => home.clone(),
        };
        let mut value = holder.rebased(&Kind::List.of(holder.inits.clone()), &instance);
        let mut reader = instance.clone();
        if !self.sometimes(Feature::CForms, 30) {
            value = self.temporary(out, ty, value);
            reader = if self.dice.chance(25) { value.clone() } else { reader };
        }
        out.push(Stmt::set(home, value));
        for null in &holder.nulls {
            self.fold(out, Kind::ComparePointers(Op::Eq).of([holder.rebased(null, &reader), Expr::null()]));
        }
        // Pointers are read from either instance, and lead to the same one.
        let both = holder.slots_of(&instance).into_iter().zip(holder.slots_of(&reader));
        for slot in both.map(|(own, read)| if own.length.is_some() { read } else { own }) {
            if slot.length.is_some() {
                self.use_slot(out, &slot);
            }
            self.frame.slots.push(slot);
        }
        if self.permits(Feature::Helpers) && self.dice.chance(50) {
            let param = self.program.declare(pointer_type, Space::Private);
            let slots = holder.slots_of(&Expr::var(param).pointee());
            let slots = slots.into_iter().map(|slot| Slot { fate: Fate::Settled, ..slot }).collect();
            let Frame { depth, repeats, together, .. } = self.frame;
            let (helper, result) =
                self.helper(vec![param], Frame { slots, depth, repeats, together, ..Frame::default() });
            self.receive(out, result, Kind::Call(helper).of([instance.address()]));
        }
        Some(())
    }
}
