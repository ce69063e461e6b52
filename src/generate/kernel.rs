//! The usual shape of a case: one kernel with its NDRange, inputs and outputs, launched on a few sets of data.

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState, Frame};
use super::interface::ArgSource;
use crate::case::{Action, Case, Code, Launch, Range};
use crate::ir::{
    Block, Expr, Function, Global, Kernel, Kind, Num, Op, Query, Rounding, Scalar, Space, Stmt, Type, VectorAccess,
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
        let synchronises = self.uses_group_features();
        self.choose_range(synchronises);
        // Compilers that scalarise vectors take many times longer on wide vectors.
        let is_expensive = self.items() > 64 || self.widths.iter().any(|&lanes| lanes > 4);
        self.budget = self.dice.between(5, if is_expensive { 9 } else { 24 });
        self.kernel(synchronises, |_, _| {});
        self.finish_case()
    }

    pub fn uses_group_features(&self) -> bool {
        use Feature::{AsyncCopies, Atomics, Barriers, Collectives, LocalMemory, Tiles};
        [LocalMemory, Barriers, Atomics, AsyncCopies, Collectives, Tiles].into_iter().any(|feature| self.has(feature))
    }

    /// Returns a case that launches the kernel that was just built.
    pub fn finish_case(&mut self) -> Case {
        let mut case = Case::new(Code::Text(Vec::new()));
        let has_any = |features: &[Feature]| features.iter().any(|it| self.used.contains(it));
        let is_expensive =
            has_any(&[Feature::LongLoops, Feature::Large, Feature::SubGroups]) || !self.fixed_args.is_empty();
        // A launch costs a driver far less than the build, but the reference runs every work-item.
        let work_items = if has_any(&[Feature::ArrayLoops]) { 24 } else { 128 };
        let launches = if is_expensive { 1 } else { (work_items / self.items()).clamp(1, 4) };
        for _ in 0..launches {
            let launch = Launch { kernel: "k".into(), range: self.range.clone(), args: self.launch_args(&mut case) };
            case.steps.push(Action::Launch(launch).into());
        }
        case.code = Code::Ir(std::mem::take(&mut self.program));
        if !is_expensive {
            self.steer_data_to_limits(&mut case);
        }
        case
    }

    fn choose_range(&mut self, synchronises: bool) {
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
        let unspecified = !synchronises && self.uses(Feature::UnspecifiedSize);
        if !synchronises && !unspecified && local[0] > 1 && self.uses(Feature::NonUniform) {
            global[0] += u64::from(self.dice.between(1, local[0] - 1));
        }
        let offset = self
            .uses(Feature::GlobalOffsets)
            .then(|| global.iter().map(|_| self.dice.pick(&[1, 0, 3, 16, 70_000])).collect());
        self.range =
            Range { global, offset, local: (!unspecified).then(|| local.into_iter().map(u64::from).collect()) };
    }

    /// Starts a kernel's frame, and returns the work-item's linear id.
    pub fn begin_kernel(&mut self, body: &mut Block) -> Expr {
        self.frame = Frame { max_executions: 1, ..Frame::default() };
        self.params.clear();
        let id = |d: u8| match self.range.offset {
            Some(_) => Query::GlobalId.at(d).op(Op::Sub, Query::GlobalOffset.at(d)),
            None => Query::GlobalId.at(d),
        };
        let id = self.temporary(body, Num::UINT, self.linear_id(id, Query::GlobalSize));
        self.frame
            .bindings
            .push(Binding { upper_bound: Some(self.items()), ..Binding::input(id.clone(), Num::UINT, false) });
        self.frame.id = Some(id.clone());
        id
    }

    /// Declares one or two scalar checksums and one for each vector width, all wide enough for the case's types.
    pub fn declare_checksums(&mut self, body: &mut Block, id: &Expr) {
        let size = self.integers.iter().chain(&self.floats).map(|scalar| scalar.size()).fold(4, u32::max);
        let scalars = vec![1; self.dice.between(1, 2) as usize];
        for lanes in scalars.into_iter().chain(self.widths.clone()) {
            let ty = Scalar::integer(size, false).with_lanes(lanes);
            let start = if self.frame.checksums.is_empty() { id.clone() } else { Expr::number(ty, 0) };
            let checksum = self.temporary(body, ty, start);
            self.frame.checksums.push((checksum, ty));
        }
    }

    pub fn end_kernel(&mut self, name: &str, body: Block, required_size: Option<[u64; 3]>) {
        let body = [std::mem::take(&mut self.local_declarations), body].concat();
        let params = self.params.iter().map(|param| param.var).collect();
        let kernel = Some(Kernel { required_size, ..Kernel::named(name) });
        self.add_function(Function::new(kernel, params, Type::Void, body));
    }

    /// Builds the kernel `k`. `prologue` adds statements before the random statements that use up the budget.
    pub fn kernel(&mut self, synchronises: bool, prologue: impl FnOnce(&mut Self, &mut Block)) {
        let mut body = Block::new();
        let id = self.begin_kernel(&mut body);
        self.declare_checksums(&mut body, &id);
        if synchronises {
            let local_id =
                self.temporary(&mut body, Num::UINT, self.linear_id(|d| Query::LocalId.at(d), Query::LocalSize));
            self.frame.bindings.push(Binding {
                upper_bound: Some(self.group_items()),
                ..Binding::input(local_id.clone(), Num::UINT, false)
            });
            self.frame.local_id = Some(local_id);
            self.frame.convergent = true;
            self.declare_shared_memory(&mut body);
        }
        self.allow_jumps(vec![Stmt::Return(None)]);
        let statements = self.scoped(|builder, block| {
            builder.item_inputs(block, &id);
            builder.shared_inputs(block);
            builder.declaration(block);
            prologue(builder, block);
            let exchange_at = builder.dice.below(builder.budget);
            let mut exchanged = !synchronises;
            while builder.budget > 0 {
                builder.statement(block);
                if !exchanged && builder.budget <= exchange_at {
                    exchanged = true;
                    builder
                        .tiled_statements(block)
                        .or_else(|| builder.exchange(block))
                        .or_else(|| builder.standalone_barrier(block));
                }
            }
            if builder.uses(Feature::LongLoops) {
                builder.long_loop(block, id.clone());
            }
            builder.store_variables(block, &id);
        });
        body.extend(statements);
        for (checksum, ty) in self.frame.checksums.clone() {
            body.push(Stmt::set(self.buffer(ty, ArgSource::Output(self.items())).index(id.clone()), checksum));
        }
        if !self.params.iter().any(|param| param.arg_source == ArgSource::Alias)
            && !synchronises
            && self.uses(Feature::Restrict)
        {
            for param in &self.params {
                let var = &mut self.program.variables[param.var];
                var.restrict = var.ty.as_pointer().is_some() && var.spelling.is_none();
            }
        }
        let local = self.range.local.clone().filter(|_| self.range.is_uniform() && self.uses(Feature::RequiredSize));
        self.end_kernel("k", body, local.map(|local| [0, 1, 2].map(|d| local.get(d).copied().unwrap_or(1))));
    }

    /// Stores up to two unread variables to separate outputs, so that a wrong value is easy to trace to its cause.
    fn store_variables(&mut self, out: &mut Block, id: &Expr) {
        let unread =
            |binding: &Binding| binding.checksum_state == ChecksumState::Unread && binding.ty.as_num().is_some();
        for at in self.frame.bindings.iter().positions(unread).take(2).collect_vec() {
            self.frame.bindings[at].checksum_state = ChecksumState::NeverAdded;
            let Binding { root, ty, .. } = self.frame.bindings[at].clone();
            out.push(Stmt::set(self.buffer(ty, ArgSource::Output(self.items())).index(id.clone()), root));
        }
    }

    pub fn bind_and_use(&mut self, out: &mut Block, binding: Binding) {
        self.use_binding(out, &binding);
        self.frame.bindings.push(binding);
    }

    /// Adds the inputs of which each work-item has its own part.
    fn item_inputs(&mut self, out: &mut Block, id: &Expr) {
        let items = self.items();
        for _ in 0..self.dice.between(2, 3) {
            let ty = self.num();
            let value = self.buffer(ty, ArgSource::Input(items)).index(id.clone());
            match self.dice.chance(70) {
                true => _ = self.variable(out, ty, value),
                false => self.frame.bindings.push(Binding::input(value, ty, false)),
            }
        }
        if [Feature::Pointers, Feature::ByteOffsets, Feature::Vload, Feature::Aliasing].iter().any(|&it| self.has(it)) {
            let (ty, length) =
                (Type::from(self.scalar()), self.dice.pick(if items > 32 { &[2, 4] } else { &[4, 3, 8, 17] }));
            let mut buffers = vec![self.buffer(ty.clone(), ArgSource::InOut(items * length))];
            if self.uses(Feature::Aliasing) {
                buffers.push(self.buffer(ty.clone(), ArgSource::Alias));
            }
            for buffer in buffers {
                let by_bytes = self.sometimes(Feature::ByteOffsets, 70);
                let own = self.offset_pointer(buffer, &ty, id.clone().op(Op::Mul, Expr::uint(length)), by_bytes);
                let root = self.temporary(out, ty.clone().pointer(Space::Global, false), own);
                self.bind_and_use(
                    out,
                    Binding::mutable(root, ty.clone(), ChecksumState::NeverAdded).with_length(length),
                );
            }
        }
        if self.sometimes(Feature::StructArguments, 50) {
            let ty = self.argument_struct(2048 / items.max(16));
            let own = self.buffer(ty.clone(), ArgSource::InOut(items)).index(id.clone());
            self.bind_and_use(out, Binding::mutable(own, ty, ChecksumState::NeverAdded));
        }
        if self.uses(Feature::ProgramGlobals) {
            let ty = self.data_type(32, 1);
            let first = self.initialiser(&ty, &mut Self::constant);
            let var = self.program.declare(ty.clone().array(items), Space::Global);
            self.program.globals.push(Global { var, init: Kind::List.of([first]) });
            self.bind_and_use(out, Binding::mutable(Expr::var(var).index(id.clone()), ty, ChecksumState::AlwaysAdded));
        }
    }

    /// Adds the inputs that all work-items read.
    pub fn shared_inputs(&mut self, out: &mut Block) {
        for _ in 0..self.dice.between(1, 2) {
            let ty = self.num();
            let value = self.parameter(ty, ArgSource::Value);
            self.frame.bindings.push(Binding::input(value, ty, true));
        }
        if self.uses(Feature::StructArguments) {
            let max_bytes = self.dice.pick(&[32, 1, 8, 64, 128, 300]);
            let ty = self.argument_struct(max_bytes);
            let value = self.parameter(ty.clone(), ArgSource::Value);
            let binding = if self.dice.chance(25) {
                Binding::mutable(value, ty, ChecksumState::NeverAdded)
            } else {
                Binding::input(value, ty, true)
            };
            (0..2).for_each(|_| self.use_binding(out, &Binding { writable: false, ..binding.clone() }));
            self.bind_and_use(out, binding);
        }
        if !self.has(Feature::Host) && self.uses(Feature::ConstantBuffers) {
            let ty = if self.sometimes(Feature::StructArguments, 50) {
                self.argument_struct(64)
            } else {
                self.data_type(64, 0)
            };
            let length = self.dice.pick(&[4, 1, 2, 7, 16, 33]);
            let pointer = self.parameter(ty.clone().pointer(Space::Constant, true), ArgSource::Input(length));
            self.bind_and_use(out, Binding::input(pointer, ty, true).with_length(length));
        }
        if self.uses(Feature::ConstantTables) {
            let ty = self.data_type(32, 1).array(self.dice.pick(&[4, 2, 5, 8, 16]));
            let (init, var) =
                (self.initialiser(&ty, &mut Self::constant), self.program.declare(ty.clone(), Space::Constant));
            self.program.globals.push(Global { var, init });
            self.bind_and_use(out, Binding::input(Expr::var(var), ty, true));
        }
        if self.uses(Feature::AddressConstants) {
            self.address_constants(out);
        }
    }

    /// Returns a struct type of about `max_bytes` bytes, with members of mixed sizes so that it has padding.
    fn argument_struct(&mut self, max_bytes: u32) -> Type {
        fn member(builder: &mut Builder, max_bytes: u32, nests: bool) -> Type {
            let scalar = if max_bytes < 8 { Scalar::Char } else { builder.dice.pick(&Scalar::INTEGERS) };
            match builder.dice.weighted(&[
                (2, Member::Array),
                (1, Member::Struct),
                (1, Member::AnyNumber),
                (2, Member::Integer),
            ]) {
                Member::Array if max_bytes >= 16 => {
                    Type::from(scalar).array(builder.dice.between(2, (max_bytes / scalar.size()).min(40)))
                }
                Member::Struct if max_bytes >= 16 && nests => {
                    builder.struct_type(max_bytes, 3, |builder, max_bytes| member(builder, max_bytes, false))
                }
                Member::AnyNumber if max_bytes >= 8 => builder.data_type(max_bytes.min(32), 0),
                _ => scalar.into(),
            }
        }
        self.struct_type(max_bytes, max_bytes.min(6), |builder, max_bytes| member(builder, max_bytes, true))
    }

    /// Loads halves from one new buffer, and stores other halves to a second new buffer.
    pub fn half_load_and_store(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.id.clone().filter(|_| self.can_take_arguments())?;
        self.uses(Feature::Halves);
        let lanes = self.num().lanes;
        let (ty, count) = (Scalar::Float.with_lanes(lanes), self.items() * u32::from(lanes));
        let transfer = VectorAccess { lanes, half: true, rounding: None };
        let load = Kind::Load(transfer).of([id.clone(), self.buffer(Scalar::UShort, ArgSource::Halves(count))]);
        self.bind_result(out, ty, load);
        let rounding = self.dice.chance(70).then(|| self.dice.pick(Rounding::VARIANTS));
        let operands = [self.exact_expr(ty, 1), id, self.buffer(Scalar::UShort, ArgSource::Output(count))];
        out.push(Stmt::Do(Kind::Store(VectorAccess { rounding, ..transfer }).of(operands)));
        Some(())
    }
}
