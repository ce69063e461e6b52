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
static cl_command_queue queue1_of_earlier0, queue1_of_earlier1, queue1_of_earlier2, queue1;
static cl_event event2_of_earlier0, event3_of_earlier0, event4_of_earlier0, event5_of_earlier0, event6_of_earlier0, event2_of_earlier1, event3_of_earlier1, event2_of_earlier2, event3_of_earlier2, event2, event3;
static cl_kernel kernel0_of_earlier0, kernel0_of_earlier1, kernel0_of_earlier2, kernel0;
static cl_mem buffer0_of_earlier0, buffer1_of_earlier0, buffer2_of_earlier0, buffer3_of_earlier0, buffer4_of_earlier0, buffer5_of_earlier0, buffer6_of_earlier0, buffer7_of_earlier0, buffer8_of_earlier0, buffer9_of_earlier0, buffer10_of_earlier0, buffer11_of_earlier0, buffer12_of_earlier0, buffer13_of_earlier0, buffer14_of_earlier0, buffer15_of_earlier0, buffer20_of_earlier1, buffer0_of_earlier1, buffer21_of_earlier1, buffer1_of_earlier1, buffer22_of_earlier1, buffer2_of_earlier1, buffer23_of_earlier1, buffer3_of_earlier1, buffer24_of_earlier1, buffer4_of_earlier1, buffer25_of_earlier1, buffer5_of_earlier1, buffer26_of_earlier1, buffer6_of_earlier1, buffer27_of_earlier1, buffer7_of_earlier1, buffer28_of_earlier1, buffer8_of_earlier1, buffer29_of_earlier1, buffer9_of_earlier1, buffer30_of_earlier1, buffer10_of_earlier1, buffer31_of_earlier1, buffer11_of_earlier1, buffer32_of_earlier1, buffer12_of_earlier1, buffer33_of_earlier1, buffer13_of_earlier1, buffer34_of_earlier1, buffer14_of_earlier1, buffer35_of_earlier1, buffer15_of_earlier1, buffer36_of_earlier1, buffer16_of_earlier1, buffer37_of_earlier1, buffer17_of_earlier1, buffer38_of_earlier1, buffer18_of_earlier1, buffer39_of_earlier1, buffer19_of_earlier1, buffer20_of_earlier2, buffer0_of_earlier2, buffer21_of_earlier2, buffer1_of_earlier2, buffer22_of_earlier2, buffer2_of_earlier2, buffer23_of_earlier2, buffer3_of_earlier2, buffer24_of_earlier2, buffer4_of_earlier2, buffer25_of_earlier2, buffer5_of_earlier2, buffer26_of_earlier2, buffer6_of_earlier2, buffer27_of_earlier2, buffer7_of_earlier2, buffer28_of_earlier2, buffer8_of_earlier2, buffer29_of_earlier2, buffer9_of_earlier2, buffer30_of_earlier2, buffer10_of_earlier2, buffer31_of_earlier2, buffer11_of_earlier2, buffer32_of_earlier2, buffer12_of_earlier2, buffer33_of_earlier2, buffer13_of_earlier2, buffer34_of_earlier2, buffer14_of_earlier2, buffer35_of_earlier2, buffer15_of_earlier2, buffer36_of_earlier2, buffer16_of_earlier2, buffer37_of_earlier2, buffer17_of_earlier2, buffer38_of_earlier2, buffer18_of_earlier2, buffer39_of_earlier2, buffer19_of_earlier2, buffer0, buffer1;
static cl_program program_of_earlier0, program_of_earlier1, program_of_earlier2, program;
static unsigned char *host0_of_earlier0, *host1_of_earlier0, *host2_of_earlier0, *host3_of_earlier0, *host4_of_earlier0, *host5_of_earlier0, *host6_of_earlier0, *host7_of_earlier0, *host8_of_earlier0, *host9_of_earlier0, *host10_of_earlier0, *host11_of_earlier0, *host12_of_earlier0, *host13_of_earlier0, *host14_of_earlier0, *host15_of_earlier0, *host0_of_earlier1, *host1_of_earlier1, *host2_of_earlier1, *host3_of_earlier1, *host4_of_earlier1, *host5_of_earlier1, *host6_of_earlier1, *host7_of_earlier1, *host8_of_earlier1, *host9_of_earlier1, *host10_of_earlier1, *host11_of_earlier1, *host12_of_earlier1, *host13_of_earlier1, *host14_of_earlier1, *host15_of_earlier1, *host16_of_earlier1, *host17_of_earlier1, *host18_of_earlier1, *host19_of_earlier1, *host20_of_earlier1, *host21_of_earlier1, *host22_of_earlier1, *host23_of_earlier1, *host24_of_earlier1, *host25_of_earlier1, *host26_of_earlier1, *host27_of_earlier1, *host28_of_earlier1, *host29_of_earlier1, *host30_of_earlier1, *host31_of_earlier1, *host32_of_earlier1, *host33_of_earlier1, *host34_of_earlier1, *host35_of_earlier1, *host36_of_earlier1, *host37_of_earlier1, *host38_of_earlier1, *host39_of_earlier1, *host0_of_earlier2, *host1_of_earlier2, *host2_of_earlier2, *host3_of_earlier2, *host4_of_earlier2, *host5_of_earlier2, *host6_of_earlier2, *host7_of_earlier2, *host8_of_earlier2, *host9_of_earlier2, *host10_of_earlier2, *host11_of_earlier2, *host12_of_earlier2, *host13_of_earlier2, *host14_of_earlier2, *host15_of_earlier2, *host16_of_earlier2, *host17_of_earlier2, *host18_of_earlier2, *host19_of_earlier2, *host20_of_earlier2, *host21_of_earlier2, *host22_of_earlier2, *host23_of_earlier2, *host24_of_earlier2, *host25_of_earlier2, *host26_of_earlier2, *host27_of_earlier2, *host28_of_earlier2, *host29_of_earlier2, *host30_of_earlier2, *host31_of_earlier2, *host32_of_earlier2, *host33_of_earlier2, *host34_of_earlier2, *host35_of_earlier2, *host36_of_earlier2, *host37_of_earlier2, *host38_of_earlier2, *host39_of_earlier2;
static _Alignas(4096) cl_uint host0[1];
static _Alignas(4096) cl_uint host1[204];
static _Alignas(4096) cl_uint host2[1];

static void require(int holds, const char *what) {
    if (!holds) printf("cannot run: this case needs %s\n", what), exit(77);
}

