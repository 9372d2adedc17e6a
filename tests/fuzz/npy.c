/* .npy files. An array that is accepted can be written, and reads back as the same. */
#include "../../tools/pipectl/npy.h"
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

static void require_reads_back(const char *path, const npy_array *array)
{
    npy_array again = {0};
    kp_error *error = NULL;
    char *image;
    size_t size;

    require_success(npy_start_file(array, &image, &size, &error), &error);
    memcpy(image + size - array->bytes, array->data, array->bytes);
    write_file(path, image, size);
    free(image);
    require_success(npy_read(path, &again, &error), &error);
    REQUIRE(again.element == array->element && again.bytes == array->bytes &&
                again.shape.rank == array->shape.rank &&
                memcmp(again.data, array->data, array->bytes) == 0,
            array->description);
    npy_clear(&again);
}

void fuzz_npy(const char *data, size_t size)
{
    char *path = kp_format("%s/input.npy", fuzz_folder());
    npy_array array = {0};
    kp_error *error = NULL;

    write_file(path, data, size);
    if (accepted(npy_read(path, &array, &error), &error))
        require_reads_back(path, &array);
    npy_clear(&array);
    kp_free(path);
}
