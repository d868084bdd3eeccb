"""Checks the files that .ci/trainers has exported into the folder EXPORTS."""

import os
import runpy
from pathlib import Path

import logictool
import pytest
from datasets import load_dataset

EXPORTS = Path(os.environ["EXPORTS"])


@pytest.mark.parametrize("name", ["rules-sft", "rules-rl", "rules-program", "questions-sft", "questions-rl"])
def test_both_formats_load_as_the_same_records(name: str) -> None:
    lines = load_dataset("json", data_files=str(EXPORTS / f"{name}.jsonl"), split="train")
    table = load_dataset("parquet", data_files=str(EXPORTS / f"{name}.parquet"), split="train")
    assert len(lines) > 0
    assert lines.to_list() == table.to_list()


@pytest.mark.parametrize("kind", ["rules", "questions"])
def test_each_solution_earns_the_reward_as_verl_reads_it(kind: str) -> None:
    prompts, solutions = (
        load_dataset("parquet", data_files=str(EXPORTS / f"{kind}-{purpose}.parquet"), split="train").to_pandas().to_dict("records")
        for purpose in ("rl", "sft")
    )
    for record, solved in zip(prompts, solutions, strict=True):
        truth, reply = record["reward_model"]["ground_truth"], solved["messages"][-1]["content"]
        assert logictool.compute_score(record["data_source"], reply, truth, record["extra_info"]) == 1


@pytest.mark.parametrize("kind", ["rules", "questions"])
def test_a_task_scores_as_grade_does(kind: str) -> None:
    task = runpy.run_path(str(EXPORTS / "tasks" / kind / "task.py"))
    for doc in task["load"]()["test"]:
        right, wrong = f"<answer>{doc['target']}</answer>", "<answer>0.123</answer>" if kind == "rules" else "<answer>Z</answer>"
        hedge = f"<answer>{doc['target']} or B</answer>"
        replies = [right, doc["target"], f"<think>{wrong}</think>{right}", wrong, f"<think>{right}", doc["prompt"], f"{right} or maybe not"]
        rewards = [logictool.compute_score("", reply, doc["target"], doc) for reply in replies]
        assert [task["score"](doc, [reply])["acc"] for reply in replies] == rewards == [1, 1, 1, 0, 0, 0, 0]
        assert task["score"](doc, [hedge]) == task["score"](doc, [wrong + right]) == {"acc": 0, "answered": 0}
