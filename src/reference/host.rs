//! Models the host's steps: allocation, transfers, and the binding of kernel arguments.

use itertools::Itertools;

use super::code::Instruction;
use super::fault::refuse_if;
use super::lower::lower;
use super::machine::{BoundImage, Machine};
use super::memory::{AccessKind, ByteState, Bytes, Pointer, REGION_BYTES, Region};
use super::order::{Footprint, first_unordered};
use super::schedule::Dispatch;
use super::sub_groups::Partition;
use super::{Fault, LocatedFault, Options, Trace, library, pixels};
use crate::case::{Access, Action, Arg, Case, Expectation, Guards, Image, Launch, Plan, Printed, Range, Std};
use crate::ir::{Kind, NodeId, Program, Scalar, Space, Type, VarId, Variable};

const MAX_ARGUMENT_BYTES: u32 = 1024;
const NO_KERNEL: Fault = Fault::Host("there is no such kernel");

/// The final contents of a buffer, and the bounds of its elements.
type Contents = (Expectation, Vec<[u64; 2]>);

#[derive(PartialEq)]
pub struct Results {
    /// The final contents of each buffer, or `None` for a buffer that is not checked.
    pub buffers: Vec<Option<Contents>>,
    pub printed: Option<Printed>,
}

pub fn run(
    case: &Case,
    program: &Program,
    options: Options,
    partition: Partition,
) -> Result<(Results, Trace), Vec<LocatedFault>> {
    let no_site = NodeId::default();
    let refusal = |fault: Fault, step: Option<usize>| LocatedFault { fault, step, statement: no_site, expr: no_site };
    let reject_case = |fault: Fault| vec![refusal(fault, None)];
    case.check_buffers().map_err(|_| reject_case(Fault::Host("a buffer breaks the API's rules")))?;
    let launches = case.resolve();
    let launches =
        launches.map_err(|bad| vec![refusal(Fault::Host("the step breaks the API's rules"), Some(bad.step))])?;
    let too_old = case.std < Std::Cl12 || (case.std < Std::Cl20 && case.needs_version_2());
    refuse_if(too_old, Fault::Invalid("the program needs a newer version of OpenCL C")).map_err(reject_case)?;
    let code = lower(program, options.trace).map_err(reject_case)?;
    let mut machine = Machine::new(&code, case.profile, case.std, partition);
    machine.history_length = options.history_length;
    let mut host = Host { case, program, machine, starts: Vec::new(), clones: Vec::new(), reversed: options.reversed };
    host.allocate().map_err(reject_case)?;

    let locate = |(fault, pc): (Fault, usize), step: Option<usize>| {
        let (statement, expr) = code.sites[pc];
        LocatedFault { fault, step, statement, expr }
    };
    let may_reorder = case.may_reorder();
    let (mut steps, mut footprints) = (case.steps.iter().zip(&launches).enumerate(), Vec::new());
    let outcome = steps.try_for_each(|(index, (step, launch))| {
        match launch {
            Some(launch) => {
                let dispatch = host.bind(launch).map_err(|fault| refusal(fault, Some(index)))?;
                host.machine.dispatch(dispatch).map_err(|fault| locate(fault, Some(index)))?;
            }
            None => host.perform(&step.action).map_err(|fault| refusal(fault, Some(index)))?,
        }
        footprints.extend(may_reorder.then(|| host.footprint(&step.action)));
        Ok(())
    });
    let refusals = host.machine.faults.iter().map(|&fault| locate(fault, None)).chain(outcome.err()).collect_vec();
    if !refusals.is_empty() {
        return Err(refusals);
    }
    if may_reorder && let Some(step) = first_unordered(&Plan::of(case, "", Guards::NONE), &footprints) {
        return Err(vec![refusal(Fault::UnorderedSteps, Some(step))]);
    }
    let buffers = case.buffers.iter().map(|(name, it)| it.expect.as_ref().map(|_| host.contents(name))).collect();
    let prints = program.expressions().iter().any(|expr| matches!(expr.kind, Kind::Print(_)));
    let Printed { text, interleaved } = host.machine.printed;
    let results = Results { buffers, printed: prints.then(|| Printed::new(text, interleaved || may_reorder)) };
    let mut trace = Trace { needs: host.machine.needs, ..Trace::default() };
    for ((instruction, (statement, expr)), observed) in
        code.instructions.iter().zip(&code.sites).zip(host.machine.observed)
    {
        match (instruction, observed) {
            (Instruction::TraceStatement, Some(_)) => _ = trace.executed.insert(*statement),
            (_, Some(observed)) => _ = trace.values.insert(*expr, observed),
            _ => {}
        }
    }
    Ok((results, trace))
}

