TESTS += tests/faults/files.sh tests/faults/tools.sh tests/faults/host.sh tests/faults/limits.sh
EXTRA_DIST += tests/faults/common.bash tests/faults/files.sh tests/faults/tools.sh
EXTRA_DIST += tests/faults/host.sh tests/faults/limits.sh
check_PROGRAMS += tests/faults/host
tests_faults_host_LDADD = libkernpipe.la

TESTS += tests/faults/memory tests/faults/orders tests/faults/threads
check_PROGRAMS += tests/faults/memory tests/faults/orders tests/faults/threads
tests_faults_memory_LDADD = libkernpipe.la
tests_faults_orders_LDADD = libkernpipe.la
tests_faults_threads_LDADD = libkernpipe.la
EXTRA_DIST += tests/faults/growth.py tests/faults/orders.cu
