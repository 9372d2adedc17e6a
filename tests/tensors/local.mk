TESTS += tests/tensors/exports.sh
EXTRA_DIST += tests/tensors/exports tests/tensors/exports.sh tests/tensors/cases.py \
	tests/tensors/export.py tests/tensors/models.py tests/tensors/stored.py \
	tests/tensors/bench.py tests/tensors/more_models.py tests/tensors/random_programs.py
