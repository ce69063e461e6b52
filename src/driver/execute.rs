//! Makes the API calls of a plan.
//!
//! Every `unsafe` block here relies on the same facts. A plan comes from a validated case, so each object exists when
//! it is used and each byte range lies inside its allocation. Host arrays outlive all commands.

use std::collections::HashMap;
use std::ffi::{CString, c_void};
use std::mem::ManuallyDrop;
use std::ptr::{self, null, null_mut};

use cl3::command_queue as queue;
use cl3::error_codes::{CL_INVALID_ARG_SIZE, CL_INVALID_KERNEL_NAME, CL_MEM_OBJECT_ALLOCATION_FAILURE};
use cl3::types::{cl_command_queue, cl_event, cl_kernel};
use cl3::{event, kernel, memory, sampler};
use itertools::Itertools;

use super::arrays::{HostArray, copy_to_pages};
use super::build::{ApiResult, BuiltProgram, api_error};
use super::protocol::{EXPECTED_FAILURE_MARKER, KernelSignature};
use super::{images, printing, signature};
use crate::case::{Access, ArgValue, At, Call, Command, Memory, Mistake, Object, Outcome, Output, Plan, Range, Rect};
use crate::ir::Space;

#[derive(Clone)]
struct Kernel {
    handle: cl_kernel,
    signature: Option<KernelSignature>,
    arguments: usize,
    /// The size of each buffer that a hand-written kernel takes in constant memory, by argument index.
    constant_buffer_sizes: HashMap<usize, u64>,
}

/// A wait list as the API takes it.
#[derive(Clone, Copy)]
pub(super) struct WaitList(pub u32, pub *const cl_event);

pub(super) struct Execution<'a> {
    built: &'a BuiltProgram,
    arrays: &'a mut [HostArray],
    queues: Vec<cl_command_queue>,
    /// Buffer handles and SVM pointers.
    memory: HashMap<usize, *mut c_void>,
    sizes: HashMap<usize, usize>,
    kernels: HashMap<usize, Kernel>,
    samplers: Vec<*mut c_void>,
    /// Whether the current call is meant to fail. Our own argument checks are then skipped, so that the driver sees it.
    expects_failure: bool,
    /// The events in use, each with the name that an error message gives it.
    events: Vec<(cl_event, &'static str)>,
}

pub fn execute(built: &BuiltProgram, plan: Plan) -> Outcome {
    if !plan.prints {
        return make_calls(built, plan);
    }
    match printing::capture_stdout(|| make_calls(built, plan)) {
        Ok((Outcome::Ran(outputs), bytes)) => {
            Outcome::Ran([outputs, vec![Output { bytes: bytes.into(), stray_write: false }]].concat())
        }
        Ok((failure, _)) => failure,
        Err(error) => Outcome::Unsupported(format!("cannot capture the kernel's printf output: {error}")),
    }
}

fn make_calls(built: &BuiltProgram, mut plan: Plan) -> Outcome {
    // After an error commands may still be running, so nothing is freed; the parent replaces this worker.
    let mut arrays = ManuallyDrop::new(plan.arrays.drain(..).map(HostArray::new).collect_vec());
    let (queues, memory, kernels, events, samplers, expects_failure) = Default::default();
    let size = |call: &Call| match *call {
        Call::CreateBuffer { id, size, .. }
        | Call::CreateSubBuffer { id, size, .. }
        | Call::SvmAlloc { id, size, .. } => Some((id, size)),
        _ => None,
    };
    let sizes = plan.calls.iter().filter_map(size).collect();
    if let Err(failure) =
        (Execution { built, arrays: &mut arrays, queues, memory, sizes, kernels, events, samplers, expects_failure })
            .run(&plan)
    {
        return failure;
    }
    let mut arrays = ManuallyDrop::into_inner(arrays);
    Outcome::Ran(plan.results.iter().map(|&id| arrays[id].take_output()).collect())
}