static void check(cl_int status, const char *call) {
    if (status) dup2(2, 1);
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

static FILE *caught;
static int own_output;

static void catch_printed(void) {
    require((caught = tmpfile()) && (own_output = dup(1)) >= 0 && dup2(fileno(caught), 1) >= 0, "a temporary file");
}

/* The output of several work-items may be mixed, so then only how often each byte occurs counts. */
static void compare_printed(const char *expected, int interleaved) {
    static char text[1 << 20];
    long surplus[256] = {0};
    fflush(NULL);
    dup2(own_output, 1);
    rewind(caught);
    size_t length = fread(text, 1, sizeof text - 1, caught);
    text[length] = 0;
    int differs = length != strlen(expected) || (!interleaved && strcmp(text, expected));
    for (size_t i = 0; i < length && !differs; i++) surplus[(unsigned char)text[i]]++, surplus[(unsigned char)expected[i]]--;
    for (int byte = 0; byte < 256; byte++) differs |= surplus[byte] != 0;
    if (differs) printf("expected it to print:\n%sgot:\n%s\n", expected, text);
    wrong |= differs;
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

#define COMPARE_EXACTLY(name, type, shown, format, actual, expected) \
    for (size_t i = 0; i < sizeof expected / sizeof(type); i++) \
        if (memcmp((type *)(actual) + i, expected + i, sizeof(type)) && wrong++ < 8) \
            printf("%s[%zu]: expected " format ", got " format "\n", name, i, shown(expected[i]), shown(((type *)(actual))[i]))

static void earlier0(void) {
    const char *source1 =
        "enum E { E1 = 1 };\n"
        "typedef struct __attribute__((packed)) { char4 f0; } S;\n"
        "\n"
        "uint helper0(char2 n0, char n1, S args) {\n"
        "    uint x0 = 19;\n"
        "    uchar x1 = (n0.y ^ (uchar)((uint)get_global_size(0) >= n1)) + (n0.x ^ (uchar)(n0.y >= n1));\n"
        "    char2 v0 = n0;\n"
        "    x0 = x0 * 3 + (v0.x ^ v0.y);\n"
        "    char4 v1 = args.f0;\n"
        "    x0 = x0 * 31 + (v1.x ^ v1.y ^ v1.z ^ v1.w);\n"
        "    x0 += x1;\n"
        "    return x0;\n"
        "}\n"
        "uint4 helper1(uint n);\n"
        "\n"
        "kernel void k(global const char2 *in0, global const uchar4 *in1, global char *out0, char n, constant uint4 *in2, global uint *out1, global uint *out2, global uint4 *out3, global uint2 *out4) {\n"
        "    uint x0 = get_global_id(0);\n"
        "    uint x1 = x0;\n"
        "    uint x2 = 0;\n"
        "    uint4 v0 = (uint4)(0);\n"
        "    uint2 v1 = (uint2)(0);\n"
        "    char2 v2 = in0[x0];\n"
        "    global char *p = out0 + x0 * 17;\n"
        "    x2 += p[x0 % 17];\n"
        "    v0 = v0 * 33u + in2[x0];\n"
        "    S s0 = {convert_char4(in1[x0])};\n"
        "    if (x0 == 0)\n"
        "        printf(\"%hhX|%-hhd|\\n\", (uchar)(s0.f0.z % 79), (char)(vload8(0, p + 0).s1 > x0 ? x0 : p[8]));\n"
        "    uint x3 = helper0(v2 >> (char)4, mul_hi(convert_uchar4(vload4(n % 4u, p)), (uchar4)(58, 2, 8, 5)).y, s0);\n"
        "    if (x0 == 0)\n"
        "        printf(\"%9hhu|\\n\", (uchar)(x3 % E1));\n"
        "    S s1 = s0;\n"
        "    v2 ^= bitselect(v2 ^ (char2)(32), v2, v2);\n"
        "    if (x0 == 0)\n"
        "        printf(\"%c|\\n\", (int)(x0 + 93));\n"
        "    uint4 v3 = helper1(p[n % 17u] + v2.x);\n"
        "    v0 ^= convert_uint4(s0.f0);\n"
        "    x1 += x3;\n"
        "    v0 = v0 * 3u + convert_uint4(s1.f0);\n"
        "    v0 += v3;\n"
        "    out1[x0] = x1;\n"
        "    out2[x0] = x2;\n"
        "    out3[x0] = v0;\n"
        "    out4[x0] = v1;\n"
        "}\n"
        "\n"
        "uint4 helper1(uint n) {\n"
        "    uint x = 10;\n"
        "    uint4 v = (uint4)(1);\n"
        "    v ^= convert_uint4((uchar4)((uint)sizeof(n)) >> (uchar)1);\n"
        "    return v + (uint4)(x);\n"
        "}\n";
    static const cl_char host0_of_earlier0_init[] = {3, -7, 2, 15, 6, 18, -7, -15, 20, 53, 18, 69,
        -46, 101, 9, 32, 50, 23, 87, 1, 13, 111, -99, 16,
        6, 78, 4, -62, 2, -4, 8, -113, -23, 126, -8, -6,
        -4, 3, -44, 17};
    static const cl_uchar host1_of_earlier0_init[] = {225, 6, 17, 0, 127, 255, 243, 2, 28, 70, 7, 254,
        53, 133, 157, 8, 136, 64, 255, 7, 3, 5, 205, 57,
        97, 9, 7, 88, 198, 255, 254, 255, 175, 0, 191, 255,
        31, 133, 195, 28, 133, 196, 24, 66, 225, 255, 68, 77,
        8, 129, 30, 1, 205, 64, 248, 51, 0, 106, 88, 53,
        191, 108, 207, 8, 255, 7, 186, 6, 20, 6, 4, 2,
        225, 46, 21, 6, 1, 26, 1, 53};
    static const cl_char host2_of_earlier0_init[] = {119, 60, 9, -29, -26, 51, 87, -76, -81, 111, 24, 26,
        15, -10, 49, -60, -4, -31, -32, -57, -2, -52, -112, 4,
        4, 10, -2, -84, 4, 22, 5, 3, 4, 92, 16, -59,
        -26, -12, 5, 31, -30, 1, 2, -112, -33, 7, -13, 10,
        7, 1, 92, 20, 81, 67, -55, 87, -110, -2, -83, 26,
        -61, 38, 49, 7, 7, 8, 1, 18, 18, 21, -6, 4,
        2, 68, -4, 4, -5, 7, 29, 3, 3, 15, 96, 25,
        110, 122, 25, -48, 42, 3, 5, 6, 37, -7, -3, 56,
        6, -4, 16, 58, 9, 9, -5, 9, 8, 16, -61, -53,
        2, -21, -85, 7, -37, -8, 113, -26, 12, -54, -5, 110,
        78, -5, -97, 29, -25, 45, -52, 26, -4, 48, 8, 47,
        44, 16, 6, -79, 55, -2, -102, 28, 2, 4, 8, 2,
        28, 3, 41, 8, -20, 4, 106, 30, 25, 9, 43, 104,
        -12, 10, -23, -25, 29, 20, 2, 13, 9, 6, 118, -74,
        7, -55, -7, 2, 6, 3, 2, -4, 7, -50, -106, 9,
        108, -1, -10, 2, 53, -30, 29, 24, 13, 10, -96, -1,
        -1, -11, 9, 109, -23, -111, 6, 10, -7, 21, -69, -3,
        50, -73, 5, 29, -29, -14, 98, 6, 4, 3, 1, 7,
        22, 34, -12, 4, 17, 21, -17, 30, 8, 54, 29, 8,
        22, 7, -60, 116, -2, -100, -6, 1, 57, 5, -15, 5,
        -51, -17, -4, -35, -5, -6, 75, 23, 13, -1, 10, -107,
        29, 65, 58, 9, 32, -7, 8, 4, -24, 5, -77, -19,
        4, 42, 3, -75, -65, 11, -81, 121, 8, 1, 15, 124,
        1, -68, -98, -2, -6, 118, 5, -6, 27, 13, -58, 117,
        -7, -7, 7, 3, 4, 65, 48, 96, -12, -26, 107, 8,
        5, 6, -88, -88, 35, -4, 93, 7, 3, 3, 3, 18,
        11, 27, -117, -93, -86, 52, 6, 81, -64, 9, -92, 59,
        -31, 8, 7, 6, 2, 10, -54, -103, -1, -112, 3, -26,
        -75, 60, -7, 1};
    static const cl_uint host3_of_earlier0_init[] = {8, 8, 6, 74, 225, 4, 78, 6, 25, 46, 159, 5,
        34, 5, 4, 25, 29, 5, 741, 645, 10, 49, 4, 663,
        21, 1, 771, 624, 6, 8, 1, 913, 5, 8, 33, 8,
        15, 3, 29, 178, 24, 67, 27, 49, 19, 30, 28, 5,
        945, 5, 4, 16, 20, 7, 959, 4, 836, 32, 2, 43,
        1, 6, 7, 100, 401, 7, 40, 20, 25, 221, 14, 7,
        21, 106, 75, 413, 15, 2, 1, 46, 8, 55, 81, 663,
        64, 981, 9, 31, 98, 113, 484, 117, 26, 25, 2, 16,
        488, 52, 8, 1, 4, 80, 336, 90, 2, 316, 101, 75,
        19, 8, 47, 610, 14, 2, 26, 26, 774, 769, 28, 262,
        5, 3, 90, 802, 1, 21, 5, 2, 51, 8, 5, 981};
    static const cl_char host8_of_earlier0_init[] = {94, 38, 46, -52, -15, -5, -30, 7, -6, 16, 23, 53,
        65, 101, 14, -17, 23, 24, 101, 103, 8, -6, 1, 17,
        89, 4, 6, 86, 72, 31, 15, 6, -17, -79, 12, -11,
        -7, -109, -116, 12};
    static const cl_uchar host9_of_earlier0_init[] = {232, 70, 242, 111, 2, 109, 54, 113, 6, 206, 23, 4,
        18, 109, 209, 7, 28, 20, 100, 66, 154, 252, 31, 90,
        25, 7, 7, 27, 2, 1, 1, 6, 41, 33, 14, 42,
        3, 157, 4, 7, 7, 5, 6, 7, 1, 18, 147, 8,
        134, 3, 61, 40, 98, 116, 4, 75, 229, 42, 4, 1,
        37, 7, 6, 185, 7, 6, 97, 236, 38, 1, 31, 3,
        9, 6, 1, 1, 4, 4, 7, 28};
    static const cl_char host10_of_earlier0_init[] = {4, -1, 5, -5, -3, 28, 26, 62, 15, 17, 87, -8,
        2, 8, 24, 2, 17, 3, 63, 6, 28, 4, 7, -35,
        7, 28, 10, 1, -19, 5, -57, -51, 12, -1, 48, -23,
        5, 28, 58, 22, -63, 17, -2, -91, 40, 16, 32, -31,
        -3, 110, -95, -30, 65, 16, -23, 29, -5, 21, 65, 5,
        -89, -119, 111, -69, 8, 3, 6, -71, 18, 16, -58, 32,
        8, 68, 37, -2, 7, 20, 77, -7, -43, 3, 1, 29,
        39, -41, -86, 8, 25, 107, 23, -85, -4, 108, 78, 76,
        -106, -45, -20, 3, -34, 8, 69, 2, 118, 14, 29, 22,
        1, 7, 26, 47, 26, 2, 119, 64, 7, 7, 32, 6,
        1, 117, 12, 38, -128, 64, -59, -6, 4, -6, 75, -1,
        2, 34, 29, -25, -16, -17, -7, -80, 66, -114, -1, -30,
        4, 48, 88, -115, 77, 20, -16, 17, -7, -4, 104, -10,
        5, -1, -105, 19, 57, 84, -121, -5, 4, 13, -97, 30,
        -18, 103, 4, -80, -122, -19, -126, 117, -5, -4, 82, 6,
        2, 20, -11, 8, -12, -5, 65, 4, 50, 27, -38, 22,
        11, -13, 6, 20, 2, -46, -17, -87, 11, 12, 6, 1,
        28, 32, 21, 5, 4, 2, 3, 84, 42, 44, -2, 13,
        2, 7, 2, -20, -8, 22, 8, -27, 4, -32, 91, 117,
        10, -71, 8, 23, 24, 11, 1, -22, 84, -65, 95, -52,
        82, 2, 8, 29, 5, 6, 7, -5, 26, 1, 5, 6,
        -39, 1, 82, 67, 18, 5, -17, -121, -3, 38, -112, 23,
        5, 7, 19, -7, 29, -69, 25, 4, 28, -7, 25, -55,
        3, 104, 31, 42, 2, -82, -100, -29, 24, -12, 2, 123,
        19, -72, 43, -1, 7, -13, 7, 50, 9, -69, 5, 21,
        -114, -42, -90, -3, 11, -16, 5, -82, 113, -2, -5, 15,
        -17, 79, 118, -76, 17, 24, 25, 38, 4, 54, 4, 7,
        -11, 66, -1, 4, 10, -99, -23, 100, 17, 9, 19, 7,
        121, 5, 3, 31};
    static const cl_uint host11_of_earlier0_init[] = {2, 30, 108, 17, 9, 15, 3, 2, 2, 8, 551, 100,
        4, 293, 4, 1, 9, 801, 57, 25, 461, 1, 833, 8,
        27, 28, 48, 8, 731, 51, 10, 28, 371, 9, 8, 11,
        59, 81, 86, 8, 4, 25, 744, 7, 14, 1, 24, 1,
        20, 4, 112, 4, 2, 805, 32, 5, 5, 18, 102, 78,
        3, 605, 14, 5, 44, 629, 2, 3, 902, 32, 75, 713,
        10, 14, 148, 98, 336, 981, 3, 12, 4, 51, 909, 7,
        942, 92, 29, 762, 698, 64, 4, 71, 43, 2, 6, 3,
        63, 5, 6, 627, 112, 238, 765, 80, 240, 931, 49, 4,
        7, 7, 7, 5, 729, 18, 613, 3, 100, 31, 4, 4,
        54, 80, 1, 143, 12, 8, 105, 16, 26, 16, 72, 113};
    CREATE(program_of_earlier0 = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program_of_earlier0, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    host0_of_earlier0 = array(host0_of_earlier0_init, 40, 0);
    host1_of_earlier0 = array(host1_of_earlier0_init, 80, 0);
    host2_of_earlier0 = array(host2_of_earlier0_init, 340, 0);
    host3_of_earlier0 = array(host3_of_earlier0_init, 528, 0);
    host4_of_earlier0 = array(NULL, 80, 0);
    host5_of_earlier0 = array(NULL, 80, 0);
    host6_of_earlier0 = array(NULL, 320, 0);
    host7_of_earlier0 = array(NULL, 160, 0);
    host8_of_earlier0 = array(host8_of_earlier0_init, 40, 0);
    host9_of_earlier0 = array(host9_of_earlier0_init, 80, 0);
    host10_of_earlier0 = array(host10_of_earlier0_init, 340, 0);
    host11_of_earlier0 = array(host11_of_earlier0_init, 528, 0);
    host12_of_earlier0 = array(NULL, 80, 0);
    host13_of_earlier0 = array(NULL, 80, 0);
    host14_of_earlier0 = array(NULL, 320, 0);
    host15_of_earlier0 = array(NULL, 160, 0);
    CREATE(queue1_of_earlier0 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_ONLY, 40, NULL, &error));
    CHECK(clEnqueueWriteBuffer(queue1_of_earlier0, buffer0_of_earlier0, CL_TRUE, 0, 40, host0_of_earlier0, 0, NULL, &event2_of_earlier0));
    CREATE(buffer1_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_ONLY, 80, NULL, &error));
    CHECK(clEnqueueWriteBuffer(queue1_of_earlier0, buffer1_of_earlier0, CL_TRUE, 0, 80, host1_of_earlier0, 0, NULL, &event3_of_earlier0));
    CREATE(buffer2_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, 340, host2_of_earlier0, &error));
    CREATE(buffer3_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 528, host3_of_earlier0, &error));
    CREATE(buffer4_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 80, host4_of_earlier0, &error));
    CREATE(buffer5_of_earlier0 = clCreateBuffer(context, CL_MEM_WRITE_ONLY, 80, NULL, &error));
    CHECK(clEnqueueWriteBuffer(queue1_of_earlier0, buffer5_of_earlier0, CL_TRUE, 0, 80, host5_of_earlier0, 0, NULL, &event4_of_earlier0));
    CREATE(buffer6_of_earlier0 = clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, 320, host6_of_earlier0, &error));
    CREATE(buffer7_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 160, host7_of_earlier0, &error));
    CREATE(buffer8_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 40, host8_of_earlier0, &error));
    CREATE(buffer9_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, 80, host9_of_earlier0, &error));
    CREATE(buffer10_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 340, host10_of_earlier0, &error));
    CREATE(buffer11_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 528, host11_of_earlier0, &error));
    CREATE(buffer12_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 80, host12_of_earlier0, &error));
    CREATE(buffer13_of_earlier0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 80, host13_of_earlier0, &error));
    CREATE(buffer14_of_earlier0 = clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR, 320, host14_of_earlier0, &error));
    CREATE(buffer15_of_earlier0 = clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_USE_HOST_PTR, 160, host15_of_earlier0, &error));
    CREATE(kernel0_of_earlier0 = clCreateKernel(program_of_earlier0, "k", &error));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 0, sizeof buffer0_of_earlier0, &buffer0_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 1, sizeof buffer1_of_earlier0, &buffer1_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 2, sizeof buffer2_of_earlier0, &buffer2_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 3, 1, &(cl_char){20}));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 4, sizeof buffer3_of_earlier0, &buffer3_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 5, sizeof buffer4_of_earlier0, &buffer4_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 6, sizeof buffer5_of_earlier0, &buffer5_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 7, sizeof buffer6_of_earlier0, &buffer6_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 8, sizeof buffer7_of_earlier0, &buffer7_of_earlier0));
    CHECK(clEnqueueNDRangeKernel(queue1_of_earlier0, kernel0_of_earlier0, 1, NULL, (size_t[]){20}, (size_t[]){4}, 0, NULL, &event5_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 0, sizeof buffer8_of_earlier0, &buffer8_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 1, sizeof buffer9_of_earlier0, &buffer9_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 2, sizeof buffer10_of_earlier0, &buffer10_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 3, 1, &(cl_char){8}));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 4, sizeof buffer11_of_earlier0, &buffer11_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 5, sizeof buffer12_of_earlier0, &buffer12_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 6, sizeof buffer13_of_earlier0, &buffer13_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 7, sizeof buffer14_of_earlier0, &buffer14_of_earlier0));
    CHECK(clSetKernelArg(kernel0_of_earlier0, 8, sizeof buffer15_of_earlier0, &buffer15_of_earlier0));
    CHECK(clEnqueueNDRangeKernel(queue1_of_earlier0, kernel0_of_earlier0, 1, NULL, (size_t[]){20}, (size_t[]){4}, 0, NULL, &event6_of_earlier0));
    CHECK(clFinish(queue1_of_earlier0));
    succeeded((cl_event[]){event2_of_earlier0, event3_of_earlier0, event4_of_earlier0, event5_of_earlier0, event6_of_earlier0}, 5);
    CHECK(clReleaseMemObject(buffer15_of_earlier0));
    CHECK(clReleaseMemObject(buffer14_of_earlier0));
    CHECK(clReleaseMemObject(buffer13_of_earlier0));
    CHECK(clReleaseMemObject(buffer12_of_earlier0));
    CHECK(clReleaseMemObject(buffer11_of_earlier0));
    CHECK(clReleaseMemObject(buffer10_of_earlier0));
    CHECK(clReleaseMemObject(buffer9_of_earlier0));
    CHECK(clReleaseMemObject(buffer8_of_earlier0));
    CHECK(clReleaseMemObject(buffer7_of_earlier0));
    CHECK(clReleaseMemObject(buffer6_of_earlier0));
    CHECK(clReleaseMemObject(buffer5_of_earlier0));
    CHECK(clReleaseMemObject(buffer4_of_earlier0));
    CHECK(clReleaseMemObject(buffer3_of_earlier0));
    CHECK(clReleaseMemObject(buffer2_of_earlier0));
    CHECK(clReleaseMemObject(buffer1_of_earlier0));
    CHECK(clReleaseMemObject(buffer0_of_earlier0));
    CHECK(clReleaseKernel(kernel0_of_earlier0));
    CHECK(clReleaseCommandQueue(queue1_of_earlier0));
    CHECK(clReleaseProgram(program_of_earlier0));
    free(host0_of_earlier0);
    free(host1_of_earlier0);
    free(host2_of_earlier0);
    free(host3_of_earlier0);
    free(host4_of_earlier0);
    free(host5_of_earlier0);
    free(host6_of_earlier0);
    free(host7_of_earlier0);
    free(host8_of_earlier0);
    free(host9_of_earlier0);
    free(host10_of_earlier0);
    free(host11_of_earlier0);
    free(host12_of_earlier0);
    free(host13_of_earlier0);
    free(host14_of_earlier0);
    free(host15_of_earlier0);
}

