//! The state of a case under construction: its enabled features (swarm testing), and the variables in scope.

use std::collections::BTreeSet;

use itertools::Itertools;
use strum::VariantArray;

use super::dice::Dice;
use super::interface::Param;
use super::spirv::draw_forms;
use super::{Feature, Selection};
use crate::case::{Arg, Buffer, Range};
use crate::ir::{Atomic, Block, Expr, Fence, Num, Op, Program, Record, Scalar, Space, SpirvForms, Stmt, Type, VarId};

#[derive(Clone, Copy)]
enum DataType {
    Number,
    Array,
    Struct,
    Union,
}

/// Whether a binding's value must be added to a checksum at the end of its scope in order to reach the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChecksumState {
    /// The binding was written after its last read, so its value is added.
    Unread,
    Read,
    /// The value is always added, because writes to parts of the binding or through pointers are not tracked.
    AlwaysAdded,
    /// The value is never added: the binding is an input or an output, or points to an object that is tracked itself.
    NeverAdded,
}

/// A variable, parameter or buffer element that is in scope, and that expressions can read.
#[derive(Clone)]
pub struct Binding {
    /// An lvalue of type `ty` or, if `length` is set, a pointer to `length` objects of type `ty`.
    pub root: Expr,
    pub ty: Type,
    pub length: Option<u32>,
    pub writable: bool,
    /// Whether the value is the same for the whole work-group. A uniform binding is never writable.
    pub uniform: bool,
    /// An exclusive upper bound on a loop counter or work-item id that is known not to be negative.
    pub upper_bound: Option<u32>,
    pub checksum_state: ChecksumState,
}

impl Binding {
    pub fn input(root: Expr, ty: impl Into<Type>, uniform: bool) -> Binding {
        Binding {
            root,
            ty: ty.into(),
            length: None,
            writable: false,
            uniform,
            upper_bound: None,
            checksum_state: ChecksumState::NeverAdded,
        }
    }

    pub fn mutable(root: Expr, ty: impl Into<Type>, checksum_state: ChecksumState) -> Binding {
        Binding { writable: true, checksum_state, ..Binding::input(root, ty, false) }
    }

    pub fn with_length(self, length: u32) -> Binding {
        Binding { length: Some(length), ..self }
    }
}

/// Shared memory with one element for each work-item of a group.
#[derive(Clone)]
pub struct Tile {
    pub root: Expr,
    pub ty: Type,
    pub fence: Fence,
}

/// Two words that the work-group may update with atomic operations of one family.
#[derive(Clone)]
pub struct Counters {
    pub root: Expr,
    pub scalar: Scalar,
    pub family: Atomic,
}

/// A `break`, `continue`, `goto` or `return` that is legal at the current point.
#[derive(Clone)]
pub struct Exit {
    pub jump: Stmt,
    /// Whether the whole work-group must take the jump together, because barriers may follow.
    pub convergent: bool,
    /// Whether the jump must never be taken, because it would skip a barrier that protects memory.
    pub never_taken: bool,
}

/// The generator's context at the current point of the function being built.
#[derive(Clone, Default)]
pub struct Frame {
    pub bindings: Vec<Binding>,
    /// Unsigned variables that accumulate values, and that end up in the output.
    pub checksums: Vec<(Expr, Num)>,
    /// Earlier expressions that are still valid here, and can be repeated as common subexpressions.
    pub recent: Vec<(Expr, Num)>,
    pub exits: Vec<Exit>,
    /// The tiles that no enclosing statement is using.
    pub tiles: Vec<Tile>,
    pub counters: Vec<Counters>,
    /// The work-item's linear id, counted from 0, in the NDRange. Only a kernel's frame has this id.
    pub id: Option<Expr>,
    /// The work-item's linear id in its work-group.
    pub local_id: Option<Expr>,
    /// Whether the whole work-group reaches this point together, and barriers may be generated here.
    pub convergent: bool,
    pub depth: u32,
    /// An upper bound on how many times one work-item executes this point.
    pub max_executions: u32,
}

