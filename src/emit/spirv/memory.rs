//! Lvalues, and their loads, stores and copies.

use itertools::Itertools;
use rspirv::dr::Operand;
use spirv::{MemoryAccess, Op, StorageClass, Word};

use super::addresses::Address;
use super::types::{member_of, storage_class};
use super::{Printer, Value, ids, ids_and_literals};
use crate::ir::{self, Expr, Kind, Scalar, Space, Spelling, SpirvForm, Type, VarId};

/// The largest struct that is loaded whole in order to read or write one member.
const MAX_VALUE_BYTES: u32 = 256;

/// An lvalue.
#[derive(Clone)]
pub(super) enum Place {
    Register(VarId),
    Memory(Address),
    Lanes(Box<Place>, Vec<u8>),
    /// A member that is accessed by loading or storing its whole struct. It has this position and type.
    Member(Box<Place>, u32, Type),
    /// A `bool`, which holds 1 after a store of any other value than 0.
    Boolean(Box<Place>),
    /// A pointer of this type that is stored as an integer.
    IntegerAddress(Box<Place>, Type),
}

impl Printer<'_> {
    pub(super) fn place(&mut self, expr: &Expr) -> Place {
        let program = self.program;
        match (&expr.kind, &expr.args[..]) {
            (Kind::Var(var), _) => {
                let is_register = self.body.as_ref().is_some_and(|body| body.in_registers.contains(var));
                let place = if is_register { Place::Register(*var) } else { Place::Memory(self.address(expr)) };
                if program.variables[*var].spelling == Some(Spelling::Bool) {
                    Place::Boolean(Box::new(place))
                } else {
                    place
                }
            }
            (Kind::Swizzle(lanes), [vector]) => match (self.place(vector), &lanes[..]) {
                (Place::Memory(address), &[lane]) if self.uses(SpirvForm::LaneChains) => {
                    let (index, ty) = (self.uint(lane.into()), program.typed(expr).expect("the program is valid").ty);
                    Place::Memory(self.descend(address, index, ty))
                }
                (whole, _) => Place::Lanes(Box::new(whole), lanes.clone()),
            },
            (Kind::Field(field), [record]) => {
                let typed = program.typed(record).expect("the program is valid");
                let Type::Record(id) = typed.ty else { unreachable!("the program is valid") };
                let (definition, (position, ty)) = (&program.records[id], member_of(program, id, *field));
                let is_small_and_private = typed.place.is_some_and(|it| it.space == Space::Private && !it.volatile)
                    && program.size_of(&typed.ty) <= MAX_VALUE_BYTES;
                if definition.integer_addresses && definition.fields[*field].as_pointer().is_some() {
                    Place::IntegerAddress(
                        Box::new(Place::Memory(self.address(expr))),
                        definition.fields[*field].clone(),
                    )
                } else if is_small_and_private && !definition.union && self.uses(SpirvForm::AggregateValues) {
                    Place::Member(Box::new(self.place(record)), position, ty)
                } else {
                    Place::Memory(self.address(expr))
                }
            }
            _ => Place::Memory(self.address(expr)),
        }
    }

    /// The pointer that a load or store goes through.
    fn accessed_pointer(&mut self, address: &Address) -> Word {
        let pointer = self.pointer(address);
        if matches!(address.space, Space::Constant | Space::Generic) || !self.uses(SpirvForm::GenericCasts) {
            return pointer;
        }
        let [generic, named] = [Space::Generic, address.space].map(|space| self.pointer_type(space, &address.ty));
        let cast = self.op(Op::PtrCastToGeneric, generic, ids([pointer]));
        match self.program.size_of(&address.ty).ilog2() % 3 {
            0 => self.op(Op::GenericCastToPtr, named, ids([cast])),
            1 => {
                let class: StorageClass = storage_class(address.space);
                self.emit(Op::GenericCastToPtrExplicit, named, vec![Operand::IdRef(cast), class.into()])
            }
            _ => cast,
        }
    }

    fn memory_operands(&mut self, addresses: &[&Address]) -> Vec<Operand> {
        let natural = addresses[0].ty.as_num().map(|num| num.size());
        let alignment = match addresses.iter().any(|it| it.is_packed) {
            true => Some(1),
            false => natural.filter(|_| self.uses(SpirvForm::Aligned)),
        };
        let mut access = MemoryAccess::NONE;
        access.set(MemoryAccess::VOLATILE, addresses.iter().any(|it| it.is_volatile));
        access.set(MemoryAccess::ALIGNED, alignment.is_some());
        access.set(MemoryAccess::NONTEMPORAL, addresses[0].space == Space::Global && self.uses(SpirvForm::Nontemporal));
        let mask = (!access.is_empty()).then_some(Operand::MemoryAccess(access));
        mask.into_iter().chain(alignment.map(Operand::LiteralBit32)).collect()
    }

    pub(super) fn load(&mut self, place: &Place) -> Value {
        let value = match place {
            Place::Register(var) => Value::new(self.body().registers[var].0, self.program.variables[*var].ty.clone()),
            Place::Memory(address) => {
                let (pointer, ty) = (self.accessed_pointer(address), self.type_id(&address.ty));
                let operands = [ids([pointer]), self.memory_operands(&[address])].concat();
                Value::new(self.emit(Op::Load, ty, operands), address.ty.clone())
            }
            Place::Lanes(whole, lanes) => {
                let whole = self.load(whole);
                return self.swizzle(&whole, lanes);
            }
            Place::Member(whole, position, ty) => {
                let (whole, ty_id) = (self.load(whole), self.type_id(ty));
                Value::new(self.op(Op::CompositeExtract, ty_id, ids_and_literals([whole.id], [*position])), ty.clone())
            }
            Place::Boolean(inner) => return self.load(inner),
            Place::IntegerAddress(inner, ty) => {
                let (integer, ty_id) = (self.load(inner), self.type_id(ty));
                Value::new(self.op(Op::ConvertUToPtr, ty_id, ids([integer.id])), ty.clone())
            }
        };
        if !self.uses(SpirvForm::CopyObject) {
            return value;
        }
        let ty = self.type_id(&value.ty);
        Value { id: self.emit(Op::CopyObject, ty, ids([value.id])), ..value }
    }

    /// Converts `value` as an assignment does, and stores it. Returns the value that the place then has.
    pub(super) fn store(&mut self, place: &Place, value: Value) -> Value {
        match place {
            Place::Register(var) => {
                let value = self.coerce(value, &self.program.variables[*var].ty);
                let register = (value.id, self.type_id(&value.ty));
                self.body().registers.insert(*var, register);
                value
            }
            Place::Memory(address) => {
                let (value, pointer) = (self.coerce(value, &address.ty), self.accessed_pointer(address));
                let operands = [ids([pointer, value.id]), self.memory_operands(&[address])].concat();
                self.emit_effect(Op::Store, operands);
                value
            }
            Place::Lanes(whole, lanes) => {
                let old = self.load(whole);
                let value = self.coerce(value, &old.num().scalar.with_lanes(lanes.len() as u8).into());
                let new = self.with_lanes(old, lanes, &value);
                self.store(whole, new);
                value
            }
            Place::Member(whole, position, ty) => {
                let (value, old) = (self.coerce(value, ty), self.load(whole));
                let (whole_type, operands) = (self.type_id(&old.ty), ids_and_literals([value.id, old.id], [*position]));
                let new = self.op(Op::CompositeInsert, whole_type, operands);
                self.store(whole, Value { id: new, ..old });
                value
            }
            Place::Boolean(inner) => {
                let truth = self.is_not_zero(&value);
                let value = self.integer_of_truth(truth, ir::Num::INT);
                self.store(inner, value)
            }
            Place::IntegerAddress(..) => unreachable!("the program is valid"),
        }
    }

    /// `place op= value`. Returns the old and the new value.
    pub(super) fn update(&mut self, place: &Expr, op: ir::Op, value: Value) -> [Value; 2] {
        let place = self.place(place);
        let old = self.load(&place);
        let new = match (old.ty.as_pointer(), op) {
            (None, _) => self.apply(op, vec![old.clone(), value]),
            (Some(_), ir::Op::Add) => self.offset(old.clone(), value),
            (Some(_), _) => {
                let elements = self.convert_plainly(value, Scalar::Long);
                let back = self.apply(ir::Op::Negate, vec![elements]);
                self.offset(old.clone(), back)
            }
        };
        [old, self.store(&place, new)]
    }

    pub(super) fn assign(&mut self, place: &Expr, value: &Expr) {
        let ty = self.program.typed(place).expect("the program is valid").ty;
        if self.is_set_by_member(value, &ty) {
            // All members are evaluated first, because they may read the object that is assigned to.
            let (address, mut stores) = (self.address(place), Vec::new());
            self.member_stores(address, value, &mut stores);
            stores.into_iter().for_each(|(address, value)| _ = self.store(&Place::Memory(address), value));
        } else if !self.copy_memory(place, value, &ty) {
            let value = if value.kind == Kind::List { self.value_as(value, &ty) } else { self.value(value) };
            let place = self.place(place);
            self.store(&place, value);
        }
    }

    /// Whether `init` is a list that gives every member of `ty`, and that is stored one member at a time.
    pub(super) fn is_set_by_member(&mut self, init: &Expr, ty: &Type) -> bool {
        let count = match ty {
            Type::Array(_, length) => *length as usize,
            Type::Record(id) if !self.program.records[*id].union => self.program.records[*id].fields.len(),
            _ => return false,
        };
        init.kind == Kind::List
            && init.args.iter().filter(|arg| arg.kind != Kind::Omitted).count() == count
            && !self.uses(SpirvForm::AggregateValues)
    }

    fn member_stores(&mut self, whole: Address, init: &Expr, stores: &mut Vec<(Address, Value)>) {
        if !self.is_set_by_member(init, &whole.ty) {
            let value = self.value_as(init, &whole.ty);
            return stores.push((whole, value));
        }
        for (at, member) in init.args.iter().enumerate() {
            let address = match &whole.ty {
                Type::Array(element, _) => {
                    let index = self.uint(at as u32);
                    self.descend(whole.clone(), index, (**element).clone())
                }
                _ => self.field_address(whole.clone(), at),
            };
            self.member_stores(address, member, stores);
        }
    }

    /// Assigns by a copy of memory, if the forms ask for that and the two objects cannot overlap. Returns whether it has.
    fn copy_memory(&mut self, to: &Expr, from: &Expr, ty: &Type) -> bool {
        let program = self.program;
        let object = |expr: &Expr| {
            let typed =
                program.typed(expr).ok().filter(|it| it.ty == *ty && matches!(ty, Type::Num(_) | Type::Record(_)))?;
            let is_register = matches!(expr.kind, Kind::Var(var) if self.body.as_ref()?.in_registers.contains(&var));
            let place = typed.place.filter(|place| place.addressable && !is_register)?;
            let is_in_variable = expr.root().filter(|&root| !program.contains_pointer(&program.variables[root].ty));
            Some((place.space, is_in_variable))
        };
        let are_apart = match [to, from].map(object) {
            [Some((_, Some(first))), Some((_, Some(second)))] => first != second,
            [Some((first, _)), Some((second, _))] => first != second && ![first, second].contains(&Space::Generic),
            _ => false,
        };
        let is_sized = are_apart && self.uses(SpirvForm::CopyMemorySized);
        if !(is_sized || (are_apart && self.uses(SpirvForm::CopyMemory))) {
            return false;
        }
        let addresses = [to, from].map(|expr| self.address(expr));
        let mut operands = addresses.iter().map(|address| self.pointer(address)).collect_vec();
        operands.extend(is_sized.then(|| self.uint(program.size_of(ty))));
        let operands = [ids(operands), self.memory_operands(&addresses.each_ref())].concat();
        self.emit_effect(if is_sized { Op::CopyMemorySized } else { Op::CopyMemory }, operands);
        true
    }
}
