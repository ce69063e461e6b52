//! Images, and the host steps that copy and fill their pixels.

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, iproduct};
use ordered_float::OrderedFloat;
use serde::{Deserialize, Serialize};

use super::{Access, Buffer, Case, Memory};
use crate::ir::{ChannelOrder, ChannelType, ImageKind};

/// The row pitch, in pixels, of a 2D image over a buffer. A device's pitch alignment must divide this number.
pub const BUFFER_IMAGE_PITCH: usize = 256;

/// The format and size of a buffer that is an image. The pixels are tightly packed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Image {
    pub kind: ImageKind,
    pub order: ChannelOrder,
    pub channel: ChannelType,
    /// The size in each dimension, followed by the array size for an image array.
    pub size: Vec<usize>,
}

impl Image {
    pub fn extent(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.size.get(axis).copied().unwrap_or(1))
    }

    /// The width, height, depth and array size, as `cl_image_desc` takes them.
    pub fn description(&self) -> [usize; 4] {
        let dimension = |axis: usize| if axis < self.kind.dimensions() { self.size[axis] } else { 0 };
        [dimension(0), dimension(1), dimension(2), self.size.get(self.kind.dimensions()).copied().unwrap_or(0)]
    }

    pub fn elements(&self) -> usize {
        self.size.iter().fold(self.order.channels().len(), |count, &size| count.saturating_mul(size))
    }

    pub fn pixel_size(&self) -> usize {
        self.order.channels().len() * self.channel.in_memory().size() as usize
    }

    pub fn offset(&self, [x, y, z]: [usize; 3]) -> usize {
        let [width, height, _] = self.extent();
        ((z * height + y) * width + x) * self.pixel_size()
    }

    /// The byte offset of each row of a region.
    pub fn rows(&self, [x, y, z]: [usize; 3], [_, rows, slices]: [usize; 3]) -> impl Iterator<Item = usize> + Clone {
        iproduct!(z..z + slices, y..y + rows).map(move |(z, y)| self.offset([x, y, z]))
    }

    /// The largest region that can be copied to `other`. The specification requires the source and destination regions
    /// to have the same dimensionality, so several layers of an array cannot be copied to several rows or slices.
    pub fn largest_copy(&self, other: &Image) -> [usize; 3] {
        [0, 1, 2].map(|axis| match (axis < self.kind.dimensions()) == (axis < other.kind.dimensions()) {
            true => self.extent()[axis].min(other.extent()[axis]),
            false => 1,
        })
    }

    /// The name of this image's format in `Capabilities::image_formats`.
    pub fn format_name(&self, access: Access) -> String {
        format!("{} {} {} {access:?}", self.kind, self.order, self.channel)
    }

    fn check_region(&self, origin: [usize; 3], region: [usize; 3]) -> Result<()> {
        let fits = (0..3).all(|d| region[d] > 0 && origin[d].saturating_add(region[d]) <= self.extent()[d]);
        ensure!(fits, "region: {region:?} at {origin:?} is empty, or leaves an image of {:?}", self.extent());
        Ok(())
    }

    pub(super) fn check(&self, buffer: &Buffer) -> Result<()> {
        let axes = self.kind.axes();
        ensure!(
            self.size.len() == axes && !self.size.contains(&0),
            "size: an {} needs {axes} sizes, each at least 1",
            self.kind
        );
        let (scalar, count) = (self.channel.in_memory(), self.elements());
        ensure!((buffer.scalar, buffer.count) == (scalar, count), "needs type = \"{scalar}\" and count = {count}");
        ensure!(buffer.memory.is_buffer() && buffer.within.is_none(), "cannot be SVM, host memory or a sub-buffer");
        Ok(())
    }
}

/// A copy from an image, to an image, or both. In memory that is not an image, the pixels are tightly packed and start
/// at byte `origin[0]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CopyPixels {
    #[serde(rename = "copy_pixels")]
    pub from: String,
    pub to: String,
    #[serde(default)]
    pub from_origin: [usize; 3],
    #[serde(default)]
    pub to_origin: [usize; 3],
    pub region: [usize; 3],
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mapped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FillPixels {
    #[serde(rename = "fill_pixels")]
    pub image: String,
    pub colour: [OrderedFloat<f64>; 4],
    #[serde(default)]
    pub origin: [usize; 3],
    pub region: [usize; 3],
}

impl CopyPixels {
    fn endpoints(&self) -> [(&String, [usize; 3]); 2] {
        [(&self.from, self.from_origin), (&self.to, self.to_origin)]
    }

    pub fn image<'a>(&self, case: &'a Case) -> Option<&'a Image> {
        self.endpoints().iter().find_map(|(name, _)| case.buffers.get(*name)?.image.as_ref())
    }

    /// The byte offsets of each row in the source and the destination, and the size of a row.
    pub fn rows(&self, case: &Case) -> (Vec<[usize; 2]>, usize) {
        let size = self.region[0] * self.image(case).expect("a checked copy").pixel_size();
        let [from, to] = self.endpoints().map(|(name, origin)| match &case.buffers[name].image {
            Some(image) => image.rows(origin, self.region).collect_vec(),
            None => (0..self.region[1] * self.region[2]).map(|row| origin[0] + row * size).collect(),
        });
        (from.into_iter().zip(to).map(Into::into).collect(), size)
    }

    pub(super) fn check(&self, case: &Case) -> Result<()> {
        let image = self.image(case).context("copy_pixels: neither the source nor the destination is an image")?;
        ensure!(self.from != self.to, "the source and the destination may overlap");
        for (name, origin) in self.endpoints() {
            let endpoint = case.buffer_named(name)?;
            ensure!(!endpoint.memory.is_svm(), "no call copies between an image and SVM");
            if let Some(endpoint_image) = &endpoint.image {
                ensure!(
                    (endpoint_image.order, endpoint_image.channel) == (image.order, image.channel),
                    "the images differ in format"
                );
                endpoint_image.check_region(origin, self.region)?;
            } else {
                let size = self.region.iter().fold(image.pixel_size(), |size, &count| size.saturating_mul(count));
                ensure!(origin[1..] == [0, 0], "`{name}` is not an image, so its origin is [BYTE, 0, 0]");
                case.check_byte_range(name, origin[0], size)?;
            }
        }
        let has_host = self.endpoints().iter().any(|(name, _)| case.buffers[*name].memory == Memory::Host);
        ensure!(!self.mapped || has_host, "mapped: needs a copy to or from host memory");
        Ok(())
    }
}

impl FillPixels {
    pub(super) fn check(&self, case: &Case) -> Result<()> {
        let image =
            case.buffer_named(&self.image)?.image.as_ref().context("fill_pixels: the buffer is not an image")?;
        let scalar = image.channel.in_kernel();
        let fits = |value: f64| value.fract() == 0.0 && (scalar.lowest()..=scalar.highest()).contains(&(value as i128));
        ensure!(
            scalar.is_float() || self.colour.iter().all(|value| fits(**value)),
            "colour: needs four values of type {scalar}"
        );
        image.check_region(self.origin, self.region)
    }

    /// The colour as the API takes it.
    pub fn bytes(&self, image: &Image) -> Vec<u8> {
        let scalar = image.channel.in_kernel();
        let bits = |value: f64| if scalar.is_float() { scalar.float_bits(value) } else { value as i64 as u64 };
        self.colour.iter().flat_map(|value| scalar.bytes(bits(**value))).collect()
    }
}
