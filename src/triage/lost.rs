//! Saves the cases that were on a GPU when it was lost. They are not run again, as that could fault it again.

use anyhow::Result;

use super::Triage;
use crate::case::Case;
use crate::check::CaseOnDevice;

impl Triage<'_> {
    /// Gives a message for each lost device, which names the saved cases. A run calls this after every task,
    /// so each loss is saved only at the first call.
    pub fn save_losses(&self) -> Result<Vec<String>> {
        let mut messages = Vec::new();
        for device in &self.testbed.devices {
            let Some(loss) = self.testbed.loss(device) else { continue };
            if let Some(message) = loss.saved.get() {
                messages.push(message.clone());
                continue;
            }
            let mut lines = vec![loss.message(device)];
            for CaseOnDevice { case, level, activity, .. } in &loss.cases {
                let what = format!("{activity} at {level}");
                let note = format!("{}\nThis case {what} when {} was lost.", case.note, device.name());
                let saved = Case { note: note.trim_start().into(), found: None, ..case.clone() };
                let folder = self.store.lock().keep_lost(&format!("{} {level}", device.label()), &saved)?;
                lines.push(format!("  {} {what}", folder.display()));
            }
            messages.push(loss.saved.get_or_init(|| lines.join("\n")).clone());
        }
        Ok(messages)
    }
}
