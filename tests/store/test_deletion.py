from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from surefoot.testing import LoopbackProvider


@pytest.fixture
def served(served_on_each):
    with LoopbackProvider(lambda _: "Ok.") as provider:
        served_on_each.use(provider)
        yield served_on_each


def delete(served, id):
    served.api.delete(f"/conversations/{id}").raise_for_status()


def stored(database):
    with database.connect() as sql:
        return [sql.scalar(sa.text(f"SELECT count(*) FROM {t}")) for t in ("attachments", "blobs")]


def test_a_shared_file_goes_with_the_last_of_its_conversations(served, database):
    file = served.upload("ferry.csv", "month;trips\nMarch;4200\n")
    first, *others = [served.run("Hi", attachments=[file])["conversation"] for _ in range(4)]
    delete(served, first)
    assert stored(database) == [1, 3]  # the original, its text and its layout
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda id: delete(served, id), others))
    assert stored(database) == [0, 0]


def test_a_message_that_races_a_deletion_keeps_its_file_or_is_refused(served, database):
    for attempt in range(5):
        message = {"text": "Hi", "attachments": [served.upload("a.csv", f"month;n\nMay;{attempt}")]}
        old = served.run(**message)["conversation"]
        with ThreadPoolExecutor() as pool:
            deleting = pool.submit(delete, served, old)
            sent = served.api.post("/conversations", json=message)
        deleting.result()
        if sent.is_success:
            assert stored(database) == [1, 3]  # the file, its text and its layout
            delete(served, sent.json()["conversation"])
        else:
            assert "Upload" in sent.json()["detail"]
        assert stored(database) == [0, 0]
