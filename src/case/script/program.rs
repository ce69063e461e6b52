//! The script that makes a program: from source, from its binary, by compiling and linking, or from SPIR-V.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::devices::Devices;
use super::value::{counted, size, sizes, text, uint};
use super::writer::Writer;
use super::{Callback, Comparison, Demand, Relation, Script, Statement, Value, Variable, Width};
use crate::case::{Route, SpecConstants, Way, Ways};

/// With one of these two macros, a program does not build or computes something else.
const VARIANTS: &str = "#ifdef FAILING_BUILD\n#error This build is meant to fail.\n#endif\n\
                        #ifdef OTHER_BUILD\n#undef get_global_id\n#define get_global_id(dimension) ((size_t)0)\n#endif\n";
const HEADER_NAME: &str = "embedded/kernel.h";
const UNLINKABLE: &str = "int missing(int);\nkernel void k(global int *out) { out[0] = missing(out[1]); }\n";
/// A build that never calls back ends as a hang, well before this limit.
const BUILD_SECONDS: u32 = 3600;

/// All that decides how a program is made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// OpenCL C, or a module if the route is SPIR-V.
    #[serde(with = "serde_bytes")]
    pub code: Vec<u8>,
    /// A second unit of OpenCL C, which is linked with the first unless it is empty.
    #[serde(with = "serde_bytes")]
    pub helpers: Vec<u8>,
    pub options: String,
    pub route: Route,
    pub ways: Ways,
    pub spec_constants: SpecConstants,
    /// Whether to build the program once before its specialisation constants are set.
    pub rebuild: bool,
}

impl Recipe {
    /// The script that sets [`Variable::program`].
    pub fn script(&self) -> Script {
        let mut writer = ProgramWriter::new(self);
        writer.devices.create(&mut writer.out);
        if self.ways.contains(&Way::FailedLink) {
            writer.fail_to_link();
        }
        match self.route {
            Route::Source => _ = writer.translated(&Variable::program(), &self.code),
            Route::Binary => {
                let first = writer.translated(&Variable::handle("cl_program", "original"), &self.code);
                let reloaded = writer.reloaded(&Variable::program(), first);
                writer.build(&reloaded);
            }
            Route::Link => writer.link(),
            Route::Spirv | Route::SpirvBackend | Route::SpirvDirect | Route::Module => writer.load_module(),
        }
        Script { statements: writer.out.statements, ..Script::default() }
    }

    /// The script that sets [`Variable::program`] from `binary`, in place of the recipe's code.
    pub fn script_from_binary(&self, binary: Vec<u8>) -> Script {
        let mut writer = ProgramWriter::new(self);
        let program = writer.load_binary(&Variable::program(), sizes([binary.len()]), Value::Module(binary));
        writer.build(&program);
        Script { statements: writer.out.statements, ..Script::default() }
    }

    /// The variables of [`Recipe::script`] that the scripts of cases use.
    pub fn handles(&self) -> Vec<Variable> {
        let Devices { context, list } = Devices::of(&self.ways);
        vec![Variable::device(), Variable::program(), context, list]
    }

    /// The script that releases what [`Recipe::script`] has left.
    pub fn release_script(&self) -> Script {
        let (mut out, devices) = (Writer::default(), Devices::of(&self.ways));
        out.call("clReleaseProgram", [Variable::program().read()]);
        devices.release(&mut out);
        Script { statements: out.statements, ..Script::default() }
    }
}

struct ProgramWriter<'a> {
    recipe: &'a Recipe,
    devices: Devices,
    out: Writer,
}

