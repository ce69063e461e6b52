//! Command buffers. Consecutive steps with the way `command-buffer` are recorded together, and a later run of the same
//! commands enqueues that command buffer again.

use itertools::Itertools;

use super::commands::Submission;
use super::order::Event;
use super::run::{Kernel, Lowering};
use super::value::{NO_FLAGS, counted, record, uint};
use super::{Inspection, Value, Variable, Width};
use crate::case::{ArgValue, At, Call, Command, Enqueued, Need, Object, Way};

/// A `cl_version`.
pub const fn packed_version(major: u32, minor: u32, patch: u32) -> u32 {
    major << 22 | minor << 12 | patch
}

/// From this version of `cl_khr_command_buffer` on, every recording call takes a list of properties.
pub const COMMANDS_WITH_PROPERTIES: u32 = packed_version(0, 9, 5);

#[derive(Clone, PartialEq)]
struct Item {
    command: Command,
    /// The positions of the earlier items that this one depends on.
    waits: Vec<usize>,
    /// The state of a launch's kernel.
    kernel: Kernel,
}

struct Recording {
    handle: Value,
    items: Vec<Item>,
    /// For each item, its handle if it is a launch that can be changed.
    mutable_handles: Vec<Option<Variable>>,
    /// The event of the last run, which must end before the command buffer is changed or enqueued again.
    last_run: Value,
}

#[derive(Default)]
pub(super) struct Recordings {
    /// The queue of all command buffers. A device may support them only on queues without profiling.
    pub queue: Option<Value>,
    all: Vec<Recording>,
}

/// Whether a command buffer keeps all that an argument needs, and mutable dispatch can change the argument.
fn is_plain(argument: &ArgValue) -> bool {
    match argument {
        ArgValue::Memory(At(object, _)) => matches!(object, Object::Buffer(_)),
        ArgValue::Bytes(_, addresses) => addresses.is_empty(),
        ArgValue::Scalar(..) | ArgValue::Local(_) => true,
        ArgValue::Sampler(_) => false,
    }
}

