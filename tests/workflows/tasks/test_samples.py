"""Upstream's shell-only cases end as its own tests and rules say."""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[4] / "shared" / "manifests"
TESTS, BUNDLES = "crates/integration-tests/tests/common/manifests", "fixtures/manifests/bundles"

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="no ../shared/manifests")


@pytest.mark.parametrize(
    ("file", "workflow", "status", "cycles", "logged"),
    [
        (f"{TESTS}/echo-basic", "qa_only", "completed", 1, "is qa_passed"),
        (f"{TESTS}/echo-failing", "qa_only", "failed", 1, "Ticket: docs/ticket/"),
        (f"{TESTS}/echo-multicycle", "qa_only", "completed", 3, "max_cycles_reached"),
        (f"{TESTS}/echo-prehook", "qa_fix_gated", "completed", 2, "fix is skipped in cycle 1"),
        (f"{TESTS}/echo-convergence", "convergence_test", "completed", 2, "test_convergence"),
        (f"{BUNDLES}/wp05-store-invariant", "wp05-store-invariant-pass", "completed", 1, "no_unr"),
        (f"{BUNDLES}/wp05-store-invariant", "wp05-store-invariant-fail", "failed", 1, "violated"),
        (f"{BUNDLES}/echo-workflow", "qa_fix_retest", "completed", 1, "is qa_passed"),
        (f"{BUNDLES}/convergence-test", "s6_max_cycles_cap", "completed", 3, "max_cycles_reached"),
        (f"{BUNDLES}/plain-text-agent", "plain_text_test", "failed", 1, "not a JSON object"),
        (f"{BUNDLES}/pause-resume-workflow", "qa_sleep", "completed", 1, "qa after sleep"),
    ],
)
def test_a_sample_ends_as_it_should(host, workspace, file, workflow, status, cycles, logged):
    for target in ("docs/qa/orchestrator", "fixtures/qa", "fixtures/wp05-qa"):
        (workspace / target).mkdir(parents=True)
        (workspace / target / "check.md").write_text("Check it.")
    # How long a step sleeps decides nothing.
    host.apply((SAMPLES / f"{file}.yaml").read_text().replace("sleep 15", "sleep 0"))
    view = host.run(workflow=workflow)
    assert (view["task"]["status"], view["task"]["cycle"]) == (status, cycles)
    assert logged in host.log(view)


@pytest.mark.parametrize(
    "page", ["workflows.md", "workflow/hosted-tools.md", "workflow/isolation.md"]
)
def test_the_manifests_in_the_manual_apply_with_no_warning(host, no_sandbox, page):
    text = (Path(__file__).parents[3] / "docs" / page).read_text()
    manifest = text.split("```yaml\n")[1].split("```")[0]
    if "mode: sandbox" in manifest and no_sandbox:
        pytest.skip(no_sandbox)
    assert host.apply(manifest)["warnings"] == []
