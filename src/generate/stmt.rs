//! Declarations, assignments, branches and jumps.

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::{Builder, Exit, Fate, Slot};
use super::interface::Supply;
use super::places::Reach;
use crate::ir::{Arm, Block, Expr, Kind, Num, Op, Pointer, Scalar, Split, Stmt, Transfer, Type};

const MAX_DEPTH: u32 = 4;

/// Adds statements, or nothing and gives `None` if the scope lacks what they need.
type Maker<'a> = fn(&mut Builder<'a>, &mut Block) -> Option<()>;

impl<'a> Builder<'a> {
    /// Adds from one to `most` statements, fewer if the budget is spent.
    pub fn statements(&mut self, out: &mut Block, most: u32) {
        for _ in 0..self.dice.between(1, most.min(self.budget)) {
            self.statement(out);
        }
    }

    pub fn statement(&mut self, out: &mut Block) {
        self.budget = self.budget.saturating_sub(1);
        let nests = u32::from(self.frame.depth < MAX_DEPTH && self.budget > 0);
        let loops = nests * u32::from(self.frame.repeats <= 8);
        let together = u32::from(self.frame.together);
        let in_branch = u32::from(self.frame.depth > 1);
        let table: [(u32, Maker<'a>); _] = [
            (8, Self::observe),
            (18, Self::assignment),
            (10, Self::declaration),
            (9 * nests, Self::branch),
            (self.weight(Feature::Switch, 6 * nests), Self::switch),
            (self.weight(Feature::Loops, 9 * loops), Self::counted_loop),
            (self.weight(Feature::GridStride, 4 * loops), Self::grid_stride),
            (self.weight(Feature::LoopIdioms, 7 * loops), Self::idiom),
            (self.weight(Feature::Goto, 4 * nests), Self::labelled),
            (self.weight(Feature::EarlyExits, 2 + 7 * in_branch), Self::jump),
            (self.weight(Feature::Helpers, 8 * nests), Self::call),
            (self.weight(Feature::Pointers, 5), Self::pointer),
            (self.weight(Feature::Structs, 3), Self::record_copy),
            (self.weight(Feature::Vload, 5), Self::vector_store),
            (self.weight(Feature::Halves, 6), Self::halves),
            (self.weight(Feature::PointerResults, 12 * u32::from(!self.floats.is_empty())), Self::split),
            (14 * together * nests, Self::exchange),
            (self.weight(Feature::Barriers, 7 * together), Self::lone_barrier),
            (self.weight(Feature::Atomics, 8), Self::atomic),
            (self.weight(Feature::ExplicitAtomics, 20), Self::explicit_atomic),
            (self.weight(Feature::Printf, 20), Self::print),
            (self.weight(Feature::Collectives, 10 * together), Self::collective),
            (self.weight(Feature::StoredPointers, 7 * nests), Self::holder),
            (self.weight(Feature::StoredPointers, 9 * nests), Self::links),
            (self.weight(Feature::CForms, 12), Self::form),
            (self.weight(Feature::Tiles, 10 * together * loops), Self::tiled),
        ];
        if self.dice.weighted(&table)(self, out).is_none() {
            self.observe(out);
        }
    }

    pub fn expr_depth(&mut self) -> u32 {
        self.dice.weighted(&[(4, 1), (5, 2), (2, 3), (u32::from(!self.shunned.is_empty()), 4)])
    }

    fn observe(&mut self, out: &mut Block) -> Option<()> {
        let (ty, depth) = (self.num(), self.expr_depth());
        let value = self.expr(ty, depth);
        self.fold(out, value);
        Some(())
    }

    fn assignment(&mut self, out: &mut Block) -> Option<()> {
        let (place, may_overwrite) = self.destination()?;
        let (ty, depth) = (self.num_of(&place), self.expr_depth());
        if may_overwrite && self.dice.chance(50) {
            out.push(Stmt::set(place, self.expr(ty, depth)));
            return Some(());
        }
        let wraps = u32::from(!ty.scalar.is_signed() || self.tame || (!ty.is_vector() && ty.scalar.size() < 4));
        let table = [(6, Op::Xor), (2 + 5 * wraps, Op::Add), (1 + 3 * wraps, Op::Sub), (wraps, Op::Mul), (1, Op::Or)];
        let table = table
            .into_iter()
            .chain([Op::Shr, Op::Shl, Op::And, Op::Div, Op::Rem].map(|op| (u32::from(may_overwrite), op)));
        let op = self.dice.weighted(&table.filter(|(_, op)| op.domain().holds(ty.scalar)).collect_vec());
        let value = if matches!(op, Op::Xor | Op::Add | Op::Sub) {
            self.expr(ty, depth)
        } else {
            self.right_operand(op, ty, 1)
        };
        out.push(Stmt::update(place, op, value));
        Some(())
    }

    pub fn declaration(&mut self, out: &mut Block) -> Option<()> {
        let ty = self.data_type(192, 2);
        let depth = if ty.as_num().is_some() { self.expr_depth() } else { 0 };
        let init = self.initialiser(&ty, &mut |builder, ty| builder.expr(ty, depth));
        let is_number = ty.as_num().is_some();
        let var = self.variable(out, ty, init);
        self.program.variables[var].volatile = is_number && self.sometimes(Feature::Volatile, 30);
        Some(())
    }

    pub fn initialiser(&mut self, ty: &Type, number: &mut impl FnMut(&mut Self, Num) -> Expr) -> Expr {
        let mut members = match ty {
            Type::Num(num) => return number(self, *num),
            Type::Array(element, length) => vec![(**element).clone(); *length as usize],
            Type::Record(id) if self.program.records[*id].union => self.program.records[*id].fields[..1].to_vec(),
            Type::Record(id) => self.program.records[*id].fields.clone(),
            _ => unreachable!("data hold no pointers"),
        };
        if self.dice.chance(20) {
            members.truncate(self.dice.index(members.len()) + 1);
        }
        let has_gaps = members.len() > 1 && self.sometimes(Feature::CForms, 40);
        let mut member = |ty: &Type| match has_gaps && self.dice.chance(40) {
            true => Kind::Omitted.of([]),
            false => self.initialiser(ty, number),
        };
        Kind::List.of(members.iter().map(&mut member).collect_vec())
    }

    fn record_copy(&mut self, out: &mut Block) -> Option<()> {
        let (source, ty) = self.record_place(None, false)?;
        match self.record_place(Some(&ty), true).filter(|(place, _)| *place != source) {
            Some((place, _)) => out.push(Stmt::set(place, source)),
            None if self.program.scalars(&ty).len() <= 24 => _ = self.variable(out, ty, source),
            None => return None,
        }
        Some(())
    }

    fn pointer(&mut self, out: &mut Block) -> Option<()> {
        let reach = self.reach(false, |_| true)?;
        let mut reach = self.advanced(reach);
        self.uses(Feature::Pointers);
        let declared = |builder: &Self, reach: &Reach| builder.program.typed(&reach.pointer).map(|typed| typed.ty);
        let other = self.reach(!reach.ty.read_only, |slot| *slot.ty.core() == reach.ty.to);
        if let Some(other) = other.filter(|other| declared(self, other) == declared(self, &reach)) {
            reach.pointer = Op::Ternary.of([self.condition(0), reach.pointer, other.pointer]);
            reach.length = reach.length.min(other.length);
        } else if self.program.typed(&Kind::Bytes.of([reach.pointer.clone()])).is_ok()
            && self.sometimes(Feature::ByteOffsets, 40)
        {
            let length = reach.length * self.program.size_of(&reach.ty.to);
            reach = Reach {
                pointer: Kind::Bytes.of([reach.pointer]),
                ty: Pointer { to: Scalar::UChar.into(), ..reach.ty },
                length,
            };
        }
        let ty = self.pointer_type(&reach);
        let root = self.temporary(out, ty, reach.pointer.clone());
        if reach.length > 1 && self.dice.chance(25) {
            out.push(Stmt::when(self.condition(0), vec![Stmt::update(root.clone(), Op::Add, Expr::int(1))]));
            reach.length -= 1;
        }
        let slot = reach.slot(root);
        self.use_slot(out, &slot);
        self.frame.slots.push(slot);
        Some(())
    }

    /// Writes to a slot or, failing that, folds a part of it, so that it is not there in vain.
    pub fn use_slot(&mut self, out: &mut Block, slot: &Slot) {
        let place = self.number_in(slot);
        if slot.writable && self.dice.chance(75) {
            let ty = self.num_of(&place);
            out.push(Stmt::update(place, if ty.scalar.is_float() { Op::Add } else { Op::Xor }, self.expr(ty, 1)));
        } else {
            self.fold(out, place);
        }
    }

    fn vector_store(&mut self, out: &mut Block) -> Option<()> {
        let lanes = self.num().lanes;
        let (ty, [offset, pointer]) = self.transfer(lanes, true)?;
        let store = Kind::Store(Transfer { lanes: ty.lanes, half: false, rounding: None });
        out.push(Stmt::Do(store.of([self.exact(ty, 2), offset, pointer])));
        Some(())
    }

    /// Splits a float, and stores one part in private or global memory.
    fn split(&mut self, out: &mut Block) -> Option<()> {
        let ty = Some(self.num()).filter(|ty| ty.scalar.is_float() && self.uses(Feature::PointerResults))?;
        let (split, value) = (self.dice.pick(Split::VARIANTS), self.exact(ty, 1));
        let stored = split.stored(ty);
        let place = match self.frame.id.clone().filter(|_| self.can_take_arguments() && self.dice.chance(40)) {
            Some(id) => self.buffer(stored, Supply::Output(self.items())).index(id),
            None => self.receive(out, stored, Expr::number(stored, 0)),
        };
        self.receive(out, ty, Kind::Split(split).of([value, place.address()]));
        Some(())
    }

    /// A condition for a branch, and whether the whole group takes it alike.
    pub fn branching(&mut self, build: impl FnOnce(&mut Self) -> Expr) -> (Expr, bool) {
        let together = self.frame.together && self.dice.chance(40);
        (if together { self.uniformly(build) } else { build(self) }, together)
    }

    fn arm(&mut self, together: bool, most: u32, exit: Option<Stmt>) -> Block {
        self.scoped(|builder, block| {
            builder.frame.together = together;
            if let Some(jump) = exit {
                builder.enter(vec![jump]);
            }
            builder.statements(block, most);
        })
    }

    /// Makes `jumps` legal, in place of outer ones that are spelled the same.
    pub fn enter(&mut self, jumps: Vec<Stmt>) {
        let together = self.frame.together;
        self.frame.exits.retain(|exit| !jumps.contains(&exit.jump));
        self.frame.exits.extend(jumps.into_iter().map(|jump| Exit { jump, together, barred: false }));
    }

    fn branch(&mut self, out: &mut Block) -> Option<()> {
        if self.frame.together && self.sometimes(Feature::Barriers, 25) {
            let condition = self.settled_condition(true);
            out.push(Stmt::when(condition, self.arm(true, 3, None)));
            return Some(());
        }
        let (condition, together) = match self.frame.local_id.clone().filter(|_| self.dice.chance(30)) {
            Some(id) => {
                let active = self.opaque(Scalar::UInt, 1, self.group_items().div_ceil(2).into());
                (id.op(self.dice.pick(&[Op::Lt, Op::Ge]), active), false)
            }
            None => self.branching(|builder| builder.condition(1)),
        };
        let then = self.arm(together, 3, None);
        let otherwise = if self.dice.chance(35) { self.arm(together, 2, None) } else { Block::new() };
        out.push(Stmt::If { condition, then, otherwise });
        Some(())
    }

    fn switch(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Switch);
        let (ty, spread) = (self.integer().times(1), self.dice.pick(&[4, 3, 4, 5, 8]));
        let (mut value, together) = self.branching(|builder| {
            let value = builder.varied(ty, 1);
            builder.bounded(value, spread)
        });
        let mut scale = 1;
        if self.dice.chance(25) {
            scale = self.dice.pick(&[3, 1000, -7, 1 << 32]);
            let ty = if scale < 1 << 32 { Num::INT } else { Scalar::Long.times(1) };
            value = value.cast(ty).op(Op::Mul, Expr::number(ty, scale));
        }
        let count = self.dice.between(2, spread.min(4));
        let (first, default) = (self.dice.below(spread), self.dice.below(count + 1));
        let mut arms = Vec::new();
        for index in 0..count {
            let label = (index != default).then_some(i64::from((first + index) % spread) * scale);
            let mut body = if self.dice.chance(10) { Block::new() } else { self.arm(together, 2, Some(Stmt::Break)) };
            body.extend((!body.is_empty() && self.dice.chance(65)).then_some(Stmt::Break));
            arms.push(Arm { label, body });
        }
        out.push(Stmt::Switch { value, arms });
        Some(())
    }

