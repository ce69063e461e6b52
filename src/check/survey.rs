//! Loading one target, and probing its devices for what no query tells.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::{Attempt, Device, Settings, Testbed, details, judge, probes};
use crate::case::{Capabilities, Case, Level, Need, Std};
use crate::driver::Description;
use crate::target::Target;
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

/// Adds to `device` what probes find, or says why it is unusable.
fn probed(mut device: Device, settings: &Settings) -> Result<Device> {
    device.target.is_on_trial = true;
    let testbed =
        Testbed::with(vec![device.clone()], Settings { timeout: settings.startup_timeout(), ..settings.clone() });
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

fn describe(target: &mut Target, settings: &Settings) -> Result<Description> {
    let description = target.start(&target.setup())?.describe(settings.startup_timeout())?;
    let Some(runtime) = &description.late_sanitizer else { return Ok(description) };
    let preloads = target.environment.entry("LD_PRELOAD".into()).or_default();
    *preloads = format!("{runtime} {preloads}").trim_end().into();
    target.start(&target.setup())?.describe(settings.startup_timeout())
}

pub(super) fn survey_one(mut target: Target, settings: &Settings) -> Survey {
    let mut survey = Survey { target: target.clone(), ..Survey::default() };
    match describe(&mut target, settings) {
        Ok(description) => {
            let devices = description.devices.iter().enumerate();
            let probed = devices
                .map(|(index, info)| Device::new(target.clone(), index, info.clone()))
                .filter(|device| settings.wants(device))
                .map(|device| probed(device, settings).map_err(|error| format!("{error:#}")));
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