struct Host<'a> {
    case: &'a Case,
    program: &'a Program,
    machine: Machine<'a>,
    /// The start address of each buffer in global memory. The entries of sub-buffers are unused.
    starts: Vec<usize>,
    clones: Vec<&'a str>,
    reversed: bool,
}

/// A buffer or image that is passed to a kernel.
struct BoundBuffer<'a> {
    buffer: &'a str,
    read_only: bool,
    /// Whether no other argument may alias this one. That holds for images, for `restrict` and `constant` pointers, and
    /// for pointers to a type other than the buffer's element type.
    exclusive: bool,
}

impl<'a> Host<'a> {
    fn allocate(&mut self) -> Result<(), Fault> {
        let code = self.machine.code;
        let mut end = code.sizes[Region::Global as usize] as usize;
        for buffer in self.case.buffers.values() {
            self.starts.push(end);
            end += if buffer.within.is_none() { buffer.size() } else { 0 };
        }
        refuse_if(end > REGION_BYTES as usize, Fault::LimitExceeded)?;
        self.machine.global.bytes.reset(end);
        self.case.buffers.iter().filter(|(_, it)| it.within.is_none()).for_each(|(name, _)| self.reset_buffer(name));
        let (range, private) = (&Range::one_dimensional(1, None), Bytes::default());
        let startup =
            Dispatch { entry: code.startup, range, private, local_bytes: 0, reversed: false, sub_group_size: None };
        self.machine.dispatch(startup).map_err(|(fault, _)| fault)
    }

    fn span(&self, name: &str) -> std::ops::Range<usize> {
        let (root, origin) = self.case.root(name);
        let start = self.starts[self.case.buffers.get_index_of(root).expect("buffer names were validated")] + origin;
        start..start + self.case.buffers[name].size()
    }

    fn reset_buffer(&mut self, name: &str) {
        let span = self.span(name);
        match &self.case.buffers[name].init {
            Some(init) => self.machine.global.bytes.define(span.start, init),
            None => self.machine.global.bytes.states[span].fill(ByteState::Undefined),
        }
    }

    fn contents(&self, name: &str) -> Contents {
        let (span, scalar, memory) = (self.span(name), self.case.buffers[name].scalar, &self.machine.global.bytes);
        let width = scalar.size() as usize;
        let mut known = memory.states[span.clone()].iter().map(|&state| state == ByteState::Defined).collect_vec();
        let mut bounds = Vec::new();
        for (index, at) in span.clone().step_by(width).enumerate() {
            let states = &memory.states[at..at + width];
            let is_all = |wanted: ByteState| states.iter().all(|&state| state == wanted);
            if is_all(ByteState::Bounded)
                && let Some((_, limits)) = self.machine.bounds.get(&at).filter(|it| it.0 == scalar)
            {
                bounds.resize(span.len() / width, [0; 2]);
                bounds[index] = *limits;
            } else if is_all(ByteState::Defined) || !scalar.is_float() || memory.load(at, scalar).is_err() {
                continue;
            }
            // A NaN counts as known too, because all NaNs compare equal when results are checked.
            known[index * width..][..width].fill(true);
        }
        let bytes = memory.values[span].iter().zip(&known).map(|(&byte, &known)| byte * u8::from(known)).collect();
        (Expectation::new(bytes, known), bounds)
    }

    /// The allocations that `action` accessed. `action` must be the step that has just run.
    fn footprint(&self, action: &Action) -> Footprint {
        let allocation = |name: &str| self.span(self.case.root(name).0);
        match action {
            Action::Launch(_) => {
                let variables = 0..self.machine.code.sizes[Region::Global as usize] as usize;
                let spans = self.case.buffers.keys().map(|name| allocation(name)).chain([variables]);
                spans.filter_map(|span| Some((span.start, self.machine.global.was_written(span)?))).collect()
            }
            Action::Copy(copy) => vec![(allocation(&copy.from).start, false), (allocation(&copy.to).start, true)],
            Action::Fill(fill) => vec![(allocation(&fill.buffer).start, true)],
            Action::CopyPixels(copy) => vec![(allocation(&copy.from).start, false), (allocation(&copy.to).start, true)],
            Action::FillPixels(fill) => vec![(allocation(&fill.image).start, true)],
            Action::Renew(name) => vec![(allocation(name).start, true)],
            Action::Clone { .. } => Vec::new(),
        }
    }

