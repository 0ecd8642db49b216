"""The bracketed literals in JSON or in a program's text, as plain values. Nothing is run.

Once their comments are out, the literals of JSON, Python, JavaScript and C are all expressions of
Python's grammar. So this module only finds them, and Python's parser builds their syntax trees.
"""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from tilefit.errors import PuzzleError
from tilefit.model.limits import MAX_CELLS, within_limit
from tilefit.model.wording import shown

MAX_TOKENS = 8 * MAX_CELLS  # enough for the coordinates of every cell
MAX_DEPTH = 40

# A closing quote is always optional, so that no text is scanned twice.
_TOKEN = re.compile(
    r"(?P<comment>(?:#|//).*|/\*(?>[^*]++|\*(?!/))*+(?:\*/)?)"
    r'|(?P<string>"""(?>[^"]++|"(?!""))*+"{0,3}'
    r"|'''(?>[^']++|'(?!''))*+'{0,3}|`[^`]*+`?"
    r"""|"(?>[^"\\\n]++|\\.)*+"?|(?<!\w)'(?>[^'\\\n]++|\\.)*+'?)"""
    r"|(?P<number>[0-9]++(?:\.[0-9]*+)?(?:[eE][+-]?[0-9]++)?(?![\w$]))"
    r"|(?P<name>[\w$]++)|(?P<sign>=>|\S)"
)
_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_STATEMENTS = {";", "=>", "function", "return", "const", "let", "var", "if", "for"}
_DECORATIONS = {"new", "vec", "!", "&"}  # as in new Piece(…) and vec![…]
_CONSTANTS = {"true": True, "false": False, "none": None, "null": None}
_TABLE = re.compile(r"""[\[({] ?[\[({] ?(?:- )?[0-9]|\[ ?'[^'a-z]+' ?,""")


class Items(NamedTuple):
    """A list, a tuple or a set."""

    line: int
    values: list["Value"]


class Fields(NamedTuple):
    """A dictionary or an object; or the arguments of a call, where a key may be empty."""

    line: int
    pairs: list[tuple[str, "Value"]]
    lines: list[int]  # of each pair


class Expression(NamedTuple):
    """What only running the code could give. `name` is set if it is just a variable."""

    line: int
    name: str = ""


Value = Items | Fields | Expression | str | float | None


class Literal(NamedTuple):
    value: Items | Fields
    before: str  # the text on its first line, such as "const F = "
    after: str  # and on its last
    lines: range
    is_flat: bool  # it holds no brackets


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    line: int


@dataclass
class _Span:
    """From a bracket to its partner, or a string that may be a drawing. It counts in tokens."""

    first: int
    last: int | None = None
    has_statements: bool = False
    inner: list["_Span"] = field(default_factory=list)


def literals_in(text: str) -> Iterator[Literal]:
    text = text.translate(_QUOTES)
    tokens = list(_tokens(text))
    for span in _outermost(_spans(tokens), tokens):
        inside = tokens[span.first : None if span.last is None else span.last + 1]
        first, last = inside[0], inside[-1]
        if first.kind == "string":
            value: Value = Items(first.line, [_string(first.text)])
        else:
            value = _parsed(inside, is_closed=span.last is not None)
        if isinstance(value, Items | Fields):
            before = text[max(first.start - 200, 0) : first.start].rpartition("\n")[2]
            after = text[last.start + 1 : last.start + 200].partition("\n")[0]
            yield Literal(value, before, after, range(first.line, last.line + 1), not span.inner)


def _tokens(text: str) -> Iterator[_Token]:
    matches = list(islice(_TOKEN.finditer(text), MAX_TOKENS + 1))
    within_limit(len(matches), MAX_TOKENS, "or more words and signs")
    line, seen = 1, 0
    for match in matches:
        line, seen = line + text.count("\n", seen, match.start()), match.start()
        if match.lastgroup != "comment" and match[0] not in _DECORATIONS:
            yield _Token(match.lastgroup or "", match[0], match.start(), line)


def _spans(tokens: list[_Token]) -> list[_Span]:
    stack = [_Span(-1)]
    for place, token in enumerate(tokens):
        opener = tokens[stack[-1].first].text if stack[1:] else ""
        if token.text in _CLOSERS:
            stack[-1].inner.append(span := _Span(place))
            stack.append(span)
            if len(stack) > MAX_DEPTH:
                raise PuzzleError(f"line {token.line}: the brackets are nested too deeply")
        elif token.text == _CLOSERS.get(opener):
            span = stack.pop()
            span.last = place
            stack[-1].has_statements |= span.has_statements
        elif (
            token.kind == "string"
            and re.search("[\n#]", token.text)
            and tokens[place - 1].text == "="
        ):
            stack[-1].inner.append(_Span(place, place))
        elif token.text in _STATEMENTS or (token.text == "=" and opener == "{"):
            stack[-1].has_statements = True
    return stack[0].inner


