// When the control that has the focus goes away, the nearest thing around it takes over. So Tab goes on from there.

export function keepFocus() {
  let around = [];
  addEventListener("focusin", (event) => (around = event.composedPath().filter((node) => node instanceof HTMLElement)));
  new MutationObserver(() => {
    const [last] = around;
    if (!last || last.checkVisibility() || ![last, document.body].includes(document.activeElement)) return;
    const heir = around.find((element) => element.checkVisibility());
    if (!heir.hasAttribute("tabindex")) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}
