"""Times pyAgrum on the BIF text on standard input, with up to five leaves observed.

Prints the seconds of reading and of inference, and the marginal of every state in
the order of the file. The evidence is given by places in that list.
"""

import json
import random
import re
import sys
import tempfile
import time
from pathlib import Path

import pyagrum  # type: ignore[import-not-found]

PATIENCE = 0.5  # seconds, after which no further run starts


def plain(text: str) -> str:
    """pyAgrum refuses some names of states, such as <5 and 12+."""

    def spell(names: re.Match[str]) -> str:
        return re.sub(r"[^\w\s,|(){}]", lambda mark: f"_{ord(mark[0])}", names[0])

    return re.sub(r"\([^()]*\)|(?<=\] )\{[^{}]*\}", spell, text)


def draw(network: pyagrum.BayesNet) -> dict[int, int]:
    """One world of the network, so that the evidence is possible."""
    rng = random.Random(1)
    world: dict[int, int] = {}
    for node in network.topologicalOrder():
        row = network.cpt(node)[{network.variable(p).name(): world[p] for p in network.parents(node)}]
        world[node] = rng.choices(range(len(row)), list(row))[0]
    return world


def infer(network: pyagrum.BayesNet, evidence: dict[int, int]) -> tuple[float, list[float]]:
    start = time.perf_counter()
    engine = pyagrum.LazyPropagation(network)
    engine.setEvidence(evidence)
    engine.makeInference()
    posteriors = [engine.posterior(node) for node in range(network.size())]
    seconds = time.perf_counter() - start
    return seconds, [p for posterior in posteriors for p in posterior.tolist()]


def main() -> None:
    pyagrum.setNumberOfThreads(1)  # as logictool has
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "network.bif")
        path.write_text(plain(sys.stdin.read()))
        start = time.perf_counter()
        network = pyagrum.loadBN(str(path))
        reading = time.perf_counter() - start
    world = draw(network)
    leaves = [node for node in range(network.size()) if not network.children(node)]
    evidence = {node: world[node] for node in random.Random(1).sample(leaves, min(5, len(leaves)))}
    runs: list[tuple[float, list[float]]] = []
    start = time.perf_counter()
    while len(runs) < 20 and time.perf_counter() - start < PATIENCE:
        runs.append(infer(network, evidence))
    inference, marginals = min(runs)
    places = [sum(network.variable(v).domainSize() for v in range(node)) + state for node, state in evidence.items()]
    json.dump({"reading": reading, "inference": inference, "evidence": places, "marginals": marginals}, sys.stdout)


if __name__ == "__main__":
    main()
