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
static cl_program program;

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

static void built(cl_program program, cl_device_id target, cl_int status) {
    static char log[1 << 20];
    if (status == CL_SUCCESS) return;
    if (program) clGetProgramBuildInfo(program, target, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    printf("expected the program to build, got %d:\n%s\n", status, log);
    exit(1);
}

static void run(void) {
    /* kernel.spv */
    static const cl_uint module[] = {0x7230203, 66048, 0x2b0017, 80, 0, 131089, 6, 131089, 4, 131089, 5, 327691,
        1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2, 2, 262159, 6, 14, 107, 196624,
        14, 31, 196611, 3, 102000, 196613, 14, 107, 524293, 27, 0x6c635f5f, 0x5f676e61,
        0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 262215, 11, 44, 4, 262215, 12, 44, 4,
        262215, 12, 38, 6, 262215, 13, 44, 4, 262215, 13, 38, 6,
        262215, 24, 44, 4, 262215, 25, 44, 4, 262215, 25, 38, 6,
        262215, 26, 44, 4, 262215, 26, 38, 6, 655431, 27, 41, 0x6c635f5f,
        0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 0, 262165, 2, 32, 0, 262176, 3,
        5, 2, 131091, 4, 393249, 5, 4, 3, 3, 3, 131092, 6,
        196654, 2, 7, 262187, 2, 8, 1, 262174, 9, 2, 2, 196649,
        6, 10, 327734, 4, 14, 0, 5, 196663, 3, 11, 196663, 3,
        12, 196663, 3, 13, 131320, 37, 393277, 2, 15, 13, 2, 4,
        327877, 2, 16, 15, 8, 393277, 2, 17, 12, 2, 4, 327832,
        9, 18, 16, 17, 327761, 2, 19, 18, 0, 327761, 2, 20,
        18, 1, 327851, 6, 21, 20, 7, 327845, 6, 22, 21, 10,
        393385, 2, 23, 22, 8, 7, 327742, 11, 23, 2, 4, 65789,
        65592, 327734, 4, 27, 1, 5, 196663, 3, 24, 196663, 3, 25,
        196663, 3, 26, 131320, 38, 393277, 2, 28, 26, 2, 4, 327877,
        2, 29, 28, 8, 393277, 2, 30, 25, 2, 4, 327832, 9,
        31, 29, 30, 327761, 2, 32, 31, 0, 327761, 2, 33, 31,
        1, 327851, 6, 34, 33, 7, 327845, 6, 35, 34, 10, 393385,
        2, 36, 35, 8, 7, 327742, 24, 36, 2, 4, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 1056, &error));
    built(program, device, clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
