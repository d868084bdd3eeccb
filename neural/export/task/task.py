"""Loads and scores the task in this folder.

A reply has an answer if it gives exactly one between <answer> and </answer>, or is nothing but an answer.
The answer is right if it is the right letter or word, or within 0.01 of the right probability.
"""

import re
from pathlib import Path
from typing import Any

import datasets

TOLERANCE = 0.01 + 1e-9


def load(**_: object) -> datasets.DatasetDict:
    return datasets.load_dataset("json", data_files={"test": str(Path(__file__).with_name("test.jsonl"))})


def answer_of(reply: str) -> str:
    reply = reply.rpartition("</think>")[2]
    answers = {text.strip(" \n*$()").rstrip(".") for text in re.findall(r"<answer>([^<]*)</answer>", reply) or [reply]}
    return answers.pop() if len(answers) == 1 and "<think>" not in reply else ""


def score(doc: dict[str, Any], results: list[str]) -> dict[str, float]:
    answer = answer_of(results[0])
    if doc.get("options"):
        return {"acc": float(answer.upper() == doc["target"]), "answered": float(len(answer) == 1 and answer.isalpha())}
    if doc["target"] in ("True", "False"):
        return {"acc": float(answer.title() == doc["target"]), "answered": float(answer.title() in ("True", "False"))}
    if not (number := re.fullmatch(r"(\d*\.?\d+) *(%?)", answer)):
        return {"acc": 0.0, "answered": 0.0}
    probability = float(number[1]) / (100 if number[2] else 1)
    return {"acc": float(abs(probability - float(doc["target"])) <= TOLERANCE), "answered": float(probability <= 1)}
