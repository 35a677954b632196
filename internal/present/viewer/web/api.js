// Talking to the server.

import { query } from "./address.js";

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

export const get = (path, values, signal) => call(`${path}?${query(values)}`, { signal });

export const post = (path, body, signal) => call(path, { method: "POST", body: JSON.stringify(body), signal });

export const upload = (body, values) => call(`upload?${query(values)}`, { method: "POST", body });

// latest returns a source of signals, each of which ends the one before. So an old answer never covers a new one.
export function latest(signal) {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return AbortSignal.any([signal, controller.signal]);
  };
}

// poll asks now and every two seconds, and shows each answer that is new. It returns a function that asks at once.
export async function poll(ask, show, notice, signal) {
  const nextSignal = latest(signal);
  let shown;
  const refresh = () => notice.attempt(async () => {
    const answer = await ask(nextSignal());
    if (JSON.stringify(answer) !== shown) show(answer);
    shown = JSON.stringify(answer);
  });
  const repeat = async () => {
    if (signal.aborted) return;
    if (!document.hidden || !shown) await refresh();
    setTimeout(repeat, 2000);
  };
  await repeat();
  return refresh;
}
