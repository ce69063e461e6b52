/* Build with `cc repro.c -o repro -lOpenCL`; run as `./repro [part of a platform's or device's name]`.
 * Exits 0 if the driver is right, 1 if it is wrong, and 77 if it cannot run this case. */
#define _XOPEN_SOURCE 700
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS 1
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cl_device_id device;
static cl_context context;
static cl_int error, wrong;
static cl_command_queue queue1;
static cl_kernel kernel0;
static cl_mem image0, buffer1, buffer2;
static cl_program program;
static cl_sampler sampler2;
static _Alignas(4096) cl_ushort host0[12];
static _Alignas(4096) cl_uint host1[4];
static _Alignas(4096) cl_int host2[1];
static _Alignas(4096) cl_int host3[1];

static void require(int holds, const char *what) {
    if (!holds) printf("cannot run: this case needs %s\n", what), exit(77);
}

static void check(cl_int status, const char *call) {
    if (status) printf("%s: expected CL_SUCCESS, got %d\n", call, status), _exit(1);
}
#define CHECK(call) check(call, #call)
#define CREATE(call) ((call), check(error, #call))

/* Takes the best match among the devices whose description holds `wanted`, or else the only device. */
static void pick_device(const char *wanted, const char *version, const char *model) {
    cl_platform_id platforms[32] = {0};
    char platform[512], name[512], driver[512], text[2048];
    int best = -1, seen = 0;
    clGetPlatformIDs(31, platforms, NULL);
    for (cl_platform_id *p = platforms; *p; p++) {
        cl_device_id devices[32] = {0};
        clGetDeviceIDs(*p, CL_DEVICE_TYPE_ALL, 31, devices, NULL);
        for (cl_device_id *d = devices; *d; d++, seen++) {
            CHECK(clGetPlatformInfo(*p, CL_PLATFORM_NAME, 512, platform, NULL));
            CHECK(clGetDeviceInfo(*d, CL_DEVICE_NAME, 512, name, NULL) | clGetDeviceInfo(*d, CL_DRIVER_VERSION, 512, driver, NULL));
            snprintf(text, sizeof text, "%s, %s, driver %s", platform, name, driver);
            int score = strstr(text, wanted) ? 1 + 2 * !strcmp(driver, version) + !strcmp(name, model) : 0;
            if (score > best) best = score, device = *d, printf("candidate: %s\n", text);
        }
    }
    require(best > 0 || seen == 1, "the affected device, or another named as an argument");
}

/* A property of the device, or 0 if it has no such property. */
static cl_ulong property(cl_device_info name) {
    cl_ulong value = 0;
    return clGetDeviceInfo(device, name, sizeof value, &value, NULL) == CL_SUCCESS ? value : 0;
}

static int has_format(cl_mem_flags flags, cl_mem_object_type type, cl_channel_order order, cl_channel_type channel) {
    static cl_image_format formats[1024];
    cl_uint count = 0;
    clGetSupportedImageFormats(context, flags, type, 1024, formats, &count);
    for (cl_uint i = 0; i < count && i < 1024; i++)
        if (formats[i].image_channel_order == order && formats[i].image_channel_data_type == channel) return 1;
    return 0;
}

#define COMPARE_EXACTLY(name, type, shown, format, actual, expected) \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) \
        if (memcmp((type *)(actual) + i, expected + i, sizeof(type)) && wrong++ < 8) \
            printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(expected[i]), shown(((type *)(actual))[i]))

static void run(void) {
    const char *source1 =
        "kernel void k(read_only image2d_t picture, sampler_t sampler, global uint4 *out0, global int *out1) {\n"
        "    out0[0] = read_imageui(picture, sampler, (int2)(0));\n"
        "    out1[0] = get_image_channel_data_type(picture) == CLK_UNSIGNED_INT16;\n"
        "}\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(image0 = clCreateImage(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &(cl_image_format){.image_channel_order = CL_RGBA, .image_channel_data_type = CL_UNSIGNED_INT16}, &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 3, .image_height = 1}, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 16, host1, &error));
    CREATE(buffer2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host2, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof image0, &image0));
    CREATE(sampler2 = clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &error));
    CHECK(clSetKernelArg(kernel0, 1, sizeof sampler2, &sampler2));
    CHECK(clSetKernelArg(kernel0, 2, sizeof buffer1, &buffer1));
    CHECK(clSetKernelArg(kernel0, 3, sizeof buffer2, &buffer2));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer2, CL_TRUE, 0, 4, host3, 0, NULL, NULL));
    static const cl_int expected3[] = {1};
    COMPARE_EXACTLY("out1", cl_int, (long long), "%lld", host3, expected3);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "rusticl", "22.3.6", "llvmpipe (LLVM 15.0.6, 256 bits)");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(property(CL_DEVICE_IMAGE_SUPPORT), "images");
    require(has_format(CL_MEM_READ_WRITE, 0x10f1, CL_RGBA, CL_UNSIGNED_INT16), "another image format");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
