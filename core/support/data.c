/* Finds the data files that are installed with the library. */
#include <kernpipe/support.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *kp_data_file(const char *name)
{
    const char *folders = secure_getenv("KERNPIPE_DATA_PATH");

    while (folders && *folders) {
        size_t size = strcspn(folders, ":");
        char *path = kp_format("%.*s/%s", (int)size, folders, name);
        if (size > 0 && access(path, F_OK) == 0)
            return path;
        kp_free(path);
        folders += size + (folders[size] == ':');
    }
    return kp_format("%s/%s", KP_DATA_FOLDER, name);
}
