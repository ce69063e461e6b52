//! Prints a case as one C file that makes the same API calls as a worker does.

use std::collections::BTreeMap;

use itertools::Itertools;
use minijinja::{Environment, context};

use super::comparison::comparisons;
use super::requirements::requirements;
use super::statements::{FileScope, Function, Printer};
use crate::case::script::{Demand, Dialect, Recipe, Script, Statement};
use crate::case::{Arg, Case, GUARD_BYTE, Level, Need, Route, Verdict};
use crate::driver::{MEMORY_LIMIT, SANITIZER_OPTIONS};
use crate::emit::{self, literal};
use crate::ir::Scalar;

/// The last line that a reproducer prints if it ran to completion and a value was wrong.
pub const LAST_LINE_IF_WRONG: &str = "wrong";

/// The driver that a reproducer is for.
pub struct Target<'a> {
    pub platform: &'a str,
    pub device: &'a str,
    pub driver_version: &'a str,
    pub dialect: &'a Dialect,
    pub level: Level,
    /// The environment variables that the case failed with.
    pub environment: BTreeMap<String, String>,
    /// The environment variables that any driver may need.
    pub defaults: Vec<(&'a str, &'a str)>,
    /// Build options in addition to the case's own.
    pub options: &'a str,
    /// The module, for a case that is loaded as SPIR-V.
    pub spirv: Option<&'a [u8]>,
    /// The needs of the SPIR-V module in addition to the case's own.
    pub spirv_needs: &'a [Need],
    pub verdict: Verdict,
    /// Whether to leave out the releases, and the events that nothing waits for.
    pub is_brief: bool,
    /// How many times to run the case. This is above 1 for a case that fails only sometimes.
    pub rounds: u32,
    /// Whether the failure is that the driver allocates unbounded memory.
    pub exceeds_memory_limit: bool,
}

/// The calls that `repro.c` makes for `case`, without its constant data and its comparison of the outputs.
pub fn api_calls(case: &Case, target: &Target) -> String {
    let mut file = FileScope::default();
    let main = function_of(case, None, target, &mut file);
    let threads = file.threads.iter().map(|it| format!("\n\n/* {} */\n{}", it.name, it.calls.join("\n")));
    main.calls.join("\n") + &threads.collect::<String>()
}

pub fn repro(case: &Case, target: &Target) -> String {
    let (members, mut file) = (case.earlier.iter().chain([case]).collect_vec(), FileScope::default());
    let function = |(index, member): (usize, &&Case)| {
        function_of(member, (index < case.earlier.len()).then_some(index), target, &mut file)
    };
    let functions = members.iter().enumerate().map(function).collect_vec();
    let for_template = |it: &Function| context! { name => it.name.clone(), lines => it.lines() };
    let by_type = file.variables.into_values().into_group_map_by(|(c_type, _)| c_type.clone()).into_iter().sorted();
    let declarations =
        by_type.map(|(c_type, group)| format!("static {c_type} {};", group.iter().map(|it| &it.1).join(", ")));
    let variables = target.environment.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let variables = variables.chain(target.defaults.iter().copied()).unique_by(|(name, _)| *name);
    let values = context! {
        variables => variables.map(|(name, value)| format!("{}, {}", c_string(name), c_string(value))).collect_vec(),
        restarts => target.environment.keys().any(|name| name.starts_with("LD_")),
        extensions => file.extensions.keys().cloned().collect_vec(),
        declarations => declarations.chain(file.arrays.into_values()).chain(file.extensions.into_values()).collect_vec(),
        threads => file.threads.iter().map(for_template).collect_vec(),
        functions => functions.iter().map(for_template).collect_vec(),
        helpers => Vec::from_iter(file.helpers),
        requirements => members.iter().flat_map(|it| requirements(it, target.spirv_needs, target.dialect)).unique().collect_vec(),
        text => functions.iter().chain(&file.threads).flat_map(Function::lines).join("\n"),
        uses_headers => members.iter().any(|case| !case.headers.files.is_empty()),
        uses_floats => members.iter().any(|case| passes_floats(case)),
        guard_byte => format!("{GUARD_BYTE:#X}"),
        platform => c_string(target.platform),
        version => c_string(target.driver_version),
        device => c_string(target.device),
        memory_limit => if target.exceeds_memory_limit { MEMORY_LIMIT >> 30 } else { 0 },
        last_line_if_wrong => c_string(LAST_LINE_IF_WRONG),
        sanitizer_options => c_string(SANITIZER_OPTIONS),
        rounds => target.rounds,
        seconds => 60 + 2 * target.rounds,
    };
    let mut environment = Environment::new();
    let syntax = minijinja::syntax::SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build();
    environment.set_syntax(syntax.expect("the default delimiters"));
    environment.add_test("containing", |text: &str, part: &str| text.contains(part));
    environment.render_str(include_str!("repro.c.jinja"), values).expect("the template is tested")
}

