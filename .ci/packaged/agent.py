"""The LangChain example does a task on the page at the address given, with a script in place of a model."""

import os
import re
import sys
from typing import Self

from langchain_agent import browse
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult


class Script(BaseChatModel):
    """Opens the page, tries a wrong ref, clicks the button that the map names, and says what came of it."""

    @property
    def _llm_type(self) -> str:
        return "script"

    def bind_tools(self, *_: object, **__: object) -> Self:
        return self

    def _generate(self, messages: list[BaseMessage], *_: object, **__: object) -> ChatResult:
        match [str(message.text) for message in messages if message.type == "tool"]:
            case []:
                said = calling("get_page_map", url=sys.argv[1])
            case [_page]:
                said = calling("execute_action", ref=999, action="click")
            case [page, refusal]:
                button = re.search(r"\[(\d+)\] button: Add to basket", page)
                assert button and "999" in refusal, (page, refusal)
                said = calling("execute_action", ref=int(button[1]), action="click")
            case answers:
                said = AIMessage(answers[-1])
        return ChatResult(generations=[ChatGeneration(message=said)])


def calling(tool: str, **arguments: object) -> AIMessage:
    return AIMessage("", tool_calls=[{"name": tool, "args": arguments, "id": f"{tool} {arguments}"}])


os.environ.update(PAGELENS_ALLOW_LOCAL="1", PAGELENS_ALLOW_HOST="127.0.0.1", PAGELENS_TIMEOUT="120")
answer = browse(Script(), "Put the teapot in the basket.")
assert "It is in your basket" in answer, answer
print("ok the LangChain example opens a page, outlives a refusal, and clicks")
