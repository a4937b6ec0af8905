"""The private roots for a user who is not root, and the number of jobs."""

import subprocess

import pytest

AS_USER = "unshare", "--map-user=1000", "--map-group=1000"


def test_dpkg_can_give_files_to_root_in_a_user_namespace(shell, project):
    if subprocess.run([*AS_USER, "true"], capture_output=True).returncode:
        pytest.skip("user namespaces are not allowed here")
    script = '. "$0" && "${as_fake_root[@]}" sh -c "touch f && chown 0:4 f && stat -c %u:%g f"'
    assert shell(*AS_USER, "bash", "-c", script, project / "tools/setup/common.sh") == "0:4\n"


@pytest.mark.parametrize("words, jobs", [
    ("", "5"), ("-j", "5"), ("-j1", "1"), ("--jobs=3", "3"), ("-j3 JOBS=2", "2")])
def test_make_passes_its_job_count_on(shell, project, words, jobs):
    show = "--eval=show: ; @echo $(JOBS) $$SNUG_JOBS $$CMAKE_BUILD_PARALLEL_LEVEL"
    printed = shell("env", "-u", "JOBS", "make", "-s", *words.split(), show, "show", cwd=project,
                    SNUG_JOBS="5")
    assert printed.split() == [jobs] * 3
