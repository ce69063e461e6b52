//! A usable device, and the names that findings know it by.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::case::{
    Case, Found, Guards, Level, Mistake, Need, Outcome, Profile, Std, Verdict, label, relaxes_floats,
    without_private_folders,
};
use crate::driver::{DeviceInfo, LLVM_OPTIONS};
use crate::target::{Family, Switch, Target};
use crate::tools::{Module, Unit, missing_extension};
use crate::{emit, reference};

/// A case's program, as a compiler gets it at `level`.
pub fn unit(case: &Case, level: Level) -> Unit {
    Unit {
        code: emit::code(case).into_owned(),
        headers: case.headers.clone(),
        options: emit::build_options(case, level),
    }
}

#[derive(Clone, Debug)]
pub struct Device {
    /// Its place in the testbed.
    pub id: usize,
    pub target: Target,
    pub family: &'static Family,
    /// Its place among its driver's devices.
    pub index: usize,
    pub info: DeviceInfo,
    /// The driver's short name, such as `pocl`.
    pub driver: String,
    pub version: String,
    /// Whether outputs can lie between guard bytes, which takes working sub-buffers.
    pub guards: bool,
    /// One at which it ran the canary.
    pub sound_level: Level,
    /// It clamps a value that a signed type cannot hold, as C allows and the reference does not.
    pub saturates: bool,
    /// How many devices of the same name come before it.
    pub twin: usize,
}

impl Device {
    pub fn new(target: Target, index: usize, mut info: DeviceInfo) -> Device {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d+(\.\d+){0,2}").expect("a valid pattern"));
        let family = Family::of(&info.platform);
        let driver = Family::driver_name(&info.platform);
        // Without its hardware there is no GPU to hang.
        info.is_gpu &= !target.build_only;
        info.host.inherited.retain(|name, _| family.reads(name) && !Family::is_place(name));
        let version = NUMBER.find(&info.driver_version).map_or("0", |number| number.as_str()).to_owned();
        Device {
            id: 0,
            target,
            family,
            index,
            info,
            driver,
            version,
            guards: true,
            sound_level: Level::O0,
            saturates: false,
            twin: 0,
        }
    }

    /// Names it among those of this machine, before it has been probed.
    pub fn key(&self) -> String {
        format!("{} {}", self.target.name.as_ref().unwrap_or(&self.target.library), self.index)
    }

    /// The name of its target.
    pub fn label(&self) -> String {
        label(self.target.name.as_deref(), &self.driver, &self.version)
    }

    /// Whether `--target name` means it. A target without a name of its own also answers to `pocl-7.1` and `pocl`.
    pub fn answers_to(&self, name: &str) -> bool {
        self.label() == name
            || (self.target.name.is_none() && [&self.label().replace(' ', "-"), &self.driver].contains(&&name.into()))
    }

    /// The variables that its workers get from its target and from the user.
    pub fn environment(&self) -> BTreeMap<String, String> {
        self.info.host.inherited.clone().into_iter().chain(self.target.environment.clone()).collect()
    }

    /// Those of a case's variables that it reads, and that its target and the user leave open.
    pub fn environment_of(&self, case: &Case) -> BTreeMap<String, String> {
        let is_open =
            |name: &String| !self.target.environment.contains_key(name) && !self.info.host.inherited.contains_key(name);
        case.environment.clone().into_iter().filter(|(name, _)| self.family.reads(name) && is_open(name)).collect()
    }

