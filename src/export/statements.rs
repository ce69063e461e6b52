//! Prints a script as C statements.

use std::collections::BTreeSet;
use std::mem::{replace, take};

use indexmap::IndexMap;
use itertools::Itertools;

use super::repro::{array_definition, c_string, initializer, multiline_c_string, typed_initializer};
use crate::case::Array;
use crate::case::script::{ApiCall, Comparison, Demand, Relation, Returns, RowCopy, Statement, Value, Variable, Width};
use crate::emit::literal;
use crate::ir::Scalar;

/// What the functions of one `repro.c` need at file scope.
#[derive(Default)]
pub(super) struct FileScope {
    /// The C type and the declarator of each variable, by name.
    pub variables: IndexMap<String, (String, String)>,
    /// The definitions of the host arrays that are static, by name.
    pub arrays: IndexMap<String, String>,
    /// The declaration of a pointer to each function of an extension, by name.
    pub extensions: IndexMap<String, String>,
    /// The template's optional helpers that are used.
    pub helpers: BTreeSet<String>,
    pub threads: Vec<Function>,
}

/// A C function, whose body is these three lists of lines in turn.
pub(super) struct Function {
    pub name: String,
    pub constants: Vec<String>,
    pub calls: Vec<String>,
    /// The lines that compare the outputs and free host memory.
    pub end: Vec<String>,
}

impl Function {
    pub fn lines(&self) -> Vec<String> {
        [&self.constants[..], &self.calls, &self.end].concat()
    }
}

pub(super) struct Printer<'a> {
    pub file: &'a mut FileScope,
    /// The end of each name, which keeps the variables of several scripts apart.
    pub suffix: String,
    /// The definitions of constant data, which stand before the lines.
    pub constants: Vec<String>,
    pub lines: Vec<String>,
    temporaries: usize,
}

