// The server's JSON API, and the explorer's own addresses.

/** An address with those parameters that have a value. */
export function url(path, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)).toString();
  return query ? `${path}?${query}` : path;
}

async function request(address, options) {
  const response = await fetch(`/api/${address}`, options).catch(() => {
    throw new Error("The server does not answer. Is glossator serve still running?");
  });
  if (response.ok) return response.json();
  const answer = await response.json().catch(() => ({ error: `The server answered: ${response.statusText}` }));
  throw new Error(answer.error);
}

export const get = (path, parameters) => request(url(path, parameters));
export const remove = (path, parameters) => request(url(path, parameters), { method: "DELETE" });
export const post = (path, body) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** Go to another view, or to the same one with other parameters. */
export function go(address) {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}
