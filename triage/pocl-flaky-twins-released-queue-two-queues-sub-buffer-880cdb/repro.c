/* Build with `cc repro.c -o repro -lOpenCL`; run as `./repro [part of a platform's or device's name]`.
 * Exits 0 if the driver is right, 1 if it is wrong, and 77 if it cannot run this case. */
#define _XOPEN_SOURCE 700
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS 1
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cl_device_id device;
static cl_context context;
static _Thread_local cl_int error;
static cl_int wrong;
static cl_command_queue queue1, queue2, queue4, queue8, queue9, queue11, queue15, queue16, queue18;
static cl_event event3, event5, event6, event7, event10, event12, event13, event14, event17, event19, event20, event21;
static cl_kernel kernel0, kernel0_1, kernel0_2;
static cl_mem buffer2, buffer3, buffer2_1, buffer3_1, buffer2_2, buffer3_2;
static cl_program program;
static pthread_t thread0, thread1, thread2;
static unsigned char *host0, *host1, *host2, *host3, *host4, *host5, *host6, *host7, *host8, *host9, *host10, *host11, *host12, *host13, *host14, *shared0, *shared1, *shared0_1, *shared1_1, *shared0_2, *shared1_2;
static void *(*clHostMemAllocINTEL)(const void *, const void *, size_t, cl_uint, cl_int *);
static void *(*clSharedMemAllocINTEL)(const void *, const void *, const void *, size_t, cl_uint, cl_int *);
static cl_int (*clEnqueueMemcpyINTEL)(const void *, cl_uint, const void *, const void *, size_t, cl_uint, const void *, const void *);
static cl_int (*clMemBlockingFreeINTEL)(const void *, const void *);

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

static int claims(const char *extension) {
    static cl_name_version features[256];
    clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, sizeof features, features, NULL);
    for (int i = 0; i < 256; i++)
        if (!strcmp(features[i].name, extension)) return 1;
    return mentions(CL_DEVICE_EXTENSIONS, extension);
}

static void *extension(const char *name) {
    void *function = clGetExtensionFunctionAddressForPlatform((cl_platform_id)(size_t)property(CL_DEVICE_PLATFORM), name);
    require(function != NULL, name);
    return function;
}
#define LOOK_UP(function) (*(void **)&function = extension(#function))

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

static void *run_thread0(void *unused) {
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(queue2 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(shared0 = clHostMemAllocINTEL(context, NULL, 128, 0, &error));
    CREATE(shared1 = clSharedMemAllocINTEL(context, device, NULL, 256, 0, &error));
    CHECK(clEnqueueMemcpyINTEL(queue1, CL_TRUE, shared1, host0, 256, 0, NULL, &event3));
    CHECK(clFlush(queue1));
    CREATE(buffer2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 768, host1, &error));
    CREATE(buffer3 = clCreateSubBuffer(buffer2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 128, .size = 128}, &error));
    CREATE(kernel0 = clCreateKernel(program, "k1", &error));
    CREATE(queue4 = clCreateCommandQueue(context, device, 0, &error));
    CHECK(clEnqueueNDRangeKernel(queue4, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, &event5));
    CHECK(clFlush(queue4));
    CHECK(clReleaseCommandQueue(queue4));
    CHECK(clEnqueueReadBuffer(queue2, buffer3, CL_TRUE, 0, 32, (char *)host3 + 128, 0, NULL, &event6));
    CHECK(clFlush(queue2));
    CHECK(clEnqueueMemcpyINTEL(queue2, CL_TRUE, shared1, (char *)host2 + 306, 29, 1, (cl_event[]){event3}, &event7));
    CHECK(clFlush(queue2));
    CHECK(clFinish(queue1));
    CHECK(clFinish(queue2));
    CHECK(clWaitForEvents(1, (cl_event[]){event5}));
    succeeded((cl_event[]){event3, event5, event6, event7}, 4);
    CHECK(clMemBlockingFreeINTEL(context, shared0));
    CREATE(shared0 = clHostMemAllocINTEL(context, NULL, 128, 0, &error));
    CHECK(clFinish(queue1));
    CHECK(clFinish(queue2));
    CHECK(clEnqueueMemcpyINTEL(queue1, CL_TRUE, host4, shared0, 128, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer3));
    CHECK(clReleaseMemObject(buffer2));
    CHECK(clMemBlockingFreeINTEL(context, shared1));
    CHECK(clMemBlockingFreeINTEL(context, shared0));
    CHECK(clReleaseKernel(kernel0));
    CHECK(clReleaseCommandQueue(queue1));
    CHECK(clReleaseCommandQueue(queue2));
    return unused;
}

