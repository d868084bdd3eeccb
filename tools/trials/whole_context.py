"""Trains a pretrained encoder on whole theories as tokens, with and without supervised links, and prints a table.

    python tools/trials/whole_context.py DATA [STEPS [ENCODER]]

DATA is a folder from gen-ruletaker-pro, in its default wording. This is the route that `train` does not take, with
all that is known to help it. Every candidate fact is packed behind the one context and labelled, theories with few
rules come first, and some heads are biased towards equal words. With links, one head is also taught to attend from a
candidate to the sentences that conclude it, and one to the candidates that are their premises.
It needs the packages logictool, torch and transformers, and an encoder of BERT's kind.
"""

import json
import random
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import logictool
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

RATE, BATCH, TEST_THEORIES = 1e-4, 2, 150
BIAS, WORD_HEADS, SENTENCE_HEADS = 5.0, slice(0, 3), slice(3, 7)
LINK_LAYERS, LINK_HEADS = (2, 4), (7, 8)

# A rule of the default wording: "Often, if A and B then C." or "Often, all big, red people are kind."
CONDITIONAL = re.compile(r"\w+, if (.*) then (.*)\.")
CLASS = re.compile(r"\w+, (?:all )?(.*) (?:people|things) are (.*)\.")
VARIABLES = ("someone", "something", "they", "it")


@dataclass
class Theory:
    sentences: list[str]
    labels: dict[str, float]  # of each candidate
    concluded_by: dict[str, set[int]]  # the sentences of each candidate
    premises: dict[str, set[str]]  # and the candidates that those need
    questions: list[dict[str, Any]]


def literals(sentence: str) -> list[tuple[str, str]]:
    """Returns the premises and then the conclusion of a sentence about attributes, each as a subject and "red" or "not red"."""
    if found := CLASS.fullmatch(sentence):
        return [("someone", attribute) for attribute in [*found[1].split(", "), found[2]]]
    found = CONDITIONAL.fullmatch(sentence)
    subject, parts = "", []
    for clause in [*found[1].split(" and "), found[2]] if found else [sentence.rstrip(".")]:
        *named, attribute = re.split(" is | are ", clause)
        subject = named[0] if named else subject
        parts.append(("someone" if subject in VARIABLES else subject, attribute))
    return parts


def theory_of(context: str, questions: list[dict[str, Any]]) -> Theory:
    sentences = [s + "." for s in context.rstrip(".").split(". ")]
    rules = [literals(s) for s in sentences]
    subjects = sorted({subject for rule in rules for subject, _ in rule} - {"someone"})
    attributes = sorted({attribute.removeprefix("not ") for rule in rules for _, attribute in rule})
    labels = {f"{subject} is {attribute}.": 0.0 for subject in subjects for attribute in attributes}
    labels |= {answer["question"]: float(answer["probability"]) for answer in logictool.solve(context) if answer["question"] in labels}
    theory = Theory(sentences, labels, {c: set() for c in labels}, {c: set() for c in labels}, questions)
    for number, rule in enumerate(rules):
        for anyone in subjects:
            *needs, gives = [f"{anyone if subject == 'someone' else subject} is {attribute}." for subject, attribute in rule]
            if gives in labels:  # a negative conclusion derives nothing
                theory.concluded_by[gives].add(number)
                theory.premises[gives].update(need.replace(" not ", " ") for need in needs)
    return theory


