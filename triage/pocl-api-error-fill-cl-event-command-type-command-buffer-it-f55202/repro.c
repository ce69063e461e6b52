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
static cl_event event5;
static cl_mem buffer0;
static cl_program program;
static cl_uint sync_point4, answer6;
static size_t answer_size7;
static void *command_buffer3;
static _Alignas(4096) cl_uint host0[1];
static _Alignas(4096) cl_uint host1[1];
static void *(*clCreateCommandBufferKHR)(cl_uint, const void *, const void *, cl_int *);
static cl_int (*clCommandFillBufferKHR)(const void *, const void *, const void *, const void *, const void *, size_t, size_t, size_t, cl_uint, const void *, const void *, const void *);
static cl_int (*clFinalizeCommandBufferKHR)(const void *);
static cl_int (*clEnqueueCommandBufferKHR)(cl_uint, const void *, const void *, cl_uint, const void *, const void *);
static cl_int (*clReleaseCommandBufferKHR)(const void *);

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

static cl_version version_of(const char *extension) {
    static cl_name_version all[256];
    clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof all, all, NULL);
    for (int i = 0; i < 256; i++)
        if (!strcmp(all[i].name, extension)) return all[i].version;
    return 0;
}

static void expect(int holds, const char *subject, long long actual, const char *demand) {
    if (holds) return;
    printf("%s: expected %s, got %lld\n", subject, demand, actual);
    _exit(1);
}
#define STATUS(subject, expected, call) (error = (call), expect(error == expected, subject, error, #expected))

static void *extension(const char *name) {
    void *function = clGetExtensionFunctionAddressForPlatform((cl_platform_id)(size_t)property(CL_DEVICE_PLATFORM), name);
    require(function != NULL, name);
    return function;
}
#define LOOK_UP(function) (*(void **)&function = extension(#function))

/* clFinish succeeds even if a command failed, which only its event tells. */
static void succeeded(const cl_event *events, int count) {
    for (int i = 0; i < count; i++) {
        cl_int status;
        CHECK(clGetEventInfo(events[i], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
        check(status < 0 ? status : CL_SUCCESS, "a command's execution status");
        CHECK(clReleaseEvent(events[i]));
    }
}

static void run(void) {
    const char *source1 =
        "\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host0, &error));
    CREATE(queue2 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(command_buffer3 = clCreateCommandBufferKHR(1, (cl_command_queue[]){queue2}, NULL, &error));
    _Alignas(128) unsigned char bytes2[] = {49};
    CHECK(clCommandFillBufferKHR(command_buffer3, NULL, NULL, buffer0, bytes2, 1, 0, 1, 0, NULL, &sync_point4, NULL));
    CHECK(clFinalizeCommandBufferKHR(command_buffer3));
    CHECK(clEnqueueCommandBufferKHR(0, NULL, command_buffer3, 0, NULL, &event5));
    CHECK(clFlush(queue2));
    STATUS("CL_EVENT_COMMAND_TYPE", CL_SUCCESS, clGetEventInfo(event5, CL_EVENT_COMMAND_TYPE, sizeof answer6, &answer6, &answer_size7));
    expect(answer6 == 0x12a8 /* CL_COMMAND_COMMAND_BUFFER_KHR */, "CL_EVENT_COMMAND_TYPE", answer6, "CL_COMMAND_COMMAND_BUFFER_KHR");
    expect(answer_size7 == sizeof answer6, "The size of CL_EVENT_COMMAND_TYPE", answer_size7, "the size of its type");
    CHECK(clFinish(queue1));
    CHECK(clFinish(queue2));
    succeeded((cl_event[]){event5}, 1);
    CHECK(clReleaseCommandBufferKHR(command_buffer3));
    CHECK(clReleaseCommandQueue(queue2));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 4, host1, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer0));
    CHECK(clReleaseCommandQueue(queue1));
    CHECK(clReleaseProgram(program));
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Portable Computing Language", "7.1", "cpu-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(claims("cl_khr_command_buffer") && version_of("cl_khr_command_buffer") >= 0x9005, "command-buffers");
    LOOK_UP(clCreateCommandBufferKHR);
    LOOK_UP(clCommandFillBufferKHR);
    LOOK_UP(clFinalizeCommandBufferKHR);
    LOOK_UP(clEnqueueCommandBufferKHR);
    LOOK_UP(clReleaseCommandBufferKHR);
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
