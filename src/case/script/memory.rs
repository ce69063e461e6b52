//! The calls that create and release buffers and shared memory.

use super::run::Lowering;
use super::value::{NO_FLAGS, record, size, uint};
use super::{Relation, Returns, Statement, Value, Variable};
use crate::case::ways::MAX_FAR_BUFFERS;
use crate::case::{Access, At, GUARD_BYTE, Image, Memory, Object, Way};

const PROBE_BYTES: usize = 64;

/// What a memory object was created with.
#[derive(Clone)]
pub(super) struct Allocation {
    pub size: usize,
    pub memory: Memory,
    pub access: Access,
    /// The pointer of `CL_MEM_USE_HOST_PTR`, or null.
    pub host: Value,
    /// The buffer that holds the object, and the object's offset in it.
    pub parent: Option<(Value, usize)>,
    /// Whether the parent exists only for this object. Transfers then go through a buffer's parent.
    pub owns_parent: bool,
    pub image: Option<Image>,
}

impl Allocation {
    pub fn new(size: usize, memory: Memory, access: Access) -> Allocation {
        Allocation { size, memory, access, host: Value::Null, parent: None, owns_parent: false, image: None }
    }
}

pub(super) fn access_flags(access: Access) -> Value {
    match access {
        Access::ReadWrite => cl!(CL_MEM_READ_WRITE),
        Access::ReadOnly => cl!(CL_MEM_READ_ONLY),
        Access::WriteOnly => cl!(CL_MEM_WRITE_ONLY),
    }
}

/// The flags of an object that is created with the pointer `contents`, which may be null.
pub(super) fn creation_flags(access: Access, memory: Memory, contents: &Value) -> Value {
    let allocation = if memory == Memory::AllocHostPtr { cl!(CL_MEM_ALLOC_HOST_PTR) } else { NO_FLAGS };
    let source = match memory {
        _ if *contents == Value::Null => NO_FLAGS,
        Memory::UseHostPtr => cl!(CL_MEM_USE_HOST_PTR),
        _ => cl!(CL_MEM_COPY_HOST_PTR),
    };
    access_flags(access).or(allocation).or(source)
}

