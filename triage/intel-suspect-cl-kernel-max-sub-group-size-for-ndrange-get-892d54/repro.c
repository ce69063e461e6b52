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
static cl_event event2;
static cl_kernel kernel0;
static cl_mem buffer0;
static cl_program program;
static cl_uint value_in_the_kernel3;
static size_t answer4, answer_size5;
static _Alignas(4096) cl_uint host0[1];
static _Alignas(4096) cl_uint host1[1];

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

static void expect(int holds, const char *subject, long long actual, const char *demand) {
    if (holds) return;
    printf("%s: expected %s, got %lld\n", subject, demand, actual);
    _exit(1);
}
#define STATUS(subject, expected, call) (error = (call), expect(error == expected, subject, error, #expected))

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
    /* kernel.spv */
    static const cl_uint module[] = {0x7230203, 65536, 393230, 32, 0, 131089, 4, 131089, 5, 131089, 6, 131089,
        11, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2, 2, 393231, 6, 12,
        107, 4, 8, 196611, 3, 300000, 655365, 4, 0x70735f5f, 0x5f767269, 0x6c697542, 0x536e4974,
        0x72676275, 0x4d70756f, 0x69537861, 25978, 720901, 8, 0x70735f5f, 0x5f767269, 0x6c697542, 0x476e4974, 0x61626f6c, 0x766e496c,
        0x7461636f, 0x496e6f69, 100, 524293, 18, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 786503,
        4, 41, 0x70735f5f, 0x5f767269, 0x6c697542, 0x536e4974, 0x72676275, 0x4d70756f, 0x69537861, 25978, 1, 196679,
        4, 22, 262215, 4, 11, 37, 852039, 8, 41, 0x70735f5f, 0x5f767269, 0x6c697542,
        0x476e4974, 0x61626f6c, 0x766e496c, 0x7461636f, 0x496e6f69, 100, 1, 196679, 8, 22, 262215, 8,
        11, 28, 262215, 13, 44, 4, 262215, 16, 44, 8, 655431, 18,
        41, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 0, 262215, 19, 44, 4,
        262215, 22, 44, 8, 262165, 2, 32, 0, 262165, 5, 64, 0,
        327723, 5, 27, 0, 0, 262176, 3, 1, 2, 262167, 6, 5,
        3, 262176, 7, 1, 6, 131091, 9, 262176, 10, 5, 2, 262177,
        11, 9, 10, 262176, 15, 7, 10, 131092, 28, 262203, 3, 4,
        1, 262203, 7, 8, 1, 196649, 28, 29, 327734, 9, 12, 2,
        11, 196663, 10, 13, 131320, 14, 262203, 15, 16, 7, 327742, 16,
        13, 2, 8, 393277, 10, 17, 16, 2, 8, 327737, 9, 20,
        18, 17, 65789, 65592, 327734, 9, 18, 2, 11, 196663, 10, 19,
        131320, 21, 262203, 15, 22, 7, 327742, 22, 19, 2, 8, 393277,
        2, 23, 4, 2, 4, 393277, 10, 24, 22, 2, 8, 393277,
        6, 25, 8, 2, 32, 327761, 5, 26, 25, 0, 393385, 5,
        30, 29, 26, 27, 327750, 10, 31, 24, 30, 327742, 31, 23,
        2, 4, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 1072, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL3.0 -cl-opt-disable", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host0, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, &event2));
    CHECK(clWaitForEvents(1, (cl_event[]){event2}));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, sizeof value_in_the_kernel3, &value_in_the_kernel3, 0, NULL, NULL));
    STATUS("CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE", CL_SUCCESS, clGetKernelSubGroupInfo(kernel0, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 1 * sizeof(size_t), (size_t[]){1}, sizeof answer4, &answer4, &answer_size5));
    expect(answer4 == value_in_the_kernel3, "CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE", answer4, "the value in the kernel");
    expect(answer_size5 == sizeof answer4, "The size of CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE", answer_size5, "the size of its type");
    CHECK(clFinish(queue1));
    succeeded((cl_event[]){event2}, 1);
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 4, host1, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer0));
    CHECK(clReleaseKernel(kernel0));
    CHECK(clReleaseCommandQueue(queue1));
    CHECK(clReleaseProgram(program));
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    require(claims("__opencl_c_subgroups"), "sub-groups");
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    require(speaks(3) && !mentions(CL_DEVICE_VERSION, "OpenCL 1."), "CL3.0");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
