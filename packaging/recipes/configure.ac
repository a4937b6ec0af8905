# autoreconf -i && ./configure --with-snug CC='ccache gcc' CFLAGS='-O2 -flto'

AC_INIT([hello], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC

AC_ARG_WITH([snug], [AS_HELP_STRING([--with-snug], [compile with the snug plugin for GCC])])
AS_IF([test "x$with_snug" = xyes], [
  CFLAGS="$CFLAGS -specs=`$CC -print-file-name=snug.specs`"
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM], [], [AC_MSG_FAILURE([snug does not load into $CC])])
])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
