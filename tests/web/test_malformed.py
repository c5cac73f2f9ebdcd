"""Made-up requests and events. SINIR_FUZZ=20 tries twenty times as many."""

import json
import os
import random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from sinir.project.edits.applying import _KINDS
from sinir.web.sockets import _COMMANDS, _OPEN

EFFORT = int(os.environ.get("SINIR_FUZZ", "1"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
ODD = [None, True, -1, 0, 1, 3, 2**70, 0.5, 1e308, float("nan"), "", "\0", "\ud800", "xor", "x" * 3000]
ODD += [[], {}, [[]], [None], [1, 3], ["a"], {"id": [9]}, {"source": [1], "target": [3]}, {"rate": "x"}]


@pytest.fixture(autouse=True)
def _no_rate_limits(limit):
    limit(requests_per_browser=10**9, requests_per_address=10**9, events_per_socket=10**9)
    limit(open_projects_per_browser=10**9, open_projects=10**9)


def test_schemathesis_finds_no_server_error_and_no_answer_that_is_not_described(client, url, own_rows):
    def real_ids():
        project = client.post("/api/projects", json=own_rows).json["id"]
        share = client.post(f"/api/projects/{project}/shares", json={"live": len(tried) % 2 == 0}).json["id"]
        table = client.post("/api/tables", data="x,y\n1,2\n2,4\n3,7\n").json["id"]
        return {"project_id": project, "share_id": share, "table_id": table}

    def statuses_from(operation):
        ids, statuses = real_ids() | {"name": "python" if "exports" in operation.path else "xor"}, set()
        modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

        @settings(max_examples=3 * EFFORT, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(st.one_of(modes if EFFORT > 1 else modes[:1]), st.integers(0, 4))
        def attempt(case, draw):
            if draw < 4:  # Made-up ids alone would never get past a 404.
                case.path_parameters = {name: ids[name] for name in case.path_parameters or {}}
            response = case.call(base_url=url, timeout=300, cookies={"sinir_key": client.get_cookie("sinir_key").value})
            case.validate_response(response, checks=CHECKS)
            statuses.add(response.status_code)

        attempt()
        return statuses

    tried = {}
    for each in schemathesis.openapi.from_dict(client.get("/api/openapi.json").json).get_all_operations():
        tried[each.ok().label] = statuses_from(each.ok())
    assert sum(min(statuses) < 300 for statuses in tried.values()) > len(tried) / 2, tried


def test_every_malformed_event_gets_an_error_and_changes_nothing(new_tab, xor):
    tab, dice = new_tab().open_file(json.dumps(xor)), random.Random(0)
    before = tab.file()
    texts = ["", "[", "[]", "{}", "null", '"edit"', "[1]", "[[]]", '["nothing"]', '["*"]', '["connect"]', '["edit",{]']
    texts += ['["edit",' + "[" * 100_000, '["pace",{"speed":' + "9" * 5000 + "}]", '["edit",{"receipt":[[],[]]}]']
    for event, schema in {"open": _OPEN, **{name: command[0] for name, command in _COMMANDS.items()}}.items():
        texts += [json.dumps([event, message]) for message in (1, "text", [], [{}], {"unknown": 1}, {"receipt": 1})]
        texts += [json.dumps([event, {name: {"": dice.choice(ODD)}}]) for name in schema.fields]
    for text in texts:
        assert tab.answer_to(text)["problem"]["message"], text
    assert tab.file() == before


def test_any_members_of_any_event_or_edit_get_an_answer(new_tab, caplog):
    tab, dice, answers = new_tab(), random.Random(1), []

    def members(schema):
        return {
            name: dice.choice(ODD) for name, field in schema.fields.items() if field.required or dice.random() < 0.4
        }

    tab.socket.settimeout(300)
    for _ in range(3 * EFFORT):
        tab.ask("open", example=dice.choice(["xor", "iris"]))
        for name, kind in _KINDS.items():
            edit = {"do": name, **members(kind.schema)}
            answers.append(tab.answer("edit", revision=tab.ask("pause")["revision"], edits=[edit]))
        answers += [tab.answer(event, **members(schema)) for event, (schema, _) in _COMMANDS.items()]
    assert {"problem" in answer for answer in answers} == {True, False}
    assert not [record.message for record in caplog.records if record.levelname == "ERROR"]
