import re
import tarfile

import pytest


def files_in(folder):
    return {path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir()}


def test_the_plugin_goes_to_gcc_and_the_rest_to_the_prefix(install):
    staged = install("s390x", "a stage")
    for name in "plugin/snug.so", "snug.specs", "snug-warn.specs":
        assert (staged.folder / name).is_file()
    for name in ("bin/snug-compare", "share/man/man7/snug.7", "share/man/man1/snug-compare.1",
                 "share/cmake/Snug/SnugConfig.cmake"):
        assert (staged.prefix / name).is_file()


def test_uninstall_leaves_only_the_files_of_others(install, shell):
    staged = install("s390x", "a stagé")
    shell(staged.prefix / "bin/snug-compare", "--help", PYTHONDONTWRITEBYTECODE="")
    other = staged.folder / "plugin/other.so"
    other.touch()
    shell("cmake", "--build", staged.build, "-t", "uninstall", DESTDIR=str(staged.stage))
    assert files_in(staged.stage) == {other}
    assert not (staged.prefix / "share/snug").exists()


def test_the_manual_pages_are_sound_and_list_every_option(install, shell, project):
    prefix = install("s390x").prefix

    def formatted(page):
        command = "groff", "-man", "-Tascii", "-ww", "-P-cbou", prefix / "share/man" / page
        assert shell(*command, "-z") == ""
        return shell(*command)

    keys = re.findall(r"^\| `([a-z\d-]+)", (project / "docs/options.md").read_text(), re.M)
    page = formatted("man7/snug.7")
    assert keys and [key for key in keys if not re.search(rf"^ +{key}\b", page, re.M)] == []

    def long_options(text):
        return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*[a-z]", text))

    usage = shell(prefix / "bin/snug-compare", "--help", COLUMNS="1000")
    assert long_options(usage) == long_options(formatted("man1/snug-compare.1"))


def test_the_plugin_can_be_moved(install, shell, project, tmp_path):
    staged, moved = install("s390x"), tmp_path / "100% moved"
    shell("cmake", "-S", project, "-B", "build", "-GNinja", "-DBUILD_TESTING=OFF",
          f"-DSNUG_GCC={staged.gcc}", f"-DSNUG_PLUGIN_DIR={moved}")
    # Borrow the finished plugin, so that nothing is compiled.
    plugin = tmp_path / "build/snug.so"
    plugin.write_bytes((staged.build / "snug.so").read_bytes())
    shell("cmake", f"-DPLUGIN={plugin}", "-P", project / "cmake/WriteSpecs.cmake",
          cwd=tmp_path / "build/packaging")
    shell("cmake", "--install", "build", "--component", "plugin")
    assembly = shell(staged.gcc, f"-specs={moved}/snug.specs", "-frecord-gcc-switches", "-S",
                     "-o-", "-xc", "/dev/null")
    assert "-fplugin=snug" in assembly and "moved" not in assembly


def test_the_plugin_does_not_hold_its_source_folder(install, project):
    assert bytes(project) not in (install("s390x").folder / "plugin/snug.so").read_bytes()


@pytest.mark.parametrize("target", ["s390x", "aarch64", "riscv64", "x86_64"])
def test_debian_12_can_load_the_plugin_to_hear_that_it_is_the_wrong_one(install, shell, target):
    needs = shell("readelf", "--version-info", install(target).folder / "plugin/snug.so")
    assert max(map(int, re.findall(r"Name: GLIBC_2\.(\d+)", needs))) <= 36
    assert "GLIBCXX" not in needs


def test_the_archive_makes_itself_again(shell, project, tmp_path):
    shell("make", "-C", project, "dist", f"BUILD={tmp_path}/first dist")
    (archive,) = tmp_path.glob("first dist/*.tar.gz")
    with tarfile.open(archive) as contents:
        assert {member.uid for member in contents} == {0}
    shell("tar", "-xf", archive)
    (source,) = tmp_path.glob("snug-*")
    source = source.rename(tmp_path / "with space")
    (source / "build").mkdir()
    (source / "build/leftover").touch()
    shell("make", "-C", source, "dist")
    assert (source / "build" / archive.name).read_bytes() == archive.read_bytes()


@pytest.mark.parametrize("name, pattern", [
    ("debian/changelog", r"^snug \((.*?)\)"), ("packaging/rpm/snug.spec", r"^Version: +(.*)")])
def test_the_packages_have_the_projects_version(project, name, pattern):
    version = re.search(r"project\(snug VERSION (\S+)", (project / "CMakeLists.txt").read_text())
    assert re.search(pattern, (project / name).read_text(), re.M)[1] == version[1]
