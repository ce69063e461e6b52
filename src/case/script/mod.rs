//! A case as a script of API calls and checks. A worker interprets a script and `repro.c` is its printed form, so the two
//! agree, and neither of them knows what a step, a way or a query is.

#[macro_use]
mod value;

mod commands;
mod devices;
mod failure;
mod images;
mod memory;
mod order;
mod program;
mod queries;
mod recording;
mod run;
#[cfg(test)]
mod tests;
mod writer;

use serde::{Deserialize, Serialize};

pub use program::Recipe;
pub use queries::Query;
pub use recording::{COMMANDS_WITH_PROPERTIES, packed_version};
pub use run::Dialect;
pub use value::{Callback, Value, Variable, Width};

use super::{ArgValue, Array, Range};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Script {
    pub statements: Vec<Statement>,
    pub arrays: Vec<Array>,
    /// The arrays that end up holding the compared buffers.
    pub results: Vec<usize>,
    /// Whether the kernels' `printf` output is appended as a last output.
    pub prints: bool,
    /// Whether the script makes a command fail, after which the driver need not work any more.
    pub spoils_context: bool,
    /// The bytes that the script makes the driver use, beyond what its arrays hold.
    pub extra_memory: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Statement {
    Call(ApiCall),
    /// The driver is wrong unless the comparison holds. The string names what gave the actual value.
    Expect(String, Comparison),
    /// The case cannot run unless the comparison holds. The string names what is lacking.
    Require(String, Comparison),
    /// Checks that no command of these events has failed, and releases the events. Each has the name that a message gives it.
    Retire(Vec<(Variable, String)>),
    /// Waits for at most this many seconds, until the counter is not zero.
    Await(Variable, u32),
    /// Gives the driver time to start what it should not.
    Pause,
    /// Makes the variable point to this many bytes.
    Allocate(Variable, Value),
    CopyRows(RowCopy),
    /// Frees a large host array that has served its only purpose.
    Discard(usize),
    /// Runs statements in a new thread, which has this number.
    Spawn(usize, Vec<Statement>),
    Join(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ApiCall {
    pub function: String,
    /// The arguments, without the pointer to the status of a call that returns an object.
    pub args: Vec<Value>,
    pub returns: Returns,
    pub demand: Demand,
    pub inspection: Option<Inspection>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Returns {
    Status,
    Object(Variable),
    /// A pointer, which is null on failure.
    Allocation(Variable),
    Nothing,
}

/// The status that a call must give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Demand {
    Success,
    /// Success. If the compiler refuses, this program's log on this device says why.
    Built(Value, Value),
    /// Success. If one of these events has failed, the message names that event and not the call.
    Waited(Vec<(Variable, String)>),
    /// This error. The string names the call in a message.
    Error(String, Value),
    Anything,
}

/// What a worker checks around a call, because a hand-written case may not fit its kernel, and a kernel may not fit the device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Inspection {
    Creation(String),
    /// The argument's index and value, and the size of its memory.
    Argument(usize, ArgValue, usize),
    /// The kernel, the device, the number of arguments that are set, and the range.
    Launch(Value, Value, usize, Range),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub actual: Value,
    pub relation: Relation,
    pub expected: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Equal,
    Different,
    AtLeast,
    AtMost,
    HasBits,
    SameText,
    ContainsText,
    SameBytes(usize),
}

impl Comparison {
    /// What the actual value must be, as the end of a sentence.
    pub fn demand(&self) -> String {
        let words = match self.relation {
            Relation::Equal | Relation::SameText => "",
            Relation::Different => "anything but ",
            Relation::AtLeast => "at least ",
            Relation::AtMost => "at most ",
            Relation::HasBits => "the bits of ",
            Relation::ContainsText => "a text with ",
            Relation::SameBytes(_) => return "the same bytes".into(),
        };
        format!("{words}{}", self.expected.describe())
    }
}

/// Copies `rows` × `slices` rows of `size` bytes in host memory. Each end is a pointer, a row pitch and a slice pitch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RowCopy {
    pub to: [Value; 3],
    pub from: [Value; 3],
    pub size: usize,
    pub rows: usize,
    pub slices: usize,
}

impl Script {
    /// The statements without the final releases, and without the events that nothing reads.
    pub fn brief_statements(&self) -> Vec<Statement> {
        let is_release = |it: &Statement| matches!(it, Statement::Call(call) if call.function.contains("Release") || call.function.contains("Free"));
        let mut statements = self.statements.clone();
        statements.truncate(statements.iter().rposition(|it| !is_release(it)).map_or(0, |last| last + 1));
        statements.retain(|statement| !matches!(statement, Statement::Retire(_)));
        let is_simple = |it: &Statement| match it {
            Statement::Call(call) => !call.args.iter().any(Value::reads_event),
            other => !matches!(other, Statement::Spawn(..)),
        };
        if statements.iter().all(is_simple) {
            let calls =
                statements.iter_mut().filter_map(|it| if let Statement::Call(call) = it { Some(call) } else { None });
            let events = calls.filter_map(|call| call.args.last_mut());
            events
                .filter(|arg| matches!(arg, Value::Address(it) if it.c_type == "cl_event"))
                .for_each(|arg| *arg = Value::Null);
        }
        statements
    }
}

impl ApiCall {
    /// Whether the function must be looked up on the platform.
    pub fn is_extension(&self) -> bool {
        value::is_from_extension(&self.function)
    }
}
