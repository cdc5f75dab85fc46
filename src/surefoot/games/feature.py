from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from surefoot.feature.protocol import DoctorCheck, Feature, OpenFeature, Services

if TYPE_CHECKING:
    from fastapi import APIRouter
    from typer import Typer


class Games(Feature):
    def routes(self) -> "list[APIRouter]":
        from surefoot.games.routes import router

        return [router]

    def commands(self) -> "list[Typer]":
        from surefoot.games.commands import app

        return [app]

    def log_lines(self, event: Mapping[str, Any]) -> list[str] | None:
        match event:
            case {"type": "noted", "topic": "game.round", "data": {"verdict": {"gates": gates}}}:
                failed = [gate for gate in gates if gate["status"] == "fail"]
                lines = [f"gate {x['name']} failed: {x['evidence']}" for x in failed]
                return lines or ["gates passed"]
            case {"type": "noted", "topic": "game.spec"}:
                return self.screen_lines(event)
            case {"type": "noted", "topic": "game.kit", "data": {"refusal": refusal}}:
                return [f"no kit stood in: {refusal}" if refusal else "a kit stood in"]
            case {"type": "noted", "topic": "game.before" | "game.writes"}:
                return []
            case _:
                return None

    def screen_lines(self, event: Mapping[str, Any]) -> list[str]:
        if event["topic"] != "game.spec":
            return []
        from surefoot.games.spec import SpecFile

        spec = SpecFile.model_validate(event["data"]["spec"])
        return [
            f"spec, {part}: {line.says}{' (left out)' * (line.says in spec.left_out)}"
            for part, line in spec.lines()
        ]

    def checks(self) -> dict[str, DoctorCheck]:
        from surefoot.games.doctor import check_browser

        return {"browser": check_browser}

    def open(self, services: Services) -> OpenFeature:
        from surefoot.games.open_feature import OpenGames

        return OpenGames()


FEATURE = Games()
