import httpx2
from prometheus_client.parser import text_string_to_metric_families
from server.served import Served

from surefoot.testing import LoopbackProvider, call


def scrape(served):
    text = httpx2.get(f"{served.url}/metrics", headers=served.headers).raise_for_status().text
    families = text_string_to_metric_families(text)
    return {(x.name, *x.labels.values()): x.value for family in families for x in family.samples}


def test_metrics_need_the_token(served):
    assert httpx2.get(f"{served.url}/metrics").status_code == 401


def test_metrics_count_the_work_done_and_the_runs_that_wait_or_work(served, model, hold):
    steps = iter([call("nonsense"), "Done.", call("shell", command="true")])
    model(lambda request: next(steps, None) or hold("Late."))
    before = scrape(served)
    results = [served.run("One"), served.run("Two")]
    served.send("Three")
    hold.reached.wait()
    after = scrape(served)

    def grown(name, *labels):
        return after[f"surefoot_{name}", *labels] - before.get((f"surefoot_{name}", *labels), 0)

    assert [grown("runs", status) for status in ("completed", "waiting", "running")] == [1, 1, 1]
    assert (grown("conversations"), grown("busy_workers")) == (3, 1)
    assert after["surefoot_longest_silence_seconds",] > 0
    assert grown("model_call_seconds_count", "anthropic/claude-sonnet-5-5") == 3
    assert grown("tool_call_seconds_count", "error") == grown("runs_ended_total", "completed") == 1
    tokens = sum(result["usage"]["input_tokens"] for result in results)
    assert grown("tokens_total", "anthropic/claude-sonnet-5-5", "input") == tokens


def test_a_label_has_a_bounded_number_of_values(home):
    with LoopbackProvider(lambda _: "Ok.") as provider, Served(home) as served:
        for number in range(52):
            served.api.put("/model", json={"model": f"openai/m{number}", "base_url": provider.url})
            served.run("Hi")
        calls = {k[1]: n for k, n in scrape(served).items() if k[0].endswith("call_seconds_count")}
    assert (len(calls), calls["other"]) == (51, 2)
