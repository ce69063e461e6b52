//! Interprets a script.
//!
//! Every `unsafe` block here relies on the same facts. A script comes from a validated case, so each call has the arguments of
//! its function, each object exists when it is used, and each byte range lies inside its allocation. Host arrays outlive all
//! commands. A script joins a thread before it uses what that thread has set.

use std::collections::HashMap;
use std::ffi::CStr;
use std::mem::ManuallyDrop;
use std::ptr::{self, with_exposed_provenance_mut};
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use cl3::error_codes::{CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE, error_text};
use cl3::error_codes::{CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_SUCCESS};
use cl3::{event, program};
use itertools::{Itertools, iproduct};

use super::arrays::HostArray;
use super::build::{ApiResult, api_error};
use super::functions;
use super::inspect::Inspector;
use super::protocol::EXPECTED_FAILURE_MARKER;
use super::storage::{Temporaries, Variables, bytes_of};
use super::watch;
use crate::case::script::{
    ApiCall, Comparison, Demand, Relation, Returns, RowCopy, Script, Statement, Value, Variable, Width,
};
use crate::case::{DEMAND, Outcome, Output};

const PAUSE: Duration = Duration::from_millis(2);

struct Machine<'a> {
    variables: &'a Variables,
    arrays: &'a [HostArray],
    inspector: Inspector<'a>,
}

/// Runs `script`, and returns its outputs. After an error commands may still be running, so the arrays are not freed.
pub fn interpret(script: Script, variables: &Variables, inspector: Inspector) -> Result<Vec<Output>, Outcome> {
    let arrays = ManuallyDrop::new(script.arrays.into_iter().map(HostArray::new).collect_vec());
    Machine { variables, arrays: &arrays, inspector }.run(&script.statements)?;
    let outputs = script.results.iter().map(|&id| arrays[id].take_output()).collect();
    if !script.spoils_context {
        drop(ManuallyDrop::into_inner(arrays));
    }
    Ok(outputs)
}

pub(super) fn pointer<T>(bits: u64) -> *mut T {
    with_exposed_provenance_mut(bits as usize)
}

fn wrong_answer(subject: &str, given: String, demand: String) -> Outcome {
    Outcome::ApiError { call: subject.into(), code: format!("{given}{DEMAND}{demand}"), stderr: String::new() }
}

