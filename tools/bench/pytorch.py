"""The side of PyTorch in the suite pytorch.

pytorch.py MODEL QUESTIONS PRECISION BATCH THREADS DEVICE

Trains for two epochs and predicts twice, and prints the seconds of the second of each as JSON.
It is eager mode at its usual best: padding to the longest of a batch, SDPA, and fused AdamW.
On a card, each batch is copied there when its turn comes.
"""

import json
import random
import sys
import time
from collections.abc import Callable

import torch
from transformers import AutoModelForMultipleChoice, AutoTokenizer

name, questions, precision, size = sys.argv[1], sys.argv[2], sys.argv[3], int(sys.argv[4])
torch.set_num_threads(int(sys.argv[5]))
device = sys.argv[6]
if precision == "tf32":
    torch.set_float32_matmul_precision("high")
model = AutoModelForMultipleChoice.from_pretrained(name, ignore_mismatched_sizes=True).to(device)
tokenizer = AutoTokenizer.from_pretrained(name)
optimiser = torch.optim.AdamW(model.parameters(), lr=2e-5, fused=True)
with open(questions) as file:
    records = [json.loads(line) for line in file]
random.Random(1).shuffle(records)

batches = []
for start in range(0, len(records), size):
    part = records[start : start + size]
    contexts = [r["context"] for r in part for _ in r["answers"]]
    statements = [r["question"] + " " + option for r in part for option in r["answers"]]
    encoded = tokenizer(contexts, statements, padding=True, return_tensors="pt")
    batch = {key: value.view(len(part), len(contexts) // len(part), -1) for key, value in encoded.items()}
    batches.append({**batch, "labels": torch.tensor([r["label"] for r in part])})


def moved(batch: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {key: value.to(device, non_blocking=True) for key, value in batch.items()}


def train() -> None:
    model.train()
    for batch in batches:
        with torch.autocast(device, torch.bfloat16, enabled=precision == "bfloat16"):
            loss = model(**moved(batch)).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()


def predict() -> None:
    model.eval()
    with torch.inference_mode(), torch.autocast(device, torch.bfloat16, enabled=precision == "bfloat16"):
        for batch in batches:
            model(**moved(batch))


def finished(work: Callable[[], None]) -> float:
    work()
    if device == "cuda":
        torch.cuda.synchronize()
    return time.perf_counter()


def second(work: Callable[[], None]) -> float:
    began = finished(work)
    return finished(work) - began


masks = torch.cat([batch["attention_mask"].flatten() for batch in batches])
print(json.dumps({"train": second(train), "predict": second(predict), "padding": 1 - masks.float().mean().item()}))
