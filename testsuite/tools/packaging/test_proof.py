"""How "make prove", "make rebuild" and "make boot" read and compare the results of tests."""

import pytest

CONFIGURE = "AC_INIT([x], [1])\nAM_INIT_AUTOMAKE([foreign])\nAC_OUTPUT([Makefile tests/Makefile])\n"
TESTS = """TESTS = passes skips varies
passes: ; echo 'exit 0' >$@ && chmod +x $@
skips: ; echo 'exit 77' >$@ && chmod +x $@
varies: ; cp ../library $@ && chmod +x $@
"""


def test_a_test_that_only_one_variant_fails_is_named(shell, project, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(project / "tools")
    monkeypatch.syspath_prepend(project / "packaging/proof")
    import libraries
    import prove

    class Toy(libraries.Library):
        def tree(self, job):
            return tmp_path

    (tmp_path / "tests").mkdir()
    (tmp_path / "configure.ac").write_text(CONFIGURE)
    (tmp_path / "Makefile.am").write_text("SUBDIRS = tests\n")
    (tmp_path / "tests/Makefile.am").write_text(TESTS)
    shell("sh", "-c", "aclocal && automake --add-missing && autoconf && ./configure")

    def verdicts(status):
        (tmp_path / "library").write_text(f"exit {status}\n")
        with (tmp_path / "log").open("w") as log:
            return Toy().test(libraries.Job("x86_64", "gcc", 1, log))

    stock = verdicts(0)
    assert stock == {"passes": "PASS", "skips": "SKIP", "varies": "PASS"}
    assert prove.differences(stock, verdicts(0)) == []
    assert prove.test_counts(stock, verdicts(1)) == ["3", "2", "1"]
    assert prove.differences(stock, verdicts(1)) == ["varies: PASS with stock GCC, FAIL with snug"]

    (tmp_path / "tests/Makefile").write_text("check: ; false\n")
    with pytest.raises(prove.CompareError, match="cannot build the tests"):
        verdicts(0)


BUILD_LOG = """PASS: twice
# PASS:  1
1/2 Test #1: quick ...........   Passed    0.01 sec
2/2 Test #2: slow ............   Passed    9.01 sec
PASS: twice
"""


@pytest.mark.parametrize("variant, change, problem", [
    ("snug", {}, None),
    ("snug", {"log": BUILD_LOG.replace("PASS: twice", "FAIL: twice", 1)}, "twice: PASS PASS with"),
    ("stress", {"log": BUILD_LOG.replace("   Passed    9", "***Exception: SegFault 9")}, "slow: "),
    ("stress", {"log": BUILD_LOG.replace("1/2 Test #1", "")}, "not run with snug (stress)"),
    ("stress", {"code": {"lib.so": (1, "stock")}}, "stress changes no code"),
    ("snug", {"is_built": False}, "the build fails: snug"),
    ("gcc", {"log": ""}, "no test passes with stock GCC")])
def test_a_rebuild_must_give_stocks_verdicts(project, monkeypatch, variant, change, problem):
    monkeypatch.syspath_prepend(project / "tools")
    monkeypatch.syspath_prepend(project / "packaging/proof")
    import rebuild

    results = {name: {"log": BUILD_LOG, "is_built": True,
                      "code": {"lib.so": (1, "other" if name == "stress" else "stock")}}
               for name in rebuild.FLAGS}
    results[variant].update(change)
    for result in results.values():
        result["tests"] = rebuild.read_verdicts(result["log"])
    problems = rebuild.problems_of(results)
    if problem:
        assert problem in problems[0]
    else:
        assert not problems and rebuild.passes(results["gcc"]["tests"]) == (4, 4)


CONSOLE = """alg: No test for odd(aes) (odd(aes-generic))
alg: self-tests for absent using absent failed (rc=-2)
driver       : odd(aes-generic)
selftest     : passed
driver       : aes-generic
selftest     : passed
init: done
"""


@pytest.mark.parametrize("log, complaint", [
    (CONSOLE, None),
    (CONSOLE.replace("passed", "unknown", 1), "selftest     : unknown"),
    (CONSOLE.replace("rc=-2", "rc=-22"), "rc=-22"),
    (f"WARNING: CPU: 0 PID: 1\n{CONSOLE}", "WARNING"),
    (CONSOLE.replace("init: done", ""), "no tested driver"), ("init: done\n", "no tested driver")])
def test_a_kernel_must_pass_its_self_tests(shell, project, tmp_path, log, complaint):
    (tmp_path / "log").write_text(log, newline="\r\n")
    printed = shell(project / "packaging/proof/kernel/read-log", "log", fails=bool(complaint))
    assert complaint in printed if complaint else printed == "aes-generic\n"
