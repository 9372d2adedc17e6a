EXTRA_DIST += tests/outside/install.sh

if BUILD_CLANG
if BUILD_CPU
TESTS += tests/outside/install.sh
endif
endif
