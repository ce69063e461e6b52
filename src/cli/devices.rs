//! `clfuzz devices`.

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::flags::Devices;
use super::{Exit, print_json};
use crate::check::{Device, Settings, Survey};
use crate::report::printable;
use crate::tools::Translator;

pub fn run(args: &Devices, json: bool) -> Result<Exit> {
    let surveys = Survey::all(&args.settings())?;
    let usable = || surveys.iter().flat_map(|survey| &survey.usable);
    let spirv = match Translator::all().map(Translator::describe).join(", and with ") {
        none if none.is_empty() => Translator::MISSING.into(),
        producers => format!("SPIR-V is made with {producers}"),
    };
    if json {
        let device = |it: &Device| json!({ "name": it.name(), "target": it.label(), "build_only": it.target.build_only, "driver": it.driver, "version": it.version, "icd": it.target.origin, "capabilities": it.info.capabilities, "untested": it.info.capabilities.untested().collect_vec() });
        let driver = |it: &Survey| json!({ "icd": it.target.origin, "problems": it.problems, "notes": it.description.as_ref().map(|it| &it.notes) });
        print_json(
            json!({ "devices": usable().map(device).collect_vec(), "drivers": surveys.iter().map(driver).collect_vec(), "spirv": spirv }),
        );
    } else {
        surveys.iter().for_each(|survey| println!("{}\n", printable(&describe(survey))));
        println!("{spirv}");
    }
    let (mut problems, _) = Survey::problems(&surveys, &Settings { filters: Vec::new(), ..args.settings() });
    problems.extend(
        usable()
            .next()
            .is_none()
            .then(|| format!("there is no usable OpenCL device; {}", crate::target::DRIVER_ADVICE)),
    );
    Ok(Exit::after(&problems, false))
}

fn describe(survey: &Survey) -> String {
    let mut lines = vec![survey.target.origin.clone()];
    for device in &survey.usable {
        let (info, capabilities) = (&device.info, &device.info.capabilities);
        lines.push(format!("  {}", device.name()));
        let driver = device.target.name.iter().map(|_| format!("{} {}; ", device.driver, device.version)).join("");
        lines.push(format!("    {driver}{}; language {}", info.version.trim(), capabilities.stds.iter().join(" ")));
        lines.extend(device.target.build_only.then(|| "    it only builds".into()));
        lines.extend(device.environment().iter().map(|(name, value)| format!("    with {name}={value}")));
        lines
            .extend((!device.target.options.is_empty()).then(|| format!("    with options {}", device.target.options)));
        lines.push(format!("    offers {}", capabilities.offers.iter().join(", ")));
        let untested = capabilities.untested().join(", ");
        lines.extend((!untested.is_empty()).then(|| format!("    claims, but is not tested for {untested}")));
        let (items, local, constants) =
            (capabilities.max_group_items, capabilities.local_bytes >> 10, capabilities.constant_args);
        lines.push(format!(
            "    up to {items} work-items a group, {local} KiB of local memory, {constants} constant arguments"
        ));
        lines
            .extend((!device.guards).then(|| "    its sub-buffers do not work, so outputs have no guard bytes".into()));
    }
    lines.extend(survey.problems.iter().map(|problem| format!("  unusable: {problem}")));
    match &survey.description {
        Some(it) if it.devices.is_empty() => {
            lines.push(format!("  unusable: {} has no device", it.platforms.join(" and ")))
        }
        Some(it) => lines.extend(it.notes.iter().map(|note| format!("  note: {note}"))),
        None => {}
    }
    lines.join("\n")
}
