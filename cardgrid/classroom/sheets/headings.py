"""What the words of a heading suggest, in English and French, and as the kit itself writes them."""

import re
import unicodedata
from functools import cache

from cardgrid.i18n import LANGUAGES, Language, say, speaking

_MEASURES = (  # headings that nobody has for a name
    r"dates?|time|heure|timestamp|horodateur|duree( min)?|duration( min)?|minutes|remarks?"
    r"|remarques?|comments?|commentaires?|observations?|id|unnamed \d+|moyennes?|moy|mean|average"
    r"|avg|minimum|maximum|ecart|difference|position|classement|doubled?"
)
# What a heading or a row's label means, written without accents and in lower case.
_KEYWORDS = {
    "round": r"(no? ?|numero )?(de )?(rounds?|manches?|tours?|hands?|turns?|rnd|rd)( no?| number)?"
    r"|no?|num|numero|nr|number|#|(rounds?|manches?) (players?|joueurs?)"
    r"|(players?|joueurs?) (rounds?|manches?)",
    "game": r"(games?|parties?|tables?|groupe?s?|match)( no?| number| id)?",
    "player": r"players?( names?)?|joueu(r|se)s?|(first )?names?|(pre)?noms?( du joueur)?"
    r"|eleves?|students?",
    "score": r"(round )?(scores?|points?|pts?)",
    "total": r"(.* )?(totals?|totaux|subtotal|cumul\w*|sum|somme)( .*)?|tot|σ"
    r"|(score )?final( score)?|resultats?|results?",
    "closer": r"closer|closed( by)?|who closed|ended by|(qui a )?(ferme|fini|termine)( par)?"
    r"|fermeur|finisseur|cloture",
    "other": rf"{_MEASURES}|jour|day|notes?|classe?|age|ranks?|rang|place|winners?|gagnante?s?"
    r"|vainqueur|dealer|donneur",
}


def keyword(text: str) -> str | None:
    """Which kind of heading it is, if any: a key of `_KEYWORDS`."""
    words = plain(text[:80])
    french = not re.search(r"[^\W\da-z_àâçéèêëîïôùûºσ]", text[:80].lower())  # Åge is not "âge"
    usual = (k for k, pattern in _KEYWORDS.items() if french and re.fullmatch(pattern, words))
    return _exported(tuple(LANGUAGES.items())).get(words) or next(usual, None)


def suggested(text: str) -> set[str]:
    """The kinds that its words suggest: "game" and "other" for "game_id" or "PartieID"."""
    return {kind for word in _words(text) if len(word) > 1 and (kind := keyword(word))}


def is_never_a_name(text: str) -> bool:
    """True for "Total", "Date" or "hand_id"; not for "Hand" or "Day", who may be people."""
    words, kinds = _words(text), suggested(text)
    measure = any(re.fullmatch(_MEASURES, plain(word)) for word in words)
    return measure or "total" in kinds or (len(words) > 1 and bool(kinds & {"round", "game"}))


def without_score_word(text: str) -> str:
    """The name in "Ines Score", "Score de Zoé", "points_ana" or "Bo (pts)"."""
    word = "(?:scores?|points?|pts?)"
    shapes = rf"{word}[ _:-]+(?:de |of |d['’])?(.+)|(.+?)(?:['’]s)?[ _:(-]+{word}\)?"
    found = re.fullmatch(shapes, text, re.IGNORECASE) if len(text) <= 80 else None
    return found[1] or found[2] if found else text


def _words(text: str) -> list[str]:
    """A heading's words. A sentence is no heading."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:80]))
    return words if len(words) <= 5 else []


def plain(text: str) -> str:
    """The words alone, in lower case and without accents: "N° de Manche :" is "n de manche"."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[\w#]+", "".join(letters).lower().replace("_", " ")))


@cache
def _exported(languages: tuple[tuple[str, Language], ...]) -> dict[str, str]:
    """The headings of the kit's own sheets, in every language that it speaks."""
    found: dict[str, str] = {}
    for lang, _ in languages:
        with speaking(lang):
            found |= {
                plain(say("Game")): "game",
                plain(say("Round")): "round",
                plain(say("Player")): "player",
                plain(say("Score")): "score",
                plain(say("Closer")): "closer",
                plain(say("Total")): "total",
            }
    return found