impl Lowering<'_> {
    /// Lowers the longest prefix of `calls` that one command buffer can stand for, and returns its length.
    pub fn record(&mut self, calls: &[Call]) -> usize {
        let (mut kernels, mut run, mut length) = (self.state.kernels.clone(), Vec::<(&Enqueued, Item)>::new(), 0);
        for (at, call) in calls.iter().enumerate() {
            match call {
                Call::SetArg { kernel, index, value } if at > 0 => {
                    _ = kernels.entry(*kernel).or_default().arguments.insert(*index, value.clone())
                }
                Call::Enqueue(enqueued @ Enqueued { step: Some(step), command, .. })
                    if self.case.steps[*step].ways.contains(&Way::CommandBuffer) =>
                {
                    let kernel = match command {
                        Command::Launch { kernel, .. } if self.case.printed.is_none() => kernels[kernel].clone(),
                        Command::Fill { to: At(Object::Buffer(_), _), .. }
                        | Command::Copy { from: At(Object::Buffer(_), _), to: At(Object::Buffer(_), _), .. } => {
                            Kernel::default()
                        }
                        _ => break,
                    };
                    if !kernel.arguments.values().all(is_plain) {
                        break;
                    }
                    let waits = run
                        .iter()
                        .positions(|(earlier, _)| earlier.event.is_some_and(|it| enqueued.waits.contains(&it)));
                    run.push((enqueued, Item { command: command.clone(), waits: waits.collect(), kernel }));
                    length = at + 1;
                }
                _ => break,
            }
        }
        if length > 0 {
            let (steps, items): (Vec<&Enqueued>, Vec<Item>) = run.into_iter().unzip();
            self.run_recorded(&calls[..length], &steps, items);
        }
        length
    }

    fn run_recorded(&mut self, calls: &[Call], steps: &[&Enqueued], items: Vec<Item>) {
        self.applied.extend(steps.iter().map(|it| (it.step, Way::CommandBuffer.into())));
        let can_become = |recording: &Recording| {
            let fits = |((old, handle), new): ((&Item, &Option<Variable>), &Item)| {
                (&old.command, &old.waits) == (&new.command, &new.waits)
                    && (handle.is_some() || old.kernel == new.kernel)
            };
            recording.items.len() == items.len()
                && recording.items.iter().zip(&recording.mutable_handles).zip(&items).all(fits)
        };
        let index = match self.state.recordings.all.iter().position(can_become) {
            Some(index) => {
                calls.iter().filter(|call| matches!(call, Call::SetArg { .. })).for_each(|call| self.lower(call));
                self.update(index, items);
                index
            }
            None => self.record_anew(calls, steps[0].step, items),
        };
        self.step = steps[0].step;
        let is_outside = |number: &usize| steps.iter().all(|it| it.event != Some(*number));
        let dependencies = self.dependencies(steps.iter().flat_map(|it| it.waits.iter().copied()).filter(is_outside));
        let queue = self.state.recordings.queue.clone().expect("recording has made it");
        let on = Submission { queue, device: self.devices.of_queue(0), waits: Vec::new(), event: Value::Null };
        let handle = self.state.recordings.all[index].handle.clone();
        let event = self.order_command(on, dependencies, &[], true, |lowering, on| {
            let waits = counted("cl_event", on.waits.clone());
            let args = [uint(0), Value::Null, handle].into_iter().chain(waits).chain([on.event.clone()]);
            lowering.out.call("clEnqueueCommandBufferKHR", args);
            cl!(CL_COMMAND_COMMAND_BUFFER_KHR)
        });
        self.state.recordings.all[index].last_run = event.variable.read();
        let numbered = steps.iter().filter_map(|it| Some((it.event?, Event::clone(&event))));
        self.state.order.events.extend(numbered);
        self.ask_queries(None, &event);
    }

    fn record_anew(&mut self, calls: &[Call], first_step: Option<usize>, items: Vec<Item>) -> usize {
        if self.state.recordings.queue.is_none() {
            let is_unordered = self.case.out_of_order && self.device.offers.contains(&Need::UnorderedCommandBuffers);
            let properties = if is_unordered { cl!(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) } else { NO_FLAGS };
            self.state.recordings.queue = Some(self.create_queue(0, properties));
        }
        self.step = first_step;
        let is_mutable = items.iter().any(|item| matches!(item.command, Command::Launch { .. }))
            && self.applies(Way::MutableDispatch);
        let flags = vec![cl!(CL_COMMAND_BUFFER_FLAGS_KHR), cl!(CL_COMMAND_BUFFER_MUTABLE_KHR), NO_FLAGS];
        let [count, queues] = counted("cl_command_queue", Vec::from_iter(self.state.recordings.queue.clone()));
        let args = [count, queues, if is_mutable { Value::List("cl_ulong".into(), flags) } else { Value::Null }];
        let handle = self.out.create_new("void *", "command_buffer", "clCreateCommandBufferKHR", args);
        let (mut points, mut mutable_handles) = (Vec::new(), Vec::new());
        for call in calls {
            if !matches!(call, Call::Enqueue(_)) {
                self.lower(call);
                continue;
            }
            let item = &items[points.len()];
            let waits = item.waits.iter().map(|&at| Variable::read(&points[at])).collect();
            let (point, mutable_handle) = self.record_item(&handle, item, waits, is_mutable);
            points.push(point);
            mutable_handles.push(mutable_handle);
        }
        self.out.call("clFinalizeCommandBufferKHR", [handle.clone()]);
        self.state.recordings.all.push(Recording { handle, items, mutable_handles, last_run: Value::Null });
        self.state.recordings.all.len() - 1
    }

    /// Returns the command's sync point and, for a launch in a mutable command buffer, its handle.
    fn record_item(
        &mut self,
        buffer: &Value,
        item: &Item,
        waits: Vec<Value>,
        is_mutable: bool,
    ) -> (Variable, Option<Variable>) {
        let command = self.simple_command(&item.command).expect("a recorded command takes one call");
        let launch = if let Command::Launch { kernel, range } = &item.command { Some((*kernel, range)) } else { None };
        launch.iter().for_each(|(kernel, _)| self.join_users_of(*kernel));
        let point = Variable::numbers(Width::UInt, 1, self.out.fresh("sync_point"));
        let handle =
            (is_mutable && launch.is_some()).then(|| Variable::handle("void *", self.out.fresh("mutable_launch")));
        let has_properties = launch.is_some() || self.device.command_buffer_version >= COMMANDS_WITH_PROPERTIES;
        let head = [buffer.clone(), Value::Null].into_iter().chain(has_properties.then_some(Value::Null));
        let tail = counted("cl_uint", waits)
            .into_iter()
            .chain([point.address(), handle.as_ref().map_or(Value::Null, Variable::address)]);
        self.out.call(&format!("clCommand{}KHR", command.name), head.chain(command.args).chain(tail));
        if let Some((kernel, range)) = launch {
            let kernel = self.kernel_variable(kernel).read();
            self.out.inspect(Inspection::Launch(
                kernel,
                self.devices.of_queue(0),
                item.kernel.arguments.len(),
                range.clone(),
            ));
        }
        (point, handle)
    }

    /// Waits for the last run of a command buffer, and gives its launches the arguments of `items`.
    fn update(&mut self, index: usize, items: Vec<Item>) {
        let recording = &mut self.state.recordings.all[index];
        let (old_items, buffer) = (std::mem::replace(&mut recording.items, items.clone()), recording.handle.clone());
        let (handles, last_run) = (recording.mutable_handles.clone(), recording.last_run.clone());
        self.wait_for(vec![last_run]);
        for ((old, new), handle) in old_items.iter().zip(&items).zip(handles) {
            let changed =
                new.kernel.arguments.iter().filter(|(index, value)| old.kernel.arguments.get(index) != Some(value));
            for (&index, value) in changed {
                let [bytes, pointer] = self.argument(value);
                let configuration = [
                    ("command", handle.as_ref().expect("only a mutable launch may differ").read()),
                    ("num_args", uint(1)),
                    ("num_svm_args", uint(0)),
                    ("num_exec_infos", uint(0)),
                    ("work_dim", uint(0)),
                    ("arg_list", record("", [("arg_index", uint(index)), ("arg_size", bytes), ("arg_value", pointer)])),
                    ("arg_svm_list", Value::Null),
                    ("exec_info_list", Value::Null),
                    ("global_work_offset", Value::Null),
                    ("global_work_size", Value::Null),
                    ("local_work_size", Value::Null),
                ];
                let [count, types] = counted("cl_uint", vec![cl!(CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR)]);
                let configurations = Value::List("const void *".into(), vec![record("", configuration)]);
                self.out.call("clUpdateMutableCommandsKHR", [buffer.clone(), count, types, configurations]);
            }
        }
    }

    pub fn release_recordings(&mut self) {
        let Recordings { queue, all } = std::mem::take(&mut self.state.recordings);
        all.into_iter().for_each(|recording| self.out.call("clReleaseCommandBufferKHR", [recording.handle]));
        queue.into_iter().for_each(|queue| self.out.call("clReleaseCommandQueue", [queue]));
    }
}
