"""Tells whether a text is in another language than English, by its script and its function words.

A foreign document gets no annotations, so only positive evidence counts: headlines, tables and lists of names,
which have no function words at all, pass as English.
"""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

UNDETERMINED = "und"  # BCP 47's tag for a language that could not be named
GLANCE = 240  # characters, about forty words: enough to recognise nearly all English prose at once
PLAINLY_ENGLISH = 5  # distinct English words in a glance; prose has about ten
SAMPLE = 1500  # characters from each of the start, middle and end, where a glance is not enough
FOREIGN_MARGIN = 3  # how many times more foreign than English function words it takes, so that a quotation cannot win
FOREIGN_SHARE = 0.08  # of all words; prose in the listed languages has 0.15 to 0.4
MIN_FOREIGN_WORDS = 3  # distinct ones, or "Je suis Charlie" would make a headline French
MIN_UNKNOWN_WORDS = 40  # distinct lower-case words without an English one: that does not happen in English

# Common words that are rare in other languages, so "a", "in", "is", "was", "to", "on", "for" and "no" are missing.
ENGLISH = frozenset(
    """the and that with from this which were been have has his she they their them there its it at by of are not but
    would could should said says say who what when where how why about after before into out up off more than other
    new first last one two three you your our some any only between against during while being does did amid
    year years day days week people time won lost points per cent percent million near under now most many""".split()
)
# Words that are common in English too ("die", "van", "do", "per") are left out.
FUNCTION_WORDS = {
    "es": """que los las por con una para su sus es se lo como más pero fue este esta ha han sobre entre también
        en el la de del y""",
    "pt": """que os uma um para com não em na no nas nos ao é foi mais seu sua pelo pela são como está após o e
        de da dos das até já ser sobre por""",
    "fr": """les des est une un dans que qui pour pas sur au aux avec ce cette sont été il elle ont mais et en à
        ses le la de du se ne""",
    "it": """che il una un con non è sono gli nel nella alla anche più ha hanno dei delle sul questo stato si ed
        di la le e del della""",
    "de": """und ist nicht ein eine einen einem einer das dem mit sich auf für im auch nach wird bei aus hat sind dass
        der den des zu von zum zur über werden kann soll oder als um vor wie noch nur""",
    "nl": "het een en niet dat zijn voor op met ook aan naar bij heeft wordt werd maar uit door dit deze nog om de",
    "sv": "och att det som är på för med inte av till har ett om från var sig efter säger också en",
    "da": "og det som er på med ikke af til har et om fra var sig efter siger også blev en",
    "no": "og det som er på med ikke av til har et om fra var seg etter sier også ble å en",
    "fi": "ja ei että oli ovat myös mutta kun hän mukaan sen tai jo joka kuin olla ole sekä vuonna jälkeen",
    "pl": "się na nie że jest z w po od przez dla jak ale oraz który która już są był tym roku",
    "cs": "se na je že ve pro ale jako který která podle jsou byl bude také už po při od až",
    "ro": "și şi în cu pe că care este pentru din nu mai au fost să sunt după un această",
    "hu": "az és hogy nem egy meg volt már csak szerint mint még vagy ezt után között pedig miatt azt",
    "tr": "ve bir bu için ile olarak olan daha çok sonra gibi kadar ise göre ancak yeni tarafından olduğunu dedi",
    "id": "yang dan dengan untuk dari ini itu tidak dalam akan pada juga telah adalah oleh ke kepada mereka sebagai",
    "vi": "của và là có trong được các những cho với không người đã này một để tại khi đến",
    "tl": "ang ng sa mga na ay si ni ito hindi siya kung nang niya mula naman dahil",
    "sw": "na ya wa kwa katika za kuwa ni hiyo cha kama baada huo hayo amesema kutoka pia",
    "ru": "и в не на что с по как это из он к но для был также года от",
    "uk": "і в не на що з та як це до він у але для був також року від",
    "ar": "في من على إلى أن عن مع التي الذي هذا قال بعد",
    "fa": "در به از که را این است با برای آن شد کرد",
}
# These stand in names as well ("Frenkie de Jong", "van der Sar"), so they count only before an ordinary word.
PARTICLES = frozenset("de del della di da das dos du des der den el la las le les los von zu y e o".split())
LANGUAGES_OF: dict[str, list[str]] = {}
for _language, _words in FUNCTION_WORDS.items():
    for _word in _words.split():
        LANGUAGES_OF.setdefault(_word, []).append(_language)
