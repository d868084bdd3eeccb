"""Trains a run's model with PyTorch, and prints the loss of each step as JSON.

peer.py RUN QUESTIONS STEPS RATE

Every step sees all the questions. The optimiser has the defaults of logictool.
"""

import json
import math
import sys

import torch
from transformers import AutoModelForMultipleChoice, AutoTokenizer

run, questions, steps, rate = sys.argv[1], sys.argv[2], int(sys.argv[3]), float(sys.argv[4])
model, report = AutoModelForMultipleChoice.from_pretrained(run, output_loading_info=True)
assert not report["missing_keys"], report

with open(questions) as file:
    records = json.load(file)
pairs = [(r["context"], r["question"] + " " + option) for r in records for option in r["answers"]]
contexts, statements = zip(*pairs)
batch = AutoTokenizer.from_pretrained(run)(list(contexts), list(statements), padding=True, return_tensors="pt")
labels = torch.tensor([r["label"] for r in records])

parameters = list(model.eval().parameters())
groups = [
    {"params": [p for p in parameters if p.dim() > 1], "weight_decay": 0.01},
    {"params": [p for p in parameters if p.dim() == 1], "weight_decay": 0.0},
]
optimiser = torch.optim.AdamW(groups, lr=rate)
schedule = torch.optim.lr_scheduler.LambdaLR(
    optimiser, lambda step: min(1, (step + 1) / math.ceil(0.06 * steps), (steps - step) / (0.94 * steps))
)
losses = []
for _ in range(steps):
    logits = model(**{name: x.view(len(records), -1, x.size(-1)) for name, x in batch.items()}).logits
    loss = torch.nn.functional.cross_entropy(logits, labels)
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    torch.nn.utils.clip_grad_norm_(parameters, 1.0)
    optimiser.step()
    schedule.step()
    losses.append(loss.item())
print(json.dumps(losses))
