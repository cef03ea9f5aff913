"""Counts an article into its entities' dossiers, and out again. Corrections, merges and splits are made of these."""

from collections.abc import Collection, Sequence
from operator import add, sub

from annotator.clustering.emerging import KEPT_DAYS
from annotator.clustering.summary import MAX_NAMES, Cluster, count_in, count_out
from annotator.drafts import EntityClues
from annotator.resolving.articles import Contribution, live_contribution, touch_article
from annotator.resolving.dossiers import PREFIX, Dossier, Dossiers
from annotator.resolving.facts import Facts
from annotator.resolving.index import NameIndex
from annotator.resolving.rows import Rows
from annotator.resolving.stories import Share, Stories, Story

MAX_ALIASES = 24


class Ledger:
    def __init__(self, rows: Rows, dossiers: Dossiers, index: NameIndex, stories: Stories) -> None:
        self._rows = rows
        self._dossiers = dossiers
        self._index = index
        self._stories = stories
        self._facts = Facts(rows)

    def add(self, source: Contribution) -> list[Dossier]:
        """Returns the dossier of each of the article's entities."""
        return self._add(source, range(len(source.ids)), range(len(source.fills)))

    def withdraw(self, source: Contribution) -> None:
        self._withdraw(source, range(len(source.ids)), range(len(source.fills)))

    def move(self, source: Contribution, numbers: Collection[int], target: str) -> None:
        """Gives some of an article's entities another id, and counts again whatever they are part of."""
        ids = {target, *(source.ids[number] for number in numbers)}
        entities = [number for number, id in enumerate(source.ids) if id in ids]
        involved = set(entities)
        subjects = {source.ids[f.subject] for f in source.fills if f.subject in involved or f.entity in involved}
        fills = [number for number, fill in enumerate(source.fills) if source.ids[fill.subject] in subjects]
        self._withdraw(source, entities, fills)
        for number in numbers:
            source.ids[number] = target
        self._add(source, entities, fills)
        touch_article(self._rows, source.document)

    def _add(self, source: Contribution, entities: Sequence[int], fills: Sequence[int]) -> list[Dossier]:
        story = self._stories.of(source)
        counted: set[str] = set()
        dossiers = []
        for number in entities:
            id = source.ids[number]
            dossiers.append(dossier := self._dossiers.change(id))
            news = False
            if id not in counted:
                counted.add(id)
                self._rows.push(PREFIX + id, dossier.members, source.document)
                news = story is None or story.enter(id, Share(0, source.day))
                dossier.documents += news
            for alias in source.aliases[number]:
                count_in(dossier.aliases, alias, MAX_ALIASES)
            if source.entities[number].id is None:
                if news and source.day:
                    _count_day(dossier.days, source.day)
                self._describe(dossier, source, number, news)
        for number in fills:
            subject = self._dossiers.change(source.ids[source.fills[number].subject])
            source.filings[number] = self._facts.add(subject.slots, source, number, story, counted)
        return dossiers

    def _describe(self, dossier: Dossier, source: Contribution, number: int, news: bool) -> None:
        """Adds an unknown name to its cluster's summary. A copy brings no new context."""
        clues = source.clues[number]
        if clues is None:  # a known NIL, which needs no summary
            dossier.name = dossier.name or source.entities[number].name
            return
        cluster = dossier.cluster = dossier.cluster or Cluster(source.epoch)
        cluster.epoch = max(cluster.epoch, source.epoch)
        cluster.types = tuple(map(add, cluster.types, clues.types))
        if news or not cluster.sightings:
            cluster.remember(source.sighting(clues))
        person = source.entities[number].type == "PER"
        for name in _names(clues, source.aliases[number], person):
            if count_in(cluster.names, name, MAX_NAMES):
                self._index.add(dossier.id, name, person)
            elif name in cluster.names:
                self._index.refresh(dossier.id, name, person)
        _rename(dossier)

    def _withdraw(self, source: Contribution, entities: Sequence[int], fills: Sequence[int]) -> None:
        story = self._stories.of(source)
        for number in fills:
            subject = self._dossiers.change(source.ids[source.fills[number].subject])
            self._facts.withdraw(subject.slots, source, number, story)
        for number in entities:
            dossier, entity = self._dossiers[source.ids[number]], source.entities[number]
            for alias in source.aliases[number]:
                count_out(dossier.aliases, alias)
            clues, cluster = source.clues[number], dossier.cluster
            if entity.id is None and clues and cluster:
                cluster.types = tuple(map(sub, cluster.types, clues.types))
                cluster.forget(source.document)
                for name in _names(clues, source.aliases[number], entity.type == "PER"):
                    if count_out(cluster.names, name):
                        self._index.remove(dossier.id, name)
        for id in dict.fromkeys(source.ids[number] for number in entities):
            self._leave(self._dossiers.change(id), source, story)

    def _leave(self, dossier: Dossier, source: Contribution, story: Story | None) -> None:
        members = dossier.members
        members.top = [document for document in members.top if document != source.document]
        if share := story.leave(dossier.id) if story else Share(0, source.day):
            dossier.documents -= 1
            if share.day:
                count_out(dossier.days, share.day)
        if not dossier.documents:
            self._rows.discard(PREFIX + dossier.id, members)
        elif dossier.nil and not dossier.merged_into:
            self._restock(dossier, source.document)
        _rename(dossier)

    def _restock(self, dossier: Dossier, leaving: str) -> None:
        """Gives a cluster whose summary has been withdrawn the name and context of an article that still names it."""
        cluster, members = dossier.cluster, dossier.members
        while members and cluster and not (cluster.names and cluster.sightings):
            document = self._rows.pop(PREFIX + dossier.id, members)
            source = live_contribution(self._rows, document)
            if source is None or document == leaving or dossier.id not in source.ids:
                continue
            members.top.append(document)
            number = source.ids.index(dossier.id)
            if clues := source.clues[number]:
                cluster.sightings = cluster.sightings or [source.sighting(clues)]
                if not cluster.names:
                    cluster.names[clues.name] = 1
                    self._index.add(dossier.id, clues.name, source.entities[number].type == "PER")
            return


def _count_day(days: dict[str, int], day: str) -> None:
    if count_in(days, day, KEPT_DAYS + 1) and len(days) > KEPT_DAYS:
        del days[min(days)]


def _names(clues: EntityClues, aliases: list[str], person: bool) -> list[str]:
    """The names under which a cluster is found: its fullest, and the acronyms that the article uses for it."""
    if person or len(aliases) < 2:
        return [clues.name]
    return [clues.name, *(alias for alias in aliases if alias.isupper() and " " not in alias and alias != clues.name)]


def _rename(dossier: Dossier) -> None:
    """A cluster is called what its live articles call it. One that points on keeps its last name."""
    if dossier.merged_into or not dossier.nil:
        return
    if dossier.cluster and dossier.cluster.names:
        dossier.name, dossier.type = dossier.cluster.name, dossier.cluster.type
    elif not dossier.documents:
        dossier.name = ""
