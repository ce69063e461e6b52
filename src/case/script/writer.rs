//! Appends calls and checks to a script.

use super::value::{size, uint};
use super::{ApiCall, Callback, Comparison, Demand, Inspection, Relation, Returns, Statement, Value, Variable, Width};

/// A callback must come within this time of its command's end. The specification sets no limit, so this one is generous.
const CALLBACK_SECONDS: u32 = 3;

#[derive(Default)]
pub(super) struct Writer {
    pub statements: Vec<Statement>,
    /// What the calls must give instead of success.
    demand: Option<Demand>,
    serial: usize,
}

/// A function such as `clGetEventInfo`, with the arguments that precede the name of the parameter.
pub(super) type Getter = (&'static str, Vec<Value>);

impl Writer {
    /// A name that no other variable of the script has.
    pub fn fresh(&mut self, stem: &str) -> String {
        self.serial += 1;
        format!("{stem}{}", self.serial)
    }

    pub fn push(&mut self, function: &str, args: impl IntoIterator<Item = Value>, returns: Returns) {
        let (function, args) = (function.into(), args.into_iter().collect());
        let demand = self.demand.clone().unwrap_or(Demand::Success);
        self.statements.push(Statement::Call(ApiCall { function, args, returns, demand, inspection: None }));
    }

    pub fn call(&mut self, function: &str, args: impl IntoIterator<Item = Value>) {
        self.push(function, args, Returns::Status);
    }

    pub fn create(&mut self, object: &Variable, function: &str, args: impl IntoIterator<Item = Value>) -> Value {
        self.push(function, args, Returns::Object(object.clone()));
        object.read()
    }

    /// Creates an object of `c_type` in a fresh variable.
    pub fn create_new(
        &mut self,
        c_type: &str,
        stem: &str,
        function: &str,
        args: impl IntoIterator<Item = Value>,
    ) -> Value {
        let object = Variable::handle(c_type, self.fresh(stem));
        self.create(&object, function, args)
    }

    /// Sets what the following calls must give. `None` stands for success.
    pub fn demand(&mut self, demand: Option<Demand>) {
        self.demand = demand;
    }

    /// Makes one call, which must give what `demand` says.
    pub fn demanding<T>(&mut self, demand: Demand, call: impl FnOnce(&mut Writer) -> T) -> T {
        let outer = self.demand.replace(demand);
        let result = call(self);
        self.demand = outer;
        result
    }

    /// Has the worker check the last call, unless that call is meant to fail.
    pub fn inspect(&mut self, inspection: Inspection) {
        if let (None, Some(Statement::Call(call))) = (&self.demand, self.statements.last_mut()) {
            call.inspection = Some(inspection);
        }
    }

    pub fn expect(&mut self, subject: impl Into<String>, actual: Value, relation: Relation, expected: Value) {
        self.statements.push(Statement::Expect(subject.into(), Comparison { actual, relation, expected }));
    }

    /// Asks for a parameter of `count` elements. The answer's variable is named after the parameter.
    pub fn ask(&mut self, (function, object): &Getter, parameter: &Value, width: Width, count: usize) -> Variable {
        let answer =
            Variable::numbers(width, count, self.fresh(&parameter.describe().replace("CL_", "").to_lowercase()));
        self.call(function, [&object[..], &[parameter.clone(), answer.size(), answer.address(), Value::Null]].concat());
        answer
    }

    /// Asks for a single number, which must be `expected`.
    pub fn expect_answer(&mut self, getter: &Getter, parameter: Value, circumstances: &str, expected: Value) {
        let answer = self.ask(getter, &parameter, expected.width(), 1);
        self.expect(format!("{} {circumstances}", parameter.describe()), answer.read(), Relation::Equal, expected);
    }

    /// A fresh counter, and the two arguments that make a driver count its calls of `callback` there.
    pub fn counted_callback(&mut self, callback: Callback) -> (Variable, [Value; 2]) {
        let counter = Variable::counter(self.fresh("calls"));
        let args = [Value::Callback(callback), counter.address()];
        (counter, args)
    }

    pub fn expect_one_call(&mut self, counter: &Variable, callback: &str) {
        self.statements.push(Statement::Await(counter.clone(), CALLBACK_SECONDS));
        self.expect(format!("Counting the calls of {callback}"), counter.read(), Relation::Equal, uint(1));
    }

    pub fn copy_bytes(&mut self, to: Value, from: Value, bytes: usize) {
        let [to, from] = [to, from].map(|pointer| [pointer, size(0), size(0)]);
        self.statements.push(Statement::CopyRows(super::RowCopy { to, from, size: bytes, rows: 1, slices: 1 }));
    }
}
