"""Saved results, of this format version and those before."""

import json
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from snug_compare import CompareError, cli, result, views  # noqa: E402
from snug_compare.kinds import KINDS  # noqa: E402

# As the first release wrote it, but for the line breaks. Its two spills are a save and a restore.
VERSION_1 = """
{"version": 1, "target": "s390x-linux-gnu", "variants": {"gcc": "GCC 14.2.0 (Debian 14.2.0-19)",
"gcc-no-sched": "GCC 14.2.0 (Debian 14.2.0-19) -fno-schedule-insns",
"snug": "GCC 14.2.0 (Debian 14.2.0-19) -fplugin=snug"}, "totals": {"gcc": {"spills": 2,
"copies": 0, "moves": 0, "instructions": 22, "code_size": 114, "frame_size": 168},
"gcc-no-sched": {"spills": 2, "copies": 0, "moves": 0, "instructions": 22, "code_size": 114,
"frame_size": 168}, "snug": {"spills": 2, "copies": 0, "moves": 0, "instructions": 22,
"code_size": 114, "frame_size": 168}}, "failures": [], "notes": [], "model_cpu": "z13",
"benchmarks": [{"name": "run", "executed": {"gcc": {"instructions": 124995, "spills": 2,
"modelled_cycles": 36202}, "gcc-no-sched": {"instructions": 124995, "spills": 2,
"modelled_cycles": 36202}, "snug": {"instructions": 124995, "spills": 2,
"modelled_cycles": 36202}}, "seconds": {}, "sampled": false, "failures": []}],
"files": [{"name": "a.c", "totals": {"gcc": {"spills": 2, "copies": 0, "moves": 0,
"instructions": 22, "code_size": 114, "frame_size": 168}, "gcc-no-sched": {"spills": 2,
"copies": 0, "moves": 0, "instructions": 22, "code_size": 114, "frame_size": 168},
"snug": {"spills": 2, "copies": 0, "moves": 0, "instructions": 22, "code_size": 114,
"frame_size": 168}}, "functions": [{"name": "main", "symbol": "main",
"counts": {"gcc": {"spills": 2, "copies": 0, "moves": 0, "instructions": 22, "code_size": 114,
"frame_size": 168}, "gcc-no-sched": {"spills": 2, "copies": 0, "moves": 0, "instructions": 22,
"code_size": 114, "frame_size": 168}, "snug": {"spills": 2, "copies": 0, "moves": 0,
"instructions": 22, "code_size": 114, "frame_size": 168}}, "not_comparable": []}]}]}
"""
# As the second release wrote it, but for the line breaks and the C library's colder functions.
VERSION_2 = Path(__file__).resolve().parent / "snug_compare_version_2.json"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.json").write_text(VERSION_1)


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def save(name, version, **figures):
    saved = result.load(Path("old.json"))
    saved.version = version
    counts = saved.files[0].functions[0].counts
    counts["snug"] = counts["snug"]._replace(**figures)
    Path(name).write_text(result.to_json(saved))
    return name


def test_version_1_opens_whole():
    assert holds(json.loads(result.to_json(result.load(Path("old.json")))), json.loads(VERSION_1))


def test_version_2_opens_whole():
    assert holds(json.loads(result.to_json(result.load(VERSION_2))),
                 json.loads(VERSION_2.read_text()))


@pytest.mark.parametrize("form", ["text", "markdown", "csv", "json", "html"])
@pytest.mark.parametrize("saved", [Path("old.json"), VERSION_2], ids=["1", "2"])
def test_an_old_result_is_shown_in_every_format(saved, form, capfd):
    assert cli.main(["--show", str(saved), "--format", form, "--full"]) == 0
    cycles = json.loads(saved.read_text())["benchmarks"][0]["executed"]["snug"]["modelled_cycles"]
    assert str(cycles) in capfd.readouterr().out.replace(",", "")
    assert cli.main(["--show", str(saved)]) == 0
    assert "modelled cycles on" in capfd.readouterr().out


