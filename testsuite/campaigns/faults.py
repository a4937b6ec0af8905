"""Plants faults in a scratch copy of snug, one at a time, and checks that a campaign finds each.

A fault that one of snug's own checkers stops is planted again with that checker switched off, so
that running the program has to find it.
"""

import argparse
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rig import PROJECT
from snug_compare import CompareError, run, run_main

SOURCES = ["CMakeLists.txt", "cmake", "docs", "packaging", "plugin", "sched"]
STOPPED = "internal compiler error: snug: verification failed"
WRONG = "FAILED: .*\n  wrong result"


@dataclass(frozen=True)
class Edit:
    file: str
    old: str
    new: str


@dataclass(frozen=True)
class Fault:
    name: str
    target: str
    campaign: str
    edits: Sequence[Edit]
    symptom: str = WRONG


KERNELS = "kernels --count 1 --modes stress"
STRUCTS = "structs --count 1 --modes stress"
TORTURE = "execute --only 2000* 2001* --levels 2 --modes stress"
RVV = "rvv --count 1"
TUPLES = "tuples --isas neon --count 40 --with=stress=1"
ARMS = "arms --isas neon --count 40 '--with=only=arms arms-steps=hoist stress=1'"

MEMORY = Fault("liveness: drop a memory dependence", "aarch64", KERNELS, [Edit(
    "plugin/liveness/haifa-run.cc", "basic_block bb = BLOCK_FOR_INSN (tail);", """
    basic_block bb = BLOCK_FOR_INSN (tail);
    dep_t dep;
    for (rtx_insn *insn : insns_of (bb))
      for (auto it = sd_iterator_start (insn, SD_LIST_BACK); sd_iterator_cond (&it, &dep);)
        if (rtx store = single_set (DEP_PRO (dep)), load = single_set (insn);
            store && load && MEM_P (SET_DEST (store)) && MEM_P (SET_SRC (load))
            && !side_effects_p (store) && !side_effects_p (load)
            && !reg_overlap_mentioned_p (SET_DEST (load), store)
            && DEP_TYPE (dep) == REG_DEP_TRUE)
          sd_delete_dep (it);
        else
          sd_iterator_next (&it);""")])
OVERLAP = Fault("tuples: overlap two tuples", "aarch64", TUPLES, [Edit(
    "sched/colour/colouring.cc", "free &= ~(1U << m_register[other]);",
    "if (info.size == 1 || size_of (group_of (other)) == 1) free &= ~(1U << m_register[other]);")],
    STOPPED)
HOIST = Fault("arms: hoist past a write", "aarch64", ARMS, [Edit(
    "plugin/arms/hoist.cc", "PREV_INSN (BB_END (where.head))", "bb_note (where.head)")], STOPPED)
FLOAT = Fault("arms: take the wrong float of a pair", "aarch64", STRUCTS, [Edit(
    "plugin/arms/halves.cc", "(XEXP (x, 2), half_bits) ? 1", "(XEXP (x, 2), half_bits) ? 0")],
    STOPPED)
SLOT = Fault("liveness: share a stack slot", "aarch64", KERNELS, [Edit(
    "sched/spill/splits.cc", " || -slots.top ().first >= range.first", "")], STOPPED)
RENAME = Fault("merge: rename into a live register", "riscv64", RVV, [Edit(
    "sched/rvv/renamer.cc", "other_web == web || ",
    "other_web == web || (m_code.webs[web].is_vector && a.first + 1 < b.first "
    "&& b.first + 1 < a.last && !m_joining) || ")], STOPPED)


def unchecked(fault: Fault, *edits: Edit) -> Fault:
    return replace(fault, name=f"{fault.name}, checker off", edits=[*fault.edits, *edits],
                   symptom=WRONG)


FAULTS = [
    MEMORY,
    replace(MEMORY, name=f"{MEMORY.name}, in GCC's tests", campaign=TORTURE,
            symptom="FAIL: .* execution"),
    Fault("liveness: reverse an order", "aarch64", KERNELS, [Edit(
        "plugin/liveness/block-planner.cc", "sched::random_order (graph, random)",
        "[&] { auto o = sched::random_order (graph, random); "
        "std::reverse (o.begin (), o.end ()); return o; } ()")], STOPPED),
    SLOT,
    unchecked(SLOT, Edit("plugin/liveness/split-ranges.cc", "(!problem.empty ())", "(false)")),
    HOIST,
    unchecked(HOIST, Edit("plugin/lanes/origins.cc", "!get_options ().verify", "true")),
    FLOAT,
    unchecked(FLOAT, Edit("plugin/arms/halves.cc", "(!is_right)", "(!(is_right = true))")),
    OVERLAP,
    unchecked(OVERLAP, Edit("plugin/lanes/allocate.cc", "result == verdict::right", "true")),
    RENAME,
    unchecked(RENAME, Edit("plugin/merge/commit.cc", ".difference_from (before);",
                           ".difference_from (before), problem = nullptr;"),
              Edit("plugin/merge/commit.cc", "check_failed (problem);", "{}")),
]


def copy_sources(folder: Path, edits: Sequence[Edit]) -> None:
    """Writes only the files that differ, so that the build is incremental."""
    for name in SOURCES:
        for source in [PROJECT / name, *(PROJECT / name).rglob("*")]:
            if not source.is_file():
                continue
            text, copy = source.read_bytes(), folder / source.relative_to(PROJECT)
            for edit in edits:
                if source == PROJECT / edit.file:
                    if text.count(edit.old.encode()) != 1:
                        raise CompareError(f"{edit.file} no longer holds '{edit.old}' just once")
                    text = text.replace(edit.old.encode(), edit.new.encode())
            if not copy.exists() or copy.read_bytes() != text:
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(text)


def run_campaign(fault: Fault, folder: Path, version: str) -> subprocess.CompletedProcess[str]:
    gcc, build = f"{fault.target}-linux-gnu-gcc-{version}", folder / fault.target
    copy_sources(folder / "source", fault.edits)
    run(["cmake", "-S", folder / "source", "-B", build, "-G", "Ninja", f"-DSNUG_GCC={gcc}",
         "-DBUILD_TESTING=OFF", "-DCMAKE_CXX_FLAGS=-O0"])
    run(["cmake", "--build", build])
    return subprocess.run([PROJECT / "testsuite/campaigns/run", *shlex.split(fault.campaign),
                           "--targets", fault.target, "--gcc", gcc, "--plugin", build / "snug.so"],
                          text=True, check=False, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda name: Path(name).resolve(), help="where to build")
    parser.add_argument("version", help="GCC's major version")
    parser.add_argument("--only", default="", help="a regular expression for the faults' names")
    arguments = parser.parse_args()
    faults = [fault for fault in FAULTS if re.search(arguments.only, fault.name)]
    # A campaign that fails anyway would prove nothing.
    for control in {fault.campaign: replace(fault, edits=[]) for fault in faults}.values():
        if (done := run_campaign(control, arguments.folder, arguments.version)).returncode:
            raise CompareError(f"a campaign fails without any fault:\n{done.stdout}")
    missed = 0
    for fault in faults:
        done = run_campaign(fault, arguments.folder, arguments.version)
        if done.returncode and re.search(fault.symptom, done.stdout):
            print(f"{fault.name}: caught by {'verify' if fault.symptom == STOPPED else 'running'}",
                  flush=True)
        else:
            print(f"{fault.name}: NOT CAUGHT as expected\n{done.stdout[-1000:]}", flush=True)
            missed += 1
    return missed > 0 or not faults


if __name__ == "__main__":
    sys.exit(run_main(main))
