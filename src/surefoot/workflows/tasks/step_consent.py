"""Where no sandbox exists, a person decides on what would have run in one."""

from collections.abc import Iterator

from surefoot.kernel import permission
from surefoot.kernel.guarantee import Guarantee, Unmet
from surefoot.kernel.run import Run
from surefoot.tools import sandbox
from surefoot.workflows.tasks.attempt_context import AttemptContext
from surefoot.workflows.tasks.hosted_tools import commands_of_run_tests


class StepPermitted(Guarantee):
    def __init__(self, context: AttemptContext) -> None:
        self._context = context

    async def check(self, run: Run) -> Unmet | None:
        context = self._context
        request = "\n".join(dict.fromkeys(self._commands()))
        if not request or context.sandbox.profile or not sandbox.needs_consent():
            return None
        title = f"{sandbox.caveat()}\nStep {context.step.id} wants to run: {request}"
        if (granted := permission.granted(run, request, title)) is None:
            subject = str(len(run.state.events))
            return Unmet("The user has not answered.", subject=subject, fix=lambda: None)
        refusal = (
            f"The user refused to run this with no sandbox: {request}\n"
            f"{sandbox.unavailable()} Or give the step a profile with `mode: host`."
        )
        return None if granted else Unmet(refusal)

    def _commands(self) -> Iterator[str]:
        """Those that no card of their own will show."""
        context = self._context
        works = not context.assigned.only_merges
        if works and context.sandbox.confines_command and context.assigned.command:
            yield context.assigned.command
        if context.sandbox.follows_an_agent:
            yield from context.step.behavior.must_pass
            yield from commands_of_run_tests(context) if works else ()
