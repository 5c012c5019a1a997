#!/bin/sh
# Fuzzes the command's readers with libFuzzer, under ASan and UBSan. From the top of the tree:
#   sh tests/fuzz/run.sh SECONDS [table|matrix|mdgp|fps|rules|result]...
# An input that fails is left in build-fuzz/; once it is mended, add it to tests/fuzz/corpus.
set -eu
seconds=$1
shift
[ $# -gt 0 ] || set -- table matrix mdgp fps rules result
flags='-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
make BUILD=build-fuzz CONFIGURE_FLAGS="--disable-shared --without-mpi CC=clang CFLAGS='$flags'" \
    build-fuzz/GNUmakefile
make -C build-fuzz tests/fuzz/fuzzer
for reader; do
    mkdir -p "build-fuzz/corpus/$reader"
    FUZZ_READER=$reader OPENBLAS_NUM_THREADS=1 build-fuzz/tests/fuzz/fuzzer \
        -max_total_time="$seconds" -max_len=2048 -timeout=20 -close_fd_mask=2 \
        -dict=tests/fuzz/words.dict -artifact_prefix="build-fuzz/$reader-" \
        "build-fuzz/corpus/$reader" "tests/fuzz/corpus/$reader"
done
