//! Host sequences: a few small kernels, and many API calls on the buffers that the kernels share.
//!
//! Most generated steps are valid. A step that the reference rejects is dropped during repair.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::Feature;
use super::builder::{Binding, Builder};
use super::interface::{ArgSource, random_bytes};
use super::stock::HostKernel;
use crate::case::{
    Access, Action, Address, Arg, Buffer, Case, Code, Copy, Fill, Launch, Memory, Range, Rect, Step, Way, Within,
};
use crate::ir::{Block, Op, Scalar, Space, Stmt, Type};

/// The host array that receives reads. Each read goes to an unused part of the array.
const LOG: &str = "log";
const LOG_BYTES: usize = 1024;
const SOURCE: &str = "source";
const SOURCE_BYTES: u32 = 512;
/// The share of host cases whose kernels are generated too. The other cases use stock kernels.
const OWN_KERNELS_PERCENT: u32 = 4;

#[derive(Clone, Copy)]
enum Command {
    Launch,
    Copy,
    Fill,
    Reallocate,
    CloneKernel,
    Record,
}

#[derive(Clone, Copy)]
enum Direction {
    FromHost,
    ToHost,
    OnDevice,
}

#[derive(Clone)]
struct KernelObject {
    kernel: HostKernel,
    /// The arguments that are set, if the kernel has been launched and none of their buffers has been released since.
    args: Option<Vec<Arg>>,
}

struct Sequence<'a, 'b> {
    builder: &'b mut Builder<'a>,
    case: Case,
    element: Scalar,
    kernels: Vec<KernelObject>,
    /// The buffers in which the leading elements, which kernels access, are not all initialised.
    unwritten: BTreeSet<String>,
    logged: usize,
    /// The local size of most launches. It seldom changes, because some drivers recompile a kernel for each local size.
    local: Option<u64>,
    /// Whether only steps that a command buffer can hold may be added.
    is_recording: bool,
}

impl Builder<'_> {
    pub fn host_case(&mut self) -> Case {
        self.uses(Feature::Host);
        let has_own_kernels = self.dice.chance(OWN_KERNELS_PERCENT) || self.selection.wants_kernel_feature_of_host();
        self.has_stock_kernels = !has_own_kernels;
        self.range = Range::one_dimensional(if has_own_kernels { self.dice.pick(&[8, 4, 12, 16]) } else { 8 }, None);
        if !has_own_kernels && !self.has(Feature::Programs) {
            self.disable(&[Feature::Binary, Feature::Link, Feature::SpirvBackend, Feature::SpirvDirect]);
            // A runtime learns from the compiler which arguments hold addresses, and SPIR-V tells it in another way.
            self.disable(if self.has_shared_memory() { &[] } else { &[Feature::Spirv] });
        }
        if !has_own_kernels && self.has(Feature::Queries) && self.permits(Feature::SubGroups) && self.dice.chance(8) {
            return self.sub_group_report_case();
        }
        let (element, kernels) = if has_own_kernels {
            let element = self.dice.pick(&[Scalar::UInt, Scalar::UInt, Scalar::ULong, Scalar::UShort, Scalar::UChar]);
            (
                element,
                (0..=u32::from(self.dice.chance(30)))
                    .map(|index| self.host_kernel(format!("k{index}"), element))
                    .collect(),
            )
        } else {
            (Scalar::UInt, self.stock_kernels(self.has_shared_memory()))
        };
        let kernels = kernels.into_iter().map(|kernel| KernelObject { kernel, args: None }).collect_vec();
        // Of the stock kernels, the last one takes its buffers by address.
        let first = if self.has_shared_memory() && self.dice.chance(65) {
            kernels.len() - 1
        } else {
            self.dice.index(kernels.len())
        };
        let case = Case { out_of_order: self.uses(Feature::OutOfOrder), ..Case::new(Code::Text(Vec::new())) };
        let local = self.local_size();
        let mut sequence = Sequence {
            builder: self,
            case,
            element,
            kernels,
            unwritten: BTreeSet::new(),
            logged: 0,
            local,
            is_recording: false,
        };
        sequence.allocate();
        sequence.launch(first, None);
        if sequence.builder.has(Feature::Reallocation) && sequence.builder.has_shared_memory() {
            sequence.reallocate(first);
        }
        if sequence.builder.has(Feature::CommandBuffers) {
            sequence.record();
        }
        for _ in 0..sequence.builder.dice.between(4, 14) {
            sequence.step();
        }
        let Sequence { case, .. } = sequence;
        Case { code: Code::Ir(std::mem::take(&mut self.program)), ..case }
    }

    fn has_shared_memory(&self) -> bool {
        self.has(Feature::Svm) || self.has(Feature::Usm)
    }

    fn local_size(&mut self) -> Option<u64> {
        let sizes: &[u64] = if self.has_stock_kernels { &[4] } else { &[4, 4, 1, 2] };
        (!self.sometimes(Feature::UnspecifiedSize, 50)).then(|| self.dice.pick(sizes))
    }

    fn host_kernel(&mut self, name: String, element: Scalar) -> HostKernel {
        let (mut body, items) = (Block::new(), self.items());
        let id = self.begin_kernel(&mut body);
        self.declare_checksums(&mut body, &id);
        let (out, input) = if self.has_shared_memory() && self.dice.chance(75) {
            // The clang that produces SPIR-V may reject pointers in a struct argument of a kernel.
            let (first, integer_addresses) = (self.integer(), self.dice.chance(60) || self.has(Feature::Spirv));
            let (value, ty) = self.addresses_parameter(element, first, integer_addresses);
            self.frame.bindings.push(Binding::input(value.clone(), ty, true));
            (value.clone().field(1), value.field(2))
        } else {
            let space = if self.sometimes(Feature::ConstantBuffers, 70) { Space::Constant } else { Space::Global };
            (
                self.buffer(element, ArgSource::InOut(items)),
                self.parameter(Type::from(element).pointer(space, true), ArgSource::Input(items)),
            )
        };
        self.budget = self.dice.between(1, 4);
        let statements = self.scoped(|builder, block| {
            builder.add_to_checksum(block, input.clone().index(id.clone()));
            builder.frame.bindings.push(Binding::input(input, element, true).with_length(items));
            builder.shared_inputs(block);
            let argument = builder.parameter(Scalar::UInt, ArgSource::Value);
            builder.add_to_checksum(block, argument);
            builder.statements(block, 4);
        });
        body.extend(statements);
        let checksums = self
            .frame
            .checksums
            .iter()
            .map(|(checksum, ty)| if ty.is_vector() { checksum.clone().swizzle([1]) } else { checksum.clone() });
        let result = checksums.reduce(|sum, checksum| sum.op(Op::Add, checksum)).expect("a kernel has a checksum");
        let overwrites = self.dice.chance(70);
        body.push(Stmt::Assign { place: out.index(id), op: (!overwrites).then_some(Op::Add), value: result });
        self.end_kernel(&name, body, None);
        HostKernel { name, params: self.params.clone(), overwrites }
    }
}

