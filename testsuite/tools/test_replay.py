import os
import re
import subprocess
from pathlib import Path

BUILD = Path(os.environ["SNUG_BUILD"])
KERNEL = Path(__file__).resolve().parents[1] / "snug.dg" / "liveness" / "fp-pressure.c"


def replay(*arguments):
    return subprocess.run([BUILD / "unit" / "snug-replay", *arguments],
                          capture_output=True, text=True)


def test_a_dump_replays_with_the_compilers_costs(tmp_path):
    dump = tmp_path / "dump"
    subprocess.run(["s390x-linux-gnu-gcc-14", "-O2", "-S", "-o", os.devnull, KERNEL,
                    f"-fplugin={BUILD}/s390x/snug.so", "-fplugin-arg-snug-dump-regions",
                    "-fplugin-arg-snug-only=liveness", f"-fdump-rtl-snug_liveness={dump}"],
                   check=True)
    candidate = r"[\w-]+: \d+ spills, \d+ cycles, cost \d+"
    expected = re.findall(candidate, dump.read_text())
    assert len(expected) > 3
    assert re.findall(candidate, replay(dump).stdout) == expected


def test_bad_input_is_named(tmp_path):
    (tmp_path / "empty").touch()
    for name, cause in [("empty", "no region found"), ("absent", "No such file")]:
        done = replay(tmp_path / name)
        assert done.returncode == 1 and cause in done.stderr