static void *run_thread1(void *unused) {
    CREATE(queue8 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(queue9 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(shared0_1 = clHostMemAllocINTEL(context, NULL, 128, 0, &error));
    CREATE(shared1_1 = clSharedMemAllocINTEL(context, device, NULL, 256, 0, &error));
    CHECK(clEnqueueMemcpyINTEL(queue8, CL_TRUE, shared1_1, host5, 256, 0, NULL, &event10));
    CHECK(clFlush(queue8));
    CREATE(buffer2_1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 768, host6, &error));
    CREATE(buffer3_1 = clCreateSubBuffer(buffer2_1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 128, .size = 128}, &error));
    CREATE(kernel0_1 = clCreateKernel(program, "k1", &error));
    CREATE(queue11 = clCreateCommandQueue(context, device, 0, &error));
    CHECK(clEnqueueNDRangeKernel(queue11, kernel0_1, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, &event12));
    CHECK(clFlush(queue11));
    CHECK(clReleaseCommandQueue(queue11));
    CHECK(clEnqueueReadBuffer(queue9, buffer3_1, CL_TRUE, 0, 32, (char *)host8 + 128, 0, NULL, &event13));
    CHECK(clFlush(queue9));
    CHECK(clEnqueueMemcpyINTEL(queue9, CL_TRUE, shared1_1, (char *)host7 + 306, 29, 1, (cl_event[]){event10}, &event14));
    CHECK(clFlush(queue9));
    CHECK(clFinish(queue8));
    CHECK(clFinish(queue9));
    CHECK(clWaitForEvents(1, (cl_event[]){event12}));
    succeeded((cl_event[]){event10, event12, event13, event14}, 4);
    CHECK(clMemBlockingFreeINTEL(context, shared0_1));
    CREATE(shared0_1 = clHostMemAllocINTEL(context, NULL, 128, 0, &error));
    CHECK(clFinish(queue8));
    CHECK(clFinish(queue9));
    CHECK(clEnqueueMemcpyINTEL(queue8, CL_TRUE, host9, shared0_1, 128, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer3_1));
    CHECK(clReleaseMemObject(buffer2_1));
    CHECK(clMemBlockingFreeINTEL(context, shared1_1));
    CHECK(clMemBlockingFreeINTEL(context, shared0_1));
    CHECK(clReleaseKernel(kernel0_1));
    CHECK(clReleaseCommandQueue(queue8));
    CHECK(clReleaseCommandQueue(queue9));
    return unused;
}