impl Sequence<'_, '_> {
    fn random_buffer(&mut self, bytes: u32) -> Buffer {
        let Builder { dice, program, .. } = &mut *self.builder;
        Buffer::with_contents(
            self.element,
            random_bytes(dice, program, &self.element.into(), bytes / self.element.size(), false),
        )
    }

    fn allocate(&mut self) {
        let usm = self.builder.uses(Feature::Usm);
        let svm = usm || self.builder.uses(Feature::Svm);
        let fine = svm && self.builder.dice.chance(20);
        for index in 0..self.builder.dice.between(3, 4) + 2 * u32::from(svm) {
            let name = format!("b{index}");
            let is_svm = svm && index < 3;
            let is_parent = !is_svm && index % 2 == 1 && self.builder.uses(Feature::SubBuffers);
            let size = if is_parent { 768 } else { self.builder.dice.pick(&[128, 136, 256]) };
            let mut buffer = self.random_buffer(size).checked();
            if is_svm && usm {
                buffer.memory = self.builder.dice.pick(&[Memory::HostUsm, Memory::DeviceUsm, Memory::SharedUsm]);
            } else if is_svm {
                buffer.memory = if fine { Memory::FineSvm } else { Memory::Svm };
            } else if self.builder.sometimes(Feature::BufferFlags, 70) {
                buffer.memory = self.builder.buffer_memory();
                let restricted = [Access::ReadWrite, Access::ReadOnly, Access::WriteOnly];
                buffer.access =
                    if index >= 2 && !is_parent { self.builder.dice.pick(&restricted) } else { Access::ReadWrite };
            }
            let may_start_empty = index > 0 && buffer.memory != Memory::UseHostPtr && !is_parent;
            let percent = if is_svm { 75 } else { self.builder.weight(Feature::BufferFlags, 50) };
            if may_start_empty && self.builder.dice.chance(percent) {
                buffer.init = None;
                self.unwritten.insert(name.clone());
            }
            self.case.buffers.insert(name.clone(), buffer);
            for part in 0..if is_parent { self.builder.dice.between(1, 2) } else { 0 } {
                let origin = self.builder.dice.pick(&[512, 0, 512, 128]);
                let within = Some(Within { buffer: name.clone(), origin });
                let size = self.builder.dice.pick(&[128, 256]);
                let sub_buffer = Buffer { within, init: None, ..self.random_buffer(size) };
                self.case.buffers.insert(format!("{name}_{part}"), sub_buffer);
            }
        }
        let source = Buffer { memory: Memory::Host, ..self.random_buffer(SOURCE_BYTES) };
        let log = Buffer { memory: Memory::Host, ..Buffer::with_contents(self.element, vec![0; LOG_BYTES]) }.checked();
        self.case.buffers.extend([(SOURCE.to_owned(), source), (LOG.to_owned(), log)]);
    }

