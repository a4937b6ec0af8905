"""Runs other programs, in parallel, so that none outlives an interrupt or an error."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from .errors import CompareError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
Command = Sequence[str | Path]

_children: set[int] = set()
_stopping = threading.Event()


def kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


@contextmanager
def started(command: Command, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """Starts COMMAND as a process group, since a driver leaves cc1 running when it is killed."""
    # Python 3.10 can make a group only by making a session.
    options |= {"process_group": 0} if sys.version_info >= (3, 11) else {"start_new_session": True}
    try:
        child = subprocess.Popen(command, **options)
    except OSError as error:
        raise CompareError(f"cannot run {command[0]}: {error.strerror}: {error.filename}") from None
    _children.add(child.pid)
    with child:
        try:
            if _stopping.is_set():
                raise CompareError("interrupted")
            yield child
            child.wait()
        except BaseException:
            kill_group(child.pid)
            raise
        finally:
            _children.discard(child.pid)


def run(command: Command, *, cwd: Path | None = None, stdin: str | None = None,
        env: Mapping[str, str] | None = None) -> str:
    """Returns what COMMAND prints on both streams; if it fails, that text is the error."""
    with started(command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                 stdin=subprocess.DEVNULL if stdin is None else subprocess.PIPE) as child:
        printed, _ = child.communicate(None if stdin is None else stdin.encode())
    return _text(command, child.returncode, printed)


def run_timed(command: Command, *, cwd: Path | None = None,
              env: Mapping[str, str] | None = None) -> tuple[str, float]:
    """Like run, and also returns the CPU seconds of COMMAND and of all that it waited for."""
    with started(command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                 stdin=subprocess.DEVNULL) as child:
        assert child.stdout
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    return _text(command, child.returncode, printed), usage.ru_utime + usage.ru_stime


def _text(command: Command, status: int, printed: bytes) -> str:
    text = printed.decode(errors="replace")
    if status != 0:
        raise CompareError(text.strip() or f"{command[0]} {describe_exit(status)}")
    return text


def describe_exit(status: int) -> str:
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"


def find_tool(name: str, package: str) -> str:
    """Returns the path of NAME or, as Debian names LLVM's tools, of the newest NAME-VERSION."""
    versioned = {int(found[1]): str(path)
                 for folder in reversed(os.get_exec_path())
                 for path in Path(folder).glob(f"{name}-[0-9]*")
                 if (found := re.fullmatch(rf"{re.escape(name)}-(\d+)", path.name))}
    path = versioned[max(versioned)] if versioned else shutil.which(name)
    if path is None:
        raise CompareError(f"{name} is not on PATH; install {package}")
    return path


@contextmanager
def _progress(label: str, total: int) -> Iterator[Callable[[], object]]:
    """Yields a function to call after each step. Only a terminal shows anything."""
    if not label or not sys.stderr.isatty():
        yield lambda: None
        return
    try:
        from tqdm import tqdm
    except ImportError:
        steps = iter(range(1, total + 1))
        yield lambda: print(f"\r{label}: {next(steps)}/{total}", end="", file=sys.stderr)
        print("\r\033[K", end="", file=sys.stderr)
        return
    with tqdm(desc=label, total=total, leave=False, unit="job") as bar:
        yield bar.update


def parallel_map(work: Callable[[Item], Outcome], items: Sequence[Item], label: str = "",
                 jobs: int | None = None) -> list[Outcome]:
    """Like map, on JOBS threads (default: $SNUG_JOBS, or one a core), with a progress bar."""
    pool = ThreadPoolExecutor(jobs or default_jobs())
    try:
        with _progress(label, len(items)) as step:
            futures = [pool.submit(work, item) for item in items]
            for future in as_completed(futures):
                future.result()
                step()
        return [future.result() for future in futures]
    except BaseException:
        _stopping.set()
        for child in list(_children):
            kill_group(child)
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        _stopping.clear()


def default_jobs() -> int:
    asked = os.environ.get("SNUG_JOBS", "")
    return int(asked) if asked.isdecimal() and int(asked) else len(os.sched_getaffinity(0))


def run_main(main: Callable[[], int | None]) -> int:
    """Calls a program's MAIN, turning errors into messages and signals into a clean stop."""
    def stop(number: int, _frame: object) -> None:
        for caught in signals:
            signal.signal(caught, lambda *_: None)  # A second Ctrl-C must not cut the clean-up.
        raise SystemExit(128 + number)

    signals: list[int] = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    for number in signals:
        signal.signal(number, stop)
    try:
        status = main() or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (CompareError, OSError) as error:
        print(f"{Path(sys.argv[0]).name}: error: {error}", file=sys.stderr)
        return 2
