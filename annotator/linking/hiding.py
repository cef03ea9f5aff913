"""A view of a KB that lacks some entities. Their mentions become NILs whose clusters are known."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from annotator.kb.entries import Form, Hit, KbEntity
from annotator.kb.store import KnowledgeBase


class Hidden:
    """Answers as `kb` would had the entities never had a page, nor any link to one."""

    def __init__(self, kb: KnowledgeBase, numbers: Iterable[int]) -> None:
        self.kb = kb
        self.hidden = frozenset(numbers)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.kb, name)

    def form(self, name: str) -> Form | None:
        form = self.kb.form(name)
        if form is None:
            return None
        senses = [sense for sense in form.senses if sense.entity not in self.hidden]
        lost = sum(sense.links for sense in form.senses if sense.entity in self.hidden)
        if not senses:
            return None
        # The name would still occur as often, but unlinked.
        linkability = form.link_probability * (1 - lost / form.links) if lost else form.link_probability
        return replace(form, links=form.links - lost, link_probability=linkability, senses=senses)

    def search(self, *args: Any, **options: Any) -> list[Hit]:
        return [hit for hit in self.kb.search(*args, **options) if hit.entity not in self.hidden]

    def named(self, word: str) -> list[int]:
        return [number for number in self.kb.named(word) if number not in self.hidden]

    def by_title(self, title: str) -> KbEntity | None:
        return self._shown(self.kb.by_title(title))

    def by_id(self, id: str) -> KbEntity | None:
        return self._shown(self.kb.by_id(id))

    def _shown(self, entity: KbEntity | None) -> KbEntity | None:
        return None if entity is None or entity.number in self.hidden else entity
