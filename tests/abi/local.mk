TESTS += tests/abi/guards.sh
EXTRA_DIST += tests/abi/common.bash tests/abi/freeze tests/abi/frozen.cu tests/abi/growth.abignore \
	tests/abi/guards.sh tests/abi/layout.py tests/abi/new_ops.mlir tests/abi/new_ops.def tests/abi/v1
