//! Prints the API calls on images in `repro.c`.

use itertools::Itertools;

use super::repro::{Writer, address, name, size_array};
use crate::case::{At, Image, Object};
use crate::ir::ImageKind;

type Endpoint = (Object, [usize; 3]);

pub(super) fn object_type(kind: ImageKind) -> String {
    format!("CL_MEM_OBJECT_{}", kind.to_string().trim_end_matches("_t").to_uppercase())
}

/// The format and the description that `clCreateImage` takes.
pub(super) fn format_and_description(image: &Image, buffer: Option<usize>) -> String {
    let fields =
        ["width", "height", "depth", "array_size"].into_iter().zip(image.description()).filter(|(_, size)| *size > 0);
    let fields = fields
        .map(|(field, size)| format!(".image_{field} = {size}"))
        .chain(buffer.map(|id| format!(".buffer = buffer{id}")));
    let (Image { order, channel, .. }, kind) = (image, object_type(image.kind));
    format!(
        "&(cl_image_format){{CL_{order}, CL_{channel}}}, &(cl_image_desc){{.image_type = {kind}, {}}}",
        fields.format(", ")
    )
}

/// The name of the call after `clEnqueue`, and its arguments between the queue and the wait list.
pub(super) fn copy(from: Endpoint, to: Endpoint, region: [usize; 3]) -> (&'static str, String) {
    let (source, target, region) = (name(from.0), name(to.0), size_array(region));
    let [from_host, to_host] = [from, to].map(|(object, origin)| address(At(object, origin[0])));
    let (from_origin, to_origin) = (size_array(from.1), size_array(to.1));
    match (from.0, to.0) {
        (Object::Array(_), _) => ("WriteImage", format!("{target}, CL_TRUE, {to_origin}, {region}, 0, 0, {from_host}")),
        (_, Object::Array(_)) => ("ReadImage", format!("{source}, CL_TRUE, {from_origin}, {region}, 0, 0, {to_host}")),
        (Object::Buffer(_), _) => {
            ("CopyBufferToImage", format!("{source}, {target}, {}, {to_origin}, {region}", from.1[0]))
        }
        (_, Object::Buffer(_)) => {
            ("CopyImageToBuffer", format!("{source}, {target}, {from_origin}, {region}, {}", to.1[0]))
        }
        _ => ("CopyImage", format!("{source}, {target}, {from_origin}, {to_origin}, {region}")),
    }
}

impl Writer<'_> {
    pub(super) fn map_pixels(
        &mut self,
        [queue, waits, event_out]: [&str; 3],
        [from, to]: [Endpoint; 2],
        region: [usize; 3],
        image: &Image,
    ) {
        let writes = matches!(from.0, Object::Array(_));
        let (device, host, flag) = if writes { (to, from, "CL_MAP_WRITE") } else { (from, to, "CL_MAP_READ") };
        let (object, size, [_, rows, slices]) = (name(device.0), region[0] * image.pixel_size(), region);
        self.declare("size_t ", "row, slice");
        let place = format!("{}, {}, &row, &slice", size_array(device.1), size_array(region));
        self.create(
            "void *",
            "mapped",
            "clEnqueueMapImage",
            &format!("{queue}, {object}, CL_TRUE, {flag}, {place}, {waits}, NULL"),
        );
        let pitch = if image.kind == ImageKind::Lines { "slice" } else { "row" };
        let mut ends = [
            format!("{} + i * {size}", address(At(host.0, host.1[0]))),
            format!("(char *)mapped + i / {rows} * slice + i % {rows} * {pitch}"),
        ];
        ends.rotate_left(writes.into());
        self.lines.push(format!("for (size_t i = 0; i < {}; i++) memcpy({}, {size});", rows * slices, ends.join(", ")));
        self.check(format!("clEnqueueUnmapMemObject({queue}, {object}, mapped, 0, NULL, {event_out})"));
    }
}
