//! Lowers a case's steps to a plan: allocations, guard bytes, and the wait lists that order commands.

use std::collections::HashMap;

use indexmap::IndexSet;
use itertools::Itertools;

use super::plan::Array;
use super::{
    Access, Action, Arg, ArgValue, At, Call, Capabilities, Case, Command, Enqueued, Image, Launch, Memory, Object,
    Plan, Step, Way,
};
use crate::ir::{ImageKind, Scalar};

/// The number of guard bytes on each side of a buffer. A device's sub-buffer alignment must divide this number.
const GUARD_SIZE: usize = 512;

impl Plan {
    /// The calls for a valid `case`, whose kernels carry `prefix` in the program.
    pub fn of(case: &Case, prefix: &str, guards: Guards) -> Plan {
        let queues = case.steps.iter().map(|step| step.queue + 1).max().unwrap_or(1);
        let mut planner = Planner {
            case,
            // Far buffers are sub-buffers themselves.
            guards: if case.far_offset().is_some() { Guards::NONE } else { guards },
            step: None,
            plan: Plan { prefix: prefix.into(), queues, out_of_order: case.out_of_order, ..Plan::default() },
            objects: HashMap::new(),
            kernels: IndexSet::new(),
            hazards: HashMap::new(),
            events: 0,
        };
        let parents_first = || case.buffers.iter().sorted_by_key(|(_, buffer)| buffer.within.is_some());
        parents_first().for_each(|(name, _)| planner.allocate(name));
        let resolved = case.resolve().expect("cases are checked when they are made or read");
        for (index, (step, launch)) in case.steps.iter().zip(&resolved).enumerate() {
            planner.step = Some(index);
            planner.step(step, launch.as_ref());
        }
        planner.finish();
        case.compared().for_each(|(name, _)| planner.read_back(name));
        parents_first().rev().for_each(|(name, _)| planner.release(name));
        case.mistakes.iter().for_each(|mistake| mistake.insert(case, &mut planner.plan.calls));
        planner.plan
    }
}

/// Selects, by size, the output buffers that may be surrounded by guard bytes.
#[derive(Clone, Copy, Default)]
pub struct Guards {
    largest_buffer: u64,
}

impl Guards {
    pub const NONE: Guards = Guards { largest_buffer: 0 };
    #[cfg(test)]
    pub const ALL: Guards = Guards { largest_buffer: u64::MAX };

    pub fn for_device(device: &Capabilities) -> Guards {
        match (GUARD_SIZE as u64).is_multiple_of(device.sub_buffer_align) {
            true => Guards { largest_buffer: device.max_buffer_bytes.saturating_sub(2 * GUARD_SIZE as u64) },
            false => Guards::NONE,
        }
    }
}

fn whole_image_copy(image: &Image, from: Object, to: Object) -> Command {
    Command::CopyPixels { from: (from, [0; 3]), to: (to, [0; 3]), region: image.extent(), mapped: false }
}

/// Memory on which commands can conflict.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Resource<'a> {
    Buffer(&'a str),
    /// The program-scope variables in global memory, which keep their values between launches.
    ProgramState,
}

/// The events of the command that last wrote a resource, and of the commands that have read the resource since.
#[derive(Default)]
struct Hazard {
    writer: Option<usize>,
    readers: Vec<usize>,
}

struct Planner<'a> {
    case: &'a Case,
    guards: Guards,
    /// The index of the step that is being planned.
    step: Option<usize>,
    plan: Plan,
    objects: HashMap<&'a str, Object>,
    kernels: IndexSet<&'a str>,
    hazards: HashMap<Resource<'a>, Hazard>,
    /// The number of events that are in use.
    events: usize,
}

impl<'a> Planner<'a> {
    /// The id of the hidden parent buffer that holds `name` between guard bytes, if `name` is guarded.
    fn guard_parent(&self, name: &str) -> Option<usize> {
        let (index, _, buffer) = self.case.buffers.get_full(name)?;
        let plain = buffer.memory == Memory::CopyHostPtr && buffer.access == Access::ReadWrite && buffer.init.is_some();
        let compared = self.case.compared().any(|(other, _)| other == name);
        let guarded = buffer.size() as u64 <= self.guards.largest_buffer
            && buffer.guard
            && buffer.image.is_none()
            && plain
            && compared
            && !self.case.is_parent(name);
        guarded.then_some(self.case.buffers.len() + index)
    }

    fn add_array(&mut self, scalar: Scalar, bytes: impl Into<super::Contents>, margin: usize) -> usize {
        self.plan.arrays.push(Array { scalar, bytes: bytes.into(), margin });
        self.plan.arrays.len() - 1
    }