static void *run_thread2(void *unused) {
    CREATE(queue15 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(queue16 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(shared0_2 = clHostMemAllocINTEL(context, NULL, 128, 0, &error));
    CREATE(shared1_2 = clSharedMemAllocINTEL(context, device, NULL, 256, 0, &error));
    CHECK(clEnqueueMemcpyINTEL(queue15, CL_TRUE, shared1_2, host10, 256, 0, NULL, &event17));
    CHECK(clFlush(queue15));
    CREATE(buffer2_2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 768, host11, &error));
    CREATE(buffer3_2 = clCreateSubBuffer(buffer2_2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 128, .size = 128}, &error));
    CREATE(kernel0_2 = clCreateKernel(program, "k1", &error));
    CREATE(queue18 = clCreateCommandQueue(context, device, 0, &error));
    CHECK(clEnqueueNDRangeKernel(queue18, kernel0_2, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, &event19));
    CHECK(clFlush(queue18));
    CHECK(clReleaseCommandQueue(queue18));
    CHECK(clEnqueueReadBuffer(queue16, buffer3_2, CL_TRUE, 0, 32, (char *)host13 + 128, 0, NULL, &event20));
    CHECK(clFlush(queue16));
    CHECK(clEnqueueMemcpyINTEL(queue16, CL_TRUE, shared1_2, (char *)host12 + 306, 29, 1, (cl_event[]){event17}, &event21));
    CHECK(clFlush(queue16));
    CHECK(clFinish(queue15));
    CHECK(clFinish(queue16));
    CHECK(clWaitForEvents(1, (cl_event[]){event19}));
    succeeded((cl_event[]){event17, event19, event20, event21}, 4);
    CHECK(clMemBlockingFreeINTEL(context, shared0_2));
    CREATE(shared0_2 = clHostMemAllocINTEL(context, NULL, 128, 0, &error));
    CHECK(clFinish(queue15));
    CHECK(clFinish(queue16));
    CHECK(clEnqueueMemcpyINTEL(queue15, CL_TRUE, host14, shared0_2, 128, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer3_2));
    CHECK(clReleaseMemObject(buffer2_2));
    CHECK(clMemBlockingFreeINTEL(context, shared1_2));
    CHECK(clMemBlockingFreeINTEL(context, shared0_2));
    CHECK(clReleaseKernel(kernel0_2));
    CHECK(clReleaseCommandQueue(queue15));
    CHECK(clReleaseCommandQueue(queue16));
    return unused;
}

