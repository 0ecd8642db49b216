"""A colouring argument in a puzzler's words, with its arithmetic."""

from collections import defaultdict

from tilefit.model.wording import listed, plural
from tilefit.search.compile.puzzle import PuzzleProblem
from tilefit.search.reasons.colourings import Colouring, Term, total


def worded(problem: PuzzleProblem, colouring: Colouring) -> str:
    board, modulus = sum(colouring.weights), colouring.modulus
    shading = set(colouring.weights) <= {0, 1}
    if shading:
        opening = (
            f"shade {colouring.pattern or 'the cells as shown'}: that is {plural(board, 'cell')}"
        )
    else:
        opening = f"number the cells as shown: they add up to {board:,}"
    pieces = total(colouring.terms)
    side = "at least" if pieces > board else "at most"

    groups: dict[tuple[int, bool], list[Term]] = defaultdict(list)
    for term in colouring.terms:
        groups[term.weight, term.exact and not modulus].append(term)
    claims, products = [], []
    for (weight, exact), terms in sorted(groups.items(), reverse=True):
        amount = _residue(weight, modulus) if modulus else f"{'just' if exact else side} {weight}"
        claims.append(f"{_subject(problem, terms)} {amount}")
        if weight and (copies := sum(term.copies for term in terms)):
            products.append(
                f"{copies:,} \N{MULTIPLICATION SIGN} {f'({weight})' if weight < 0 else weight}"
            )
    arithmetic = f"{' + '.join(products)} = {pieces:,}" if products else "0"

    measure = "Of these" if shading else "Of this sum"
    if modulus:
        sum_text = f"{_residue(pieces % modulus, modulus)} ({arithmetic})"
        ending = f"{sum_text}, but {board:,} is {_residue(board % modulus, modulus)}"
    else:
        ending = f"{side} {arithmetic}, never {board:,}"
    ending = f"So the copies that the area allows cover {ending}"
    return f"{opening}. {measure}, wherever it lies, {'; '.join(claims)}. {ending}"


def _subject(problem: PuzzleProblem, terms: list[Term]) -> str:
    pieces = problem.puzzle.pieces
    names = [pieces[term.piece].name if term.piece < len(pieces) else "gap" for term in terms]
    if len(names) > 6:
        return f"each of {len(names):,} pieces ({', '.join(names[:3])}, ...) covers"
    return f"each {listed(names)} covers"


def _residue(remainder: int, modulus: int) -> str:
    if modulus == 2:
        return "an odd number" if remainder else "an even number"
    return f"{f'{remainder} more than ' if remainder else ''}a multiple of {modulus}"
