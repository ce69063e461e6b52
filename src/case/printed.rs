//! The expected `printf` output of a case's kernels.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Printed {
    pub text: String,
    /// Whether several work-items print. Their output may interleave in any way, so only the count of each byte is
    /// compared.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interleaved: bool,
}

impl Printed {
    pub fn new(text: String, interleaved: bool) -> Printed {
        let text = if interleaved { text.split_inclusive('\n').sorted().collect() } else { text };
        Printed { text, interleaved }
    }

    /// The canonical form in which `output` is compared: its bytes, sorted if the output is interleaved.
    pub fn canonical(&self, output: &[u8]) -> Vec<u8> {
        if self.interleaved { output.iter().copied().sorted().collect() } else { output.into() }
    }

    pub fn admits(&self, output: &[u8]) -> bool {
        self.canonical(output) == self.canonical(self.text.as_bytes())
    }
}
