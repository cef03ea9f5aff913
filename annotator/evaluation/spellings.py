"""Other tools' and people's ways of writing a label. Taken literally, they would spoil a score without a word."""

import re
from typing import Any
from urllib.parse import unquote

NIL_MARKS = ("NIL", "nil", "--NME--")  # TAC's and AIDA's, in place of an entity
_WIKIDATA = re.compile(r"(?:https?://(?:www\.)?wikidata\.org/(?:wiki|entity)/|wd:)?[Qq](\d+)")
_ARTICLE = re.compile(r"https?://(?:en\.(?:m\.)?wikipedia\.org/wiki|dbpedia\.org/(?:resource|page))/(.+)")


def respelt(line: Any) -> Any:
    """A decoded line in the spelling of the gold format. What has another shape is left for validation to refuse."""
    if not isinstance(line, dict):
        return line
    document = _plain_keys(line)
    for key, respell in (("mentions", _mention), ("slots", _plain_keys), ("facts", _fact)):
        if isinstance(labels := document.get(key), list):
            document[key] = [respell(label) if isinstance(label, dict) else label for label in labels]
    return document


def _plain_keys(item: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in item.items()}


def _mention(item: dict[str, Any]) -> dict[str, Any]:
    mention = _plain_keys(item)
    for key in ("title", "qid", "entity", "cluster"):
        if isinstance(value := mention.get(key), str):
            mention[key] = value.strip() or None
            if mention[key] in NIL_MARKS:  # not one cluster of that name
                mention |= {key: None, "nil": True}
        elif key == "cluster" and isinstance(value, int):
            mention[key] = str(value)
    if isinstance(qid := mention.get("qid"), str) and (found := _WIKIDATA.fullmatch(qid)):
        mention["qid"] = f"Q{found[1]}"
    if isinstance(title := mention.get("title"), str) and (found := _ARTICLE.fullmatch(title)):
        mention["title"] = unquote(found[1])
    return mention


def _fact(item: dict[str, Any]) -> dict[str, Any]:
    fact = _plain_keys(item)
    if isinstance(name := fact.get("property"), str):
        fact["property"] = name.strip().upper()
    return fact
