// The address bar holds each view's state, and the browser's tab remembers the last address of each.

export const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value != null && value !== ""));

export const link = (view, values = {}) => `#/${view}?${query(values)}`.replace(/\?$/, "");

// kept reads, and keep writes, what should outlast a change of view or a reload.
export const kept = (key) => JSON.parse(sessionStorage.getItem(key));

export const keep = (key, value) => sessionStorage.setItem(key, JSON.stringify(value ?? null));

// lastLink leads to a view as it was left.
export const lastLink = (view) => link(view, kept(view) ?? {});

// What a person has chosen in a view, whatever the game.
const preferences = { play: ["opponent", "time"], analyse: ["time"], tree: ["n", "seed", "a", "b"] };

// onward takes a game to another view, which keeps those choices and nothing else.
export const onward = (view, values) => link(view, { ...Object.fromEntries(preferences[view].map((name) => [name, kept(view)?.[name]])), ...values });

// remember changes the address without leaving the view. After an undoable change, Back brings the earlier state.
export function remember(view, values, undoable = false) {
  keep(view, values);
  history[undoable ? "pushState" : "replaceState"](null, "", link(view, values));
  document.querySelector(`nav [data-resumes=${view}]`)?.setAttribute("href", lastLink(view));
}
