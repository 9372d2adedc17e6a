check_PROGRAMS += tests/unit/pipeline
TESTS += tests/unit/pipeline
tests_unit_pipeline_LDADD = libkernpipe.la
