//! Commands that are terminated, because a user event in their wait list fails.

use itertools::Itertools;

use super::commands::Submission;
use super::run::Lowering;
use super::value::{int, uint};
use super::{Demand, Relation, Variable, Width};
use crate::case::{At, Call, Command, Enqueued, Object, Way};

/// The status that a user event fails with.
const FAILURE: i32 = opencl_sys::CL_OUT_OF_RESOURCES;

impl Lowering<'_> {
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
        let (command, user_event) = (self.simple_command(&command)?, self.user_event());
        let event = Variable::handle("cl_event", self.out.fresh("event"));
        let (queue, device) = (self.queues[*queue].clone(), self.devices.of_queue(*queue));
        let on = Submission { queue: queue.clone(), device, waits: vec![user_event.clone()], event: event.address() };
        let refusal =
            |subject: &str| Some(Demand::Error(subject.into(), cl!(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)));
        if has_failed_before {
            self.out.call("clSetUserEventStatus", [user_event, int(FAILURE)]);
            self.out.demand(refusal("A blocking transfer that waits for a failed user event"));
            self.submit_simple(&on, command);
        } else {
            self.submit_simple(&on, command);
            self.out.call("clFlush", [queue]);
            self.out.call("clSetUserEventStatus", [user_event, int(FAILURE)]);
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
