import spacy

from annotator import Annotator
from annotator.component import Component

TEXTS = ["Ilse Varnhagen founded Lumora in Seattle.", "", "Lumora hired her in Paris.", "Lumora hired her in Paris."]


def test_a_pipe_gives_what_single_calls_give(drafter, monkeypatch):
    monkeypatch.setattr(Annotator, "load", lambda: Annotator(drafter))
    nlp = spacy.blank("en")
    together = [doc._.kbp for doc in Component(False, {}).pipe(nlp.pipe(TEXTS))]
    assert together == [doc._.kbp for doc in map(Component(False, {}), nlp.pipe(TEXTS))]
    assert [record["text"] for record in together] == TEXTS and together[2]["mentions"]
