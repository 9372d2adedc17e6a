# Not a plugin: the cpu, rocm and vulkan backends each compile these.
MATH_COMMON_FILES = \
	plugins/math-common/formula.h \
	plugins/math-common/functions.c \
	plugins/math-common/functions.h