    fn allocate(&mut self, name: &'a str) {
        let (id, _, buffer) = self.case.buffers.get_full(name).expect("a checked name");
        let (size, access, memory, guard) = (buffer.size(), buffer.access, buffer.memory, self.guard_parent(name));
        let margin = guard.map_or(0, |_| GUARD_SIZE);
        let array = buffer.init.clone().map(|init| self.add_array(buffer.scalar, init, margin));
        if let Some(image) = &buffer.image {
            return self.allocate_image(name, image, array);
        }
        let mut object = Object::Buffer(id);
        if let Some(within) = &buffer.within {
            let parent = self.case.buffers.get_index_of(&within.buffer).expect("a checked name");
            self.plan.calls.push(Call::CreateSubBuffer { id, parent, origin: within.origin, size, access });
        } else if let Some(parent) = guard {
            self.plan.calls.push(Call::CreateBuffer { id: parent, size: size + 2 * margin, access, memory, array });
            self.plan.calls.push(Call::CreateSubBuffer { id, parent, origin: margin, size, access });
        } else if memory.is_svm() {
            object = Object::Svm(id);
            self.plan.calls.push(Call::SvmAlloc { id, size, memory });
        } else if memory == Memory::Host {
            object = Object::Array(array.expect("host memory has contents"));
        } else {
            let array = array.filter(|_| memory != Memory::Written);
            self.plan.calls.push(Call::CreateBuffer { id, size, access, memory, array });
        }
        self.objects.insert(name, object);
        if let Some(array) = array.filter(|_| memory.is_svm() || memory == Memory::Written) {
            let (from, to) = (At(Object::Array(array), 0), At(object, 0));
            self.enqueue(
                0,
                &[(self.resource(name), true)],
                Command::Copy { from, to, size, rect: None, blocking: true },
            );
        }
    }

    /// The id of the hidden buffer that backs the image `name`, if that is a 1D image buffer.
    fn backing_buffer(&self, name: &str) -> Option<usize> {
        let (index, _, buffer) = self.case.buffers.get_full(name)?;
        (buffer.image.as_ref()?.kind == ImageKind::Buffer).then_some(self.case.buffers.len() + index)
    }

    fn allocate_image(&mut self, name: &'a str, image: &Image, contents: Option<usize>) {
        let (id, _, buffer) = self.case.buffers.get_full(name).expect("a checked name");
        let (size, access, memory, buffer) = (buffer.size(), buffer.access, buffer.memory, self.backing_buffer(name));
        let mut array = contents.filter(|_| memory != Memory::Written);
        self.plan.calls.extend(buffer.map(|id| Call::CreateBuffer { id, size, access, memory, array: array.take() }));
        let memory_of_image = if buffer.is_some() { Memory::Written } else { memory };
        self.plan.calls.push(Call::CreateImage {
            id,
            image: image.clone(),
            access,
            memory: memory_of_image,
            array,
            buffer,
        });
        self.objects.insert(name, Object::Image(id));
        if let Some(array) = contents.filter(|_| memory == Memory::Written) {
            self.enqueue(
                0,
                &[(self.resource(name), true)],
                whole_image_copy(image, Object::Array(array), Object::Image(id)),
            );
        }
    }

    fn release(&mut self, name: &str) {
        let hidden = self.guard_parent(name).or(self.backing_buffer(name));
        let objects = [Some(self.objects[name]), hidden.map(Object::Buffer)].into_iter().flatten();
        self.plan.calls.extend(objects.filter(|object| !matches!(object, Object::Array(_))).map(Call::Release));
    }

    fn finish(&mut self) {
        self.events = 0;
        self.plan.calls.push(Call::Finish);
        self.hazards.clear();
    }

    fn read_back(&mut self, name: &str) {
        if let Object::Array(array) = self.objects[name] {
            return self.plan.results.push(array);
        }
        let (buffer, guard) = (&self.case.buffers[name], self.guard_parent(name));
        let margin = guard.map_or(0, |_| GUARD_SIZE);
        let array = self.add_array(buffer.scalar, vec![0; buffer.size()], margin);
        let (from, to) = (At(guard.map_or(self.objects[name], Object::Buffer), 0), At(Object::Array(array), 0));
        let command = match &buffer.image {
            Some(image) => whole_image_copy(image, from.0, to.0),
            None => Command::Copy { from, to, size: buffer.size() + 2 * margin, rect: None, blocking: true },
        };
        self.plan.calls.push(Call::plain(command));
        self.plan.results.push(array);
    }