    fn pick_buffer(&mut self, is_suitable: impl Fn(&Self, &str, &Buffer) -> bool) -> Option<String> {
        let is_allowed = |memory: Memory| memory != Memory::Host && (memory.is_buffer() || !self.is_recording);
        let fitting =
            self.case.buffers.iter().filter(|(name, it)| is_allowed(it.memory) && is_suitable(self, name, it));
        self.builder.dice.maybe_pick(&fitting.map(|(name, _)| name.clone()).collect_vec())
    }

    fn push(&mut self, action: Action) {
        let queue = usize::from(self.builder.sometimes(Feature::Queues, 45));
        self.case.steps.push(Step { queue, blocking: !self.builder.dice.chance(50), ..action.into() });
    }

    fn step(&mut self) -> Option<()> {
        let kernel = self.builder.dice.index(self.kernels.len());
        let [fills, reallocate, clones] =
            [Feature::Fills, Feature::Reallocation, Feature::Clones].map(|it| self.builder.weight(it, 3));
        let [reallocate, clones] = if self.is_recording { [0; 2] } else { [reallocate, clones] };
        let table = [
            (6, Command::Launch),
            (7, Command::Copy),
            (fills, Command::Fill),
            (reallocate, Command::Reallocate),
            (clones, Command::CloneKernel),
            (self.builder.weight(Feature::CommandBuffers, u32::from(!self.is_recording)), Command::Record),
        ];
        match self.builder.dice.weighted(&table) {
            Command::Launch => self.launch(kernel, None),
            Command::Copy => self.copy(),
            Command::Fill => self.fill(),
            Command::Reallocate => self.reallocate(kernel),
            Command::CloneKernel => self.clone_kernel(kernel),
            Command::Record => self.record(),
        }
    }

    fn used_bytes(&self) -> usize {
        (self.builder.items() * self.element.size()) as usize
    }

    fn output_for(&mut self, kernel: usize) -> Option<String> {
        let overwrites = self.kernels[kernel].kernel.overwrites;
        let by_address = self.kernels[kernel].kernel.params[0].arg_source == ArgSource::Value;
        let is_suitable = |sequence: &Self, name: &str, buffer: &Buffer| {
            let readable = buffer.access == Access::ReadWrite && !sequence.unwritten.contains(name);
            buffer.access != Access::ReadOnly && (overwrites || readable) && (buffer.memory.is_svm() || !by_address)
        };
        // Runtimes that track who last wrote a buffer tend to mishandle buffers that the host has never written.
        let wants_fresh = self.builder.dice.chance(70);
        self.pick_buffer(|sequence, name, buffer| {
            wants_fresh && buffer.init.is_none() && is_suitable(sequence, name, buffer)
        })
        .or_else(|| self.pick_buffer(is_suitable))
    }