pub struct Builder<'a> {
    pub dice: Dice<'a>,
    pub used: BTreeSet<Feature>,
    /// The names of the fold and loop families that the case has used.
    pub families: BTreeSet<&'static str>,
    /// The variables that live conditions test.
    pub probes: Vec<Expr>,
    pub program: Program,
    pub frame: Frame,
    /// The parameters of the kernel being built.
    pub params: Vec<Param>,
    /// The arguments of the parameters whose source is `ArgSource::Fixed`.
    pub fixed_args: Vec<Arg>,
    /// The buffers that `fixed_args` refer to.
    pub fixed_buffers: Vec<(String, Buffer)>,
    pub range: Range,
    pub integers: Vec<Scalar>,
    pub floats: Vec<Scalar>,
    pub widths: Vec<u8>,
    pub builtins: Vec<Op>,
    /// Operators that this case does not use, so that the other operators are combined more often.
    pub disabled_operators: Vec<Op>,
    /// Declarations of local memory, which go at the top of the kernel.
    pub local_declarations: Block,
    /// How many more statements to generate.
    pub budget: u32,
    pub labels: u32,
    /// Whether expressions may use only values that are uniform across the work-group.
    pub uniform_only: bool,
    /// Whether the leaves of expressions must be literals.
    pub literals_only: bool,
    pub spirv_forms: SpirvForms,
    /// Whether most values are small, so that signed arithmetic seldom overflows and needs no repair.
    pub small_values: bool,
    pub has_stock_kernels: bool,
    pub selection: &'a Selection,
    pub enabled: BTreeSet<Feature>,
}

impl<'a> Builder<'a> {
    pub fn new(mut dice: Dice<'a>, selection: &'a Selection, host: bool) -> Builder<'a> {
        let mut enabled = BTreeSet::new();
        for &feature in Feature::VARIANTS {
            let drawn = dice.chance(feature.percent(host));
            if selection.wants(feature).map_or(drawn, |wanted| wanted && (!host || feature.percent(host) > 0)) {
                enabled.insert(feature);
            }
        }
        // Devices tend to support both SVM and SPIR-V or neither, so combining the two makes older devices skip no more
        // cases.
        if enabled.contains(&Feature::Svm) && selection.wants(Feature::Spirv).is_none() && dice.chance(42) {
            enabled.insert(Feature::Spirv);
        }
        for (feature, prerequisite) in [
            (Feature::Tiles, Feature::Barriers),
            (Feature::Tiles, Feature::LocalMemory),
            (Feature::SpirvBackend, Feature::Spirv),
            (Feature::SpirvDirect, Feature::Spirv),
            (Feature::SpecConstants, Feature::Spirv),
            (Feature::SpecConstants, Feature::SpirvDirect),
            (Feature::ExplicitAtomics, Feature::Atomics),
            (Feature::WideAtomics, Feature::Atomics),
            (Feature::HalfArithmetic, Feature::Floats),
            (Feature::FloatAtomics, Feature::Floats),
            (Feature::FloatAtomics, Feature::Atomics),
            (Feature::FloatAtomics, Feature::ExplicitAtomics),
            (Feature::AddressConstants, Feature::ConstantTables),
            (Feature::AddressConstants, Feature::StoredPointers),
            (Feature::EndlessLoops, Feature::Loops),
            (Feature::Usm, Feature::Svm),
        ] {
            if selection.wants(prerequisite) == Some(false) && selection.wants(feature).is_none() {
                enabled.remove(&feature);
            }
        }
        if enabled.contains(&Feature::WideAtomics) && selection.wants(Feature::Atomics).is_none() {
            enabled.insert(Feature::Atomics);
        }
        if selection.wants(Feature::HugeBuffers).is_none() {
            enabled.remove(&Feature::HugeBuffers);
        }
        // A case has one kind of shared memory.
        if enabled.contains(&Feature::Usm) {
            let asks_for_svm = selection.wants(Feature::Svm) == Some(true)
                && (selection.wants(Feature::Usm).is_none() || dice.chance(50));
            enabled.remove(if asks_for_svm { &Feature::Usm } else { &Feature::Svm });
        }
        if enabled.contains(&Feature::SubDevices) && selection.wants(Feature::Queues).is_none() {
            enabled.insert(Feature::Queues);
        }
        if enabled.contains(&Feature::Programs) && selection.wants(Feature::Link).is_none() && dice.chance(50) {
            enabled.insert(Feature::Link);
        }
        if enabled.contains(&Feature::SpecConstants) {
            enabled.insert(Feature::SpirvDirect);
        }
        if selection.wants(Feature::SpirvDirect) == Some(true) {
            enabled.remove(&Feature::Printf);
        }
        let has = |feature: Feature| enabled.contains(&feature);
        let spirv_forms = if has(Feature::SpirvDirect) {
            draw_forms(&mut dice, has(Feature::SpecConstants))
        } else {
            SpirvForms::new()
        };
        let integers = (0..dice.between(2, 5)).map(|_| dice.pick(&Scalar::INTEGERS)).collect();
        let floats = [
            (Feature::Floats, Scalar::Float),
            (Feature::Doubles, Scalar::Double),
            (Feature::HalfArithmetic, Scalar::Half),
        ];
        let floats = floats.into_iter().filter_map(|(feature, scalar)| has(feature).then_some(scalar)).collect();
        let width_count = if has(Feature::Vectors) { dice.between(1, 2) } else { 0 };
        let widths = (0..width_count).map(|_| dice.pick(&[2, 4, 3, 4, 2, 3, 8, 16])).dedup().collect();
        let offered = |op: &Op| {
            op.is_builtin() && selection.allows(op.name()) && (*op != Op::Ctz || has(Feature::Version2Functions))
        };
        let probability = dice.pick(&[10, 25, 50, 100]);
        let builtins = Op::VARIANTS.iter().copied().filter(|op| offered(op) && dice.chance(probability)).collect();
        let probability = dice.pick(&[0, 50, 75]);
        let is_optional = |op: &Op| !op.is_builtin() && *op != Op::Add;
        Builder {
            disabled_operators: Op::VARIANTS
                .iter()
                .copied()
                .filter(|op| is_optional(op) && dice.chance(probability))
                .collect(),
            local_declarations: Block::new(),
            small_values: dice.chance(40),
            dice,
            used: BTreeSet::new(),
            families: BTreeSet::new(),
            probes: Vec::new(),
            program: Program::default(),
            frame: Frame::default(),
            params: Vec::new(),
            fixed_args: Vec::new(),
            fixed_buffers: Vec::new(),
            range: Range::one_dimensional(1, None),
            integers,
            floats,
            widths,
            builtins,
            budget: 0,
            labels: 0,
            uniform_only: false,
            literals_only: false,
            has_stock_kernels: false,
            spirv_forms,
            selection,
            enabled,
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.enabled.contains(&feature)
    }

