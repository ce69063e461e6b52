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
static cl_context context_of_sub_devices;
static cl_device_id sub_device[2];
static cl_event event3, event5, event6;
static cl_mem buffer0, buffer1;
static cl_program program;
static unsigned char *host0, *host1, *host2, *host3, *host4, *mapped4, *mapped7;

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
        "\n";
    static const cl_uint host0_init[] = {202, 8, 101, 0x3ffffff, 257, 0xa6158c05u, 0xffffffffu, 0x8b71ce80u};
    CHECK(clCreateSubDevices(device, (cl_device_partition_property[]){CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0}, 2, sub_device, NULL));
    CREATE(context_of_sub_devices = clCreateContext(NULL, 2, sub_device, NULL, NULL, &error));
    CREATE(program = clCreateProgramWithSource(context_of_sub_devices, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 2, sub_device, "-cl-std=CL1.2", NULL, NULL));
    host0 = array(host0_init, 32, 0);
    host1 = array(NULL, 4, 0);
    host2 = array(NULL, 4, 0);
    host3 = array(NULL, 4, 0);
    host4 = array(NULL, 32, 0);
    CREATE(queue1 = clCreateCommandQueue(context_of_sub_devices, sub_device[0], 0, &error));
    CREATE(queue2 = clCreateCommandQueue(context_of_sub_devices, sub_device[1], 0, &error));
    CREATE(buffer0 = clCreateBuffer(context_of_sub_devices, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 32, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context_of_sub_devices, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host1, &error));
    CREATE(mapped4 = clEnqueueMapBuffer(queue1, buffer1, CL_TRUE, CL_MAP_READ, 0, 1, 0, NULL, NULL, &error));
    memcpy(host3, mapped4, 1);
    CHECK(clEnqueueUnmapMemObject(queue1, buffer1, mapped4, 0, NULL, &event3));
    CHECK(clFlush(queue1));
    CHECK(clEnqueueCopyBuffer(queue2, buffer0, buffer0, 28, 0, 1, 0, NULL, &event5));
    CHECK(clFlush(queue2));
    CREATE(mapped7 = clEnqueueMapBuffer(queue2, buffer1, CL_TRUE, CL_MAP_WRITE, 0, 3, 1, (cl_event[]){event3}, NULL, &error));
    memcpy(mapped7, host2, 3);
    CHECK(clEnqueueUnmapMemObject(queue2, buffer1, mapped7, 0, NULL, &event6));
    CHECK(clFlush(queue2));
    CHECK(clFinish(queue1));
    CHECK(clFinish(queue2));
    succeeded((cl_event[]){event3, event5, event6}, 3);
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 32, host4, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer1));
    CHECK(clReleaseMemObject(buffer0));
    CHECK(clReleaseCommandQueue(queue1));
    CHECK(clReleaseCommandQueue(queue2));
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseContext(context_of_sub_devices));
    CHECK(clReleaseDevice(sub_device[0]));
    CHECK(clReleaseDevice(sub_device[1]));
    static const cl_uint expected4[] = {128, 8, 101, 0x3ffffff, 257, 0xa6158c05u, 0xffffffffu, 0x8b71ce80u};
    COMPARE_EXACTLY("buffer0", cl_uint, (unsigned long long), "%llu", host4, expected4);
    free(host0);
    free(host1);
    free(host2);
    free(host3);
    free(host4);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(property(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) >= 2, "sub-devices");
    alarm(80); /* ends a hang */
    for (int round = 0; round < 10 && !wrong; round++) /* it fails only some of the time */
        run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
