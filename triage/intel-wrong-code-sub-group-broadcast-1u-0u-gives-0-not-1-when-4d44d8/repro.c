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
static cl_mem buffer0;
static cl_program program;
static _Alignas(4096) cl_uint host0[1];
static _Alignas(4096) cl_uint host1[1];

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

static int claims(const char *extension) {
    static cl_name_version features[256];
    clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, sizeof features, features, NULL);
    for (int i = 0; i < 256; i++)
        if (!strcmp(features[i].name, extension)) return 1;
    return mentions(CL_DEVICE_EXTENSIONS, extension);
}

static int speaks(unsigned major) {
    cl_name_version versions[32] = {0};
    clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, sizeof versions, versions, NULL);
    for (int i = 0; i < 32; i++)
        if (CL_VERSION_MAJOR(versions[i].version) == major) return 1;
    return major == 2 && mentions(CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 2");
}

#define COMPARE_EXACTLY(name, type, shown, format, actual, expected) \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) \
        if (memcmp((type *)(actual) + i, expected + i, sizeof(type)) && wrong++ < 8) \
            printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(expected[i]), shown(((type *)(actual))[i]))

static void run(void) {
    /* kernel.spv */
    static const cl_uint module[] = {0x7230203, 66048, 0x2b0017, 66, 0, 131089, 6, 131089, 4, 131089, 39, 131089,
        11, 131089, 5, 131089, 18, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2,
        2, 262159, 6, 17, 107, 196624, 17, 31, 196611, 3, 300000, 196613,
        17, 107, 524293, 22, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 262215, 16,
        44, 4, 262215, 18, 44, 8, 262215, 21, 44, 4, 262215, 23,
        44, 8, 262215, 24, 44, 4, 655431, 22, 41, 0x6c635f5f, 0x5f676e61, 0x5f6c636f,
        0x6e72656b, 0x706d695f, 27487, 0, 262165, 2, 8, 0, 262176, 3, 5, 2,
        131091, 4, 262177, 5, 4, 3, 262176, 6, 7, 3, 262165, 7,
        32, 0, 262176, 8, 5, 7, 262176, 9, 7, 7, 262165, 10,
        64, 0, 196654, 10, 11, 196654, 7, 12, 262187, 7, 13, 1,
        262187, 7, 14, 3, 262176, 15, 7, 8, 327734, 4, 17, 2,
        5, 196663, 3, 16, 131320, 30, 262203, 6, 18, 7, 327742, 18,
        16, 2, 8, 393277, 3, 19, 18, 2, 8, 327737, 4, 20,
        22, 19, 65789, 65592, 327734, 4, 22, 2, 5, 196663, 3, 21,
        131320, 31, 262203, 6, 23, 7, 262203, 9, 24, 7, 327742, 23,
        21, 2, 8, 393479, 7, 25, 14, 13, 12, 327742, 24, 25,
        2, 4, 393277, 7, 26, 24, 2, 4, 262268, 15, 27, 23,
        393277, 8, 28, 27, 2, 8, 327750, 8, 29, 28, 11, 327742,
        29, 26, 2, 4, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 888, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL3.0 -cl-opt-disable", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host0, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 4, host1, 0, NULL, NULL));
    static const cl_uint expected1[] = {1};
    COMPARE_EXACTLY("out", cl_uint, (unsigned long long), "%llu", host1, expected1);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    require(claims("__opencl_c_subgroups"), "sub-groups");
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    require(property(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT) || mentions(CL_DEVICE_VERSION, "OpenCL 2"), "collectives");
    require(speaks(3) && !mentions(CL_DEVICE_VERSION, "OpenCL 1."), "CL3.0");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