    pub fn disable(&mut self, features: &[Feature]) {
        self.enabled.retain(|feature| !features.contains(feature));
    }

    /// Whether the user has not disabled `feature`. Code for one feature asks this before it relies on another.
    pub fn permits(&self, feature: Feature) -> bool {
        self.selection.wants(feature) != Some(false)
    }

    /// Returns `weight` if the case has `feature` and 0 otherwise, for a table of weighted choices.
    pub fn weight(&self, feature: Feature, weight: u32) -> u32 {
        if self.has(feature) { weight } else { 0 }
    }

    /// Whether the case has `feature`. If so, the feature is recorded as used, and the caller must use it.
    pub fn uses(&mut self, feature: Feature) -> bool {
        if self.has(feature) {
            self.used.insert(feature);
        }
        self.has(feature)
    }

    pub fn sometimes(&mut self, feature: Feature, percent: u32) -> bool {
        self.has(feature) && self.dice.chance(percent) && self.uses(feature)
    }

    pub fn integer(&mut self) -> Scalar {
        self.dice.pick(&self.integers)
    }

    pub fn scalar(&mut self) -> Scalar {
        if self.floats.is_empty() || !self.dice.chance(45) {
            return self.integer();
        }
        let float = self.dice.pick(&self.floats);
        self.uses(match float {
            Scalar::Half => Feature::HalfArithmetic,
            Scalar::Double => Feature::Doubles,
            _ => Feature::Floats,
        });
        float
    }

    pub fn num(&mut self) -> Num {
        let vector = !self.widths.is_empty() && self.sometimes(Feature::Vectors, 55);
        self.scalar().with_lanes(if vector { self.dice.pick(&self.widths) } else { 1 })
    }

    /// Returns a type of at most about `max_bytes` bytes, nested at most `depth` deep.
    pub fn data_type(&mut self, max_bytes: u32, depth: u32) -> Type {
        let nests = u32::from(depth > 0);
        let [arrays, structs, unions] =
            [Feature::Arrays, Feature::Structs, Feature::Unions].map(|it| self.weight(it, nests));
        let table = [
            (5, DataType::Number),
            (3 * arrays, DataType::Array),
            (2 * structs, DataType::Struct),
            (2 * unions, DataType::Union),
        ];
        match self.dice.weighted(&table) {
            DataType::Number => {
                let num = self.num();
                if num.size() > max_bytes { num.scalar.into() } else { num.into() }
            }
            DataType::Array => {
                self.uses(Feature::Arrays);
                let element = self.data_type(max_bytes / 2, depth - 1);
                let max_length = (max_bytes / self.program.size_of(&element)).clamp(1, if depth > 1 { 8 } else { 4 });
                element.array(self.dice.between(2.min(max_length), max_length))
            }
            DataType::Struct => {
                self.uses(Feature::Structs);
                self.struct_type(max_bytes, 4, |builder, max_bytes| builder.data_type(max_bytes, depth - 1))
            }
            DataType::Union => self.union_type(),
        }
    }

