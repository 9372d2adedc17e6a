/* Removes a test's temporary folder. */
#ifndef KP_TESTS_FOLDERS_H
#define KP_TESTS_FOLDERS_H

#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>

static inline int remove_entry(const char *path, const struct stat *facts, int kind,
                               struct FTW *place)
{
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

static inline bool remove_folder(const char *path)
{
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0;
}

#endif
