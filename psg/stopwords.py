"""Words that say nothing about a paper's subject."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


COMMON_WORDS = {
    "english": word_set("the of and to is that for with we this are by"),
    "french": word_set("le la les des et une est dans pour nous du sur"),
    "german": word_set("der die das und ist von mit wir den eine für zu"),
    "spanish": word_set("el los las del que una para con por se es y"),
    "portuguese": word_set("os do da dos uma para com em não foi são ao"),
    "italian": word_set("il di che della per gli nel sono delle è dei"),
    "russian": word_set("и в на не что для по из как при это мы"),
}

STOP_WORDS = frozenset().union(*COMMON_WORDS.values()) | word_set(
    """
    a about above across after again against al all almost along already also although always am among an another any
    as at be because been before being below between both but can cannot could did do does doing done down due during
    each eg either et etc even ever every few fig figure first from further get given had has have having he hence her
    here his how however i ie if in into it its itself just least less like made make many may me might more moreover
    most much must my namely neither no nor not now off often on once one only onto or other others otherwise our ours
    out over own per rather respectively same second several shall she should since so some still such table than their
    them themselves then there thereby therefore these they those though three through thus too two under unless until
    up upon us use used uses using very via was well were what when where whereas whether which while who whose why will
    within without would yet you your
    à afin ainsi alors au aussi autre autres aux avec avons ce cela celle celui ces cet cette comme de donc dont elle
    elles en entre être été fait ils leur leurs lors mais même ne nos notre ont ou où par pas peut plus qu qui sa sans
    ses si soit son sont tous tout très un
    aber als auch auf aus bei dass dem des diese dieser durch ein einem einen einer im kann nach nicht oder sich sie
    sind über um werden wie wird wurde zum zur
    como entre esta este más sin sobre su sus
    а был были его же за или их к от с также то у
    """
)
