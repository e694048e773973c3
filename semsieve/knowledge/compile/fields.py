"""Broad fields, which tie together what WordNet keeps apart: an illness, a drug and a nurse all belong to medicine."""

from semsieve.knowledge.compile.wordnet import NOUN, WordNet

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
    "economics": "economy, economist, economic process, economic condition, economic policy, tax, commerce, finance",
    "education": (
        "educational institution, educator, student, academic degree, exam, curriculum, school#2, education#2, "
        "university, university#2, college"
    ),
    "entertainment": "entertainer, show#3, show business, film maker, celebrity, theater",
    "finance": (
        "financial institution, assets, liabilities, medium of exchange, investor, financier, stock exchange, "
        "security#4, interest rate, stockbroker, insurance, income, financial loss"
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


def field_names(wordnet: WordNet) -> dict[int, str]:
    """The name of each field, by its synset."""
    return {_synset(field, wordnet): field.partition("#")[0] for field in _FIELDS}


def field_members(wordnet: WordNet) -> list[tuple[int, int]]:
    """Pairs of a synset and the synset of its field. A field is a member of itself."""
    return [
        (_synset(member, wordnet), _synset(field, wordnet))
        for field, members in _FIELDS.items()
        for member in (field, *members.split(", "))
    ]


def _synset(noun: str, wordnet: WordNet) -> int:
    lemma, _, rank = noun.partition("#")
    return next(sense.synset for sense in wordnet.senses[lemma] if sense.pos == NOUN and sense.rank == int(rank or 1))
