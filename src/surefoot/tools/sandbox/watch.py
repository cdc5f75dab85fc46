"""One command in a workspace: what is protected before it starts, and reported once it ends."""

import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

from surefoot.tools import checkouts
from surefoot.tools.report import Report, listed
from surefoot.tools.sandbox import kept, moved_files, protection
from surefoot.tools.sandbox.secret_files import SecretFiles
from surefoot.tools.sandbox.stand_ins import StandIns
from surefoot.tools.sandbox.view import View
from surefoot.tools.sweep import Sweep


class Watch:
    def __init__(self, view: View, sweep: Sweep, line: str) -> None:
        self._view, self._sweep, self._line = view, sweep, line
        self._mount_points = kept.MountPoints(sweep.store)
        self.scratch = Path(tempfile.mkdtemp(prefix="command-", dir=sweep.store))
        self._since_ns = self.scratch.stat().st_ctime_ns  # Files' times lag behind the clock.
        self._secrets, self._stand_ins = SecretFiles(sweep.store), StandIns(self.scratch)

    def protect(self, read_only: Sequence[Path], shown: Collection[Path]) -> dict[str, str]:
        """Gives the settings that git needs."""
        view, sweep = self._view, self._sweep
        with sweep.scan() as found:
            protection.lock(view, found, read_only, sweep)
            secrets = self._secrets.to_hide(view, found, shown, sweep)
            settings = self._stand_ins.hide(view, secrets)
            self._sizes = moved_files.sizes(found.files)
        closed = [p for p in (*found.places, *sweep.named, *secrets) if ".git" not in p.parts]
        tops = [top for top in found.repositories if any(top in p.parents for p in closed)]
        self._commits = {top: commit for top in tops if (commit := checkouts.head(top))}
        self._mount_points.made = view.prepare_mount_points()
        return settings

    def if_we_die(self) -> list[str]:
        return self._sweep.if_we_die()

    def before(self) -> None:
        self._sweep.before()

    def after(self) -> Report:
        with self._sweep.scan() as found:
            report = self._sweep.after(found)
            self._secrets.record_made(found, self._since_ns, self._line)
            self._stand_ins.report(report, found.maybe_secret, self._since_ns, self._view.workspace)
            lost = moved_files.gone(self._sizes, found.files)
        self._mount_points.remove()
        kept.remove(self.scratch)
        self._report_checkouts(report)
        self._report_kept_folders(report, lost)
        return report

    def _report_checkouts(self, report: Report) -> None:
        for top, commit in self._commits.items():
            files = [f for f in checkouts.left_behind(top, commit) if not self._sweep.is_open(f)]
            if files:
                report.fail(
                    files[0],
                    f"git went to another commit, but {listed(files, self._view.workspace)} is "
                    "protected and stayed as it was. Bring it up to date, as with `git restore`, "
                    "or the next `git commit -a` undoes its change.",
                )

    def _report_kept_folders(self, report: Report, lost: moved_files.Sizes) -> None:
        view = self._view
        # Where HOME is not the user's usual one, two homes share each folder.
        for real, seen in {v: k for k, v in reversed(view.kept_folders().items())}.items():
            if lost and (moved := moved_files.found_in(real, lost, self._since_ns, self._line)):
                moved_files.warn(report, moved, view.workspace, seen)
                kept.never_expire(self._sweep.store)
            elif self._names(seen) and moved_files.was_written(real, self._since_ns, self._line):
                report.notes.append(f"{seen} is the sandbox's own. For the user it is {real}.")

    def _names(self, folder: Path) -> bool:
        """Whether the command spells out this folder of the home's."""
        homes = (
            (str(home), short)
            for home in self._view.homes
            if home in folder.parents
            for short in ("~", "$HOME")
        )
        return any(f"{folder}/".replace(home, short, 1) in self._line for home, short in homes)