impl Machine<'_> {
    fn run(&self, statements: &[Statement]) -> Result<(), Outcome> {
        thread::scope(|scope| {
            let mut threads: HashMap<usize, ScopedJoinHandle<Result<(), Outcome>>> = HashMap::new();
            statements.iter().try_for_each(|statement| match statement {
                Statement::Spawn(number, body) => {
                    threads.insert(*number, scope.spawn(|| self.run(body)));
                    Ok(())
                }
                Statement::Join(number) => {
                    let thread = threads.remove(number).expect("a thread is joined once");
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                other => self.execute(other),
            })
        })
    }

    fn execute(&self, statement: &Statement) -> Result<(), Outcome> {
        match statement {
            Statement::Call(call) => self.call(call)?,
            Statement::Expect(subject, comparison) => {
                self.compare(comparison).map_err(|given| wrong_answer(subject, given, comparison.demand()))?
            }
            Statement::Require(lack, comparison) => {
                self.compare(comparison).map_err(|_| Outcome::Unsupported(lack.clone()))?
            }
            Statement::Retire(events) => events.iter().try_for_each(|(event, name)| self.retire(event, name))?,
            Statement::Await(counter, seconds) => watch::waiting_in("a callback", || {
                let start = Instant::now();
                while self.variables.read(counter, 0) == 0 && start.elapsed().as_secs() < u64::from(*seconds) {
                    thread::sleep(Duration::from_micros(200));
                }
            }),
            Statement::Pause => thread::sleep(PAUSE),
            Statement::Allocate(variable, size) => {
                let memory = Variable::numbers(Width::Char, self.scalar(size) as usize, format!("*{}", variable.name));
                self.variables.write(variable, self.variables.address(&memory));
            }
            Statement::CopyRows(copy) => self.copy_rows(copy),
            Statement::Discard(array) => self.arrays[*array].discard_if_large(),
            Statement::Spawn(..) | Statement::Join(_) => unreachable!("`run` holds the threads"),
        }
        Ok(())
    }

    /// The bits of a value that needs no temporary.
    fn scalar(&self, value: &Value) -> u64 {
        self.evaluate(value, &mut Temporaries::default())
    }

    fn evaluate(&self, value: &Value, temporaries: &mut Temporaries) -> u64 {
        match value {
            Value::Null => 0,
            Value::Number(_, bits) | Value::Named(_, _, bits) => *bits,
            Value::Read(variable, index) => self.variables.read(variable, *index),
            Value::Address(variable) => self.variables.address(variable),
            Value::SizeOf(variable) => (bytes_of(variable.width) * variable.count) as u64,
            Value::Host(array) => self.arrays[*array].start(),
            Value::Offset(base, bytes) => self.evaluate(base, temporaries) + *bytes as u64,
            Value::List(_, items) => self.lay_out(items.iter(), temporaries),
            Value::Record(_, fields) => self.lay_out(fields.iter().map(|(_, value)| value), temporaries),
            Value::Scalar(scalar, bits) => temporaries.keep(&scalar.bytes(*bits).collect_vec()),
            Value::Bytes(bytes, pointers) => {
                let mut bytes = bytes.clone();
                for (offset, pointer) in pointers {
                    bytes[*offset..offset + 8].copy_from_slice(&self.scalar(pointer).to_ne_bytes());
                }
                temporaries.keep(&bytes)
            }
            Value::Module(bytes) => temporaries.keep(bytes),
            Value::Text(text) => temporaries.keep(&[text, &[0][..]].concat()),
            Value::Callback(callback) => functions::callback_address(*callback),
        }
    }

    /// Stores values as C stores an array or a struct of them. Only little-endian devices are used.
    fn lay_out<'v>(&self, values: impl Iterator<Item = &'v Value>, temporaries: &mut Temporaries) -> u64 {
        let mut bytes = Vec::new();
        for value in values {
            let size = bytes_of(value.width());
            bytes.resize(bytes.len().next_multiple_of(size), 0);
            bytes.extend(&self.evaluate(value, temporaries).to_le_bytes()[..size]);
        }
        temporaries.keep(&bytes)
    }

    fn call(&self, call: &ApiCall) -> Result<(), Outcome> {
        let mut temporaries = Temporaries::default();
        let args = call.args.iter().map(|arg| (arg.width(), self.evaluate(arg, &mut temporaries))).collect_vec();
        if let Some(inspection) = &call.inspection {
            self.inspector.before(inspection, args[0].1, |value| self.scalar(value))?;
        }
        let function = functions::address(call, self.variables.read(&Variable::device(), 0))?;
        let (result, status) =
            watch::waiting_in(&call.function, || unsafe { functions::call(function, &args, &call.returns) });
        if let Returns::Object(variable) | Returns::Allocation(variable) = &call.returns {
            self.variables.write(variable, result);
        }
        let status = if matches!(call.returns, Returns::Allocation(_)) && result == 0 {
            CL_MEM_OBJECT_ALLOCATION_FAILURE
        } else {
            status
        };
        if let Some(inspection) = &call.inspection {
            self.inspector.after(inspection, self.variables, status)?;
        }
        match &call.demand {
            Demand::Error(subject, error) if self.scalar(error) as i32 != status => {
                Err(wrong_answer(subject, error_text(status).into(), error.describe()))
            }
            _ if status == CL_SUCCESS => Ok(()),
            Demand::Error(..) | Demand::Anything => {
                eprintln!("{EXPECTED_FAILURE_MARKER}");
                Ok(())
            }
            Demand::Built(program, device) => Err(self.build_failure(&call.function, status, [program, device])),
            Demand::Waited(events) => {
                events.iter().try_for_each(|(event, name)| self.retire(event, name))?;
                Err(api_error(&call.function, status))
            }
            Demand::Success => Err(api_error(&call.function, status)),
        }
    }

    fn build_failure(&self, function: &str, status: i32, program_and_device: [&Value; 2]) -> Outcome {
        if ![CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE].contains(&status) {
            return api_error(function, status);
        }
        let [program, device] = program_and_device.map(|value| pointer(self.scalar(value)));
        // A failed link need not return a program.
        let log = (status != CL_LINK_PROGRAM_FAILURE)
            .then(|| program::get_program_build_info(program, device, program::CL_PROGRAM_BUILD_LOG));
        let log = log.and_then(Result::ok).map(String::from).filter(|log| !log.trim().is_empty());
        Outcome::Rejected { log: log.unwrap_or_else(|| format!("{function} gave {}", error_text(status))) }
    }

    /// The error describes the actual value.
    fn compare(&self, Comparison { actual, relation, expected }: &Comparison) -> Result<(), String> {
        let mut temporaries = Temporaries::default();
        let [given, wanted] = [actual, expected].map(|value| self.evaluate(value, &mut temporaries));
        let text = |bits: u64| unsafe { CStr::from_ptr(pointer(bits)) }.to_string_lossy();
        let bytes = |bits: u64, length: usize| unsafe { std::slice::from_raw_parts(pointer::<u8>(bits), length) };
        let holds = match *relation {
            Relation::Equal => given == wanted,
            Relation::Different => given != wanted,
            Relation::AtLeast => given as i64 >= wanted as i64,
            Relation::AtMost => given as i64 <= wanted as i64,
            Relation::HasBits => given & wanted == wanted,
            Relation::SameText => text(given) == text(wanted),
            Relation::ContainsText => text(given).contains(&*text(wanted)),
            Relation::SameBytes(length) => bytes(given, length) == bytes(wanted, length),
        };
        let description = match (relation, actual.width()) {
            (Relation::SameText | Relation::ContainsText, _) => "another text".into(),
            (Relation::SameBytes(_), _) => "other bytes".into(),
            (_, Width::Pointer) if given == 0 => "NULL".into(),
            (_, Width::Pointer) => "another pointer".into(),
            _ => (given as i64).to_string(),
        };
        if holds { Ok(()) } else { Err(description) }
    }

    fn retire(&self, variable: &Variable, name: &str) -> Result<(), Outcome> {
        let event = pointer(self.variables.read(variable, 0));
        let status = event::get_event_info(event, event::CL_EVENT_COMMAND_EXECUTION_STATUS);
        match status.or_api_error("clGetEventInfo")?.to_int() {
            failure @ ..0 => Err(api_error(name, failure)),
            _ => unsafe { event::release_event(event) }.or_api_error("clReleaseEvent"),
        }
    }

    fn copy_rows(&self, RowCopy { to, from, size, rows, slices }: &RowCopy) {
        let ends = [from, to].map(|end| end.each_ref().map(|value| self.scalar(value)));
        for (z, y) in iproduct!(0..*slices as u64, 0..*rows as u64) {
            let [from, to] = ends.map(|[start, row, slice]| pointer::<u8>(start + z * slice + y * row));
            unsafe { ptr::copy_nonoverlapping(from, to, *size) };
        }
    }
}
