"""Plants faults in a scratch copy of snug, one at a time, and checks that a campaign finds each.

A fault that snug's checker stops is planted again with the checker switched off, so that running
the program has to find it. Then each defence against a known hazard is taken out in turn, and its
test in snug.dg/faults must fail.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rig import PROJECT
from snug_compare import CompareError, run, run_main

SOURCES = ["CMakeLists.txt", "cmake", "docs", "packaging", "plugin", "sched", "tools/replay",
           "testsuite/checker"]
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
    # Arguments for testsuite/campaigns/run, or the name of a test in snug.dg/faults.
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
    "plugin/scalar/liveness/haifa-run.cc", "basic_block bb = BLOCK_FOR_INSN (tail);", """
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
          sd_iterator_next (&it);""")], STOPPED)
OVERLAP = Fault("tuples: overlap two tuples", "aarch64", TUPLES, [Edit(
    "sched/colour/colouring.cc", "free &= ~(1U << m_register[other]);",
    "if (info.size == 1 || size_of (group_of (other)) == 1) free &= ~(1U << m_register[other]);"),
    Edit("sched/colour/colouring.cc", "assert (is_legal ());", "")], STOPPED)
HOIST = Fault("arms: hoist past a write", "aarch64", ARMS, [Edit(
    "plugin/vector/arms/hoist.cc", "PREV_INSN (BB_END (where.head))", "bb_note (where.head)")],
    STOPPED)
FLOAT = Fault("arms: take the wrong float of a pair", "aarch64", STRUCTS, [Edit(
    "plugin/vector/arms/halves.cc", "(XEXP (x, 2), half_bits) ? 1",
    "(XEXP (x, 2), half_bits) ? 0")], STOPPED)
SLOT = Fault("liveness: share a stack slot", "aarch64", KERNELS, [Edit(
    "sched/spill/splits.cc", " || -slots.top ().first >= range.first", "")], STOPPED)
RENAME = Fault("merge: rename into a live register", "riscv64", RVV, [Edit(
    "sched/rvv/renamer.cc", "other_web == web || ",
    "other_web == web || (a.first + 1 < b.first "
    "&& b.first + 1 < a.last && !joining) || ")], STOPPED)


CHECKER_OFF = Edit("plugin/rtl/transaction.cc", "commit (const verdict &result)\n{",
                   "commit (const verdict &)\n{ verdict result;")
SCHEDULER_BLIND = Edit("plugin/rtl/effects.cc", "add_dependence (insn, earlier, REG_DEP_ANTI);",
                       "(void) earlier;")
SETS_UNMENDED = Edit("plugin/rtl/alias.cc", "!out_of_changes ()", "false")
RESTRICT_TRUSTED = Edit("plugin/vector/merge/alias.cc", "targets->vars_contains_restrict", "false")
R13_IGNORED = Edit("plugin/target/s390-effects.cc", "df_regs_ever_live_p (BASE_REGNUM) || ", "")
RUN_FAILS = "FAIL: .* execution test"


def without_defence(test: str, target: str, edit: Edit, symptom: str = STOPPED) -> Fault:
    return Fault(f"no defence: {test}", target, f"{test}.c", [edit], symptom)


FAULTS = [
    MEMORY, SLOT, HOIST, FLOAT, OVERLAP, RENAME,
    Fault("liveness: move a first instruction last", "aarch64", KERNELS, [Edit(
        "plugin/scalar/liveness/haifa-run.cc", "  rtl::borrowed_oracle oracle;",
        "rtl::borrowed_oracle oracle; for (imposed_order &next : current_run->imposed) "
        "{ insn_list all = insns_of (next.bb); "
        "next.change.move_after (all[0], all.end ()[-2]); }")], STOPPED),
    *(replace(fault, name=f"{fault.name}, checker off", edits=[*fault.edits, CHECKER_OFF],
              symptom=WRONG) for fault in (MEMORY, SLOT, HOIST, FLOAT, OVERLAP, RENAME)),
    replace(MEMORY, name=f"{MEMORY.name}, checker off, in GCC's tests", campaign=TORTURE,
            edits=[*MEMORY.edits, CHECKER_OFF], symptom="FAIL: .* execution"),
    without_defence("s390-bswap16-split", "s390x", Edit(
        "plugin/scalar/liveness/block-splitter.cc", "rtl::carried_mode (reg) != mode", "false")),
    without_defence("s390-xc-overlap", "s390x", Edit(
        "plugin/scalar/liveness/block-splitter.cc", "!rtl::effects_of (insn).is_bytewise", "true")),
    without_defence("x86-shrd", "x86_64", Edit(
        "plugin/rtl/transaction.cc", "insn_invalid_p (insn, false) || ", "")),
    without_defence("longjmp-slot-after-sp", "x86_64", Edit(
        "plugin/scalar/liveness/liveness.cc", '? "it replaces the frame"', "? nullptr")),
    *(without_defence(test, "riscv64", SCHEDULER_BLIND)
      for test in ("rv-fault-first", "rv-negative-stride")),
    without_defence("rv-strided-reread", "riscv64", Edit(
        "plugin/scalar/liveness/load-remat.cc",
        "rtl::hidden_conflict (block.members[n][0], write->second)", "false")),
    # The checker takes aliases on trust, and does not see what GCC's own passes do. In the first,
    # sched1 makes the wrong move.
    without_defence("rv-rounding-mode", "riscv64", SCHEDULER_BLIND, RUN_FAILS),
    *(without_defence(test, "riscv64", SETS_UNMENDED, RUN_FAILS)
      for test in ("rv-shared-slot", "shared-slot-reread")),
    *(without_defence(test, "riscv64", RESTRICT_TRUSTED, RUN_FAILS)
      for test in ("rv-restrict-equals-global", "rv-restrict-member-global")),
    without_defence("a64-early-ra-past-limit", "aarch64", Edit(
        "plugin/vector/tuples/guard.cc", "!latest.early_allocator_fails", "true"), RUN_FAILS),
    *(without_defence(test, "s390x", R13_IGNORED, "cannot be used in")
      for test in ("s390-r13-clobber", "s390-r13-new-pool")),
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
    command: list[str | Path] = [
        PROJECT / "testsuite/campaigns/run", *shlex.split(fault.campaign),
        "--targets", fault.target, "--gcc", gcc, "--plugin", build / "snug.so"]
    if fault.campaign.endswith(".c"):
        command = [PROJECT / "testsuite/runtest", gcc, build / "snug.so", "-v", "-v",
                   f"faults.exp={fault.campaign}"]
    with tempfile.TemporaryDirectory() as scratch:
        return subprocess.run(command, cwd=scratch, text=True, check=False, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT)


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
            catcher = "the checker" if fault.symptom == STOPPED else "its result"
            print(f"{fault.name}: caught by {catcher}", flush=True)
        else:
            print(f"{fault.name}: NOT CAUGHT as expected\n{done.stdout[-1000:]}", flush=True)
            missed += 1
    return missed > 0 or not faults


if __name__ == "__main__":
    sys.exit(run_main(main))
