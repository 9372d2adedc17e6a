TESTS += tests/programs/host.sh
TESTS += tests/programs/stablehlo.sh
EXTRA_DIST += tests/programs/backends.bash tests/programs/host.sh tests/programs/host.mlir
EXTRA_DIST += tests/programs/stablehlo_cases.py
EXTRA_DIST += tests/programs/stablehlo_forms.mlir
EXTRA_DIST += tests/programs/stablehlo.sh tests/programs/stablehlo_cases.mlir
