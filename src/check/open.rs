//! Loading drivers and probing their devices for what no query tells.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::{Attempt, Device, GpuPolicy, Lab, details, judge, probes};
use crate::case::{Capabilities, Case, Level, Need, Std, Verdict};
use crate::driver::{self, Description, Icd, Worker};
use crate::tools::Translator;

#[derive(Clone, Debug)]
pub struct Settings {
    /// If there are any, only these are used.
    pub icds: Vec<PathBuf>,
    /// If there are any, a device must match one.
    pub filters: Vec<String>,
    /// The keys of devices that nothing may be run on.
    pub retired: Vec<String>,
    pub timeout: Duration,
    pub retire_gpu: GpuPolicy,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            icds: Vec::new(),
            filters: Vec::new(),
            retired: Vec::new(),
            timeout: Duration::from_secs(20),
            retire_gpu: GpuPolicy::default(),
        }
    }
}

impl Settings {
    /// Loading a driver from a cold disk takes long, however short the limit for kernels is.
    pub fn startup_timeout(&self) -> Duration {
        self.timeout.max(Duration::from_secs(20))
    }
}

/// What one driver turned out to have.
pub struct Survey {
    pub origin: String,
    pub description: Option<Description>,
    pub usable: Vec<Device>,
    /// Why the driver, or a device of it, is unusable.
    pub problems: Vec<String>,
}

/// Adds to `device` what probes find, or says why it is unusable.
fn probed(mut device: Device, settings: &Settings) -> Result<Device> {
    let lab = Lab::with(vec![device.clone()], Settings { timeout: settings.startup_timeout(), ..settings.clone() });
    ensure!(device.info.is_little_endian, "{}: it is big-endian, and the data of cases are not", device.name());
    let run = |device: &Device, case: &Case, level: Level| {
        lab.run_batch(device, &[case], level, Attempt::REDUCING).map(|mut ran| ran.outcomes.remove(0))
    };
    // A bug at one level must not pass for something that the device lacks.
    let passing_level = |device: &Device, case: &Case| -> Result<Option<Level>> {
        for level in Level::BOTH {
            if judge(case, &run(device, case, level)?) == Verdict::Agree {
                return Ok(Some(level));
            }
        }
        Ok(None)
    };
    let passes = |device: &Device, case: &Case| passing_level(device, case).map(|level| level.is_some());
    let canary = probes::canary();
    let mut level = passing_level(&device, &canary)?;
    if level.is_none() {
        device.guards = false;
        level = passing_level(&device, &canary)?;
    }
    let Some(level) = level else {
        let cause = details(&canary, &run(&device, &canary, Level::O0)?);
        bail!("{}: it does not run a trivial OpenCL C 1.2 kernel: {cause}", device.name());
    };
    device.sound_level = level;
    device.saturates = probes::is_saturated(&run(&device, &probes::narrowing(), level)?);
    let Capabilities { mut offers, stds, .. } = device.info.capabilities.clone();
    offers.extend(passes(&device, &probes::layout(offers.contains(&Need::Int64)))?.then_some(Need::NaturalLayout));
    let newer = stds.range(Std::Cl20..=Std::Cl30).filter(|_| offers.contains(&Need::Svm));
    let builds: Vec<bool> = newer.map(|&std| passes(&device, &probes::pointer_field(std))).try_collect()?;
    offers.extend((builds.contains(&true) && !builds.contains(&false)).then_some(Need::PointerFields));
    offers.retain(|need| *need != Need::Spirv || Translator::installed().is_some());
    device.info.capabilities.offers = offers;
    Ok(device)
}

pub(super) fn survey_one(icd: Icd, settings: &Settings) -> Survey {
    let mut survey = Survey { origin: icd.origin.clone(), description: None, usable: Vec::new(), problems: Vec::new() };
    match Worker::start(&icd, &[]).and_then(|mut worker| worker.describe(settings.startup_timeout())) {
        Ok(description) => {
            let devices = description
                .devices
                .iter()
                .enumerate()
                .map(|(index, info)| Device::new(icd.clone(), index, info.clone()));
            let wanted =
                |device: &Device| settings.filters.is_empty() || settings.filters.iter().any(|it| device.matches(it));
            let probed = devices
                .filter(wanted)
                .filter(|device| !settings.retired.contains(&device.key()))
                .map(|device| probed(device, settings).map_err(|error| format!("{error:#}")));
            (survey.usable, survey.problems) = probed.partition_result();
            survey.description = Some(description);
        }
        Err(error) if !icd.guessed => survey.problems.push(format!("{error:#}")),
        Err(_) => {}
    }
    survey
}

impl Survey {
    /// Every driver, loaded side by side. One that is found twice counts once.
    pub fn all(settings: &Settings) -> Vec<Survey> {
        let icds = if settings.icds.is_empty() {
            driver::installed()
        } else {
            settings.icds.iter().map(|it| Icd::at(it)).collect()
        };
        let (icds, unreadable): (Vec<Icd>, Vec<anyhow::Error>) = icds.into_iter().partition_result();
        let surveys = std::thread::scope(|scope| {
            let threads = icds
                .into_iter()
                .unique_by(|icd| icd.library.clone())
                .map(|icd| scope.spawn(|| survey_one(icd, settings)));
            threads
                .collect_vec()
                .into_iter()
                .map(|thread| thread.join().expect("a survey does not panic"))
                .collect_vec()
        });
        let identity = |survey: &Survey| match survey.description.as_ref().and_then(|it| it.devices.first()) {
            Some(first) if settings.icds.is_empty() => {
                format!("{} {} {}", first.platform, first.driver_version, first.name)
            }
            _ => survey.origin.clone(),
        };
        let unread = |error| Survey {
            origin: "ICD file".into(),
            description: None,
            usable: Vec::new(),
            problems: vec![format!("{error:#}")],
        };
        let heard_of = |survey: &Survey| survey.description.is_some() || !survey.problems.is_empty();
        surveys.into_iter().filter(heard_of).unique_by(identity).chain(unreadable.into_iter().map(unread)).collect()
    }
}

impl Lab {
    /// The lab, and the drivers or devices that were asked for by name but cannot be used. Others are only warned of.
    pub fn open(settings: &Settings) -> Result<(Lab, Vec<String>)> {
        let (mut devices, mut problems) = (Vec::new(), Vec::new());
        for survey in Survey::all(settings) {
            let empty = survey.description.is_some_and(|it| it.devices.is_empty()) && !settings.icds.is_empty();
            let causes = survey.problems.into_iter().chain(empty.then(|| "it has no device".into()));
            problems.extend(causes.map(|cause| format!("{}: {cause}", survey.origin)));
            devices.extend(survey.usable);
        }
        let unmatched = settings.filters.iter().filter(|filter| !devices.iter().any(|device| device.matches(filter)));
        let mut missing = unmatched.map(|filter| format!("--device {filter}: no usable device matches")).collect_vec();
        if devices.is_empty() {
            let advice = "`clfuzz devices` shows what there is; PoCL (Debian: pocl-opencl-icd) needs no GPU";
            bail!(
                "there is no usable OpenCL device\n{}",
                problems.into_iter().chain(missing).chain([advice.into()]).join("\n")
            );
        }
        match settings.icds.is_empty() {
            true => problems.iter().for_each(|problem| eprintln!("warning: not using {problem}")),
            false => missing.extend(problems),
        }
        Ok((Lab::with(devices, settings.clone()), missing))
    }
}
