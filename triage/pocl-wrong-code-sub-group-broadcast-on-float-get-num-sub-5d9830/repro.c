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
static cl_int error, wrong;
static cl_command_queue queue1;
static cl_kernel kernel0;
static cl_mem buffer0, buffer1, buffer6, buffer2, buffer7, buffer3;
static cl_program program;
static unsigned char *host2, *host3, *host4, *host5;
static _Alignas(4096) cl_float host0[56] = {-103.625f, -14.125f, 120.375f, -189.125f, 114.875f, -105.375f, -8.875f, -124.625f, 76.375f, 146.875f, -188.125f, -92.875f,
        -116.125f, 139.625f, -29.375f, 192.375f, -166.125f, -19.375f, -215.125f, 245.875f, 35.625f, 73.125f, 144.375f, -245.625f,
        -28.875f, -42.625f, -144.375f, -248.875f, -61.125f, 225.125f, -214.625f, 245.625f, 79.625f, -127.875f, 69.375f, -157.875f,
        86.625f, -205.125f, 69.625f, 122.625f, -160.625f, -81.625f, 9.625f, -56.125f, -21.625f, -108.375f, 72.375f, 43.625f,
        36.125f, 144.625f, 43.125f, 117.375f, -152.625f, 240.375f, 230.375f, 10.375f};
static _Alignas(4096) cl_uint host1[56] = {262143, 0x90abc212u, 0x30c9917e, 26, 0xebc54557u, 1916, 0x476d35d0, 16383, 794, 0xffffc001u, 0xfffffffdu, 0x73933019,
        0xffe00000u, 0x800000, 0x1c594e62, 531, 0xe53631c6u, 0x65ac4959, 44, 0x447615ab, 0xbd84bd2du, 0x9d3465bcu, 4, 0xfffffff8u,
        0x5f80fec0, 1, 0xafe3fb9du, 0x64ed4211, 0x81bd40d7u, 0xfc000000u, 28, 0xfc000001u, 0x5e9ef475, 0xfb5d9facu, 35, 4,
        4, 669, 0x2720f7b, 114, 0, 0xffffffffu, 0xcf35e643u, 0xffffff81u, 8, 84, 0x5c59f36, 25,
        0xff800000u, 13, 0xcc0d84a2u, 532, 0, 0xffc00001u, 8, 0xcc3b8ee2u};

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

/* Aligned host memory: `size` bytes from `init` or of zeros, between two margins of guard bytes. */
static unsigned char *array(const void *init, size_t size, size_t margin) {
    unsigned char *memory = aligned_alloc(4096, (size + 2 * margin + 4095) / 4096 * 4096);
    require(memory != NULL, "more host memory");
    memset(memory, 0xA5, size + 2 * margin);
    if (init) memcpy(memory + margin, init, size);
    else memset(memory + margin, 0, size);
    return memory;
}

static void check_guards(const char *name, const unsigned char *memory, size_t size, size_t margin) {
    for (size_t i = 0; i < margin; i++)
        if ((memory[i] != 0xA5 || memory[margin + size + i] != 0xA5) && wrong++ < 8)
            printf("%s: expected no write outside it, got one\n", name);
}

#define COMPARE_EXACTLY(name, type, shown, format, actual, expected) \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) \
        if (memcmp((type *)(actual) + i, expected + i, sizeof(type)) && wrong++ < 8) \
            printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(expected[i]), shown(((type *)(actual))[i]))

static void run(void) {
    const char *source1 =
        "__attribute__((intel_reqd_sub_group_size(32)))\n"
        "kernel void k(global const float *in0, global const uint *in1, global uint *out0, global int *out1) {\n"
        "    uint x0 = get_global_id(0);\n"
        "    if (1 < (uint)get_sub_group_size()) {\n"
        "        float x1 = sub_group_broadcast(in0[(uint)get_sub_group_local_id() + (uint)get_sub_group_id()], 1u);\n"
        "        out0[x0] += (uint)(as_uint(x1) ^ as_uint(in0[1 + (uint)get_sub_group_id()]));\n"
        "    }\n"
        "    out1[x0] = (uint)get_num_sub_groups() == ((uint)get_local_size(0) + (uint)get_max_sub_group_size() - 1) / (uint)get_max_sub_group_size();\n"
        "}\n";
    static const cl_uint host2_init[] = {0xff000000u, 32, 0x42b8b0ab, 15, 0x9ee99428u, 15, 0x23e1e5db, 0xffffdfffu, 314, 481};
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL3.0", NULL, NULL));
    host2 = array(host2_init, 40, 512);
    host3 = array(NULL, 40, 512);
    host4 = array(NULL, 40, 512);
    host5 = array(NULL, 40, 512);
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 224, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 224, host1, &error));
    CREATE(buffer6 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1064, host2, &error));
    CREATE(buffer2 = clCreateSubBuffer(buffer6, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 40}, &error));
    CREATE(buffer7 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1064, host3, &error));
    CREATE(buffer3 = clCreateSubBuffer(buffer7, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 40}, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clSetKernelArg(kernel0, 1, sizeof buffer1, &buffer1));
    CHECK(clSetKernelArg(kernel0, 2, sizeof buffer2, &buffer2));
    CHECK(clSetKernelArg(kernel0, 3, sizeof buffer3, &buffer3));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){10}, (size_t[]){5}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer6, CL_TRUE, 0, 1064, host4, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1, buffer7, CL_TRUE, 0, 1064, host5, 0, NULL, NULL));
    static const cl_uint expected4[] = {0xff000000u, 32, 0x42b8b0ab, 15, 0x9ee99428u, 15, 0x23e1e5db, 0xffffdfffu, 314, 481};
    COMPARE_EXACTLY("out0", cl_uint, (unsigned long long), "%llu", host4 + 512, expected4);
    check_guards("out0", host4, 40, 512);
    static const cl_int expected5[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    COMPARE_EXACTLY("out1", cl_int, (long long), "%lld", host5 + 512, expected5);
    check_guards("out1", host5, 40, 512);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Portable Computing Language", "7.1", "cpu-skylake-avx512-AMD EPYC");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(claims("__opencl_c_subgroups"), "sub-groups");
    require(claims("cl_intel_required_subgroup_size"), "required-sub-group-size");
    require(speaks(3) && !mentions(CL_DEVICE_VERSION, "OpenCL 1."), "CL3.0");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
