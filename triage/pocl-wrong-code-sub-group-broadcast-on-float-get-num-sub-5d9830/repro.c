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
    const char *source =
        "__attribute__((intel_reqd_sub_group_size(32)))\n"
        "kernel void k(global const float *in0, global const uint *in1, global uint *out0, global int *out1) {\n"
        "    uint x0 = get_global_id(0);\n"
        "    if (1 < (uint)get_sub_group_size()) {\n"
        "        float x1 = sub_group_broadcast(in0[(uint)get_sub_group_local_id() + (uint)get_sub_group_id()], 1u);\n"
        "        out0[x0] += (uint)(as_uint(x1) ^ as_uint(in0[1 + (uint)get_sub_group_id()]));\n"
        "    }\n"
        "    out1[x0] = (uint)get_num_sub_groups() == ((uint)get_local_size(0) + (uint)get_max_sub_group_size() - 1) / (uint)get_max_sub_group_size();\n"
        "}\n";
    cl_program program;
    CREATE(program = clCreateProgramWithSource(context, 1, &source, NULL, &error));
    built(program, clBuildProgram(program, 1, &device, "-cl-std=CL3.0", NULL, NULL));
    static const cl_float init0[] = {-103.625f, -14.125f, 120.375f, -189.125f, 114.875f, -105.375f, -8.875f, -124.625f, 76.375f, 146.875f, -188.125f, -92.875f,
        -116.125f, 139.625f, -29.375f, 192.375f, -166.125f, -19.375f, -215.125f, 245.875f, 35.625f, 73.125f, 144.375f, -245.625f,
        -28.875f, -42.625f, -144.375f, -248.875f, -61.125f, 225.125f, -214.625f, 245.625f, 79.625f, -127.875f, 69.375f, -157.875f,
        86.625f, -205.125f, 69.625f, 122.625f, -160.625f, -81.625f, 9.625f, -56.125f, -21.625f, -108.375f, 72.375f, 43.625f,
        36.125f, 144.625f, 43.125f, 117.375f, -152.625f, 240.375f, 230.375f, 10.375f};
    unsigned char *host0 = array(init0, 224, 0);
    static const cl_uint init1[] = {262143, 0x90abc212u, 0x30c9917e, 26, 0xebc54557u, 1916, 0x476d35d0, 16383, 794, 0xffffc001u, 0xfffffffdu, 0x73933019,
        0xffe00000u, 0x800000, 0x1c594e62, 531, 0xe53631c6u, 0x65ac4959, 44, 0x447615ab, 0xbd84bd2du, 0x9d3465bcu, 4, 0xfffffff8u,
        0x5f80fec0, 1, 0xafe3fb9du, 0x64ed4211, 0x81bd40d7u, 0xfc000000u, 28, 0xfc000001u, 0x5e9ef475, 0xfb5d9facu, 35, 4,
        4, 669, 0x2720f7b, 114, 0, 0xffffffffu, 0xcf35e643u, 0xffffff81u, 8, 84, 0x5c59f36, 25,
        0xff800000u, 13, 0xcc0d84a2u, 532, 0, 0xffc00001u, 8, 0xcc3b8ee2u};
    unsigned char *host1 = array(init1, 224, 0);
    static const cl_uint init2[] = {0xff000000u, 32, 0x42b8b0ab, 15, 0x9ee99428u, 15, 0x23e1e5db, 0xffffdfffu, 314, 481};
    unsigned char *host2 = array(init2, 40, 512);
    unsigned char *host3 = array(NULL, 40, 512);
    unsigned char *host4 = array(NULL, 40, 512);
    unsigned char *host5 = array(NULL, 40, 512);
    cl_command_queue queue0;
    CREATE(queue0 = clCreateCommandQueue(context, device, 0, &error));
    cl_event events[1];
    cl_mem buffer0;
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 224, host0, &error));
    cl_mem buffer1;
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 224, host1, &error));
    cl_mem buffer6;
    CREATE(buffer6 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1064, host2, &error));
    cl_mem buffer2;
    CREATE(buffer2 = clCreateSubBuffer(buffer6, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){512, 40}, &error));
    cl_mem buffer7;
    CREATE(buffer7 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1064, host3, &error));
    cl_mem buffer3;
    CREATE(buffer3 = clCreateSubBuffer(buffer7, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){512, 40}, &error));
    cl_kernel kernel0;
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof(cl_mem), &buffer0));
    CHECK(clSetKernelArg(kernel0, 1, sizeof(cl_mem), &buffer1));
    CHECK(clSetKernelArg(kernel0, 2, sizeof(cl_mem), &buffer2));
    CHECK(clSetKernelArg(kernel0, 3, sizeof(cl_mem), &buffer3));
    CHECK(clEnqueueNDRangeKernel(queue0, kernel0, 1, NULL, (size_t[]){10}, (size_t[]){5}, 0, NULL, &events[0]));
    CHECK(clFinish(queue0));
    succeeded(events, 1);
    CHECK(clEnqueueReadBuffer(queue0, buffer6, CL_TRUE, 0, 1064, host4, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue0, buffer7, CL_TRUE, 0, 1064, host5, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer3));
    CHECK(clReleaseMemObject(buffer7));
    CHECK(clReleaseMemObject(buffer2));
    CHECK(clReleaseMemObject(buffer6));
    CHECK(clReleaseMemObject(buffer1));
    CHECK(clReleaseMemObject(buffer0));
    CHECK(clReleaseKernel(kernel0));
    CHECK(clReleaseCommandQueue(queue0));
    CHECK(clReleaseProgram(program));
    static const cl_uint expected4[] = {0xff000000u, 32, 0x42b8b0ab, 15, 0x9ee99428u, 15, 0x23e1e5db, 0xffffdfffu, 314, 481};
    COMPARE("out0", cl_uint, (unsigned long long), "%llu", host4, 512, expected4, NULL, NULL, 0u, 0.0, 0.0);
    static const cl_int expected5[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    COMPARE("out1", cl_int, (long long), "%lld", host5, 512, expected5, NULL, NULL, 0u, 0.0, 0.0);
    free(host0);
    free(host1);
    free(host2);
    free(host3);
    free(host4);
    free(host5);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
        setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Portable Computing Language", "7.1", "cpu-haswell-AMD EPYC");
    require(property(CL_DEVICE_ENDIAN_LITTLE), "a little-endian device");
    require(claims("__opencl_c_subgroups"), "sub-groups");
    require(claims("cl_intel_required_subgroup_size"), "required-sub-group-size");
    require(speaks(3) && !mentions(CL_DEVICE_VERSION, "OpenCL 1."), "CL3.0");
    require(property(CL_DEVICE_MAX_WORK_GROUP_SIZE) >= 5, "larger groups");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong;
}
