TESTS += tests/cli/frame.sh tests/cli/library.sh tests/cli/pipelines.sh tests/cli/plugins.sh
EXTRA_DIST += tests/cli/frame.sh tests/cli/library.sh tests/cli/pipelines.sh tests/cli/plugins.sh
EXTRA_DIST += tests/cli/expect.sh
TESTS += tests/cli/run.sh
EXTRA_DIST += tests/cli/run.sh tests/cli/run.py
TESTS += tests/cli/cache.sh
EXTRA_DIST += tests/cli/cache.sh
