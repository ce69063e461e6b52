/* A driver with planted faults: it loads the real one named by REAL and patches its dispatch table.
 * FAULTS lists the faults to plant, each between spaces. MARK is a file that outlives the process. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <errno.h>
#include <regex.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PLANTED(fault) (strstr(FAULTS, " " fault " ") != NULL)

#define MUTABLE_DISPATCH_CAPABILITIES 0x12B0

static cl_icd_dispatch real;
static cl_platform_id platform;
static cl_device_id device;

/* clfuzz and its reproducers use one program at a time, so the latest is all there is to remember. */
static char *source;
static int from_il, unoptimised, builds;
static cl_mem last_parent;
static struct allocation { char *start; size_t size; int written; } allocations[64], *declared;

/* With the fault "always", every kernel but clfuzz's probes sets off the other faults, whatever the generator writes. */
static int has(const char *text) {
    if (source && PLANTED("always") && !strstr(source, "probe(")) return strcmp(text, "probe(") != 0;
    return source && strstr(source, text);
}

static cl_int answer(const void *data, size_t length, size_t size, void *value, size_t *size_out) {
    if (size_out) *size_out = length;
    if (value && size < length) return CL_INVALID_VALUE;
    if (value) memcpy(value, data, length);
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id id, cl_platform_info name, size_t size, void *value, size_t *size_out) {
    if (name == CL_PLATFORM_NAME) return answer("Faulty", 7, size, value, size_out);
    return real.clGetPlatformInfo(id, name, size, value, size_out);
}

static cl_int device_ids(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count) {
    if (PLANTED("strict-types") && type >> 32) return CL_INVALID_DEVICE_TYPE;
    return real.clGetDeviceIDs(id, type, room, ids, count);
}

static cl_int device_info(cl_device_id id, cl_device_info name, size_t size, void *value, size_t *size_out) {
    static const char markup[] = "<script>alert(\"&\")</script> */ ?\?/ `|";
    static const cl_name_version old[] = {{CL_MAKE_VERSION(1, 2, 0), "OpenCL C"}};
    if (name == CL_DEVICE_NAME && PLANTED("markup")) return answer(markup, sizeof markup, size, value, size_out);
    if (name == CL_DEVICE_OPENCL_C_ALL_VERSIONS && PLANTED("only-1.2")) return answer(old, sizeof old, size, value, size_out);
    static const char clustered[] = "cl_khr_3d_image_writes cl_khr_fp64 cl_khr_subgroups cl_khr_subgroup_clustered_reduce";
    if (name == CL_DEVICE_EXTENSIONS && PLANTED("clustered-sum")) return answer(clustered, sizeof clustered, size, value, size_out);
    if (name == CL_DEVICE_VERSION && PLANTED("version-2")) return answer("OpenCL 2.1 Faulty", 18, size, value, size_out);
    if (name == CL_DEVICE_OPENCL_C_VERSION && PLANTED("version-2")) return answer("OpenCL C 2.0", 13, size, value, size_out);
    if (name == CL_DEVICE_EXTENSIONS && PLANTED("version-2")) return answer("cl_khr_subgroups", 17, size, value, size_out);
    if (name >= CL_DEVICE_NUMERIC_VERSION && name < 0x2000 && PLANTED("version-2")) return CL_INVALID_VALUE;
    if (PLANTED("stale-argument")) {
        static const char names[] = "cl_khr_command_buffer cl_khr_command_buffer_mutable_dispatch";
        static cl_name_version versions[256];
        size_t length = 0;
        if (name == CL_DEVICE_EXTENSIONS) return answer(names, sizeof names, size, value, size_out);
        if (name == MUTABLE_DISPATCH_CAPABILITIES) return answer(&(cl_ulong){~0ul}, 8, size, value, size_out);
        if (name == CL_DEVICE_EXTENSIONS_WITH_VERSION) {
            versions[0] = (cl_name_version){CL_MAKE_VERSION(0, 9, 3), "cl_khr_command_buffer_mutable_dispatch"};
            real.clGetDeviceInfo(id, name, sizeof versions - sizeof *versions, versions + 1, &length);
            return answer(versions, length + sizeof *versions, size, value, size_out);
        }
    }
    if (PLANTED("embedded")) {
        const char *extensions = PLANTED("no-int64") ? "" : "cles_khr_int64";
        switch (name) {
        case CL_DEVICE_PROFILE: return answer("EMBEDDED_PROFILE", 17, size, value, size_out);
        case CL_DEVICE_EXTENSIONS: return answer(extensions, strlen(extensions) + 1, size, value, size_out);
        case CL_DEVICE_MAX_PARAMETER_SIZE: return answer(&(size_t){256}, sizeof(size_t), size, value, size_out);
        case CL_DEVICE_MAX_CONSTANT_ARGS: return answer(&(cl_uint){4}, sizeof(cl_uint), size, value, size_out);
        case CL_DEVICE_SINGLE_FP_CONFIG: return answer(&(cl_ulong){CL_FP_ROUND_TO_ZERO}, 8, size, value, size_out);
        case CL_DEVICE_DOUBLE_FP_CONFIG: return answer(&(cl_ulong){0}, 8, size, value, size_out);
        case CL_DEVICE_LINKER_AVAILABLE: return answer(&(cl_bool){CL_FALSE}, sizeof(cl_bool), size, value, size_out);
        }
    }
    return real.clGetDeviceInfo(id, name, size, value, size_out);
}

