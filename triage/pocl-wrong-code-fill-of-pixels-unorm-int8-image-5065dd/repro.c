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
static cl_mem image0;
static cl_program program;
static _Alignas(4096) cl_uchar host0[64];
static _Alignas(4096) cl_uchar host1[64];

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

static int has_format(cl_mem_flags flags, cl_mem_object_type type, cl_channel_order order, cl_channel_type channel) {
    static cl_image_format formats[1024];
    cl_uint count = 0;
    clGetSupportedImageFormats(context, flags, type, 1024, formats, &count);
    for (cl_uint i = 0; i < count && i < 1024; i++)
        if (formats[i].image_channel_order == order && formats[i].image_channel_data_type == channel) return 1;
    return 0;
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
        "\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(image0 = clCreateImage(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &(cl_image_format){.image_channel_order = CL_RGBA, .image_channel_data_type = CL_UNORM_INT8}, &(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 8}, host0, &error));
    _Alignas(128) unsigned char bytes2[] = {0, 0, 0, 192, 190, 189, 125, 63, 0, 192, 113, 65,
        0, 0, 128, 63};
    CHECK(clEnqueueFillImage(queue1, image0, bytes2, (size_t[]){0, 0, 0}, (size_t[]){1, 1, 1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadImage(queue1, image0, CL_TRUE, (size_t[]){0, 0, 0}, (size_t[]){2, 8, 1}, 0, 0, host1, 0, NULL, NULL));
    static const cl_uchar expected1[] = {0, 253, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0};
    static const cl_uchar known1[] = {0, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
        1, 1, 1, 1};
    COMPARE_LOOSELY("buffer", cl_uchar, (unsigned long long), "%llu", host1, expected1, known1, NULL, 0u, 0.0, 0.0);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Portable Computing Language", "7.1", "cpu-skylake-avx512-Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(property(CL_DEVICE_IMAGE_SUPPORT), "images");
    require(has_format(CL_MEM_READ_WRITE, 0x10f1, CL_RGBA, CL_UNORM_INT8), "another image format");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
