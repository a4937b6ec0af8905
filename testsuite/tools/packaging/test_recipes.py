"""The projects of packaging/recipes, built with ccache and LTO against an installed plugin."""

import os
import re
import shutil

import pytest

FLAGS = "-O2 -g -flto"
RECIPES = {
    "make": ("true", f"make -f plain.mk CFLAGS='{FLAGS}'", "hello"),
    "autotools": (f"autoreconf -i && ./configure --with-snug CFLAGS='{FLAGS}'", "make", "hello"),
    "cmake": ('CC="${CC#ccache }" cmake -B out -GNinja -DCMAKE_BUILD_TYPE=RelWithDebInfo '
              "-DCMAKE_C_COMPILER_LAUNCHER=ccache -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON",
              "ninja -C out", "out/hello"),
    "meson": ("meson setup out -Dbuildtype=debugoptimized -Db_lto=true", "ninja -C out",
              "out/hello"),
}


@pytest.fixture
def source(project, tmp_path):
    return shutil.copytree(project / "packaging/recipes", tmp_path / "source")


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe(install, shell, source, tmp_path, recipe):
    staged = install("x86_64")
    configure, build, program = RECIPES[recipe]

    def sh(command):
        return shell("sh", "-c", command, cwd=source, CC=" ".join(["ccache", *staged.driver()]),
                     CCACHE_DIR=str(tmp_path / "ccache"), CMAKE_PREFIX_PATH=str(staged.prefix))

    def hits_of_a_build():
        for stale in source.rglob("hello*.o"):
            stale.unlink()
        statistics = sh(f"ccache -z && {build} && ccache --print-stats")
        return sum(map(int, re.findall(r"^\w+_cache_hit\t(\d+)", statistics, re.M)))

    sh(configure)
    assert hits_of_a_build() == 0
    assert shell(source / program) == "hello\n"
    assert re.search(rb"GNU GIMPLE [^\0]*-fplugin=snug", (source / program).read_bytes())
    assert hits_of_a_build() == 1

    # Each build of the plugin comes with a new specs file, and ccache must notice.
    specs = staged.folder / "snug.specs"
    specs.write_text(re.sub("[0-9a-f]{64}", "0" * 64, specs.read_text()))
    os.utime(specs, (0, 0))
    assert hits_of_a_build() == 0


@pytest.mark.parametrize("compiler, reason", [
    ("clang-22", "snug needs GCC"), ("gcc-13", "snug is not installed for")])
def test_find_package_says_why_it_fails(install, shell, source, compiler, reason):
    output = shell("cmake", "-S", source, "-B", "out", "-GNinja", fails=True, CC=compiler,
                   CMAKE_PREFIX_PATH=str(install("x86_64").prefix))
    assert reason in " ".join(output.split())
