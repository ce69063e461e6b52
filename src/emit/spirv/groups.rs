//! The instructions that involve other work-items: barriers, atomics, collectives and asynchronous copies.

use rspirv::dr::{Instruction, Operand};
use spirv::{BuiltIn, Capability, GroupOperation, MemorySemantics, Op, Scope, StorageClass, Word};

use super::addresses::Address;
use super::arithmetic::by_type;
use super::memory::Place;
use super::types::SIZE;
use super::{Printer, Value, ids};
use crate::ir::{
    self, Atomic, AtomicAction, Collective, Contribution, Explicit, Fence, Fold, Kind, MemoryOrder, MemoryScope, Num,
    Returns, Scalar, Space, SubGroup, Type,
};

fn fenced_memory(fence: Fence) -> MemorySemantics {
    match fence {
        Fence::Local => MemorySemantics::WORKGROUP_MEMORY,
        Fence::Global => MemorySemantics::CROSS_WORKGROUP_MEMORY,
        Fence::Both => MemorySemantics::WORKGROUP_MEMORY | MemorySemantics::CROSS_WORKGROUP_MEMORY,
    }
}

fn atomic_instruction(atomic: Atomic, scalar: Scalar) -> Op {
    match atomic {
        Atomic::Add | Atomic::Sub if scalar.is_float() => Op::AtomicFAddEXT,
        Atomic::Add => Op::AtomicIAdd,
        Atomic::Sub => Op::AtomicISub,
        Atomic::Inc => Op::AtomicIIncrement,
        Atomic::Dec => Op::AtomicIDecrement,
        Atomic::Min => by_type(scalar, [Op::AtomicUMin, Op::AtomicSMin, Op::AtomicFMinEXT]),
        Atomic::Max => by_type(scalar, [Op::AtomicUMax, Op::AtomicSMax, Op::AtomicFMaxEXT]),
        Atomic::And => Op::AtomicAnd,
        Atomic::Or => Op::AtomicOr,
        Atomic::Xor => Op::AtomicXor,
        Atomic::Xchg => Op::AtomicExchange,
        Atomic::Cmpxchg => Op::AtomicCompareExchange,
    }
}

/// The instruction of a collective that the whole group must reach.
fn uniform_instruction(collective: Collective, scalar: Scalar) -> Op {
    match (collective.fold(), collective) {
        (Some(Fold::Min), _) => by_type(scalar, [Op::GroupUMin, Op::GroupSMin, Op::GroupFMin]),
        (Some(Fold::Max), _) => by_type(scalar, [Op::GroupUMax, Op::GroupSMax, Op::GroupFMax]),
        (Some(_), _) => by_type(scalar, [Op::GroupIAdd, Op::GroupIAdd, Op::GroupFAdd]),
        (None, Collective::Any) => Op::GroupAny,
        (None, Collective::All) => Op::GroupAll,
        (None, _) => Op::GroupBroadcast,
    }
}

fn non_uniform_fold(fold: Fold, scalar: Scalar) -> Op {
    use Op::*;
    match fold {
        Fold::Add => by_type(scalar, [GroupNonUniformIAdd, GroupNonUniformIAdd, GroupNonUniformFAdd]),
        Fold::Mul => by_type(scalar, [GroupNonUniformIMul, GroupNonUniformIMul, GroupNonUniformFMul]),
        Fold::Min => by_type(scalar, [GroupNonUniformUMin, GroupNonUniformSMin, GroupNonUniformFMin]),
        Fold::Max => by_type(scalar, [GroupNonUniformUMax, GroupNonUniformSMax, GroupNonUniformFMax]),
        Fold::And => GroupNonUniformBitwiseAnd,
        Fold::Or => GroupNonUniformBitwiseOr,
        Fold::Xor => GroupNonUniformBitwiseXor,
        Fold::LogicalAnd => GroupNonUniformLogicalAnd,
        Fold::LogicalOr => GroupNonUniformLogicalOr,
        Fold::LogicalXor => GroupNonUniformLogicalXor,
    }
}

