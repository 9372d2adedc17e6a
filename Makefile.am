ACLOCAL_AMFLAGS = -I m4

# Only the core has core/ on its include path: all else sees the installed headers alone.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(top_srcdir)/core/include -I$(top_srcdir)/plugin-api
AM_CFLAGS = -std=gnu11 -pthread -fvisibility=hidden $(WARNING_CFLAGS)

plugindir = $(libdir)/kernpipe/plugins-1
PLUGIN_LINK_FLAGS = -module -avoid-version -shared -Wl,-z,defs -Wl,--build-id

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
plugin_LTLIBRARIES =
noinst_LTLIBRARIES =
check_LTLIBRARIES =
TESTS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = LICENSE NEWS README.md docs tools/dev

include core/local.mk
include plugins/clang/local.mk
include plugins/gpu-common/local.mk
include plugins/llvm-common/local.mk
include plugins/cpu/local.mk
include plugins/rocm/local.mk
include plugins/vulkan/local.mk
include core/math/local.mk
include plugins/kernels/local.mk
include plugin-api/local.mk
include tools/local.mk
include tests/local.mk
