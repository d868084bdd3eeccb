"""The side of transformers in the parity tests.

peer.py shards DIR      writes small random models of the BERT family into folders of DIR
peer.py samples DIR     writes those of the other families, with tokenizers trained on standard input
peer.py run MODEL OUT   reads sequences as JSON, and writes hidden states, pooled outputs and gradients
"""

import json
import sys
from typing import Any

import torch
from safetensors.torch import save_file
from tokenizers import (
    Regex,
    Tokenizer,
    models,
    normalizers,
    pre_tokenizers,
    processors,
    trainers,
)
from transformers import (
    AutoConfig,
    AutoModel,
    AutoModelForMaskedLM,
    AutoModelForSequenceClassification,
    PreTrainedModel,
)

# Each has settings small enough for a short text to reach beyond its window and its exact distances.
SAMPLES: dict[str, dict[str, Any]] = {
    "xlm-roberta": {"num_hidden_layers": 1, "max_position_embeddings": 130, "type_vocab_size": 1},
    "modernbert": {
        "num_hidden_layers": 3,
        "global_attn_every_n_layers": 2,
        "local_attention": 10,
        "classifier_pooling": "mean",
        "max_position_embeddings": 128,
        **{f"{token}_token_id": 1 for token in ("pad", "bos", "eos", "cls", "sep")},
    },
    "deberta-v2": {
        "num_hidden_layers": 2,
        "relative_attention": True,
        "position_biased_input": False,
        "share_att_key": True,
        "pos_att_type": ["p2c", "c2p"],
        "norm_rel_ebd": "layer_norm",
        "position_buckets": 12,
        "max_relative_positions": 30,
        "max_position_embeddings": 128,
        "pad_token_id": 1,
    },
}
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]


def shaken(model: PreTrainedModel) -> PreTrainedModel:
    for parameter in model.parameters():
        parameter.data += 0.2 * torch.randn_like(parameter)
    return model


def shards(folder: str) -> None:
    for kind, dtype in (("bert", torch.float16), ("roberta", torch.bfloat16), ("distilbert", torch.float32)):
        inner = {"hidden_dim" if kind == "distilbert" else "intermediate_size": 50}
        config = AutoConfig.for_model(
            kind, vocab_size=300, hidden_size=36, num_hidden_layers=2, num_attention_heads=3, **inner
        )
        model = shaken(AutoModelForMaskedLM.from_config(config))
        model.to(dtype).save_pretrained(f"{folder}/{kind}", max_shard_size="30KB")


def trained_tokenizer(kind: str, text: str) -> Tokenizer:
    if kind == "modernbert":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.normalizer = normalizers.NFC()
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(vocab_size=300, special_tokens=SPECIAL, initial_alphabet=alphabet)
    else:
        tokenizer = Tokenizer(models.Unigram())
        tokenizer.normalizer = normalizers.Replace(Regex(" {2,}"), " ")
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
        trainer = trainers.UnigramTrainer(vocab_size=60, special_tokens=SPECIAL, unk_token="<unk>")
    tokenizer.train_from_iterator([text], trainer)
    tokenizer.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    return tokenizer


def samples(folder: str) -> None:
    text = sys.stdin.read()
    for kind, settings in SAMPLES.items():
        tokenizer = trained_tokenizer(kind, text)
        sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 20}
        labels = dict(enumerate(("contradiction", "entailment", "neutral")))
        config = AutoConfig.for_model(kind, vocab_size=tokenizer.get_vocab_size(), id2label=labels, **sizes, **settings)
        shaken(AutoModelForSequenceClassification.from_config(config)).half().save_pretrained(f"{folder}/{kind}")
        tokenizer.save(f"{folder}/{kind}/tokenizer.json", pretty=False)


def run(name: str, out: str) -> None:
    kind = AutoConfig.from_pretrained(name).model_type
    pooled: list[torch.Tensor] = []
    if kind in ("deberta-v2", "modernbert"):  # whose poolers are part of the head
        model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32).eval()
        model.classifier.register_forward_pre_hook(lambda _, inputs: pooled.append(inputs[0].detach().flatten()))
    else:
        model = AutoModel.from_pretrained(name, dtype=torch.float32).eval()
    states: list[torch.Tensor] = []
    model.base_model.register_forward_hook(lambda _, __, output: states.append(output[0].flatten()))
    segmented = getattr(model.config, "type_vocab_size", 0) > 1
    for ids, segments in json.load(sys.stdin):
        model(input_ids=torch.tensor([ids]), **({"token_type_ids": torch.tensor([segments])} if segmented else {}))
    hidden = torch.cat(states)
    (hidden * torch.sin(torch.arange(len(hidden), dtype=torch.float64)).float()).sum().backward()
    tensors = {key: p.grad for key, p in model.base_model.named_parameters() if p.grad is not None}
    save_file({"hidden": hidden.detach(), **({"pooled": torch.cat(pooled)} if pooled else {}), **tensors}, out)


torch.manual_seed(1)
if sys.argv[1] == "run":
    run(sys.argv[2], sys.argv[3])
else:
    {"shards": shards, "samples": samples}[sys.argv[1]](sys.argv[2])
