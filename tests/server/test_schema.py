"""Generated requests. None may name a host, a command or a folder, so those fields are pinned."""

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance
from server.served import Served

from surefoot.testing import LoopbackProvider, call

# A route joins this list once its fields are known to be harmless, or are pinned below.
ROUTES = (
    r"^/api/(conversations|log|cancel|resume|attachments|extract|config|agents|model"
    r"|resources|stores|tasks|items|games)\b|^/(v1|ag-ui|files|metrics)\b"
)


def pin(case, provider, folder, known):
    if isinstance(case.body, dict) and case.path.startswith("/api/model"):
        case.body |= {"model": "openai/scripted", "light_model": None, "base_url": provider.url}
    if isinstance(case.body, dict) and case.path.startswith("/api/conversations"):
        case.body = {k: v for k, v in case.body.items() if k not in ("workspace", "must_pass")}
    if isinstance(case.body, dict) and case.path == "/api/tasks":
        case.body = {k: v for k, v in case.body.items() if k not in ("target_files", "variables")}
    if isinstance(case.body, dict) and case.path.startswith("/api/games"):
        # The folder holds a file and no game, so neither a writer nor a browser starts.
        case.body = {k: v for k, v in case.body.items() if k != "origin"} | {"folder": str(folder)}
    if case.path == "/api/resources":
        # No manifest is kept, so the test's own command is the only one that a task can run.
        case.query = {**(case.query or {}), "folder": str(folder), "dry_run": "true"}
    if case.path.endswith("/events"):
        case.query = {**(case.query or {}), "until_settled": "true"}
    case.path_parameters = {k: known.get(k, v) for k, v in (case.path_parameters or {}).items()}


def test_no_generated_request_fails_the_server_or_gets_an_answer_outside_the_schema(tmp_path):
    def script(request):
        first = len(request.messages) == 1
        return call("fs_write_file", path="a.txt", content="a") if first else "Done."

    with LoopbackProvider(script) as provider, Served(tmp_path) as served:
        served.use(provider)
        real = {"id": served.run("Hello")["conversation"], "name": "writer", "agent": "main"}
        (folder := tmp_path / "scratch").mkdir()
        (folder / "a.txt").touch()
        view = served.start_task(folder, [{"id": "only", "command": "true"}])
        reals = {
            "tasks": {"id": view["task"]["id"]},
            "items": {"id": view["items"][0]["id"]},
            "resources": {"kind": "workflow", "name": "delivery"},
        }
        schema = schemathesis.openapi.from_url(f"{served.url}/openapi.json")
        operations = [each.ok() for each in schema.include(path_regex=ROUTES).get_all_operations()]
        assert len(operations) > 40

        for operation in sorted(operations, key=lambda each: each.method == "delete"):
            cases = st.one_of(operation.as_strategy(generation_mode=m) for m in GenerationMode)
            names = reals.get(operation.path.removeprefix("/api").split("/")[1], real)

            @settings(
                max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
            )
            @given(case=cases, known=st.sampled_from([names, {}]))
            def check(case, known):
                pin(case, provider, folder, known)
                answer = case.call(headers=served.headers)
                checks = [not_a_server_error, response_schema_conformance]
                streams = answer.status_code == 200 and case.path.endswith("/events")
                case.validate_response(answer, checks=checks[:1] if streams else checks)

            check()
