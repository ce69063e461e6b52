/* Build with `cc repro.c -o repro -lOpenCL`; run as `./repro [part of a platform's or device's name]`.
 * Exits 0 if the driver is right, 1 if it is wrong, and 77 if it cannot run this case. */
#define _XOPEN_SOURCE 700
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS 1
#include <CL/cl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cl_device_id device;
static cl_context context;
static cl_int error, wrong;
static cl_command_queue queue1;
static cl_kernel kernel0;
static cl_mem image0, buffer1;
static cl_program program;
static _Alignas(4096) cl_float host0[4];
static _Alignas(4096) cl_int host1[1];
static _Alignas(4096) cl_int host2[1];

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

static int mentions(cl_device_info name, const char *word) {
    static char text[1 << 16];
    return clGetDeviceInfo(device, name, sizeof text, text, NULL) == CL_SUCCESS && strstr(text, word);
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
    /* kernel.spv */
    static const cl_uint module[] = {0x7230203, 66048, 0x2b0017, 52, 0, 131089, 6, 131089, 4, 131089, 13, 131089,
        5, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2, 2, 262159, 6, 12,
        107, 196624, 12, 31, 196611, 3, 102000, 327685, 3, 0x72697073, 0x6d492e76, 0x656761,
        196613, 12, 107, 524293, 18, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 262215,
        11, 44, 4, 262215, 17, 44, 4, 655431, 18, 41, 0x6c635f5f, 0x5f676e61,
        0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 0, 131091, 2, 655385, 3, 2, 1, 0,
        0, 0, 0, 0, 0, 262165, 4, 32, 0, 262176, 5, 5,
        4, 327713, 6, 2, 3, 5, 131092, 7, 196654, 4, 8, 262187,
        4, 9, 1, 262187, 4, 10, 4318, 327734, 2, 12, 0, 6,
        196663, 3, 13, 196663, 5, 11, 131320, 23, 262245, 4, 14, 13,
        327850, 7, 15, 14, 10, 393385, 4, 16, 15, 9, 8, 327742,
        11, 16, 2, 4, 65789, 65592, 327734, 2, 18, 1, 6, 196663,
        3, 19, 196663, 5, 17, 131320, 24, 262245, 4, 20, 19, 327850,
        7, 21, 20, 10, 393385, 4, 22, 21, 9, 8, 327742, 17,
        22, 2, 4, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 692, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(image0 = clCreateImage(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &(cl_image_format){.image_channel_order = CL_RGBA, .image_channel_data_type = CL_FLOAT}, &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 1}, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host1, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof image0, &image0));
    CHECK(clSetKernelArg(kernel0, 1, sizeof buffer1, &buffer1));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer1, CL_TRUE, 0, 4, host2, 0, NULL, NULL));
    static const cl_int expected2[] = {1};
    COMPARE_EXACTLY("out", cl_int, (long long), "%lld", host2, expected2);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    require(property(CL_DEVICE_IMAGE_SUPPORT), "images");
    require(has_format(CL_MEM_READ_WRITE, 0x10f1, CL_RGBA, CL_FLOAT), "another image format");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
