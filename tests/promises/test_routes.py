"""Requests that an earlier release answered still are. Routes, fields and keys may be added."""

import copy
import json

import pytest

from promises.samples import key_paths, stored

INTERFACE = stored("interface.json")
DESIGN = {"board": "3x2", "pieces": [{"name": "D", "shape": "##", "max": "any"}]}
NONSENSE = [[{}]]  # no field can hold this

each_request = pytest.mark.parametrize(
    "old", INTERFACE["routes"], ids=lambda old: f"{old['method']} {old['path']}"
)


def prepared(api, old):
    """The request's path, once the search or the saved puzzle that it is about exists."""
    if old["path"].startswith("/saved"):
        api.put("/saved/puzzle", params={"name": "kept"}, json=DESIGN).raise_for_status()
    if "{id}" not in old["path"]:
        return old["path"]
    return old["path"].format(id=last_of(api.post("/searches", json=DESIGN))["id"])


def last_of(response):
    return json.loads(response.text.splitlines()[-1])


def answer_of(response):
    kind = response.headers.get("content-type", "").partition(";")[0]
    is_json = kind.endswith("json") and response.content
    keys = sorted(key_paths(last_of(response))) if is_json else []
    return {"status": response.status_code, "type": kind if response.content else "", "keys": keys}


def spoilt(body):
    """Copies of a body, each with nonsense in one field, and the name of that field."""
    for key, value in body.items() if isinstance(body, dict) else list(enumerate(body))[:1]:
        inner = list(spoilt(value)) if isinstance(value, dict | list) else []
        for field, nonsense in [*inner, (key, NONSENSE)]:
            if isinstance(field, str):
                changed = copy.copy(body)
                changed[key] = nonsense
                yield field, changed


@each_request
def test_a_request_is_answered_as_before(old, api):
    path = prepared(api, old)
    new = answer_of(api.request(old["method"], path, params=old["query"], json=old["body"]))
    assert (new["status"], new["type"]) == (old["status"], old["type"])
    assert set(old["keys"]) <= set(new["keys"])


@pytest.mark.parametrize(
    "old",
    [old for old in INTERFACE["routes"] if old["status"] < 400 and (old["query"] or old["body"])],
    ids=lambda old: f"{old['method']} {old['path']}",
)
def test_every_parameter_and_field_is_still_read(old, api):
    """The server ignores what it does not know, so only a refusal shows that it knows a name."""
    path, query = prepared(api, old), old["query"]
    trials = [(field, query, body) for field, body in spoilt(old["body"] or {})]
    for name in query:  # any text is a `name`, but it cannot be left out
        others = {key: value for key, value in query.items() if key != name}
        trials.append((name, others if name == "name" else query | {name: "?"}, old["body"]))
    for name, params, body in trials:
        response = api.request(old["method"], path, params=params, json=body)
        assert response.status_code == 400, name
        assert name in response.json()["error"]


@pytest.mark.parametrize("page", INTERFACE["pages"])
@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_page_keeps_its_address(method, page, api):
    response = api.request(method, api.base_url.join(page))
    assert response.status_code == 200
    assert response.headers["content-type"].startswith("text/html")
