"""With the official SDK, used as a chat app uses it."""

import base64
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO

import httpx2
import openai
import pytest
from PIL import Image
from support import cast, heard, wait_for

from surefoot.testing import Fault, Reply, call


@pytest.fixture
def client(served):
    with openai.OpenAI(base_url=f"{served.url}/v1", api_key=served.token) as client:
        yield client


both_ways = pytest.mark.parametrize("ask", ["whole", "streamed"], indirect=True)


@pytest.fixture
def ask(request, client):
    """Takes the turns' contents, the user's first, and returns the reply."""

    def ask(*turns, system=None, model="main", **options):
        messages = [{"role": "system", "content": system}] if system else []
        messages += [
            {"role": ("user", "assistant")[n % 2], "content": x} for n, x in enumerate(turns)
        ]
        if getattr(request, "param", None) == "whole":
            reply = client.chat.completions.create(model=model, messages=messages, **options)
        else:
            with client.chat.completions.stream(
                model=model, messages=messages, stream_options={"include_usage": True}, **options
            ) as stream:
                reply = stream.get_final_completion()
        ask.usage = reply.usage
        assert reply.choices[0].finish_reason == "stop"
        return reply.choices[0].message.content

    return ask


def conversations(served):
    return served.api.get("/conversations").json()


def texts(request):
    return [message.text for message in request.messages]


def counting(request):
    return f"Reply to {request.messages[-1].text}"


def test_agents_are_listed_as_models(client):
    assert {"main", "writer", "no-agent"} <= {model.id for model in client.models.list()}
    assert client.models.retrieve("main").id == "main"


@both_ways
def test_a_resent_history_goes_on_in_one_conversation_which_remembers_its_tools(ask, served, model):
    provider = model(
        [call("fs_write_file", path="报告 [1].txt", content="一"), " 写好了\u2028。\n", "Two."]
    )
    reply = ask("写")
    [url] = re.findall(r"\A写好了\u2028。\n\n- \[报告 \\\[1\\\].txt\]\((\S+)\)\Z", reply)
    first = ask.usage.prompt_tokens
    assert ask("写", f"<think>fs_write_file</think>\n{reply}\n", "More") == "Two."

    [listing] = conversations(served)
    assert first + ask.usage.prompt_tokens == served.settle(listing["id"])["usage"]["input_tokens"]
    assert provider.requests[-1].messages[1].calls[0].name == "fs_write_file"
    assert httpx2.get(url).text == "一"


def test_editing_or_regenerating_forks_and_either_branch_can_go_on(ask, served, model):
    provider = model(counting)
    start = ["a", ask("a")]
    old, edited = [*start, "b", ask(*start, "b")], [*start, "c", ask(*start, "c")]
    for branch in (old, edited):
        ask(*branch, "d")
        assert texts(provider.requests[-1]) == [*branch, "d"]
    assert len(conversations(served)) == 2


def test_an_app_that_sends_only_the_latest_turns_stays_in_its_conversation(ask, served, model):
    provider, turns = model(counting), []
    for text in "abcde":
        turns += [text, ask(*turns[-4:], text)]
    assert texts(provider.requests[-1]) == turns[:-1] and len(conversations(served)) == 1


def test_two_people_with_the_same_history_get_a_conversation_each(ask, served, model):
    provider = model(counting)
    start = ["Hi", ask("Hi")]
    ask("Hi")
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda text: ask(*start, text), "xy"))
    assert replies == ["Reply to x", "Reply to y"]
    assert sorted(map(texts, provider.requests[-2:])) == [[*start, "x"], [*start, "y"]]


def test_a_history_from_elsewhere_and_the_system_prompt_reach_the_model(ask, served, model):
    provider = model(["Ann.", "Yes."])
    turns = ["I am Ann", "Hello, Ann.", "Who am I?"]
    assert ask(*turns, system="Be brief. It is 9:00.") == "Ann."
    assert "Be brief." in heard(provider.requests[0])
    assert texts(provider.requests[0])[-2:] == turns[1:]
    assert isinstance(provider.requests[0].messages[-2], Reply)
    ask(*turns, "Ann.", "Sure?", system="Be brief. It is 9:01.")
    assert [listing["title"] for listing in conversations(served)] == ["I am Ann"]


@both_ways
def test_a_file_alone_leads_to_a_choice_in_its_language_and_a_link(ask, model):
    facts = "三月渡轮运送了四千二百名乘客，比二月增长百分之十二，周末客流最多。"
    model(cast(main="好的。", material=facts, writer=f"# 渡轮\n\n{facts * 12}", alone=facts))
    data = f"data:text/plain;base64,{base64.b64encode(facts.encode('gb18030')).decode()}"
    sent = [{"type": "file", "file": {"filename": "渡轮.txt", "file_data": data}}]
    question = ask(sent)
    assert facts in question and "1. 报告（Word）" in question and "请回复序号" in question
    [url] = re.findall(r"\((http\S+\.docx)\)", ask(sent, question, "1"))
    assert httpx2.get(url).content.startswith(b"PK")


def test_a_command_runs_only_on_a_plain_yes_and_not_again_on_regenerating(ask, served, model):
    command = "echo $((6*7)) # ```"
    model(cast(main=[call("shell", command=command), lambda request: heard(request)]))
    question = ask("Count")
    assert re.fullmatch(rf"(?s)````text\n.*{re.escape(command)}\n````\n\nAllow it.*", question)
    assert "42" in ask("Count", question, "Yes!")
    assert "42" not in (again := ask("Count", question, "Yes!")) and "outcome unknown" in again
    assert "did not answer" in ask("Count", ask("Count"), "yes, but why?")


