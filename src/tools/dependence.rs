//! Which of a hand-written case's buffers can differ between conforming devices, and why.
//!
//! This is a flow-insensitive taint and points-to analysis of the launched kernels' unoptimised LLVM IR. The analysis
//! is conservative: if any branch is tainted, every store counts as tainted.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use regex::regex;
use strum::VariantArray;

use super::Module;
use crate::case::{Action, Arg, Case, relaxes_floats};
use crate::ir::{Op, Scalar, Split};

/// The error allowed for ordinary math functions. It is sixteen times their widest bound, because errors accumulate.
const BOUNDED_ULPS: f64 = 256.0;
/// The error allowed for relaxed math. It is four times the bound of the `half_` functions.
const RELAXED_ULPS: f64 = 32768.0;
/// The largest relative error allowed: sixteen ulps of a `half`. Linear filtering, whose precision is not specified, is
/// allowed this error too.
const MAX_RELATIVE_ERROR: f64 = 1.0 / 64.0;
/// Functions whose result can jump when an operand changes in its last bit.
const DISCONTINUOUS: &str = "floor ceil round rint trunc fract modf frexp fmod remainder remquo logb step sign \
                             copysign minmag maxmag atan2 atan2pi read_imagef read_imageh";

/// The ways in which the specification lets a value differ between devices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Variability {
    /// The relative rounding error that is allowed.
    pub error: f64,
    /// Whether the error has a source other than the contraction of `a * b + c`, so that no pragma removes it.
    pub is_approximate: bool,
    /// Whether an inexact value was compared, truncated or used as an index, which can make a small error unbounded.
    pub is_discontinuous: bool,
    /// Whether the value depends on the order of atomic operations.
    pub on_atomic_order: bool,
    /// Whether the value depends on a work-group size that the case leaves to the driver.
    pub on_group_size: bool,
    /// Whether the value depends on how a work-group is divided into sub-groups.
    pub on_sub_groups: bool,
}

impl Variability {
    fn inexact(ulps: f64, ty: Scalar) -> Variability {
        let error = libm::ldexp(ulps, -(ty.fraction_bits() as i32)).min(MAX_RELATIVE_ERROR);
        Variability { error, is_approximate: true, ..Variability::default() }
    }

    /// The variability of a math function on `ty` whose error the specification bounds.
    pub fn bounded(ty: Scalar) -> Variability {
        Variability::inexact(BOUNDED_ULPS, ty)
    }

    /// An estimate for a program that cannot be analysed. `mentions` says whether a string occurs in the program's
    /// source or in the names of its SPIR-V instructions.
    pub fn guessed(mentions: impl Fn(&str) -> bool, case: &Case) -> Variability {
        let has_floats = ["float", "double", "half"].into_iter().any(&mentions);
        let is_relaxed = mentions("native_") || mentions("half_") || relaxes_floats(&case.options);
        let rounding = Variability::inexact(if is_relaxed { RELAXED_ULPS } else { BOUNDED_ULPS }, Scalar::Float);
        Variability {
            on_atomic_order: mentions("atom"),
            on_group_size: case.launches().any(|launch| launch.range.local.is_none())
                && ["get_local_", "group"].into_iter().any(&mentions),
            on_sub_groups: mentions("sub_group") || mentions("subgroup"),
            ..if has_floats { rounding } else { Variability::default() }
        }
    }

    fn join(self, other: Variability) -> Variability {
        Variability {
            error: self.error.max(other.error),
            is_approximate: self.is_approximate || other.is_approximate,
            is_discontinuous: self.is_discontinuous || other.is_discontinuous,
            on_atomic_order: self.on_atomic_order || other.on_atomic_order,
            on_group_size: self.on_group_size || other.on_group_size,
            on_sub_groups: self.on_sub_groups || other.on_sub_groups,
        }
    }
}

/// A value or abstract location that the analysis tracks. A pair of names is a function and an SSA value in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node<'a> {
    Value(&'a str, &'a str),
    Returned(&'a str),
    /// The contents of an `alloca`, or of a local or by-value kernel argument. If the function name is empty, the
    /// contents of a global variable.
    Memory(&'a str, &'a str),
    Buffer(&'a str),
    /// Control dependence: the join of all branch conditions.
    Control,
}

#[derive(Clone, Default, PartialEq)]
struct Facts<'a> {
    variability: Variability,
    points_to: BTreeSet<Node<'a>>,
}

