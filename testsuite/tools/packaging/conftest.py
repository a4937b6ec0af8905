"""Staged installs of the builds that "make check" has made."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parents[3]


def run_command(*command, cwd=None, fails=False, **variables):
    """Returns all that COMMAND prints, once its status is as expected."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    done = subprocess.run(list(map(str, command)), cwd=cwd, text=True, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env={**inherited, "LC_ALL": "C", **variables})
    assert (done.returncode != 0) == fails, done.stdout
    return done.stdout


@dataclass
class Install:
    build: Path
    stage: Path
    gcc: str

    @staticmethod
    def of(target, stage):
        build = Path(os.environ["SNUG_BUILD"]) / target
        gcc = (build / "CMakeCache.txt").read_text().partition("\nSNUG_GCC:STRING=")[2].split()[0]
        run_command("cmake", "--install", build, "--prefix", "/opt/prefix", DESTDIR=str(stage))
        return Install(build, stage, gcc)

    @property
    def prefix(self):
        return self.stage / "opt/prefix"

    @property
    def folder(self):
        """The staged copy of the compiler's own folder."""
        plugins = os.path.normpath(run_command(self.gcc, "-print-file-name=plugin").strip())
        return Path(f"{self.stage}{plugins}").parent

    def driver(self, name="gcc"):
        """A driver that searches the stage before its own folders."""
        return [self.gcc.replace("-gcc", f"-{name}"), f"-B{self.folder}/"]


@pytest.fixture(scope="session")
def project():
    return PROJECT


@pytest.fixture
def shell(tmp_path):
    return lambda *command, cwd=tmp_path, **options: run_command(*command, cwd=cwd, **options)


@pytest.fixture
def install(tmp_path):
    return lambda target, stage="stage": Install.of(target, tmp_path / stage)
