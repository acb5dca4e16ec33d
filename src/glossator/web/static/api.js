// The server's JSON API.

import { url } from "./navigation.js";

const NO_ANSWER = "The server does not answer. Is glossator serve still running?";

/** A refusal is thrown as an error, which has the status and the other fields of the server's answer too. */
async function respond(address, options) {
  const response = await fetch(`/api/${address}`, options).catch(() => Promise.reject(new Error(NO_ANSWER)));
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: `The server answered: ${response.statusText}` }));
  throw Object.assign(new Error(answer.error), answer, { status: response.status });
}

const sending = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

export const get = async (path, parameters) => (await respond(url(path, parameters))).json();
export const post = async (path, body) => (await respond(path, sending(body))).json();

/** Save the answer as a file. It is fetched first, so that a refusal is not saved in its place. */
export async function download(path, body, name) {
  const href = URL.createObjectURL(await (await respond(path, sending(body))).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
