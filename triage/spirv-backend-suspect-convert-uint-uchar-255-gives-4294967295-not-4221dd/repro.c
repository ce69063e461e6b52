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
static cl_kernel kernel0;
static cl_mem buffer0;
static cl_program program;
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

#define COMPARE_EXACTLY(name, type, shown, format, actual, expected) \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) \
        if (memcmp((type *)(actual) + i, expected + i, sizeof(type)) && wrong++ < 8) \
            printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(expected[i]), shown(((type *)(actual))[i]))

static void run(void) {
    /* kernel.spv */
    static const cl_uint module[] = {0x7230203, 66048, 0x2b0016, 30, 0, 131089, 6, 131089, 4, 131089, 39, 131089,
        5, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2, 2, 262159, 6, 9,
        107, 196624, 9, 31, 196611, 3, 102000, 196613, 9, 107, 524293, 12,
        0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 262215, 8, 44, 4, 262215, 11,
        44, 4, 655431, 12, 41, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 0,
        262165, 2, 32, 0, 262176, 3, 5, 2, 131091, 4, 262177, 5,
        4, 3, 262165, 6, 8, 0, 262187, 6, 7, 255, 327734, 4,
        9, 0, 5, 196663, 3, 8, 131320, 14, 262258, 2, 10, 7,
        327742, 8, 10, 2, 4, 65789, 65592, 327734, 4, 12, 1, 5,
        196663, 3, 11, 131320, 15, 262258, 2, 13, 7, 327742, 11, 13,
        2, 4, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 496, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host0, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 4, host1, 0, NULL, NULL));
    static const cl_uint expected1[] = {255};
    COMPARE_EXACTLY("out", cl_uint, (unsigned long long), "%llu", host1, expected1);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("LD_PRELOAD", "/usr/lib/x86_64-linux-gnu/libnouveau_noop_drm_shim.so", 0);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 0);
    setenv("RUSTICL_ENABLE", "zink", 0);
    setenv("VK_DRIVER_FILES", "/usr/share/vulkan/icd.d/lvp_icd.json", 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    if (!getenv("REPRO_RESTARTED")) { /* the dynamic linker reads its variables only at the start */
        setenv("REPRO_RESTARTED", "1", 1);
        setenv("ASAN_OPTIONS", "detect_leaks=0:allow_user_poisoning=0:detect_container_overflow=0", 0);
        execv("/proc/self/exe", argv);
    }
    pick_device(argc > 1 ? argv[1] : "rusticl", "26.2.6-1", "zink Vulkan 1.4(llvmpipe (LLVM 22.1.8, 256 bits) (MESA_LLVMPIPE))");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
