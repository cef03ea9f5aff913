"""The two teachers. Each labels tokenised passages, and gives arrays with one row for each token."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.tokens import Doc

NAME_TEACHER = "dslim/bert-base-NER"
SYNTAX_TEACHER = "en_core_web_lg"
CONLL_LABELS = ("O", *(f"{edge}-{kind}" for kind in ("PER", "ORG", "LOC", "MISC") for edge in "BI"))
SHARD = 1000  # passages saved at a time, so that an interrupted run loses about a minute
BATCH_WORDS = 700

Labels = dict[str, np.ndarray]
Teacher = Callable[[list[list[str]]], Labels]

_PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")  # the only ones that either teacher was trained on


@cache
def _transformer(name: str) -> tuple[Any, Any]:
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    model = AutoModelForTokenClassification.from_pretrained(name, dtype=torch.bfloat16)
    return AutoTokenizer.from_pretrained(name), model.eval()


def _batches(passages: list[list[str]]) -> Iterator[list[int]]:
    batch: list[int] = []
    for number in sorted(range(len(passages)), key=lambda number: len("".join(passages[number]))):
        batch.append(number)
        if len(batch) * len(passages[number]) >= BATCH_WORDS:
            yield batch
            batch = []
    if batch:
        yield batch


def label_names(passages: list[list[str]], name: str = NAME_TEACHER) -> Labels:
    """Each word's probabilities over CONLL_LABELS, read from its first word piece."""
    import torch

    tokenizer, model = _transformer(name)
    columns = [model.config.label2id[label] for label in CONLL_LABELS]
    rows = [np.tile(np.eye(len(columns), dtype=np.float16)[0], (len(words), 1)) for words in passages]
    for batch in _batches(passages):
        words = [[word.translate(_PLAIN_QUOTES) for word in passages[number]] for number in batch]
        pieces = tokenizer(words, is_split_into_words=True, padding=True, truncation=True, return_tensors="pt")
        with torch.inference_mode():
            scores = model(**pieces).logits.float().softmax(-1).numpy()[..., columns]
        for row, number in enumerate(batch):
            firsts = {
                word: piece for piece, word in reversed(list(enumerate(pieces.word_ids(row)))) if word is not None
            }
            rows[number][list(firsts)] = scores[row, list(firsts.values())]
    return {"names": np.concatenate(rows)}


@cache
def syntax_teacher() -> spacy.Language:
    return spacy.load(SYNTAX_TEACHER, exclude=["lemmatizer", "attribute_ruler"])


def label_syntax(passages: list[list[str]]) -> Labels:
    """Tags, trees (heads as distances), sentence starts and OntoNotes entities."""
    nlp = syntax_teacher()
    docs = (Doc(nlp.vocab, [word.translate(_PLAIN_QUOTES) for word in words]) for words in passages)
    rows = [
        (token.tag_, token.dep_, token.head.i - token.i, bool(token.is_sent_start), token.ent_type_, token.ent_iob == 3)
        for doc in nlp.pipe(docs, batch_size=32)
        for token in doc
    ]
    fields = ("tags", "relations", "heads", "starts", "entities", "entity_starts")
    return {field: np.array(column) for field, column in zip(fields, zip(*rows, strict=True), strict=True)}


def labelled(passages: list[list[str]], teacher: Teacher, folder: Path) -> Labels:
    """The teacher's labels for all passages. Shards that `folder` already holds are not labelled again."""
    folder.mkdir(parents=True, exist_ok=True)
    shards = []
    for first in range(0, len(passages), SHARD):
        path = folder / f"{first:06}.npz"
        shard = passages[first : first + SHARD]
        # A shard of another length was labelled before a change to the tokenizer or the selection.
        if not path.exists() or {len(column) for column in np.load(path).values()} != {sum(map(len, shard))}:
            np.savez_compressed(folder / "unfinished.npz", allow_pickle=False, **teacher(shard))
            (folder / "unfinished.npz").rename(path)
        shards.append(dict(np.load(path)))
    return {field: np.concatenate([shard[field] for shard in shards]) for field in shards[0]}
