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
static cl_mem buffer0, buffer1, buffer2;
static cl_program program;
static _Alignas(4096) cl_uint host0[2];
static _Alignas(4096) cl_uint host1[1];
static _Alignas(4096) cl_int host2[2];
static _Alignas(4096) cl_int host3[2];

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
    const char *source1 =
        "kernel void k(global uint *out0, global const uint *in, uint n, global int *out1) {\n"
        "    sub_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
        "    out0[(uint)get_global_id(0)] = 0;\n"
        "    if (n) {\n"
        "        if (in[0])\n"
        "            sub_group_reduce_add(0);\n"
        "    }\n"
        "    out1[(uint)get_global_id(0)] = 1;\n"
        "}\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL3.0", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 8, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host1, &error));
    CREATE(buffer2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 8, host2, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clSetKernelArg(kernel0, 1, sizeof buffer1, &buffer1));
    CHECK(clSetKernelArg(kernel0, 2, 4, &(cl_uint){3}));
    CHECK(clSetKernelArg(kernel0, 3, sizeof buffer2, &buffer2));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){2}, (size_t[]){2}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer2, CL_TRUE, 0, 8, host3, 0, NULL, NULL));
    static const cl_int expected3[] = {1, 1};
    COMPARE_EXACTLY("out1", cl_int, (long long), "%lld", host3, expected3);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Portable Computing Language", "7.1", "cpu-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(claims("__opencl_c_subgroups"), "sub-groups");
    require(speaks(3) && !mentions(CL_DEVICE_VERSION, "OpenCL 1."), "CL3.0");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
