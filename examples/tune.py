"""Tunes a language model on worked solutions with TRL, and prints its reward on unseen theories before and after.

    logictool gen-ruletaker-pro -o data --theories 3000 --depth 2
    logictool export data/train.jsonl --for sft -o sft.jsonl
    logictool export data/test.jsonl --for rl -o test.jsonl
    python examples/tune.py sft.jsonl test.jsonl --minutes 60

It needs the packages logictool, trl and transformers 5.27 or later.
"""

import argparse
import statistics
import time
from typing import Any

import logictool
import torch
from datasets import Dataset, load_dataset
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    TrainerCallback,
)
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sft", help="a file from export --for sft")
    parser.add_argument("test", help="a file from export --for rl, of other theories")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--output", default="tuned", help="the folder for the tuned model")
    parser.add_argument("--minutes", type=float, default=60, help="of supervised tuning")
    parser.add_argument("--steps", type=int, default=100_000, help="at most, of supervised tuning")
    parser.add_argument("--batch", type=int, default=4)
    parser.add_argument("--rate", type=float, default=3e-4)
    parser.add_argument("--bf16", action="store_true", help="compute in bfloat16, which is faster where the hardware has it")
    parser.add_argument("--rl", help="go on with GRPO on this file from export --for rl")
    parser.add_argument("--rl-steps", type=int, default=100)
    parser.add_argument("--questions", type=int, default=200, help="to test on")
    parser.add_argument("--tokens", type=int, default=320, help="at most, in a completion")
    return parser.parse_args()


def load(path: str) -> Dataset:
    return load_dataset("parquet" if path.endswith(".parquet") else "json", data_files=path, split="train").shuffle(seed=1)


def mean_reward(test: Dataset, completions: list[str]) -> float:
    return statistics.fmean(logictool.trl_reward(completions=completions, prompts=None, **test[:]))


def complete(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, test: Dataset, args: argparse.Namespace) -> list[str]:
    completions: list[str] = []
    model.eval()
    for batch in test.iter(batch_size=16):
        inputs = tokenizer.apply_chat_template(
            batch["prompt"], add_generation_prompt=True, padding=True, return_tensors="pt", return_dict=True
        ).to(model.device)
        with torch.autocast(model.device.type, torch.bfloat16, enabled=args.bf16):
            tokens = model.generate(**inputs, max_new_tokens=args.tokens, do_sample=False, use_cache=True)
        completions += tokenizer.batch_decode(tokens[:, inputs["input_ids"].shape[1] :], skip_special_tokens=True)
    return completions


class Clock(TrainerCallback):  # type: ignore[misc]
    """Ends the training when the time is up, and lowers the rate to 0 on the way there."""

    def __init__(self, minutes: float, rate: float) -> None:
        self.seconds, self.rate, self.start = 60 * minutes, rate, 0.0

    def on_train_begin(self, *_: object, **__: object) -> None:
        self.start = time.monotonic()

    def on_step_begin(self, args: Any, state: Any, control: Any, optimizer: Any, **_: object) -> None:  # noqa: ANN401
        spent = max((time.monotonic() - self.start) / self.seconds, state.global_step / state.max_steps)
        warm_up = min(1, (state.global_step + 1) / 10)
        for group in optimizer.param_groups:
            group["lr"] = self.rate * warm_up * max(0, 1 - spent)
        control.should_training_stop = spent >= 1


def main() -> None:
    args = arguments()
    test = load(args.test)
    test = test.select(range(min(args.questions, len(test))))
    tokenizer = AutoTokenizer.from_pretrained(args.model, padding_side="left")
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32).to(device)
    common = {
        "output_dir": args.output,
        "use_cpu": device == "cpu",
        "bf16": args.bf16,
        "activation_checkpointing": False,
        "save_strategy": "no",
        "report_to": "none",
    }

    def report(name: str, reward: float) -> None:
        print(f"{name}: mean reward {reward:.3f} on {len(test)} questions", flush=True)

    reward, constant = max((mean_reward(test, [f"<answer>{p / 100}</answer>"] * len(test)), p / 100) for p in range(101))
    report(f"best constant, {constant}", reward)
    report("before", mean_reward(test, complete(model, tokenizer, test, args)))

    # With a prompt and a completion, the loss is on the solution alone.
    solutions = load(args.sft).map(lambda r: {"prompt": r["messages"][:-1], "completion": r["messages"][-1:]}, remove_columns="messages")
    config = SFTConfig(**common, max_steps=args.steps, per_device_train_batch_size=args.batch, max_length=None)
    SFTTrainer(model, config, train_dataset=solutions, callbacks=[Clock(args.minutes, args.rate)]).train()
    model.save_pretrained(args.output)
    tokenizer.save_pretrained(args.output)
    report("after SFT", mean_reward(test, complete(model, tokenizer, test, args)))

    if args.rl:
        group = max(2, args.batch)
        config = GRPOConfig(
            **common, max_steps=args.rl_steps, per_device_train_batch_size=group, num_generations=group, max_completion_length=args.tokens
        )
        GRPOTrainer(model, logictool.trl_reward, config, train_dataset=load(args.rl), processing_class=tokenizer).train()
        model.save_pretrained(args.output)
        report("after GRPO", mean_reward(test, complete(model, tokenizer, test, args)))


if __name__ == "__main__":
    main()
