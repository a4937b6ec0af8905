%bcond check 1

# A plugin loads only into the very build of GCC whose headers it was compiled with. There is no
# GCC to ask while the source package is made.
%global gcc_evr %(rpm -q --quiet gcc && rpm -q --qf '%%{evr}' gcc || echo 0)
%global gcc_libdir %(dirname "$(gcc -print-file-name=plugin 2>/dev/null)")

Name:           snug
Version:        0.2.0
Release:        1%{?dist}
Summary:        GCC plugin that saves spills and register copies
License:        GPL-3.0-or-later
# Made by "make dist"
Source:         %{name}-%{version}.tar.gz

BuildRequires:  binutils
BuildRequires:  cmake
BuildRequires:  gcc-c++
BuildRequires:  gcc-plugin-devel
BuildRequires:  gmp-devel
BuildRequires:  libmpc-devel
BuildRequires:  mpfr-devel
BuildRequires:  python3-devel
%if %{with check}
BuildRequires:  gtest-devel
%endif

Requires:       cmake-filesystem
Requires:       gcc%{?_isa} = %{gcc_evr}

%description
snug is a GCC plugin that keeps values close to their users, so that the
register allocator needs fewer spills and copies. It changes code on
aarch64, riscv64, s390x and x86, and nothing elsewhere. To turn it on for all
packages, copy %{_datadir}/%{name}/macros.snug to /etc/rpm.

%package compare
Summary:        Shows what the snug plugin for GCC does to code
BuildArch:      noarch
Requires:       %{name} = %{version}-%{release}
Recommends:     python3-tqdm
Suggests:       clang
Suggests:       llvm
Suggests:       qemu-user

%description compare
snug-compare compiles files with and without the plugin, and reports the
spills, copies and modeled cycles of each build.

%prep
%autosetup

%build
%cmake -DSNUG_GCC=gcc -DSNUG_STATIC_CXX_LIBRARY=OFF -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON \
  -DBUILD_TESTING=%{?with_check:ON}%{!?with_check:OFF}
%cmake_build

%install
%cmake_install
%py3_shebang_fix %{buildroot}%{_datadir}/%{name}/snug-compare

%check
%if %{with check}
%ctest
%endif
echo 'int f (int a, int b) { return a * b + a; }' > probe.c
gcc -B%{buildroot}%{gcc_libdir}/ -specs=%{buildroot}%{_datadir}/%{name}/snug-archive.specs \
  -O2 -fplugin-arg-snug-remarks=all -S probe.c 2>&1 | grep 'missed: snug: '

%files
%license COPYING
%doc NEWS.md docs/*.md
%{gcc_libdir}/plugin/snug.so
%{gcc_libdir}/snug.specs
%{gcc_libdir}/snug-warn.specs
%dir %{_datadir}/%{name}
%{_datadir}/%{name}/snug-archive.specs
%{_datadir}/%{name}/buildflags.conf
%{_datadir}/%{name}/macros.snug
%{_datadir}/cmake/Snug/
%{_mandir}/man7/snug.7*

%files compare
%{_bindir}/snug-compare
%{_datadir}/%{name}/snug-compare
%{_datadir}/%{name}/snug_compare/
%{_mandir}/man1/snug-compare.1*

%changelog
* Sat Jan 02 2027 Snug maintainers <maintainers@users.noreply.snug.example> - 0.2.0-1
- New release; see NEWS.md
- Build on every architecture

* Fri Dec 25 2026 Snug maintainers <maintainers@users.noreply.snug.example> - 0.1.0-1
- Initial package
