"""How "make prove" reads and compares the results of a library's own Automake tests."""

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
    assert prove.differences(stock, verdicts(1)) == ["varies: PASS with stock GCC, FAIL with snug"]

    (tmp_path / "tests/Makefile").write_text("check: ; false\n")
    with pytest.raises(prove.CompareError, match="cannot build the tests"):
        verdicts(0)
