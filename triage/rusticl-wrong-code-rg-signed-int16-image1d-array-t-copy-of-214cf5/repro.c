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
static cl_mem image0, image1;
static cl_program program;
static _Alignas(4096) cl_short host0[8];
static _Alignas(4096) cl_short host1[16] = {3, -3, 6, 2047, 4, -7, 13302, 1025, 6, 65, 2, 5,
        820, -1, 10410, 300};
static _Alignas(4096) cl_short host2[8];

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
        "\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(image0 = clCreateImage(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &(cl_image_format){.image_channel_order = CL_RG, .image_channel_data_type = CL_SIGNED_INT16}, &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 4}, host0, &error));
    CREATE(image1 = clCreateImage(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &(cl_image_format){.image_channel_order = CL_RG, .image_channel_data_type = CL_SIGNED_INT16}, &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE1D_ARRAY, .image_width = 2, .image_array_size = 4}, host1, &error));
    CHECK(clEnqueueCopyImage(queue1, image1, image0, (size_t[]){1, 0, 0}, (size_t[]){0, 1, 0}, (size_t[]){1, 1, 1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadImage(queue1, image0, CL_TRUE, (size_t[]){0, 0, 0}, (size_t[]){1, 4, 1}, 0, 0, host2, 0, NULL, NULL));
    static const cl_short expected2[] = {0, 0, 6, 2047, 0, 0, 0, 0};
    COMPARE_EXACTLY("buffer0", cl_short, (long long), "%lld", host2, expected2);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("LD_PRELOAD", "/usr/lib/x86_64-linux-gnu/libnouveau_noop_drm_shim.so", 0);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 0);
    setenv("RUSTICL_ENABLE", "zink", 0);
    setenv("VK_DRIVER_FILES", "/usr/share/vulkan/icd.d/lvp_icd.json", 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    if (!getenv("REPRO_RESTARTED")) { /* the dynamic linker reads its variables only at the start */
        setenv("REPRO_RESTARTED", "1", 1);
        setenv("ASAN_OPTIONS", "detect_leaks=0:allow_user_poisoning=0:detect_container_overflow=0", 0);
        execv("/proc/self/exe", argv);
    }
    pick_device(argc > 1 ? argv[1] : "rusticl", "26.2.6-1", "zink Vulkan 1.4(llvmpipe (LLVM 22.1.8, 256 bits) (MESA_LLVMPIPE))");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(property(CL_DEVICE_IMAGE_SUPPORT), "images");
    require(has_format(CL_MEM_READ_WRITE, 0x10f1, CL_RG, CL_SIGNED_INT16), "another image format");
    require(has_format(CL_MEM_READ_WRITE, 0x10f5, CL_RG, CL_SIGNED_INT16), "another image format");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
