"""Places as news writes them: abbreviated states, "Paris, Texas", and datelines."""

import re
from collections.abc import Iterator

from annotator.kb.names import fold
from annotator.kb.terms import has_term, term_hash
from annotator.text.analysis import Name

# Each region with its postal code and the abbreviations of the news agencies.
_REGIONS = """
Alabama: AL Ala; Alaska: AK; Arizona: AZ Ariz; Arkansas: AR Ark; California: CA Calif Cal; Colorado: CO Colo;
Connecticut: CT Conn; Delaware: DE Del; Florida: FL Fla; Georgia (U.S. state): GA; Hawaii: HI; Idaho: ID;
Illinois: IL Ill; Indiana: IN Ind; Iowa: IA; Kansas: KS Kan Kans; Kentucky: KY; Louisiana: LA; Maine: ME; Maryland: MD;
Massachusetts: MA Mass; Michigan: MI Mich; Minnesota: MN Minn; Mississippi: MS Miss; Missouri: MO; Montana: MT Mont;
Nebraska: NE Neb Nebr; Nevada: NV Nev; New Hampshire: NH; New Jersey: NJ; New Mexico: NM; New York (state): NY;
North Carolina: NC; North Dakota: ND; Ohio: OH; Oklahoma: OK Okla; Oregon: OR Ore; Pennsylvania: PA Penn;
Rhode Island: RI; South Carolina: SC; South Dakota: SD; Tennessee: TN Tenn; Texas: TX Tex; Utah: UT; Vermont: VT;
Virginia: VA; Washington (state): WA Wash; West Virginia: WV WVa; Wisconsin: WI Wis Wisc; Wyoming: WY Wyo;
Washington, D.C.: DC; Alberta: Alta; British Columbia: BC; Manitoba: Man; New Brunswick: NB; Nova Scotia: NS;
Ontario: Ont; Prince Edward Island: PEI; Quebec: Que; Saskatchewan: Sask; Northwest Territories: NWT;
New South Wales: NSW; Queensland: Qld; Victoria (state): Vic; Tasmania: Tas; Northern Territory: NT
"""
REGIONS = {
    abbreviation.lower(): region.strip()
    for region, _, abbreviations in (entry.partition(":") for entry in _REGIONS.split(";"))
    for abbreviation in abbreviations.split()
}
SHORT_WORDS = {"st": "Saint", "saint": "St", "mt": "Mount", "ft": "Fort", "n": "North", "s": "South", "w": "West"}
DIVISIONS = frozenset(
    "department province state region city county district prefecture governorate oblast island town".split()
)

_COMMA = re.compile(r" ?, ?")
# After the place: perhaps a region and a date, then an agency in brackets, a dash or a colon.
_DATELINE_END = re.compile(r"(?: ?, ?[\w. ]{1,25}){0,3} ?(?:\(\w[\w /.]{1,25}\)|[-–—_]+ |[–—]|--|: |\d{4}-\d\d-\d\d)")


def region_spellings(name: str) -> Iterator[str]:
    """
    >>> list(region_spellings("Calif."))
    ['California']
    """
    if region := REGIONS.get(fold(name)):
        yield region


def place_spellings(name: str) -> Iterator[str]:
    """
    >>> list(place_spellings("Hubei Province"))
    ['Hubei', 'Province of Hubei']
    """
    town, comma, rest = name.partition(",")
    if comma:
        yield in_region(town, rest)
        yield town
    first, *others = name.replace(".", ". ").split() or [""]
    if others and (spelled := SHORT_WORDS.get(fold(first))):
        yield " ".join([spelled, *others])
    if others and others[-1].lower() in DIVISIONS:
        yield (bare := " ".join([first, *others[:-1]]))
        yield f"{others[-1]} of {bare}"


def in_region(town: str, region: str) -> str:
    """The title that Wikipedia would give the town.

    >>> in_region("BUFFALO", "N.Y.")
    'BUFFALO, New York'
    """
    return f"{town}, {REGIONS.get(fold(region), region).partition(' (')[0].removeprefix('Washington, ')}"


def speaks_of_region(terms: bytes, town: str) -> bool:
    """Whether an entity's context profile has the last word of a town's region."""
    return has_term(terms, term_hash(town.split()[-1]))


def comma_between(text: str, name: Name, following: Name) -> bool:
    """Whether two names are places that stand as "Paris, Texas" does."""
    return name.type == following.type == "GPE" and bool(_COMMA.fullmatch(text, name.end, following.start))


def is_dateline(text: str, name: Name) -> bool:
    opens_line = name.start == 0 or text[name.start - 1] == "\n"
    return opens_line and name.text.isupper() and bool(_DATELINE_END.match(text, name.end))
