//! The calls that create, copy and map images.

use super::commands::Submission;
use super::memory::{Allocation, creation_flags};
use super::run::Lowering;
use super::value::{record, size, sizes, uint};
use super::{RowCopy, Statement, Value, Variable, Width};
use crate::case::{Access, At, BUFFER_IMAGE_PITCH, Image, Memory, Object, Way};
use crate::ir::ImageKind;

/// One end of a copy of pixels, with its origin. For memory that is not an image, `origin[0]` is a byte offset.
pub(super) type Endpoint = (Object, [usize; 3]);

/// The pixels that follow each row of a region in padded host memory. Each slice is followed by a spare row.
const SPARE_PIXELS: usize = 3;

pub(super) fn object_type(kind: ImageKind) -> Value {
    Value::named(&format!("CL_MEM_OBJECT_{}", kind.to_string().trim_end_matches("_t").to_uppercase()), kind.code())
}

/// The row pitch and the slice pitch of padded host memory for `region`.
fn padded_pitches(image: &Image, [width, rows, _]: [usize; 3]) -> [usize; 2] {
    let row = (width + SPARE_PIXELS) * image.pixel_size();
    [row, row * (rows + 1)]
}

/// The distances between a region's rows and between its slices. In a 1D array, the rows are a slice pitch apart.
fn strides<T: Clone>(image: &Image, [row, slice]: [T; 2]) -> [T; 2] {
    [if image.kind == ImageKind::Lines { slice.clone() } else { row }, slice]
}

/// The pitches as the API takes them, where an image without slices has no slice pitch.
fn pitch_arguments(image: &Image, [row, slice]: [usize; 2]) -> [Value; 2] {
    [size(row), size(if image.kind.is_array() || image.kind == ImageKind::Volume { slice } else { 0 })]
}

fn padded_size(image: &Image, region: [usize; 3], pitches: [usize; 2]) -> usize {
    pitches[1] * if image.kind == ImageKind::Lines { region[1] } else { region[2] }
}

