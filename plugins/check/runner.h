/* The backend's one device. */
#ifndef CHECK_RUNNER_H
#define CHECK_RUNNER_H

#include <kernpipe/plugin.h>

extern const kp_host_runner check_runner;

#endif
