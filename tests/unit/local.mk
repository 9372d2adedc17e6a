check_PROGRAMS += tests/unit/pipeline
TESTS += tests/unit/pipeline
tests_unit_pipeline_LDADD = libkernpipe.la

check_PROGRAMS += tests/unit/flow
TESTS += tests/unit/flow
tests_unit_flow_SOURCES = tests/unit/flow.c tests/unit/flow_machine.h
tests_unit_flow_LDADD = libkernpipe.la