    pub fn struct_type(
        &mut self,
        max_bytes: u32,
        max_fields: u32,
        mut field: impl FnMut(&mut Self, u32) -> Type,
    ) -> Type {
        let count = self.dice.between(1, max_fields);
        let packed = self.sometimes(Feature::Packed, 50);
        let aligned = self.sometimes(Feature::Packed, 35).then(|| self.dice.pick(&[8, 16, 32]));
        let fields = (0..count)
            .map(|_| if packed { self.data_type(max_bytes / count, 0) } else { field(self, max_bytes / count) });
        let record = Record { fields: fields.collect(), packed, aligned, ..Record::default() };
        self.record(record)
    }

    fn union_type(&mut self) -> Type {
        self.uses(Feature::Unions);
        let first = self.integer();
        let mut fields = vec![Type::from(first)];
        for _ in 0..self.dice.between(1, 2) {
            let other = self.dice.pick(&Scalar::INTEGERS);
            let lanes = (first.size() / other.size()) as u8;
            let punned = lanes > 1 && self.uses(Feature::Vectors);
            fields.push(if punned {
                other.with_lanes(lanes).into()
            } else {
                Scalar::integer(first.size(), other.is_signed()).into()
            });
        }
        self.record(Record { fields, union: true, ..Record::default() })
    }

    pub fn record(&mut self, record: Record) -> Type {
        self.program.records.push(record);
        Type::Record(self.program.records.len() - 1)
    }

    /// Declares a private variable without a binding, so that later random statements do not use it.
    pub fn temporary(&mut self, out: &mut Block, ty: impl Into<Type>, init: Expr) -> Expr {
        let var = self.program.declare(ty, Space::Private);
        out.push(Stmt::Let { var, init: Some(init) });
        Expr::var(var)
    }

    /// Declares an array in local memory. Only a kernel can declare such an array.
    pub fn local_array(&mut self, element: impl Into<Type>, length: u32) -> Expr {
        let var = self.program.declare(element.into().array(length), Space::Local);
        self.local_declarations.push(Stmt::Let { var, init: None });
        Expr::var(var)
    }

    pub fn type_of(&self, expr: &Expr) -> Type {
        self.program.typed(expr).unwrap_or_else(|why| panic!("{why:?} in a generated expression: {expr:?}")).ty
    }

    /// Declares a private variable that later statements use, and whose value reaches the output.
    pub fn variable(&mut self, out: &mut Block, ty: impl Into<Type>, init: Expr) -> VarId {
        let ty = ty.into();
        let root = self.temporary(out, ty.clone(), init);
        let checksum_state = if ty.as_num().is_some() { ChecksumState::Unread } else { ChecksumState::AlwaysAdded };
        self.frame.bindings.push(Binding::mutable(root, ty, checksum_state));
        self.program.variables.len() - 1
    }

    /// Builds statements in a nested scope. Afterwards the frame is restored, except for the bindings' checksum states.
    pub fn scoped(&mut self, build: impl FnOnce(&mut Self, &mut Block)) -> Block {
        let (bindings, recent) = (std::mem::take(&mut self.frame.bindings), std::mem::take(&mut self.frame.recent));
        let (outer, binding_count, recent_count) = (self.frame.clone(), bindings.len(), recent.len());
        (self.frame.bindings, self.frame.recent) = (bindings, recent);
        self.frame.depth += 1;
        let mut block = Block::new();
        build(self, &mut block);
        for binding in self.frame.bindings.split_off(binding_count) {
            self.add_binding_to_checksum(&mut block, &binding);
        }
        self.frame.recent.truncate(recent_count);
        let inner = std::mem::replace(&mut self.frame, outer);
        (self.frame.bindings, self.frame.recent) = (inner.bindings, inner.recent);
        block
    }

    pub fn group_items(&self) -> u32 {
        self.range.group_items() as u32
    }

    pub fn items(&self) -> u32 {
        self.range.items() as u32
    }

    pub fn num_of(&self, expr: &Expr) -> Num {
        self.program.num_of(expr).unwrap_or_else(|| panic!("an ill-typed expression was generated: {expr:?}"))
    }
}