/* How often this has been called before, in any process. */
static long next_count(void) {
    FILE *count = fopen(MARK, "a");
    fputc('.', count);
    long calls = ftell(count);
    fclose(count);
    return calls - 1;
}

/* Doubles the step of each loop with a long counter and a variable step. */
static void double_long_strides(char **text) {
    regex_t pattern;
    regmatch_t found;
    regcomp(&pattern, "for \\(long i[0-9]* = [^\n]*; i[0-9]* \\+= [xn(]", REG_EXTENDED);
    while (!regexec(&pattern, *text, 1, &found, 0)) {
        if (asprintf(text, "%.*s2 * %s", (int)found.rm_eo - 1, *text, *text + found.rm_eo - 1) < 0) abort();
    }
    regfree(&pattern);
}

static cl_program with_source(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *error) {
    free(source);
    FILE *pieces = open_memstream(&source, &(size_t){0});
    for (cl_uint i = 0; i < count; i++) fwrite(texts[i], 1, lengths && lengths[i] ? lengths[i] : strlen(texts[i]), pieces);
    fclose(pieces);
    from_il = 0;
    /* Every other program, counted across processes, so that luck cannot make it look steady. */
    int unlucky = PLANTED("flaky-rotate") && has("rotate(") && next_count() % 2 == 0;
    /* All programs of every fourth process. */
    static long process = -1;
    if (PLANTED("rotate-by-process") && has("rotate(") && process < 0) process = next_count();
    int bad_rotate = PLANTED("rotate") || (PLANTED("rotate-by-variable") && getenv("POCL_TURN")) || unlucky || process % 4 == 3;
    /* It stands for a fault in clfuzz's own worker, which a reproducer does not share. */
    bad_rotate |= PLANTED("rotate-in-worker") && !strcmp(program_invocation_short_name, "clfuzz");
    /* The first two such programs of each process. */
    static int rotations;
    bad_rotate |= PLANTED("rotate-at-first") && has("rotate(") && rotations++ < 2;
    /* Right without any pass, wrong with all of them, and right by chance with some of them. */
    const char *limit = getenv("CLFUZZ_LLVM_OPTIONS");
    if (PLANTED("stray-rotate") && has("rotate("))
        bad_rotate = !limit || (strcmp(limit, "-opt-bisect-limit=0") && next_count() % 3);
    char *text;
    if (asprintf(&text, "%s%s%s%s%s%s",
                 PLANTED("two-faced-rotate") ? "#ifdef BAD_ROTATE\n#undef rotate\n#define rotate(x, n) (x)\n#endif\n" : "",
                 bad_rotate ? "#undef rotate\n#define rotate(x, n) (x)\n" : "",
                 PLANTED("hadd") ? "#undef hadd\n#define hadd rhadd\n" : "",
                 PLANTED("switch") ? "#define switch(x) switch ((x) ^ 1)\n" : "",
                 PLANTED("reject-goto") && has("goto ") ? "#error planted: no goto\n" : "", source) < 0)
        abort();
    /* The fault `a=b` makes every word `a` a `b`. */
    char from[64], to[64];
    for (const char *fault = FAULTS; fault; fault = strchr(fault + 1, ' '))
        if (sscanf(fault, " %63[a-zA-Z_0-9]=%63s", from, to) == 2 && asprintf(&text, "#undef %s\n#define %s %s\n%s", from, from, to, text) < 0)
            abort();
    for (char *flag = text; PLANTED("no-plus") && (flag = strstr(flag, "%+"));) flag[1] = ' ';
    /* Right for clusters of two that add their ids, but only with optimisation. */
    const char *sum = "#define sub_group_clustered_reduce_add(id, size) (UNOPTIMISED ? (id) : ((id) | 1) * 2 - 1)\n";
    if (PLANTED("clustered-sum") && asprintf(&text, "%s%s", sum, text) < 0) abort();
    if (PLANTED("long-stride")) double_long_strides(&text);
    cl_program program = real.clCreateProgramWithSource(context, 1, (const char **)&text, NULL, error);
    free(text);
    return program;
}

