"""Broad fields, which tie together what WordNet keeps apart: an illness, a drug and a nurse all belong to medicine."""

from semsieve.knowledge.compile.lexicons.wordnet import WordNet

# Model-labelled. Each field lists the nouns whose hyponyms belong to it. A number picks a sense other than the first.
_FIELDS = {
    "agriculture#2": "farmer, farm, farm machine, crop#2, livestock, fertilizer, farmland#2",
    "art#2": "art, artist, art gallery, artistic movement",
    "astronomy": (
        "celestial body, spacecraft, astronaut, astronomer, constellation#2, galaxy#3, spaceflight, telescope"
    ),
    "biology": "cell#2, gene, nucleic acid, protein, organic process, biologist, microorganism",
    "chemistry": "chemical, chemical compound, chemical element, chemical process, chemist",
    "commerce": (
        "business, businessperson, mercantile establishment, commodity, customer, market, market#2, advertisement"
    ),
    "computing": (
        "computer, software, computer network, computer user, computer file, peripheral, computer memory unit, "
        "programming language, web site, memory device, database, computer science"
    ),
    "crime": "criminal, policeman, police, correctional institution, prisoner",
    "economics": (
        "economy, economist, economic process, economic condition, economic policy, economic theory, tax, commerce, "
        "finance, unemployment, price index, productivity#2, monopoly, subsidy, demand#2, supply#2, "
        "gross domestic product"
    ),
    "education": (
        "educational institution, educator, student, academic degree, exam, curriculum, school#2, education#2, "
        "university, university#2, college"
    ),
    "entertainment": "entertainer, show#3, show business, film maker, celebrity, theater",
    "finance": (
        "financial institution, assets, liabilities, medium of exchange, investor, financier, stock exchange, "
        "security#4, interest rate, stockbroker, insurance, income, financial loss, "
        "investing, derivative#3, exchange rate, financial gain, bankruptcy#2, accounting#3, audit, accountant, banking"
    ),
    "law": "lawyer, judge, court, legal proceeding, law#2, litigant, jury, legal right",
    "medicine#3": (
        "ill health, symptom, medicine#2, medical care, medical procedure, health professional, patient, "
        "medical building, medical instrument, medical science, mental disorder, sick person"
    ),
    "military": "military unit, military service, military action, serviceman, weapon, weaponry, military vehicle",
    "music": "musician, musical instrument, musical organization",
    "politics#2": (
        "politician, political party, election, legislature, head of state, government, political orientation, "
        "diplomat, political system, political campaign"
    ),
    "religion": (
        "religion#2, religious person, spiritual leader, deity, place of worship, religious ceremony, sacred text"
    ),
    "sport": (
        "athlete, athletic game, sports equipment, team, athletic contest, tournament, stadium, coach, league, "
        "champion, playing field#2, match#2"
    ),
    "transport#3": "motor vehicle, public transport, aircraft, ship, road, airfield, railway, passenger",
}
# Model-labelled. Sememes that their usage alone would not earn: economics, recent life and the classes of grammar.
EXTRA_SEMEMES = """
    bank#2, central bank, bond#2, security#4, stock, loan, credit#2, interest#4, interest rate, inflation, insurance,
    investing, profit, financial loss, budget, audit, accounting#3, exchange rate, trade, market, economic policy,
    mortgage, bankruptcy#2, subsidy, pension, unemployment, demand#2, supply#2, risk#2, lease#2, takeover#2,
    derivative#3, index#2, tariff, monopoly, economic condition, economic process, poverty, productivity#2, competition,
    regulation#6, artificial intelligence, cellphone, database, email, computer game, cryptography, pollution, vaccine,
    function word, pronoun, conjunction#3, preposition, particle#3, interjection, classifier#2, determiner#2,
    auxiliary verb, adverb#2, surname
"""


def field_names(wordnet: WordNet) -> dict[int, str]:
    """The name of each field, by its synset."""
    return {wordnet.find(field): field.partition("#")[0] for field in _FIELDS}


def field_members(wordnet: WordNet) -> list[tuple[int, int]]:
    """Pairs of a synset and the synset of its field. A field is a member of itself."""
    return [
        (wordnet.find(member), wordnet.find(field))
        for field, members in _FIELDS.items()
        for member in (field, *members.split(", "))
    ]