impl<'a> ProgramWriter<'a> {
    fn new(recipe: &'a Recipe) -> ProgramWriter<'a> {
        ProgramWriter { recipe, devices: Devices::of(&recipe.ways), out: Writer::default() }
    }

    fn has(&self, way: Way) -> bool {
        self.recipe.ways.contains(&way)
    }

    fn unit(&mut self) -> Variable {
        Variable::handle("cl_program", self.out.fresh("unit"))
    }

    fn source(&mut self, program: &Variable, code: &[u8]) -> Value {
        // Some drivers refuse an empty source.
        let code = if code.is_empty() { b"\n" } else { code };
        let piece = if self.has(Way::SourceInPieces) { code.len().div_ceil(3) } else { code.len() };
        let pieces = code.chunks(piece).collect_vec();
        let (strings, lengths) = match pieces[..] {
            [whole] => (vec![text(whole)], Value::Null),
            // A length decides where its piece ends, and a length of 0 stands for the whole string.
            _ => {
                let last = pieces.len() - 1;
                let strings = pieces
                    .iter()
                    .enumerate()
                    .map(|(at, piece)| text([*piece, if at < last { b"@" } else { b"" }].concat()));
                (strings.collect(), sizes(pieces[..last].iter().map(|piece| piece.len()).chain([0])))
            }
        };
        let [count, strings] = counted("const char *", strings);
        self.out.create(program, "clCreateProgramWithSource", [self.devices.context.read(), count, strings, lengths])
    }

    /// Builds or, for a unit that is linked later, compiles `program`. `header` is the program that it includes.
    fn translate(
        &mut self,
        program: &Value,
        header: Option<&Value>,
        options: &str,
        demand: Demand,
        callback: [Value; 2],
    ) {
        let mut args = [&[program.clone()][..], &self.devices.counted(), &[text(options)]].concat();
        let is_linked = self.recipe.route == Route::Link;
        if is_linked {
            let [count, headers] = counted("cl_program", header.into_iter().cloned().collect());
            let [_, names] = counted("const char *", header.map(|_| text(HEADER_NAME)).into_iter().collect());
            args.extend([count, headers, names]);
        }
        let function = if is_linked { "clCompileProgram" } else { "clBuildProgram" };
        self.out.demanding(demand, |out| out.call(function, args.into_iter().chain(callback)));
    }

    fn translate_checked(&mut self, program: &Value, header: Option<&Value>, options: &str) {
        let demand = Demand::Built(program.clone(), self.devices.of_queue(0));
        if !self.has(Way::BuildCallback) {
            return self.translate(program, header, options, demand, [Value::Null, Value::Null]);
        }
        let (counter, callback) = self.out.counted_callback(Callback::Program);
        self.translate(program, header, options, demand, callback);
        self.out.statements.push(Statement::Await(counter.clone(), BUILD_SECONDS));
        self.out.expect_one_call(&counter, "a build's callback");
        let info = self.devices.build_info(program);
        self.out.expect_answer(&info, cl!(CL_PROGRAM_BUILD_STATUS), "after a build's callback", cl!(CL_BUILD_SUCCESS));
    }

    fn build(&mut self, program: &Value) {
        self.translate_checked(program, None, &self.recipe.options);
    }

    /// Creates `program` from `code`, and the header that holds the code in its place, if there is one.
    fn untranslated(&mut self, program: &Variable, code: &[u8]) -> (Value, Option<Value>) {
        if self.recipe.route != Route::Link || !self.has(Way::EmbeddedHeader) {
            return (self.source(program, code), None);
        }
        let header = self.unit();
        let header = self.source(&header, code);
        (self.source(program, format!("#include \"{HEADER_NAME}\"\n").as_bytes()), Some(header))
    }

    fn release(&mut self, programs: impl IntoIterator<Item = Value>) {
        programs.into_iter().for_each(|program| self.out.call("clReleaseProgram", [program]));
    }

    /// Creates `program` from `code`, and builds or compiles it after all the earlier attempts that the ways ask for.
    fn translated(&mut self, program: &Variable, code: &[u8]) -> Value {
        let options = &self.recipe.options;
        let has_variants =
            [Way::OtherOptionsFirst, Way::FailedBuildFirst, Way::WarmCache].iter().any(|&way| self.has(way));
        let code = [if has_variants { VARIANTS.as_bytes() } else { b"" }, code].concat();
        let other_options = format!("{options} -D OTHER_BUILD");
        if self.has(Way::WarmCache) {
            let variant = match self.recipe.route == Route::Link && self.has(Way::EmbeddedHeader) {
                true => ([b"#define OTHER_BUILD\n", &code[..]].concat(), options),
                false => (code.clone(), &other_options),
            };
            for (code, options) in [variant, (code.clone(), options)] {
                let earlier = self.unit();
                let (earlier, header) = self.untranslated(&earlier, &code);
                self.translate_checked(&earlier, header.as_ref(), options);
                self.release([earlier].into_iter().chain(header));
            }
        }
        let (program, header) = self.untranslated(program, &code);
        if self.has(Way::OtherOptionsFirst) {
            self.translate_checked(&program, header.as_ref(), &other_options);
        }
        if self.has(Way::FailedBuildFirst) {
            let is_linked = self.recipe.route == Route::Link;
            let error = if is_linked { cl!(CL_COMPILE_PROGRAM_FAILURE) } else { cl!(CL_BUILD_PROGRAM_FAILURE) };
            let demand = Demand::Error("A source with #error".into(), error);
            self.translate(
                &program,
                header.as_ref(),
                &format!("{options} -D FAILING_BUILD"),
                demand,
                [Value::Null, Value::Null],
            );
            self.expect_failed(&program, "after a failed build");
        }
        self.translate_checked(&program, header.as_ref(), options);
        self.release(header);
        program
    }

    fn expect_failed(&mut self, program: &Value, circumstances: &str) {
        let (info, log_size) =
            (self.devices.build_info(program), Variable::numbers(Width::Size, 1, self.out.fresh("log_size")));
        self.out.expect_answer(&info, cl!(CL_PROGRAM_BUILD_STATUS), circumstances, cl!(CL_BUILD_ERROR));
        self.out.call(
            info.0,
            info.1.into_iter().chain([cl!(CL_PROGRAM_BUILD_LOG), size(0), Value::Null, log_size.address()]),
        );
        self.out.expect(format!("The size of the log {circumstances}"), log_size.read(), Relation::AtLeast, size(1));
    }

    fn load_binary(&mut self, program: &Variable, sizes: Value, binary: Value) -> Value {
        let binaries = Value::List("const unsigned char *".into(), vec![binary]);
        let args =
            [&[self.devices.context.read()][..], &self.devices.counted(), &[sizes, binaries, Value::Null]].concat();
        self.out.create(program, "clCreateProgramWithBinary", args)
    }

    /// Creates `program` from the binary of `original`, which is released.
    fn reloaded(&mut self, program: &Variable, original: Value) -> Value {
        let length =
            self.out.ask(&("clGetProgramInfo", vec![original.clone()]), &cl!(CL_PROGRAM_BINARY_SIZES), Width::Size, 1);
        let has_binary = Comparison { actual: length.read(), relation: Relation::AtLeast, expected: size(1) };
        let binary = Variable::handle("unsigned char *", self.out.fresh("binary"));
        self.out.statements.push(Statement::Require("program binaries".into(), has_binary));
        self.out.statements.push(Statement::Allocate(binary.clone(), length.read()));
        self.out.call(
            "clGetProgramInfo",
            [original.clone(), cl!(CL_PROGRAM_BINARIES), binary.size(), binary.address(), Value::Null],
        );
        self.release([original]);
        self.load_binary(program, length.address(), binary.read())
    }

    /// Saves and reloads `unit` if the recipe has `way`, and then checks that it still has the binary type `kind`.
    fn maybe_reloaded(&mut self, unit: Value, way: Way, kind: Value) -> Value {
        if !self.has(way) {
            return unit;
        }
        let reloaded = self.unit();
        let reloaded = self.reloaded(&reloaded, unit);
        self.out.expect_answer(
            &self.devices.build_info(&reloaded),
            cl!(CL_PROGRAM_BINARY_TYPE),
            "of a reloaded binary",
            kind,
        );
        reloaded
    }

    fn linked(
        &mut self,
        program: &Variable,
        units: &[Value],
        options: &str,
        demand: Demand,
        callback: [Value; 2],
    ) -> Value {
        let head = [&[self.devices.context.read()][..], &self.devices.counted(), &[text(options)]].concat();
        let args = head.into_iter().chain(counted("cl_program", units.into())).chain(callback);
        self.out.demanding(demand, |out| out.create(program, "clLinkProgram", args))
    }

    fn linked_checked(&mut self, program: &Variable, units: Vec<Value>, options: &str) -> Value {
        let demand = Demand::Built(program.read(), self.devices.of_queue(0));
        let program = self.linked(program, &units, options, demand, [Value::Null, Value::Null]);
        self.release(units);
        program
    }

    fn link(&mut self) {
        let recipe = self.recipe;
        let mut units = Vec::new();
        for code in [&recipe.code[..]].into_iter().chain(Some(&recipe.helpers[..]).filter(|it| !it.is_empty())) {
            let unit = self.unit();
            let unit = self.translated(&unit, code);
            units.push(self.maybe_reloaded(unit, Way::ReloadedObjects, cl!(CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT)));
        }
        if self.has(Way::Library) {
            let library = self.unit();
            let library = self.linked_checked(&library, Vec::from_iter(units.pop()), "-create-library");
            units.push(self.maybe_reloaded(library, Way::ReloadedLibrary, cl!(CL_PROGRAM_BINARY_TYPE_LIBRARY)));
        }
        self.linked_checked(&Variable::program(), units, "");
    }

    /// With a callback, a link that can begin must return a program, whose status and log then tell of the failure.
    fn fail_to_link(&mut self) {
        let [unit, failed] = [(); 2].map(|()| self.unit());
        let unit = self.source(&unit, UNLINKABLE.as_bytes());
        let rest = [text(""), uint(0), Value::Null, Value::Null, Value::Null, Value::Null];
        let args = [&[unit.clone()][..], &self.devices.counted(), &rest].concat();
        self.out
            .demanding(Demand::Built(unit.clone(), self.devices.of_queue(0)), |out| out.call("clCompileProgram", args));
        let (counter, callback) = self.out.counted_callback(Callback::Program);
        let failed = self.linked(&failed, std::slice::from_ref(&unit), "", Demand::Anything, callback);
        self.out.expect(
            "A link with a callback and an undefined function",
            failed.clone(),
            Relation::Different,
            Value::Null,
        );
        self.out.statements.push(Statement::Await(counter, BUILD_SECONDS));
        self.expect_failed(&failed, "after a link with an undefined function");
        self.release([unit, failed]);
    }

    fn load_module(&mut self) {
        let Recipe { code, spec_constants, rebuild, .. } = self.recipe;
        let args = [self.devices.context.read(), Value::Module(code.clone()), size(code.len())];
        let program = self.out.create(&Variable::program(), "clCreateProgramWithIL", args);
        if *rebuild {
            self.build(&program);
        }
        for (&id, bytes) in spec_constants {
            let args = [program.clone(), uint(id as usize), size(bytes.len()), Value::Bytes(bytes.clone(), Vec::new())];
            self.out.call("clSetProgramSpecializationConstant", args);
        }
        self.build(&program);
    }
}
