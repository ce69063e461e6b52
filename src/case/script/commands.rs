//! The call or calls of each command, once its queue and its wait list are known.

use itertools::Itertools;

use super::run::Lowering;
use super::value::{boolean, counted, size, sizes, uint};
use super::{Callback, Inspection, Value, Variable};
use crate::case::{At, Command, Memory, Object, Range, Rect, Way};

/// Where a command goes, what it waits for, and what receives its event.
#[derive(Clone)]
pub(super) struct Submission {
    pub queue: Value,
    pub device: Value,
    pub waits: Vec<Value>,
    pub event: Value,
}

impl Submission {
    fn tail(&self) -> impl Iterator<Item = Value> {
        counted("cl_event", self.waits.clone()).into_iter().chain([self.event.clone()])
    }

    fn without_waits(&self) -> Submission {
        Submission { waits: Vec::new(), ..self.clone() }
    }

    fn without_event(&self) -> Submission {
        Submission { event: Value::Null, ..self.clone() }
    }
}

/// A command that takes one call.
pub(super) struct SimpleCommand {
    /// The name of the call, after `clEnqueue`.
    pub name: &'static str,
    /// The arguments between the queue and the wait list.
    pub args: Vec<Value>,
    pub kind: Value,
}

fn simple(name: &'static str, kind: Value, args: impl IntoIterator<Item = Value>) -> SimpleCommand {
    SimpleCommand { name, args: args.into_iter().collect(), kind }
}

pub(super) fn launch(kernel: Value, range: &Range) -> SimpleCommand {
    let list = |list: Option<&Vec<u64>>| list.map_or(Value::Null, |list| sizes(list.iter().map(|&it| it as usize)));
    let shape = [range.offset.as_ref(), Some(&range.global), range.local.as_ref()].map(list);
    simple("NDRangeKernel", cl!(CL_COMMAND_NDRANGE_KERNEL), [kernel, uint(range.global.len())].into_iter().chain(shape))
}

fn map_flags(writes: bool) -> Value {
    if writes { cl!(CL_MAP_WRITE) } else { cl!(CL_MAP_READ) }
}

impl Command {
    /// Whether the host waits for the command.
    pub(super) fn blocks(&self) -> bool {
        match self {
            Command::Copy { from, to, blocking, .. } => {
                *blocking && ![from, to].iter().all(|it| matches!(it.0, Object::Buffer(_)))
            }
            Command::CopyPixels { from, to, .. } => [from, to].iter().any(|it| matches!(it.0, Object::Array(_))),
            Command::MappedCopy { .. } => true,
            Command::Launch { .. } | Command::Fill { .. } | Command::FillPixels { .. } => false,
        }
    }
}