    /// Launches a kernel, with `out` as its output if that is given. Arguments that are already set are often kept.
    fn launch(&mut self, kernel: usize, out: Option<String>) -> Option<()> {
        let KernelObject { kernel: HostKernel { name, params, .. }, args: set_args } = self.kernels[kernel].clone();
        let by_address = params[0].arg_source == ArgSource::Value;
        let keeps_buffers = set_args.is_some() && out.is_none() && self.builder.dice.chance(45);
        let out = out.or_else(|| self.output_for(kernel))?;
        let input = self.pick_buffer(|sequence, name, buffer| {
            let is_disjoint = sequence.case.root(name).0 != sequence.case.root(&out).0;
            let reachable = buffer.memory.is_svm() || !by_address;
            is_disjoint && reachable && buffer.access != Access::WriteOnly && !sequence.unwritten.contains(name)
        })?;
        let mut offsets = HashMap::new();
        for name in [&out, &input] {
            let buffer = &self.case.buffers[name];
            let movable = buffer.memory.is_svm() && buffer.init.is_some() && buffer.size() >= self.used_bytes() + 16;
            offsets.insert(name, if movable { self.builder.dice.pick(&[0, 0, 8, 16]) } else { 0 });
        }
        let mut args = Vec::new();
        for (index, &param) in params.iter().enumerate() {
            let is_memory = index < 2 - usize::from(by_address);
            let buffer = [&out, &input][index.min(1)];
            args.push(match is_memory {
                true if keeps_buffers => Arg::Keep,
                true if !by_address => Arg::Buffer { name: buffer.clone(), offset: offsets[buffer] },
                false if set_args.is_some() && self.builder.dice.chance(50) => Arg::Keep,
                _ => self.builder.value_for(param),
            });
        }
        if let (true, Arg::Bytes { bytes, addresses }) = (by_address, &mut args[0]) {
            bytes[8..24].fill(0);
            *addresses = [(8, &out), (16, &input)]
                .map(|(at, it)| Address { at, buffer: it.clone(), offset: offsets[it] })
                .into();
        }
        let merged = args.iter().enumerate().map(|(index, arg)| {
            set_args.as_ref().filter(|_| *arg == Arg::Keep).map_or(arg, |set_args| &set_args[index])
        });
        let merged = merged.cloned().collect_vec();
        let written = merged[0].buffers()[0].clone();
        self.kernels[kernel].args = Some(merged);
        self.unwritten.remove(&written);
        let local = if self.builder.dice.chance(10) { self.builder.local_size() } else { self.local };
        self.push(Action::Launch(Launch {
            kernel: name,
            range: Range::one_dimensional(self.builder.items().into(), local),
            args,
        }));
        if self.builder.dice.chance(60) {
            self.log(&written, 0, self.used_bytes());
        }
        Some(())
    }

    /// Reads `size` bytes into the log, if the log has room for them.
    fn log(&mut self, from: &str, from_offset: usize, size: usize) {
        if self.logged + size <= LOG_BYTES && !self.is_recording {
            let mapped = self.builder.sometimes(Feature::Maps, 40);
            self.push(Action::Copy(Copy {
                from_offset,
                to_offset: self.logged,
                mapped,
                ..Copy::plain(from, LOG, size)
            }));
            self.logged += size.next_multiple_of(8);
        }
    }

    fn offset_in(&mut self, name: &str, size: usize) -> usize {
        let room = (self.case.buffers[name].size() - size) as u32;
        if self.builder.dice.chance(60) { self.builder.dice.between(0, room) as usize } else { 0 }
    }

    fn copy(&mut self) -> Option<()> {
        let size = self.builder.dice.between(1, 64) as usize;
        let from = self.pick_buffer(|sequence, name, _| !sequence.unwritten.contains(name))?;
        let svm = self.case.buffers[&from].memory.is_svm();
        let direction = self.builder.dice.pick(&[Direction::FromHost, Direction::ToHost, Direction::OnDevice]);
        let (from, to) = match if self.is_recording { Direction::OnDevice } else { direction } {
            Direction::FromHost => (SOURCE.to_owned(), self.pick_buffer(|_, _, _| true)?),
            Direction::ToHost => (from, LOG.to_owned()),
            Direction::OnDevice => (from, self.pick_buffer(|_, _, buffer| buffer.memory.is_svm() == svm)?),
        };
        let buffers_only = [&from, &to].iter().all(|name| !self.case.buffers[*name].memory.is_svm());
        let copy = if buffers_only && self.builder.sometimes(Feature::Rectangles, 60) {
            self.rectangle(&from, &to)?
        } else if to == LOG {
            let offset = self.offset_in(&from, size);
            self.log(&from, offset, size);
            return Some(());
        } else {
            let mapped = from == SOURCE && self.builder.sometimes(Feature::Maps, 50);
            let (from_offset, to_offset) = (self.offset_in(&from, size), self.offset_in(&to, size));
            Copy { from_offset, to_offset, mapped, ..Copy::plain(&from, &to, size) }
        };
        self.push(Action::Copy(copy));
        Some(())
    }

