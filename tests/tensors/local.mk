check_PROGRAMS += tests/tensors/calls
tests_tensors_calls_LDADD = libkernpipe.la
TESTS += tests/tensors/calls tests/tensors/exports.sh tests/tensors/lowering.sh
EXTRA_DIST += tests/tensors/bench.py tests/tensors/cases.py tests/tensors/export.py \
	tests/tensors/exports tests/tensors/exports.sh tests/tensors/large.mlir \
	tests/tensors/lowering.sh tests/tensors/models.py tests/tensors/more_models.py \
	tests/tensors/random_programs.py tests/tensors/stored.py
