# KP_KEEP_CORE
# Autoconf removes "core" after each test, and rm complains that ours is a folder.
AC_DEFUN([KP_KEEP_CORE], [
rm() {
  for kp_argument; do
    shift
    test "$kp_argument" = core || set -- "$[@]" "$kp_argument"
  done
  command rm "$[@]"
}
])
