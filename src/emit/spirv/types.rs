//! Types, with the layout that the IR gives them.

use itertools::Itertools;
use rspirv::dr::{Instruction, Operand};
use spirv::{Capability, Decoration, Op, StorageClass, Word};

use super::{Printer, declaration_key, ids, ids_and_literals};
use crate::ir::{Num, Program, RecordId, Scalar, Space, Type};

/// `size_t`, as the addressing model is `Physical64`.
pub(super) const SIZE: Num = Scalar::ULong.with_lanes(1);

pub(super) fn storage_class(space: Space) -> StorageClass {
    match space {
        Space::Private => StorageClass::Function,
        Space::Global => StorageClass::CrossWorkgroup,
        Space::Constant => StorageClass::UniformConstant,
        Space::Local => StorageClass::Workgroup,
        Space::Generic => StorageClass::Generic,
    }
}

fn is_overaligned(program: &Program, ty: &Type) -> bool {
    match ty {
        Type::Array(element, _) => is_overaligned(program, element),
        Type::Record(id) => {
            let record = &program.records[*id];
            record.aligned.is_some() || record.fields.iter().any(|field| is_overaligned(program, field))
        }
        _ => false,
    }
}

/// The members of the struct that stands for a record, each with the index of its field. Padding has no field. A union is
/// a struct of one integer member, because copying its bits as a float might change them.
pub(super) fn members(program: &Program, id: RecordId) -> Vec<(Option<usize>, Type)> {
    let (record, whole) = (&program.records[id], Type::Record(id));
    let (mut members, mut end) = (Vec::new(), 0);
    // SPIR-V cannot raise the alignment of a type, so such a record spells out its padding.
    let padding = |bytes: u32| {
        (bytes > 0 && is_overaligned(program, &whole)).then(|| (None, Type::from(Scalar::UChar).array(bytes)))
    };
    for (index, (offset, ty)) in program.fields(id).enumerate().take(if record.union { 1 } else { usize::MAX }) {
        let stored = match ty {
            Type::Num(num) if record.union => num.of(num.scalar.unsigned()).into(),
            Type::Pointer(_) if record.integer_addresses => SIZE.into(),
            _ => ty.clone(),
        };
        members.extend(padding(offset - end).into_iter().chain([(Some(index), stored)]));
        end = offset + program.size_of(ty);
    }
    members.extend(padding(program.size_of(&whole) - end));
    members
}

/// The position and the type of the member that holds `field`.
pub(super) fn member_of(program: &Program, id: RecordId, field: usize) -> (u32, Type) {
    let wanted = Some(if program.records[id].union { 0 } else { field });
    let (at, (_, ty)) = members(program, id).into_iter().find_position(|it| it.0 == wanted).expect("a valid field");
    (at as u32, ty)
}

impl Printer<'_> {
    pub(super) fn type_id(&mut self, ty: &Type) -> Word {
        match ty {
            Type::Void => self.declare(Op::TypeVoid, None, Vec::new()),
            Type::Num(num) => self.num_type(*num),
            Type::Array(element, length) => {
                let operands = [self.type_id(element), self.uint(*length)];
                self.declare(Op::TypeArray, None, ids(operands))
            }
            Type::Record(id) => self.record_type(*id),
            Type::Pointer(pointer) => self.pointer_type(pointer.space, &pointer.to),
            Type::Image { .. } | Type::Sampler => unreachable!("a program with images has no direct SPIR-V"),
        }
    }

    pub(super) fn num_type(&mut self, Num { scalar, lanes }: Num) -> Word {
        self.capabilities.extend(match scalar {
            Scalar::Char | Scalar::UChar => Some(Capability::Int8),
            Scalar::Short | Scalar::UShort => Some(Capability::Int16),
            Scalar::Long | Scalar::ULong => Some(Capability::Int64),
            Scalar::Half => Some(Capability::Float16),
            Scalar::Double => Some(Capability::Float64),
            Scalar::Int | Scalar::UInt | Scalar::Float => None,
        });
        let element = match scalar.is_float() {
            true => self.declare(Op::TypeFloat, None, ids_and_literals([], [scalar.bits()])),
            false => self.declare(Op::TypeInt, None, ids_and_literals([], [scalar.bits(), 0])),
        };
        self.vector_type(element, lanes)
    }

    /// `half` as the target of a pointer, which needs no support for arithmetic on halves.
    pub(super) fn stored_half_type(&mut self) -> Word {
        self.require(Capability::Float16Buffer, None);
        self.declare(Op::TypeFloat, None, ids_and_literals([], [16]))
    }

    pub(super) fn bool_type(&mut self, lanes: u8) -> Word {
        let element = self.declare(Op::TypeBool, None, Vec::new());
        self.vector_type(element, lanes)
    }

    fn vector_type(&mut self, element: Word, lanes: u8) -> Word {
        self.capabilities.extend((lanes >= 8).then_some(Capability::Vector16));
        if lanes == 1 {
            element
        } else {
            self.declare(Op::TypeVector, None, ids_and_literals([element], [lanes.into()]))
        }
    }

    pub(super) fn pointer_type(&mut self, space: Space, to: &Type) -> Word {
        let pointee = self.type_id(to);
        self.pointer_to(storage_class(space), pointee)
    }

    pub(super) fn pointer_to(&mut self, class: StorageClass, pointee: Word) -> Word {
        self.capabilities.extend((class == StorageClass::Generic).then_some(Capability::GenericPointer));
        let operands = vec![class.into(), Operand::IdRef(pointee)];
        let key = declaration_key(Op::TypePointer, None, &operands);
        if self.open_records.contains_key(&pointee) && !self.declared.contains_key(&key) {
            let id = self.fresh_id();
            let announcement =
                Instruction::new(Op::TypeForwardPointer, None, None, vec![Operand::IdRef(id), class.into()]);
            self.module.types_global_values.push(announcement);
            let definition = Instruction::new(Op::TypePointer, None, Some(id), operands.clone());
            self.open_records.entry(pointee).or_default().push(definition);
            self.declared.insert(key, id);
        }
        self.declare(Op::TypePointer, None, operands)
    }

    fn record_type(&mut self, record: RecordId) -> Word {
        if let Some(&id) = self.records.get(&record) {
            return id;
        }
        let id = self.fresh_id();
        self.records.insert(record, id);
        self.open_records.insert(id, Vec::new());
        let members = members(self.program, record).iter().map(|(_, ty)| self.type_id(ty)).collect_vec();
        self.module.types_global_values.push(Instruction::new(Op::TypeStruct, None, Some(id), ids(members)));
        self.module.types_global_values.extend(self.open_records.remove(&id).into_iter().flatten());
        self.name(id, self.names.records[record].clone());
        if self.program.records[record].packed {
            self.decorate(id, Decoration::CPacked, None);
        }
        id
    }
}
