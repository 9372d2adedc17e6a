AC_PREREQ([2.71])
AC_INIT([kernpipe], [0.1.0])
AC_CONFIG_SRCDIR([core/include/kernpipe.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
KP_KEEP_CORE
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar dist-xz no-dist-gzip no-define -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.13])
dnl Only the benchmark uses OpenCL, to reach its peer.
PKG_CHECK_MODULES([OPENCL], [OpenCL], [have_opencl=yes], [have_opencl=no])
AM_CONDITIONAL([HAVE_OPENCL], [test "$have_opencl" = yes])

KP_FIND_LLVM
KP_PLUGIN([clang], [test -n "$LLVM_CONFIG" && test -x "$CLANG"], [LLVM and its clang])
KP_PLUGIN([check], [true], [nothing])
KP_PLUGIN([cpu], [test -n "$LLVM_CONFIG"], [LLVM])
KP_PLUGIN([rocm], [test -x "$LLD" && "$LLVM_CONFIG" --targets-built | grep -q AMDGPU],
  [LLVM with its AMDGPU target, and its lld])
AM_CONDITIONAL([BUILD_LLVM_COMMON], [test "$enable_cpu" = yes || test "$enable_rocm" = yes])
PKG_CHECK_MODULES([VULKAN], [vulkan >= 1.3.204], [have_vulkan=yes], [have_vulkan=no])
AC_CHECK_HEADER([spirv/unified1/spirv.h], [], [have_vulkan=no])
KP_PLUGIN([vulkan], [test "$have_vulkan" = yes], [the Vulkan loader and SPIRV-Headers])
KP_FIND_LIBCLC

dnl Another program is called pipectl, so ours may be renamed.
AC_SUBST([PIPECTL_NAME], [$(echo pipectl | sed "$(echo "$program_transform_name" | sed 's/\$\$/$/g')")])

AC_CONFIG_FILES([Makefile core/kernpipe.pc uninstalled.sh:tools/uninstalled.sh.in])
AC_OUTPUT
AC_MSG_NOTICE([plugins:${kp_plugins:- none}])