static void earlier1(void) {
    const char *source1 =
        "typedef struct { volatile char8 f0; private volatile char8 *volatile f1; private volatile char8 *volatile f2; } S;\n"
        "\n"
        "static ulong helper(private S *p) {\n"
        "    ulong x0 = 0x1c945327adUL;\n"
        "    p->f1[0] ^= p->f2[0] % p->f0;\n"
        "    p->f2[0] ^= convert_char8_sat(convert_float8(p->f0));\n"
        "    x0 ^= (uint)get_group_id(0) + 21;\n"
        "    if (convert_ulong_sat((float)p->f2[0].s1) <= p->f0.s3) {\n"
        "        bool x1 = ((uint)get_group_id(0) << p->f2[0].s3) <= (uint)sizeof(p->f0);\n"
        "        if (p->f0.s2 % 4u != 1)\n"
        "            x1 = (int)p->f2[0].s0;\n"
        "        x0 += (int)x1 % 8;\n"
        "    }\n"
        "    char x2 = convert_char_sat((float)p->f0.s6);\n"
        "    x0 ^= x2;\n"
        "    return x0;\n"
        "}\n"
        "\n"
        "kernel void k(global const char8 *in0, global const float *in1, global const float8 *in2, global ulong *out0, float2 n, constant float *in3, global float *out1, global float8 *out2, global ulong *out3, global ulong2 *out4, global ulong8 *out5) {\n"
        "    uint x0 = get_global_id(0);\n"
        "    ulong x1 = x0;\n"
        "    ulong2 v0 = (ulong2)(0);\n"
        "    ulong8 v1 = (ulong8)(0);\n"
        "    char8 v2 = in0[x0];\n"
        "    float x2 = in1[x0];\n"
        "    float8 v3 = in2[x0];\n"
        "    global ulong *p0 = out0 + x0 * 17;\n"
        "    p0[(x0 ^ 5) % 17] ^= v2.s7 - x0;\n"
        "    x1 ^= as_uint(in3[2]);\n"
        "    uchar2 v4 = -(convert_uchar2_sat(v3.s61) << (uchar)3);\n"
        "    v0 ^= convert_ulong2(as_uint2((float2)(x2, x2)));\n"
        "    S s0;\n"
        "    private S *p1 = &s0;\n"
        "    S s1 = {(char8)(-45), &p1->f0, &p1->f0};\n"
        "    s0 = s1;\n"
        "    s1.f1[0] ^= p1->f0 >> (char)9;\n"
        "    s1.f2[0] ^= as_char8(-as_uchar8(v2));\n"
        "    ulong x3 = helper(&p1[0]);\n"
        "    out1[x0] = x2;\n"
        "    out2[x0] = v3;\n"
        "    v0 = v0 * 31UL + convert_ulong2(v4);\n"
        "    v1 = v1 * 3UL + convert_ulong8(p1->f0);\n"
        "    x1 = x1 * 3 + x3;\n"
        "    out3[x0] = x1;\n"
        "    out4[x0] = v0;\n"
        "    out5[x0] = v1;\n"
        "}\n";
    static const cl_char host0_of_earlier1_init[] = {33, -16, 64, 84, 40, -31, -128, 38, -14, 8, -32, -128,
        -99, 102, 16, 126, -126, -35, -52, -128, 65, 61, 127, 9,
        120, -9, 0, -83, 33, -4, -31, 56, 33, 7, 11, 113,
        -6, -13, -106, -61, -1, 1, 48, 29, 63, 125, 7, 0,
        2, -6, -2, -68, -128, 127, -97, 5, -32, -90, 8, 1,
        116, -128, -52, 25};
    static const cl_float host1_of_earlier1_init[] = {-15150743.0f, 0x1.4cccccp3f, -0x1.61fb2ap-1f, 0.90625f, 0x1.1f1bcep-24f, 1.453125f, -32768.0f, 4.0f};
    static const cl_float host2_of_earlier1_init[] = {0x1.7aaaaap6f, 0x1.e33f1ap53f, -55.5f, 0x1p52f, 0x1.19999ap1f, 0x1.e59b62p-24f, -0.5f, 0x1.555556p1f, 9.15625f, -65520.0f, 0.5f, 118.0f,
        31.0f, -0.078125f, -2147483648.0f, 0x1.99999ap0f, -5.75f, 254.5f, 0.328125f, -0x1.666666p-1f, 0x1.aaaaaap0f, -0x1.fffffep15f, 0.671875f, -0x1.955556p2f,
        -0x1.555556p1f, -5.0f, -8330894336.0f, 0.5f, 0.375f, -7.828125f, -0x1.2aaaaap1f, 459.0f, 0x1.fc5a02p7f, -0x1.ccccccp0f, -0x1.78b362p63f, -0.109375f,
        -28.0f, -0x1.aaaaaap0f, 5.0f, -0.125f, 87148.5859375f, 0.015625f, 0x1.2eaaaap8f, 607.0f, 26.0f, 0x1.666666p1f, 3.0f, -597.0f,
        -0.5f, 24.75f, 0x1.99999ap-3f, 0x1.69999ap3f, -0x1.7625fap64f, 0.0f, 3.0f, 0.75f, 893.0f, 0x1.333334p-2f, -0x1.19999ap1f, 7.0f,
        2701218304.0f, -2.5f, 8.0f, -658.0f};
    static const cl_ulong host3_of_earlier1_init[] = {373, 0xffffffc000000001UL, 0x400001, 869, 26, 9, 4, 1, 0xffffffffffffffffUL, 2, 0xe2993220ada89d93UL, 0xaa4c0bc6ffd87d23UL,
        0xfffffffffffff7ffUL, 15, 4, 520, 427, 0x85d112b6436040baUL, 55, 0x9699384785687352UL, 0x72af93596530ca2UL, 1, 0x8496fb5d92b90dfcUL, 0xd27b5a1c57fa8349UL,
        181355, 23, 0xffffffffffffffUL, 44, 682, 0x1000000000000001UL, 0xffffffffffffffffUL, 0xae13f9db28UL, 0x110ae00ad00ead1dUL, 0x1000000000000001UL, 0xffffffff80000000UL, 84,
        7, 34, 0x1ffffffffffffUL, 846, 0x6bb78b6abb76196dUL, 0xfff8000000000000UL, 0x58135e40f1041966UL, 989, 6, 0, 925, 2,
        0xce227ad66cUL, 0xfeffffffffffffffUL, 0x716d0b0251338870UL, 0x21737f059723d4b3UL, 8, 22, 31, 633, 0x128a8b1, 54, 0x6810325b41b8bedeUL, 0xf72240ceff2459cUL,
        0x283ccb6bf49b8447UL, 3, 0xffffc00000000001UL, 0x691c5d82df36d24bUL, 4, 0x550796f857eedf06UL, 8, 0xf993b2299865006aUL, 1, 0xfc206edbda2868UL, 0x87c38056fdd88c57UL, 0xfffffffffc000001UL,
        0xfdffffffffffffffUL, 0x130256e1fa93UL, 0xe64a00b6639f3b43UL, 0xffffc00000000001UL, 0xe46d3a26c9241806UL, 0x100000001UL, 0xfffdffffffffffffUL, 18, 54529, 833, 4, 105,
        8, 0xeedcb9c615b3b6eaUL, 1, 0x29498db66e6c5b57UL, 0xffffffffffffffffUL, 19, 1, 0x76ae47a267b07981UL, 0xffffffffffff0001UL, 0xfffffffffffffffeUL, 1, 914,
        0xffffffc000000001UL, 8, 0xfffffffffffffffeUL, 3744, 0xfffffffffffffffeUL, 47, 0xffffffffffffff7fUL, 967, 0xa708d3fa2c94de69UL, 0x1b5912a108dUL, 103608, 0x369906855a1345beUL,
        0xfffdffffffffffffUL, 0xbc6cf7603c7c73c7UL, 0xf5b171958fcbc186UL, 518, 408, 0x1998c34d75e56571UL, 0x200000000001UL, 0xf34cd6, 9, 0x10ba00439d9d1cUL, 0x3edff63e071f53b0UL, 1,
        0x50b4039c06214be7UL, 0x6ec06fc0413d4UL, 0x2295eb7647c268eaUL, 0x2000000000001UL, 0xe000000000000001UL, 0xfffffffffff00000UL, 0xffffffffffffffffUL, 1, 0x65b2331972e0a8b0UL, 0xff80000000000001UL, 617, 0xc6345aba929c6e3aUL,
        0x49b5c62a5c86f025UL, 0xffffffffffffffffUL, 0x7047a6478deef3e1UL, 0x206e811abbe2499UL};
    static const cl_float host4_of_earlier1_init[] = {7.453125f, 806.0f, -7.0f, 6.75f, 0x1.94ccccp4f, -98.0f, 0.5f};
    static const cl_char host10_of_earlier1_init[] = {45, -128, -120, -55, -104, -27, -81, 19, 5, -127, 1, 3,
        15, 96, 2, 35, 0, 101, -15, 1, 127, 1, -27, -1,
        20, -128, 2, -7, -107, 126, 126, -69, -63, 63, 101, 1,
        71, -3, 0, -86, 14, 74, 127, 124, 127, 14, 127, -36,
        -9, -97, -128, 6, -68, 2, 4, 111, -18, 6, -66, -104,
        -1, 4, 31, 5};
    static const cl_float host11_of_earlier1_init[] = {0x1p64f, -0x1.c8e51ep11f, 14.78125f, -0x1.155556p2f, -8.0f, 210.5f, 0x1.9eaaaap7f, 0x1.5bbdccp-24f};
    static const cl_float host12_of_earlier1_init[] = {0x1.333334p-1f, 27.0f, 0x1.fffffep-25f, 309.0f, 0.5f, 0x1.e98bd2p52f, -0.125f, 32768.5f, -0.21875f, 138.75f, -0x1.39999ap3f, 77.5f,
        8388607.5f, 320.5f, -1.5f, -0x1.4f3bb2p-14f, -1.0f, 0.640625f, 6.0f, 0x1.fffffep-25f, 0.078125f, 75.0f, 11.0f, -83.0f,
        -0.75f, 47.5f, 2.25f, -0x1.fffffep52f, 30.0f, 0.03125f, 11.734375f, 5.0f, 0x1.c8299ap7f, -0x1p-24f, 1.0f, 0x1.584ffcp-24f,
        27.75f, 0x1.035556p8f, -0x1.000002p0f, 0x1.5eaaaap7f, 1.03125f, 256.5f, 821.0f, 0.265625f, -0x1.fffffep-15f, -0.046875f, 9.5f, 261.0f,
        -0.0f, 0.96875f, 0x1.10aaaap7f, 11.5f, 14.0f, 38.0f, 0x1.555556p0f, -0.125f, -0.5f, -65536.0f, 0x1.19999ap1f, 0x1.02bd2p63f,
        0.90625f, 14.390625f, 0x1.ce576p63f, 1.0f};
    static const cl_ulong host13_of_earlier1_init[] = {895, 5, 1, 29, 746, 4, 14, 3, 7, 18, 876, 496,
        21, 282, 22, 56, 487, 517, 5, 887, 29, 13, 6, 40,
        39, 702, 28, 12, 14, 33, 8, 11, 78, 84, 8, 26,
        8, 5, 19, 787, 16, 6, 11, 68, 4, 4, 15, 628,
        17, 488, 609, 31, 717, 966, 970, 95, 711, 528, 221, 15,
        64, 128, 8, 899, 127, 103, 113, 7, 88, 19, 132, 3,
        64, 115, 1, 908, 10, 31, 4, 9, 2, 4, 14, 15,
        71, 74, 2, 17, 125, 8, 11, 292, 3, 24, 1, 4,
        8, 5, 1, 101, 1, 49, 123, 62, 19, 24, 871, 59,
        8, 25, 24, 8, 19, 24, 9, 12, 45, 11, 5, 6,
        3, 6, 31, 6, 465, 3, 7, 31, 953, 8, 159, 53,
        54, 28, 95, 943};
    static const cl_float host14_of_earlier1_init[] = {936.0f, -44.5f, -1.390625f, 31.0f, 0x1.066666p3f, -0.5f, 0.0f};
    CREATE(program_of_earlier1 = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program_of_earlier1, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    host0_of_earlier1 = array(host0_of_earlier1_init, 64, 512);
    host1_of_earlier1 = array(host1_of_earlier1_init, 32, 512);
    host2_of_earlier1 = array(host2_of_earlier1_init, 256, 512);
    host3_of_earlier1 = array(host3_of_earlier1_init, 1088, 512);
    host4_of_earlier1 = array(host4_of_earlier1_init, 28, 512);
    host5_of_earlier1 = array(NULL, 32, 512);
    host6_of_earlier1 = array(NULL, 256, 512);
    host7_of_earlier1 = array(NULL, 64, 512);
    host8_of_earlier1 = array(NULL, 128, 512);
    host9_of_earlier1 = array(NULL, 512, 512);
    host10_of_earlier1 = array(host10_of_earlier1_init, 64, 512);
    host11_of_earlier1 = array(host11_of_earlier1_init, 32, 512);
    host12_of_earlier1 = array(host12_of_earlier1_init, 256, 512);
    host13_of_earlier1 = array(host13_of_earlier1_init, 1088, 512);
    host14_of_earlier1 = array(host14_of_earlier1_init, 28, 512);
    host15_of_earlier1 = array(NULL, 32, 512);
    host16_of_earlier1 = array(NULL, 256, 512);
    host17_of_earlier1 = array(NULL, 64, 512);
    host18_of_earlier1 = array(NULL, 128, 512);
    host19_of_earlier1 = array(NULL, 512, 512);
    host20_of_earlier1 = array(NULL, 64, 512);
    host21_of_earlier1 = array(NULL, 32, 512);
    host22_of_earlier1 = array(NULL, 256, 512);
    host23_of_earlier1 = array(NULL, 1088, 512);
    host24_of_earlier1 = array(NULL, 28, 512);
    host25_of_earlier1 = array(NULL, 32, 512);
    host26_of_earlier1 = array(NULL, 256, 512);
    host27_of_earlier1 = array(NULL, 64, 512);
    host28_of_earlier1 = array(NULL, 128, 512);
    host29_of_earlier1 = array(NULL, 512, 512);
    host30_of_earlier1 = array(NULL, 64, 512);
    host31_of_earlier1 = array(NULL, 32, 512);
    host32_of_earlier1 = array(NULL, 256, 512);
    host33_of_earlier1 = array(NULL, 1088, 512);
    host34_of_earlier1 = array(NULL, 28, 512);
    host35_of_earlier1 = array(NULL, 32, 512);
    host36_of_earlier1 = array(NULL, 256, 512);
    host37_of_earlier1 = array(NULL, 64, 512);
    host38_of_earlier1 = array(NULL, 128, 512);
    host39_of_earlier1 = array(NULL, 512, 512);
    CREATE(queue1_of_earlier1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer20_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host0_of_earlier1, &error));
    CREATE(buffer0_of_earlier1 = clCreateSubBuffer(buffer20_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer21_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1056, host1_of_earlier1, &error));
    CREATE(buffer1_of_earlier1 = clCreateSubBuffer(buffer21_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 32}, &error));
    CREATE(buffer22_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1280, host2_of_earlier1, &error));
    CREATE(buffer2_of_earlier1 = clCreateSubBuffer(buffer22_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 256}, &error));
    CREATE(buffer23_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 2112, host3_of_earlier1, &error));
    CREATE(buffer3_of_earlier1 = clCreateSubBuffer(buffer23_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 1088}, &error));
    CREATE(buffer24_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1052, host4_of_earlier1, &error));
    CREATE(buffer4_of_earlier1 = clCreateSubBuffer(buffer24_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 28}, &error));
    CREATE(buffer25_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1056, host5_of_earlier1, &error));
    CREATE(buffer5_of_earlier1 = clCreateSubBuffer(buffer25_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 32}, &error));
    CREATE(buffer26_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1280, host6_of_earlier1, &error));
    CREATE(buffer6_of_earlier1 = clCreateSubBuffer(buffer26_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 256}, &error));
    CREATE(buffer27_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host7_of_earlier1, &error));
    CREATE(buffer7_of_earlier1 = clCreateSubBuffer(buffer27_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer28_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1152, host8_of_earlier1, &error));
    CREATE(buffer8_of_earlier1 = clCreateSubBuffer(buffer28_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 128}, &error));
    CREATE(buffer29_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1536, host9_of_earlier1, &error));
    CREATE(buffer9_of_earlier1 = clCreateSubBuffer(buffer29_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 512}, &error));
    CREATE(buffer30_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host10_of_earlier1, &error));
    CREATE(buffer10_of_earlier1 = clCreateSubBuffer(buffer30_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer31_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1056, host11_of_earlier1, &error));
    CREATE(buffer11_of_earlier1 = clCreateSubBuffer(buffer31_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 32}, &error));
    CREATE(buffer32_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1280, host12_of_earlier1, &error));
    CREATE(buffer12_of_earlier1 = clCreateSubBuffer(buffer32_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 256}, &error));
    CREATE(buffer33_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 2112, host13_of_earlier1, &error));
    CREATE(buffer13_of_earlier1 = clCreateSubBuffer(buffer33_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 1088}, &error));
    CREATE(buffer34_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1052, host14_of_earlier1, &error));
    CREATE(buffer14_of_earlier1 = clCreateSubBuffer(buffer34_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 28}, &error));
    CREATE(buffer35_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1056, host15_of_earlier1, &error));
    CREATE(buffer15_of_earlier1 = clCreateSubBuffer(buffer35_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 32}, &error));
    CREATE(buffer36_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1280, host16_of_earlier1, &error));
    CREATE(buffer16_of_earlier1 = clCreateSubBuffer(buffer36_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 256}, &error));
    CREATE(buffer37_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host17_of_earlier1, &error));
    CREATE(buffer17_of_earlier1 = clCreateSubBuffer(buffer37_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer38_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1152, host18_of_earlier1, &error));
    CREATE(buffer18_of_earlier1 = clCreateSubBuffer(buffer38_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 128}, &error));
    CREATE(buffer39_of_earlier1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1536, host19_of_earlier1, &error));
    CREATE(buffer19_of_earlier1 = clCreateSubBuffer(buffer39_of_earlier1, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 512}, &error));
    CREATE(kernel0_of_earlier1 = clCreateKernel(program_of_earlier1, "k", &error));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 0, sizeof buffer0_of_earlier1, &buffer0_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 1, sizeof buffer1_of_earlier1, &buffer1_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 2, sizeof buffer2_of_earlier1, &buffer2_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 3, sizeof buffer3_of_earlier1, &buffer3_of_earlier1));
    _Alignas(128) unsigned char bytes2[] = {255, 255, 127, 51, 0, 0, 65, 195};
    CHECK(clSetKernelArg(kernel0_of_earlier1, 4, 8, bytes2));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 5, sizeof buffer4_of_earlier1, &buffer4_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 6, sizeof buffer5_of_earlier1, &buffer5_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 7, sizeof buffer6_of_earlier1, &buffer6_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 8, sizeof buffer7_of_earlier1, &buffer7_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 9, sizeof buffer8_of_earlier1, &buffer8_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 10, sizeof buffer9_of_earlier1, &buffer9_of_earlier1));
    CHECK(clEnqueueNDRangeKernel(queue1_of_earlier1, kernel0_of_earlier1, 1, NULL, (size_t[]){8}, (size_t[]){8}, 0, NULL, &event2_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 0, sizeof buffer10_of_earlier1, &buffer10_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 1, sizeof buffer11_of_earlier1, &buffer11_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 2, sizeof buffer12_of_earlier1, &buffer12_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 3, sizeof buffer13_of_earlier1, &buffer13_of_earlier1));
    _Alignas(128) unsigned char bytes3[] = {171, 170, 170, 62, 66, 93, 181, 71};
    CHECK(clSetKernelArg(kernel0_of_earlier1, 4, 8, bytes3));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 5, sizeof buffer14_of_earlier1, &buffer14_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 6, sizeof buffer15_of_earlier1, &buffer15_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 7, sizeof buffer16_of_earlier1, &buffer16_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 8, sizeof buffer17_of_earlier1, &buffer17_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 9, sizeof buffer18_of_earlier1, &buffer18_of_earlier1));
    CHECK(clSetKernelArg(kernel0_of_earlier1, 10, sizeof buffer19_of_earlier1, &buffer19_of_earlier1));
    CHECK(clEnqueueNDRangeKernel(queue1_of_earlier1, kernel0_of_earlier1, 1, NULL, (size_t[]){8}, (size_t[]){8}, 0, NULL, &event3_of_earlier1));
    CHECK(clFinish(queue1_of_earlier1));
    succeeded((cl_event[]){event2_of_earlier1, event3_of_earlier1}, 2);
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer20_of_earlier1, CL_TRUE, 0, 1088, host20_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer21_of_earlier1, CL_TRUE, 0, 1056, host21_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer22_of_earlier1, CL_TRUE, 0, 1280, host22_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer23_of_earlier1, CL_TRUE, 0, 2112, host23_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer24_of_earlier1, CL_TRUE, 0, 1052, host24_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer25_of_earlier1, CL_TRUE, 0, 1056, host25_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer26_of_earlier1, CL_TRUE, 0, 1280, host26_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer27_of_earlier1, CL_TRUE, 0, 1088, host27_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer28_of_earlier1, CL_TRUE, 0, 1152, host28_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer29_of_earlier1, CL_TRUE, 0, 1536, host29_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer30_of_earlier1, CL_TRUE, 0, 1088, host30_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer31_of_earlier1, CL_TRUE, 0, 1056, host31_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer32_of_earlier1, CL_TRUE, 0, 1280, host32_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer33_of_earlier1, CL_TRUE, 0, 2112, host33_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer34_of_earlier1, CL_TRUE, 0, 1052, host34_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer35_of_earlier1, CL_TRUE, 0, 1056, host35_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer36_of_earlier1, CL_TRUE, 0, 1280, host36_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer37_of_earlier1, CL_TRUE, 0, 1088, host37_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer38_of_earlier1, CL_TRUE, 0, 1152, host38_of_earlier1, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier1, buffer39_of_earlier1, CL_TRUE, 0, 1536, host39_of_earlier1, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer19_of_earlier1));
    CHECK(clReleaseMemObject(buffer39_of_earlier1));
    CHECK(clReleaseMemObject(buffer18_of_earlier1));
    CHECK(clReleaseMemObject(buffer38_of_earlier1));
    CHECK(clReleaseMemObject(buffer17_of_earlier1));
    CHECK(clReleaseMemObject(buffer37_of_earlier1));
    CHECK(clReleaseMemObject(buffer16_of_earlier1));
    CHECK(clReleaseMemObject(buffer36_of_earlier1));
    CHECK(clReleaseMemObject(buffer15_of_earlier1));
    CHECK(clReleaseMemObject(buffer35_of_earlier1));
    CHECK(clReleaseMemObject(buffer14_of_earlier1));
    CHECK(clReleaseMemObject(buffer34_of_earlier1));
    CHECK(clReleaseMemObject(buffer13_of_earlier1));
    CHECK(clReleaseMemObject(buffer33_of_earlier1));
    CHECK(clReleaseMemObject(buffer12_of_earlier1));
    CHECK(clReleaseMemObject(buffer32_of_earlier1));
    CHECK(clReleaseMemObject(buffer11_of_earlier1));
    CHECK(clReleaseMemObject(buffer31_of_earlier1));
    CHECK(clReleaseMemObject(buffer10_of_earlier1));
    CHECK(clReleaseMemObject(buffer30_of_earlier1));
    CHECK(clReleaseMemObject(buffer9_of_earlier1));
    CHECK(clReleaseMemObject(buffer29_of_earlier1));
    CHECK(clReleaseMemObject(buffer8_of_earlier1));
    CHECK(clReleaseMemObject(buffer28_of_earlier1));
    CHECK(clReleaseMemObject(buffer7_of_earlier1));
    CHECK(clReleaseMemObject(buffer27_of_earlier1));
    CHECK(clReleaseMemObject(buffer6_of_earlier1));
    CHECK(clReleaseMemObject(buffer26_of_earlier1));
    CHECK(clReleaseMemObject(buffer5_of_earlier1));
    CHECK(clReleaseMemObject(buffer25_of_earlier1));
    CHECK(clReleaseMemObject(buffer4_of_earlier1));
    CHECK(clReleaseMemObject(buffer24_of_earlier1));
    CHECK(clReleaseMemObject(buffer3_of_earlier1));
    CHECK(clReleaseMemObject(buffer23_of_earlier1));
    CHECK(clReleaseMemObject(buffer2_of_earlier1));
    CHECK(clReleaseMemObject(buffer22_of_earlier1));
    CHECK(clReleaseMemObject(buffer1_of_earlier1));
    CHECK(clReleaseMemObject(buffer21_of_earlier1));
    CHECK(clReleaseMemObject(buffer0_of_earlier1));
    CHECK(clReleaseMemObject(buffer20_of_earlier1));
    CHECK(clReleaseKernel(kernel0_of_earlier1));
    CHECK(clReleaseCommandQueue(queue1_of_earlier1));
    CHECK(clReleaseProgram(program_of_earlier1));
    free(host0_of_earlier1);
    free(host1_of_earlier1);
    free(host2_of_earlier1);
    free(host3_of_earlier1);
    free(host4_of_earlier1);
    free(host5_of_earlier1);
    free(host6_of_earlier1);
    free(host7_of_earlier1);
    free(host8_of_earlier1);
    free(host9_of_earlier1);
    free(host10_of_earlier1);
    free(host11_of_earlier1);
    free(host12_of_earlier1);
    free(host13_of_earlier1);
    free(host14_of_earlier1);
    free(host15_of_earlier1);
    free(host16_of_earlier1);
    free(host17_of_earlier1);
    free(host18_of_earlier1);
    free(host19_of_earlier1);
    free(host20_of_earlier1);
    free(host21_of_earlier1);
    free(host22_of_earlier1);
    free(host23_of_earlier1);
    free(host24_of_earlier1);
    free(host25_of_earlier1);
    free(host26_of_earlier1);
    free(host27_of_earlier1);
    free(host28_of_earlier1);
    free(host29_of_earlier1);
    free(host30_of_earlier1);
    free(host31_of_earlier1);
    free(host32_of_earlier1);
    free(host33_of_earlier1);
    free(host34_of_earlier1);
    free(host35_of_earlier1);
    free(host36_of_earlier1);
    free(host37_of_earlier1);
    free(host38_of_earlier1);
    free(host39_of_earlier1);
}

