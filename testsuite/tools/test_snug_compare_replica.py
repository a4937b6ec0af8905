"""The path that an s390x replica records, against qemu's log."""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from snug_compare import trace  # noqa: E402
from snug_compare.programs import Program  # noqa: E402
from snug_compare.targets import TARGETS  # noqa: E402

SOURCE = r"""
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

static jmp_buf back;
static volatile int sum;
static int order (const void *a, const void *b) { return *(char *) a - *(char *) b; }
static void handle (int number) { sum += number; }
static void *work (void *unused) { sum++; return 0; }
static _Unwind_Reason_Code frame (struct _Unwind_Context *context, void *unused)
{ sum += _Unwind_GetIP (context); return _URC_NO_REASON; }

int main (int count, char **words)
{
  char *text = malloc (300);
  pthread_t thread;
  struct timespec now;
  for (const char *step = words[1]; *step; step++)
    switch (*step)
      {
      case 'a': memcpy (text, words[1], strlen (words[1]) + 1); break;
      case 'b': qsort (text, strlen (text), 1, order); break;
      case 'c': if (!setjmp (back)) longjmp (back, 1); break;
      case 'd': _Unwind_Backtrace (frame, 0); break;
      case 'e': sum += clock_gettime (CLOCK_MONOTONIC, &now); break;
      case 'f': for (int i = 0; i < 40000; i++) sum += i; break;  /* Fills the buffer. */
      case 'g': signal (SIGUSR1, handle); break;
      case 'S': raise (SIGUSR1); break;
      case 'T': pthread_create (&thread, 0, work, 0); pthread_join (thread, 0); break;
      case 'F': sum += !fork (); break;
      case 'C': closefrom (3); break;
      }
  printf ("%s %d %g %p %lx\n", text, sum, sum / 7.0, text, (long) &now % 4096);
}
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    executable = tmp_path_factory.mktemp("replica") / "program"
    subprocess.run(["s390x-linux-gnu-gcc-14", "-O2", "-march=z16", "-static", "-o", executable,
                    "-xc", "-"], input=SOURCE, text=True, check=True)
    return executable, trace.Code(executable, TARGETS["s390x"], {})


def test_every_instruction_runs_as_often_as_the_log_says(built, tmp_path):
    (executable, code), program = built, Program("", [], ["gfedcab"])
    recorded = trace.recorded_path(program, executable, code, tmp_path / "recorded")
    logged = trace.logged_path(program, executable, code.target, tmp_path / "logged")
    ours, theirs = ([address for step in path.steps(0, path.length)
                     for address in code.addresses(path.spans[step])]
                    for path in (recorded, logged))
    assert ours == theirs and len(ours) > 100_000
    assert Counter(recorded.steps(0, recorded.length)) == recorded.counts
    assert (tmp_path / "recorded").read_text() == (tmp_path / "logged").read_text() != ""


@pytest.mark.parametrize("steps", ["gS", "T", "F", "C"])
def test_signals_threads_forks_and_a_closed_pipe_are_left_to_the_log(built, steps, tmp_path):
    executable, code = built
    assert trace.recorded_path(Program("", [], [steps]), executable, code, tmp_path / "out") is None
