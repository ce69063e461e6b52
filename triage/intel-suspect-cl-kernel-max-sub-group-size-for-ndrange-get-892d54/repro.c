/* Build with `cc repro.c -o repro -lOpenCL`; run as `./repro [part of a platform's or device's name]`.
 * Exits 0 if the driver is right, 1 if it is wrong, and 77 if it cannot run this case. */
#define _XOPEN_SOURCE 700
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static cl_device_id device;
static cl_context context;
static cl_int error;
static int wrong;
static cl_command_queue queue1;
static cl_event event2;
static cl_kernel kernel0;
static cl_mem buffer0;
static cl_program program;
static cl_uint value_in_the_kernel3;
static size_t answer4, answer_size5;
static unsigned char *host0, *host1;

static void check(cl_int status, const char *call) {
    if (status == CL_SUCCESS) return;
    printf("%s: expected CL_SUCCESS, got %d\n", call, status);
    _exit(1); /* exit handlers could race with commands still running */
}
#define CHECK(call) check(call, #call)
#define CREATE(call) ((call), check(error, #call))

static void require(int holds, const char *what) {
    if (holds) return;
    printf("cannot run: this case needs %s\n", what);
    exit(77);
}

/* Takes the device whose description holds `wanted`, or else the only one. */
static void pick_device(const char *wanted, const char *version, const char *model) {
    cl_platform_id platforms[32];
    cl_uint platform_count = 0, seen = 0;
    int best = -1;
    char chosen[2048] = "";
    require(clGetPlatformIDs(32, platforms, &platform_count) == CL_SUCCESS, "an OpenCL platform");
    for (cl_uint p = 0; p < platform_count && p < 32; p++) {
        cl_device_id devices[32];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 32, devices, &count) != CL_SUCCESS) continue;
        for (cl_uint d = 0; d < count && d < 32; d++, seen++) {
            char platform[512], name[512], driver[512], text[2048];
            CHECK(clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform, platform, NULL));
            CHECK(clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL));
            CHECK(clGetDeviceInfo(devices[d], CL_DRIVER_VERSION, sizeof driver, driver, NULL));
            snprintf(text, sizeof text, "%s, %s, driver %s", platform, name, driver);
            int score = strstr(text, wanted) ? 1 + 2 * !strcmp(driver, version) + !strcmp(name, model) : 0;
            if (score <= best) continue;
            best = score;
            device = devices[d];
            strcpy(chosen, text);
        }
    }
    require(best > 0 || seen == 1, "the affected device, or another named as an argument");
    printf("%s\n", chosen);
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

static void built(cl_program program, cl_device_id target, cl_int status) {
    static char log[1 << 20];
    if (status == CL_SUCCESS) return;
    if (program) clGetProgramBuildInfo(program, target, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    printf("expected the program to build, got %d:\n%s\n", status, log);
    exit(1);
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

/* Whether two values that differ are close enough. Floats are counted in steps by value, so the zeros are one. */
static inline int tolerated(long double want, long double got, cl_ulong want_bits, cl_ulong got_bits, size_t size,
                            cl_ulong ulps, double rtol, double atol) {
    if (!ulps && !rtol && !atol) return 0;
    if (!isfinite(want) || !isfinite(got)) return isinf(atol);
    cl_ulong sign = 1ull << (8 * size - 1), a = want_bits & ~sign, b = got_bits & ~sign;
    cl_ulong steps = (want_bits ^ got_bits) & sign ? a + b : a > b ? a - b : b - a;
    return (ulps && steps <= ulps) || (want > got ? want - got : got - want) <= atol + rtol * (want < 0 ? -want : want);
}

/* `known` has a bit for each byte of an element that has one right value; without it all have.
 * `bounds` has the least and the greatest right value of each element that has several. */
#define COMPARE(name, type, shown, format, memory, margin, expected, known, bounds, ulps, rtol, atol) do { \
    const double *ends = bounds; \
    const unsigned char *mask = known, *actual = memory + margin; \
    size_t differing = 0; \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) { \
        type want, got; \
        cl_ulong want_bits = 0, got_bits = 0, bits = 0; \
        memcpy(&want, (const char *)expected + i * sizeof want, sizeof want); \
        memcpy(&got, actual + i * sizeof got, sizeof got); \
        memcpy(&want_bits, &want, sizeof want); \
        memcpy(&got_bits, &got, sizeof got); \
        for (size_t byte = 0; byte < sizeof got; byte++) \
            if (!mask || mask[i] >> byte & 1) bits |= 0xFFull << 8 * byte; \
        want_bits &= bits, got_bits &= bits; \
        if (want_bits == got_bits || tolerated(shown(want), shown(got), want_bits, got_bits, sizeof got, ulps, rtol, atol)) continue; \
        if (ends && ends[2 * i] <= (double)shown(got) && (double)shown(got) <= ends[2 * i + 1]) continue; \
        if (isnan((double)shown(want)) && isnan((double)shown(got)) && bits + 1 == 2ull << (8 * sizeof got - 1)) continue; \
        if (differing++ < 8) printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(want), shown(got)); \
    } \
    for (size_t i = 0; i != margin; i++) \
        if (memory[i] != 0xA5 || actual[sizeof expected + i] != 0xA5) { \
            printf("%s: expected no write outside it, got one\n", name); \
            differing++; \
            break; \
        } \
    wrong |= differing > 0; \
} while (0)

