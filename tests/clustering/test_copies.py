from annotator.clustering.copies import COPY_RESEMBLANCE, resemblance, sketch
from annotator.kb.terms import term_hashes
from tests.resolving.building import prose


def prints(text):
    return sketch(term_hashes(text))


def test_light_edits_and_cuts_leave_a_copy_and_other_text_does_not():
    text = prose("wire", 400)
    edited = " ".join("other" if number % 20 == 0 else word for number, word in enumerate(text.split()))
    for copy in (edited, text[:1900], f"By our reporter. {text} {prose('footer', 40)}"):
        assert resemblance(prints(text), prints(copy)) >= COPY_RESEMBLANCE
    assert resemblance(prints(text), prints(text[:500] + prose("other", 320))) < COPY_RESEMBLANCE


def test_empty_texts_resemble_nothing():
    assert resemblance(prints(" . "), prints("")) == 0
