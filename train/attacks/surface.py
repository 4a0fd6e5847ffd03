"""The RAID benchmark's attacks on a text's surface: articles, numbers, spaces and spelling."""

import re
from random import Random

from train.attacks.places import WORD, choose, replacing_words, sentences, splice

_ARTICLE = re.compile(r"(?<= )(?:a|an|the) ")
_NUMBER = re.compile(r"\d+")
_TO_BRITISH = {
    r"^(\w*(?:col|fav|hon|lab|behavi|neighb|flav|hum|harb|rum|endeav))or"
    r"(s|ed|ing|ites?|able|hoods?|ful)?$": r"\1our\2",
    r"^(\w{3,}[^aeios]|\w+[ae]s)iz(e|es|ed|er|ers|ing|ation|ations)$": r"\1is\2",
    r"^(\w+l)yz(e|es|ed|ing)$": r"\1ys\2",
    r"^(cent|theat|fib|lit|kilomet|centimet)er(s?)$": r"\1re\2",
    r"^(def|off|pret)ense(s?)$": r"\1ence\2",
    r"^(travel|cancel|label|model|fuel|counsel|signal)(ed|ing|er|ers|or|ors)$": r"\1l\2",
    r"^(catal|dial|anal)og(s?)$": r"\1ogue\2",
    r"^gray$": "grey",
    r"^mom(s?)$": r"mum\1",
    r"^math$": "maths",
    r"^skeptic(\w*)$": r"sceptic\1",
}
# Each is the misspelling, after the right spelling.
_MISSPELLINGS = """
    accommodate:accomodate achieve:acheive across:accross address:adress again:agian
    although:altough argument:arguement basically:basicly because:becuase before:befor
    beginning:begining believe:beleive benefit:benifit business:buisness calendar:calender
    coming:comming community:comunity completely:completly conscious:concious decision:descision
    definitely:definately development:developement different:diffrent disappear:dissapear
    environment:enviroment especially:especialy essential:essencial existence:existance
    experience:experiance familiar:familar finally:finaly foreign:foriegn forward:foward
    friend:freind friends:freinds further:futher government:goverment happened:happend
    immediately:immediatly important:importent independent:independant interesting:intresting
    knowledge:knowlege library:libary lose:loose necessary:neccessary noticeable:noticable
    occurred:occured opinion:oppinion opportunity:oppurtunity people:poeple piece:peice
    possible:possable probably:probaly really:realy receive:recieve recommend:reccomend
    remember:rember separate:seperate should:shoud similar:similiar something:somthing
    success:sucess surprise:suprise than:then their:thier there:their through:throught
    together:togather tomorrow:tommorow too:to truly:truely until:untill usually:usualy
    whether:wether which:wich while:whlie would:woud writing:writting your:you're
"""
_MISSPELT = dict(pair.split(":") for pair in _MISSPELLINGS.split())


def articles(text: str, rate: float, random: Random) -> str:
    """Drops articles, up to that share of all words."""
    chosen = choose(list(_ARTICLE.finditer(text)), rate * len(WORD.findall(text)), random)
    return splice(text, [(*each.span(), "") for each in chosen])


def numbers(text: str, rate: float, random: Random) -> str:
    """Changes the last digit of numbers, up to that share of all words."""
    chosen = choose(list(_NUMBER.finditer(text)), rate * len(WORD.findall(text)), random)
    digits = (str((int(each[0][-1]) + random.randrange(1, 10)) % 10) for each in chosen)
    return splice(text, [(x.end() - 1, x.end(), n) for x, n in zip(chosen, digits, strict=True)])


def whitespace(text: str, rate: float, random: Random) -> str:
    """Doubles that share of the spaces."""
    spaces = [at for at, each in enumerate(text) if each == " "]
    return splice(text, [(at, at, " ") for at in choose(spaces, rate * len(spaces), random)])


def paragraphs(text: str, rate: float, random: Random) -> str:
    """Starts a new paragraph after that share of the sentences."""
    spans = sentences(text)
    ends = [end for _, end in spans[:-1] if text[end] == " "]
    return splice(text, [(at, at + 1, "\n\n") for at in choose(ends, rate * len(spans), random)])


def _in_british(word: str, _: str) -> list[str]:
    matches = ((re.match(old, word.lower()), new) for old, new in _TO_BRITISH.items())
    return [match.expand(new) for match, new in matches if match]


british = replacing_words(_in_british)
misspelling = replacing_words(
    lambda word, _: [_MISSPELT[word.lower()]] if word.lower() in _MISSPELT else []
)
