//! The state of a case under construction: its swarm of features, and what is in scope.

use std::collections::BTreeSet;

use itertools::Itertools;
use strum::VariantArray;

use super::dice::Dice;
use super::interface::Param;
use super::{Feature, Selection};
use crate::case::{Arg, Buffer, Range};
use crate::ir::{Atomic, Block, Expr, Fence, Num, Op, Program, Record, Scalar, Space, Stmt, Type, VarId};

#[derive(Clone, Copy)]
enum DataType {
    Number,
    Array,
    Struct,
    Union,
}

/// What must still happen for a slot's value to reach the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// Written since it was last read; it is folded into a sink when its scope ends.
    Unread,
    Read,
    /// Folded in any case, as writes to its parts or through pointers are not tracked.
    Pinned,
    /// Nothing: it is an input or an output, or points to something that is tracked.
    Settled,
}

/// Something in scope that expressions can read.
#[derive(Clone)]
pub struct Slot {
    /// A place of type `ty` or, with a `length`, a pointer to that many.
    pub root: Expr,
    pub ty: Type,
    pub length: Option<u32>,
    pub writable: bool,
    /// The same for a whole work-group. Such a slot is never writable.
    pub uniform: bool,
    /// For a loop counter, a limit that it stays below without being negative.
    pub below: Option<u32>,
    pub fate: Fate,
}

impl Slot {
    pub fn input(root: Expr, ty: impl Into<Type>, uniform: bool) -> Slot {
        Slot { root, ty: ty.into(), length: None, writable: false, uniform, below: None, fate: Fate::Settled }
    }

    pub fn mutable(root: Expr, ty: impl Into<Type>, fate: Fate) -> Slot {
        Slot { writable: true, fate, ..Slot::input(root, ty, false) }
    }

    pub fn spanning(self, length: u32) -> Slot {
        Slot { length: Some(length), ..self }
    }
}

/// Shared memory with one element for each work-item of a group.
#[derive(Clone)]
pub struct Tile {
    pub root: Expr,
    pub ty: Type,
    pub fence: Fence,
}

/// Two words that the group may update with atomics of one family.
#[derive(Clone)]
pub struct Counters {
    pub root: Expr,
    pub scalar: Scalar,
    pub family: Atomic,
}

/// A jump that is legal here.
#[derive(Clone)]
pub struct Exit {
    pub jump: Stmt,
    /// Barriers may follow, so a group must take it together.
    pub together: bool,
    /// It would skip a barrier that protects memory, so it must never be taken.
    pub barred: bool,
}

/// The context within one function.
#[derive(Clone, Default)]
pub struct Frame {
    pub slots: Vec<Slot>,
    /// Unsigned variables that collect values on their way to the output.
    pub sinks: Vec<(Expr, Num)>,
    /// Earlier expressions that are still valid here.
    pub recent: Vec<(Expr, Num)>,
    pub exits: Vec<Exit>,
    /// Those that no statement around this one is using.
    pub tiles: Vec<Tile>,
    pub counters: Vec<Counters>,
    /// The work-item's number from 0, in the NDRange (kernels only) and in its group.
    pub id: Option<Expr>,
    pub local_id: Option<Expr>,
    /// The whole group is here, and barriers are welcome.
    pub together: bool,
    pub depth: u32,
    /// At most how often a work-item comes here.
    pub repeats: u32,
}

pub struct Builder<'a> {
    pub dice: Dice<'a>,
    pub used: BTreeSet<Feature>,
    pub program: Program,
    pub frame: Frame,
    /// The parameters of the kernel being built.
    pub params: Vec<Param>,
    /// The arguments and the buffers that some of them were made with.
    pub given: Vec<Arg>,
    pub prepared: Vec<(String, Buffer)>,
    pub range: Range,
    pub integers: Vec<Scalar>,
    pub floats: Vec<Scalar>,
    pub widths: Vec<u8>,
    pub builtins: Vec<Op>,
    /// Operators that this case does without, so that the rest meet each other more often.
    pub shunned: Vec<Op>,
    /// Declarations in local memory, for the top of the kernel.
    pub hoisted: Block,
    /// Statements still to be made.
    pub budget: u32,
    pub labels: u32,
    /// Expressions may use only what a whole group agrees on.
    pub uniform_only: bool,
    /// Most values are small, so that raw signed arithmetic survives.
    pub tame: bool,
    pub selection: &'a Selection,
    enabled: BTreeSet<Feature>,
}

