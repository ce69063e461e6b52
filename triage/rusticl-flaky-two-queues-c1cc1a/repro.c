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
static cl_command_queue queue1, queue2;
static cl_event event3;
static cl_kernel kernel0;
static cl_mem buffer0;
static cl_program program;
static unsigned char *host0, *host1;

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
        "kernel void k(global int *out) {\n"
        "    out[0] = 1;\n"
        "}\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2 -cl-opt-disable", NULL, NULL));
    host0 = array(NULL, 4, 0);
    host1 = array(NULL, 4, 0);
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(queue2 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host0, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue2, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, &event3));
    CHECK(clFlush(queue2));
    CHECK(clFinish(queue1));
    CHECK(clFinish(queue2));
    succeeded((cl_event[]){event3}, 1);
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 4, host1, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer0));
    CHECK(clReleaseKernel(kernel0));
    CHECK(clReleaseCommandQueue(queue1));
    CHECK(clReleaseCommandQueue(queue2));
    CHECK(clReleaseProgram(program));
    static const cl_int expected1[] = {1};
    COMPARE_EXACTLY("out", cl_int, (long long), "%lld", host1, expected1);
    free(host0);
    free(host1);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "rusticl", "22.3.6", "llvmpipe (LLVM 15.0.6, 256 bits)");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    alarm(78); /* ends a hang */
    for (int round = 0; round < 9 && !wrong; round++) /* it fails only some of the time */
        run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