static void run(void) {
    const char *source1 =
        "kernel void k1(void) {\n"
        "}\n";
    static const cl_uint host0_init[] = {0, 0xfffffe01u, 0x6c31502d, 0xe3ceced4u, 0x2b4a428a, 2, 104, 0, 0x9cb0e986u, 9, 0xffffffffu, 0x6630d996,
        0x9690720fu, 0, 17, 223, 0xf0f811d6u, 6, 0x4d15299e, 2078, 131072, 0x2db2dbab, 4, 0x7d8f4428,
        0xffe00001u, 29, 0xd09022b2u, 0x758e9cea, 687, 19, 1, 0xc650bfccu, 30, 187, 155, 0xd8b3cc03u,
        23, 0x8823e818u, 1023, 35, 0x3ffffff, 0xe0fb8829u, 64, 266, 0, 0xd70f4194u, 117, 0xffffffc0u,
        0xffffffffu, 0xffff0001u, 0x38cc26c1, 266, 0xffffffffu, 1, 45, 28, 15, 0xffffffffu, 0xfff80000u, 0xfffffe01u,
        2, 31, 3, 0xaa2c04eau};
    static const cl_uint host1_init[] = {15, 0xffefffffu, 70, 0x15be856, 0xfffffc00u, 5, 0xe2db1341u, 0x30db3a0a, 2, 1048575, 0xfffff001u, 0x60fa3570,
        0xf8000001u, 0x200000, 657, 0xbfffffffu, 2047, 9, 1, 5, 0x8ec094cfu, 919, 0xffffffffu, 1023,
        0x155e3a8c, 65536, 115, 529, 2049, 2, 677, 0x290c64c8, 0xc6ecba9eu, 0xd34edbbfu, 0x40000000, 0xffff0001u,
        0x7d207041, 0xf7011a72u, 30, 21, 0, 0, 0, 0x68d2604, 0xffffffffu, 27, 0xffffffffu, 0xffffffffu,
        5, 26, 578, 31, 0, 0, 0xcc46c1c4u, 0xffffffffu, 51, 0, 85, 128738,
        0xffffff01u, 378, 4, 23, 65, 0x327fb4d7, 0xf3374ee5u, 0x70f4dfb6, 0xecd34c7du, 0x834fd555u, 0xfffffbffu, 0xfffffffbu,
        72, 964, 0xfdffffffu, 6, 26, 0xfffffffeu, 0xfffffffeu, 0x58239d0d, 0xfdffffffu, 190, 0xfffffc00u, 0xdba23073u,
        103, 0x87b7facdu, 17, 65536, 0xf6af2e6au, 27, 0xeb73b132u, 428, 0x4f7b7af3, 225, 0x9d7d77f4u, 0xbfa21c53u,
        331263, 16, 0xf61a2789u, 0xf6f72e76u, 0, 0xf0000001u, 0xe0000000u, 21, 1, 42, 0xfdffffffu, 0x800001,
        1, 8, 0x5104c989, 65536, 2, 0xe8c5d60au, 0xb5d02f9au, 0x31bc50b9, 0x87cd9dfcu, 0x800001, 0x67bc93ed, 0x35e364e7,
        55, 13, 0xfe000000u, 74, 0xf885352du, 0x35efe2c, 0xb54166b4u, 23, 407, 0xffefffffu, 131072, 8,
        7, 0x100001, 262144, 0x5f86d5e6, 0xbefd0576u, 0xe7cb04ccu, 0x1a1cb087, 371, 0x83cfbf2fu, 0xf39f00c6u, 0xc3fde1d4u, 889,
        1, 903, 0x49861623, 0xebac0a6au, 2, 0xffffffffu, 2047, 0x89ad230cu, 0xfffffff, 0xbfffffffu, 392, 0x1d0ab4d,
        0xff000001u, 0x30f7feec, 0x4000001, 0x576db002, 4, 0x9295459bu, 13, 25, 0x400001, 0xffffffffu, 0, 6,
        0x47661470, 0x4e3e26d2, 29, 1, 51, 0, 2049, 14, 0x6840f8ff, 0x200000, 0xb41c8156u, 0xcdc9a3c3u,
        0x1b3669b7, 0x5b803a51, 0xffffc000u, 0x2000000, 89, 0, 0, 728, 13, 8, 0xfffffffeu, 0x4feec906};
    static const cl_uint host2_init[] = {0x8b532dcau, 0xee289b1, 0xffe00000u, 0x1c4c5616, 0xfff00000u, 0x5f8575b7, 1, 110, 0x1353fd0e, 0x693cde49, 18, 636,
        1, 0, 32, 1000308, 0x81879229u, 0xffffffffu, 0x3ffffff, 0x19142a15, 0x81186919u, 0xfffff800u, 0x800000, 0xe4a37fa9u,
        636, 105, 0, 0x4cec0b82, 3, 0xe6fdfc, 14, 0xfffffffeu, 0xf527f10du, 0xb3d3eca1u, 0xd4e4b575u, 45856,
        0x53d775f8, 1, 16383, 18, 0xf8665900u, 2, 2, 0xd7b885f6u, 81, 0xdc932d8du, 841, 0x204252a2,
        8, 0xffffffffu, 0xdd56c731u, 0xac4db0bdu, 115, 0x8f0dc181u, 0x4dac3094, 0xfffffc01u, 8, 0x6c5d953d, 0, 255,
        605, 0x23717e9, 256, 8, 0xc0000000u, 0xffa4964cu, 0x44002fba, 0, 17, 0x585f62c1, 765, 0,
        0x56588548, 0xf6155875u, 0xb73a5ab3u, 107, 0x3c019b58, 32768, 29, 0x3f35e4c8, 1, 4, 20, 0x1d2649a6,
        20, 256, 0xfdfae50cu, 3, 0xffffffffu, 0xfffffffeu, 17719, 0xe0000001u, 0x72651be6, 0x800000, 0xdbbb2566u, 48,
        16384, 0x3f0c7449, 0xefffffffu, 0xffffff00u, 0xc5031227u, 6543, 0xa54d366du, 4, 0xffff8001u, 17, 2047, 0xa502eb82u,
        9, 24, 0xadd834e3u, 0x81cd148fu, 3, 3, 126, 0x62a7ed9a, 26, 524289, 0x15d734ff, 647164,
        7, 0x2a3d4135, 128, 0xc3c126d8u, 0x42f0226b, 0xe004a943u, 0xfffffffeu, 0};
    static const cl_uint host5_init[] = {0, 0xfffffe01u, 0x6c31502d, 0xe3ceced4u, 0x2b4a428a, 2, 104, 0, 0x9cb0e986u, 9, 0xffffffffu, 0x6630d996,
        0x9690720fu, 0, 17, 223, 0xf0f811d6u, 6, 0x4d15299e, 2078, 131072, 0x2db2dbab, 4, 0x7d8f4428,
        0xffe00001u, 29, 0xd09022b2u, 0x758e9cea, 687, 19, 1, 0xc650bfccu, 30, 187, 155, 0xd8b3cc03u,
        23, 0x8823e818u, 1023, 35, 0x3ffffff, 0xe0fb8829u, 64, 266, 0, 0xd70f4194u, 117, 0xffffffc0u,
        0xffffffffu, 0xffff0001u, 0x38cc26c1, 266, 0xffffffffu, 1, 45, 28, 15, 0xffffffffu, 0xfff80000u, 0xfffffe01u,
        2, 31, 3, 0xaa2c04eau};
    static const cl_uint host6_init[] = {15, 0xffefffffu, 70, 0x15be856, 0xfffffc00u, 5, 0xe2db1341u, 0x30db3a0a, 2, 1048575, 0xfffff001u, 0x60fa3570,
        0xf8000001u, 0x200000, 657, 0xbfffffffu, 2047, 9, 1, 5, 0x8ec094cfu, 919, 0xffffffffu, 1023,
        0x155e3a8c, 65536, 115, 529, 2049, 2, 677, 0x290c64c8, 0xc6ecba9eu, 0xd34edbbfu, 0x40000000, 0xffff0001u,
        0x7d207041, 0xf7011a72u, 30, 21, 0, 0, 0, 0x68d2604, 0xffffffffu, 27, 0xffffffffu, 0xffffffffu,
        5, 26, 578, 31, 0, 0, 0xcc46c1c4u, 0xffffffffu, 51, 0, 85, 128738,
        0xffffff01u, 378, 4, 23, 65, 0x327fb4d7, 0xf3374ee5u, 0x70f4dfb6, 0xecd34c7du, 0x834fd555u, 0xfffffbffu, 0xfffffffbu,
        72, 964, 0xfdffffffu, 6, 26, 0xfffffffeu, 0xfffffffeu, 0x58239d0d, 0xfdffffffu, 190, 0xfffffc00u, 0xdba23073u,
        103, 0x87b7facdu, 17, 65536, 0xf6af2e6au, 27, 0xeb73b132u, 428, 0x4f7b7af3, 225, 0x9d7d77f4u, 0xbfa21c53u,
        331263, 16, 0xf61a2789u, 0xf6f72e76u, 0, 0xf0000001u, 0xe0000000u, 21, 1, 42, 0xfdffffffu, 0x800001,
        1, 8, 0x5104c989, 65536, 2, 0xe8c5d60au, 0xb5d02f9au, 0x31bc50b9, 0x87cd9dfcu, 0x800001, 0x67bc93ed, 0x35e364e7,
        55, 13, 0xfe000000u, 74, 0xf885352du, 0x35efe2c, 0xb54166b4u, 23, 407, 0xffefffffu, 131072, 8,
        7, 0x100001, 262144, 0x5f86d5e6, 0xbefd0576u, 0xe7cb04ccu, 0x1a1cb087, 371, 0x83cfbf2fu, 0xf39f00c6u, 0xc3fde1d4u, 889,
        1, 903, 0x49861623, 0xebac0a6au, 2, 0xffffffffu, 2047, 0x89ad230cu, 0xfffffff, 0xbfffffffu, 392, 0x1d0ab4d,
        0xff000001u, 0x30f7feec, 0x4000001, 0x576db002, 4, 0x9295459bu, 13, 25, 0x400001, 0xffffffffu, 0, 6,
        0x47661470, 0x4e3e26d2, 29, 1, 51, 0, 2049, 14, 0x6840f8ff, 0x200000, 0xb41c8156u, 0xcdc9a3c3u,
        0x1b3669b7, 0x5b803a51, 0xffffc000u, 0x2000000, 89, 0, 0, 728, 13, 8, 0xfffffffeu, 0x4feec906};
    static const cl_uint host7_init[] = {0x8b532dcau, 0xee289b1, 0xffe00000u, 0x1c4c5616, 0xfff00000u, 0x5f8575b7, 1, 110, 0x1353fd0e, 0x693cde49, 18, 636,
        1, 0, 32, 1000308, 0x81879229u, 0xffffffffu, 0x3ffffff, 0x19142a15, 0x81186919u, 0xfffff800u, 0x800000, 0xe4a37fa9u,
        636, 105, 0, 0x4cec0b82, 3, 0xe6fdfc, 14, 0xfffffffeu, 0xf527f10du, 0xb3d3eca1u, 0xd4e4b575u, 45856,
        0x53d775f8, 1, 16383, 18, 0xf8665900u, 2, 2, 0xd7b885f6u, 81, 0xdc932d8du, 841, 0x204252a2,
        8, 0xffffffffu, 0xdd56c731u, 0xac4db0bdu, 115, 0x8f0dc181u, 0x4dac3094, 0xfffffc01u, 8, 0x6c5d953d, 0, 255,
        605, 0x23717e9, 256, 8, 0xc0000000u, 0xffa4964cu, 0x44002fba, 0, 17, 0x585f62c1, 765, 0,
        0x56588548, 0xf6155875u, 0xb73a5ab3u, 107, 0x3c019b58, 32768, 29, 0x3f35e4c8, 1, 4, 20, 0x1d2649a6,
        20, 256, 0xfdfae50cu, 3, 0xffffffffu, 0xfffffffeu, 17719, 0xe0000001u, 0x72651be6, 0x800000, 0xdbbb2566u, 48,
        16384, 0x3f0c7449, 0xefffffffu, 0xffffff00u, 0xc5031227u, 6543, 0xa54d366du, 4, 0xffff8001u, 17, 2047, 0xa502eb82u,
        9, 24, 0xadd834e3u, 0x81cd148fu, 3, 3, 126, 0x62a7ed9a, 26, 524289, 0x15d734ff, 647164,
        7, 0x2a3d4135, 128, 0xc3c126d8u, 0x42f0226b, 0xe004a943u, 0xfffffffeu, 0};
    static const cl_uint host10_init[] = {0, 0xfffffe01u, 0x6c31502d, 0xe3ceced4u, 0x2b4a428a, 2, 104, 0, 0x9cb0e986u, 9, 0xffffffffu, 0x6630d996,
        0x9690720fu, 0, 17, 223, 0xf0f811d6u, 6, 0x4d15299e, 2078, 131072, 0x2db2dbab, 4, 0x7d8f4428,
        0xffe00001u, 29, 0xd09022b2u, 0x758e9cea, 687, 19, 1, 0xc650bfccu, 30, 187, 155, 0xd8b3cc03u,
        23, 0x8823e818u, 1023, 35, 0x3ffffff, 0xe0fb8829u, 64, 266, 0, 0xd70f4194u, 117, 0xffffffc0u,
        0xffffffffu, 0xffff0001u, 0x38cc26c1, 266, 0xffffffffu, 1, 45, 28, 15, 0xffffffffu, 0xfff80000u, 0xfffffe01u,
        2, 31, 3, 0xaa2c04eau};
    static const cl_uint host11_init[] = {15, 0xffefffffu, 70, 0x15be856, 0xfffffc00u, 5, 0xe2db1341u, 0x30db3a0a, 2, 1048575, 0xfffff001u, 0x60fa3570,
        0xf8000001u, 0x200000, 657, 0xbfffffffu, 2047, 9, 1, 5, 0x8ec094cfu, 919, 0xffffffffu, 1023,
        0x155e3a8c, 65536, 115, 529, 2049, 2, 677, 0x290c64c8, 0xc6ecba9eu, 0xd34edbbfu, 0x40000000, 0xffff0001u,
        0x7d207041, 0xf7011a72u, 30, 21, 0, 0, 0, 0x68d2604, 0xffffffffu, 27, 0xffffffffu, 0xffffffffu,
        5, 26, 578, 31, 0, 0, 0xcc46c1c4u, 0xffffffffu, 51, 0, 85, 128738,
        0xffffff01u, 378, 4, 23, 65, 0x327fb4d7, 0xf3374ee5u, 0x70f4dfb6, 0xecd34c7du, 0x834fd555u, 0xfffffbffu, 0xfffffffbu,
        72, 964, 0xfdffffffu, 6, 26, 0xfffffffeu, 0xfffffffeu, 0x58239d0d, 0xfdffffffu, 190, 0xfffffc00u, 0xdba23073u,
        103, 0x87b7facdu, 17, 65536, 0xf6af2e6au, 27, 0xeb73b132u, 428, 0x4f7b7af3, 225, 0x9d7d77f4u, 0xbfa21c53u,
        331263, 16, 0xf61a2789u, 0xf6f72e76u, 0, 0xf0000001u, 0xe0000000u, 21, 1, 42, 0xfdffffffu, 0x800001,
        1, 8, 0x5104c989, 65536, 2, 0xe8c5d60au, 0xb5d02f9au, 0x31bc50b9, 0x87cd9dfcu, 0x800001, 0x67bc93ed, 0x35e364e7,
        55, 13, 0xfe000000u, 74, 0xf885352du, 0x35efe2c, 0xb54166b4u, 23, 407, 0xffefffffu, 131072, 8,
        7, 0x100001, 262144, 0x5f86d5e6, 0xbefd0576u, 0xe7cb04ccu, 0x1a1cb087, 371, 0x83cfbf2fu, 0xf39f00c6u, 0xc3fde1d4u, 889,
        1, 903, 0x49861623, 0xebac0a6au, 2, 0xffffffffu, 2047, 0x89ad230cu, 0xfffffff, 0xbfffffffu, 392, 0x1d0ab4d,
        0xff000001u, 0x30f7feec, 0x4000001, 0x576db002, 4, 0x9295459bu, 13, 25, 0x400001, 0xffffffffu, 0, 6,
        0x47661470, 0x4e3e26d2, 29, 1, 51, 0, 2049, 14, 0x6840f8ff, 0x200000, 0xb41c8156u, 0xcdc9a3c3u,
        0x1b3669b7, 0x5b803a51, 0xffffc000u, 0x2000000, 89, 0, 0, 728, 13, 8, 0xfffffffeu, 0x4feec906};
    static const cl_uint host12_init[] = {0x8b532dcau, 0xee289b1, 0xffe00000u, 0x1c4c5616, 0xfff00000u, 0x5f8575b7, 1, 110, 0x1353fd0e, 0x693cde49, 18, 636,
        1, 0, 32, 1000308, 0x81879229u, 0xffffffffu, 0x3ffffff, 0x19142a15, 0x81186919u, 0xfffff800u, 0x800000, 0xe4a37fa9u,
        636, 105, 0, 0x4cec0b82, 3, 0xe6fdfc, 14, 0xfffffffeu, 0xf527f10du, 0xb3d3eca1u, 0xd4e4b575u, 45856,
        0x53d775f8, 1, 16383, 18, 0xf8665900u, 2, 2, 0xd7b885f6u, 81, 0xdc932d8du, 841, 0x204252a2,
        8, 0xffffffffu, 0xdd56c731u, 0xac4db0bdu, 115, 0x8f0dc181u, 0x4dac3094, 0xfffffc01u, 8, 0x6c5d953d, 0, 255,
        605, 0x23717e9, 256, 8, 0xc0000000u, 0xffa4964cu, 0x44002fba, 0, 17, 0x585f62c1, 765, 0,
        0x56588548, 0xf6155875u, 0xb73a5ab3u, 107, 0x3c019b58, 32768, 29, 0x3f35e4c8, 1, 4, 20, 0x1d2649a6,
        20, 256, 0xfdfae50cu, 3, 0xffffffffu, 0xfffffffeu, 17719, 0xe0000001u, 0x72651be6, 0x800000, 0xdbbb2566u, 48,
        16384, 0x3f0c7449, 0xefffffffu, 0xffffff00u, 0xc5031227u, 6543, 0xa54d366du, 4, 0xffff8001u, 17, 2047, 0xa502eb82u,
        9, 24, 0xadd834e3u, 0x81cd148fu, 3, 3, 126, 0x62a7ed9a, 26, 524289, 0x15d734ff, 647164,
        7, 0x2a3d4135, 128, 0xc3c126d8u, 0x42f0226b, 0xe004a943u, 0xfffffffeu, 0};
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    host0 = array(host0_init, 256, 0);
    host1 = array(host1_init, 768, 0);
    host2 = array(host2_init, 512, 0);
    host3 = array(NULL, 1024, 0);
    host4 = array(NULL, 128, 0);
    host5 = array(host5_init, 256, 0);
    host6 = array(host6_init, 768, 0);
    host7 = array(host7_init, 512, 0);
    host8 = array(NULL, 1024, 0);
    host9 = array(NULL, 128, 0);
    host10 = array(host10_init, 256, 0);
    host11 = array(host11_init, 768, 0);
    host12 = array(host12_init, 512, 0);
    host13 = array(NULL, 1024, 0);
    host14 = array(NULL, 128, 0);
    require(!pthread_create(&thread0, NULL, run_thread0, NULL), "a thread");
    require(!pthread_create(&thread1, NULL, run_thread1, NULL), "a thread");
    require(!pthread_create(&thread2, NULL, run_thread2, NULL), "a thread");
    pthread_join(thread0, NULL);
    pthread_join(thread1, NULL);
    pthread_join(thread2, NULL);
    CHECK(clReleaseProgram(program));
    free(host0);
    free(host1);
    free(host2);
    free(host3);
    free(host4);
    free(host5);
    free(host6);
    free(host7);
    free(host8);
    free(host9);
    free(host10);
    free(host11);
    free(host12);
    free(host13);
    free(host14);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("LD_PRELOAD", "/usr/lib/x86_64-linux-gnu/libasan.so.8.0.0", 0);
    setenv("POCL_KERNEL_CACHE", "0", 0);
    setenv("RUSTICL_ENABLE", "llvmpipe", 0);
    if (!getenv("REPRO_RESTARTED")) { /* the dynamic linker reads its variables only at the start */
        setenv("REPRO_RESTARTED", "1", 1);
        setenv("ASAN_OPTIONS", "detect_leaks=0:allow_user_poisoning=0:detect_container_overflow=0", 0);
        execv("/proc/self/exe", argv);
    }
    pick_device(argc > 1 ? argv[1] : "Portable Computing Language", "7.1+debian", "cpu-icelake-server-Intel(R) Xeon(R) Processor @ 2.60GHz");
    CREATE(context = clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    require(claims("cl_intel_unified_shared_memory"), "host-usm");
    require(claims("cl_intel_unified_shared_memory"), "shared-usm");
    require(1024 % property(CL_DEVICE_MEM_BASE_ADDR_ALIGN) == 0, "finer alignment");
    LOOK_UP(clHostMemAllocINTEL);
    LOOK_UP(clSharedMemAllocINTEL);
    LOOK_UP(clEnqueueMemcpyINTEL);
    LOOK_UP(clMemBlockingFreeINTEL);
    alarm(110); /* ends a hang */
    for (int round = 0; round < 25 && !wrong; round++) /* it fails only some of the time */
        run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
