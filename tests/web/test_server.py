import socket
import threading

import pytest
from arbitro.api.gateway import CampaignView
from arbitro.web.app import create_app
from arbitro.web.server.served_game import ServedGame
from conftest import Table, rules, write
from hypothesis import given, settings
from hypothesis import strategies as st

pytestmark = pytest.mark.usefixtures("folder")
ATTACK = {"action": "attack", "inputs": {"ac": 14}}


def client(target, **how):
    return create_app(ServedGame(target), **how).test_client()


def test_the_routes():
    web = client("resumao")
    assert web.post("/api/eval", json=ATTACK | {"dice": [14, 3]}).json["results"] == {"total": 14, "damage": 3}
    assert web.post("/api/eval?lang=pt", json=ATTACK | {"dice": "2"}).json["text"].startswith("ERRO")
    assert web.post("/api/roll", json={"expression": "2d1"}).json["results"] == {"total": 2}
    assert web.post("/api/odds", json=ATTACK).json["outcomes"]["hit"] == "7/20"
    assert web.post("/api/odds", json={"expression": "2d6"}).json["results"]["total"]["mean"] == "7"
    assert web.get("/api/actions").json["actions"]["attack"]["inputs"]["ac"]["required"]


def test_what_is_no_text_is_a_bad_request():
    Table("resumao")
    web = client("test.campaign")
    answer = web.post("/api/command", json={"command": "note a\udce7o", "revision": 1})
    assert answer.status_code == 400 and "not valid text" in answer.json["error"]
    assert web.post("/api/roll", json={"expression": "\ud800"}).status_code == 400
    assert web.post("/api/eval", json={"action": "attack", "inputs": {"ac": "\ud800"}}).status_code == 400


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        ({"action": "attack"}, 400, "ac"),
        ({"action": "attack", "inputs": {"ac": "x"}}, 400, "ac"),
        (ATTACK | {"dice": [21]}, 400, "dice"),
        (ATTACK | {"dice": {}}, 400, "dice"),
        ({"action": "speed", "inputs": {"stowed": 17}}, 422, None),
        ([], 400, None),
        ({"action": "x" * 70_000}, 413, None),
    ],
    ids=range(7),
)
def test_bad_input_names_its_field(body, status, field):
    answer = client("resumao").post("/api/eval", json=body)
    assert (answer.status_code, answer.json["input"]) == (status, field) and answer.json["error"]


def test_no_request_gives_a_500():
    Table("hora-do-combate", "add orc hp=9")
    web = client("test.campaign")
    words = st.sampled_from(
        [
            "attack",
            "orc",
            "hurt",
            "set",
            "load",
            "ruleset",
            "add",
            "odds",
            "1d6",
            "ac",
            "hp=1",
            "9",
            "--dice",
            "",
            "\0",
            "\ud800",
        ]
    )
    values = st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | words,
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=2),
        max_leaves=5,
    )
    keys = st.sampled_from(["action", "inputs", "dice", "seed", "force", "expression", "command"])

    @settings(max_examples=300)
    @given(
        st.sampled_from(["eval", "roll", "odds", "command"]),
        st.lists(words, max_size=4),
        st.dictionaries(keys, values, max_size=2),
    )
    def ask(route, command, body):
        usual = ATTACK | {"command": command, "revision": web.get("/api/state").json["revision"]}
        assert web.post(f"/api/{route}", json=usual | body).status_code in (200, 400, 422)

    ask()


def test_a_stale_or_doubled_command_is_refused():
    table, web = Table("hora-do-combate", "add orc hp=9"), client("test.campaign")
    body = {"command": "hurt orc 1", "revision": web.get("/api/status").json["revision"]}
    first, second = web.post("/api/command", json=body), web.post("/api/command", json=body)
    table.play("note from the terminal")
    third = web.post("/api/command", json=body | {"revision": first.json["revision"]})
    assert [each.status_code for each in (first, second, third)] == [200, 409, 409] and table.sheet("orc")["hp"] == 8
    assert (
        web.get("/api/command").status_code == 405
        and web.post("/api/command", json={"command": "undo"}).status_code == 400
    )


def test_other_hosts_and_origins_are_refused():
    web = client("resumao")
    assert web.get("/", headers={"Host": "rebound.example"}).status_code == 403
    assert [
        web.post("/api/eval", json=ATTACK, headers={"Origin": each}).status_code
        for each in ("http://other.example", "null", "http://localhost")
    ] == [403, 403, 200]
    assert web.post("/api/eval", data='{"action": "surprise"}', content_type="text/plain").status_code == 415


def test_the_network_needs_the_token():
    web = client("resumao", host="0.0.0.0", token="sesame")
    assert [web.get(path).status_code for path in ("/", "/?token=wrong", "/api/state?token=sesame")] == [403] * 3
    assert (
        web.get("/api/state", headers={"Authorization": "Bearer sesame", "Host": "192.0.2.7:8420"}).status_code == 200
    )
    assert web.get("/?token=sesame").status_code == 302 and web.get("/").status_code == 200


def test_a_browser_loads_only_yaml_nearby(folder, tmp_path_factory):
    Table("resumao")
    far, web = (
        write(tmp_path_factory.mktemp("far") / "a.yaml", "creatures: {rat: {hp: 1, ac: 1}}"),
        client("test.campaign"),
    )
    revision = web.get("/api/state").json["revision"]
    for words, status in (
        (["load", far], 400),
        (["carr", "--force", far], 400),
        (["ruleset", far], 400),
        (["load", write("a.txt", "")], 400),
        (["load", "examples/sheets/resumao-foes.yaml"], 200),
    ):
        answer = web.post("/api/command", json={"command": words, "revision": revision})
        assert answer.status_code == status and (status == 200 or "from the browser" in answer.json["error"])


def test_names_stay_text():
    write("g.yaml", "extends: hora-do-combate\nname: <i>game\nchange: {actions.hurt.about: <i>about}")
    Table("g.yaml", "add a<i>b hp=9", "note <i>note", "give a x<i>'y", "hurt a 1")
    web = client("test.campaign")
    for path in ("/", "/?show=rule:hurt", "/?show=sheet:creature2", "/?show=changes"):
        assert "<i>" not in web.get(path).text and "&lt;i&gt;" in web.get(path).text


def test_slow_odds_hold_nobody_up(monkeypatch):
    Table("hora-do-combate", "add orc hp=9")
    app, solve = create_app(ServedGame("test.campaign")), CampaignView.odds
    release, started = threading.Event(), threading.Semaphore(0)
    monkeypatch.setattr(CampaignView, "odds", lambda *call: (started.release(), release.wait(60), solve(*call))[-1])
    threads = [
        threading.Thread(target=lambda: app.test_client().post("/api/odds", json={"command": "attack orc orc"}))
        for _ in range(2)
    ]
    for thread in threads:
        thread.start()
        assert started.acquire(timeout=60)
    web = app.test_client()
    assert web.post("/api/odds", json=ATTACK).status_code == 429
    assert (
        web.post(
            "/api/command", json={"command": "hurt orc 1", "revision": web.get("/api/state").json["revision"]}
        ).status_code
        == 200
    )
    release.set()
    for thread in threads:
        thread.join()
    assert "limit" in web.post("/api/odds", json={"expression": "5000d6"}).json["error"]


def test_a_taken_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = rules("serve resumao --no-browser --port", taken.getsockname()[1])
    assert ran.status == 2 and "is taken" in ran.err
