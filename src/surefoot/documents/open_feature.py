"""Which guarantees a run gets, by its part in turning attachments into a deliverable."""

from surefoot.agents.delegation import UNASKED
from surefoot.documents.deliverable import DocumentWritten, UsersFilesKept
from surefoot.documents.digest import DigestCoversEveryFile
from surefoot.documents.intake import MATERIAL, MaterialsOrganised
from surefoot.documents.materials import MaterialsInline
from surefoot.documents.offer import WRITER, ChoiceDelivered, DeliverablesOffered
from surefoot.documents.tools import knowledge_search, write_document
from surefoot.feature.protocol import OpenFeature
from surefoot.kernel.agent import Agent
from surefoot.kernel.events import Started
from surefoot.kernel.guarantee import Guarantee
from surefoot.settings.config import Config


class OpenDocuments(OpenFeature):
    tools = (knowledge_search, write_document)

    def guarantees(self, agent: Agent, started: Started, config: Config) -> list[Guarantee]:
        if (
            not started.parent
            and "delegate_task" in agent.tools
            and "confirm_choice" in agent.tools
        ):
            return [
                MaterialsOrganised(
                    automatic=config.material_intake, threshold=config.material_intake_chars
                ),
                DeliverablesOffered(),
                ChoiceDelivered(),
                UsersFilesKept(unless_asked=True),
            ]
        if agent.name == MATERIAL:
            return [MaterialsInline(), DigestCoversEveryFile()]
        if agent.name == WRITER and "path" in started.labels:
            return [DocumentWritten(), UsersFilesKept()]
        return [MaterialsInline(), *([UsersFilesKept()] if UNASKED in started.labels else [])]
