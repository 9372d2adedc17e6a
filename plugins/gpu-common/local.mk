# Not a plugin: the backends of GPUs each compile these.
GPU_COMMON_FILES = \
	plugins/gpu-common/formula.h \
	plugins/gpu-common/functions.c \
	plugins/gpu-common/functions.h
