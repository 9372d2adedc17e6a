check_PROGRAMS += tests/unit/pipeline
TESTS += tests/unit/pipeline
tests_unit_pipeline_LDADD = libkernpipe.la

check_PROGRAMS += tests/unit/flow
TESTS += tests/unit/flow
tests_unit_flow_SOURCES = tests/unit/flow.c tests/unit/flow_machine.h
tests_unit_flow_LDADD = libkernpipe.la

check_PROGRAMS += tests/unit/evaluate
TESTS += tests/unit/evaluate
tests_unit_evaluate_LDADD = libkernpipe.la -lm

# This one calls an analysis directly, so it links the core's objects.
check_PROGRAMS += tests/unit/random_folds
TESTS += tests/unit/random_folds
tests_unit_random_folds_SOURCES = tests/unit/random_folds.c tests/unit/random_program.c \
	tests/unit/random_program.h
tests_unit_random_folds_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/core
tests_unit_random_folds_LDADD = $(libkernpipe_la_OBJECTS) $(libkernpipe_la_LIBADD)
EXTRA_tests_unit_random_folds_DEPENDENCIES = libkernpipe.la
check_PROGRAMS += tests/unit/verify
TESTS += tests/unit/verify
tests_unit_verify_LDADD = libkernpipe.la

check_PROGRAMS += tests/unit/launch tests/unit/modules tests/unit/queues
check_PROGRAMS += tests/unit/templates
tests_unit_templates_LDADD = libkernpipe.la
TESTS += tests/unit/templates

TESTS += tests/unit/launch tests/unit/modules tests/unit/queues
tests_unit_launch_LDADD = libkernpipe.la -lm
tests_unit_modules_LDADD = libkernpipe.la
tests_unit_queues_LDADD = libkernpipe.la
EXTRA_DIST += tests/unit/bundles tests/unit/kernels.cl tests/unit/rig.h