pub(super) fn flags(access: Access) -> u64 {
    match access {
        Access::ReadWrite => memory::CL_MEM_READ_WRITE,
        Access::ReadOnly => memory::CL_MEM_READ_ONLY,
        Access::WriteOnly => memory::CL_MEM_WRITE_ONLY,
    }
}

impl Execution<'_> {
    fn run(mut self, plan: &Plan) -> Result<(), Outcome> {
        let properties = if plan.out_of_order { queue::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE } else { 0 };
        for _ in 0..plan.queues {
            let created = unsafe { queue::create_command_queue(self.built.context, self.built.device, properties) };
            self.queues.push(created.or_api_error("clCreateCommandQueue")?);
        }
        for call in &plan.calls {
            self.call(call)?;
            if let Call::CreateBuffer { memory, array: Some(array), .. }
            | Call::CreateImage { memory, array: Some(array), .. } = call
                && *memory != Memory::UseHostPtr
            {
                self.arrays[*array].discard_if_large();
            }
        }
        unsafe {
            self.kernels
                .values()
                .try_for_each(|it| kernel::release_kernel(it.handle))
                .or_api_error("clReleaseKernel")?;
            self.samplers.iter().try_for_each(|&it| sampler::release_sampler(it)).or_api_error("clReleaseSampler")?;
            self.queues
                .iter()
                .try_for_each(|&it| queue::release_command_queue(it))
                .or_api_error("clReleaseCommandQueue")
        }
    }

    /// A buffer's handle, or the address of a byte in an array or in SVM.
    pub(super) fn at(&self, At(object, offset): At) -> *mut c_void {
        match object {
            Object::Array(id) => self.arrays[id].start().wrapping_add(offset).cast(),
            Object::Svm(id) => self.memory[&id].wrapping_byte_add(offset),
            Object::Buffer(id) | Object::Image(id) => self.memory[&id],
        }
    }

    /// The flags and the host pointer that an object is created with.
    fn flags_and_host_pointer(&self, access: Access, kind: Memory, array: Option<usize>) -> (u64, *mut c_void) {
        let from = if kind == Memory::UseHostPtr { memory::CL_MEM_USE_HOST_PTR } else { memory::CL_MEM_COPY_HOST_PTR };
        let (from, host) = array.map_or((0, null_mut()), |array| (from, self.arrays[array].start().cast()));
        let allocate = if kind == Memory::AllocHostPtr { memory::CL_MEM_ALLOC_HOST_PTR } else { 0 };
        (flags(access) | from | allocate, host)
    }

    /// Makes a deliberately invalid call. Unless the driver returns the required error code, this fails and the run
    /// stops.
    fn call_expecting_failure(&mut self, mistake: Mistake, call: &Call) -> Result<(), Outcome> {
        let (kernels, (error, number)) = (self.kernels.clone(), mistake.error());
        self.kernels.values_mut().for_each(|kernel| kernel.signature = None);
        self.expects_failure = true;
        let result = self.call(call);
        (self.kernels, self.expects_failure) = (kernels, false);
        let given = match result {
            Ok(()) => "CL_SUCCESS".into(),
            Err(Outcome::ApiError { code, .. }) if code.ends_with(&format!("({number})")) => {
                eprintln!("{EXPECTED_FAILURE_MARKER}");
                return Ok(());
            }
            Err(Outcome::ApiError { code, .. }) => code.split(" (").next().unwrap_or_default().to_owned(),
            Err(other) => return Err(other),
        };
        let (call, code) = (format!("The mistake `{mistake}`"), format!("{given}: it must give {error}"));
        Err(Outcome::ApiError { call, code, stderr: String::new() })
    }

    fn call(&mut self, call: &Call) -> Result<(), Outcome> {
        let context = self.built.context;
        match *call {
            Call::CreateBuffer { id, size, access, memory: kind, array } => {
                let (flags, host) = self.flags_and_host_pointer(access, kind, array);
                self.memory.insert(
                    id,
                    unsafe { memory::create_buffer(context, flags, size, host) }.or_api_error("clCreateBuffer")?,
                );
            }
            Call::CreateImage { id, ref image, access, memory: kind, array, buffer } => {
                let ((flags, host), buffer) = (
                    self.flags_and_host_pointer(access, kind, array),
                    buffer.map_or(null_mut(), |it| self.memory[&it]),
                );
                self.memory.insert(id, images::create(context, flags, image, host, buffer)?);
            }
            Call::Refused(mistake, ref call) => self.call_expecting_failure(mistake, call)?,
            Call::Build(ref source) => self.built.build_and_discard(source)?,
            Call::CreateSubBuffer { id, parent, origin, size, access } => {
                let (region, kind) = ([origin, size], memory::CL_BUFFER_CREATE_TYPE_REGION);
                let buffer = unsafe {
                    memory::create_sub_buffer(self.memory[&parent], flags(access), kind, region.as_ptr().cast())
                };
                self.memory.insert(id, buffer.or_api_error("clCreateSubBuffer")?);
            }
            Call::SvmAlloc { id, size, fine } => {
                let flags = memory::CL_MEM_READ_WRITE | if fine { memory::CL_MEM_SVM_FINE_GRAIN_BUFFER } else { 0 };
                let pointer = unsafe { memory::svm_alloc(context, flags, size, 0) };
                self.memory
                    .insert(id, pointer.map_err(|_| CL_MEM_OBJECT_ALLOCATION_FAILURE).or_api_error("clSVMAlloc")?);
            }
            Call::Release(Object::Svm(id)) => {
                unsafe { memory::svm_free(context, self.memory[&id]) }.or_api_error("clSVMFree")?
            }
            Call::Release(buffer) => {
                unsafe { memory::release_mem_object(self.at(At(buffer, 0))) }.or_api_error("clReleaseMemObject")?
            }
            Call::CreateKernel { id, ref name } => {
                let created =
                    kernel::create_kernel(self.built.program, &CString::new(name.as_str()).expect("names hold no NUL"));
                if created == Err(CL_INVALID_KERNEL_NAME) && self.built.check_arguments && !self.expects_failure {
                    let names = signature::all(self.built).into_iter().map(|kernel| kernel.name).join("`, `");
                    return Err(Outcome::Misfit(format!(
                        "launch: there is no kernel `{name}`; the program has `{names}`"
                    )));
                }
                let handle = created.or_api_error("clCreateKernel")?;
                let signature = self.built.check_arguments.then(|| signature::of(self.built, handle)).flatten();
                self.kernels
                    .insert(id, Kernel { handle, signature, arguments: 0, constant_buffer_sizes: HashMap::new() });
            }
            Call::CloneKernel { id, from } => {
                let original = self.kernels[&from].clone();
                let handle = kernel::clone_kernel(original.handle).or_api_error("clCloneKernel")?;
                self.kernels.insert(id, Kernel { handle, ..original });
            }
            Call::SetArg { kernel, index, ref value } => self.set_arg(kernel, index, value)?,
            Call::DeclareSvm { kernel, ref pointers } => {
                let (list, name) =
                    (pointers.iter().map(|&at| self.at(at)).collect_vec(), kernel::CL_KERNEL_EXEC_INFO_SVM_PTRS);
                unsafe {
                    kernel::set_kernel_exec_info(
                        self.kernels[&kernel].handle,
                        name,
                        size_of_val(&list[..]),
                        list.as_ptr().cast(),
                    )
                }
                .or_api_error("clSetKernelExecInfo")?;
            }
            Call::Enqueue { queue, ref waits, event, ref command, flush, step: _ } => {
                let (queue, waits) = (self.queues[queue], waits.iter().map(|&wait| self.events[wait].0).collect_vec());
                let list = WaitList(waits.len() as u32, if waits.is_empty() { null() } else { waits.as_ptr() });
                let completion = self.enqueue(queue, list, command)?;
                if event.is_none() {
                    return unsafe { event::release_event(completion) }.or_api_error("clReleaseEvent");
                }
                let is_launch = matches!(command, Command::Launch { .. });
                self.events.push((completion, if is_launch { "A launch's event" } else { "A transfer's event" }));
                if flush {
                    queue::flush(queue).or_api_error("clFlush")?;
                }
            }
            Call::Finish { .. } => self.finish()?,
        }
        Ok(())
    }

    /// Waits for all queues and checks each event, because `clFinish` succeeds even if a command failed.
    fn finish(&mut self) -> Result<(), Outcome> {
        self.queues.iter().try_for_each(|&it| queue::finish(it)).or_api_error("clFinish")?;
        for (event, command) in self.events.drain(..) {
            let status = event::get_event_info(event, event::CL_EVENT_COMMAND_EXECUTION_STATUS);
            match status.or_api_error("clGetEventInfo")?.to_int() {
                failure @ ..0 => return Err(api_error(command, failure)),
                _ => unsafe { event::release_event(event) }.or_api_error("clReleaseEvent")?,
            }
        }
        Ok(())
    }

    fn set_arg(&mut self, id: usize, index: usize, value: &ArgValue) -> Result<(), Outcome> {
        let kernel = self.kernels.get_mut(&id).expect("a kernel is created before its arguments are set");
        kernel.arguments = kernel.arguments.max(index + 1);
        kernel.signature.iter().try_for_each(|it| it.check_argument(index, value)).map_err(Outcome::Misfit)?;
        let is_constant = kernel.signature.as_ref().is_some_and(|it| it.parameters[index].space == Space::Constant);
        if is_constant && let ArgValue::Memory(At(Object::Buffer(id) | Object::Svm(id), _)) = value {
            kernel.constant_buffer_sizes.insert(index, self.sizes[id] as u64);
            let limits = &self.built.limits;
            let bytes: u64 = kernel.constant_buffer_sizes.values().sum();
            if kernel.constant_buffer_sizes.len() as u64 > limits.constant_args || bytes > limits.constant_bytes {
                return Err(Outcome::Unsupported("more constant memory".into()));
            }
        }
        let handle = kernel.handle;
        let set = |bytes: &[u8]| unsafe {
            kernel::set_kernel_arg(handle, index as u32, bytes.len(), copy_to_pages(bytes, 0).as_ptr().cast())
        };
        let result = match *value {
            ArgValue::Memory(at @ At(Object::Svm(_), _)) => {
                return unsafe { kernel::set_kernel_arg_svm_pointer(handle, index as u32, self.at(at)) }
                    .or_api_error("clSetKernelArgSVMPointer");
            }
            ArgValue::Memory(at) => set(&self.at(at).expose_provenance().to_ne_bytes()),
            ArgValue::Local(size) => unsafe { kernel::set_kernel_arg(handle, index as u32, size, null()) },
            ArgValue::Sampler(it) => {
                let filter = if it.linear { memory::CL_FILTER_LINEAR } else { memory::CL_FILTER_NEAREST };
                let created =
                    sampler::create_sampler(self.built.context, it.normalized.into(), it.addressing.code(), filter);
                self.samplers.push(created.or_api_error("clCreateSampler")?);
                set(&self.samplers[self.samplers.len() - 1].expose_provenance().to_ne_bytes())
            }
            ArgValue::Scalar(scalar, bits) => set(&scalar.bytes(bits).collect_vec()),
            ArgValue::Bytes(ref bytes, ref addresses) => {
                let mut bytes = bytes.clone();
                for &(offset, to) in addresses {
                    bytes[offset..offset + 8].copy_from_slice(&(self.at(to).expose_provenance() as u64).to_ne_bytes());
                }
                set(&bytes)
            }
        };
        if result == Err(CL_INVALID_ARG_SIZE) && self.built.check_arguments && !self.expects_failure {
            return Err(Outcome::Misfit(format!(
                "args[{index}]: its size differs from the size of the kernel's parameter"
            )));
        }
        result.or_api_error("clSetKernelArg")
    }

    fn enqueue(&self, on: cl_command_queue, waits: WaitList, command: &Command) -> Result<cl_event, Outcome> {
        let WaitList(count, list) = waits;
        match *command {
            Command::Launch { kernel, ref range } => self.launch(on, waits, &self.kernels[&kernel], range),
            Command::Fill { to, ref pattern, size } => unsafe {
                let (width, pattern) = (pattern.len(), copy_to_pages(pattern, 0));
                let pattern = pattern.as_ptr().cast();
                match to.0 {
                    Object::Svm(_) => queue::enqueue_svm_mem_fill(on, self.at(to), pattern, width, size, count, list)
                        .or_api_error("clEnqueueSVMMemFill"),
                    _ => queue::enqueue_fill_buffer(on, self.at(to), pattern, width, to.1, size, count, list)
                        .or_api_error("clEnqueueFillBuffer"),
                }
            },
            Command::Copy { from, to, size, rect: None, blocking } => unsafe {
                let (source, target, blocking) = (self.at(from), self.at(to), blocking.into());
                match (from.0, to.0) {
                    (Object::Buffer(_), Object::Buffer(_)) => {
                        queue::enqueue_copy_buffer(on, source, target, from.1, to.1, size, count, list)
                            .or_api_error("clEnqueueCopyBuffer")
                    }
                    (Object::Buffer(_), _) => {
                        queue::enqueue_read_buffer(on, source, blocking, from.1, size, target, count, list)
                            .or_api_error("clEnqueueReadBuffer")
                    }
                    (_, Object::Buffer(_)) => {
                        queue::enqueue_write_buffer(on, target, blocking, to.1, size, source, count, list)
                            .or_api_error("clEnqueueWriteBuffer")
                    }
                    _ => queue::enqueue_svm_mem_cpy(on, blocking, target, source, size, count, list)
                        .or_api_error("clEnqueueSVMMemcpy"),
                }
            },
            Command::Copy { from, to, size, rect: Some(rect), blocking } => {
                self.copy_rect(on, waits, [from, to], size, rect, blocking)
            }
            Command::MappedCopy { from, to, size } => self.mapped_copy(on, waits, from, to, size),
            Command::CopyPixels { from, to, region, mapped: None } => self.copy_pixels(on, waits, [from, to], region),
            Command::CopyPixels { from, to, region, mapped: Some(ref image) } => {
                self.map_pixels(on, waits, [from, to], region, image)
            }
            Command::FillPixels { image, ref colour, origin, region } => unsafe {
                let (image, colour) = (self.at(At(image, 0)), copy_to_pages(colour, 0));
                queue::enqueue_fill_image(
                    on,
                    image,
                    colour.as_ptr().cast(),
                    origin.as_ptr(),
                    region.as_ptr(),
                    count,
                    list,
                )
                .or_api_error("clEnqueueFillImage")
            },
        }
    }

    fn launch(
        &self,
        on: cl_command_queue,
        WaitList(count, list): WaitList,
        kernel: &Kernel,
        range: &Range,
    ) -> Result<cl_event, Outcome> {
        kernel.signature.iter().try_for_each(|it| it.check_launch(kernel.arguments, range)).map_err(Outcome::Misfit)?;
        let ask = |name: u32| {
            kernel::get_kernel_work_group_info(kernel.handle, self.built.device, name)
                .or_api_error("clGetKernelWorkGroupInfo")
        };
        if range.group_items() > ask(kernel::CL_KERNEL_WORK_GROUP_SIZE)?.to_size() as u64 {
            return Err(Outcome::Unsupported(format!("work-groups of {} for this kernel", range.group_items())));
        }
        if ask(kernel::CL_KERNEL_LOCAL_MEM_SIZE)?.to_ulong() > self.built.limits.local_bytes {
            return Err(Outcome::Unsupported("more local memory".into()));
        }
        let sizes = [range.offset.as_ref(), Some(&range.global), range.local.as_ref()];
        let sizes = sizes.map(|sizes| sizes.map(|sizes| sizes.iter().map(|&size| size as usize).collect_vec()));
        let [offset, global, local] = sizes.each_ref().map(|sizes| sizes.as_ref().map_or(null(), Vec::as_ptr));
        unsafe {
            queue::enqueue_nd_range_kernel(
                on,
                kernel.handle,
                range.global.len() as u32,
                offset,
                global,
                local,
                count,
                list,
            )
        }
        .or_api_error("clEnqueueNDRangeKernel")
    }

    fn copy_rect(
        &self,
        on: cl_command_queue,
        WaitList(count, list): WaitList,
        [from, to]: [At; 2],
        size: usize,
        rect: Rect,
        blocking: bool,
    ) -> Result<cl_event, Outcome> {
        let mut ends = [(from, rect.from_pitch), (to, rect.to_pitch)];
        let writes = matches!(from.0, Object::Array(_));
        // The rectangular read, write and copy calls all take the buffer's arguments before the host's.
        ends.rotate_left(writes.into());
        let [first, second] = ends.map(|(at, _)| self.at(At(at.0, 0)));
        let [a, b] = ends.map(|(at, pitch)| Rect::origin(at.1, pitch));
        let ([(_, [a_row, a_slice]), (other, [b_row, b_slice])], region) = (ends, [size, rect.rows, rect.slices]);
        let (a, b, region, blocking) = (a.as_ptr(), b.as_ptr(), region.as_ptr(), blocking.into());
        unsafe {
            match other.0 {
                Object::Buffer(_) => queue::enqueue_copy_buffer_rect(
                    on, first, second, a, b, region, a_row, a_slice, b_row, b_slice, count, list,
                )
                .or_api_error("clEnqueueCopyBufferRect"),
                _ if writes => queue::enqueue_write_buffer_rect(
                    on, first, blocking, a, b, region, a_row, a_slice, b_row, b_slice, second, count, list,
                )
                .or_api_error("clEnqueueWriteBufferRect"),
                _ => queue::enqueue_read_buffer_rect(
                    on, first, blocking, a, b, region, a_row, a_slice, b_row, b_slice, second, count, list,
                )
                .or_api_error("clEnqueueReadBufferRect"),
            }
        }
    }

    fn mapped_copy(
        &self,
        on: cl_command_queue,
        WaitList(count, list): WaitList,
        from: At,
        to: At,
        size: usize,
    ) -> Result<cl_event, Outcome> {
        let writes = matches!(from.0, Object::Array(_));
        let (device, host, flag) =
            if writes { (to, from, memory::CL_MAP_WRITE) } else { (from, to, memory::CL_MAP_READ) };
        let (object, is_svm) = (self.at(device), matches!(device.0, Object::Svm(_)));
        let mut mapped = object;
        unsafe {
            let map = match is_svm {
                true => {
                    queue::enqueue_svm_map(on, 1, flag, object, size, count, list).or_api_error("clEnqueueSVMMap")?
                }
                false => queue::enqueue_map_buffer(on, object, 1, flag, device.1, size, &mut mapped, count, list)
                    .or_api_error("clEnqueueMapBuffer")?,
            };
            event::release_event(map).or_api_error("clReleaseEvent")?;
            let (source, target) = if writes { (self.at(host), mapped) } else { (mapped, self.at(host)) };
            ptr::copy_nonoverlapping(source.cast::<u8>(), target.cast(), size);
            match is_svm {
                true => queue::enqueue_svm_unmap(on, object, 0, null()).or_api_error("clEnqueueSVMUnmap"),
                false => queue::enqueue_unmap_mem_object(on, object, mapped, 0, null())
                    .or_api_error("clEnqueueUnmapMemObject"),
            }
        }
    }
}
