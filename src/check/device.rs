//! A usable device, and the names that identify it in findings.

use std::collections::BTreeMap;

use itertools::Itertools;
use regex::regex;

use crate::case::script::Dialect;
use crate::case::{
    Case, Code, Found, Guards, Level, Mistake, Need, Outcome, Profile, Route, Std, Verdict, Way, label, major_version,
    relaxes_floats, without_private_folders,
};
use crate::driver::{DeviceInfo, LLVM_OPTIONS};
use crate::ir::Program;
use crate::target::{Family, Switch, Target};
use crate::tools::{Module, Unit, missing_extension};
use crate::{emit, reference};

/// The translation unit of `case` at `level`: its source, headers and build options.
pub fn unit(case: &Case, level: Level) -> Unit {
    Unit {
        code: emit::code(case).into_owned(),
        headers: case.headers.clone(),
        options: emit::build_options(case, level),
    }
}

#[derive(Clone, Debug)]
pub struct Device {
    /// The index of the device in the testbed.
    pub id: usize,
    pub target: Target,
    pub family: &'static Family,
    /// The index of the device among its driver's devices.
    pub index: usize,
    pub info: DeviceInfo,
    /// The driver's short name, such as `pocl`.
    pub driver: String,
    pub version: String,
    /// Whether output buffers can be surrounded by guard bytes, which requires working sub-buffers.
    pub guards: bool,
    /// An optimisation level at which the device passed the canary.
    pub working_level: Level,
    /// Whether a conversion to a signed type clamps an out-of-range value. C allows that, but the reference wraps.
    pub saturates: bool,
    /// How many devices with the same name come before this device in the testbed.
    pub duplicate_index: usize,
}

impl Device {
    pub fn new(target: Target, index: usize, mut info: DeviceInfo) -> Device {
        let family = Family::of(&info.platform);
        let driver = Family::driver_name(&info.platform);
        // A target that only builds has no GPU that could hang.
        info.is_gpu &= !target.build_only;
        info.host.inherited.retain(|name, _| family.reads(name) && !Family::is_folder_variable(name));
        let version =
            regex!(r"\d+(\.\d+){0,2}").find(&info.driver_version).map_or("0", |number| number.as_str()).to_owned();
        Device {
            id: 0,
            target,
            family,
            index,
            info,
            driver,
            version,
            guards: true,
            working_level: Level::O0,
            saturates: false,
            duplicate_index: 0,
        }
    }

    /// A name that is unique among this machine's devices, and is known before the device has been probed.
    pub fn key(&self) -> String {
        format!("{} {}", self.target.name.as_ref().unwrap_or(&self.target.library), self.index)
    }

    /// The name of the device's target.
    pub fn label(&self) -> String {
        label(self.target.name.as_deref(), &self.driver, &self.version)
    }

    /// Whether `--target name` selects this device. An unnamed target such as `pocl 7.1` also matches `pocl-7.1` and
    /// `pocl`.
    pub fn matches_target_name(&self, name: &str) -> bool {
        self.label() == name
            || (self.target.name.is_none() && [&self.label().replace(' ', "-"), &self.driver].contains(&&name.into()))
    }

    /// The environment variables that the device's workers get from the target and from the user.
    pub fn environment(&self) -> BTreeMap<String, String> {
        self.info.host.inherited.clone().into_iter().chain(self.target.environment.clone()).collect()
    }

    /// The environment variables of `case` that the driver reads, and that neither the target nor the user has set.
    pub fn environment_of(&self, case: &Case) -> BTreeMap<String, String> {
        let is_unset =
            |name: &String| !self.target.environment.contains_key(name) && !self.info.host.inherited.contains_key(name);
        case.environment.clone().into_iter().filter(|(name, _)| self.family.reads(name) && is_unset(name)).collect()
    }

