/* Runs the kernels of one part with nvcc and a real GPU, to confirm their expected values.
 * Build it with -DPART='"threads.cuh"'. It prints a line for each kernel. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <vector>

struct record;
struct empty;
struct by_value;
struct kernel_entry {
    const char *name;
    void (*kernel)(record *, empty, by_value, char *);
};
static std::vector<kernel_entry> kernels;
#define REGISTER(name) static bool name##_is_listed = (kernels.push_back({#name, name}), true);
#include PART

static bool has_right_variables()
{
#ifdef HAS_VARIABLES
    int found[4], expected[4] = TAKEN_VALUES;
    return !cudaMemcpyFromSymbol(found, taken, sizeof found) &&
           !memcmp(found, expected, sizeof found);
#else
    return false;
#endif
}

/* Shows each wrong record once, for the first thread that has it. */
static bool has_right_records(const std::vector<record> &records)
{
    bool is_wrong[MOST_RECORDS] = {}, right = true;

    for (int thread = 0; thread < FEATURE_THREADS; thread++) {
        const record *own = &records[thread * MOST_RECORDS];
        for (int i = 0; i < MOST_RECORDS && own[i].line != END_OF_RECORDS; i++) {
            if (!is_right(&own[i]) && !is_wrong[i])
                printf("# " PART ":%u: thread %d found %#llx, not %#llx\n", own[i].line, thread,
                       (unsigned long long)own[i].found, (unsigned long long)own[i].expected);
            is_wrong[i] |= !is_right(&own[i]);
            right &= !is_wrong[i];
            if (!own[i].line)
                break;
        }
    }
    return right;
}

static cudaError_t run(const kernel_entry &entry, std::vector<record> &records)
{
    record *on_device = nullptr;
    char *scratch = nullptr;
    size_t bytes = records.size() * sizeof(record);

#ifdef HAS_VARIABLES
    int values[4] = GIVEN_VALUES;
    cudaMemcpyToSymbol(given, values, sizeof values);
#endif
    cudaMalloc(&on_device, bytes);
    cudaMalloc(&scratch, SCRATCH_BYTES);
    cudaMemset(on_device, 0, bytes);
    cudaMemset(scratch, 0, SCRATCH_BYTES);
    entry.kernel<<<FEATURE_BLOCKS, dim3(FEATURE_WIDTH, FEATURE_HEIGHT), FEATURE_SHARED_BYTES>>>(
        on_device, empty{}, by_value BY_VALUE, scratch);
    cudaError_t status = cudaGetLastError();
    return status ? status : cudaMemcpy(records.data(), on_device, bytes, cudaMemcpyDeviceToHost);
}

/* A fault spoils the context, so a new process takes up the rest. */
int main(int argc, char **argv)
{
    for (size_t i = argc > 1 ? atoi(argv[1]) : 0; i < kernels.size(); i++) {
        std::vector<record> records(FEATURE_THREADS * MOST_RECORDS);
        const char *name = kernels[i].name;
        cudaError_t status = run(kernels[i], records);
        bool right = !strcmp(name, "failed_assertion")
                         ? status == cudaErrorAssert
                         : !status && has_right_records(records) &&
                               (strcmp(name, "variables") || has_right_variables());
        char rest[32];

        printf("%s - %s%s%s\n", right ? "ok" : "not ok", name, status ? ": " : "",
               status ? cudaGetErrorString(status) : "");
        fflush(stdout);
        snprintf(rest, sizeof rest, "%zu", i + 1);
        if (status)
            return execl(argv[0], argv[0], rest, (char *)nullptr);
    }
    return 0;
}
