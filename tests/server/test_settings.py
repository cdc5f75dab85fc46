import subprocess
import sys

from server.served import Served

from surefoot.testing import Fault, LoopbackProvider


def test_a_saved_key_is_never_returned_and_never_follows_the_endpoint(served):
    form = {"model": "openai/a", "base_url": "http://127.0.0.1:1/v1"}
    saved = served.api.put("/model", json=form | {"api_key": "dummy-secret"})
    assert saved.json()["has_key"]
    for answer in (saved, served.api.get("/model"), served.api.get("/config")):
        assert "dummy-secret" not in answer.text
    assert served.api.put("/model", json=form | {"model": "openai/b"}).json()["has_key"]
    moved = served.api.put("/model", json=form | {"base_url": "http://127.0.0.1:2/v1"})
    assert not moved.json()["has_key"]


def test_a_light_models_key_does_not_follow_it_to_another_provider(served):
    form = {"light_model": "openai/a", "base_url": "http://127.0.0.1:1/v1"}
    served.api.put("/model", json=form | {"api_key": "dummy-secret"})
    assert served.api.put("/model", json=form | {"light_model": "openai/b"}).json()["has_key"]
    moved = served.api.put("/model", json=form | {"light_model": "anthropic/b"})
    assert not moved.json()["has_key"]


def test_a_connection_test_reports_the_first_failure_and_stores_nothing(served):
    before = served.api.get("/model").json()
    with LoopbackProvider(["OK", Fault(503, "Down for repairs")]) as provider:
        form = {"model": "openai/other", "base_url": provider.url}
        assert served.api.post("/model/test", json=form).json()["problem"] is None
        assert "Down for repairs" in served.api.post("/model/test", json=form).json()["problem"]
    assert served.api.get("/model").json() == before


def test_the_environment_wins_and_a_wrong_model_there_does_not_stop_the_server(tmp_path):
    with Served(tmp_path, model="nonsense") as served:
        view = served.api.get("/model").json()
        assert view["from_environment"]
        assert "provider/name" in view["problem"]
        assert "SUREFOOT_MODEL" in served.api.put("/model", json={}).json()["detail"]


def test_a_command_with_no_server_uses_the_stored_model(tmp_path, monkeypatch):
    with LoopbackProvider(["From the stored model."]) as provider:
        with Served(tmp_path) as served:
            served.use(provider)
        monkeypatch.setenv("SUREFOOT_HOME", str(tmp_path))
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
        command = [sys.executable, "-m", "surefoot", "run", "Hello"]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "From the stored model." in ran.stdout


def test_an_edited_prompt_is_the_users_file_and_null_restores_the_built_in(served, model):
    provider = model(["Arr."])
    own = served.api.get("/agents/main").json()["prompt"]
    assert served.api.patch("/agents/main", json={"prompt": "--- Be a pirate."}).json()["edited"]
    served.run("Hello")
    assert provider.requests[0].system == "--- Be a pirate."
    assert served.api.patch("/agents/main", json={"prompt": None}).json()["prompt"] == own
    assert not (served.home / "agents" / "main.md").exists()


def test_editing_a_users_agent_keeps_its_front_matter_and_is_all_or_nothing(served):
    (file := served.home / "agents" / "poet.md").parent.mkdir(exist_ok=True)
    file.write_text("---\ndescription: rhymes # mine\n---\nOld.")
    served.api.patch("/agents/poet", json={"prompt": "New."})
    refused = served.api.patch("/agents/poet", json={"prompt": "Newer.", "temperature": 9})
    assert refused.status_code == 400
    assert file.read_text() == "---\ndescription: rhymes # mine\n---\nNew.\n"
    file.unlink()
