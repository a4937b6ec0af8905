"""Spills on real code that the liveness pass was not tuned on."""

import sys

import corpus
from liveness import losses, summary
from setting import Setting, make_parser
from snug_compare import Unit, Workshop, run_main

# Package, flags and patterns. Files of the corpus are left out.
Source = tuple[str, str, list[str]]
RELATED: list[Source] = [
    ("zlib", "-DHAVE_UNISTD_H", ["adler32.c", "crc32.c", "deflate.c", "inf*.c", "trees.c"]),
    ("fftw3", "-I.", ["rdft/scalar/r2cf/hf_1?.c", "rdft/scalar/r2cb/r2cb_[23]?.c"]),
    ("nettle", "-I. -DHAVE_CONFIG_H",
     ["md[45].c", "md5-compress.c", "blowfish.c", "cast128.c", "gosthash94.c", "sm4.c",
      "aes-encrypt-internal.c"]),
    ("libwebp", "-I.", ["src/dsp/lossless_enc.c", "src/dsp/rescaler.c", "src/dsp/yuv.c",
                        "src/enc/quant_enc.c", "src/dec/vp8l_dec.c"]),
    ("opus", "-Iinclude -Icelt -Isilk -DOPUS_BUILD -DVAR_ARRAYS",
     ["celt/bands.c", "celt/celt_lpc.c", "celt/vq.c", "silk/NSQ.c", "silk/resampler_private*.c"]),
]
# No file of these packages had any part in tuning.
UNRELATED: list[Source] = [
    ("mbedtls", "-Iinclude", ["library/aria.c", "library/bignum_core.c", "library/gcm.c",
                              "library/poly1305.c", "library/sha3.c"]),
    ("libgsm", "-Iinc -DSASR -DNeedFunctionPrototypes=1",
     ["src/long_term.c", "src/lpc.c", "src/rpe.c", "src/short_term.c", "src/gsm_??code.c"]),
    ("libtomcrypt", "-Isrc/headers -DLTC_NO_ASM",
     ["src/hashes/blake2s.c", "src/hashes/rmd256.c", "src/hashes/tiger.c", "src/ciphers/des.c",
      "src/ciphers/khazad.c", "src/ciphers/noekeon.c", "src/ciphers/rc6.c",
      "src/stream/sober128/sober128_stream.c"]),
]


def report(setting: Setting, kind: str, sources: list[Source]) -> None:
    tuned_on = {unit.name for unit in setting.corpus()}
    units: list[Unit] = []
    for package, flags, patterns in sources:
        folder = corpus.fetch(package)
        files = sorted(str(path.relative_to(folder)) for each in patterns
                       for path in folder.glob(each))
        units += (corpus.unit(package, file, [*setting.flags, *flags.split()]) for file in files)
    units = [unit for unit in units if unit.name not in tuned_on]
    with Workshop() as workshop:
        builds = workshop.compile_all(units, setting.gcc_variants())
    print(losses(builds).text())
    print(summary(f"{len(units)} {kind} files, {setting.describe()}", builds).text())


def main() -> None:
    setting = Setting.of(make_parser(__doc__).parse_args())
    report(setting, "related", RELATED)
    report(setting, "unrelated", UNRELATED)


if __name__ == "__main__":
    sys.exit(run_main(main))
