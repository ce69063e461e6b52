//! The API calls on images. The `unsafe` blocks rely on the facts stated at the top of `execute.rs`.

use std::collections::BTreeSet;
use std::ffi::c_void;
use std::ptr::{self, null, null_mut};

use cl3::command_queue as queue;
use cl3::types::{cl_command_queue, cl_context, cl_event, cl_image_desc, cl_image_format};
use cl3::{event, memory};
use itertools::iproduct;
use strum::VariantArray;

use super::build::ApiResult;
use super::execute::{Execution, WaitList, flags};
use crate::case::{Access, At, Image, Object, Outcome};
use crate::ir::{ChannelOrder, ChannelType, ImageKind};

/// The names of the image formats that the context supports and that a case can express.
pub fn formats(context: cl_context) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (&kind, access) in iproduct!(ImageKind::VARIANTS, [Access::ReadOnly, Access::WriteOnly, Access::ReadWrite]) {
        for format in memory::get_supported_image_formats(context, flags(access), kind.code()).unwrap_or_default() {
            let known = ChannelOrder::from_code(format.image_channel_order)
                .zip(ChannelType::from_code(format.image_channel_data_type));
            names.extend(
                known.map(|(order, channel)| Image { kind, order, channel, size: Vec::new() }.format_name(access)),
            );
        }
    }
    names
}

pub fn create(
    context: cl_context,
    flags: u64,
    image: &Image,
    host: *mut c_void,
    buffer: *mut c_void,
) -> Result<*mut c_void, Outcome> {
    let format =
        cl_image_format { image_channel_order: image.order.code(), image_channel_data_type: image.channel.code() };
    let [image_width, image_height, image_depth, image_array_size] = image.description();
    let description = cl_image_desc {
        image_type: image.kind.code(),
        image_width,
        image_height,
        image_depth,
        image_array_size,
        image_row_pitch: 0,
        image_slice_pitch: 0,
        num_mip_levels: 0,
        num_samples: 0,
        buffer,
    };
    unsafe { memory::create_image(context, flags, &format, &description, host) }.or_api_error("clCreateImage")
}

type Endpoint = (Object, [usize; 3]);

impl Execution<'_> {
    pub(super) fn copy_pixels(
        &self,
        on: cl_command_queue,
        WaitList(count, list): WaitList,
        [from, to]: [Endpoint; 2],
        region: [usize; 3],
    ) -> Result<cl_event, Outcome> {
        let [source, target] = [from, to].map(|(object, origin)| self.at(At(object, origin[0])));
        let (from_origin, to_origin, region) = (from.1.as_ptr(), to.1.as_ptr(), region.as_ptr());
        unsafe {
            match (from.0, to.0) {
                (Object::Array(_), _) => {
                    queue::enqueue_write_image(on, target, 1, to_origin, region, 0, 0, source, count, list)
                        .or_api_error("clEnqueueWriteImage")
                }
                (_, Object::Array(_)) => {
                    queue::enqueue_read_image(on, source, 1, from_origin, region, 0, 0, target, count, list)
                        .or_api_error("clEnqueueReadImage")
                }
                (Object::Buffer(_), _) => {
                    queue::enqueue_copy_buffer_to_image(on, source, target, from.1[0], to_origin, region, count, list)
                        .or_api_error("clEnqueueCopyBufferToImage")
                }
                (_, Object::Buffer(_)) => {
                    queue::enqueue_copy_image_to_buffer(on, source, target, from_origin, region, to.1[0], count, list)
                        .or_api_error("clEnqueueCopyImageToBuffer")
                }
                _ => queue::enqueue_copy_image(on, source, target, from_origin, to_origin, region, count, list)
                    .or_api_error("clEnqueueCopyImage"),
            }
        }
    }

    pub(super) fn map_pixels(
        &self,
        on: cl_command_queue,
        WaitList(count, list): WaitList,
        [from, to]: [Endpoint; 2],
        region: [usize; 3],
        image: &Image,
    ) -> Result<cl_event, Outcome> {
        let writes = matches!(from.0, Object::Array(_));
        let (device, host, flag) =
            if writes { (to, from, memory::CL_MAP_WRITE) } else { (from, to, memory::CL_MAP_READ) };
        let (object, size) = (self.at(At(device.0, 0)), region[0] * image.pixel_size());
        let (mut mapped, mut row, mut slice) = (null_mut(), 0, 0);
        unsafe {
            let origin = device.1.as_ptr();
            let map = queue::enqueue_map_image(
                on,
                object,
                1,
                flag,
                origin,
                region.as_ptr(),
                &mut row,
                &mut slice,
                &mut mapped,
                count,
                list,
            );
            event::release_event(map.or_api_error("clEnqueueMapImage")?).or_api_error("clReleaseEvent")?;
            // In a 1D image array, consecutive images are a slice pitch apart.
            let row = if image.kind == ImageKind::Lines { slice } else { row };
            for (index, (z, y)) in iproduct!(0..region[2], 0..region[1]).enumerate() {
                let (pixels, host_row) =
                    (mapped.byte_add(z * slice + y * row), self.at(At(host.0, host.1[0] + index * size)));
                let (source, target) = if writes { (host_row, pixels) } else { (pixels, host_row) };
                ptr::copy_nonoverlapping(source.cast::<u8>(), target.cast(), size);
            }
            queue::enqueue_unmap_mem_object(on, object, mapped, 0, null()).or_api_error("clEnqueueUnmapMemObject")
        }
    }
}
