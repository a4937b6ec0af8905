bin_PROGRAMS = hello
