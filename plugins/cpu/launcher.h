/* Runs compiled kernels on this host's processors. */
#ifndef CPU_LAUNCHER_H
#define CPU_LAUNCHER_H

#include <kernpipe/plugin.h>

extern const kp_launcher cpu_launcher;

#endif
