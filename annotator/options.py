"""The settings that shape annotation."""

from typing import Annotated, Literal

from msgspec import Meta, Struct


class Options(Struct, frozen=True):
    """Each field is also a command option, an ANNOTATOR_* variable and a key of the settings file."""

    kb: Annotated[str | None, Meta(description="Knowledge base directory. The starter KB by default.")] = None
    spacy_model: Annotated[str | None, Meta(description="A spaCy pipeline to use instead of the bundled tagger.")] = (
        None
    )
    ranker: Annotated[Literal["learned", "heuristic"], Meta(description="How candidate senses are ranked.")] = "learned"
    targets: Annotated[str | None, Meta(description="File of ids or titles, one a line. Others become NIL.")] = None
    slots: Annotated[str | None, Meta(description="Directory of your own slot definitions.")] = None
    explain: Annotated[bool, Meta(description="Give each mention its candidates and the reasons.")] = False