impl<'a> Facts<'a> {
    fn join(mut self, other: Facts<'a>) -> Facts<'a> {
        self.points_to.extend(other.points_to);
        Facts { variability: self.variability.join(other.variability), ..self }
    }

    fn pointing_to(nodes: impl IntoIterator<Item = Node<'a>>) -> Facts<'a> {
        Facts { points_to: nodes.into_iter().collect(), ..Facts::default() }
    }
}

impl From<Variability> for Facts<'_> {
    fn from(variability: Variability) -> Self {
        Facts { variability, ..Facts::default() }
    }
}

struct Instruction<'a> {
    result: Option<&'a str>,
    opcode: &'a str,
    callee: Option<&'a str>,
    /// The names in each operand, or in each argument of a call.
    operands: Vec<Vec<&'a str>>,
    text: &'a str,
}

struct Function<'a> {
    parameters: Vec<&'a str>,
    body: Vec<Instruction<'a>>,
}

/// The values and global variables that `text` names, without the named types.
fn names(text: &str) -> Vec<&str> {
    let is_type = |name: &str| ["%struct.", "%union.", "%opencl."].iter().any(|start| name.starts_with(start));
    regex!(r"[%@][\w.$-]+").find_iter(text).map(|name| name.as_str()).filter(|name| !is_type(name)).collect()
}

fn operands(list: &str) -> Vec<Vec<&str>> {
    let mut depth = 0;
    let is_separator = |it: char| {
        depth += i32::from("([{<".contains(it)) - i32::from(")]}>".contains(it));
        it == ',' && depth == 0
    };
    list.split(is_separator).map(names).collect()
}

/// The name after the first `@`, and what follows its opening parenthesis.
fn callee_and_arguments(text: &str) -> Option<(&str, &str)> {
    text.split_once('@')?.1.split_once('(')
}

fn instruction(line: &str) -> Instruction<'_> {
    let (result, text) = line.trim().split_once(" = ").map_or((None, line.trim()), |(name, rest)| (Some(name), rest));
    let opcode = text.trim_start_matches("tail ").split(' ').next().unwrap_or_default();
    let call = callee_and_arguments(text).filter(|_| opcode == "call");
    let operands = operands(call.map_or(text, |(_, arguments)| arguments));
    Instruction { result, opcode, callee: call.map(|(callee, _)| callee), operands, text }
}

fn function(definition: &str) -> Option<(&str, Function<'_>)> {
    let mut lines = definition.lines();
    let (name, parameters) = callee_and_arguments(lines.next()?)?;
    let body = lines.take_while(|line| *line != "}").filter(|line| line.starts_with(' ')).map(instruction).collect();
    Some((name, Function { parameters: names(parameters), body }))
}

/// The source name of a built-in function, given its mangled symbol.
fn built_in_name(symbol: &str) -> Option<&str> {
    let rest = symbol.strip_prefix("_Z")?;
    let (length, name) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
    name.get(..length.parse().ok()?)
}

struct Analysis<'a> {
    case: &'a Case,
    functions: HashMap<&'a str, Function<'a>>,
    facts: HashMap<Node<'a>, Facts<'a>>,
    has_changed: bool,
    /// Whether the source has a pragma that turns contraction on, which overrides any pragma put before the source.
    forces_contraction: bool,
    /// The variability of an image read through any of the case's samplers.
    sampling: Variability,
}

