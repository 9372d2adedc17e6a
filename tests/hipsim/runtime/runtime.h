/* The stand-in runtime's own state. One lock covers all of it, and the kernels that it runs. */
#ifndef HIPSIM_RUNTIME_H
#define HIPSIM_RUNTIME_H

#include "../machine.h"
#include "hip.h"

#define MAX_DEVICES 8
#define DEVICE_MEMORY (16ull << 30)

typedef struct runtime_state {
    const architecture *architecture;
    int version;
    int device_count;
    uint32_t stack_size;
    uint64_t instruction_limit;
    const char *counts_file;
    int failure; /* after a trap, every later wait reports it */
} runtime_state;

extern runtime_state runtime;
extern _Thread_local int current_device;

/* Takes the lock, and returns the error to inject, if there is one. */
int call_begin(const char *function);
void call_end(const int *injected);

/* Opens each function of the interface, and holds the lock until it returns. */
#define API_CALL API_CALL_AS(__func__)
#define API_CALL_AS(name)                                                     \
    __attribute__((cleanup(call_end))) const int injected = call_begin(name); \
    if (injected)                                                             \
    return injected

/* For a call that no correct program makes. It ends the process. */
_Noreturn void misuse(const char *format, ...) KP_PRINTF(1, 2);
/* For a request that a real runtime declines. It says why, and returns `status`. */
int refuse(int status, const char *format, ...) KP_PRINTF(2, 3);

/* Objects outlive their handles, so that a stale handle is never mistaken for a new one. */
void *handle_create(const char *kind, size_t size);
void handle_check(const void *handle, const char *kind);
void handle_retire(const void *handle);

/* What hipGetDevicePropertiesR0600 does, where it exists. */
int get_new_properties(void *properties, int device);

/* Something that a stream does later. `perform` frees `data`. */
typedef void work_function(void *data);
hip_stream *stream_resolve(hip_stream *stream);
int stream_device(const hip_stream *stream);
void stream_add(hip_stream *stream, work_function *perform, void *data);
void stream_finish(hip_stream *stream);
void finish_all_streams(void);

#endif
