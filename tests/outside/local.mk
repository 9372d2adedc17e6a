EXTRA_DIST += tests/outside/install.sh tests/outside/stage.bash tests/outside/plugins.bash \
	tests/outside/tarball.sh
TESTS += tests/outside/tarball.sh

if BUILD_CLANG
if BUILD_CPU
TESTS += tests/outside/install.sh
endif
endif

# `make install` relinks each plugin in place, so the tests that install run last, one at a time.
LOGS_BEFORE_INSTALL = $(TEST_LOGS:tests/outside/install.log=)
tests/outside/install.log: $(LOGS_BEFORE_INSTALL)
tests/vulkan/alone.log: $(LOGS_BEFORE_INSTALL:tests/vulkan/alone.log=)