    /// The environment variable that passes options to the driver's LLVM, if there is a way to pass any.
    pub fn llvm_variable(&self) -> Option<&'static str> {
        self.family.llvm_variable.or(self.info.llvm.as_ref().map(|_| LLVM_OPTIONS))
    }

    pub fn dialect(&self) -> Dialect {
        let device = self.info.capabilities.clone();
        Dialect { guards: if self.guards { Guards::for_device(&device) } else { Guards::NONE }, device }
    }

    pub fn can_switch(&self, switch: &Switch) -> bool {
        major_version(&self.version).is_none_or(|major| major >= switch.since)
            && switch.cpu_flag.is_none_or(|flag| self.info.host.cpu_flags.contains(flag))
    }

    /// The translation unit of `case` at `level`, with the target's build options and without those of other drivers.
    pub fn unit(&self, case: &Case, level: Level) -> Unit {
        let unit = unit(case, level);
        let own = unit.options.split(' ').filter(|option| !self.family.is_foreign_option(option)).join(" ");
        Unit { options: format!("{own} {}", self.target.options).trim_end().into(), ..unit }
    }

    /// The name that the device reports, with a number if an earlier device has the same name.
    pub fn model(&self) -> String {
        let number = if self.duplicate_index > 0 { format!(" #{}", self.duplicate_index + 1) } else { String::new() };
        format!("{}{number}", self.info.name.trim())
    }

    pub fn name(&self) -> String {
        format!("{}: {}", self.label(), self.model())
    }

    /// Describes a requirement of `case` that this device does not meet, if there is one.
    pub fn lacks(&self, case: &Case) -> Option<String> {
        let capabilities = &self.info.capabilities;
        let option_conflict =
            case.conflict_with_options(&format!("{} {}", case.options, self.target.options), capabilities);
        // A GPU whose driver failed to reject an invalid command would execute that command.
        let is_risky = |it: &&Mistake| {
            (it.is_command() && self.info.is_gpu)
                || (**it == Mistake::FourDimensions && capabilities.max_local_sizes.len() > 3)
        };
        let risk =
            case.mistakes.iter().find(is_risky).map(|mistake| format!("a device that is sure to survive `{mistake}`"));
        // A miscompiled guard would enter the loop, and hang the GPU for all its users.
        let is_endless = self.info.is_gpu && case.ir().is_some_and(Program::has_endless_loop);
        let risk = risk.or(is_endless.then(|| "a device that is sure to survive an endless loop".into()));
        let fails_on_gpu = self.info.is_gpu && case.all_ways().into_iter().any(Way::fails_a_command);
        let risk = risk.or(fails_on_gpu.then(|| "a device that is sure to survive a failed event".into()));
        let has_all_values = capabilities.offers.contains(&Need::FullProfile)
            && capabilities.offers.contains(&Need::HalfArithmetic)
                == capabilities.offers.contains(&Need::NearestHalves);
        case.missing_capability(capabilities)
            .or(option_conflict)
            .or(risk)
            .or_else(|| self.target.producer.filter(|_| case.route == Route::SpirvDirect).map(|_| "a driver".into()))
            .or_else(|| self.lacks_setup_for(case))
            .or_else(|| match case.ir() {
                Some(_) if self.saturates => Some("modular conversions to signed types".into()),
                Some(_) if has_all_values => None,
                Some(_) => {
                    let trace = reference::run(&mut case.clone(), reference::Options::default());
                    trace.ok()?.needs.difference(&capabilities.offers).next().map(Need::to_string)
                }
                None if self.target.producer.is_some() => Some("a driver, as its kernel is hand-written".into()),
                None => self.lacks_for_source(&self.unit(case, Level::O2)),
            })
    }

    /// Adapts a generated case to this device. The case gets the error bounds of the device's profile, only the forms of
    /// SPIR-V and the ways that the device offers, and OpenCL C 2.0 if the device has no 3.0.
    pub fn fit(&self, case: &mut Case) {
        case.retain_ways(|way| way.need().is_none_or(|need| self.info.capabilities.offers.contains(&need)));
        if let Some(cache) = self.family.cache_switch.filter(|_| case.ways.contains(&Way::WarmCache)) {
            case.set_switch(cache.name, cache.value);
        }
        if let Code::Ir(program) = &mut case.code {
            program.edit_spirv_forms(|forms| forms.retain(|&form| self.info.capabilities.accepts(form)));
        }
        let stds = &self.info.capabilities.stds;
        if case.std == Std::Cl30 && !stds.contains(&Std::Cl30) && stds.contains(&Std::Cl20) {
            case.std = Std::Cl20;
        }
        if !self.info.capabilities.offers.contains(&Need::FullProfile)
            && case.buffers.values().any(|it| !it.bounds.is_empty())
        {
            let mut fitted = Case { profile: Profile::Embedded, ..case.clone() };
            if reference::run(&mut fitted, reference::Options::default()).is_ok() {
                *case = fitted;
            }
        }
    }

    fn lacks_setup_for(&self, case: &Case) -> Option<String> {
        let wanted = self.environment_of(case);
        let is_set = |name: &str| wanted.contains_key(name) || self.environment().contains_key(name);
        let mut conflicts = self.family.conflicts.iter();
        if let Some((name, need)) = conflicts.find(|(name, need)| is_set(name) && case.needs().contains(need)) {
            return Some(format!("{need}, while {name} is set"));
        }
        let is_wanted = |switch: &&Switch| wanted.get(switch.name).is_some_and(|value| value == switch.value);
        let unsupported = self.family.pipelines.iter().filter(is_wanted).find(|switch| !self.can_switch(switch))?;
        Some(format!("a processor with {}", unsupported.cpu_flag?))
    }

    fn lacks_for_source(&self, unit: &Unit) -> Option<String> {
        let capabilities = &self.info.capabilities;
        // clang does not declare vendors' functions, so it makes no module of a kernel that calls one.
        let Some(module) = Module::of(unit) else { return missing_extension(unit, &capabilities.extensions) };
        let limits = [
            (module.local_bytes() > capabilities.local_bytes, "more local memory"),
            (module.constant_bytes() > capabilities.constant_bytes, "more constant memory"),
            (
                relaxes_floats(&self.target.options) && ["half", "float", "double"].iter().any(|ty| module.uses(ty)),
                "floats that the target's options relax",
            ),
            (module.uses("i64") && !capabilities.offers.contains(&Need::Int64), "int64"),
        ];
        let exceeded = limits.into_iter().find_map(|(exceeded, what)| exceeded.then(|| what.into()));
        exceeded.or_else(|| missing_extension(unit, &capabilities.extensions))
    }

    pub fn matches(&self, text: &str) -> bool {
        let Device { driver, version, .. } = self;
        format!("{} {driver} {version} {}", self.name(), self.info.platform)
            .to_lowercase()
            .contains(&text.to_lowercase())
    }

    pub fn found(&self, verdict: Verdict, levels: Vec<Level>, outcome: &Outcome) -> Found {
        // If a failure needs an inherited variable, the value is stored in the case. Only the name is recorded here.
        let (env, private): (BTreeMap<_, _>, BTreeMap<_, _>) =
            self.target.environment.clone().into_iter().partition(|(name, value)| self.family.may_publish(name, value));
        let inherited = self.info.host.inherited.keys().filter(|name| !env.contains_key(*name));
        Found {
            driver: self.driver.clone(),
            version: self.version.clone(),
            device: self.model(),
            target: self.target.name.clone(),
            withheld: private.keys().chain(inherited).sorted().dedup().cloned().collect(),
            env,
            options: without_private_folders(&self.target.options),
            cpu: self.info.host.cpu.clone(),
            verdict,
            levels,
            evidence: super::evidence(outcome),
            rate: None,
            suspect: false,
        }
    }

    /// Whether `found` was seen on this very device.
    pub fn is_device_of(&self, found: &Found) -> bool {
        self.label() == found.label() && self.model() == found.device
    }

    pub fn has_driver_of(&self, found: &Found) -> bool {
        (&self.driver, &self.version) == (&found.driver, &found.version)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{Arg, Capabilities};
    use crate::ir::{Expr, Loop, LoopKind, Op, Scalar, Stmt};

    #[test]
    fn a_case_is_skipped_where_its_setup_contradicts_it_or_it_could_hang_a_gpu() {
        let capabilities = Capabilities {
            stds: [Std::Cl12].into(),
            offers: [Need::FullProfile, Need::RequiredSubGroupSize].into(),
            sub_group_sizes: [8].into(),
            max_group_items: 1,
            parameter_bytes: 256,
            max_buffer_bytes: 1 << 20,
            global_bytes: 1 << 20,
            ..Capabilities::default()
        };
        let info = DeviceInfo { platform: "Intel(R) OpenCL".into(), capabilities, ..Default::default() };
        let mut device = Device::new(Target::default(), 0, info);
        let requiring = |size| {
            let mut case = super::super::probes::canary();
            case.ir_mut().unwrap().functions[0].kernel.as_mut().unwrap().sub_group_size = Some(size);
            case
        };
        assert_eq!([8, 16].map(|size| device.lacks(&requiring(size))), [None, Some("sub-groups of 16".into())]);
        let mut case = requiring(8);
        case.set_switch("CL_CONFIG_CPU_VECTORIZER_MODE", "16");
        assert!(device.lacks(&case).unwrap().contains("while CL_CONFIG_CPU_VECTORIZER_MODE is set"));

        let mut case = requiring(8);
        let endless = Loop {
            kind: LoopKind::Do,
            init: vec![],
            step: vec![],
            condition: Expr::int(1),
            body: vec![],
            unroll: None,
        };
        case.ir_mut().unwrap().functions[0].body.push(Stmt::if_then(Expr::int(0), vec![Stmt::Loop(endless)]));
        assert_eq!(device.lacks(&case), None);
        device.info.is_gpu = true;
        assert!(device.lacks(&case).unwrap().contains("endless loop"));
    }

    #[test]
    fn an_embedded_device_skips_a_negative_zero() {
        let capabilities = Capabilities {
            stds: [Std::Cl12].into(),
            offers: [Need::Floats].into(),
            max_group_items: 1,
            parameter_bytes: 256,
            max_buffer_bytes: 1 << 20,
            global_bytes: 1 << 20,
            ..Capabilities::default()
        };
        let mut device = Device::new(Target::default(), 0, DeviceInfo { capabilities, ..Default::default() });
        let times_zero = |factor: i64| {
            let mut case = super::super::probes::canary();
            let [factor, zero] = [factor, 0].map(|it| Expr::number(Scalar::Float.with_lanes(1), it));
            let Stmt::Assign { value, .. } = &mut case.ir_mut().unwrap().functions[0].body[0] else { panic!() };
            *value = factor.op(Op::Mul, zero);
            case
        };
        assert_eq!([1, -1].map(|factor| device.lacks(&times_zero(factor))), [None, Some("full-profile".into())]);
        device.info.capabilities.offers.insert(Need::FullProfile);
        assert_eq!(device.lacks(&times_zero(-1)), None);

        let mut case = times_zero(1);
        case.launches_mut().for_each(|it| it.args.push(Arg::Bytes { bytes: vec![0; 256], addresses: Vec::new() }));
        assert_eq!(device.lacks(&case).unwrap(), "384 bytes of arguments");
    }
}