    /// The variable that takes options for its LLVM, if that can be reached.
    pub fn llvm_variable(&self) -> Option<&'static str> {
        self.family.llvm_variable.or(self.info.llvm.as_ref().map(|_| LLVM_OPTIONS))
    }

    /// Which outputs lie between guard bytes on it.
    pub fn guards(&self) -> Guards {
        if self.guards { Guards::within(&self.info.capabilities) } else { Guards::NONE }
    }

    pub fn can_switch(&self, switch: &Switch) -> bool {
        switch.cpu_flag.is_none_or(|flag| self.info.host.cpu_flags.contains(flag))
    }

    /// A case's program, as this device's compiler gets it.
    pub fn unit(&self, case: &Case, level: Level) -> Unit {
        let unit = unit(case, level);
        Unit { options: format!("{} {}", unit.options, self.target.options).trim_end().into(), ..unit }
    }

    /// Its own name, with a number for a second card of one kind.
    pub fn model(&self) -> String {
        let number = if self.twin > 0 { format!(" #{}", self.twin + 1) } else { String::new() };
        format!("{}{number}", self.info.name.trim())
    }

    pub fn name(&self) -> String {
        format!("{}: {}", self.label(), self.model())
    }

    /// What a case needs and this device has not claimed, if anything.
    pub fn lacks(&self, case: &Case) -> Option<String> {
        let has = &self.info.capabilities;
        let misfit = case.misfit_of(&format!("{} {}", case.options, self.target.options), has);
        // A GPU that failed to refuse a command would carry it out.
        let is_risky = |it: &&Mistake| {
            (it.is_command() && self.info.is_gpu) || (**it == Mistake::FourDimensions && has.max_local_sizes.len() > 3)
        };
        let risk =
            case.mistakes.iter().find(is_risky).map(|mistake| format!("a device that is sure to survive `{mistake}`"));
        let has_all_values = has.offers.contains(&Need::FullProfile)
            && has.offers.contains(&Need::HalfArithmetic) == has.offers.contains(&Need::NearestHalves);
        case.lacking(has).or(misfit).or(risk).or_else(|| self.lacks_cpu_for(case)).or_else(|| match case.ir() {
            Some(_) if self.saturates => Some("modular conversions to signed types".into()),
            Some(_) if has_all_values => None,
            Some(_) => {
                let trace = reference::run(&mut case.clone(), reference::Options::default());
                trace.ok()?.needs.difference(&has.offers).next().map(Need::to_string)
            }
            None if self.target.producer.is_some() => Some("a driver, as its kernel is hand-written".into()),
            None => self.lacks_for_text(&self.unit(case, Level::O2)),
        })
    }

    /// Gives a generated case the bounds of this device's profile, and OpenCL C 2.0 if the device has no 3.0.
    pub fn fit(&self, case: &mut Case) {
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

    fn lacks_cpu_for(&self, case: &Case) -> Option<String> {
        let wanted = self.environment_of(case);
        let is_wanted = |switch: &&Switch| wanted.get(switch.variable).is_some_and(|value| value == switch.value);
        let beyond = self.family.pipelines.iter().filter(is_wanted).find(|switch| !self.can_switch(switch))?;
        Some(format!("a processor with {}", beyond.cpu_flag?))
    }

    fn lacks_for_text(&self, unit: &Unit) -> Option<String> {
        let has = &self.info.capabilities;
        // clang does not declare vendors' functions, so it makes no module of a kernel that calls one.
        let Some(module) = Module::of(unit) else { return missing_extension(unit, &has.extensions) };
        let limits = [
            (module.local_bytes() > has.local_bytes, "more local memory"),
            (module.constant_bytes() > has.constant_bytes, "more constant memory"),
            (
                relaxes_floats(&self.target.options) && ["half", "float", "double"].iter().any(|ty| module.uses(ty)),
                "floats that the target's options relax",
            ),
            (module.uses("i64") && !has.offers.contains(&Need::Int64), "int64"),
        ];
        let exceeded = limits.into_iter().find_map(|(exceeded, what)| exceeded.then(|| what.into()));
        exceeded.or_else(|| missing_extension(unit, &has.extensions))
    }

    pub fn matches(&self, text: &str) -> bool {
        let Device { driver, version, .. } = self;
        format!("{} {driver} {version} {}", self.name(), self.info.platform)
            .to_lowercase()
            .contains(&text.to_lowercase())
    }

    pub fn found(&self, verdict: Verdict, levels: Vec<Level>, outcome: &Outcome) -> Found {
        // An inherited variable that a failure needs goes into its case, so here it is only named.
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
    pub fn is_where(&self, found: &Found) -> bool {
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
    use crate::ir::{Expr, Op, Scalar, Stmt};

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
            let [factor, zero] = [factor, 0].map(|it| Expr::number(Scalar::Float.times(1), it));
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
