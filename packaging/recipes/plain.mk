# make -f plain.mk CC='ccache gcc' CFLAGS='-O2 -flto'

# ccache needs the full path.
SNUG := -specs=$(shell $(CC) -print-file-name=snug.specs)
override CFLAGS += $(SNUG)

# With -flto, the link generates the code, so it gets CFLAGS too.
hello: hello.o
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^
