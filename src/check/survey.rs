//! Loading one target, and probing its devices for what no query tells.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::{Attempt, Device, Settings, Testbed, details, judge, probes};
use crate::case::{Capabilities, Case, Level, Need, Std};
use crate::driver::Description;
use crate::target::{Session, Target};
use crate::tools::Translator;

/// What one target turned out to have.
#[derive(Default)]
pub struct Survey {
    pub target: Target,
    pub description: Option<Description>,
    pub usable: Vec<Device>,
    /// Why the target, or a device of it, is unusable.
    pub problems: Vec<String>,
    /// Its library or its `.icd` file does not exist.
    pub is_absent: bool,
}

/// Adds to `device` what probes find, or says why it is unusable. They run in `worker`, if there is one.
fn probed(mut device: Device, worker: Option<Box<dyn Session>>, settings: &Settings) -> Result<Device> {
    let testbed =
        Testbed::with(vec![device.clone()], Settings { timeout: settings.startup_timeout(), ..settings.clone() });
    worker.into_iter().for_each(|worker| testbed.adopt(&device, worker));
    ensure!(device.info.is_little_endian, "{}: it is big-endian, and the data of cases are not", device.name());
    let run = |device: &Device, case: &Case, level: Level| {
        testbed.run_batch(device, &[case], level, Attempt::REDUCING).map(|mut ran| ran.outcomes.remove(0))
    };
    // A bug at one level must not pass for something that the device lacks.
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
    if judge(&combined, &run(&device, &combined, device.sound_level)?).passes() {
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
        device.sound_level = level;
        device.saturates = probes::is_saturated(&run(&device, &probes::narrowing(), level)?);
        offers.extend(passes(&device, &probes::layout(has_int64))?.then_some(Need::NaturalLayout));
    }
    let newer = stds.range(Std::Cl20..=Std::Cl30).filter(|_| offers.contains(&Need::Svm));
    let builds: Vec<bool> = newer.map(|&std| passes(&device, &probes::pointer_field(std))).try_collect()?;
    offers.extend((builds.contains(&true) && !builds.contains(&false)).then_some(Need::PointerFields));
    offers.retain(|need| *need != Need::Spirv || Translator::all().next().is_some());
    (device.info.capabilities.offers, device.target.is_on_trial) = (offers, false);
    Ok(device)
}

/// Also gives the worker that has loaded the driver, as loading it again would cost as much as the probes.
fn describe(target: &mut Target, settings: &Settings) -> Result<(Description, Box<dyn Session>)> {
    let ask = |target: &Target| {
        let mut worker = target.start(&target.setup())?;
        anyhow::Ok((worker.describe(settings.startup_timeout())?, worker))
    };
    let (description, worker) = ask(target)?;
    let Some(runtime) = &description.late_sanitizer else { return Ok((description, worker)) };
    let preloads = target.environment.entry("LD_PRELOAD".into()).or_default();
    *preloads = format!("{runtime} {preloads}").trim_end().into();
    ask(target)
}

pub(super) fn survey_one(mut target: Target, settings: &Settings) -> Survey {
    let mut survey = Survey { target: target.clone(), ..Survey::default() };
    target.is_on_trial = true;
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
