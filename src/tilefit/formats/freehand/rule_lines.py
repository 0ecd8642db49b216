"""The lines of loose text that state rules. No reader may pass over one as a title or a comment."""

import re

from tilefit.errors import PuzzleError
from tilefit.formats.draft import Source
from tilefit.formats.freehand.marked_lines import DIVIDER, MAX_LINES
from tilefit.formats.freehand.piece_headings import COMMENT, heading_of
from tilefit.formats.freehand.rule_phrases import LONGEST, doubtful_words, wording_of
from tilefit.formats.stated_rules import StatedRule, ruled
from tilefit.model.limits import within_limit
from tilefit.model.wording import shown

QUANTITY_IN_COMMENT = re.compile(r"(?:(?<!\S)#|//)[^#/\n]{0,200}?\b(x\d+|\d+x|\d+ copies)\b")
DRAWING = "##"  # stands in for a line that is read by other means
_WORD = re.compile(r"([A-Za-z])(?!\1)[A-Za-z]{2}")


class RuleLines:
    """Takes out the lines that hold only rules. A reader then reads the `rest`."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._rules: list[StatedRule] = []
        self._headings: list[StatedRule] = []  # which only a reader of pieces reads
        self._doubts: list[StatedRule] = []
        rest = self._lines.copy()
        wordy = [(n, x[:LONGEST].strip()) for n, x in enumerate(rest, 1) if _WORD.search(x)]
        within_limit(len(wordy), 2 * MAX_LINES, "lines of words")
        for number, line in wordy:
            if self._takes(number, line):
                rest[number - 1] = ""
        if quantity := QUANTITY_IN_COMMENT.search(text):
            self._doubts.append(StatedRule(text.count("\n", 0, quantity.start()) + 1, quantity[1]))
        self.rest = "\n".join(rest)

    def _takes(self, number: int, line: str) -> bool:
        wording = wording_of(number, line)
        is_legend = re.search(r"[#.?] *+(?:[=:]|is |marks )|[=:] *+[#.?] *+(?:,|$)", line)
        if words := doubtful_words(wording.rest):
            self._doubts.append(StatedRule(number, words))
        elif not wording.rules or (is_legend and wording.rules[0].kind == "optional"):
            return False
        elif wording.is_general and not re.search(r"\d[, ]+\d|[#.]{2}|: *#", wording.rest):
            self._rules += wording.rules
            return True
        elif not COMMENT.match(line) and heading_of(number, line).rules:
            self._headings += wording.rules
        elif doubtful_words(line) or any(each.key in line for each in wording.rules):
            self._doubts.append(StatedRule(number, line))
        return False

    def applied(self, source: Source) -> Source:
        pieces = source.draft.pieces or ()
        if unread := self._doubts + ([] if pieces else self._headings):
            raise unread[0].refusal()
        if pieces[1:]:
            self._refuse_among_pieces()
        return ruled(source, self._rules)

    def _refuse_among_pieces(self) -> None:
        """Only in paragraphs of their own at the top are rules surely meant for every piece."""
        top = 0
        for number, line in enumerate(self._lines, 1):
            if not line.strip() or DIVIDER.fullmatch(line.strip()):
                top = number
            elif not _WORD.search(line) or re.search(r"[#.]{2}|\d[, ]+\d", line):
                break
        for rule in self._rules:
            if rule.line > top and rule.kind not in ("goal", "grid"):
                raise PuzzleError(
                    f"line {rule.line}: {shown(self._lines[rule.line - 1].strip())} could be for "
                    "one piece or for all; put it at the top with a blank line under it, or in "
                    "a heading, as in 'L x2 (moves=fixed)'"
                )
