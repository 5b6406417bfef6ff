"""What the words of a heading suggest, in English and French, and as the kit itself writes them."""

import re
import unicodedata
from functools import cache

from cardgrid.i18n import LANGUAGES, Language, say, speaking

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
    "other": r"dates?|jour|day|time|heure|timestamp|horodateur|duree( min)?|duration( min)?|minutes"
    r"|notes?|remarks?|remarques?|comments?|commentaires?|observations?|classe?|age|id|unnamed \d+"
    r"|moyennes?|moy|mean|average|avg|minimum|maximum|ecart|difference|ranks?|rang|place|position"
    r"|classement|winners?|gagnante?s?|vainqueur|dealer|donneur|doubled?",
}


def keyword(text: str) -> str | None:
    """Which kind of heading it is, if any: a key of `_KEYWORDS`."""
    words = plain(text[:80])
    usual = (kind for kind, pattern in _KEYWORDS.items() if re.fullmatch(pattern, words))
    return _exported(tuple(LANGUAGES.items())).get(words) or next(usual, None)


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
