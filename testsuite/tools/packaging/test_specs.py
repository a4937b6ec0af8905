"""-specs=snug.specs, and what happens in a compiler that the plugin was not built for."""

import re

import pytest

SPECS, WARN = "-specs=snug.specs", "-specs=snug-warn.specs"
C = "long f (long *p) { return p[0] * p[1] + p[2] * p[3]; }\n"
FORTRAN = "subroutine f (p)\n  real p(4)\n  p(1) = p(1) * p(2) + p(3) * p(4)\nend\n"


@pytest.fixture(autouse=True)
def sources(tmp_path):
    for name, text in {"f.c": C, "f.cc": C, "f.f90": FORTRAN, "f.F90": FORTRAN,
                       "g.S": "nopr\n", "g.s": "nopr\n"}.items():
        (tmp_path / name).write_text(text)


@pytest.fixture
def stale(install):
    """An install whose plugin was built for another release of the same GCC package."""
    staged = install("s390x")
    plugin = staged.folder / "plugin/snug.so"
    patched, count = re.subn(rb"(--with-pkgversion=')...", rb"\1Old", plugin.read_bytes())
    assert count
    plugin.write_bytes(patched)
    return staged


@pytest.mark.parametrize("driver, words", [
    ("gcc", "-c f.c"), ("gcc", "-c -save-temps f.c"), ("g++", "-c f.cc"),
    ("gfortran", "-c f.f90"), ("gfortran", "-c f.F90"), ("gcc", f"-c {SPECS} -fplugin=snug f.c")])
def test_the_specs_turn_snug_on(install, shell, tmp_path, driver, words):
    assert shell(*install("s390x").driver(driver), SPECS, "-O2", "-fdump-rtl-all",
                 *words.split()) == ""
    assert list(tmp_path.glob("*.snug_*"))


@pytest.mark.parametrize("flags, runs", [
    ([SPECS], True), ([WARN], True), (["-fplugin=snug"], True), ([], False),
    ([SPECS, "-fplugin-arg-snug-disable"], False), (["-fplugin-arg-snug-disable", SPECS], False)])
def test_the_link_loads_snug_under_lto(install, shell, tmp_path, flags, runs):
    gcc = *install("s390x").driver(), "-O2", "-flto", "-fPIC"
    shell(*gcc, "-c", "f.c")
    shell(*gcc, *flags, "-shared", "-fdump-rtl-all", "f.o")
    assert bool(list(tmp_path.glob("*ltrans*.snug_*"))) == runs


@pytest.mark.parametrize("words", [
    "-c g.S", "-c g.s", "-dumpmachine", "--version", "-print-search-dirs"])
def test_other_work_does_not_even_load_the_plugin(stale, shell, words):
    assert shell(*stale.driver(), SPECS, *words.split()) == shell(*stale.driver(), *words.split())


@pytest.mark.parametrize("words", ["-c", "-E", "-M", "-c -save-temps", "-c -no-integrated-cpp"])
def test_preprocessing_knows_the_attribute(install, shell, tmp_path, words):
    (tmp_path / "f.c").write_text("#if !__has_attribute (snug)\n#error unknown\n#endif\n")
    gcc = *install("s390x").driver(), *words.split(), "f.c"
    shell(*gcc, SPECS)
    assert "#error unknown" in shell(*gcc, fails=True)


@pytest.mark.parametrize("words", ["-E f.c", "-E -dM f.c", "-M f.c", "-E -cpp f.F90"])
def test_preprocessing_is_otherwise_the_same(install, shell, words):
    gcc = *install("s390x").driver(), *words.split()
    assert shell(*gcc, SPECS) == shell(*gcc)


@pytest.mark.parametrize("words", ["-E f.c", "-c g.S", "-c -save-temps f.c"])
def test_snugs_options_are_harmless_in_preprocessing(install, shell, words):
    gcc = *install("s390x").driver(), *words.split()
    assert shell(*gcc, SPECS, "-fplugin-arg-snug-verify") == shell(*gcc)


def test_configure_finds_the_same(install, shell, tmp_path):
    (tmp_path / "configure.ac").write_text(
        "AC_INIT([x], [1])\nAC_CONFIG_HEADERS([config.h])\nAC_PROG_CC\nAC_PROG_CPP\n"
        "AC_LANG_WERROR\nAC_C_INLINE\nAC_CHECK_TYPES([__int128, no_t], [], [], [/**/])\n"
        "AC_CHECK_FUNCS([getpid no_such])\nAC_OUTPUT\n")
    shell("autoconf")
    shell("autoheader")
    gcc, headers = " ".join(install("x86_64").driver()), []
    for flags in "-O2", f"-O2 {SPECS}":
        shell("./configure", f"CC={gcc}", f"CFLAGS={flags}", f"LDFLAGS={flags}")
        headers.append((tmp_path / "config.h").read_text())
    assert headers[0] == headers[1] and "#define HAVE_GETPID 1" in headers[0]


@pytest.mark.parametrize("flags", ["-c", "-flto -shared -fPIC"])
def test_the_plugins_path_stays_out_of_the_output(install, shell, tmp_path, flags):
    outputs = []
    for stage in "here", "and/there":
        shell(*install("s390x", stage).driver(), SPECS, "-O2", "-g", "-frecord-gcc-switches",
              *flags.split(), "f.c", "-o", "output")
        outputs.append((tmp_path / "output").read_bytes())
    assert outputs[0] == outputs[1] and b"-fplugin=snug" in outputs[0]


def test_a_stale_plugin_gives_one_message(stale, shell):
    (message,) = shell(*stale.driver(), SPECS, "-O2", "-c", "f.c", fails=True).splitlines()
    assert re.search(r"snug: built for GCC .*\(Old.*loaded into GCC .*; rebuild snug", message)


@pytest.mark.parametrize("flags", [[WARN], [SPECS, "-fplugin-arg-snug-on-mismatch=warn"]])
def test_a_stale_plugin_can_warn_instead(stale, shell, tmp_path, flags):
    gcc = *stale.driver(), "-O2", "-Werror", "-S", "f.c"
    (message,) = shell(*gcc, *flags).splitlines()
    assert message.startswith("snug: warning: built for")
    assert (tmp_path / "f.s").read_text() == shell(*gcc, "-o-")


@pytest.mark.parametrize("target, gcc, named", [
    ("s390x", "aarch64-linux-gnu-gcc-14", "for s390x-linux-gnu, but .* for aarch64-linux-gnu"),
    ("riscv64", "x86_64-linux-gnu-gcc-14", "for riscv64-linux-gnu, but .* for x86_64-linux-gnu"),
    ("aarch64", "riscv64-linux-gnu-g++-14", "for aarch64-linux-gnu, but .* for riscv64-linux-gnu"),
    ("x86_64", "gcc-13", r"built for GCC 14\..*, but loaded into GCC 13\.")])
def test_the_wrong_compiler(install, shell, tmp_path, target, gcc, named):
    stock = gcc, "-O2", "-S", "f.c"
    loaded = *stock, f"-fplugin={install(target).folder}/plugin/snug.so"
    (message,) = shell(*loaded, "-fplugin-arg-snug-on-mismatch=error", fails=True).splitlines()
    assert re.search(f"error: snug: .*{named}", message)
    (message,) = shell(*loaded, "-fplugin-arg-snug-on-mismatch=warn").splitlines()
    assert re.search(f"snug: warning: .*{named}", message)
    assert (tmp_path / "f.s").read_text() == shell(*stock, "-o-")
    assert shell(*loaded, "-fplugin-arg-snug-disable") == ""