# Keyed by the first word of a letter's Unicode name.
LANGUAGE_OF_SCRIPT = {"CJK": "zh", "HANGUL": "ko", "GREEK": "el", "HEBREW": "he", "THAI": "th", "DEVANAGARI": "hi"}
NO_CLAIM = frozenset({"", "en", "eng", "english", "und", "mul", "zxx", "unknown", "auto", "none"})
WORD = re.compile(r"[^\W\d_]+")
# Web addresses, and phrases that English has borrowed whole.
NO_EVIDENCE = re.compile(r"(?:https?://|www\.)\S+|\b(?:de facto|de jure|en route|en masse|à la|et al|d['’]état)\b")


def foreign_language(text: str, declared: str | None) -> str | None:
    """The language of a text that is not English, else None. The text overrules a wrong `declared` language."""
    middle = max(0, (len(text) - GLANCE) // 2)
    if len(ENGLISH.intersection(text[middle : middle + GLANCE].lower().split())) >= PLAINLY_ENGLISH:
        return None
    claim = WORD.match(declared or "")
    if not claim or claim[0].lower() in NO_CLAIM:
        declared = None

    if not declared and len(text) < GLANCE and text.isascii() and _is_too_short_to_tell(text):
        return None
    if len(text) > 3 * SAMPLE:
        text = f"{text[:SAMPLE]} {text[middle : middle + SAMPLE]} {text[-SAMPLE:]}"
    text = NO_EVIDENCE.sub(" ", text)
    words = WORD.findall(text)
    english = sum(word.lower() in ENGLISH for word in words)
    # Capitalised words are left out: they are names, as in "Los Angeles" and "Les Bleus".
    foreign = [
        word
        for word, after in pairwise([*words, ""])
        if word in LANGUAGES_OF and (word not in PARTICLES or (after.islower() and after not in PARTICLES))
    ]
    language = _commonest([language for word in foreign for language in LANGUAGES_OF[word]])
    evidence = [word for word in foreign if language in LANGUAGES_OF[word]]
    if evidence:  # accents alone would make an English menu French
        evidence += [word for word in words if word.islower() and not word.isascii() and word not in LANGUAGES_OF]

    enough = max(FOREIGN_MARGIN * english, FOREIGN_SHARE * len(words))
    if len(set(evidence)) >= MIN_FOREIGN_WORDS and len(evidence) >= enough:
        return declared or language
    if english > FOREIGN_SHARE * len(words):
        return None
    if by_script := _language_by_script(text):
        return declared or by_script
    if not english and len({word for word in words if word.islower()}) >= MIN_UNKNOWN_WORDS:
        return declared or UNDETERMINED
    return declared


def _is_too_short_to_tell(text: str) -> bool:
    """As most headlines are, which spares them the counting."""
    words = WORD.findall(text)
    return len(words) < MIN_UNKNOWN_WORDS and len(LANGUAGES_OF.keys() & words) < MIN_FOREIGN_WORDS


def _language_by_script(text: str) -> str | None:
    """The likely language of a text whose letters are mostly not Latin."""
    if text.isascii():
        return None
    scripts: Counter[str] = Counter()
    for letter, count in Counter(text).items():
        if letter.isalpha():
            scripts[unicodedata.name(letter, "").partition(" ")[0]] += count
    if 2 * scripts["LATIN"] >= scripts.total():
        return None
    if scripts["HIRAGANA"] or scripts["KATAKANA"]:
        return "ja"
    return LANGUAGE_OF_SCRIPT.get(scripts.most_common(1)[0][0], UNDETERMINED)


def _commonest(items: list[str]) -> str:
    return Counter(items).most_common(1)[0][0] if items else UNDETERMINED
