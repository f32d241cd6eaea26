"""People's names out of a line of a byline: no marks, degrees, e-mail addresses or affiliations."""

import re
from collections.abc import Container

from psg.page import RAISED_END, RAISED_START
from psg.stopwords import word_set
from psg.words import UNSPACED

# A capital at the end of a name is a mark in a symbol font.
MARK = re.compile(
    f"(?:(?<=[a-z]{{2}})|(?<=[A-Z][a-z]))(?<!Gmb)(?:[A-Z]{{1,2}}|@)(?![^\\s,{RAISED_START}])|{RAISED_START}[^{RAISED_END}]*{RAISED_END}|\\d+|[*∗†‡§¶⋆★#♯♭♮♠♣♦♢♡♥◦∘•·⋄◊∥‖✉☯¤⊕⊗△▽\ufffd⁰¹²³⁴⁵⁶⁷⁸⁹+^$]+"
)
LOST_ACCENT = re.compile(r"(?<=[^\W\d])\ufffd(?=[a-z]{2})")
PARTED_NAME = re.compile(
    r"((?:^|,\s|\band\s)[A-Z][a-z]+)\t(?=[A-Z]\.|[A-Z][a-z]+(?:,|$))"
)  # by a space that was set wide
EMAIL = re.compile(r"[{\[][^}\]]*[}\]] ?@\S*|[^\s,]+ ?@ ?[\w-]+\.\S+|https?://\S+")
BRACKETS = re.compile(r"\[[^\]]*\]|\((?![A-Z][a-z]+\) [A-Z])[^)]*\)")
DEGREE = re.compile(
    r"\b(?:(?:(?:Graduate |Student |Senior |Life |Associate )*(?:Member|Fellow)|MEMBER|FELLOW)\b,? ?(?:IEEE|ACM"
    r"|OSA|SPIE)?|IEEE"
    r"|Ph\.? ?D|D\.?Phil|Pharm\.?D|M\.?(?:A\.)?Sc|B\.?Sc|D\.?Sc|MPH|MBBS|MBChB|DDS|DMD|DVM|MDS|BDS|MBA|MSN|MHS"
    r"|FRC[A-Z]+|MRC[A-Z]+|FAC[A-Z]+)\b\.?"
    r"|(?:(?<=,)|(?<=, ))(?:M\.? ?D|M\.?S|M\.?A|B\.?S|B\.?A|R\.?N|R\.?D|P\.?T|D\.?O)\b\.?(?! [A-Z][a-z])"
    r"|\b(?:Prof(?:essor)?|Dr|Mrs?|Ms)\b\.? |^(?:[Bb][yY]|Authors?:) |\bet al\b\.?|\b(?:iD|ID)\b"
)
SEPARATOR = re.compile(
    r"[,;\t|，、；&]|(?<![^\s,])(?:and|AND|And|et|und|y|и|with|on behalf of|for(?= the ))(?![^\s,])| [–—.Æ-] | Æ$"
    r"| \.$| {4,}"
)
SUFFIX = re.compile(r"(?:Jr|Sr|II|III|IV)\.?")
INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?){1,4}|[A-Z]{1,2}")
TWO_SYLLABLES = re.compile(r"[B-DF-HJ-NP-TW-Z][AEIOU] [B-DF-HJ-NP-TW-Z][AEIOU]")  # LI WU, who has no initials
NAME_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f.'’()–-])+")
PARTICLES = word_set(
    "al bin da dal das de degli dei del della den der des di do dos du e el i ibn la las le los ten ter ul ur van "
    "von zu"
)
UNSPACED_NAME = re.compile(f"[{UNSPACED}\uac00-\ud7af]{{2,5}}|[{UNSPACED}]{{1,3}} [{UNSPACED}]{{1,3}}")
GROUP = re.compile(
    r"(?:[Tt]he )?[A-Z\d].*\b(?:Consortium|Collaboration|Investigators|Collaborators|Collective|Initiative"
    r"|(?:Study|Working) Group|Team)\b.{0,30}"
)
INSTITUTION = re.compile(
    r"\b(?:univ|institu|istitut|inst\b|depart|dept\b|départ|dipartim|facult|school(?!er)|colleg|academ|laborat|labs?\b|cent(?:er|re|ro)"
    r"|hospital|clinic|research|scien|technolog|techni|tech\b|engineer|comput|informat|mathemat|statisti|physics|chemi"
    r"|biolog|medic|pharma|electr|robotic|intelligen|system|division|group\b|program|corp|company|inc\b|ltd\b|llc\b|gmbh"
    r"|foundation|national|international|ministry|politec|polytech|[ée]cole|[ée]quipe|campus|street\b|avenue"
    r"|road\b|prefecture|branch|b\.p\. |s\.a\.s|cedex"
    r"|google|microsoft|facebook|amazon|deepmind|adobe|nvidia|ibm\b|intel\b|baidu|tencent|alibaba|huawei|samsung|inria|cnrs"
    r"|ai\b(?<=(?-i:AI))|(?-i:U[KS]A?|MIT|ETH|UC|EPFL|UNC|KAIST|CMU|UCLA|CSAIL)\b|united (?:states|kingdom)|new york"
    r"|hong kong|los angeles|san (?:diego|francisco|jose)|china|germany"
    r"|france\b(?! \w)|preprint|soci[ée]t[éy]|japan|canada|australia|italy|spain|korea|india\b|netherlands"
    r"|switzerland|singapore|brazil|iran\b"
    r"|abstract|correspond|author|editor|received|accepted|published|copyright|e-?mail|key ?words|equal|contribut"
    r"|introduction|article|journal|conference|workshop|proceedings|submi|january|february|september|october|november"
    r"|december|университет|институт)|大学|学院|研究",
    re.I,
)
ANONYMOUS = re.compile(
    r"\banonym(?:ous|e|ized|ised)\b(?! [a-z]{3,} [a-z]{2,} [a-z])|\bpaper id\b|double.blind review|author name\(s\)",
    re.I,
)
FUNCTION_WORD = re.compile(r" (?:of|on|for|in|the|from|by|via|at|is|using) |^the ", re.I)
MOST_WORDS = 6
SHORT_NAME = 8