impl Lowering<'_> {
    pub fn submit(&mut self, on: &Submission, function: &str, args: impl IntoIterator<Item = Value>) {
        self.out.call(function, [on.queue.clone()].into_iter().chain(args).chain(on.tail()));
    }

    /// Returns the command's type.
    pub fn submit_simple(&mut self, on: &Submission, command: SimpleCommand) -> Value {
        self.submit(on, &format!("clEnqueue{}", command.name), command.args);
        command.kind
    }

    /// Makes the host wait until a command could start. That includes a barrier or earlier commands in its queue.
    pub fn wait_until_ready(&mut self, on: &Submission) {
        let marker = Variable::handle("cl_event", self.out.fresh("marker"));
        self.submit(&Submission { event: marker.address(), ..on.clone() }, "clEnqueueMarkerWithWaitList", []);
        self.out.call("clWaitForEvents", [uint(1), marker.address()]);
        self.out.call("clReleaseEvent", [marker.read()]);
    }

    /// The single call for `command`, if there is one.
    pub fn simple_command(&self, command: &Command) -> Option<SimpleCommand> {
        Some(match *command {
            Command::Launch { kernel, ref range } => launch(self.kernel_variable(kernel).read(), range),
            Command::Copy { from, to, size, rect: None, blocking } => self.copy(from, to, size, blocking),
            Command::Copy { from, to, size, rect: Some(rect), blocking } => {
                self.copy_rect([from, to], size, rect, blocking)
            }
            Command::Fill { to, ref pattern, size: bytes } => {
                let pattern = [Value::Bytes(pattern.clone(), Vec::new()), size(pattern.len())];
                let shared = [self.at(to)].into_iter().chain(pattern.clone()).chain([size(bytes)]);
                let [buffer, offset] = self.in_buffer(to);
                match to.0 {
                    _ if self.is_usm(to.0) => simple("MemFillINTEL", cl!(CL_COMMAND_MEMFILL_INTEL), shared),
                    Object::Svm(_) => simple("SVMMemFill", cl!(CL_COMMAND_SVM_MEMFILL), shared),
                    _ => simple(
                        "FillBuffer",
                        cl!(CL_COMMAND_FILL_BUFFER),
                        [buffer].into_iter().chain(pattern).chain([offset, size(bytes)]),
                    ),
                }
            }
            Command::FillPixels { image, ref colour, origin, region } => {
                let args =
                    [self.at(At(image, 0)), Value::Bytes(colour.clone(), Vec::new()), sizes(origin), sizes(region)];
                simple("FillImage", cl!(CL_COMMAND_FILL_IMAGE), args)
            }
            Command::MappedCopy { .. } | Command::CopyPixels { .. } => return None,
        })
    }

    /// Enqueues `command`, and returns the type of the command whose event `on` receives.
    pub fn issue(&mut self, on: &Submission, command: &Command) -> Value {
        match *command {
            Command::Launch { kernel, ref range } => self.launch(on, kernel, range),
            Command::MappedCopy { from, to, size } => self.mapped_copy(on, from, to, size),
            Command::CopyPixels { from, to, region, mapped } => self.copy_pixels(on, from, to, region, mapped),
            Command::Copy { from: from @ At(Object::Buffer(_), _), to, size, rect: None, blocking }
                if self.applies(Way::ReleasedBuffer) =>
            {
                self.staged_copy(on, from, self.copy(from, to, size, blocking), size)
            }
            _ => {
                let command = self.simple_command(command).expect("the other commands take one call");
                self.submit_simple(on, command)
            }
        }
    }

    fn launch(&mut self, on: &Submission, id: usize, range: &Range) -> Value {
        let (state, is_temporary) = (self.state.kernels[&id].clone(), self.applies(Way::ReleasedKernel));
        let mut kernel = self.kernel_variable(id);
        if is_temporary {
            kernel = Variable::handle("cl_kernel", self.out.fresh("temporary_kernel"));
            self.create_kernel(&kernel, &state.name);
            state.arguments.iter().for_each(|(&index, value)| self.set_argument(kernel.read(), index, value));
            if !state.indirect.is_empty() {
                self.declare_indirect(kernel.read(), &state.indirect);
            }
        }
        let kind = self.submit_simple(on, launch(kernel.read(), range));
        self.out.inspect(Inspection::Launch(kernel.read(), on.device.clone(), state.arguments.len(), range.clone()));
        if is_temporary {
            self.out.call("clReleaseKernel", [kernel.read()]);
        }
        kind
    }

    fn copy(&self, from: At, to: At, bytes: usize, blocking: bool) -> SimpleCommand {
        let ([source, from_offset], [target, to_offset]) = (self.in_buffer(from), self.in_buffer(to));
        let (blocking, bytes) = (boolean(blocking), size(bytes));
        match (from.0, to.0) {
            (Object::Buffer(_), Object::Buffer(_)) => {
                simple("CopyBuffer", cl!(CL_COMMAND_COPY_BUFFER), [source, target, from_offset, to_offset, bytes])
            }
            (Object::Buffer(_), _) => {
                simple("ReadBuffer", cl!(CL_COMMAND_READ_BUFFER), [source, blocking, from_offset, bytes, target])
            }
            (_, Object::Buffer(_)) => {
                simple("WriteBuffer", cl!(CL_COMMAND_WRITE_BUFFER), [target, blocking, to_offset, bytes, source])
            }
            _ if self.is_usm(from.0) || self.is_usm(to.0) => {
                simple("MemcpyINTEL", cl!(CL_COMMAND_MEMCPY_INTEL), [blocking, target, source, bytes])
            }
            _ => simple("SVMMemcpy", cl!(CL_COMMAND_SVM_MEMCPY), [blocking, target, source, bytes]),
        }
    }

    fn copy_rect(&self, [from, to]: [At; 2], bytes: usize, rect: Rect, blocking: bool) -> SimpleCommand {
        let mut ends = [(from, rect.from_pitch), (to, rect.to_pitch)];
        let writes = matches!(from.0, Object::Array(_));
        // The rectangular read, write and copy calls all take the buffer's arguments before the host's.
        ends.rotate_left(writes.into());
        let [first, second] = ends.map(|(at, _)| self.at(At(at.0, 0)));
        let origins = ends.map(|(at, pitch)| sizes(Rect::origin(at.1, pitch)));
        let pitches = ends.iter().flat_map(|(_, pitch)| pitch.map(size));
        let shape = origins.into_iter().chain([sizes([bytes, rect.rows, rect.slices])]).chain(pitches).collect_vec();
        let with_host = [&[first.clone(), boolean(blocking)], &shape[..], std::slice::from_ref(&second)].concat();
        match ends[1].0.0 {
            Object::Buffer(_) => {
                simple("CopyBufferRect", cl!(CL_COMMAND_COPY_BUFFER_RECT), [first, second].into_iter().chain(shape))
            }
            _ if writes => simple("WriteBufferRect", cl!(CL_COMMAND_WRITE_BUFFER_RECT), with_host),
            _ => simple("ReadBufferRect", cl!(CL_COMMAND_READ_BUFFER_RECT), with_host),
        }
    }

    /// Makes `copy`, a read or a copy of buffers, take its bytes from a temporary buffer that is released while in use.
    fn staged_copy(&mut self, on: &Submission, from: At, mut copy: SimpleCommand, bytes: usize) -> Value {
        let args = [self.context(), cl!(CL_MEM_READ_WRITE), size(bytes), Value::Null];
        let buffer = self.out.create_new("cl_mem", "temporary_buffer", "clCreateBuffer", args);
        let (counter, callback) = self.out.counted_callback(Callback::Destruction);
        self.out.call("clSetMemObjectDestructorCallback", [buffer.clone()].into_iter().chain(callback));
        self.state.order.destructions.push(counter);
        let ([source, offset], staged) = (self.in_buffer(from), self.extra_event("staged"));
        let args = [source, buffer.clone(), offset, size(0), size(bytes)];
        self.submit(&Submission { event: staged.address(), ..on.clone() }, "clEnqueueCopyBuffer", args);
        (copy.args[0], copy.args[2]) = (buffer.clone(), size(0));
        let kind = self.submit_simple(&Submission { waits: vec![staged.read()], ..on.clone() }, copy);
        self.out.call("clReleaseMemObject", [buffer]);
        kind
    }

    /// Maps a buffer or an image, and waits for that. `place` has the arguments between the flags and the wait list.
    pub fn map(
        &mut self,
        on: &Submission,
        function: &str,
        object: &Value,
        writes: bool,
        place: impl IntoIterator<Item = Value>,
    ) -> Value {
        let head = [on.queue.clone(), object.clone(), cl!(CL_TRUE), map_flags(writes)];
        let args = head.into_iter().chain(place).chain(on.without_event().tail()).collect_vec();
        self.out.create_new("unsigned char *", "mapped", function, args)
    }

    pub fn unmap(&mut self, on: &Submission, object: Value, mapped: Value) -> Value {
        self.submit_simple(
            &on.without_waits(),
            simple("UnmapMemObject", cl!(CL_COMMAND_UNMAP_MEM_OBJECT), [object, mapped]),
        )
    }

    fn mapped_copy(&mut self, on: &Submission, from: At, to: At, bytes: usize) -> Value {
        let writes = matches!(from.0, Object::Array(_));
        let (device, host) = if writes { (to, self.at(from)) } else { (from, self.at(to)) };
        let copy = |lowering: &mut Self, mapped: &Value| match writes {
            true => lowering.out.copy_bytes(mapped.clone(), host.clone(), bytes),
            false => lowering.out.copy_bytes(host.clone(), mapped.clone(), bytes),
        };
        let [handle, offset] = self.in_buffer(device);
        match self.state.allocations[&device.0].memory {
            // The host cannot touch this memory, and it needs no map for the other kinds of unified memory.
            Memory::DeviceUsm => self.submit_simple(on, self.copy(from, to, bytes, true)),
            Memory::HostUsm | Memory::SharedUsm => {
                self.wait_until_ready(on);
                copy(self, &handle);
                self.submit_simple(&on.without_waits(), simple("MarkerWithWaitList", cl!(CL_COMMAND_MARKER), []))
            }
            Memory::Svm | Memory::FineSvm => {
                self.submit(
                    &on.without_event(),
                    "clEnqueueSVMMap",
                    [cl!(CL_TRUE), map_flags(writes), handle.clone(), size(bytes)],
                );
                copy(self, &handle);
                self.submit_simple(&on.without_waits(), simple("SVMUnmap", cl!(CL_COMMAND_SVM_UNMAP), [handle]))
            }
            _ => {
                let mapped = self.map(on, "clEnqueueMapBuffer", &handle, writes, [offset, size(bytes)]);
                copy(self, &mapped);
                self.unmap(on, handle, mapped)
            }
        }
    }
}