def test_a_yes_never_grants_a_card_that_the_app_has_not_shown(ask, served, model):
    model(cast(main=[call("shell", command="true"), call("shell", command="echo $((6*7))"), heard]))
    question = ask("Go")
    id = conversations(served)[0]["id"]
    card = served.settle(id)["cards"][0]["id"]
    served.api.post(f"/conversations/{id}/cards/{card}", json={"answer": "yes"})
    served.settle(id)
    assert "did not answer" in ask("Go", question, "yes")


@both_ways
def test_a_failed_run_is_an_error_that_the_sdk_does_not_repeat(ask, served, model):
    provider = model([Fault(401, "Incorrect API key."), "Back."])
    with pytest.raises(openai.APIError, match="Incorrect API key"):
        ask("Hi")
    assert len(provider.requests) == 1
    assert ask("Hi", "", "Again") == "Back." and len(conversations(served)) == 1


@both_ways
def test_the_light_model_alone_keeps_nothing(ask, served, model):
    provider = model(["A title"])
    assert ask("Name this chat", model="no-agent", system="Be short.") == "A title"
    assert (provider.requests[0].system, [*provider.requests[0].tools]) == ("Be short.", [])
    assert conversations(served) == []


@pytest.mark.parametrize("agent", ["main", "no-agent"])
def test_an_answer_that_was_cut_off_ends_with_length(client, model, agent):
    model(lambda _: Reply("First, op", cut_off=True))
    asked = {"model": agent, "messages": [{"role": "user", "content": "Go"}]}
    *_, last = client.chat.completions.create(**asked, stream=True)
    whole = client.chat.completions.create(**asked)
    assert last.choices[0].finish_reason == whole.choices[0].finish_reason == "length"


def test_bad_requests_are_refused_in_openais_shape_and_leave_nothing(ask, client, served, model):
    model([])
    bad = [{"type": "file", "file": {"filename": "a.txt", "file_data": "%%"}}]
    for turns, options, status, said in [
        (["Hi"], {"model": "wizard"}, 404, "no agent 'wizard'"),
        (["Hi"], {"n": 2}, 422, "n: "),
        (["Hi"], {"extra_headers": {"Authorization": "Bearer wrong"}}, 401, "token"),
        (["Hi", "Hello"], {}, 400, "last message"),
        ([], {}, 400, "last message"),
        ([" "], {"system": "Be brief."}, 400, "nothing to do"),
        ([bad], {}, 400, "a.txt is not base64"),
        ([[{"type": "input_audio"}]], {}, 400, "input_audio"),
    ]:
        with pytest.raises(openai.APIStatusError) as refusal:
            ask(*turns, **options)
        assert (refusal.value.status_code, refusal.value.type) == (status, "invalid_request_error")
        assert said in refusal.value.body["message"]
    assert conversations(served) == [] == list(served.home.glob("workspaces/*"))


def test_hanging_up_cancels_the_work_and_the_chat_can_go_on(client, served, model, hold):
    model(lambda request: "Back." if "Again" in heard(request) else hold("Late."))
    messages = [{"role": "user", "content": "Think"}]
    with client.chat.completions.create(model="main", messages=messages, stream=True):
        hold.reached.wait()
    wait_for(lambda: conversations(served)[0]["status"] == "cancelled")

    messages += [{"role": "assistant", "content": "La"}, {"role": "user", "content": "Again"}]
    reply = client.chat.completions.create(model="main", messages=messages)
    assert reply.choices[0].message.content == "Back." and len(conversations(served)) == 1


def test_a_client_that_gives_up_on_a_whole_reply_cancels_the_work(served, model, hold):
    model(lambda request: hold("Late."))
    # Larger than other routes take, as a history holds its files.
    body = {"model": "main", "messages": [{"role": "user", "content": "Hi"}], "x": " " * 9 * 2**20}
    with closing(HTTPConnection("127.0.0.1", int(served.port))) as connection:
        connection.request("POST", "/v1/chat/completions", json.dumps(body), served.headers)
        assert hold.reached.wait(60)
    wait_for(lambda: conversations(served)[0]["status"] == "cancelled")


def test_an_sdk_that_times_out_and_retries_does_not_have_the_work_done_twice(
    client, served, model, hold
):
    model(lambda request: hold("Late."))
    asked = {"model": "main", "messages": [{"role": "user", "content": "Place the order"}]}
    with pytest.raises(openai.ConflictError, match="may have done part of it"):
        client.with_options(max_retries=1, timeout=3).chat.completions.create(**asked)
    assert len(conversations(served)) == 1

    model(["Done."])
    asked["messages"][0]["content"] = "This one never arrived"
    reply = client.chat.completions.create(**asked, extra_headers={"x-stainless-retry-count": "1"})
    assert reply.choices[0].message.content == "Done."


def test_pictures_reach_the_model_from_the_new_message_and_from_a_history_new_to_us(ask, model):
    def picture(width, kind):
        Image.new("RGB", (width, 40), "orange").save(file := BytesIO(), kind)
        url = f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
        return [{"type": "image_url", "image_url": {"url": url}}]

    def widths(request):
        return str([Image.open(BytesIO(each)).width for each in request.images.values()])

    model(widths)
    assert ask(picture(61, "webp"), "An orange.", picture(62, "jpeg")) == "[61, 62]"
