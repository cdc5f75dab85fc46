import sqlite3
from contextlib import closing

from surefoot.testing import call


def count(served, table):
    with closing(sqlite3.connect(served.home / "surefoot.db")) as sql:
        return sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def titles(served, **query):
    return [each["title"] for each in served.api.get("/conversations", params=query).json()]


def test_the_list_is_newest_first_and_search_reads_only_what_was_said(served, model):
    model(["Lisbon, 100% sure.", "好的，季度报告。"])
    served.run("Name a capital")
    served.run("写点什么")
    assert titles(served) == ["写点什么", "Name a capital"]
    assert titles(served, limit=1) == titles(served, search="季度") == ["写点什么"]
    assert titles(served, search="LISBON") == titles(served, search="%") == ["Name a capital"]
    assert titles(served, search="input_tokens") == []


def test_an_artifact_downloads_under_its_own_name_from_a_workspace_of_its_own(served, model):
    model([call("fs_write_file", path="out/报告.html", content="<b>hi</b>"), "Done."])
    conversation = served.run("Write")["conversation"]
    got = served.api.get(f"/conversations/{conversation}/artifacts/out/报告.html")
    assert got.text == "<b>hi</b>"
    assert got.headers["content-disposition"].endswith("utf-8''%E6%8A%A5%E5%91%8A.html")
    assert "sandbox" in got.headers["content-security-policy"]
    assert list(served.home.glob("workspaces/*/out/报告.html"))

    served.api.delete(f"/conversations/{conversation}")
    assert not list(served.home.glob("workspaces/*"))


def test_only_artifacts_that_are_inside_the_workspace_are_served(served, model, tmp_path):
    (workspace := tmp_path / "mine").mkdir()
    (workspace / "own.txt").write_text("the user's")
    (tmp_path / "outside.txt").write_text("outside")
    model([call("fs_write_file", path="a.txt", content="a"), "Done."])
    conversation = served.run("Write", workspace=str(workspace))["conversation"]
    for target in (tmp_path / "outside.txt", workspace / "own.txt"):
        (workspace / "a.txt").unlink()
        (workspace / "a.txt").symlink_to(target)
        for path in ("a.txt", "own.txt", "..%2Foutside.txt"):
            answer = served.api.get(f"/conversations/{conversation}/artifacts/{path}")
            assert answer.status_code == 404

    served.api.delete(f"/conversations/{conversation}")
    assert (workspace / "own.txt").exists()


def test_a_refused_message_leaves_no_workspace(served, model):
    model([])
    assert served.api.post("/conversations", json={}).status_code == 400
    assert not list(served.home.glob("workspaces/*"))


def test_deleting_stops_the_work_and_frees_only_what_nothing_else_uses(served, model, hold):
    model(lambda request: hold("Too late."))
    before = count(served, "attachments"), count(served, "blobs")
    shared, own = served.upload("a.csv", "x,y\n1,2"), served.upload("b.csv", "z,w\n3,4")
    first = served.send("Read", attachments=[shared, own])
    second = served.send("Read", attachments=[shared])
    hold.reached.wait()

    assert served.api.delete(f"/conversations/{first}").status_code == 204
    assert served.api.get(f"/conversations/{first}").status_code == 404
    # The shared file, its text and its layout.
    assert (count(served, "attachments"), count(served, "blobs")) == (before[0] + 1, before[1] + 3)
    served.api.delete(f"/conversations/{second}")
    assert (count(served, "attachments"), count(served, "blobs")) == before


def test_a_message_sent_mid_reply_is_in_the_inbox_until_the_run_takes_it(served, model, hold):
    model(lambda request: hold("Yes."))
    conversation = served.send("One")
    hold.reached.wait()
    served.api.post(f"/conversations/{conversation}/messages", json={"text": "Two"})
    inbox = f"/conversations/{conversation}/inbox"
    assert [event["text"] for event in served.api.get(inbox).json()["events"]] == ["Two"]
    hold.release()
    served.settle(conversation)
    assert served.api.get(inbox).json()["events"] == []


def test_a_run_keeps_the_cardflow_that_it_began_with(served, model):
    model(["One.", "Two."])
    served.api.patch("/config", json={"ui.cardflow": False})
    conversation = served.run("First")["conversation"]
    served.api.patch("/config", json={"ui.cardflow": True})
    served.api.post(f"/conversations/{conversation}/messages", json={"text": "Second"})
    served.settle(conversation)
    events = [entry["event"] for entry in served.api.get(f"/log/{conversation}").json()]
    assert [e["labels"]["cardflow"] for e in events if e["type"] == "started"] == ["off", "on"]
