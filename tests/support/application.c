/* A small application for `capture`. It prints a sum of all its results, and exits with 3. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT 256

static const char *source =
    "#include \"types.h\"\n"
    "kernel void scale(global word *out, global const word *in, Weights weights, local word *tile) {\n"
    "    tile[get_local_id(0)] = in[get_global_id(0)] * weights.factor;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[get_global_id(0)] = tile[0] + weights.bias + SECRET;\n"
    "}\n"
    "kernel void sample(global word *out, read_only image2d_t picture, sampler_t sampler) {\n"
    "    out[get_global_id(0)] += read_imageui(picture, sampler, (int2)(get_global_id(0), 1)).y;\n"
    "}\n";
static const char *mixer =
    "kernel void mix_bits(global uint *data, uint n) {\n"
    "    data[get_global_id(0)] = rotate(data[get_global_id(0)], n);\n"
    "}\n"
    "kernel void trade_secret(global uint *data) { data[0] = 7; }\n";

static cl_context context;
static cl_device_id device;
static cl_int status;

static void check(cl_int code) {
    if (code != CL_SUCCESS) exit(printf("error %d\n", code));
}

static cl_program built(cl_program program) {
    check(clBuildProgram(program, 1, &device, "-I include -D SECRET=5", NULL, NULL));
    return program;
}

static cl_kernel kernel_of(cl_program program, const char *name, cl_mem *first) {
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status);
    check(clSetKernelArg(kernel, 0, sizeof *first, first));
    return kernel;
}

static void launch(cl_command_queue queue, cl_kernel kernel, size_t global) {
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &(size_t){4}, 0, NULL, NULL));
}

static void *work(void *sum) {
    cl_uint data[2 * COUNT];
    for (int i = 0; i < 2 * COUNT; i++) data[i] = 3 * i + 1;
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem whole = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof data, NULL, NULL);
    cl_buffer_region upper = {sizeof data / 2, sizeof data / 2};
    cl_mem half = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &upper, NULL);
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 2};
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    cl_mem picture = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format, &shape, data, NULL);
    cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    check(clEnqueueWriteBuffer(queue, whole, CL_FALSE, 0, sizeof data, data, 0, NULL, NULL));

    cl_program program = built(clCreateProgramWithSource(context, 1, &source, NULL, NULL));
    cl_kernel scale = kernel_of(program, "scale", &half), sample = kernel_of(program, "sample", &whole);
    check(clSetKernelArg(scale, 1, sizeof whole, &whole));
    check(clSetKernelArg(scale, 2, 2 * sizeof(cl_uint), (cl_uint[]){2, 9}));
    check(clSetKernelArg(scale, 3, 4 * sizeof(cl_uint), NULL));
    launch(queue, scale, COUNT);
    check(clSetKernelArg(sample, 1, sizeof picture, &picture));
    check(clSetKernelArg(sample, 2, sizeof sampler, &sampler));
    launch(queue, sample, 8);

    program = built(clCreateProgramWithSource(context, 1, &mixer, NULL, NULL));
    cl_kernel mix = kernel_of(program, "mix_bits", &whole);
    check(clSetKernelArg(mix, 1, sizeof(cl_uint), &(cl_uint){3}));
    for (int round = 0; round < 3; round++) launch(queue, mix, COUNT);

    size_t size;
    check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    const unsigned char *binary = malloc(size);
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    program = built(clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, NULL));
    launch(queue, kernel_of(program, "trade_secret", &half), 4);

    check(clEnqueueReadBuffer(queue, whole, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL));
    for (int i = 0; i < 2 * COUNT; i++) *(cl_uint *)sum = *(cl_uint *)sum * 31 + data[i];
    return NULL;
}

int main(void) {
    cl_platform_id platform;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status);
    cl_uint sum = 0;
    pthread_t thread;
    pthread_create(&thread, NULL, work, &sum);
    pthread_join(thread, NULL);
    printf("sum %u\n", sum);
    return 3;
}
