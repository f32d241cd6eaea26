"""Made-up words. At the detector's size text is texture, and only a heading or a label can be told by its shape."""

from random import Random

from psg.stopwords import COMMON_WORDS

SYLLABLES = "an be com da el fi gen ho in ju ka lo man ne or pre qui ra sta ti un ver wa ly tion ment ing".split()  # noqa: SIM905
PLACES = (
    "University",
    "University of",
    "Department of",
    "Institute",
    "Laboratoire",
    "Université de",
    "Research",
    "Lab",
)
# Headings of an abstract, of keywords and of a first section; labels of a figure and of a table.
LANGUAGES = {
    "english": ("Abstract", "Keywords", "Introduction", "Figure", "Table"),
    "french": ("Résumé", "Mots-clés", "Introduction", "Figure", "Tableau"),
    "german": ("Zusammenfassung", "Schlüsselwörter", "Einleitung", "Abbildung", "Tabelle"),
    "spanish": ("Resumen", "Palabras clave", "Introducción", "Figura", "Tabla"),
}
PARTS = ("Background", "Methods", "Results", "Conclusions")


def _word(random: Random) -> str:
    return "".join(random.choices(SYLLABLES, k=random.randint(2, 4)))


def _name(random: Random) -> str:
    given = _word(random)[: random.randint(3, 8)].title()
    given = random.choice([given, given, given, f"{given[0]}.", f"{given} {_word(random)[0].upper()}."])
    return f"{given} {_word(random)[: random.randint(2, 10)].title()}"


def token(kind: str, language: str, random: Random) -> str:
    """One unit of a kind of text, with what parts it from the next."""
    word = random.choice(sorted(COMMON_WORDS[language])) if random.random() < 0.38 else _word(random)
    mark = random.choice(["¹", "²", "¹ ³", "*", "²*", "†", "¹˒²"])
    match kind:
        case "names":
            return _name(random) + random.choice([", "] * 4 + [" and "])
        case "marked names":
            return f"{_name(random)}{mark}, "
        case "spaced names":
            return f"{_name(random)}{mark * (random.random() < 0.6)}      "
        case "capital names":
            return f"{_name(random).upper()}, "
        case "address":
            place = random.choice([random.choice(PLACES), word.title(), _word(random).title(), word.upper()[:4]])
            return place + random.choice([" ", " ", " ", ", ", ", ", f" {random.randrange(99999)} "])
        case "marked addresses":
            return (
                f"{random.choice('¹²³†')}{random.choice(PLACES)} {_word(random).title()}{random.choice([', ', '    '])}"
            )
        case "mail":
            return (
                f"{_word(random)}{random.choice(['.', ',', '@', '@'])}{_word(random)[:5]}{random.choice(['.edu ', ''])}"
            )
        case "title":
            return (word.title() if len(word) > 4 else word) + " "
        case "capitals":
            return word.upper() + " "
        case "numbers":
            return f"{random.uniform(0, 99):.{random.randint(1, 2)}f} "
        case "formula":
            return f"{word[0]}{random.choice(['(x)', '²', '', '(i, j)', '[t]'])} {random.choice('=+-×/<')} "
    return word + random.choice([""] * 22 + [",", ",", ".", f" ({random.randrange(99)})"]) + " "