impl<'a> Printer<'a> {
    pub fn new(file: &'a mut FileScope) -> Printer<'a> {
        Printer { file, suffix: String::new(), constants: Vec::new(), lines: Vec::new(), temporaries: 0 }
    }

    pub fn using(&mut self, helper: &str) -> String {
        self.file.helpers.insert(helper.into());
        helper.into()
    }

    pub fn name(&mut self, variable: &Variable) -> String {
        if [Variable::device(), Variable::context()].contains(variable) {
            return variable.name.clone();
        }
        let name = format!("{}{}", variable.name, self.suffix);
        let (base, stars) = variable.c_type.split_at(variable.c_type.trim_end_matches([' ', '*']).len());
        let length = if variable.count > 1 { format!("[{}]", variable.count) } else { String::new() };
        let is_new = self
            .file
            .variables
            .insert(name.clone(), (base.into(), format!("{}{name}{length}", stars.trim())))
            .is_none();
        // A flaky case runs several times.
        self.lines.extend((is_new && variable.is_counter()).then(|| format!("{name}[0] = 0;")));
        name
    }

    pub fn host_array(&mut self, id: usize) -> String {
        let variable = Variable::handle("unsigned char *", format!("host{id}"));
        let is_static = self.suffix.is_empty() && self.file.arrays.contains_key(&variable.name);
        if is_static { variable.name } else { self.name(&variable) }
    }

    /// Makes a host array static, which suits an array without guard bytes that is used once.
    pub fn define_array(&mut self, id: usize, array: &Array, has_contents: bool) {
        let (scalar, values) = typed_initializer(array.scalar, if has_contents { &array.bytes } else { &[] });
        let (count, values) =
            (array.bytes.len() / scalar.size() as usize, has_contents.then(|| format!(" = {values}")));
        let definition = format!("static _Alignas(4096) cl_{scalar} host{id}[{count}]{};", values.unwrap_or_default());
        self.file.arrays.insert(format!("host{id}"), definition);
    }

    fn temporary(&mut self, stem: &str) -> String {
        self.temporaries += 1;
        format!("{stem}{}", self.temporaries)
    }

    fn value(&mut self, value: &Value) -> String {
        match value {
            Value::Named(name, _, bits) if value.is_extension_constant() => format!("{bits:#x} /* {name} */"),
            Value::Null | Value::Number(..) | Value::Named(..) => value.describe(),
            Value::Read(variable, index) if variable.count > 1 => format!("{}[{index}]", self.name(variable)),
            Value::Read(variable, _) => self.name(variable),
            Value::Address(variable) if variable.count > 1 => self.name(variable),
            Value::Address(variable) => format!("&{}", self.name(variable)),
            Value::SizeOf(variable) if variable.name.is_empty() => {
                format!("{} * sizeof({})", variable.count, variable.c_type)
            }
            Value::SizeOf(variable) => format!("sizeof {}", self.name(variable)),
            Value::Host(id) => self.host_array(*id),
            Value::Offset(base, bytes) => format!("(char *){} + {bytes}", self.value(base)),
            Value::List(c_type, items) => {
                format!("({c_type}[]){}", initializer(items.iter().map(|item| self.value(item))))
            }
            Value::Record(c_type, fields) => self.record(c_type, fields),
            Value::Scalar(Scalar::Half, bits) => format!("&(cl_half){{{bits:#x}}}"),
            Value::Scalar(scalar, bits) => format!("&(cl_{scalar}){{{}}}", literal(*scalar, *bits, false)),
            Value::Bytes(bytes, pointers) => {
                let name = self.temporary("bytes");
                self.lines.push(format!("_Alignas(128) unsigned char {name}[] = {};", initializer(bytes)));
                for (offset, pointer) in pointers {
                    let pointer = self.value(pointer);
                    self.lines.push(format!("memcpy({name} + {offset}, &(void *){{{pointer}}}, sizeof(void *));"));
                }
                name
            }
            Value::Module(bytes) => {
                self.constants.extend(["/* kernel.spv */".into(), array_definition("module", Scalar::UInt, bytes)]);
                "module".into()
            }
            Value::Text(text) if text.contains(&b'\n') => {
                let name = self.temporary("source");
                self.constants.push(format!("const char *{name} ={};", multiline_c_string(text)));
                name
            }
            Value::Text(text) => c_string(text),
            Value::Callback(callback) => self.using(&callback.to_string()),
        }
    }

    fn record(&mut self, c_type: &str, fields: &[(String, Value)]) -> String {
        let members = fields.iter().map(|(name, value)| format!("{} {name};", parameter_type(value))).join(" ");
        let c_type = if c_type.is_empty() { format!("struct {{ {members} }}") } else { c_type.into() };
        let given = fields.iter().filter(|(_, value)| !matches!(value, Value::Null | Value::Number(_, 0)));
        format!("&({c_type}){{{}}}", given.map(|(name, value)| format!(".{name} = {}", self.value(value))).join(", "))
    }

    fn call(&mut self, call: &ApiCall) -> String {
        let has_status = matches!(call.returns, Returns::Object(_));
        let args = call.args.iter().map(|arg| self.value(arg)).chain(has_status.then(|| "&error".into())).join(", ");
        let function = &call.function;
        if call.is_extension() {
            let result = if has_status { "void *" } else { "cl_int " };
            let types = call.args.iter().map(parameter_type).chain(has_status.then_some("cl_int *")).join(", ");
            self.file.extensions.insert(function.clone(), format!("static {result}(*{function})({types});"));
        }
        let status = match &call.returns {
            Returns::Nothing => return format!("{function}({args});"),
            Returns::Status => format!("{function}({args})"),
            Returns::Allocation(variable) => format!("({} = {function}({args})) ? 0 : -1", self.name(variable)),
            Returns::Object(variable) if matches!(call.demand, Demand::Success) => {
                return format!("CREATE({} = {function}({args}));", self.name(variable));
            }
            Returns::Object(variable) => {
                let assignment = format!("{} = {function}({args});", self.name(variable));
                self.lines.push(assignment);
                "error".into()
            }
        };
        match &call.demand {
            Demand::Success | Demand::Waited(_) => format!("CHECK({status});"),
            Demand::Anything => format!("(void){status};"),
            Demand::Built(program, device) => {
                format!("built({}, {}, {status});", self.value(program), self.value(device))
            }
            Demand::Error(subject, error) => {
                format!("{}({}, {}, {status});", self.using("STATUS"), c_string(subject), error.describe())
            }
        }
    }

    /// A C condition, and the actual value as a number.
    fn comparison(&mut self, Comparison { actual, relation, expected }: &Comparison) -> [String; 2] {
        let (given, wanted) = (self.value(actual), self.value(expected));
        let condition = match relation {
            Relation::Equal => format!("{given} == {wanted}"),
            Relation::Different => format!("{given} != {wanted}"),
            Relation::AtLeast => format!("{given} >= {wanted}"),
            Relation::AtMost => format!("{given} <= {wanted}"),
            Relation::HasBits => format!("({given} & {wanted}) == {wanted}"),
            Relation::SameText => format!("!strcmp({given}, {wanted})"),
            Relation::ContainsText => format!("strstr({given}, {wanted}) != NULL"),
            Relation::SameBytes(length) => format!("!memcmp({given}, {wanted}, {length})"),
        };
        [condition, if actual.width() == Width::Pointer { format!("(size_t)({given})") } else { given }]
    }

    fn copy_rows(&mut self, RowCopy { to, from, size, rows, slices }: &RowCopy) -> String {
        if rows * slices == 1 {
            return format!("memcpy({}, {}, {size});", self.value(&to[0]), self.value(&from[0]));
        }
        let [to, from] = [to, from].map(|end| {
            let [start, row, slice] = end.each_ref().map(|value| self.value(value));
            format!("(char *){start} + i / {rows} * {slice} + i % {rows} * {row}")
        });
        format!("for (size_t i = 0; i < {}; i++) memcpy({to}, {from}, {size});", rows * slices)
    }

    fn thread(&mut self, number: usize) -> String {
        self.using("threads");
        self.name(&Variable::handle("pthread_t", format!("thread{number}")))
    }

    pub fn print(&mut self, statements: &[Statement]) {
        for statement in statements {
            let line = match statement {
                Statement::Call(call) => self.call(call),
                Statement::Expect(subject, comparison) => {
                    let ([condition, actual], demand) = (self.comparison(comparison), c_string(comparison.demand()));
                    format!("{}({condition}, {}, {actual}, {demand});", self.using("expect"), c_string(subject))
                }
                Statement::Require(lack, comparison) => {
                    format!("require({}, {});", self.comparison(comparison)[0], c_string(lack))
                }
                Statement::Retire(events) => {
                    let list = initializer(events.iter().map(|(event, _)| self.name(event)));
                    format!("{}((cl_event[]){list}, {});", self.using("succeeded"), events.len())
                }
                Statement::Await(counter, seconds) => {
                    format!("{}({}, {seconds});", self.using("await"), self.name(counter))
                }
                Statement::Pause => "nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);".into(),
                Statement::Allocate(variable, size) => {
                    format!("{} = malloc({});", self.name(variable), self.value(size))
                }
                Statement::CopyRows(copy) => self.copy_rows(copy),
                Statement::Discard(_) => continue,
                Statement::Spawn(number, body) => {
                    let (thread, constants, lines) =
                        (self.thread(*number), take(&mut self.constants), take(&mut self.lines));
                    self.print(body);
                    let (constants, calls) = (replace(&mut self.constants, constants), replace(&mut self.lines, lines));
                    self.file.threads.push(Function {
                        name: format!("run_{thread}"),
                        constants,
                        calls,
                        end: Vec::new(),
                    });
                    format!("require(!pthread_create(&{thread}, NULL, run_{thread}, NULL), \"a thread\");")
                }
                Statement::Join(number) => format!("pthread_join({}, NULL);", self.thread(*number)),
            };
            self.lines.push(line);
        }
    }
}

/// The C type of a parameter or member that takes `value`.
fn parameter_type(value: &Value) -> &'static str {
    if value.width() == Width::Pointer { "const void *" } else { value.width().c_type() }
}
