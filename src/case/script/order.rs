//! The ways in which a command is made to wait for the commands that it depends on, and the checks on its event.

use std::collections::HashMap;

use itertools::Itertools;

use super::commands::Submission;
use super::run::Lowering;
use super::value::{NO_FLAGS, counted, int, uint};
use super::{Callback, Demand, Relation, Statement, Value, Variable, Width};
use crate::case::{ArgValue, At, Call, Command, Enqueued, Object, Way};

/// The status that a user event fails with.
const FAILURE: i32 = opencl_sys::CL_OUT_OF_RESOURCES;

/// The event of a command.
#[derive(Clone)]
pub(super) struct Event {
    pub variable: Variable,
    /// The command's type, and its queue if that is one of the plan's.
    pub kind: Value,
    pub queue: Option<Value>,
    pub device: Value,
    /// The events of the commands that this command depends on.
    pub dependencies: Vec<Event>,
}

/// A thread that enqueues one command.
struct Helper {
    number: usize,
    event: Variable,
    kernel: Option<usize>,
}

/// What is under way since the queues were last finished.
#[derive(Default)]
pub(super) struct Order {
    /// The events of the plan's commands, by their numbers there.
    pub events: HashMap<usize, Event>,
    /// All events that must be released, each with its name in a message.
    live: Vec<(Variable, String)>,
    /// The user events that the host has yet to complete, and the events that depend on them.
    closed_gates: Vec<Value>,
    held: Vec<Value>,
    /// The user events that callbacks complete.
    relays: Vec<Value>,
    /// The counter of each callback on an event, with the status that it was registered for.
    callbacks: Vec<(Variable, Value)>,
    /// The counters of the destructor callbacks of released buffers.
    pub destructions: Vec<Variable>,
    helpers: Vec<Helper>,
}