static cl_program with_il(cl_context context, const void *il, size_t length, cl_int *error) {
    free(source);
    source = NULL;
    from_il = 1;
    return real.clCreateProgramWithIL(context, il, length, error);
}

static void copy_carelessly(const char *text) {
    volatile char *copy = malloc(strlen(text));
    for (size_t i = 0; i <= strlen(text); i++) copy[i] = text[i];
}

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
/* A driver marks the spare memory of an allocator, and a library without the sanitizer hands it out without unmarking it. */
__attribute__((constructor)) static void share_an_allocator(void) {
    volatile char *slab = malloc(64);
    ASAN_POISON_MEMORY_REGION((void *)slab, 64);
    slab[0] = 1;
}
#endif

static void take_memory(size_t size) {
    volatile char *memory = mmap(NULL, size, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)memory, size, MADV_HUGEPAGE); /* far fewer page faults */
    for (size_t at = 0; at < size; at += 4096) memory[at] = 1;
}

/* Whether any code in this process has been made writable, in a library of this driver's. */
static int is_watched(void) {
    char line[512];
    int found = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps)) found |= strstr(line, " rwxp ") && strstr(line, "faulty-");
    fclose(maps);
    return found;
}

/* Gives the options to pass on, or NULL to fail the build. */
static const char *before_build(const char *options) {
    static char changed[1024];
    builds++;
    unoptimised = strstr(options, "-cl-opt-disable") != NULL;
    if (PLANTED("only-1.2") && !strstr(options, "-cl-std=CL1.")) return NULL;
    if (PLANTED("late-refusal") && builds > 2 && !has("probe(")) return NULL;
    if (PLANTED("no-o0") && unoptimised) return NULL;
    if (PLANTED("embedded") && (has("float") || has("double"))) return NULL;
    if (PLANTED("no-int64") && (has("long") || has("L;") || has("L)") || has("L "))) return NULL;
    if (PLANTED("fails-if-watched") && !has("probe(") && is_watched()) abort();
    if (PLANTED("overflow") && has("rotate(")) copy_carelessly(options);
    while (PLANTED("hog") && has("rotate(") && !unoptimised) take_memory(1 << 26);
    /* A test that waits for a run's clock then leaves the processor to other tests. */
    if (PLANTED("dawdles") && !has("probe(")) sleep(1);
    if (PLANTED("crash-union") && has("union ")) {
        fputs("faulty.c:1: lower: Assertion `!is_union' failed.\n", stderr);
        abort();
    }
    while ((PLANTED("hang-unroll") && has("#pragma unroll")) || (PLANTED("hang-rotate") && has("rotate("))) {
        fclose(fopen(MARK, "w"));
        pause();
    }
    if (PLANTED("slow-unroll") && has("#pragma unroll")) usleep(1000 * (useconds_t)(strlen(source) > 300 ? 2000 : 600));
    if (PLANTED("dies-for-good") && has("switch ")) fclose(fopen(MARK, "w"));
    if (PLANTED("dies-for-good") && access(MARK, F_OK) == 0) abort();
    if (PLANTED("crowded") && has("kernel ") && strstr(strstr(source, "kernel ") + 1, "kernel ")) return NULL;
    int needs_argument_info = PLANTED("constant-word") || PLANTED("embedded") || PLANTED("long-argument");
    snprintf(changed, sizeof changed, "%s%s%s%s%s", options, needs_argument_info ? " -cl-kernel-arg-info" : "",
             !PLANTED("clustered-sum") ? "" : unoptimised ? " -DUNOPTIMISED=1" : " -DUNOPTIMISED=0",
             PLANTED("two-faced-rotate") && (!unoptimised || builds >= 2) ? " -DBAD_ROTATE" : "",
             PLANTED("never-optimise") && !unoptimised ? " -cl-opt-disable" : "");
    return changed;
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *ids, const char *options,
                    void (*notify)(cl_program, void *), void *data) {
    options = before_build(options);
    return options ? real.clBuildProgram(program, count, ids, options, notify, data) : CL_BUILD_PROGRAM_FAILURE;
}

