TESTS += tests/ir/files.sh tests/ir/kernels.sh tests/ir/text.sh
check_PROGRAMS += tests/ir/every_op
tests_ir_every_op_LDADD = libkernpipe.la -lm
EXTRA_DIST += tests/ir
