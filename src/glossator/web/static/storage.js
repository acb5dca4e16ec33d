// Keeps objects through a reload. They belong to the tab, and go when it is closed.

/** The object that was kept under this name, or else `initial`. Whatever it holds when the page is left is kept. */
export function stored(name, initial) {
  const object = JSON.parse(storage()?.getItem(name) ?? null) ?? initial;
  const keep = () => storage()?.setItem(name, JSON.stringify(object));
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep); // a phone discards a hidden page without notice
  return object;
}

/** A browser that blocks cookies refuses this too. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}
