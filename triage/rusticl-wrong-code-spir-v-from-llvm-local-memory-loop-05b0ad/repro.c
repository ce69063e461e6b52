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
#include <unistd.h>

static cl_device_id device;
static cl_context context;
static cl_int error;
static int wrong;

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

static void built(cl_program program, cl_int status) {
    static char log[1 << 20];
    if (status == CL_SUCCESS) return;
    if (program) clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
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
    static const cl_uint module[] = {0x7230203, 66048, 0x2b0017, 88, 0, 131089, 6, 131089, 4, 131089, 22, 131089,
        11, 131089, 39, 131089, 5, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2,
        2, 262159, 6, 28, 107, 196624, 28, 31, 196611, 3, 102000, 196613,
        28, 107, 262149, 24, 0x69742e6b, 25964, 524293, 35, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b,
        0x706d695f, 27487, 262215, 27, 44, 2, 262215, 24, 44, 2, 196679, 25,
        22, 262215, 34, 44, 2, 655431, 35, 41, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b,
        0x706d695f, 27487, 0, 196679, 26, 22, 262165, 2, 8, 0, 262176, 3,
        5, 2, 131091, 4, 262177, 5, 4, 3, 262176, 6, 4, 2,
        262165, 7, 16, 0, 262176, 8, 4, 7, 262165, 9, 64, 0,
        262165, 10, 32, 0, 262187, 10, 11, 74, 262172, 12, 7, 11,
        262176, 13, 4, 12, 262187, 10, 14, 72, 262172, 15, 2, 14,
        262176, 16, 0, 15, 196654, 15, 17, 262176, 18, 0, 2, 327723,
        9, 19, 74, 0, 262187, 7, 20, 1, 327723, 9, 21, 2,
        0, 327723, 9, 22, 72, 0, 327723, 9, 23, 4, 0, 262203,
        13, 24, 4, 327739, 16, 25, 0, 17, 327739, 16, 26, 0,
        17, 327734, 4, 28, 0, 5, 196663, 3, 27, 131320, 41, 262268,
        6, 29, 24, 327750, 6, 30, 29, 23, 262268, 18, 31, 25,
        393280, 30, 31, 22, 2, 2, 327750, 6, 32, 29, 21, 262268,
        8, 33, 32, 327742, 33, 20, 2, 2, 393280, 27, 32, 19,
        2, 2, 65789, 65592, 327734, 4, 35, 1, 5, 196663, 3, 34,
        131320, 42, 262268, 6, 36, 24, 327750, 6, 37, 36, 23, 262268,
        18, 38, 26, 393280, 37, 38, 22, 2, 2, 327750, 6, 39,
        36, 21, 262268, 8, 40, 39, 327742, 40, 20, 2, 2, 393280,
        34, 39, 19, 2, 2, 65789, 65592};
    cl_program program;
    CREATE(program = clCreateProgramWithIL(context, module, sizeof module, &error));
    built(program, clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    unsigned char *host0 = array(NULL, 128, 0);
    unsigned char *host1 = array(NULL, 128, 0);
    cl_command_queue queue0;
    CREATE(queue0 = clCreateCommandQueue(context, device, 0, &error));
    cl_event events[1];
    cl_mem buffer0;
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 128, host0, &error));
    cl_kernel kernel0;
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof(cl_mem), &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue0, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, &events[0]));
    CHECK(clFinish(queue0));
    succeeded(events, 1);
    CHECK(clEnqueueReadBuffer(queue0, buffer0, CL_TRUE, 0, 128, host1, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer0));
    CHECK(clReleaseKernel(kernel0));
    CHECK(clReleaseCommandQueue(queue0));
    CHECK(clReleaseProgram(program));
    static const cl_ushort expected1[] = {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0};
    COMPARE("out", cl_ushort, (unsigned long long), "%llu", host1, 0, expected1, NULL, NULL, 0u, 0.0, 0.0);
    free(host0);
    free(host1);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
        setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    pick_device(argc > 1 ? argv[1] : "rusticl", "26.2.6-1", "llvmpipe (LLVM 22.1.8, 256 bits)");
    require(property(CL_DEVICE_ENDIAN_LITTLE), "a little-endian device");
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong;
}
