#!/bin/bash
# Augments a JSON Lines file in a Slurm array, into a folder with a file for each task:
#
#   sbatch examples/augment.sbatch train.jsonl augmented [flags of augment]
#
#SBATCH --job-name=augment
#SBATCH --array=0-7
#SBATCH --cpus-per-task=1
#SBATCH --mem=1G
#SBATCH --time=1:00:00
set -euo pipefail

input=${1:?name the JSON Lines file to augment}
folder=${2:?name the folder to write into}
shards=${SHARDS:-8} # as in --array above, and the same when only some tasks are submitted again
part=$folder/train-$SLURM_ARRAY_TASK_ID-of-$shards.jsonl

# A file appears whole or not at all, so one that exists is done.
mkdir -p "$folder"
[ -e "$part" ] || logictool augment "$input" --shard "auto/$shards" -o "$part" "${@:3}"
