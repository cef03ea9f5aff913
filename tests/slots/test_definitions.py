import gzip

import pytest

from annotator.errors import AnnotatorError
from annotator.slots.definitions import load_definitions

HOBBIES = """\
lexicons:
  hobby:
    words: chess, bird watching, no
slots:
  - name: per:hobbies
    subject: PER
    value: hobby
    patterns: |
      SUBJECT $does enjoys VALUES
"""
TEXT = "Kevin Marsh enjoys chess and bird-watching."


def hobbies(trial):
    return [fill.value for fill in trial.fills(TEXT) if fill.slot == "per:hobbies"]


def test_one_yaml_file_adds_a_slot(custom, trial):
    mine = custom(HOBBIES)
    assert hobbies(mine) == ["chess", "bird-watching"]
    assert mine.extractor.fingerprint != trial.extractor.fingerprint


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + HOBBIES.replace("\n", "\r\n"),
        "---\n# mine\n\n" + HOBBIES + "\n\n",
        HOBBIES.replace("subject: PER", "Subject: per").replace("per:hobbies", "PER:Hobbies"),
        HOBBIES.replace("chess, bird watching, no", "[Chess, 'bird watching', no]"),
        HOBBIES.replace("chess, bird", "chess; bird").replace("VALUES", "VALUES  # a list too"),
        HOBBIES.replace("patterns: |\n      ", "patterns:\n      - "),
    ],
)
def test_a_file_as_people_type_it_gives_the_same(custom, text):
    assert hobbies(custom(text)) == ["chess", "bird-watching"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("patterns:", "paterns:", 8, "Did you mean `patterns`"),
        ("subject: PER", "subject: PERSON", 6, "the subject is one of PER, ORG"),
        ("value: hobby", "value: hobbies", 7, "there is no kind of value hobbies"),
        ("value: hobby", "value: @hobby", 7, "not YAML"),
        ("    value: hobby\n", "", 5, "a slot needs a `value`"),
        ("per:hobbies", "per:title", 5, "already defined"),
        ("per:hobbies", "hobbies", 5, "a slot's name looks like"),
        ("enjoys", "(enjoys", 9, "may not stand in brackets"),
        ("VALUES", "VALUES (today", 9, "never closed"),
        ("enjoys", "enjoys | likes", 9, "Choices go in brackets"),
        ("enjoys", "@hoby", 9, "did you mean @hobby"),
        ("enjoys", "ENJOYS", 9, "Words are written in lower case"),
        ("$does", "$dose", 9, "there is no macro \\$dose"),
        (" VALUES", "", 9, "SUBJECT once and VALUE once"),
        ("enjoys", "(" * 30 + "a" + ")" * 30, 9, "nested more than"),
        ("enjoys", "((((a){9,9}){9,9}){9,9}){9,9}", 9, "more than 5,000 symbols"),
        ("    patterns", "    threshold: 80%\n    patterns", 8, "a number from 0 to 1"),
        ("    patterns", "    single: maybe\n    patterns", 8, "true or false"),
        ("    patterns", "    inverse: per:pastimes\n    patterns", 5, "is not defined"),
        ("    patterns", "    examples: Kevin enjoys chess.\n    patterns", 8, "mark the subject"),
        ("chess, bird watching, no", "\n      chess\n      bird watching", 4, "would join these lines"),
        ("chess, bird watching, no", ">\n      chess\n      bird watching", 3, "would join these lines"),
        ("    subject", "\tsubject", 6, "Indent with spaces"),
        ("lexicons:", "macros:\n  again: a $again\nlexicons:", 2, "uses itself"),
        ("chess, bird watching, no", "[" * 20 + "]" * 20, 3, "nesting is limited"),
    ],
)
def test_a_bad_definition_is_refused_with_file_line_and_cause(tmp_path, old, new, line, cause):
    (tmp_path / "mine.yaml").write_text(HOBBIES.replace(old, new))
    with pytest.raises(AnnotatorError, match=rf"mine\.yaml, line {line}: .*{cause}"):
        load_definitions(tmp_path)


def test_a_directory_without_definitions_is_refused(tmp_path):
    with pytest.raises(AnnotatorError, match="holds no slot definitions"):
        load_definitions(tmp_path)
    with pytest.raises(AnnotatorError, match="no such directory"):
        load_definitions(tmp_path / "missing")


def test_a_model_of_an_unknown_format_is_refused(custom, tmp_path):
    (tmp_path / "per-hobbies.model.json.gz").write_bytes(gzip.compress(b'{"version": 99}'))
    with pytest.raises(AnnotatorError, match="has format 99"):
        custom(HOBBIES)
