//! Variables, and the access chains that lead into them.

use rspirv::dr::{Instruction, Operand};
use spirv::{Decoration, Op, Word};

use super::types::{SIZE, member_of, storage_class};
use super::{Printer, Value, ids};
use crate::ir::{Expr, Kind, Scalar, Space, SpirvForm, Type, VarId};

/// An object in memory. The access chain that leads to it is printed only when the pointer is needed.
#[derive(Clone)]
pub(super) struct Address {
    base: Word,
    /// The offset from `base` in whole objects.
    element: Option<Word>,
    indices: Vec<Word>,
    pub ty: Type,
    pub space: Space,
    pub is_volatile: bool,
    pub is_packed: bool,
}

impl Address {
    fn at(base: Word, ty: Type, space: Space, is_volatile: bool) -> Address {
        Address { base, element: None, indices: Vec::new(), ty, space, is_volatile, is_packed: false }
    }

    pub fn behind(pointer: &Value) -> Address {
        let ty = pointer.ty.as_pointer().expect("the program is valid");
        Address::at(pointer.id, ty.to.clone(), ty.space, ty.volatile)
    }
}

impl Printer<'_> {
    /// Declares a variable in memory. If `is_accessed_by_element`, no instruction needs the type of a whole array.
    pub(super) fn declare_variable(&mut self, index: VarId, init: Option<Word>, is_accessed_by_element: bool) -> Word {
        let var = &self.program.variables[index];
        let pointee = match &var.ty {
            Type::Array(element, length) if is_accessed_by_element && self.uses(SpirvForm::SpecArrayLengths) => {
                let length = u64::from(*length);
                let operands =
                    [self.type_id(element), self.spec_constant(Scalar::UInt, length, length.div_ceil(2) + 7)];
                self.declare(Op::TypeArray, None, ids(operands))
            }
            other => self.type_id(other),
        };
        let class = storage_class(var.space);
        let (ty, id) = (self.pointer_to(class, pointee), self.fresh_id());
        let operands = [class.into()].into_iter().chain(ids(init)).collect();
        let instruction = Instruction::new(Op::Variable, Some(ty), Some(id), operands);
        if var.space == Space::Private {
            self.body().variables.push(instruction);
            self.body().addresses.insert(index, id);
        } else {
            self.module.types_global_values.push(instruction);
            self.globals.insert(index, id);
            self.static_addresses.extend((var.space != Space::Local).then_some(id));
        }
        self.name(id, self.names.variables[index].clone());
        self.decorate(id, Decoration::Alignment, Some(Operand::LiteralBit32(self.program.align_of(&var.ty))));
        if var.space == Space::Constant {
            self.decorate(id, Decoration::Constant, None);
        }
        id
    }

    fn variable_address(&mut self, index: VarId) -> Word {
        let program = self.program;
        let known = self.globals.get(&index).or_else(|| self.body.as_ref()?.addresses.get(&index)).copied();
        known.unwrap_or_else(|| {
            let global = program.globals.iter().find(|global| global.var == index);
            let init = global.map(|global| self.static_value(&global.init, &program.variables[index].ty).id);
            self.declare_variable(index, init, false)
        })
    }

    /// Evaluates a constant initialiser at module scope.
    pub(super) fn static_value(&mut self, init: &Expr, ty: &Type) -> Value {
        let kept = self.forms.iter().copied().filter(|form| form.is_specialisation()).collect();
        let (forms, body) = (std::mem::replace(&mut self.forms, kept), self.body.take());
        let value = self.value_as(init, ty);
        (self.forms, self.body) = (forms, body);
        value
    }

    /// The address of an lvalue that is in memory.
    pub(super) fn address(&mut self, expr: &Expr) -> Address {
        let program = self.program;
        match (&expr.kind, &expr.args[..]) {
            (Kind::Var(id), _) => {
                let var = &program.variables[*id];
                Address::at(self.variable_address(*id), var.ty.clone(), var.space, var.volatile)
            }
            (Kind::Field(field), [record]) => {
                let record = self.address(record);
                self.field_address(record, *field)
            }
            (Kind::Index, [base, index]) => match program.typed(base).expect("the program is valid").ty {
                Type::Array(element, length) => {
                    let (array, index) = (self.address(base), self.value(index));
                    let index = self.index(index, Some(length));
                    self.descend(array, index, *element)
                }
                _ => {
                    let (pointer, index) = (self.value(base), self.value(index));
                    let is_zero = self.fixed_lanes(&index) == Some(vec![0]);
                    Address { element: (!is_zero).then(|| self.index(index, None)), ..Address::behind(&pointer) }
                }
            },
            _ => unreachable!("the program is valid"),
        }
    }

    pub(super) fn field_address(&mut self, whole: Address, field: usize) -> Address {
        let Type::Record(id) = whole.ty else { unreachable!("the program is valid") };
        let (record, (position, stored)) = (&self.program.records[id], member_of(self.program, id, field));
        let (is_volatile, is_packed) =
            (whole.is_volatile || record.volatile.contains(&field), whole.is_packed || record.packed);
        let part = if record.union {
            let ty = record.fields[field].clone();
            let (pointer, pointer_type) = (self.pointer(&whole), self.pointer_type(whole.space, &ty));
            Address::at(self.op(Op::Bitcast, pointer_type, ids([pointer])), ty, whole.space, is_volatile)
        } else {
            let index = self.uint(position);
            self.descend(whole, index, stored)
        };
        Address { is_volatile, is_packed, ..part }
    }

    /// The first scalar or vector of an array. The array's own type is unknown if its length is specialised.
    pub(super) fn first_element(&mut self, mut address: Address) -> Address {
        while let Type::Array(element, _) = address.ty.clone() {
            let zero = self.uint(0);
            address = self.descend(address, zero, *element);
        }
        address
    }

    /// Converts an index to the type that it has in an access chain, where it counts as signed.
    fn index(&mut self, index: Value, length: Option<u32>) -> Word {
        let own = index.num().scalar;
        let fitting =
            [Scalar::Char, Scalar::Short].into_iter().find(|it| length.is_some_and(|n| it.highest() >= n.into()));
        // An unsigned index of 32 bits is below 2^31, because no object is that large.
        let narrow = fitting.or((own.size() < 8 && (own.is_signed() || own.size() == 4)).then_some(own));
        let scalar = narrow.filter(|_| self.uses(SpirvForm::NarrowIndices)).unwrap_or(Scalar::Long);
        self.convert_plainly(index, scalar).id
    }

    pub(super) fn descend(&mut self, mut whole: Address, index: Word, ty: Type) -> Address {
        if (whole.element.is_some() || !whole.indices.is_empty()) && !self.uses(SpirvForm::MergedChains) {
            whole = Address { base: self.pointer(&whole), element: None, indices: Vec::new(), ..whole };
        }
        whole.indices.push(index);
        Address { ty, ..whole }
    }

    pub(super) fn pointer(&mut self, address: &Address) -> Word {
        let Address { base, element, indices, .. } = address;
        // A member of a constant must be a constant instruction, which a variable is not.
        if element.is_none() && indices.is_empty() && self.body.is_some() {
            return *base;
        }
        let element = element.or_else(|| (!self.uses(SpirvForm::AccessChains)).then(|| self.constant(SIZE, &[0]).id));
        let opcode = match (element.is_some(), self.uses(SpirvForm::UncheckedChains)) {
            (true, false) => Op::InBoundsPtrAccessChain,
            (true, true) => Op::PtrAccessChain,
            (false, false) => Op::InBoundsAccessChain,
            (false, true) => Op::AccessChain,
        };
        let ty = self.pointer_type(address.space, &address.ty);
        self.op(opcode, ty, ids([*base].into_iter().chain(element).chain(indices.iter().copied())))
    }

    /// `pointer + elements`.
    pub(super) fn offset(&mut self, pointer: Value, elements: Value) -> Value {
        let address = Address::behind(&pointer);
        let id = if self.uses(SpirvForm::IntegerAddresses) {
            let (start, count) =
                (self.compute(Op::ConvertPtrToU, SIZE, [pointer.id]), self.convert_plainly(elements, Scalar::Long));
            let stride = self.constant(SIZE, &[self.program.size_of(&address.ty).into()]);
            let bytes = self.compute(Op::IMul, SIZE, [count.id, stride.id]);
            let (sum, ty) = (self.compute(Op::IAdd, SIZE, [start.id, bytes.id]), self.type_id(&pointer.ty));
            self.op(Op::ConvertUToPtr, ty, ids([sum.id]))
        } else {
            let element = Some(self.index(elements, None));
            self.pointer(&Address { element, ..address })
        };
        Value { id, ..pointer }
    }
}