static cl_int compile(cl_program program, cl_uint count, const cl_device_id *ids, const char *options, cl_uint header_count,
                      const cl_program *headers, const char **names, void (*notify)(cl_program, void *), void *data) {
    options = before_build(options);
    if (!options) return CL_COMPILE_PROGRAM_FAILURE;
    return real.clCompileProgram(program, count, ids, options, header_count, headers, names, notify, data);
}

/* Adds up a kernel's arguments as they are set, first to last. */
static int exceeds_embedded_limits(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    static size_t bytes, constants;
    cl_kernel_arg_address_qualifier space = 0;
    real.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    if (index == 0) bytes = constants = 0;
    bytes += value ? size : sizeof(void *);
    constants += space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    return bytes > 256 || constants > 4;
}

static int is_long(cl_kernel kernel, cl_uint index) {
    char type[64] = "";
    real.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL);
    return !strcmp(type, "long") || !strcmp(type, "ulong");
}

/* Without optimisation, the second word of a constant buffer arrives as 1. */
static cl_int set_arg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    cl_kernel_arg_address_qualifier space = 0;
    size_t length = 0;
    if (PLANTED("complains") && index > 1000) fputs("planted: no such argument\n", stderr);
    if (PLANTED("any-size") && size % 2 && size > 1) return CL_SUCCESS;
    if (PLANTED("embedded") && exceeds_embedded_limits(kernel, index, size, value)) return CL_INVALID_ARG_SIZE;
    if (PLANTED("long-argument") && is_long(kernel, index))
        return real.clSetKernelArg(kernel, index, size, &(cl_ulong){*(const cl_uint *)value});
    if (PLANTED("constant-word") && unoptimised)
        real.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
        real.clGetMemObjectInfo(*(const cl_mem *)value, CL_MEM_SIZE, sizeof length, &length, NULL);
    /* A host sequence may change the buffer before the launch, which a copy made now would miss. */
    if (length < 8 || has("k0(") || has("k1(")) return real.clSetKernelArg(kernel, index, size, value);
    cl_context context;
    real.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof context, &context, NULL);
    cl_command_queue queue = real.clCreateCommandQueue(context, device, 0, NULL);
    cl_mem copy = real.clCreateBuffer(context, CL_MEM_READ_ONLY, length, NULL, NULL);
    real.clEnqueueCopyBuffer(queue, *(const cl_mem *)value, copy, 0, 0, length, 0, NULL, NULL);
    real.clEnqueueWriteBuffer(queue, copy, CL_TRUE, 4, 4, &(cl_int){1}, 0, NULL, NULL);
    real.clFinish(queue);
    real.clReleaseCommandQueue(queue);
    return real.clSetKernelArg(kernel, index, size, &copy);
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *error) {
    if (!PLANTED("forgetful-clone")) return real.clCloneKernel(original, error);
    char name[256];
    cl_program program;
    real.clGetKernelInfo(original, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    real.clGetKernelInfo(original, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    return real.clCreateKernel(program, name, error);
}

static cl_mem sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *region, cl_int *error) {
    last_parent = parent;
    return real.clCreateSubBuffer(parent, flags, type, region, error);
}

static struct allocation *allocation_of(const void *pointer) {
    for (struct allocation *it = allocations; it < allocations + 64; it++)
        if ((const char *)pointer >= it->start && (const char *)pointer < it->start + it->size) return it;
    return NULL;
}

static void *svm_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    static unsigned next;
    char *start = real.clSVMAlloc(context, flags, size, alignment);
    allocations[next++ % 64] = (struct allocation){start, size, 0};
    return start;
}

