"""A server of the OpenAI chat API, through the `openai` client, which retries after timeouts, 429 and 5xx."""

import os
from collections.abc import Sequence
from functools import cached_property
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from glossator.base.errors import InputError, ResourceError
from glossator.text.clean import one_line

if TYPE_CHECKING:
    import openai

KEY_VARIABLE = "GLOSSATOR_WRITER_KEY"
RETRIES = 3
_CONNECT_SECONDS = 10
_ANY_MODEL = "default"  # for a server that lists none
_HEADERS = frozenset(["host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"])
_LONGEST_QUOTE = 200

Message = dict[str, str]


class PassingError(ResourceError):
    """One request has failed, and the next may not."""


class Reply(NamedTuple):
    text: str
    is_cut_off: bool


class Server:
    def __init__(self, url: str, model: str | None, timeout: float) -> None:
        self.url, self._model, self._timeout = _base_url(url), model, timeout
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} has characters that no key has; set it again")
        self._refused: set[str] = set()  # parameters

    def reply(self, messages: Sequence[Message], most_tokens: int) -> Reply:
        import openai

        try:
            completion = self._complete(messages, most_tokens)
        except openai.APIError as error:
            raise self._explained(error) from None
        except ValueError:  # the body is no JSON
            completion = None
        try:
            choice = completion.choices[0]
            text = choice.message.content or ""
            if not isinstance(text, str):
                raise TypeError
        except (AttributeError, IndexError, KeyError, TypeError):
            raise PassingError(f"the writer at {self.url} did not answer as a chat API does; check the URL") from None
        return Reply("" if choice.finish_reason == "content_filter" else text, choice.finish_reason == "length")

    def _complete(self, messages: Any, most_tokens: int) -> Any:
        """Hosted reasoning models refuse a temperature, and the older name of the limit, which Ollama needs."""
        import openai

        options: dict[str, Any] = {} if "temperature" in self._refused else {"temperature": 0}
        options["max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"] = most_tokens
        try:
            return self._client.chat.completions.create(model=self._name, messages=messages, **options)
        except openai.BadRequestError as error:
            if error.param not in {"temperature", "max_tokens"} & set(options):
                raise
            self._refused.add(str(error.param))
            return self._complete(messages, most_tokens)

    @cached_property
    def _name(self) -> str:
        import openai

        if self._model:
            return self._model
        try:
            names = [str(model.id) for model in self._client.models.list().data]
        except (openai.NotFoundError, AttributeError, TypeError, ValueError):
            names = []
        if len(names) > 1:
            listed = self._quoted(", ".join(sorted(names)))
            raise ResourceError(f"the writer at {self.url} has several models; name one with --writer-model: {listed}")
        return names[0] if names else _ANY_MODEL

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai

        transport = openai.DefaultHttpxClient(
            follow_redirects=False,  # the text and the key are for this server alone
            trust_env=not _is_local(self.url),  # nor does a proxy get what is meant to stay on the machine
            event_hooks={"request": [self._set_headers]},
        )
        timeout = openai.Timeout(self._timeout, connect=min(self._timeout, _CONNECT_SECONDS))
        return openai.OpenAI(
            base_url=self.url, api_key="unused", timeout=timeout, max_retries=RETRIES, http_client=transport
        )

    def _set_headers(self, request: Any) -> None:
        """The client would add an account's details from OPENAI_* variables, which are meant for another server."""
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def _explained(self, error: "openai.APIError") -> ResourceError:
        import openai

        writer = f"the writer at {self.url}"
        if isinstance(error, openai.APITimeoutError):
            return PassingError(f"{writer} did not answer in {self._timeout:g} s; try again, or use a smaller model")
        if not isinstance(error, openai.APIStatusError):
            cause = self._quoted(str(error.__cause__ or error))
            return ResourceError(f"cannot reach {writer} ({cause}); check that the server runs, and the URL")
        status, body = error.status_code, error.body
        said = self._quoted(str(body.get("message") or body.get("detail") or body if isinstance(body, dict) else body))
        answered = f"{writer} answered {status}" + (f" ({said})" if body else "")
        if status in (401, 403):
            return ResourceError(f"{answered}; put its key in {KEY_VARIABLE}")
        if status < 400 or status in (404, 405):
            return ResourceError(f"{answered}; check the URL and the model's name")
        return PassingError(f"{answered}; " + ("try later" if status == 429 else "see the server's log"))

    def _quoted(self, text: str) -> str:
        """A server's words, fit for a terminal. Some repeat the key."""
        return one_line(text.replace(self._key, "…") if self._key else text)[:_LONGEST_QUOTE]


def _base_url(url: str) -> str:
    """`http://localhost:11434`, and the whole address of the chat API, both mean `http://localhost:11434/v1`."""
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except (ValueError, AttributeError, TypeError):
        is_sound = False
    if not is_sound or " " in url:
        raise InputError("the writer's URL is not one of HTTP; give one like http://localhost:11434/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InputError(f"the writer's URL may hold no password or query; put a key in {KEY_VARIABLE}")
    path = parts.path.rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{path.removesuffix('/chat/completions') if path else '/v1'}"


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local"))
