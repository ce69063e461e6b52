/* A configurable application for `capture`: launcher WAY SOURCE OPTIONS KERNEL...
 * It launches each kernel on one int that starts as 4, and prints the result. WAY says how:
 *   direct, binary (from the binary of a first build), commands (twice through a command buffer),
 *   wait (it then waits for a signal), platforms (it only prints the platforms' names). */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IS(way) (strcmp(argv[1], way) == 0)
#define FIND(name) clGetExtensionFunctionAddressForPlatform(platforms[0], name)

static void check(cl_int code) {
    if (code != CL_SUCCESS) exit(printf("error %d\n", code));
}

int main(int argc, char **argv) {
    static unsigned char bytes[1 << 22];
    const unsigned char *start = bytes;
    cl_platform_id platforms[8];
    cl_uint count;
    check(clGetPlatformIDs(8, platforms, &count));
    for (cl_uint at = 0; IS("platforms") && at < count; at++) {
        check(clGetPlatformInfo(platforms[at], CL_PLATFORM_NAME, sizeof bytes, bytes, NULL));
        puts((char *)bytes);
    }
    if (IS("platforms")) return 0;

    cl_device_id device;
    check(clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&argv[2], NULL, NULL);
    check(clBuildProgram(program, 1, &device, argv[3], NULL, NULL));
    if (IS("binary")) {
        size_t size;
        check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof start, &start, NULL));
        program = clCreateProgramWithBinary(context, 1, &device, &size, &start, NULL, NULL);
        check(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    }

    int value = 4;
    size_t one = 1;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, NULL);
    cl_int (*add)(void *, void *, void *, cl_kernel, cl_uint, void *, size_t *, void *, cl_uint, void *, void *, void *) =
        FIND("clCommandNDRangeKernelKHR");
    void *(*create)(cl_uint, cl_command_queue *, void *, void *) = FIND("clCreateCommandBufferKHR");
    void *commands = IS("commands") ? create(1, &queue, NULL, NULL) : NULL;
    for (int at = 4; at < argc; at++) {
        cl_kernel kernel = clCreateKernel(program, argv[at], NULL);
        check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
        check(commands ? add(commands, NULL, NULL, kernel, 1, NULL, &one, NULL, 0, NULL, NULL, NULL)
                       : clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL));
    }
    if (commands) check(((cl_int(*)(void *))FIND("clFinalizeCommandBufferKHR"))(commands));
    for (int round = 0; commands && round < 2; round++) {
        cl_int (*enqueue)(cl_uint, void *, void *, cl_uint, void *, cl_event *) = FIND("clEnqueueCommandBufferKHR");
        cl_event event;
        check(enqueue(0, NULL, commands, 0, NULL, &event));
        check(clWaitForEvents(1, &event));
        check(clFinish(queue));
    }
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL));
    printf("%d\n", value);
    if (IS("wait") && fclose(fopen("waiting", "w")) == 0) pause();
    return 0;
}
