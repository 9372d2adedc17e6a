# KP_FIND_LLVM
# Pins one LLVM, and the tools of the same version. LLVM_CONFIG is left empty if there is none.
AC_DEFUN([KP_FIND_LLVM], [
  AC_ARG_VAR([LLVM_CONFIG], [the llvm-config of the LLVM to use (19 to 22)])
  AC_PATH_PROGS([LLVM_CONFIG],
    [llvm-config-22 llvm-config-21 llvm-config-20 llvm-config-19 llvm-config])
  AS_IF([test -n "$LLVM_CONFIG"], [
    LLVM_VERSION=$("$LLVM_CONFIG" --version)
    AS_CASE([$LLVM_VERSION], [19.* | 20.* | 21.* | 22.*], [], [
      AC_MSG_WARN([LLVM 19 to 22 is supported, and $LLVM_CONFIG is '$LLVM_VERSION'])
      LLVM_CONFIG=
      LLVM_VERSION=
    ])
  ])
  AS_IF([test -n "$LLVM_CONFIG"], [
    LLVM_BINDIR=$("$LLVM_CONFIG" --bindir)
    LLVM_CFLAGS="-isystem $("$LLVM_CONFIG" --includedir)"
    LLVM_LIBS="$("$LLVM_CONFIG" --ldflags) $("$LLVM_CONFIG" --link-shared --libs)"
    CLANG=$LLVM_BINDIR/clang
    LLD=$LLVM_BINDIR/ld.lld
  ])
  AC_SUBST([LLVM_VERSION])
  AC_SUBST([LLVM_BINDIR])
  AC_SUBST([LLVM_CFLAGS])
  AC_SUBST([LLVM_LIBS])
  AC_SUBST([CLANG])
  AC_SUBST([LLD])
])