/// The instruction of a sub-group function, and its capability.
#[rustfmt::skip]
fn group_instruction(function: SubGroup, scalar: Scalar) -> (Op, Capability) {
    use Capability as Needs;
    use SubGroup::*;
    match (function, function.fold()) {
        (Uniform(collective), _) => (uniform_instruction(collective, scalar), Needs::Groups),
        (Clustered(..), Some(fold)) => (non_uniform_fold(fold, scalar), Needs::GroupNonUniformClustered),
        (_, Some(fold)) => (non_uniform_fold(fold, scalar), Needs::GroupNonUniformArithmetic),
        (NonUniform(Collective::Any), _) => (Op::GroupNonUniformAny, Needs::GroupNonUniformVote),
        (NonUniform(Collective::All), _) => (Op::GroupNonUniformAll, Needs::GroupNonUniformVote),
        (NonUniform(_), _) => (Op::GroupNonUniformBroadcast, Needs::GroupNonUniformBallot),
        (Elect, _) => (Op::GroupNonUniformElect, Needs::GroupNonUniform),
        (AllEqual, _) => (Op::GroupNonUniformAllEqual, Needs::GroupNonUniformVote),
        (Ballot, _) => (Op::GroupNonUniformBallot, Needs::GroupNonUniformBallot),
        (BallotBitCount | BallotInclusiveScan | BallotExclusiveScan, _) => (Op::GroupNonUniformBallotBitCount, Needs::GroupNonUniformBallot),
        (InverseBallot, _) => (Op::GroupNonUniformInverseBallot, Needs::GroupNonUniformBallot),
        (BallotBitExtract, _) => (Op::GroupNonUniformBallotBitExtract, Needs::GroupNonUniformBallot),
        (BallotFindLsb, _) => (Op::GroupNonUniformBallotFindLSB, Needs::GroupNonUniformBallot),
        (BallotFindMsb, _) => (Op::GroupNonUniformBallotFindMSB, Needs::GroupNonUniformBallot),
        (BroadcastFirst, _) => (Op::GroupNonUniformBroadcastFirst, Needs::GroupNonUniformBallot),
        (Shuffle, _) => (Op::GroupNonUniformShuffle, Needs::GroupNonUniformShuffle),
        (ShuffleXor, _) => (Op::GroupNonUniformShuffleXor, Needs::GroupNonUniformShuffle),
        (ShuffleUp, _) => (Op::GroupNonUniformShuffleUp, Needs::GroupNonUniformShuffleRelative),
        (ShuffleDown, _) => (Op::GroupNonUniformShuffleDown, Needs::GroupNonUniformShuffleRelative),
        (Rotate | ClusteredRotate(_), _) => (Op::GroupNonUniformRotateKHR, Needs::GroupNonUniformRotateKHR),
        _ => unreachable!("{function:?} is no group instruction"),
    }
}

fn group_operation(function: SubGroup) -> Option<GroupOperation> {
    match (function, function.collective()) {
        (SubGroup::Clustered(..), _) => Some(GroupOperation::ClusteredReduce),
        (SubGroup::BallotBitCount, _) | (_, Some(Collective::Reduce(_))) => Some(GroupOperation::Reduce),
        (SubGroup::BallotInclusiveScan, _) | (_, Some(Collective::Inclusive(_))) => Some(GroupOperation::InclusiveScan),
        (SubGroup::BallotExclusiveScan, _) | (_, Some(Collective::Exclusive(_))) => Some(GroupOperation::ExclusiveScan),
        _ => None,
    }
}

const BALLOT: Num = Scalar::UInt.with_lanes(4);