def _outermost(spans: list[_Span], tokens: list[_Token]) -> Iterator[_Span]:
    """The body of a function or a class is no literal, but may hold some."""
    for span in spans:
        if span.has_statements and tokens[span.first].text != "[":
            yield from _outermost(span.inner, tokens)
        elif span.inner or tokens[span.first].text not in "({" or span.last is None:
            yield span
        elif tokens[span.first].text + tokens[min(span.first + 2, span.last)].text == "{:":
            yield span  # an object of plain values, which may be rules


def _parsed(tokens: list[_Token], is_closed: bool) -> Value:
    """None for code that is no literal. A table with a slip in it is an error, and never lost."""
    code = "".join(_respelt(tokens))
    line, fault = tokens[0].line, f"{shown(tokens[0].text)} is never closed"
    if is_closed:
        try:
            tree = ast.parse(f"call{code}" if code[0] == "(" else code, mode="eval")
            return _value(tree.body, line - 1)
        except SyntaxError as error:
            line, fault = line + (error.lineno or 1) - 1, "this is not a plain list or object"
        except (ValueError, RecursionError, MemoryError):
            fault = "this is too intricate for a list or an object"
    if _TABLE.search(" ".join(code.split())):
        raise PuzzleError(f"line {line}: {fault}; check its commas and brackets")
    return None


def _respelt(tokens: list[_Token]) -> Iterator[str]:
    """In Python's spelling, on the same lines."""
    previous = tokens[0]
    is_packed = any(re.fullmatch("0[01]+", token.text) for token in tokens)  # as in [[011], [110]]
    for token in tokens:
        ends_an_item = previous.kind in ("number", "string") or previous.text in "])}"
        if ends_an_item and (token.kind in ("number", "string") or token.text in _CLOSERS):
            # NumPy prints no commas. But brackets that touch are an index, as in grid[0][1].
            yield "," * (token.start > previous.start + len(previous.text))
        yield "\n" * (token.line - previous.line)
        if token.kind == "string":
            yield ascii(_string(token.text))
        elif token.kind == "name":  # the prefix keeps it from being a keyword
            yield "_" + re.sub(r"\W", "_", token.text)
        elif is_packed and not token.text.strip("01"):
            yield ",".join(token.text)
        else:
            yield token.text.lstrip("0") or "0" if token.text.isdecimal() else token.text
        yield " "
        previous = token


def _string(token: str) -> str:
    quotes = 3 if token[:3] in ('"""', "'''") else 1
    content = token[quotes:].removesuffix(token[:quotes]).replace("\\\n", "")
    with suppress(ValueError):
        return str(json.loads(f'"{content}"', strict=False))
    return content


def _value(node: ast.expr, offset: int) -> Value:
    line = node.lineno + offset
    match node:
        case ast.Constant(str() | int() | float() as constant):
            return constant
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
        case ast.Name(name):
            return _CONSTANTS.get(name[1:].lower(), Expression(line, name[1:]))
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return Items(line, [_value(item, offset) for item in items])
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            lines = [(key or node).lineno + offset for key in keys]
            return Fields(line, [(_key(key), _value(each, offset)) for key, each in pairs], lines)
        case ast.Call(_, arguments, keywords):
            given = [_value(each, offset) for each in arguments]
            keywords = [each for each in keywords if each.arg != "_dtype"]
            named = [((each.arg or "")[1:], _value(each.value, offset)) for each in keywords]
            if not named:
                return given[0] if len(given) == 1 and _wraps(node) else Items(line, given)
            lines = [line] * len(given) + [each.lineno + offset for each in keywords]
            return Fields(line, [*(("", each) for each in given), *named], lines)
    return Expression(line)


def _wraps(call: ast.Call) -> bool:
    """Whether it may only wrap a table, as array([[1]]) does, unlike ones((2, 2))."""
    return not isinstance(call.args[0], ast.Constant)


def _key(node: ast.expr | None) -> str:
    match node:
        case ast.Constant(constant):
            return str(constant)[:200]
        case ast.Name(name) | ast.Attribute(_, name) | ast.List([ast.Attribute(_, name)]):
            return name[1:]
    return ""
