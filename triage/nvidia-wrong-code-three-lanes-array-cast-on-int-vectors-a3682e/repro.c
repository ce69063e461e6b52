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
static cl_mem buffer0;
static cl_program program;
static _Alignas(4096) cl_uint host0[4];
static _Alignas(4096) cl_uint host1[4];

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
#define COMPARE_LOOSELY(name, type, shown, format, memory, expected, known, bounds, ulps, rtol, atol) do { \
    const double *ends = bounds; \
    const unsigned char *mask = known, *actual = (unsigned char *)(memory); \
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
        if (wrong++ < 8) printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(want), shown(got)); \
    } \
} while (0)

static void run(void) {
    const char *source1 =
        "kernel void k(global uint3 *out) {\n"
        "    int3 a[2] = {(int3)(1), (int3)(1)};\n"
        "    out[0] = convert_uint3(a[1]);\n"
        "}\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2 -cl-opt-disable", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 16, host0, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 16, host1, 0, NULL, NULL));
    static const cl_uint expected1[] = {1, 1, 1, 0};
    static const cl_uchar known1[] = {15, 15, 15, 0};
    COMPARE_LOOSELY("out", cl_uint, (unsigned long long), "%llu", host1, expected1, known1, NULL, 0u, 0.0, 0.0);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "NVIDIA CUDA", "580.178.04", "NVIDIA H200");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
