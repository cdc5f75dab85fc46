"""Names that are data in users' logs. A name may be added here, but never changed or removed."""

from typing import get_args

from surefoot import Guarantee
from surefoot.checks import notes
from surefoot.documents import query_table
from surefoot.documents.writing import records
from surefoot.workflows.tasks import facts

GUARANTEES = """
    AnswerFits AssumptionsStated BaselinesRecorded
    ChangeMade ChangesSaid ChartDrawn ChoiceDelivered ClaimedFilesExist
    DeliverablesOffered DigestCoversEveryFile DocumentWritten FiguresTraced FileExists
    FolderReady FormatsWritten GatesPass LengthKept MaterialsOrganised MustPass PicturesShown
    StepPermitted StepRan StepsRan ToolCalled WorkflowRan
"""
WORKFLOW_TOPICS = """
    assigned assistant_text claimed cycle_began exited finalized finished generated handled held
    launched loop_ended marked measured merged notice outcome_unknown output permission_denied
    responded resumed retry skipped task tool_call tool_result
"""


def descendants(kind):
    for each in kind.__subclasses__():
        yield from (each, *descendants(each))


async def test_each_guarantee_that_has_a_ladder_keeps_the_name_that_its_rungs_are_stored_under(
    start,
):
    await start([])  # Loads every feature.
    ours = [each for each in descendants(Guarantee) if each.__module__.startswith("surefoot.")]
    names = [object.__new__(each).name for each in ours if each.check is not Guarantee.check]
    assert sorted(names) == GUARANTEES.split()


def test_each_fact_of_a_task_keeps_its_topic():
    assert sorted(facts.TOPICS) == [f"workflow.{topic}" for topic in WORKFLOW_TOPICS.split()]
    assert set(facts.TOPICS.values()) == set(get_args(facts.Fact))


def test_a_querys_result_and_a_hand_edit_keep_their_topics():
    assert (query_table.TOPIC, records.BY_HAND) == ("table.query", "documents.by_hand")


def test_a_checks_notes_keep_their_topic():
    assert notes.TOPIC == "check"
