"""Times in PyTorch the training step that logictool doctor timed, and prints the ratio.

step.py MODEL,SEQUENCES,TOKENS,OUR_TOKENS_A_SECOND

The model has RoBERTa's shape and random weights, so only torch is needed. It runs in eager mode at its
usual best: bfloat16 under autocast, fused attention and fused AdamW.
"""

import sys
import time

import torch
from torch import nn

# The width, the layers and the vocabulary.
SHAPES = {"roberta-large": (1024, 24, 50265), "roberta-base": (768, 12, 50265), "a tiny BERT": (64, 1, 1000)}
WARMUP, REPEATS = 3, 10


def encoder(width: int, layers: int, vocabulary: int) -> nn.Module:
    blocks = [
        nn.TransformerEncoderLayer(width, width // 64, 4 * width, activation="gelu", batch_first=True)
        for _ in range(layers)
    ]
    for block in blocks:
        block.dropout.p = 0  # RoBERTa has none after its activation
    return nn.Sequential(nn.Embedding(vocabulary, width), nn.LayerNorm(width), nn.Dropout(0.1), *blocks)


def main() -> None:
    name, sequences, tokens, ours = sys.argv[1].split(",")
    device = "cuda" if torch.cuda.is_available() else "cpu"
    if device == "cpu" and name.startswith("roberta"):
        print("this PyTorch cannot use the card")
        return
    width, layers, vocabulary = SHAPES[name]
    with torch.device(device):
        body = encoder(width, layers, vocabulary)
        head = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))
        ids = torch.randint(vocabulary, (int(sequences), int(tokens)))
    parameters = [*body.parameters(), *head.parameters()]
    optimiser = torch.optim.AdamW(parameters, lr=1e-5, fused=True)
    ends = []
    for _ in range(WARMUP + REPEATS):
        with torch.autocast(device, torch.bfloat16):
            loss = nn.functional.softplus(head(body(ids)[:, 0]).float()).mean()
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        loss.item()  # waits for the step, as a trainer that logs its loss does
        ends.append(time.perf_counter())
    theirs = REPEATS * ids.numel() / (ends[-1] - ends[WARMUP - 1])
    print(f"{name}: PyTorch {torch.__version__} on {device} takes {theirs:.0f} tokens/s, and logictool {ours}")
    if device == "cuda":
        print(f"logictool is {int(ours) / theirs:.2f} times as fast")


if __name__ == "__main__":
    main()
