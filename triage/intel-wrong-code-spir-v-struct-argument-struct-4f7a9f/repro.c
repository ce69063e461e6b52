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
static _Alignas(4096) cl_uint host0[8];
static _Alignas(4096) cl_uint host1[8];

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
    static const cl_uint module[] = {0x7230203, 65536, 393230, 34, 0, 131089, 4, 131089, 5, 131089, 6, 131089,
        11, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2, 2, 327695, 6, 29,
        107, 5, 196611, 3, 102000, 720901, 5, 0x70735f5f, 0x5f767269, 0x6c697542, 0x476e4974, 0x61626f6c,
        0x766e496c, 0x7461636f, 0x496e6f69, 100, 327685, 9, 0x75727473, 0x532e7463, 0, 196613, 12, 107,
        852039, 5, 41, 0x70735f5f, 0x5f767269, 0x6c697542, 0x476e4974, 0x61626f6c, 0x766e496c, 0x7461636f, 0x496e6f69, 100,
        1, 196679, 5, 22, 262215, 5, 11, 28, 327751, 12, 41, 107,
        0, 262215, 13, 44, 4, 262215, 14, 38, 2, 262215, 14, 44,
        4, 262215, 17, 44, 8, 262215, 19, 44, 4, 262215, 30, 44,
        4, 262215, 31, 38, 2, 262215, 31, 44, 4, 262165, 2, 64,
        0, 262165, 7, 32, 0, 262187, 7, 20, 0, 262167, 3, 2,
        3, 262176, 4, 1, 3, 131091, 6, 262176, 8, 5, 7, 196638,
        9, 7, 262176, 10, 7, 9, 327713, 11, 6, 8, 10, 262176,
        16, 7, 8, 262176, 18, 7, 7, 262203, 4, 5, 1, 327734,
        6, 12, 2, 11, 196663, 8, 13, 196663, 10, 14, 131320, 15,
        262203, 16, 17, 7, 262203, 18, 19, 7, 327742, 17, 13, 2,
        8, 393286, 18, 21, 14, 20, 20, 393277, 7, 22, 21, 2,
        4, 327742, 19, 22, 2, 4, 393286, 18, 23, 14, 20, 20,
        327742, 23, 20, 2, 4, 393277, 7, 24, 19, 2, 4, 393277,
        8, 25, 17, 2, 8, 393277, 3, 26, 5, 2, 32, 327761,
        2, 27, 26, 0, 327750, 8, 28, 25, 27, 327742, 28, 24,
        2, 4, 65789, 65592, 327734, 6, 29, 2, 11, 196663, 8, 30,
        196663, 10, 31, 131320, 32, 393273, 6, 33, 12, 30, 31, 65789,
        65592};
    CREATE(program = clCreateProgramWithIL(context, module, 1060, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2 -cl-opt-disable", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 32, host0, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    _Alignas(128) unsigned char bytes1[] = {6, 0, 0, 0};
    CHECK(clSetKernelArg(kernel0, 1, 4, bytes1));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){8}, NULL, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 32, host1, 0, NULL, NULL));
    static const cl_uint expected1[] = {6, 6, 6, 6, 6, 6, 6, 6};
    COMPARE_EXACTLY("out", cl_uint, (unsigned long long), "%llu", host1, expected1);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
