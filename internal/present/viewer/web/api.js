// Talking to the server, and the address bar, which holds each view's state.

async function call(path, options) {
  let response;
  try {
    response = await fetch("api/" + path, options);
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error("The server does not answer. Is “experiments serve” still running?");
  }
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== ""));

export const get = (path, values, signal) => call(`${path}?${query(values)}`, { signal });

export const post = (path, body, signal) => call(path, { method: "POST", body: JSON.stringify(body), signal });

export const upload = (file) => call(`upload?${query({ name: file.name })}`, { method: "POST", body: file });

export const link = (view, values = {}) => `#/${view}?${query(values)}`.replace(/\?$/, "");

// remember changes the address without leaving the view.
export const remember = (view, values) => history.replaceState(null, "", link(view, values));

// These put a game into an address and take it out, so that a link or a reload brings it back.
export const gameValues = ({ board, plies, rules }) => ({ board, plies: plies.join(" "), rules });

export const gameOf = ({ board, plies, rules }) => ({ board, plies: plies ? plies.split(" ") : [], rules: rules ?? "hw2" });

// attempt runs an action, and shows its error or clears the last one.
export async function attempt(action) {
  const banner = document.getElementById("error");
  try {
    await action();
    banner.hidden = true;
  } catch (error) {
    if (error.name === "AbortError") return;
    banner.textContent = error.message;
    banner.hidden = false;
  }
}

// poll calls show with the answer now, and again whenever it has changed.
export function poll(ask, show, signal) {
  let shown;
  const refresh = () => attempt(async () => {
    const answer = await ask();
    if (JSON.stringify(answer) !== shown) show(answer);
    shown = JSON.stringify(answer);
  });
  const repeat = async () => {
    if (signal.aborted) return;
    if (!document.hidden || !shown) await refresh();
    setTimeout(repeat, 2000);
  };
  repeat();
  return refresh;
}
