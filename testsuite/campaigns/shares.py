"""The share of each campaign that "make soak" runs."""

import random
import re
import shlex
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from campaigns import CAMPAIGNS
from faults import FAULTS
from rig import LEVELS, PROJECT

HERE = PROJECT / "testsuite/campaigns"
FUZZ_RUNS = 200_000


@dataclass(frozen=True)
class Step:
    campaign: str
    name: str
    command: list[str]


@dataclass(frozen=True)
class Share:
    campaign: str
    size: int  # For each target and mode.
    options: str  # With {size}.
    targets: Sequence[str] = ()  # By default, all of the campaign's.
    takes_one_target: bool = False  # The seed picks it.
    label: str = ""


COUNT, SAMPLE = "--count {size}", "--sample {size}"
DEFAULT, STRESS = f"{SAMPLE} --modes default", f"{SAMPLE} --modes stress"

# Long steps come first, so that all cores stay busy to the end.
SHARES = [
    Share("limits", 0, "--with= --only cleanups few", takes_one_target=True, label="cleanups"),
    Share("limits", 1, f"{SAMPLE} --with= --only '^(?!cleanups|calls among)'",
          takes_one_target=True),
    Share("vect", 1500, DEFAULT, ["aarch64"]),
    Share("vect", 400, DEFAULT, ["s390x", "riscv64", "x86_64"]),
    Share("sve", 400, DEFAULT),
    Share("autovec", 250, DEFAULT),
    Share("tuples", 100, COUNT),
    Share("arms", 100, COUNT),
    Share("vector-builds", 10, COUNT),
    Share("rvv", 8, COUNT),
    Share("rvv-real", 10, SAMPLE),
    Share("loops", 40, f"{COUNT} --modes default stress", ["aarch64"]),
    Share("loops", 8, COUNT, ["s390x", "riscv64", "x86_64"]),
    Share("walks", 8, COUNT),
    Share("joins", 12, COUNT),
    Share("wide", 4, COUNT, ["s390x", "x86_64"]),
    Share("narrow", 8, COUNT, ["s390x", "riscv64"]),
    Share("asms", 6, COUNT),
    Share("frames", 8, COUNT),
    Share("mixed", 25, COUNT),
    Share("kernels", 6, COUNT),
    Share("structs", 2, COUNT),
    Share("csmith", 40, COUNT),
    Share("execute", 100, f"{SAMPLE} --modes default stress"),
    *(Share(name, 60, STRESS, label="stress") for name in ("vect", "sve", "autovec")),
    *(Share(name, 60, SAMPLE) for name in ("torture", "torture-c++", "fortran")),
    Share("compile", 200, SAMPLE),
    Share("vector", 40, SAMPLE),
    Share("i386", 60, SAMPLE),
    Share("debug-cases", 8, SAMPLE),
    Share("debug-corpus", 2, SAMPLE),
]


def scaled(size: int, options: Namespace) -> str:
    return str(max(1, size * options.percent // 100))


def gcc_for(target: str, options: Namespace) -> str:
    return f"{target}-linux-gnu-gcc-{options.version}"


def plugin_for(target: str, options: Namespace) -> str:
    return str(Path(options.plugin.replace("{target}", target)).absolute())


def steps_of(share: Share, dice: random.Random, options: Namespace) -> Iterator[Step]:
    targets = share.targets or CAMPAIGNS[share.campaign].targets
    for target in [dice.choice(targets)] if share.takes_one_target else targets:
        seed = str(dice.randrange(1, 10 ** 9))
        yield Step(share.campaign, "-".join(filter(None, [share.campaign, share.label, target])), [
            str(HERE / "run"), share.campaign, "--targets", target, "--first", seed, "--seed", seed,
            "--gcc", gcc_for(target, options), "--plugin", plugin_for(target, options),
            *shlex.split(share.options.format(size=scaled(share.size, options)))])


def other_steps(dice: random.Random, options: Namespace) -> list[Step]:
    """The campaigns that have a driver of their own."""
    # Each further target would take another build of the plugin.
    fault = dice.choice([fault for fault in FAULTS if fault.target == "aarch64"])
    target = dice.choice(list(LEVELS))
    return [
        Step("faults", "faults", ["python3", str(HERE / "faults.py"), f"{options.folder}/faults",
                                  options.version, "--only", f"^{re.escape(fault.name)}$"]),
        Step("fuzz", "fuzz", [str(HERE / "fuzz/run"), f"{options.folder}/fuzz",
                              gcc_for("s390x", options), plugin_for("s390x", options),
                              scaled(FUZZ_RUNS, options), str(dice.randrange(1, 10 ** 9))]),
        Step("builds", f"builds-{target}", [str(HERE / "builds"), f"{options.folder}/builds",
                                            gcc_for(target, options), plugin_for(target, options)])]


def steps(seed: int, options: Namespace) -> list[Step]:
    dice = random.Random(seed)
    return [*other_steps(dice, options),
            *(step for share in SHARES for step in steps_of(share, dice, options))]
