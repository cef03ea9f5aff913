"""Companies and clubs are written with and without their legal form and their line of business."""

from collections.abc import Iterator

from annotator.kb.names import LEGAL_FORMS, strip_company_suffix
from annotator.text.wordlists import TRADE_WORDS

SPELLED_OUT = {
    "co": "Company",
    "corp": "Corporation",
    "bros": "Brothers",
    "intl": "International",
    "assn": "Association",
    "dept": "Department",
    "univ": "University",
    "natl": "National",
    "utd": "United",
    "ltd": "Limited",
    "mfg": "Manufacturing",
    "airlines": "Airways",
    "organisation": "Organization",
    "organization": "Organisation",
    "centre": "Center",
    "center": "Centre",
    "defence": "Defense",
    "defense": "Defence",
    "labour": "Labor",
    "labor": "Labour",
    "programme": "Program",
    "program": "Programme",
}
USUAL_ENDINGS = ("Group", "Company", "FC")


def company_spellings(name: str) -> Iterator[str]:
    """
    >>> list(company_spellings("Ford Motor Co"))
    ['Ford Motor Company', 'Ford Motor']
    """
    spelled = " ".join([SPELLED_OUT.get(_bare(word), word) for word in name.split()])
    return (other for other in (spelled, strip_company_suffix(name)) if other != name)


def company_names(name: str) -> Iterator[str]:
    """
    >>> list(company_names("Ford Motor Co"))
    ['Ford', 'Ford Motor Group', 'Ford Motor Company', 'Ford Motor FC']
    """
    short = strip_company_suffix(name)
    words = short.split()
    if len(words) > 1 and _bare(words[0]) in LEGAL_FORMS:  # Dutch, Nordic and Russian firms put it first
        del words[0]
        yield " ".join(words)
    while len(words) > 1 and _bare(words[-1]) in TRADE_WORDS:
        words.pop()
        yield " ".join(words)
    if len(words) == 2 and short != name:  # "Huntsman Chemical Corp": the last word is its line of business
        yield f"{words[0]} Corporation"
    for ending in USUAL_ENDINGS:
        yield f"{short} {ending}"


def _bare(word: str) -> str:
    return word.lower().replace(".", "").strip(",'")
