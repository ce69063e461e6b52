//! What a device claims and no generated case tests, so that a run without findings can say what it has left out.

use strum::VariantArray;

use super::{Capabilities, Need};

/// The extensions and features that generated cases use, and that no [`Need`] names.
const ALSO_TESTED: [&str; 23] = [
    "__opencl_c_3d_image_writes",
    "__opencl_c_fp64",
    "__opencl_c_generic_address_space",
    "__opencl_c_images",
    "__opencl_c_int64",
    "__opencl_c_program_scope_global_variables",
    "__opencl_c_work_group_collective_functions",
    "cl_khr_byte_addressable_store",
    "cl_khr_expect_assume",
    "cl_khr_fp16",
    "cl_khr_fp64",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_icd",
    "cl_khr_il_program",
    "cl_khr_image2d_from_buffer",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_khr_subgroups",
    "cles_khr_2d_image_array_writes",
    "cles_khr_int64",
    "cl_nv_compiler_options",
    "cl_nv_pragma_unroll",
];

impl Capabilities {
    /// An extension counts as tested only if the device has all else that its cases need.
    pub fn untested(&self) -> impl Iterator<Item = &str> {
        let offered = || Need::VARIANTS.iter().filter(|need| self.offers.contains(need));
        let is_tested =
            move |name: &&str| ALSO_TESTED.contains(name) || offered().any(|it| it.extensions().contains(name));
        self.extensions.iter().map(String::as_str).filter(move |name| !is_tested(name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extension_is_untested_unless_the_device_can_run_its_cases() {
        let claimed = ["cl_ext_float_atomics", "cl_khr_extended_bit_ops", "cl_khr_fp64", "cl_khr_gl_sharing"];
        let (extensions, offers) = (claimed.map(String::from).into(), [Need::BitFields].into());
        let device = Capabilities { extensions, offers, ..Capabilities::default() };
        assert_eq!(Vec::from_iter(device.untested()), ["cl_ext_float_atomics", "cl_khr_gl_sharing"]);
    }
}
