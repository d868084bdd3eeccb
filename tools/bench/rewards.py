"""Prints how many completions a second the Python package grades, by the CPU time of Python and its server together.

    python tools/bench/rewards.py
"""

import os
from collections.abc import Callable

import logictool
from logictool._server import client


def rate(work: Callable[[], object], completions: int) -> float:
    client.stop()
    start = sum(os.times()[:4])
    work()
    client.stop()  # only then is the server's time counted
    return completions / (sum(os.times()[:4]) - start)


def main() -> None:
    rows = logictool.generate(1000, depth=5)
    truths = [row["proba"] for row in rows]
    solutions = [record["messages"][-1]["content"] for record in logictool.export(rows, "sft")]
    programs = [record["messages"][-1]["content"] for record in logictool.export(rows, "program")]
    untagged = [text.replace("<answer>", "The answer is ").replace("</answer>", ".") for text in solutions]

    def in_batches(completions: list[str]) -> Callable[[], object]:
        return lambda: [logictool.trl_reward(None, completions[i : i + 64], proba=truths[i : i + 64]) for i in range(0, len(rows), 64)]

    cases: dict[str, Callable[[], object]] = {
        "trl_reward, worked solutions, 64 a call": in_batches(solutions),
        "trl_reward, the same with no tags": in_batches(untagged),
        "trl_reward, programs": in_batches(programs),
        "compute_score, worked solutions, one a call": lambda: [logictool.compute_score("", s, t) for s, t in zip(solutions, truths, strict=True)],
        "grade, which also checks each step": lambda: logictool.grade(rows, solutions),
    }
    print(f"\n| {len(rows)} rows, to depth 5 | Completions a second of CPU |\n|---|---|")
    for name, work in cases.items():
        print(f"| {name} | {rate(work, len(rows)):,.0f} |", flush=True)


if __name__ == "__main__":
    main()
