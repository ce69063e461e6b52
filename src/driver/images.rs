//! The image formats that a driver supports.

use std::collections::BTreeSet;

use cl3::memory;
use cl3::types::cl_context;
use itertools::iproduct;
use strum::VariantArray;

use crate::case::{Access, Image};
use crate::ir::{ChannelOrder, ChannelType, ImageKind};

/// The names of the image formats that the context supports and that a case can express.
pub fn formats(context: cl_context) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let accesses = [
        (Access::ReadOnly, memory::CL_MEM_READ_ONLY),
        (Access::WriteOnly, memory::CL_MEM_WRITE_ONLY),
        (Access::ReadWrite, memory::CL_MEM_READ_WRITE),
    ];
    for (&kind, (access, flags)) in iproduct!(ImageKind::VARIANTS, accesses) {
        for format in memory::get_supported_image_formats(context, flags, kind.code()).unwrap_or_default() {
            let known = ChannelOrder::from_code(format.image_channel_order)
                .zip(ChannelType::from_code(format.image_channel_data_type));
            names.extend(
                known.map(|(order, channel)| Image { kind, order, channel, size: Vec::new() }.format_name(access)),
            );
        }
    }
    names
}
