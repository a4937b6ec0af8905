"""The one flag for a whole archive, as the recipes of packaging/distribution give it."""

import re
import shutil

import pytest

INSTALLED = "/usr/share/snug"


@pytest.fixture
def staged(install, project, tmp_path):
    shutil.copy(project / "docs/example.c", tmp_path)
    return install("x86_64")


@pytest.fixture(params=["debian", "rpm"])
def flags(request, staged, shell, tmp_path):
    folder = staged.prefix / "share/snug"
    if request.param == "debian":
        (tmp_path / "dpkg").mkdir()
        shutil.copy(folder / "buildflags.conf", tmp_path / "dpkg")
        found = {shell("dpkg-buildflags", "--get", f"{kind}FLAGS", XDG_CONFIG_HOME=str(tmp_path))
                 .partition("--start")[2] for kind in ("C", "CXX", "F", "FC", "LD")}
    else:
        found = {shell("rpm", "--load", folder / "macros.snug", "--eval",
                       f"%_distro_extra_{kind}flags").partition("--start")[2]
                 for kind in ("c", "cxx", "f", "ld")}
    (words,) = found
    return f"--start{words}".replace(INSTALLED, str(folder)).split()


def test_the_flag_turns_snug_on(staged, flags, shell):
    gcc = *staged.driver(), "-O2", "-Werror", "-S", "-o-", "example.c"
    assert shell(*gcc, *flags) == shell(*gcc, "-specs=snug.specs") != shell(*gcc)


@pytest.mark.parametrize("compiler", ["clang-22", "gcc-13", "aarch64-linux-gnu-gcc-14"])
def test_a_compiler_without_snug_builds_as_ever(flags, shell, tmp_path, compiler):
    built = []
    for more in [], flags:
        assert shell(compiler, *more, "-O2", "-fPIC", "-Werror", "-c", "example.c") == ""
        assert shell(compiler, *more, "-Werror", "-shared", "example.o", "-o", "out.so") == ""
        built.append((tmp_path / "out.so").read_bytes())
    assert built[0] == built[1]


@pytest.mark.parametrize("form", ["archive", "specs", "plugin"])
def test_ccache_sees_an_upgrade(staged, shell, project, tmp_path, form):
    plugin, archive = staged.folder / "plugin/snug.so", staged.prefix / "share/snug"
    flags = {"archive": ["--start-no-unused-arguments", f"-specs={archive}/snug-archive.specs",
                         "--end-no-unused-arguments"],
             "specs": [f"-specs={staged.folder}/snug.specs"], "plugin": [f"-fplugin={plugin}"]}

    def remarks_and_hits():
        cache = dict(CCACHE_DIR=str(tmp_path / "ccache"))
        remarks = shell("ccache", *staged.driver(), *flags[form], "-O2", "-c", "example.c",
                        "-fplugin-arg-snug-remarks=changes", **cache)
        counts = shell("ccache", "--print-stats", **cache)
        return remarks, sum(map(int, re.findall(r"^\w+_cache_hit\t(\d+)", counts, re.M)))

    old, _ = remarks_and_hits()
    assert "need no frame" in old and remarks_and_hits() == (old, 1)

    plugin.write_bytes(plugin.read_bytes().replace(b"need no frame", b"NEED NO FRAME"))
    for template in (staged.build / "packaging").glob("*.specs.in"):
        shutil.copy(template, tmp_path)
    shell("cmake", f"-DPLUGIN={plugin}", "-P", project / "cmake/WriteSpecs.cmake")
    shutil.copy(tmp_path / "snug.specs", staged.folder)
    shutil.copy(tmp_path / "snug-archive.specs", archive)
    assert "NEED NO FRAME" in remarks_and_hits()[0]


def test_on_another_target_snug_is_inert_and_says_so_once(shell, project, tmp_path):
    gcc = "arm-linux-gnueabihf-gcc-14"
    shell("cmake", "-S", project, "-B", "out", "-GNinja", f"-DSNUG_GCC={gcc}",
          "-DBUILD_TESTING=OFF", "-DSNUG_WERROR=ON", CXXFLAGS="-O0")
    shell("cmake", "--build", "out", "-t", "snug")
    (tmp_path / "two.c").write_text("int f (int x) { return x; }\nint g (int x) { return -x; }\n")
    stock = gcc, "-O2", "-S", "two.c"
    (line,) = shell(*stock, "-fplugin=out/snug.so", "-fopt-info-missed").splitlines()
    assert line == "missed: snug: off: it does not support this compiler's target"
    assert (tmp_path / "two.s").read_text() == shell(*stock, "-o-")
