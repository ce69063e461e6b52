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
static cl_mem buffer2, buffer0, buffer1;
static cl_program program;
static unsigned char *host0, *host2;
static _Alignas(4096) cl_uint host1[16] = {1, 15, 0xffffffe0u, 0, 0x8d6ab467u, 10, 0xfffffffeu, 2049, 1, 0xfffffff7u, 0x5aac214a, 0xa0d3e597u,
        70, 0, 0xfb8038eeu, 18};
static _Alignas(4096) cl_uint host3[16];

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
        "\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    host0 = array(NULL, 64, 512);
    host2 = array(NULL, 64, 512);
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host0, &error));
    CREATE(buffer0 = clCreateSubBuffer(buffer2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, 64, host1, &error));
    CHECK(clEnqueueCopyBufferRect(queue1, buffer0, buffer1, (size_t[]){0, 0, 0}, (size_t[]){0, 0, 0}, (size_t[]){3, 2, 1}, 10, 40, 12, 48, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer2, CL_TRUE, 0, 1088, host2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1, buffer1, CL_TRUE, 0, 64, host3, 0, NULL, NULL));
    static const cl_uint expected2[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0};
    COMPARE_EXACTLY("buffer0", cl_uint, (unsigned long long), "%llu", host2 + 512, expected2);
    check_guards("buffer0", host2, 64, 512);
    static const cl_uint expected3[] = {0, 15, 0xffffffe0u, 0, 0x8d6ab467u, 10, 0xfffffffeu, 2049, 1, 0xfffffff7u, 0x5aac214a, 0xa0d3e597u,
        70, 0, 0xfb8038eeu, 18};
    COMPARE_EXACTLY("buffer1", cl_uint, (unsigned long long), "%llu", host3, expected3);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    pick_device(argc > 1 ? argv[1] : "rusticl", "26.2.6-1", "llvmpipe (LLVM 22.1.8, 256 bits)");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