    /// Performs any step other than a launch.
    fn perform(&mut self, action: &'a Action) -> Result<(), Fault> {
        match action {
            Action::Copy(copy) => {
                let (from, to) = (self.span(&copy.from).start, self.span(&copy.to).start);
                let memory = &mut self.machine.global.bytes;
                for (source, destination) in copy.rows() {
                    memory.write_bytes(to + destination, &memory.slice(from + source..from + source + copy.size));
                }
            }
            Action::Fill(fill) => {
                let start = self.span(&fill.buffer).start + fill.offset;
                self.machine.global.bytes.define(start, &fill.pattern.repeat(fill.size / fill.pattern.len()));
            }
            Action::CopyPixels(copy) => {
                let images = [&copy.from, &copy.to].map(|name| self.case.buffers[name].image.as_ref());
                let is_supported = |[from, to]: [&Image; 2]| {
                    from.largest_copy(to).iter().zip(&copy.region).all(|(most, size)| size <= most)
                };
                refuse_if(
                    matches!(images, [Some(from), Some(to)] if !is_supported([from, to])),
                    Fault::Host(
                        "the layers of an image array cannot be copied to or from the rows or slices of an image",
                    ),
                )?;
                let (from, to) = (self.span(&copy.from).start, self.span(&copy.to).start);
                let (rows, size) = copy.rows(self.case);
                let memory = &mut self.machine.global.bytes;
                rows.into_iter().for_each(|[source, row]| {
                    memory.write_bytes(to + row, &memory.slice(from + source..from + source + size))
                });
            }
            Action::FillPixels(fill) => {
                let image = self.case.buffers[&fill.image].image.as_ref().expect("image names were validated");
                let scalar = image.channel.in_kernel();
                let colour = fill.bytes(image).chunks(4).map(|bytes| scalar.read(bytes)).collect_vec();
                let (start, pixel) = (self.span(&fill.image).start, pixels::encoded(image, &colour, false));
                for (row, x) in image.rows(fill.origin, fill.region).cartesian_product(0..fill.region[0]) {
                    self.machine.global.bytes.write_bytes(start + row + x * image.pixel_size(), &pixel);
                }
            }
            Action::Renew(name) => self.reset_buffer(name),
            Action::Clone { kernel, name } => {
                refuse_if(self.program.kernel(kernel).is_none() && !self.clones.contains(&kernel.as_str()), NO_KERNEL)?;
                self.clones.push(name);
            }
            Action::Launch(_) => {}
        }
        Ok(())
    }