    fn labelled(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Goto);
        self.labels += 1;
        let (label, together) = (self.labels, self.frame.together && self.dice.chance(40));
        let body = self.scoped(|builder, block| {
            builder.frame.together = together;
            builder.enter(vec![Stmt::Goto(label)]);
            builder.statements(block, 2);
            builder.take_exit(block, &Exit { jump: Stmt::Goto(label), together, barred: false });
            builder.statements(block, 2);
        });
        out.push(Stmt::Labelled { label, body });
        Some(())
    }

    fn jump(&mut self, out: &mut Block) -> Option<()> {
        let exit = self.dice.maybe_pick(&self.frame.exits)?;
        self.uses(Feature::EarlyExits);
        self.take_exit(out, &exit);
        Some(())
    }

    fn take_exit(&mut self, out: &mut Block, exit: &Exit) {
        let ends_kernel = exit.jump == Stmt::Return(None) && self.frame.id.is_some();
        let condition = match exit.together {
            _ if exit.barred => self.settled_condition(false),
            true if self.frame.together && !ends_kernel && self.dice.chance(40) => self.uniformly(|it| it.condition(0)),
            true => self.settled_condition(false),
            // Those that return store nothing, so only one does.
            false if ends_kernel => {
                let id = self.frame.id.clone().expect("this is a kernel");
                id.op(Op::Eq, self.opaque(Scalar::UInt, 1, self.items().into()))
            }
            false => self.condition(0),
        };
        out.push(Stmt::when(condition, vec![exit.jump.clone()]));
        if self.dice.chance(70) {
            self.assignment(out);
        }
    }

    /// Brings a value into scope that later statements should read.
    pub fn receive(&mut self, out: &mut Block, ty: Num, value: Expr) -> Expr {
        let root = self.temporary(out, ty, value);
        self.frame.slots.push(Slot::mutable(root.clone(), ty, Fate::Pinned));
        root
    }
}