static void earlier2(void) {
    const char *source1 =
        "typedef struct { volatile char8 f0; private volatile char8 *volatile f1; private volatile char8 *volatile f2; } S;\n"
        "\n"
        "static ulong helper(private S *p) {\n"
        "    ulong x0 = 0x1c945327adUL;\n"
        "    p->f1[0] ^= p->f2[0] % p->f0;\n"
        "    p->f2[0] ^= convert_char8_sat(convert_float8(p->f0));\n"
        "    x0 ^= (uint)get_group_id(0) + 21;\n"
        "    if (convert_ulong_sat((float)p->f2[0].s1) <= p->f0.s3) {\n"
        "        bool x1 = ((uint)get_group_id(0) << p->f2[0].s3) <= (uint)sizeof(p->f0);\n"
        "        if (p->f0.s2 % 4u != 1)\n"
        "            x1 = (int)p->f2[0].s0;\n"
        "        x0 += (int)x1 % 8;\n"
        "    }\n"
        "    char x2 = convert_char_sat((float)p->f0.s6);\n"
        "    x0 ^= x2;\n"
        "    return x0;\n"
        "}\n"
        "\n"
        "kernel void k(global const char8 *in0, global const float *in1, global const float8 *in2, global ulong *out0, float2 n, constant float *in3, global float *out1, global float8 *out2, global ulong *out3, global ulong2 *out4, global ulong8 *out5) {\n"
        "    uint x0 = get_global_id(0);\n"
        "    ulong x1 = x0;\n"
        "    ulong2 v0 = (ulong2)(0);\n"
        "    ulong8 v1 = (ulong8)(0);\n"
        "    char8 v2 = in0[x0];\n"
        "    float x2 = in1[x0];\n"
        "    float8 v3 = in2[x0];\n"
        "    global ulong *p0 = out0 + x0 * 17;\n"
        "    p0[(x0 ^ 5) % 17] ^= v2.s7 - x0;\n"
        "    x1 ^= as_uint(in3[2]);\n"
        "    uchar2 v4 = -(convert_uchar2_sat(v3.s61) << (uchar)3);\n"
        "    v0 ^= convert_ulong2(as_uint2((float2)(x2, x2)));\n"
        "    S s0;\n"
        "    private S *p1 = &s0;\n"
        "    S s1 = {(char8)(-45), &p1->f0, &p1->f0};\n"
        "    s0 = s1;\n"
        "    s1.f1[0] ^= p1->f0 >> (char)9;\n"
        "    s1.f2[0] ^= as_char8(-as_uchar8(v2));\n"
        "    ulong x3 = helper(&p1[0]);\n"
        "    out1[x0] = x2;\n"
        "    out2[x0] = v3;\n"
        "    v0 = v0 * 31UL + convert_ulong2(v4);\n"
        "    v1 = v1 * 3UL + convert_ulong8(p1->f0);\n"
        "    x1 = x1 * 3 + x3;\n"
        "    out3[x0] = x1;\n"
        "    out4[x0] = v0;\n"
        "    out5[x0] = v1;\n"
        "}\n";
    static const cl_char host0_of_earlier2_init[] = {33, -16, 64, 84, 40, -31, -128, 38, -14, 8, -32, -128,
        -99, 102, 16, 126, -126, -35, -52, -128, 65, 61, 127, 9,
        120, -9, 0, -83, 33, -4, -31, 56, 33, 7, 11, 113,
        -6, -13, -106, -61, -1, 1, 48, 29, 63, 125, 7, 0,
        2, -6, -2, -68, -128, 127, -97, 5, -32, -90, 8, 1,
        116, -128, -52, 25};
    static const cl_float host1_of_earlier2_init[] = {-15150743.0f, 0x1.4cccccp3f, -0x1.61fb2ap-1f, 0.90625f, 0x1.1f1bcep-24f, 1.453125f, -32768.0f, 4.0f};
    static const cl_float host2_of_earlier2_init[] = {0x1.7aaaaap6f, 0x1.e33f1ap53f, -55.5f, 0x1p52f, 0x1.19999ap1f, 0x1.e59b62p-24f, -0.5f, 0x1.555556p1f, 9.15625f, -65520.0f, 0.5f, 118.0f,
        31.0f, -0.078125f, -2147483648.0f, 0x1.99999ap0f, -5.75f, 254.5f, 0.328125f, -0x1.666666p-1f, 0x1.aaaaaap0f, -0x1.fffffep15f, 0.671875f, -0x1.955556p2f,
        -0x1.555556p1f, -5.0f, -8330894336.0f, 0.5f, 0.375f, -7.828125f, -0x1.2aaaaap1f, 459.0f, 0x1.fc5a02p7f, -0x1.ccccccp0f, -0x1.78b362p63f, -0.109375f,
        -28.0f, -0x1.aaaaaap0f, 5.0f, -0.125f, 87148.5859375f, 0.015625f, 0x1.2eaaaap8f, 607.0f, 26.0f, 0x1.666666p1f, 3.0f, -597.0f,
        -0.5f, 24.75f, 0x1.99999ap-3f, 0x1.69999ap3f, -0x1.7625fap64f, 0.0f, 3.0f, 0.75f, 893.0f, 0x1.333334p-2f, -0x1.19999ap1f, 7.0f,
        2701218304.0f, -2.5f, 8.0f, -658.0f};
    static const cl_ulong host3_of_earlier2_init[] = {373, 0xffffffc000000001UL, 0x400001, 869, 26, 9, 4, 1, 0xffffffffffffffffUL, 2, 0xe2993220ada89d93UL, 0xaa4c0bc6ffd87d23UL,
        0xfffffffffffff7ffUL, 15, 4, 520, 427, 0x85d112b6436040baUL, 55, 0x9699384785687352UL, 0x72af93596530ca2UL, 1, 0x8496fb5d92b90dfcUL, 0xd27b5a1c57fa8349UL,
        181355, 23, 0xffffffffffffffUL, 44, 682, 0x1000000000000001UL, 0xffffffffffffffffUL, 0xae13f9db28UL, 0x110ae00ad00ead1dUL, 0x1000000000000001UL, 0xffffffff80000000UL, 84,
        7, 34, 0x1ffffffffffffUL, 846, 0x6bb78b6abb76196dUL, 0xfff8000000000000UL, 0x58135e40f1041966UL, 989, 6, 0, 925, 2,
        0xce227ad66cUL, 0xfeffffffffffffffUL, 0x716d0b0251338870UL, 0x21737f059723d4b3UL, 8, 22, 31, 633, 0x128a8b1, 54, 0x6810325b41b8bedeUL, 0xf72240ceff2459cUL,
        0x283ccb6bf49b8447UL, 3, 0xffffc00000000001UL, 0x691c5d82df36d24bUL, 4, 0x550796f857eedf06UL, 8, 0xf993b2299865006aUL, 1, 0xfc206edbda2868UL, 0x87c38056fdd88c57UL, 0xfffffffffc000001UL,
        0xfdffffffffffffffUL, 0x130256e1fa93UL, 0xe64a00b6639f3b43UL, 0xffffc00000000001UL, 0xe46d3a26c9241806UL, 0x100000001UL, 0xfffdffffffffffffUL, 18, 54529, 833, 4, 105,
        8, 0xeedcb9c615b3b6eaUL, 1, 0x29498db66e6c5b57UL, 0xffffffffffffffffUL, 19, 1, 0x76ae47a267b07981UL, 0xffffffffffff0001UL, 0xfffffffffffffffeUL, 1, 914,
        0xffffffc000000001UL, 8, 0xfffffffffffffffeUL, 3744, 0xfffffffffffffffeUL, 47, 0xffffffffffffff7fUL, 967, 0xa708d3fa2c94de69UL, 0x1b5912a108dUL, 103608, 0x369906855a1345beUL,
        0xfffdffffffffffffUL, 0xbc6cf7603c7c73c7UL, 0xf5b171958fcbc186UL, 518, 408, 0x1998c34d75e56571UL, 0x200000000001UL, 0xf34cd6, 9, 0x10ba00439d9d1cUL, 0x3edff63e071f53b0UL, 1,
        0x50b4039c06214be7UL, 0x6ec06fc0413d4UL, 0x2295eb7647c268eaUL, 0x2000000000001UL, 0xe000000000000001UL, 0xfffffffffff00000UL, 0xffffffffffffffffUL, 1, 0x65b2331972e0a8b0UL, 0xff80000000000001UL, 617, 0xc6345aba929c6e3aUL,
        0x49b5c62a5c86f025UL, 0xffffffffffffffffUL, 0x7047a6478deef3e1UL, 0x206e811abbe2499UL};
    static const cl_float host4_of_earlier2_init[] = {7.453125f, 806.0f, -7.0f, 6.75f, 0x1.94ccccp4f, -98.0f, 0.5f};
    static const cl_char host10_of_earlier2_init[] = {45, -128, -120, -55, -104, -27, -81, 19, 5, -127, 1, 3,
        15, 96, 2, 35, 0, 101, -15, 1, 127, 1, -27, -1,
        20, -128, 2, -7, -107, 126, 126, -69, -63, 63, 101, 1,
        71, -3, 0, -86, 14, 74, 127, 124, 127, 14, 127, -36,
        -9, -97, -128, 6, -68, 2, 4, 111, -18, 6, -66, -104,
        -1, 4, 31, 5};
    static const cl_float host11_of_earlier2_init[] = {0x1p64f, -0x1.c8e51ep11f, 14.78125f, -0x1.155556p2f, -8.0f, 210.5f, 0x1.9eaaaap7f, 0x1.5bbdccp-24f};
    static const cl_float host12_of_earlier2_init[] = {0x1.333334p-1f, 27.0f, 0x1.fffffep-25f, 309.0f, 0.5f, 0x1.e98bd2p52f, -0.125f, 32768.5f, -0.21875f, 138.75f, -0x1.39999ap3f, 77.5f,
        8388607.5f, 320.5f, -1.5f, -0x1.4f3bb2p-14f, -1.0f, 0.640625f, 6.0f, 0x1.fffffep-25f, 0.078125f, 75.0f, 11.0f, -83.0f,
        -0.75f, 47.5f, 2.25f, -0x1.fffffep52f, 30.0f, 0.03125f, 11.734375f, 5.0f, 0x1.c8299ap7f, -0x1p-24f, 1.0f, 0x1.584ffcp-24f,
        27.75f, 0x1.035556p8f, -0x1.000002p0f, 0x1.5eaaaap7f, 1.03125f, 256.5f, 821.0f, 0.265625f, -0x1.fffffep-15f, -0.046875f, 9.5f, 261.0f,
        -0.0f, 0.96875f, 0x1.10aaaap7f, 11.5f, 14.0f, 38.0f, 0x1.555556p0f, -0.125f, -0.5f, -65536.0f, 0x1.19999ap1f, 0x1.02bd2p63f,
        0.90625f, 14.390625f, 0x1.ce576p63f, 1.0f};
    static const cl_ulong host13_of_earlier2_init[] = {895, 5, 1, 29, 746, 4, 14, 3, 7, 18, 876, 496,
        21, 282, 22, 56, 487, 517, 5, 887, 29, 13, 6, 40,
        39, 702, 28, 12, 14, 33, 8, 11, 78, 84, 8, 26,
        8, 5, 19, 787, 16, 6, 11, 68, 4, 4, 15, 628,
        17, 488, 609, 31, 717, 966, 970, 95, 711, 528, 221, 15,
        64, 128, 8, 899, 127, 103, 113, 7, 88, 19, 132, 3,
        64, 115, 1, 908, 10, 31, 4, 9, 2, 4, 14, 15,
        71, 74, 2, 17, 125, 8, 11, 292, 3, 24, 1, 4,
        8, 5, 1, 101, 1, 49, 123, 62, 19, 24, 871, 59,
        8, 25, 24, 8, 19, 24, 9, 12, 45, 11, 5, 6,
        3, 6, 31, 6, 465, 3, 7, 31, 953, 8, 159, 53,
        54, 28, 95, 943};
    static const cl_float host14_of_earlier2_init[] = {936.0f, -44.5f, -1.390625f, 31.0f, 0x1.066666p3f, -0.5f, 0.0f};
    CREATE(program_of_earlier2 = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program_of_earlier2, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    host0_of_earlier2 = array(host0_of_earlier2_init, 64, 512);
    host1_of_earlier2 = array(host1_of_earlier2_init, 32, 512);
    host2_of_earlier2 = array(host2_of_earlier2_init, 256, 512);
    host3_of_earlier2 = array(host3_of_earlier2_init, 1088, 512);
    host4_of_earlier2 = array(host4_of_earlier2_init, 28, 512);
    host5_of_earlier2 = array(NULL, 32, 512);
    host6_of_earlier2 = array(NULL, 256, 512);
    host7_of_earlier2 = array(NULL, 64, 512);
    host8_of_earlier2 = array(NULL, 128, 512);
    host9_of_earlier2 = array(NULL, 512, 512);
    host10_of_earlier2 = array(host10_of_earlier2_init, 64, 512);
    host11_of_earlier2 = array(host11_of_earlier2_init, 32, 512);
    host12_of_earlier2 = array(host12_of_earlier2_init, 256, 512);
    host13_of_earlier2 = array(host13_of_earlier2_init, 1088, 512);
    host14_of_earlier2 = array(host14_of_earlier2_init, 28, 512);
    host15_of_earlier2 = array(NULL, 32, 512);
    host16_of_earlier2 = array(NULL, 256, 512);
    host17_of_earlier2 = array(NULL, 64, 512);
    host18_of_earlier2 = array(NULL, 128, 512);
    host19_of_earlier2 = array(NULL, 512, 512);
    host20_of_earlier2 = array(NULL, 64, 512);
    host21_of_earlier2 = array(NULL, 32, 512);
    host22_of_earlier2 = array(NULL, 256, 512);
    host23_of_earlier2 = array(NULL, 1088, 512);
    host24_of_earlier2 = array(NULL, 28, 512);
    host25_of_earlier2 = array(NULL, 32, 512);
    host26_of_earlier2 = array(NULL, 256, 512);
    host27_of_earlier2 = array(NULL, 64, 512);
    host28_of_earlier2 = array(NULL, 128, 512);
    host29_of_earlier2 = array(NULL, 512, 512);
    host30_of_earlier2 = array(NULL, 64, 512);
    host31_of_earlier2 = array(NULL, 32, 512);
    host32_of_earlier2 = array(NULL, 256, 512);
    host33_of_earlier2 = array(NULL, 1088, 512);
    host34_of_earlier2 = array(NULL, 28, 512);
    host35_of_earlier2 = array(NULL, 32, 512);
    host36_of_earlier2 = array(NULL, 256, 512);
    host37_of_earlier2 = array(NULL, 64, 512);
    host38_of_earlier2 = array(NULL, 128, 512);
    host39_of_earlier2 = array(NULL, 512, 512);
    CREATE(queue1_of_earlier2 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer20_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host0_of_earlier2, &error));
    CREATE(buffer0_of_earlier2 = clCreateSubBuffer(buffer20_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer21_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1056, host1_of_earlier2, &error));
    CREATE(buffer1_of_earlier2 = clCreateSubBuffer(buffer21_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 32}, &error));
    CREATE(buffer22_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1280, host2_of_earlier2, &error));
    CREATE(buffer2_of_earlier2 = clCreateSubBuffer(buffer22_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 256}, &error));
    CREATE(buffer23_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 2112, host3_of_earlier2, &error));
    CREATE(buffer3_of_earlier2 = clCreateSubBuffer(buffer23_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 1088}, &error));
    CREATE(buffer24_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1052, host4_of_earlier2, &error));
    CREATE(buffer4_of_earlier2 = clCreateSubBuffer(buffer24_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 28}, &error));
    CREATE(buffer25_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1056, host5_of_earlier2, &error));
    CREATE(buffer5_of_earlier2 = clCreateSubBuffer(buffer25_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 32}, &error));
    CREATE(buffer26_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1280, host6_of_earlier2, &error));
    CREATE(buffer6_of_earlier2 = clCreateSubBuffer(buffer26_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 256}, &error));
    CREATE(buffer27_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host7_of_earlier2, &error));
    CREATE(buffer7_of_earlier2 = clCreateSubBuffer(buffer27_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer28_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1152, host8_of_earlier2, &error));
    CREATE(buffer8_of_earlier2 = clCreateSubBuffer(buffer28_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 128}, &error));
    CREATE(buffer29_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1536, host9_of_earlier2, &error));
    CREATE(buffer9_of_earlier2 = clCreateSubBuffer(buffer29_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 512}, &error));
    CREATE(buffer30_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host10_of_earlier2, &error));
    CREATE(buffer10_of_earlier2 = clCreateSubBuffer(buffer30_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer31_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1056, host11_of_earlier2, &error));
    CREATE(buffer11_of_earlier2 = clCreateSubBuffer(buffer31_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 32}, &error));
    CREATE(buffer32_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1280, host12_of_earlier2, &error));
    CREATE(buffer12_of_earlier2 = clCreateSubBuffer(buffer32_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 256}, &error));
    CREATE(buffer33_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 2112, host13_of_earlier2, &error));
    CREATE(buffer13_of_earlier2 = clCreateSubBuffer(buffer33_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 1088}, &error));
    CREATE(buffer34_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1052, host14_of_earlier2, &error));
    CREATE(buffer14_of_earlier2 = clCreateSubBuffer(buffer34_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 28}, &error));
    CREATE(buffer35_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1056, host15_of_earlier2, &error));
    CREATE(buffer15_of_earlier2 = clCreateSubBuffer(buffer35_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 32}, &error));
    CREATE(buffer36_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1280, host16_of_earlier2, &error));
    CREATE(buffer16_of_earlier2 = clCreateSubBuffer(buffer36_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 256}, &error));
    CREATE(buffer37_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1088, host17_of_earlier2, &error));
    CREATE(buffer17_of_earlier2 = clCreateSubBuffer(buffer37_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 64}, &error));
    CREATE(buffer38_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1152, host18_of_earlier2, &error));
    CREATE(buffer18_of_earlier2 = clCreateSubBuffer(buffer38_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 128}, &error));
    CREATE(buffer39_of_earlier2 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 1536, host19_of_earlier2, &error));
    CREATE(buffer19_of_earlier2 = clCreateSubBuffer(buffer39_of_earlier2, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){.origin = 512, .size = 512}, &error));
    CREATE(kernel0_of_earlier2 = clCreateKernel(program_of_earlier2, "k", &error));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 0, sizeof buffer0_of_earlier2, &buffer0_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 1, sizeof buffer1_of_earlier2, &buffer1_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 2, sizeof buffer2_of_earlier2, &buffer2_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 3, sizeof buffer3_of_earlier2, &buffer3_of_earlier2));
    _Alignas(128) unsigned char bytes2[] = {255, 255, 127, 51, 0, 0, 65, 195};
    CHECK(clSetKernelArg(kernel0_of_earlier2, 4, 8, bytes2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 5, sizeof buffer4_of_earlier2, &buffer4_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 6, sizeof buffer5_of_earlier2, &buffer5_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 7, sizeof buffer6_of_earlier2, &buffer6_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 8, sizeof buffer7_of_earlier2, &buffer7_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 9, sizeof buffer8_of_earlier2, &buffer8_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 10, sizeof buffer9_of_earlier2, &buffer9_of_earlier2));
    CHECK(clEnqueueNDRangeKernel(queue1_of_earlier2, kernel0_of_earlier2, 1, NULL, (size_t[]){8}, (size_t[]){8}, 0, NULL, &event2_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 0, sizeof buffer10_of_earlier2, &buffer10_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 1, sizeof buffer11_of_earlier2, &buffer11_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 2, sizeof buffer12_of_earlier2, &buffer12_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 3, sizeof buffer13_of_earlier2, &buffer13_of_earlier2));
    _Alignas(128) unsigned char bytes3[] = {171, 170, 170, 62, 66, 93, 181, 71};
    CHECK(clSetKernelArg(kernel0_of_earlier2, 4, 8, bytes3));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 5, sizeof buffer14_of_earlier2, &buffer14_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 6, sizeof buffer15_of_earlier2, &buffer15_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 7, sizeof buffer16_of_earlier2, &buffer16_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 8, sizeof buffer17_of_earlier2, &buffer17_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 9, sizeof buffer18_of_earlier2, &buffer18_of_earlier2));
    CHECK(clSetKernelArg(kernel0_of_earlier2, 10, sizeof buffer19_of_earlier2, &buffer19_of_earlier2));
    CHECK(clEnqueueNDRangeKernel(queue1_of_earlier2, kernel0_of_earlier2, 1, NULL, (size_t[]){8}, (size_t[]){8}, 0, NULL, &event3_of_earlier2));
    CHECK(clFinish(queue1_of_earlier2));
    succeeded((cl_event[]){event2_of_earlier2, event3_of_earlier2}, 2);
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer20_of_earlier2, CL_TRUE, 0, 1088, host20_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer21_of_earlier2, CL_TRUE, 0, 1056, host21_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer22_of_earlier2, CL_TRUE, 0, 1280, host22_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer23_of_earlier2, CL_TRUE, 0, 2112, host23_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer24_of_earlier2, CL_TRUE, 0, 1052, host24_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer25_of_earlier2, CL_TRUE, 0, 1056, host25_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer26_of_earlier2, CL_TRUE, 0, 1280, host26_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer27_of_earlier2, CL_TRUE, 0, 1088, host27_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer28_of_earlier2, CL_TRUE, 0, 1152, host28_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer29_of_earlier2, CL_TRUE, 0, 1536, host29_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer30_of_earlier2, CL_TRUE, 0, 1088, host30_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer31_of_earlier2, CL_TRUE, 0, 1056, host31_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer32_of_earlier2, CL_TRUE, 0, 1280, host32_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer33_of_earlier2, CL_TRUE, 0, 2112, host33_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer34_of_earlier2, CL_TRUE, 0, 1052, host34_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer35_of_earlier2, CL_TRUE, 0, 1056, host35_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer36_of_earlier2, CL_TRUE, 0, 1280, host36_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer37_of_earlier2, CL_TRUE, 0, 1088, host37_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer38_of_earlier2, CL_TRUE, 0, 1152, host38_of_earlier2, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue1_of_earlier2, buffer39_of_earlier2, CL_TRUE, 0, 1536, host39_of_earlier2, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer19_of_earlier2));
    CHECK(clReleaseMemObject(buffer39_of_earlier2));
    CHECK(clReleaseMemObject(buffer18_of_earlier2));
    CHECK(clReleaseMemObject(buffer38_of_earlier2));
    CHECK(clReleaseMemObject(buffer17_of_earlier2));
    CHECK(clReleaseMemObject(buffer37_of_earlier2));
    CHECK(clReleaseMemObject(buffer16_of_earlier2));
    CHECK(clReleaseMemObject(buffer36_of_earlier2));
    CHECK(clReleaseMemObject(buffer15_of_earlier2));
    CHECK(clReleaseMemObject(buffer35_of_earlier2));
    CHECK(clReleaseMemObject(buffer14_of_earlier2));
    CHECK(clReleaseMemObject(buffer34_of_earlier2));
    CHECK(clReleaseMemObject(buffer13_of_earlier2));
    CHECK(clReleaseMemObject(buffer33_of_earlier2));
    CHECK(clReleaseMemObject(buffer12_of_earlier2));
    CHECK(clReleaseMemObject(buffer32_of_earlier2));
    CHECK(clReleaseMemObject(buffer11_of_earlier2));
    CHECK(clReleaseMemObject(buffer31_of_earlier2));
    CHECK(clReleaseMemObject(buffer10_of_earlier2));
    CHECK(clReleaseMemObject(buffer30_of_earlier2));
    CHECK(clReleaseMemObject(buffer9_of_earlier2));
    CHECK(clReleaseMemObject(buffer29_of_earlier2));
    CHECK(clReleaseMemObject(buffer8_of_earlier2));
    CHECK(clReleaseMemObject(buffer28_of_earlier2));
    CHECK(clReleaseMemObject(buffer7_of_earlier2));
    CHECK(clReleaseMemObject(buffer27_of_earlier2));
    CHECK(clReleaseMemObject(buffer6_of_earlier2));
    CHECK(clReleaseMemObject(buffer26_of_earlier2));
    CHECK(clReleaseMemObject(buffer5_of_earlier2));
    CHECK(clReleaseMemObject(buffer25_of_earlier2));
    CHECK(clReleaseMemObject(buffer4_of_earlier2));
    CHECK(clReleaseMemObject(buffer24_of_earlier2));
    CHECK(clReleaseMemObject(buffer3_of_earlier2));
    CHECK(clReleaseMemObject(buffer23_of_earlier2));
    CHECK(clReleaseMemObject(buffer2_of_earlier2));
    CHECK(clReleaseMemObject(buffer22_of_earlier2));
    CHECK(clReleaseMemObject(buffer1_of_earlier2));
    CHECK(clReleaseMemObject(buffer21_of_earlier2));
    CHECK(clReleaseMemObject(buffer0_of_earlier2));
    CHECK(clReleaseMemObject(buffer20_of_earlier2));
    CHECK(clReleaseKernel(kernel0_of_earlier2));
    CHECK(clReleaseCommandQueue(queue1_of_earlier2));
    CHECK(clReleaseProgram(program_of_earlier2));
    free(host0_of_earlier2);
    free(host1_of_earlier2);
    free(host2_of_earlier2);
    free(host3_of_earlier2);
    free(host4_of_earlier2);
    free(host5_of_earlier2);
    free(host6_of_earlier2);
    free(host7_of_earlier2);
    free(host8_of_earlier2);
    free(host9_of_earlier2);
    free(host10_of_earlier2);
    free(host11_of_earlier2);
    free(host12_of_earlier2);
    free(host13_of_earlier2);
    free(host14_of_earlier2);
    free(host15_of_earlier2);
    free(host16_of_earlier2);
    free(host17_of_earlier2);
    free(host18_of_earlier2);
    free(host19_of_earlier2);
    free(host20_of_earlier2);
    free(host21_of_earlier2);
    free(host22_of_earlier2);
    free(host23_of_earlier2);
    free(host24_of_earlier2);
    free(host25_of_earlier2);
    free(host26_of_earlier2);
    free(host27_of_earlier2);
    free(host28_of_earlier2);
    free(host29_of_earlier2);
    free(host30_of_earlier2);
    free(host31_of_earlier2);
    free(host32_of_earlier2);
    free(host33_of_earlier2);
    free(host34_of_earlier2);
    free(host35_of_earlier2);
    free(host36_of_earlier2);
    free(host37_of_earlier2);
    free(host38_of_earlier2);
    free(host39_of_earlier2);
}