    fn bind<'b>(&mut self, launch: &'b Launch) -> Result<Dispatch<'b>, Fault> {
        let (code, program) = (self.machine.code, self.program);
        let id = program.kernel(&launch.kernel).ok_or(NO_KERNEL)?;
        let function = &program.functions[id];
        refuse_if(
            function.params.len() != launch.args.len(),
            Fault::Host("a launch has the wrong number of arguments"),
        )?;
        if let Some(required) = function.kernel.as_ref().and_then(|kernel| kernel.required_size) {
            let local = launch.range.local.iter().flatten().copied().pad_using(3, |_| 1);
            let fits = launch.range.local.is_some() && local.eq(required) && launch.range.is_uniform();
            refuse_if(!fits, Fault::Host("a launch does not use the kernel's required work-group size"))?;
        }
        let types = function.params.iter().map(|&param| &program.variables[param].ty);
        let bytes = types.fold(0u32, |end, ty| end.next_multiple_of(program.align_of(ty)) + program.size_of(ty));
        refuse_if(bytes > MAX_ARGUMENT_BYTES, Fault::Host("a launch has more than 1024 bytes of arguments"))?;

        let mut dispatch = Dispatch {
            entry: code.entries[id],
            range: &launch.range,
            private: Bytes::default(),
            local_bytes: code.sizes[Region::Local as usize] as usize,
            reversed: self.reversed,
            sub_group_size: function.kernel.as_ref().and_then(|kernel| kernel.sub_group_size),
        };
        dispatch.private.reset(code.sizes[Region::Private as usize] as usize);
        self.machine.global.forbidden.clear();
        let mut bound = Vec::new();
        for (&param, arg) in function.params.iter().zip(&launch.args) {
            self.bind_arg(param, arg, &mut dispatch, &mut bound)?;
        }
        for [first, second] in bound.iter().array_combinations() {
            // A buffer and its sub-buffers may be used together only for reading.
            let may_alias = first.buffer == second.buffer && !first.exclusive && !second.exclusive;
            let related = self.case.root(first.buffer).0 == self.case.root(second.buffer).0;
            refuse_if(related && !may_alias && !(first.read_only && second.read_only), Fault::Aliased)?;
        }
        Ok(dispatch)
    }

    fn bind_arg<'b>(
        &mut self,
        param: VarId,
        arg: &'b Arg,
        dispatch: &mut Dispatch,
        bound: &mut Vec<BoundBuffer<'b>>,
    ) -> Result<(), Fault> {
        let mismatch = Fault::Host("an argument does not match its parameter's type");
        let Variable { ty, restrict, .. } = &self.program.variables[param];
        let at = self.machine.code.addresses[param].address as usize;
        match (arg, ty) {
            (Arg::Scalar(scalar, bits), _) if *ty == Type::from(*scalar) => dispatch.private.store(at, *scalar, *bits),
            (Arg::Sampler(sampler), Type::Sampler) => {
                dispatch.private.store(at, Scalar::ULong, library::pack(*sampler))
            }
            (Arg::Buffer { name, .. }, Type::Image { kind, writes }) => {
                let buffer = &self.case.buffers[name];
                let image = buffer.image.clone().filter(|image| image.kind == *kind).ok_or(mismatch)?;
                refuse_if(
                    buffer.access == if *writes { Access::ReadOnly } else { Access::WriteOnly },
                    Fault::ForbiddenAccess,
                )?;
                bound.push(BoundBuffer { buffer: name, read_only: !writes, exclusive: true });
                dispatch.private.store(at, Scalar::ULong, self.machine.images.len() as u64);
                self.machine.images.push(BoundImage { image, start: self.span(name).start, normalized: None });
            }
            (Arg::Buffer { name, .. }, _) if self.case.buffers[name].image.is_some() => return Err(mismatch),
            (Arg::Local(size), Type::Pointer(pointer)) if pointer.space == Space::Local => {
                let start = dispatch.local_bytes;
                dispatch.local_bytes = start.saturating_add(*size);
                refuse_if(dispatch.local_bytes > REGION_BYTES as usize, Fault::LimitExceeded)?;
                dispatch.private.store_pointer(at, Pointer::to(Region::Local, start as u32, *size as u32).pack());
            }
            (Arg::Buffer { name, offset }, Type::Pointer(pointer)) if pointer.space != Space::Local => {
                dispatch.private.store_pointer(at, self.bind_buffer(name, *offset, pointer, *restrict, bound)?);
            }
            (Arg::Bytes { bytes, addresses }, Type::Num(_) | Type::Record(_)) => {
                refuse_if(bytes.len() != self.program.size_of(ty) as usize, mismatch)?;
                dispatch.private.define(at, bytes);
                dispatch.private.undefine_padding(at..at + bytes.len(), &self.program.padding(ty));
                let fields = if let Type::Record(id) = ty { self.program.fields(*id).collect() } else { Vec::new() };
                let pointers = fields.iter().filter_map(|(at, field)| Some((*at as usize, field.as_pointer()?)));
                refuse_if(!pointers.clone().map(|(at, _)| at).eq(addresses.iter().map(|it| it.at)), mismatch)?;
                for ((_, pointer), address) in pointers.zip(addresses) {
                    let bits = self.bind_buffer(&address.buffer, address.offset, pointer, false, bound)?;
                    dispatch.private.store_pointer(at + address.at, bits);
                }
            }
            _ => return Err(mismatch),
        }
        Ok(())
    }

    /// Passes buffer `name` to the kernel as a pointer of type `pointer`, and returns the packed pointer.
    fn bind_buffer<'b>(
        &mut self,
        name: &'b str,
        offset: usize,
        pointer: &crate::ir::Pointer,
        restrict: bool,
        bound: &mut Vec<BoundBuffer<'b>>,
    ) -> Result<u64, Fault> {
        let (span, access) = (self.span(name), self.case.buffers[name].access);
        let size = self.program.size_of(&pointer.to) as usize;
        refuse_if(!offset.is_multiple_of(size), Fault::Misaligned)?;
        let constant = pointer.space == Space::Constant;
        refuse_if(constant && (span.len() > 1 << 14 || access == Access::WriteOnly), Fault::ForbiddenAccess)?;
        let global = &mut self.machine.global;
        match access {
            Access::ReadOnly => global.forbidden.push((span.clone(), AccessKind::Write)),
            Access::WriteOnly => global.forbidden.push((span.clone(), AccessKind::Read)),
            Access::ReadWrite => {}
        }
        if !pointer.read_only {
            global.bytes.undefine_padding(span.clone(), &self.program.padding(&pointer.to));
        }
        // Accessing the same memory through two types would break C's aliasing rules.
        let has_other_type = pointer.to.as_num().is_none_or(|to| to != self.case.buffers[name].scalar.with_lanes(1));
        bound.push(BoundBuffer {
            buffer: name,
            read_only: pointer.read_only,
            exclusive: restrict || constant || has_other_type,
        });
        let base = Pointer::to(Region::Global, span.start as u32, span.len() as u32);
        Ok(Pointer { address: base.address + offset as u32, ..base }.pack())
    }
}
