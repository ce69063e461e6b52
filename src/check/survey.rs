//! Loads one target, and probes its devices for properties that no OpenCL query reports.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::{Attempt, Device, Settings, Testbed, details, judge, probes};
use crate::case::{Capabilities, Case, Level, Need, Std};
use crate::driver::Description;
use crate::target::{Session, Target};
use crate::tools::Translator;

/// The result of loading one target and probing its devices.
#[derive(Default)]
pub struct Survey {
    pub target: Target,
    pub description: Option<Description>,
    pub usable: Vec<Device>,
    /// The reasons why the target, or any of its devices, is unusable.
    pub problems: Vec<String>,
    /// Whether the target's library or `.icd` file does not exist.
    pub is_absent: bool,
}

/// Returns `device` with the results of the probes, or an error that says why the device is unusable. The probes run in
/// `worker`, if one is given.
fn probed(mut device: Device, worker: Option<Box<dyn Session>>, settings: &Settings) -> Result<Device> {
    let testbed =
        Testbed::with(vec![device.clone()], Settings { timeout: settings.startup_timeout(), ..settings.clone() });
    worker.into_iter().for_each(|worker| testbed.adopt(&device, worker));
    ensure!(
        device.info.is_little_endian,
        "{}: it is big-endian, and clfuzz supports only little-endian devices",
        device.name()
    );
    let run = |device: &Device, case: &Case, level: Level| {
        testbed.run_batch(device, &[case], level, Attempt::REDUCING).map(|mut ran| ran.outcomes.remove(0))
    };
    // Both levels are tried, so that a bug at one level is not mistaken for a missing feature.
    let passing_level = |device: &Device, case: &Case| -> Result<Option<Level>> {
        for level in Level::BOTH {
            if judge(case, &run(device, case, level)?).passes() {
                return Ok(Some(level));
            }
        }
        Ok(None)
    };
    let passes = |device: &Device, case: &Case| passing_level(device, case).map(|level| level.is_some());
    let Capabilities { mut offers, stds, .. } = device.info.capabilities.clone();
    let (canary, has_int64) = (probes::canary(), offers.contains(&Need::Int64));
    let combined = probes::combined(has_int64);
    if judge(&combined, &run(&device, &combined, device.working_level)?).passes() {
        offers.insert(Need::NaturalLayout);
    } else {
        let mut level = passing_level(&device, &canary)?;
        if level.is_none() {
            device.guards = false;
            level = passing_level(&device, &canary)?;
        }
        let Some(level) = level else {
            let cause = details(&canary, &run(&device, &canary, Level::O0)?);
            bail!("{}: it does not run a trivial OpenCL C 1.2 kernel: {cause}", device.name());
        };
        device.working_level = level;
        device.saturates = probes::is_saturated(&run(&device, &probes::narrowing(), level)?);
        offers.extend(passes(&device, &probes::layout(has_int64))?.then_some(Need::NaturalLayout));
    }
    let newer = stds.range(Std::Cl20..=Std::Cl30).filter(|_| offers.contains(&Need::Svm));
    let builds: Vec<bool> = newer.map(|&std| passes(&device, &probes::pointer_field(std))).try_collect()?;
    offers.extend((builds.contains(&true) && !builds.contains(&false)).then_some(Need::PointerFields));
    if offers.contains(&Need::InlinePtx) && !passes(&device, &probes::inline_ptx())? {
        offers.remove(&Need::InlinePtx);
    }
    offers.retain(|need| *need != Need::Spirv || Translator::all().next().is_some());
    (device.info.capabilities.offers, device.target.is_being_probed) = (offers, false);
    Ok(device)
}

/// Returns the driver's description and the worker that loaded it. Loading again would cost as much as the probes.
fn describe(target: &mut Target, settings: &Settings) -> Result<(Description, Box<dyn Session>)> {
    let ask = |target: &Target| {
        let mut worker = target.start(&target.setup())?;
        anyhow::Ok((worker.describe(settings.startup_timeout())?, worker))
    };
    let (description, worker) = ask(target)?;
    let Some(runtime) = &description.sanitizer_to_preload else { return Ok((description, worker)) };
    let preloads = target.environment.entry("LD_PRELOAD".into()).or_default();
    *preloads = format!("{runtime} {preloads}").trim_end().into();
    ask(target)
}

pub(super) fn survey_one(mut target: Target, settings: &Settings) -> Survey {
    let mut survey = Survey { target: target.clone(), ..Survey::default() };
    target.is_being_probed = true;
    match describe(&mut target, settings) {
        Ok((description, worker)) => {
            let (devices, mut worker) = (description.devices.iter().enumerate(), Some(worker));
            let probed = devices
                .map(|(index, info)| Device::new(target.clone(), index, info.clone()))
                .filter(|device| settings.wants(device))
                .map(|device| probed(device, worker.take(), settings).map_err(|error| format!("{error:#}")));
            (survey.usable, survey.problems) = probed.partition_result();
            survey.description = Some(description);
        }
        Err(error) if !target.guessed => {
            let cause = format!("{error:#}");
            (survey.is_absent, survey.problems) = (target.is_absent(&cause), vec![cause]);
        }
        Err(_) => {}
    }
    survey
}
