"""Keeps the processes of a test on loopback: any other address is refused, and noted in a file."""

import os
import sys


def guard(event, arguments):
    reaching = event in ("socket.connect", "socket.bind", "socket.sendto")
    if reaching and isinstance(address := arguments[1], tuple) and address[0] != "127.0.0.1":
        with open(os.environ["STRAY_ADDRESSES"], "a") as file:  # noqa: PTH123
            print(event, address, sys.argv, file=file)
        raise PermissionError(f"{address} is not loopback")


sys.addaudithook(guard)