impl<'a> Builder<'a> {
    pub fn new(mut dice: Dice<'a>, selection: &'a Selection, host: bool) -> Builder<'a> {
        let mut enabled = BTreeSet::new();
        for &feature in Feature::VARIANTS {
            let drawn = dice.chance(feature.odds(host));
            if selection.wants(feature).map_or(drawn, |wanted| wanted && (!host || feature.odds(host) > 0)) {
                enabled.insert(feature);
            }
        }
        // Devices tend to offer both or neither, so the two together cost older ones no further cases.
        if enabled.contains(&Feature::Svm) && selection.wants(Feature::Spirv).is_none() && dice.chance(42) {
            enabled.insert(Feature::Spirv);
        }
        for (feature, basis) in [
            (Feature::Tiles, Feature::Barriers),
            (Feature::Tiles, Feature::LocalMemory),
            (Feature::SpirvBackend, Feature::Spirv),
            (Feature::ExplicitAtomics, Feature::Atomics),
            (Feature::WideAtomics, Feature::Atomics),
            (Feature::HalfArithmetic, Feature::Floats),
        ] {
            if selection.wants(basis) == Some(false) && selection.wants(feature).is_none() {
                enabled.remove(&feature);
            }
        }
        if enabled.contains(&Feature::WideAtomics) && selection.wants(Feature::Atomics).is_none() {
            enabled.insert(Feature::Atomics);
        }
        let has = |feature: Feature| enabled.contains(&feature);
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
        let share = dice.pick(&[10, 25, 50, 100]);
        let builtins = Op::VARIANTS.iter().copied().filter(|op| offered(op) && dice.chance(share)).collect();
        let share = dice.pick(&[0, 50, 75]);
        let is_optional = |op: &Op| !op.is_builtin() && *op != Op::Add;
        Builder {
            shunned: Op::VARIANTS.iter().copied().filter(|op| is_optional(op) && dice.chance(share)).collect(),
            hoisted: Block::new(),
            tame: dice.chance(40),
            dice,
            used: BTreeSet::new(),
            program: Program::default(),
            frame: Frame::default(),
            params: Vec::new(),
            given: Vec::new(),
            prepared: Vec::new(),
            range: Range::line(1, None),
            integers,
            floats,
            widths,
            builtins,
            budget: 0,
            labels: 0,
            uniform_only: false,
            selection,
            enabled,
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.enabled.contains(&feature)
    }

    pub fn forgo(&mut self, features: &[Feature]) {
        self.enabled.retain(|feature| !features.contains(feature));
    }

    /// Whether the user has not ruled out `feature`, for where another one builds on it.
    pub fn permits(&self, feature: Feature) -> bool {
        self.selection.wants(feature) != Some(false)
    }

    /// `weight` if the case has `feature`, for a table of choices.
    pub fn weight(&self, feature: Feature, weight: u32) -> u32 {
        if self.has(feature) { weight } else { 0 }
    }

    /// Whether the case has `feature`, which the caller then puts to use.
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
        self.scalar().times(if vector { self.dice.pick(&self.widths) } else { 1 })
    }

    /// A type of at most about `room` bytes, nested at most `depth` deep.
    pub fn data_type(&mut self, room: u32, depth: u32) -> Type {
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
                if num.size() > room { num.scalar.into() } else { num.into() }
            }
            DataType::Array => {
                self.uses(Feature::Arrays);
                let element = self.data_type(room / 2, depth - 1);
                let most = (room / self.program.size_of(&element)).clamp(1, if depth > 1 { 8 } else { 4 });
                element.array(self.dice.between(2.min(most), most))
            }
            DataType::Struct => {
                self.uses(Feature::Structs);
                self.struct_type(room, 4, |builder, room| builder.data_type(room, depth - 1))
            }
            DataType::Union => self.union_type(),
        }
    }

    pub fn struct_type(&mut self, room: u32, most_fields: u32, mut field: impl FnMut(&mut Self, u32) -> Type) -> Type {
        let count = self.dice.between(1, most_fields);
        let packed = self.sometimes(Feature::Packed, 50);
        let aligned = self.sometimes(Feature::Packed, 35).then(|| self.dice.pick(&[8, 16, 32]));
        let fields =
            (0..count).map(|_| if packed { self.data_type(room / count, 0) } else { field(self, room / count) });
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
                other.times(lanes).into()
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

    /// Declares a private variable that statements made later do not know of.
    pub fn temporary(&mut self, out: &mut Block, ty: impl Into<Type>, init: Expr) -> Expr {
        let var = self.program.declare(ty, Space::Private);
        out.push(Stmt::Let { var, init: Some(init) });
        Expr::var(var)
    }

    /// An array in local memory. Only a kernel can declare one.
    pub fn local_array(&mut self, element: impl Into<Type>, length: u32) -> Expr {
        let var = self.program.declare(element.into().array(length), Space::Local);
        self.hoisted.push(Stmt::Let { var, init: None });
        Expr::var(var)
    }

    pub fn type_of(&self, expr: &Expr) -> Type {
        self.program.typed(expr).unwrap_or_else(|why| panic!("{why:?} in what was generated: {expr:?}")).ty
    }

    /// Declares a private variable that later statements use, and whose value reaches the output.
    pub fn variable(&mut self, out: &mut Block, ty: impl Into<Type>, init: Expr) -> VarId {
        let ty = ty.into();
        let root = self.temporary(out, ty.clone(), init);
        let fate = if ty.as_num().is_some() { Fate::Unread } else { Fate::Pinned };
        self.frame.slots.push(Slot::mutable(root, ty, fate));
        self.program.variables.len() - 1
    }

    /// Builds statements in a scope of their own. What they change in the frame, but for slots' fates, is undone.
    pub fn scoped(&mut self, build: impl FnOnce(&mut Self, &mut Block)) -> Block {
        let (slots, recent) = (std::mem::take(&mut self.frame.slots), std::mem::take(&mut self.frame.recent));
        let (outer, slot_count, recent_count) = (self.frame.clone(), slots.len(), recent.len());
        (self.frame.slots, self.frame.recent) = (slots, recent);
        self.frame.depth += 1;
        let mut block = Block::new();
        build(self, &mut block);
        for slot in self.frame.slots.split_off(slot_count) {
            self.fold_slot(&mut block, &slot);
        }
        self.frame.recent.truncate(recent_count);
        let inner = std::mem::replace(&mut self.frame, outer);
        (self.frame.slots, self.frame.recent) = (inner.slots, inner.recent);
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
