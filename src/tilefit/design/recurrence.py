"""The shortest linear recurrence of a sequence, by the algorithm of Berlekamp and Massey."""

from collections.abc import Sequence
from operator import mul

from tilefit.record import Record

# It works modulo a prime, and then checks in whole numbers. Large coefficients need a large prime.
MERSENNE_PRIMES = tuple(2**exponent - 1 for exponent in (127, 1279, 11213))
LEAST_CONFIRMED = 2


class Recurrence(Record):
    """a(n) is the sum of `coefficients[i]` times a(n - 1 - i), for every n from `start`.

    The first terms determine it. It was then `confirmed` on so many further ones that are
    not 0, which is evidence and no proof.
    """

    coefficients: tuple[int, ...]
    start: int
    confirmed: int

    def __str__(self) -> str:
        terms = [
            f"{'-' if factor < 0 else '+'} {f'{abs(factor)} ' * (abs(factor) != 1)}a(n-{back})"
            for back, factor in enumerate(self.coefficients, 1)
            if factor
        ]
        return f"a(n) = {' '.join(terms).removeprefix('+ ')}"


def recurrence_of(terms: Sequence[int], too_early: int = 0) -> Recurrence | None:
    """Of a(1), a(2) and so on. None if they are too few to determine one and to confirm it.

    The first terms are `too_early` to confirm anything.
    """
    for prime in MERSENNE_PRIMES:
        residues = _shortest([term % prime for term in terms], prime)
        order = len(residues)
        # Zeros confirm nothing: most heights of a board may have the wrong area for any tiling.
        if (confirmed := sum(map(bool, terms[max(2 * order, too_early) :]))) < LEAST_CONFIRMED:
            return None
        factors = [each - prime * (2 * each > prime) for each in residues]
        if all(
            terms[n] == sum(map(mul, factors, reversed(terms[n - order : n])))
            for n in range(order, len(terms))
        ):
            while factors and not factors[-1]:
                factors.pop()
            return Recurrence(tuple(factors), order + 1, confirmed)
        if prime > max(map(abs, terms)) ** 2 << order:  # so a larger prime would fare no better
            break
    return None


def _shortest(terms: Sequence[int], prime: int) -> list[int]:
    """The coefficients. A multiple of the polynomial that last fell short mends each error."""
    polynomial, earlier, order, shift, inverse = [1], [1], 0, 1, 1
    for n in range(len(terms)):
        error = sum(map(mul, polynomial, reversed(terms[n - order : n + 1]))) % prime
        if error:
            scale, before = error * inverse % prime, polynomial
            polynomial = polynomial + [0] * (shift + len(earlier) - len(polynomial))
            for place, factor in enumerate(earlier, shift):
                polynomial[place] = (polynomial[place] - scale * factor) % prime
            if 2 * order <= n:
                order, earlier, shift, inverse = n + 1 - order, before, 0, pow(error, -1, prime)
        shift += 1
    return [-factor % prime for factor in (polynomial + [0] * order)[1 : order + 1]]