impl<'a> Analysis<'a> {
    fn get(&self, node: Node<'a>) -> Facts<'a> {
        self.facts.get(&node).cloned().unwrap_or_default()
    }

    fn add(&mut self, node: Node<'a>, facts: Facts<'a>) {
        let (before, after) = (self.get(node), self.get(node).join(facts));
        self.has_changed |= before != after;
        self.facts.insert(node, after);
    }

    fn facts_of(&self, function: &'a str, names: impl IntoIterator<Item = &'a str>) -> Facts<'a> {
        let facts_of = |name: &'a str| match name.starts_with('@') {
            true => Facts::pointing_to([Node::Memory("", name)]),
            false => self.get(Node::Value(function, name)),
        };
        names.into_iter().map(facts_of).fold(Facts::default(), Facts::join)
    }

    fn load(&self, address: &Facts<'a>) -> Facts<'a> {
        address.points_to.iter().map(|&node| self.get(node)).fold(address.variability.into(), Facts::join)
    }

    fn store(&mut self, address: &Facts<'a>, value: Facts<'a>) {
        let value = value.join(address.variability.into()).join(self.get(Node::Control));
        address.points_to.iter().for_each(|&node| self.add(node, value.clone()));
    }

    /// The variability that an instruction adds to that of its operands.
    fn own_leeway(&self, Instruction { opcode, callee, text, .. }: &Instruction) -> Variability {
        let name = callee.and_then(built_in_name).unwrap_or_default();
        let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').collect_vec();
        let types = [("half", Scalar::Half), ("float", Scalar::Float), ("double", Scalar::Double)];
        let float = types.into_iter().find(|(name, _)| words.contains(name)).map(|(_, ty)| ty);
        let is_exact = name.is_empty()
            || Op::VARIANTS.iter().any(|op| op.name() == name && *op != Op::Sqrt)
            || Split::VARIANTS.iter().any(|split| <&str>::from(split) == name)
            || starts(&["convert_", "vload", "vstore", "async_"]);
        // Some compilers also fuse a product with a sum in a later statement.
        let may_fuse = *opcode == "fmul" || callee.is_some_and(|it| it.starts_with("llvm.fmuladd"));
        let is_relaxed = words.iter().any(|flag| ["fast", "reassoc", "afn", "nnan"].contains(flag));
        let rounding = float.map_or_else(Variability::default, |ty| match () {
            () if is_relaxed || starts(&["native_", "half_", "fast_"]) => Variability::inexact(RELAXED_ULPS, ty),
            () if !is_exact || *opcode == "fdiv" => Variability::bounded(ty),
            () if may_fuse => Variability {
                is_approximate: self.forces_contraction || relaxes_floats(&self.case.options),
                ..Variability::bounded(ty)
            },
            () => Variability::default(),
        });
        let depends_on_groups =
            starts(&["get_local_", "get_enqueued_local", "get_group_id", "get_num_groups", "work_group_"]);
        let scheduling = Variability {
            on_group_size: depends_on_groups && self.case.launches().any(|launch| launch.range.local.is_none()),
            on_sub_groups: name.contains("sub_group"),
            ..Variability::default()
        };
        let is_sampled = callee.is_some_and(|it| it.contains("read_image") && it.contains("ocl_sampler"));
        rounding.join(scheduling).join(if is_sampled { self.sampling } else { Variability::default() })
    }

    fn transfer(&mut self, function: &'a str, instruction: &Instruction<'a>) {
        let mut inputs = self.facts_of(function, instruction.operands.iter().flatten().copied());
        let name = instruction.callee.and_then(built_in_name).unwrap_or_default();
        let result_type = instruction.text.split('@').next().unwrap_or_default();
        let returns_integer =
            !name.is_empty() && !["half", "float", "double", "void"].iter().any(|ty| result_type.contains(ty));
        let is_discontinuous = ["fcmp", "fptosi", "fptoui", "br", "switch"].contains(&instruction.opcode)
            || returns_integer
            || DISCONTINUOUS.split(' ').contains(&name);
        inputs.variability.is_discontinuous |= is_discontinuous && inputs.variability.error > 0.0;
        let own = self.own_leeway(instruction);
        let result = match (instruction.opcode, instruction.callee) {
            ("alloca", _) => Facts::pointing_to(instruction.result.map(|name| Node::Memory(function, name))),
            ("load", _) => self.load(&inputs),
            ("store", _) => {
                let [value, address] = [0, 1]
                    .map(|at| self.facts_of(function, instruction.operands.get(at).into_iter().flatten().copied()));
                return self.store(&address, value);
            }
            ("br" | "switch", _) => return self.add(Node::Control, inputs.variability.into()),
            ("ret", _) => return self.add(Node::Returned(function), inputs),
            (_, Some(callee)) if self.functions.contains_key(callee) => {
                for (parameter, argument) in
                    self.functions[callee].parameters.clone().into_iter().zip(&instruction.operands)
                {
                    self.add(Node::Value(callee, parameter), self.facts_of(function, argument.iter().copied()));
                }
                self.get(Node::Returned(callee))
            }
            (_, Some(_)) => {
                let returns_pointer = result_type.contains('*') || result_type.contains(" ptr ");
                let pointees = inputs.points_to.iter().copied().filter(|_| returns_pointer);
                self.call_built_in(name, &inputs, own).join(Facts::pointing_to(pointees))
            }
            _ => inputs.join(own.into()),
        };
        instruction.result.into_iter().for_each(|name| self.add(Node::Value(function, name), result.clone()));
    }

    /// A function without a body may read through any of its pointers, and most may write through any.
    fn call_built_in(&mut self, name: &str, inputs: &Facts<'a>, own: Variability) -> Facts<'a> {
        let read = self.load(inputs).join(own.into());
        let order = |on_atomic_order: bool| Facts::from(Variability { on_atomic_order, ..Variability::default() });
        // The other atomic operations commute, so only the value that they return depends on their order.
        let overwrites = ["xchg", "exchange", "atomic_store", "atomic_flag"].iter().any(|part| name.contains(part));
        if !["vload", "read_image", "get_image", "prefetch"].iter().any(|start| name.starts_with(start)) {
            self.store(inputs, read.clone().join(order(overwrites)));
        }
        read.join(order(name.starts_with("atom")))
    }

    /// Binds the kernels' arguments, and propagates facts through the host's copies and image fills.
    fn transfer_host_steps(&mut self, launches: &'a [crate::case::Launch]) {
        let case = self.case;
        let buffer = |name: &'a String| Node::Buffer(case.root(name).0);
        for launch in launches {
            let kernel = launch.kernel.as_str();
            let parameters = self.functions.get(kernel).map(|it| it.parameters.clone()).unwrap_or_default();
            for (parameter, arg) in parameters.into_iter().zip(&launch.args) {
                let (own, buffers) = (Node::Memory(kernel, parameter), arg.buffers().into_iter().map(buffer));
                let mut facts = Facts::pointing_to(buffers);
                if matches!(arg, Arg::Local(_) | Arg::Bytes { .. }) {
                    self.add(own, std::mem::replace(&mut facts, Facts::pointing_to([own])));
                }
                self.add(Node::Value(kernel, parameter), facts);
            }
        }
        for action in case.steps.iter().map(|step| &step.action) {
            match (action, &action.buffers()[..]) {
                (Action::Copy(_) | Action::CopyPixels(_), &[from, to]) => self.add(buffer(to), self.get(buffer(from))),
                (Action::FillPixels(_), &[image]) => {
                    self.add(buffer(image), Variability::bounded(Scalar::Float).into())
                }
                _ => {}
            }
        }
    }
}

impl Module {
    fn sampling(&self, case: &Case) -> Variability {
        const NORMALIZED: u32 = 1;
        const LINEAR: u32 = 0x20;
        let constant = regex!(r"sampler_initializer\(i32 (?:noundef )?(\d+)\)");
        let constants = constant.captures_iter(&self.text).filter_map(|it| it[1].parse::<u32>().ok());
        let passed = case.launches().flat_map(|launch| &launch.args);
        let passed =
            passed.filter_map(|arg| if let Arg::Sampler(it) = arg { Some((it.normalized, it.linear)) } else { None });
        let leeway_of = |(normalized, linear): (bool, bool)| match (normalized, linear) {
            (_, true) => Variability { error: MAX_RELATIVE_ERROR, ..Variability::bounded(Scalar::Float) },
            (true, false) => Variability { is_discontinuous: true, ..Variability::bounded(Scalar::Float) },
            (false, false) => Variability::default(),
        };
        let constants = constants.map(|flags| (flags & NORMALIZED != 0, flags & LINEAR != 0));
        constants.chain(passed).map(leeway_of).fold(Variability::default(), Variability::join)
    }

    /// The variability of each of the case's buffers, in their order.
    pub fn variabilities(&self, case: &Case) -> Vec<Variability> {
        let launches = case.resolve().into_iter().flatten().flatten().collect_vec();
        let code = if let crate::case::Code::Text(code) = &case.code { &code[..] } else { &[] };
        let mut texts = case.headers.files.values().map(Vec::as_slice).chain([code]);
        let parse = || self.text.split("\ndefine ").skip(1).filter_map(function).collect::<HashMap<_, _>>();
        let mut analysis = Analysis {
            case,
            functions: parse(),
            facts: HashMap::new(),
            has_changed: true,
            forces_contraction: texts.any(|text| regex::bytes::regex!(r"FP_CONTRACT\s+(ON|DEFAULT)").is_match(text)),
            sampling: self.sampling(case),
        };
        let (functions, mut reached) =
            (parse(), indexmap::IndexSet::<&str>::from_iter(launches.iter().map(|it| &*it.kernel)));
        while std::mem::take(&mut analysis.has_changed) {
            analysis.transfer_host_steps(&launches);
            let mut next = 0;
            while let Some(&name) = reached.get_index(next) {
                for instruction in functions.get(name).into_iter().flat_map(|function| &function.body) {
                    reached.extend(instruction.callee);
                    analysis.transfer(name, instruction);
                }
                next += 1;
            }
        }
        case.buffers.keys().map(|name| analysis.get(Node::Buffer(case.root(name).0)).variability).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{Buffer, Code, Launch, Range};
    use crate::tools::Unit;

    /// The variabilities of `x`, `y` and `n` after a kernel that runs `body`.
    fn variabilities(body: &str, local: Option<u64>) -> [Variability; 3] {
        let code = format!(
            "float third(global float *p) {{ return *p / 3; }} void put(float *to, float v) {{ *to = v; }}
             kernel void idle(global int *n) {{ n[0] = atomic_inc(n); }}
             kernel void k(global float *x, global float *y, global int *n) {{ {body}; }}"
        );
        let mut case = Case::new(Code::Text(code.clone().into()));
        let buffers = [("x", Scalar::Float), ("y", Scalar::Float), ("n", Scalar::Int)];
        case.buffers.extend(buffers.map(|(name, ty)| (name.into(), Buffer::with_contents(ty, vec![0; 16]))));
        let args = buffers.map(|(name, _)| Arg::buffer(name)).into();
        case.steps
            .push(Action::Launch(Launch { kernel: "k".into(), range: Range::one_dimensional(1, local), args }).into());
        let unit = Unit { code: code.into(), headers: Default::default(), options: "-cl-std=CL2.0".into() };
        Module::of(&unit).unwrap().variabilities(&case).try_into().unwrap()
    }

    #[test]
    fn an_error_reaches_only_the_buffers_that_are_computed_from_it() {
        let (none, bounded) = (Variability::default(), Variability::bounded(Scalar::Float));
        let of = |body| variabilities(body, Some(1));
        assert_eq!(of("x[0] = y[0] + floor(y[1]); n[0] = rotate(n[1], 3) + y[2]"), [none; 3]);
        assert_eq!(
            of("x[0] = y[0] * y[1] + y[2]; n[0]++"),
            [Variability { is_approximate: false, ..bounded }, none, none]
        );
        assert_eq!(of("float t[2]; put(t, third(y)); vstore2((float2)t[0], 0, x)"), [bounded, none, none]);
        assert_eq!(of("x[0] = sin(native_cos(y[0]))")[0], Variability::inexact(RELAXED_ULPS, Scalar::Float));
        let jumps = Variability { is_discontinuous: true, ..bounded };
        assert_eq!(of("n[0] = convert_int(sqrt(y[0])); x[0] = floor(y[0] / 3)"), [jumps, none, jumps]);
        assert_eq!(of("if (third(y) > 1) n[0] = 1"), [none, none, jumps]);
    }

    #[test]
    fn a_devices_choices_reach_only_the_buffers_that_depend_on_them() {
        let none = Variability::default();
        let ordered = Variability { on_atomic_order: true, ..none };
        assert_eq!(variabilities("x[atomic_inc(n)] = y[0]", Some(1)), [ordered, none, none]);
        assert_eq!(variabilities("atomic_xchg(n, 1)", Some(1)), [none, none, ordered]);
        assert_eq!(
            variabilities("n[0] = sub_group_reduce_add(1)", Some(1))[2],
            Variability { on_sub_groups: true, ..none }
        );
        let sizes = [None, Some(1)].map(|local| variabilities("n[0] = get_local_size(0)", local)[2]);
        assert_eq!(sizes, [Variability { on_group_size: true, ..none }, none]);
    }
}