    fn rectangle(&mut self, from: &str, to: &str) -> Option<Copy> {
        let dice = &mut self.builder.dice;
        let [size, rows, slices] = [9, 3, 2].map(|most| dice.between(1, most) as usize);
        let mut end = |name: &str| {
            let [x, y, spare] = [4, 2, 4].map(|limit| dice.index(limit));
            let row = x + size + spare;
            let slice = row * (y + rows + dice.index(2));
            let first = if name == LOG { self.logged.div_ceil(slice) } else { 0 };
            let z =
                first + dice.index((self.case.buffers[name].size() / slice).checked_sub(first + slices)?.min(2) + 1);
            Some((z * slice + y * row + x, [row, slice]))
        };
        let ((from_offset, from_pitch), (to_offset, to_pitch)) = (end(from)?, end(to)?);
        if to == LOG {
            self.logged = (to_offset + slices * to_pitch[1]).next_multiple_of(8);
        }
        let rect = Some(Rect { rows, slices, from_pitch, to_pitch });
        Some(Copy { from_offset, to_offset, rect, ..Copy::plain(from, to, size) })
    }

    fn fill(&mut self) -> Option<()> {
        let buffer = self.pick_buffer(|_, _, _| true)?;
        self.builder.uses(Feature::Fills);
        let dice = &mut self.builder.dice;
        let width = 1 << dice.below(8);
        let fitting = self.case.buffers[&buffer].size() / width;
        let first = dice.index(fitting);
        let size = (dice.index(fitting - first) + 1) * width;
        let pattern = dice.bulk(width, |dice| (0..width).map(|_| dice.below(256) as u8).collect());
        self.push(Action::Fill(Fill { buffer, pattern, offset: first * width, size }));
        Some(())
    }

    /// Reallocates a kernel's output buffer and launches the kernel on it, up to three times.
    fn reallocate(&mut self, kernel: usize) -> Option<()> {
        let out =
            self.output_for(kernel).filter(|it| self.case.buffers[it].within.is_none() && !self.case.is_parent(it))?;
        let starts_empty = self.case.buffers[&out].init.is_none();
        (self.kernels[kernel].kernel.overwrites || !starts_empty).then(|| self.builder.uses(Feature::Reallocation))?;
        for _ in 0..self.builder.dice.between(1, 3) {
            self.push(Action::Renew(out.clone()));
            let holds = |args: &mut Vec<Arg>| args.iter().any(|arg| arg.buffers().contains(&&out));
            self.kernels.iter_mut().for_each(|kernel| _ = kernel.args.take_if(holds));
            self.unwritten.extend(starts_empty.then(|| out.clone()));
            self.launch(kernel, Some(out.clone()))?;
        }
        Some(())
    }

    /// Adds a few steps for one command buffer, and repeats them up to three times. With mutable dispatch, the repeated launches
    /// get other numbers as their arguments.
    fn record(&mut self) -> Option<()> {
        let (start, is_mutable) = (self.case.steps.len(), self.builder.dice.chance(50));
        self.is_recording = true;
        (0..self.builder.dice.between(1, 5)).for_each(|_| _ = self.step());
        self.is_recording = false;
        self.case.steps[start..].iter_mut().for_each(|step| _ = step.ways.insert(Way::CommandBuffer));
        self.case.steps.get_mut(start)?.ways.extend(is_mutable.then_some(Way::MutableDispatch));
        let mut recorded = self.case.steps[start..].to_vec();
        for _ in 0..self.builder.dice.between(0, 3) {
            // The read ends the command buffer.
            let shown = self.pick_buffer(|sequence, name, _| !sequence.unwritten.contains(name))?;
            self.log(&shown, 0, self.used_bytes());
            for step in recorded.iter_mut().filter(|_| is_mutable) {
                let Action::Launch(Launch { args, .. }) = &mut step.action else { continue };
                let Some(Arg::Scalar(scalar, bits)) = args.last_mut() else { continue };
                *bits = self.builder.dice.value(*scalar);
            }
            self.case.steps.extend(recorded.clone());
        }
        Some(())
    }

    /// Clones a kernel whose arguments are set. The original is then launched again, usually with other arguments, and
    /// the clone is launched with the arguments that it copied.
    fn clone_kernel(&mut self, kernel: usize) -> Option<()> {
        let original = self.kernels[kernel].clone();
        let set_args = original.args.clone()?;
        self.builder.uses(Feature::Clones);
        let name = format!("clone{}", self.kernels.len());
        self.push(Action::Clone { kernel: original.kernel.name.clone(), name: name.clone() });
        self.kernels.push(KernelObject { kernel: HostKernel { name: name.clone(), ..original.kernel }, ..original });
        self.launch(kernel, None);
        let range = Range::one_dimensional(self.builder.items().into(), self.local);
        self.push(Action::Launch(Launch { kernel: name, range, args: vec![Arg::Keep; set_args.len()] }));
        self.log(set_args[0].buffers()[0], 0, self.used_bytes());
        Some(())
    }
}