/// The function that builds and runs `case`. If it is the `earlier` case with this number, nothing is compared.
fn function_of(case: &Case, earlier: Option<usize>, target: &Target, file: &mut FileScope) -> Function {
    let name = earlier.map_or("run".into(), |index| format!("earlier{index}"));
    let mut case = case.clone();
    case.add_options(target.options);
    let mut recipe = emit::recipe(&case, emit::build_options(&case, target.level));
    if case.route.is_translated() {
        recipe = match target.spirv.filter(|_| earlier.is_none()) {
            Some(module) => Recipe { code: module.into(), ..recipe },
            None => Recipe { route: Route::Source, ..recipe },
        };
    }
    let (script, mut printer) = (Script::of(&case, "", target.dialect), Printer::new(file));
    printer.suffix.extend(earlier.map(|index| format!("_of_earlier{index}")));
    let path = |path: &std::path::Path| c_string(path.as_os_str().as_encoded_bytes());
    printer.lines.extend(case.headers.folders().into_iter().map(|it| format!("mkdir({}, 0700);", path(it))));
    let headers = case.headers.files.iter();
    printer.lines.extend(headers.map(|(name, text)| format!("header({},{});", path(name), multiline_c_string(text))));
    let mut making = recipe.script().statements;
    if earlier.is_none() && target.verdict.is_build_failure() {
        printer.print(&making);
        return Function { name, constants: printer.constants, calls: printer.lines, end: Vec::new() };
    }
    for statement in &mut making {
        if let Statement::Call(call) = statement
            && matches!(call.demand, Demand::Built(..))
        {
            call.demand = Demand::Success;
        }
    }
    printer.print(&making);
    let is_run_once = earlier.is_none() && target.rounds == 1;
    let mut allocated = Vec::new();
    for (id, array) in script.arrays.iter().enumerate() {
        let has_contents = array.bytes.iter().any(|&byte| byte != 0);
        if is_run_once && array.margin == 0 {
            printer.define_array(id, array, has_contents);
            continue;
        }
        let (name, array_function) = (printer.host_array(id), printer.using("array"));
        let init = has_contents.then(|| format!("{name}_init"));
        printer.constants.extend(init.iter().map(|init| array_definition(init, array.scalar, &array.bytes)));
        let init = init.unwrap_or("NULL".into());
        printer.lines.push(format!("{name} = {array_function}({init}, {}, {});", array.bytes.len(), array.margin));
        allocated.push(name);
    }
    printer.lines.extend((script.prints && earlier.is_none()).then(|| "catch_printed();".into()));
    let is_brief = target.is_brief && earlier.is_none();
    printer.print(&if is_brief { script.brief_statements() } else { script.statements.clone() });
    if !script.spoils_context && !is_brief {
        printer.print(&recipe.release_script().statements);
    }
    // The values say nothing about a crash, a hang or a wrong status, but `printf`'s output must be given back.
    let compares = earlier.is_none() && (target.verdict == Verdict::WrongCode || script.prints);
    let comparisons = comparisons(&case, &script).into_iter().filter(|_| compares);
    let freed = allocated.iter().filter(|_| !script.spoils_context && !is_run_once);
    let end = comparisons.chain(freed.map(|name| format!("free({name});"))).collect();
    Function { name, constants: printer.constants, calls: printer.lines, end }
}

/// Whether `repro.c` may spell out a float, such as `INFINITY`.
fn passes_floats(case: &Case) -> bool {
    let is_float = |arg: &Arg| matches!(arg, Arg::Scalar(scalar, _) if scalar.is_float());
    case.buffers.values().any(|buffer| buffer.scalar.is_float())
        || case.launches().any(|it| it.args.iter().any(is_float))
}

/// Any text as a C string literal.
pub(super) fn c_string(text: impl AsRef<[u8]>) -> String {
    let escape = |byte: u8| match byte {
        b'\n' => "\\n".into(),
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    // Two question marks in a row could start a trigraph.
    format!("\"{}\"", text.as_ref().iter().copied().map(escape).join("").replace("??", "?\\?").replace("??", "?\\?"))
}

/// A file's bytes as adjacent C string literals, one for each line.
pub(super) fn multiline_c_string(text: &[u8]) -> String {
    let lines = text.split_inclusive(|&byte| byte == b'\n').map(|line| format!("\n        {}", c_string(line)));
    if text.is_empty() { " \"\"".into() } else { lines.collect() }
}

pub(super) fn initializer<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    let values = values.into_iter().map(|value| value.to_string()).collect_vec();
    format!("{{{}}}", values.chunks(12).map(|row| row.join(", ")).join(",\n        "))
}

/// The type of the elements of a C array that holds `bytes`, and its initialiser. The type is `scalar`, or the unsigned type of the
/// same size if float literals would lose bits.
pub(super) fn typed_initializer(scalar: Scalar, bytes: &[u8]) -> (Scalar, String) {
    let elements = |scalar: Scalar| bytes.chunks(scalar.size() as usize).map(move |element| scalar.read(element));
    let has_nan = scalar.is_float() && elements(scalar).any(|bits| scalar.to_float(bits).is_nan());
    let scalar = if has_nan || scalar == Scalar::Half { scalar.unsigned() } else { scalar };
    (scalar, initializer(elements(scalar).map(|bits| literal(scalar, bits, false))))
}

pub(super) fn array_definition(name: &str, scalar: Scalar, bytes: &[u8]) -> String {
    let (scalar, values) = typed_initializer(scalar, bytes);
    format!("static const cl_{scalar} {name}[] = {values};")
}
