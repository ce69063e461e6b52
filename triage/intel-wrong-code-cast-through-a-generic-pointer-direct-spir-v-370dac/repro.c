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
static _Alignas(4096) cl_uint host0[4];
static _Alignas(4096) cl_uint host1[4];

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

#define COMPARE_EXACTLY(name, type, shown, format, actual, expected) \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) \
        if (memcmp((type *)(actual) + i, expected + i, sizeof(type)) && wrong++ < 8) \
            printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(expected[i]), shown(((type *)(actual))[i]))

static void run(void) {
    /* kernel.spv */
    static const cl_uint module[] = {0x7230203, 65536, 983040, 40, 0, 131089, 4, 131089, 6, 131089, 11, 131089,
        38, 131089, 39, 196622, 2, 2, 327695, 6, 1, 107, 29, 196624,
        1, 31, 196611, 3, 300000, 196613, 1, 107, 262149, 3, 0x73677261, 0,
        196613, 4, 83, 196613, 8, 0x74756f, 262215, 3, 38, 2, 262215, 3,
        44, 2, 262215, 29, 11, 28, 196679, 29, 22, 262165, 5, 8,
        0, 262167, 6, 5, 2, 196638, 4, 6, 262176, 7, 7, 4,
        262165, 9, 32, 0, 262167, 10, 9, 2, 262176, 11, 5, 10,
        262187, 9, 12, 0, 262165, 13, 64, 0, 327723, 13, 14, 0,
        0, 262176, 15, 7, 6, 262176, 17, 8, 6, 262187, 5, 22,
        0, 327724, 6, 23, 22, 22, 262167, 27, 13, 3, 262176, 28,
        1, 27, 262203, 28, 29, 1, 262176, 35, 8, 10, 131091, 38,
        327713, 39, 38, 7, 11, 327734, 38, 1, 0, 39, 196663, 7,
        3, 196663, 11, 8, 131320, 2, 393286, 15, 16, 3, 14, 12,
        262265, 17, 18, 16, 327803, 15, 19, 18, 7, 262205, 6, 20,
        19, 262257, 10, 21, 20, 393286, 15, 24, 3, 14, 12, 262265,
        17, 25, 24, 327803, 15, 26, 25, 7, 196670, 26, 23, 262205,
        27, 30, 29, 327761, 13, 31, 30, 0, 262257, 9, 32, 31,
        262257, 13, 33, 32, 327750, 11, 34, 8, 33, 262265, 35, 36,
        34, 262266, 11, 37, 36, 196670, 37, 21, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 904, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 16, host0, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    _Alignas(128) unsigned char bytes1[] = {3, 249};
    CHECK(clSetKernelArg(kernel0, 0, 2, bytes1));
    CHECK(clSetKernelArg(kernel0, 1, sizeof buffer0, &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){2}, (size_t[]){2}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 16, host1, 0, NULL, NULL));
    static const cl_uint expected1[] = {3, 249, 3, 249};
    COMPARE_EXACTLY("out", cl_uint, (unsigned long long), "%llu", host1, expected1);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    require(property(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT) || mentions(CL_DEVICE_VERSION, "OpenCL 2"), "generic");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
