# KP_FIND_LIBCLC
# Decides where the math library comes from. It follows KP_PLUGIN([clang]).
AC_DEFUN([KP_FIND_LIBCLC], [
  AC_ARG_VAR([LIBCLC], [libclc's bitcode for amdgcn, of the same version as LLVM])
  AC_MSG_CHECKING([for the math library])
  AS_IF([test -z "$LIBCLC"], [
    for kp_folder in "$($PKG_CONFIG --variable=libexecdir libclc 2>/dev/null)" /usr/lib/clc \
        /usr/lib64/clc /usr/share/clc; do
      for kp_file in "$kp_folder/amdgcn-amd-amdhsa.bc" "$kp_folder/amdgcn--amdhsa.bc"; do
        test -z "$LIBCLC" && test -r "$kp_file" && LIBCLC=$kp_file
      done
    done
  ])
  AS_IF([test "$enable_clang" = yes && test -n "$LIBCLC" && test -x "$LLVM_BINDIR/opt" &&
         "$LLVM_BINDIR/llvm-nm" "$LIBCLC" >/dev/null 2>&1], [kp_math=$LIBCLC],
    [test -f "$srcdir/core/math/generated.mlir"], [kp_math=shipped],
    [kp_math=none])
  AC_MSG_RESULT([$kp_math])
  AS_IF([test "$kp_math" = none], [AC_MSG_WARN(m4_normalize([without libclc and the clang
    plugin there is no math library, and most math functions will be refused]))])
  AM_CONDITIONAL([HAVE_MATH], [test "$kp_math" != none])
  AM_CONDITIONAL([GENERATE_MATH], [test "$kp_math" = "$LIBCLC"])
])