impl Printer<'_> {
    pub(super) fn barrier(&mut self, scope: Scope, fence: Fence) {
        let semantics = fenced_memory(fence) | MemorySemantics::SEQUENTIALLY_CONSISTENT;
        let operands = [scope as u32, Scope::Workgroup as u32, semantics.bits()].map(|it| self.uint(it));
        self.emit_effect(Op::ControlBarrier, ids(operands));
    }

    pub(super) fn memory_fence(&mut self, fence: Fence) {
        let semantics = fenced_memory(fence) | MemorySemantics::ACQUIRE_RELEASE;
        let operands = [Scope::Workgroup as u32, semantics.bits()].map(|it| self.uint(it));
        self.emit_effect(Op::MemoryBarrier, ids(operands));
    }

    /// Returns the id of the result, which is meaningless if `ty` is void.
    pub(super) fn shared_call(&mut self, kind: &Kind, args: &[Value], ty: &Type) -> Word {
        match *kind {
            Kind::Atomic(atomic) => {
                let action = AtomicAction::Fetch(atomic);
                self.atomic(Explicit { action, order: MemoryOrder::Relaxed, scope: MemoryScope::Device }, args)
            }
            Kind::Explicit(explicit) => self.atomic(explicit, args),
            Kind::Collective(Collective::Broadcast) => {
                let id = self.convert_plainly(args[1].clone(), Scalar::ULong);
                self.group_call(Scope::Workgroup, SubGroup::Uniform(Collective::Broadcast), &[args[0].clone(), id], ty)
            }
            Kind::Collective(collective) => self.group_call(Scope::Workgroup, SubGroup::Uniform(collective), args, ty),
            Kind::SubGroup(SubGroup::Barrier(fence)) => {
                self.barrier(Scope::Subgroup, fence);
                0
            }
            Kind::SubGroup(SubGroup::Mask(op)) => {
                self.require(Capability::GroupNonUniformBallot, None);
                let mask = match op {
                    ir::Op::Ge => BuiltIn::SubgroupGeMask,
                    ir::Op::Gt => BuiltIn::SubgroupGtMask,
                    ir::Op::Le => BuiltIn::SubgroupLeMask,
                    ir::Op::Lt => BuiltIn::SubgroupLtMask,
                    _ => BuiltIn::SubgroupEqMask,
                };
                self.read_built_in(mask, BALLOT, 0).id
            }
            Kind::SubGroup(function) => self.group_call(Scope::Subgroup, function, args, ty),
            Kind::AsyncCopy => self.copy_and_wait(args),
            _ => unreachable!("{kind:?} has no direct SPIR-V"),
        }
    }

    fn atomic(&mut self, Explicit { action, order, scope }: Explicit, args: &[Value]) -> Word {
        let object = args[0].ty.as_pointer().expect("the program is valid");
        let (num, ty) = (object.to.as_num().expect("the program is valid"), self.type_id(&object.to));
        self.capabilities.extend((num.size() == 8).then_some(Capability::Int64Atomics));
        let memory = fenced_memory(if object.space == Space::Local { Fence::Local } else { Fence::Global });
        let semantics = match order {
            MemoryOrder::Relaxed => MemorySemantics::RELAXED,
            MemoryOrder::Acquire => MemorySemantics::ACQUIRE | memory,
            MemoryOrder::Release => MemorySemantics::RELEASE | memory,
            MemoryOrder::AcqRel => MemorySemantics::ACQUIRE_RELEASE | memory,
            MemoryOrder::SeqCst => MemorySemantics::SEQUENTIALLY_CONSISTENT | memory,
        };
        let scope = if scope == MemoryScope::Device { Scope::Device } else { Scope::Workgroup };
        let head = [args[0].id, self.uint(scope as u32), self.uint(semantics.bits())];
        let last = args[args.len() - 1].clone();
        let exchange = |printer: &mut Self, expected: Word| {
            let relaxed = printer.uint(MemorySemantics::RELAXED.bits());
            printer.emit(Op::AtomicCompareExchange, ty, ids(head.into_iter().chain([relaxed, last.id, expected])))
        };
        match action {
            AtomicAction::Init => self.store(&Place::Memory(Address::behind(&args[0])), last).id,
            AtomicAction::Load => self.emit(Op::AtomicLoad, ty, ids(head)),
            AtomicAction::Store => {
                self.emit_effect(Op::AtomicStore, ids(head.into_iter().chain([last.id])));
                last.id
            }
            AtomicAction::Fetch(Atomic::Cmpxchg) => exchange(self, args[1].id),
            AtomicAction::CompareExchange => {
                let place = Place::Memory(Address::behind(&args[1]));
                let expected = self.load(&place);
                let old = Value::new(exchange(self, expected.id), num);
                self.store(&place, old.clone());
                let has_exchanged = self.test(ir::Op::Eq, vec![old, expected]);
                self.integer_of_truth(has_exchanged, Num::INT).id
            }
            AtomicAction::Fetch(atomic) => {
                let is_negated = atomic == Atomic::Sub && num.scalar.is_float();
                let operand = if is_negated { self.compute(Op::FNegate, num, [last.id]) } else { last };
                let opcode = atomic_instruction(atomic, num.scalar);
                self.require_for_float_atomic(opcode, num.scalar);
                self.emit(opcode, ty, ids(head.into_iter().chain((atomic.operands() > 0).then_some(operand.id))))
            }
        }
    }

    fn require_for_float_atomic(&mut self, opcode: Op, scalar: Scalar) {
        let (capabilities, extension) = match opcode {
            Op::AtomicFAddEXT => {
                ([Capability::AtomicFloat32AddEXT, Capability::AtomicFloat64AddEXT], "SPV_EXT_shader_atomic_float_add")
            }
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => (
                [Capability::AtomicFloat32MinMaxEXT, Capability::AtomicFloat64MinMaxEXT],
                "SPV_EXT_shader_atomic_float_min_max",
            ),
            _ => return,
        };
        self.require(capabilities[usize::from(scalar == Scalar::Double)], Some(extension));
    }

    /// A sub-group function or, with the scope of a work-group, the work-group function that corresponds to it.
    fn group_call(&mut self, scope: Scope, function: SubGroup, args: &[Value], ty: &Type) -> Word {
        let (row, scope_id) = (function.row(), self.uint(scope as u32));
        let (opcode, capability) = group_instruction(function, args.first().map_or(Scalar::Int, |it| it.num().scalar));
        self.require(capability, (opcode == Op::GroupNonUniformRotateKHR).then_some("SPV_KHR_subgroup_rotate"));
        let mut values: Vec<Word> = args.iter().map(|arg| arg.id).collect();
        if matches!(row.contribution, Contribution::Predicate | Contribution::Ballot) {
            values[0] = self.is_not_zero(&args[0]);
        }
        if row.contribution == Contribution::Ballot {
            values[0] = self.compute(Op::GroupNonUniformBallot, BALLOT, [scope_id, values[0]]).id;
        }
        values.extend(function.cluster_size().map(|size| self.uint(size.into())));
        let operation = group_operation(function).map(Operand::from);
        let operands = [Operand::IdRef(scope_id)].into_iter().chain(operation).chain(ids(values)).collect();
        let result_type = match row.returns {
            Returns::Truth => self.bool_type(1),
            Returns::Bits => self.num_type(BALLOT),
            Returns::Nothing | Returns::UInt | Returns::Value => self.type_id(ty),
        };
        let result = self.emit(opcode, result_type, operands);
        match row.returns {
            Returns::Truth => self.integer_of_truth(result, Num::INT).id,
            Returns::Bits => self.extract(&Value::new(result, BALLOT), 0).id,
            Returns::Nothing | Returns::UInt | Returns::Value => result,
        }
    }

    fn copy_and_wait(&mut self, args: &[Value]) -> Word {
        let (event_type, scope) = (self.declare(Op::TypeEvent, None, Vec::new()), self.uint(Scope::Workgroup as u32));
        let stride = args.get(3).cloned().unwrap_or_else(|| self.constant(SIZE, &[1]));
        let [count, stride] = [args[2].clone(), stride].map(|it| self.convert_plainly(it, Scalar::ULong).id);
        let none = self.declare(Op::ConstantNull, Some(event_type), Vec::new());
        let event =
            self.emit(Op::GroupAsyncCopy, event_type, ids([scope, args[0].id, args[1].id, count, stride, none]));
        let (pointer_type, list, one) =
            (self.pointer_to(StorageClass::Function, event_type), self.fresh_id(), self.uint(1));
        let variable =
            Instruction::new(Op::Variable, Some(pointer_type), Some(list), vec![StorageClass::Function.into()]);
        self.body().variables.push(variable);
        self.emit_effect(Op::Store, ids([list, event]));
        self.emit_effect(Op::GroupWaitEvents, ids([scope, one, list]));
        event
    }
}
