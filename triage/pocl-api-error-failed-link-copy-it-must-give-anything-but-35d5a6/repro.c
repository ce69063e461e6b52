/* Build with `cc repro.c -o repro -lOpenCL`; run as `./repro [part of a platform's or device's name]`.
 * Exits 0 if the driver is right, 1 if it is wrong, and 77 if it cannot run this case. */
#define _XOPEN_SOURCE 700
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS 1
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static cl_device_id device;
static cl_context context;
static cl_int error, wrong;
static _Atomic int calls3[2];
static cl_command_queue queue1;
static cl_event event2;
static cl_int program_build_status5;
static cl_mem buffer0, buffer1;
static cl_program unit1, unit2, program;
static size_t log_size4;
static _Alignas(4096) cl_uint host0[1];
static _Alignas(4096) cl_uint host1[1];
static _Alignas(4096) cl_uint host2[1];
static _Alignas(4096) cl_uint host3[1];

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

static void expect(int holds, const char *subject, long long actual, const char *demand) {
    if (holds) return;
    printf("%s: expected %s, got %lld\n", subject, demand, actual);
    _exit(1);
}

static void await(_Atomic int *calls, int seconds) {
    for (long i = 0; i < 1000L * seconds && !*calls; i++) nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static void CL_CALLBACK on_program(cl_program object, void *counter) {
    (void)object;
    ++*(_Atomic int *)counter;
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

static void run(void) {
    const char *source1 =
        "int missing(int);\n"
        "kernel void k(global int *out) { out[0] = missing(out[1]); }\n";
    const char *source2 =
        "\n";
    CREATE(unit1 = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clCompileProgram(unit1, 1, &device, "", 0, NULL, NULL, NULL, NULL));
    calls3[0] = 0;
    unit2 = clLinkProgram(context, 1, &device, "", 1, (cl_program[]){unit1}, on_program, calls3, &error);
    (void)error;
    expect(unit2 != NULL, "A link with a callback and an undefined function", (size_t)(unit2), "anything but NULL");
    await(calls3, 3600);
    CHECK(clGetProgramBuildInfo(unit2, device, CL_PROGRAM_BUILD_STATUS, sizeof program_build_status5, &program_build_status5, NULL));
    expect(program_build_status5 == CL_BUILD_ERROR, "CL_PROGRAM_BUILD_STATUS after a link with an undefined function", program_build_status5, "CL_BUILD_ERROR");
    CHECK(clGetProgramBuildInfo(unit2, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &log_size4));
    expect(log_size4 >= 1, "The size of the log after a link with an undefined function", log_size4, "at least 1");
    CHECK(clReleaseProgram(unit1));
    CHECK(clReleaseProgram(unit2));
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source2}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host1, &error));
    CHECK(clEnqueueCopyBuffer(queue1, buffer1, buffer0, 0, 0, 3, 0, NULL, &event2));
    CHECK(clFinish(queue1));
    succeeded((cl_event[]){event2}, 1);
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 4, host2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1, buffer1, CL_TRUE, 0, 4, host3, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer1));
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
    require(property(CL_DEVICE_LINKER_AVAILABLE), "linker");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
