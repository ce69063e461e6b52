//! The device or the sub-devices that a script runs on, and their context.

use super::value::{size, uint};
use super::writer::{Getter, Writer};
use super::{Value, Variable};
use crate::case::{Way, Ways};

impl Variable {
    /// The device under test, which is set before any script runs.
    pub fn device() -> Variable {
        Variable::handle("cl_device_id", "device")
    }

    /// The context of that device alone, which is also set before any script runs.
    pub fn context() -> Variable {
        Variable::handle("cl_context", "context")
    }

    /// The result of a program's script.
    pub fn program() -> Variable {
        Variable::handle("cl_program", "program")
    }
}

/// The context that a program lives in, and that context's devices.
pub(super) struct Devices {
    pub context: Variable,
    pub list: Variable,
}

impl Devices {
    pub fn of(ways: &Ways) -> Devices {
        match ways.contains(&Way::SubDevices) {
            true => Devices {
                context: Variable::handle("cl_context", "context_of_sub_devices"),
                list: Variable { count: 2, ..Variable::handle("cl_device_id", "sub_device") },
            },
            false => Devices { context: Variable::context(), list: Variable::device() },
        }
    }

    pub fn of_queue(&self, queue: usize) -> Value {
        Value::Read(self.list.clone(), queue % self.list.count)
    }

    pub fn build_info(&self, program: &Value) -> Getter {
        ("clGetProgramBuildInfo", vec![program.clone(), self.of_queue(0)])
    }

    pub fn counted(&self) -> [Value; 2] {
        [uint(self.list.count), self.list.address()]
    }

    /// Creates the sub-devices and their context, if there are any.
    pub fn create(&self, out: &mut Writer) {
        if self.list.count > 1 {
            let counts = [size(1), size(1), cl!(CL_DEVICE_PARTITION_BY_COUNTS_LIST_END), size(0)];
            let properties = [cl!(CL_DEVICE_PARTITION_BY_COUNTS)].into_iter().chain(counts).collect();
            let properties = Value::List("cl_device_partition_property".into(), properties);
            let [count, list] = self.counted();
            out.call(
                "clCreateSubDevices",
                [Variable::device().read(), properties, count.clone(), list.clone(), Value::Null],
            );
            out.create(&self.context, "clCreateContext", [Value::Null, count, list, Value::Null, Value::Null]);
        }
    }

    pub fn release(&self, out: &mut Writer) {
        if self.list.count > 1 {
            out.call("clReleaseContext", [self.context.read()]);
            (0..self.list.count).for_each(|at| out.call("clReleaseDevice", [self.of_queue(at)]));
        }
    }
}
