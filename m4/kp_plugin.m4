# KP_PLUGIN(NAME, TEST, NEEDS)
# Adds --enable-NAME (yes, no or auto) and the conditional BUILD_NAME.
AC_DEFUN([KP_PLUGIN], [
  AC_ARG_ENABLE([$1],
    [AS_HELP_STRING([--enable-$1], [build the $1 plugin: yes, no or auto (the default)])],
    [], [enable_$1=auto])
  AS_CASE([$enable_$1],
    [no], [],
    [yes], [AS_IF([$2], [], [AC_MSG_ERROR([the $1 plugin needs $3])])],
    [auto], [AS_IF([$2], [enable_$1=yes], [enable_$1=no])],
    [AC_MSG_ERROR([--enable-$1 takes yes, no or auto])])
  AS_IF([test "$enable_$1" = yes], [kp_plugins="$kp_plugins $1"])
  AM_CONDITIONAL([BUILD_]m4_toupper([$1]), [test "$enable_$1" = yes])
])
