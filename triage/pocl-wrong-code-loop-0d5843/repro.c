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
static cl_event event2;
static cl_kernel kernel0;
static cl_mem buffer0, buffer1, buffer2;
static cl_program program;
static unsigned char *host0, *host1, *host2, *host3;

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

/* clFinish succeeds even if a command failed, which only its event tells. */
static void succeeded(const cl_event *events, int count) {
    for (int i = 0; i < count; i++) {
        cl_int status;
        CHECK(clGetEventInfo(events[i], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
        check(status < 0 ? status : CL_SUCCESS, "a command's execution status");
        CHECK(clReleaseEvent(events[i]));
    }
}

/* Aligned host memory: `size` bytes from `init` or of zeros, between two margins of guard bytes. */
static unsigned char *array(const void *init, size_t size, size_t margin) {
    unsigned char *memory = aligned_alloc(4096, (size + 2 * margin + 4095) / 4096 * 4096);
    require(memory != NULL, "more host memory");
    memset(memory, 0xA5, size + 2 * margin);
    if (init) memcpy(memory + margin, init, size);
    else memset(memory + margin, 0, size);
    return memory;
}

#define COMPARE_EXACTLY(name, type, shown, format, actual, expected) \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) \
        if (memcmp((type *)(actual) + i, expected + i, sizeof(type)) && wrong++ < 8) \
            printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(expected[i]), shown(((type *)(actual))[i]))

static void run(void) {
    const char *source1 =
        "kernel void k(global float *out0, global float *out1, uint n, global int *out2) {\n"
        "    uint x = 1.0f;\n"
        "    for (uint i0 = 0; i0 < 1; i0 = 1)\n"
        "        x = 0.0f;\n"
        "    out0[get_global_id(0)] = x;\n"
        "    out1[get_global_id(0)] = 0.0f;\n"
        "    #pragma unroll 8\n"
        "    for (uint i1 = 0; i1 < n; i1 = i1 + 1)\n"
        "        (out2 + (uint)get_global_id(0) * 27)[i1] = 0;\n"
        "}\n";
    static const cl_float host1_init[] = {9.0f, 0x1.217378p53f};
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    host0 = array(NULL, 8, 0);
    host1 = array(host1_init, 8, 0);
    host2 = array(NULL, 128, 0);
    host3 = array(NULL, 8, 0);
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 8, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 8, host1, &error));
    CREATE(buffer2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 128, host2, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clSetKernelArg(kernel0, 1, sizeof buffer1, &buffer1));
    CHECK(clSetKernelArg(kernel0, 2, 4, &(cl_uint){4}));
    CHECK(clSetKernelArg(kernel0, 3, sizeof buffer2, &buffer2));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){2}, (size_t[]){2}, 0, NULL, &event2));
    CHECK(clFinish(queue1));
    succeeded((cl_event[]){event2}, 1);
    CHECK(clEnqueueReadBuffer(queue1, buffer1, CL_TRUE, 0, 8, host3, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer2));
    CHECK(clReleaseMemObject(buffer1));
    CHECK(clReleaseMemObject(buffer0));
    CHECK(clReleaseKernel(kernel0));
    CHECK(clReleaseCommandQueue(queue1));
    CHECK(clReleaseProgram(program));
    static const cl_float expected3[] = {0.0f, 0.0f};
    COMPARE_EXACTLY("out1", cl_float, (double), "%.9g", host3, expected3);
    free(host0);
    free(host1);
    free(host2);
    free(host3);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Portable Computing Language", "7.1", "cpu-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    alarm(80); /* ends a hang */
    for (int round = 0; round < 10 && !wrong; round++) /* it fails only some of the time */
        run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
