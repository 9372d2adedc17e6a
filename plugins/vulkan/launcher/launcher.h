/* The vulkan backend's running half. */
#ifndef VULKAN_LAUNCHER_H
#define VULKAN_LAUNCHER_H

#include <kernpipe/plugin.h>

extern const kp_launcher vulkan_launcher;

#endif
