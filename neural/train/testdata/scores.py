"""The side of transformers in the tests of models that go between it and logictool.

scores.py make DIR TOKENIZER    writes small random models, with each kind of head, into folders of DIR
scores.py score QUESTION DIR... prints the logits that each model gives the options of a question, as JSON
"""

import json
import sys

import torch
from transformers import (
    AutoConfig,
    AutoModelForMultipleChoice,
    AutoModelForSequenceClassification,
    PreTrainedTokenizerFast,
)

KINDS = ("bert", "roberta", "xlm-roberta", "distilbert", "deberta-v2", "modernbert")
CLASSES = {0: "contradiction", 1: "ENTAILMENT", 2: "neutral"}
EXTRA: dict[str, dict[str, object]] = {
    "distilbert": {"hidden_dim": 24},
    "deberta-v2": {
        "pooler_hidden_size": 16,
        "relative_attention": True,
        "position_buckets": 16,
        "pos_att_type": ["p2c", "c2p"],
        "share_att_key": True,
        "norm_rel_ebd": "layer_norm",
        "position_biased_input": False,
    },
    "modernbert": {"pad_token_id": 0, "classifier_pooling": "mean"},
    "roberta": {"type_vocab_size": 2},
}


def make(folder: str, tokenizer: str) -> None:
    torch.manual_seed(1)
    for kind in KINDS:
        sizes = {"vocab_size": 400, "hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 24}
        for head, auto in (("choice", AutoModelForMultipleChoice), ("entailment", AutoModelForSequenceClassification)):
            model = auto.from_config(AutoConfig.for_model(kind, id2label=CLASSES, **sizes, **EXTRA.get(kind, {})))
            for parameter in model.parameters():
                parameter.data += 0.3 * torch.randn_like(parameter)
            model.save_pretrained(f"{folder}/{kind}-{head}")
            PreTrainedTokenizerFast(tokenizer_file=tokenizer, pad_token="[PAD]").save_pretrained(f"{folder}/{kind}-{head}")


def score(question: dict[str, str], folder: str) -> list[list[float]]:
    config = AutoConfig.from_pretrained(folder)
    is_choice = config.architectures[0].endswith("MultipleChoice")
    auto = AutoModelForMultipleChoice if is_choice else AutoModelForSequenceClassification
    model, report = auto.from_pretrained(folder, output_loading_info=True)
    assert not report["missing_keys"] and not report["unexpected_keys"], (folder, report)
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json")
    has_segments = getattr(config, "type_vocab_size", 0) > 1
    rows = []
    for option in question["Options"]:
        inputs = tokenizer(question["Context"], option, return_token_type_ids=has_segments, return_tensors="pt")
        rows.append(model.eval()(**{name: x[None] if is_choice else x for name, x in inputs.items()}).logits[0].tolist())
    return rows


if sys.argv[1] == "make":
    make(sys.argv[2], sys.argv[3])
else:
    print(json.dumps([score(json.loads(sys.argv[2]), folder) for folder in sys.argv[3:]]))
