#!/usr/bin/env bash
# Checks logictool on an NVIDIA card, with no network, and writes one report.
#
#   bash gpu-check.sh [--small] [REPORT]
#
# `.ci/gpu bundle gpu-check.sh` makes that file: this script, followed by an archive of the binary,
# small models and questions. The machine needs NVIDIA's driver and cuBLAS, from CUDA or from PyTorch.
# --small trains for so few steps that the stand-in for a card can take them.
[ -n "$BASH_VERSION" ] || exec bash "$0" "$@"
set -uo pipefail

steps=40 batch=4 resumed_steps=300
if [ "${1:-}" = --small ]; then
  steps=2 batch=1 resumed_steps=4
  shift
fi
if [[ $# -gt 1 || ${1:-} = -* || ! -f $0 ]]; then
  echo "usage: bash gpu-check.sh [--small] [REPORT]" >&2
  exit 2
fi
report=$(realpath "${1:-gpu-report.txt}") && : >>"$report" || exit
deadline=470 # seconds; what has not ended by then fails
failed=0

work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT
tail -n +"$(awk '/^exit # the archive follows/ { print NR + 1; exit }' "$0")" "$0" | tar -xz -C "$work" || exit
cd "$work" || exit

# within_deadline sets the words that bound a command. In the foreground, Ctrl-C reaches it.
within_deadline() { bound=(timeout --foreground --kill-after 5 $((deadline > SECONDS ? deadline - SECONDS : 1))); }
bounded() { within_deadline && "${bound[@]}" "$@"; }

# part TITLE COMMAND... runs one part of the report, and goes on if it fails.
part() {
  printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
  ((SECONDS < deadline)) && "${@:2}" && return
  ((SECONDS < deadline)) || echo "the time is up"
  echo "FAILED: $1"
  failed=$((failed + 1))
  return 1
}

# quietly shows what a command printed only if it fails.
quietly() { "$@" >log 2>&1 || { tail -n 20 log && false; }; }

has_pytorch() { python3 -c 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("torch"))' 2>/dev/null; }

# PyTorch's wheels keep cuBLAS in a folder that the loader does not search.
add_cublas_of_pytorch() {
  local found
  found=$(python3 -c 'import nvidia, pathlib; print(*{f.parent for p in nvidia.__path__ for f in pathlib.Path(p).glob("*/lib/libcublas.so.*")}, sep=":")' 2>/dev/null)
  [ -z "$found" ] || export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$found
}

machine() {
  date -u
  uname -srm
  getconf GNU_LIBC_VERSION
  if command -v nvidia-smi >/dev/null; then bounded nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv; fi
  ./logictool --version
}

# doctor passes on a machine with no card, which this check must not.
doctor() { bounded ./logictool doctor | tee doctor.txt && grep -q '^speed' doctor.txt; }

last() { grep -o "\"$1\":[^,}]*" "$2/metrics.jsonl" | tail -n 1 | cut -d : -f 2; }

# near METRIC SHARE RUN OTHER compares the last values of a metric in two runs.
near() {
  awk -v metric="$1" -v share="$2" -v run="$3" -v a="$(last "$1" "$3")" -v other="$4" -v b="$(last "$1" "$4")" 'BEGIN {
    printf "%s: %g in %s, and %g in %s\n", metric, a, run, b, other
    exit !(b > 0 && a / b > 1 - share && a / b < 1 + share)
  }'
}

# Rounding differs between devices, and training adds it up.
agree() { near loss 0.002 "$@" && near grad_norm 0.02 "$@"; }

# training NAME DATA FLAG... trains the same run on both devices.
training() {
  local device
  for device in cuda cpu; do
    quietly bounded ./logictool train "${@:2}" -o "$1-$device" --device $device --precision float32 --steps $steps --batch $batch --lr 1e-4 || return
  done
  agree "$1-cuda" "$1-cpu"
}

theories() { bounded ./logictool gen-ruletaker-pro -o theories --theories $batch --depth 1 --split train; }

resume() {
  local train=(./logictool train questions.json --encoder models/deberta-v2 --head plain --device cuda --precision bfloat16
    --steps "$resumed_steps" --batch "$batch" --save-every 1ms)
  quietly bounded "${train[@]}" -o unbroken || return
  within_deadline
  "${bound[@]}" "${train[@]}" -o resumed >log 2>&1 &
  local run=$!
  while [ ! -e resumed/checkpoint.safetensors ] && kill -0 $run 2>/dev/null; do sleep 0.02; done
  kill -TERM $run
  if wait $run; then
    echo "the run ended before it could be stopped"
    return 1
  fi
  if [ ! -e resumed/checkpoint.safetensors ]; then # --resume would start the run anew, and agree
    tail -n 20 log
    echo "the run left no checkpoint"
    return 1
  fi
  quietly bounded "${train[@]}" -o resumed --resume && agree resumed unbroken
}

# beside_pytorch has PyTorch take the step that doctor timed.
beside_pytorch() {
  has_pytorch || { echo "PyTorch is not installed" && return; }
  local ours
  ours=$(sed -nE 's/^speed +a training step of (.*) in bfloat16, on ([0-9]+) × ([0-9]+) tokens: .*, or ([0-9]+) tokens.s$/\1,\2,\3,\4/p' doctor.txt)
  [ -n "$ours" ] && bounded python3 step.py "$ours"
}

opened_card() { grep -q '^card  *cuda ' doctor.txt; }

# all_parts ends early if the binary does not start or has no card, since every later part would only say so again.
all_parts() {
  add_cublas_of_pytorch
  part "The machine" machine || return
  part "doctor: each operation and each model against the CPU, and a timed step" doctor || opened_card || return
  part "Generating theories" theories
  part "Training looped" training looped theories/train.jsonl --encoder looped --loops 2 --pct
  part "Training the sentence reader" training sentences theories/train.jsonl --encoder tiny --layout sentences --reader-layers 1 --loops 2
  part "Training BERT" training bert questions.json --encoder tiny --head plain --dropout 0
  part "Training the path head" training path questions.json --encoder models/xlm-roberta --head path --path-layers 1 --path-heads 2 --dropout 0
  local model
  for model in deberta-v2 modernbert xlm-roberta; do
    part "Training $model" training $model questions.json --encoder models/$model --head plain --dropout 0
  done
  part "Stopping and resuming" resume
  part "The timed step beside PyTorch's" beside_pytorch
}

check() {
  all_parts
  printf '\nParts that failed: %d, in %d s. This report is %s\n' $failed $SECONDS "$report"
  [ $failed = 0 ]
}

check 2>&1 | tee "$report"
exit # the archive follows
