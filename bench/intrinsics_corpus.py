"""Real code with vector tuples, from Debian's packages. It is downloaded, never committed."""

import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from corpus import WORK, fetch, write
from snug_compare import Unit, run

_USES_TUPLES = re.compile(r"\bv(ld|st)[234]q?_|\bvq?tb[lx][234]|x[234]_t\b|\bsv(create|ld|st)[234]"
                          r"|__riscv_v[ls]s?seg")
_ALL_FEATURES = "-march=armv9-a+dotprod+i8mm+fp16"


def _with_tuples(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if _USES_TUPLES.search(path.read_text(errors="replace")))


def _units(root: Path, paths: Iterable[Path], flags: Sequence[str]) -> list[Unit]:
    return [Unit.of(path, ["-O2", *flags], name=str(path.relative_to(root))) for path in paths]


def libjpeg_turbo(stem: str = "j*") -> list[Unit]:
    root, config = fetch("libjpeg-turbo"), WORK / "libjpeg-turbo"
    values = {"JPEG_LIB_VERSION": "62", "BITS_IN_JSAMPLE": "8", "SIZE_T": "8",
              "INLINE": "inline __attribute__((always_inline))", "THREAD_LOCAL": "__thread"}
    for template in [*root.glob("jconfig*.h.in"), root / "simd/arm/neon-compat.h.in"]:
        text = re.sub(r"#cmakedefine (RIGHT_SHIFT|HAVE_INTRIN).*", "", template.read_text())
        text = re.sub(r"@(\w+)@", lambda found: values.get(found[1], "0"), text)
        write(f"{config.name}/{template.stem}", text.replace("#cmakedefine", "#define"))
    # The *ext-neon.c files are included by the others.
    paths = [path for path in root.glob(f"simd/arm/{stem}-neon.c") if "ext-" not in path.name]
    return _units(root, sorted(paths), [f"-I{config}", "-DNEON_INTRINSICS"])


def libwebp() -> list[Unit]:
    root = fetch("libwebp")
    return _units(root, _with_tuples(root.glob("**/*_neon.c")), [f"-I{root}"])


def _aom_units(paths: Iterable[Path]) -> list[Unit]:
    root, config = fetch("aom"), WORK / "aom"
    if not (config / "config/av1_rtcd.h").exists():
        run(["cmake", "-S", root, "-B", config, "-DCMAKE_SYSTEM_NAME=Linux",
             "-DCMAKE_SYSTEM_PROCESSOR=aarch64", "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc-14",
             "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++-14", "-DCONFIG_LIBYUV=0",
             "-DCONFIG_WEBM_IO=0",
             *(f"-DENABLE_{part}=0" for part in ("TESTS", "DOCS", "EXAMPLES", "TOOLS"))])
    return _units(root, paths, [f"-I{root}", f"-I{config}", "-DNDEBUG", _ALL_FEATURES])


def aom() -> list[Unit]:
    # The others take too long to compile for the little tuple code that they have.
    return _aom_units(path for path in _with_tuples(fetch("aom").glob("a*/**/arm/*.c"))
                      if not re.search("txfm|denoiser|sad|variance|convolve", path.name))


def aom_convolutions() -> list[Unit]:
    return _aom_units(sorted(fetch("aom").glob("a*/**/arm/*convolve*.c"))[::4])


def highway(machine: str) -> list[Unit]:
    """Its sort, for one type of key of each size."""
    root = fetch("highway")
    paths = [root / f"hwy/contrib/sort/vqsort_{key}a.cc" for key in ("i16", "f32", "u64", "128")]
    return _units(root, paths, [f"-I{root}", "-DHWY_COMPILE_ONLY_STATIC", "-DNDEBUG", machine])


def xnnpack(pattern: str, machine: str, only_tuples: bool = True) -> list[Unit]:
    root = fetch("xnnpack")
    stubs = write("xnnpack/pthreadpool.h", "typedef struct pthreadpool *pthreadpool_t;\n").parent
    by_folder: dict[Path, list[Path]] = {}
    for path in (_with_tuples if only_tuples else sorted)(root.glob(pattern)):
        by_folder.setdefault(path.parent, []).append(path)
    # A folder holds many sizes of one kernel.
    paths = [found[len(found) // 2] for found in by_folder.values()]
    return _units(root, paths, [f"-I{root}/src", f"-I{root}/include", f"-I{stubs}", "-DNDEBUG",
                                machine])


def gcc_tests() -> list[Unit]:
    """GCC's own tests, but for the thousands that check the spelling of one intrinsic each."""
    root = WORK / "gcc-tests"
    if not root.exists():
        partial = root.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        archive = next(fetch("gcc-14-source", "binary").glob("usr/src/gcc-14/gcc-*.tar.xz"))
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


def loop_packages(target: str) -> dict[str, list[Unit]]:
    """Of the large packages it takes a part. Those marked as unseen had no part in tuning."""
    if target == "riscv64":
        return {"XNNPACK": xnnpack("src/**/*rvv*.c", "-march=rv64gcv", only_tuples=False),
                "Highway, unseen": highway("-march=rv64gcv")}
    if target != "aarch64":
        return {}
    return {"libjpeg-turbo": libjpeg_turbo(), "libwebp": libwebp(), "aom": aom()[1::2],
            "XNNPACK": xnnpack("src/**/*neon*.c", _ALL_FEATURES + "+bf16")[1::2],
            "aom's convolutions, unseen": aom_convolutions(),
            "Highway, Advanced SIMD, unseen": highway("-march=armv8-a+crypto"),
            "Highway, SVE2, unseen": highway("-march=armv9-a+sve2-aes")}


def packages(target: str) -> dict[str, list[Unit]]:
    if target == "aarch64":
        return {"libjpeg-turbo": libjpeg_turbo(), "libwebp": libwebp(), "aom": aom(),
                "XNNPACK": xnnpack("src/**/*neon*.c", _ALL_FEATURES + "+bf16"),
                "GCC's tests": gcc_tests()}
    return {"XNNPACK": xnnpack("src/**/*rvv*.c", "-march=rv64gcv")} if target == "riscv64" else {}
