import re

import pytest


def parse(marked):
    """The text, and for each [phrase|label] its range and label."""
    text, found = "", []
    for plain, phrase, label in re.findall(r"([^\[]*)(?:\[([^|]*)\|(\w*)\])?", marked):
        text += plain
        if phrase:
            found.append((len(text), len(text) + len(phrase), label))
            text += phrase
    return text, found


def check(analyser, marked):
    """Phrases share a chain exactly where they share a label. One with no label must stand for no name."""
    text, expected = parse(marked)
    analysis = analyser.analyse(text)
    chains = {(name.start, name.end): name.chain for name in analysis.names}
    for reference in analysis.references:
        end = analysis.offsets[reference.last - 1] + len(analysis.words[reference.last - 1])
        chains[analysis.offsets[reference.first], end] = reference.chain
    labels = {None: ""}
    found = [(text[start:end], labels.setdefault(chains.get((start, end)), label)) for start, end, label in expected]
    assert found == [(text[start:end], label) for start, end, label in expected]
    assert len(set(labels.values())) == len(labels)


@pytest.mark.parametrize(
    "marked",
    [
        "[Quillfeather|a] resigned on Tuesday. [Odalys Quillfeather|a] had run the bakery for years.",
        "[Tesla Varnholt|a], 9, won the spelling contest. [Tesla|a] said she had practised.",
        "[William J. Halvesk|a] spoke first. Later [Bill Halvesk|a] and [W. Halvesk|a] were both listed as the author.",
        "[Abdul Rahim Noor|a] was the police chief. On Monday [Abdul Rahim|a] said he would go.",
        "[Lumora Holdings Inc.|a] reported a loss. Shares of [Lumora|a] fell.",
        "[Hanover Widget Co|a] split its stock. Holders of record gain a share, [Hanover|a] said.",
        "[J.P. Halvesk and Co Inc|a] reported a loss. Analysts expect [Halvesk|a] to recover.",
        "The [Bank of France|a] cut its rate. The [Bank|a] gave no reason.",
        "The [Victorian Corporate Affairs Commission|a], [CAC|a], closed the broker.",
        "The [Securities and Exchange Commission|a] wants more staff, so that the [SEC|a] can do more.",
        "[Ann Halvesk|a] sings. [Halvesk|a] grew up near [Tobin Halvesk|b], a baker. In 2001 [Halvesk|a] left.",
        "The [Buffalo Bills|a] won again. The [Bills|a] now lead the division.",
        "The [Wessex Harbour Office|a] ([WHO|a]) closed the quay. The [WHO|a] said repairs would take a week.",
        "The [European Central Bank|a] raised rates. The [ECB|a] gave no reason.",
        "[Hurricane Zelmira|a] hit the coast. The damage from [Zelmira|a] was slight.",
        "Prices rose in the [U.S.|a] on Monday and fell in the [US|a] on Friday.",
    ],
)
def test_short_and_long_names_share_a_chain(analyser, marked):
    check(analyser, marked)


@pytest.mark.parametrize(
    "marked",
    [
        "[George Washington|a] never lived in [Washington|b], the capital.",
        "[Tobin Halvesk|a] and [Mirela Halvesk|b] were charged on Monday.",
        "[Tobin Halvesk|a] and his wife [Mary Halvesk|b] spoke. Mrs [Halvesk|b] wept, and then [Halvesk|a] said no.",
        "On Monday [Halvesk|a]'s father, [Tobin Halvesk|b], said the trial was unfair.",
        "In 1990 [Oskvarden|a] was married to [Mary Oskvarden|b].",
        "[Lumora Systems Inc.|a], a subsidiary of [Lumora|b], reported a loss.",
        "[Daniel Oskvarden|a] thanked [Daniela Oskvarden|b] on Monday.",
        "[Tobin Halvesk|a] was succeeded by [Tobin Halvesk Jr.|b] last year.",
        "[BUFFALO|a], N.Y. (AP) - The [Buffalo Bills|b] and the [Buffalo Sabres|c] will share a stadium.",
        "[Houston Widget Inc|a] opened a plant in [Houston|b] on Monday.",
        "[Japan Widget Co|a] sells little to [Japan|b] itself.",
        "[Halvesk Motor Co|a] was sold on Monday. Mr [Halvesk|b] said he was sad.",
        "[Bank of America|a] has branches all over [America|b].",
        "The [White House|a] sent the bill to the [House|b] on Monday.",
    ],
)
def test_namesakes_stay_apart(analyser, marked):
    check(analyser, marked)


def test_a_chain_is_headed_by_its_fullest_name(analyser):
    [chain] = analyser.analyse("The WHO said so. The Wessex Harbour Office (WHO) runs the quay.").chains
    assert chain.head.text == "Wessex Harbour Office"


@pytest.mark.parametrize(
    "marked",
    [
        "[Mirela Oskvarden|a] joined the choir. [She|a] lives in Lyon. [Her|a] neighbour Tobin Halvesk repairs clocks.",
        "[Mary Halvesk|a] met [John Oskvarden|b] on Monday. [He|b] thanked [her|a].",
        "[John Oskvarden|a] is a baker. [Peter Halvesk|b] praised [him|a].",
        "[Mary Halvesk|a] opened the show. [He|] was late.",
        "John Oskvarden was robbed. A man was arrested, and [he|] confessed.",
        "[Lumora Inc.|a] said [it|a] would close [its|a] plant.",
        "NATO said Hungary had raised [its|] spending.",
        "John Oskvarden spoke and he left. But [Peter Halvesk|a] has always said that [he|a] would stay.",
        "Lumora Inc. reported a loss. [It|] is unclear whether jobs will go.",
        "[Lumora Inc.|a] reported a loss, Reuters said. [The Seattle-based company|a] employs 300 people.",
        "[John Oskvarden|a] won the race. [The 47-year-old|a] lives in Lyon.",
        "The singer [Mary Halvesk|a] met Peter Oskvarden. [The singer|a] was born in Lyon.",
        "[Mary Halvesk|a], a novelist, thanked Jane Oskvarden. [The novelist|a] was born in Lyon.",
        "The University of Helsinki hired staff. [The company|] declined to comment.",
        "Lumora Inc. was sold. [The parent company|] is in debt.",
        "Floods hit [Brazil|a] on Monday. [The country|a] has asked for help.",
    ],
)
def test_pronouns_and_nominals(analyser, marked):
    check(analyser, marked)
