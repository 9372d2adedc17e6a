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
EXTRA_DIST = .ci/run .clang-format .clang-tidy LICENSE NEWS README.md docs tools/dev tools/dev.d \
	tools/packaging

include core/local.mk
include plugins/clang/local.mk
include plugins/math-common/local.mk
include plugins/llvm-common/local.mk
include plugins/check/local.mk
include plugins/cpu/local.mk
include plugins/rocm/local.mk
include plugins/vulkan/local.mk
include core/math/local.mk
include plugins/kernels/local.mk
include plugin-api/local.mk
include tools/local.mk
include tests/local.mk

# Cancels make's own rule, which would put a copy of NAME.sh in the place of a folder NAME.
%: %.sh

# A folder in EXTRA_DIST brings along what the tests left in it.
dist-hook: dist-prune
.PHONY: dist-prune
dist-prune:
	find $(distdir) \( -name '*.log' -o -name '*.trs' -o -name __pycache__ \) -prune -exec rm -rf {} +

# uninstalled.sh puts the cache here.
clean-local:
	rm -rf cache

exampledir = $(docdir)/examples
dist_example_DATA = docs/examples/heat.c docs/examples/reduce.cpp docs/examples/saxpy.c \
	docs/examples/smooth.py

# Installing a plugin links it again, to the installed library. Automake would drop its own rule if
# it saw the target's name.
install_plugins = install-pluginLTLIBRARIES
$(install_plugins): install-libLTLIBRARIES

# Nothing reads libtool's files. Without them it cannot uninstall, so the hook does.
install-data-hook:
	rm -f "$(DESTDIR)$(libdir)/libkernpipe.la"
	for name in $(notdir $(plugin_LTLIBRARIES)); do rm -f "$(DESTDIR)$(plugindir)/$$name"; done

uninstall-local:
	rm -f "$(DESTDIR)$(libdir)"/libkernpipe.so*
	for name in $(notdir $(plugin_LTLIBRARIES:.la=.so)); do rm -f "$(DESTDIR)$(plugindir)/$$name"; done
