#define HAVE_SYS_TIME_H 1
#define HAVE_UNISTD_H 1