static void svm_free(cl_context context, void *pointer) {
    if (allocation_of(pointer)) allocation_of(pointer)->size = 0;
    real.clSVMFree(context, pointer);
}

static cl_int svm_copy(cl_command_queue queue, cl_bool blocking, void *to, const void *from, size_t size, cl_uint count,
                       const cl_event *waits, cl_event *event) {
    if (allocation_of(to)) allocation_of(to)->written = 1;
    return real.clEnqueueSVMMemcpy(queue, blocking, to, from, size, count, waits, event);
}

static cl_int exec_info(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void *value) {
    declared = allocation_of(*(void *const *)value);
    return real.clSetKernelExecInfo(kernel, name, size, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                     const size_t *local, cl_uint count, const cl_event *waits, cl_event *event) {
    static int rounds, rounds_of_build;
    if (PLANTED("out-of-memory-once") && has("m3_") && next_count() == 2) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (PLANTED("out-of-resources") && has("rotate(")) return CL_OUT_OF_RESOURCES;
    /* A kernel that cannot be loaded is an error in a fresh process. In a used one, the launch silently does nothing. */
    if (PLANTED("unloadable") && has("unloadable"))
        return builds == 1 ? CL_INVALID_PROGRAM_EXECUTABLE : real.clEnqueueMarkerWithWaitList(queue, count, waits, event);
    if (PLANTED("litter")) fclose(fopen("litter", "w"));
    if (PLANTED("crash-volatile") && has("volatile ")) raise(SIGSEGV);
    cl_int status = real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits, event);
    if (PLANTED("stray-write") && has("stray") && last_parent)
        real.clEnqueueWriteBuffer(queue, last_parent, CL_TRUE, 508, 4, &(cl_int){0}, 0, NULL, NULL);
    /* From the second round on, what a kernel stores through a struct to memory that the host never wrote is lost. */
    if (rounds_of_build != builds) rounds = 0, rounds_of_build = builds;
    int loses = PLANTED("unwritten-svm") || (PLANTED("unwritten-svm-il") && from_il);
    if (loses && declared && !declared->written && rounds++ > 0) {
        real.clFinish(queue);
        real.clEnqueueSVMMemFill(queue, declared->start, "", 1, declared->size, 0, NULL, NULL);
        real.clFinish(queue);
    }
    declared = NULL;
    return status;
}

static cl_int event_info(cl_event event, cl_event_info name, size_t size, void *value, size_t *size_out) {
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && PLANTED("failed-command") && has("rotate("))
        return answer(&(cl_int){CL_INVALID_OPERATION}, sizeof(cl_int), size, value, size_out);
    return real.clGetEventInfo(event, name, size, value, size_out);
}

/* The marker's event is complete at once, whatever the marker waits for. */
static cl_int early_marker(cl_command_queue queue, cl_uint count, const cl_event *waits, cl_event *event) {
    (void)count, (void)waits;
    return real.clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

/* A callback is lost if its event is complete already. */
static cl_int late_callback(cl_event event, cl_int wanted, void (*notify)(cl_event, cl_int, void *), void *data) {
    cl_int status;
    real.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status == CL_COMPLETE ? CL_SUCCESS : real.clSetEventCallback(event, wanted, notify, data);
}

static cl_int endless_wait(cl_uint count, const cl_event *events) {
    while (count && events) pause();
    return CL_INVALID_VALUE;
}

/* A sub-buffer reports the size of its parent. */
static cl_int parents_size(cl_mem memory, cl_mem_info name, size_t size, void *value, size_t *size_out) {
    cl_mem parent = NULL;
    if (name == CL_MEM_SIZE) real.clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL);
    return real.clGetMemObjectInfo(parent ? parent : memory, name, size, value, size_out);
}

