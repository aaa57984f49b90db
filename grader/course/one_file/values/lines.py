"""Lines to type that look like a statement's examples. They keep to what the examples show, as students may too."""

import ast
import re
import string
from collections.abc import Callable, Iterator, Sequence
from random import Random

from grader.course.one_file.statement import Range
from grader.course.one_file.values.vocabulary import Vocabulary

Draw = Callable[[], str]

PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?", re.ASCII)
_TOKEN = re.compile(r"(?:(?<!\w)-)?(?:(?<![.\d])\d+\.\d+(?![.\d])|\d+)(?!\w)|\w+|\W")
_SPAN = re.compile(r"(?<![\w.])(-?\d+)\s*(?:to|bis|and|und|-|\.\.)\s*(-?\d+)(?!\w|\.\d)")
_ROW = re.compile(r"-?[\d.]*\d( *[,;] *| )-?[\d.]*\d(?:\1-?[\d.]*\d)*", re.ASCII)
_COUNTS = {2: "two|zwei|pair|paar", 3: "three|drei", 4: "four|vier", 5: "five|fünf", 6: "six|sechs", 10: "ten|zehn"}
_NAMES = "Ann Anna Ben Bo Carla Dan Eve Ida Maximilian Noah Otto Tim Zoe Annabelle".split()  # noqa: SIM905
_WORDS = "a an and the cat dog level noon sun is to be or not banana apple pear zoo yellow rhythm".split()  # noqa: SIM905
_LARGEST = 10**6
_LONGEST = 40
_FEWEST_OPTIONS = 3


