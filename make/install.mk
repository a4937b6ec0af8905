# Installing for one of this machine's compilers, and the source archive.
#
#   make install SNUG_GCC=s390x-linux-gnu-gcc-14 prefix=/usr DESTDIR=/tmp/stage
#
# These targets use the machine's own tools, never the private root, and download nothing.

SNUG_GCC ?= gcc
PREFIX ?= /usr/local
prefix ?= $(PREFIX)
VERSION := $(shell sed -n 's/^project.snug VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)

install_build = $(BUILD)/for-$(subst /,_,$(SNUG_GCC))
# Absolute, because CMake's targets run in the build folder.
staged = DESTDIR="$(if $(DESTDIR),$$(realpath -m "$(DESTDIR)"))"
archive = $(BUILD)/snug-$(VERSION).tar.gz

.PHONY: all install uninstall installcheck dist

# Build for this machine's SNUG_GCC (default: gcc), with CXXFLAGS and CMAKE_FLAGS.
all:
	@command -v cmake >/dev/null || { echo "snug: error: please install cmake" >&2; exit 1; }
	cmake -S . -B "$(install_build)" -DSNUG_GCC="$(SNUG_GCC)" -DBUILD_TESTING=OFF \
	  -DCMAKE_INSTALL_PREFIX="$(prefix)" -DCMAKE_CXX_FLAGS="$$CPPFLAGS $$CXXFLAGS" \
	  -DCMAKE_MODULE_LINKER_FLAGS="$$LDFLAGS" $(CMAKE_FLAGS)
	MAKEFLAGS= cmake --build "$(install_build)" -j $(JOBS)

install: all ## Build and install for SNUG_GCC (default: gcc); takes prefix and DESTDIR
	$(staged) cmake --install "$(install_build)"

# Remove what "make install" installed.
uninstall:
	$(staged) cmake --build "$(install_build)" -t uninstall

# Run DejaGnu on the installed plugin; takes TESTS.
installcheck:
	$(staged) cmake --build "$(install_build)" -t installcheck

# Write the source archive, build/snug-VERSION.tar.gz.
dist:
	@packaging/make-dist snug-$(VERSION) "$(archive)"
