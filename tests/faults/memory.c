/* A long run leaves the heap, the mappings and the open files as they were. */
#include "../folders.h"
#include "../unit/rig.h"

#include <dirent.h>
#include <malloc.h>
#include <unistd.h>

typedef struct usage {
    long heap, resident, mappings, files;
} usage;

static long count_lines(const char *path)
{
    FILE *file = fopen(path, "re");
    long count = 0;

    MUST(!file);
    for (int c; (c = getc(file)) != EOF;)
        count += c == '\n';
    fclose(file);
    return count;
}

static usage measure(void)
{
    struct mallinfo2 heap = mallinfo2();
    usage now = {(long)(heap.uordblks + heap.hblkhd), 0, count_lines("/proc/self/maps"), 0};
    DIR *files = opendir("/proc/self/fd");
    FILE *pages = fopen("/proc/self/statm", "re");
    char line[128];

    MUST(!files || !pages || !fgets(line, sizeof line, pages));
    now.resident = strtol(line + strcspn(line, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
    while (readdir(files))
        now.files++;
    closedir(files);
    fclose(pages);
    return now;
}

/* The bounds are below what one small allocation or one page for each round would add. */
static void check_flat(void (*round)(rig r), rig r, long count, const char *name)
{
    for (long i = 0; i < count / 10; i++)
        round(r);
    finish(r);
    usage before = measure();
    for (long i = 0; i < count; i++)
        round(r);
    finish(r);
    usage after = measure();

    printf("# growth: heap %ld bytes, resident %ld bytes, %ld mappings, %ld files\n",
           after.heap - before.heap, after.resident - before.resident,
           after.mappings - before.mappings, after.files - before.files);
    tap_ok(after.heap - before.heap < 16 * count && after.resident - before.resident < 2 << 20 &&
               after.mappings - before.mappings < 16 && after.files == before.files,
           "%ld %s leave memory flat", count, name);
}

static void launch_once(rig r)
{
    static int32_t launches;
    kp_buffer *data = zeros(r, 8 * sizeof(int32_t));
    kp_event *event;

    MUST(launch(r, "add", LINE(2, 4, KP_BUFFER(data), KP_VALUE(int32_t, ++launches))));
    if (launches % 10 == 0) {
        MUST(kp_queue_record(r.queue, &event, &problem));
        kp_event_release(event);
    }
    if (launches % 100 == 0)
        MUST(element(r, data, 7) != launches);
    kp_buffer_release(data);
}

static void load_once(rig r)
{
    static const char source[] =
        "global int first = 7; kernel void k(global int *p) { *p = first++; }";
    kp_buffer *data = zeros(r, sizeof(int32_t));

    MUST(kp_module_load_memory(r.context, "k.cl", source, strlen(source), NULL, &r.module,
                               &problem));
    MUST(launch(r, "k", LINE(1, 1, KP_BUFFER(data))));
    kp_module_release(r.module);
    MUST(element(r, data, 0) != 7);
    kp_buffer_release(data);
}

int main(void)
{
    char folder[] = "cache-XXXXXX";
    kp_context_options options = {.size = sizeof options, .cache_folder = mkdtemp(folder)};

    if (getenv("KP_SANITIZED")) {
        puts("1..0 # SKIP a sanitizer holds on to freed memory");
        return !remove_folder(folder);
    }
    rig r = open_rig();
    check_flat(launch_once, r, 100000, "launches");
    close_rig(r);

    r.module = NULL;
    MUST(kp_context_create(&options, &r.context, &problem));
    MUST(kp_device_open(r.context, rig_backend(), 0, &r.device, &problem));
    MUST(kp_queue_create(r.device, &r.queue, &problem));
    check_flat(load_once, r, 1000, "module loads");
    close_rig(r);
    remove_folder(folder);
    return tap_done();
}
