"""Sentence-level attacks by rule. The strength is the share of sentences that are touched."""

import re
from collections.abc import Callable
from itertools import pairwise
from random import Random

from lemminflect import getAllInflections, getAllLemmas

from train.attacks.places import WORD, Attack, cased_like, choose, sentences, splice

_PAST = {"is": "was", "am": "was", "are": "were", "has": "had", "have": "had", "does": "did"} | {
    **{"do": "did", "will": "would", "can": "could", "may": "might", "cannot": "could not"}
}
_PRESENT = {"was": "is", "were": "are"}
_SINGULAR, _PLURAL = ("he", "she", "it", "this"), ("i", "we", "you", "they")
_BEFORE_INFINITIVES = ("to", "not", "would", "could", "should", "might", "must", "did", "let")
_BEFORE_NOUNS = ("a", "an", "the", "my", "your", "his", "her", "its", "our", "their", "of", "free")
_JOINT = re.compile(r";\s+|,\s+(?=(?:and|but|so|yet|while|which|because|although)\s)")
_CLAUSE_WORDS = 4


def _rewriting(rewrite: Callable[[str], str]) -> Attack:
    def attack(text: str, rate: float, random: Random) -> str:
        spans = sentences(text)
        changes = [(a, b, new) for a, b in spans if (new := rewrite(text[a:b])) != text[a:b]]
        return splice(text, choose(changes, rate * len(spans), random))

    return attack


def _other_tense(sentence: str) -> str:
    """Present verbs go into the past. A sentence without any comes into the present."""
    words = list(WORD.finditer(sentence))
    pairs = list(zip(words, ["", *(each[0].lower() for each in words)], strict=False))
    for shift in (_to_past, _to_present):
        changes = [
            (*word.span(), cased_like(word[0], new))
            for word, before in pairs
            if before not in (*_BEFORE_INFINITIVES, *_BEFORE_NOUNS, "will", "can", "may")
            and (new := shift(word[0].lower(), before))
        ]
        if changes:
            return splice(sentence, changes)
    return sentence


def _to_past(word: str, before: str) -> str | None:
    if word in _PAST:
        return _PAST[word]
    forms, is_only_a_verb = _verb_forms(word)
    third = word in forms.get("VBZ", ()) and (is_only_a_verb or before in _SINGULAR)
    plain = word in forms.get("VBP", ()) and before in _PLURAL
    return forms["VBD"][0] if (third or plain) and "VBD" in forms else None


def _to_present(word: str, before: str) -> str | None:
    if word in _PRESENT:
        return "am" if before == "i" else _PRESENT[word]
    forms, _ = _verb_forms(word)
    tag = "VBZ" if before in _SINGULAR else "VBP" if before in _PLURAL else ""
    return forms[tag][0] if word in forms.get("VBD", ()) and tag in forms else None


def _verb_forms(word: str) -> tuple[dict[str, tuple[str, ...]], bool]:
    lemmas = getAllLemmas(word)
    forms = getAllInflections(lemmas["VERB"][0], "VERB") if "VERB" in lemmas else {}
    return forms, "NOUN" not in lemmas


def _split(sentence: str) -> str:
    """At the joint of two clauses that lies nearest the middle."""
    joints = [
        each
        for each in _JOINT.finditer(sentence)
        if min(len(part.split()) for part in (sentence[: each.start()], sentence[each.end() :]))
        >= _CLAUSE_WORDS
    ]
    if not joints:
        return sentence
    joint = min(joints, key=lambda each: abs(each.start() - len(sentence) / 2))
    rest = re.sub(r"^which\b", "this", sentence[joint.end() :])
    return f"{sentence[: joint.start()]}. {cased_like('A', rest)}"


tense = _rewriting(_other_tense)
splitting = _rewriting(_split)


def reordering(text: str, rate: float, random: Random) -> str:
    """Moves each chosen sentence into another one's place."""
    spans = [(a, b) for a, b in sentences(text) if text[b - 1] in '.!?"\u201d']
    chosen = choose(spans, rate * len(spans), random)
    random.shuffle(chosen)
    moved = zip(chosen, chosen[1:] + chosen[:1], strict=True)
    return splice(text, sorted((*place, text[a:b]) for place, (a, b) in moved))


def fusion(text: str, rate: float, random: Random) -> str:
    """Joins neighbours within a paragraph. Each join touches two sentences."""
    spans = sentences(text)
    joints = [
        (end - 1, word)
        for (_, end), (start, _) in list(pairwise(spans))[random.randrange(2) :: 2]
        if text[end - 1] == "."
        and "\n" not in text[end:start]
        and (word := WORD.match(text, start))
    ]
    changes = []
    for stop, word in choose(joints, rate * len(spans) / 2, random):
        is_name = re.search(rf"[a-z,] {word[0]}\b", text) or word[0].startswith(("I'", "I\u2019"))
        opening = word[0] if is_name or word[0] == "I" else word[0][0].lower() + word[0][1:]
        link = ", " if opening in ("and", "but", "so", "yet") else random.choice([", and ", "; "])
        changes.append((stop, word.end(), link + opening))
    return splice(text, changes)
