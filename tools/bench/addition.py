"""Learns to read digits from the sums of pairs, through logictool.torch and through DeepProbLog, and prints a table.

    python tools/bench/addition.py mnist.csv.gz [PAIRS]

Each line of the file has 784 pixels from 0 to 255, and then the digit. A fifth of the images are kept for the test.
Both systems get the same network, pairs and optimizer, and one thread. Times are CPU times, with that of our server.
It needs the packages logictool, numpy, torch, pillow and deepproblog.
"""

import os
import sys

import numpy as np
import torch
from deepproblog.dataset import DataLoader, QueryDataset
from deepproblog.engines import ExactEngine
from deepproblog.model import Model
from deepproblog.network import Network
from deepproblog.query import Query
from deepproblog.train import train_model
from logictool._server import client
from logictool.torch import Program
from problog.logic import Constant, Term
from torch import Tensor, nn

RULES = """
nn(reader, [X], Y, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]) :: digit(X, Y).
addition(X, Y, Z) :- digit(X, A), digit(Y, B), Z is A + B.
"""
RATE, BATCH = 1e-3, 2  # as in DeepProbLog's own example


def lenet() -> nn.Module:
    """The network of DeepProbLog's paper."""
    torch.manual_seed(1)
    convolutions = [nn.Conv2d(1, 6, 5), nn.MaxPool2d(2), nn.ReLU(), nn.Conv2d(6, 16, 5), nn.MaxPool2d(2), nn.ReLU()]
    classifier = [nn.Linear(256, 120), nn.ReLU(), nn.Linear(120, 84), nn.ReLU(), nn.Linear(84, 10), nn.Softmax(-1)]
    return nn.Sequential(*convolutions, nn.Flatten(-3), *classifier)


def ours(network: nn.Module, images: Tensor, pairs: Tensor, sums: Tensor) -> None:
    addition = Program(RULES + "query(addition(a, b, S)) :- between(0, 18, S).")
    optimizer = torch.optim.Adam(network.parameters(), lr=RATE)
    for some, wanted in zip(pairs.split(BATCH), sums.split(BATCH), strict=True):
        probabilities = addition(network(images[some.flatten()]).reshape(-1, 20))
        optimizer.zero_grad()
        nn.functional.nll_loss((probabilities + 1e-12).log(), wanted).backward()
        optimizer.step()


class Images:
    """A source of tensors, as DeepProbLog asks for them."""

    def __init__(self, images: Tensor) -> None:
        self.images = images

    def __getitem__(self, arguments: tuple[Constant]) -> Tensor:
        return self.images[int(arguments[0])]


def deepproblog(network: nn.Module, images: Tensor, pairs: Tensor, sums: Tensor) -> None:
    reader = Network(network, "reader", torch.optim.Adam(network.parameters(), lr=RATE), batching=True)
    model = Model(RULES, [reader], load=False)
    model.set_engine(ExactEngine(model), cache=True)
    model.add_tensor_source("images", Images(images))
    names = [Term("a"), Term("b")]
    queries = [
        Query(Term("addition", *names, Constant(total)), {n: Term("tensor", Term("images", Constant(i))) for n, i in zip(names, pair, strict=True)})
        for pair, total in zip(pairs.tolist(), sums.tolist(), strict=True)
    ]
    train_model(model, DataLoader(QueryDataset(queries), BATCH, False), 1, verbose=0, log_iter=len(queries) + 1)


def cpu_seconds() -> float:
    client.stop()  # only then is the server's time counted
    return sum(os.times()[:4])


def main() -> None:
    torch.set_num_threads(1)
    table = torch.tensor(np.loadtxt(sys.argv[1], delimiter=",", dtype=np.float32))
    table = table[torch.randperm(len(table), generator=torch.manual_seed(1))]
    images, digits = table[:, :-1].reshape(-1, 1, 28, 28) / 127.5 - 1, table[:, -1].long()
    held = len(table) // 10 * 2
    pairs = torch.randint(held, len(table), (int(sys.argv[2]) if len(sys.argv) > 2 else 30_000, 2))
    sums, test_sums = digits[pairs].sum(1), digits[:held].reshape(-1, 2).sum(1)
    torch.optim.Adam(lenet().parameters())  # the first optimizer imports much of torch, which neither should pay for

    print(f"\n| System | Seconds | Sums right, of {len(test_sums)} |\n|---|---|---|")
    print(f"| the commonest sum | | {(test_sums == sums.mode().values).float().mean():.1%} |")
    for name, train in {"DeepProbLog": deepproblog, "logictool": ours}.items():
        network, start = lenet(), cpu_seconds()
        train(network, images, pairs, sums)
        seconds = cpu_seconds() - start
        right = network(images[:held]).argmax(1).reshape(-1, 2).sum(1) == test_sums
        print(f"| {name} | {seconds:.1f} | {right.float().mean():.1%} |", flush=True)


if __name__ == "__main__":
    main()
