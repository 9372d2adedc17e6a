#pragma once
#include <kernpipe_complex.h>

__KP_COMPLEX_TYPES(hip)