impl Lowering<'_> {
    /// Copies a region between `packed` host memory and memory with pitches, in the direction that `is_to_pitched` says.
    fn copy_rows(
        &mut self,
        image: &Image,
        region: [usize; 3],
        packed: Value,
        pitched: [Value; 3],
        is_to_pitched: bool,
    ) {
        let ([pointer, row, slice], bytes) = (pitched, region[0] * image.pixel_size());
        let [row, slice] = strides(image, [row, slice]);
        let mut ends = [[packed, size(bytes), size(bytes * region[1])], [pointer, row, slice]];
        ends.rotate_left(is_to_pitched.into());
        let [to, from] = ends;
        self.out.statements.push(Statement::CopyRows(RowCopy {
            to,
            from,
            size: bytes,
            rows: region[1],
            slices: region[2],
        }));
    }

    /// Returns fresh host memory for `region` with these pitches, which holds the pixels of `packed` if that is given.
    fn padded(&mut self, image: &Image, region: [usize; 3], pitches: [usize; 2], packed: Option<Value>) -> Value {
        let padded = self.add_array(vec![0; padded_size(image, region, pitches)]);
        if let Some(packed) = packed {
            self.copy_rows(image, region, packed, [padded.clone(), size(pitches[0]), size(pitches[1])], true);
        }
        padded
    }

    pub fn create_image(
        &mut self,
        id: usize,
        image: &Image,
        access: Access,
        memory: Memory,
        array: Option<usize>,
        buffer: Option<usize>,
    ) {
        let (mut contents, mut pitches, extent) = (self.host_pointer(array), [0; 2], image.extent());
        let parent = buffer.map(|id| (self.variable(Object::Buffer(id)).read(), 0));
        let mut allocation = Allocation { parent, image: Some(image.clone()), ..Allocation::new(0, memory, access) };
        let fits_buffer =
            image.kind == ImageKind::Plane && extent[0] <= BUFFER_IMAGE_PITCH && memory == Memory::CopyHostPtr;
        if array.is_some() && fits_buffer && self.applies(Way::ImagesOverBuffers) {
            let row = BUFFER_IMAGE_PITCH * image.pixel_size();
            pitches = [row, row * extent[1]];
            let padded = self.padded(image, extent, pitches, Some(std::mem::replace(&mut contents, Value::Null)));
            let args = [self.context(), creation_flags(access, memory, &padded), size(pitches[1]), padded];
            let parent = self.out.create_new("cl_mem", "pixel_buffer", "clCreateBuffer", args);
            (allocation.parent, allocation.owns_parent) = (Some((parent, 0)), true);
        } else if array.is_some() && self.applies(Way::ImagePitches) {
            pitches = padded_pitches(image, extent);
            contents = self.padded(image, extent, pitches, Some(contents));
        }
        let format = [
            ("image_channel_order", Value::named(&format!("CL_{}", image.order), image.order.code())),
            ("image_channel_data_type", Value::named(&format!("CL_{}", image.channel), image.channel.code())),
        ];
        let ([width, height, depth, layers], [row_pitch, slice_pitch]) =
            (image.description().map(size), pitch_arguments(image, pitches));
        let description = [
            ("image_type", object_type(image.kind)),
            ("image_width", width),
            ("image_height", height),
            ("image_depth", depth),
            ("image_array_size", layers),
            ("image_row_pitch", row_pitch),
            ("image_slice_pitch", slice_pitch),
            ("num_mip_levels", uint(0)),
            ("num_samples", uint(0)),
            ("buffer", allocation.parent.clone().map_or(Value::Null, |(buffer, _)| buffer)),
        ];
        let (format, description) = (record("cl_image_format", format), record("cl_image_desc", description));
        let args = [self.context(), creation_flags(access, memory, &contents), format, description, contents.clone()];
        self.out.create(&self.variable(Object::Image(id)), "clCreateImage", args);
        self.note_created(Object::Image(id), allocation, contents);
    }

    /// Returns the command's type.
    pub fn copy_pixels(
        &mut self,
        on: &Submission,
        from: Endpoint,
        to: Endpoint,
        region: [usize; 3],
        is_mapped: bool,
    ) -> Value {
        let [source, target] = [from, to].map(|(object, origin)| self.at(At(object, origin[0])));
        let (from_origin, to_origin, extent) = (sizes(from.1), sizes(to.1), sizes(region));
        match (from.0, to.0) {
            (Object::Array(_), _) | (_, Object::Array(_)) if is_mapped => self.map_pixels(on, [from, to], region),
            (Object::Array(_), _) | (_, Object::Array(_)) => self.transfer_pixels(on, [from, to], region),
            (Object::Buffer(_), _) => {
                let [source, offset] = self.in_buffer(At(from.0, from.1[0]));
                self.submit(on, "clEnqueueCopyBufferToImage", [source, target, offset, to_origin, extent]);
                cl!(CL_COMMAND_COPY_BUFFER_TO_IMAGE)
            }
            (_, Object::Buffer(_)) => {
                let [target, offset] = self.in_buffer(At(to.0, to.1[0]));
                self.submit(on, "clEnqueueCopyImageToBuffer", [source, target, from_origin, extent, offset]);
                cl!(CL_COMMAND_COPY_IMAGE_TO_BUFFER)
            }
            _ => {
                self.submit(on, "clEnqueueCopyImage", [source, target, from_origin, to_origin, extent]);
                cl!(CL_COMMAND_COPY_IMAGE)
            }
        }
    }

    /// For a copy between an image and a host array: whether the image is written, its description, its handle, the origin
    /// in it, and the host's pointer.
    fn image_and_host(&self, [from, to]: [Endpoint; 2]) -> (bool, Image, [Value; 3]) {
        let writes = matches!(from.0, Object::Array(_));
        let (device, host) = if writes { (to, from) } else { (from, to) };
        let image = self.state.allocations[&device.0].image.clone().expect("one end is an image");
        (writes, image, [self.at(At(device.0, 0)), sizes(device.1), self.at(At(host.0, host.1[0]))])
    }

    fn transfer_pixels(&mut self, on: &Submission, ends: [Endpoint; 2], region: [usize; 3]) -> Value {
        let (writes, image, [handle, origin, packed]) = self.image_and_host(ends);
        let is_padded = self.applies(Way::HostPitches);
        let (pitches, mut host) = (if is_padded { padded_pitches(&image, region) } else { [0; 2] }, packed.clone());
        if is_padded {
            self.wait_until_ready(on);
            host = self.padded(&image, region, pitches, writes.then(|| packed.clone()));
        }
        let [row, slice] = pitch_arguments(&image, pitches);
        let args = [handle, cl!(CL_TRUE), origin, sizes(region), row, slice, host.clone()];
        self.submit(on, if writes { "clEnqueueWriteImage" } else { "clEnqueueReadImage" }, args);
        if is_padded && !writes {
            self.copy_rows(&image, region, packed, [host, size(pitches[0]), size(pitches[1])], false);
        }
        if writes { cl!(CL_COMMAND_WRITE_IMAGE) } else { cl!(CL_COMMAND_READ_IMAGE) }
    }

    fn map_pixels(&mut self, on: &Submission, ends: [Endpoint; 2], region: [usize; 3]) -> Value {
        let (writes, image, [handle, origin, packed]) = self.image_and_host(ends);
        let [row, slice] =
            ["row_pitch", "slice_pitch"].map(|stem| Variable::numbers(Width::Size, 1, self.out.fresh(stem)));
        let place = [origin, sizes(region), row.address(), slice.address()];
        let mapped = self.map(on, "clEnqueueMapImage", &handle, writes, place);
        self.copy_rows(&image, region, packed, [mapped.clone(), row.read(), slice.read()], writes);
        self.unmap(on, handle, mapped)
    }
}
