"""Real code with vector tuples, from Debian's packages. It is downloaded, never committed."""

import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from snug_compare import Unit, run

_USES_TUPLES = re.compile(r"\bv(ld|st)[234]q?_|\bvq?tb[lx][234]|x[234]_t\b|\bsv(create|ld|st)[234]"
                          r"|__riscv_v[ls]s?seg")
_ALL_FEATURES = "-march=armv9-a+dotprod+i8mm+fp16"


def _fetch(kind: str, package: str) -> Path:
    script = Path(__file__).resolve().parents[1] / "tools/setup/debian-fetch"
    return Path(run([script, kind, package]).splitlines()[-1])


def _with_tuples(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if _USES_TUPLES.search(path.read_text(errors="replace")))


def _units(root: Path, paths: Iterable[Path], flags: Sequence[str]) -> list[Unit]:
    return [Unit.of(path, ["-O2", *flags], name=str(path.relative_to(root))) for path in paths]


def _write_once(path: Path, text: str) -> None:
    """Keeps the file's date, which the cache of compilations looks at."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def libjpeg_turbo(work: Path) -> list[Unit]:
    root, config = _fetch("source", "libjpeg-turbo"), work / "libjpeg-turbo"
    values = {"JPEG_LIB_VERSION": "62", "BITS_IN_JSAMPLE": "8", "SIZE_T": "8",
              "INLINE": "inline __attribute__((always_inline))", "THREAD_LOCAL": "__thread"}
    for template in [*root.glob("jconfig*.h.in"), root / "simd/arm/neon-compat.h.in"]:
        text = re.sub(r"#cmakedefine (RIGHT_SHIFT|HAVE_INTRIN).*", "", template.read_text())
        text = re.sub(r"@(\w+)@", lambda found: values.get(found[1], "0"), text)
        _write_once(config / template.stem, text.replace("#cmakedefine", "#define"))
    # The *ext-neon.c files are included by the others.
    paths = sorted(path for path in root.glob("simd/arm/j*-neon.c") if "ext-" not in path.name)
    return _units(root, paths, [f"-I{config}", "-DNEON_INTRINSICS"])


def libwebp(_work: Path) -> list[Unit]:
    root = _fetch("source", "libwebp")
    return _units(root, _with_tuples(root.glob("**/*_neon.c")), [f"-I{root}"])


def aom(work: Path) -> list[Unit]:
    root, config = _fetch("source", "aom"), work / "aom"
    if not (config / "config/av1_rtcd.h").exists():
        run(["cmake", "-S", root, "-B", config, "-DCMAKE_SYSTEM_NAME=Linux",
             "-DCMAKE_SYSTEM_PROCESSOR=aarch64", "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc-14",
             "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++-14", "-DCONFIG_LIBYUV=0",
             "-DCONFIG_WEBM_IO=0",
             *(f"-DENABLE_{part}=0" for part in ("TESTS", "DOCS", "EXAMPLES", "TOOLS"))])
    # The others take too long to compile for the little tuple code that they have.
    paths = [path for path in _with_tuples(root.glob("a*/**/arm/*.c"))
             if not re.search("txfm|denoiser|sad|variance|convolve", path.name)]
    return _units(root, paths, [f"-I{root}", f"-I{config}", "-DNDEBUG", _ALL_FEATURES])


def _xnnpack(work: Path, pattern: str, machine: str) -> list[Unit]:
    root, stubs = _fetch("source", "xnnpack"), work / "xnnpack"
    _write_once(stubs / "pthreadpool.h", "typedef struct pthreadpool *pthreadpool_t;\n")
    by_folder: dict[Path, list[Path]] = {}
    for path in _with_tuples(root.glob(pattern)):
        by_folder.setdefault(path.parent, []).append(path)
    # A folder holds many sizes of one kernel.
    paths = [found[len(found) // 2] for found in by_folder.values()]
    return _units(root, paths, [f"-I{root}/src", f"-I{root}/include", f"-I{stubs}", "-DNDEBUG",
                                machine])


def xnnpack(work: Path) -> list[Unit]:
    return _xnnpack(work, "src/**/*neon*.c", _ALL_FEATURES + "+bf16")


def xnnpack_rvv(work: Path) -> list[Unit]:
    return _xnnpack(work, "src/**/*rvv*.c", "-march=rv64gcv")


def gcc_tests(work: Path) -> list[Unit]:
    """GCC's own tests, but for the thousands that check the spelling of one intrinsic each."""
    root = work / "gcc-tests"
    if not root.exists():
        partial = root.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        archive = next(_fetch("binary", "gcc-14-source").glob("usr/src/gcc-14/gcc-*.tar.xz"))
        run(["tar", "-xf", archive, "-C", partial, "--strip-components=5", "--wildcards",
             "*/gcc/testsuite/gcc.target/aarch64/*"])
        partial.rename(root)
    units = []
    for path in _with_tuples(root.glob("**/*.c")):
        name, text = str(path.relative_to(root)), path.read_text(errors="replace")
        if "dg-error" in text or re.search("general-c|pcs/|advsimd-intrinsics/", name):
            continue
        if "acle-asm" in name or "acle/asm" in name:
            if not re.search(r"/(ld1|st1|ld4|st3|create4|set4|get4|tbl2|zip|sel|add)_s16", name):
                continue
        machine = "+sme2" if name.startswith("sme") else "+bf16"
        units += _units(root, [path], [_ALL_FEATURES + machine, "-std=gnu17", "-fpermissive"])
    return units


AARCH64 = {"libjpeg-turbo": libjpeg_turbo, "libwebp": libwebp, "aom": aom, "XNNPACK": xnnpack,
           "GCC's tests": gcc_tests}