static void run(void) {
    const char *source1 =
        "kernel void k(global uint *out) {\n"
        "    printf(\"\\n\");\n"
        "}\n";
    CREATE(program = clCreateProgramWithSource(context, 1, (const char *[]){source1}, NULL, &error));
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL1.2", NULL, NULL));
    catch_printed();
    CREATE(queue1 = clCreateCommandQueue(context, device, 0, &error));
    CREATE(buffer0 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 4, host0, &error));
    CREATE(buffer1 = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, 816, host1, &error));
    CREATE(kernel0 = clCreateKernel(program, "k", &error));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer0, &buffer0));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, &event2));
    CHECK(clSetKernelArg(kernel0, 0, sizeof buffer1, &buffer1));
    CHECK(clEnqueueNDRangeKernel(queue1, kernel0, 1, NULL, (size_t[]){1}, (size_t[]){1}, 0, NULL, &event3));
    CHECK(clFinish(queue1));
    succeeded((cl_event[]){event2, event3}, 2);
    CHECK(clEnqueueReadBuffer(queue1, buffer0, CL_TRUE, 0, 4, host2, 0, NULL, NULL));
    CHECK(clReleaseMemObject(buffer1));
    CHECK(clReleaseMemObject(buffer0));
    CHECK(clReleaseKernel(kernel0));
    CHECK(clReleaseCommandQueue(queue1));
    CHECK(clReleaseProgram(program));
    compare_printed("\n\n", 0);
    static const cl_uint expected2[] = {0};
    COMPARE_EXACTLY("out0", cl_uint, (unsigned long long), "%llu", host2, expected2);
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
    require(mentions(CL_DEVICE_PROFILE, "FULL") || mentions(CL_DEVICE_EXTENSIONS, "cles_khr_int64"), "int64");
    alarm(62); /* ends a hang */
    earlier0();
    earlier1();
    earlier2();
    run();
    puts(wrong ? "wrong" : "right");
    return wrong > 0;
}