impl Lowering<'_> {
    pub fn variable(&self, object: Object) -> Variable {
        let (c_type, stem, id) = match object {
            Object::Buffer(id) => ("cl_mem", "buffer", id),
            Object::Image(id) => ("cl_mem", "image", id),
            Object::Svm(id) => ("unsigned char *", "shared", id),
            Object::Array(_) => unreachable!("a host array is no variable"),
        };
        Variable::handle(c_type, format!("{stem}{id}{}", self.state.suffix))
    }

    /// A buffer's handle, or the address of a byte in a host array or in shared memory.
    pub fn at(&self, At(object, offset): At) -> Value {
        match object {
            Object::Array(id) => Value::Host(self.state.first_array + id).plus(offset),
            Object::Svm(_) => self.variable(object).read().plus(offset),
            Object::Buffer(_) | Object::Image(_) => self.variable(object).read(),
        }
    }

    /// The handle and the offset through which a transfer reaches a byte of a buffer.
    pub fn in_buffer(&self, at: At) -> [Value; 2] {
        match self.state.allocations.get(&at.0) {
            Some(Allocation { parent: Some((parent, origin)), owns_parent: true, .. }) => {
                [parent.clone(), size(origin + at.1)]
            }
            _ => [self.at(at), size(at.1)],
        }
    }

    pub fn is_usm(&self, object: Object) -> bool {
        self.state.allocations.get(&object).is_some_and(|it| it.memory.is_usm())
    }

    pub fn host_pointer(&self, array: Option<usize>) -> Value {
        array.map_or(Value::Null, |array| self.at(At(Object::Array(array), 0)))
    }

    /// Notes an object that was created from `contents`, which are discarded if the driver has copied them.
    pub fn note_created(&mut self, object: Object, allocation: Allocation, contents: Value) {
        let host = if allocation.memory == Memory::UseHostPtr { contents.clone() } else { Value::Null };
        if let (Value::Host(array), Value::Null) = (contents, &host) {
            self.out.statements.push(Statement::Discard(array));
        }
        self.state.allocations.insert(object, Allocation { host, ..allocation });
    }

    pub fn create_buffer(&mut self, id: usize, bytes: usize, access: Access, memory: Memory, array: Option<usize>) {
        let (object, contents) = (Object::Buffer(id), self.host_pointer(array));
        let is_plain = self.case.buffers.get_index(id).is_some_and(|(name, _)| !self.case.is_parent(name))
            && matches!(memory, Memory::CopyHostPtr | Memory::Written)
            && self.case.mistakes.is_empty();
        let far_buffers = self.state.allocations.values().filter(|it| it.owns_parent).count();
        if let Some(origin) = self.case.far_offset().filter(|_| is_plain && far_buffers < MAX_FAR_BUFFERS) {
            return self.create_far_buffer(object, Allocation::new(bytes, memory, access), origin as usize, contents);
        }
        let args = [self.context(), creation_flags(access, memory, &contents), size(bytes), contents.clone()];
        self.out.create(&self.variable(object), "clCreateBuffer", args);
        self.note_created(object, Allocation::new(bytes, memory, access), contents);
    }

    fn create_far_buffer(&mut self, object: Object, allocation: Allocation, origin: usize, contents: Value) {
        _ = self.applies(Way::Beyond4Gib) || self.applies(Way::Beyond2Gib);
        let args = [self.context(), access_flags(allocation.access), size(origin + allocation.size), Value::Null];
        let parent = self.out.create_new("cl_mem", "large_buffer", "clCreateBuffer", args);
        let is_first = self.script.extra_memory == 0;
        self.script.extra_memory += origin as u64;
        if is_first && self.applies(Way::LongFill) {
            self.fill_whole(&parent, origin + allocation.size);
        }
        if contents != Value::Null {
            let args = [parent.clone(), cl!(CL_TRUE), size(origin), size(allocation.size), contents];
            self.transfer_now("clEnqueueWriteBuffer", args);
        }
        self.create_within(object, Allocation { parent: Some((parent, origin)), owns_parent: true, ..allocation });
    }

    /// Fills a buffer of over 2 GiB with one command, and checks its ends and the places where 31 and 32 bits overflow.
    fn fill_whole(&mut self, buffer: &Value, bytes: usize) {
        self.transfer_now(
            "clEnqueueFillBuffer",
            [buffer.clone(), Value::Bytes(vec![GUARD_BYTE], Vec::new()), size(1), size(0), size(bytes)],
        );
        let expected = self.add_array(vec![GUARD_BYTE; PROBE_BYTES]);
        let across = [1u64 << 31, 1 << 32].map(|limit| limit as usize - PROBE_BYTES / 2);
        for offset in [0].into_iter().chain(across).map(|offset| offset.min(bytes - PROBE_BYTES)) {
            let probe = self.add_array(vec![0; PROBE_BYTES]);
            self.transfer_now(
                "clEnqueueReadBuffer",
                [buffer.clone(), cl!(CL_TRUE), size(offset), size(PROBE_BYTES), probe.clone()],
            );
            self.out.expect(
                "A read after a fill of over 2 GiB",
                probe,
                Relation::SameBytes(PROBE_BYTES),
                expected.clone(),
            );
        }
    }

    /// Enqueues a command that depends on no other, and waits for it.
    fn transfer_now(&mut self, function: &str, args: impl IntoIterator<Item = Value>) {
        let queue = self.queues[0].clone();
        self.out.call(function, [queue.clone()].into_iter().chain(args).chain([uint(0), Value::Null, Value::Null]));
        self.out.call("clFinish", [queue]);
    }

    fn create_within(&mut self, object: Object, allocation: Allocation) {
        let (parent, origin) = allocation.parent.clone().expect("a sub-buffer has a parent");
        let region = record("cl_buffer_region", [("origin", size(origin)), ("size", size(allocation.size))]);
        let args = [parent, access_flags(allocation.access), cl!(CL_BUFFER_CREATE_TYPE_REGION), region];
        self.out.create(&self.variable(object), "clCreateSubBuffer", args);
        self.state.allocations.insert(object, allocation);
    }

    pub fn create_sub_buffer(&mut self, id: usize, parent: usize, origin: usize, bytes: usize, access: Access) {
        let whole = self.state.allocations[&Object::Buffer(parent)].clone();
        let host = if whole.host == Value::Null { Value::Null } else { whole.host.plus(origin) };
        let parent = Some((self.variable(Object::Buffer(parent)).read(), origin));
        self.create_within(
            Object::Buffer(id),
            Allocation { host, parent, ..Allocation::new(bytes, whole.memory, access) },
        );
    }

    pub fn allocate_shared(&mut self, id: usize, bytes: usize, memory: Memory) {
        let (object, context, extent) = (Object::Svm(id), self.context(), [size(bytes), uint(0)]);
        let variable = self.variable(object);
        if memory.is_usm() {
            let (function, device) = match memory {
                Memory::HostUsm => ("clHostMemAllocINTEL", None),
                Memory::DeviceUsm => ("clDeviceMemAllocINTEL", Some(self.devices.of_queue(0))),
                _ => ("clSharedMemAllocINTEL", Some(self.devices.of_queue(0))),
            };
            self.out.create(
                &variable,
                function,
                [context].into_iter().chain(device).chain([Value::Null]).chain(extent),
            );
        } else {
            let grain = if memory == Memory::FineSvm { cl!(CL_MEM_SVM_FINE_GRAIN_BUFFER) } else { NO_FLAGS };
            let args = [context, cl!(CL_MEM_READ_WRITE).or(grain)].into_iter().chain(extent);
            self.out.push("clSVMAlloc", args, Returns::Allocation(variable));
        }
        self.state.allocations.insert(object, Allocation::new(bytes, memory, Access::ReadWrite));
    }

    pub fn release(&mut self, object: Object) {
        let (handle, allocation) = (self.variable(object).read(), self.state.allocations.remove(&object));
        let allocation = allocation.expect("only what was created is released");
        match object {
            _ if allocation.memory.is_usm() => self.out.call("clMemBlockingFreeINTEL", [self.context(), handle]),
            Object::Svm(_) => self.out.push("clSVMFree", [self.context(), handle], Returns::Nothing),
            _ => self.out.call("clReleaseMemObject", [handle]),
        }
        if let Some((parent, _)) = allocation.parent.filter(|_| allocation.owns_parent) {
            self.out.call("clReleaseMemObject", [parent]);
        }
    }
}
