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
static _Alignas(4096) cl_ulong host0[1];
static _Alignas(4096) cl_ulong host1[1];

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
    static const cl_uint module[] = {0x7230203, 66048, 0x2b0017, 132, 0, 131089, 6, 131089, 4, 131089, 39, 131089,
        11, 131089, 5, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2, 2, 262159,
        6, 18, 107, 196624, 18, 31, 196611, 3, 102000, 196613, 18, 107,
        524293, 38, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 262215, 17, 44, 8,
        262215, 37, 44, 8, 655431, 38, 41, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f,
        27487, 0, 262165, 2, 64, 0, 262176, 3, 5, 2, 131091, 4,
        327713, 5, 4, 3, 2, 262165, 6, 32, 0, 262165, 7, 8,
        0, 131092, 8, 327723, 2, 9, 15, 0, 196654, 2, 10, 327723,
        2, 11, 1, 0, 327723, 2, 12, 0xfffffffeu, 1, 327723, 2, 13,
        0xffffffffu, 1, 262187, 6, 14, 0xffffffffu, 262187, 7, 15, 5, 327723, 2,
        16, 11, 0, 327734, 4, 18, 0, 5, 196663, 3, 17, 196663,
        2, 19, 131320, 57, 327879, 2, 20, 19, 9, 327850, 8, 21,
        20, 16, 262394, 21, 58, 59, 131320, 59, 262257, 7, 22, 20,
        327808, 7, 23, 22, 15, 262257, 6, 24, 23, 327808, 6, 25,
        24, 14, 327812, 6, 26, 25, 25, 327808, 6, 27, 26, 24,
        262257, 2, 28, 23, 327808, 2, 29, 28, 13, 327808, 2, 30,
        28, 12, 327812, 2, 31, 29, 30, 327874, 2, 32, 31, 11,
        262257, 6, 33, 32, 327810, 6, 34, 27, 33, 262257, 2, 35,
        34, 131321, 58, 131320, 58, 458997, 2, 36, 10, 57, 35, 59,
        327742, 17, 36, 2, 8, 65789, 65592, 327734, 4, 38, 1, 5,
        196663, 3, 37, 196663, 2, 39, 131320, 60, 327879, 2, 40, 39,
        9, 327850, 8, 41, 40, 16, 262394, 41, 61, 62, 131320, 62,
        262257, 7, 42, 40, 327808, 7, 43, 42, 15, 262257, 6, 44,
        43, 327808, 6, 45, 44, 14, 327812, 6, 46, 45, 45, 327808,
        6, 47, 46, 44, 262257, 2, 48, 43, 327808, 2, 49, 48,
        13, 327808, 2, 50, 48, 12, 327812, 2, 51, 49, 50, 327874,
        2, 52, 51, 11, 262257, 6, 53, 52, 327810, 6, 54, 47,
        53, 262257, 2, 55, 54, 131321, 61, 131320, 61, 458997, 2, 56,
        10, 60, 55, 62, 327742, 37, 56, 2, 8, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 1388, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 8, host0, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clSetKernelArg(kernel0, 1, 8, &(cl_ulong){31}));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 8, host1, 0, NULL, NULL));
    static const cl_ulong expected1[] = {10};
    COMPARE_EXACTLY("out", cl_ulong, (unsigned long long), "%llu", host1, expected1);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
