//! A whole test: a program, its buffers, the host's steps and the expected result; and the files that hold it.

mod buffer;
mod contents;
mod disk;
mod headers;
mod image;
mod join;
mod limits;
mod mismatch;
mod mistake;
mod needs;
mod numbers;
mod options;
mod outcome;
mod plan;
mod planner;
mod printed;
mod privacy;
mod read;
pub mod script;
mod sequence;
mod step;
mod tolerance;
mod untested;
mod ways;
mod write;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

pub use buffer::{Access, Buffer, Expectation, Memory, Within};
pub use contents::Contents;
pub use disk::{Files, read_code, read_text, write_file, write_folder};
pub use headers::{HEADER_FOLDER, Headers, directives, search_option, split_search_path};
pub use image::{BUFFER_IMAGE_PITCH, CopyPixels, FillPixels, Image};
pub use limits::Capabilities;
pub use mismatch::{Mismatch, WrongValue, are_wrong_alike};
pub use mistake::Mistake;
pub use needs::{Need, Profile, program_needs};
pub use numbers::{parse_number, show_number};
pub use options::{HARMLESS_OPTIONS, check_added_options, relaxes_floats, without_vendor_options};
pub use outcome::{DEMAND, Found, Level, Outcome, Output, Phase, RUNAWAY_MEMORY, Verdict, label, major_version};
pub use plan::{ArgValue, Array, At, Call, Command, Enqueued, GUARD_BYTE, Object, Plan};
pub use planner::Guards;
pub use printed::Printed;
pub use privacy::without_private_folders;
pub use read::{CASE_FILE, CHECKPOINT_FOLDER, MAX_BUFFER_BYTES, find_cases};
pub use step::{Action, Address, Arg, Copy, Fill, Launch, Range, Rect, Step};
pub use tolerance::Tolerance;
pub use ways::{Way, WayScope, Ways};
pub use write::{IR_FILE, MODULE_FILE};

use crate::ir::{Kind, Program, Ptx, Space, SpirvForms};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Ir(Program),
    /// Source text as its author saved it, in any encoding.
    Text(Vec<u8>),
    /// IR with the source text that was saved with it. That text is what runs, even if the printer has changed since.
    Printed(Program, Vec<u8>),
}

/// The OpenCL C version, as `-cl-std` spells it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
    strum::EnumString,
)]
pub enum Std {
    /// No `-cl-std` is passed, so each driver chooses the version.
    #[serde(rename = "default")]
    #[strum(to_string = "default")]
    Unspecified,
    #[serde(rename = "CL1.1")]
    #[strum(to_string = "CL1.1")]
    Cl11,
    #[default]
    #[serde(rename = "CL1.2")]
    #[strum(to_string = "CL1.2")]
    Cl12,
    #[serde(rename = "CL2.0")]
    #[strum(to_string = "CL2.0")]
    Cl20,
    #[serde(rename = "CL3.0")]
    #[strum(to_string = "CL3.0")]
    Cl30,
    #[serde(rename = "CL3.1")]
    #[strum(to_string = "CL3.1")]
    Cl31,
}

/// The path by which source text becomes a built program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    #[default]
    Source,
    Binary,
    Link,
    /// The source is translated to SPIR-V by clang and llvm-spirv.
    Spirv,
    /// The source is translated to SPIR-V by LLVM's own back end.
    #[serde(rename = "spirv-backend")]
    SpirvBackend,
    /// The IR is printed straight as SPIR-V. The source shows readers what the module computes.
    #[serde(rename = "spirv-direct")]
    SpirvDirect,
    /// The source is itself SPIR-V.
    Module,
}

/// How a complaint of `spirv-val` starts.
pub const VALIDATOR_ERROR: &str = "error: line";

/// Whether `driver` is the name of a producer of SPIR-V.
pub fn is_producer(driver: &str) -> bool {
    [Route::Spirv, Route::SpirvBackend].iter().any(|route| route.producer() == Some(driver))
}

impl Route {
    /// The name of the target that produces the SPIR-V for this route.
    pub fn producer(self) -> Option<&'static str> {
        match self {
            Route::Spirv => Some("spirv-translator"),
            Route::SpirvBackend => Some("spirv-backend"),
            Route::Source | Route::Binary | Route::Link | Route::SpirvDirect | Route::Module => None,
        }
    }

    /// Whether a producer translates the source to SPIR-V.
    pub fn is_translated(self) -> bool {
        self.producer().is_some()
    }

    /// Whether the driver is given SPIR-V.
    pub fn is_spirv(self) -> bool {
        !matches!(self, Route::Source | Route::Binary | Route::Link)
    }
}

/// The bytes of the specialisation constants that the host sets, by their `SpecId`.
pub type SpecConstants = BTreeMap<u32, Vec<u8>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The comment at the top of the file.
    pub note: String,
    pub code: Code,
    pub headers: Headers,
    pub std: Std,
    /// The build options, except for `-I`. The include path is in `headers`.
    pub options: String,
    /// Environment variables. Each is set only for the drivers that read it.
    pub environment: BTreeMap<String, String>,
    pub route: Route,
    /// For [`Route::SpirvDirect`], the module that was printed together with the text of [`Code::Printed`]. That module is
    /// what runs, even if the printer has changed since.
    pub printed_module: Vec<u8>,
    pub spec_constants: SpecConstants,
    /// Whether the program is also built before its specialisation constants are set.
    pub rebuild: bool,
    pub out_of_order: bool,
    /// The ways that apply to the whole case or to its program.
    pub ways: Ways,
    /// The needs that a hand-written kernel declares. [`Case::needs`] gives the complete set.
    pub declared_needs: Vec<Need>,
    /// The extensions and optional features that the case declares it needs.
    pub extensions: Vec<String>,
    pub buffers: IndexMap<String, Buffer>,
    /// Cases that run first in the same process, unchecked.
    pub earlier: Vec<Case>,
    pub steps: Vec<Step>,
    /// Deliberately invalid API calls. Each is inserted among the steps at the first position where it can be made.
    pub mistakes: Vec<Mistake>,
    pub printed: Option<Printed>,
    /// The OpenCL profile whose error bounds the reference applies to math functions.
    pub profile: Profile,
    pub found: Option<Found>,
}

