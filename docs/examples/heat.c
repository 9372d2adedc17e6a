/* Heat spreads over a plate whose rows are divided among MPI's ranks. Each rank takes a device, and
 * trades its edge rows with its neighbours at every step. All use the same cache.
 *
 * mpicc heat.c $(pkg-config --cflags --libs kernpipe) -o heat && mpirun -n 4 ./heat */
#include <kernpipe.h>
#include <mpi.h>
#include <stdio.h>

enum { WIDTH = 64, HEIGHT = 30, STEPS = 40, ROW_BYTES = WIDTH * sizeof(float) };

/* Both buffers have a halo row above and below. The plate's top edge is hot, and the others cold.
 */
static const char source[] = "__global__ void step(const float *now, float *next)\n"
                             "{\n"
                             "    int x = threadIdx.x, width = blockDim.x;\n"
                             "    int i = (blockIdx.x + 1) * width + x;\n"
                             "    float left = x > 0 ? now[i - 1] : 0;\n"
                             "    float right = x + 1 < width ? now[i + 1] : 0;\n"
                             "    next[i] = (left + right + now[i - width] + now[i + width]) / 4;\n"
                             "}\n";

struct part {
    int rank, ranks;
    uint32_t rows;
    kp_queue *queue;
    kp_kernel *kernel;
    kp_buffer *buffers[2];
};

static kp_error *error;

static void check(kp_status status)
{
    if (status == KP_OK)
        return;
    fprintf(stderr, "%s\n", kp_error_text(error));
    MPI_Abort(MPI_COMM_WORLD, 1);
}

/* The ranks of one machine take the devices of its best backend in turn. */
static kp_device *take_device(kp_context *context)
{
    kp_device *best, *device;
    uint32_t count = 1;
    MPI_Comm machine;
    int place;

    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &place);
    MPI_Comm_free(&machine);
    check(kp_device_open(context, NULL, 0, &best, &error));
    for (; kp_device_open(context, kp_device_backend(best), count, &device, NULL) == KP_OK; count++)
        kp_device_release(device);
    check(kp_device_open(context, kp_device_backend(best), place % count, &device, &error));
    kp_device_release(best);
    return device;
}

static void open_part(struct part *part)
{
    uint64_t bytes = (uint64_t)(part->rows + 2) * ROW_BYTES;
    kp_context *context;
    kp_module *module;

    check(kp_context_create(NULL, &context, &error));
    kp_device *device = take_device(context);
    check(kp_module_load_memory(context, "heat.cu", source, sizeof source - 1, NULL, &module,
                                &error));
    check(kp_kernel_find(module, "step", &part->kernel, &error));
    check(kp_queue_create(device, &part->queue, &error));
    for (int i = 0; i < 2; i++) {
        check(kp_buffer_create(device, bytes, &part->buffers[i], &error));
        check(kp_queue_fill(part->queue, part->buffers[i], 0, bytes, &(float){0}, 4, &error));
        if (part->rank == 0)
            check(kp_queue_fill(part->queue, part->buffers[i], 0, ROW_BYTES, &(float){100}, 4,
                                &error));
    }
    kp_module_release(module);
    kp_device_release(device);
    kp_context_release(context);
}

/* Sends one of its own rows to a neighbour, and puts the other neighbour's in a halo. */
static void shift(const struct part *part, kp_buffer *now, uint64_t own, int to, uint64_t halo,
                  int from)
{
    float row[WIDTH];

    to = to < 0 || to == part->ranks ? MPI_PROC_NULL : to;
    from = from < 0 || from == part->ranks ? MPI_PROC_NULL : from;
    check(kp_queue_read(part->queue, now, own * ROW_BYTES, row, ROW_BYTES, &error));
    check(kp_queue_finish(part->queue, KP_FOREVER, &error));
    MPI_Sendrecv_replace(row, WIDTH, MPI_FLOAT, to, 0, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (from == MPI_PROC_NULL)
        return;
    check(kp_queue_write(part->queue, now, halo * ROW_BYTES, row, ROW_BYTES, &error));
    check(kp_queue_finish(part->queue, KP_FOREVER, &error));
}

/* Returns the heat in this rank's rows. */
static double simulate(const struct part *part)
{
    static float cells[HEIGHT * WIDTH];
    double heat = 0;

    for (int step = 0; step < STEPS; step++) {
        kp_buffer *now = part->buffers[step % 2];
        const kp_argument *all[] = {KP_BUFFER(now), KP_BUFFER(part->buffers[1 - step % 2]), NULL};
        kp_launch launch = {sizeof launch, .dimensions = 1, .grid = {part->rows}, .block = {WIDTH},
                            .arguments = all};

        shift(part, now, 1, part->rank - 1, part->rows + 1, part->rank + 1);
        shift(part, now, part->rows, part->rank + 1, 0, part->rank - 1);
        check(kp_queue_launch(part->queue, part->kernel, &launch, &error));
    }
    check(kp_queue_read(part->queue, part->buffers[STEPS % 2], ROW_BYTES, cells,
                        (uint64_t)part->rows * ROW_BYTES, &error));
    check(kp_queue_finish(part->queue, KP_FOREVER, &error));
    for (uint32_t i = 0; i < part->rows * WIDTH; i++)
        heat += cells[i];
    return heat;
}

int main(int argc, char **argv)
{
    struct part part;
    double total;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &part.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &part.ranks);
    if (part.ranks > HEIGHT) {
        fprintf(stderr, "the plate has only %d rows to share out\n", HEIGHT);
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    part.rows = (HEIGHT + part.rank) / part.ranks;
    open_part(&part);

    double heat = simulate(&part);
    MPI_Reduce(&heat, &total, 1, MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
    if (part.rank == 0)
        printf("%.2f\n", total);
    kp_queue_release(part.queue);
    kp_kernel_release(part.kernel);
    kp_buffer_release(part.buffers[0]);
    kp_buffer_release(part.buffers[1]);
    return MPI_Finalize();
}
