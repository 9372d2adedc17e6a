TESTS += tests/ir/clang/run.sh tests/ir/clang/cuda.sh
TESTS += tests/ir/files.sh tests/ir/kernels.sh tests/ir/text.sh
check_PROGRAMS += tests/ir/every_op
tests_ir_every_op_LDADD = libkernpipe.la -lm
# Built with the rest, so that files.sh can be run by hand.
noinst_PROGRAMS += tests/ir/read_back
tests_ir_read_back_LDADD = libkernpipe.la
# The folder itself would bring what is built in it.
EXTRA_DIST += tests/ir/dumps.bash tests/ir/files.sh tests/ir/kernels.sh tests/ir/text.sh \
	$(patsubst $(srcdir)/%/,%,$(filter %/,$(wildcard $(srcdir)/tests/ir/*/)))
