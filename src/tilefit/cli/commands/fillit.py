"""`tilefit fillit`."""

from random import randrange

from tilefit.cli.commands.square import report_square
from tilefit.cli.options.common import encoding_option, json_option
from tilefit.cli.options.input_files import place_of, read_input
from tilefit.cli.output import Status, echo, note, picture, print_json
from tilefit.cli.parsing.declare import argument, option
from tilefit.errors import PuzzleError, at
from tilefit.fillit.examples import random_input
from tilefit.fillit.flaws import flaw_in
from tilefit.fillit.judge import fault_in, rows_of
from tilefit.fillit.square import smallest_square
from tilefit.formats.files import read_fillit
from tilefit.formats.fillit import read
from tilefit.formats.text import decode
from tilefit.model.arrangement import Arrangement

WRONG = Status.IMPOSSIBLE
PROGRAM_STARTS = b"\x7fELF", b"\xcf\xfa\xed\xfe", b"#!"  # Linux, macOS, a script


@argument("file")
@option("--check", name="output", metavar="OUTPUT", help="Judge your program's output for FILE.")
@option(
    "--random",
    name="count",
    within=(1, 26),
    metavar="N",
    help="Print an input of 1 to 26 pieces.",
)
@option("--seed", type=int, metavar="S", help="With --random, always print the same one.")
@encoding_option
@json_option
def fillit(
    file: str | None,
    output: str | None,
    count: int | None,
    seed: int | None,
    encoding: str | None,
    as_json: bool,
) -> Status:
    """Solve School 42's Fillit, or check your program's answer.

    FILE or OUTPUT may be - for standard input.

    \b
    tilefit fillit --random 8 --seed 1 > test.fillit
    tilefit fillit test.fillit
    ./my-fillit test.fillit | tilefit fillit test.fillit --check -
    """
    if count is not None:
        if file or output or as_json:
            raise PuzzleError("--random takes only --seed; to save its output, add '> FILE'")
        if seed is None:
            seed = randrange(10**6)
            note(f"The seed is {seed}.")
        echo(random_input(count, seed).encode())
        return Status.ANSWERED
    if file is None or seed is not None:
        raise PuzzleError("give a Fillit file, or --random N with an optional --seed")
    if file == output == "-":
        raise PuzzleError("only one of FILE and OUTPUT can be standard input")

    with at(place_of(file)):
        data = read_input(file)
        if output is None:
            return report_square(smallest_square(read_fillit(data, encoding=encoding)), as_json)
    with at(place_of(output)):
        printed = read_input(output)
        if printed.startswith(PROGRAM_STARTS):
            pipe = f"{output} {file} | tilefit fillit {file} --check -"
            raise PuzzleError(f"this is a program, and --check takes what it prints: {pipe}")
        return _judge(data, printed, encoding, as_json)


def _judge(data: bytes, output: bytes, encoding: str | None, as_json: bool) -> Status:
    rows = rows_of(decode(output, encoding))
    right: Arrangement | None = None
    try:
        right = smallest_square(read(decode(data, encoding))).solution
        flaw = flaw_in(data)
    except PuzzleError as error:
        flaw = str(error)

    if flaw and rows == ["error"]:
        fault, verdict = None, f"Right: the input is not valid ({flaw})."
    else:
        fault = fault_in(rows, right) if right else f"the answer should be 'error' ({flaw})"
        verdict = f"Wrong: {fault}." if fault else "Right."
        if flaw and right:
            note(f"Note: at School 42 the answer to this input is 'error', as {flaw}.")
    if not fault and output != "".join(f"{row}\n" for row in rows).encode():
        note("Note: print exactly these rows, each ending in one newline; the bytes differ.")

    if as_json:
        print_json({"right": not fault} | ({"reason": fault} if fault else {}))
    else:
        echo(verdict)
        if fault and right:
            echo(f"\nThe right answer:\n{picture(right)}")
    return WRONG if fault else Status.ANSWERED
