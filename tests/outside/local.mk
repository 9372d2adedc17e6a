EXTRA_DIST += tests/outside/install.sh tests/outside/stage.bash

if BUILD_CLANG
if BUILD_CPU
TESTS += tests/outside/install.sh
endif
endif