impl Case {
    /// Whether the case was saved as a failure that shows only in some runs.
    pub fn is_flaky(&self) -> bool {
        self.found.as_ref().is_some_and(|found| found.rate.is_some())
    }

    pub fn new(code: Code) -> Case {
        Case {
            note: String::new(),
            code,
            headers: Headers::default(),
            extensions: Vec::new(),
            std: Std::default(),
            options: String::new(),
            environment: BTreeMap::new(),
            route: Route::default(),
            printed_module: Vec::new(),
            spec_constants: SpecConstants::new(),
            rebuild: false,
            out_of_order: false,
            ways: Ways::new(),
            declared_needs: Vec::new(),
            buffers: IndexMap::new(),
            earlier: Vec::new(),
            steps: Vec::new(),
            mistakes: Vec::new(),
            printed: None,
            profile: Profile::default(),
            found: None,
        }
    }

    pub fn ir(&self) -> Option<&Program> {
        match &self.code {
            Code::Ir(program) | Code::Printed(program, _) => Some(program),
            Code::Text(_) => None,
        }
    }

    /// The IR for editing. Any saved source text is discarded, as an edit would make it stale.
    pub fn ir_mut(&mut self) -> Option<&mut Program> {
        if let Code::Printed(program, _) = &mut self.code {
            self.code = Code::Ir(std::mem::take(program));
        }
        if let Code::Ir(program) = &mut self.code { Some(program) } else { None }
    }

    /// Whether the program has program-scope global variables. Without IR, that is assumed unless it is OpenCL C 1.
    pub fn has_program_state(&self) -> bool {
        let has_variables = |program: &Program| program.variables.iter().any(|it| it.space == Space::Global);
        self.ir().map_or(![Std::Cl11, Std::Cl12].contains(&self.std), has_variables)
    }

    /// Whether the kernels do nothing, so that a failure at run time lies in the runtime and not in the compiler.
    pub fn has_only_empty_kernels(&self) -> bool {
        self.ir().is_some_and(|program| program.statements().is_empty())
    }

    /// The forms in which the case's module is printed, if it goes straight to SPIR-V.
    pub fn spirv_forms(&self) -> SpirvForms {
        self.ir().filter(|_| self.route == Route::SpirvDirect).map(Program::spirv_forms).unwrap_or_default()
    }

    /// The instructions of inline PTX in the case's IR.
    pub fn inline_ptx(&self) -> impl Iterator<Item = &Ptx> {
        let expressions = self.ir().into_iter().flat_map(Program::expressions);
        expressions.filter_map(|expr| if let Kind::Ptx(ptx) = &expr.kind { Some(ptx) } else { None })
    }

    /// The case's own build options, with the `-I` options for its headers.
    pub fn own_options(&self) -> String {
        let search = self.headers.search.iter().map(|folder| search_option(folder));
        search.chain([self.options.clone()]).collect::<Vec<_>>().join(" ").trim().to_owned()
    }

    pub fn has_expectation(&self) -> bool {
        self.printed.is_some() || self.buffers.values().any(|buffer| buffer.expect.is_some())
    }

    /// The buffers that are read back and compared, in the order of an [`Outcome`]'s outputs.
    pub fn compared(&self) -> impl Iterator<Item = (&String, &Buffer)> {
        let all = !self.has_expectation();
        self.buffers.iter().filter(move |(_, buffer)| buffer.expect.is_some() || (all && buffer.init.is_some()))
    }

    pub fn launches(&self) -> impl Iterator<Item = &Launch> {
        self.steps.iter().filter_map(|step| if let Action::Launch(launch) = &step.action { Some(launch) } else { None })
    }

    pub fn launches_mut(&mut self) -> impl Iterator<Item = &mut Launch> {
        let actions = self.steps.iter_mut().map(|step| &mut step.action);
        actions.filter_map(|action| if let Action::Launch(launch) = action { Some(launch) } else { None })
    }

    /// The name of the buffer that holds the bytes of buffer `name`, and the offset of those bytes in it.
    pub fn root<'a>(&'a self, name: &'a str) -> (&'a str, usize) {
        self.buffers[name].within.as_ref().map_or((name, 0), |within| (&within.buffer, within.origin))
    }

    pub fn rename_buffers(&mut self, rename: impl Fn(&str) -> String) {
        self.buffers = self.buffers.drain(..).map(|(name, buffer)| (rename(&name), buffer)).collect();
        let parents = self.buffers.values_mut().filter_map(|buffer| Some(&mut buffer.within.as_mut()?.buffer));
        let uses = self.steps.iter_mut().flat_map(|step| step.action.buffers_mut());
        parents.chain(uses).for_each(|name| *name = rename(name));
    }
}
