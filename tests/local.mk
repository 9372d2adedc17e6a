# Every test speaks TAP: a program, or a shell script named *.sh.
TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = . ./uninstalled.sh;
EXTRA_DIST += tests/folders.h tests/math_references.h tests/sanitize tests/tap.h tests/tap.sh

include tests/plugins/local.mk
include tests/unit/local.mk
include tests/ir/local.mk
include tests/cli/local.mk
include tests/hipsim/local.mk
include tests/conformance/local.mk
include tests/check/local.mk
include tests/piglit/local.mk
include tests/bench/local.mk
include tests/expand/local.mk
include tests/rocm/local.mk
include tests/programs/local.mk
include tests/tensors/local.mk
include tests/abi/local.mk
include tests/raise/local.mk
include tests/outside/local.mk
include tests/vulkan/local.mk
include tests/library/local.mk
include tests/faults/local.mk
include tests/fuzz/local.mk
include tests/fuzz/kernels/local.mk