impl Lowering<'_> {
    /// A variable for an event that is released when the queues are next finished.
    pub fn extra_event(&mut self, stem: &str) -> Variable {
        let event = Variable::handle("cl_event", self.out.fresh(stem));
        self.state.order.live.push((event.clone(), "A transfer's event".into()));
        event
    }

    fn user_event(&mut self) -> Value {
        let event = self.extra_event("user_event");
        self.out.create(&event, "clCreateUserEvent", [self.context()])
    }

    /// A user event must be completed before any object is released. Among threads, nobody knows when that happens.
    fn may_hold_commands(&self) -> bool {
        let ways = self.case.all_ways();
        !ways.contains(&Way::Twins) && !ways.contains(&Way::OtherThread)
    }

    /// Completes the user events that hold commands back, as the host must before it waits for anything.
    pub fn open_gates(&mut self) {
        let held = std::mem::take(&mut self.state.order.held);
        self.out.statements.extend((!held.is_empty()).then_some(Statement::Pause));
        for event in held {
            let status =
                self.out.ask(&("clGetEventInfo", vec![event]), &cl!(CL_EVENT_COMMAND_EXECUTION_STATUS), Width::Int, 1);
            self.out.expect(
                "The status of a command that waits for a user event",
                status.read(),
                Relation::AtLeast,
                cl!(CL_SUBMITTED),
            );
        }
        for gate in std::mem::take(&mut self.state.order.closed_gates) {
            self.out.call("clSetUserEventStatus", [gate, cl!(CL_COMPLETE)]);
        }
    }

    pub fn wait_for(&mut self, events: Vec<Value>) {
        self.open_gates();
        self.join(|helper| events.contains(&helper.event.read()));
        if !events.is_empty() {
            let named =
                self.state.order.live.iter().filter(|(event, _)| events.contains(&event.read())).cloned().collect();
            self.out.demanding(Demand::Waited(named), |out| out.call("clWaitForEvents", counted("cl_event", events)));
        }
    }

    /// Completes every user event and joins every thread, after which any call may follow.
    pub fn settle(&mut self) {
        self.join(|_| true);
        let relays = std::mem::take(&mut self.state.order.relays);
        self.wait_for(relays);
    }

    fn join(&mut self, is_awaited: impl Fn(&Helper) -> bool) {
        let joined = self.state.order.helpers.extract_if(.., |helper| is_awaited(helper));
        self.out.statements.extend(joined.map(|helper| Statement::Join(helper.number)));
    }

    /// A kernel's arguments may be set and used by only one thread at a time.
    pub fn join_users_of(&mut self, kernel: usize) {
        self.join(|helper| helper.kernel == Some(kernel));
    }

    pub fn enqueue(&mut self, enqueued: &Enqueued) {
        let Enqueued { step, queue, waits, event, command } = enqueued;
        self.step = *step;
        let mut command = command.clone();
        let may_release =
            |lowering: &Self, way: Way| step.is_some_and(|step| lowering.case.steps[step].ways.contains(&way));
        if [Way::ReleasedQueue, Way::ReleasedKernel, Way::ReleasedBuffer].into_iter().any(|way| may_release(self, way))
        {
            self.settle();
        } else if let Command::Copy { blocking, .. } = &mut command {
            *blocking &= !(may_release(self, Way::UserEvent) && self.may_hold_commands());
        }
        if command.blocks() {
            self.open_gates();
        }
        let (own_queue, device) = (self.queues[*queue].clone(), self.devices.of_queue(*queue));
        let Some(event) = *event else {
            let on = Submission { queue: own_queue, device, waits: Vec::new(), event: Value::Null };
            self.issue(&on, &command);
            return;
        };
        let kernel = if let Command::Launch { kernel, .. } = command { Some(kernel) } else { None };
        kernel.into_iter().for_each(|kernel| self.join_users_of(kernel));
        let dependencies = self.dependencies(waits.iter().copied());
        let is_apart = !self.case.ways.contains(&Way::Twins) && self.applies(Way::OtherThread);
        let statements = self.detached(|lowering| {
            let is_temporary = lowering.applies(Way::ReleasedQueue);
            let queue =
                if is_temporary { lowering.create_queue(*queue, lowering.queue_properties()) } else { own_queue };
            let may_be_held = !command.blocks()
                && ![Way::ReleasedQueue, Way::ReleasedKernel, Way::ReleasedBuffer]
                    .into_iter()
                    .any(|way| may_release(lowering, way));
            let on = Submission { queue: queue.clone(), device, waits: Vec::new(), event: Value::Null };
            let mut done =
                lowering.order_command(on, dependencies, &lowering.buffers_of(&command), may_be_held, |it, on| {
                    it.issue(on, &command)
                });
            if is_temporary {
                lowering.out.call("clReleaseCommandQueue", [queue]);
                done.queue = None;
            }
            lowering.state.order.events.insert(event, done);
        });
        let done = self.state.order.events[&event].clone();
        if is_apart {
            let number = self.out.statements.len();
            self.state.order.helpers.push(Helper { number, event: done.variable.clone(), kernel });
            self.out.statements.push(Statement::Spawn(number, statements));
        } else {
            self.out.statements.extend(statements);
        }
        if step.is_some_and(|step| !self.case.steps[step].queries.is_empty()) {
            self.join(|helper| helper.event == done.variable);
            self.ask_queries(Some(&command), &done);
        }
    }

    /// The memory that `command` uses, without what a kernel reaches through pointers inside its arguments.
    pub fn places_of(&self, command: &Command) -> Vec<At> {
        let Command::Launch { kernel, .. } = command else { return command.places() };
        let arguments = self.state.kernels[kernel].arguments.values();
        arguments.filter_map(|value| if let ArgValue::Memory(at) = value { Some(*at) } else { None }).collect()
    }

    fn buffers_of(&self, command: &Command) -> Vec<Object> {
        let objects = self.places_of(command).into_iter().map(|at| at.0);
        objects.filter(|object| matches!(object, Object::Buffer(_) | Object::Image(_))).unique().collect()
    }

    /// The events with these numbers in the plan, which exist once this returns.
    pub fn dependencies(&mut self, numbers: impl Iterator<Item = usize>) -> Vec<Event> {
        let events = numbers.map(|number| self.state.order.events[&number].clone());
        let events = events
            .unique_by(|event| event.variable.name.clone())
            .map(|it| Event { dependencies: Vec::new(), ..it })
            .collect_vec();
        self.join(|helper| events.iter().any(|event| event.variable == helper.event));
        events
    }

    /// Enqueues a command through `issue` after its `dependencies`, in the ways of the current step. The command uses `buffers`.
    pub fn order_command(
        &mut self,
        mut on: Submission,
        dependencies: Vec<Event>,
        buffers: &[Object],
        may_be_held: bool,
        issue: impl FnOnce(&mut Self, &Submission) -> Value,
    ) -> Event {
        on.waits = dependencies.iter().map(|event| event.variable.read()).collect();
        if self.applies(Way::HostWait) {
            self.wait_for(std::mem::take(&mut on.waits));
        }
        let mut is_held = on.waits.iter().any(|event| self.state.order.held.contains(event));
        let may_be_held = may_be_held && self.may_hold_commands();
        if may_be_held && self.applies(Way::Relay) {
            self.relay(&mut on);
        }
        if may_be_held && self.applies(Way::UserEvent) {
            let gate = self.user_event();
            self.state.order.closed_gates.push(gate.clone());
            on.waits.push(gate);
            is_held = true;
        }
        self.migrate(&mut on, buffers);
        if self.applies(Way::Marker) {
            self.interpose(&mut on, "marker", "clEnqueueMarkerWithWaitList", Vec::new());
        }
        if self.applies(Way::QueueBarrier) {
            self.submit(&on, "clEnqueueBarrierWithWaitList", []);
            on.waits.clear();
        }

        let variable = Variable::handle("cl_event", self.out.fresh("event"));
        let with_event = Submission { event: variable.address(), ..on.clone() };
        let kind = if self.applies(Way::TrailingMarker) {
            issue(self, &on);
            self.submit(&Submission { waits: Vec::new(), ..with_event }, "clEnqueueMarkerWithWaitList", []);
            cl!(CL_COMMAND_MARKER)
        } else {
            issue(self, &with_event)
        };
        let name = if kind == cl!(CL_COMMAND_NDRANGE_KERNEL) { "A launch's event" } else { "A transfer's event" };
        self.state.order.live.push((variable.clone(), name.into()));
        self.state.order.held.extend(is_held.then(|| variable.read()));
        self.register_callbacks(&variable);
        // Another queue may wait on the event.
        if self.case.may_reorder() {
            self.out.call("clFlush", [on.queue.clone()]);
        }
        Event { variable, kind, queue: Some(on.queue), device: on.device, dependencies }
    }

    /// Enqueues a command that takes over the wait list of `on`, which then waits for that command alone.
    fn interpose(&mut self, on: &mut Submission, stem: &str, function: &str, args: Vec<Value>) {
        let event = self.extra_event(stem);
        self.submit(&Submission { event: event.address(), ..on.clone() }, function, args);
        on.waits = vec![event.read()];
    }

    fn relay(&mut self, on: &mut Submission) {
        self.interpose(on, "marker", "clEnqueueMarkerWithWaitList", Vec::new());
        let relay = self.user_event();
        // The callback holds a reference of its own, as it may still be running when the command has completed.
        self.out.call("clRetainEvent", [relay.clone()]);
        self.out.call(
            "clSetEventCallback",
            [on.waits.remove(0), cl!(CL_COMPLETE), Value::Callback(Callback::Relay), relay.clone()],
        );
        self.out.call("clFlush", [on.queue.clone()]);
        self.state.order.relays.push(relay.clone());
        on.waits.push(relay);
    }

    fn migrate(&mut self, on: &mut Submission, buffers: &[Object]) {
        for (way, flags) in [(Way::MigrationToHost, cl!(CL_MIGRATE_MEM_OBJECT_HOST)), (Way::Migration, NO_FLAGS)] {
            if !buffers.is_empty() && self.applies(way) {
                let [count, list] =
                    counted("cl_mem", buffers.iter().map(|&buffer| self.variable(buffer).read()).collect());
                self.interpose(on, "migration", "clEnqueueMigrateMemObjects", vec![count, list, flags]);
            }
        }
    }

    fn register_callbacks(&mut self, event: &Variable) {
        let early = self.applies(Way::EarlyCallbacks).then(|| [cl!(CL_SUBMITTED), cl!(CL_RUNNING)]);
        for status in early.into_iter().flatten().chain(self.applies(Way::Callback).then(|| cl!(CL_COMPLETE))) {
            let (counter, callback) = self.out.counted_callback(Callback::Event);
            self.out.call("clSetEventCallback", [event.read(), status.clone()].into_iter().chain(callback));
            self.state.order.callbacks.push((counter, status));
        }
    }

    /// Waits for all queues and checks each event, because `clFinish` succeeds even if a command failed.
    pub fn finish(&mut self) {
        self.settle();
        for queue in self.queues.iter().chain(&self.state.recordings.queue) {
            self.out.call("clFinish", [queue.clone()]);
        }
        let order = std::mem::take(&mut self.state.order);
        let on_released_queues =
            order.events.iter().filter(|(_, event)| event.queue.is_none()).sorted_by_key(|(number, _)| **number);
        self.wait_for(on_released_queues.map(|(_, event)| event.variable.read()).collect());
        for (counter, status) in &order.callbacks {
            let callback = format!("a callback for {}", status.describe());
            self.out.expect_one_call(counter, &callback);
            // Before OpenCL 2.0, a callback is given the command's current status, which may be a later one.
            let relation = if self.device.api >= (2, 0) { Relation::Equal } else { Relation::AtMost };
            self.out.expect(
                format!("The status passed to {callback}"),
                Value::Read(counter.clone(), 1),
                relation,
                status.clone(),
            );
        }
        self.out.statements.extend((!order.live.is_empty()).then_some(Statement::Retire(order.live)));
        // A driver may destroy a buffer as late as it likes, but only once.
        for counter in order.destructions {
            self.out.expect("Counting the calls of a destructor callback", counter.read(), Relation::AtMost, uint(1));
        }
        self.release_recordings();
    }

    /// Repeats the first command that asks for it, behind a user event that fails. Returns whether there was one.
    pub fn fail_a_command(&mut self) -> bool {
        // The arguments of a kernel may refer to a buffer that has been renewed.
        let finishes = self.plan.calls.iter().filter(|call| matches!(call, Call::Finish)).count();
        let candidates = self.plan.calls.iter().filter(|_| finishes == 1 && !self.case.ways.contains(&Way::Twins));
        let candidates =
            candidates.filter_map(|call| if let Call::Enqueue(enqueued) = call { Some(enqueued) } else { None });
        candidates.collect_vec().into_iter().any(|enqueued| self.fail(enqueued).is_some())
    }

    fn fail(&mut self, Enqueued { step, queue, command, .. }: &Enqueued) -> Option<()> {
        self.step = Some((*step)?);
        let mut command = command.clone();
        let has_buffer = !self.buffers_of(&command).is_empty();
        let is_transfer = matches!(
            command,
            Command::Copy { from: At(Object::Array(_), _), .. } | Command::Copy { to: At(Object::Array(_), _), .. }
        );
        self.simple_command(&command)?;
        let has_failed_before = is_transfer && has_buffer && self.applies(Way::FailedEvent);
        (has_failed_before || self.applies(Way::FailingEvent)).then_some(())?;
        if let Command::Copy { to, blocking, .. } = &mut command {
            *blocking = has_failed_before;
            // Whatever a terminated command writes must not reach the results.
            if let Object::Array(array) = &mut to.0 {
                self.add_array(vec![0; self.plan.arrays[*array].bytes.len()]);
                *array = self.script.arrays.len() - 1;
            }
        }
        let (command, gate) = (self.simple_command(&command)?, self.user_event());
        let event = Variable::handle("cl_event", self.out.fresh("event"));
        let (queue, device) = (self.queues[*queue].clone(), self.devices.of_queue(*queue));
        let on = Submission { queue: queue.clone(), device, waits: vec![gate.clone()], event: event.address() };
        let refusal =
            |subject: &str| Some(Demand::Error(subject.into(), cl!(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)));
        if has_failed_before {
            self.out.call("clSetUserEventStatus", [gate, int(FAILURE)]);
            self.out.demand(refusal("A blocking transfer that waits for a failed user event"));
            self.submit_simple(&on, command);
        } else {
            self.submit_simple(&on, command);
            self.out.call("clFlush", [queue]);
            self.out.call("clSetUserEventStatus", [gate, int(FAILURE)]);
            self.out.demanding(Demand::Anything, |out| out.call("clWaitForEvents", [uint(1), event.address()]));
            let status = self.out.ask(
                &("clGetEventInfo", vec![event.read()]),
                &cl!(CL_EVENT_COMMAND_EXECUTION_STATUS),
                Width::Int,
                1,
            );
            self.out.expect(
                "The status of a command whose user event has failed",
                status.read(),
                Relation::AtMost,
                int(-1),
            );
            self.out.demand(refusal("Waiting for a terminated command"));
            self.out.call("clWaitForEvents", [uint(1), event.address()]);
        }
        self.out.demand(None);
        Some(())
    }
}
