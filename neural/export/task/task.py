"""Loads and scores the task in this folder.

A reply has an answer if it ends with one between <answer> and </answer> and has no other, or is nothing but an answer.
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
    if "<think>" in reply or "<answer>" in reply and not re.search(r"</answer>\W*$", reply):
        return ""
    tagged = [part.partition("</answer>")[0] for part in reply.split("<answer>")[1:]]
    answers = {text.strip(" \n*$()").rstrip(".") for text in tagged or [reply]}
    return answers.pop() if len(answers) == 1 else ""


def score(doc: dict[str, Any], results: list[str]) -> dict[str, float]:
    answer = answer_of(results[0])
    if doc.get("options"):
        options = {chr(ord("A") + i): text.rstrip(".") for i, text in enumerate(doc["options"])}
        chosen = [letter for letter, text in options.items() if answer in (letter, letter.lower(), f"{letter}. {text}")]
        return {"acc": float(chosen == [doc["target"]]), "answered": float(len(chosen))}
    if doc["target"] in ("True", "False"):
        return {"acc": float(answer.title() == doc["target"]), "answered": float(answer.title() in ("True", "False"))}
    if not (number := re.fullmatch(r"(\d*\.?\d+) *(%?)", answer)):
        return {"acc": 0.0, "answered": 0.0}
    probability = float(number[1]) / (100 if number[2] else 1)
    return {"acc": float(abs(probability - float(doc["target"])) <= TOLERANCE), "answered": float(probability <= 1)}
