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
static cl_mem buffer0, buffer1;
static cl_program program;
static _Alignas(4096) cl_double host0[1];
static _Alignas(4096) cl_ulong host1[1];
static _Alignas(4096) cl_double host2[1];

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
    static const cl_uint module[] = {0x7230203, 66048, 0x2b0017, 410, 0, 131089, 6, 131089, 4, 131089, 10, 131089,
        11, 131089, 5, 327691, 1, 0x6e65704f, 0x732e4c43, 25716, 196622, 2, 2, 327695,
        6, 25, 107, 20, 196624, 25, 31, 196611, 3, 102000, 196613, 25,
        107, 720901, 20, 0x70735f5f, 0x5f767269, 0x6c697542, 0x476e4974, 0x61626f6c, 0x766e496c, 0x7461636f, 0x496e6f69, 100,
        524293, 101, 0x6c635f5f, 0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 262215, 23, 44, 8,
        262215, 24, 44, 8, 196679, 20, 22, 852039, 20, 41, 0x70735f5f, 0x5f767269,
        0x6c697542, 0x476e4974, 0x61626f6c, 0x766e496c, 0x7461636f, 0x496e6f69, 100, 1, 262215, 20, 11, 28,
        262215, 99, 44, 8, 262215, 100, 44, 8, 655431, 101, 41, 0x6c635f5f,
        0x5f676e61, 0x5f6c636f, 0x6e72656b, 0x706d695f, 27487, 0, 196630, 2, 64, 262176, 3, 5,
        2, 262165, 4, 64, 0, 262176, 5, 5, 4, 131091, 6, 262165,
        7, 32, 0, 458785, 8, 6, 7, 3, 5, 2, 262167, 9,
        4, 3, 262176, 10, 1, 9, 131092, 11, 327723, 4, 12, 0xffffffffu,
        0, 262187, 7, 13, 0xfffffff8u, 262187, 7, 14, 8, 262187, 7, 15,
        0xffffffffu, 327723, 4, 16, 1, 0, 196654, 2, 17, 262187, 7, 18,
        7, 196654, 7, 19, 262203, 10, 20, 1, 196609, 4, 21, 196609,
        2, 22, 327734, 6, 25, 0, 8, 196663, 7, 26, 196663, 3,
        23, 196663, 5, 24, 196663, 2, 27, 131320, 175, 393277, 9, 28,
        20, 2, 1, 327761, 4, 29, 28, 0, 327850, 11, 30, 26,
        19, 262394, 30, 176, 177, 131320, 177, 327879, 7, 31, 26, 18,
        327850, 11, 32, 31, 19, 262394, 32, 178, 179, 131320, 179, 131321,
        180, 131320, 180, 458997, 7, 33, 31, 179, 34, 180, 458997, 7,
        35, 36, 180, 26, 179, 458997, 2, 37, 38, 180, 17, 179,
        458997, 4, 39, 40, 180, 29, 179, 327809, 2, 41, 37, 17,
        327808, 4, 42, 39, 16, 327811, 2, 38, 37, 27, 262268, 4,
        43, 41, 327808, 4, 40, 42, 43, 327808, 7, 36, 35, 15,
        327808, 7, 34, 33, 15, 327850, 11, 44, 34, 19, 262390, 181,
        180, 2, 262394, 44, 181, 180, 131320, 181, 131321, 178, 131320, 178,
        458997, 2, 45, 22, 177, 38, 181, 458997, 4, 46, 21, 177,
        40, 181, 458997, 7, 47, 26, 177, 36, 181, 458997, 2, 48,
        17, 177, 38, 181, 458997, 4, 49, 29, 177, 40, 181, 327856,
        11, 50, 26, 14, 262394, 50, 176, 182, 131320, 182, 131321, 183,
        131320, 183, 458997, 7, 51, 52, 183, 47, 182, 458997, 2, 53,
        54, 183, 48, 182, 458997, 4, 55, 56, 183, 49, 182, 327809,
        2, 57, 53, 17, 327808, 4, 58, 55, 16, 327811, 2, 59,
        53, 27, 262268, 4, 60, 57, 327808, 4, 61, 58, 60, 327809,
        2, 62, 59, 17, 327808, 4, 63, 61, 16, 327811, 2, 64,
        59, 27, 262268, 4, 65, 62, 327808, 4, 66, 63, 65, 327809,
        2, 67, 64, 17, 327808, 4, 68, 66, 16, 327811, 2, 69,
        64, 27, 262268, 4, 70, 67, 327808, 4, 71, 68, 70, 327809,
        2, 72, 69, 17, 327808, 4, 73, 71, 16, 327811, 2, 74,
        69, 27, 262268, 4, 75, 72, 327808, 4, 76, 73, 75, 327809,
        2, 77, 74, 17, 327808, 4, 78, 76, 16, 327811, 2, 79,
        74, 27, 262268, 4, 80, 77, 327808, 4, 81, 78, 80, 327809,
        2, 82, 79, 17, 327808, 4, 83, 81, 16, 327811, 2, 84,
        79, 27, 262268, 4, 85, 82, 327808, 4, 86, 83, 85, 327809,
        2, 87, 84, 17, 327808, 4, 88, 86, 16, 327811, 2, 89,
        84, 27, 262268, 4, 90, 87, 327808, 4, 91, 88, 90, 327809,
        2, 92, 89, 17, 327808, 4, 93, 91, 16, 327811, 2, 54,
        89, 27, 262268, 4, 94, 92, 327808, 4, 56, 93, 94, 327808,
        7, 52, 51, 13, 327850, 11, 95, 52, 19, 262390, 184, 183,
        2, 262394, 95, 184, 183, 131320, 184, 131321, 176, 131320, 176, 590069,
        4, 96, 29, 175, 46, 178, 56, 184, 590069, 2, 97, 17,
        175, 45, 178, 54, 184, 327742, 23, 97, 2, 8, 327879, 4,
        98, 96, 12, 327742, 24, 98, 2, 8, 65789, 65592, 327734, 6,
        101, 1, 8, 196663, 7, 102, 196663, 3, 99, 196663, 5, 100,
        196663, 2, 103, 131320, 185, 393277, 9, 104, 20, 2, 1, 327761,
        4, 105, 104, 0, 327850, 11, 106, 102, 19, 262394, 106, 186,
        187, 131320, 187, 327879, 7, 107, 102, 18, 327850, 11, 108, 107,
        19, 262394, 108, 188, 189, 131320, 189, 131321, 190, 131320, 190, 458997,
        7, 109, 107, 189, 110, 190, 458997, 7, 111, 112, 190, 102,
        189, 458997, 2, 113, 114, 190, 17, 189, 458997, 4, 115, 116,
        190, 105, 189, 327809, 2, 117, 113, 17, 327808, 4, 118, 115,
        16, 327811, 2, 114, 113, 103, 262268, 4, 119, 117, 327808, 4,
        116, 118, 119, 327808, 7, 112, 111, 15, 327808, 7, 110, 109,
        15, 327850, 11, 120, 110, 19, 262390, 191, 190, 2, 262394, 120,
        191, 190, 131320, 191, 131321, 188, 131320, 188, 458997, 2, 121, 22,
        187, 114, 191, 458997, 4, 122, 21, 187, 116, 191, 458997, 7,
        123, 102, 187, 112, 191, 458997, 2, 124, 17, 187, 114, 191,
        458997, 4, 125, 105, 187, 116, 191, 327856, 11, 126, 102, 14,
        262394, 126, 186, 192, 131320, 192, 131321, 193, 131320, 193, 458997, 7,
        127, 128, 193, 123, 192, 458997, 2, 129, 130, 193, 124, 192,
        458997, 4, 131, 132, 193, 125, 192, 327809, 2, 133, 129, 17,
        327808, 4, 134, 131, 16, 327811, 2, 135, 129, 103, 262268, 4,
        136, 133, 327808, 4, 137, 134, 136, 327809, 2, 138, 135, 17,
        327808, 4, 139, 137, 16, 327811, 2, 140, 135, 103, 262268, 4,
        141, 138, 327808, 4, 142, 139, 141, 327809, 2, 143, 140, 17,
        327808, 4, 144, 142, 16, 327811, 2, 145, 140, 103, 262268, 4,
        146, 143, 327808, 4, 147, 144, 146, 327809, 2, 148, 145, 17,
        327808, 4, 149, 147, 16, 327811, 2, 150, 145, 103, 262268, 4,
        151, 148, 327808, 4, 152, 149, 151, 327809, 2, 153, 150, 17,
        327808, 4, 154, 152, 16, 327811, 2, 155, 150, 103, 262268, 4,
        156, 153, 327808, 4, 157, 154, 156, 327809, 2, 158, 155, 17,
        327808, 4, 159, 157, 16, 327811, 2, 160, 155, 103, 262268, 4,
        161, 158, 327808, 4, 162, 159, 161, 327809, 2, 163, 160, 17,
        327808, 4, 164, 162, 16, 327811, 2, 165, 160, 103, 262268, 4,
        166, 163, 327808, 4, 167, 164, 166, 327809, 2, 168, 165, 17,
        327808, 4, 169, 167, 16, 327811, 2, 130, 165, 103, 262268, 4,
        170, 168, 327808, 4, 132, 169, 170, 327808, 7, 128, 127, 13,
        327850, 11, 171, 128, 19, 262390, 194, 193, 2, 262394, 171, 194,
        193, 131320, 194, 131321, 186, 131320, 186, 590069, 4, 172, 105, 185,
        122, 188, 132, 194, 590069, 2, 173, 17, 185, 121, 188, 130,
        194, 327742, 99, 173, 2, 8, 327879, 4, 174, 172, 12, 327742,
        100, 174, 2, 8, 65789, 65592};
    CREATE(program = clCreateProgramWithIL(context, module, 4440, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 8, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 8, host1, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, 4, &(cl_uint){5}));
    CHECK(clSetKernelArg(kernel0, 1, sizeof buffer0, &buffer0));
    CHECK(clSetKernelArg(kernel0, 2, sizeof buffer1, &buffer1));
    CHECK(clSetKernelArg(kernel0, 3, 8, &(cl_double){2.0}));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, NULL));
    CHECK(clFinish(queue1));
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 8, host2, 0, NULL, NULL));
    static const cl_double expected2[] = {-10.0};
    COMPARE_EXACTLY("out0", cl_double, (double), "%.17g", host2, expected2);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    pick_device(argc > 1 ? argv[1] : "Intel(R) OpenCL", "2026.22.10.0.01_160000", "Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(property(CL_DEVICE_DOUBLE_FP_CONFIG), "doubles");
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    require(mentions(CL_DEVICE_IL_VERSION, "SPIR-V"), "spirv");
    alarm(62); /* ends a hang */
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
