from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from surefoot.feature.protocol import DoctorCheck, Feature, OpenFeature, Services

if TYPE_CHECKING:
    from fastapi import APIRouter
    from typer import Typer


class Workflows(Feature):
    def routes(self) -> "list[APIRouter]":
        from surefoot.workflows.routes import router

        return [router]

    def commands(self) -> "list[Typer]":
        from surefoot.workflows.commands.resources import app

        return [app]

    def log_lines(self, event: Mapping[str, Any]) -> list[str] | None:
        from surefoot.workflows.commands.log_lines import log_lines

        return log_lines(event)

    def checks(self) -> Mapping[str, DoctorCheck]:
        from surefoot.workflows.doctor import CHECKS

        return CHECKS

    def open(self, services: Services) -> OpenFeature:
        from surefoot.workflows.open_feature import OpenWorkflows

        return OpenWorkflows(services)


FEATURE = Workflows()