    fn resource(&self, buffer: &'a str) -> Resource<'a> {
        Resource::Buffer(self.case.root(buffer).0)
    }

    /// Adds a command with its wait list. `accesses` lists each resource that the command uses, and whether it may
    /// write it.
    fn enqueue(&mut self, queue: usize, accesses: &[(Resource<'a>, bool)], command: Command) {
        let event = Some(self.events);
        self.events += 1;
        let mut waits = Vec::new();
        // A buffer must not migrate while another command reads it.
        let is_migration = |way: &Way| matches!(way, Way::Migration | Way::MigrationToHost);
        let migrates = self.step.is_some_and(|step| self.case.steps[step].ways.iter().any(is_migration));
        for &(resource, writes) in accesses {
            let hazard = self.hazards.entry(resource).or_default();
            waits.extend(hazard.writer);
            if writes || migrates {
                waits.append(&mut hazard.readers);
                hazard.writer = event;
            } else {
                hazard.readers.extend(event);
            }
        }
        waits.retain(|&wait| self.case.may_reorder() && Some(wait) != event);
        let waits = waits.into_iter().sorted().dedup().collect();
        self.plan.calls.push(Call::Enqueue(Enqueued { step: self.step, queue, waits, event, command }));
    }

    fn kernel(&mut self, name: &'a str) -> usize {
        let (id, new) = self.kernels.insert_full(name);
        if new {
            self.plan.calls.push(Call::CreateKernel { id, name: format!("{}{name}", self.plan.prefix) });
        }
        id
    }

    fn at(&self, name: &str, offset: usize) -> At {
        At(self.objects[name], offset)
    }

    fn addresses(&self, arg: &Arg) -> Vec<(usize, At)> {
        let Arg::Bytes { addresses, .. } = arg else { return Vec::new() };
        addresses.iter().map(|address| (address.at, self.at(&address.buffer, address.offset))).collect()
    }

    fn step(&mut self, step: &'a Step, resolved: Option<&Launch>) {
        match &step.action {
            Action::Launch(launch) => self.launch(step.queue, launch, resolved.expect("a launch is resolved")),
            Action::Clone { kernel, name } => {
                let from = self.kernel(kernel);
                self.plan.calls.push(Call::CloneKernel { id: self.kernels.insert_full(name).0, from });
            }
            Action::Copy(copy) => {
                let (from, to) = (self.at(&copy.from, copy.from_offset), self.at(&copy.to, copy.to_offset));
                let command = match copy.mapped {
                    true => Command::MappedCopy { from, to, size: copy.size },
                    false => Command::Copy { from, to, size: copy.size, rect: copy.rect, blocking: step.blocking },
                };
                self.enqueue(
                    step.queue,
                    &[(self.resource(&copy.from), false), (self.resource(&copy.to), true)],
                    command,
                );
            }
            Action::Fill(fill) => {
                let to = self.at(&fill.buffer, fill.offset);
                let command = Command::Fill { to, pattern: fill.pattern.clone(), size: fill.size };
                self.enqueue(step.queue, &[(self.resource(&fill.buffer), true)], command);
            }
            Action::CopyPixels(copy) => {
                let from = (self.objects[copy.from.as_str()], copy.from_origin);
                let to = (self.objects[copy.to.as_str()], copy.to_origin);
                let mapped = copy.mapped;
                let accesses = [(self.resource(&copy.from), false), (self.resource(&copy.to), true)];
                self.enqueue(step.queue, &accesses, Command::CopyPixels { from, to, region: copy.region, mapped });
            }
            Action::FillPixels(fill) => {
                let colour = fill.bytes(self.case.buffers[&fill.image].image.as_ref().expect("a checked image"));
                let (image, origin, region) = (self.objects[fill.image.as_str()], fill.origin, fill.region);
                let command = Command::FillPixels { image, colour, origin, region };
                self.enqueue(step.queue, &[(self.resource(&fill.image), true)], command);
            }
            Action::Renew(name) => {
                self.finish();
                self.release(name);
                self.allocate(name);
            }
        }
    }

    fn launch(&mut self, queue: usize, launch: &'a Launch, resolved: &Launch) {
        let kernel = self.kernel(&launch.kernel);
        for (index, arg) in launch.args.iter().enumerate() {
            let value = match arg {
                Arg::Keep => continue,
                Arg::Buffer { name, offset } => ArgValue::Memory(self.at(name, *offset)),
                Arg::Local(size) => ArgValue::Local(*size),
                Arg::Sampler(sampler) => ArgValue::Sampler(*sampler),
                Arg::Scalar(scalar, bits) => ArgValue::Scalar(*scalar, *bits),
                Arg::Bytes { bytes, .. } => ArgValue::Bytes(bytes.clone(), self.addresses(arg)),
            };
            self.plan.calls.push(Call::SetArg { kernel, index, value });
        }
        if launch.args.iter().any(|arg| !self.addresses(arg).is_empty()) {
            let pointers = resolved.args.iter().flat_map(|arg| self.addresses(arg)).map(|(_, at)| at).collect();
            self.plan.calls.push(Call::DeclareSvm { step: self.step.expect("a launch is a step"), kernel, pointers });
        }
        let buffers =
            resolved.args.iter().flat_map(Arg::buffers).filter_map(|name| self.case.buffers.get_key_value(name));
        let buffers = buffers.map(|(name, buffer)| (self.resource(name), buffer.access != Access::ReadOnly));
        let accesses =
            buffers.chain(self.case.has_program_state().then_some((Resource::ProgramState, true))).collect_vec();
        self.enqueue(queue, &accesses, Command::Launch { kernel, range: launch.range.clone() });
    }
}
