import os
import subprocess
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


def test_the_options_page_follows_the_table():
    lister = Path(os.environ["SNUG_BUILD"]) / "unit" / "snug-list-options"
    page = (PROJECT / "docs" / "options.md").read_text()
    assert page == subprocess.check_output([lister], text=True), "run 'make docs'"
