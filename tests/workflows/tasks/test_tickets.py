from surefoot.workflows.manifests.resources import WorkspaceSpec
from surefoot.workflows.tasks import tickets


def test_a_ticket_that_is_deleted_while_they_are_read_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(tickets, "documents", lambda folder: [folder / "gone.md"])
    assert tickets.active_tickets(WorkspaceSpec(work_dir=str(tmp_path), ticket_dir="tickets")) == {}
