//! The steps of a case's host code. Sizes and offsets are in bytes.

use std::collections::BTreeSet;
use std::fmt;

use itertools::iproduct;
use serde::{Deserialize, Serialize};

use super::script::Query;
use super::{CopyPixels, FillPixels, Ways};
use crate::ir::{Sampler, Scalar};

/// One action of the host. The planner derives wait lists from the buffers that steps access, so a list of steps always
/// behaves as if the steps ran one after another, even across queues.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Step {
    pub action: Action,
    pub queue: usize,
    /// Whether reads, writes and SVM copies block.
    pub blocking: bool,
    pub ways: Ways,
    /// What the host asks about the step's objects, right after the step.
    pub queries: BTreeSet<Query>,
}

/// Findings store fingerprints of this text, so a step without ways and queries must keep the text that it has.
impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = f.debug_struct("Step");
        text.field("action", &self.action).field("queue", &self.queue).field("blocking", &self.blocking);
        if !self.ways.is_empty() || !self.queries.is_empty() {
            text.field("ways", &self.ways).field("queries", &Vec::from_iter(self.queries.iter().map(|it| it.name())));
        }
        text.finish()
    }
}

impl From<Action> for Step {
    fn from(action: Action) -> Step {
        Step { action, queue: 0, blocking: true, ways: Ways::new(), queries: BTreeSet::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Launch(Launch),
    Clone {
        kernel: String,
        name: String,
    },
    Copy(Copy),
    Fill(Fill),
    CopyPixels(CopyPixels),
    FillPixels(FillPixels),
    /// Releases a buffer and allocates it afresh.
    Renew(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Launch {
    pub kernel: String,
    pub range: Range,
    pub args: Vec<Arg>,
}

impl Launch {
    /// Whether a struct argument holds pointers, which the host declares with `clSetKernelExecInfo`.
    pub fn has_indirect_pointers(&self) -> bool {
        self.args.iter().any(|arg| matches!(arg, Arg::Bytes { addresses, .. } if !addresses.is_empty()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Range {
    pub global: Vec<u64>,
    pub local: Option<Vec<u64>>,
    pub offset: Option<Vec<u64>>,
}

impl Range {
    pub fn one_dimensional(global: u64, local: Option<u64>) -> Range {
        Range { global: vec![global], local: local.map(|local| vec![local]), offset: None }
    }

    pub fn items(&self) -> u64 {
        self.global.iter().fold(1, |items, &size| items.saturating_mul(size))
    }

    pub fn group_items(&self) -> u64 {
        self.local.iter().flatten().fold(1, |items, &size| items.saturating_mul(size))
    }

    pub fn is_uniform(&self) -> bool {
        self.local.iter().flatten().zip(&self.global).all(|(local, global)| global.is_multiple_of(*local))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Arg {
    Sampler(Sampler),
    /// A buffer or an image. Only an SVM allocation takes an offset.
    Buffer {
        name: String,
        offset: usize,
    },
    Local(usize),
    Scalar(Scalar, u64),
    /// A vector or a struct, into which SVM addresses are patched.
    Bytes {
        bytes: Vec<u8>,
        addresses: Vec<Address>,
    },
    /// The argument is not set, so the kernel object keeps its previous value.
    Keep,
}

/// The address of byte `offset` of an SVM allocation, which is stored at byte `at` of an argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Address {
    pub at: usize,
    pub buffer: String,
    #[serde(default)]
    pub offset: usize,
}

impl Arg {
    pub fn buffer(name: impl Into<String>) -> Arg {
        Arg::Buffer { name: name.into(), offset: 0 }
    }

    pub fn buffers(&self) -> Vec<&String> {
        match self {
            Arg::Buffer { name, .. } => vec![name],
            Arg::Bytes { addresses, .. } => addresses.iter().map(|address| &address.buffer).collect(),
            Arg::Sampler(_) | Arg::Local(_) | Arg::Scalar(..) | Arg::Keep => Vec::new(),
        }
    }
}

/// A copy. The kinds of the source and destination memory decide the call: a read, a write, a buffer copy or an SVM
/// copy.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Copy {
    #[serde(rename = "copy")]
    pub from: String,
    pub to: String,
    #[serde(default)]
    pub from_offset: usize,
    #[serde(default)]
    pub to_offset: usize,
    /// The number of bytes to copy. For a rectangular copy, this is the size of one row.
    pub size: usize,
    /// Whether the copy is made by a map, a `memcpy` and an unmap.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mapped: bool,
    pub rect: Option<Rect>,
}

/// The shape of a rectangular copy. Each pitch array is the row pitch followed by the slice pitch.
#[derive(Clone, std::marker::Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rect {
    pub rows: usize,
    pub slices: usize,
    pub from_pitch: [usize; 2],
    pub to_pitch: [usize; 2],
}

impl Rect {
    /// A byte offset as the x, y and z that the API takes.
    pub fn origin(offset: usize, [row, slice]: [usize; 2]) -> [usize; 3] {
        [offset % row, offset % slice / row, offset / slice]
    }
}

impl Copy {
    pub fn plain(from: &str, to: &str, size: usize) -> Copy {
        Copy { from: from.into(), to: to.into(), from_offset: 0, to_offset: 0, size, mapped: false, rect: None }
    }

    /// The byte offsets of each row in the source and in the destination.
    pub fn rows(&self) -> impl Iterator<Item = (usize, usize)> {
        let rect = self.rect.unwrap_or(Rect { rows: 1, slices: 1, from_pitch: [0; 2], to_pitch: [0; 2] });
        iproduct!(0..rect.slices, 0..rect.rows).map(move |(z, y)| {
            let start = |offset: usize, [row, slice]: [usize; 2]| offset + y * row + z * slice;
            (start(self.from_offset, rect.from_pitch), start(self.to_offset, rect.to_pitch))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fill {
    #[serde(rename = "fill")]
    pub buffer: String,
    #[serde(with = "hex")]
    pub pattern: Vec<u8>,
    #[serde(default)]
    pub offset: usize,
    pub size: usize,
}

impl Action {
    pub fn buffers(&self) -> Vec<&String> {
        match self {
            Action::Launch(launch) => launch.args.iter().flat_map(Arg::buffers).collect(),
            Action::Copy(Copy { from, to, .. }) | Action::CopyPixels(CopyPixels { from, to, .. }) => vec![from, to],
            Action::FillPixels(fill) => vec![&fill.image],
            Action::Fill(Fill { buffer, .. }) | Action::Renew(buffer) => vec![buffer],
            Action::Clone { .. } => Vec::new(),
        }
    }

    pub fn buffers_mut(&mut self) -> Vec<&mut String> {
        fn of_arg(arg: &mut Arg) -> Vec<&mut String> {
            match arg {
                Arg::Buffer { name, .. } => vec![name],
                Arg::Bytes { addresses, .. } => addresses.iter_mut().map(|address| &mut address.buffer).collect(),
                _ => Vec::new(),
            }
        }
        match self {
            Action::Launch(launch) => launch.args.iter_mut().flat_map(of_arg).collect(),
            Action::Copy(Copy { from, to, .. }) | Action::CopyPixels(CopyPixels { from, to, .. }) => vec![from, to],
            Action::FillPixels(fill) => vec![&mut fill.image],
            Action::Fill(Fill { buffer, .. }) | Action::Renew(buffer) => vec![buffer],
            Action::Clone { .. } => Vec::new(),
        }
    }

    pub fn kernels_mut(&mut self) -> Vec<&mut String> {
        match self {
            Action::Launch(launch) => vec![&mut launch.kernel],
            Action::Clone { kernel, name } => vec![kernel, name],
            _ => Vec::new(),
        }
    }
}
