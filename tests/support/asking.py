"""Asking the studio's API as a page does."""

import json

import httpx

from tilefit.studio.service.design import Design

# It has solutions at once, and its count would take years.
ENDLESS = {"board": "30x30", "pieces": "tetrominoes", "repeat": 1}


def design(puzzle):
    return Design.of(puzzle).model_dump(mode="json")


def linked(api, **fields):
    return api.post("/link", json={"link": str(httpx.QueryParams(fields))}).json()


def searched(api, body, **parameters):
    """The last status of a search."""
    return json.loads(api.post("/searches", json=body, params=parameters).text.splitlines()[-1])
