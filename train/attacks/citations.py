"""Citations mark human sources in most corpora, so training adds them to both classes."""

import re
from random import Random


def cite(text: str, rate: float, random: Random) -> str:
    """Ends that share of the sentences with a citation, in one style throughout."""
    names = re.findall(r"\b[A-Za-z][a-z]{4,9}\b", text) or ["Anon"]
    style = random.choice(
        [" ({name}, {year})", " ({name} et al., {year})", " ({name} {page})", " [{number}]"]
    )

    def citation(_: re.Match[str]) -> str:
        if random.random() >= rate:
            return ""
        return style.format(
            name=random.choice(names).capitalize(),
            year=random.randint(1975, 2022),
            page=random.randint(1, 300),
            number=random.randint(1, 30),
        )

    return re.sub(r"(?<=[a-z]{3})(?=\.(?: [A-Z]|$))", citation, text)
