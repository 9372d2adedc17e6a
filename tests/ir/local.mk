TESTS += tests/ir/files.sh
EXTRA_DIST += tests/ir
