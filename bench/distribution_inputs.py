"""What the programs of distribution.tsv read. Making it here keeps that work out of their paths."""

import json
import math
import random
import struct
import textwrap
from collections.abc import Callable, Iterator

from corpus import BENCH

Record = dict[str, str | int | list[str]]
# As in distribution/libtheora.c.
_VIDEO_WIDTH, _VIDEO_HEIGHT = 96, 64


def _prose() -> str:
    return (BENCH.parent / "COPYING").read_text()


def _paragraphs() -> list[list[str]]:
    """Returns the words of each, without the punctuation that markup would have to escape."""
    return [words for paragraph in _prose().split("\n\n") if len(
        words := [word for word in paragraph.split() if word.rstrip(".,").isalpha()]) > 20]


def _records(count: int) -> Iterator[Record]:
    """Yields entries like those of a package index."""
    for number, words in enumerate(_paragraphs()[:count]):
        names = [word.lower() for word in words if word.isalpha()]
        yield {"name": "-".join(names[:2]), "size": len(words) * 1021 + number,
               "depends": names[2:3 + number % 4], "description": " ".join(words)}


def _json() -> bytes:
    return json.dumps(list(_records(80)), indent=2).encode()


def _yaml() -> bytes:
    def field(key: str, value: str | int | list[str]) -> str:
        if isinstance(value, list):
            return f"  {key}: [{', '.join(value)}]\n"
        lines = textwrap.wrap(str(value))
        return f"  {key}: " + "\n    ".join([">", *lines] if lines[1:] else lines) + "\n"

    return "".join("-\n" + "".join(field(*each) for each in record.items())
                   for record in _records(20)).encode()


def _xml() -> bytes:
    def element(key: str, value: str | int | list[str]) -> str:
        if isinstance(value, list):
            return "".join(f'    <{key} on="{each}"/>\n' for each in value)
        return f"    <{key}>{str(value).replace(' and ', ' &amp; ')}</{key}>\n"

    return ("<index>\n" + "".join(
        f'  <package id="{number}">\n{"".join(element(*each) for each in record.items())}'
        "  </package>\n" for number, record in enumerate(_records(80))) + "</index>\n").encode()


def _markdown() -> bytes:
    spans = ("*{}*", "`{}`", "**{}**", "[{}](manual.html#top)")
    blocks = ("## Section\n\n{}", "- {}", "- {}", "{}", "> {}", "1. {}", "{}", "```\n{}\n```")
    return "\n\n".join(blocks[number % len(blocks)].format(textwrap.fill(" ".join(
        word if index % 11 else spans[index % len(spans)].format(word)
        for index, word in enumerate(words, number))))
        for number, words in enumerate(_paragraphs())).encode()


def _ninja() -> bytes:
    """Returns a manifest that builds a library for each paragraph, from a file a long word."""
    lines = ["cflags = -O2 -Wall", "rule cc", "  command = gcc $cflags $defines -c $in -o $out",
             "rule ar", "  command = ar rcs $out $in"]
    for number, words in enumerate(_paragraphs()[:25]):
        names = sorted({word.lower() for word in words if word.isalpha() and word[6:]})
        for name in names:
            lines += (f"build out/{number}/{name}.o: cc src/{number}/../{name}.c | src/config.h",
                      f"  defines = -DPART={number} $cflags")
        lines.append(f"build out/lib{number}.a: ar "
                     + " ".join(f"out/{number}/{name}.o" for name in names))
    return "\n".join([*lines, ""]).encode()


def _speech() -> bytes:
    """Returns a second at 8 kHz, in 16 bits, little-endian: vowels of gliding pitch, and hiss."""
    noise, samples, phase = random.Random(1), [], 0.0
    for index in range(8000):
        pitch, formant = 130 + 30 * math.sin(index / 500), 900 + 500 * math.sin(index / 330)
        phase += 2 * math.pi * pitch / 8000
        vowel = sum(math.sin(harmonic * phase) / (1 + ((harmonic * pitch - formant) / 300) ** 2)
                    for harmonic in range(1, 20))
        voiced = max(0.0, math.sin(index / 250) + 0.7)
        samples.append(round(1500 * voiced * vowel + 600 * (noise.random() - 0.5)))
    return struct.pack(f"<{len(samples)}h", *samples)


def _video() -> bytes:
    """Returns four frames of a pan over a textured ground, with a disc that moves against it."""
    noise = random.Random(1)

    def pixel(frame: int, plane: int, x: int, y: int) -> int:
        inside = math.hypot(x - 30 - 3 * frame, y - 20 - frame) < 14
        ground = math.sin((x + 1.5 * frame) / (5 + plane)) * math.cos(y / 7 + x * y / 900)
        return round((200 - 50 * plane if inside else 120 + 60 * ground) + 6 * noise.random())

    return bytes(pixel(frame, plane, x, y) for frame in range(4)
                 for plane, step in enumerate((1, 2, 2))
                 for y in range(0, _VIDEO_HEIGHT, step) for x in range(0, _VIDEO_WIDTH, step))


MAKERS: dict[str, Callable[[], bytes]] = {
    "-": bytes, "text": lambda: _prose().encode(), "json": _json, "yaml": _yaml, "xml": _xml,
    "markdown": _markdown, "ninja": _ninja, "speech": _speech, "video": _video}