static void run(void) {
    /* kernel.spv */
    static const cl_uint module[] = {0x7230203, 65536, 393230, 26, 0, 131089, 4, 131089, 5, 131089, 6, 131089,
        11, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2, 2, 393231, 6, 22,
        107, 4, 8, 196611, 3, 300000, 655365, 4, 0x70735f5f, 0x5f767269, 0x6c697542, 0x536e4974,
        0x72676275, 0x4d70756f, 0x69537861, 25978, 720901, 8, 0x70735f5f, 0x5f767269, 0x6c697542, 0x476e4974, 0x61626f6c, 0x766e496c,
        0x7461636f, 0x496e6f69, 100, 196613, 12, 107, 786503, 4, 41, 0x70735f5f, 0x5f767269, 0x6c697542,
        0x536e4974, 0x72676275, 0x4d70756f, 0x69537861, 25978, 1, 196679, 4, 22, 262215, 4, 11,
        37, 852039, 8, 41, 0x70735f5f, 0x5f767269, 0x6c697542, 0x476e4974, 0x61626f6c, 0x766e496c, 0x7461636f, 0x496e6f69,
        100, 1, 196679, 8, 22, 262215, 8, 11, 28, 327751, 12, 41,
        107, 0, 262215, 13, 44, 4, 262215, 16, 44, 8, 262215, 23,
        44, 4, 262165, 2, 32, 0, 262165, 5, 64, 0, 262176, 3,
        1, 2, 262167, 6, 5, 3, 262176, 7, 1, 6, 131091, 9,
        262176, 10, 5, 2, 262177, 11, 9, 10, 262176, 15, 7, 10,
        262203, 3, 4, 1, 262203, 7, 8, 1, 327734, 9, 12, 2,
        11, 196663, 10, 13, 131320, 14, 262203, 15, 16, 7, 327742, 16,
        13, 2, 8, 393277, 2, 17, 4, 2, 4, 393277, 10, 18,
        16, 2, 8, 393277, 6, 19, 8, 2, 32, 327761, 5, 20,
        19, 0, 327750, 10, 21, 18, 20, 327742, 21, 17, 2, 4,
        65789, 65592, 327734, 9, 22, 2, 11, 196663, 10, 23, 131320, 24,
        327737, 9, 25, 12, 23, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 892, &error));
    built(program, device, clBuildProgram(program, 1, &device, "-cl-std=CL3.0 -cl-opt-disable", NULL, NULL));
    host0 = array(NULL, 4, 0);
    host1 = array(NULL, 4, 0);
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
    free(host0);
    free(host1);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
        setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "AMD EPYC");
    require(property(CL_DEVICE_ENDIAN_LITTLE), "a little-endian device");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    require(claims("__opencl_c_subgroups"), "sub-groups");
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    require(speaks(3) && !mentions(CL_DEVICE_VERSION, "OpenCL 1."), "CL3.0");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong;
}
