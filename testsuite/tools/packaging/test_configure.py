"""When something is missing, configuring says what to install."""

import pytest

GCC = "s390x-linux-gnu-gcc-14"


@pytest.fixture
def refusal(shell, project):
    def configure(*settings):
        output = shell("cmake", "-S", project, "-B", "build", "-GNinja", "-DBUILD_TESTING=OFF",
                       f"-DSNUG_GCC={GCC}", *settings, fails=True)
        assert output.count("CMake Error") == 1, output
        return " ".join(output.split())

    return configure


@pytest.mark.parametrize("setting, advice", [
    ("SNUG_GCC=x86_64-linux-gnu-gcc-99", "Debian package: gcc-99-x86-64-linux-gnu"),
    ("SNUG_GCC=clang-22", "'clang-22' is not GCC"),
    ("GMP_INCLUDE_DIR=/nowhere", "libgmp-dev (Debian) or gmp-devel (Fedora)"),
    ("MPFR_INCLUDE_DIR=/nowhere", "libmpfr-dev (Debian) or mpfr-devel (Fedora)"),
    ("MPC_INCLUDE_DIR=/nowhere", "libmpc-dev (Debian) or libmpc-devel (Fedora)"),
    ("SNUG_PLUGIN_DIR=/opt/#1", "SNUG_PLUGIN_DIR without '#'"),
])
def test_a_bad_setting(refusal, setting, advice):
    assert advice in refusal(f"-D{setting}")


@pytest.mark.parametrize("question, answer, advice", [
    ("-dumpversion", "11", "needs GCC 12 or later"),
    ("-print-file-name=plugin", "plugin", "gcc-14-plugin-dev-s390x-linux-gnu (Debian)"),
])
def test_an_unfit_compiler(refusal, tmp_path, question, answer, advice):
    driver = tmp_path / "gcc"
    driver.write_text(f'#!/bin/sh\n[ "$1" = {question} ] && echo {answer} || exec {GCC} "$@"\n')
    driver.chmod(0o755)
    assert advice in refusal(f"-DSNUG_GCC={driver}")


def test_no_googletest(refusal):
    assert "libgtest-dev" in refusal("-DBUILD_TESTING=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON")