class Lines:
    def __init__(self, tree: ast.AST, statement: str, vocabulary: Vocabulary, chance: Random) -> None:
        self._statement, self._vocabulary, self._chance = statement, vocabulary, chance
        self._groups = list(_compared(tree))
        self._keywords = list(dict.fromkeys(word for group in self._groups for word in group))
        self._options = set(_options(tree))
        self._near = [number for number in vocabulary.near() if abs(number) <= _LARGEST]

    def is_keyword(self, line: str) -> bool:
        """Whether the solution looks for it."""
        return not line or line.strip().lower() in map(str.lower, self._keywords)

    def is_menu(self, numbers: Sequence[str]) -> bool:
        """Whether each is one of several numbers that the solution looks for. It may have no way for any other."""
        return bool(numbers) and len(self._options) >= _FEWEST_OPTIONS and self._options.issuperset(numbers)

    def in_range(self, span: Range) -> str:
        chance, (low, high, decimals) = self._chance, span
        if decimals == 1 and chance.random() < 0.4:  # such as the 0.29 that a float cannot hold
            decimals = 2
        step = 10**-decimals
        named = [number + offset for number in self._vocabulary.numbers for offset in (-step, 0, step)]
        special = [n for n in (low, high, low + step, high - step, 0, 1, *named, *self._near) if low <= n <= high]
        ways = [chance.choice(special), chance.uniform(low, min(high, max(low, 0) + (high - low) / 20 + 10))]
        number = chance.choice([*ways, *[chance.uniform(low - step / 2, high + step / 2)] * 3])
        number = min(max(round(number, chance.choice((0, *[decimals] * 5))), low), high)
        return str(float(number) + 0) if decimals else str(int(number))

    def like(self, examples: Sequence[str], least: int | None = None) -> Draw:
        """Numbers like the numbers among them, and texts like the texts. A part of a date or time has a `least`."""
        numbers = [line for line in examples if PLAIN_NUMBER.fullmatch(line)]
        keywords = [line for line in examples if line not in numbers and self.is_keyword(line)]
        texts = [line for line in examples if line not in numbers and line not in keywords]
        related = [word for group in self._groups if {*group} & {*keywords} for word in group]
        draws: list[Draw] = [lambda: self._chance.choice(keywords + related)] * len(keywords)
        draws += [self._numbers(numbers, least)] * len(numbers) if numbers else []
        draws += [self._texts(texts)] * len(texts) if texts else []
        return lambda: self._chance.choice(draws)()

    def longer(self, line: str) -> list[str]:
        """A row of numbers with one more, large or small. There are none if the statement says how many it has."""
        if not (glue := glue_of(line)):
            return []
        parts = line.split(glue)
        count = _COUNTS.get(len(parts), len(parts))
        fixed = rf"(?<!least )(?<!mindestens )(?<![\d,;:] )(?<![\w.,])({count}|{len(parts)}) (?!or |oder )[^\W\d]"
        if re.search(fixed, self._statement, re.IGNORECASE):
            return []
        return [line + glue + more for more in dict.fromkeys([*parts, "1", "2", "0", "9999"])]

    def rows_like(self, line: str) -> Draw:
        """Of any length."""
        return self._row([line.split(glue := glue_of(line))], glue)

    def unusual(self, example: str) -> Iterator[str]:
        """It with one part replaced by something that the examples do not show, the likeliest to be meant first."""
        quoted = re.findall(r"""(?<!\w)["'`„«]([^\s"'`]{1,12}?)["'`“»]""", self._statement)
        numbers = [*self._vocabulary.numbers, *self._near, 0, -1]
        others = [*self._keywords, *(f"{number:g}" for number in numbers if abs(number) < _LARGEST), *quoted]
        tokens = _TOKEN.findall(example)
        is_compound = len(tokens) > 1 and any(map(self.is_keyword, tokens)) | any(map(PLAIN_NUMBER.fullmatch, tokens))
        for other in dict.fromkeys(others):
            if not is_compound:
                yield other
            for n, token in enumerate(tokens[:7] if is_compound else ()):
                if token.strip() and bool(PLAIN_NUMBER.fullmatch(token)) == bool(PLAIN_NUMBER.fullmatch(other)):
                    yield "".join([*tokens[:n], other, *tokens[n + 1 :]])
        yield from ("abc", "")

    def _numbers(self, examples: Sequence[str], least: int | None) -> Draw:
        """From 1 to twice the largest, unless the statement gives a range. Parts of a date or a time stay below it."""
        chance, values = self._chance, [float(example) for example in examples]
        decimals = max(len(example.partition(".")[2]) for example in examples)
        low, high = min(values), max(values)
        spans = [
            (a, b) for found in _SPAN.findall(self._statement) for a, b in [map(int, found)] if a <= low <= high <= b
        ]
        if spans:
            low, high = min(spans, key=lambda span: span[1] - span[0])
        elif least is None:
            low, high = min(2 * low if low < 0 else low, 0.1 if decimals else 1), max(2 * high + 2, high)
        else:
            low = min(low, least)
        width = len(examples[0]) if least is not None and any(re.match(r"0\d", example) for example in examples) else 0

        def draw() -> str:
            near = chance.choice(values)
            reach = abs(near) / 10 + 3
            span = (max(low, near - reach), min(high, near + reach)) if chance.random() < 0.35 else (low, high)
            bounds = span if decimals else (-(-span[0] // 1), span[1] // 1)
            return self.in_range(Range(round(bounds[0], decimals), round(bounds[1], decimals), decimals)).zfill(width)

        return draw

    def _texts(self, examples: Sequence[str]) -> Draw:
        chance, rows = self._chance, [example.split() or [example] for example in examples]
        counts = sorted(map(len, rows))
        if counts[-1] > 1:
            is_prose = counts[0] > 2 and all(word.strip(",.!?").isalpha() for row in rows for word in row)
            if counts[0] < counts[-1] or is_prose:
                return self._row(rows)
            columns = [self.like(column) for column in zip(*rows, strict=True)]
            return lambda: " ".join(column() for column in columns)
        tokens = [_TOKEN.findall(example) for example in examples]
        forms = [tuple("0" if PLAIN_NUMBER.fullmatch(t) else "a" if t.isalnum() else t for t in row) for row in tokens]
        signs = {sign for form in forms for sign in form} - {"0", "a"}
        if not signs or not all("0" in form for form in forms):
            return self._words(examples)
        if len(signs) == 1 and len(set(forms)) > 1:
            return self._row([example.split(min(signs)) for example in examples], min(signs))
        alike = {form: [row for row, its in zip(tokens, forms, strict=True) if its == form] for form in forms}
        draws = [self._fields(form, rows) for form, rows in alike.items()]
        return lambda: chance.choice(draws)()

    def _fields(self, form: Sequence[str], rows: Sequence[Sequence[str]]) -> Draw:
        """As in `12:30` or `Otters,42`."""
        least = None if {",", ";"} & {*form} else 0 if ":" in form else 1
        fields = {n: self.like([row[n] for row in rows], least) for n, kind in enumerate(form) if kind in "0a"}
        return lambda: "".join(fields[n]() if n in fields else sign for n, sign in enumerate(form))

    def _row(self, rows: Sequence[Sequence[str]], glue: str = " ") -> Draw:
        """Any number of parts. Where each begins with a command, the rest is like that command's."""
        chance = self._chance
        if all(row and self.is_keyword(row[0]) for row in rows) and len(commands := {row[0] for row in rows}) > 1:
            draws = [self.like([glue.join(row) for row in rows if row[0] == name]) for name in sorted(commands)]
            return lambda: chance.choice(draws)()
        part, counts = self.like([word for row in rows for word in row]), [*map(len, rows)]

        def draw() -> str:
            stock = [part() for _ in range(chance.choice((2, 4, 12)))]
            return glue.join(chance.choices(stock, k=chance.randint(max(1, min(counts) // 2), max(counts) + 2)))

        return draw

    def _words(self, examples: Sequence[str]) -> Draw:
        """With the kinds of character that the examples have."""
        chance, vocabulary, text = self._chance, self._vocabulary, "".join(examples)
        kinds = [
            signs for signs in (string.ascii_lowercase, string.ascii_uppercase, string.digits) if {*signs} & {*text}
        ]
        is_mixed = any(
            not (word.isalpha() and (word.islower() or word.istitle() or word.isupper())) for word in examples
        )
        named = [sign for word in vocabulary.strings if len(word) == 1 or word in self._keywords for sign in word]
        signs = [*text, *vocabulary.special_letters * 3, *(s for s in named if any(s in kind for kind in kinds))]
        lengths = [int(n) for n in self._near if 0 < n <= _LONGEST] or [1]

        def draw() -> str:
            model = chance.choice(examples)
            other = chance.choice(_NAMES if model.istitle() else _WORDS)
            word = chance.choice([model, other]) if model.strip(",.!?").isalpha() else model
            cut, sign = chance.randrange(len(word)), chance.choice(chance.choice([signs, *kinds]))
            changed = [word[:cut] + sign + word[cut:], word[:cut] + sign + word[cut + 1 :], word + word[-2::-1]]
            changed += [word[: cut + 1], (word * _LONGEST)[: chance.choice(lengths)], word + sign]
            if is_mixed:
                lacking = chance.choice(kinds or [""])
                changed += [word.lower(), word.upper(), "".join(one for one in word if one not in lacking)]
            word = chance.choice([word] * (2 if is_mixed else 8) + changed) or word
            if max(map(len, examples)) == 1:
                word = sign
            if is_mixed:
                return word
            return word.lower() if model.islower() else word.upper() if model.isupper() else word.capitalize()

        return draw


def glue_of(line: str) -> str:
    """What stands between the numbers, if it is a row of them."""
    return row[1] if (row := _ROW.fullmatch(line)) else ""


def _compared(tree: ast.AST) -> Iterator[list[str]]:
    """The strings that a solution compares with or looks up, in groups that it treats alike."""
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, _, others):
                yield from ([text] for text in _strings([left, *others]))
            case ast.MatchValue(value):
                yield _strings([value])
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                yield _strings(items)
            case ast.Dict(keys):
                yield _strings(keys)


def _options(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Compare(ast.Name(), [ast.Eq() | ast.NotEq()], [ast.Constant(value)]) | ast.MatchValue(
                ast.Constant(value)
            ):
                yield from [str(value)] * str(value).isdigit()


def _strings(nodes: Sequence[ast.expr | None]) -> list[str]:
    found = (node.value for node in nodes if isinstance(node, ast.Constant))
    return [
        text for text in found if isinstance(text, str) and text != "__main__" and text.strip() and text.isprintable()
    ]
