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
static cl_mem buffer0, buffer1;
static cl_program program;
static _Alignas(4096) cl_float host0[128] = {-0x1.555556p3f, 0x1.455556p4f, 0x1.59999ap5f, 0x1.99999ap-4f, -0x1.fffffep10f, 2.0f, 0x1p-126f, 0x1.000002p0f, 0x1.5fbcdap7f, 1.0f, 0.5f, 50.0f,
        0x1.155556p2f, -229.0f, 7355232256.0f, 19.5f, 0x1.99999ap-4f, 0x1.333334p-2f, -0x1.333334p0f, -65536.0078125f, 246.0f, 0.0f, 0x1.e66666p2f, 4.75f,
        1.0f, 0.515625f, -314.0f, -6.0f, 11.0f, 0.5f, 35.5f, 0x1.2aaaaap1f, -0.5f, 2.0f, -0.5f, 0x1.99999ap0f,
        -0x1.572eacp-1f, 0.0f, 13815941.0f, 0x1.58a2e6p63f, 10.5f, 10.0f, 1.5f, 1.5f, 479.0f, 58.5f, -0x1.595556p6f, -0.15625f,
        -0.109375f, 0x1.fffffep15f, -2.796875f, -73.0f, 802.0f, 2.0f, 0x1.555556p-1f, 1.5f, 1.0f, -0.75f, -27.75f, 0x1.333334p-1f,
        0x1.6cccccp3f, -6.103515625e-5f, 50.5f, -0x1.99999ap-1f, 0.390625f, -186.0f, -256.0f, 30.5f, 4535307776.0f, 0x1.000002p8f, 0x1.aaaaaap0f, 0x1.5cccccp5f,
        2.0f, 0.5f, 2.484375f, 0x1.ccccccp0f, 21.0f, -2.5f, 213.25f, 16.5f, -21.0f, 0x1.333334p1f, 85.0f, 0x1.366666p6f,
        -185.75f, 0x1.e3585p-1f, 122.5f, 0x1p64f, 5.0f, 1.0f, -1.0f, 0x1.63dad2p0f, 0.0f, 0x1.333334p-1f, 0.03125f, -0x1.f43f2ep-24f,
        0x1.333334p0f, 0x1p53f, -227.75f, -147.0f, 0x1.555556p3f, -3.5f, -0x1.dd097ap64f, 0.25f, 13.25f, 65536.5f, -0x1.155556p5f, 25.25f,
        3.0f, 1.0f, -18841396.0f, 0x1.2aaaaap1f, 288.0f, 128.0f, 1.75f, -3.640625f, -9.8125f, 6.0f, 0x1.555556p1f, 26.0f,
        -5.0f, -0x1.555556p0f, 0.34375f, 0x1.4d5556p6f, 0x1.466666p3f, 0x1.d1999ap5f, 0x1.0aaaaap3f, 0x1.d55556p1f};
static _Alignas(4096) cl_float host1[1];
static _Alignas(4096) cl_float host2[1];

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

#define COMPARE_EXACTLY(name, type, shown, format, actual, expected) \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) \
        if (memcmp((type *)(actual) + i, expected + i, sizeof(type)) && wrong++ < 8) \
            printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(expected[i]), shown(((type *)(actual))[i]))

static void run(void) {
    const char *source1 =
        "kernel void k(global float *out, uint n, global const float *in) {\n"
        "    float a[66];\n"
        "    for (uint i0 = 0; i0 < 66; i0++)\n"
        "        a[i0] = in[i0];\n"
        "    float x = 0.0f;\n"
        "    for (uint i1 = 0; i1 < n; i1 = i1 + 1)\n"
        "        x = x + a[i1];\n"
        "    out[0] = x;\n"
        "}\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 512, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host1, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer1, &buffer1));
    CHECK(clSetKernelArg(kernel0, 1, 4, &(cl_uint){36}));
    CHECK(clSetKernelArg(kernel0, 2, sizeof buffer0, &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer1, CL_TRUE, 0, 4, host2, 0, NULL, NULL));
    static const cl_float expected2[] = {7355164160.0f};
    COMPARE_EXACTLY("out", cl_float, (double), "%.9g", host2, expected2);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("CL_CONFIG_CPU_TARGET_ARCH", "core-avx2", 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