def is_person(text: str, common: Container[str] = ()) -> bool:
    """`common` holds the words that the paper writes in lower case."""
    if INSTITUTION.search(text) or FUNCTION_WORD.search(text):
        return False
    if UNSPACED_NAME.fullmatch(text):
        return True
    if TWO_SYLLABLES.fullmatch(text):
        return True
    words = text.replace(".", ". ").replace(". -", ".-").split()
    proper = [word for word in words if word.lower() not in PARTICLES or word[0].isupper()]
    spelt = [word for word in proper if not INITIALS.fullmatch(word)]
    if not (2 <= len(proper) <= MOST_WORDS and spelt and all(NAME_WORD.fullmatch(word) for word in words)):
        return False
    capitalized = all(not word[:4].islower() for word in proper)
    return capitalized and not (
        len(spelt) == len(proper) and all(word.lower() in common for word in spelt) and len(text) > SHORT_NAME
    )


def pieces_of(marked: str) -> list[str]:
    """What stands between the separators and marks of a byline."""
    marked = PARTED_NAME.sub(r"\1 ", LOST_ACCENT.sub("", marked))
    text = DEGREE.sub(",", MARK.sub(",", BRACKETS.sub(",", EMAIL.sub(",", marked))))
    text = re.sub(f"(?<=[{UNSPACED}]{{2}}) (?=[{UNSPACED}]{{2,3}} |[{UNSPACED}]{{3}})|\u3000", ",", text)
    pieces: list[str] = []
    for piece in SEPARATOR.split(re.sub(r"[^\w\s.,;|&'’()，、；\u0300-\u036f–—-]", ",", text)):
        piece = re.sub(r"(?<=[a-z]{2})\.$| [a-z]$", "", " ".join(piece.split()).strip("-–—() ")).lstrip(". ")
        if pieces and (
            SUFFIX.fullmatch(piece) or (INITIALS.fullmatch(piece) and "." in piece and " " not in pieces[-1])
        ):
            pieces[-1] = f"{pieces[-1]} {piece}" if SUFFIX.fullmatch(piece) else f"{piece} {pieces[-1]}"
        elif len(piece) > 1:
            pieces.append(piece)
    return pieces


def is_group(text: str) -> bool:
    return GROUP.fullmatch(text) is not None and not re.search(r"\b(?:Univ|Depart|Institut|Research Team|Lab)", text)
