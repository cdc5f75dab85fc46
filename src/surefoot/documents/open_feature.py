"""Which guarantees a run gets, by its part in turning attachments into a deliverable."""

from surefoot.agents.delegation import UNASKED
from surefoot.conversations.conversations import Conversations
from surefoot.documents.assumptions import AssumptionsStated
from surefoot.documents.change_made import ChangeMade
from surefoot.documents.charting import ChartDrawn
from surefoot.documents.deliverable import DocumentWritten, FormatsWritten, UsersFilesKept
from surefoot.documents.digest import DigestCoversEveryFile
from surefoot.documents.intake import MaterialsOrganised
from surefoot.documents.job import MATERIAL
from surefoot.documents.length.guarantee import LengthKept
from surefoot.documents.materials import MaterialsInline
from surefoot.documents.notes import NotesHandedDown
from surefoot.documents.offer import WRITER, DeliverablesOffered
from surefoot.documents.orders import ChoiceDelivered
from surefoot.documents.pictures import PicturesShown
from surefoot.documents.query_table import QueriesNeedTables, query_table
from surefoot.documents.reading import LongFilesRead
from surefoot.documents.scans import ScansRead
from surefoot.documents.tools import knowledge_search
from surefoot.documents.traced import FiguresTraced
from surefoot.documents.unread import UnreadFilesNamed
from surefoot.documents.writing.changes import ChangesSaid
from surefoot.documents.writing.guide import GuideGiven, MarkdownShown
from surefoot.documents.writing.records import DocumentsHandedDown
from surefoot.documents.writing.tools import edit_document, write_document
from surefoot.feature.protocol import OpenFeature
from surefoot.kernel.agent import Agent
from surefoot.kernel.events import Started
from surefoot.kernel.guarantee import Guarantee
from surefoot.settings.config import Config
from surefoot.store.records import Entry


class OpenDocuments(OpenFeature):
    tools = (knowledge_search, query_table, write_document, edit_document)

    def __init__(self, conversations: Conversations) -> None:
        self._conversations = conversations

    def guarantees(self, agent: Agent, started: Started, config: Config) -> list[Guarantee]:
        """Figures and length are checked last, so that all that the others add is checked too."""
        own = self._for_its_part(agent, started, config)
        guarantees = [ScansRead(), *own, PicturesShown(), QueriesNeedTables()]
        writes = write_document.name in agent.tools or edit_document.name in agent.tools
        if agent.name == WRITER:
            guarantees = [GuideGiven(), *guarantees, ChartDrawn()]
        if writes:
            guarantees += [MarkdownShown(), DocumentsHandedDown(), AssumptionsStated()]
        if config.verify_documents and (writes or agent.name == MATERIAL):
            guarantees.append(FiguresTraced(self.log_around, digest=agent.name == MATERIAL))
        if writes:
            guarantees.append(LengthKept())
        if edit_document.name in agent.tools and not started.parent:
            guarantees.append(ChangeMade())
        return [*guarantees, ChangesSaid()] if writes and not started.parent else guarantees

    async def log_around(self, id: str) -> list[Entry]:
        """That of the whole conversation, by its id or a run's."""
        return await self._conversations.log(await self._conversations.locate(id))

    def _for_its_part(self, agent: Agent, started: Started, config: Config) -> list[Guarantee]:
        top = [] if started.parent else [UnreadFilesNamed(), NotesHandedDown()]
        if (
            not started.parent
            and "delegate_task" in agent.tools
            and "confirm_choice" in agent.tools
        ):
            return [
                *top,
                MaterialsOrganised(
                    automatic=config.material_intake, threshold=config.material_intake_chars
                ),
                DeliverablesOffered(),
                ChoiceDelivered(automatic=config.material_intake),
                UsersFilesKept(unless_asked=True),
                *([ChartDrawn()] if config.material_intake else []),
            ]
        if agent.name == MATERIAL:
            return [LongFilesRead(), *top, MaterialsInline(), DigestCoversEveryFile()]
        if agent.name == WRITER and "path" in started.labels:
            return [DocumentWritten(), UsersFilesKept()]
        if not started.parent:
            return [*top, MaterialsInline(), FormatsWritten()]
        return [MaterialsInline(), *([UsersFilesKept()] if UNASKED in started.labels else [])]
