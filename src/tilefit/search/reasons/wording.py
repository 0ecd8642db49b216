"""A colouring argument as a teacher would put it.

The first sentence is the whole point, so that it can stand alone where there is room for one line.
A second says what each piece covers, so that a reader can check it.
"""

from collections import defaultdict

from tilefit.model.shape import is_connected
from tilefit.model.wording import listed, plural
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.reasons.colourings import CHESSBOARD, Colouring, Term, total

MOST_NAMED = 6


def worded(problem: PuzzleProblem, colouring: Colouring) -> str:
    weights, terms = colouring.weights, colouring.terms
    if _is_balanced(problem, colouring):
        return _dark_and_light(problem, colouring)
    if set(weights) == {1, -1} and not colouring.modulus and all(map(_cancels_out, terms)):
        cells = f"{weights.count(1):,} of the first and {weights.count(-1):,} of the second"
        return f"each piece covers as many cells marked 1 as -1, but the board has {cells}"
    point = _about_shading(colouring) if set(weights) <= {0, 1} else _about_numbers(colouring)
    return f"{point}. Wherever it lies, {'; '.join(_claims(problem, colouring))}"


def _is_balanced(problem: PuzzleProblem, colouring: Colouring) -> bool:
    """Whether every piece always covers as many of a chessboard's dark cells as light."""
    return colouring.pattern == CHESSBOARD and all(
        term.exact
        and not colouring.modulus
        and 2 * term.weight == problem.quantities[term.piece].size
        for term in colouring.terms
    )


def _cancels_out(term: Term) -> bool:
    return term.exact and not term.weight


def _dark_and_light(problem: PuzzleProblem, colouring: Colouring) -> str:
    dark = sum(colouring.weights)
    shapes = [problem.puzzle.pieces[term.piece].shape for term in colouring.terms]
    if all(len(shape) == 2 and is_connected(shape) for shape in shapes):
        rule = "each domino covers one dark cell and one light"
    else:
        rule = "each piece covers as many dark cells as light"
    cells = f"{plural(dark, 'dark cell')} and {len(colouring.weights) - dark:,} light"
    left = " left" if problem.puzzle.placed else ""
    return f"on a chessboard, {rule}, but the board has {cells}{left}"


def _about_shading(colouring: Colouring) -> str:
    board, pieces, modulus = sum(colouring.weights), total(colouring.terms), colouring.modulus
    opening = f"shade {colouring.pattern or 'the cells as shown'}, and the pieces"
    if not modulus and pieces < board:
        return f"{opening} can cover only {pieces:,} of the {plural(board, 'shaded cell')}"
    there_are = "there is" if board == 1 else "there are"
    if not modulus:
        return f"{opening} need {plural(pieces, 'shaded cell')}, but {there_are} only {board:,}"
    amount = _residue(pieces % modulus, modulus) + (" of" if modulus == 2 else "")
    return f"{opening} always cover {amount} shaded cells, but {there_are} {board:,}"


def _about_numbers(colouring: Colouring) -> str:
    board, pieces, modulus = sum(colouring.weights), total(colouring.terms), colouring.modulus
    side = "at least" if pieces > board else "at most"
    amount = _residue(pieces % modulus, modulus) if modulus else f"{side} {pieces:,}"
    return f"the numbers shown add up to {board:,}, but the pieces' total is always {amount}"


def _claims(problem: PuzzleProblem, colouring: Colouring) -> list[str]:
    """What each piece covers, with those that are alike taken together."""
    modulus, is_too_much = colouring.modulus, total(colouring.terms) > sum(colouring.weights)
    groups: dict[tuple[int, bool], list[Term]] = defaultdict(list)
    for term in colouring.terms:
        groups[term.weight, term.exact and not modulus].append(term)
    claims, measure = [], "" if set(colouring.weights) <= {0, 1} else "numbers whose total is "
    for (weight, exact), terms in sorted(groups.items(), reverse=True):
        side = "exactly" if exact else "at least" if is_too_much else "at most"
        amount = _residue(weight, modulus) if modulus else f"{side} {weight}"
        claim = f"{_subject(problem, terms)} covers {measure}{amount}"
        copies = sum(term.copies for term in terms)
        quantities = [problem.quantities[term.piece] for term in terms]
        if weight and any((each.min, each.max) != (1, 1) for each in quantities):
            if all(each.min == each.max for each in quantities):
                claim += f", and it takes {copies:,} of them"
            elif (weight > 0) != is_too_much:
                claim += f", and at most {copies:,} can be used"
            elif copies:
                claim += f", and it takes at least {copies:,} of them"
        claims.append(claim)
    return claims


def _subject(problem: PuzzleProblem, terms: list[Term]) -> str:
    pieces = problem.puzzle.pieces
    blanks = {True: "gap", False: "open cell"}
    gap = len(problem.quantities) - 1
    names = [
        pieces[t.piece].name if t.piece < len(pieces) else blanks[t.piece == gap] for t in terms
    ]
    names = list(dict.fromkeys(names))
    if len(names) > MOST_NAMED:
        return f"each of {len(names):,} pieces ({', '.join(names[:3])}, ...)"
    return f"each {listed(names)}"


def _residue(remainder: int, modulus: int) -> str:
    if modulus == 2:
        return "an odd number" if remainder else "an even number"
    return f"{f'{remainder} more than ' if remainder else ''}a multiple of {modulus}"
