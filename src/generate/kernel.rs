//! The usual shape of case: one kernel with its NDRange, inputs and outputs, launched on a few sets of data.

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::{Builder, Fate, Frame, Slot};
use super::interface::Supply;
use crate::case::{Action, Case, Code, Launch, Range};
use crate::ir::{
    Block, Expr, Function, Global, Kernel, Kind, Num, Op, Query, Rounding, Scalar, Space, Stmt, Transfer, Type,
};

#[derive(Clone, Copy)]
enum Member {
    Array,
    Struct,
    AnyNumber,
    Integer,
}

impl Builder<'_> {
    pub fn kernel_case(&mut self) -> Case {
        let cooperates = self.cooperates();
        self.choose_range(cooperates);
        // Compilers that split vectors into lanes take many times longer over wide ones.
        let is_heavy = self.items() > 64 || self.widths.iter().any(|&lanes| lanes > 4);
        self.budget = self.dice.between(5, if is_heavy { 9 } else { 24 });
        self.kernel(cooperates, |_, _| {});
        self.launched()
    }

    pub fn cooperates(&self) -> bool {
        use Feature::{AsyncCopies, Atomics, Barriers, Collectives, LocalMemory, Tiles};
        [LocalMemory, Barriers, Atomics, AsyncCopies, Collectives, Tiles].into_iter().any(|feature| self.has(feature))
    }

    /// The case that launches the kernel just built.
    pub fn launched(&mut self) -> Case {
        let mut case = Case::new(Code::Text(Vec::new()));
        let is_dear = [Feature::LongLoops, Feature::Large, Feature::Chains, Feature::SubGroups]
            .iter()
            .any(|it| self.used.contains(it))
            || !self.given.is_empty();
        let sets = if is_dear { 1 } else { (64 / self.items()).clamp(1, 3) };
        for _ in 0..self.dice.between(sets.min(2), sets) {
            let launch = Launch { kernel: "k".into(), range: self.range.clone(), args: self.input_set(&mut case) };
            case.steps.push(Action::Launch(launch).into());
        }
        Case { code: Code::Ir(std::mem::take(&mut self.program)), ..case }
    }

    fn choose_range(&mut self, cooperates: bool) {
        let (mut local, mut groups) = (Vec::new(), Vec::new());
        if self.uses(Feature::Dimensions) {
            let dimensions = self.dice.between(2, 3);
            local.extend((0..dimensions).map(|d| self.dice.between(1, if d == 0 { 6 - dimensions } else { 2 })));
            groups.resize(local.len(), 1);
            (0..2).for_each(|_| groups[self.dice.index(local.len())] = 2);
        } else {
            let size = self.dice.weighted(&[
                (8, 4),
                (8, 8),
                (5, 1),
                (2, 2),
                (3, 3),
                (2, 5),
                (2, 7),
                (4, 16),
                (1, 17),
                (1, 32),
                (1, 0),
            ]);
            local.push(if size == 0 { self.dice.pick(&[64, 65, 128, 256]) } else { size });
            groups.push(self.dice.between(if size == 1 { 4 } else { 1 }, (24 / local[0]).clamp(1, 8)));
        }
        let mut global = local.iter().zip(&groups).map(|(size, count)| u64::from(size * count)).collect_vec();
        let unspecified = !cooperates && self.uses(Feature::UnspecifiedSize);
        if !cooperates && !unspecified && local[0] > 1 && self.uses(Feature::NonUniform) {
            global[0] += u64::from(self.dice.between(1, local[0] - 1));
        }
        let offset = self
            .uses(Feature::GlobalOffsets)
            .then(|| global.iter().map(|_| self.dice.pick(&[1, 0, 3, 16, 70_000])).collect());
        self.range =
            Range { global, offset, local: (!unspecified).then(|| local.into_iter().map(u64::from).collect()) };
    }

    /// Starts a kernel's frame, and gives the work-item's number.
    pub fn begin_kernel(&mut self, body: &mut Block) -> Expr {
        self.frame = Frame { repeats: 1, ..Frame::default() };
        self.params.clear();
        let id = |d: u8| match self.range.offset {
            Some(_) => Query::GlobalId.at(d).op(Op::Sub, Query::GlobalOffset.at(d)),
            None => Query::GlobalId.at(d),
        };
        let id = self.temporary(body, Num::UINT, self.linear(id, Query::GlobalSize));
        self.frame.slots.push(Slot { below: Some(self.items()), ..Slot::input(id.clone(), Num::UINT, false) });
        self.frame.id = Some(id.clone());
        id
    }

    /// Declares a sink for scalars and one for each vector width, wide enough for the case's types.
    pub fn declare_sinks(&mut self, body: &mut Block, id: &Expr) {
        let size = self.integers.iter().chain(&self.floats).map(|scalar| scalar.size()).fold(4, u32::max);
        let scalars = vec![1; self.dice.between(1, 2) as usize];
        for lanes in scalars.into_iter().chain(self.widths.clone()) {
            let ty = Scalar::integer(size, false).times(lanes);
            let start = if self.frame.sinks.is_empty() { id.clone() } else { Expr::number(ty, 0) };
            let sink = self.temporary(body, ty, start);
            self.frame.sinks.push((sink, ty));
        }
    }

    pub fn end_kernel(&mut self, name: &str, body: Block, required_size: Option<[u64; 3]>) {
        let body = [std::mem::take(&mut self.hoisted), body].concat();
        let params = self.params.iter().map(|param| param.var).collect();
        let kernel = Some(Kernel { name: name.into(), required_size });
        self.add_function(Function::new(kernel, params, Type::Void, body));
    }

    /// `opening` adds statements before those that the budget pays for.
    pub fn kernel(&mut self, cooperates: bool, opening: impl FnOnce(&mut Self, &mut Block)) {
        let mut body = Block::new();
        let id = self.begin_kernel(&mut body);
        self.declare_sinks(&mut body, &id);
        if cooperates {
            let local_id =
                self.temporary(&mut body, Num::UINT, self.linear(|d| Query::LocalId.at(d), Query::LocalSize));
            self.frame
                .slots
                .push(Slot { below: Some(self.group_items()), ..Slot::input(local_id.clone(), Num::UINT, false) });
            self.frame.local_id = Some(local_id);
            self.frame.together = true;
            self.share_memory(&mut body);
        }
        self.enter(vec![Stmt::Return(None)]);
        let statements = self.scoped(|builder, block| {
            builder.item_inputs(block, &id);
            builder.shared_inputs(block);
            builder.declaration(block);
            opening(builder, block);
            let exchange_at = builder.dice.below(builder.budget);
            let mut exchanged = !cooperates;
            while builder.budget > 0 {
                builder.statement(block);
                if !exchanged && builder.budget <= exchange_at {
                    exchanged = true;
                    builder.tiled(block).or_else(|| builder.exchange(block)).or_else(|| builder.lone_barrier(block));
                }
            }
            if builder.uses(Feature::LongLoops) {
                builder.long_loop(block, id.clone());
            }
            builder.store_variables(block, &id);
        });
        body.extend(statements);
        for (sink, ty) in self.frame.sinks.clone() {
            body.push(Stmt::set(self.buffer(ty, Supply::Output(self.items())).index(id.clone()), sink));
        }
        if !self.params.iter().any(|param| param.supply == Supply::Alias) && !cooperates && self.uses(Feature::Restrict)
        {
            for param in &self.params {
                let var = &mut self.program.variables[param.var];
                var.restrict = var.ty.as_pointer().is_some() && var.spelling.is_none();
            }
        }
        let local = self.range.local.clone().filter(|_| self.range.is_uniform() && self.uses(Feature::RequiredSize));
        self.end_kernel("k", body, local.map(|local| [0, 1, 2].map(|d| local.get(d).copied().unwrap_or(1))));
    }

    /// Gives up to two variables an output of their own, so that a wrong value points at its cause.
    fn store_variables(&mut self, out: &mut Block, id: &Expr) {
        let unread = |slot: &Slot| slot.fate == Fate::Unread && slot.ty.as_num().is_some();
        for at in self.frame.slots.iter().positions(unread).take(2).collect_vec() {
            self.frame.slots[at].fate = Fate::Settled;
            let Slot { root, ty, .. } = self.frame.slots[at].clone();
            out.push(Stmt::set(self.buffer(ty, Supply::Output(self.items())).index(id.clone()), root));
        }
    }

    fn add_used(&mut self, out: &mut Block, slot: Slot) {
        self.use_slot(out, &slot);
        self.frame.slots.push(slot);
    }

    /// Data of which each work-item has its own.
    fn item_inputs(&mut self, out: &mut Block, id: &Expr) {
        let items = self.items();
        for _ in 0..self.dice.between(2, 3) {
            let ty = self.num();
            let value = self.buffer(ty, Supply::Input(items)).index(id.clone());
            match self.dice.chance(70) {
                true => _ = self.variable(out, ty, value),
                false => self.frame.slots.push(Slot::input(value, ty, false)),
            }
        }
        if [Feature::Pointers, Feature::ByteOffsets, Feature::Vload, Feature::Aliasing].iter().any(|&it| self.has(it)) {
            let (ty, length) =
                (Type::from(self.scalar()), self.dice.pick(if items > 32 { &[2, 4] } else { &[4, 3, 8, 17] }));
            let mut buffers = vec![self.buffer(ty.clone(), Supply::State(items * length))];
            if self.uses(Feature::Aliasing) {
                buffers.push(self.buffer(ty.clone(), Supply::Alias));
            }
            for buffer in buffers {
                let by_bytes = self.sometimes(Feature::ByteOffsets, 70);
                let own = self.moved(buffer, &ty, id.clone().op(Op::Mul, Expr::uint(length)), by_bytes);
                let root = self.temporary(out, ty.clone().pointer(Space::Global, false), own);
                self.add_used(out, Slot::mutable(root, ty.clone(), Fate::Settled).spanning(length));
            }
        }
        if self.sometimes(Feature::StructArguments, 50) {
            let ty = self.argument_struct(2048 / items.max(16));
            let own = self.buffer(ty.clone(), Supply::State(items)).index(id.clone());
            self.add_used(out, Slot::mutable(own, ty, Fate::Settled));
        }
        if self.uses(Feature::ProgramGlobals) {
            let ty = self.data_type(32, 1);
            let first = self.initialiser(&ty, &mut Self::constant);
            let var = self.program.declare(ty.clone().array(items), Space::Global);
            self.program.globals.push(Global { var, init: Kind::List.of([first]) });
            self.add_used(out, Slot::mutable(Expr::var(var).index(id.clone()), ty, Fate::Pinned));
        }
    }

    /// Data that all work-items read.
    pub fn shared_inputs(&mut self, out: &mut Block) {
        for _ in 0..self.dice.between(1, 2) {
            let ty = self.num();
            let value = self.parameter(ty, Supply::Value);
            self.frame.slots.push(Slot::input(value, ty, true));
        }
        if self.uses(Feature::StructArguments) {
            let room = self.dice.pick(&[32, 1, 8, 64, 128, 300]);
            let ty = self.argument_struct(room);
            let value = self.parameter(ty.clone(), Supply::Value);
            let slot = if self.dice.chance(25) {
                Slot::mutable(value, ty, Fate::Settled)
            } else {
                Slot::input(value, ty, true)
            };
            (0..2).for_each(|_| self.use_slot(out, &Slot { writable: false, ..slot.clone() }));
            self.add_used(out, slot);
        }
        if !self.has(Feature::Host) && self.uses(Feature::ConstantBuffers) {
            let ty = if self.sometimes(Feature::StructArguments, 50) {
                self.argument_struct(64)
            } else {
                self.data_type(64, 0)
            };
            let length = self.dice.pick(&[4, 1, 2, 7, 16, 33]);
            let pointer = self.parameter(ty.clone().pointer(Space::Constant, true), Supply::Input(length));
            self.add_used(out, Slot::input(pointer, ty, true).spanning(length));
        }
        if self.uses(Feature::ConstantTables) {
            let ty = self.data_type(32, 1).array(self.dice.pick(&[4, 2, 5, 8, 16]));
            let (init, var) =
                (self.initialiser(&ty, &mut Self::constant), self.program.declare(ty.clone(), Space::Constant));
            self.program.globals.push(Global { var, init });
            self.add_used(out, Slot::input(Expr::var(var), ty, true));
        }
    }

    /// A struct of about `room` bytes, with members of mixed sizes so that it has padding.
    fn argument_struct(&mut self, room: u32) -> Type {
        fn member(builder: &mut Builder, room: u32, nests: bool) -> Type {
            let scalar = if room < 8 { Scalar::Char } else { builder.dice.pick(&Scalar::INTEGERS) };
            match builder.dice.weighted(&[
                (2, Member::Array),
                (1, Member::Struct),
                (1, Member::AnyNumber),
                (2, Member::Integer),
            ]) {
                Member::Array if room >= 16 => {
                    Type::from(scalar).array(builder.dice.between(2, (room / scalar.size()).min(40)))
                }
                Member::Struct if room >= 16 && nests => {
                    builder.struct_type(room, 3, |builder, room| member(builder, room, false))
                }
                Member::AnyNumber if room >= 8 => builder.data_type(room.min(32), 0),
                _ => scalar.into(),
            }
        }
        self.struct_type(room, room.min(6), |builder, room| member(builder, room, true))
    }

    /// Loads halves from a buffer of their own, and stores others to a second.
    pub fn halves(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.id.clone().filter(|_| self.can_take_arguments())?;
        self.uses(Feature::Halves);
        let lanes = self.num().lanes;
        let (ty, count) = (Scalar::Float.times(lanes), self.items() * u32::from(lanes));
        let transfer = Transfer { lanes, half: true, rounding: None };
        let load = Kind::Load(transfer).of([id.clone(), self.buffer(Scalar::UShort, Supply::Halves(count))]);
        self.receive(out, ty, load);
        let rounding = self.dice.chance(70).then(|| self.dice.pick(Rounding::VARIANTS));
        let operands = [self.exact(ty, 1), id, self.buffer(Scalar::UShort, Supply::Output(count))];
        out.push(Stmt::Do(Kind::Store(Transfer { rounding, ..transfer }).of(operands)));
        Some(())
    }
}
