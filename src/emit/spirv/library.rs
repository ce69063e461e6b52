//! The built-in functions that one work-item computes alone.

use itertools::Itertools;
use rspirv::dr::{Instruction, Operand};
use rspirv::grammar::OPENCL_STD_100_INSTRUCTION_TABLE;
use spirv::{BuiltIn, Capability, Decoration, MemoryAccess, Op, PackedVectorFormat, StorageClass, Word};

use super::arithmetic::by_type;
use super::conversions::rounding_mode;
use super::types::{SIZE, storage_class};
use super::{Printer, Value, ids};
use crate::ir::{Extension, Kind, Math, Num, Query, Scalar, SpirvForm, Type, VectorAccess};

impl Printer<'_> {
    pub(super) fn library_call(&mut self, kind: &Kind, args: Vec<Value>, ty: &Type) -> Word {
        let operands = args.iter().map(|arg| arg.id).collect_vec();
        match *kind {
            Kind::Load(access) | Kind::Store(access) => self.transfer(access, &args, ty),
            Kind::Split(split) => self.extended_instruction(split.into(), ty, ids(operands)),
            Kind::Math(math) => self.math(math, args, ty),
            Kind::Extension(function) if function.is_dot_product() => self.dot_product(function, &args, ty),
            Kind::Extension(function) => {
                self.require(Capability::BitInstructions, Some("SPV_KHR_bit_instructions"));
                let opcode = match function {
                    Extension::BitfieldInsert => Op::BitFieldInsert,
                    Extension::BitfieldExtractSigned => Op::BitFieldSExtract,
                    Extension::BitfieldExtractUnsigned => Op::BitFieldUExtract,
                    _ => Op::BitReverse,
                };
                let ty = self.type_id(ty);
                self.emit(opcode, ty, ids(operands))
            }
            _ => self.shared_call(kind, &args, ty),
        }
    }

    /// Calls the instruction of `OpenCL.std` that is OpenCL C's function `name` for operands of type `scalar`.
    pub(super) fn built_in(&mut self, name: &str, scalar: Scalar, ty: &Type, operands: Vec<Operand>) -> Word {
        let float = match name {
            "min" | "max" => format!("f{name}_common"),
            "clamp" => "fclamp".into(),
            _ => name.into(),
        };
        let typed = by_type(scalar, [format!("u_{name}"), format!("s_{name}"), float]);
        let exists = OPENCL_STD_100_INSTRUCTION_TABLE.iter().any(|it| it.opname == typed);
        self.extended_instruction(if exists { &typed } else { name }, ty, operands)
    }

    fn extended_instruction(&mut self, name: &str, ty: &Type, operands: Vec<Operand>) -> Word {
        let set = self.module.ext_inst_imports.first().and_then(|import| import.result_id).unwrap_or_else(|| {
            let id = self.fresh_id();
            self.module.ext_inst_imports.push(Instruction::new(
                Op::ExtInstImport,
                None,
                Some(id),
                vec!["OpenCL.std".into()],
            ));
            id
        });
        let row = OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|it| it.opname == name).expect("OpenCL.std has it");
        let (head, ty) = ([Operand::IdRef(set), Operand::LiteralExtInstInteger(row.opcode.into())], self.type_id(ty));
        self.emit(Op::ExtInst, ty, head.into_iter().chain(operands).collect())
    }

    fn math(&mut self, math: Math, args: Vec<Value>, ty: &Type) -> Word {
        let overload = math.overload_type(&args.iter().map_while(|arg| arg.ty.as_num()).collect_vec());
        let overload = overload.expect("the program is valid");
        // SPIR-V has no overloads that mix scalars and vectors.
        let is_element = |arg: &Value| arg.ty == overload.scalar.into();
        let widened =
            args.into_iter().map(|arg| if is_element(&arg) { self.coerce(arg, &overload.into()) } else { arg });
        let operands = ids(widened.map(|arg| arg.id));
        let opcode = match math.name() {
            "divide" => Op::FDiv,
            "dot" if overload.is_vector() => Op::Dot,
            "dot" => Op::FMul,
            name => return self.extended_instruction(name, ty, operands),
        };
        let ty = self.type_id(ty);
        self.op(opcode, ty, operands)
    }

    fn dot_product(&mut self, function: Extension, args: &[Value], ty: &Type) -> Word {
        let packed = function.packed_types();
        let input =
            if packed.is_some() { Capability::DotProductInput4x8BitPacked } else { Capability::DotProductInput4x8Bit };
        self.require(input, None);
        self.require(Capability::DotProduct, Some("SPV_KHR_integer_dot_product"));
        let signs = packed.unwrap_or([args[0].num().scalar, args[1].num().scalar]).map(Scalar::is_signed);
        let mut operands = ids(args.iter().map(|arg| arg.id));
        // The instructions for mixed signs take the signed operand first.
        if signs == [false, true] {
            operands.swap(0, 1);
        }
        let opcodes = match signs {
            [false, false] => [Op::UDot, Op::UDotAccSat],
            [true, true] => [Op::SDot, Op::SDotAccSat],
            _ => [Op::SUDot, Op::SUDotAccSat],
        };
        operands.extend(packed.map(|_| PackedVectorFormat::PackedVectorFormat4x8Bit.into()));
        let ty = self.type_id(ty);
        self.emit(opcodes[args.len() - 2], ty, operands)
    }

    /// A `vload` or, if the result type is void, a `vstore`.
    fn transfer(&mut self, access: VectorAccess, args: &[Value], ty: &Type) -> Word {
        let [stored @ .., offset, pointer] = args else { unreachable!("the program is valid") };
        let (offset, stored) = (self.convert_plainly(offset.clone(), Scalar::ULong), stored.first());
        if !access.half && access.lanes != 3 && self.uses(SpirvForm::UnalignedVectors) {
            return self.transfer_directly(stored, offset, pointer, stored.map_or(ty, |value| &value.ty));
        }
        let mut address = pointer.id;
        if access.half {
            let (space, half) = (pointer.ty.as_pointer().expect("the program is valid").space, self.stored_half_type());
            let to_half = self.pointer_to(storage_class(space), half);
            address = self.op(Op::Bitcast, to_half, ids([address]));
        }
        let mut operands = ids(stored.map(|value| value.id).into_iter().chain([offset.id, address]));
        let rounding = access.rounding.filter(|_| stored.is_some());
        operands.extend(rounding.map(|it| rounding_mode(it).into()));
        operands.extend((stored.is_none() && access.lanes > 1).then_some(Operand::LiteralBit32(access.lanes.into())));
        let parts = [
            (true, if stored.is_some() { "vstore" } else { "vload" }),
            (access.half, "_half"),
            (access.lanes > 1, "n"),
            (rounding.is_some(), "_r"),
        ];
        let name: String = parts.into_iter().filter_map(|(holds, part)| holds.then_some(part)).collect();
        self.extended_instruction(&name, ty, operands)
    }

    /// Loads or stores a whole `vector` at an address that has only the alignment of its elements.
    fn transfer_directly(&mut self, stored: Option<&Value>, offset: Value, pointer: &Value, vector: &Type) -> Word {
        let (ty, space) = (
            vector.as_num().expect("the program is valid"),
            pointer.ty.as_pointer().expect("the program is valid").space,
        );
        let lanes = self.constant(SIZE, &[ty.lanes.into()]);
        let elements = self.compute(Op::IMul, SIZE, [offset.id, lanes.id]);
        let start = self.offset(pointer.clone(), elements);
        let start = self.cast_pointer(start, &vector.clone().pointer(space, false));
        let mut operands = ids([start.id].into_iter().chain(stored.map(|value| value.id)));
        operands.extend([MemoryAccess::ALIGNED.into(), Operand::LiteralBit32(ty.scalar.size())]);
        let ty = self.num_type(ty);
        match stored {
            Some(value) => {
                self.emit_effect(Op::Store, operands);
                value.id
            }
            None => self.emit(Op::Load, ty, operands),
        }
    }

    pub(super) fn query(&mut self, query: Query, dimension: u8) -> Value {
        let (built_in, ty) = match query {
            Query::GlobalId => (BuiltIn::GlobalInvocationId, SIZE.scalar.with_lanes(3)),
            Query::LocalId => (BuiltIn::LocalInvocationId, SIZE.scalar.with_lanes(3)),
            Query::GroupId => (BuiltIn::WorkgroupId, SIZE.scalar.with_lanes(3)),
            Query::GlobalSize => (BuiltIn::GlobalSize, SIZE.scalar.with_lanes(3)),
            Query::LocalSize => (BuiltIn::WorkgroupSize, SIZE.scalar.with_lanes(3)),
            Query::NumGroups => (BuiltIn::NumWorkgroups, SIZE.scalar.with_lanes(3)),
            Query::GlobalOffset => (BuiltIn::GlobalOffset, SIZE.scalar.with_lanes(3)),
            Query::EnqueuedLocalSize => (BuiltIn::EnqueuedWorkgroupSize, SIZE.scalar.with_lanes(3)),
            Query::GlobalLinearId => (BuiltIn::GlobalLinearId, SIZE),
            Query::LocalLinearId => (BuiltIn::LocalInvocationIndex, SIZE),
            Query::WorkDim => (BuiltIn::WorkDim, Num::UINT),
            Query::SubGroupSize => (BuiltIn::SubgroupSize, Num::UINT),
            Query::MaxSubGroupSize => (BuiltIn::SubgroupMaxSize, Num::UINT),
            Query::NumSubGroups => (BuiltIn::NumSubgroups, Num::UINT),
            Query::SubGroupId => (BuiltIn::SubgroupId, Num::UINT),
            Query::SubGroupLocalId => (BuiltIn::SubgroupLocalInvocationId, Num::UINT),
        };
        if ty.is_vector() && dimension >= ty.lanes {
            let is_count =
                matches!(query, Query::GlobalSize | Query::LocalSize | Query::NumGroups | Query::EnqueuedLocalSize);
            return Value::new(self.uint(is_count.into()), Num::UINT);
        }
        let value = self.read_built_in(built_in, ty, dimension);
        self.convert_plainly(value, Scalar::UInt)
    }

    /// Reads a built-in variable of type `ty` or, if that is a vector, one of its lanes.
    pub(super) fn read_built_in(&mut self, built_in: BuiltIn, ty: Num, lane: u8) -> Value {
        let whole = self.num_type(ty);
        let variable = self.built_ins.get(&built_in).copied().unwrap_or_else(|| {
            let pointer = self.pointer_to(StorageClass::Input, whole);
            let id = self.declare_distinct(Op::Variable, Some(pointer), vec![StorageClass::Input.into()]);
            self.decorate(id, Decoration::BuiltIn, Some(built_in.into()));
            self.decorate(id, Decoration::Constant, None);
            id
        });
        self.built_ins.insert(built_in, variable);
        if !ty.is_vector() || !self.uses(SpirvForm::LaneChains) {
            let value = Value::new(self.emit(Op::Load, whole, ids([variable])), ty);
            return self.extract(&value, lane);
        }
        let (element, index) = (self.num_type(ty.scalar.with_lanes(1)), self.uint(lane.into()));
        let pointer_type = self.pointer_to(StorageClass::Input, element);
        let pointer = self.emit(Op::InBoundsAccessChain, pointer_type, ids([variable, index]));
        Value::new(self.emit(Op::Load, element, ids([pointer])), ty.scalar)
    }
}
