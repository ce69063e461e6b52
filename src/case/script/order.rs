//! The ways in which a command is made to wait for the commands that it depends on, and the checks on its event.

use std::collections::HashMap;

use itertools::Itertools;

use super::commands::Submission;
use super::run::Lowering;
use super::value::{NO_FLAGS, counted, uint};
use super::{Callback, Demand, Relation, Statement, Value, Variable, Width};
use crate::case::{ArgValue, At, Command, Enqueued, Object, Way};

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
struct Thread {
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
    incomplete_user_events: Vec<Value>,
    held: Vec<Value>,
    /// The user events that callbacks complete.
    relays: Vec<Value>,
    /// The counter of each callback on an event, with the status that it was registered for.
    callbacks: Vec<(Variable, Value)>,
    /// The counters of the destructor callbacks of released buffers.
    pub destructions: Vec<Variable>,
    threads: Vec<Thread>,
}

impl Lowering<'_> {
    /// A variable for an event that is released when the queues are next finished.
    pub fn extra_event(&mut self, stem: &str) -> Variable {
        let event = Variable::handle("cl_event", self.out.fresh(stem));
        self.state.order.live.push((event.clone(), "A transfer's event".into()));
        event
    }

    pub fn user_event(&mut self) -> Value {
        let event = self.extra_event("user_event");
        self.out.create(&event, "clCreateUserEvent", [self.context()])
    }

    /// A user event must be completed before any object is released. Among threads, nobody knows when that happens.
    fn may_hold_commands(&self) -> bool {
        let ways = self.case.all_ways();
        !ways.contains(&Way::Twins) && !ways.contains(&Way::OtherThread)
    }

    /// Completes the user events that hold commands back, as the host must before it waits for anything.
    pub fn complete_user_events(&mut self) {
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
        for user_event in std::mem::take(&mut self.state.order.incomplete_user_events) {
            self.out.call("clSetUserEventStatus", [user_event, cl!(CL_COMPLETE)]);
        }
    }

    pub fn wait_for(&mut self, events: Vec<Value>) {
        self.complete_user_events();
        self.join(|thread| events.contains(&thread.event.read()));
        if !events.is_empty() {
            let named =
                self.state.order.live.iter().filter(|(event, _)| events.contains(&event.read())).cloned().collect();
            self.out.demanding(Demand::Waited(named), |out| out.call("clWaitForEvents", counted("cl_event", events)));
        }
    }

    /// Completes every user event and joins every thread, after which any call may follow.
    pub fn complete_user_events_and_threads(&mut self) {
        self.join(|_| true);
        let relays = std::mem::take(&mut self.state.order.relays);
        self.wait_for(relays);
    }

    fn join(&mut self, is_awaited: impl Fn(&Thread) -> bool) {
        let joined = self.state.order.threads.extract_if(.., |thread| is_awaited(thread));
        self.out.statements.extend(joined.map(|thread| Statement::Join(thread.number)));
    }

    /// A kernel's arguments may be set and used by only one thread at a time.
    pub fn join_users_of(&mut self, kernel: usize) {
        self.join(|thread| thread.kernel == Some(kernel));
    }

    pub fn enqueue(&mut self, enqueued: &Enqueued) {
        let Enqueued { step, queue, waits, event, command } = enqueued;
        self.step = *step;
        let mut command = command.clone();
        let has = |way: &Way| step.is_some_and(|step| self.case.steps[step].ways.contains(way));
        let releases_an_object = [Way::ReleasedQueue, Way::ReleasedKernel, Way::ReleasedBuffer].iter().any(has);
        if releases_an_object {
            self.complete_user_events_and_threads();
        } else if let Command::Copy { blocking, .. } = &mut command {
            *blocking &= !(has(&Way::UserEvent) && self.may_hold_commands());
        }
        if command.blocks() {
            self.complete_user_events();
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
        let is_in_other_thread = !self.case.ways.contains(&Way::Twins) && self.applies(Way::OtherThread);
        let statements = self.detached(|lowering| {
            let is_temporary = lowering.applies(Way::ReleasedQueue);
            let queue =
                if is_temporary { lowering.create_queue(*queue, lowering.queue_properties()) } else { own_queue };
            let may_be_held = !command.blocks() && !releases_an_object;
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
        if is_in_other_thread {
            let number = self.out.statements.len();
            self.state.order.threads.push(Thread { number, event: done.variable.clone(), kernel });
            self.out.statements.push(Statement::Spawn(number, statements));
        } else {
            self.out.statements.extend(statements);
        }
        if step.is_some_and(|step| !self.case.steps[step].queries.is_empty()) {
            self.join(|thread| thread.event == done.variable);
            self.ask_queries(Some(&command), &done);
        }
    }

    /// The memory that `command` uses, without what a kernel reaches through pointers inside its arguments.
    pub fn places_of(&self, command: &Command) -> Vec<At> {
        let Command::Launch { kernel, .. } = command else { return command.places() };
        let arguments = self.state.kernels[kernel].arguments.values();
        arguments.filter_map(|value| if let ArgValue::Memory(at) = value { Some(*at) } else { None }).collect()
    }

    pub fn buffers_of(&self, command: &Command) -> Vec<Object> {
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
        self.join(|thread| events.iter().any(|event| event.variable == thread.event));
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
            let user_event = self.user_event();
            self.state.order.incomplete_user_events.push(user_event.clone());
            on.waits.push(user_event);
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
        self.complete_user_events_and_threads();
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
}