/* These functions offer mutable dispatch on top of any command buffers, and ignore every update. */
static void *create_immutable(cl_uint count, const cl_command_queue *queues, const cl_ulong *properties, cl_int *error) {
    (void)properties;
    __typeof__(create_immutable) *create = real.clGetExtensionFunctionAddressForPlatform(platform, "clCreateCommandBufferKHR");
    return create(count, queues, NULL, error);
}

static cl_int record_immutable(void *buffer, void *queue, void *properties, cl_kernel kernel, cl_uint dimensions, void *offset,
                               void *global, void *local, cl_uint count, void *waits, void *point, void *handle) {
    (void)handle;
    __typeof__(record_immutable) *record = real.clGetExtensionFunctionAddressForPlatform(platform, "clCommandNDRangeKernelKHR");
    return record(buffer, queue, properties, real.clCloneKernel(kernel, NULL), dimensions, offset, global, local, count, waits, point, NULL);
}

static cl_int ignore_update(void) {
    return CL_SUCCESS;
}

static void *stale_function(cl_platform_id id, const char *name) {
    if (!strcmp(name, "clCreateCommandBufferKHR")) return create_immutable;
    if (!strcmp(name, "clCommandNDRangeKernelKHR")) return record_immutable;
    if (!strcmp(name, "clUpdateMutableCommandsKHR")) return ignore_update;
    return real.clGetExtensionFunctionAddressForPlatform(id, name);
}

static void load(void) {
    /* Oclgrind advertises these limits, and enforces them. */
    if (PLANTED("embedded")) setenv("OCLGRIND_CONSTANT_MEM_SIZE", "1024", 1), setenv("OCLGRIND_LOCAL_MEM_SIZE", "1024", 1);
    void *library = dlopen(REAL, RTLD_NOW);
    void *(*find)(const char *) = library ? (void *(*)(const char *))dlsym(library, "clGetExtensionFunctionAddress") : NULL;
    if (!find || PLANTED("crash-on-load")) abort();
    ((cl_api_clGetPlatformIDs)find("clIcdGetPlatformIDsKHR"))(1, &platform, NULL);
    cl_icd_dispatch *table = *(cl_icd_dispatch **)platform;
    real = *table;
    real.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    size_t page = (size_t)getpagesize(), start = (size_t)table / page * page;
    mprotect((void *)start, (size_t)(table + 1) - start, PROT_READ | PROT_WRITE);
    table->clGetPlatformInfo = clGetPlatformInfo;
    table->clGetDeviceIDs = device_ids;
    table->clGetDeviceInfo = device_info;
    table->clCreateProgramWithSource = with_source;
    table->clCreateProgramWithIL = with_il;
    table->clBuildProgram = build;
    table->clCompileProgram = compile;
    table->clSetKernelArg = set_arg;
    table->clCloneKernel = clone_kernel;
    table->clCreateSubBuffer = sub_buffer;
    table->clSVMAlloc = svm_alloc;
    table->clSVMFree = svm_free;
    table->clEnqueueSVMMemcpy = svm_copy;
    table->clSetKernelExecInfo = exec_info;
    table->clEnqueueNDRangeKernel = launch;
    table->clGetEventInfo = event_info;
    if (PLANTED("early-marker")) table->clEnqueueMarkerWithWaitList = early_marker;
    if (PLANTED("lost-callback")) table->clSetEventCallback = late_callback;
    if (PLANTED("endless-wait")) table->clWaitForEvents = endless_wait;
    if (PLANTED("wrong-size")) table->clGetMemObjectInfo = parents_size;
    if (PLANTED("stale-argument")) table->clGetExtensionFunctionAddressForPlatform = stale_function;
}

cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
    if (!platform) load();
    if (platforms && room) platforms[0] = platform;
    if (count) *count = 1;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name) {
    if (!strcmp(name, "clIcdGetPlatformIDsKHR")) return (void *)clIcdGetPlatformIDsKHR;
    return strcmp(name, "clGetPlatformInfo") ? NULL : (void *)clGetPlatformInfo;
}

/* Stands in for a sanitizer's runtime, in a build with SanitizerCoverage. */
void __sanitizer_cov_8bit_counters_init(char *start, char *end) {
    (void)start, (void)end;
}
