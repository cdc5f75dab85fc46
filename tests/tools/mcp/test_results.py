import base64
from io import BytesIO

from PIL import Image
from support import outcomes

from surefoot import Agent
from surefoot.testing import call


def png(width):
    Image.new("RGB", (width, 40)).save(file := BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


async def test_eight_images_of_a_result_are_shown_in_order_and_a_ninth_is_named(
    start, configure, toy
):
    content = [{"type": "resource", "resource": {"uri": "file:///plot", "blob": png(60)}}]
    content += [{"type": "image", "mimeType": "image/png", "data": png(x)} for x in range(61, 69)]
    configure(toy=toy.entry())
    script = [call("mcp__toy__result", content=content), "Done."]
    harness, model = await start(script, Agent(name="own", tools=["mcp__toy"]))
    await harness.run("Go", agent="own")

    request = model.requests[-1]
    shown = [Image.open(BytesIO(request.images[each.image])) for each in request.messages[2:]]
    assert [each.width for each in shown] == [*range(60, 68)]
    [result] = outcomes(request)
    assert result.text.startswith("file:///plot:\n[A picture comes with this result.]")
    assert result.text.endswith("[Picture 8 follows this result.]\n[Left out: image/png]")
