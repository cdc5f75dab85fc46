import asyncio
from typing import Annotated

from fastapi import APIRouter

from surefoot.api.access import WithConversations, provided
from surefoot.attachments.source import read_source
from surefoot.attachments.upload import read_upload
from surefoot.store.blobs import BlobStore
from surefoot.verification.claims import Verification

router = APIRouter()


@router.get("/conversations/{id}/verifications/{path:path}")
async def verification(
    conversations: WithConversations,
    blobs: Annotated[BlobStore, provided(BlobStore)],
    id: str,
    path: str,
) -> Verification:
    """The figures and quotations of a file that the conversation wrote, with their sources."""
    from surefoot.documents.sources import Sources
    from surefoot.verification.verify import verified

    file = await conversations.artifact(id, path)
    sources = Sources.of(await conversations.log(await conversations.locate(id)))
    if not sources.files:
        return Verification(figures=[], quotations=[])
    draft = await read_source(file.name, await asyncio.to_thread(read_upload, file))
    evidence = (await sources.evidence(blobs)).with_queries(sources.queries)
    return await asyncio.to_thread(verified, draft, evidence)