@pytest.mark.parametrize("stock, snug, own, paired, opening", [
    (1, 1.02, 0.001, 0.001, "Regression"), (1, 1.02, 0.03, 0.03, "Cannot tell"),
    (1, 1.02, 0.03, 0.001, "Regression"), (1.02, 1.02, 0.03, 0.001, "No regression")])
def test_the_gate_fires_only_beyond_the_error(stock, snug, own, paired, opening, capfd):
    for name, factors in ("a", (1, 1)), ("b", (stock, snug)):
        saved = result.load(Path("old.json"))
        saved.benchmarks = [result.Benchmark(
            "run", {key: result.Executed(9, 0, round(1000 * factor))
                    for key, factor in zip(("gcc", "snug"), factors)},
            errors={"snug": paired}, own_errors={"gcc": own, "snug": own})]
        Path(name).write_text(result.to_json(saved))
    assert cli.main(["--diff", "a", "b"]) == (opening == "Regression")
    said = capfd.readouterr().out
    assert opening in said and ("Cannot tell" in said) == (opening == "Cannot tell")


def test_across_versions_spills_are_said_not_to_be_compared_and_the_rest_is(capfd):
    assert cli.main(["--diff", "old.json", save("new.json", 2, spills=50, saves=2)]) == 0
    said = capfd.readouterr().out
    assert "Not compared: spills and saves: the old result has format version 1" in said
    assert "modelled cycles of run" in said and "more spills" not in said
    assert cli.main(["--diff", "old.json", save("new.json", 2, instructions=30)]) == 1
    assert cli.main(["--diff", save("old.json", 2), save("new.json", 3)]) == 0
    assert "Not compared: 'run' has cycles from the model of format" in capfd.readouterr().out


@pytest.mark.parametrize("old, new, figure", [(1, 1, "spills"), (2, 3, "spills"), (2, 3, "saves")])
def test_spills_and_saves_that_are_counted_alike_are_guarded(old, new, figure, capfd):
    assert cli.main(["--diff", save("a", old), save("b", new, **{figure: 9})]) == 1
    assert f"Regression: {figure}" in capfd.readouterr().out


def test_a_file_in_one_result_alone_is_named(capfd):
    more = result.load(Path("old.json"))
    more.files.append(result.FileResult("b.c", more.files[0].functions))
    Path("more.json").write_text(result.to_json(more))
    for pair, side in (["old.json", "more.json"], "new"), (["more.json", "old.json"], "old"):
        assert cli.main(["--diff", *pair]) == 0
        assert f"Not compared: b.c: counted only in the {side} result" in capfd.readouterr().out


def test_a_total_never_sets_more_programs_beside_fewer():
    saved = result.load(Path("old.json"))
    whole = saved.benchmarks[0].executed
    saved.benchmarks.append(result.Benchmark("part", {key: whole[key] for key in ("gcc", "snug")}))
    rows = {row[0]: list(row[1:]) for row in views.executed(saved, "spills").rows}
    assert rows["total"][:2] == [4, None] and rows["total"][2].startswith("4 ")
    stock, *others = rows["total of the 1 in every column"]
    assert stock == 2 and [each[:2] for each in others] == ["2 ", "2 "]


@pytest.mark.parametrize("field, value, cause", [
    ("executed", {"snug": {"instructions": 1, "spills": 0, "modelled_cycles": 1}}, "stock GCC's"),
    ("rounds", {"gcc": [1], "gcc again": [0]}, "times"), ("errors", {"snug": -1}, "from 0 up"),
    ("kinds", {"gcc": dict.fromkeys(KINDS, 1)}, "add up")])
def test_a_damaged_benchmark_is_refused(field, value, cause):
    document = json.loads(VERSION_1)
    document["benchmarks"][0][field] = value
    Path("bad.json").write_text(json.dumps(document))
    with pytest.raises(CompareError, match=cause):
        result.load(Path("bad.json"))


def test_a_later_version_is_refused():
    with pytest.raises(CompareError, match="version 4"):
        result.load(Path(save("later.json", 4)))