def read(path: Path, most: int) -> list[Theory]:
    """Returns the theories about attributes alone."""
    rows: dict[str, list[dict[str, Any]]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if "the " not in row["context"].lower():
            rows.setdefault(row["context"], []).append(row)
    return [theory_of(context, questions) for context, questions in list(rows.items())[:most]]


class Packed(nn.Module):  # type: ignore[misc]
    """[CLS] context [SEP], and then one token for each candidate: the sum of its subject and its attribute."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.encoder = AutoModel.from_pretrained(name, attn_implementation="eager", hidden_dropout_prob=0, attention_probs_dropout_prob=0)
        self.encoder.embeddings.word_embeddings.requires_grad_(False)
        self.answer = nn.Linear(self.encoder.config.hidden_size, 1)

    def forward(self, theory: Theory) -> tuple[Tensor, Tensor]:
        """Returns the logit of each candidate, and the loss on the links."""
        pieces = self.tokenizer(theory.sentences, add_special_tokens=False).input_ids
        ids = torch.tensor([self.tokenizer.cls_token_id, *(token for tokens in pieces for token in tokens), self.tokenizer.sep_token_id])
        sentence = torch.tensor([-1, *(i for i, tokens in enumerate(pieces) for _ in tokens), -1])
        said = self.tokenizer([c.replace(" is ", " ").rstrip(".") for c in theory.labels], add_special_tokens=False).input_ids
        own = torch.tensor([[tokens[0], tokens[-1]] for tokens in said])
        n, size = len(ids), len(ids) + len(own)

        words = torch.cat([ids[:, None].expand(-1, 2), own])
        bias = torch.zeros(self.encoder.config.num_attention_heads, size, size)
        bias[WORD_HEADS] += BIAS * (words[:, None, :] == words[None, :, :]).float().mean(-1)
        bias[SENTENCE_HEADS, :n, :n] += BIAS * (sentence[:, None] == sentence[None, :])
        bias[:, :n, n:] = -1e9  # the context does not see the candidates
        table, behind = self.encoder.embeddings.word_embeddings, (torch.arange(size) >= n).long()
        x = self.encoder.embeddings(
            inputs_embeds=torch.cat([table(ids), table(own).sum(1)])[None],
            position_ids=torch.arange(size).clamp(max=n)[None],
            token_type_ids=behind[None],
        )

        wanted = torch.zeros(2, len(own), size)
        place = {candidate: n + i for i, candidate in enumerate(theory.labels)}
        for i, candidate in enumerate(theory.labels):
            wanted[0, i, :n] = torch.isin(sentence, torch.tensor(sorted(theory.concluded_by[candidate]), dtype=torch.long))
            wanted[1, i, [place[premise] for premise in theory.premises[candidate]]] = 1
        wanted[:, :, 0] = wanted.sum(-1) == 0  # with no link, a head rests on [CLS]
        wanted /= wanted.sum(-1, keepdim=True)

        links = torch.zeros(())
        for number, layer in enumerate(self.encoder.encoder.layer):
            attended, weights = layer.attention(x, attention_mask=bias[None])
            x = layer.feed_forward_chunk(attended)
            if number in LINK_LAYERS:
                links = links - (wanted * (weights[0, LINK_HEADS, n:] + 1e-9).log()).sum(-1).mean()
        return self.answer(x[0, n:])[:, 0], links / len(LINK_LAYERS)


def train(model: Packed, theories: list[Theory], steps: int, link_weight: float) -> None:
    theories, draw = sorted(theories, key=lambda t: len(t.sentences)), random.Random(1)
    optimizer = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], lr=RATE, betas=(0.9, 0.98), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min(1, (step + 1) / (0.05 * steps), (steps - step) / (0.3 * steps)))
    for step in range(steps):
        admitted = max(BATCH, int(len(theories) * min(1, 0.1 + 1.5 * step / steps)))
        for theory in draw.sample(theories[:admitted], BATCH):
            logits, links = model(theory)
            loss = nn.functional.binary_cross_entropy_with_logits(logits, torch.tensor(list(theory.labels.values())))
            ((loss + link_weight * links) / BATCH).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()


def answers(model: Packed, theories: list[Theory], derived: bool) -> Tensor:
    """Returns a prediction and a label for each question on a derived fact, or on a stated one. A denial counts as its fact."""
    pairs = []
    for theory in theories:
        with torch.no_grad():
            predicted = dict(zip(theory.labels, model(theory)[0].sigmoid().tolist(), strict=True))
        facts = [q["question"].replace(" not ", " ") for q in theory.questions if q["derivable"] and (q["depth"] > 0) == derived]
        pairs += [(predicted[fact], theory.labels[fact]) for fact in facts]
    return torch.tensor(pairs)


def within(predicted: Tensor | float, labels: Tensor, tolerance: float) -> float:
    return 100 * float(((predicted - labels).abs() <= tolerance).float().mean())


def main() -> None:
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    data, steps = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1000
    name = sys.argv[3] if len(sys.argv) > 3 else "sentence-transformers/all-MiniLM-L6-v2"
    torch.set_num_threads(1)
    training, test = read(data / "train.jsonl", BATCH * steps), read(data / "test.jsonl", TEST_THEORIES)
    print("| Model | Derived facts | CA10 | CA1 | CA10, stated facts |\n|---|---|---|---|---|")
    for title, link_weight in [("with links", 0.2), ("answers alone", 0.0)]:
        torch.manual_seed(1)
        model = Packed(name)
        train(model, training, steps, link_weight)
        (predicted, labels), stated = answers(model, test, derived=True).T, answers(model, test, derived=False).T
        print(f"| {title} | {len(labels)} | {within(predicted, labels, 0.1):.1f} | {within(predicted, labels, 0.01):.1f} | {within(stated[0], stated[1], 0.1):.1f} |", flush=True)
    best = [max(within(constant / 100, labels, tolerance) for constant in range(101)) for tolerance in (0.1, 0.01)]
    print(f"| best constant | {len(labels)} | {best[0]:.1f} | {best[1]:.1f} | |")


if __name__ == "__main__":
    main()
